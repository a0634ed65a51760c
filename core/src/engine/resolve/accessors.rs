//! Finds the methods that a decorator makes getters, so that reading one calls it.
//!
//! ```python
//! class once(property): ...
//! class Shop:
//!     @once
//!     def ledger(self): return Ledger()     # `shop.ledger` is a `Ledger`
//! ```

use super::ty::{Ty, TyId};
use super::{DefRef, Resolver};
use crate::engine::reads::Sym;
use crate::engine::unit::numbered;
use crate::facts::{DefFlags, DefKind};
use crate::graph::{Node, NodeFlags};

impl<'a> Resolver<'a> {
    pub(super) fn is_getter(&mut self, def: DefRef<'a>) -> bool {
        if def.get().kind != DefKind::Method || self.dialect.descriptor == Sym::NONE {
            return def.get().kind.is_callable() && def.is(DefFlags::GETTER);
        }
        def.is(DefFlags::GETTER)
            || def.get().decorators.iter().any(|&decorator| {
                let decorator = self.value_of(def.unit, decorator);
                self.types.alternatives(decorator).into_iter().any(|one| self.makes_getters(one))
            })
    }

    /// Whether a decorator is a class of getters, an instance of one, or a function that returns one.
    fn makes_getters(&mut self, decorator: TyId) -> bool {
        let made = match self.types.get(decorator) {
            Ty::Function(function, _) => self.returns(function),
            _ => self.instance_of(decorator),
        };
        self.types.alternatives(made).into_iter().any(|one| {
            let Some(class) = self.def_of(one) else { return false };
            let ancestors = self.ancestors(class);
            let above = ancestors.iter().filter_map(|ancestor| self.def_of(ancestor.ty));
            [class].into_iter().chain(above).any(|class| class.is(DefFlags::GETTER))
        })
    }

    /// Flags the nodes of the home file's methods that only their decorators show to be getters.
    pub(super) fn flag_getters(&mut self, nodes: &mut [Node]) {
        let mut getters = rustc_hash::FxHashSet::default();
        for (id, def) in numbered(&self.home.0.facts) {
            let method = self.def(self.home, id);
            if !def.decorators.is_empty() && !method.is(DefFlags::GETTER) {
                self.memo.start_site();
                getters.extend(method.node().filter(|_| self.is_getter(method)));
            }
        }
        if !getters.is_empty() {
            let found = nodes.iter_mut().filter(|node| getters.contains(&node.key()));
            found.for_each(|node| node.flags |= NodeFlags::ACCESSOR);
        }
    }
}
