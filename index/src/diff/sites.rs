//! The uses in one version of a file, by what they say and by what they are bound to.

use ctxgraph_core::Located;
use ctxgraph_core::answer::Codebase;
use ctxgraph_core::engine::{Links, definition_keys};
use ctxgraph_core::facts::{BindingId, DefId, Facts, ImportId, Position, SiteKind, Term, TermId};
use ctxgraph_core::graph::{Direction, Edge, EdgeKind, Graph, NodeKey, UnknownReason};
use rustc_hash::FxHashMap;

use crate::{Result, Snapshot};

pub(super) struct FileSites {
    /// A position in the list of languages.
    pub language: Option<usize>,
    facts: Facts,
    links: Links,
    file: NodeKey,
    /// The node of each definition.
    keys: Vec<Option<NodeKey>>,
    /// In the order of their positions. The bases of types count too.
    pub sites: Vec<Use>,
    pub edges: Vec<Edge>,
    /// Positions in `edges`.
    bound: FxHashMap<Position, Vec<usize>>,
    unknown: FxHashMap<Position, UnknownReason>,
}

#[derive(Clone, Copy)]
pub(super) struct Use {
    pub position: Position,
    pub kind: SiteKind,
    pub term: TermId,
    within: Option<DefId>,
}

/// What a use says, whatever it is bound to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Spelling<'f> {
    /// `save`, which is defined in this file, in its scope or nowhere.
    Plain(&'f str),
    /// `cart.save`, on any value.
    Member(&'f str),
    /// `save` or `Cart.save` from this module. The name is empty for the module itself.
    Imported { specifier: &'f str, name: &'f str },
}

impl<'f> Spelling<'f> {
    pub fn name(self) -> &'f str {
        let (Self::Plain(name) | Self::Member(name) | Self::Imported { name, .. }) = self;
        name
    }
}

impl FileSites {
    /// `None` if the file is not in the graph.
    pub fn of(graph: &Snapshot, path: &str) -> Result<Option<Self>> {
        let Some((facts, links)) = graph.facts_and_links(path)? else { return Ok(None) };
        let mut edges = Vec::new();
        for node in graph.nodes_in(path)? {
            edges.extend(graph.edges(node.key(), Direction::Outgoing)?);
        }
        edges.retain(|edge| !matches!(edge.kind, EdgeKind::Defines | EdgeKind::Overrides));
        let mut bound: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (index, edge) in edges.iter().enumerate() {
            edge.uses().for_each(|(position, _)| bound.entry(position).or_default().push(index));
        }
        let unknown = graph.unknown_calls_in(path)?.into_iter();
        let unknown = unknown.map(|it| (Position { line: it.line, column: it.column }, it.reason));
        let (file, keys, sites) =
            (NodeKey::of_file(path), definition_keys(path, &facts), uses(&facts));
        let name = graph.language_of(path);
        let language = graph.settings()?.languages.iter().position(|it| Some(it.name()) == name);
        Ok(Some(Self {
            language,
            facts,
            links,
            file,
            keys,
            sites,
            edges,
            bound,
            unknown: unknown.collect(),
        }))
    }

    pub fn edges_at(&self, position: Position) -> impl Iterator<Item = &Edge> {
        self.bound.get(&position).into_iter().flatten().map(|&index| &self.edges[index])
    }

    pub fn sites_at(&self, position: Position) -> impl Iterator<Item = &Use> {
        let from = &self.sites[self.sites.partition_point(|site| site.position < position)..];
        from.iter().take_while(move |site| site.position == position)
    }

    /// Whether a call here names a member or an export that its known type or module lacks.
    pub fn calls_what_is_missing(&self, position: Position) -> bool {
        matches!(self.unknown.get(&position), Some(UnknownReason::Member | UnknownReason::Import))
    }

    /// Whether the use goes through an import that leads nowhere.
    pub fn has_failed_import(&self, site: &Use) -> bool {
        let located = self.import_of(site.term).and_then(|it| self.links.modules.get(it.index()));
        matches!(located, Some(Located::Missing | Located::Undeclared))
    }

    /// Where an edge from this site would start. See [`ctxgraph_core::facts::Site::within`].
    pub fn source_of(&self, site: &Use) -> NodeKey {
        let is_call = matches!(site.kind, SiteKind::Call | SiteKind::Construct);
        let def = |id: DefId| &self.facts.defs[id.index()];
        let mut around = std::iter::successors(site.within, |&id| def(id).parent);
        let node =
            |id: DefId| self.keys[id.index()].filter(|_| !is_call || def(id).kind.is_callable());
        around.find_map(node).unwrap_or(self.file)
    }

    /// What two uses in different texts must share to be taken for the same. `cart.save` may mean
    /// another method in each function, but any other name means one thing in the whole file.
    pub fn pairing(&self, site: &Use) -> Option<(Spelling<'_>, SiteKind, Option<NodeKey>)> {
        let spelling = self.spelling(site)?;
        let source = matches!(spelling, Spelling::Member(_)).then(|| self.source_of(site));
        Some((spelling, site.kind, source))
    }

    pub fn spelling(&self, site: &Use) -> Option<Spelling<'_>> {
        let Facts { names, terms, defs, imports, .. } = &self.facts;
        let mut term = &terms[site.term.index()];
        while let Term::Apply { of, .. } | Term::Marked { of, .. } = term {
            term = &terms[of.index()];
        }
        let name = match term {
            Term::Free(name) | Term::Guess(name) => return Some(Spelling::Plain(names.get(*name))),
            Term::Def(def) => return Some(Spelling::Plain(names.get(defs[def.index()].name))),
            Term::Member { name, .. } | Term::Select { name, .. } | Term::Overload { name, .. } => {
                names.get(*name)
            }
            Term::Path { name, .. } | Term::Unpacked { name, .. } => names.get(*name),
            Term::Binding(binding) if self.names_a_path(*binding) => {
                return Some(Spelling::Plain(names.get(self.facts.bindings[binding.index()].name)));
            }
            Term::Module(_) => "",
            _ => return None,
        };
        Some(self.import_of(site.term).map_or(Spelling::Member(name), |import| {
            Spelling::Imported { specifier: names.get(imports[import.index()].specifier), name }
        }))
    }

    /// Whether a binding is the name that an import gives to a path: `use shop::Cart`.
    fn names_a_path(&self, binding: BindingId) -> bool {
        let value = self.facts.bindings[binding.index()].value;
        matches!(self.facts.terms[value.index()], Term::Path { .. })
    }

    /// The import that a term such as `shop.Cart.save` starts from.
    fn import_of(&self, mut term: TermId) -> Option<ImportId> {
        loop {
            match self.facts.terms[term.index()] {
                Term::Module(import) => return Some(import),
                Term::Member { of, .. }
                | Term::Select { of, .. }
                | Term::Overload { of, .. }
                | Term::Apply { of, .. } => term = of,
                _ => return None,
            }
        }
    }
}

fn uses(facts: &Facts) -> Vec<Use> {
    let sites = facts.sites.iter();
    let mut uses: Vec<Use> = sites
        .map(|it| Use { position: it.position, kind: it.kind, term: it.term, within: it.within })
        .collect();
    for (index, def) in (0..).zip(&facts.defs) {
        uses.extend(def.bases.iter().map(|base| Use {
            position: Position { line: base.line, column: base.column },
            kind: SiteKind::Type,
            term: base.term,
            within: Some(DefId::new(index)),
        }));
    }
    uses.sort_by_key(|site| site.position);
    uses
}
