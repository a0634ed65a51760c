//! The edges of a key: a name that stands for a field although no object is written before it.
//!
//! | Source | Refers to |
//! |---|---|
//! | `shelve({ lid: "tin" })`, `<Shelf lid="tin" />` | `lid` of the type that is expected there |
//! | `movie["title"]` | `title` of a typed dictionary |
//! | `Packet(grams=5)` | `grams` of a class whose constructor is made from its fields |
//! | `weigh(grams=5)` | `grams` of `Packet`, if `weigh` takes `**fields: Unpack[Packet]` |

use smallvec::SmallVec;

use super::names::Wanted;
use super::outcome::Outcome;
use super::overloads::Arguments;
use super::ty::{Env, Ty, TyId, Tys};
use super::{DefRef, Hit, Member, Resolver, UnitRef};
use crate::engine::Meaning;
use crate::engine::reads::Sym;
use crate::facts::{DefFlags, DefKind, Param, ParamKind, Space, Term, TermId};
use crate::graph::{Confidence, EdgeKind, UnknownReason};

/// What a key stands for, over all the types that its holder may have.
#[derive(Default)]
struct Fields<'a> {
    defs: SmallVec<[DefRef<'a>; 2]>,
    guesses: SmallVec<[DefRef<'a>; 1]>,
    /// The fields that a keyword stands for, as members of their record.
    members: SmallVec<[Member<'a>; 1]>,
    /// For some type it is surely no field: a parameter, or a key of `Record<string, Jar>`.
    is_other: bool,
    /// For some type it may be a field that is not known.
    is_unsure: bool,
    /// It selects by the field, and does not set it.
    only_reads: bool,
}

impl<'a> Resolver<'a> {
    pub(super) fn key_outcome(&mut self, term: TermId) -> Outcome<'a> {
        let home = self.home;
        let mut fields = Fields::default();
        match *home.term(term) {
            Term::Member { of, name } => {
                let expected = self.value_of(home, of);
                self.expected_fields(expected, self.wanted(home, name, Space::Value), &mut fields);
                // A library may infer what it expects from the literal itself.
                fields.defs.retain(|def| def.unit != home || def.get().context != Some(term));
            }
            Term::Index { of, key } => {
                if let Term::Text(name) = *home.term(key) {
                    let holder = self.value_of(home, of);
                    self.dictionary_fields(holder, home.sym(name), &mut fields);
                }
            }
            Term::Keyword { call, name } => {
                self.keyword_fields(home, call, home.sym(name), &mut fields);
            }
            _ => {}
        }

        let mut outcome = Outcome { only_reads: fields.only_reads, ..Outcome::default() };
        for def in &fields.defs {
            outcome.add(EdgeKind::References, def.node(), Confidence::Resolved);
        }
        for def in &fields.guesses {
            outcome.add(EdgeKind::References, def.node(), Confidence::Guess);
        }
        let is_sure = !fields.is_unsure && (fields.is_other || !fields.defs.is_empty());
        let node = fields.defs.iter().find_map(|def| def.node());
        let meaning = node.map_or(Meaning::Elsewhere, Meaning::Definition);
        outcome.meaning = Some(if is_sure { meaning } else { Meaning::Unsure });
        outcome
    }

    fn expected_fields(&mut self, expected: TyId, wanted: Wanted<'a>, fields: &mut Fields<'a>) {
        for one in self.types.alternatives(expected) {
            // A key cannot be meant for the `string` of `Jar | string`, nor the array of `Jar | Jar[]`.
            if one == TyId::EXTERNAL || matches!(self.types.get(one), Ty::Text(_) | Ty::Int(_)) {
                continue;
            }
            let found = self.members(one, wanted);
            fields.is_unsure |= found.miss == Some(UnknownReason::Receiver);
            if found.miss == Some(UnknownReason::Member) {
                let any_key = self.special(one, self.dialect.index);
                let is_record = self.def_of(one).is_some_and(|def| def.name() == Sym::NONE);
                fields.is_other |= is_record && any_key.is_some();
            }
            for hit in found.hits {
                match hit {
                    Hit::Member(member) => self.add_declared(member.def, fields),
                    Hit::Guess(def) => fields.guesses.push(def),
                    Hit::Term(..) | Hit::Value(_) => {
                        fields.is_unsure |=
                            self.def_of(one).is_none_or(|def| !def.unit.is_prelude())
                    }
                }
            }
        }
    }

    /// The key of another literal declares nothing, unless it has a node: in `merge(a, b)` with one
    /// type for both, the keys of `b` are not those of `a`.
    fn add_declared(&mut self, member: DefRef<'a>, fields: &mut Fields<'a>) {
        let owner = self.owner_of(member);
        if member.node().is_none() && owner.is_some_and(|it| it.get().kind == DefKind::Object) {
            fields.is_unsure = true;
        } else {
            fields.defs.push(member);
        }
    }

    /// A typed dictionary is a built-in one whose class declares fields, and gives them no values.
    /// In any other dictionary the string may name anything.
    fn dictionary_fields(&mut self, holder: TyId, name: Sym, fields: &mut Fields<'a>) {
        for one in self.types.alternatives(holder) {
            let bound = self.upper_bound(one);
            if self.def_of(bound).is_none_or(|class| class.unit.is_prelude()) {
                fields.is_unsure |= bound == TyId::UNKNOWN;
                continue;
            }
            let indexer = self.special(bound, self.dialect.index);
            if indexer.is_some_and(|indexer| indexer.def.unit.is_prelude()) {
                let member = self.special(bound, name).map(|member| member.def);
                let is_declared =
                    |def: &DefRef<'a>| is_class_field(*def) && def.get().value.is_none();
                fields.defs.extend(member.filter(is_declared));
            }
        }
    }

    /// What the field holds that a keyword stands for.
    pub(super) fn keyword_value(&mut self, unit: UnitRef<'a>, call: TermId, name: Sym) -> TyId {
        let mut fields = Fields::default();
        self.keyword_fields(unit, call, name, &mut fields);
        let values: Tys =
            fields.members.iter().map(|&it| self.eval_member(it, Space::Value)).collect();
        if values.is_empty() { TyId::UNKNOWN } else { self.types.union(&values) }
    }

    fn keyword_fields(
        &mut self,
        unit: UnitRef<'a>,
        call: TermId,
        name: Sym,
        fields: &mut Fields<'a>,
    ) {
        let Term::Call(written) = unit.0.term(call) else { return };
        let callee = self.value_of(unit, written.callee);
        for one in self.callables(callee, written.construct) {
            let (function, made) = match self.types.get(one) {
                Ty::Class(..) | Ty::ClassOf(_) => {
                    let instance = self.instance_of(one);
                    (self.constructor(instance).map(|(def, _)| def), Some(instance))
                }
                Ty::Function(def, env) => {
                    let def = self.choose(def, env, &Arguments::written(unit, written));
                    let mut record = self.record_of_keywords(def, env);
                    // A library's function that takes any keyword and gives a record:
                    // `replace(packet, grams=5)`.
                    if record.is_none() && def.unit.is_prelude() && any_keyword(def).is_some() {
                        record = Some(self.value_of(unit, call));
                    }
                    fields.only_reads |= record.is_some() && def.unit.is_prelude();
                    (Some(def), record)
                }
                _ => (None, None),
            };
            // The constructor that a dataclass is given has a parameter for each field, and no node.
            let is_parameter = function.is_some_and(|function| {
                let mut params = function.get().params.iter();
                (function.node().is_some() || function.unit.is_prelude())
                    && params.any(|it| {
                        it.kind != ParamKind::Keywords && function.unit.sym(it.name) == name
                    })
            });
            if is_parameter {
                fields.is_other = true;
                continue;
            }
            let found = made.map(|made| self.members(made, self.well_known(name)));
            let before = fields.defs.len();
            for hit in found.into_iter().flat_map(|found| found.hits) {
                match hit {
                    Hit::Member(member) if is_class_field(member.def) => {
                        fields.defs.push(member.def);
                        fields.members.push(member);
                    }
                    // A hidden field passes on the one that it holds: `author_id=` is `author`.
                    Hit::Member(Member { def, .. }) if !def.get().has_node() => {
                        if let Some(&Term::Def(id)) = def.get().value.map(|it| def.unit.0.term(it))
                        {
                            fields.defs.extend(
                                Some(self.def(def.unit, id)).filter(|&it| is_class_field(it)),
                            );
                        }
                    }
                    Hit::Guess(def) if is_class_field(def) => fields.guesses.push(def),
                    _ => {}
                }
            }
            fields.is_unsure |= fields.defs.len() == before;
        }
    }

    /// The type whose fields a function takes as keywords. Each of those is declared to be some
    /// member of that type, which is an index by an unknown key.
    fn record_of_keywords(&mut self, function: DefRef<'a>, env: Env) -> Option<TyId> {
        let declared = any_keyword(function)?.declared?;
        let Term::Index { of, key: TermId::UNKNOWN } = *function.unit.term(declared) else {
            return None;
        };
        let record = self.type_of(function.unit, of);
        Some(self.subst(record, env))
    }
}

/// A field that is written in the body of one of the repository's classes: `grams: int`.
fn is_class_field(def: DefRef<'_>) -> bool {
    def.get().kind == DefKind::Field
        && def.node().is_some()
        && (def.is(DefFlags::STATIC) || def.get().declared.is_some())
}

fn any_keyword(function: DefRef<'_>) -> Option<&Param> {
    function.get().params.iter().find(|param| param.kind == ParamKind::Keywords)
}
