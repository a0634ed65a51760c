//! Turns the tags of one file into facts.

use std::collections::HashMap;
use std::ops::Range;

use ctxgraph_core::facts::{
    Base, BaseKind, Def, DefFlags, DefId, DefKind, FactsBuilder, Owner, RegionKind, SiteKind, Span,
    Term, TermId,
};

use super::common::CommonNames;
use super::guesses::Clues;
use super::names::{Declarator, Receiver, type_names, written_owner};
use super::prose::Source;
use super::query::{Defined, Role, Tag, Use};
use crate::syntax::one_line;

/// How many of the types around a name are asked for it.
const MAX_AROUND: usize = 8;

pub(super) fn describe(
    source: &Source<'_>,
    tags: Vec<Tag<'_>>,
    common: &CommonNames,
) -> FactsBuilder {
    let text = source.text;
    let starts = |role| tags.iter().filter(|it| it.role == role).map(|it| it.range.start).collect();
    // A method may use a field that is declared below it.
    let fields =
        tags.iter().filter(|it| it.role == Role::Definition(Defined::Plain(DefKind::Field)));
    let fields = fields.filter(|it| it.declarator != Declarator::Function);
    let mut file = File {
        source,
        common,
        facts: FactsBuilder::new(),
        private: starts(Role::Private),
        tests: starts(Role::Test),
        fields: fields.map(|it| (&text[it.name.clone()], declared_type(it, text))).collect(),
        locals: HashMap::new(),
        outermost: Frame::default(),
        open: Vec::new(),
    };
    tags.iter().for_each(|tag| file.add(tag));
    let imports = tags.iter().filter(|tag| tag.role == Role::Import);
    let imports: Vec<usize> = imports.map(|tag| tag.name.start).collect();
    for (kind, range) in source.regions() {
        let is_import = imports.binary_search(&range.start).is_ok();
        let kind = if is_import { RegionKind::Module } else { kind };
        file.facts.region(kind, source.position(range.start), source.position(range.end));
    }
    file.facts.set_summary(source.file_summary());
    file.facts
}

struct File<'a> {
    source: &'a Source<'a>,
    common: &'a CommonNames,
    facts: FactsBuilder,
    /// Where the `@private` and the `@test` captures start, in order.
    private: Vec<usize>,
    tests: Vec<usize>,
    /// The declared types of the file's fields.
    fields: HashMap<&'a str, &'a str>,
    /// The locals of the open frames, innermost last.
    locals: HashMap<&'a str, Vec<Local<'a>>>,
    outermost: Frame<'a>,
    /// The definitions and scopes around the current tag.
    open: Vec<Frame<'a>>,
}

struct Local<'a> {
    declared: &'a str,
    /// How many frames were open.
    depth: usize,
    /// The byte from which it is visible. In `val size = size` the second name is another one.
    from: usize,
}

/// A definition or a scope, with all that holds inside it.
#[derive(Clone, Default)]
struct Frame<'a> {
    range: Range<usize>,
    /// The innermost definition, and the innermost that can hold others.
    within: Option<DefId>,
    parent: Option<DefId>,
    /// That parent has members.
    in_type: bool,
    /// A variable that is defined here is a local.
    in_scope: bool,
    /// The locals of less depth than this are out of sight.
    visible_depth: usize,
    /// The names of the types around it, innermost first, and the bases of the first.
    around: Vec<String>,
    bases: Vec<String>,
    locals: Vec<&'a str>,
}

impl<'a> File<'a> {
    fn add(&mut self, tag: &Tag<'_>) {
        let is_definition = matches!(tag.role, Role::Definition(_));
        // In `int width, height;` two definitions share a range, and neither holds the other.
        let is_over = |frame: &mut Frame<'_>| {
            frame.range.end <= tag.extent().start || (is_definition && frame.range == tag.range)
        };
        while let Some(frame) = self.open.pop_if(is_over) {
            for name in frame.locals {
                self.locals.get_mut(name).and_then(Vec::pop);
            }
        }
        match tag.role {
            Role::Definition(defined) => self.definition(tag, defined),
            Role::Local => self.local(tag, tag.name.end),
            Role::Reference(kind) => self.reference(tag, kind),
            Role::Declaration => self.reference(tag, Use::Value),
            Role::Base(kind) => self.base(tag, kind),
            Role::Import => self.import(tag),
            Role::Scope => {
                let depth = self.open.len() + 1;
                let frame = self.enter(tag);
                frame.in_scope = true;
                if tag.pattern.hides_locals {
                    frame.visible_depth = depth;
                }
            }
            Role::Ignore | Role::Private | Role::Test => {}
        }
    }

    fn frame(&self) -> &Frame<'a> {
        self.open.last().unwrap_or(&self.outermost)
    }

    fn frame_mut(&mut self) -> &mut Frame<'a> {
        self.open.last_mut().unwrap_or(&mut self.outermost)
    }

    fn enter(&mut self, tag: &Tag<'_>) -> &mut Frame<'a> {
        let Frame { around, bases, .. } = self.frame();
        let (around, bases, range) = (around.clone(), bases.clone(), tag.range.clone());
        self.open.push(Frame { range, around, bases, locals: Vec::new(), ..*self.frame() });
        self.frame_mut()
    }

    fn name(&self, tag: &Tag<'_>) -> &'a str {
        &self.source.text[tag.name.clone()]
    }

    fn local(&mut self, tag: &Tag<'_>, from: usize) {
        let name = self.name(tag);
        // A variable that is only given another value keeps its type.
        let declared = match declared_type(tag, self.source.text) {
            "" if tag.role == Role::Local => {
                self.find_local(name, from).map_or("", |it| it.declared)
            }
            declared => declared,
        };
        self.locals.entry(name).or_default().push(Local { declared, depth: self.open.len(), from });
        self.frame_mut().locals.push(name);
        self.facts.local(self.source.position(tag.name.start));
    }

    fn find_local(&self, name: &str, at: usize) -> Option<&Local<'a>> {
        let nearest = self.locals.get(name)?.iter().rev().take(2).find(|local| local.from <= at);
        nearest.filter(|local| local.depth >= self.frame().visible_depth)
    }

    fn definition(&mut self, tag: &Tag<'_>, defined: Defined) {
        let Frame { in_type, in_scope, parent, .. } = *self.frame();
        let is_data = matches!(defined, Defined::Variable | Defined::Plain(DefKind::Field));
        let kind = match (defined, tag.declarator) {
            (Defined::Variable, _) if in_scope => return self.local(tag, tag.range.end),
            (_, Declarator::Function) if is_data && in_type => DefKind::Method,
            // A prototype. Its frame keeps the names of its parameters to itself.
            (_, Declarator::Function) if is_data => {
                self.enter(tag);
                return self.reference(tag, Use::Value);
            }
            (Defined::Plain(kind), _) => kind,
            (Defined::Constructor, _) => DefKind::Method,
            (Defined::Variable | Defined::Enumerator, _) => DefKind::Variable,
            (Defined::Namespace | Defined::Package, _) => DefKind::Type,
        };
        let (text, name) = (self.source.text, one_line(self.name(tag)));
        let owner = match tag.owner.clone().and_then(|owner| text.get(owner)) {
            Some(owner) => type_names(owner)[0].into(),
            None if in_type && kind.is_callable() => String::new(),
            None => written_owner(text, tag.name.start, tag.range.start),
        };
        // `def body.each` in a block belongs to one object, not to all that is called `body`.
        let is_of_a_local = in_scope && self.find_local(&owner, tag.name.start).is_some();
        let owner = if is_of_a_local { String::new() } else { owner };
        let is_member = in_type && defined != Defined::Enumerator;
        let kind = match kind {
            DefKind::Function if is_member || !owner.is_empty() => DefKind::Method,
            DefKind::Variable if is_member || !owner.is_empty() => DefKind::Field,
            kind => kind,
        };
        let line = |byte| self.source.position(byte).line;
        let span = Span {
            name: self.source.position(tag.name.start),
            start_line: line(tag.range.start.min(tag.name.start)),
            end_line: line(tag.range.end.max(tag.name.end) - 1),
        };
        let mut def = Def::new(self.facts.name(&name), kind, parent, span);
        let owners = owner.rsplit('.').filter(|it| !it.is_empty()).map(String::from);
        let mut around: Vec<String> = owners.chain(self.frame().around.clone()).collect();
        let is_named_as_its_type = kind == DefKind::Method && around.first() == Some(&name);
        def.flags
            .set(DefFlags::CONSTRUCTOR, defined == Defined::Constructor || is_named_as_its_type);
        def.flags.set(DefFlags::MEMBER, is_member && owner.is_empty());
        def.flags.set(DefFlags::PRIVATE, is_of_a_local || is_marked(&self.private, tag));
        def.flags.set(DefFlags::TEST, is_marked(&self.tests, tag));
        def.owner =
            (!owner.is_empty()).then(|| Owner::new(self.facts.name(&owner), TermId::UNKNOWN));
        if kind == DefKind::Alias {
            let aliased = self.facts.name(type_names(declared_type(tag, text))[0]);
            def.declared = Some(self.facts.term(Term::Guess(aliased)));
        }
        def.signature = self.source.signature(tag);
        // What shares a line with its parent, as in `enum Side { Left }`, has no comment of its own.
        if parent.is_none_or(|it| self.facts.def(it).span.name.line != span.name.line) {
            def.summary = self.source.summary(tag);
        }
        let def = Some(self.facts.define(def));

        let is_type = matches!(kind, DefKind::Class | DefKind::Interface | DefKind::Type);
        let has_members = is_type && matches!(defined, Defined::Plain(_));
        if defined == Defined::Package {
            return;
        }
        let frame = self.enter(tag);
        frame.within = def;
        if is_type || kind.is_callable() {
            (frame.parent, frame.in_type, frame.in_scope) = (def, has_members, false);
        }
        if has_members {
            around.insert(0, name);
            frame.bases.clear();
        }
        around.truncate(MAX_AROUND);
        frame.around = around;
    }

    fn reference(&mut self, tag: &Tag<'_>, kind: Use) {
        let at = self.source.position(tag.name.start);
        let is_local = tag.pattern.unless_local
            && self.find_local(self.name(tag), tag.name.start).is_some()
            && Receiver::before(self.source.text, tag.name.start).is_none();
        if is_local {
            return self.facts.local(at);
        }
        let site = match kind {
            Use::Call | Use::Construct => SiteKind::Call,
            Use::Type => SiteKind::Type,
            Use::Value => SiteKind::Value,
        };
        let term = self.guess(tag, kind);
        self.facts.site(site, term, self.frame().within, at);
    }

    fn base(&mut self, tag: &Tag<'_>, kind: BaseKind) {
        let Frame { parent: Some(def), in_type: true, .. } = *self.frame() else {
            return self.reference(tag, Use::Type);
        };
        let base = Base::at(kind, self.guess(tag, Use::Type), self.source.position(tag.name.start));
        self.facts.def_mut(def).bases.push(base);
        let name = self.name(tag);
        let bases = &mut self.frame_mut().bases;
        bases.extend((bases.len() < MAX_AROUND).then(|| name.into()));
    }

    fn import(&mut self, tag: &Tag<'_>) {
        let specifier = self.name(tag).trim_matches(['"', '\'', '<', '>']);
        let module = self.facts.module_in(specifier, &tag.pattern.from);
        self.facts.site(SiteKind::Import, module, None, self.source.position(tag.name.start));
    }

    fn guess(&mut self, tag: &Tag<'_>, kind: Use) -> TermId {
        let (text, name) = (self.source.text, self.name(tag));
        let receiver = Receiver::before(text, tag.name.start);
        let outer = receiver.as_ref().and_then(|it| Receiver::before(text, it.start));
        let declared = receiver.as_ref().filter(|it| !it.is_called).and_then(|receiver| {
            let field = || self.fields.get(receiver.word).copied();
            let local = self.find_local(receiver.word, receiver.start).filter(|_| outer.is_none());
            local.map(|local| local.declared).or_else(field)
        });
        let frame = self.open.last().unwrap_or(&self.outermost);
        let clues = Clues {
            name,
            kind,
            is_common: self.common.has(name),
            reach: tag.pattern.reach,
            receiver,
            is_chained: outer.is_some(),
            declared,
            around: &frame.around,
            bases: &frame.bases,
        };
        clues.term(&mut self.facts)
    }
}

/// The text of a tag's `@type`. It is empty if that only asks for the type to be inferred.
fn declared_type<'t>(tag: &Tag<'_>, text: &'t str) -> &'t str {
    let written = tag.of_type.clone().and_then(|range| text.get(range));
    written.filter(|&it| it != "var" && it != "auto").unwrap_or_default()
}

/// Whether one of the sorted marks lies between the start of a definition and the end of its name.
fn is_marked(marks: &[usize], tag: &Tag<'_>) -> bool {
    let first = marks.get(marks.partition_point(|&mark| mark < tag.range.start));
    first.is_some_and(|&mark| mark < tag.name.end)
}
