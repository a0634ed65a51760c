//! What is written inside each definition of a file, for whoever follows a value into a function.
//!
//! Types never depend on a body, so it is read under a name of its own: [`body_name`].

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::naming::{Table, numbered};
use super::reads::{Sym, mix};
use super::words;
use crate::facts::{DefId, DefKind, Facts, Site, Term, TermId};

/// The name under which a look into the body of a definition is recorded.
pub(crate) fn body_name(read_name: Sym) -> Sym {
    Sym(mix(read_name.0, Sym::WHOLE.0))
}

/// The indices of the sites that have a call, by the definition that they are directly in.
pub(crate) fn calls(sites: &[Site]) -> Table<DefId, u32> {
    let mut calls = Table::default();
    for (index, site) in (0..).zip(sites) {
        if let (Some(within), Some(_)) = (site.within, site.call) {
            calls.entry(within).or_default().push(index);
        }
    }
    calls
}

/// The definitions by their parents.
pub(crate) fn children(facts: &Facts) -> Table<DefId, DefId> {
    let mut children = Table::default();
    for (id, def) in numbered(facts) {
        if let Some(parent) = def.parent {
            children.entry(parent).or_default().push(id);
        }
    }
    children
}

/// The functions that put a parameter beside a slash, as in `"/api/" + kind`, and the classes that
/// do so with a member or have one that is named like a path.
pub(crate) fn path_builders(facts: &Facts) -> FxHashSet<DefId> {
    let term = |id: TermId| &facts.terms[id.index()];
    let holder = |mut id: TermId| loop {
        id = match *term(id) {
            Term::Param { function, .. } => return Some(function),
            Term::This { owner, .. } => owner,
            Term::Def(class) if facts.defs[class.index()].kind == DefKind::Class => {
                return Some(class);
            }
            Term::Member { of, .. } => of,
            Term::Call(ref call) => call.callee,
            _ => return None,
        };
    };
    let has_slash = |&id: &TermId| match *term(id) {
        Term::Text(text) => {
            facts.names.get(text).contains('/') && words::fits_path(facts.names.get(text))
        }
        _ => false,
    };
    let mut builders = FxHashSet::default();
    for one in &facts.terms {
        let mut parts: SmallVec<[TermId; 8]> = SmallVec::new();
        match *one {
            Term::Concat(ref all) => parts.extend_from_slice(all),
            // `"/api/{}".format(kind)` or `Sprintf("/api/%s", kind)`
            Term::Call(ref call) => {
                let format =
                    if let Term::Member { of, .. } = *term(call.callee) { of } else { call.callee };
                let first = call.args.first().map(|first| first.value);
                if has_slash(&format) || first.is_some_and(|first| has_slash(&first)) {
                    parts.extend(
                        call.args.iter().map(|arg| arg.value).chain(Some(format).filter(has_slash)),
                    );
                }
            }
            Term::Member { of, name }
                if matches!(term(of), Term::This { .. })
                    && words::names_path(facts.names.get(name)) =>
            {
                builders.extend(holder(of));
            }
            _ => {}
        }
        if parts.iter().any(has_slash) {
            builders.extend(parts.into_iter().filter_map(holder));
        }
    }
    builders
}
