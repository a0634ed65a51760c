//! A string of which only some parts are known: `"/users/" + id` is `/users/{}`.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Two texts never follow each other, nor two holes.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Template(Vec<Piece>);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) enum Piece {
    Text(String),
    /// Any text.
    Hole,
}

impl Template {
    pub(crate) fn text(text: &str) -> Self {
        [Piece::Text(text.to_owned())].into_iter().collect()
    }

    pub(crate) fn pieces(&self) -> &[Piece] {
        &self.0
    }

    /// Its text, if it has no hole.
    pub(crate) fn literal(&self) -> Option<&str> {
        match &self.0[..] {
            [] => Some(""),
            [Piece::Text(text)] => Some(text),
            _ => None,
        }
    }
}

impl FromIterator<Piece> for Template {
    fn from_iter<I: IntoIterator<Item = Piece>>(pieces: I) -> Self {
        let mut all = Vec::new();
        for piece in pieces {
            match (all.last_mut(), piece) {
                (_, Piece::Text(text)) if text.is_empty() => {}
                (Some(Piece::Text(last)), Piece::Text(text)) => last.push_str(&text),
                (Some(Piece::Hole), Piece::Hole) => {}
                (_, piece) => all.push(piece),
            }
        }
        Self(all)
    }
}

impl fmt::Display for Template {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|piece| match piece {
            Piece::Text(text) => out.write_str(text),
            Piece::Hole => out.write_str("{}"),
        })
    }
}
