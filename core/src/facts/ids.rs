//! Indices into the tables of one file's facts.

use serde::{Deserialize, Serialize};

macro_rules! indices {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(u32);

        impl $name {
            pub const fn new(index: u32) -> Self {
                Self(index)
            }

            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

indices! {
    /// A string in [`Facts::names`](super::Facts::names).
    Name;
    /// A term in [`Facts::terms`](super::Facts::terms).
    TermId;
    /// A definition in [`Facts::defs`](super::Facts::defs).
    DefId;
    /// A binding in [`Facts::bindings`](super::Facts::bindings).
    BindingId;
    /// An import in [`Facts::imports`](super::Facts::imports).
    ImportId;
}

impl Name {
    /// The empty string: the name of whatever has none.
    pub const NONE: Self = Self(0);
}

impl TermId {
    /// [`Term::Unknown`](super::Term::Unknown), in the facts of any builder.
    pub const UNKNOWN: Self = Self(0);
    /// [`Term::Nothing`](super::Term::Nothing), in the facts of any builder.
    pub const NOTHING: Self = Self(1);
    /// [`Term::External`](super::Term::External), in the facts of any builder.
    pub const EXTERNAL: Self = Self(2);
}
