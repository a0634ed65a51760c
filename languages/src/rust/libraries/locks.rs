use std::sync::{MutexGuard, RwLockReadGuard, RwLockWriteGuard};

struct Mutex<T>;
impl<T> Mutex<T> {
    fn new(value: T) -> Self;
    fn lock(&self) -> MutexGuard<T>;
    fn try_lock(&self) -> Option<MutexGuard<T>>;
    fn get_mut(&mut self) -> T;
    fn into_inner(self) -> T;
}

struct RwLock<T>;
impl<T> RwLock<T> {
    fn new(value: T) -> Self;
    fn read(&self) -> RwLockReadGuard<T>;
    fn write(&self) -> RwLockWriteGuard<T>;
    fn get_mut(&mut self) -> T;
    fn into_inner(self) -> T;
}
