// The paths of the declarations in the other files, and the functions of each module.

macro_rules! iterators {
    ($(<$($variable:ident),*> $name:ident: $item:ty;)*) => {$(
        struct $name<$($variable),*>;
        impl<$($variable),*> Iterator for $name<$($variable),*> { type Item = $item; }
    )*};
}

mod std {
    mod array { fn from_fn<T>(make: impl FnMut(usize) -> T) -> array<T>; }
    mod borrow { use {Borrow, BorrowMut, Cow}; }
    mod boxed { use Box; }
    mod cell { use {Cell, LazyCell, OnceCell, Ref, RefCell, RefMut, UnsafeCell}; }
    mod clone { use Clone; }
    mod cmp {
        use {Ord, Ordering, PartialEq, PartialOrd, Reverse};
        fn min<T>(one: T, other: T) -> T;
        fn max<T>(one: T, other: T) -> T;
    }
    mod collections {
        use {BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
        mod btree_map { use {BTreeMap, super::Entry, super::maps::*}; }
        mod hash_map { use {HashMap, super::Entry, super::maps::*}; }
        mod btree_set { use {BTreeSet, std::slice::Iter, std::vec::IntoIter}; }
        mod hash_set { use {HashSet, std::slice::Iter, std::vec::IntoIter}; }
        mod vec_deque { use {VecDeque, std::slice::Iter, std::vec::IntoIter}; }

        mod maps {
            use super::{OccupiedEntry, VacantEntry};
            iterators! {
                <K, V> Iter: (K, V);
                <K, V> IterMut: (K, V);
                <K, V> IntoIter: (K, V);
                <K, V> Keys: K;
                <K, V> Values: V;
                <K, V> ValuesMut: V;
                <K, V> IntoValues: V;
            }
        }

        enum Entry<K, V> { Occupied(OccupiedEntry<K, V>), Vacant(VacantEntry<K, V>) }
        impl<K, V> Entry<K, V> {
            fn or_default(self) -> V;
            fn or_insert(self, value: V) -> V;
            fn or_insert_with(self, make: impl FnOnce() -> V) -> V;
            fn or_insert_with_key(self, make: impl FnOnce(K) -> V) -> V;
            fn and_modify(self, change: impl FnOnce(V)) -> Self;
        }
        struct OccupiedEntry<K, V>;
        impl<K, V> OccupiedEntry<K, V> {
            fn key(&self) -> K;
            fn get(&self) -> V;
            fn get_mut(&mut self) -> V;
            fn into_mut(self) -> V;
            fn remove(self) -> V;
        }
        struct VacantEntry<K, V>;
        impl<K, V> VacantEntry<K, V> { fn key(&self) -> K; fn insert(self, value: V) -> V; }
    }
    mod convert {
        use {AsMut, AsRef, From, Into, TryFrom, TryInto};
        fn identity<T>(value: T) -> T;
    }
    mod default { use Default; }
    mod env {
        fn var<K>(key: K) -> Result<String, _>;
        fn var_os<K>(key: K) -> Option<OsString>;
        fn args() -> impl Iterator<Item = String>;
        fn current_dir() -> Result<PathBuf, _>;
        fn temp_dir() -> PathBuf;
    }
    mod ffi { use {OsStr, OsString}; }
    mod fmt { struct Formatter; }
    mod fs {
        use File;
        fn read<P>(path: P) -> Result<Vec<u8>, std::io::Error>;
        fn read_to_string<P>(path: P) -> Result<String, std::io::Error>;
        fn write<P, C>(path: P, contents: C) -> Result<(), std::io::Error>;
        fn create_dir_all<P>(path: P) -> Result<(), std::io::Error>;
        fn canonicalize<P>(path: P) -> Result<PathBuf, std::io::Error>;
    }
    mod future { use Future; }
    mod hint { fn black_box<T>(value: T) -> T; }
    mod io {
        type Result<T> = std::result::Result<T, std::io::Error>;
    }
    mod iter {
        use {Chain, Cloned, Enumerate, Fuse, Peekable, Rev, Zip};
        use {DoubleEndedIterator, ExactSizeIterator, FusedIterator, Iterator};
        use {Extend, FromIterator, IntoIterator};
        fn empty<T>() -> impl Iterator<Item = T>;
        fn once<T>(item: T) -> impl Iterator<Item = T>;
        fn repeat<T>(item: T) -> impl Iterator<Item = T>;
        fn repeat_n<T>(item: T, count: usize) -> impl Iterator<Item = T>;
        fn repeat_with<T>(make: impl FnMut() -> T) -> impl Iterator<Item = T>;
        fn from_fn<T>(make: impl FnMut() -> Option<T>) -> impl Iterator<Item = T>;
        fn successors<T>(first: Option<T>, next: impl FnMut(T) -> Option<T>) -> impl Iterator<Item = T>;
        fn zip<A, B>(one: impl IntoIterator<Item = A>, other: impl IntoIterator<Item = B>) -> impl Iterator<Item = (A, B)>;
    }
    mod marker { use {Copy, PhantomData}; }
    mod mem {
        use {ManuallyDrop, MaybeUninit};
        fn take<T>(place: T) -> T;
        fn replace<T>(place: T, value: T) -> T;
    }
    mod ops { use {ControlFlow, Deref, DerefMut, Index, IndexMut, Range, RangeFrom, RangeFull, RangeInclusive, RangeTo}; }
    mod option { use Option; }
    mod panic { use AssertUnwindSafe; }
    mod path { use {Path, PathBuf}; }
    mod pin { use Pin; }
    mod process { use Command; }
    mod ptr { use NonNull; fn read<T>(from: *const T) -> T; }
    mod rc { use {Rc, Weak}; }
    mod result { use Result; }
    mod slice {
        iterators! { <T> Iter: T; <T> IterMut: T; <T> Chunks: [T]; <T> Windows: [T]; }
        impl<T> Iter<T> { fn as_slice(&self) -> [T]; }
        fn from_ref<T>(item: T) -> [T];
        fn from_raw_parts<T>(start: *const T, length: usize) -> [T];
        fn from_raw_parts_mut<T>(start: *mut T, length: usize) -> [T];
    }
    mod str {
        use {CharIndices, Chars, FromStr};
        fn from_utf8(bytes: &[u8]) -> Result<str, _>;
    }
    mod string { use {String, ToString}; }
    mod sync {
        use {Arc, LazyLock, LockResult, Mutex, MutexGuard, OnceLock, PoisonError, Weak};
        use {RwLock, RwLockReadGuard, RwLockWriteGuard};
        mod mpsc {
            struct Sender<T>;
            struct Receiver<T>;
            impl<T> Receiver<T> {
                fn recv(&self) -> Result<T, _>;
                fn try_recv(&self) -> Result<T, _>;
                fn recv_timeout(&self, limit: Duration) -> Result<T, _>;
                fn iter(&self) -> impl Iterator<Item = T>;
                fn try_iter(&self) -> impl Iterator<Item = T>;
            }
            impl<T> IntoIterator for Receiver<T> { type Item = T; type IntoIter = impl Iterator<Item = T>; }
            fn channel<T>() -> (Sender<T>, Receiver<T>);
        }
    }
    mod task { use Poll; }
    mod thread {
        struct JoinHandle<T>;
        impl<T> JoinHandle<T> { fn join(self) -> Result<T, _>; }
        struct Scope;
        impl Scope { fn spawn<T>(&self, work: impl FnOnce() -> T) -> JoinHandle<T>; }
        fn spawn<T>(work: impl FnOnce() -> T) -> JoinHandle<T>;
        fn scope<T>(work: impl FnOnce(Scope) -> T) -> T;
    }
    mod time { use {Duration, Instant}; }
    mod vec {
        use Vec;
        iterators! { <T> IntoIter: T; <T> Drain: T; }
    }
}
