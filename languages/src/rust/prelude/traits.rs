// The traits that the language itself relies on, and those that most types have.

trait Deref { type Target; fn deref(&self) -> Self::Target; }
trait DerefMut: Deref { fn deref_mut(&mut self) -> Self::Target; }
trait Index<K> { type Output; fn index(&self, key: K) -> Self::Output; fn __indexed(&self) -> Self::Output; }
trait IndexMut<K>: Index<K> {}
trait Future { type Output; fn __output(self) -> Self::Output; }

trait Clone { fn clone(&self) -> Self; }
trait Copy: Clone {}
trait Default { fn default() -> Self; }
trait From<T> { fn from(value: T) -> Self; }
trait Into<T> { fn into(self) -> T; }
trait TryFrom<T> { type Error; fn try_from(value: T) -> Result<Self, Self::Error>; }
trait TryInto<T> { type Error; fn try_into(self) -> Result<T, Self::Error>; }
trait FromStr { type Err; fn from_str(text: &str) -> Result<Self, Self::Err>; }
trait AsRef<T> { fn as_ref(&self) -> T; }
trait AsMut<T> { fn as_mut(&mut self) -> T; }
trait Borrow<T> { fn borrow(&self) -> T; }
trait BorrowMut<T> { fn borrow_mut(&mut self) -> T; }
trait ToString { fn to_string(&self) -> String; }
trait PartialEq<T = Self> { fn eq(&self, other: T) -> bool; fn ne(&self, other: T) -> bool; }
trait PartialOrd<T = Self> { fn partial_cmp(&self, other: T) -> Option<Ordering>; }
trait Ord {
    fn cmp(&self, other: Self) -> Ordering;
    fn max(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn clamp(self, low: Self, high: Self) -> Self;
}

enum Ordering { Less, Equal, Greater }
impl Ordering {
    fn then(self, other: Self) -> Self;
    fn then_with(self, other: impl FnOnce() -> Self) -> Self;
    fn reverse(self) -> Self;
}

// What any type has, unless it or what it points to has a method of the same name.
impl<T> T {
    fn clone(&self) -> T;
    fn to_owned(&self) -> T;
    fn to_string(&self) -> String;
    fn default() -> T;
    fn from<U>(value: U) -> T;
    fn into<U>(self) -> U;
    fn try_into<U>(self) -> Result<U, _>;
}

fn drop<T>(value: T);
