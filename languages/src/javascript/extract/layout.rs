//! Finds the strings, the local names and the writes of a file that has been read.

use ctxgraph_core::facts::{RegionKind, Space};

use super::{Extractor, idioms};
use crate::javascript::libraries::Spelling;
use crate::javascript::scopes::{Origin, SymbolId, declares_its_variable};
use crate::javascript::tree::{Field, Kind, Mark, Node};

type Layout = crate::syntax::layout::Layout<SymbolId>;

impl<'t> Extractor<'t> {
    pub(super) fn layout(&self) -> Layout {
        let mut layout = Layout::default();
        self.tree.root().visit(|node| {
            match node.kind() {
                Kind::Identifier => self.note_name(node, &mut layout),
                Kind::String if is_specifier(node) => {
                    layout.region(RegionKind::Module, node.range());
                }
                Kind::String if self.is_test && is_title(node) => {
                    layout.region(RegionKind::Prose, node.range());
                }
                Kind::String if self.is_test && self.is_path_of_mock(node) => {
                    layout.region(RegionKind::Module, node.range());
                }
                Kind::String => layout.region(RegionKind::Text, node.range()),
                Kind::Primitive if node.text().starts_with('/') => {
                    layout.region(RegionKind::Text, node.range());
                }
                // In JSDoc, the types in a template are not read.
                Kind::TextType if node.first().is_none() && node.text().contains("${") => {}
                Kind::Template | Kind::TextType => {
                    layout.text_around(node.range(), node.children().map(Node::range))
                }
                Kind::Keyword => layout.local(node.start()),
                Kind::Jump => note_jump(node, &mut layout),
                Kind::JsxTag if node.field(Field::Name).is_some_and(is_host_element) => {
                    let attributes = node.children().filter(|part| part.is(Kind::JsxAttribute));
                    attributes.for_each(|attribute| layout.local(attribute.start()));
                }
                Kind::Assignment | Kind::Augmented => note_writes(node.first(), &mut layout),
                Kind::Unary if node.has(Mark::Changes) => note_writes(node.first(), &mut layout),
                Kind::ForIn if !declares_its_variable(node) => {
                    note_writes(node.field(Field::Left), &mut layout);
                }
                _ => {}
            }
            true
        });
        layout
    }

    /// A shorthand such as `{ save }` is no identifier, and never gets here.
    fn note_name(&self, name: Node<'t>, layout: &mut Layout) {
        let parent = name.parent();
        match parent.kind() {
            Kind::JsxTag if is_host_element(name) => layout.local(name.start()),
            Kind::Specifier if is_new_name(name) => layout.local(name.start()),
            Kind::AllAs => layout.local(name.start()),
            Kind::Specifier => {}
            // The `b` of `a.b` in a type, a namespace's name or a tag.
            Kind::Member if parent.first() != Some(name) => {}
            _ if is_signature_parameter(name) && self.scopes.declared_by(name).is_none() => {
                layout.local(name.start());
            }
            _ => {
                let space = if name.has(Mark::TypeName) { Space::Type } else { Space::Value };
                let symbol = self.scopes.find(name, space).filter(|&id| self.is_local(id));
                // In `(path: path.Parsed) => {}` the second `path` is not the parameter.
                let qualifies_type = || {
                    let outward = std::iter::successors(Some(parent), |node| Some(node.parent()));
                    let mut path = outward.take_while(|node| node.is(Kind::Member)).take(MAX_PATH);
                    path.any(|part| part.last().is_some_and(|last| last.has(Mark::TypeName)))
                };
                let is_import = |symbol| self.scopes.symbol(symbol).origin == Origin::Import;
                if let Some(symbol) = symbol.filter(|&id| is_import(id) || !qualifies_type()) {
                    layout.variable(name.start(), symbol);
                }
            }
        }
    }

    /// `vi.mock("@/shop/Cart")`: a path that a package's function is given first.
    fn is_path_of_mock(&self, string: Node<'t>) -> bool {
        let callee = first_argument_of(string).and_then(Node::first);
        let is_offered = |callee| {
            self.possible_module(self.value_of(string), true, self.value_of(callee)).is_some()
        };
        // The last part of `./jobs/mail.send` may be a member.
        let file = string.word().rsplit_once('/').map(|(_, file)| file);
        file.is_some_and(|file| !file.contains(['.', '#'])) && callee.is_some_and(is_offered)
    }

    fn is_local(&self, id: SymbolId) -> bool {
        let symbol = self.scopes.symbol(id);
        let name = self.tree.node(symbol.declaration);
        match symbol.origin {
            Origin::Parameter | Origin::Placeholder => true,
            // `const { save } = require("./store")` is an import, wherever it stands.
            Origin::Variable => !symbol.top_level && !self.variables[id.index()].names_definition,
            Origin::Import => name.parent().is(Kind::AllAs) || is_new_name(name),
            Origin::Definition => name.parent().is(Kind::TypeParameter),
        }
    }
}

/// How many names may qualify a type.
const MAX_PATH: usize = 8;

/// The `b` of `import { a as b }` or `export { a as b }`. That of `default as b` may well be the
/// name of what is exported.
fn is_new_name(name: Node<'_>) -> bool {
    let original = name.parent().first().map_or("", Node::word);
    name.role() == Field::Alias
        && ![original, name.text()].contains(&"default")
        && original != name.text()
}

/// The name of a parameter in a type or a signature, which opens no scope.
fn is_signature_parameter(name: Node<'_>) -> bool {
    let whole = if name.parent().is(Kind::Rest) { name.parent() } else { name };
    match whole.parent().kind() {
        Kind::Parameter | Kind::IndexSignature => whole.role() == Field::Name,
        Kind::Predicate => whole.parent().first() == Some(whole),
        _ => false,
    }
}

/// A tag such as `form`. What a custom element such as `job-card` takes, the repository may define.
fn is_host_element(name: Node<'_>) -> bool {
    let text = name.text();
    name.is(Kind::Identifier)
        && text.starts_with(|c: char| c.is_ascii_lowercase())
        && !text.contains('-')
}

fn is_specifier(string: Node<'_>) -> bool {
    string.role() == Field::Source || idioms::specifier(string.parent().parent()) == Some(string)
}

fn first_argument_of(argument: Node<'_>) -> Option<Node<'_>> {
    let call = argument.parent().parent();
    (call.is(Kind::Call) && idioms::arguments(call).next() == Some(argument)).then_some(call)
}

/// The string of `describe("Cart", () => …)`, `it.skip("…", …)` or `test.each(rows)("…", …)`.
fn is_title(string: Node<'_>) -> bool {
    let Some(call) = first_argument_of(string) else { return false };
    let head = std::iter::successors(call.first(), |node| node.first()).take(MAX_PATH).last();
    head.is_some_and(|name| name.is(Kind::Identifier) && Spelling::Test.has(name.text()))
        && idioms::arguments(call).any(Node::is_function)
        && (string.word().contains(' ') || !call.first().is_some_and(is_other_method))
}

/// `context.on("save", …)` and `test.route("save", …)` start no test.
fn is_other_method(callee: Node<'_>) -> bool {
    callee.access().is_some_and(|(_, name)| {
        !Spelling::Test.has(name.word()) && !Spelling::TestMode.has(name.word())
    })
}

/// `break`, or `continue outer`.
fn note_jump(jump: Node<'_>, layout: &mut Layout) {
    layout.local(jump.start());
    if let Some((keyword, _)) = jump.text().split_once(' ') {
        layout.local(jump.start() + keyword.len() + 1);
    }
}

/// The names that an assignment to `target` changes. In `({ a: cart.total } = order)` that is `total`.
fn note_writes(target: Option<Node<'_>>, layout: &mut Layout) {
    let mut pending: Vec<Node<'_>> = Vec::new();
    let mut next = target;
    while let Some(node) = next.take().or_else(|| pending.pop()).map(Node::bare) {
        match node.kind() {
            Kind::ObjectPattern | Kind::ArrayPattern => pending.extend(node.children()),
            Kind::Pair => next = node.field(Field::Value),
            Kind::Defaulted | Kind::Rest => next = node.first(),
            _ => {
                if let Some(name) = node.last_name() {
                    layout.write(name.start() + usize::from(name.literal().is_some()));
                }
            }
        }
    }
}
