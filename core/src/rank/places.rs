//! The places that a text points at: paths, with the lines that tracebacks and compilers add.

use crate::graph::{Graph, Node, NodeKind, StoreError};

/// A long log repeats itself well before this.
const MOST_PLACES: usize = 64;

/// For each path in the text that is a file of the graph: the definition at the line that follows
/// the path, or else the file.
pub(super) fn find(graph: &dyn Graph, text: &str) -> Result<Vec<Node>, StoreError> {
    let mut places: Vec<Node> = Vec::new();
    for (path, line) in mentions(text).into_iter().take(MOST_PLACES * 8) {
        let Some(file) = file_at(graph, &path.replace('\\', "/"))? else { continue };
        let node = match line {
            Some(line) => innermost(graph.nodes_in(&file.path)?, line).unwrap_or(file),
            None => file,
        };
        if !places.contains(&node) {
            places.push(node);
        }
        if places.len() == MOST_PLACES {
            break;
        }
    }
    Ok(places)
}

/// The words with a dot inside, each with the number after it: `a.go:3`, `"a.py", line 3`.
fn mentions(text: &str) -> Vec<(&str, Option<u32>)> {
    let is_gap = |mark: char| mark.is_whitespace() || "\"'`(),:;".contains(mark);
    let words = text.split(is_gap).map(|word| word.trim_end_matches('.'));
    let words: Vec<&str> = words.filter(|word| !word.is_empty() && *word != "line").collect();
    let number = |at: usize| words.get(at)?.parse().ok();
    let dotted = words.iter().enumerate().filter(|(_, word)| word.contains('.'));
    dotted.map(|(at, &word)| (word, number(at + 1))).collect()
}

/// The file that the path ends with, as it was deployed, or the only one that ends with the path.
fn file_at(graph: &dyn Graph, path: &str) -> Result<Option<Node>, StoreError> {
    let name = path.rsplit('/').next().unwrap_or(path);
    let mut files = graph.named(name)?;
    files.retain(|node| node.kind == NodeKind::File);
    let ends_with = |long: &str, short: &str| {
        long.strip_suffix(short).is_some_and(|rest| rest.is_empty() || rest.ends_with('/'))
    };
    let within = files.iter().filter(|file| ends_with(path, &file.path));
    if let Some(file) = within.max_by_key(|file| file.path.len()) {
        return Ok(Some(file.clone()));
    }
    files.retain(|file| ends_with(&file.path, path));
    Ok(files.pop().filter(|_| files.is_empty()))
}

fn innermost(nodes: Vec<Node>, line: u32) -> Option<Node> {
    let holds = |node: &Node| {
        (node.kind.is_callable() || node.kind.is_type())
            && (node.start_line..=node.end_line).contains(&line)
    };
    nodes.into_iter().rfind(holds)
}
