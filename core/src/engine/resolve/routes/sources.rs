//! Follows a term through names, members, parameters and lists to where its value comes from.

use rustc_hash::FxHashSet;

use super::Tracer;
use crate::engine::reads::Sym;
use crate::engine::resolve::names::Wanted;
use crate::engine::resolve::ty::{Env, Ty, TyId};
use crate::engine::resolve::values::{Expr, FrameId, Gap, Value};
use crate::engine::resolve::{DefRef, Hit, Lookup};
use crate::facts::{DefKind, Space, Term};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Origin<'a> {
    Call(Expr<'a>),
    /// A function, a class or an object literal.
    Def(DefRef<'a>, FrameId),
    /// One that no call under way gives a value to.
    Parameter(DefRef<'a>, u32),
    /// A member of such a parameter.
    Within,
    /// A field or a variable whose value the facts do not hold.
    Holder(DefRef<'a>),
    /// Any instance of a class, or a module.
    Typed(TyId),
    Other(Expr<'a>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Source<'a> {
    pub(super) origin: Origin<'a>,
    /// The last variable or field with a node that the value went through.
    pub(super) via: Option<DefRef<'a>>,
    /// It is held in a base's field, and was read from an instance of this class.
    pub(super) subclass: Option<DefRef<'a>>,
}

pub(super) type Sources<'a> = Vec<Source<'a>>;

impl<'a> Origin<'a> {
    pub(super) fn alone(self) -> Sources<'a> {
        vec![Source { origin: self, via: None, subclass: None }]
    }
}

impl<'a> Tracer<'_, 'a> {
    /// A list gives those of its elements.
    pub(super) fn sources(&mut self, expr: Expr<'a>) -> Sources<'a> {
        if expr.call().is_some() && self.elements.iter().all(|(variable, _)| *variable != expr) {
            return Origin::Call(expr).alone();
        }
        if let Some(known) = self.known.get(&expr) {
            return known.clone();
        }
        let (mut sources, mut seen) =
            (self.follow(expr, |this| this.step(expr)), FxHashSet::default());
        sources.retain(|&source| seen.insert(source));
        self.known.insert(expr, sources.clone());
        sources
    }

    pub(super) fn sources_of_all(
        &mut self,
        all: impl IntoIterator<Item = Expr<'a>>,
    ) -> Sources<'a> {
        all.into_iter().flat_map(|expr| self.sources(expr)).collect()
    }

    fn step(&mut self, expr: Expr<'a>) -> Sources<'a> {
        if let Some(&(_, element)) = self.elements.iter().find(|(variable, _)| *variable == expr) {
            return self.sources(element);
        }
        let Expr { unit, term, frame } = expr;
        match *unit.0.term(term) {
            Term::Nothing => Vec::new(),
            Term::Def(id) => {
                let def = self.resolver().def(unit, id);
                self.definition(def, if def.get().parent.is_some() { frame } else { FrameId::NONE })
            }
            Term::Binding(id) => {
                let value = self.resolver().binding(unit, id);
                self.sources(expr.with(value))
            }
            Term::Param { function, index } => {
                let function = self.resolver().def(unit, function);
                match self.evaluator.given(function, index, frame) {
                    Some(given) => self.sources_of_all(given),
                    None => Origin::Parameter(function, index).alone(),
                }
            }
            Term::Free(_)
            | Term::Builtin(_)
            | Term::Select { .. }
            | Term::Overload { .. }
            | Term::Path { .. } => {
                let found = self.resolver().lookup(unit, term, Space::Value).unwrap_or_default();
                self.of_lookup(&found, FrameId::NONE)
            }
            Term::Member { of, name } => {
                self.member(expr, expr.with(of), unit.0.facts.names.get(name))
            }
            Term::This { .. } => match self.evaluator.evaluate(expr)[..] {
                [Value::Made(_, made)] => Origin::Call(made).alone(),
                [Value::Other(ty, _)] if ty.is_known() => self.of_type(ty),
                _ => self.by_type(expr),
            },
            Term::Module(_) | Term::Super { .. } => self.by_type(expr),
            Term::Typed(of) => match *unit.0.term(of) {
                Term::TypeOf(value) => self.sources(expr.with(value)),
                // `[a]` is a container of the type of `a`.
                Term::Apply { ref args, .. }
                    if args.iter().any(|&it| matches!(unit.term(it), Term::TypeOf(_))) =>
                {
                    self.sources_of_all(args.last().map(|&last| expr.with(last)))
                }
                _ => self.by_type(expr),
            },
            Term::Index { of, key } => match (unit.0.term(of), unit.0.term(key)) {
                (Term::Tuple(items), &Term::Int(at)) => {
                    self.sources_of_all(items.get(at as usize).map(|&item| expr.with(item)))
                }
                (_, &Term::Text(name)) => {
                    self.member(expr, expr.with(of), unit.0.facts.names.get(name))
                }
                (_, &Term::Int(at)) => match &self.evaluator.evaluate(expr.with(of))[..] {
                    [Value::List(items)] => self.sources_of_all(items.get(at as usize).copied()),
                    _ => self.sources(expr.with(of)),
                },
                _ => Origin::Other(expr).alone(),
            },
            Term::Await(of)
            | Term::TypeOf(of)
            | Term::Apply { of, .. }
            | Term::Marked { of, .. }
            | Term::Narrow { of, .. }
            | Term::Guard { of, .. }
            | Term::Having { of, .. }
            | Term::Assigned { value: of, .. } => self.sources(expr.with(of)),
            Term::Tuple(ref terms) | Term::Union(ref terms) | Term::Concat(ref terms) => {
                self.sources_of_all(terms.iter().map(|&term| expr.with(term)))
            }
            Term::First(ref terms) | Term::Intersection(ref terms) => {
                // The items of a list, and the parts of a sum, say more than its type before them.
                let has_items =
                    |&term: &_| matches!(unit.term(term), Term::Tuple(_) | Term::Concat(_));
                if let Some(&items) = terms.last().filter(|last| has_items(last)) {
                    return self.sources(expr.with(items));
                }
                let all: Vec<_> = terms.iter().map(|&term| self.sources(expr.with(term))).collect();
                let says_more =
                    |it: &Source<'a>| !matches!(it.origin, Origin::Typed(_) | Origin::Other(_));
                let best = all.iter().position(|sources| sources.iter().any(says_more));
                all.into_iter().nth(best.unwrap_or(0)).unwrap_or_default()
            }
            _ => Origin::Other(expr).alone(),
        }
    }

    pub(super) fn definition(&mut self, def: DefRef<'a>, frame: FrameId) -> Sources<'a> {
        let is_data = matches!(def.get().kind, DefKind::Field | DefKind::Variable);
        if !is_data && !self.resolver().is_getter(def) {
            return Origin::Def(def, frame).alone();
        }
        let value = def.get().value.map(|value| Expr::new(def.unit, value, frame));
        let mut sources = self.sources_of_all(value);
        if sources.iter().all(|source| matches!(source.origin, Origin::Other(_))) && is_data {
            return Origin::Holder(def).alone();
        }
        for source in sources.iter_mut().filter(|_| def.node().is_some()) {
            source.via.get_or_insert(def);
        }
        sources
    }

    fn of_lookup(&mut self, found: &Lookup<'a>, frame: FrameId) -> Sources<'a> {
        let of_hit = |&hit: &Hit<'a>| match hit {
            Hit::Term(unit, term) => self.sources(Expr::new(unit, term, FrameId::NONE)),
            Hit::Member(member) => self.definition(member.def, frame),
            Hit::Value(ty) => self.of_type(ty),
            Hit::Guess(_) => Vec::new(),
        };
        found.hits.iter().flat_map(of_hit).collect()
    }

    fn by_type(&mut self, expr: Expr<'a>) -> Sources<'a> {
        let ty = self.resolver().value_of(expr.unit, expr.term);
        let sources = self.of_type(ty);
        if sources.is_empty() { Origin::Other(expr).alone() } else { sources }
    }

    pub(super) fn of_type(&mut self, ty: TyId) -> Sources<'a> {
        let mut sources = Vec::new();
        for one in self.resolver().types.alternatives(ty) {
            let one = self.resolver().upper_bound(one);
            sources.extend(match self.resolver().types.get(one) {
                Ty::File(unit) if unit.facts.module_value.is_some() => {
                    self.resolver().read(unit, Sym::WHOLE);
                    let value =
                        unit.facts.module_value.map(|it| Expr::new(unit, it, FrameId::NONE));
                    self.sources_of_all(value)
                }
                Ty::Super(class, _) => {
                    Origin::Typed(self.resolver().types.intern(Ty::Instance(class, Env::EMPTY)))
                        .alone()
                }
                Ty::Class(def, _) | Ty::Function(def, _) => Origin::Def(def, FrameId::NONE).alone(),
                Ty::File(_) | Ty::Package(..) | Ty::Instance(..) => Origin::Typed(one).alone(),
                _ => Vec::new(),
            });
        }
        sources
    }

    /// A member that a library declares stands for what holds it: `router.urls`, `mux.ServeHTTP`.
    fn member(&mut self, whole: Expr<'a>, of: Expr<'a>, name: &'a str) -> Sources<'a> {
        let mut sources = Vec::new();
        for holder in self.evaluator.evaluate(of) {
            let (ty, frame) = match holder {
                Value::Object(def, frame) => {
                    (self.resolver().types.intern(Ty::Instance(def, Env::EMPTY)), frame)
                }
                Value::Made(ty, _) | Value::Other(ty, _) => {
                    (ty, self.evaluator.bind(holder.clone(), of.frame))
                }
                Value::List(_) | Value::Holder(..) => return self.sources(of),
                _ => continue,
            };
            let found = self.lookup(ty, name);
            if found.member().is_some_and(|member| member.def.unit.is_prelude()) {
                return self.sources(of);
            }
            if let (Value::Made(_, literal), Some(field)) = (&holder, found.member())
                && let Some(given) = self.evaluator.field_of_literal(*literal, field.def)
            {
                sources.extend(self.sources(given));
                continue;
            }
            let mut more = self.of_lookup(&found, frame);
            let class = self.resolver().def_of(ty);
            if found.member().is_some_and(|member| self.resolver().owner_of(member.def) != class) {
                more.iter_mut().for_each(|source| source.subclass = class);
            }
            if more.is_empty() && matches!(holder, Value::Other(_, Gap::Parameter(..))) {
                more = Origin::Within.alone();
            }
            sources.extend(more);
        }
        if sources.is_empty() { Origin::Other(whole).alone() } else { sources }
    }

    pub(super) fn lookup(&mut self, holder: TyId, name: &'a str) -> Lookup<'a> {
        let wanted = Wanted { text: name, ..self.resolver().well_known(Sym::of(name)) };
        self.resolver().members(holder, wanted)
    }

    /// The member of an object literal, or the export of a module.
    pub(super) fn member_of(&mut self, holder: Source<'a>, name: &'a str) -> Sources<'a> {
        let (ty, frame) = match holder.origin {
            Origin::Def(def, frame) if def.get().kind == DefKind::Object => {
                (self.resolver().types.intern(Ty::Instance(def, Env::EMPTY)), frame)
            }
            Origin::Typed(ty) => (ty, FrameId::NONE),
            _ => return Vec::new(),
        };
        let mut found = self.lookup(ty, name);
        found
            .hits
            .retain(|hit| !matches!(hit, Hit::Member(member) if member.def.unit.is_prelude()));
        self.of_lookup(&found, frame)
    }
}
