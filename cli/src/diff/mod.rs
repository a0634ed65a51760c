//! The definitions that changed since a revision.
use crate::{output::Text, session::View};
use ctxgraph_core::{graph::Node, query::Link};
pub struct Changes {
    pub changed: Vec<Node>,
    pub broken: Vec<Link>,
}
#[derive(Debug, serde::Serialize)]
pub struct Summary {}
pub fn since(_: &View, _: Option<&str>) -> anyhow::Result<Changes> {
    anyhow::bail!("`impact --diff` is not built yet")
}
impl Changes {
    pub fn summary(&self, _: usize) -> Summary {
        Summary {}
    }
}
impl Summary {
    pub fn write(&self, _: &mut Text) {}
    pub fn is_empty(&self) -> bool {
        true
    }
}
