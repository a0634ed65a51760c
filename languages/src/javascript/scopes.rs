//! Finds every declaration and assignment of a file, so that any name can be looked up from
//! anywhere, before or after its declaration.

use std::ops::Range;

use ctxgraph_core::facts::Space;
use rustc_hash::FxHashMap;

use super::tree::{Field, Kind, Mark, Node, NodeId, Tree};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct SymbolId(u32);

impl SymbolId {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Import,
    Parameter,
    Variable,
    /// A function, a class, a type, an enum or a namespace.
    Definition,
    /// A name from `infer` or a mapped type, which stands for nothing that is known.
    Placeholder,
}

/// A name in a scope. Declarations that merge share one.
pub(super) struct Symbol {
    /// The name in its first declaration.
    pub(super) declaration: NodeId,
    pub(super) origin: Origin,
    /// The function that it is local to, or the root.
    pub(super) function: NodeId,
    /// It is declared directly in the file or in a namespace.
    pub(super) top_level: bool,
    pub(super) reassigned: bool,
    /// A function other than its own assigns to it.
    pub(super) shared: bool,
    /// The file mentions its `prototype`.
    pub(super) has_prototype: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct ScopeId(u32);

#[derive(Clone, Copy)]
struct Scope {
    parent: Option<ScopeId>,
    /// Where `let` declares.
    block: ScopeId,
    /// Where `var` declares.
    hoisted: ScopeId,
    function: NodeId,
    top_level: bool,
    /// One bit for each name in it, modulo 64: most lookups pass a scope without hashing.
    filter: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Opens {
    Function,
    Namespace,
    Block,
    /// It holds only type parameters or an expression's own name.
    Header,
}

const FILE: ScopeId = ScopeId(0);
const VALUE: &[Space] = &[Space::Value];
const TYPE: &[Space] = &[Space::Type];
const BOTH: &[Space] = &[Space::Value, Space::Type];

pub(super) struct Scopes<'t> {
    symbols: Vec<Symbol>,
    scopes: Vec<Scope>,
    spellings: FxHashMap<&'t str, u32>,
    entries: FxHashMap<(ScopeId, u32, Space), SymbolId>,
    scope_of: Vec<ScopeId>,
    declared: FxHashMap<NodeId, SymbolId>,
    /// The position of each assignment to a variable, in order.
    writes: Vec<(usize, SymbolId)>,
    written: Vec<Node<'t>>,
    prototypes: Vec<Node<'t>>,
}

impl<'t> Scopes<'t> {
    /// Gives nothing if scopes nest deeper than `max_depth`.
    pub(super) fn of(tree: &'t Tree<'t>, max_depth: u32) -> Option<Self> {
        let root = tree.root();
        let file = Scope {
            parent: None,
            block: FILE,
            hoisted: FILE,
            function: root.id(),
            top_level: true,
            filter: 0,
        };
        let mut scopes = Self {
            symbols: Vec::new(),
            scopes: vec![file],
            spellings: FxHashMap::default(),
            entries: FxHashMap::default(),
            scope_of: vec![FILE; tree.len()],
            declared: FxHashMap::default(),
            writes: Vec::new(),
            written: Vec::new(),
            prototypes: Vec::new(),
        };
        let mut pending: Vec<_> = tree.declared_in_docs().map(|node| (node, FILE, 0)).collect();
        pending.extend(root.first().map(|node| (node, FILE, 0)));
        while let Some((node, outer, depth)) = pending.pop() {
            let inner = opens(node).map_or(outer, |opens| scopes.open(node, opens, outer));
            let below = depth + u32::from(inner != outer);
            if below > max_depth {
                return None;
            }
            scopes.scope_of[node.id().index()] = inner;
            scopes.visit(node, outer, inner);
            pending.extend(node.next().map(|next| (next, outer, depth)));
            pending.extend(node.first().map(|first| (first, inner, below)));
            pending.extend(node.doc().and_then(Node::first).map(|tag| (tag, inner, below)));
        }
        scopes.settle();
        Some(scopes)
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = SymbolId> + use<> {
        (0..self.symbols.len() as u32).map(SymbolId)
    }

    pub(super) fn symbol(&self, id: SymbolId) -> &Symbol {
        &self.symbols[id.index()]
    }

    /// The symbol that this name declares.
    pub(super) fn declared_by(&self, name: Node<'_>) -> Option<SymbolId> {
        self.declared.get(&name.id()).copied()
    }

    /// The symbol that this name refers to.
    pub(super) fn find(&self, name: Node<'_>, space: Space) -> Option<SymbolId> {
        self.find_spelled(name, name.text(), space)
    }

    /// The symbol that a name would refer to where a node stands.
    pub(super) fn find_spelled(&self, at: Node<'_>, name: &str, space: Space) -> Option<SymbolId> {
        let spelling = *self.spellings.get(name)?;
        let mut current = Some(self.scope_of[at.id().index()]);
        while let Some(id) = current {
            let scope = &self.scopes[id.0 as usize];
            if scope.filter & (1 << (spelling % 64)) != 0
                && let Some(&symbol) = self.entries.get(&(id, spelling, space))
            {
                return Some(symbol);
            }
            current = scope.parent;
        }
        None
    }

    /// Makes a name that is assigned to a variable of the file, unless something declares it.
    pub(super) fn declare_assigned(&mut self, name: Node<'t>) {
        if self.find(name, Space::Value).is_none() {
            self.declare(name, FILE, Origin::Variable, VALUE);
            self.symbols.last_mut().into_iter().for_each(|symbol| symbol.reassigned = true);
        }
    }

    /// The variables that are assigned within these bytes.
    pub(super) fn written_in(&self, range: Range<usize>) -> Vec<SymbolId> {
        let from = self.writes.partition_point(|&(at, _)| at < range.start);
        let inside = self.writes[from..].iter().take_while(|&&(at, _)| at < range.end);
        let mut symbols: Vec<_> = inside.map(|&(_, symbol)| symbol).collect();
        symbols.sort_unstable();
        symbols.dedup();
        symbols
    }

    fn scope(&self, id: ScopeId) -> Scope {
        self.scopes[id.0 as usize]
    }

    fn open(&mut self, node: Node<'_>, opens: Opens, outer: ScopeId) -> ScopeId {
        let id = ScopeId(self.scopes.len() as u32);
        let around = self.scope(outer);
        self.scopes.push(Scope {
            parent: Some(outer),
            block: if opens == Opens::Header { around.block } else { id },
            hoisted: if matches!(opens, Opens::Header | Opens::Block) {
                around.hoisted
            } else {
                id
            },
            function: if opens == Opens::Function { node.id() } else { around.function },
            top_level: opens == Opens::Namespace,
            filter: 0,
        });
        id
    }

    fn visit(&mut self, node: Node<'t>, outer: ScopeId, inner: ScopeId) {
        let (scope, origin, spaces) = match node.kind() {
            Kind::Identifier | Kind::Name => return,
            Kind::FunctionDeclaration | Kind::FunctionSignature => {
                (self.scope(outer).block, Origin::Definition, VALUE)
            }
            Kind::ClassDeclaration | Kind::Enum => {
                (self.scope(outer).block, Origin::Definition, BOTH)
            }
            Kind::Interface | Kind::Alias => (self.scope(outer).block, Origin::Definition, TYPE),
            Kind::Namespace => (self.scope(outer).block, Origin::Definition, VALUE),
            Kind::Import | Kind::ImportAlias => (self.scope(outer).block, Origin::Import, BOTH),
            Kind::Variables => (self.home(node, outer), Origin::Variable, VALUE),
            Kind::TypeParameter => (outer, Origin::Definition, TYPE),
            Kind::Infer | Kind::Mapped => (outer, Origin::Placeholder, TYPE),
            Kind::Class => (inner, Origin::Definition, BOTH),
            Kind::Function => (inner, Origin::Definition, VALUE),
            _ => return self.visit_other(node, inner),
        };
        declared_names(node, &mut |name| self.declare(name, scope, origin, spaces));
        self.visit_other(node, inner);
    }

    fn visit_other(&mut self, node: Node<'t>, inner: ScopeId) {
        match node.kind() {
            Kind::FunctionDeclaration
            | Kind::Function
            | Kind::Arrow
            | Kind::Method
            | Kind::Catch => {
                for pattern in node.list(Field::Parameters).chain(node.field(Field::Parameter)) {
                    bound_names(pattern, &mut |name| {
                        self.declare(name, inner, Origin::Parameter, VALUE);
                    });
                }
            }
            Kind::ForIn if declares_its_variable(node) => {
                let Some(pattern) = node.field(Field::Left) else { return };
                let home = self.home(node, inner);
                bound_names(pattern, &mut |name| self.declare(name, home, Origin::Variable, VALUE));
            }
            // Arithmetic on a variable cannot make it hold a definition.
            Kind::Augmented if !node.is_logical() => {}
            Kind::Assignment | Kind::Augmented | Kind::ForIn => {
                let Some(target) = node.field(Field::Left) else { return };
                bound_names(target.bare(), &mut |name| self.written.push(name));
            }
            Kind::Member => {
                let access = node.access().filter(|(_, name)| name.text() == "prototype");
                self.prototypes
                    .extend(access.map(|(of, _)| of).filter(|of| of.is(Kind::Identifier)));
            }
            _ => {}
        }
    }

    fn home(&self, declaration: Node<'_>, scope: ScopeId) -> ScopeId {
        let scope = self.scope(scope);
        if declaration.has(Mark::Var) { scope.hoisted } else { scope.block }
    }

    fn declare(&mut self, name: Node<'t>, scope: ScopeId, origin: Origin, spaces: &[Space]) {
        let count = self.spellings.len() as u32;
        let spelling = *self.spellings.entry(name.text()).or_insert(count);
        let entry = |&space| self.entries.get(&(scope, spelling, space)).copied();
        // A parameter hides the name of its own function expression.
        let merges = |&id: &SymbolId| match self.symbol(id).origin {
            Origin::Import => false,
            earlier => {
                origin != Origin::Import && (origin != Origin::Parameter || earlier == origin)
            }
        };
        let earlier = spaces.iter().filter_map(entry).find(merges);
        let id = earlier.unwrap_or(SymbolId(self.symbols.len() as u32));
        if earlier.is_none() {
            let Scope { function, top_level, .. } = self.scope(scope);
            self.symbols.push(Symbol {
                declaration: name.id(),
                origin,
                function,
                top_level,
                reassigned: false,
                shared: false,
                has_prototype: false,
            });
        } else if origin == Origin::Variable {
            self.written.push(name);
        }
        for &space in spaces {
            let entry = self.entries.entry((scope, spelling, space)).or_insert(id);
            *entry = if origin == Origin::Import { *entry } else { id };
        }
        self.scopes[scope.0 as usize].filter |= 1 << (spelling % 64);
        self.declared.insert(name.id(), id);
    }

    fn settle(&mut self) {
        for name in std::mem::take(&mut self.written) {
            let Some(id) = self.find(name, Space::Value) else { continue };
            let function = self.scope(self.scope_of[name.id().index()]).function;
            let symbol = &mut self.symbols[id.index()];
            symbol.reassigned = true;
            symbol.shared |= symbol.function != function;
            self.writes.push((name.start(), id));
        }
        self.writes.sort_unstable();
        for name in std::mem::take(&mut self.prototypes) {
            if let Some(id) = self.find(name, Space::Value) {
                self.symbols[id.index()].has_prototype = true;
            }
        }
    }
}

fn opens(node: Node<'_>) -> Option<Opens> {
    use Kind::*;
    Some(match node.kind() {
        FunctionDeclaration | Function | Arrow | Method | Property | StaticBlock => Opens::Function,
        Block => match node.parent().kind() {
            Namespace => Opens::Namespace,
            Ambient => return None,
            _ => Opens::Block,
        },
        For | ForIn | Catch | SwitchBody => Opens::Block,
        ClassDeclaration | Class | Interface | Alias | IndexSignature => Opens::Header,
        Conditional if node.role() != Field::Alternative => Opens::Header,
        FunctionSignature | MethodSignature | CallSignature | ConstructSignature | FunctionType
        | ConstructorType => node.field(Field::TypeParameters).map(|_| Opens::Header)?,
        _ => node.doc()?.field(Field::TypeParameters).map(|_| Opens::Header)?,
    })
}

/// Whether a `for … in` or `for … of` loop declares its variable, rather than assigning to one.
pub(super) fn declares_its_variable(node: Node<'_>) -> bool {
    node.has(Mark::Const) || node.has(Mark::Let) || node.has(Mark::Var)
}

/// Visits the names that a declaration introduces.
pub(super) fn declared_names<'t>(node: Node<'t>, visit: &mut dyn FnMut(Node<'t>)) {
    match node.kind() {
        Kind::Variables => {
            let patterns = node.children().filter_map(|child| child.field(Field::Name));
            patterns.for_each(|pattern| bound_names(pattern, visit));
        }
        Kind::Import | Kind::ImportClause | Kind::Specifiers => {
            node.children().for_each(|child| declared_names(child, visit));
        }
        Kind::Specifier => node.last().into_iter().for_each(visit),
        Kind::Identifier if node.parent().is(Kind::ImportClause) => visit(node),
        Kind::AllAs | Kind::ImportRequire | Kind::ImportAlias | Kind::Infer => {
            node.first().into_iter().for_each(visit);
        }
        _ => {
            let parts = std::iter::successors(node.field(Field::Name), |name| name.first());
            parts.last().filter(|name| name.is(Kind::Identifier)).into_iter().for_each(visit);
        }
    }
}

/// Visits the variables in a pattern, in order.
pub(super) fn bound_names<'t>(pattern: Node<'t>, visit: &mut dyn FnMut(Node<'t>)) {
    let mut later = Vec::new();
    let mut current = Some(pattern);
    while let Some(node) = current.or_else(|| later.pop()) {
        if node != pattern
            && matches!(node.parent().kind(), Kind::ObjectPattern | Kind::ArrayPattern)
        {
            later.extend(node.next());
        }
        current = match node.kind() {
            Kind::Identifier | Kind::Shorthand => {
                visit(node);
                None
            }
            Kind::ObjectPattern | Kind::ArrayPattern | Kind::Defaulted | Kind::Rest => node.first(),
            Kind::Pair => node.field(Field::Value),
            Kind::Parameter => node.field(Field::Name),
            _ => None,
        };
    }
}
