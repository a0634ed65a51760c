//! Gives the methods that share a name in one class the types that tell their nodes apart.

use ctxgraph_core::facts::{DefId, FactsBuilder, Name};
use rustc_hash::FxHashMap;
use tree_sitter::Node;

use super::file::{File, child_of_kind, children, field};
use super::types::head_name;

/// A longer list of types is cut, and the number that any repeated id gets tells it apart.
const MAX_TYPES: usize = 64;

/// The methods and constructors of the file, by their class and name.
#[derive(Default)]
pub(crate) struct Methods(FxHashMap<(DefId, Name), Vec<Method>>);

/// With the types of its parameters.
type Method = (DefId, Vec<String>);

impl Methods {
    pub(crate) fn add(&mut self, class: DefId, name: Name, method: DefId, types: Vec<String>) {
        self.0.entry((class, name)).or_default().push((method, types));
    }

    /// The parameters' types of each method of this name.
    pub(crate) fn of(&self, class: DefId, name: Name) -> impl Iterator<Item = &[String]> {
        self.0.get(&(class, name)).into_iter().flatten().map(|(_, types)| &types[..])
    }

    pub(crate) fn name_overloads(&self, facts: &mut FactsBuilder) {
        let mut overloads: Vec<_> = self.0.values().filter(|all| all.len() > 1).flatten().collect();
        overloads.sort_unstable_by_key(|(method, _)| *method);
        for (method, types) in overloads {
            let types = types[..types.len().min(MAX_TYPES)].join(",");
            facts.def_mut(*method).overload = Some(facts.name(&format!("({types})")));
        }
    }
}

/// A parameter or a record's component, as it is written.
#[derive(Clone, Copy)]
pub(crate) struct Parameter<'a> {
    pub(crate) node: Node<'a>,
    pub(crate) name: Node<'a>,
    pub(crate) ty: Option<Node<'a>>,
    /// The brackets of `int sizes[]`.
    pub(crate) dimensions: Option<Node<'a>>,
    pub(crate) is_rest: bool,
}

impl<'a> Parameter<'a> {
    /// Those of a method, a lambda or a record.
    pub(crate) fn all_of(function: Node<'a>) -> Vec<Self> {
        let Some(list) = field(function, "parameters") else { return Vec::new() };
        let written = if list.kind() == "identifier" { vec![list] } else { children(list) };
        written.into_iter().filter_map(Self::new).collect()
    }

    fn new(node: Node<'a>) -> Option<Self> {
        let is_rest = node.kind() == "spread_parameter";
        let declarator = child_of_kind(node, "variable_declarator").unwrap_or(node);
        let name = field(declarator, "name").or((node.kind() == "identifier").then_some(node))?;
        let first = || children(node).into_iter().find(|it| it.kind() != "modifiers");
        let ty = if is_rest { first() } else { field(node, "type") };
        Some(Self { node, name, ty, dimensions: field(declarator, "dimensions"), is_rest })
    }
}

impl<'a> File<'a> {
    /// `Entry[]` for `Map.Entry<K, V>... entries`.
    pub(crate) fn short_type(&self, parameter: Parameter<'a>) -> String {
        let brackets =
            |node: Option<Node<'_>>| node.map_or(0, |it| self.text(it).matches('[').count());
        let mut depth = usize::from(parameter.is_rest) + brackets(parameter.dimensions);
        let mut ty = parameter.ty.map(head_name);
        if let Some(array) = ty.filter(|ty| ty.kind() == "array_type") {
            depth += brackets(field(array, "dimensions"));
            ty = field(array, "element").map(head_name);
        }
        ty.map_or("", |ty| self.text(ty)).to_owned() + &"[]".repeat(depth)
    }

    pub(crate) fn short_types(&self, function: Node<'a>) -> Vec<String> {
        Parameter::all_of(function).into_iter().map(|it| self.short_type(it)).collect()
    }
}
