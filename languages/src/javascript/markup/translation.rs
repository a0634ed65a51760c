//! A file's script with its templates appended as code, and the way back to the file as saved.

use ctxgraph_core::facts::{Damage, Def, DefFlags, Facts, Position, Region, RegionKind, Span};

use super::Bytes;

/// Some bytes of the appended code that stand for something in the source.
pub(super) struct Piece {
    pub(super) bytes: Bytes,
    pub(super) from: usize,
    /// Each of its bytes is one of the source. Otherwise all stand for the byte `from`.
    pub(super) is_copy: bool,
}

#[derive(Default)]
pub(in crate::javascript) struct Translation {
    /// Up to the length of the source, each byte is where it is in the source.
    pub(in crate::javascript) script: String,
    /// In order.
    pub(super) pieces: Vec<Piece>,
    /// The rest are in bytes of the source.
    pub(super) regions: Vec<(RegionKind, Bytes)>,
    /// The strings that hold templates, in order.
    pub(super) claimed: Vec<Bytes>,
    pub(super) keywords: Vec<usize>,
    pub(super) damage: Vec<Bytes>,
    /// The markup is broken, so what was taken for text may be code.
    pub(super) is_garbled: bool,
}

impl Translation {
    pub(super) fn new(script: String) -> Self {
        Self { script, ..Self::default() }
    }

    /// Turns the facts of the script into those of the source. What only glue code says is dropped.
    pub(in crate::javascript) fn relocate(self, source: &str, facts: &mut Facts) {
        let map = Map::new(&self, source);
        let relocate = |at: &mut Position| map.position(*at).map(|found| *at = found).is_some();
        facts.sites.retain_mut(|site| relocate(&mut site.position));
        facts.quotes.retain_mut(|quote| relocate(&mut quote.position));
        facts.locals.retain_mut(relocate);
        facts
            .regions
            .retain_mut(|region| map.region(region).map(|found| *region = found).is_some());
        facts.defs.iter_mut().for_each(|def| map.definition(def));
        for damage in &mut facts.damage {
            (damage.line, damage.end_line) = (map.line(damage.line), map.line(damage.end_line));
            damage.end_line = damage.end_line.max(damage.line);
        }

        let at = |byte| map.source.position(byte);
        if !self.is_garbled {
            let region =
                |(kind, bytes): &(_, Bytes)| Region::new(*kind, at(bytes.start), at(bytes.end));
            facts.regions.extend(self.regions.iter().map(region));
            facts.locals.extend(self.keywords.iter().map(|&byte| at(byte)));
        }
        facts.damage.extend(self.damage.iter().map(|bytes| Damage {
            line: at(bytes.start).line,
            end_line: at(bytes.end.saturating_sub(1).max(bytes.start)).line,
        }));
        facts.damage.sort_by_key(|damage| damage.line);
        facts.damage.dedup_by(|next, last| {
            let touches = next.line <= last.end_line + 1;
            last.end_line = last.end_line.max(if touches { next.end_line } else { 0 });
            touches
        });
    }
}

/// Where each line of a text starts.
struct Lines(Vec<usize>);

impl Lines {
    fn of(text: &str) -> Self {
        let breaks = text.match_indices('\n').map(|(at, _)| at + 1).filter(|&at| at < text.len());
        Self(std::iter::once(0).chain(breaks).collect())
    }

    fn position(&self, byte: usize) -> Position {
        let line = self.0.partition_point(|&start| start <= byte);
        Position { line: line as u32, column: (byte - self.0[line - 1]) as u32 }
    }

    fn byte(&self, at: Position) -> usize {
        self.0[(at.line as usize).clamp(1, self.0.len()) - 1] + at.column as usize
    }
}

struct Map<'a> {
    translation: &'a Translation,
    script: Lines,
    source: Lines,
    source_length: usize,
}

impl<'a> Map<'a> {
    fn new(translation: &'a Translation, source: &str) -> Self {
        let script = Lines::of(&translation.script);
        Self { translation, script, source: Lines::of(source), source_length: source.len() }
    }

    /// The first piece that ends after a byte of the script.
    fn piece_from(&self, byte: usize) -> Option<&Piece> {
        let pieces = &self.translation.pieces;
        pieces.get(pieces.partition_point(|piece| piece.bytes.end <= byte))
    }

    /// The byte of the source that a byte of the script is a copy of.
    fn copied(&self, byte: usize) -> Option<usize> {
        if byte <= self.source_length {
            return Some(byte);
        }
        let piece = self.piece_from(byte).filter(|piece| piece.is_copy)?;
        Some(piece.from + byte.checked_sub(piece.bytes.start)?)
    }

    fn position(&self, at: Position) -> Option<Position> {
        let byte = self.script.byte(at);
        let respelt = || self.piece_from(byte).filter(|piece| piece.bytes.start <= byte);
        let from = self.copied(byte).or_else(|| Some(respelt()?.from))?;
        Some(self.source.position(from))
    }

    /// The line of the source that a line of the script starts on, or that comes next.
    fn line(&self, line: u32) -> u32 {
        let byte = self.script.byte(Position { line, column: 0 });
        let from = self.copied(byte).or_else(|| Some(self.piece_from(byte)?.from));
        self.source.position(from.unwrap_or(self.source_length)).line
    }

    fn region(&self, region: &Region) -> Option<Region> {
        let (start, end) = (self.script.byte(region.start), self.script.byte(region.end));
        let claimed = &self.translation.claimed;
        let template = claimed.get(claimed.partition_point(|bytes| bytes.end <= start));
        if template.is_some_and(|template| template.start < end) {
            return None;
        }
        let (start, last) = (self.copied(start)?, self.copied(end.checked_sub(1)?)?);
        let [start, end] = [start, last + 1].map(|byte| self.source.position(byte));
        (start <= end).then(|| Region::new(region.kind, start, end))
    }

    fn definition(&self, def: &mut Def) {
        for base in &mut def.bases {
            let name = self.position(Position { line: base.line, column: base.column });
            Position { line: base.line, column: base.column } =
                name.unwrap_or(Position { line: 1, column: 0 });
        }
        if def.span.name.line <= self.source.0.len() as u32
            && def.span.end_line <= self.source.0.len() as u32
        {
            return;
        }
        let Some(name) = self.position(def.span.name) else {
            (def.flags, def.span) = (def.flags | DefFlags::HIDDEN, Span::default());
            return;
        };
        def.span.name = name;
        def.span.start_line = self.line(def.span.start_line).min(name.line);
        def.span.end_line = self.line(def.span.end_line).max(name.line);
    }
}
