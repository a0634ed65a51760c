//! Offers the strings among a call's arguments that may name a module or a member. A library's role
//! decides whether they do.

use ctxgraph_core::facts::{Quote, Space, Term, TermId};

use super::{Extractor, idioms};
use crate::javascript::tree::{Kind, Node};

/// The forms that a library's table can ask for.
const MODULE: &str = "module";
const MEMBER: &str = "member";
/// How many members deep the head of a callee is sought.
const MAX_PATH: usize = 8;

impl<'t> Extractor<'t> {
    /// `call` is the term of `node`, whose arguments have been read.
    pub(super) fn offer_quotes(&mut self, node: Node<'t>, callee: TermId, call: TermId) {
        let mut previous = None;
        for (index, argument) in (0..).zip(idioms::arguments(node)) {
            let value = self.value_of(argument);
            if let Some(specifier) = self.possible_module(value, index == 0, callee) {
                let module = self.facts.module(&specifier);
                self.quote(call, index, MODULE, module, argument);
            }
            // `spyOn(cart, "total")`
            if let Some((holder, name)) = previous.zip(argument.literal())
                && !name.is_empty()
                && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '$'))
            {
                let member = self.facts.member(holder, name);
                self.quote(call, index, MEMBER, member, argument);
            }
            let names_object =
                matches!(argument.bare().kind(), Kind::Identifier | Kind::Member | Kind::This);
            previous = Some(value).filter(|_| names_object && !self.is_opaque(value));
        }
    }

    fn quote(&mut self, call: TermId, index: u32, form: &str, term: TermId, at: Node<'t>) {
        let form = self.facts.name(form);
        self.facts.quote(Quote::new(call, index, form, term, self.within, at.name_position()));
    }

    /// Each offer costs a search for the module, so a string that is not plainly a path is offered
    /// only as the first argument of a package's function, and a single word only in a test.
    pub(super) fn possible_module(
        &self,
        value: TermId,
        is_first: bool,
        callee: TermId,
    ) -> Option<String> {
        let Some(text) = self.text_of(value) else { return self.beside_this_file(value) };
        if text.starts_with("./") || text.starts_with("../") {
            return Some(text.to_owned());
        }
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "@/._-~#$".contains(c);
        let fits = is_first
            && (text.contains('/') || self.is_test && !text.is_empty())
            && !text.starts_with('/')
            && text.chars().all(is_plain);
        let is_outside = || match *self.facts.get(callee) {
            Term::Member { of, .. } if matches!(self.facts.get(of), Term::Free(_)) => true,
            _ => self.is_from_package(callee),
        };
        (fits && is_outside()).then(|| text.to_owned())
    }

    /// `path.join(__dirname, "jobs", "resize.js")` or `__dirname + "/resize.js"`, as a specifier.
    fn beside_this_file(&self, value: TermId) -> Option<String> {
        let (parts, gap): (Vec<TermId>, _) = match self.facts.get(value) {
            Term::Concat(parts) => (parts.to_vec(), ""),
            Term::Call(call) if self.is_from_package(call.callee) => {
                let Term::Member { name, .. } = *self.facts.get(call.callee) else { return None };
                matches!(self.facts.text(name), "join" | "resolve").then_some(())?;
                (call.args.iter().map(|argument| argument.value).collect(), "/")
            }
            _ => return None,
        };
        let (&folder, rest) = parts.split_first()?;
        let Term::Free(name) = *self.facts.get(folder) else { return None };
        let mut specifier = (self.facts.text(name) == "__dirname").then(|| ".".to_owned())?;
        for &part in rest {
            specifier.extend([gap, self.text_of(part)?]);
        }
        specifier.starts_with("./").then_some(specifier)
    }

    pub(super) fn text_of(&self, value: TermId) -> Option<&str> {
        match *self.facts.get(value) {
            Term::Text(text) => Some(self.facts.text(text)),
            _ => None,
        }
    }

    /// Whether a node, which need not have been read, calls a name that a package exports.
    pub(super) fn calls_package(&self, node: Node<'t>) -> bool {
        let name = node.first().filter(|name| node.is(Kind::Call) && name.is(Kind::Identifier));
        let symbol = name.and_then(|name| self.scopes.find(name, Space::Value));
        let term = symbol.and_then(|symbol| self.variables[symbol.index()].term);
        term.is_some_and(|term| self.is_from_package(term))
    }

    /// Whether a term is an import by a name that is not relative, or a member of one.
    pub(super) fn is_from_package(&self, mut term: TermId) -> bool {
        for _ in 0..MAX_PATH {
            term = match *self.facts.get(term) {
                Term::Member { of, .. } => of,
                Term::First(ref terms) if !terms.is_empty() => terms[0],
                Term::Module(import) => {
                    let specifier = self.facts.facts().imports[import.index()].specifier;
                    return !self.facts.text(specifier).starts_with('.');
                }
                _ => break,
            };
        }
        false
    }
}
