//! A decorator that makes a class a router of an application means something else on a method:
//!
//! ```java
//! @Path("/jars") class Jars {
//!     @GET @Path("{id}") Jar show() { … }     // more of the path of the method's routes
//!     @Path("lids") Lids lids() { … }         // without a route: `Lids` is mounted there
//! }
//! ```
//!
//! An annotation of the repository stands for those that it is annotated with.

use super::Tracer;
use super::operands::Invoked;
use super::spots::below;
use crate::engine::outline::routes::{Fragment, RouterId, Spot, Tie};
use crate::engine::resolve::DefRef;
use crate::engine::resolve::overloads::Arguments;
use crate::engine::resolve::values::{Callee, Expr, FrameId};
use crate::engine::server_roles::RouterRole;
use crate::facts::{DefFlags, DefKind};

impl DefRef<'_> {
    /// Whether it stands for an annotation that has annotations itself.
    pub(super) fn is_composed(self) -> bool {
        let def = self.get();
        def.kind == DefKind::Function
            && def.parent.is_none()
            && self.is(DefFlags::HIDDEN)
            && !def.decorators.is_empty()
    }
}

impl<'a> Tracer<'_, 'a> {
    /// The library's annotations behind one of the repository. What they are not given themselves,
    /// they take from the element of the same name.
    pub(super) fn composed(
        &mut self,
        expr: Expr<'a>,
        function: DefRef<'a>,
        given: &Arguments<'a>,
    ) -> Vec<Invoked<'a>> {
        let mut found = Vec::new();
        for &term in &function.get().decorators {
            let inner = Expr::new(function.unit, term, FrameId::NONE);
            for mut call in self.follow(inner, |it| it.invoked(inner)) {
                call.args.list.extend_from_slice(&given.list);
                let callee = Callee { def: call.function, frame: FrameId::NONE };
                found.push(self.invoke(expr, callee, call.args));
            }
        }
        found
    }

    pub(super) fn decorated_method(&self) -> Option<DefRef<'a>> {
        self.decorated.filter(|it| it.get().kind.is_callable())
    }

    /// The paths that the decorators of the method give to its routes, unless they are routes too.
    pub(super) fn paths_of_method(&mut self) -> Vec<Fragment> {
        let mut paths = Vec::new();
        for call in self.decorators_of_method() {
            let roles = call.function.roles().filter(|roles| roles.route.is_none());
            if let Some(role) =
                roles.and_then(|it| it.router.as_ref()).filter(|it| it.within.is_some())
            {
                paths.extend(self.texts(&call, &role.prefix));
            }
        }
        paths
    }

    /// Mounts the class that a method returns, if the method has no route.
    pub(super) fn mount_result(&mut self, call: &Invoked<'a>, role: &'a RouterRole) -> Option<()> {
        let is_route = |it: &Invoked<'a>| it.function.roles().is_some_and(|it| it.route.is_some());
        if self.decorators_of_method().iter().any(is_route) {
            return None;
        }
        let (method, owner) = (self.decorated_method()?, self.decorated_class()?);
        let result = self.resolver().returns(method);
        let class = self.resolver().def_of(result).filter(|it| !it.unit.is_prelude())?;
        let (router, prefixes) = (RouterId::of(class), self.texts(call, &role.prefix));
        let spots = below(&Spot::root(RouterId::of(owner)), &prefixes).into_iter();
        self.survey.ties.extend(spots.map(|on| Tie::Mount { on, router, replaces: true }));
        Some(())
    }

    fn decorators_of_method(&mut self) -> Vec<Invoked<'a>> {
        let Some(method) = self.decorated_method() else { return Vec::new() };
        let terms = method.get().decorators.iter();
        terms.flat_map(|&it| self.invoked(Expr::new(method.unit, it, FrameId::NONE))).collect()
    }
}
