//! The edges of an import site.

use super::Resolver;
use super::outcome::Outcome;
use super::ty::{Ty, TyId};
use crate::Located;
use crate::engine::Meaning;
use crate::facts::{Space, Term, TermId};
use crate::graph::{Confidence, EdgeKind, NodeKey};

impl<'a> Resolver<'a> {
    /// | The import | Gives |
    /// |---|---|
    /// | `import shop` | `imports` the module |
    /// | `from shop import cart`, a submodule | `imports` the submodule, or `shop` if it is only a folder |
    /// | `from shop import Cart`, a definition | `imports` the module, and `references` the definition |
    /// | `import shop.Cart;`, where `shop` is a scope | the same, with the file of `Cart` as the module |
    pub(super) fn import_outcome(&mut self, term: TermId) -> Outcome<'a> {
        let home = self.home;
        let mut outcome = Outcome::default();
        let mut module = term;
        if let Term::Member { of, .. } = *home.term(term) {
            let has_submodules = !self.dialect.policy.submodules.is_empty();
            let member = if has_submodules { self.value_of(home, term) } else { TyId::UNKNOWN };
            if !matches!(self.types.get(member), Ty::File(_) | Ty::Package(..)) {
                module = of;
                for space in [Space::Value, Space::Type] {
                    outcome.add_all(EdgeKind::References, &self.denoted(home, term, space));
                }
            } else if self.module_node(member).is_none() {
                module = of;
            }
        }
        // A pattern may match more files than a union can hold.
        if let Term::Module(import) = *home.term(module)
            && let Some(Located::Files(paths)) = home.0.links.modules.get(import.index())
        {
            let files = paths.iter().filter_map(|path| self.file(path)?.file);
            outcome
                .targets
                .extend(files.map(|file| (EdgeKind::Imports, file, Confidence::Resolved)));
            return outcome;
        }
        let module = self.value_of(home, module);
        outcome.meaning = match outcome.meaning {
            _ if !module.is_known() => Some(Meaning::FailedImport),
            None => Some(Meaning::Elsewhere),
            of_member => of_member,
        };
        for one in self.types.alternatives(module) {
            let files = match self.types.get(one) {
                Ty::Scope(_) if matches!(home.term(term), Term::Member { .. }) => {
                    let defs = self.denoted(home, term, Space::Type).defs;
                    defs.iter().map(|def| def.unit.file).collect()
                }
                _ => vec![self.module_node(one)],
            };
            files
                .into_iter()
                .for_each(|file| outcome.add(EdgeKind::Imports, file, Confidence::Resolved));
        }
        outcome
    }

    fn module_node(&mut self, module: TyId) -> Option<NodeKey> {
        match self.types.get(module) {
            Ty::File(unit) | Ty::Package(Some(unit), _) => unit.file,
            Ty::Scope(scope) => {
                let package = self.representative(scope)?.0.facts.place.package.as_ref()?;
                Some(NodeKey::of_package(&package.path))
            }
            _ => None,
        }
    }
}
