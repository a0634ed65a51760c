//! What a file's resolution read from other files, misses included.
//!
//! A key is a short hash of a place and a name. Two keys that collide cost only a needless
//! resolution.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// The hash of a name, which stands for the name across files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Sym(pub(crate) u64);

impl Sym {
    /// What has no name, and a rule that a policy turns off.
    pub(crate) const NONE: Self = Self(0);
    /// Stands for what belongs to no name: that a file, folder or scope exists, and a file's place,
    /// wildcards and module value.
    pub(crate) const WHOLE: Self = Self(1);
    /// The implicit names of a file's imports.
    pub(crate) const IMPLICIT: Self = Self(2);

    pub(crate) fn of(text: &str) -> Self {
        if text.is_empty() { Self::NONE } else { Self(xxh3_64(text.as_bytes())) }
    }
}

/// A file, a folder, a scope or a registry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Origin(pub(crate) u64);

impl Origin {
    pub(crate) fn file(path: &str) -> Self {
        Self(xxh3_64_with_seed(path.as_bytes(), 1))
    }

    pub(crate) fn folder(path: &str) -> Self {
        Self(xxh3_64_with_seed(path.as_bytes(), 2))
    }

    pub(crate) fn scope(language: &str, scope: &str) -> Self {
        Self(xxh3_64_with_seed(scope.as_bytes(), xxh3_64(language.as_bytes())))
    }

    /// What the files in and below a folder offer to a [barrel](super::barrel).
    pub(crate) fn barrels(folder: &str) -> Self {
        Self(xxh3_64_with_seed(folder.as_bytes(), 14))
    }

    /// All that the files of a language register.
    pub(crate) fn registry(language: &str) -> Self {
        Self(xxh3_64_with_seed(language.as_bytes(), 3))
    }

    pub(crate) fn key(self, name: Sym) -> ReadKey {
        ReadKey((mix(self.0, name.0) >> 32) as u32)
    }
}

/// Combines two hashes. The order matters.
pub(crate) fn mix(first: u64, second: u64) -> u64 {
    xxh3_64_with_seed(&second.to_le_bytes(), first)
}

/// Everything of one name in one file or scope.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ReadKey(u32);

/// The keys that one file read, sorted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reads(Vec<ReadKey>);

impl Reads {
    pub(crate) fn new(keys: impl IntoIterator<Item = ReadKey>) -> Self {
        let mut keys: Vec<ReadKey> = keys.into_iter().collect();
        keys.sort_unstable();
        keys.dedup();
        Self(keys)
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = ReadKey> {
        self.0.iter().copied()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|key| key.0.to_be_bytes()).collect()
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self(bytes.as_chunks().0.iter().map(|&key| ReadKey(u32::from_be_bytes(key))).collect())
    }

    /// Whether the stored reads hold any of the `changed` keys.
    pub fn touches(bytes: &[u8], changed: &[ReadKey]) -> bool {
        let (stored, _) = bytes.as_chunks::<4>();
        let decode = |key: &[u8; 4]| ReadKey(u32::from_be_bytes(*key));
        changed.iter().any(|key| stored.binary_search_by_key(key, decode).is_ok())
    }
}
