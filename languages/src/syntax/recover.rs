//! Parses a file so that a syntax error costs only the definition that it is in.
//!
//! In tree-sitter's own recovery one unclosed bracket swallows all that follows. So a damaged file
//! is cut into pieces by its layout, each piece is parsed alone, and a failing one is cut again
//! inside its header. The smallest failing pieces are overwritten with spaces, and the whole is
//! parsed once more. A piece whose errors harm nothing else is left as it is, so valid code that the
//! grammar does not know loses nothing. All this parses at most a fixed multiple of the text.

use std::borrow::Cow;
use std::ops::Range;

use ctxgraph_core::LanguageError;
use ctxgraph_core::facts::Damage;
use tree_sitter::{Language, Node, Tree};

use super::outline::outline;
use super::{attempt, pieces};

/// How many bytes the search may parse: a base, and a multiple of the file's length.
const BUDGET: (usize, usize) = (50_000, 10);
/// What starting the parser costs, in bytes.
const TRIAL_COST: usize = 100;
/// How deep pieces are cut into smaller ones.
const MAX_LEVELS: u32 = 8;
/// How many lines are tried as the end of a header, and how many pieces as the end of a string.
const MAX_TRIES: usize = 6;

/// A tree whose positions are those of the original text. It may still hold small error nodes.
#[derive(Debug)]
#[non_exhaustive]
pub struct Parsed {
    /// The syntax of all that could be parsed.
    pub tree: Tree,
    /// The regions that could not, in order.
    pub damage: Vec<Damage>,
    /// If something was left out of `tree`: what tree-sitter's own recovery made of the whole text.
    pub unmended: Option<Tree>,
}

/// Parses `text`, leaving out what is broken.
///
/// `starts_declaration` tells whether a line, without its indentation, starts a declaration.
pub fn parse(
    grammar: &Language,
    text: &str,
    starts_declaration: fn(&str) -> bool,
) -> Result<Parsed, LanguageError> {
    parse_respelled(grammar, text, starts_declaration, |text| Cow::Borrowed(text))
}

/// The same, but a text with errors is first given to `respell`, which knows the valid syntax that
/// the grammar does not, and keeps every byte's position.
pub(super) fn parse_respelled(
    grammar: &Language,
    original: &str,
    starts_declaration: fn(&str) -> bool,
    respell: impl FnOnce(&str) -> Cow<'_, str>,
) -> Result<Parsed, LanguageError> {
    // A grammar takes a NUL for the end of the file, even in a string or a comment.
    let has_nul = memchr::memchr(0, original.as_bytes()).is_some();
    let original: &str =
        &if has_nul { original.replace('\0', " ").into() } else { Cow::from(original) };
    let is_sound = |tree: &Tree| !tree.root_node().has_error();
    let mut first = attempt::tolerantly(grammar, original.as_bytes())?;
    let text =
        if first.as_ref().is_some_and(is_sound) { original.into() } else { respell(original) };
    if matches!(text, Cow::Owned(_)) && text != original {
        first = attempt::tolerantly(grammar, text.as_bytes())?;
    }
    if let Some(tree) = first.take_if(|tree| is_sound(tree)) {
        return Ok(Parsed { tree, damage: Vec::new(), unmended: None });
    }
    let mut repair = Repair {
        grammar,
        text: &text,
        outline: &outline(&text, first.as_ref()),
        starts_declaration,
        errors: first.as_ref().map(attempt::errors).unwrap_or_default(),
        first,
        mended: text.as_bytes().to_vec(),
        blanked: Vec::new(),
        budget: BUDGET.0 + BUDGET.1 * text.len(),
    };
    repair.region(0..text.len(), &Context::default());
    let Repair { first, mended, mut blanked, .. } = repair;
    let (tree, unmended) = match first {
        Some(tree) if blanked.is_empty() => (Some(tree), None),
        _ => (attempt::tolerantly(grammar, &mended)?, first),
    };
    let tree = tree.ok_or_else(|| LanguageError::new("it has too many syntax errors"))?;
    blanked.extend(attempt::errors(&tree));
    Ok(Parsed { tree, damage: damage(original, blanked), unmended })
}

/// What has to stand around a piece for it to be parsed alone.
#[derive(Default)]
struct Context {
    headers: Vec<u8>,
    closers: Vec<u8>,
    level: u32,
}

struct Repair<'a> {
    grammar: &'a Language,
    text: &'a str,
    /// The text that pieces are found in.
    outline: &'a str,
    starts_declaration: fn(&str) -> bool,
    /// The tree of the text as it is, and its errors.
    first: Option<Tree>,
    errors: Vec<Range<usize>>,
    mended: Vec<u8>,
    blanked: Vec<Range<usize>>,
    budget: usize,
}

impl Repair<'_> {
    /// Mends the pieces of a range. Tells whether any keeps errors that harm nothing else.
    fn region(&mut self, range: Range<usize>, context: &Context) -> bool {
        let all = pieces::split(self.outline, range, self.starts_declaration);
        let failing: Vec<_> =
            all.into_iter().filter(|p| !self.parses(p.clone(), context)).collect();
        let (mut rest, mut tolerated) = (&failing[..], false);
        while let [piece, later @ ..] = rest {
            // A cut inside a long string makes the pieces at both its ends fail.
            let joined = |end: &Range<usize>| self.parses(piece.start..end.end, context);
            rest = match later.iter().take(MAX_TRIES).position(joined) {
                Some(index) => &later[index + 1..],
                None => {
                    tolerated |= self.piece(piece.clone(), context);
                    later
                }
            };
        }
        tolerated
    }

    /// Mends a piece that fails. Tells whether it keeps errors that harm nothing else.
    fn piece(&mut self, piece: Range<usize>, context: &Context) -> bool {
        let Some(code) = pieces::code(self.outline, piece.clone()) else { return true };
        let contained = self.contains_its_errors(&code);
        let recognised = self.first_error_from(code.start).is_none_or(|e| e.start > code.start);
        let Some((body, closers)) = self.open(piece.clone(), context) else {
            if !contained {
                self.blank(piece, &[]);
            }
            return contained;
        };
        let tolerated = context.level < MAX_LEVELS && {
            let headers = [&context.headers, &self.mended[piece.start..body.start]].concat();
            let closers = [&closers[..], b"\n", &context.closers].concat();
            self.region(body.clone(), &Context { headers, closers, level: context.level + 1 })
        };
        if contained && recognised || self.parses(piece.clone(), context) {
            return tolerated || contained;
        }
        if tolerated && contained {
            return true;
        }
        // The piece lacks its own end, which can only be written over something else.
        let inner = pieces::split(self.outline, body.clone(), self.starts_declaration);
        for start in [inner.last().map_or(body.start, |last| last.start), body.start] {
            if self.blank(start..piece.end, &closers) && self.parses(piece.clone(), context) {
                return false;
            }
        }
        self.blank(piece, &[]);
        false
    }

    /// The body of a piece whose header is sound, and the brackets that close that header.
    fn open(&mut self, piece: Range<usize>, context: &Context) -> Option<(Range<usize>, Vec<u8>)> {
        let end = pieces::body_end(self.outline, piece.clone());
        pieces::body_starts(self.outline, piece.start..end).take(MAX_TRIES).find_map(|start| {
            let closers = pieces::closers(self.outline, piece.start..start);
            let sound = self.trial(piece.start..start, &closers, context);
            sound.then_some((start..end, closers))
        })
    }

    /// Whether the first tree has this code as whole nodes, with no error that reaches beyond it.
    fn contains_its_errors(&self, code: &Range<usize>) -> bool {
        let Some(root) = self.first.as_ref().map(Tree::root_node) else { return false };
        let crossed = |at: usize| self.first_error_from(at).is_some_and(|error| error.start < at);
        if crossed(code.start) || crossed(code.end) {
            return false;
        }
        let Some(next) = pieces::next_code(self.outline, code.end) else { return true };
        // If it has swallowed what follows, some node holds its last token and the next one but
        // not its first, or has a token of the code as a child of its own.
        let spanning = |start| root.descendant_for_byte_range(start, next + 1);
        let last = root.descendant_for_byte_range(code.end - 1, code.end);
        let holder = spanning(code.start);
        let is_own = |token: Node<'_>| {
            token.parent() == holder && !matches!(&self.mended[token.byte_range()], b";" | b",")
        };
        holder == spanning(code.end - 1) && !last.is_some_and(is_own)
    }

    /// The first error that ends after `at`.
    fn first_error_from(&self, at: usize) -> Option<&Range<usize>> {
        self.errors.get(self.errors.partition_point(|error| error.end <= at))
    }

    fn parses(&mut self, piece: Range<usize>, context: &Context) -> bool {
        self.trial(piece, &[], context)
    }

    /// Once the budget is spent, every trial fails.
    fn trial(&mut self, range: Range<usize>, closers: &[u8], context: &Context) -> bool {
        let parts = [&context.headers, &self.mended[range], closers, b"\n", &context.closers];
        let cost = TRIAL_COST + parts.iter().map(|part| part.len()).sum::<usize>();
        let Some(left) = self.budget.checked_sub(cost) else { return false };
        self.budget = left;
        attempt::is_valid(self.grammar, &parts.concat())
    }

    /// Overwrites a range with spaces and `closers`, and tells whether they found room.
    fn blank(&mut self, range: Range<usize>, closers: &[u8]) -> bool {
        let mut closers = closers.iter().rev();
        let original = &self.text.as_bytes()[range.clone()];
        for (byte, &was) in self.mended[range.clone()].iter_mut().zip(original).rev() {
            // A token must not start or end inside a character of the original text.
            let closer = (was.is_ascii() && was != b'\n').then(|| closers.next()).flatten();
            *byte = closer.copied().unwrap_or(if was == b'\n' { was } else { b' ' });
        }
        self.blanked.extend(pieces::code(self.outline, range));
        closers.next().is_none()
    }
}

/// The lines of some byte ranges, with those that touch joined.
fn damage(text: &str, mut ranges: Vec<Range<usize>>) -> Vec<Damage> {
    let breaks: Vec<_> = text.trim_end().match_indices('\n').map(|(at, _)| at).collect();
    let line = |at: usize| breaks.partition_point(|&end| end < at) as u32 + 1;
    ranges.sort_by_key(|range| range.start);
    let mut regions: Vec<Damage> = Vec::new();
    for range in ranges {
        let end_line = line(range.end.saturating_sub(1).max(range.start));
        match regions.last_mut() {
            Some(last) if line(range.start) <= last.end_line + 1 => {
                last.end_line = last.end_line.max(end_line);
            }
            _ => regions.push(Damage { line: line(range.start), end_line }),
        }
    }
    regions
}
