//! Members that are added by assignment: `this.x = …`, `A.prototype.f = …`, `object.f = …`.
//!
//! All the writes of one name make one field, when the whole file has been read.

use ctxgraph_core::facts::{
    BaseKind, Def, DefFlags, DefId, DefKind, Name, Owner, Space, Term, TermId,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::definitions::{Label, declared_type};
use super::functions::Receiver;
use super::{Extractor, idioms};
use crate::javascript::tree::{Kind, Node, NodeId};
use crate::syntax::values;

/// How many properties deep a holder is sought, as in `app.models.User.prototype`.
const MAX_PATH: u32 = 8;

/// A holder, a member's name, and whether the member is static.
type Key = (DefId, Name, bool);

/// What a member can be added to.
#[derive(Clone, Copy)]
pub(super) enum Holder {
    Local {
        def: DefId,
        is_static: bool,
    },
    /// The prototype of a class that is defined elsewhere.
    Foreign(Owner),
}

impl Holder {
    /// Makes a label that of one of its members.
    pub(super) fn claim(self, label: Label<'_>) -> Label<'_> {
        match self {
            Self::Local { def, is_static } => label.member_of(def, is_static),
            Self::Foreign(owner) => Label { owner: Some(owner), ..label },
        }
    }
}

/// One assignment to a member.
pub(super) struct Write<'t> {
    pub(super) label: Label<'t>,
    pub(super) source: Option<Node<'t>>,
    pub(super) value: TermId,
    pub(super) declared: Option<TermId>,
    pub(super) constructing: bool,
}

#[derive(Default)]
pub(super) struct Members<'t> {
    /// The names in class bodies, known before their definitions are made.
    pub(super) declared: FxHashSet<Key>,
    /// Object literals whose members go to something else.
    pub(super) donated: FxHashMap<NodeId, Holder>,
    /// Function expressions that are no members, but are called on what they are assigned to.
    pub(super) receivers: FxHashMap<NodeId, Receiver>,
    defs: FxHashMap<Key, DefId>,
    /// The instances of Vue's components, with whether they have mixins.
    closed: FxHashMap<DefId, bool>,
    writes: Vec<(Key, Write<'t>)>,
    /// Bases that are given by a call or an assignment.
    bases: Vec<(DefId, TermId, Node<'t>)>,
}

impl<'t> Extractor<'t> {
    /// Lets later assignments find a member.
    pub(super) fn register(&mut self, member: DefId) {
        let def = self.facts.def(member);
        if let Some(holder) = def.parent.filter(|_| def.flags.contains(DefFlags::MEMBER)) {
            self.members
                .defs
                .insert((holder, def.name, def.flags.contains(DefFlags::STATIC)), member);
        }
    }

    pub(super) fn registered(&self, holder: DefId, name: Name, is_static: bool) -> Option<DefId> {
        self.members.defs.get(&(holder, name, is_static)).copied()
    }

    pub(super) fn has_member(&self, holder: DefId, name: Name, is_static: bool) -> bool {
        let key = (holder, name, is_static);
        self.members.declared.contains(&key) || self.members.defs.contains_key(&key)
    }

    /// Whether a member should be the definition that its value makes. An object without functions
    /// is only the first of the values that a field may hold.
    pub(super) fn is_definable_member(&self, value: Node<'t>, label: Label<'t>) -> bool {
        let definable = idioms::definable(value, self.facts.text(label.name));
        definable.is_some_and(|(node, _)| match node.kind() {
            Kind::Object => idioms::has_functions(node),
            kind => kind != Kind::Call,
        })
    }

    /// What assigning to a property of this expression adds to. The expression has been read.
    pub(super) fn holder(&mut self, object: Node<'t>) -> Option<Holder> {
        self.local_holder(object).or_else(|| {
            let class = idioms::prototype_of(object)?;
            let name = self.label(class.last_name()?.word(), class, class).name;
            Some(Holder::Foreign(Owner::new(name, self.value_of(class))))
        })
    }

    pub(super) fn local_holder(&mut self, node: Node<'t>) -> Option<Holder> {
        self.holder_within(node, MAX_PATH)
    }

    fn holder_within(&mut self, node: Node<'t>, steps: u32) -> Option<Holder> {
        let steps = steps.checked_sub(1)?;
        let mut receiver = Some(self.frame.receiver);
        let def = match node.kind() {
            Kind::This => None,
            Kind::Identifier => {
                let symbol = self.scopes.find(node, Space::Value);
                let variable = symbol.map(|symbol| &self.variables[symbol.index()]);
                receiver = variable.and_then(|variable| variable.receiver);
                variable.and_then(|variable| variable.def)
            }
            _ if self.is_exports(node) => Some(self.commonjs.value_def?),
            _ => {
                let (object, name) = node.access()?;
                if self.is_exports(object) && name.word() != "prototype" {
                    let def = self.exported_def(name.word())?;
                    return self.holder_of(def);
                }
                let Holder::Local { def, is_static } = self.holder_within(object, steps)? else {
                    return None;
                };
                if name.word() == "prototype" {
                    return Some(Holder::Local { def, is_static: false });
                }
                let name = self.facts.name(name.word());
                Some(self.registered(def, name, is_static)?)
            }
        };
        match receiver.filter(|_| def.is_none() || node.is(Kind::Identifier)) {
            Some(receiver) => {
                Some(Holder::Local { def: receiver.holder?, is_static: receiver.is_static })
            }
            None => self.holder_of(def?),
        }
    }

    fn holder_of(&self, def: DefId) -> Option<Holder> {
        match self.facts.def(def).kind {
            DefKind::Object => Some(Holder::Local { def, is_static: false }),
            DefKind::Class | DefKind::Function | DefKind::Method => {
                Some(Holder::Local { def, is_static: true })
            }
            _ => None,
        }
    }

    /// Records a write to the member that a label names.
    pub(super) fn write_member(&mut self, mut write: Write<'t>) {
        let Some(holder) = write.label.parent else { return };
        let is_static = write.label.flags.contains(DefFlags::STATIC);
        if let Some(source) = write.source.filter(|_| write.declared.is_none()) {
            let of = self.receiver_of(holder, is_static).value;
            let field = self.term(Term::Member { of, name: write.label.name });
            write.value = self.collection(source, Some(field)).unwrap_or(write.value);
        }
        self.members.writes.push(((holder, write.label.name, is_static), write));
    }

    /// Gives a field of a class the value that it is declared with.
    pub(super) fn initialize_field(&mut self, field: DefId, source: Node<'t>, value: TermId) {
        let def = self.facts.def(field);
        let (name, flags, parent, declared) = (def.name, def.flags, def.parent, def.declared);
        let label = Label { name, flags, parent, ..self.label("", source, source) };
        self.write_member(Write {
            label,
            source: Some(source),
            value,
            declared,
            constructing: true,
        });
    }

    /// `/** @type {T} */ this.x;` declares a field without giving it a value.
    pub(super) fn field_declaration(&mut self, node: Node<'t>) -> Option<()> {
        let (object, name) = node.access()?;
        let annotation = declared_type(node)?;
        let holder = self.local_holder(object)?;
        let (label, declared) =
            (holder.claim(self.label(name.word(), name, node)), self.annotation(annotation));
        let declared = Some(declared);
        self.write_member(Write {
            label,
            source: None,
            value: TermId::NOTHING,
            declared,
            constructing: true,
        });
        Some(())
    }

    /// Makes one class the base of another, as `util.inherits` does.
    pub(super) fn inherit(&mut self, class: Node<'t>, base: Node<'t>) {
        let [class, base] = [class, base].map(|node| idioms::prototype_of(node).unwrap_or(node));
        let Some(Holder::Local { def, is_static: true }) = self.local_holder(class) else { return };
        let term = self.value_of(base);
        if term != TermId::NOTHING {
            // A function that is declared further down has yet to get its definition.
            self.members.bases.push((def, term, base));
        }
    }

    /// Keeps `this.page = 1` from defining a field of `holder` where a part of it has that name, or
    /// with `has_bases` may have it.
    pub(super) fn write_only_own_fields(&mut self, holder: DefId, has_bases: bool) {
        self.members.closed.insert(holder, has_bases);
    }

    pub(super) fn finish_members(&mut self) {
        for (def, term, at) in std::mem::take(&mut self.members.bases) {
            if self.facts.def(def).bases.iter().take(8).all(|base| base.term != term) {
                self.add_base(def, BaseKind::Extends, term, at);
            }
        }
        let mut writes = std::mem::take(&mut self.members.writes);
        writes.sort_by_key(|(key, write)| (*key, !write.constructing));
        for group in writes.chunk_by(|(one, _), (other, _)| one == other) {
            self.finish_field(group);
        }
    }

    fn finish_field(&mut self, writes: &[(Key, Write<'t>)]) {
        let (key, first) = &writes[0];
        let (holder, name, is_static) = *key;
        let owner = self.facts.def(holder);
        let is_class = owner.kind == DefKind::Class;
        let field = match self.registered(holder, name, is_static) {
            Some(field) if self.facts.def(field).kind == DefKind::Field => field,
            Some(_) => return,
            None if self
                .members
                .closed
                .get(&holder)
                .is_some_and(|&has_bases| has_bases || self.members.declared.contains(key)) =>
            {
                return;
            }
            // `this.kind = "boats"`, where a base declares `kind`. See `Def::assigned_name`.
            None if self.typescript && is_class && !owner.bases.is_empty() => {
                let value = self.either(writes.iter().map(|(_, write)| write.value));
                let is_passed =
                    matches!(self.facts.get(value), Term::Param { .. } | Term::Member { .. });
                if !is_static && (is_passed || values::may_be_text(&self.facts, value)) {
                    let name = Def::assigned_name(self.facts.text(name));
                    self.hidden_field(holder, &name, value);
                }
                return;
            }
            // A type that is declared has all its members already.
            None if (self.typescript && is_class)
                || owner.declared.is_some() && !owner.kind.is_callable() =>
            {
                return;
            }
            None => {
                let label = first.label.showing_data(owner.has_node() && first.label.shows_data);
                self.define_data(label, DefKind::Field, first.source)
            }
        };
        let mut values = |constructing| {
            let writes = writes.iter().filter(|(_, write)| write.constructing == constructing);
            self.either(writes.map(|(_, write)| write.value))
        };
        let (early, late) = (values(true), values(false));
        let initial = self.facts.def(field).value;
        let written = self.first(early, late);
        let value = self.first(initial.unwrap_or(TermId::NOTHING), written);
        let declared = writes.iter().find_map(|(_, write)| write.declared);
        let field = self.facts.def_mut(field);
        field.declared = field.declared.or(declared);
        field.value = Some(if value == TermId::NOTHING { TermId::UNKNOWN } else { value });
    }
}
