// Numbers, characters and strings.

macro_rules! numbers {
    ($($name:ident)*) => {$(
        struct $name;
        impl Deref for $name { type Target = __Number<$name>; }
    )*};
}
numbers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64);

// What all numbers share.
struct __Number<N>;
impl<N> __Number<N> {
    fn min(self, other: N) -> N;
    fn max(self, other: N) -> N;
    fn clamp(self, low: N, high: N) -> N;
    fn abs(self) -> N;
    fn pow(self, power: u32) -> N;
    fn div_ceil(self, other: N) -> N;
    fn saturating_add(self, other: N) -> N;
    fn saturating_sub(self, other: N) -> N;
    fn saturating_mul(self, other: N) -> N;
    fn wrapping_add(self, other: N) -> N;
    fn wrapping_sub(self, other: N) -> N;
    fn wrapping_mul(self, other: N) -> N;
    fn checked_add(self, other: N) -> Option<N>;
    fn checked_sub(self, other: N) -> Option<N>;
    fn checked_mul(self, other: N) -> Option<N>;
    fn checked_div(self, other: N) -> Option<N>;
    fn cmp(&self, other: N) -> Ordering;
    fn total_cmp(&self, other: N) -> Ordering;
}

struct bool;
impl bool {
    fn then<T>(self, make: impl FnOnce() -> T) -> Option<T>;
    fn then_some<T>(self, value: T) -> Option<T>;
}

struct char;
impl char { fn len_utf8(self) -> usize; fn is_whitespace(self) -> bool; }

struct str;
impl str {
    fn __sliced(&self) -> str;
    fn __get_range<K>(&self, range: K) -> Option<str>;
    fn get<K>(&self, range: K) -> Option<str>;
    fn len(&self) -> usize;
    fn is_empty(&self) -> bool;
    fn as_bytes(&self) -> [u8];
    fn as_ref(&self) -> str;
    fn parse<T>(&self) -> Result<T, <T as FromStr>::Err>;
    fn contains<P>(&self, pattern: P) -> bool;
    fn starts_with<P>(&self, pattern: P) -> bool;
    fn ends_with<P>(&self, pattern: P) -> bool;
    fn find<P>(&self, pattern: P) -> Option<usize>;
    fn rfind<P>(&self, pattern: P) -> Option<usize>;
    fn trim(&self) -> str;
    fn trim_start(&self) -> str;
    fn trim_end(&self) -> str;
    fn trim_matches<P>(&self, pattern: P) -> str;
    fn trim_start_matches<P>(&self, pattern: P) -> str;
    fn trim_end_matches<P>(&self, pattern: P) -> str;
    fn strip_prefix<P>(&self, pattern: P) -> Option<str>;
    fn strip_suffix<P>(&self, pattern: P) -> Option<str>;
    fn split_at(&self, at: usize) -> (str, str);
    fn split_once<P>(&self, pattern: P) -> Option<(str, str)>;
    fn rsplit_once<P>(&self, pattern: P) -> Option<(str, str)>;
    fn lines(&self) -> impl Iterator<Item = str>;
    fn split_whitespace(&self) -> impl Iterator<Item = str>;
    fn split<P>(&self, pattern: P) -> impl Iterator<Item = str>;
    fn rsplit<P>(&self, pattern: P) -> impl Iterator<Item = str>;
    fn split_inclusive<P>(&self, pattern: P) -> impl Iterator<Item = str>;
    fn split_terminator<P>(&self, pattern: P) -> impl Iterator<Item = str>;
    fn splitn<P>(&self, count: usize, pattern: P) -> impl Iterator<Item = str>;
    fn rsplitn<P>(&self, count: usize, pattern: P) -> impl Iterator<Item = str>;
    fn matches<P>(&self, pattern: P) -> impl Iterator<Item = str>;
    fn match_indices<P>(&self, pattern: P) -> impl Iterator<Item = (usize, str)>;
    fn bytes(&self) -> impl Iterator<Item = u8>;
    fn chars(&self) -> Chars;
    fn char_indices(&self) -> CharIndices;
    fn to_owned(&self) -> String;
    fn to_string(&self) -> String;
    fn to_lowercase(&self) -> String;
    fn to_uppercase(&self) -> String;
    fn to_ascii_lowercase(&self) -> String;
    fn to_ascii_uppercase(&self) -> String;
    fn repeat(&self, count: usize) -> String;
    fn replace<P>(&self, pattern: P, with: &str) -> String;
    fn replacen<P>(&self, pattern: P, with: &str, count: usize) -> String;
}

struct Chars;
impl Iterator for Chars { type Item = char; }
impl Chars { fn as_str(&self) -> str; }
struct CharIndices;
impl Iterator for CharIndices { type Item = (usize, char); }

struct String;
impl Deref for String { type Target = str; }
impl String {
    fn new() -> String;
    fn with_capacity(size: usize) -> String;
    fn from_utf8(bytes: Vec<u8>) -> Result<String, _>;
    fn from_utf8_lossy(bytes: &[u8]) -> Cow<str>;
    fn clone(&self) -> String;
    fn as_str(&self) -> str;
    fn into_bytes(self) -> Vec<u8>;
    fn pop(&mut self) -> Option<char>;
}
