//! Values that reach a file which does not import them.

use serde::{Deserialize, Serialize};

use super::{Def, DefKind, Facts, FactsBuilder, Name, Term, TermId};

pub(crate) const ALIAS_PREFIX: &str = "alias of ";
pub(crate) const BLOCKS_PREFIX: &str = "blocks for ";
pub(crate) const PROVIDED_PREFIX: &str = "provided ";

/// A value that any file of the language can ask for with a [`Term::Registered`]. A framework needs
/// that where the naming runs the other way: a class names its template, and an application lists
/// the components that all its pages may use.
///
/// A key that is the path of a file with one of the language's
/// [`template_extensions`](crate::Language::template_extensions) makes that file a source file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Registration {
    pub key: Name,
    /// Read as a value.
    pub value: TermId,
}

impl Registration {
    pub fn new(key: Name, value: TermId) -> Self {
        Self { key, value }
    }

    /// The key that adds the member `name` to a class which is built on a library's, as the other
    /// end of a relation does. The value is a tuple: an instance of that class, and the member's value.
    pub fn member_key(name: &str) -> String {
        format!("member {name}")
    }

    /// The key of a route that no call registers, as the path of a file or a schema declares it.
    /// The value is its handler, or, if other files give it one, a hidden function whose value is
    /// the whole name of a method of a service.
    pub fn route_key(method: &str, path: &str) -> String {
        format!("route {method} {path}")
    }

    /// The key under which a schema registers the hidden function of each method of a service. A
    /// file that has any service also registers the key of the empty name.
    pub fn service_key(service: &str) -> String {
        format!("service {service}")
    }

    /// The key that says that some service has a method of this name, in any case.
    pub fn procedure_key(method: &str) -> String {
        format!("procedure {}", method.to_ascii_lowercase())
    }

    /// The key of a member that an interface declares for the [blocks](super::DefKind::Block) that
    /// implement it. The value is an instance of that interface.
    pub fn provided_key(member: &str) -> String {
        format!("{PROVIDED_PREFIX}{member}")
    }

    /// The key of another name for the types that are named `target`, under which a
    /// [block](super::DefKind::Block) may be filed. The value is that name, as a text.
    pub fn alias_key(target: &str) -> String {
        format!("{ALIAS_PREFIX}{target}")
    }

    /// The key that says that the default build leaves out the file or the folder at this path, which
    /// has no extension. The members of the [blocks](super::DefKind::Block) there are then guesses
    /// wherever those of another type of the same name are used.
    pub fn inactive_key(stem: &str) -> String {
        format!("inactive {stem}")
    }

    /// The method and the path in a [`Self::route_key`].
    #[cfg(feature = "engine")]
    pub(crate) fn route_of(key: &str) -> Option<(&str, &str)> {
        key.strip_prefix("route ")?.split_once(' ')
    }
}

impl Facts {
    /// The keys of its registrations, and of the types that it has blocks for, sorted, each once.
    pub fn registered_keys(&self) -> Vec<String> {
        let key = |registration: &Registration| self.names.get(registration.key).to_owned();
        let mut keys: Vec<String> = self.registrations.iter().map(key).collect();
        let blocks = self.defs.iter().filter(|def| def.kind == DefKind::Block);
        keys.extend(blocks.map(|block| format!("{BLOCKS_PREFIX}{}", self.filed_under(block))));
        keys.sort_unstable();
        keys.dedup();
        keys
    }

    /// The name of the type that a block is for. It is empty if that is a type parameter.
    pub(crate) fn filed_under(&self, block: &Def) -> &str {
        let mut term = block.declared.and_then(|term| self.terms.get(term.index()));
        if let Some(Term::Marked { of, .. }) = term {
            term = self.terms.get(of.index());
        }
        let is_variable = |def: &Def| def.kind == DefKind::TypeParameter;
        match term {
            Some(Term::Def(def)) if self.defs.get(def.index()).is_some_and(is_variable) => "",
            _ => self.names.get(block.name),
        }
    }
}

impl FactsBuilder {
    /// Any value that a file registers under this key.
    pub fn registered(&mut self, key: &str) -> TermId {
        let key = self.name(key);
        self.term(Term::Registered { key, nearest: false })
    }

    /// The same, from only the nearest files that register it.
    pub fn registered_nearest(&mut self, key: &str) -> TermId {
        let key = self.name(key);
        self.term(Term::Registered { key, nearest: true })
    }
}
