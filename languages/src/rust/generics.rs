//! Type parameters, and the bounds that their list and the `where` clause give them.

use ctxgraph_core::facts::{DefFlags, DefId, DefKind, Name, SiteKind, Space, Term, TermId};

use super::file::Extractor;
use super::scopes::{Origin, Scope};
use super::tree::{Field, Kind, Node};

/// These have no methods, and any type may have them.
const MARKERS: [&str; 6] = ["RefUnwindSafe", "Send", "Sized", "Sync", "Unpin", "UnwindSafe"];

/// The type and the bounds of each predicate in an item's `where` clause.
pub(super) fn predicates(item: Node<'_>) -> impl Iterator<Item = (Node<'_>, Node<'_>)> {
    let all = item.child(Kind::Where).into_iter().flat_map(Node::children);
    all.filter_map(|predicate| predicate.field(Field::Left).zip(predicate.field(Field::Bounds)))
}

impl<'a> Extractor<'a> {
    /// Reads an item with its type parameters in scope.
    pub(super) fn generic(&mut self, item: Node<'a>, def: DefId, read: impl FnOnce(&mut Self)) {
        self.in_scope(Scope::default(), |this| {
            let mut own = Vec::new();
            for parameter in item.list(Field::TypeParameters) {
                let Some(name) = parameter.field(Field::Name) else { continue };
                let variable =
                    this.define_hidden(DefKind::TypeParameter, name.word(), DefFlags::empty());
                let term = this.def_term(variable);
                this.bind(name.word(), term, Origin::TypeParameter, None, false);
                this.layout.local(name.start());
                this.facts.def_mut(def).type_params.push(term);
                own.push((parameter, variable));
            }
            for (parameter, variable) in own {
                this.type_parameter(parameter, variable);
            }
            for (left, bounds) in predicates(item) {
                if !(item.is(Kind::Trait) && left.text() == "Self") {
                    this.predicate(left, bounds);
                }
            }
            read(this);
        });
    }

    /// All that some lists of bounds ask for.
    pub(super) fn bounds(&mut self, lists: &[Node<'a>], site: SiteKind) -> Option<TermId> {
        let mut all = Vec::new();
        for bound in lists.iter().flat_map(|list| list.children()) {
            let term = self.type_of(bound, site);
            let is_marker = bound.last_name().is_some_and(|name| MARKERS.contains(&name.text()));
            all.extend((!is_marker && term != TermId::NOTHING).then_some(term));
        }
        self.all_of(all)
    }

    fn all_of(&mut self, terms: Vec<TermId>) -> Option<TermId> {
        match *terms {
            [] | [_] => terms.first().copied(),
            _ => Some(self.facts.term(Term::Intersection(terms.into()))),
        }
    }

    fn type_parameter(&mut self, parameter: Node<'a>, variable: DefId) {
        parameter.field(Field::Type).map(|written| self.type_of(written, SiteKind::Type));
        let bounds =
            parameter.field(Field::Bounds).and_then(|it| self.bounds(&[it], SiteKind::Type));
        let default =
            parameter.field(Field::Value).map(|written| self.type_of(written, SiteKind::Type));
        let default = default.map(|default| self.typed(default));
        let row = self.facts.def_mut(variable);
        (row.declared, row.value) = (bounds, default);
    }

    /// A method's `where T: Weigh` also counts for the other methods of the block that has `T`: none
    /// of them could call `grams` without such a bound of its own.
    fn predicate(&mut self, left: Node<'a>, bounds: Node<'a>) {
        let bounded = self.type_of(left, SiteKind::Type);
        let Some(bound) = self.bounds(&[bounds], SiteKind::Type) else { return };
        let variable = match *self.facts.get(bounded) {
            Term::Def(def) if self.facts.def(def).kind == DefKind::TypeParameter => def,
            Term::Path { of, name } => return self.bound_associated(of, name, bound),
            _ => return,
        };
        let is_outer = self.facts.def(variable).parent != self.context.within;
        if is_outer && self.context.self_type == Some(bounded) {
            return;
        }
        let earlier = self.facts.def(variable).declared;
        let all = self.all_of(earlier.into_iter().chain([bound]).collect());
        self.facts.def_mut(variable).declared = all;
    }

    /// `where I::Item: Weigh`, or `where <I as Iterator>::Item: Weigh`.
    fn bound_associated(&mut self, of: TermId, name: Name, bound: TermId) {
        let of = if let Term::Narrow { of, .. } = *self.facts.get(of) { of } else { of };
        if let Term::Def(variable) = *self.facts.get(of)
            && self.facts.def(variable).kind == DefKind::TypeParameter
        {
            let name = self.facts.text(name).to_owned();
            let define =
                |this: &mut Self| this.define_hidden(DefKind::Alias, &name, DefFlags::MEMBER);
            let more = self.inside(variable, define);
            self.facts.def_mut(more).declared = Some(bound);
        }
    }

    pub(super) fn is_type_parameter(&self, name: &str, space: Space) -> bool {
        self.entry(name, space).is_some_and(|entry| entry.origin == Origin::TypeParameter)
    }
}
