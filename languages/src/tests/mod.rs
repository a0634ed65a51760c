//! What the facts of all three languages keep, beyond what gives edges.

mod calls;
mod layout;
mod newer_syntax;

use ctxgraph_core::facts::{Facts, Position};

fn extract(path: &str, text: &str) -> Facts {
    let suffix = path.rsplit('.').next().unwrap();
    let all = crate::all();
    let language = all.iter().find(|one| one.extensions().iter().any(|e| e.suffix == suffix));
    let facts = language.unwrap().extract(path, text).unwrap();
    assert_eq!(facts.validate(text.lines().count() as u32), Ok(()));
    assert_eq!(facts.damage, [], "in:\n{text}");
    facts
}

fn offset(text: &str, at: Position) -> usize {
    let above = text.split_inclusive('\n').take(at.line as usize - 1);
    above.map(str::len).sum::<usize>() + at.column as usize
}

/// The name that starts at a position.
fn word(text: &str, at: Position) -> &str {
    text[offset(text, at)..].split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
}
