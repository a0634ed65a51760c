//! What the attributes of an item say: its builds, whether a test runner or a linker calls it, and
//! which macros are applied to it.

use ctxgraph_core::facts::{
    Argument, Base, BaseKind, Call, DefId, Site, SiteKind, Space, Term, TermId,
};

use super::cfg;
use super::file::{Context, Extractor};
use super::macros::tokens::{Class, Token, unquoted};
use super::tree::Node;
use crate::syntax::values;

const TESTS: [&str; 8] = [
    "bench",
    "proptest",
    "quickcheck",
    "rstest",
    "test",
    "test_case",
    "test_matrix",
    "wasm_bindgen_test",
];
/// Code outside the repository calls what has one of these.
const EXPORTS: [&str; 9] = [
    "alloc_error_handler",
    "export_name",
    "global_allocator",
    "no_mangle",
    "panic_handler",
    "proc_macro",
    "proc_macro_attribute",
    "proc_macro_derive",
    "used",
];
/// These change nothing about who calls a function.
const INERT: [&str; 26] = [
    "allow",
    "async_trait",
    "cfg",
    "cfg_attr",
    "clippy",
    "cold",
    "deny",
    "deprecated",
    "derive",
    "diagnostic",
    "doc",
    "expect",
    "forbid",
    "ignore",
    "inline",
    "instrument",
    "link_name",
    "link_section",
    "must_use",
    "non_exhaustive",
    "repr",
    "rustfmt",
    "should_panic",
    "target_feature",
    "track_caller",
    "warn",
];

#[derive(Default)]
pub(super) struct Attributes<'a> {
    /// The condition that the default build fails.
    pub(super) left_out: Option<&'a str>,
    pub(super) needs_tests: bool,
    pub(super) is_test: bool,
    pub(super) is_exported: bool,
    pub(super) macro_use: bool,
    pub(super) macro_export: bool,
    /// Of a module: the file or the folder that `#[path]` names.
    pub(super) path: Option<&'a str>,
}

/// The attributes of a node in the default build, where a `cfg_attr` gives those inside it.
fn each(node: Node<'_>) -> Vec<&[Token]> {
    let file = node.tree().text();
    let mut all = Vec::new();
    for attribute in node.attributes() {
        match attribute.inner() {
            [name, group] if name.text(file) == "cfg_attr" => {
                let mut operands = cfg::operands(file, group);
                if operands.next().is_some_and(|condition| cfg::is_true(file, condition)) {
                    all.extend(operands);
                }
            }
            [name, group] if name.text(file) == "unsafe" => all.push(group.inner()),
            tokens => all.push(tokens),
        }
    }
    all
}

/// The names of the path that some tokens start with, and the tokens after it.
fn path_of<'t>(file: &str, tokens: &'t [Token]) -> (Vec<&'t Token>, &'t [Token]) {
    let is_part = |token: &&Token| token.class == Class::Word || token.text(file) == "::";
    let (path, rest) = tokens.split_at(tokens.iter().take_while(is_part).count());
    (path.iter().filter(|token| token.class == Class::Word).collect(), rest)
}

impl<'a> Attributes<'a> {
    pub(super) fn of(node: Node<'a>) -> Self {
        let (file, mut all) = (node.tree().text(), Self::default());
        for tokens in each(node) {
            let (path, rest) = path_of(file, tokens);
            match path.last().map_or("", |name| name.text(file)) {
                "cfg" => {
                    let condition = rest.first().and_then(|group| file.get(group.range.clone()));
                    let fails = cfg::holds(file, tokens) == Some(false);
                    all.left_out = all.left_out.or(condition.filter(|_| fails));
                    all.needs_tests |= cfg::needs_tests(file, tokens);
                }
                "path" => all.path = rest.last().and_then(|text| unquoted(text.text(file))),
                "macro_use" => all.macro_use = true,
                "macro_export" => all.macro_export = true,
                name => {
                    all.is_test |= TESTS.contains(&name);
                    all.is_exported |= EXPORTS.contains(&name);
                }
            }
        }
        all
    }

    /// What surrounds the item that has these attributes.
    pub(super) fn applied_to(&self, outer: Context<'a>) -> Context<'a> {
        let in_tests = outer.in_tests || self.needs_tests || self.is_test;
        Context { left_out: self.left_out.or(outer.left_out), in_tests, ..outer }
    }
}

impl<'a> Extractor<'a> {
    /// The attribute macros of a function, as its decorators: `#[get("/jars")]`.
    pub(super) fn decorate(&mut self, def: DefId, node: Node<'a>) {
        let file = self.tree.text();
        for tokens in each(node) {
            let (path, rest) = path_of(file, tokens);
            let is_known = |name: &&Token| {
                [&INERT[..], &TESTS, &EXPORTS].iter().any(|list| list.contains(&name.text(file)))
            };
            let Some(name) = path.last().filter(|_| !path.iter().any(is_known)) else { continue };
            let callee = self.path_of_tokens(&path, Space::Value);
            let position = self.tree.position(name.range.start);
            let mut site = Site::new(SiteKind::Value, callee, Some(def), position);
            let mut decorator = callee;
            if let [group] = rest {
                let args =
                    cfg::operands(file, group).map(|it| self.attribute_argument(it)).collect();
                let mut call = Call::new(callee, args);
                call.context = Some(self.unique_context());
                decorator = values::call(&mut self.facts, call, None);
                (site.kind, site.call) = (SiteKind::Call, Some(decorator));
            }
            self.facts.add_site(site);
            self.facts.def_mut(def).decorators.push(decorator);
        }
    }

    /// A derived trait gives a type its methods, as a block would.
    pub(super) fn derive(&mut self, def: DefId, node: Node<'a>) {
        let file = self.tree.text();
        for tokens in each(node) {
            let [name, list] = tokens else { continue };
            for derived in cfg::operands(file, list).filter(|_| name.text(file) == "derive") {
                let (path, _) = path_of(file, derived);
                let Some(last) = path.last() else { continue };
                if matches!(last.text(file), "Copy" | "Debug" | "Eq" | "Hash") {
                    continue;
                }
                let term = self.path_of_tokens(&path, Space::Type);
                let position = self.tree.position(last.range.start);
                self.facts.site(SiteKind::Type, term, Some(def), position);
                self.facts.def_mut(def).bases.push(Base::at(BaseKind::Includes, term, position));
            }
        }
    }

    fn path_of_tokens(&mut self, path: &[&Token], space: Space) -> TermId {
        let file = self.tree.text();
        let [first, rest @ ..] = path else { return TermId::UNKNOWN };
        let first = first.text(file);
        let head = if rest.is_empty() { self.named(first, space) } else { self.head(first, None) };
        rest.iter().fold(head, |of, name| self.path_in(of, name.text(file)))
    }

    fn attribute_argument(&mut self, tokens: &[Token]) -> Argument {
        let file = self.tree.text();
        let text = tokens.last().and_then(|last| unquoted(last.text(file)));
        let value = text.and_then(|text| values::text(&mut self.facts, text));
        let value = value.unwrap_or_else(|| self.facts.term(Term::Unknown));
        match tokens {
            [key, equals, ..] if equals.text(file) == "=" => {
                Argument::named(self.facts.name(key.text(file)), value)
            }
            _ => Argument::new(value),
        }
    }
}
