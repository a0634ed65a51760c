//! Reads the method and the URL of a call that has the role `request`.

use smallvec::SmallVec;

use super::{add, address};
use crate::engine::outline::requests::{Evidence, Request};
use crate::engine::request_role::{RequestRole, fixed_method};
use crate::engine::resolve::overloads::Arguments;
use crate::engine::resolve::values::{Callee, Evaluator, Expr, FrameId, Part, Text, Value, Values};
use crate::engine::server_roles::Operands;
use crate::engine::words;
use crate::facts::{Name, Space, Term};

impl<'a> Evaluator<'_, 'a> {
    /// The functions that a call may run. An unknown one that has the name of a global client is
    /// that client: `window.fetch`, or the `fetch` that a framework hands to a page.
    pub(super) fn senders(&mut self, call: Expr<'a>) -> SmallVec<[Callee<'a>; 1]> {
        let callees = self.callees(call);
        let (unit, Some(written)) = (call.unit, call.call().filter(|_| callees.is_empty())) else {
            return callees;
        };
        let name = match *unit.term(written.callee) {
            Term::Member { name, .. } => name,
            Term::Param { function, index } => {
                let params = &self.resolver.def(unit, function).get().params;
                params.get(index as usize).map_or(Name::NONE, |param| param.name)
            }
            _ => Name::NONE,
        };
        let global = self.resolver.library_global(self.resolver.wanted(unit, name, Space::Value));
        let global = self.resolver.eval_lookup(&global.unwrap_or_default(), Space::Value);
        let functions = self.resolver.signatures(global).into_iter().map(|(def, _)| def);
        let clients = functions.filter(|def| def.name() == unit.sym(name) && def.roles().is_some());
        clients.map(|def| Callee { def, frame: FrameId::NONE }).collect()
    }

    /// With `is_wrapped` the call stands in a wrapper, and only counts if the wrapper's caller wrote
    /// a part of the URL.
    pub(super) fn client_call(
        &mut self,
        role: &'a RequestRole,
        callee: Callee<'a>,
        call: Expr<'a>,
        is_wrapped: bool,
        found: &mut Vec<Request>,
    ) {
        let Some(written) = call.call() else { return };
        let frame = self.enter(callee, Arguments::written(call.unit, written), call.frame);
        let urls = self.first_given(frame, &role.url, false);
        // `fetch(new Request(url))` was a request already.
        let urls = urls.iter().filter(|url| matches!(url, Value::Text(_) | Value::Other(..)));
        let urls: Vec<Text<'a>> = urls.filter_map(Text::of).collect();
        if urls.is_empty() || is_wrapped && !urls.iter().any(address::has_callers_text) {
            return;
        }
        let methods = match &role.method.0[..] {
            [] => vec![callee.def.unit.facts.names.get(callee.def.get().name).to_ascii_uppercase()],
            _ => methods_among(&self.first_given(frame, &role.method, true)),
        };
        let posts = !self.first_given(frame, &role.posts, false).is_empty();
        let methods = if posts && methods == ["GET"] { vec!["POST".to_owned()] } else { methods };
        let mut bases: Vec<_> =
            self.first_given(frame, &role.base, false).iter().map(Text::of).collect();
        bases.extend(bases.is_empty().then_some(None));
        for url in &urls {
            for base in &bases {
                let whole = base.as_ref().map_or_else(|| url.clone(), |base| below(base, url));
                if let Some(address) = address::read(&whole, is_wrapped, role.local) {
                    let methods = methods.clone();
                    add(
                        found,
                        Request {
                            methods,
                            address,
                            is_local: role.local,
                            evidence: Evidence::Role,
                        },
                    );
                }
            }
        }
    }

    /// The values of the first choice that the call gives. One that may be left out adds the next.
    fn first_given(
        &mut self,
        frame: FrameId,
        choices: &'a Operands,
        is_method: bool,
    ) -> Values<'a> {
        let mut all = Values::new();
        for choice in &choices.0 {
            let mut values = match fixed_method(choice) {
                Some(method) => Values::from_iter([Value::Text(Text::written(method, false))]),
                None => self.operand(frame, choice),
            };
            // In `ajax(url, settings)`, the first argument may be the settings.
            let is_absent = |value: &Value<'a>| match value {
                Value::Nothing | Value::Object(..) | Value::Function(..) => true,
                // In `request(method, url)`, the method may be left out.
                Value::Text(text) => is_method && text.texts().any(|text| text.contains('/')),
                _ => false,
            };
            let goes_on = values.iter().any(is_absent) || values.is_empty();
            values.retain(|value| !is_absent(value));
            all.extend(values);
            if !goes_on {
                break;
            }
        }
        all
    }
}

/// Those that are known. Beside them, an unknown one is most likely a spread that has none.
pub(super) fn methods_among(values: &[Value<'_>]) -> Vec<String> {
    let texts = values.iter().filter_map(|value| Text::of(value)?.as_written());
    let mut methods: Vec<_> =
        texts.filter_map(words::method).map(str::to_ascii_uppercase).collect();
    methods.sort_unstable();
    methods.dedup();
    methods
}

/// A URL whose head is not known has a base of its own, unless the client's has a path.
fn below<'a>(base: &Text<'a>, url: &Text<'a>) -> Text<'a> {
    let is_unknown = base.texts().all(|text| text == "/");
    let has_head = matches!(url.parts().first(), Some(Part::Hole(_)));
    if url.has_scheme() || base.parts().is_empty() || has_head && is_unknown {
        return url.clone();
    }
    base.then(&Text::written("/", false)).then(url)
}
