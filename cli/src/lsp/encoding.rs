//! The units in which an editor counts the characters of a line.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Encoding {
    Utf8,
    Utf16,
    Utf32,
}

impl Encoding {
    /// The first that the editor offers. Every editor knows UTF-16.
    pub fn choose<'a>(mut offered: impl Iterator<Item = &'a str>) -> Self {
        let known = [Self::Utf8, Self::Utf16, Self::Utf32];
        offered
            .find_map(|name| known.into_iter().find(|it| it.name() == name))
            .unwrap_or(Self::Utf16)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Utf8 => "utf-8",
            Self::Utf16 => "utf-16",
            Self::Utf32 => "utf-32",
        }
    }

    /// A position past the end is the end, and one within a character is that character's start.
    pub fn to_bytes(self, line: &str, units: u32) -> usize {
        let mut seen = 0;
        let is_past = |&(_, character): &(usize, char)| {
            seen += self.width(character);
            seen > units as usize
        };
        line.char_indices().find(is_past).map_or(line.len(), |(offset, _)| offset)
    }

    pub fn to_units(self, line: &str, bytes: u32) -> u32 {
        match line.get(..bytes as usize) {
            Some(before) if self != Self::Utf8 && !before.is_ascii() => {
                before.chars().map(|character| self.width(character) as u32).sum()
            }
            _ => bytes,
        }
    }

    fn width(self, character: char) -> usize {
        match self {
            Self::Utf8 => character.len_utf8(),
            Self::Utf16 => character.len_utf16(),
            Self::Utf32 => 1,
        }
    }
}
