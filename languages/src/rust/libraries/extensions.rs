// The methods that the traits of anyhow, eyre, snafu and itertools give to standard types.

trait __Context<T> {
    fn context<C>(self, context: C) -> Result<T, _>;
    fn with_context<C>(self, context: C) -> Result<T, _>;
    fn wrap_err<C>(self, context: C) -> Result<T, _>;
    fn wrap_err_with<C>(self, context: C) -> Result<T, _>;
    fn into_diagnostic(self) -> Result<T, _>;
}
impl<T> __Context<T> for Option<T> {}
impl<T, E> __Context<T> for Result<T, E> {}

trait __Itertools<T> {
    fn collect_vec(self) -> Vec<T>;
    fn dedup(self) -> impl Iterator<Item = T>;
    fn sorted(self) -> impl Iterator<Item = T>;
    fn sorted_by(self, order: impl FnMut(T, T) -> Ordering) -> impl Iterator<Item = T>;
    fn sorted_by_key<K>(self, key: impl FnMut(T) -> K) -> impl Iterator<Item = T>;
    fn unique(self) -> impl Iterator<Item = T>;
    fn unique_by<K>(self, key: impl FnMut(T) -> K) -> impl Iterator<Item = T>;
}
impl<I: Iterator> __Itertools<I::Item> for I {}
