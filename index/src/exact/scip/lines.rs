//! Counts lines and columns as an indexer may have. An index never says where its lines end or
//! whether a byte order mark counts, and many do not say what a column is.

use ctxgraph_core::facts::Position;
use scip::types::PositionEncoding;

const MARK: &str = "\u{feff}";

/// What ends a line besides `\n`: for Rust and Go, for Python and Java, for JavaScript, and for C#.
const BREAKS: [&[char]; 4] =
    [&[], &['\r'], &['\r', '\u{2028}', '\u{2029}'], &['\r', '\u{2028}', '\u{2029}', '\u{85}']];

/// How many units of a column a character takes.
type Width = fn(char) -> usize;

/// One way to count in a text.
pub(super) struct Counting<'t> {
    rows: Vec<Row<'t>>,
    /// The columns that a byte order mark takes.
    mark: usize,
}

/// A line as the indexer sees it.
struct Row<'t> {
    text: &'t str,
    /// Where it starts, as the graph counts.
    start: Position,
    /// The byte at which each column starts, then the length. Empty if the text is ASCII.
    offsets: Vec<usize>,
}

/// A range within one line.
pub(super) struct Span<'t> {
    pub position: Position,
    pub before: &'t str,
    pub text: &'t str,
    pub after: &'t str,
}

impl<'t> Counting<'t> {
    /// Each way that makes a difference in this text, the likeliest first. Most texts have one.
    pub fn all(text: &'t str, has_mark: bool, encoding: PositionEncoding) -> Vec<Self> {
        let widths: &[Width] = match encoding {
            PositionEncoding::UTF8CodeUnitOffsetFromLineStart => &[char::len_utf8],
            PositionEncoding::UTF16CodeUnitOffsetFromLineStart => &[char::len_utf16],
            PositionEncoding::UTF32CodeUnitOffsetFromLineStart => &[|_| 1],
            _ if text.is_ascii() && !has_mark => &[|_| 1],
            _ => &[char::len_utf16, char::len_utf8, |_| 1],
        };
        let mut breaks = BREAKS.to_vec();
        breaks.dedup_by_key(|breaks| rows(text, breaks).count());
        let marks: &[&str] = if has_mark { &["", MARK] } else { &[""] };
        let mut all = Vec::new();
        for breaks in breaks {
            for (&width, mark) in widths.iter().flat_map(|w| marks.iter().map(move |m| (w, m))) {
                let row = |(start, text)| Row { text, start, offsets: offsets(text, width) };
                let rows = rows(text, breaks).map(row).collect();
                all.push(Self { rows, mark: mark.chars().map(width).sum() });
            }
        }
        all
    }

    /// `None` if the line is too short, or a column lies inside a character.
    pub fn span(&self, row: usize, start: usize, end: usize) -> Option<Span<'t>> {
        let (start, end) = (self.offset(row, start)?, self.offset(row, end)?);
        let Row { text, start: Position { line, column }, .. } = self.rows[row];
        Some(Span {
            position: Position { line, column: column + start as u32 },
            text: text.get(start..end)?,
            before: &text[..start],
            after: &text[end..],
        })
    }

    pub fn is_end(&self, row: usize, column: usize) -> bool {
        row == self.rows.len() - 1 && self.offset(row, column) == Some(self.rows[row].text.len())
    }

    /// The line of the graph that holds a row, or that would if the text were long enough.
    pub fn line(&self, row: usize) -> usize {
        self.rows.get(row).map_or(row.saturating_add(1), |row| row.start.line as usize)
    }

    fn offset(&self, row: usize, column: usize) -> Option<usize> {
        let column = column.checked_sub(if row == 0 { self.mark } else { 0 })?;
        let Row { text, offsets, .. } = self.rows.get(row)?;
        let offset = if offsets.is_empty() { column } else { *offsets.get(column)? };
        text.is_char_boundary(offset).then_some(offset)
    }
}

fn rows<'t>(text: &'t str, breaks: &[char]) -> impl Iterator<Item = (Position, &'t str)> {
    text.split('\n').zip(1..).flat_map(move |(whole, line)| {
        let whole = whole.strip_suffix('\r').unwrap_or(whole);
        let starts = whole.match_indices(breaks).map(|(at, found)| at + found.len());
        let starts =
            [0].into_iter().chain(starts).map(move |at| Position { line, column: at as u32 });
        starts.zip(whole.split(breaks))
    })
}

fn offsets(text: &str, width: Width) -> Vec<usize> {
    if text.is_ascii() {
        return Vec::new();
    }
    let units = text.char_indices().flat_map(|(at, character)| at..at + width(character));
    units.chain([text.len()]).collect()
}
