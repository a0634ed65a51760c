//! Reads a path in the spelling of any framework.
//!
//! The spellings do not collide, so one reader serves all. Only a regular expression must be named.
//!
//! | Means | Written |
//! |---|---|
//! | `{id}` | `:id`, `:id(\d+)`, `:id{[0-9]+}`, `:id<int>`, `{id}`, `{id:int}`, `<int:id>`, `(?P<id>\d+)` |
//! | `{id?}` | `/:id?`, `{/:id}`, `/{id?}` |
//! | `{path...}` | `*`, `*path`, `:path*`, `{*path}`, `{path...}`, `{path:path}`, `<path:path>`, `(.*)` |

use super::served::{Accepts, Piece};

/// The name of a `*` that has none.
const REST: &str = "rest";

pub(super) fn parse(text: &str, is_regex: bool) -> Vec<Piece> {
    let mut reader = Reader { rest: text, pieces: Vec::new() };
    while let Some(next) = reader.rest.chars().next() {
        if is_regex { reader.regex_step(next) } else { reader.step(next) }
    }
    reader.pieces
}

/// Adds a piece, so that two texts never follow each other.
pub(super) fn push(pieces: &mut Vec<Piece>, piece: Piece) {
    match (pieces.last_mut(), piece) {
        (_, Piece::Text(text)) if text.is_empty() => {}
        (Some(Piece::Text(text)), Piece::Text(more)) => text.push_str(&more),
        (_, piece) => pieces.push(piece),
    }
}

struct Reader<'t> {
    rest: &'t str,
    pieces: Vec<Piece>,
}

impl<'t> Reader<'t> {
    fn step(&mut self, next: char) {
        let after = &self.rest[next.len_utf8()..];
        match next {
            ':' if self.may_start_parameter() && after.starts_with(is_word) => self.colon(),
            '*' => {
                self.rest = self.rest.trim_start_matches('*');
                let name = self.word();
                self.add(rest(name));
            }
            '{' | '<' | '(' => match self.bracketed() {
                Some(inside) if next == '{' => self.braces(inside),
                Some(inside) if next == '<' => self.angles(inside),
                Some(inside) => self.add(constrained("", inside)),
                None => self.literal(next),
            },
            '\\' => {
                self.rest = after.trim_start_matches('\\');
                self.rest.chars().next().into_iter().for_each(|escaped| self.literal(escaped));
            }
            _ => self.literal(next),
        }
    }

    /// The colon of `/books/{id}:lend` and of `/books:batchGet` is text.
    fn may_start_parameter(&self) -> bool {
        match self.pieces.last() {
            Some(Piece::Text(text)) => text.ends_with(['/', '-', '.', '@', '_', '~']),
            last => last.is_none(),
        }
    }

    fn colon(&mut self) {
        self.rest = &self.rest[1..];
        let name = self.word();
        let has_pattern = self.rest.starts_with(['(', '<'])
            || self.rest.strip_prefix('{').is_some_and(|group| !is_optional_group(group));
        let pattern = has_pattern.then(|| self.bracketed()).flatten();
        let piece = constrained(name, pattern.unwrap_or(""));
        let piece = match () {
            () if self.skip('?') => optional(piece),
            () if self.skip('*') || self.skip('+') => rest(name),
            () => piece,
        };
        self.add(piece);
    }

    fn braces(&mut self, inside: &str) {
        if is_optional_group(inside) {
            // Brackets within it stay text, so that no path nests without limit.
            let flat = inside.replace(['{', '}'], "");
            return parse(&flat, false).into_iter().for_each(|piece| self.add(optional(piece)));
        }
        let (name, pattern) = inside.split_once(':').unwrap_or((inside, ""));
        let piece = match (name.strip_suffix("..."), name.strip_suffix('?')) {
            _ if name == "$" => return,
            (Some(name), _) => rest(name),
            (_, Some(name)) => optional(constrained(name, pattern)),
            _ => constrained(name.trim(), pattern.trim()),
        };
        self.add(piece);
    }

    fn angles(&mut self, inside: &str) {
        let (converter, name) = inside.rsplit_once(':').unwrap_or(("", inside));
        let choices = converter.strip_prefix("any(").and_then(|list| list.strip_suffix(')'));
        let choices = choices.map(|list| list.replace(',', "|").replace([' ', '"', '\''], ""));
        let converter = converter.split('(').next().unwrap_or(converter);
        self.add(constrained(name, choices.as_deref().unwrap_or(converter)));
    }

    fn regex_step(&mut self, next: char) {
        let start = self.rest;
        let piece = match next {
            '^' | '$' => return self.rest = &start[1..],
            '(' => match self.bracketed() {
                Some(group) => regex_group(group),
                None => return self.literal(next),
            },
            '[' | '.' | '\\' if self.skip_class() => {
                constrained("", &start[..start.len() - self.rest.len()])
            }
            _ => {
                self.rest = start.trim_start_matches('\\');
                let Some(one) = self.rest.chars().next() else { return };
                self.rest = &self.rest[one.len_utf8()..];
                Piece::Text(one.to_string())
            }
        };
        match (self.skip('?'), piece) {
            (true, Piece::Text(text)) if text != "/" => {}
            (true, piece) => self.add(optional(piece)),
            (false, piece) => self.add(piece),
        }
    }

    /// Skips `[a-z]+`, `\d{4}` or `.*`.
    fn skip_class(&mut self) -> bool {
        let unescaped = self.rest.trim_start_matches('\\');
        let after = match self.rest.as_bytes() {
            [b'[', ..] => self.rest.split_once(']').map(|(_, after)| after),
            [b'.', b'*' | b'+', ..] => Some(&self.rest[1..]),
            [b'\\', ..] => unescaped.strip_prefix(['d', 'w', 'S']),
            _ => None,
        };
        let Some(after) = after else { return false };
        self.rest = after.trim_start_matches(['*', '+']);
        if self.rest.starts_with('{') {
            self.bracketed();
        }
        true
    }

    /// Takes what lies between the bracket that comes next and its partner.
    fn bracketed(&mut self) -> Option<&'t str> {
        let open = *self.rest.as_bytes().first()?;
        let close = if open == b'(' { b')' } else { open + 2 };
        let mut depth = 0;
        let end = self.rest.bytes().position(|byte| {
            depth += i32::from(byte == open) - i32::from(byte == close);
            depth == 0
        })?;
        let inside = &self.rest[1..end];
        self.rest = &self.rest[end + 1..];
        Some(inside)
    }

    fn word(&mut self) -> &'t str {
        let (word, rest) =
            self.rest.split_at(self.rest.find(|c| !is_word(c)).unwrap_or(self.rest.len()));
        self.rest = rest;
        word
    }

    fn skip(&mut self, mark: char) -> bool {
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn literal(&mut self, next: char) {
        self.rest = &self.rest[next.len_utf8()..];
        self.add(Piece::Text(next.to_string()));
    }

    fn add(&mut self, piece: Piece) {
        // In `(?:/(?P<page>\d+))?` the slash is inside the group.
        if let Piece::Parameter { name, .. } | Piece::Rest { name } = &piece
            && let Some(bare) = name.strip_prefix('/')
        {
            push(&mut self.pieces, Piece::Text("/".to_owned()));
            let mut piece = piece.clone();
            if let Piece::Parameter { name, .. } | Piece::Rest { name } = &mut piece {
                bare.clone_into(name);
            }
            return self.pieces.push(piece);
        }
        push(&mut self.pieces, piece);
    }
}

fn regex_group(group: &str) -> Piece {
    let named = |text: &'_ str| {
        let (name, pattern) =
            text.strip_prefix("?P<").or(text.strip_prefix("?<"))?.split_once('>')?;
        Some((name.to_owned(), pattern.to_owned()))
    };
    if let Some((name, pattern)) = named(group) {
        return constrained(&name, &pattern);
    }
    let pattern = group.strip_prefix("?:").unwrap_or(group);
    if pattern.chars().all(|c| is_word(c) || "/-".contains(c)) {
        return Piece::Text(pattern.to_owned());
    }
    let inner = pattern.trim_matches('/').strip_prefix('(').and_then(|it| it.strip_suffix(')'));
    match inner.and_then(named) {
        Some((name, inner)) if pattern.starts_with('/') => constrained(&format!("/{name}"), &inner),
        Some((name, inner)) => constrained(&name, &inner),
        None => constrained("", pattern),
    }
}

/// A parameter that a converter or a regular expression restricts.
fn constrained(name: &str, pattern: &str) -> Piece {
    let pattern = pattern.trim_start_matches('^').trim_end_matches('$').replace("\\\\", "\\");
    let repeats = |class: &str| {
        let count = pattern.strip_prefix(class);
        count.is_some_and(|count| count.chars().all(|c| c.is_ascii_digit() || "+*{},".contains(c)))
    };
    let is_choice = |choice: &str| choice.chars().all(|c| is_word(c) || c == '-');
    let accepts = match &*pattern {
        "path" | ".*" | ".+" | ".*?" | ".+?" | "*" => return rest(name),
        "" | "str" | "string" | "slug" | "[^/]+" | "[^/.]+" => Accepts::Anything,
        "int" | "integer" => Accepts::Digits,
        "uuid" | "guid" => Accepts::Uuid,
        _ if repeats("\\d") || repeats("[0-9]") => Accepts::Digits,
        _ if pattern.contains('|') && pattern.split('|').all(is_choice) => {
            Accepts::OneOf(pattern.split('|').map(str::to_owned).collect())
        }
        _ => Accepts::Some,
    };
    Piece::Parameter { name: name.to_owned(), accepts, is_optional: false }
}

fn rest(name: &str) -> Piece {
    Piece::Rest { name: if name.is_empty() { REST } else { name }.to_owned() }
}

fn optional(mut piece: Piece) -> Piece {
    if let Piece::Parameter { is_optional, .. } = &mut piece {
        *is_optional = true;
    }
    piece
}

/// `{/:id}`, `{.:format}` and `{*path}`, without the brace.
fn is_optional_group(inside: &str) -> bool {
    inside.starts_with(['/', ':', '*']) || inside.starts_with(".:")
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

#[cfg(test)]
mod tests {
    use super::super::path::spelled;
    use super::*;

    #[test]
    fn every_spelling_gives_the_same_form() {
        for (written, form) in [
            ("/a/:id/b", "/a/{id}/b"),
            (r"/a/:id(\\d+)/:from-:to", "/a/{id}/{from}-{to}"),
            ("/:id{[0-9]{3}}/x", "/{id}/x"),
            ("/a/:id<int>?", "/a/{id?}"),
            ("/a{/:id}", "/a/{id?}"),
            ("/a/{*path}", "/a/{path...}"),
            ("/a/*", "/a/{rest...}"),
            ("/a/{p:path}", "/a/{p...}"),
            ("/a/<path:p>", "/a/{p...}"),
            ("/<any(a, b):kind>/<tag>.<slug:fmt>", "/{kind}/{tag}.{fmt}"),
            ("/books/{id}:lend", "/books/{id}:lend"),
            ("/{$}", "/"),
            ("/{open/<é(", "/{open/<é("),
        ] {
            assert_eq!(spelled(&parse(written, false)), form, "{written}");
        }
    }

    #[test]
    fn a_regular_expression_gives_its_groups() {
        for (written, form) in [
            (r"^a/(?P<year>[0-9]{4})/(?P<slug>[\w-]+)/?$", "a/{year}/{slug}/"),
            (r"^feed\.xml$", "feed.xml"),
            (r"^a/(\d+)/\w+/(?P<p>.*)$", "a/{}/{}/{p...}"),
            (r"^list(?:/(?P<page>\d+))?$", "list/{page?}"),
            (r"^(a\", "(a"),
        ] {
            assert_eq!(spelled(&parse(written, true)), form, "{written}");
        }
    }
}
