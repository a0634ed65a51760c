// Values that may be absent, or be errors.

enum Option<T> { None, Some(T) }
enum Result<T, E> { Ok(T), Err(E) }
enum ControlFlow<B, C = ()> { Continue(C), Break(B) }
enum Poll<T> { Ready(T), Pending }
use Option::{None, Some};
use Result::{Err, Ok};

impl<T> IntoIterator for Option<T> { type Item = T; type IntoIter = impl Iterator<Item = T>; }
impl<T, C: FromIterator<T>> FromIterator<Option<T>> for Option<C> {}
impl<T> Option<T> {
    fn __unwrapped(self) -> T;
    fn unwrap(self) -> T;
    fn unwrap_unchecked(self) -> T;
    fn unwrap_or(self, other: T) -> T;
    fn unwrap_or_default(self) -> T;
    fn unwrap_or_else(self, other: impl FnOnce() -> T) -> T;
    fn expect(self, message: &str) -> T;
    fn insert(&mut self, value: T) -> T;
    fn get_or_insert(&mut self, value: T) -> T;
    fn get_or_insert_default(&mut self) -> T;
    fn get_or_insert_with(&mut self, make: impl FnOnce() -> T) -> T;
    fn as_ref(&self) -> Self;
    fn as_mut(&mut self) -> Self;
    fn as_deref(&self) -> Option<<T as Deref>::Target>;
    fn as_deref_mut(&mut self) -> Option<<T as Deref>::Target>;
    fn as_slice(&self) -> [T];
    fn clone(&self) -> Self;
    fn cloned(self) -> Self;
    fn copied(self) -> Self;
    fn take(&mut self) -> Self;
    fn take_if(&mut self, test: impl FnOnce(T) -> bool) -> Self;
    fn replace(&mut self, value: T) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn or_else(self, other: impl FnOnce() -> Self) -> Self;
    fn filter(self, test: impl FnOnce(T) -> bool) -> Self;
    fn inspect(self, look: impl FnOnce(T)) -> Self;
    fn is_some(&self) -> bool;
    fn is_none(&self) -> bool;
    fn is_some_and(self, test: impl FnOnce(T) -> bool) -> bool;
    fn is_none_or(self, test: impl FnOnce(T) -> bool) -> bool;
    fn map<U>(self, change: impl FnOnce(T) -> U) -> Option<U>;
    fn map_or<U>(self, other: U, change: impl FnOnce(T) -> U) -> U;
    fn map_or_else<U>(self, other: impl FnOnce() -> U, change: impl FnOnce(T) -> U) -> U;
    fn and<U>(self, other: Option<U>) -> Option<U>;
    fn and_then<U>(self, next: impl FnOnce(T) -> Option<U>) -> Option<U>;
    fn zip<U>(self, other: Option<U>) -> Option<(T, U)>;
    fn ok_or<E>(self, error: E) -> Result<T, E>;
    fn ok_or_else<E>(self, error: impl FnOnce() -> E) -> Result<T, E>;
    fn flatten(self) -> T;
    fn iter(&self) -> impl Iterator<Item = T>;
    fn iter_mut(&mut self) -> impl Iterator<Item = T>;
}
impl<A, B> Option<(A, B)> { fn unzip(self) -> (Option<A>, Option<B>); }
impl<T, E> Option<Result<T, E>> { fn transpose(self) -> Result<Option<T>, E>; }

impl<T, E> IntoIterator for Result<T, E> { type Item = T; type IntoIter = impl Iterator<Item = T>; }
impl<T, E, C: FromIterator<T>> FromIterator<Result<T, E>> for Result<C, E> {}
impl<T, E> Result<T, E> {
    fn __unwrapped(self) -> T;
    fn unwrap(self) -> T;
    fn unwrap_or(self, other: T) -> T;
    fn unwrap_or_default(self) -> T;
    fn unwrap_or_else(self, other: impl FnOnce(E) -> T) -> T;
    fn unwrap_err(self) -> E;
    fn expect(self, message: &str) -> T;
    fn expect_err(self, message: &str) -> E;
    fn ok(self) -> Option<T>;
    fn err(self) -> Option<E>;
    fn as_ref(&self) -> Self;
    fn as_mut(&mut self) -> Self;
    fn as_deref(&self) -> Result<<T as Deref>::Target, E>;
    fn cloned(self) -> Self;
    fn copied(self) -> Self;
    fn inspect(self, look: impl FnOnce(T)) -> Self;
    fn inspect_err(self, look: impl FnOnce(E)) -> Self;
    fn is_ok(&self) -> bool;
    fn is_err(&self) -> bool;
    fn is_ok_and(self, test: impl FnOnce(T) -> bool) -> bool;
    fn is_err_and(self, test: impl FnOnce(E) -> bool) -> bool;
    fn map<U>(self, change: impl FnOnce(T) -> U) -> Result<U, E>;
    fn map_or<U>(self, other: U, change: impl FnOnce(T) -> U) -> U;
    fn map_or_else<U>(self, other: impl FnOnce(E) -> U, change: impl FnOnce(T) -> U) -> U;
    fn map_err<F>(self, change: impl FnOnce(E) -> F) -> Result<T, F>;
    fn and<U>(self, other: Result<U, E>) -> Result<U, E>;
    fn and_then<U>(self, next: impl FnOnce(T) -> Result<U, E>) -> Result<U, E>;
    fn or<F>(self, other: Result<T, F>) -> Result<T, F>;
    fn or_else<F>(self, other: impl FnOnce(E) -> Result<T, F>) -> Result<T, F>;
    fn flatten(self) -> T;
    fn iter(&self) -> impl Iterator<Item = T>;
}
impl<T, E> Result<Option<T>, E> { fn transpose(self) -> Option<Result<T, E>>; }

impl<B, C> ControlFlow<B, C> { fn __unwrapped(self) -> C; fn break_value(self) -> Option<B>; }
impl<T> Poll<T> { fn __unwrapped(self) -> T; fn map<U>(self, change: impl FnOnce(T) -> U) -> Poll<U>; }
