//! Our own declarations of the standard library, as far as a repository's types pass through it.
//!
//! The other files of this folder are data, and are never compiled. Together they are one module,
//! which has every type at its top; `std.rs` gives each its path. A member that is left out counts
//! as the library's own, and its result is unknown.

use ctxgraph_core::Prelude;

pub(super) const ARRAY: &str = "array";
pub(super) const SLICE: &str = "slice";
pub(super) const POINTER: &str = "pointer";
pub(super) const TUPLE: &str = "tuple";

/// What `for` takes from a value.
pub(super) const ITEM: &str = "__item";
/// `value[key]`
pub(super) const INDEXED: &str = "__indexed";
/// `value[from..to]`
pub(super) const SLICED: &str = "__sliced";
/// `value.get(from..to)`, where `get` would give one element.
pub(super) const GOT_RANGE: &str = "__get_range";
/// `value?`
pub(super) const UNWRAPPED: &str = "__unwrapped";
/// `value.await`
pub(super) const OUTPUT: &str = "__output";

/// For a method that fills a collection: the hidden one that takes the same arguments, and gives
/// the type that the collection must then have.
pub(super) fn hint_for(method: &str) -> Option<&'static str> {
    match method {
        "push" | "push_back" | "push_front" => Some("__pushed"),
        "insert" => Some("__inserted"),
        "extend" | "extend_from_slice" | "append" => Some("__extended"),
        _ => None,
    }
}

pub(super) fn file() -> Prelude {
    let text = concat!(
        include_str!("traits.rs"),
        include_str!("options.rs"),
        include_str!("iterators.rs"),
        include_str!("collections.rs"),
        include_str!("pointers.rs"),
        include_str!("scalars.rs"),
        include_str!("system.rs"),
        include_str!("std.rs"),
    );
    Prelude::new("", "prelude.rs", text)
}
