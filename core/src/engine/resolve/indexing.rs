//! What indexing and awaiting a value give, and reading a field that holds a descriptor.

use super::overloads::Arguments;
use super::ty::{Mapping, Ty, TyId, Tys};
use super::{DefRef, Member, Resolver};
use crate::engine::naming::row;
use crate::engine::reads::Sym;
use crate::facts::{DefKind, Space};

/// A computed key selects nothing that is known from an object with more members.
const MAX_TABLE: usize = 64;

impl<'a> Resolver<'a> {
    pub(super) fn index(&mut self, of: TyId, key: TyId) -> TyId {
        self.map(of, |this, one| match (this.types.get(one), this.types.get(key)) {
            // `pair[0]`, `pair[-1]`
            (Ty::Tuple(elements), Ty::Int(at)) => {
                let at = if at < 0 { elements.len() as i64 + i64::from(at) } else { at.into() };
                let element = usize::try_from(at).ok().and_then(|at| elements.get(at));
                element.copied().unwrap_or(TyId::NOTHING)
            }
            (Ty::Tuple(elements), _) => this.types.union(elements),
            // `Stack[int]` and `Map[string]` give type arguments, and look like indexing.
            (Ty::Function(..) | Ty::Class(..), key) if !matches!(key, Ty::Text(_)) => one,
            (Ty::External(_), _) if this.dialect.policy.external_results => TyId::EXTERNAL,
            _ => this.index_member(one, key),
        })
    }

    /// The type `of[key]`. In `get<K extends keyof Settings>(key: K): Settings[K]` only a call
    /// tells which member that is, so the pair is kept.
    pub(super) fn element_type(&mut self, of: TyId, key: TyId) -> TyId {
        let element = self.index(of, key);
        let waits = [of, key].iter().any(|&part| {
            matches!(self.types.get(part), Ty::Param(_) | Ty::Mapped(_, Mapping::Element))
        });
        if element.is_known() || !waits {
            return element;
        }
        let pair = self.types.tuple(&[of, key]);
        self.types.intern(Ty::Mapped(pair, Mapping::Element))
    }

    /// `of[key]`: the member that a string names, else what the policy's index member gives.
    fn index_member(&mut self, of: TyId, key: TyId) -> TyId {
        let indexer = self.special(of, self.dialect.index);
        let mut named = Tys::new();
        if !indexer.is_some_and(is_own_method) {
            for key in self.types.alternatives(key) {
                let Ty::Text(name) = self.types.get(key) else { continue };
                let found = self.members(of, self.well_known(name));
                if indexer.is_none_or(|indexer| found.member().is_some_and(|m| beats(m, indexer))) {
                    named.push(self.eval_lookup(&found, Space::Value));
                }
            }
        }
        let any = match indexer {
            _ if !named.is_empty() => return self.types.union(&named),
            Some(method) if method.def.get().kind.is_callable() => {
                self.result(method.def, method.env, &Arguments::values(&[key]))
            }
            Some(field) => self.eval_member(field, Space::Value),
            None => TyId::UNKNOWN,
        };
        let mut values = self.functions_in_table(of, key);
        values.push(any);
        self.types.union(&values)
    }

    /// `handlers[kind]` may be any function that is written in the object `handlers`.
    fn functions_in_table(&mut self, table: TyId, key: TyId) -> Tys {
        let object = self.def_of(table).filter(|def| def.get().kind == DefKind::Object);
        let is_literal = matches!(self.types.get(key), Ty::Text(_) | Ty::Int(_));
        let Some(object) = object.filter(|it| !is_literal && !it.unit.is_prelude()) else {
            return Tys::new();
        };
        if row(&object.unit.names.listed, &object.id).len() > MAX_TABLE {
            return Tys::new();
        }
        let mut functions = Tys::new();
        for name in self.listed_members(object).into_iter().map(DefRef::name) {
            let Some(member) = self.special(table, name) else { continue };
            let value = self.eval_member(member, Space::Value);
            functions.extend(self.own_code(value).into_iter().map(|(function, _)| function));
        }
        functions
    }

    /// `await of`. A promise of a promise is unwrapped twice, and a plain value is itself.
    pub(super) fn awaited(&mut self, of: TyId) -> TyId {
        self.map(of, |this, one| {
            let Some(member) = this.special(one, this.dialect.awaited) else { return one };
            let inner = this.eval_member(member, Space::Value);
            if inner == one {
                return one;
            }
            this.type_step(|this| this.awaited(inner)).unwrap_or(TyId::UNKNOWN)
        })
    }

    /// What reading a static field gives. After `author = ForeignKey()` in a class, `book.author`
    /// is what `ForeignKey.__get__` returns for the instance and its class. A stub's method gets the
    /// descriptor too, since no type can speak of what a subclass's `self` has.
    pub(super) fn through_descriptor(&mut self, held: TyId, field: Member<'a>) -> TyId {
        if self.dialect.descriptor == Sym::NONE {
            return held;
        }
        self.map(held, |this, one| {
            let is_instance = matches!(this.types.get(one), Ty::Instance(..) | Ty::Intersection(_));
            let getter = is_instance.then(|| this.special(one, this.dialect.descriptor)).flatten();
            let Some(getter) = getter.filter(|getter| getter.def.get().kind.is_callable()) else {
                return one;
            };
            let given = [field.instance, this.class_read_through(field), one];
            let args = Arguments::values(&given[..if getter.def.unit.is_stub() { 3 } else { 2 }]);
            this.type_step(|this| this.result(getter.def, getter.env, &args)).unwrap_or(one)
        })
    }

    /// The `Book` of `Book.objects`, also where a base declares that field.
    fn class_read_through(&mut self, field: Member<'a>) -> TyId {
        let Some(owner) = self.owner_of(field.def) else { return TyId::UNKNOWN };
        let this = self.types.intern(Ty::This(owner));
        let receiver = self.subst(this, field.env);
        self.class_of(receiver)
    }
}

/// The repository's own `__getitem__` decides what every key means.
fn is_own_method(indexer: Member<'_>) -> bool {
    indexer.def.get().kind.is_callable() && !indexer.def.unit.is_prelude()
}

/// Whether `x["name"]` means the member `name` although `x` has an index member. Any of the
/// repository's members goes before an index signature. Only its fields go before a prelude's
/// method: `movie["title"]` of a typed dictionary is its field, but `d["items"]` is not `d.items`.
fn beats(member: Member<'_>, indexer: Member<'_>) -> bool {
    !member.def.unit.is_prelude()
        && (member.def.get().kind == DefKind::Field || !indexer.def.get().kind.is_callable())
}
