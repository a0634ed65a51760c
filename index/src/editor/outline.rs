//! The definitions of a file as a tree, and those of the repository by a part of their name.

use ctxgraph_core::graph::{Graph, Node, NodeFlags, NodeKind};

use super::{Definition, Navigator, Result, is_in_tests};

/// What lies deeper is listed at this depth.
const MOST_DEPTH: usize = 32;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OutlineEntry {
    /// Its qualified name, less that of the entry that holds it.
    pub label: String,
    pub definition: Definition,
    pub members: Vec<OutlineEntry>,
}

/// How a name fits a query, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Same,
    SameButForCase,
    Start,
    Part,
    /// It has the query's letters in their order, as `handleGrant` has those of `hgr`.
    Letters,
}

impl Navigator<'_> {
    /// A member that is written outside its type, as a Go method is, stands at the top.
    pub fn outline(&self, path: &str) -> Result<Vec<OutlineEntry>> {
        let (mut top, mut open) = (Vec::new(), Vec::<OutlineEntry>::new());
        let mut close = |open: &mut Vec<OutlineEntry>| {
            let done = open.pop();
            open.last_mut().map_or(&mut top, |holder| &mut holder.members).extend(done);
        };
        for node in self.snapshot.nodes_in(path)?.into_iter().filter(|it| self.is_listed(it)) {
            let definition = self.definition(node);
            while open.len() >= MOST_DEPTH
                || open.last().is_some_and(|outer| label_within(outer, &definition).is_none())
            {
                close(&mut open);
            }
            let label = open.last().and_then(|outer| label_within(outer, &definition));
            let label = label.unwrap_or(&definition.symbol.qualified_name).to_owned();
            open.push(OutlineEntry { label, definition, members: Vec::new() });
        }
        while !open.is_empty() {
            close(&mut open);
        }
        Ok(top)
    }

    /// The `max` definitions and routes whose names best fit a query. One with a dot is matched
    /// against qualified names.
    pub fn search(&self, query: &str, max: usize) -> Result<Vec<Definition>> {
        let query = query.trim();
        let (lower, mut found) = (query.to_lowercase(), Vec::new());
        self.snapshot.each_node(&mut |node| {
            let name = if query.contains('.') { &node.qualified_name } else { &node.name };
            if let Some(fit) = fit(name, query, &lower).filter(|_| self.is_listed(&node)) {
                let is_aside = is_in_tests(&node) || node.flags.contains(NodeFlags::GENERATED);
                found.push(((fit, is_aside, name.len()), node));
            }
        })?;
        found.sort_unstable_by(|(x, a), (y, b)| (x, &a.id).cmp(&(y, &b.id)));
        Ok(found.into_iter().take(max).map(|(_, node)| self.definition(node)).collect())
    }

    fn is_listed(&self, node: &Node) -> bool {
        match node.kind {
            NodeKind::File | NodeKind::Package => false,
            NodeKind::Route => true,
            _ => !node.name.trim().is_empty() && !self.is_left(&node.language),
        }
    }
}

/// `None` unless the entry holds the definition, by its lines and by its name.
fn label_within<'d>(outer: &OutlineEntry, inner: &'d Definition) -> Option<&'d str> {
    let Definition { symbol, whole, .. } = &outer.definition;
    if inner.whole.start < whole.start || whole.end < inner.whole.end {
        return None;
    }
    let name = &inner.symbol.qualified_name;
    match inner.symbol.kind {
        NodeKind::Route => (symbol.kind != NodeKind::Route).then_some(name),
        _ => name.strip_prefix(&symbol.qualified_name)?.strip_prefix('.'),
    }
}

fn fit(name: &str, query: &str, lower_query: &str) -> Option<Fit> {
    let mut letters = name.chars().flat_map(char::to_lowercase);
    if !lower_query.chars().all(|wanted| letters.any(|letter| letter == wanted)) {
        return None;
    }
    Some(match name.to_lowercase().find(lower_query) {
        _ if name == query => Fit::Same,
        Some(0) if name.len() == query.len() => Fit::SameButForCase,
        Some(0) => Fit::Start,
        Some(_) => Fit::Part,
        None => Fit::Letters,
    })
}
