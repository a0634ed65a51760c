//! The calls that are under way: what their parameters and receivers stand for.

use smallvec::smallvec;

use super::{Callee, Evaluator, Expr, Gap, Value, Values, merge};
use crate::engine::resolve::DefRef;
use crate::engine::resolve::overloads::{Arguments, Passed, Slot};
use crate::engine::resolve::ty::{Ty, TyId};
use crate::facts::{DefFlags, DefKind, ParamKind, Space, Term, TermId};

/// How many constructors are followed through `super(…)`.
const MAX_CONSTRUCTORS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::engine::resolve) struct FrameId(u32);

impl FrameId {
    /// No call is under way.
    pub(in crate::engine::resolve) const NONE: Self = Self(0);
    /// The same, but all text that is reached from here is marked as the caller's.
    pub(in crate::engine::resolve) const CALLER: Self = Self(1);
}

#[derive(Clone, Default)]
pub(super) struct Frame<'a> {
    /// The frame of the function that this one's is written in.
    outer: Option<FrameId>,
    pub(super) call: Option<Invocation<'a>>,
    receiver: Option<Value<'a>>,
    is_callers: bool,
    /// How many calls lead to it.
    pub(super) depth: u32,
}

#[derive(Clone)]
pub(super) struct Invocation<'a> {
    pub(super) function: DefRef<'a>,
    pub(super) args: Arguments<'a>,
    /// Where the arguments are written.
    pub(super) caller: FrameId,
}

impl Frame<'_> {
    pub(super) fn roots() -> Vec<Self> {
        vec![Self::default(), Self { is_callers: true, ..Self::default() }]
    }
}

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn frame(&self, id: FrameId) -> &Frame<'a> {
        &self.frames[id.0 as usize]
    }

    fn add_frame(&mut self, frame: Frame<'a>) -> FrameId {
        self.frames.push(frame);
        FrameId(self.frames.len() as u32 - 1)
    }

    pub(super) fn outward(&self, id: FrameId) -> impl Iterator<Item = &Frame<'a>> {
        std::iter::successors(Some(self.frame(id)), |frame| frame.outer.map(|id| self.frame(id)))
    }

    pub(super) fn is_callers(&self, frame: FrameId) -> bool {
        self.frame(frame).is_callers
    }

    /// Where a constant that is reached from `frame` is evaluated.
    pub(super) fn root_of(&self, frame: FrameId) -> FrameId {
        if self.is_callers(frame) { FrameId::CALLER } else { FrameId::NONE }
    }

    /// The same frame, but all text that is reached from it is marked as the caller's.
    pub(in crate::engine::resolve) fn as_callers(&mut self, frame: FrameId) -> FrameId {
        match frame {
            FrameId::NONE => FrameId::CALLER,
            _ => self.add_frame(Frame { outer: Some(frame), is_callers: true, ..Frame::default() }),
        }
    }

    /// The frame in which a function runs, with arguments that are written in `caller`.
    pub(in crate::engine::resolve) fn enter(
        &mut self,
        callee: Callee<'a>,
        args: Arguments<'a>,
        caller: FrameId,
    ) -> FrameId {
        self.add_frame(Frame {
            outer: Some(callee.frame),
            call: Some(Invocation { function: callee.def, args, caller }),
            receiver: None,
            is_callers: self.is_callers(callee.frame),
            depth: self.frame(caller).depth + 1,
        })
    }

    /// The frame in which the members of `receiver` are evaluated, when they are read from `from`.
    pub(in crate::engine::resolve) fn bind(
        &mut self,
        receiver: Value<'a>,
        from: FrameId,
    ) -> FrameId {
        let (key, depth) = ((receiver, self.is_callers(from)), self.frame(from).depth + 1);
        // With one frame for each receiver, its fields are worked out once.
        if let Some(&known) = self.receivers.get(&key) {
            let frame = &mut self.frames[known.0 as usize];
            frame.depth = frame.depth.min(depth);
            return known;
        }
        let (receiver, is_callers) = (Some(key.0.clone()), key.1);
        let frame = self.add_frame(Frame { receiver, is_callers, depth, ..Frame::default() });
        self.receivers.insert(key, frame);
        frame
    }

    /// A frame without a receiver, one step further from the start than `from`.
    pub(super) fn deeper(&mut self, from: FrameId) -> FrameId {
        let (is_callers, depth) = (self.is_callers(from), self.frame(from).depth + 1);
        self.add_frame(Frame { is_callers, depth, ..Frame::default() })
    }

    pub(super) fn receiver_in(&self, frame: FrameId) -> Option<Value<'a>> {
        self.outward(frame).find_map(|frame| frame.receiver.clone())
    }

    /// `this`.
    pub(super) fn receiver(&mut self, expr: Expr<'a>) -> Values<'a> {
        let own = self.resolver.value_of(expr.unit, expr.term);
        let bound = self.resolver.upper_bound(own);
        let given = self.receiver_in(expr.frame).filter(|given| {
            let (Value::Made(ty, _) | Value::Other(ty, _)) = *given else { return false };
            let ty = self.resolver.instance_of(ty);
            let owner = self.resolver.instance_of(bound);
            let owner = self.resolver.def_of(owner);
            owner.is_some_and(|owner| self.resolver.as_instance_of(ty, owner).is_some())
        });
        smallvec![given.unwrap_or(Value::Other(bound, Gap::Receiver("")))]
    }

    pub(super) fn parameter(
        &mut self,
        function: DefRef<'a>,
        index: u32,
        at: FrameId,
    ) -> Values<'a> {
        let Some(param) = function.get().params.get(index as usize) else {
            return smallvec![Value::UNKNOWN];
        };
        let is_its = |call: &&Invocation<'a>| call.function == function;
        let call = self.outward(at).find_map(|frame| frame.call.as_ref().filter(is_its)).cloned();
        let is_constructor = function.is(DefFlags::CONSTRUCTOR);
        let call = call.or_else(|| is_constructor.then(|| self.construction(function, at))?);
        if let Some(call) = call {
            let given = self.argument(&call, index as usize, at);
            // A declared type may say more than the type of the argument does.
            return match given[..] {
                [Value::Other(_, gap)] if param.declared.is_some() => {
                    smallvec![Value::Other(TyId::UNKNOWN, gap)]
                }
                _ => given,
            };
        }
        let declared = param.declared.map(|declared| Expr::new(function.unit, declared, at));
        if let Some(choices) = declared.and_then(|declared| self.choices(declared)) {
            return choices;
        }
        let name = function.unit.0.facts.names.get(param.name);
        let gap = match is_constructor {
            true => Gap::Receiver(name),
            false => Gap::Parameter(function, index, name),
        };
        smallvec![Value::Other(TyId::UNKNOWN, gap)]
    }

    /// What a call gives to a parameter. A rest parameter gets a list.
    pub(super) fn argument(
        &mut self,
        call: &Invocation<'a>,
        at: usize,
        frame: FrameId,
    ) -> Values<'a> {
        let Invocation { function, ref args, caller } = *call;
        let param = function.get().params[at];
        let taken = (0..args.list.len()).filter(|&arg| args.param_for(function, arg) == Some(at));
        let given: Vec<Expr<'a>> = taken
            .map(|arg| match args.list[arg].1 {
                Passed::Term(unit, term) => Expr::new(unit, term, caller),
                Passed::Value(_) => Expr::new(function.unit, TermId::UNKNOWN, caller),
            })
            .collect();
        let mut all = match (param.kind, given.first()) {
            (ParamKind::Rest, _) => smallvec![Value::List(given.into())],
            (_, Some(&only)) => return self.evaluate(only),
            (_, None) => {
                let default = param.default.unwrap_or(TermId::NOTHING);
                self.evaluate(Expr::new(function.unit, default, frame))
            }
        };
        // `send(**options)` may give it too.
        for &(_, passed) in args.list.iter().filter(|(slot, _)| *slot == Slot::Unplaced) {
            let Passed::Term(unit, term) = passed else { continue };
            let spread = self.evaluate(Expr::new(unit, term, caller));
            let named =
                self.member_of_any(&spread, function.unit.0.facts.names.get(param.name), caller);
            if named.iter().any(|value| matches!(value, Value::Text(_))) {
                return named;
            }
            merge(&mut all, [Value::UNKNOWN]);
        }
        all
    }

    /// The strings of a type such as `"enable" | "disable"`.
    fn choices(&mut self, declared: Expr<'a>) -> Option<Values<'a>> {
        let named = self.resolver.denoted(declared.unit, declared.term, Space::Type).defs;
        let declared = match named[..] {
            [alias] if alias.get().kind == DefKind::Alias => {
                Expr::new(alias.unit, alias.get().declared?, declared.frame)
            }
            _ => declared,
        };
        let Term::Union(terms) = declared.unit.term(declared.term) else { return None };
        let are_texts = terms.iter().all(|&term| matches!(declared.unit.term(term), Term::Text(_)));
        are_texts.then(|| self.evaluate(declared))
    }

    /// The call of a constructor that made the receiver: `new Store("boats")`, or a subclass's
    /// `super("boats")`.
    fn construction(&mut self, wanted: DefRef<'a>, at: FrameId) -> Option<Invocation<'a>> {
        let receiver = self.receiver_in(at)?;
        let (Value::Made(ty, _) | Value::Other(ty, _)) = receiver else { return None };
        let (mut function, _) = self.resolver.constructor(ty)?;
        let mut call = match receiver {
            Value::Made(_, made) => made.call().map(|call| Invocation {
                function,
                args: Arguments::written(made.unit, call),
                caller: made.frame,
            }),
            _ => None,
        };
        for _ in 0..MAX_CONSTRUCTORS {
            if function == wanted {
                return call;
            }
            let outer = self.bind(receiver.clone(), at);
            let caller = match call {
                Some(call) => {
                    self.enter(Callee { def: function, frame: outer }, call.args, call.caller)
                }
                None => outer,
            };
            let (next, args) = self.super_call(function)?;
            (function, call) = (next, Some(Invocation { function: next, args, caller }));
        }
        None
    }

    /// The constructor that another one calls, and its arguments.
    fn super_call(&mut self, constructor: DefRef<'a>) -> Option<(DefRef<'a>, Arguments<'a>)> {
        let unit = constructor.unit;
        self.resolver.calls_in(constructor).into_iter().find_map(|site| {
            let Term::Call(call) = unit.0.term(site.call?) else { return None };
            let head = match *unit.term(call.callee) {
                Term::Member { of, .. } => of,
                _ => call.callee,
            };
            matches!(unit.term(head), Term::Super { .. }).then_some(())?;
            let above = self.resolver.value_of(unit, head);
            matches!(self.resolver.types.get(above), Ty::Super(..)).then_some(())?;
            let callee = self.resolver.value_of(unit, call.callee);
            let &(next, _) = self.resolver.targets(callee, false).first()?;
            next.is(DefFlags::CONSTRUCTOR).then(|| (next, Arguments::written(unit, call)))
        })
    }
}
