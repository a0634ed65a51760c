//! Gives each function without a name to the variable or field that it is bound to.
//!
//! ```ts
//! export const remove = procedure.input(schema).mutation(async () => { deleteDocument(); });
//! ```
//!
//! Here `remove` calls `deleteDocument`, whatever `procedure` is. The variable stays a variable,
//! because only a library could tell whether it holds a function.

use ctxgraph_core::facts::{Def, DefId, DefKind, Name, SiteKind, Term, TermId};

use super::{Extractor, idioms};
use crate::javascript::tree::{Field, Kind, Node};

/// How many calls of a builder, or of wrappers around each other, are looked through.
const MAX_CALLS: usize = 64;

impl<'t> Extractor<'t> {
    /// Whether a member's value wraps a function outside any other, so that it deserves a node:
    /// `list` in `router({ list: procedure.query(() => …) })`.
    pub(super) fn binds_function(&self, value: Node<'t>) -> bool {
        let is_declared = || idioms::definable(value, "").is_some();
        if self.within.is_some_and(|def| self.is_in_function(def)) || is_declared() {
            return false;
        }
        let mut queue = vec![value];
        for _ in 0..MAX_CALLS {
            let Some(node) = queue.pop().map(Node::bare) else { break };
            if node.is_function() {
                return true;
            } else if matches!(node.kind(), Kind::Call | Kind::Member) {
                let is_code = |part: &Node<'_>| part.bare().is_function() || part.is(Kind::Call);
                queue.extend(
                    node.first().into_iter().chain(idioms::arguments(node).filter(is_code)),
                );
            }
        }
        false
    }

    /// With `export default memo(Page)`, importers mean `Page` too. That is sure if the wrapper is
    /// known, and otherwise a guess.
    pub(super) fn export_wrapped(&mut self, value: Node<'t>) {
        let inward = |call: &Node<'t>| idioms::arguments(*call).next().map(Node::bare);
        let layers = std::iter::successors(Some(value.bare()), inward).take(MAX_CALLS);
        let Some(name) = layers.last().filter(|name| name.is(Kind::Identifier)) else { return };
        self.add_export("default", self.value_of(value), None);
        if idioms::is_capitalized(name.text())
            && self.def_at(name).is_some_and(|def| self.is_code(def))
        {
            let name = self.facts.name(name.text());
            let guess = self.term(Term::Guess(name));
            self.add_export("default", guess, None);
        }
    }

    /// `module.exports = wrap(() => …)` has a variable `default`, as `export default` would.
    pub(super) fn wrapped_default(
        &mut self,
        exports: Node<'t>,
        source: Node<'t>,
        value: TermId,
    ) -> Option<TermId> {
        let is_lambda = |it: Node<'_>| it.is_function() && it.field(Field::Name).is_none();
        // Neither `(function () {…})()` nor a chain such as `Router().get(…)` is a wrapper.
        let is_plain = |it: &Node<'_>| it.first().unwrap_or(*it).is(Kind::Identifier);
        source.first().filter(|it| source.is(Kind::Call) && is_plain(it))?;
        (idioms::arguments(source).any(is_lambda) && self.binds_function(source)).then_some(())?;
        let label = self.label("default", exports, exports.parent());
        let variable = self.define_data(label, DefKind::Variable, Some(source));
        self.facts.def_mut(variable).value = Some(value);
        Some(self.term(Term::Def(variable)))
    }

    fn is_code(&self, def: DefId) -> bool {
        matches!(self.facts.def(def).kind, DefKind::Function | DefKind::Class)
    }

    pub(super) fn finish_holders(&mut self) {
        let ids = || (0..).map(DefId::new).take(self.facts.facts().defs.len());
        let (mut held, mut named) = (Vec::new(), Vec::new());
        for id in ids() {
            let def = self.facts.def(id);
            held.extend(is_lambda(def).then(|| self.data_around(id)).flatten().map(|it| (id, it)));
        }
        // `export default wrap(() => …)` and `exports.save = wrap(() => …)` define their variable
        // only after their value.
        for holder in ids().filter(|&id| is_data(self.facts.def(id))) {
            for function in self.wrapped_functions(holder) {
                let list = if is_lambda(self.facts.def(function)) { &mut held } else { &mut named };
                list.push((function, holder));
            }
        }
        for (function, holder) in held {
            self.facts.def_mut(function).holder = Some(holder);
        }
        // `const save = wrap(function store() {…})`: `store` has a node, which `save` uses.
        for (function, holder) in named {
            let (term, at) = (self.term(Term::Def(function)), self.facts.def(function).span.name);
            self.facts.site(SiteKind::Value, term, Some(holder), at);
        }
    }

    /// The variable or field in whose value a definition is written, with no function between.
    fn data_around(&self, def: DefId) -> Option<DefId> {
        let stops = |&id: &DefId| self.facts.def(id).has_node() || self.is_function(id);
        self.around(def).find(stops).filter(|&id| is_data(self.facts.def(id)))
    }

    /// The functions outside any other that are written as arguments in a definition's value.
    fn wrapped_functions(&self, holder: DefId) -> Vec<DefId> {
        let Def { value, span, .. } = *self.facts.def(holder);
        let is_written_here = |function: DefId| {
            let def = self.facts.def(function);
            let is_inside = def.span.name > span.name && def.span.end_line <= span.end_line;
            self.is_function(function)
                && (is_lambda(def) || is_inside)
                && !self.around(function).any(|outer| self.is_function(outer))
        };
        let (mut queue, mut found): (Vec<TermId>, _) = (value.into_iter().collect(), Vec::new());
        for _ in 0..MAX_CALLS {
            let Some(term) = queue.pop() else { break };
            match *self.facts.get(term) {
                Term::Call(ref call) => {
                    queue.push(call.callee);
                    for argument in &call.args {
                        match *self.facts.get(argument.value) {
                            Term::Def(def) if is_written_here(def) => found.push(def),
                            Term::Call(_) => queue.push(argument.value),
                            _ => {}
                        }
                    }
                }
                Term::Member { of, .. } | Term::Await(of) => queue.push(of),
                Term::First(ref terms) | Term::Union(ref terms) => queue.extend(terms.iter()),
                _ => {}
            }
        }
        found
    }

    fn is_in_function(&self, def: DefId) -> bool {
        self.is_function(def) || self.around(def).any(|outer| self.is_function(outer))
    }

    pub(super) fn around(&self, def: DefId) -> impl Iterator<Item = DefId> {
        std::iter::successors(self.facts.def(def).parent, |&outer| self.facts.def(outer).parent)
    }

    fn is_function(&self, def: DefId) -> bool {
        self.facts.def(def).kind.is_callable()
    }
}

fn is_lambda(def: &Def) -> bool {
    def.kind == DefKind::Function && def.name == Name::NONE
}

fn is_data(def: &Def) -> bool {
    matches!(def.kind, DefKind::Variable | DefKind::Field | DefKind::Object) && def.has_node()
}
