//! `ctxgraph_core::context`, as released.

use ctxgraph_core::context::*;
use ctxgraph_core::graph::{Confidence, EdgeKind, Graph, Node, StoreError};
use ctxgraph_core::rank::Hit;
use std::fmt::Debug;

open_structs! {
    Entry { node: Node, score: f32, links: Vec<Link>, source: Option<Source> }
    Link { kind: EdgeKind, name: String, target: String, confidence: Confidence }
    Pack { files: Vec<PackedFile>, left_out: usize }
    PackedFile { file: Entry, symbols: Vec<Entry> }
    Source { lines: Vec<String>, lines_left_out: usize }
}

implements! {
    Entry: Clone, Debug, Send, Sync;
    Link: Clone, Debug, Ord, Send, Sync;
    Pack: Clone, Debug, Default, Send, Sync;
    PackedFile: Clone, Debug, Send, Sync;
    Source: Clone, Debug, Send, Sync;
}

functions! {
    fn estimate_tokens(text: &str) -> usize;
    fn pack(
        graph: &dyn Graph, hits: &[Hit], budget: usize, layout: &dyn Layout,
        sources: Option<Sources<'_>>
    ) -> Result<Pack, StoreError>;
}

struct OwnLayout;

impl Layout for OwnLayout {
    fn file(&self, _: &Node) -> usize {
        unreachable!("this is only compiled")
    }
    fn symbol(&self, _: &Node) -> usize {
        unreachable!("this is only compiled")
    }
    fn edge(&self, _: &Link, _: bool) -> usize {
        unreachable!("this is only compiled")
    }
    fn source_line(&self, _: &str) -> usize {
        unreachable!("this is only compiled")
    }
    fn source_cut(&self) -> usize {
        unreachable!("this is only compiled")
    }
}

const _: &dyn Layout = &OwnLayout;

const _: for<'a> fn(Sources<'a>) -> &'a dyn Fn(&str) -> Option<String> = |it| it;
