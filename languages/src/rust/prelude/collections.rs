// Slices, lists, sets and maps. A macro declares what several of them share.

struct tuple<T>;
struct slice<T>;
struct array<T>;

impl<T> Deref for array<T> { type Target = [T]; }
impl<T> IntoIterator for array<T> { type Item = T; type IntoIter = impl Iterator<Item = T>; }
impl<T> array<T> { fn map<U>(self, change: impl FnMut(T) -> U) -> array<U>; fn each_ref(&self) -> Self; }

impl<T> IntoIterator for slice<T> { type Item = T; type IntoIter = std::slice::Iter<T>; }
impl<T> FromIterator<T> for slice<T> {}
impl<T> slice<T> {
    fn __indexed(&self) -> T;
    fn __sliced(&self) -> Self;
    fn iter(&self) -> std::slice::Iter<T>;
    fn iter_mut(&mut self) -> std::slice::IterMut<T>;
    fn len(&self) -> usize;
    fn is_empty(&self) -> bool;
    fn contains(&self, item: T) -> bool;
    fn starts_with(&self, start: Self) -> bool;
    fn get<K>(&self, at: K) -> Option<T>;
    fn get_mut<K>(&mut self, at: K) -> Option<T>;
    fn get_unchecked<K>(&self, at: K) -> T;
    fn get_unchecked_mut<K>(&mut self, at: K) -> T;
    fn __get_range<K>(&self, range: K) -> Option<Self>;
    fn first(&self) -> Option<T>;
    fn first_mut(&mut self) -> Option<T>;
    fn last(&self) -> Option<T>;
    fn last_mut(&mut self) -> Option<T>;
    fn split_first(&self) -> Option<(T, Self)>;
    fn split_first_mut(&mut self) -> Option<(T, Self)>;
    fn split_last(&self) -> Option<(T, Self)>;
    fn split_last_mut(&mut self) -> Option<(T, Self)>;
    fn split_at(&self, at: usize) -> (Self, Self);
    fn split_at_mut(&mut self, at: usize) -> (Self, Self);
    fn split_at_checked(&self, at: usize) -> Option<(Self, Self)>;
    fn strip_prefix<P>(&self, start: P) -> Option<Self>;
    fn strip_suffix<P>(&self, end: P) -> Option<Self>;
    fn as_ref(&self) -> Self;
    fn as_mut(&mut self) -> Self;
    fn as_slice(&self) -> Self;
    fn as_mut_slice(&mut self) -> Self;
    fn as_ptr(&self) -> *const T;
    fn as_mut_ptr(&mut self) -> *mut T;
    fn to_vec(&self) -> Vec<T>;
    fn to_owned(&self) -> Vec<T>;
    fn into_vec(self) -> Vec<T>;
    fn concat(&self) -> Vec<<T as IntoIterator>::Item>;
    fn join<S>(&self, between: S) -> String;
    fn windows(&self, size: usize) -> impl Iterator<Item = Self>;
    fn chunks(&self, size: usize) -> impl Iterator<Item = Self>;
    fn chunks_mut(&mut self, size: usize) -> impl Iterator<Item = Self>;
    fn as_chunks(&self) -> ([array<T>], Self);
    fn select_nth_unstable(&mut self, at: usize) -> (Self, T, Self);
    fn chunks_exact(&self, size: usize) -> impl Iterator<Item = Self>;
    fn chunk_by(&self, same: impl FnMut(T, T) -> bool) -> impl Iterator<Item = Self>;
    fn chunk_by_mut(&mut self, same: impl FnMut(T, T) -> bool) -> impl Iterator<Item = Self>;
    fn split(&self, test: impl FnMut(T) -> bool) -> impl Iterator<Item = Self>;
    fn split_inclusive(&self, test: impl FnMut(T) -> bool) -> impl Iterator<Item = Self>;
    fn splitn(&self, count: usize, test: impl FnMut(T) -> bool) -> impl Iterator<Item = Self>;
    fn sort_by(&mut self, order: impl FnMut(T, T) -> Ordering);
    fn sort_unstable_by(&mut self, order: impl FnMut(T, T) -> Ordering);
    fn sort_by_key<K>(&mut self, key: impl FnMut(T) -> K);
    fn sort_by_cached_key<K>(&mut self, key: impl FnMut(T) -> K);
    fn sort_unstable_by_key<K>(&mut self, key: impl FnMut(T) -> K);
    fn is_sorted_by_key<K>(&self, key: impl FnMut(T) -> K) -> bool;
    fn partition_point(&self, test: impl FnMut(T) -> bool) -> usize;
    fn binary_search(&self, item: T) -> Result<usize, usize>;
    fn binary_search_by(&self, order: impl FnMut(T) -> Ordering) -> Result<usize, usize>;
    fn binary_search_by_key<K>(&self, wanted: K, key: impl FnMut(T) -> K) -> Result<usize, usize>;
}

macro_rules! collection {
    ($name:ident { $($own:tt)* }) => {
        struct $name<T>;
        impl<T> IntoIterator for $name<T> { type Item = T; type IntoIter = impl Iterator<Item = T>; }
        impl<T> FromIterator<T> for $name<T> {}
        impl<T> $name<T> {
            fn new() -> Self;
            fn with_capacity(size: usize) -> Self;
            fn from(items: impl IntoIterator<Item = T>) -> Self;
            fn clone(&self) -> Self;
            fn len(&self) -> usize;
            fn is_empty(&self) -> bool;
            fn contains<K>(&self, item: K) -> bool;
            fn retain(&mut self, test: impl FnMut(T) -> bool);
            fn drain<R>(&mut self, range: R) -> impl Iterator<Item = T>;
            fn split_off<K>(&mut self, at: K) -> Self;
            fn __pushed<U>(self, item: U) -> $name<U>;
            fn __extended<U>(self, items: impl IntoIterator<Item = U>) -> $name<U>;
            $($own)*
        }
    };
}

impl<T> Deref for Vec<T> { type Target = [T]; }
collection!(Vec {
    fn push(&mut self, item: T);
    fn resize_with(&mut self, size: usize, make: impl FnMut() -> T);
    fn push_mut(&mut self, item: T) -> T;
    fn pop(&mut self) -> Option<T>;
    fn pop_if(&mut self, test: impl FnOnce(T) -> bool) -> Option<T>;
    fn remove(&mut self, at: usize) -> T;
    fn swap_remove(&mut self, at: usize) -> T;
    fn retain_mut(&mut self, test: impl FnMut(T) -> bool);
    fn dedup_by(&mut self, same: impl FnMut(T, T) -> bool);
    fn dedup_by_key<K>(&mut self, key: impl FnMut(T) -> K);
    fn extract_if<R>(&mut self, range: R, test: impl FnMut(T) -> bool) -> impl Iterator<Item = T>;
    fn into_boxed_slice(self) -> Box<[T]>;
    fn __inserted<U>(self, at: usize, item: U) -> Vec<U>;
});

macro_rules! queues {
    ($($name:ident)*) => {$(
        collection!($name {
            fn __indexed(&self) -> T;
            fn iter(&self) -> impl Iterator<Item = T>;
            fn iter_mut(&mut self) -> impl Iterator<Item = T>;
            fn get(&self, at: usize) -> Option<T>;
            fn front(&self) -> Option<T>;
            fn front_mut(&mut self) -> Option<T>;
            fn back(&self) -> Option<T>;
            fn back_mut(&mut self) -> Option<T>;
            fn as_slices(&self) -> ([T], [T]);
            fn as_mut_slices(&mut self) -> ([T], [T]);
            fn pop_front(&mut self) -> Option<T>;
            fn pop_back(&mut self) -> Option<T>;
        });
    )*};
}
queues!(VecDeque LinkedList);

collection!(BinaryHeap {
    fn iter(&self) -> impl Iterator<Item = T>;
    fn pop(&mut self) -> Option<T>;
    fn peek(&self) -> Option<T>;
    fn into_vec(self) -> Vec<T>;
    fn into_sorted_vec(self) -> Vec<T>;
});

macro_rules! sets {
    ($($name:ident)*) => {$(
        collection!($name {
            fn iter(&self) -> impl Iterator<Item = T>;
            fn insert(&mut self, item: T) -> bool;
            fn get<K>(&self, item: K) -> Option<T>;
            fn take<K>(&mut self, item: K) -> Option<T>;
            fn first(&self) -> Option<T>;
            fn last(&self) -> Option<T>;
            fn pop_first(&mut self) -> Option<T>;
            fn union(&self, other: Self) -> impl Iterator<Item = T>;
            fn difference(&self, other: Self) -> impl Iterator<Item = T>;
            fn intersection(&self, other: Self) -> impl Iterator<Item = T>;
            fn symmetric_difference(&self, other: Self) -> impl Iterator<Item = T>;
            fn __inserted<U>(self, item: U) -> $name<U>;
        });
    )*};
}
sets!(HashSet BTreeSet);

macro_rules! maps {
    ($($name:ident)*) => {$(
        struct $name<K, V>;
        impl<K, V> IntoIterator for $name<K, V> { type Item = (K, V); type IntoIter = impl Iterator<Item = (K, V)>; }
        impl<K, V> FromIterator<(K, V)> for $name<K, V> {}
        impl<K, V> $name<K, V> {
            fn new() -> Self;
            fn with_capacity(size: usize) -> Self;
            fn with_hasher<H>(hasher: H) -> Self;
            fn with_capacity_and_hasher<H>(size: usize, hasher: H) -> Self;
            fn from(items: impl IntoIterator<Item = (K, V)>) -> Self;
            fn len(&self) -> usize;
            fn is_empty(&self) -> bool;
            fn contains_key<Q>(&self, key: Q) -> bool;
            fn __indexed(&self) -> V;
            fn get<Q>(&self, key: Q) -> Option<V>;
            fn get_mut<Q>(&mut self, key: Q) -> Option<V>;
            fn get_key_value<Q>(&self, key: Q) -> Option<(K, V)>;
            fn insert(&mut self, key: K, value: V) -> Option<V>;
            fn remove<Q>(&mut self, key: Q) -> Option<V>;
            fn remove_entry<Q>(&mut self, key: Q) -> Option<(K, V)>;
            fn first_key_value(&self) -> Option<(K, V)>;
            fn last_key_value(&self) -> Option<(K, V)>;
            fn pop_first(&mut self) -> Option<(K, V)>;
            fn entry(&mut self, key: K) -> std::collections::Entry<K, V>;
            fn retain(&mut self, test: impl FnMut(K, V) -> bool);
            fn iter(&self) -> impl Iterator<Item = (K, V)>;
            fn iter_mut(&mut self) -> impl Iterator<Item = (K, V)>;
            fn drain(&mut self) -> impl Iterator<Item = (K, V)>;
            fn range<R>(&self, range: R) -> impl Iterator<Item = (K, V)>;
            fn keys(&self) -> impl Iterator<Item = K>;
            fn into_keys(self) -> impl Iterator<Item = K>;
            fn values(&self) -> impl Iterator<Item = V>;
            fn values_mut(&mut self) -> impl Iterator<Item = V>;
            fn into_values(self) -> impl Iterator<Item = V>;
            fn __inserted<A, B>(self, key: A, value: B) -> $name<A, B>;
            fn __extended<A, B>(self, items: impl IntoIterator<Item = (A, B)>) -> $name<A, B>;
        }
    )*};
}
maps!(HashMap BTreeMap);
