//! Tells whether a string is an argument of a call, as a URL is of a request or a route.
//!
//! The graph has only where a call's name stands, so the brackets after it are counted.

use ctxgraph_core::facts::{Position, Region};

use super::text::Text;
use crate::mentions::Layout;

/// A string that starts further than this from a call's name is not taken for its URL.
const MOST_LINES: u32 = 12;
const MOST_BYTES: usize = 2000;

/// Whether the string is a part of the URL that the call at `call` is given.
///
/// It is in `get("/a")`, `get(base + "a")`, `send({url: "/a"})` and `get(format("%s/a", base))`.
/// It is not in `get(url).then("/a")`, `get(url, log("done"))` and `get(url, {accept: "a"})`.
pub(super) fn is_url_of(text: &Text, layout: &Layout, call: Position, string: &Region) -> bool {
    if call >= string.start {
        return call < string.end;
    }
    if string.start.line - call.line > MOST_LINES
        || text.between(call, string.start).len() > MOST_BYTES
    {
        return false;
    }
    let (mut open, mut commas) = (Vec::new(), 0);
    let code = text.bytes(call, string.start).filter(|(at, _)| layout.region_at(*at).is_none());
    for (_, byte) in code {
        match byte {
            b'(' | b'[' | b'{' => open.push(byte),
            // The types in `get<{id: string}[]>(url)` close before the arguments open.
            b')' | b']' | b'}' if open.pop().is_none_or(|it| it == b'(' && open.is_empty()) => {
                return false;
            }
            b',' if open.len() == 1 => commas += 1,
            b'\n' | b';' if open.is_empty() => return false,
            _ => {}
        }
    }
    let has_slash = text.between(string.start, string.end).contains('/');
    match open[..] {
        [b'('] => commas == 0 || has_slash,
        // After a URL and perhaps a method, a slash is more likely in `application/json`.
        [b'(', b'{'] => commas == 0 && has_slash,
        [b'(', b'('] => commas <= 2 && has_slash,
        _ => false,
    }
}
