//! Finds the HTTP requests that a file makes, with what is known of their methods and URLs.
//!
//! A request is made where its URL is written. That is a call of a function with the role
//! `request`, or a call that hands a path to one of the repository's own [`wrappers`]. The join
//! matches them with routes.

mod address;
mod clients;
mod hints;
mod lookalikes;
mod procedures;
mod subclasses;
mod wrappers;

use rustc_hash::FxHashMap;

use self::hints::Target;
use self::subclasses::Inherited;
use super::overloads::Arguments;
use super::ty::TyId;
use super::values::{Evaluator, Expr, FrameId, Text};
use super::{Resolver, UnitRef};
use crate::engine::outline::requests::{FileRequests, Head, Request, RequestSite};
use crate::engine::reads::mix;
use crate::facts::{DefKind, Site, Term, TermId};

impl<'a> Resolver<'a> {
    pub(super) fn file_requests(&mut self) -> FileRequests {
        let home = self.home;
        let (mut found, mut inherited) = (FileRequests::default(), Inherited::default());
        let mut targets: FxHashMap<TyId, Target<'a>> = FxHashMap::default();
        for site in self.sites() {
            let Some(term) = site.call else { continue };
            let Term::Call(call) = home.0.term(term) else { continue };
            self.memo.start_site();
            let callee = self.value_of(home, call.callee);
            let mut requests =
                Vec::from_iter((!callee.is_known()).then(|| self.procedure(call)).flatten());
            let mut is_looked_into = false;
            if requests.is_empty() && !call.args.is_empty() {
                let target =
                    *targets.entry(callee).or_insert_with(|| self.target(callee, call.construct));
                let expr = Expr::new(home, term, FrameId::NONE);
                match (target, site.within) {
                    (Target::Class(class), _) => {
                        self.requests_of_instance(class, term, &mut inherited)
                    }
                    (Target::Labeller, _) => {
                        let label = Evaluator::new(self).label(expr);
                        found.labels.extend(label.map(|label| (site.position, label.to_owned())));
                    }
                    (Target::Url, Some(within)) if home.facts.generated => {
                        let within = self.def(home, within);
                        requests = Evaluator::for_urls(self).prepared_request(expr, within);
                    }
                    _ => {}
                }
                is_looked_into = self.may_request(target, home, call);
                if is_looked_into {
                    requests = Evaluator::for_urls(self).requests(expr);
                }
            }
            if is_looked_into || !requests.is_empty() {
                found.sites.extend(self.request_site(site, term, requests));
            }
        }
        self.requests_of_subclasses(&mut inherited);
        found.inherited = inherited.requests;
        found.in_tests = home.facts.test && !found.sites.is_empty();
        found
    }

    /// `None` if it requests nothing, and no subclass could make it.
    fn request_site(
        &mut self,
        site: &Site,
        call: TermId,
        mut requests: Vec<Request>,
    ) -> Option<RequestSite> {
        let (home, defs) = (self.home, &self.home.0.facts.defs);
        requests.retain(|it| it.address.head != Head::Foreign || it.address.awaits_field);
        let mut around = std::iter::successors(site.within, |id| defs[id.index()].parent);
        let class = around.find(|id| defs[id.index()].kind == DefKind::Class);
        let may_be_filled = |this: &mut Self| {
            class.is_some_and(|class| home.builds_paths(class)) && this.uses_receiver(home, call)
        };
        (!requests.is_empty() || may_be_filled(self)).then(|| RequestSite {
            source: self.enclosing(site.within, DefKind::is_callable),
            position: site.position,
            anchor: class.map_or(0, |_| anchor(home, call)),
            requests,
        })
    }
}

impl<'a> Evaluator<'_, 'a> {
    /// The name that a call gives to its routes.
    fn label(&mut self, call: Expr<'a>) -> Option<&'a str> {
        let callee = *self.callees(call).first()?;
        let frame = self.enter(callee, Arguments::written(call.unit, call.call()?), call.frame);
        let names = self.operand(frame, callee.def.roles()?.labels.as_ref()?);
        names.iter().find_map(|name| Text::of(name)?.as_written())
    }

    /// The requests whose URLs one call writes.
    fn requests(&mut self, call: Expr<'a>) -> Vec<Request> {
        let mut found = Vec::new();
        let callees = self.senders(call);
        for &callee in &callees {
            match callee.def.roles().and_then(|roles| roles.request.as_ref()) {
                Some(role) => self.client_call(role, callee, call, false, &mut found),
                None if callee.def.unit.is_prelude() => {}
                None => self.wrapper_call(callee, call, &mut found),
            }
        }
        if found.is_empty() {
            self.lookalike(call, &callees, false, &mut found);
        }
        found
    }
}

/// See [`RequestSite::anchor`].
fn anchor(unit: UnitRef<'_>, call: TermId) -> u64 {
    mix(unit.origin.0, unit.fingerprints().term(call))
}

fn add(found: &mut Vec<Request>, request: Request) {
    if !found.contains(&request) {
        found.push(request);
    }
}
