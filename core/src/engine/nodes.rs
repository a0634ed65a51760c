//! Gives a file and its definitions their ids and nodes. No other file has a say in them.

use std::fmt::Write;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Details, FileEntry, Links};
use crate::facts::{Def, DefFlags, DefKind, Facts, Name};
use crate::graph::{Node, NodeFlags, NodeKey, NodeKind};

/// The file's node, then its definitions in the order of their names' positions.
pub(crate) fn nodes(
    file: &FileEntry,
    facts: &Facts,
    details: Option<&Details>,
    links: &Links,
) -> Vec<Node> {
    let mut shared = NodeFlags::empty();
    shared.set(NodeFlags::IN_TESTS, facts.test);
    shared.set(NodeFlags::GENERATED, facts.generated);
    shared.set(NodeFlags::CONSTRAINED, facts.place.builds != u64::MAX);
    let path = &file.path;
    let whole = Node {
        id: format!("file:{path}"),
        kind: NodeKind::File,
        name: path.rsplit('/').next().unwrap_or(path).to_owned(),
        qualified_name: path.clone(),
        path: path.clone(),
        line: 1,
        start_line: 1,
        end_line: file.lines.max(1),
        language: file.label.clone(),
        signature: String::new(),
        summary: facts.summary.clone(),
        flags: shared,
        size: Some(file.size),
        package: links.package.clone(),
        column: 0,
    };
    let mut nodes = Vec::with_capacity(facts.defs.len() + 1);
    nodes.push(whole);
    each_id(path, facts, |index, _, id, qualified_name| {
        let def = &facts.defs[index];
        let texts = details.and_then(|details| details.texts.get(index).cloned());
        let (signature, summary) =
            texts.unwrap_or_else(|| (def.signature.clone(), def.summary.clone()));
        nodes.push(Node {
            id: id.to_owned(),
            kind: node_kind(def),
            name: facts.names.get(def.name).to_owned(),
            qualified_name: qualified_name.to_owned(),
            path: path.clone(),
            line: def.span.name.line,
            start_line: def.span.start_line,
            end_line: def.span.end_line,
            language: file.label.clone(),
            signature,
            summary,
            flags: shared | node_flags(def, facts),
            size: None,
            package: None,
            column: def.span.name.column,
        });
    });
    nodes[1..].sort_by_key(|node| node.line);
    nodes
}

/// The key of each definition that has a node.
pub fn keys(path: &str, facts: &Facts) -> Vec<Option<NodeKey>> {
    let mut keys = vec![None; facts.defs.len()];
    each_id(path, facts, |index, key, _, _| keys[index] = Some(key));
    keys
}

/// Visits the index, key, id and qualified name of each definition that has a node, in source order.
fn each_id(path: &str, facts: &Facts, mut visit: impl FnMut(usize, NodeKey, &str, &str)) {
    let (text, qualified) = qualified_names(facts);
    let mut order: Vec<usize> =
        (0..facts.defs.len()).filter(|&index| facts.defs[index].has_node()).collect();
    order.sort_by_key(|&index| facts.defs[index].span.name);
    let mut taken = FxHashMap::with_capacity_and_hasher(order.len(), Default::default());
    let mut id = String::new();
    for index in order {
        let name = &text[qualified[index].clone()];
        id.clear();
        id.extend([node_kind(&facts.defs[index]).id_prefix(), ":", path, "::", name]);
        // A name may itself end in `~2`, so the numbered id is checked again.
        loop {
            let key = NodeKey::of(&id);
            let count: &mut u32 = taken.entry(key).or_default();
            *count += 1;
            if *count == 1 {
                break visit(index, key, &id, name);
            }
            let _ = write!(id, "~{count}");
        }
    }
}

/// The qualified name of every definition, as ranges of one string.
pub(crate) fn qualified_names(facts: &Facts) -> (String, Vec<Range<usize>>) {
    let mut text = String::new();
    let mut ranges: Vec<Range<usize>> = Vec::with_capacity(facts.defs.len());
    for def in &facts.defs {
        let outer = def.parent.map_or(0..0, |parent| ranges[parent.index()].clone());
        let own = [def.owner.map_or(Name::NONE, |owner| owner.name), def.name];
        if own == [Name::NONE; 2] {
            ranges.push(outer);
            continue;
        }
        let start = text.len();
        text.extend_from_within(outer);
        for name in own.into_iter().filter(|&name| name != Name::NONE) {
            if text.len() > start {
                text.push('.');
            }
            text.push_str(facts.names.get(name));
        }
        text.extend(def.overload.map(|types| facts.names.get(types)));
        ranges.push(start..text.len());
    }
    (text, ranges)
}

fn node_kind(def: &Def) -> NodeKind {
    let is_member = def.flags.contains(DefFlags::MEMBER) || def.owner.is_some();
    match def.kind {
        DefKind::Class => NodeKind::Class,
        DefKind::Interface => NodeKind::Interface,
        DefKind::Type | DefKind::Alias => NodeKind::Type,
        DefKind::Function => NodeKind::Function,
        DefKind::Method => NodeKind::Method,
        DefKind::Field => NodeKind::Field,
        DefKind::Object if is_member => NodeKind::Field,
        DefKind::TypeParameter if is_member => NodeKind::Type,
        DefKind::Block | DefKind::Namespace => NodeKind::Type,
        DefKind::Variable | DefKind::Object | DefKind::TypeParameter => NodeKind::Variable,
    }
}

fn node_flags(def: &Def, facts: &Facts) -> NodeFlags {
    let (flags, mut node) = (def.flags, NodeFlags::empty());
    let is_local = def.parent.is_some_and(|parent| facts.defs[parent.index()].kind.is_callable());
    let is_local_type = is_local && node_kind(def).is_type();
    node.set(NodeFlags::SEALED, flags.contains(DefFlags::SEALED) || is_local_type);
    node.set(NodeFlags::IN_TESTS, flags.contains(DefFlags::IN_TESTS));
    node.set(NodeFlags::TEST, flags.contains(DefFlags::TEST));
    node.set(NodeFlags::CONSTRUCTOR, flags.contains(DefFlags::CONSTRUCTOR));
    node.set(NodeFlags::ABSTRACT, flags.contains(DefFlags::ABSTRACT));
    node.set(NodeFlags::SETUP, flags.contains(DefFlags::SETUP));
    node.set(NodeFlags::FOLDER_SETUP, flags.contains(DefFlags::FOLDER_SETUP));
    node.set(NodeFlags::IMPLICIT, flags.contains(DefFlags::IMPLICIT));
    let is_accessor = flags.intersects(DefFlags::GETTER | DefFlags::SETTER);
    node.set(NodeFlags::ACCESSOR, is_accessor && def.kind != DefKind::Class);
    node
}
