//! Tells which member of another type may stand for an overload, where no edge says it.

use crate::graph::Node;

/// A member that is sought in a type.
#[derive(Clone, Copy)]
pub(super) struct Wanted<'n> {
    pub(super) name: &'n str,
    /// The member that it is to stand for.
    pub(super) like: Option<&'n Node>,
}

impl<'n> Wanted<'n> {
    pub(super) fn like(member: &'n Node) -> Self {
        Self { name: &member.name, like: Some(member) }
    }

    /// A method that has no overloads has no types in its name, so only their number is compared.
    pub(super) fn accepts(self, member: &Node) -> bool {
        let Some(like) = self.like else { return true };
        match (like.overload(), member.overload()) {
            (None, None) => true,
            (Some(one), Some(other)) => one == other,
            _ => parameter_count(like) == parameter_count(member),
        }
    }
}

fn parameter_count(node: &Node) -> Option<usize> {
    let start = format!("{}(", node.name);
    let list = node
        .overload()
        .map(|it| &it[1..])
        .or_else(|| Some(node.signature.split_once(&start)?.1))?;
    let (mut depth, mut count) = (0_usize, usize::from(!list.starts_with(')')));
    for character in list.chars() {
        match character {
            ')' if depth == 0 => break,
            '(' | '<' | '{' => depth += 1,
            ')' | '>' | '}' => depth = depth.saturating_sub(1),
            ',' if depth == 0 => count += 1,
            _ => {}
        }
    }
    Some(count)
}
