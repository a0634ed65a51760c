//! Values that are no routers by their type, and may serve one all the same.
//!
//! ```go
//! type API struct{ http.Handler }                                // what its field is given
//! func (s *Server) ServeHTTP(w, r) { s.router.ServeHTTP(w, r) }  // the router that it calls
//! func mount(h http.Handler)                                     // what its callers pass
//! ```

use super::Tracer;
use super::spots::Place;
use crate::engine::outline::routes::RouterId;
use crate::engine::resolve::ty::{Ty, TyId};
use crate::engine::resolve::values::{Expr, FrameId};
use crate::engine::resolve::{DefRef, Resolver};
use crate::facts::Term;

impl<'a> Resolver<'a> {
    /// Whether a value is a router, or has the method through which a router is served.
    pub(super) fn may_serve(&mut self, value: TyId) -> bool {
        self.router_class(value).is_some() || self.entry_method(value).is_some()
    }

    pub(super) fn entry_method(&mut self, value: TyId) -> Option<DefRef<'a>> {
        let is_instance = matches!(self.types.get(value), Ty::Instance(..));
        let entries = self.dialect.libraries.servers().entries().iter().filter(|_| is_instance);
        entries.into_iter().find_map(|&name| self.special(value, name)).map(|member| member.def)
    }
}

impl<'a> Tracer<'_, 'a> {
    /// The routers within an instance of one of the repository's types.
    pub(super) fn carried_by(&mut self, value: TyId) -> Vec<Place> {
        let resolver = self.resolver();
        let Some(class) = resolver.def_of(value).filter(|class| !class.unit.is_prelude()) else {
            return Vec::new();
        };
        let entry = resolver.entry_method(value).filter(|entry| !entry.unit.is_prelude());
        let mut places = entry.map(|entry| self.delegated_by(entry)).unwrap_or_default();
        let resolver = self.resolver();
        for above in resolver.ancestors(class).iter().filter(|above| above.embedded) {
            let Some(base) = resolver.def_of(above.ty).filter(|base| base.unit.is_prelude()) else {
                continue;
            };
            let field = resolver.special(value, base.name()).filter(|it| !it.def.unit.is_prelude());
            if let Some(field) = field.filter(|_| resolver.may_serve(above.ty)) {
                let is_sure = resolver.router_class(above.ty).is_some();
                places.push(Place { is_sure, ..Place::root(RouterId::of(field.def)) });
            }
        }
        places
    }

    fn delegated_by(&mut self, entry: DefRef<'a>) -> Vec<Place> {
        let mut places = Vec::new();
        for call in self.resolver().calls_in(entry).into_iter().filter_map(|site| site.call) {
            let call = Expr::new(entry.unit, call, FrameId::NONE);
            let callee = call.call().map(|written| entry.unit.0.term(written.callee));
            if matches!(callee, Some(&Term::Member { name, .. }) if entry.unit.sym(name) == entry.name())
            {
                places.extend(self.follow(call, |this| {
                    let receiver = this.receiver(call);
                    this.places(&receiver)
                }));
            }
        }
        places
    }
}
