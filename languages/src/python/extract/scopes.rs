//! Scopes and their variables, and what a name stands for where it is used.
//!
//! An attribute of a variable that was assigned or tested, such as `self.conn`, is a variable too.

use ctxgraph_core::LanguageError;
use ctxgraph_core::facts::{BindingId, DefId, Space, Term, TermId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::flow::Values;
use super::{Extractor, bound};
use crate::python::tree::{Kind, Node};

/// A scope may add two definitions to those around it, and facts allow 256.
const MAX_SCOPES: u32 = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ScopeId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct VarId(u32);

impl VarId {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ScopeKind {
    Module,
    Class,
    Function,
    Comprehension,
    /// Holds the type parameters of one definition, and sees the class around it.
    Generic,
}

#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub(super) kind: ScopeKind,
    parent: Option<ScopeId>,
    depth: u32,
    /// The parent of what is defined here.
    pub(super) def: Option<DefId>,
    /// The nearest class around.
    pub(super) class: Option<DefId>,
    /// Whether the nearest method's receiver is the class.
    pub(super) is_static: bool,
}

pub(super) struct Variable<'t> {
    pub(super) name: &'t str,
    pub(super) scope: ScopeKind,
    pub(super) declared: Option<TermId>,
    /// Its node, if it is assigned in a module or a class.
    pub(super) def: Option<DefId>,
    /// An import, a `def` or a `class` binds it.
    pub(super) is_named: bool,
    /// What it is outside the flow of its own scope, once that is known.
    pub(super) settled: Option<TermId>,
    pub(super) writes: u32,
    /// How many of those writes import a module, or something under a new name.
    pub(super) aliases: u32,
    last_write: TermId,
    binding: Option<BindingId>,
    attributes: Vec<&'t str>,
}

pub(super) struct Scopes<'t> {
    all: Vec<Scope>,
    pub(super) at: ScopeId,
    variables: Vec<Variable<'t>>,
    names: FxHashMap<(ScopeId, &'t str), VarId>,
    attributes: FxHashMap<(VarId, &'t str), VarId>,
    writes: Values,
    /// The names that some `nonlocal` statement lists.
    pub(super) nonlocal: FxHashSet<&'t str>,
    /// Each name that was bound or looked up, as a slice of the source, with its variable.
    pub(super) met: Vec<(&'t str, Option<VarId>)>,
}

/// What a name stands for at one use.
#[derive(Clone, Copy)]
pub(super) struct Meaning {
    pub(super) value: TermId,
    /// What the use refers to, unless that is local or surely outside the repository.
    pub(super) referent: Option<TermId>,
    pub(super) var: Option<VarId>,
}

/// The value of a variable where a closure was made, and how often it had been written by then.
pub(super) type Capture = (VarId, TermId, u32);

impl<'t> Scopes<'t> {
    const MODULE: ScopeId = ScopeId(0);

    pub(super) fn new() -> Self {
        let kind = ScopeKind::Module;
        let module =
            Scope { kind, parent: None, depth: 0, def: None, class: None, is_static: false };
        Self {
            all: vec![module],
            at: Self::MODULE,
            variables: Vec::new(),
            names: FxHashMap::default(),
            attributes: FxHashMap::default(),
            writes: Vec::new(),
            nonlocal: FxHashSet::default(),
            met: Vec::new(),
        }
    }

    pub(super) fn current(&self) -> &Scope {
        &self.all[self.at.0 as usize]
    }

    pub(super) fn current_mut(&mut self) -> &mut Scope {
        &mut self.all[self.at.0 as usize]
    }

    pub(super) fn var(&self, var: VarId) -> &Variable<'t> {
        &self.variables[var.index()]
    }

    pub(super) fn var_mut(&mut self, var: VarId) -> &mut Variable<'t> {
        &mut self.variables[var.index()]
    }

    /// The variable that an assignment to `name` writes.
    pub(super) fn local(&mut self, name: &'t str) -> VarId {
        self.declare(self.at, name)
    }

    /// The variable that `name :=` writes, which lies outside any comprehension.
    pub(super) fn outside_comprehensions(&mut self, name: &'t str) -> VarId {
        let outer = self.chain(self.at).find(|(_, scope)| scope.kind != ScopeKind::Comprehension);
        self.declare(outer.map_or(Self::MODULE, |(id, _)| id), name)
    }

    pub(super) fn global(&mut self, name: &'t str) -> VarId {
        self.declare(Self::MODULE, name)
    }

    /// What the module's own statements last gave a name, if they bind it.
    pub(super) fn global_value(&self, name: &str) -> Option<TermId> {
        let names: &FxHashMap<(ScopeId, &str), VarId> = &self.names;
        let variable = self.var(*names.get(&(Self::MODULE, name))?);
        (variable.writes > 0).then_some(variable.last_write)
    }

    /// The variables of the module, in the order in which they were declared.
    pub(super) fn globals(&self) -> Vec<VarId> {
        let all = (0..self.variables.len() as u32).map(VarId);
        all.filter(|&var| self.var(var).scope == ScopeKind::Module).collect()
    }

    pub(super) fn attribute(&self, of: VarId, name: &'t str) -> Option<VarId> {
        let any = !self.var(of).attributes.is_empty();
        any.then(|| self.attributes.get(&(of, name)).copied()).flatten()
    }

    /// The variable for an attribute, which is `plain` wherever nothing more is known.
    pub(super) fn track_attribute(&mut self, of: VarId, name: &'t str, plain: TermId) -> VarId {
        let var = self.attribute(of, name).unwrap_or_else(|| {
            let var = self.add(name, ScopeKind::Comprehension);
            self.var_mut(of).attributes.push(name);
            self.attributes.insert((of, name), var);
            var
        });
        self.var_mut(var).settled = Some(plain);
        var
    }

    pub(super) fn forget_attributes(&mut self, of: VarId) {
        for name in std::mem::take(&mut self.var_mut(of).attributes) {
            self.attributes.remove(&(of, name));
        }
    }

    fn declare(&mut self, scope: ScopeId, name: &'t str) -> VarId {
        let var = self.names.get(&(scope, name)).copied().unwrap_or_else(|| {
            let var = self.add(name, self.all[scope.0 as usize].kind);
            self.names.insert((scope, name), var);
            var
        });
        self.met.push((name, Some(var)));
        var
    }

    /// Whether the module itself binds a name, at any time.
    pub(super) fn is_global(&self, name: &'t str) -> bool {
        self.names.contains_key(&(Self::MODULE, name))
    }

    fn add(&mut self, name: &'t str, scope: ScopeKind) -> VarId {
        self.variables.push(Variable {
            name,
            scope,
            declared: None,
            def: None,
            is_named: false,
            settled: None,
            writes: 0,
            aliases: 0,
            last_write: TermId::UNKNOWN,
            binding: None,
            attributes: Vec::new(),
        });
        VarId(self.variables.len() as u32 - 1)
    }

    fn chain(&self, from: ScopeId) -> impl Iterator<Item = (ScopeId, &Scope)> {
        let ids = std::iter::successors(Some(from), |id| self.all[id.0 as usize].parent);
        ids.map(|id| (id, &self.all[id.0 as usize]))
    }

    /// The variables called `name` that the current scope can see, nearest first.
    fn visible(&self, name: &'t str) -> impl Iterator<Item = VarId> {
        let mut sees_class = true;
        self.chain(self.at).filter_map(move |(id, scope)| {
            let seen = sees_class || scope.kind != ScopeKind::Class;
            sees_class &= scope.kind == ScopeKind::Generic;
            seen.then(|| self.names.get(&(id, name)).copied()).flatten()
        })
    }
}

impl<'t> Extractor<'t> {
    /// Enters a new scope inside the current one, which it returns.
    pub(super) fn enter(&mut self, kind: ScopeKind, def: Option<DefId>) -> ScopeId {
        let (outer, around) = (self.scopes.at, *self.scopes.current());
        if around.depth >= MAX_SCOPES {
            let message = format!("its scopes are nested more than {MAX_SCOPES} levels deep");
            self.refusal = Some(LanguageError::new(message));
        }
        let class = if kind == ScopeKind::Class { def } else { around.class };
        let (parent, depth, def) = (Some(outer), around.depth + 1, def.or(around.def));
        self.scopes.all.push(Scope { kind, parent, depth, def, class, ..around });
        self.scopes.at = ScopeId(self.scopes.all.len() as u32 - 1);
        outer
    }

    /// Declares the names that `body` binds: they hide outer ones even before they are assigned.
    pub(super) fn declare_bound(&mut self, body: Node<'t>) {
        bound::names(body, &mut |name, statement| {
            let outer = match statement {
                Kind::Global => Some(self.scopes.global(name)),
                Kind::Nonlocal => self.scopes.visible(name).next(),
                _ => None,
            };
            match outer {
                Some(var) => {
                    self.scopes.names.insert((self.scopes.at, name), var);
                    self.scopes.met.push((name, Some(var)));
                }
                None => _ = self.scopes.local(name),
            }
        });
    }

    /// Gives a variable a value from here on.
    pub(super) fn write(&mut self, var: VarId, value: TermId) {
        self.flow.set(var, value);
        self.scopes.forget_attributes(var);
        self.scopes.writes.push((var, value));
        let variable = self.scopes.var_mut(var);
        variable.writes += 1;
        variable.last_write = value;
    }

    /// Binds a name to a module, a function, a class or whatever was imported.
    pub(super) fn write_named(&mut self, name: &'t str, value: TermId) {
        let var = self.scopes.local(name);
        self.write(var, value);
        let variable = self.scopes.var_mut(var);
        variable.is_named = true;
        if let (Some(def), Some(_)) = (variable.def, variable.settled) {
            self.given.push((def, value));
        }
    }

    pub(super) fn lookup(&mut self, name: &'t str, space: Space) -> Meaning {
        let var = self.scopes.visible(name).find(|&var| self.answers(var, space));
        self.scopes.met.push((name, var));
        let Some(var) = var else {
            let value = self.facts.free(name);
            // A name that nothing defines gets a site too: its definition may just have been deleted.
            let is_sought = self.interface.has_wildcard || !super::builtins::is_builtin(name);
            let referent = is_sought.then_some(value);
            return Meaning { value, referent, var: None };
        };
        let variable = self.scopes.var(var);
        let (def, is_named, settled) = (variable.def, variable.is_named, variable.settled);
        let filled_elsewhere = |&value: &TermId| {
            value == TermId::NOTHING && (settled.is_some() || self.scopes.nonlocal.contains(name))
        };
        let here = self.flow.get(var).filter(|value| !filled_elsewhere(value));
        let value = here.unwrap_or_else(|| self.anywhere(var));
        let referent = match def {
            Some(def) if !is_named => Some(self.facts.term(Term::Def(def))),
            _ if is_named || self.scopes.var(var).scope == ScopeKind::Module => {
                Some(settled.unwrap_or(value))
            }
            _ => None,
        };
        Meaning { value, referent, var: Some(var) }
    }

    /// Whether a use of its name means this variable, and not one further out.
    fn answers(&self, var: VarId, space: Space) -> bool {
        let variable = self.scopes.var(var);
        match (variable.scope, self.flow.get(var)) {
            (ScopeKind::Class, None) => false,
            // In `date: date = None`, and after `def list`, an annotation still means the type.
            (ScopeKind::Class, Some(value)) if space == Space::Type => {
                let is_method = self.def_of(value).is_some_and(|def| def.kind.is_callable());
                !is_method && variable.declared.is_none() && value != TermId::NOTHING
            }
            (ScopeKind::Module, None) => {
                variable.settled.is_some() || space == Space::Type || self.is_stub
            }
            _ => true,
        }
    }

    /// What a variable may hold at a time that is not known.
    pub(super) fn anywhere(&mut self, var: VarId) -> TermId {
        let variable = self.scopes.var(var);
        if let Some(settled) = variable.settled {
            return settled;
        }
        if let Some(declared) = variable.declared.filter(|_| variable.def.is_none()) {
            return self.typed(declared);
        }
        if variable.writes == 1 && !self.scopes.nonlocal.contains(variable.name) {
            return variable.last_write;
        }
        let binding = variable.binding.unwrap_or_else(|| {
            let name = self.facts.name(variable.name);
            self.facts.binding(name)
        });
        self.scopes.var_mut(var).binding = Some(binding);
        self.facts.term(Term::Binding(binding))
    }

    /// Fills in the bindings that [`Self::anywhere`] handed out.
    pub(super) fn bind_variables(&mut self) {
        let Scopes { writes, variables, .. } = &mut self.scopes;
        writes.retain(|(var, _)| variables[var.index()].binding.is_some());
        writes.sort_unstable();
        for group in writes.chunk_by(|a, b| a.0 == b.0) {
            let variable = &variables[group[0].0.index()];
            let Some(binding) = variable.binding else { continue };
            let settled = variable.settled.filter(|&settled| {
                !matches!(self.facts.get(settled), Term::Binding(same) if *same == binding)
            });
            let value = settled.unwrap_or_else(|| self.facts.union(group.iter().map(|w| w.1)));
            self.facts.bind(binding, value);
        }
    }

    /// The current values of the local variables that a closure mentions.
    pub(super) fn captures(&self, closure: Node<'t>) -> Vec<Capture> {
        let mut captures = Vec::new();
        if self.caller.is_none() {
            return captures;
        }
        closure.visit(|node| {
            if node.is(Kind::Identifier)
                && let Some(var) = self.scopes.visible(self.text(node)).next()
                && let Some(value) = self.flow.get(var)
                && self.scopes.var(var).scope == ScopeKind::Function
                && !self.scopes.nonlocal.contains(self.text(node))
            {
                captures.push((var, value, self.scopes.var(var).writes));
            }
            true
        });
        captures
    }
}
