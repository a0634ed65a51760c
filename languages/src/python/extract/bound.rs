//! Finds the names that a stretch of code binds, without following it.

use crate::python::tree::{Kind, Node};

/// Reports each name that `body` binds in its own scope, with the kind of syntax that binds it.
pub(super) fn names<'t>(body: Node<'t>, found: &mut dyn FnMut(&'t str, Kind)) {
    body.visit(|node| {
        let kind = node.kind();
        let mut report = |name: Node<'t>| found(name.text(), kind);
        match kind {
            Kind::Function | Kind::Class => node.first().into_iter().for_each(report),
            Kind::Global | Kind::Nonlocal => node.children().for_each(report),
            Kind::Import => node.children().filter_map(imported_as).for_each(report),
            Kind::ImportFrom => node.children().skip(1).filter_map(imported_as).for_each(report),
            Kind::TypeAlias => alias_name(node).into_iter().for_each(report),
            Kind::Assignment | Kind::Augmented | Kind::For | Kind::Walrus | Kind::AsTarget => {
                node.first().into_iter().for_each(|target| targets(target, &mut report));
            }
            Kind::CasePattern => captures(node, &mut report),
            _ => {}
        }
        !matches!(kind, Kind::Function | Kind::Class | Kind::Lambda | Kind::CasePattern)
    });
}

/// The name that one item of an import statement binds.
pub(super) fn imported_as(item: Node<'_>) -> Option<Node<'_>> {
    match item.kind() {
        Kind::Aliased => item.child(Kind::Identifier),
        Kind::Dotted => item.first(),
        _ => None,
    }
}

/// The name in a `type` statement. The grammar also takes `type(x).y = z` for one, which has none.
pub(super) fn alias_name(statement: Node<'_>) -> Option<Node<'_>> {
    let left = statement.first()?.first()?;
    let name = if left.is(Kind::Generic) { left.first()? } else { left };
    Some(name).filter(|name| name.is(Kind::Identifier))
}

/// Whether a function with this body is a generator.
pub(super) fn yields(body: Node<'_>) -> bool {
    let mut found = false;
    body.visit(|node| {
        found |= node.is(Kind::Yield);
        !found && !matches!(node.kind(), Kind::Function | Kind::Class | Kind::Lambda)
    });
    found
}

fn targets<'t>(target: Node<'t>, report: &mut impl FnMut(Node<'t>)) {
    target.visit(|node| {
        if node.is(Kind::Identifier) {
            report(node);
        }
        matches!(node.kind(), Kind::Tuple | Kind::List | Kind::Splat | Kind::Parenthesized)
    });
}

fn captures<'t>(pattern: Node<'t>, report: &mut impl FnMut(Node<'t>)) {
    pattern.visit(|node| {
        let name = match node.kind() {
            Kind::As | Kind::SplatPattern => node.child(Kind::Identifier),
            Kind::CasePattern | Kind::KeywordPattern => {
                node.child(Kind::Dotted).filter(|name| name.pair().is_none())
            }
            _ => None,
        };
        name.into_iter().for_each(&mut *report);
        true
    });
}
