//! The members of values: of literals, of instances, and of what a library has made.

use smallvec::smallvec;

use super::terms::gap_of;
use super::{Evaluator, Expr, FrameId, Gap, Value, Values, merge};
use crate::engine::reads::Sym;
use crate::engine::resolve::names::Wanted;
use crate::engine::resolve::own_member::Access;
use crate::engine::resolve::ty::{Ty, TyId};
use crate::engine::resolve::{DefRef, Hit};
use crate::engine::words;
use crate::facts::{BaseKind, Def, DefKind, Position, Space, Term};

/// How many frames may lie behind a member that is read or a function that is run.
pub(super) const MAX_DEPTH: u32 = 32;

impl<'a> Evaluator<'_, 'a> {
    pub(in crate::engine::resolve) fn member_of_any(
        &mut self,
        holders: &[Value<'a>],
        name: &'a str,
        from: FrameId,
    ) -> Values<'a> {
        let mut all = Values::new();
        holders.iter().for_each(|holder| merge(&mut all, self.member(holder, name, from)));
        all
    }

    /// The members whose names are the texts among `keys`.
    pub(super) fn named_members(
        &mut self,
        holders: &[Value<'a>],
        keys: &[Value<'a>],
        from: FrameId,
    ) -> Values<'a> {
        let mut all = Values::new();
        for key in keys {
            let name = if let Value::Text(text) = key { text.as_written() } else { None };
            let Some(name) = name else {
                merge(&mut all, [Value::Other(TyId::UNKNOWN, gap_of(holders))]);
                continue;
            };
            let mut found = self.member_of_any(holders, name, from);
            // `client[method.toLowerCase()]`, since a text keeps the case that it was written in.
            let lower = words::method(name).filter(|&lower| lower != name);
            if let Some(lower) = lower.filter(|_| !matches!(found[..], [Value::Text(_)])) {
                found = self.member_of_any(holders, lower, from);
            }
            merge(&mut all, found);
        }
        all
    }

    fn member(&mut self, holder: &Value<'a>, name: &'a str, from: FrameId) -> Values<'a> {
        if self.fuel == 0 || self.frame(from).depth > MAX_DEPTH {
            return smallvec![Value::UNKNOWN];
        }
        self.fuel -= 1;
        match *holder {
            Value::Nothing => smallvec![Value::Nothing],
            Value::Object(def, frame) => self.member_of_literal(def, frame, name),
            Value::Made(ty, _) | Value::Other(ty, _) => {
                self.member_of_typed(holder, ty, name, from)
            }
            // `url.href`
            Value::Text(_) if self.method_of_texts(Sym::of(name)).is_some() => {
                smallvec![holder.clone()]
            }
            Value::List(_) | Value::Holder(..) if Sym::of(name) == self.resolver.dialect.index => {
                self.flattened(smallvec![holder.clone()])
            }
            _ => smallvec![Value::UNKNOWN],
        }
    }

    fn wanted(&self, name: &'a str) -> Wanted<'a> {
        Wanted { text: name, ..self.resolver.well_known(Sym::of(name)) }
    }

    /// The last that has the member wins, as in `{ method: "GET", ...options }`.
    fn member_of_literal(&mut self, def: DefRef<'a>, frame: FrameId, name: &'a str) -> Values<'a> {
        let access =
            Access { wanted: self.wanted(name), receiver: TyId::UNKNOWN, is_static: false };
        let own = self.resolver.own_member(def, access, true);
        let mut all = Values::new();
        // The frame is deeper, so that a literal which spreads itself comes to an end.
        let mut deeper = None;
        for spread in def.get().bases.iter().filter(|base| base.kind == BaseKind::Includes) {
            let position = Position { line: spread.line, column: spread.column };
            if own.is_some_and(|own| own.get().span.name > position) {
                break;
            }
            let source = Expr::new(def.unit, spread.term, frame);
            let from = *deeper.get_or_insert_with(|| self.deeper(frame));
            let sources = match def.unit.term(spread.term) {
                Term::TypeOf(_) => self.evaluate(source),
                _ => smallvec![Value::UNKNOWN],
            };
            let sources: Values<'a> = sources
                .into_iter()
                .filter(|it| !matches!(*it, Value::Object(of, _) if of == def))
                .collect();
            let found = stacker::maybe_grow(128 << 10, 4 << 20, || {
                self.member_of_any(&sources, name, from)
            });
            let is_sure = found.iter().all(|it| !matches!(it, Value::Nothing | Value::Other(..)));
            let is_sure = is_sure && !found.is_empty();
            merge(&mut all, found.into_iter().filter(|value| *value != Value::Nothing));
            if is_sure {
                return all;
            }
        }
        merge(&mut all, own.map_or(smallvec![Value::Nothing], |own| self.definition(own, frame)));
        all
    }

    fn member_of_typed(
        &mut self,
        holder: &Value<'a>,
        ty: TyId,
        name: &'a str,
        from: FrameId,
    ) -> Values<'a> {
        let gap = match *holder {
            Value::Other(_, Gap::Parameter(function, at, _)) => Gap::Parameter(function, at, name),
            Value::Other(_, Gap::Receiver(_)) => Gap::Receiver(name),
            _ => Gap::Unknown,
        };
        let mut found = self.resolver.members(ty, self.wanted(name));
        let member = found.member();
        if let Value::Made(_, made) = *holder
            && member.is_none_or(|it| !it.def.get().kind.is_callable())
            && let Some(given) = self.option(made, name, member.map(|it| it.def))
        {
            return given;
        }
        // `axios`, as a module that is its own instance, was given no options.
        if let (Ty::File(module), Some(Hit::Value(_))) =
            (self.resolver.types.get(ty), found.hits.first())
            && module.is_stub()
            && module.facts.module_value.is_some()
        {
            return smallvec![Value::Nothing];
        }
        let (receiver, is_above) = match self.resolver.types.get(ty) {
            Ty::Super(..) => (self.receiver_in(from).unwrap_or_else(|| holder.clone()), true),
            _ => (holder.clone(), false),
        };
        if let (Some(Hit::Member(member)), false) = (found.hits.first_mut(), is_above)
            && member.def.get().kind == DefKind::Field
            && let Some(nearest) = self.nearest_assigned(ty, name)
        {
            member.def = nearest;
        }
        let frame = if member.is_some() { self.bind(receiver, from) } else { from };
        let mut values = self.of_lookup(&found, frame);
        // Only the resolver knows the type arguments of the holder.
        if let Some(member) = member
            && values.iter().all(|value| matches!(value, Value::Other(..) | Value::Nothing))
        {
            let ty = self.resolver.eval_member(member, Space::Value);
            if ty.is_known() || values[..] == [Value::Nothing] {
                values = self.of_type(ty, gap_of(&values), frame);
            }
        }
        for value in &mut values {
            match *value {
                // `id = ""` only keeps the place for what is assigned elsewhere.
                Value::Text(ref text) if member.is_some() && text.parts().is_empty() => {
                    *value = Value::Other(TyId::EXTERNAL, gap);
                }
                Value::Other(ty, Gap::Unknown) => *value = Value::Other(ty, gap),
                _ => {}
            }
        }
        values
    }

    /// The resolver prefers a base's declaration of a field to a subclass's assignment.
    fn nearest_assigned(&mut self, ty: TyId, name: &'a str) -> Option<DefRef<'a>> {
        let class = self.resolver.def_of(ty)?;
        let access = Access { wanted: self.wanted(name), receiver: ty, is_static: false };
        let wanted = self.resolver.well_known(Sym::of(&Def::assigned_name(name)));
        let assigned = Access { wanted, is_static: true, ..access };
        let ancestors = self.resolver.ancestors(class);
        let above: Vec<_> = ancestors.iter().filter_map(|it| self.resolver.def_of(it.ty)).collect();
        [class].into_iter().chain(above).find_map(|class| {
            let own = self.resolver.own_member(class, access, true);
            let own = own.or_else(|| self.resolver.own_member(class, assigned, true))?;
            (own.get().value.is_some() && !own.unit.is_prelude()).then_some(own)
        })
    }
}
