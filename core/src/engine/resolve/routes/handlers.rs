//! Tells which of the repository's functions answers a route.
//!
//! | Written | The handler |
//! |---|---|
//! | `users.list`, `this.list.bind(this)`, `guarded(list)`, `(req, res) => list(req, res)` | `list` |
//! | `list`, after `const list = guarded(async () => …)` | The variable `list` |
//! | `makeList(db)`, which returns a function without a name | `makeList` |
//! | `Users`, `Users.as_view()` | The methods of the class |
//! | `&users{}` | Its method that the role names as `entry` |

use super::Tracer;
use super::sources::{Origin, Source, Sources};
use super::wrappers::takes_path;
use crate::engine::resolve::DefRef;
use crate::engine::resolve::overloads::Arguments;
use crate::engine::resolve::ty::{Ty, TyId};
use crate::engine::resolve::values::{Expr, FrameId};
use crate::facts::{Call, DefKind, Space, Term};

#[derive(Default)]
pub(super) struct Answer<'a> {
    /// Those without a node are written in place.
    pub(super) functions: Vec<DefRef<'a>>,
    /// With the call of one of its library's methods that made it a handler, if any did.
    pub(super) class: Option<(DefRef<'a>, Option<Expr<'a>>)>,
    /// It is a parameter of the function around the call.
    pub(super) is_given: bool,
}

impl<'a> Answer<'a> {
    fn function(def: DefRef<'a>) -> Self {
        Self { functions: vec![def], ..Self::default() }
    }

    fn is_empty(&self) -> bool {
        self.functions.is_empty() && self.class.is_none() && !self.is_given
    }

    fn has_node(&self) -> bool {
        self.class.is_some() || self.functions.iter().any(|function| function.node().is_some())
    }
}

impl<'a> Tracer<'_, 'a> {
    /// What answers, given the alternatives of one argument.
    pub(super) fn answer(&mut self, sources: &[Source<'a>], entry: Option<&'a str>) -> Answer<'a> {
        let mut all = Answer::default();
        for &source in sources {
            let one = self.answer_of(source, entry);
            all.functions.extend(one.functions);
            all.functions.dedup();
            all.class = all.class.or(one.class);
            all.is_given |= one.is_given;
        }
        all
    }

    fn answer_of(&mut self, source: Source<'a>, entry: Option<&'a str>) -> Answer<'a> {
        if let Origin::Def(def, frame) = source.origin
            && let Some(adapted) = self.adapted_by(def, frame)
        {
            return self.answer(&adapted, entry);
        }
        let answer = match source.origin {
            Origin::Def(def, _) if def.get().kind == DefKind::Class => {
                Answer { class: Some((def, None)), ..Answer::default() }
            }
            Origin::Def(def, _) if def.unit.is_prelude() || !def.get().kind.is_callable() => {
                Answer::default()
            }
            Origin::Def(def, _) if def.node().is_some() => Answer::function(def),
            Origin::Def(def, frame) => Answer::function(self.delegate(def, frame).unwrap_or(def)),
            Origin::Call(call) => {
                self.follow(call, |this| this.answer_of_call(call, source, entry))
            }
            Origin::Parameter(function, index) => {
                let ty = self.resolver().param_value(function, index as usize);
                self.entry_of(ty, entry).unwrap_or(Answer { is_given: true, ..Answer::default() })
            }
            Origin::Within => Answer { is_given: true, ..Answer::default() },
            Origin::Holder(def) => {
                let ty = self.resolver().eval_def(def, Space::Value);
                let is_code = !self.resolver().signatures(ty).is_empty();
                self.entry_of(ty, entry)
                    .or(is_code.then(|| Answer::function(def)))
                    .unwrap_or_default()
            }
            Origin::Typed(ty) => self.entry_of(ty, entry).unwrap_or_default(),
            Origin::Other(_) => Answer::default(),
        };
        let is_unnamed = !answer.functions.is_empty() && !answer.has_node();
        source.via.filter(|_| is_unnamed).map_or(answer, Answer::function)
    }

    fn answer_of_call(
        &mut self,
        expr: Expr<'a>,
        source: Source<'a>,
        entry: Option<&'a str>,
    ) -> Answer<'a> {
        let Some(call) = expr.call() else { return Answer::default() };
        let made = self.resolver().value_of(expr.unit, expr.term);
        let callees = self.evaluator.callees(expr);
        let callee = self.resolver().value_of(expr.unit, call.callee);
        if let Term::Member { of, name } = *expr.unit.term(call.callee) {
            let is_binder = self.resolver().dialect.binders.contains(&expr.unit.sym(name));
            let is_own = callees.iter().any(|callee| !callee.def.unit.is_prelude());
            let holder = self.resolver().value_of(expr.unit, of);
            match self.resolver().types.get(holder) {
                _ if is_binder => {
                    let bound = self.sources(expr.with(of));
                    return self.answer(&bound, entry);
                }
                Ty::Class(class, _) if !is_own || !self.returns_function(callee) => {
                    return Answer { class: Some((class, Some(expr))), ..Answer::default() };
                }
                _ => {}
            }
        }
        if let Some(wrapped) = self.wrapped(expr, call, entry) {
            return wrapped;
        }
        let mut own = callees.into_iter().filter(|callee| !callee.def.unit.is_prelude());
        if let Some(answer) = self.entry_of(made, entry) {
            return answer;
        }
        // An instance that can be called: its own method for that, or else its class.
        if let Ty::Class(class, _) = self.resolver().types.get(callee) {
            let called = self.resolver().own_code(made).first().map(|&(_, method)| method);
            return called
                .or(class.node().map(|_| class))
                .map(Answer::function)
                .unwrap_or_default();
        }
        let Some(factory) = own.next().filter(|_| self.evaluator.depth(expr.frame) < 8) else {
            return source.via.map(Answer::function).unwrap_or_default();
        };
        self.resolver().read_body(factory.def);
        let frame = self.evaluator.enter(factory, Arguments::written(expr.unit, call), expr.frame);
        let value = factory.def.get().value.map(|value| Expr::new(factory.def.unit, value, frame));
        let returned = self.sources_of_all(value);
        let answer = self.answer(&returned, entry);
        if answer.has_node() { answer } else { Answer::function(factory.def) }
    }

    /// The handler that a closure stands for, in a function that is given a path and a handler:
    /// `func get(path string, h handler) { mux.HandleFunc(path, func(w, r) { check(h(r)) }) }`.
    fn adapted_by(&mut self, closure: DefRef<'a>, frame: FrameId) -> Option<Sources<'a>> {
        let resolver = self.resolver();
        let parent = closure.get().parent.filter(|_| closure.get().kind == DefKind::Function)?;
        let wrapper = Some(resolver.def(closure.unit, parent)).filter(|&it| takes_path(it))?;
        let called: Vec<_> =
            resolver.calls_in(closure).iter().map(|it| closure.unit.0.term(it.term)).collect();
        let index = (0..wrapper.get().params.len() as u32).rfind(|&index| {
            let held = resolver.param_value(wrapper, index as usize);
            let is_called = called.contains(&&Term::Param { function: parent, index });
            is_called || !resolver.signatures(held).is_empty()
        })?;
        let given = self.evaluator.given(wrapper, index, frame);
        Some(given.map_or(Origin::Parameter(wrapper, index).alone(), |it| self.sources_of_all(it)))
    }

    fn returns_function(&mut self, callee: TyId) -> bool {
        let resolver = self.resolver();
        resolver.signatures(callee).into_iter().any(|(function, _)| {
            let result = resolver.returns(function);
            !resolver.signatures(result).is_empty()
        })
    }

    /// The handler among the arguments of a wrapper: the last that is no middleware.
    fn wrapped(
        &mut self,
        expr: Expr<'a>,
        call: &Call,
        entry: Option<&'a str>,
    ) -> Option<Answer<'a>> {
        let args = call.args.iter().rev().map(|arg| expr.with(arg.value));
        for arg in args {
            let mut sources = self.sources(arg);
            // A parameter, a field or a result that is no function is what a factory works with.
            sources.retain(|source| self.may_be_code(*source, entry));
            let mut answer = self.answer(&sources, entry);
            answer.functions.retain(|&function| !self.is_middleware(function));
            answer.class = answer.class.filter(|(_, made)| made.is_some());
            if !answer.is_empty() {
                return Some(answer);
            }
        }
        None
    }

    fn may_be_code(&mut self, source: Source<'a>, entry: Option<&'a str>) -> bool {
        let ty = match source.origin {
            Origin::Call(call) => {
                let ty = self.resolver().value_of(call.unit, call.term);
                let wraps = call.call().is_some_and(|it| !it.args.is_empty());
                let is_method = call
                    .call()
                    .is_some_and(|it| matches!(call.unit.term(it.callee), Term::Member { .. }));
                let is_vague = !ty.is_known() || ty == TyId::EXTERNAL;
                if is_vague && source.via.is_none() && (wraps || is_method) {
                    return true;
                }
                ty
            }
            Origin::Parameter(function, index) => {
                self.resolver().param_value(function, index as usize)
            }
            Origin::Within => return false,
            _ => return true,
        };
        let has_entry = entry.is_some_and(|entry| self.lookup(ty, entry).member().is_some());
        let is_named_like_code = matches!(self.resolver().types.get(ty), Ty::Argument(..));
        has_entry || is_named_like_code || !self.resolver().signatures(ty).is_empty()
    }

    /// `func(next Handler) Handler`
    fn is_middleware(&mut self, function: DefRef<'a>) -> bool {
        let (Some(result), [only]) = (function.get().declared, &function.get().params[..]) else {
            return false;
        };
        only.declared == Some(result)
    }

    fn entry_of(&mut self, ty: TyId, entry: Option<&'a str>) -> Option<Answer<'a>> {
        let method = self.lookup(ty, entry?).member()?.def;
        method.node().map(|_| Answer::function(method))
    }

    /// The `list` of `(req, res) => list(req, res)`.
    fn delegate(&mut self, lambda: DefRef<'a>, frame: FrameId) -> Option<DefRef<'a>> {
        let [site] = self.resolver().calls_in(lambda)[..] else { return None };
        let expr = Expr::new(lambda.unit, site.call?, frame);
        let is_passed = |term| matches!(*lambda.unit.term(term), Term::Param { function, .. } if function == lambda.id);
        expr.call()?.args.iter().find(|arg| is_passed(arg.value))?;
        self.evaluator.callees(expr).into_iter().map(|it| it.def).find(|def| def.node().is_some())
    }

    /// The functions that a source is, wraps or exports by default: a plugin, say.
    pub(super) fn functions_in(&mut self, source: Source<'a>) -> Vec<DefRef<'a>> {
        match source.origin {
            Origin::Def(def, _) if def.get().kind.is_callable() => vec![def],
            Origin::Typed(_) => {
                let exported = self.member_of(source, "default").into_iter();
                let exported: Vec<_> =
                    exported.filter(|it| !matches!(it.origin, Origin::Typed(_))).collect();
                exported.into_iter().flat_map(|it| self.functions_in(it)).collect()
            }
            Origin::Call(expr) => self.follow(expr, |this| {
                let args = expr.call().into_iter().flat_map(|call| call.args.first());
                let mut inner = this.sources_of_all(args.map(|arg| expr.with(arg.value)));
                let made = this.resolver().value_of(expr.unit, expr.term);
                inner.extend(this.of_type(made));
                inner.into_iter().flat_map(|inner| this.functions_in(inner)).collect()
            }),
            _ => Vec::new(),
        }
    }
}
