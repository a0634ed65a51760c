//! Extracts one file, and holds what all parts of that work share.

use std::ops::Range;

use ctxgraph_core::LanguageError;
use ctxgraph_core::facts::{
    Def, DefFlags, DefId, DefKind, Facts, FactsBuilder, Name, RegionKind, Site, SiteKind, Span,
    Term, TermId, Wildcard,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::attributes::Attributes;
use super::docs;
use super::locals::Locals;
use super::scopes::Scope;
use super::tree::{self, Field, Node, Tree};
use crate::syntax::layout::Layout;
use crate::syntax::{Depth, path};

/// The most terms that are kept of several which have one type.
const MAX_ALTERNATIVES: usize = 6;

pub(super) fn extract(path: &str, text: &str) -> Result<Facts, LanguageError> {
    if u32::try_from(text.len()).is_err() {
        return Err(LanguageError::new("it is larger than 4 GB"));
    }
    let (tree, damage) = tree::lower::parse(text)?;
    let mut extractor = Extractor::new(path, &tree);
    extractor.file(tree.root());
    extractor.depth.check()?;
    let mut facts = extractor.finish();
    damage.iter().for_each(|damage| facts.damage(damage.line, damage.end_line));
    Ok(facts.finish())
}

/// What surrounds the code that is being read.
#[derive(Clone, Copy, Default)]
pub(super) struct Context<'a> {
    /// The innermost definition.
    pub(super) within: Option<DefId>,
    /// The `impl` or the trait, and what `Self` stands for.
    pub(super) holder: Option<DefId>,
    pub(super) self_type: Option<TermId>,
    /// A value of the type that `return` must give.
    pub(super) result: Option<TermId>,
    /// The condition by which the default build leaves this code out.
    pub(super) left_out: Option<&'a str>,
    pub(super) in_tests: bool,
    /// In a `macro_rules!`, which defines nothing until it is called.
    pub(super) in_template: bool,
    /// In a macro call, where the macro may bind any name.
    pub(super) in_call: bool,
    /// Among pieces of a macro call, which need not be code at all.
    pub(super) is_loose: bool,
    /// The call whose macro has made this code.
    pub(super) made_by: Option<Node<'a>>,
}

pub(super) struct Extractor<'a> {
    pub(super) facts: FactsBuilder,
    pub(super) path: &'a str,
    pub(super) tree: &'a Tree<'a>,
    pub(super) context: Context<'a>,
    /// From the file inwards.
    pub(super) scopes: Vec<Scope<'a>>,
    pub(super) locals: Locals<'a>,
    /// What each `return` of the current function gives, and each `break` of the current loop.
    pub(super) returned: Vec<TermId>,
    pub(super) broken: Vec<TermId>,
    pub(super) layout: Layout<()>,
    /// The names in each format string, by where the string starts.
    pub(super) holes: FxHashMap<usize, Vec<Range<usize>>>,
    pub(super) module_names: FxHashSet<Range<usize>>,
    /// The traits and modules that may bring methods into scope.
    pub(super) brought: FxHashSet<TermId>,
    /// The globs that come after all others: those of the tests, then those of other builds.
    pub(super) late_globs: Vec<Wildcard>,
    depth: Depth,
}

impl<'a> Extractor<'a> {
    fn new(path: &'a str, tree: &'a Tree<'a>) -> Self {
        Self {
            facts: FactsBuilder::new(),
            path,
            tree,
            context: Context::default(),
            scopes: Vec::new(),
            locals: Locals::default(),
            returned: Vec::new(),
            broken: Vec::new(),
            layout: Layout::default(),
            holes: FxHashMap::default(),
            module_names: FxHashSet::default(),
            brought: FxHashSet::default(),
            late_globs: Vec::new(),
            depth: Depth::default(),
        }
    }

    fn file(&mut self, root: Node<'a>) {
        if holds_tests(self.path) || Attributes::of(root).needs_tests {
            self.facts.mark_test();
        }
        if docs::is_generated(self.tree) {
            self.facts.mark_generated();
        }
        self.facts.set_summary(docs::of_file(self.tree));
        self.module(root, None);
    }

    fn finish(mut self) -> FactsBuilder {
        self.late_globs.into_iter().for_each(|glob| self.facts.wildcard(glob));
        for string in &self.tree.notes.strings {
            let holes = self.holes.remove(&string.start).unwrap_or_default();
            self.layout.text_around(string.clone(), holes.into_iter());
        }
        let mut modules = Vec::from_iter(self.module_names);
        modules.sort_unstable_by_key(|name| name.start);
        modules.into_iter().for_each(|name| self.layout.region(RegionKind::Module, name));
        self.layout.finish(self.tree, &mut self.facts);
        self.facts
    }

    /// Runs one level deeper, or gives `refused` and marks the file if that is too deep.
    pub(super) fn nested<T>(&mut self, refused: T, run: impl FnOnce(&mut Self) -> T) -> T {
        Depth::nested(self, |this| &mut this.depth, run).unwrap_or(refused)
    }

    pub(super) fn with<T>(&mut self, context: Context<'a>, run: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.context, context);
        let result = run(self);
        self.context = outer;
        result
    }

    pub(super) fn inside<T>(&mut self, def: DefId, run: impl FnOnce(&mut Self) -> T) -> T {
        self.with(Context { within: Some(def), ..self.context }, run)
    }

    /// Adds a site at a name, and gives its index.
    pub(super) fn site(&mut self, kind: SiteKind, term: TermId, name: Node<'a>) -> usize {
        self.facts.add_site(Site::new(kind, term, self.context.within, name.position()));
        self.facts.facts().sites.len() - 1
    }

    /// Defines the item, field or variant that `node` writes.
    pub(super) fn define(&mut self, kind: DefKind, node: Node<'a>, name: Node<'a>) -> DefId {
        let span = self.span(node, name);
        let mut def = Def::new(self.facts.name(name.word()), kind, self.context.within, span);
        def.flags.set(DefFlags::HIDDEN, self.context.in_template || name.text() == "_");
        def.flags.set(DefFlags::IN_TESTS, self.context.in_tests);
        def.inactive = self.context.left_out.is_some();
        if def.has_node() {
            def.signature = docs::signature(node);
            def.summary = docs::summary(if self.context.made_by.is_some() { name } else { node });
        }
        self.facts.define(def)
    }

    /// Defines what is written nowhere, or has no name.
    pub(super) fn define_hidden(&mut self, kind: DefKind, name: &str, flags: DefFlags) -> DefId {
        let name = if name.is_empty() { Name::NONE } else { self.facts.name(name) };
        let def = Def::new(name, kind, self.context.within, Span::default());
        self.facts.define(def.with_flags(flags | DefFlags::HIDDEN))
    }

    fn span(&self, node: Node<'a>, name: Node<'a>) -> Span {
        let at = name.position();
        let mut bytes = docs::start_with_attributes(node)..node.end();
        if let Some(call) = self.context.made_by.map(Node::range) {
            // An item may have its name from the call and its brackets from the template.
            let in_call = |at| call.contains(&at);
            let is_whole = [bytes.start, bytes.end.saturating_sub(1)].map(in_call)
                == [in_call(name.start()); 2];
            if !is_whole || !bytes.contains(&name.start()) {
                let has_code = node.field(Field::Parameters).is_some() && in_call(name.start());
                bytes = if has_code { call } else { name.range() };
            }
        }
        let line = |byte: usize| self.tree.position(byte).line;
        let (start_line, end_line) = (line(bytes.start), line(bytes.end.saturating_sub(1)));
        Span { name: at, start_line: start_line.min(at.line), end_line: end_line.max(at.line) }
    }

    pub(super) fn def_term(&mut self, def: DefId) -> TermId {
        self.facts.term(Term::Def(def))
    }

    pub(super) fn typed(&mut self, ty: TermId) -> TermId {
        self.facts.term(Term::Typed(ty))
    }

    /// A value of one of the prelude's types.
    pub(super) fn builtin_value(&mut self, name: &str, elements: &[TermId]) -> TermId {
        let args: Vec<_> = elements.iter().map(|&it| self.facts.term(Term::TypeOf(it))).collect();
        let ty = self.facts.builtin(name, &args);
        self.typed(ty)
    }

    /// What a hidden method of the prelude gives for a value.
    pub(super) fn protocol(&mut self, of: TermId, method: &str) -> TermId {
        let callee = self.facts.member(of, method);
        self.facts.call(callee, &[])
    }

    /// Terms that stand for the same, of which each may know what the earlier ones do not.
    pub(super) fn first_of(&mut self, terms: impl IntoIterator<Item = TermId>) -> TermId {
        let (mut known, mut otherwise) = (Vec::new(), TermId::NOTHING);
        for term in terms {
            match term {
                TermId::NOTHING => {}
                TermId::UNKNOWN => otherwise = term,
                _ if known.len() < MAX_ALTERNATIVES && !known.contains(&term) => known.push(term),
                _ => {}
            }
        }
        match *known {
            [] => otherwise,
            [only] => only,
            _ => self.facts.term(Term::First(known.into())),
        }
    }
}

/// Cargo's own folders for tests, and the usual names for a file of unit tests.
fn holds_tests(file: &str) -> bool {
    let (folder, name) = path::split(file);
    matches!(name, "test.rs" | "tests.rs")
        || name.ends_with("_tests.rs")
        || folder.split('/').any(|part| matches!(part, "tests" | "benches"))
}
