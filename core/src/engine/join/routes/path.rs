//! Puts the parts of a path together, and spells the whole.

use super::served::Piece;
use super::syntax::{parse, push};
use crate::engine::outline::routes::{Fragment, Part, Traits};

/// The whole path, with one slash before each fragment.
///
/// What is not known at the start of the path is taken for the folder that a deployment may put the
/// application in, and is left out. Anywhere else it is a parameter without a name.
pub(super) fn whole(fragments: &[Fragment], traits: Traits) -> Vec<Piece> {
    let mut pieces = vec![Piece::Text("/".to_owned())];
    let mut is_subtree = false;
    for fragment in fragments {
        let is_start = matches!(&pieces[..], [Piece::Text(text)] if text == "/");
        let known = fragment.parts.iter().skip_while(|it| is_start && !matches!(it, Part::Text(_)));
        let hole = if fragment.is_regex { "([^/]+)" } else { "{}" };
        let text: String =
            known.map(|part| if let Part::Text(text) = part { text } else { hole }).collect();
        let text = if fragment.is_regex { text.trim_start_matches('^') } else { &text };
        if text.is_empty() {
            continue;
        }
        is_subtree = text.ends_with('/');
        let own = text.trim_start_matches('/');
        if own.is_empty() && !traits.intersects(Traits::STRICT_SLASHES | Traits::SUBTREE) {
            continue;
        }
        let mut more = parse(own, fragment.is_regex);
        // `{/:id}` has its slash within.
        if let Some(Piece::Text(first)) = more.first_mut() {
            *first = first.trim_start_matches('/').to_owned();
        }
        let is_empty = more.is_empty() && !own.is_empty() && fragment.is_regex;
        if !is_empty && !ends_in_slash(&pieces) {
            push(&mut pieces, Piece::Text("/".to_owned()));
        }
        more.into_iter().for_each(|piece| push(&mut pieces, piece));
    }
    if is_subtree && traits.contains(Traits::SUBTREE) {
        pieces.push(Piece::Rest { name: String::new() });
    }
    pieces
}

/// `users.list`, for the path of a procedure.
pub(super) fn dotted(fragments: &[Fragment]) -> Vec<Piece> {
    let names: Vec<&str> = fragments.iter().filter_map(Fragment::literal).collect();
    vec![Piece::Text(names.join("."))]
}

pub(super) fn spelled(pieces: &[Piece]) -> String {
    let spell = |piece: &Piece| match piece {
        Piece::Text(text) => text.clone(),
        Piece::Parameter { name, is_optional: true, .. } => format!("{{{name}?}}"),
        Piece::Parameter { name, .. } => format!("{{{name}}}"),
        Piece::Rest { name } if name.is_empty() => String::new(),
        Piece::Rest { name } => format!("{{{name}...}}"),
    };
    pieces.iter().map(spell).collect()
}

/// Whether a path is the one that a pattern describes, or lies below a pattern that ends in `*`.
pub(super) fn is_covered(path: &[Piece], pattern: &[Piece]) -> bool {
    let shape = |pieces: &[Piece]| {
        let text = pieces.iter().map(|piece| match piece {
            Piece::Text(text) => text,
            Piece::Parameter { .. } => "{}",
            Piece::Rest { .. } => "",
        });
        format!("{}/", text.collect::<String>().trim_end_matches('/'))
    };
    match pattern.last() {
        Some(Piece::Rest { .. }) => shape(path).starts_with(&shape(pattern)),
        _ => shape(path) == shape(pattern),
    }
}

fn ends_in_slash(pieces: &[Piece]) -> bool {
    matches!(pieces.last(), Some(Piece::Text(text)) if text.ends_with('/'))
}
