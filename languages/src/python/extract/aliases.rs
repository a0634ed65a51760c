//! Aliases and type variables, in their own syntax and as assignments.

use ctxgraph_core::facts::{DefFlags, DefId, DefKind, SiteKind, Term, TermId};

use super::annotations::{Reading, is_union};
use super::calls::given;
use super::scopes::ScopeKind;
use super::{Extractor, bound, describe};
use crate::python::tree::{Kind, Node};

impl<'t> Extractor<'t> {
    /// Defines the parameters in `[T, U: Bound = Default]`, in a scope that the caller has to leave.
    pub(super) fn type_parameters(&mut self, list: Option<Node<'t>>, of: DefId) -> Vec<TermId> {
        let Some(list) = list else { return Vec::new() };
        self.enter(ScopeKind::Generic, None);
        let mut previous = None;
        let mut last = None;
        let define = |item: Node<'t>| {
            // The parser is shown `T = int` as two items.
            if item.lead(previous.replace(item)).any(|c| c == '=') {
                let default = self.annotation(item, SiteKind::Type);
                self.facts.def_mut(last?).value = Some(self.typed(default));
                return None;
            }
            let item = item.bare();
            let name = if item.is(Kind::Identifier) { item } else { item.first()?.bare() };
            let mut def =
                self.new_def(DefKind::TypeParameter, name, item).with_flags(DefFlags::HIDDEN);
            def.parent = Some(of);
            let def = self.facts.define(def);
            last = Some(def);
            let (var, term) = (self.scopes.local(self.text(name)), self.facts.term(Term::Def(def)));
            self.write(var, term);
            if let Some((_, bound)) = item.pair().filter(|_| item.is(Kind::Constrained)) {
                let choices = Some(bound.bare()).filter(|bound| bound.is(Kind::Tuple));
                let bounds = choices.map_or(vec![bound], |choices| choices.children().collect());
                self.facts.def_mut(def).declared = self.any_of(bounds);
            }
            Some(term)
        };
        list.children().filter_map(define).collect()
    }

    fn any_of(&mut self, nodes: Vec<Node<'t>>) -> Option<TermId> {
        let types: Vec<_> = nodes.into_iter().map(|n| self.annotation(n, SiteKind::Type)).collect();
        (!types.is_empty()).then(|| self.facts.union(types))
    }

    /// `type Name[T] = ...`
    pub(super) fn type_statement(&mut self, node: Node<'t>) -> Option<DefId> {
        let Some((name, (left, right))) = bound::alias_name(node).zip(node.pair()) else {
            self.effects_within(node);
            return None;
        };
        Some(self.alias(node, name, left.bare().child(Kind::TypeList), right))
    }

    /// The alias or the type variable that an assignment defines, if it defines one.
    pub(super) fn type_definition(
        &mut self,
        whole: Node<'t>,
        name: Node<'t>,
        annotation: Option<Node<'t>>,
        right: Node<'t>,
    ) -> Option<DefId> {
        if let Some(annotation) = annotation {
            let is_alias =
                self.text(annotation).trim_end_matches(['"', '\'']).ends_with("TypeAlias");
            return is_alias.then(|| self.alias(whole, name, None, right));
        }
        if !right.is(Kind::Call) {
            let is_alias = self.caller.is_none() && self.spells_type(right.bare(), self.text(name));
            return is_alias.then(|| self.alias(whole, name, None, right));
        }
        let (callee, arguments) = right.pair()?;
        match self.text(callee.last_name()?) {
            "NewType" | "TypeAliasType" => {
                Some(self.alias(whole, name, None, given(arguments.children().nth(1)?)))
            }
            "TypeVar" | "ParamSpec" | "TypeVarTuple" if arguments.first()?.is(Kind::String) => {
                Some(self.type_variable(whole, name, arguments))
            }
            _ => None,
        }
    }

    /// Whether a value can only be meant as a type, such as `Optional[Node]` or `Leaf | Branch`.
    fn spells_type(&mut self, node: Node<'t>, target: &str) -> bool {
        let mut operand = node;
        while is_union(operand) {
            let Some((left, right)) = operand.pair() else { return false };
            operand = if right.is(Kind::None) || right.is(Kind::String) { left } else { right };
        }
        let head = match operand.first() {
            Some(head) if operand.is(Kind::Subscript) => head,
            _ if is_union(node) => operand,
            _ => return false,
        };
        let term = self.peek(head);
        match self.standard_name(term) {
            "" => {
                is_class_name(target)
                    && head.last_name().is_some_and(|n| is_class_name(self.text(n)))
            }
            "dict" | "frozenset" | "list" | "set" | "tuple" | "type" => true,
            name => is_class_name(name) || is_class_name(target),
        }
    }

    fn alias(
        &mut self,
        whole: Node<'t>,
        name: Node<'t>,
        parameters: Option<Node<'t>>,
        right: Node<'t>,
    ) -> DefId {
        let def = self.named_type_def(DefKind::Alias, name, whole);
        let outer = self.scopes.at;
        let mut reading = Reading::new(SiteKind::Type);
        self.inside(Some(def), |this| {
            reading.variables = this.type_parameters(parameters, def);
            this.facts.def_mut(def).declared = Some(this.annotation_with(right, &mut reading));
        });
        self.scopes.at = outer;
        self.facts.def_mut(def).type_params = reading.variables;
        self.bind_definition(name, def);
        def
    }

    fn type_variable(&mut self, whole: Node<'t>, name: Node<'t>, arguments: Node<'t>) -> DefId {
        let def = self.named_type_def(DefKind::TypeParameter, name, whole);
        let with_keyword = |this: &Self, wanted: &str| -> Vec<Node<'t>> {
            let keyword = |a: &Node<'t>| a.first().filter(|_| a.is(Kind::Keyword));
            let matches = |a: &Node<'t>| keyword(a).map_or("bound", |k| this.text(k)) == wanted;
            arguments.children().skip(1).filter(matches).map(given).collect()
        };
        self.inside(Some(def), |this| {
            this.facts.def_mut(def).declared = this.any_of(with_keyword(this, "bound"));
            let default = this.any_of(with_keyword(this, "default"));
            this.facts.def_mut(def).value = default.map(|default| this.typed(default));
        });
        self.bind_definition(name, def);
        def
    }

    fn named_type_def(&mut self, kind: DefKind, name: Node<'t>, whole: Node<'t>) -> DefId {
        let mut def = self.new_def(kind, name, whole);
        describe::variable(&mut def, whole, self.source);
        def.flags.set(DefFlags::MEMBER | DefFlags::STATIC, self.in_class());
        self.facts.define(def)
    }
}

/// Whether a name is written as classes are, and not as variables or constants.
pub(super) fn is_class_name(name: &str) -> bool {
    let name = name.trim_start_matches('_');
    name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase)
}
