//! Tells cheaply which calls are worth evaluating. Few calls are requests, and to follow each
//! argument into each function would cost more than all the rest of a build.

use smallvec::SmallVec;

use crate::engine::resolve::ty::{Ty, TyId};
use crate::engine::resolve::{DefRef, Resolver, UnitRef};
use crate::engine::text_role::TextRole;
use crate::engine::words;
use crate::facts::{Call, DefFlags, DefKind, Part, Term, TermId};

/// How many terms of an argument are looked at.
const MAX_TERMS: usize = 96;

/// What a call runs, as far as requests go.
#[derive(Clone, Copy)]
pub(super) enum Target<'a> {
    /// It has the role `request`.
    Client,
    /// The repository's function, whose name, parameters or body hint at a path.
    Likely,
    /// It has the role `labels`.
    Labeller,
    /// A library's function that makes a URL.
    Url,
    /// The repository's class.
    Class(DefRef<'a>),
    /// Another function of the repository, or one that is not known.
    Possible,
    /// A library's function without the role.
    None,
}

impl<'a> Resolver<'a> {
    pub(super) fn target(&mut self, callee: TyId, construct: bool) -> Target<'a> {
        if let Ty::Class(class, _) = self.types.get(callee)
            && !class.unit.is_prelude()
        {
            return Target::Class(class);
        }
        let targets = self.targets(callee, construct);
        let functions = || targets.iter().map(|&(function, _)| function);
        if functions().any(|it| it.roles().is_some_and(|roles| roles.request.is_some())) {
            Target::Client
        } else if functions().any(|it| it.roles().is_some_and(|roles| roles.labels.is_some())) {
            Target::Labeller
        } else if functions()
            .any(|it| it.roles().is_some_and(|it| matches!(it.text, Some(TextRole::Resolve(_)))))
        {
            Target::Url
        } else if functions().any(takes_words) {
            Target::Likely
        } else if !targets.is_empty() && functions().all(|it| it.unit.is_prelude()) {
            Target::None
        } else {
            Target::Possible
        }
    }

    pub(super) fn may_request(
        &mut self,
        target: Target<'a>,
        unit: UnitRef<'a>,
        call: &Call,
    ) -> bool {
        let args = call.args.iter().map(|arg| arg.value);
        match target {
            Target::Client | Target::Likely => true,
            Target::None | Target::Url | Target::Labeller => false,
            Target::Class(_) | Target::Possible => self.has_term(unit, args, |this, term| {
                match *unit.term(term) {
                    Term::Text(text) => is_pathlike(unit.facts.names.get(text)),
                    // `call(USERS)` or `call(this.url)`
                    Term::Member { name, .. } | Term::Path { name, .. } | Term::Free(name) => {
                        let name = unit.facts.names.get(name);
                        words::names_path(name)
                            || !name.contains(char::is_lowercase) && {
                                let value = this.value_of(unit, term);
                                let value = this.widen(value);
                                this.def_of(value)
                                    .is_some_and(|it| it.name() == this.dialect.text_type)
                            }
                    }
                    _ => false,
                }
            }),
        }
    }

    /// Whether one of the terms that some `terms` are made of passes a test. It looks into variables
    /// and literals, and not into functions.
    pub(in crate::engine::resolve) fn has_term(
        &mut self,
        unit: UnitRef<'a>,
        terms: impl IntoIterator<Item = TermId>,
        mut test: impl FnMut(&mut Self, TermId) -> bool,
    ) -> bool {
        let mut queue: SmallVec<[TermId; 16]> = terms.into_iter().collect();
        for next in 0..MAX_TERMS {
            let Some(&term) = queue.get(next) else { break };
            if test(self, term) {
                return true;
            }
            let mut inner: SmallVec<[TermId; 8]> = SmallVec::new();
            match *unit.0.term(term) {
                Term::Binding(id) => inner.push(self.binding(unit, id)),
                Term::Def(id) => {
                    let def = self.def(unit, id);
                    match def.get().kind {
                        DefKind::Variable | DefKind::Field => inner.extend(def.get().value),
                        DefKind::Object => {
                            let members = self.definitions_in(def).into_iter().map(DefRef::get);
                            let fields = members.filter(|it| it.kind == DefKind::Field);
                            inner.extend(fields.filter_map(|field| field.value));
                            inner.extend(def.get().bases.iter().map(|spread| spread.term));
                        }
                        _ => {}
                    }
                }
                Term::Call(ref call) => {
                    inner.extend(call.args.iter().map(|arg| arg.value).chain([call.callee]));
                }
                Term::Expected { .. } | Term::This { .. } => {}
                Term::Narrow { of, .. } | Term::Guard { of, .. } | Term::Having { of, .. } => {
                    inner.push(of)
                }
                ref other => other.parts(|part| {
                    if let Part::Term(part) = part {
                        inner.push(part);
                    }
                }),
            }
            for term in inner {
                if queue.len() < MAX_TERMS && !queue.contains(&term) {
                    queue.push(term);
                }
            }
        }
        false
    }
}

/// Whether even a word without a slash may be a path to it: `api.get("users")`.
pub(super) fn takes_words(function: DefRef<'_>) -> bool {
    let (def, names) = (function.get(), &function.unit.0.facts.names);
    !function.unit.is_prelude()
        && !function.is(DefFlags::CONSTRUCTOR)
        && (words::may_send(names.get(def.name))
            || def.params.iter().any(|param| words::names_path(names.get(param.name)))
            || function.unit.builds_paths(function.id))
}

pub(super) fn is_pathlike(text: &str) -> bool {
    text.contains('/') && words::fits_path(text)
}
