//! Finds definitions by their names alone, for a language that knows no types. See [`Term::Guess`].

use super::names::Wanted;
use super::{DefRef, Hit, Lookup, Resolver, UnitRef};
use crate::engine::reads::Sym;
use crate::facts::{DefFlags, DefKind, Name, Space, Term, TermId};
use crate::graph::UnknownReason;

/// With more namesakes than this, a name says too little to guess by.
const MAX_GUESSES: usize = 5;
/// The same where the owner's name fits too. Most of those are overloads of one method.
const MAX_OF_OWNER: usize = 24;
/// How many namesakes in other files are looked at.
const MAX_NAMESAKES: usize = 1000;
/// How many types are asked for a member: an owner, and its bases.
const MAX_ANCESTORS: usize = 16;

/// The owners to try, if a member of `of` is a guess.
pub(super) fn guessed_owners<'a>(unit: UnitRef<'a>, of: TermId) -> Option<&'a [TermId]> {
    let Term::First(owners) = unit.0.term(of) else { return None };
    matches!(unit.term(*owners.first()?), Term::Guess(_)).then_some(&owners[..])
}

impl<'a> Resolver<'a> {
    /// The definitions of a name under the first of `owners` that has any. Those in the file that
    /// asks hide those in the rest of its scope.
    pub(super) fn guess(&mut self, owners: &[TermId], wanted: Wanted<'a>) -> Lookup<'a> {
        let unit = wanted.from;
        let mut all = self.all_named(unit, wanted.sym);
        all.retain(|&def| can_be_meant(def, wanted));
        let is_visible = |def: &DefRef<'a>| def.unit == unit || !def.is(DefFlags::PRIVATE);
        for &owner in owners.iter().filter(|_| !all.is_empty()) {
            let visible = all.iter().copied().filter(is_visible);
            let (mut found, limit) = match *unit.term(owner) {
                Term::Guess(Name::NONE) => {
                    (visible.filter(|&def| !is_member(def)).collect(), MAX_GUESSES)
                }
                Term::Guess(name) => {
                    (self.members_among(&all, unit, unit.0.facts.names.get(name)), MAX_OF_OWNER)
                }
                _ => (visible.collect(), MAX_GUESSES),
            };
            if found.iter().any(|def| def.unit == unit) {
                found.retain(|def| def.unit == unit);
            }
            if found.len() > limit {
                break;
            }
            if !found.is_empty() {
                return Lookup { hits: found.into_iter().map(Hit::Guess).collect(), miss: None };
            }
        }
        Lookup::miss(UnknownReason::Receiver)
    }

    /// The definitions of a name in a file's scope; if they are too many, only the file's own.
    fn all_named(&mut self, unit: UnitRef<'a>, name: Sym) -> Vec<DefRef<'a>> {
        self.read(unit, name);
        let all = self.scope_of(unit).and_then(|scope| self.namesakes(scope, name, MAX_NAMESAKES));
        all.unwrap_or_else(|| {
            let own = Some(unit.0.definitions(name)).filter(|own| own.len() <= MAX_NAMESAKES);
            own.unwrap_or_default().iter().map(|&id| self.def(unit, id)).collect()
        })
    }

    /// Those of `all` that belong to a type called `owner`, or else to the nearest of its bases.
    fn members_among(
        &mut self,
        all: &[DefRef<'a>],
        unit: UnitRef<'a>,
        owner: &'a str,
    ) -> Vec<DefRef<'a>> {
        let mut owners = vec![owner];
        for next in 0..MAX_ANCESTORS {
            let Some(&owner) = owners.get(next) else { break };
            let members: Vec<_> = all.iter().copied().filter(|&it| holder(it) == owner).collect();
            if !members.is_empty() {
                return members;
            }
            for def in self.all_named(unit, Sym::of(owner)) {
                let aliased = def.get().declared.filter(|_| def.get().kind == DefKind::Alias);
                for base in def.get().bases.iter().map(|base| base.term).chain(aliased) {
                    if let Term::Guess(name) | Term::Member { name, .. } = *def.unit.term(base)
                        && let name = def.unit.0.facts.names.get(name)
                        && !name.is_empty()
                        && owners.len() < MAX_ANCESTORS
                        && !owners.contains(&name)
                    {
                        owners.push(name);
                    }
                }
            }
        }
        Vec::new()
    }
}

fn can_be_meant(def: DefRef<'_>, wanted: Wanted<'_>) -> bool {
    let kind = def.get().kind;
    let is_value = kind.is_callable() || kind == DefKind::Field;
    // `Cart(…)` means the class, not the constructor that is named after it.
    let is_named_as_class = def.is(DefFlags::CONSTRUCTOR) && holder(def) == wanted.text;
    let parent = def.get().parent.map(|parent| &def.unit.facts.defs[parent.index()]);
    let is_local = parent.is_some_and(|parent| parent.kind.is_callable());
    let is_out_of_sight = is_local && def.unit != wanted.from;
    !(is_named_as_class || is_out_of_sight || (is_value && wanted.space == Space::Type))
}

fn is_member(def: DefRef<'_>) -> bool {
    def.is(DefFlags::MEMBER) || def.get().owner.is_some() || def.get().kind == DefKind::Field
}

/// The name before a definition's own in its qualified name.
fn holder<'a>(def: DefRef<'a>) -> &'a str {
    let facts = &def.unit.0.facts;
    let parent = def.get().parent.map(|parent| facts.defs[parent.index()].name);
    let name = def.get().owner.map(|owner| owner.name).or(parent).unwrap_or(Name::NONE);
    facts.names.get(name).rsplit('.').next().unwrap_or_default()
}
