// Each stands for the standard container whose methods it shares.

use std::collections::{HashMap, HashSet, hash_map, hash_set};

type AHashMap<K, V> = HashMap<K, V>;
type AHashSet<T> = HashSet<T>;
type FnvHashMap<K, V> = HashMap<K, V>;
type FnvHashSet<T> = HashSet<T>;
type FxHashMap<K, V> = HashMap<K, V>;
type FxHashSet<T> = HashSet<T>;

macro_rules! like {
    ($($name:ident <$($variable:ident),*> $standard:ty;)*) => {$(
        struct $name<$($variable),*>;
        impl<$($variable),*> $name<$($variable),*> {
            fn new() -> Self;
            fn with_capacity(size: usize) -> Self;
        }
        impl<$($variable),*> Deref for $name<$($variable),*> { type Target = $standard; }
        impl<$($variable),*> IntoIterator for $name<$($variable),*> {
            type Item = <$standard as IntoIterator>::Item;
            type IntoIter = <$standard as IntoIterator>::IntoIter;
        }
    )*};
}

like! {
    ArrayVec<T> Vec<T>;
    DashMap<K, V> HashMap<K, V>;
    IndexMap<K, V> HashMap<K, V>;
    IndexSet<T> HashSet<T>;
    SmallVec<A> Vec<<A as IntoIterator>::Item>;
    ThinVec<T> Vec<T>;
}
impl<T> FromIterator<T> for ArrayVec<T> {}
impl<K, V> FromIterator<(K, V)> for IndexMap<K, V> {}
impl<T> FromIterator<T> for IndexSet<T> {}
impl<T> FromIterator<T> for SmallVec<array<T>> {}
impl<T> FromIterator<T> for ThinVec<T> {}
