//! Assignments, and the calls that declare things as assignments do.

use ctxgraph_core::facts::{DefFlags, SiteKind, Space, Term, TermId};

use super::definitions::{Label, declared_type};
use super::expressions::{Want, takes_context};
use super::members::{Holder, Write};
use super::variables::Binds;
use super::{Extractor, idioms};
use crate::javascript::libraries::Spelling;
use crate::javascript::scopes::SymbolId;
use crate::javascript::tree::{Field, Kind, Mark, Node};

/// What the left side of an assignment is.
#[derive(Clone, Copy)]
enum Target<'t> {
    Variable(SymbolId),
    Pattern,
    /// `module.exports`.
    Module,
    /// `exports.name`.
    Export(Label<'t>),
    /// A member of a definition in this file, or of a prototype.
    Member(Label<'t>),
    /// `A.prototype`, with its `A`.
    Prototype(Node<'t>),
    Other,
}

/// One `left = …` of a chain.
struct Step<'t> {
    left: Node<'t>,
    target: Target<'t>,
    declared: Option<TermId>,
    /// The function, class or object that took its name.
    defined: Option<Node<'t>>,
}

impl<'t> Extractor<'t> {
    /// `a = b = value`, of any length.
    pub(super) fn assignment(&mut self, node: Node<'t>, mut expected: Option<TermId>) -> TermId {
        if node.is(Kind::Augmented) && !node.is_logical() {
            if let Some(longer) = self.appended(node) {
                return longer;
            }
            node.children().for_each(|operand| self.effects(operand));
            return TermId::EXTERNAL;
        }
        let chained =
            |outer: &Node<'t>| outer.field(Field::Right).filter(|right| right.is(Kind::Assignment));
        let links: Vec<_> = std::iter::successors(Some(node), chained).collect();
        let Some(source) = links.last().and_then(|last| last.field(Field::Right)) else {
            return TermId::UNKNOWN;
        };
        let mut steps: Vec<_> =
            links.into_iter().filter_map(|link| self.step(link, source)).collect();
        if let Some(step) = steps.iter_mut().find(|step| matches!(step.target, Target::Module)) {
            step.defined = self.label_default(source, step.left, step.left.parent(), true);
        }
        if let Some(step) = steps.last().filter(|_| takes_context(source)) {
            expected = self.expected_by(step).or(expected);
        }
        let mut value = self.expecting(source, expected);
        if let Some(defined) = steps.iter().find_map(|step| step.defined) {
            value = self.value_of(defined);
        }
        if let Some(step) =
            steps.first().filter(|_| node.is(Kind::Augmented) && !node.has(Mark::And))
            && let Target::Variable(_) = step.target
        {
            value = self.either([self.value_of(step.left), value]);
        }
        steps.iter().rev().for_each(|step| self.store(step, source, value));
        value
    }

    /// Reads the left side of an assignment, and names what is assigned after it.
    fn step(&mut self, assignment: Node<'t>, source: Node<'t>) -> Option<Step<'t>> {
        let left = assignment.field(Field::Left)?;
        let annotation = declared_type(assignment).map(|annotation| self.annotation(annotation));
        let declared = annotation.filter(|&declared| declared != TermId::UNKNOWN);
        let mut step = Step { left, target: Target::Pattern, declared, defined: None };
        if matches!(left.kind(), Kind::ObjectPattern | Kind::ArrayPattern) {
            return Some(step);
        }
        step.target = Target::Other;
        let left = left.bare();
        let key = left.last().filter(|_| left.is(Kind::Subscript));
        let mut label =
            match (left.last_name(), key.and_then(|key| self.constant_key(key)).zip(key)) {
                (Some(name), _) => self.label(name.word(), name, assignment),
                (None, Some((name, key))) => self.label(&name, key, assignment),
                (None, None) => {
                    self.effects(step.left);
                    self.lend_receiver(left, source);
                    return Some(step);
                }
            };
        label.typed = declared.is_some();
        step.target = self.target(left, label);
        step.defined = match step.target {
            Target::Module => None,
            Target::Prototype(_) => {
                let holder = self.holder(left).filter(|_| source.is(Kind::Object));
                self.members.donated.extend(holder.map(|holder| (source.id(), holder)));
                None
            }
            Target::Export(label) => self.label_export(source, label),
            Target::Member(label) => self.label_member(source, label),
            _ => self.label_loose(source, label),
        };
        // The assignment that defines a member is no use of it.
        self.declaring = step.defined.map(|_| left).filter(|left| !left.is(Kind::Identifier));
        match left.first() {
            Some(object) => {
                let value = self.access(left, self.value_of(object), Want::Effects);
                self.values[left.id().index()] = value;
            }
            None => self.values[left.id().index()] = self.identifier(left, Some(SiteKind::Value)),
        }
        Some(step)
    }

    fn target(&mut self, left: Node<'t>, label: Label<'t>) -> Target<'t> {
        let Some((object, name)) = left.first().zip(left.last()) else {
            return self.scopes.find(left, Space::Value).map_or(Target::Other, Target::Variable);
        };
        self.expression(object);
        if self.is_exports(left) {
            return Target::Module;
        } else if name.word() == "prototype" {
            return Target::Prototype(object);
        } else if self.is_exports(object) {
            return Target::Export(label);
        }
        self.holder(object).map_or(Target::Other, |holder| Target::Member(holder.claim(label)))
    }

    /// In `A.prototype[name] = function () {}` the function has no name, but it has a receiver.
    fn lend_receiver(&mut self, left: Node<'t>, source: Node<'t>) -> Option<()> {
        let object = left.first().filter(|_| source.is(Kind::Function))?;
        let Holder::Local { def, is_static } = self.local_holder(object)? else { return None };
        let receiver = self.receiver_of(def, is_static);
        self.members.receivers.insert(source.id(), receiver);
        Some(())
    }

    /// Names a function or class that is a member of nothing.
    fn label_loose(&mut self, source: Node<'t>, label: Label<'t>) -> Option<Node<'t>> {
        let (node, _) = idioms::definable(source, self.facts.text(label.name))?;
        let is_named = node.is_function()
            || node.is(Kind::Class)
            || idioms::has_functions(node) && node.is(Kind::Object);
        is_named.then(|| self.offer_label(source, label.showing_data(false)))?
    }

    fn label_member(&mut self, source: Node<'t>, mut label: Label<'t>) -> Option<Node<'t>> {
        let is_static = label.flags.contains(DefFlags::STATIC);
        let Some(holder) = label.parent.filter(|_| label.owner.is_none()) else {
            return self.label_loose(source, label);
        };
        if self.has_member(holder, label.name, is_static) || label.at.word() == "constructor" {
            label.flags = DefFlags::empty();
            label.parent = self.within;
            return self.label_loose(source, label).and(None);
        }
        // `app.models = {}` opens a namespace, while `this.cache = {}` only starts a field.
        let of_receiver = label.at.parent().first().is_some_and(|object| object.is(Kind::This));
        let opens_namespace = !of_receiver && !label.typed;
        label.shows_data = self.facts.def(holder).has_node();
        (opens_namespace || self.is_definable_member(source, label))
            .then(|| self.offer_label(source, label))?
    }

    fn expected_by(&mut self, step: &Step<'t>) -> Option<TermId> {
        match (step.declared, step.target) {
            (Some(declared), _) => Some(self.typed(declared)),
            (_, Target::Variable(symbol)) => self.declared_value(symbol),
            (_, Target::Member(_)) if step.defined.is_some() => None,
            (_, Target::Member(_) | Target::Other) => Some(self.value_of(step.left)),
            _ => None,
        }
    }

    fn store(&mut self, step: &Step<'t>, source: Node<'t>, value: TermId) {
        let def = step.defined.and_then(|defined| self.def_at(defined));
        match step.target {
            Target::Variable(symbol) => {
                let value = self.collection(source, None).unwrap_or(value);
                let value = step.declared.map_or(value, |declared| self.typed(declared));
                return self.assign_variable(symbol, value);
            }
            Target::Pattern => return self.pattern(step.left, value, Binds::Assignment),
            Target::Module => {
                let value = self.wrapped_default(step.left, source, value).unwrap_or(value);
                return self.set_module_value(value);
            }
            Target::Export(label) => {
                return self.export_value(label, Some(source), value, step.declared);
            }
            Target::Prototype(class) => {
                let created = idioms::is_call_of(source, "Object", &["create"]);
                let base = if created { idioms::arguments(source).next() } else { source.first() };
                let base = base.filter(|_| created || source.is(Kind::New));
                return base.into_iter().for_each(|base| self.inherit(class, base));
            }
            Target::Member(label) if label.owner.is_none() => match def {
                Some(def) => self.register(def),
                None if label.at.word() == "constructor" => {}
                None => self.write_member(Write {
                    label,
                    source: Some(source),
                    value,
                    declared: step.declared,
                    constructing: self.frame.receiver.constructing,
                }),
            },
            Target::Member(_) | Target::Other => {}
        }
        self.vue_property(step.left, value);
        self.property_assigned(step.left, source, value);
    }

    /// After `a.b = new B()`, `a.b` is known to be a `B`. Any other value only ends what was known.
    fn property_assigned(&mut self, left: Node<'t>, source: Node<'t>, value: TermId) -> Option<()> {
        let (object, name) = left.access()?;
        let place = self.place(left, source.is(Kind::New))?;
        if source.is(Kind::New) {
            let member = self.member(self.value_of(object), name.word());
            let declared = self.type_of(member);
            let value = self.term(Term::Assigned { declared, value });
            self.flow.assign(place, value, self.frame.function);
        } else {
            self.flow.forget(place);
        }
        Some(())
    }

    /// Before its arguments are read: in `Object.assign(A.prototype, {…})` the literal's members
    /// become those of `A`.
    pub(super) fn label_arguments(&mut self, call: Node<'t>) -> Option<()> {
        idioms::is_call_of(call, "Object", &["assign"]).then_some(())?;
        let target = idioms::arguments(call).next()?;
        let holder @ Holder::Local { .. } = self.local_holder(target)? else { return None };
        for literal in idioms::arguments(call).skip(1).filter(|argument| argument.is(Kind::Object))
        {
            if !target.is(Kind::This) && !self.is_exports(target) {
                self.members.donated.insert(literal.id(), holder);
            }
        }
        Some(())
    }

    /// After its arguments are read: what a call such as `util.inherits(A, B)` declares.
    pub(super) fn declaring_call(&mut self, call: Node<'t>) -> Option<()> {
        let name = call.first()?.bare().last_name()?.word();
        let first = idioms::arguments(call).next()?;
        let second = first.next()?;
        match name {
            _ if Spelling::Inheritance.has(name) => self.inherit(first, second),
            "__exportStar" if self.is_exports(second) => self.export_members(self.value_of(first)),
            "assign" if self.is_exports(first) => {
                let sources = idioms::arguments(call).skip(1);
                sources.for_each(|source| self.export_members(self.value_of(source)));
            }
            "defineProperty" => self.defined_property(call, first, second)?,
            _ => {}
        }
        Some(())
    }

    /// `Object.defineProperty(object, "key", { value })`, or with a getter.
    fn defined_property(&mut self, call: Node<'t>, object: Node<'t>, key: Node<'t>) -> Option<()> {
        let descriptor = key.next().filter(|descriptor| descriptor.is(Kind::Object))?;
        let label = self.label(key.literal()?, key, call);
        let has =
            |name| descriptor.children().any(|m| m.field(Field::Name).unwrap_or(m).word() == name);
        let (is_getter, described) = (has("get"), self.value_of(descriptor));
        let member = self.member(described, if is_getter { "get" } else { "value" });
        let value = if is_getter { self.facts.call(member, &[]) } else { member };
        if self.is_exports(object) {
            self.export_value(label.hidden(true), None, value, None);
        } else {
            let label = self.local_holder(object)?.claim(label);
            self.write_member(Write {
                label,
                source: Some(descriptor),
                value,
                declared: None,
                constructing: true,
            });
        }
        Some(())
    }
}
