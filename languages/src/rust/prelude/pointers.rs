// Whatever holds one value: pointers, cells, locks and their guards.

macro_rules! pointers {
    ($($name:ident { $($own:tt)* })*) => {$(
        struct $name<T>;
        impl<T> Deref for $name<T> { type Target = T; }
        impl<T> $name<T> { $($own)* }
    )*};
}

macro_rules! shared {
    ($($name:ident)*) => {$(
        pointers! { $name {
            fn new(value: T) -> Self;
            fn clone(&self) -> Self;
            fn as_ref(&self) -> T;
            fn downgrade(this: Self) -> Weak<T>;
            fn make_mut(this: Self) -> T;
            fn get_mut(this: Self) -> Option<T>;
            fn into_inner(this: Self) -> Option<T>;
            fn try_unwrap(this: Self) -> Result<T, Self>;
            fn unwrap_or_clone(this: Self) -> T;
        } }
        impl<T, C: FromIterator<T>> FromIterator<T> for $name<C> {}
    )*};
}
shared!(Rc Arc);

pointers! {
    Box {
        fn new(value: T) -> Self;
        fn pin(value: T) -> Pin<Self>;
        fn clone(&self) -> Self;
        fn as_ref(&self) -> T;
        fn as_mut(&mut self) -> T;
        fn leak(this: Self) -> T;
        fn into_raw(this: Self) -> *mut T;
        fn from_raw(raw: *mut T) -> Self;
    }
    Pin {
        fn new(value: T) -> Self;
        fn new_unchecked(value: T) -> Self;
        fn as_mut(&mut self) -> Self;
        fn as_ref(&self) -> Self;
        fn get_mut(self) -> T;
        fn get_unchecked_mut(self) -> T;
    }
    pointer { fn add(self, count: usize) -> Self; fn sub(self, count: usize) -> Self; fn offset(self, count: isize) -> Self; }
    ManuallyDrop { fn new(value: T) -> Self; fn into_inner(this: Self) -> T; }
    LazyLock { fn new(make: impl FnOnce() -> T) -> Self; }
    LazyCell { fn new(make: impl FnOnce() -> T) -> Self; }
    Ref {}
    RefMut {}
    MutexGuard {}
    RwLockReadGuard {}
    RwLockWriteGuard {}
}
impl<T, C: FromIterator<T>> FromIterator<T> for Box<C> {}
impl<I: Iterator> Iterator for Box<I> { type Item = I::Item; }

enum Cow<T> { Borrowed(T), Owned(T) }
impl<T> Deref for Cow<T> { type Target = T; }
impl<T> Cow<T> { fn into_owned(self) -> T; fn to_mut(&mut self) -> T; fn as_ref(&self) -> T; }

struct Reverse<T>(T);
struct AssertUnwindSafe<T>(T);
struct PhantomData<T>;

struct Weak<T>;
impl<T> Weak<T> { fn upgrade(&self) -> Option<Rc<T>>; }

struct NonNull<T>;
impl<T> NonNull<T> { fn as_ref(&self) -> T; fn as_mut(&mut self) -> T; fn as_ptr(self) -> *mut T; }

macro_rules! cells {
    ($($name:ident { $($own:tt)* })*) => {$(
        struct $name<T>;
        impl<T> $name<T> { fn new(value: T) -> Self; $($own)* }
    )*};
}

cells! {
    Cell {
        fn get(&self) -> T;
        fn take(&self) -> T;
        fn replace(&self, value: T) -> T;
        fn into_inner(self) -> T;
        fn with<R>(&self, work: impl FnOnce(Self) -> R) -> R;
    }
    UnsafeCell { fn get(&self) -> *mut T; fn into_inner(self) -> T; }
    MaybeUninit { fn assume_init(self) -> T; }
    RefCell {
        fn borrow(&self) -> Ref<T>;
        fn borrow_mut(&self) -> RefMut<T>;
        fn try_borrow(&self) -> Result<Ref<T>, _>;
        fn try_borrow_mut(&self) -> Result<RefMut<T>, _>;
        fn get_mut(&mut self) -> T;
        fn take(&self) -> T;
        fn replace(&self, value: T) -> T;
        fn into_inner(self) -> T;
        // Those of a `thread_local!` that holds one.
        fn with<R>(&self, work: impl FnOnce(Self) -> R) -> R;
        fn with_borrow<R>(&self, work: impl FnOnce(T) -> R) -> R;
        fn with_borrow_mut<R>(&self, work: impl FnOnce(T) -> R) -> R;
    }
    Mutex {
        fn lock(&self) -> LockResult<MutexGuard<T>>;
        fn try_lock(&self) -> LockResult<MutexGuard<T>>;
        fn get_mut(&mut self) -> LockResult<T>;
        fn into_inner(self) -> LockResult<T>;
    }
    RwLock {
        fn read(&self) -> LockResult<RwLockReadGuard<T>>;
        fn write(&self) -> LockResult<RwLockWriteGuard<T>>;
        fn get_mut(&mut self) -> LockResult<T>;
        fn into_inner(self) -> LockResult<T>;
    }
    PoisonError { fn into_inner(self) -> T; }
    OnceLock {
        fn get(&self) -> Option<T>;
        fn get_or_init(&self, make: impl FnOnce() -> T) -> T;
        fn into_inner(self) -> Option<T>;
    }
}
type LockResult<T> = Result<T, PoisonError<T>>;
type OnceCell<T> = OnceLock<T>;
