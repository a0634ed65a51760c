// An adaptor gives just some iterator, since only the type of its items matters.

trait IntoIterator {
    type Item;
    type IntoIter: Iterator<Item = Self::Item>;
    fn into_iter(self) -> Self::IntoIter;
    fn __item(self) -> Self::Item;
}
impl<I: Iterator> IntoIterator for I { type Item = I::Item; type IntoIter = I; }

trait FromIterator<T> { fn from_iter(items: impl IntoIterator<Item = T>) -> Self; }
trait Extend<T> { fn extend(&mut self, items: impl IntoIterator<Item = T>); }
trait DoubleEndedIterator: Iterator { fn next_back(&mut self) -> Option<Self::Item>; }
trait ExactSizeIterator: Iterator { fn len(&self) -> usize; }
trait FusedIterator: Iterator {}

trait Iterator {
    type Item;
    fn __item(self) -> Self::Item;
    fn into_iter(self) -> Self;
    fn by_ref(&mut self) -> Self;
    fn next(&mut self) -> Option<Self::Item>;
    fn next_back(&mut self) -> Option<Self::Item>;
    fn nth(&mut self, at: usize) -> Option<Self::Item>;
    fn nth_back(&mut self, at: usize) -> Option<Self::Item>;
    fn last(self) -> Option<Self::Item>;
    fn min(self) -> Option<Self::Item>;
    fn max(self) -> Option<Self::Item>;
    fn min_by_key<K>(self, key: impl FnMut(Self::Item) -> K) -> Option<Self::Item>;
    fn max_by_key<K>(self, key: impl FnMut(Self::Item) -> K) -> Option<Self::Item>;
    fn min_by(self, order: impl FnMut(Self::Item, Self::Item) -> Ordering) -> Option<Self::Item>;
    fn max_by(self, order: impl FnMut(Self::Item, Self::Item) -> Ordering) -> Option<Self::Item>;
    fn reduce(self, join: impl FnMut(Self::Item, Self::Item) -> Self::Item) -> Option<Self::Item>;
    fn find(&mut self, test: impl FnMut(Self::Item) -> bool) -> Option<Self::Item>;
    fn rfind(&mut self, test: impl FnMut(Self::Item) -> bool) -> Option<Self::Item>;
    fn find_map<U>(&mut self, change: impl FnMut(Self::Item) -> Option<U>) -> Option<U>;
    fn position(&mut self, test: impl FnMut(Self::Item) -> bool) -> Option<usize>;
    fn rposition(&mut self, test: impl FnMut(Self::Item) -> bool) -> Option<usize>;
    fn any(&mut self, test: impl FnMut(Self::Item) -> bool) -> bool;
    fn all(&mut self, test: impl FnMut(Self::Item) -> bool) -> bool;
    fn count(self) -> usize;
    fn size_hint(&self) -> (usize, Option<usize>);
    fn sum<S>(self) -> S;
    fn product<P>(self) -> P;
    fn for_each(self, work: impl FnMut(Self::Item));
    fn try_for_each<R>(&mut self, work: impl FnMut(Self::Item) -> R) -> R;
    fn fold<A>(self, start: A, step: impl FnMut(A, Self::Item) -> A) -> A;
    fn rfold<A>(self, start: A, step: impl FnMut(A, Self::Item) -> A) -> A;
    fn try_fold<A, R>(&mut self, start: A, step: impl FnMut(A, Self::Item) -> R) -> R;
    fn collect<C: FromIterator<Self::Item>>(self) -> C;
    fn partition<C: FromIterator<Self::Item>>(self, test: impl FnMut(Self::Item) -> bool) -> (C, C);
    fn unzip<A, B, C: FromIterator<<Self::Item as __Pair>::First>, D: FromIterator<<Self::Item as __Pair>::Second>>(self) -> (C, D);

    fn rev(self) -> impl Iterator<Item = Self::Item>;
    fn cloned(self) -> impl Iterator<Item = Self::Item>;
    fn copied(self) -> impl Iterator<Item = Self::Item>;
    fn cycle(self) -> impl Iterator<Item = Self::Item>;
    fn fuse(self) -> impl Iterator<Item = Self::Item>;
    fn skip(self, count: usize) -> impl Iterator<Item = Self::Item>;
    fn take(self, count: usize) -> impl Iterator<Item = Self::Item>;
    fn step_by(self, step: usize) -> impl Iterator<Item = Self::Item>;
    fn chain<T: IntoIterator<Item = Self::Item>>(self, other: T) -> impl Iterator<Item = Self::Item>;
    fn filter(self, test: impl FnMut(Self::Item) -> bool) -> impl Iterator<Item = Self::Item>;
    fn skip_while(self, test: impl FnMut(Self::Item) -> bool) -> impl Iterator<Item = Self::Item>;
    fn take_while(self, test: impl FnMut(Self::Item) -> bool) -> impl Iterator<Item = Self::Item>;
    fn inspect(self, look: impl FnMut(Self::Item)) -> impl Iterator<Item = Self::Item>;
    fn enumerate(self) -> impl Iterator<Item = (usize, Self::Item)>;
    fn zip<U>(self, other: impl IntoIterator<Item = U>) -> impl Iterator<Item = (Self::Item, U)>;
    fn map<U>(self, change: impl FnMut(Self::Item) -> U) -> impl Iterator<Item = U>;
    fn filter_map<U>(self, change: impl FnMut(Self::Item) -> Option<U>) -> impl Iterator<Item = U>;
    fn map_while<U>(self, change: impl FnMut(Self::Item) -> Option<U>) -> impl Iterator<Item = U>;
    fn flat_map<U: IntoIterator>(self, change: impl FnMut(Self::Item) -> U) -> impl Iterator<Item = U::Item>;
    fn flatten(self) -> impl Iterator<Item = <Self::Item as IntoIterator>::Item>;
    fn scan<S, U>(self, state: S, step: impl FnMut(S, Self::Item) -> Option<U>) -> impl Iterator<Item = U>;
    fn peekable(self) -> Peekable<Self>;
}

trait __Pair { type First; type Second; }
impl<A, B> __Pair for (A, B) { type First = A; type Second = B; }

struct Peekable<I: Iterator>;
impl<I: Iterator> Iterator for Peekable<I> { type Item = I::Item; }
impl<I: Iterator> Peekable<I> {
    fn peek(&mut self) -> Option<I::Item>;
    fn peek_mut(&mut self) -> Option<I::Item>;
    fn next_if(&mut self, test: impl FnOnce(I::Item) -> bool) -> Option<I::Item>;
    fn next_if_eq<T>(&mut self, value: T) -> Option<I::Item>;
}
struct Enumerate<I: Iterator>;
impl<I: Iterator> Iterator for Enumerate<I> { type Item = (usize, I::Item); }
struct Rev<I: Iterator>;
impl<I: Iterator> Iterator for Rev<I> { type Item = I::Item; }
struct Cloned<I: Iterator>;
impl<I: Iterator> Iterator for Cloned<I> { type Item = I::Item; }
struct Fuse<I: Iterator>;
impl<I: Iterator> Iterator for Fuse<I> { type Item = I::Item; }
struct Zip<A: Iterator, B: Iterator>;
impl<A: Iterator, B: Iterator> Iterator for Zip<A, B> { type Item = (A::Item, B::Item); }
struct Chain<A: Iterator, B>;
impl<A: Iterator, B> Iterator for Chain<A, B> { type Item = A::Item; }

struct Range<T> { start: T, end: T }
struct RangeInclusive<T>;
struct RangeFrom<T> { start: T }
struct RangeTo<T> { end: T }
struct RangeFull;
impl<T> Iterator for Range<T> { type Item = T; }
impl<T> Iterator for RangeInclusive<T> { type Item = T; }
impl<T> Iterator for RangeFrom<T> { type Item = T; }
impl<T> Range<T> { fn contains(&self, item: T) -> bool; fn is_empty(&self) -> bool; fn len(&self) -> usize; }
impl<T> RangeInclusive<T> { fn contains(&self, item: T) -> bool; fn start(&self) -> T; fn end(&self) -> T; }
