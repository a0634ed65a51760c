//! What the methods of a class request for each subclass and each instance.
//!
//! ```ts
//! abstract class Store { all() { return fetch(`/api/${this.kind}`) } }
//! class Boats extends Store { kind = "boats" }      // `Store.all` requests GET /api/boats
//! ```
//!
//! A file cannot know its subclasses, so their files report these, and the join puts them in place.

use rustc_hash::FxHashMap;

use super::anchor;
use crate::engine::outline::requests::Request;
use crate::engine::resolve::ty::{Env, Ty, TyId};
use crate::engine::resolve::values::{Evaluator, Expr, FrameId, Gap, Value};
use crate::engine::resolve::{DefRef, Resolver, UnitRef};
use crate::engine::unit::numbered;
use crate::facts::{DefKind, Term, TermId};

/// How many calls in classes are looked at for one file. Each subclass looks at all its bases'.
const MAX_CALLS: usize = 50_000;

/// What one file's subclasses and instances request, by the anchors of the calls.
#[derive(Default)]
pub(super) struct Inherited<'a> {
    pub(super) requests: Vec<(u64, Request)>,
    calls_seen: usize,
    by_class: FxHashMap<DefRef<'a>, Calls<'a>>,
}

/// The calls in the members of a class.
#[derive(Default)]
struct Calls<'a> {
    all: usize,
    /// Those that use the receiver and may be requests, each with its member.
    likely: Vec<(DefRef<'a>, TermId)>,
}

impl<'a> Resolver<'a> {
    pub(super) fn requests_of_subclasses(&mut self, found: &mut Inherited<'a>) {
        let home = self.home;
        for (id, def) in numbered(&home.0.facts) {
            if def.kind == DefKind::Class && !def.bases.is_empty() {
                self.memo.start_site();
                let class = self.def(home, id);
                let instance = self.types.intern(Ty::Instance(class, Env::EMPTY));
                let bases = self.own_bases(class);
                let receiver = Value::Other(instance, Gap::Receiver(""));
                self.inherited_requests(&bases, instance, &receiver, found);
            }
        }
    }

    /// `new Store("boats")`
    pub(super) fn requests_of_instance(
        &mut self,
        class: DefRef<'a>,
        call: TermId,
        found: &mut Inherited<'a>,
    ) {
        let classes = [vec![class], self.own_bases(class)].concat();
        let home = self.home;
        let Term::Call(written) = home.0.term(call) else { return };
        let args = written.args.iter().map(|arg| arg.value);
        let is_text = |_: &mut Self, term| match *home.term(term) {
            Term::Text(_) | Term::Free(_) => true,
            Term::Member { of, .. } => matches!(home.term(of), Term::Module(_)),
            _ => false,
        };
        if classes.iter().copied().any(builds_paths) && self.has_term(home, args, is_text) {
            let instance = self.types.intern(Ty::Instance(class, Env::EMPTY));
            let receiver = Value::Made(instance, Expr::new(home, call, FrameId::NONE));
            self.inherited_requests(&classes, instance, &receiver, found);
        }
    }

    pub(super) fn uses_receiver(&mut self, unit: UnitRef<'a>, call: TermId) -> bool {
        self.has_term(unit, [call], |_, term| matches!(unit.term(term), Term::This { .. }))
    }

    /// Those of a class's ancestors that the repository defines.
    fn own_bases(&mut self, class: DefRef<'a>) -> Vec<DefRef<'a>> {
        let ancestors = self.ancestors(class);
        let bases = ancestors.iter().filter_map(|ancestor| self.def_of(ancestor.ty));
        bases.filter(|base| !base.unit.is_prelude()).collect()
    }

    fn inherited_requests(
        &mut self,
        classes: &[DefRef<'a>],
        instance: TyId,
        receiver: &Value<'a>,
        found: &mut Inherited<'a>,
    ) {
        let builders =
            classes.iter().filter(|&&class| builds_paths(class) && found.calls_seen < MAX_CALLS);
        for &class in builders.collect::<Vec<_>>() {
            let known = found.by_class.entry(class).or_insert_with(|| self.likely_calls(class));
            found.calls_seen += known.all;
            for &(member, term) in &known.likely {
                self.memo.start_site();
                if self.special(instance, member.name()).is_some_and(|it| it.def != member) {
                    continue;
                }
                let mut evaluator = Evaluator::for_urls(self);
                let frame = evaluator.bind(receiver.clone(), FrameId::NONE);
                let requests = evaluator.requests(Expr::new(member.unit, term, frame));
                let anchored = requests.into_iter().map(|it| (anchor(member.unit, term), it));
                found.requests.extend(anchored);
            }
        }
    }

    fn likely_calls(&mut self, class: DefRef<'a>) -> Calls<'a> {
        let mut calls = Calls::default();
        for member in self.definitions_in(class) {
            let unit = member.unit;
            for site in self.calls_in(member) {
                calls.all += 1;
                let Some(term) = site.call else { continue };
                let Term::Call(call) = unit.0.term(term) else { continue };
                self.memo.start_site();
                if call.args.is_empty() || !self.uses_receiver(unit, term) {
                    continue;
                }
                let callee = self.value_of(unit, call.callee);
                let target = self.target(callee, call.construct);
                if self.may_request(target, unit, call) {
                    calls.likely.push((member, term));
                }
            }
        }
        calls
    }
}

fn builds_paths(class: DefRef<'_>) -> bool {
    class.unit.builds_paths(class.id)
}
