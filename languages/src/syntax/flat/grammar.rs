//! A language's grammar: parsing with it, and what its numbers mean.

use std::borrow::Cow;

use ctxgraph_core::LanguageError;
use ctxgraph_core::facts::Damage;
use tree_sitter::Language;

use crate::syntax::driver::{self, Tables};
use crate::syntax::listing::{Listed, Listing};
use crate::syntax::{attempt, recover};

/// A grammar, with what each of its numbered symbols and fields means to a language.
pub(crate) struct Grammar<Role, Field> {
    /// In WebAssembly a `Language` cannot lie in a static.
    load: fn() -> Language,
    tables: Option<Tables>,
    roles: Vec<Role>,
    fields: Vec<Field>,
}

impl<Role: Copy, Field: Copy + Default> Grammar<Role, Field> {
    /// `role` is given a symbol's name, and whether it is a rule rather than a literal token.
    pub(crate) fn new(
        load: fn() -> Language,
        role: impl Fn(&str, bool) -> Role,
        field: impl Fn(&str) -> Field,
    ) -> Self {
        let language = load();
        let name = |id| language.node_kind_for_id(id).unwrap_or_default();
        let roles = (0..language.node_kind_count() as u16)
            .map(|id| role(name(id), language.node_kind_is_named(id)))
            .collect();
        let fields = (0..=language.field_count() as u16)
            .map(|id| language.field_name_for_id(id).map(&field).unwrap_or_default())
            .collect();
        Self { load, tables: Tables::of(language), roles, fields }
    }

    pub(crate) fn language(&self) -> Language {
        (self.load)()
    }

    /// Parses a file with the driver, or else with tree-sitter.
    pub(crate) fn parse(
        &self,
        text: &str,
        starts_declaration: fn(&str) -> bool,
        respell: impl FnOnce(&str) -> Cow<'_, str>,
    ) -> Result<(Listing, Vec<Damage>), LanguageError> {
        match self.drive(text) {
            Some(listing) => Ok((listing, Vec::new())),
            None => self.recover(text, starts_declaration, respell),
        }
    }

    /// Parses a file with tree-sitter, leaving out what is broken: see [`recover::parse_respelled`].
    pub(crate) fn recover(
        &self,
        text: &str,
        starts_declaration: fn(&str) -> bool,
        respell: impl FnOnce(&str) -> Cow<'_, str>,
    ) -> Result<(Listing, Vec<Damage>), LanguageError> {
        let parsed = recover::parse_respelled(&self.language(), text, starts_declaration, respell)?;
        Ok((Listing::from(&parsed.tree), parsed.damage))
    }

    /// The nodes of a text that has no syntax error.
    #[cfg(feature = "rust")]
    pub(crate) fn parse_valid(&self, text: &str) -> Option<Listing> {
        self.drive(text).or_else(|| self.by_tree_sitter(text))
    }

    /// The nodes of a text, unless the driver leaves it to tree-sitter.
    pub(crate) fn drive(&self, text: &str) -> Option<Listing> {
        let listing = driver::parse(self.tables.as_ref()?, text)?;
        // So every text in the tests, and each that a fuzzer makes up, holds one parser against the other.
        debug_assert!(
            self.by_tree_sitter(text).as_ref() == Some(&listing),
            "two trees for:\n{text}"
        );
        Some(listing)
    }

    fn by_tree_sitter(&self, text: &str) -> Option<Listing> {
        attempt::strictly(&self.language(), text.as_bytes()).as_ref().map(Listing::from)
    }

    /// An error node has none.
    pub(crate) fn role(&self, node: Listed<'_>) -> Option<Role> {
        self.roles.get(usize::from(node.symbol())).copied()
    }

    pub(crate) fn field(&self, node: Listed<'_>) -> Field {
        self.fields.get(usize::from(node.field())).copied().unwrap_or_default()
    }
}

/// Declares an enum, and `named`, which gives the case for a name of the grammar.
macro_rules! grammar_names {
    ($name:ident, $default:ident: $($variant:ident = $($text:literal)|+,)*) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub(crate) enum $name { #[default] $default, $($variant,)* }

        impl $name {
            fn named(text: &str) -> Self {
                match text {
                    $($($text)|+ => Self::$variant,)*
                    _ => Self::$default,
                }
            }
        }
    };
}
pub(crate) use grammar_names;
