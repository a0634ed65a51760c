//! Files the overloads of one name by the types of their parameters, as those are written.
//!
//! A visitor may have thousands of methods `visit`. A call with a `Loop` is then compared only with
//! those that are filed under `Loop` or one of its bases.

use rustc_hash::FxHashMap;

use super::naming::{Naming, Table, member_parent, numbered, row};
use super::reads::Sym;
use crate::facts::{DefId, DefKind, Facts, ParamKind, Term, TermId};

/// A family of at most this many is not filed, since a call can be compared with them all.
pub(crate) const FEW: usize = 32;

/// The members of one definition that share a name and have a [`Def::overload`](crate::facts::Def).
#[derive(Default)]
pub(crate) struct Family {
    pub(crate) all: Vec<DefId>,
    /// Those that take any number of arguments.
    pub(crate) open_ended: Vec<DefId>,
    by_count: Table<usize, DefId>,
    /// By the number of parameters, the index of one, and the name of its type.
    by_type: Table<(usize, usize, Sym), DefId>,
}

impl Family {
    pub(crate) fn taking(&self, count: usize) -> &[DefId] {
        row(&self.by_count, &count)
    }

    /// [`Sym::NONE`] gives those whose parameter has a type variable.
    pub(crate) fn with_type(&self, count: usize, index: usize, name: Sym) -> &[DefId] {
        row(&self.by_type, &(count, index, name))
    }

    fn file(&mut self, facts: &Facts, names: &Naming) {
        for &id in &self.all {
            let params = &facts.defs[id.index()].params;
            if params.iter().any(|param| param.kind == ParamKind::Rest) {
                self.open_ended.push(id);
                continue;
            }
            self.by_count.entry(params.len()).or_default().push(id);
            for (index, param) in params.iter().enumerate() {
                let name = param.declared.map_or(Sym::NONE, |ty| type_name(facts, names, ty));
                self.by_type.entry((params.len(), index, name)).or_default().push(id);
            }
        }
    }
}

/// By their owner and name.
pub(crate) fn families(facts: &Facts, names: &Naming) -> FxHashMap<(DefId, Sym), Family> {
    let mut all: FxHashMap<_, Family> = FxHashMap::default();
    for (id, def) in numbered(facts).filter(|(_, def)| def.overload.is_some()) {
        if let Some(parent) = member_parent(def) {
            all.entry((parent, names.sym(def.name))).or_default().all.push(id);
        }
    }
    all.values_mut().filter(|it| it.all.len() > FEW).for_each(|it| it.file(facts, names));
    all
}

/// The `List` of `util.List<Jar>`. A type variable has none.
pub(crate) fn type_name(facts: &Facts, names: &Naming, mut ty: TermId) -> Sym {
    loop {
        let term = &facts.terms[ty.index()];
        ty = match *term {
            Term::Apply { of, .. } | Term::Marked { of, .. } => of,
            Term::First(ref places) if let Some(&last) = places.last() => last,
            Term::Free(name) | Term::Builtin(name) => return names.sym(name),
            Term::Def(id) if facts.defs[id.index()].kind != DefKind::TypeParameter => {
                return names.sym(facts.defs[id.index()].name);
            }
            _ => return term.as_member().map_or(Sym::NONE, |(_, name)| names.sym(name)),
        };
    }
}
