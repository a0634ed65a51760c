//! `ctxgraph_core::rank`, as released.

use ctxgraph_core::graph::{
    Direction, EdgeKind, Graph, Node, NodeFlags, NodeKey, NodeKind, StoreError,
};
use ctxgraph_core::rank::*;
use std::fmt::Debug;

open_structs! {
    Hit { node: Node, score: f32, via: Option<Via> }
    Ranking { hits: Vec<Hit>, total: usize }
    Via { from: NodeKey, kind: EdgeKind, direction: Direction }
}

implements! {
    BadGlob: Clone, std::error::Error, Eq, Send, Sync;
    FileMatch: Clone, Debug, Send, Sync;
    Hit: Clone, Debug, Send, Sync;
    Match: Copy, Debug, Send, Sync;
    Ranking: Clone, Debug, Default, Send, Sync;
    Request: Clone, Debug, Send, Sync;
    Via: Copy, Debug, Eq, Send, Sync;
}

functions! {
    fn FileMatch::new(
        key: NodeKey, flags: NodeFlags, words: u32, whole: f32, parts: Vec<Match>
    ) -> FileMatch;
    fn Match::new(key: NodeKey, kind: NodeKind, score: f32) -> Match;
    fn Request::new(text: impl Into<String>) -> Request;
    fn Request::text(it: &Request) -> &str;
    fn Request::max(it: Request, max: usize) -> Request;
    fn Request::depth(it: Request, depth: u32) -> Request;
    fn Request::kinds(it: Request, kinds: impl IntoIterator<Item = NodeKind>) -> Request;
    fn Request::language(it: Request, language: impl Into<String>) -> Request;
    fn Request::path(it: Request, pattern: &str) -> Result<Request, BadGlob>;
    fn rank(
        graph: &dyn Graph, matches: Vec<FileMatch>, request: &Request
    ) -> Result<Ranking, StoreError>;
}
