//! Assignments: to local variables, to a module's variables and to fields.
//!
//! A module or a class has one definition for each name, however often the name is assigned.

use ctxgraph_core::facts::{DefFlags, DefId, DefKind, SiteKind, Space, Term, TermId};

use super::calls::given;
use super::keys::may_have_keys;
use super::scopes::{ScopeKind, VarId};
use super::terms::is_blank;
use super::{Extractor, describe};
use crate::python::tree::{Kind, Node, Op};
use crate::syntax::values;

impl<'t> Extractor<'t> {
    /// Returns the variable or field that the statement defines.
    pub(super) fn assignment(&mut self, node: Node<'t>) -> Option<DefId> {
        let target = node.first()?;
        let annotation = node.child(Kind::Type);
        let (mut right, mut others) = (right_side(node), Vec::new());
        while let Some(inner) = right.filter(|right| right.is(Kind::Assignment)) {
            others.push((inner.first()?, inner));
            right = right_side(inner);
        }
        if let Some(right) = right.filter(|_| target.is(Kind::Identifier) && others.is_empty()) {
            if self.text(target) == "__all__" {
                self.extend_public_names(right);
            }
            let special = (self.type_definition(node, target, annotation, right))
                .or_else(|| self.function_assignment(node, target, annotation, right.bare()));
            if special.is_some() {
                return special;
            }
        }
        let def = self.definition_for(target, node);
        let own = def.filter(|_| self.caller.is_none() || self.in_class());
        self.inside(own, |this| {
            let declared = match annotation {
                Some(annotation) => this.declared_type(annotation),
                None => this.commented_type(node),
            };
            let value = right.map(|right| this.assigned_value(target, right));
            if let Some(declared) = declared {
                this.declare(target, def, declared);
                value.into_iter().for_each(|value| this.expect(right, value, declared));
            }
            if let Some(value) = value {
                this.assign(target, value, node);
                if let Some(right) = right.filter(|&it| declared.is_none() && may_have_keys(it)) {
                    this.assigned_keys(target, right);
                }
                others.iter().for_each(|&(other, whole)| this.assign(other, value, whole));
            }
        });
        def.filter(|&def| {
            self.facts.def(def).span.name == target.last_name().unwrap_or(node).position()
        })
    }

    /// Notes the keys of a dictionary that is assigned to something whose type is declared elsewhere.
    fn assigned_keys(&mut self, target: Node<'t>, right: Node<'t>) -> Option<()> {
        let expected = if target.is(Kind::Identifier) {
            let var = self.scopes.local(self.text(target));
            self.typed(self.scopes.var(var).declared?)
        } else {
            // The target's own site is the last one, and has the member or the key as its term.
            let at = target.last_name().or(target.last())?.name_position();
            self.facts.facts().sites.last().filter(|site| site.position == at)?.term
        };
        self.display_keys(right, expected);
        Some(())
    }

    fn assigned_value(&mut self, target: Node<'t>, right: Node<'t>) -> TermId {
        let value = self.value(right);
        match target.last_name().filter(|_| right.is(Kind::Call)) {
            Some(name) => self.held.hold(&mut self.facts, name.text(), value),
            None => value,
        }
    }

    pub(super) fn augmented(&mut self, node: Node<'t>) {
        let Some((target, right)) = node.pair() else { return };
        if self.text(target) == "__all__" {
            self.extend_public_names(right);
        }
        let (before, operand) = (self.value(target), self.value(right));
        // A list or a number keeps its type, so only an unknown operand or a longer string is worth
        // a new value.
        let appends = node.op() == Op::Add
            && self.scopes.current().kind == ScopeKind::Function
            && (values::may_be_text(&self.facts, before)
                || values::has_slash(&self.facts, operand));
        if target.is(Kind::Identifier) && (is_blank(before) || appends) {
            let var = self.scopes.local(self.text(target));
            let value = self.operate(before, node.op(), operand);
            self.write(var, value);
        } else if node.op() == Op::Add {
            self.extend_list(target, before, operand);
        }
    }

    /// Gives `value` to a target of any shape. `whole` is what a new definition is written as.
    pub(super) fn assign(&mut self, target: Node<'t>, value: TermId, whole: Node<'t>) {
        let target = target.bare();
        self.nested(|this| match target.kind() {
            Kind::Identifier => this.assign_name(target, value, whole),
            Kind::Attribute => _ = this.assign_attribute(target, value, whole),
            // The grammar reads `(a) = b` as a tuple without a comma.
            Kind::Tuple if target.op() != Op::Comma => {
                target.children().for_each(|only| this.assign(only, value, whole));
            }
            Kind::Tuple | Kind::List => this.unpack(target, value),
            _ => this.effects(target),
        });
    }

    fn unpack(&mut self, targets: Node<'t>, value: TermId) {
        let count = targets.children().count() as i32;
        let mut after_star = false;
        for (target, index) in targets.children().zip(0..) {
            if let Some(rest) = target.first().filter(|_| target.is(Kind::Splat)) {
                after_star = true;
                let element = self.element(value, Op::Absent);
                let list = self.instance("list", &[element]);
                self.assign(rest, list, rest);
                continue;
            }
            let part = match self.facts.get(value) {
                _ if is_blank(value) => TermId::UNKNOWN,
                Term::Tuple(parts) if parts.len() as i32 == count => parts[index as usize],
                _ => self.facts.nth(value, if after_star { index - count } else { index }),
            };
            self.assign(target, part, target);
        }
    }

    fn assign_name(&mut self, name: Node<'t>, mut value: TermId, whole: Node<'t>) {
        let var = self.scopes.local(self.text(name));
        let def = self.definition_for(name, whole);
        let variable = self.scopes.var(var);
        let (scope, declared, settled) = (variable.scope, variable.declared, variable.settled);
        if let Some(def) = def {
            if scope == ScopeKind::Class {
                value = self.enum_member(self.text(name), value).unwrap_or(value);
                self.mapped_field(name.text(), def, value);
            } else if let Term::Text(text) = *self.facts.get(value) {
                self.constants.insert(def, text);
            }
            // A module's own statements count by what they leave, once they are done.
            if scope == ScopeKind::Class || settled.is_some() {
                self.given.push((def, value));
            }
            if settled.is_some() {
                self.read(name, Space::Value, SiteKind::Value);
            } else if self.facts.def(def).span.name != name.position() {
                let again = self.facts.term(Term::Def(def));
                self.site(SiteKind::Value, again, name);
            }
        }
        let value = declared.map_or(value, |declared| self.narrowed_to(declared, value));
        self.write(var, value);
    }

    /// What a variable of the type `declared` is after it was given `value`.
    fn narrowed_to(&mut self, declared: TermId, value: TermId) -> TermId {
        let is_generic = |&member: &TermId| {
            matches!(self.facts.get(member), Term::Apply { .. } | Term::Tuple(_))
                || self
                    .def_of(member)
                    .is_some_and(|def| matches!(def.kind, DefKind::Alias | DefKind::Function))
        };
        // An empty container says less than the annotation does.
        let says_less =
            self.alternatives(declared).iter().any(is_generic) || self.is_literal(value);
        match value {
            TermId::UNKNOWN | TermId::NOTHING => self.typed(declared),
            _ if says_less => self.facts.term(Term::Assigned { declared, value }),
            _ if declared == TermId::UNKNOWN => value,
            _ => self.facts.term(Term::Narrow { of: value, to: declared, holds: true }),
        }
    }

    fn is_literal(&self, value: TermId) -> bool {
        match *self.facts.get(value) {
            Term::Typed(of) => matches!(self.facts.get(of), Term::Apply { .. } | Term::Builtin(_)),
            Term::Call(ref call) => match self.origin(call.callee) {
                Some((module, _)) => matches!(module, "" | "collections" | "queue" | "weakref"),
                None => false,
            },
            Term::Text(_) | Term::Concat(_) | Term::Tuple(_) => true,
            Term::First(ref both) if both.len() == 2 => {
                matches!(self.facts.get(both[0]), Term::Typed(_)) && self.is_literal(both[0])
            }
            _ => is_blank(value),
        }
    }

    fn assign_attribute(&mut self, target: Node<'t>, value: TermId, whole: Node<'t>) -> Option<()> {
        let (object, name) = target.pair()?;
        let of = self.value(object);
        let member = self.facts.member(of, self.text(name));
        if !is_blank(of) {
            self.site(SiteKind::Value, member, name);
        }
        let field = self.own_field(of, name, whole);
        self.given.extend(field.map(|field| (field, value)));
        let (var, _) = self.path(target)?;
        self.scopes.forget_attributes(var);
        let field = field.map(|field| self.facts.def(field));
        let value = match field.and_then(|field| Some((field.declared?, field.flags))) {
            // What a class declares with type arguments may be a descriptor.
            Some((declared, flags))
                if flags.contains(DefFlags::STATIC)
                    && matches!(self.facts.get(declared), Term::Apply { .. }) =>
            {
                member
            }
            Some((declared, _)) => self.narrowed_to(declared, value),
            // A setter or an annotation elsewhere may make more of a literal.
            None if self.is_literal(value) => member,
            None => self.either(value, member),
        };
        self.flow.set(var, value);
        Some(())
    }

    fn declare(&mut self, target: Node<'t>, def: Option<DefId>, declared: TermId) {
        if let Some(def) = def {
            self.facts.def_mut(def).declared.get_or_insert(declared);
        }
        if target.is(Kind::Identifier) {
            let var = self.scopes.local(self.text(target));
            self.scopes.var_mut(var).declared = Some(declared);
        }
    }

    pub(super) fn in_class(&self) -> bool {
        self.scopes.current().kind == ScopeKind::Class
    }

    /// The module's variable or the field that a target is, which is defined at its first mention.
    fn definition_for(&mut self, target: Node<'t>, whole: Node<'t>) -> Option<DefId> {
        if target.is(Kind::Attribute) {
            let (object, name) = target.pair().filter(|(object, _)| object.is(Kind::Identifier))?;
            let of = self.peek(object);
            return self.own_field(of, name, whole);
        }
        let name = Some(target).filter(|target| target.is(Kind::Identifier))?;
        let var = self.scopes.local(self.text(name));
        let variable = self.scopes.var(var);
        match variable.scope {
            _ if variable.def.is_some() => {}
            ScopeKind::Module if variable.settled.is_none() => {
                self.module_variable(var, name, whole)
            }
            ScopeKind::Class => {
                let class = self.scopes.current().class?;
                self.scopes.var_mut(var).def = self.field(class, name, whole, DefFlags::STATIC);
            }
            _ => {}
        }
        self.scopes.var(var).def
    }

    pub(super) fn module_variable(&mut self, var: VarId, name: Node<'t>, whole: Node<'t>) {
        let mut def = self.new_def(DefKind::Variable, name, whole);
        def.parent = None;
        describe::variable(&mut def, whole, self.source);
        self.scopes.var_mut(var).def = Some(self.facts.define(def));
    }

    /// The field that `self.name` or `cls.name` is, if `of` is the receiver.
    fn own_field(&mut self, of: TermId, name: Node<'t>, whole: Node<'t>) -> Option<DefId> {
        let mut of = of;
        while let Term::Narrow { of: tested, .. }
        | Term::Guard { of: tested, .. }
        | Term::Having { of: tested, .. } = *self.facts.get(of)
        {
            of = tested;
        }
        let Term::This { owner, is_static } = *self.facts.get(of) else { return None };
        let flags = if is_static { DefFlags::STATIC } else { DefFlags::empty() };
        self.field(self.def_id(owner)?, name, whole, flags)
    }

    /// The class's field of this name, unless a method or a nested class has the name.
    pub(super) fn field(
        &mut self,
        class: DefId,
        name: Node<'t>,
        whole: Node<'t>,
        flags: DefFlags,
    ) -> Option<DefId> {
        let key = (class, self.text(name));
        if let Some(&member) = self.members.get(&key) {
            return (self.facts.def(member).kind == DefKind::Field).then_some(member);
        }
        if matches!(key.1, "__class__" | "__dict__") {
            return None;
        }
        let mut def =
            self.new_def(DefKind::Field, name, whole).with_flags(flags | DefFlags::MEMBER);
        def.parent = Some(class);
        describe::variable(&mut def, whole, self.source);
        let field = self.facts.define(def);
        self.members.insert(key, field);
        Some(field)
    }

    /// `f = lambda: ...` defines a function, and `f = wrap(f)` leaves one as it is.
    fn function_assignment(
        &mut self,
        whole: Node<'t>,
        name: Node<'t>,
        annotation: Option<Node<'t>>,
        right: Node<'t>,
    ) -> Option<DefId> {
        if right.is(Kind::Lambda) {
            let value = self.lambda(right, Some((name, whole)))?;
            if let Some(declared) = annotation.and_then(|a| self.declared_type(a)) {
                self.expect(Some(right), value, declared);
            }
            return self.def_id(value);
        }
        let (wrapper, arguments) = right.pair().filter(|_| right.is(Kind::Call))?;
        arguments.children().find(|&argument| self.text(given(argument)) == self.text(name))?;
        let var = self.scopes.local(self.text(name));
        let wrapped = self.def_id(self.flow.get(var)?).filter(|_| self.scopes.var(var).is_named)?;
        self.effects(right);
        self.decorate_later(wrapped, wrapper);
        Some(wrapped)
    }
}

fn right_side(assignment: Node<'_>) -> Option<Node<'_>> {
    assignment.children().skip(1).find(|child| !child.is(Kind::Type))
}
