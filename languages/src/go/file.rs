//! Extracts one file: its place among the others, its imports, and its declarations.
//!
//! Every top-level name is declared before any body is read, so a name that the file defines is
//! bound here, and only the others are left for the resolver to find in the package.

use ctxgraph_core::LanguageError;
use ctxgraph_core::facts::{
    DefId, DefKind, Facts, FactsBuilder, Import, Package, Position, Site, SiteKind, Term, TermId,
    Wildcard,
};
use rustc_hash::FxHashMap;

use super::comments::Comments;
use super::locals::Locals;
use super::tree::{self, Field, Kind, Node};
use super::{constraints, layout, modules, prelude};
use crate::syntax::values::HeldCalls;
use crate::syntax::{self, Depth};

pub(super) fn extract(path: &str, text: &str) -> Result<Facts, LanguageError> {
    if u32::try_from(text.len()).is_err() {
        return Err(LanguageError::new("it is larger than 4 GB"));
    }
    let (mut tree, damage) = tree::parse(text)?;
    let comments = Comments::new(&tree);
    layout::drop_code_comments(&mut tree);
    let mut extractor = Extractor::new(&comments, path.ends_with("_test.go"));
    extractor.file(path, tree.root());
    extractor.depth.check()?;
    extractor.layout(tree.root()).finish(&tree, &mut extractor.facts);
    for damage in damage {
        extractor.facts.damage(damage.line, damage.end_line);
    }
    Ok(extractor.facts.finish())
}

/// What a name of the file's own top level stands for.
#[derive(Clone, Copy)]
pub(super) enum TopLevel {
    Def { def: DefId, generic: bool },
    Package(TermId),
}

pub(super) struct Extractor<'a> {
    pub(super) facts: FactsBuilder,
    pub(super) comments: &'a Comments<'a>,
    pub(super) top_level: FxHashMap<&'a str, TopLevel>,
    pub(super) locals: Locals<'a>,
    /// The innermost definition that has a node.
    pub(super) within: Option<DefId>,
    pub(super) in_test_file: bool,
    pub(super) held: HeldCalls,
    /// What the function that is being read returns first, if that is a string.
    pub(super) returned: Option<Vec<TermId>>,
    depth: Depth,
}

impl<'a> Extractor<'a> {
    fn new(comments: &'a Comments<'a>, in_test_file: bool) -> Self {
        Self {
            facts: FactsBuilder::new(),
            comments,
            top_level: FxHashMap::default(),
            locals: Locals::default(),
            within: None,
            in_test_file,
            held: HeldCalls::default(),
            returned: None,
            depth: Depth::default(),
        }
    }

    pub(super) fn site(&mut self, kind: SiteKind, term: TermId, position: Position) {
        self.facts.site(kind, term, self.within, position);
    }

    /// Runs one level deeper, or gives `refused` and marks the file if that is too deep.
    pub(super) fn nested<T>(&mut self, refused: T, run: impl FnOnce(&mut Self) -> T) -> T {
        Depth::nested(self, |this| &mut this.depth, run).unwrap_or(refused)
    }

    /// Runs in a new block, and inside `def` if that has a node.
    pub(super) fn inside<T>(&mut self, def: DefId, run: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.within;
        if self.facts.def(def).has_node() {
            self.within = Some(def);
        }
        self.locals.open();
        let result = run(self);
        self.locals.close();
        self.within = outer;
        result
    }

    fn file(&mut self, path: &str, root: Node<'a>) {
        let clause = root.children().find(|node| node.kind() == Kind::PackageClause);
        if !prelude::is_path(path) {
            self.place(path, clause);
        }
        for import in root.children().filter(|node| node.kind() == Kind::Import) {
            self.import(import);
        }
        let mut defs = Vec::new();
        for declaration in root.children() {
            self.declare(declaration, &mut defs);
        }
        let mut defs = defs.into_iter();
        for declaration in root.children() {
            self.describe(declaration, &mut defs);
            self.local_uses();
        }
    }

    /// A variable that only ever holds one function is another name for it.
    fn local_uses(&mut self) {
        let facts = &mut self.facts;
        self.locals.finish(|used, target| {
            let literal = matches!(*facts.get(target), Term::Def(def)
                if facts.def(def).kind == DefKind::Function && facts.def(def).parent.is_some());
            if used.called || literal {
                let kind = if used.called { SiteKind::Call } else { SiteKind::Value };
                let mut site = Site::new(kind, target, used.within, used.position);
                site.call = used.call;
                facts.add_site(site);
            }
        });
    }

    fn place(&mut self, path: &str, clause: Option<Node<'a>>) {
        let (folder, file_name) = syntax::path::split(path);
        let header = self.comments.lines_before(clause.map_or(0, |clause| clause.range().start));
        let builds = constraints::builds(file_name, header.clone());
        if header.clone().any(marks_generated) {
            self.facts.mark_generated();
        }
        if self.in_test_file {
            self.facts.mark_test();
        }
        let summary = clause.map(|clause| self.comments.summary_above(clause));
        let summary = summary.filter(|text| !is_notice(text)).unwrap_or_default();
        self.facts.set_summary(summary.clone());

        let declared = clause.and_then(Node::first).map(Node::text);
        let tested = declared.and_then(|name| name.strip_suffix("_test"));
        let tested = tested.filter(|_| self.in_test_file);
        let is_script = builds == 0 && declared == Some("main");
        let scope = modules::scope(folder);
        let place = self.facts.place_mut();
        place.builds = builds;
        place.package = tested.or(declared).filter(|_| !is_script).map(|name| {
            let mut package = Package::new(scope, name);
            package.summary = if self.in_test_file { String::new() } else { summary };
            package
        });
        // No folder has two slashes in a row, so no import reaches these scopes.
        place.scope = Some(match tested {
            Some(_) => format!("{scope}//test"),
            None if is_script => format!("{scope}//script"),
            None => scope.to_owned(),
        });
    }

    fn import(&mut self, spec: Node<'a>) {
        let Some(path) = spec.field(Field::Path) else { return };
        let specifier = path.text().trim_matches(['"', '`']);
        if specifier.is_empty() {
            return;
        }
        let alias = spec.field(Field::Name).map(Node::text);
        let likely_name = modules::likely_name(specifier);
        let mut import = Import::new(self.facts.name(specifier));
        import.implicit_name = alias.is_none().then(|| self.facts.name(likely_name));
        let import = self.facts.import(import);
        let module = self.facts.term(Term::Module(import));
        self.site(SiteKind::Import, module, path.position());
        match alias {
            Some("_") => {}
            Some(".") => self.facts.wildcard(Wildcard::new(module, true, false)),
            Some(alias) => {
                self.top_level.insert(alias, TopLevel::Package(module));
            }
            // Only the imported files know the package's name, so the name stays free.
            None => {
                let free = self.facts.free(likely_name);
                self.top_level.entry(likely_name).or_insert(TopLevel::Package(free));
            }
        }
    }
}

fn marks_generated(line: &str) -> bool {
    line.contains("DO NOT EDIT") || line.starts_with("// Code generated ")
}

/// Whether a comment above the package clause is about the file's rights or origin.
fn is_notice(summary: &str) -> bool {
    let openings = ["Copyright", "SPDX-", "Licensed ", "Code generated ", "Use of this source"];
    openings.iter().any(|opening| summary.starts_with(opening))
}
