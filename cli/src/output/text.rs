//! The buffer that answers are written into.
//!
//! Nothing that is written can break a line or steer a terminal: control characters are escaped,
//! and only [`Text::end`] starts a new line.

use std::fmt::{self, Display, Write};

use anstyle::{AnsiColor, Style};

const WRAP_COLUMN: usize = 90;
const MAX_INDENT: usize = 32;

/// Who will read a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reader {
    /// A person at a terminal that shows colours.
    Colour,
    /// A pipe, a file, or a terminal without colours.
    Plain,
    /// A model that called a tool, and so cannot pass flags.
    Tool,
}

/// Lines of text under construction. The methods differ only in colour.
pub struct Text {
    buffer: String,
    reader: Reader,
    /// The length of the current line in bytes, less its colours.
    column: usize,
    /// The levels by which the current line is indented.
    margin: usize,
}

impl Text {
    pub fn new(reader: Reader) -> Self {
        Self { buffer: String::new(), reader, column: 0, margin: 0 }
    }

    pub fn reader(&self) -> Reader {
        self.reader
    }

    pub fn plain(&mut self, value: impl Display) -> &mut Self {
        let start = self.buffer.len();
        // Writing to a string cannot fail.
        let _ = write!(Escaping(&mut self.buffer), "{value}");
        self.column += self.buffer.len() - start;
        self
    }

    /// A symbol's name, or a heading.
    pub fn name(&mut self, value: impl Display) -> &mut Self {
        self.styled(Style::new().bold(), value)
    }

    pub fn path(&mut self, value: impl Display) -> &mut Self {
        self.styled(AnsiColor::Magenta.on_default(), value)
    }

    /// Line numbers.
    pub fn number(&mut self, value: impl Display) -> &mut Self {
        self.styled(AnsiColor::Green.on_default(), value)
    }

    /// What matters less: kinds, summaries, hints.
    pub fn dim(&mut self, value: impl Display) -> &mut Self {
        self.styled(Style::new().dimmed(), value)
    }

    /// What is uncertain or left out.
    pub fn caution(&mut self, value: impl Display) -> &mut Self {
        self.styled(AnsiColor::Yellow.on_default(), value)
    }

    pub fn error(&mut self, value: impl Display) -> &mut Self {
        self.styled(AnsiColor::Red.on_default().bold(), value)
    }

    /// `path:line`.
    pub fn place(&mut self, path: &str, line: u32) -> &mut Self {
        self.path(path).plain(':').number(line)
    }

    /// Two spaces for each level.
    pub fn indent(&mut self, levels: usize) -> &mut Self {
        self.margin = levels.min(MAX_INDENT);
        self.plain("  ".repeat(self.margin))
    }

    /// Writes a separator, then a space, or a break and `indent` if the line has grown long.
    pub fn separate(&mut self, separator: &str, indent: &str) -> &mut Self {
        self.plain(separator);
        if self.column <= WRAP_COLUMN {
            return self.plain(' ');
        }
        let margin = self.margin;
        self.end().indent(margin).plain(indent)
    }

    /// Ends the line.
    pub fn end(&mut self) -> &mut Self {
        self.buffer.push('\n');
        (self.column, self.margin) = (0, 0);
        self
    }

    /// A whole plain line.
    pub fn line(&mut self, value: impl Display) -> &mut Self {
        self.plain(value).end()
    }

    /// The line that follows a list which was cut. Writes nothing if it was not.
    pub fn cut(&mut self, shown: usize, total: usize, plural: &str) -> &mut Self {
        if shown >= total {
            return self;
        }
        self.caution(format_args!("... {shown} of {total} {plural} shown"));
        if self.reader != Reader::Tool {
            self.dim("; --max 0 shows all");
        }
        self.end()
    }

    pub fn as_str(&self) -> &str {
        &self.buffer
    }

    pub fn into_string(self) -> String {
        self.buffer
    }

    fn styled(&mut self, style: Style, value: impl Display) -> &mut Self {
        let style = if self.reader == Reader::Colour { style } else { Style::new() };
        let _ = write!(self.buffer, "{style}");
        self.plain(value);
        let _ = write!(self.buffer, "{style:#}");
        self
    }
}

/// A number with its noun: `1 call`, `2 calls`, `3 classes`.
pub fn count(number: usize, noun: &str) -> String {
    let ending = match number {
        1 => "",
        _ if noun.ends_with('s') || noun.ends_with("ch") => "es",
        _ => "s",
    };
    format!("{number} {noun}{ending}")
}

/// Whether a terminal would obey a character instead of showing it. The controls of text direction
/// count, because they can make a line read as other than it is.
pub(super) fn is_unsafe(character: char) -> bool {
    (character.is_control() && character != '\t')
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

struct Escaping<'a>(&'a mut String);

impl Write for Escaping<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            if is_unsafe(character) {
                self.0.extend(character.escape_default());
            } else {
                self.0.push(character);
            }
        }
        Ok(())
    }
}
