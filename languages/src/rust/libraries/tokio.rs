// A future stands for its output here, as the call of an `async` function does.

use task::spawn;

mod sync {
    use std::sync::{MutexGuard, RwLockReadGuard, RwLockWriteGuard};

    struct Mutex<T>;
    impl<T> Mutex<T> {
        fn new(value: T) -> Self;
        fn lock(&self) -> MutexGuard<T>;
        fn blocking_lock(&self) -> MutexGuard<T>;
    }

    struct RwLock<T>;
    impl<T> RwLock<T> {
        fn new(value: T) -> Self;
        fn read(&self) -> RwLockReadGuard<T>;
        fn write(&self) -> RwLockWriteGuard<T>;
    }

    mod mpsc {
        struct Receiver<T>;
        impl<T> Receiver<T> { fn recv(&mut self) -> Option<T>; }
        type UnboundedReceiver<T> = Receiver<T>;
    }
}

mod task {
    struct JoinHandle<T>;
    impl<T> Future for JoinHandle<T> { type Output = Result<T, _>; }

    fn spawn<T>(work: T) -> JoinHandle<T>;
    fn spawn_blocking<T>(work: impl FnOnce() -> T) -> JoinHandle<T>;
}

mod time {
    use std::time::Duration;

    fn timeout<T>(limit: Duration, work: T) -> Result<T, _>;
}
