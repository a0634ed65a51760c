//! Splits a URL with holes into its head and the segments of its path.

use crate::engine::outline::requests::{Address, Head, Segment};
use crate::engine::resolve::values::{Gap, Part, Text};
use crate::engine::template::{Piece, Template};
use crate::engine::text_role::ROUTE_MARK;
use crate::engine::words;

/// The endings of host names that never leave a machine or its network.
const PRIVATE: [&str; 6] = [".localhost", ".local", ".internal", ".test", ".svc", ".lan"];

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    /// With whether a wrapper's caller wrote it.
    Letter(char, bool),
    Hole(Gap<'a>),
}

impl Token<'_> {
    fn is(self, wanted: char) -> bool {
        matches!(self, Self::Letter(letter, _) if letter == wanted)
    }

    fn is_hole(self) -> bool {
        matches!(self, Self::Hole(_))
    }
}

pub(super) fn has_callers_text(url: &Text<'_>) -> bool {
    url.parts().iter().any(|part| matches!(part, Part::Written { is_callers: true, .. }))
}

/// `None` if it is no URL of HTTP, or if it `is_wrapped` and not the caller's. A client that
/// `is_local` reaches its application under any host's name.
pub(super) fn read(url: &Text<'_>, is_wrapped: bool, is_local: bool) -> Option<Address> {
    let tokens = tokens(url);
    let is_callers = |token: &Token<'_>| matches!(token, Token::Letter(_, true));
    if !url.texts().take(1).all(words::fits_path) || is_wrapped && !tokens.iter().any(is_callers) {
        return None;
    }
    if let Some(mark) = tokens.iter().position(|token| ROUTE_MARK.chars().any(|it| token.is(it))) {
        // `reverse("boat") + "edit/"` is another route's path.
        let name: Template = pieces(&tokens[mark + 1..]).collect();
        return Some(match name.literal().filter(|name| !name.contains('/')) {
            Some(name) => Address { head: Head::Named(name.to_owned()), ..Address::default() },
            None => Address { head: Head::Unknown, is_open: true, ..Address::default() },
        });
    }
    let (head, mut path) = head(&tokens, is_local)?;
    let awaits_field = tokens.iter().any(|it| matches!(it, Token::Hole(Gap::Receiver(_))));
    let mut address = Address { head, awaits_field, ..Address::default() };
    if address.head == Head::Foreign {
        return Some(address);
    }

    // The holes at the end may be a query, one segment, or the rest of the path.
    let written = path.iter().rposition(|token| !token.is_hole()).map_or(0, |last| last + 1);
    let (before, holes) = path.split_at(written);
    let is_attached = before.last().is_some_and(|last| !last.is('/') && !last.is('.'));
    match holes.first() {
        Some(&Token::Hole(gap)) if is_rest(gap, is_attached) => {
            // The wrapper is given more by other callers.
            if is_wrapped && matches!(gap, Gap::Parameter(..)) {
                return None;
            }
            (address.is_open, path) = (true, before);
        }
        Some(_) if is_attached && before.last().is_some_and(is_alphanumeric) => path = before,
        _ => {}
    }
    // An empty URL is the page's own, which is not known.
    address.is_open |= path.is_empty() && (tokens.is_empty() || address.head == Head::Unknown);
    if tokens.is_empty() {
        address.head = Head::Unknown;
    }
    address.ends_in_slash = path.last().is_none_or(|last| last.is('/'));
    let is_all_own = !is_wrapped || path.contains(&Token::Letter('/', true));
    for part in path.split(|token| token.is('/')) {
        if !part.iter().all(|token| token.is('.')) {
            let is_own = is_all_own || part.iter().any(is_callers);
            address.segments.push(Segment { text: pieces(part).collect(), is_own });
        }
    }
    Some(address)
}

/// Up to the query or the fragment. The `{id}` and `:id` that a client fills in are holes.
fn tokens<'a>(url: &Text<'a>) -> Vec<Token<'a>> {
    let mut tokens: Vec<Token<'a>> = Vec::new();
    for &part in url.parts() {
        let (mut rest, is_callers) = match part {
            Part::Written { text, is_callers } => (text, is_callers),
            Part::Hole(gap) => {
                tokens.push(Token::Hole(gap));
                continue;
            }
        };
        while let Some(letter) = rest.chars().next() {
            rest = &rest[letter.len_utf8()..];
            let after_name = rest.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
            let starts_segment = tokens.last().is_some_and(|last| last.is('/'));
            let after_placeholder = match letter {
                '?' | '#' => return tokens,
                '{' => rest.split_once('}').map(|(_, after)| after),
                ':' if starts_segment && after_name.len() < rest.len() => Some(after_name),
                _ => None,
            };
            tokens.push(match after_placeholder {
                Some(_) => Token::Hole(Gap::Unknown),
                None => Token::Letter(letter, is_callers),
            });
            rest = after_placeholder.unwrap_or(rest);
        }
    }
    tokens
}

/// The head, and the path after it.
fn head<'t, 'a>(tokens: &'t [Token<'a>], is_local: bool) -> Option<(Head, &'t [Token<'a>])> {
    let slash = tokens.iter().position(|token| token.is('/')).unwrap_or(tokens.len());
    let (first, rest) = tokens.split_at(slash);
    // `//api/users` is more likely a slash too many than the host `api`.
    let has_domain =
        || rest[2..].iter().take_while(|it| !it.is('/')).any(|it| it.is('.') || it.is_hole());
    let has_host = rest.get(1).is_some_and(|second| second.is('/'))
        && (first.last().is_some_and(|last| last.is(':')) || first.is_empty() && has_domain());
    if !has_host {
        // `${base}/users`, `${base}users` and `${host}:8080/users`
        let holes = tokens.iter().take_while(|token| token.is_hole()).count();
        return match (holes, first.iter().any(|token| token.is(':'))) {
            (0, true) => None,
            (0, false) => Some((Head::Root, tokens)),
            (_, true) => Some((Head::Unknown, rest)),
            // `${protocol}//${host}/users`
            _ if holes == slash && rest.len() > 2 && rest[1].is('/') && rest[2].is_hole() => {
                let after = rest[2..].iter().position(|token| token.is('/'));
                Some((Head::Unknown, after.map_or(&[], |at| &rest[at + 2..])))
            }
            _ => Some((Head::Unknown, &tokens[holes..])),
        };
    }
    let scheme = spelled(first);
    if !["http", "ws", "*"].iter().any(|it| scheme.starts_with(it)) && !scheme.is_empty() {
        return None;
    }
    let after = &rest[2..];
    let (host, path) =
        after.split_at(after.iter().position(|it| it.is('/')).unwrap_or(after.len()));
    let spelling = spelled(host);
    let name = spelling.rsplit('@').next().unwrap_or_default();
    let name = if name.starts_with('[') { "localhost" } else { name.split(':').next()? };
    let name = if name == "*" { name } else { name.trim_end_matches('*') };
    let head = match name {
        // In `"http://localhost" + path`, the hole is no part of the host.
        _ if path.is_empty()
            && host.last().is_some_and(|it| it.is_hole())
            && !name.contains('.') =>
        {
            Head::Unknown
        }
        _ if is_local || name.starts_with("127.") || name.starts_with("localhost.") => Head::Root,
        "localhost" | "0.0.0.0" | "testserver" => Head::Root,
        _ if !name.contains(|c: char| c.is_alphanumeric()) => Head::Unknown,
        _ if !name.contains('.') || PRIVATE.iter().any(|end| name.ends_with(end)) => {
            Head::Service(name.split('.').next()?.to_owned())
        }
        _ => Head::Foreign,
    };
    Some((head, path))
}

/// Whether a hole at the end stands for the rest of the path.
fn is_rest(gap: Gap<'_>, is_attached: bool) -> bool {
    match gap {
        Gap::Parameter(.., name) | Gap::Receiver(name) if is_attached => !words::names_query(name),
        Gap::Parameter(.., name) | Gap::Receiver(name) => {
            words::names_path(name) && !name.to_ascii_lowercase().ends_with("id")
        }
        Gap::Unknown => false,
    }
}

fn is_alphanumeric(token: &Token<'_>) -> bool {
    matches!(token, Token::Letter(letter, _) if letter.is_alphanumeric())
}

/// In small letters, with `*` for a hole.
fn spelled(tokens: &[Token<'_>]) -> String {
    let letter = |token: &Token<'_>| match *token {
        Token::Letter(letter, _) => letter.to_ascii_lowercase(),
        Token::Hole(_) => '*',
    };
    tokens.iter().map(letter).collect()
}

fn pieces(tokens: &[Token<'_>]) -> impl Iterator<Item = Piece> {
    tokens.iter().map(|token| match *token {
        Token::Letter(letter, _) => Piece::Text(letter.into()),
        Token::Hole(_) => Piece::Hole,
    })
}
