//! Finds what the calls of the home file pass to parameters that have no type.

use bumpalo::Bump;

use crate::engine::outline::flow::{FileFlow, FlowTable, ParamKey, Passes};
use crate::engine::reads::Sym;
use crate::engine::resolve::memo::Basis;
use crate::engine::resolve::overloads::Arguments;
use crate::engine::resolve::ty::{Ty, TyId};
use crate::engine::resolve::{DefRef, Resolver};
use crate::engine::unit::numbered;
use crate::engine::{Project, Reads};
use crate::facts::{Call, DefFlags, DefKind, ParamKind, Space, Term, TermId};

impl Project<'_> {
    /// What a file's open calls pass, given a table; the parameters that this asked about; and all
    /// that it read, in the file itself too.
    pub(crate) fn passes_of(
        &self,
        file: usize,
        open_calls: &[u32],
        table: &FlowTable,
    ) -> (Passes, Vec<ParamKey>, Reads) {
        let Some(home) = self.unit(file) else { return Default::default() };
        let arena = Bump::new();
        let mut resolver = Resolver::new(self, home, &arena);
        resolver.memo.limit_to_flow(open_calls.len());
        resolver.flow.table = Some(table);
        resolver.reads_home = true;
        resolver.read(home, Sym::WHOLE);
        let mut open_calls = open_calls.to_vec();
        open_calls.sort_unstable();
        let mut passes = Passes::default();
        for (term, call) in calls(&home.0.facts.terms) {
            if open_calls.binary_search(&(home.fingerprints().term(term) as u32)).is_ok() {
                resolver.pass_arguments(call, &mut passes);
            }
        }
        (sorted(passes), resolver.asked_params(), Reads::new(resolver.reads))
    }
}

impl<'a> Resolver<'a> {
    /// The home file's input to the flow join, if it has any.
    pub(super) fn file_flow(&mut self) -> Option<FileFlow> {
        let home = self.home;
        let mut passes = Passes::default();
        let mut open = Vec::new();
        for (term, call) in calls(&home.0.facts.terms) {
            let (is_open, basis) = self.with_basis(|this| this.pass_arguments(call, &mut passes));
            open.extend((is_open && basis.contains(Basis::ARGUMENTS)).then_some(term));
        }
        for (id, _) in numbered(&home.0.facts).filter(|(_, def)| def.kind == DefKind::Method) {
            let method = self.def(home, id);
            self.pass_to_override(method, &mut passes);
        }
        let mut flow = FileFlow { passes: sorted(passes), ..FileFlow::default() };
        if !open.is_empty() && !self.flow.asked.is_empty() {
            flow.open_calls =
                open.iter().map(|&call| home.fingerprints().term(call) as u32).collect();
            flow.asked = self.asked_params();
        }
        (flow != FileFlow::default()).then_some(flow)
    }

    /// Adds what one call passes. Returns whether the call is open: with the values of parameters
    /// it may pass more.
    fn pass_arguments(&mut self, call: &'a Call, passes: &mut Passes) -> bool {
        self.memo.start_site();
        let home = self.home;
        let callee = self.value_of(home, call.callee);
        let mut is_open = self.is_vague(callee);
        let mut functions = self.targets(callee, call.construct);
        functions.retain(|(function, _)| takes_untyped(*function));
        if functions.is_empty() {
            return is_open;
        }
        let skipped = usize::from(self.passes_receiver(call));
        let args = Arguments::written(home, call).without_first(skipped);
        for (function, _) in functions {
            for index in 0..args.list.len() {
                let param = args.param_for(function, index);
                let Some(param) = param.filter(|&at| is_untyped(function, at)) else { continue };
                let value = self.passed(args.list[index].1);
                is_open |= self.pass(ParamKey::new(function.key(), param as u32), value, passes);
            }
        }
        is_open
    }

    /// Returns whether a part of the value is not known yet.
    fn pass(&mut self, param: ParamKey, value: TyId, passes: &mut Passes) -> bool {
        let mut is_open = false;
        for one in self.types.alternatives(value) {
            if let Ty::Argument(function, index) = self.types.get(one) {
                passes.forwards.push((param, ParamKey::new(function.key(), index)));
            } else {
                let values = self.values_of(one, 0, &mut is_open);
                passes.values.extend(values.into_iter().map(|value| (param, value)));
            }
        }
        is_open
    }

    /// Whether the first argument is the receiver, as in `Base.save(self, x)` and
    /// `save.call(this, x)`.
    fn passes_receiver(&mut self, call: &Call) -> bool {
        let home = self.home;
        let Term::Member { of, name } = *home.term(call.callee) else { return false };
        let (name, dialect) = (home.sym(name), self.dialect);
        if dialect.invokers.contains(&name) || dialect.binders.contains(&name) {
            return self.value_of(home, of) == self.value_of(home, call.callee);
        }
        let member = self.lookup(home, call.callee, Space::Value).and_then(|found| found.member());
        member.is_some_and(|member| {
            member.instance == TyId::NOTHING
                && member.def.get().kind == DefKind::Method
                && !member.def.is(DefFlags::STATIC)
        })
    }

    /// A call of `Shape.draw(pen)` may run `Circle.draw(pen)`, so that is given the same values.
    fn pass_to_override(&mut self, method: DefRef<'a>, passes: &mut Passes) {
        if method.is(DefFlags::CONSTRUCTOR) || !takes_untyped(method) {
            return;
        }
        self.memo.start_site();
        let owner = self.owner_of(method).filter(|owner| !owner.get().bases.is_empty());
        let Some(owner) = owner else { return };
        let bases = self.types.intern(Ty::Super(owner, method.is(DefFlags::STATIC)));
        let Some(base) = self.special(bases, method.name()).map(|base| base.def) else { return };
        for (index, param) in method.get().params.iter().enumerate() {
            let name = method.unit.sym(param.name);
            let same = match param.kind {
                ParamKind::Plain => Some(index),
                _ => base.get().params.iter().position(|param| base.unit.sym(param.name) == name),
            };
            if let Some(same) = same.filter(|&at| is_untyped(base, at) && is_untyped(method, index))
            {
                let key = |def: DefRef<'a>, index: usize| ParamKey::new(def.key(), index as u32);
                passes.forwards.push((key(method, index), key(base, same)));
            }
        }
    }
}

/// The calls that pass more than literals.
fn calls(terms: &[Term]) -> impl Iterator<Item = (TermId, &Call)> {
    let is_literal = |term: TermId| {
        use Term::{Concat, External, Int, Nothing, Text, Unknown};
        matches!(terms[term.index()], Unknown | Nothing | External | Text(_) | Int(_) | Concat(_))
    };
    terms.iter().zip(0..).filter_map(move |(term, index)| match term {
        Term::Call(call) if !call.args.iter().all(|arg| is_literal(arg.value)) => {
            Some((TermId::new(index), &**call))
        }
        _ => None,
    })
}

fn takes_untyped(function: DefRef<'_>) -> bool {
    (0..function.get().params.len()).any(|index| is_untyped(function, index))
}

/// Whether a function of the repository takes one argument there, and declares no type for it.
fn is_untyped(function: DefRef<'_>, index: usize) -> bool {
    let param = function.get().params.get(index).filter(|_| !function.unit.is_prelude());
    param.is_some_and(|param| {
        param.declared.is_none() && matches!(param.kind, ParamKind::Plain | ParamKind::Keyword)
    })
}

fn sorted(mut passes: Passes) -> Passes {
    passes.values.sort_unstable();
    passes.values.dedup();
    passes.forwards.sort_unstable();
    passes.forwards.dedup();
    passes
}
