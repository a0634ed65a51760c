//! Turns the library's spans and definitions into the protocol's, and positions the other way.

use std::collections::BTreeMap;
use std::path::Path;

use ctxgraph_core::facts;
use ctxgraph_core::graph::{Confidence, Node, NodeFlags, NodeKind};
use ctxgraph_index::editor::{Definition, Navigator, OutlineEntry, Relative, Span};
use gen_lsp_types::{
    BaseSymbolInformation, CallHierarchyItem, DocumentSymbol, Location, LocationLink, Position,
    Range, SymbolInformation, SymbolKind, Uri,
};

use super::options::Options;
use super::uri;

/// One state of one repository, in the editor's terms.
pub(super) struct Converter<'a> {
    pub navigator: Navigator<'a>,
    pub options: &'a Options,
    pub shown_root: &'a Path,
    /// By path, how the editor spells the URIs of its buffers.
    pub uris: BTreeMap<&'a str, &'a str>,
}

impl Converter<'_> {
    pub fn position(&self, path: &str, at: Position) -> facts::Position {
        let line = at.line.saturating_add(1);
        let to_bytes = |text: &str| self.options.encoding.to_bytes(text, at.character) as u32;
        facts::Position { line, column: self.navigator.with_line(path, line, to_bytes) }
    }

    pub fn range(&self, span: &Span) -> Range {
        let [start, end] = [span.start, span.end].map(|at| {
            let to_units = |text: &str| self.options.encoding.to_units(text, at.column);
            let character = self.navigator.with_line(&span.path, at.line, to_units);
            Position { line: at.line.saturating_sub(1), character }
        });
        Range { start, end }
    }

    pub fn uri(&self, path: &str) -> Uri {
        let open = self.uris.get(path).map(|uri| (*uri).to_owned());
        Uri(open.unwrap_or_else(|| uri::of(&self.shown_root.join(path))))
    }

    pub fn location(&self, span: &Span) -> Location {
        Location { uri: self.uri(&span.path), range: self.range(span) }
    }

    pub fn locations<'s>(&self, spans: impl IntoIterator<Item = &'s Span>) -> Vec<Location> {
        spans.into_iter().map(|span| self.location(span)).collect()
    }

    pub fn link(&self, from: &Span, to: &Definition) -> LocationLink {
        LocationLink {
            origin_selection_range: Some(self.range(from)),
            target_uri: self.uri(&to.name.path),
            target_range: self.range(&to.whole),
            target_selection_range: self.range(&to.name),
        }
    }

    /// An item of a tree of calls. One of a tree of types has the same fields.
    pub fn item(&self, Definition { symbol, name, whole, .. }: &Definition) -> CallHierarchyItem {
        CallHierarchyItem {
            name: symbol.qualified_name.clone(),
            kind: kind(symbol),
            tags: None,
            detail: Some(symbol.path.clone()),
            uri: self.uri(&symbol.path),
            range: self.range(whole),
            selection_range: self.range(name),
            data: Some(symbol.id.clone().into()),
        }
    }

    /// Its detail says whatever makes it less than sure.
    pub fn relative(&self, relative: &Relative) -> CallHierarchyItem {
        let mut parts = Vec::new();
        if relative.confidence > Confidence::Resolved {
            parts.push(relative.confidence.to_string());
        }
        parts.extend(relative.through.iter().map(|it| format!("through {}", it.qualified_name)));
        parts.push(relative.definition.symbol.path.clone());
        CallHierarchyItem { detail: Some(parts.join(", ")), ..self.item(&relative.definition) }
    }

    #[allow(deprecated, reason = "the field must be given")]
    pub fn tree(&self, entry: &OutlineEntry) -> DocumentSymbol {
        let Definition { symbol, name, whole, .. } = &entry.definition;
        DocumentSymbol {
            name: entry.label.clone(),
            detail: Some(symbol.signature.clone()).filter(|it| !it.is_empty()),
            kind: kind(symbol),
            tags: None,
            deprecated: None,
            range: self.range(whole),
            selection_range: self.range(name),
            children: Some(entry.members.iter().map(|member| self.tree(member)).collect()),
        }
    }

    #[allow(deprecated, reason = "the field must be given")]
    pub fn symbol(&self, Definition { symbol, name, .. }: &Definition) -> SymbolInformation {
        let holder = symbol.shared_name().strip_suffix(&symbol.name);
        SymbolInformation {
            deprecated: None,
            location: self.location(name),
            base_symbol_information: BaseSymbolInformation {
                name: symbol.name.clone(),
                kind: kind(symbol),
                tags: None,
                container_name: holder.and_then(|it| it.strip_suffix('.')).map(str::to_owned),
            },
        }
    }
}

fn kind(node: &Node) -> SymbolKind {
    match node.kind {
        _ if node.flags.contains(NodeFlags::CONSTRUCTOR) => SymbolKind::Constructor,
        _ if node.flags.contains(NodeFlags::ACCESSOR) => SymbolKind::Property,
        NodeKind::File => SymbolKind::File,
        NodeKind::Package => SymbolKind::Package,
        NodeKind::Class | NodeKind::Type => SymbolKind::Class,
        NodeKind::Interface => SymbolKind::Interface,
        NodeKind::Function => SymbolKind::Function,
        NodeKind::Method => SymbolKind::Method,
        NodeKind::Field => SymbolKind::Field,
        NodeKind::Route => SymbolKind::Event,
        _ => SymbolKind::Variable,
    }
}
