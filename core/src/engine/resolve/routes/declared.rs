//! The routes that no call registers: an extractor [declares](Registration::route_key) them.

use super::services::{procedure_id, whole_name};
use super::{Survey, Tracer};
use crate::engine::outline::routes::{Endpoint, Fragment, RouterId, Spot};
use crate::engine::resolve::Resolver;
use crate::engine::resolve::values::{Expr, FrameId};
use crate::facts::{Position, Registration, Site, Span, Term, TermId};

impl Resolver<'_> {
    pub(super) fn survey_declared(&mut self, survey: &mut Survey) {
        let home = self.home;
        for &Registration { key, value } in &home.0.facts.registrations {
            let Some((method, path)) = Registration::route_of(home.0.facts.names.get(key)) else {
                continue;
            };
            let (span, procedure) = match *home.term(value) {
                Term::Def(id) => {
                    let def = self.def(home, id);
                    (def.get().span, whole_name(def).map(procedure_id))
                }
                _ => (Span { name: self.last_use(value), start_line: 0, end_line: 0 }, None),
            };
            let mut tracer = Tracer::at(span.name, None)(self, survey);
            let sources = tracer.sources(Expr::new(home, value, FrameId::NONE));
            let functions = tracer.answer(&sources, None).functions;
            let in_place = functions.iter().filter(|it| it.unit == home && it.node().is_none());
            let end_line = in_place.map(|it| it.get().span.end_line).max().unwrap_or(0);
            let at = Spot::root(RouterId(home.origin.0)).below(&[Fragment::text(path)]);
            survey.endpoints.push(Endpoint {
                handlers: functions.iter().filter_map(|it| it.node()).collect(),
                end_line,
                procedure,
                ..Endpoint::new(at, method, span.name)
            });
        }
    }

    /// Where the home file last names a term; else its start.
    fn last_use(&self, term: TermId) -> Position {
        let is_its = |site: &&Site| site.term == term || site.call == Some(term);
        let site = self.sites().iter().rfind(is_its);
        site.map_or(Position { line: 1, column: 0 }, |site| site.position)
    }
}
