//! Gives each route its whole path, and links the requests that reach it.

mod applications;
mod folders;
mod labels;
mod matching;
mod nodes;
mod path;
mod places;
mod prefixes;
mod procedures;
mod requests;
mod routers;
mod served;
mod syntax;
mod trie;

pub use self::requests::unlinked_requests;
use super::contract::{DamagedInput, Derived, JoinContext};
use crate::engine::outline::routes::FileRoutes;

pub(super) fn run(inputs: &[&[u8]], context: &JoinContext<'_>) -> Result<Derived, DamagedInput> {
    let mut files: Vec<(usize, FileRoutes)> = Vec::new();
    for (file, bytes) in inputs.iter().enumerate().filter(|(_, bytes)| !bytes.is_empty()) {
        files.push((file, postcard::from_bytes(bytes)?));
    }
    let mut derived = Derived::default();
    let routes = nodes::routes(&files, context.project, &mut derived);
    requests::link(&routes, &files, context, &mut derived);
    derived.edges.sort_unstable();
    Ok(derived)
}
