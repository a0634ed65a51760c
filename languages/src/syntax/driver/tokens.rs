//! Finds the next token. What it is depends on the parser's state: `/` may divide, or start a
//! regular expression, and `type` may be a keyword or a name.

use super::cursor::Cursor;
use super::scanner::{Memory, Scanner};
use super::stack::Spot;
use super::tables::{END_OF_TEXT, State, Step, Symbol, Tables};

/// The lexer state at the end of an extra that has parts, such as a comment in Rust.
const NO_LEXER: u16 = u16::MAX;

#[derive(Clone, Copy)]
pub(super) struct Token {
    pub(super) symbol: Symbol,
    pub(super) start: u32,
    pub(super) end: u32,
    /// What the scanner knows after it.
    pub(super) memory: Memory,
    /// It starts as a keyword does.
    pub(super) is_like_keyword: bool,
    /// It is not in the text, and only tells that an extra with parts is complete.
    pub(super) ends_extra: bool,
}

impl Token {
    fn new(symbol: Symbol, bytes: std::ops::Range<u32>, memory: Memory) -> Self {
        let (start, end) = (bytes.start, bytes.end);
        Self { symbol, start, end, memory, is_like_keyword: false, ends_extra: false }
    }
}

pub(super) struct Tokens<'a> {
    tables: &'a Tables,
    cursor: Cursor<'a>,
    scanner: Scanner,
    /// The last token that was found, and from where.
    last: Option<(Spot, Token)>,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(tables: &'a Tables, text: &'a str) -> Self {
        Self { tables, cursor: Cursor::new(text), scanner: Scanner::new(tables.raw), last: None }
    }

    /// Whether the grammar's code got all that it asked for, and kept to its room.
    pub(super) fn are_sound(&self) -> bool {
        !self.cursor.was_asked_for_column && !self.scanner.has_overflowed
    }

    /// There is none if the text goes on with nothing that may come here.
    #[inline]
    pub(super) fn next(&mut self, spot: Spot) -> Option<Token> {
        let mode = self.tables.mode(spot.state);
        if mode.lexer == NO_LEXER {
            let nothing = Token::new(END_OF_TEXT, spot.byte..spot.byte, spot.memory);
            return Some(Token { ends_extra: true, ..nothing });
        }
        if let Some((from, token)) = self.last
            && (from.byte, from.memory) == (spot.byte, spot.memory)
            && self.serves(token, from.state, spot.state)
        {
            return Some(token);
        }
        let scanned = (mode.scanner != 0).then(|| self.scanned(spot, mode.scanner)).flatten();
        let token = scanned.or_else(|| self.matched(spot, mode.lexer))?;
        self.last = Some((spot, token));
        Some(token)
    }

    /// Whether a token that was found for one reading of the text is also the next of another.
    fn serves(&self, token: Token, found_in: State, state: State) -> bool {
        let (before, now) = (self.tables.mode(found_in), self.tables.mode(state));
        let is_word = token.symbol == self.tables.raw.word;
        let is_alike = before == now && (!is_word || (found_in == state && !token.is_like_keyword));
        let is_expected = !self.tables.actions(state, token.symbol).is_empty();
        (is_alike && is_expected)
            || ((token.start < token.end || token.symbol == END_OF_TEXT)
                && now.scanner == 0
                && self.tables.is_distinct(state, token.symbol)
                && (!is_word || before.reserved == now.reserved))
    }

    #[inline]
    fn scanned(&mut self, spot: Spot, mode: u16) -> Option<Token> {
        let (symbol, bytes, memory) =
            self.scanner.scan(&mut self.cursor, spot.byte, mode, spot.memory)?;
        // A token that changes nothing would be found for ever.
        let stays = || match self.tables.actions(spot.state, symbol).last().map(|it| it.step()) {
            Some(Step::Shift(next)) => next == spot.state,
            step => matches!(step, Some(Step::ShiftExtra)),
        };
        let is_idle = bytes.end <= spot.byte && memory == spot.memory && stays();
        (!is_idle).then(|| Token::new(symbol, bytes, memory))
    }

    /// The token that the grammar's patterns find.
    #[inline]
    fn matched(&mut self, spot: Spot, mode: u16) -> Option<Token> {
        let raw = self.tables.raw;
        // SAFETY: the mode is the grammar's own, and the pointer is good while it is lent.
        let (symbol, bytes) = self.cursor.lend(spot.byte, |it| unsafe { (raw.lex)(it, mode) })?;
        let mut token = Token::new(symbol, bytes, spot.memory);
        if let Some(lex) = raw.lex_keyword.filter(|_| symbol == raw.word)
            // SAFETY: as above. The search for keywords starts in state 0.
            && let Some((keyword, bytes)) = self.cursor.lend(token.start, |it| unsafe { lex(it, 0) })
        {
            token.is_like_keyword = true;
            let is_expected = || !self.tables.actions(spot.state, keyword).is_empty();
            if bytes.end == token.end
                && (is_expected() || self.tables.is_reserved(spot.state, keyword))
            {
                token.symbol = keyword;
            }
        }
        Some(token)
    }

    /// The same text as a name, for a keyword that turned out to have no place here.
    pub(super) fn as_name(&self, token: Token, state: State) -> Option<Token> {
        let word = self.tables.raw.word;
        let is_keyword = token.is_like_keyword && token.symbol != word;
        (is_keyword && !self.tables.is_reserved(state, token.symbol))
            .then_some(Token { symbol: word, ..token })
    }
}
