//! Classes the mentions in an indexed file, by what the graph and the extractor know of each place.
//!
//! Only positive evidence closes a mention: an edge, a mark, a local, a comment. So whatever the
//! resolver or an extractor misses comes out open.

use ctxgraph_core::answer::{Kin, Sought, Why};
use ctxgraph_core::engine::{Mark, Meaning};
use ctxgraph_core::facts::{Damage, Position, Region, RegionKind};
use ctxgraph_core::graph::{Confidence, EdgeKind};
use rustc_hash::{FxHashMap, FxHashSet};

use super::class::Class;
use super::layout::Layout;
use super::occurrences::Occurrence;
use super::wording::Surroundings;
use crate::Result;
use crate::store::Part;

/// How a file's language stands to the subject's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reach {
    Same,
    /// Another language, whose code can name only its own definitions.
    Never,
    /// Another language that may name the subject, as Kotlin names a Java class. To its resolver
    /// the subject looks like a package's.
    Unseen,
}

/// All that is known about one name in one file.
pub(super) struct Evidence<'a> {
    sought: &'a Sought<'a>,
    path: &'a str,
    reach: Reach,
    damage: &'a [Damage],
    layout: Layout,
    /// By position.
    marks: Vec<Mark>,
    /// Where an edge to a definition of the name starts, with the surest such edge.
    bound: FxHashMap<Position, Confidence>,
    /// Where a definition of the name stands.
    defined: FxHashSet<Position>,
    /// The lines on which a definition of the name is a base, where a plugin gives no column.
    bases: FxHashSet<u32>,
    /// The class of the last opening tag, which its closing tag shares.
    last_tag: Option<Class>,
}

impl<'a> Evidence<'a> {
    pub fn new(
        sought: &'a Sought<'a>,
        path: &'a str,
        reach: Reach,
        damage: &'a [Damage],
        layout: Layout,
        part: &Part,
    ) -> Result<Self> {
        let mut bound = FxHashMap::default();
        let (mut defined, mut bases) = (FxHashSet::default(), FxHashSet::default());
        for edge in part.edges_to(|target| sought.namesakes.contains(&target))? {
            let is_base =
                edge.embeds || matches!(edge.kind, EdgeKind::Extends | EdgeKind::Implements);
            for (at, _) in edge.uses() {
                if edge.kind == EdgeKind::Defines {
                    defined.insert(at);
                } else if is_base && at.column == 0 {
                    bases.extend(is_sure(edge.confidence).then_some(at.line));
                } else {
                    let surest = bound.entry(at).or_insert(edge.confidence);
                    *surest = edge.confidence.min(*surest);
                }
            }
        }
        let mut marks = part.marks()?;
        marks.sort_unstable();
        Ok(Self {
            sought,
            path,
            reach,
            damage,
            layout,
            marks,
            bound,
            defined,
            bases,
            last_tag: None,
        })
    }

    /// The occurrences must come in the order of the text.
    pub fn class(&mut self, one: &Occurrence) -> Class {
        let class = self.by_graph(one).unwrap_or_else(|| self.by_layout(one));
        let opening = one.before().trim_end_matches(|c: char| c.is_alphanumeric() || c == '.');
        let class = match (class, self.last_tag) {
            (Class::Open(Why::Unresolved), Some(of_tag)) if opening.ends_with("</") => of_tag,
            (Class::Open(why), _) if self.reach == Reach::Never && why != Why::String => {
                Class::Other
            }
            _ => class,
        };
        if opening.ends_with('<') {
            self.last_tag = Some(class);
        }
        class
    }

    fn by_graph(&self, one: &Occurrence) -> Option<Class> {
        let edge = one.starts().filter_map(|start| self.bound.get(&start).copied()).min();
        let is_listed = self.sought.is_listed(self.path, one.at.line);
        let bound = if is_listed { Class::Listed } else { Class::Other };
        if edge == Some(Confidence::Exact) {
            return Some(bound);
        }
        let by_edge = edge.map(|confidence| {
            if is_listed || is_sure(confidence) { bound } else { Class::Open(Why::Unresolved) }
        });
        let by_marks = self.meanings(one).filter_map(|meaning| match self.for_subject(meaning) {
            // The reader sees this line already, and the doubt is about other definitions.
            Meaning::Unsure | Meaning::Key if is_listed && edge.is_some() => None,
            Meaning::OfSelf(_) | Meaning::OfSuper(_) if is_listed => Some(Class::Listed),
            Meaning::Key if self.sought.is_defined_at(self.path, one.at.line) => None,
            // `handlers["save"]` may name a function, so a string is read as a string.
            Meaning::Key
                if !self.sought.may_be_key() && self.layout.region_at(one.at).is_some() =>
            {
                None
            }
            meaning => Some(self.by_meaning(meaning)),
        });
        let by_definition =
            one.starts().any(|start| self.defined.contains(&start)).then_some(bound);
        let is_base =
            || self.bases.contains(&one.at.line) && self.layout.region_at(one.at).is_none();
        by_marks.chain(by_edge).chain(by_definition).min().or_else(|| is_base().then_some(bound))
    }

    /// A member of a literal is another definition than a class's method, as an override is. But it
    /// may be the value of a field, or what an interface's method stands for.
    fn for_subject(&self, meaning: Meaning) -> Meaning {
        match meaning {
            Meaning::MemberOfLiteral if self.sought.is_method_of_class => Meaning::Elsewhere,
            Meaning::MemberOfLiteral => Meaning::Key,
            other => other,
        }
    }

    fn meanings(&self, one: &Occurrence) -> impl Iterator<Item = Meaning> {
        let (name, line, end) = (one.name(), one.line, one.range().end);
        one.starts().flat_map(move |start| {
            let from = self.marks.partition_point(|mark| mark.position < start);
            let here = self.marks[from..].iter().take_while(move |mark| mark.position == start);
            let signed = &line[start.column as usize..end];
            here.filter(move |mark| mark.is_about(name) || mark.is_about(signed))
                .map(|mark| mark.meaning)
        })
    }

    fn by_meaning(&self, meaning: Meaning) -> Class {
        match meaning {
            Meaning::Definition(node) if node == self.sought.node.key() => Class::Listed,
            Meaning::Definition(_) => Class::Other,
            _ if self.reach == Reach::Unseen => Class::Open(Why::OtherLanguage),
            Meaning::Elsewhere => Class::Other,
            Meaning::Global if self.sought.is_member() => Class::Other,
            Meaning::OfSelf(class) | Meaning::OfSuper(class) => {
                match self.sought.family.get(&class) {
                    Some(Kin::OtherBase) => Class::Open(Why::Unresolved),
                    Some(Kin::Base) if meaning == Meaning::OfSelf(class) => {
                        Class::Open(Why::Unresolved)
                    }
                    _ => Class::Other,
                }
            }
            Meaning::Key if !self.sought.may_be_key() => Class::Other,
            Meaning::Key | Meaning::MemberOfLiteral => Class::Open(Why::Key),
            Meaning::Global | Meaning::Unsure => Class::Open(Why::Unresolved),
            Meaning::FailedImport => Class::Open(Why::FailedImport),
        }
    }

    fn by_layout(&self, one: &Occurrence) -> Class {
        // Around a syntax error, what looks like a string or a local may be neither.
        if self.damage.iter().any(|damage| (damage.line..=damage.end_line).contains(&one.at.line)) {
            return Class::Open(Why::SyntaxError);
        }
        match self.layout.region_at(one.at) {
            Some(region) if region.kind == RegionKind::Prose => Class::Prose,
            Some(region) if region.kind == RegionKind::Module => Class::Other,
            Some(string) => self.by_string(string, one),
            None if self.layout.is_local(one) => Class::Other,
            None => Class::Open(Why::Unresolved),
        }
    }

    /// Only the part of the string that lies on the name's line is read.
    fn by_string(&self, string: &Region, one: &Occurrence) -> Class {
        let column = |edge: Position, otherwise: usize| {
            if edge.line == one.at.line { edge.column as usize } else { otherwise }
        };
        let (start, end) = (column(string.start, 0), column(string.end, one.line.len()));
        let name = one.range();
        let Some(text) = one.line.get(start..end).filter(|_| name.end <= end) else {
            return Class::Open(Why::String);
        };
        let around = Surroundings::new(text, name.start - start..name.end - start);
        match Class::of_wording(around.wording(self.sought.is_data()), Why::String) {
            // From another language only a name as such can reach the subject, as an RPC's does.
            Class::Open(_) if self.reach == Reach::Never && !around.is_path() => Class::Other,
            Class::Open(_) if !self.sought.may_be_named_by_text_in(self.path) => Class::Other,
            class => class,
        }
    }
}

fn is_sure(confidence: Confidence) -> bool {
    matches!(confidence, Confidence::Exact | Confidence::Resolved)
}
