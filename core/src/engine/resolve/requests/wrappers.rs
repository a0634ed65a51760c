//! Follows a path into the repository's own functions, until it reaches a client.
//!
//! ```js
//! const send = (method, path) => fetch(BASE + path, { method });
//! const remove = (path) => send("DELETE", path);
//! remove(`/users/${id}`);     // DELETE /api/users/{}
//! ```

use smallvec::SmallVec;

use super::hints::{is_pathlike, takes_words};
use crate::engine::outline::requests::Request;
use crate::engine::resolve::DefRef;
use crate::engine::resolve::overloads::Arguments;
use crate::engine::resolve::values::{Callee, Evaluator, Expr, FrameId, Gap, Part, Value};
use crate::engine::words;
use crate::facts::Term;

/// How many functions may stand between the path and the client.
const MAX_WRAPPERS: usize = 6;
/// How many calls are looked at for one site.
const MAX_CALLS: u32 = 200;

/// The members by which an argument may hold a path.
pub(super) const PATH_MEMBERS: [&str; 7] =
    ["url", "path", "endpoint", "uri", "URL", "Path", "Endpoint"];

/// The way from one site into its wrappers.
struct Descent<'f, 'a> {
    entered: Vec<DefRef<'a>>,
    calls_left: u32,
    found: &'f mut Vec<Request>,
}

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn wrapper_call(
        &mut self,
        callee: Callee<'a>,
        call: Expr<'a>,
        found: &mut Vec<Request>,
    ) {
        let Some(written) = call.call() else { return };
        let call = Expr { frame: self.as_callers(call.frame), ..call };
        let takes_words = takes_words(callee.def);
        let carriers = (0..written.args.len())
            .filter(|&at| self.holds_path(call.with(written.args[at].value), takes_words))
            .collect();
        let mut descent = Descent { entered: Vec::new(), calls_left: MAX_CALLS, found };
        self.descend(callee, call, carriers, &mut descent);
    }

    fn holds_path(&mut self, argument: Expr<'a>, may_be_word: bool) -> bool {
        let mut values = self.evaluate(argument);
        let mut bundles = values.clone();
        bundles.retain(|value| matches!(value, Value::Object(..) | Value::Made(..)));
        for name in PATH_MEMBERS.iter().filter(|_| !bundles.is_empty()) {
            values.extend(self.member_of_any(&bundles, name, argument.frame));
        }
        let is_path = |part: &Part<'a>| match *part {
            Part::Written { text, .. } => {
                is_pathlike(text) || may_be_word && words::fits_path(text)
            }
            Part::Hole(gap) => matches!(gap, Gap::Receiver(name) if words::names_path(name)),
        };
        values.iter().any(|value| match *value {
            Value::Text(ref text) => text.parts().iter().any(is_path),
            Value::Other(_, gap) => is_path(&Part::Hole(gap)),
            _ => false,
        })
    }

    /// `carriers` are the indices of the arguments that hold the path.
    fn descend(
        &mut self,
        callee: Callee<'a>,
        call: Expr<'a>,
        carriers: SmallVec<[usize; 4]>,
        descent: &mut Descent<'_, 'a>,
    ) {
        let (function, unit) = (callee.def, callee.def.unit);
        let Some(written) = call.call() else { return };
        let args = Arguments::written(call.unit, written);
        let params: SmallVec<[usize; 4]> =
            carriers.into_iter().filter_map(|at| args.param_for(function, at)).collect();
        if params.is_empty()
            || descent.entered.len() == MAX_WRAPPERS
            || descent.entered.contains(&function)
        {
            return;
        }
        let is_carrier = |term: &Term| {
            matches!(*term, Term::Param { function: of, index }
                if of == function.id && params.contains(&(index as usize)))
        };
        let frame: FrameId = self.enter(callee, args, call.frame);
        descent.entered.push(function);
        for site in self.resolver.calls_in(function) {
            let Some(inner) = site.call.map(|term| Expr::new(unit, term, frame)) else { continue };
            let args = inner.call().into_iter().flat_map(|call| call.args.iter().enumerate());
            let carriers: SmallVec<[usize; 4]> = args
                .filter(|(_, arg)| {
                    self.resolver.has_term(unit, [arg.value], |_, it| is_carrier(unit.term(it)))
                })
                .map(|(at, _)| at)
                .collect();
            if carriers.is_empty() || descent.calls_left == 0 {
                continue;
            }
            descent.calls_left -= 1;
            let (callees, before) = (self.senders(inner), descent.found.len());
            for &next in &callees {
                match next.def.roles().and_then(|roles| roles.request.as_ref()) {
                    Some(role) => self.client_call(role, next, inner, true, descent.found),
                    None if next.def.unit.is_prelude() => {}
                    None => self.descend(next, inner, carriers.clone(), descent),
                }
            }
            if descent.found.len() == before {
                self.lookalike(inner, &callees, true, descent.found);
            }
        }
        descent.entered.pop();
    }
}
