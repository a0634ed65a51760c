//! Calls through a client whose members are the names of procedures: the role `procedures`.

use crate::engine::outline::requests::{Address, Evidence, Request, Segment};
use crate::engine::resolve::Resolver;
use crate::engine::template::Template;
use crate::facts::{Call, Term};

/// How deeply routers of procedures may nest.
const MAX_NAMES: usize = 8;

impl Resolver<'_> {
    /// `client.orders.place.mutate(…)` requests `RPC orders.place`.
    pub(super) fn procedure(&mut self, call: &Call) -> Option<Request> {
        let home = self.home;
        let Term::Member { of: mut term, name: ending } = *home.term(call.callee) else {
            return None;
        };
        let mut names = smallvec::SmallVec::<[&str; MAX_NAMES]>::new();
        while let Term::Member { of, name } = *home.term(term)
            && names.len() < MAX_NAMES
        {
            names.insert(0, home.0.facts.names.get(name));
            term = of;
            let holder = self.value_of(home, of);
            let role = self.def_of(holder).and_then(|def| def.roles()?.procedures.as_ref());
            if let Some(role) = role {
                role.endings.iter().find(|it| *it == home.facts.names.get(ending))?;
                let segments =
                    vec![Segment { text: Template::text(&names.join(".")), is_own: true }];
                let (methods, address) =
                    (vec!["RPC".to_owned()], Address { segments, ..Address::default() });
                return Some(Request {
                    methods,
                    address,
                    is_local: false,
                    evidence: Evidence::Role,
                });
            }
        }
        None
    }
}
