//! Classes: their bases, and the members that protocols, enums and records come with.

use ctxgraph_core::facts::{
    Base, BaseKind, Def, DefFlags, DefId, DefKind, Name, Param, ParamKind, SiteKind, Term, TermId,
};

use super::annotations::{Reading, type_arguments};
use super::calls::given;
use super::scopes::ScopeKind;
use super::{Extractor, describe, functions};
use crate::python::AWAITED;
use crate::python::tree::{Kind, Node};

/// A hidden field of a record: the tuple of its fields, for patterns that go by position.
pub(super) const PARTS: &str = "__parts__";

/// What the list of bases says about a class.
#[derive(Default)]
struct Heritage {
    bases: Vec<Base>,
    /// The type variables that `Generic[...]` or `Protocol[...]` lists.
    listed: Vec<TermId>,
    is_protocol: bool,
    is_enum: bool,
    is_named_tuple: bool,
}

impl<'t> Extractor<'t> {
    /// `whole` is the class with its decorators.
    pub(super) fn class(&mut self, node: Node<'t>, whole: Node<'t>) -> Option<()> {
        let name = node.first().filter(|name| name.is(Kind::Identifier))?;
        let mut def = self.new_def(DefKind::Class, name, whole);
        def.flags.set(DefFlags::MEMBER | DefFlags::STATIC, self.in_class());
        def.signature = describe::header(node, self.source);
        def.summary = describe::docstring(node.child(Kind::Block).and_then(Node::first));
        let class = self.facts.define(def);
        let around = self.scopes.at;
        self.inside(Some(class), |this| {
            this.decorators(whole, class);
            let is_record = this.traits(whole).is_record;
            let is_named_tuple = this.heritage(node, class);
            this.inherit_relations(class);
            this.enter(ScopeKind::Class, Some(class));
            let dead = this.flow.dead;
            this.suite(node);
            this.flow.dead = dead;
            if is_record || is_named_tuple {
                this.record_members(class);
            }
            if is_named_tuple {
                this.positions(class);
            }
            this.awaited_member(class);
        });
        self.scopes.at = around;
        self.bind_definition(name, class);
        Some(())
    }

    /// Fills in the bases, the type parameters and the kind. Tells whether it is a `NamedTuple`.
    fn heritage(&mut self, node: Node<'t>, class: DefId) -> bool {
        let listed = self.type_parameters(node.child(Kind::TypeList), class);
        let mut heritage = Heritage { listed, ..Heritage::default() };
        let mut reading = Reading::new(SiteKind::Type);
        for base in node.child(Kind::Arguments).into_iter().flat_map(Node::children) {
            self.base(base, &mut heritage, &mut reading);
        }
        let def = self.facts.def_mut(class);
        def.type_params =
            if heritage.listed.is_empty() { reading.variables } else { heritage.listed };
        def.bases = heritage.bases;
        if heritage.is_protocol {
            def.kind = DefKind::Interface;
            def.flags |= DefFlags::STRUCTURAL;
        } else if heritage.is_enum {
            def.kind = DefKind::Type;
        }
        heritage.is_named_tuple
    }

    fn base(&mut self, node: Node<'t>, heritage: &mut Heritage, reading: &mut Reading) {
        let named = given(node);
        let named = named.first().filter(|_| named.is(Kind::Subscript)).unwrap_or(named);
        let at = named.last_name().unwrap_or(node).position();
        if node.is(Kind::Keyword) {
            let value = self.value(node);
            if node.first().is_some_and(|keyword| self.text(keyword) == "metaclass") {
                heritage.bases.push(Base::at(BaseKind::Meta, value, at));
            }
            return;
        }
        let head = node.first().filter(|_| node.is(Kind::Subscript)).unwrap_or(node);
        let mut term = if head.last_name().is_some() { self.peek(head) } else { self.value(head) };
        // `class Meta(Record.Meta)` uses `Record`.
        head.first()
            .filter(|_| head.is(Kind::Attribute))
            .into_iter()
            .for_each(|it| self.effects(it));
        let args: Vec<_> = match node.kind() {
            Kind::Subscript => {
                type_arguments(node).map(|a| self.annotation_with(a, reading)).collect()
            }
            _ => Vec::new(),
        };
        let (module, name) = self.origin(term).unwrap_or_default();
        heritage.is_protocol |= name == "Protocol";
        heritage.is_named_tuple |= name == "NamedTuple";
        heritage.is_enum |= name.ends_with("Enum")
            || module == "enum" && name.ends_with("Flag")
            || self.def_of(term).is_some_and(|base| base.kind == DefKind::Type);
        match name {
            "Protocol" => return heritage.listed.extend(args),
            "Generic" if !args.is_empty() => return heritage.listed.extend(args),
            "object" if module.is_empty() => return,
            _ => {}
        }
        if !args.is_empty() {
            term = self.facts.term(Term::Apply { of: term, args: args.into() });
        }
        heritage.bases.push(Base::at(BaseKind::Extends, term, at));
    }

    /// What a name in the body of an enum is: an instance of the enum, whatever it is given.
    pub(super) fn enum_member(&mut self, name: &str, value: TermId) -> Option<TermId> {
        let class = self.scopes.current().class?;
        let is_enum = self.facts.def(class).kind == DefKind::Type;
        (is_enum && !name.starts_with('_') && self.def_of(value).is_none()).then(|| {
            let class = self.facts.term(Term::Def(class));
            self.typed(class)
        })
    }

    /// The constructor and the parts that a dataclass or a named tuple gets from its fields.
    fn record_members(&mut self, class: DefId) {
        let inherits =
            self.facts.def(class).bases.iter().any(|base| {
                base.kind == BaseKind::Extends && self.standard_name(base.term).is_empty()
            });
        // Inherited fields come first, so the positions of the class's own are not known.
        let kind = if inherits { ParamKind::Keyword } else { ParamKind::Plain };
        let parameter = |field: &Def| {
            let mut param = Param::new(field.name, kind);
            (param.declared, param.default) = (field.declared, Some(TermId::NOTHING));
            param
        };
        let params: Vec<_> = self.record_fields(class).map(parameter).collect();
        if !inherits {
            let types = params.iter().filter_map(|param| param.declared).collect();
            let mut parts = self.hidden_member(class, PARTS, DefKind::Field);
            parts.declared = Some(self.facts.term(Term::Tuple(types)));
            self.facts.define(parts);
        }
        if !self.members.contains_key(&(class, "__init__")) {
            let mut constructor = self.hidden_member(class, "__init__", DefKind::Method);
            constructor.params = params;
            self.facts.define(constructor.with_flags(DefFlags::CONSTRUCTOR));
        }
    }

    fn record_fields(&self, class: DefId) -> impl Iterator<Item = &Def> {
        self.facts.facts().defs[class.index()..].iter().filter(move |def| {
            def.parent == Some(class)
                && def.kind == DefKind::Field
                && def.has_node()
                && def.declared.is_some()
        })
    }

    /// Indexing or unpacking a named tuple gives the field at that position: an overload for each.
    fn positions(&mut self, class: DefId) {
        if self.members.contains_key(&(class, "__getitem__")) {
            return;
        }
        let types: Vec<_> = self.record_fields(class).map(|field| field.declared).collect();
        let mut method = self.hidden_member(class, "__getitem__", DefKind::Method);
        let keys = (0..).map(|position| Some(Term::Int(position)));
        for (key, declared) in keys.zip(types).chain([(None, None)]) {
            let mut overload = Def::new(Name::NONE, DefKind::Function, Some(class), method.span);
            let mut param = Param::new(Name::NONE, ParamKind::Plain);
            param.declared = key.map(|key| self.facts.term(key));
            (overload.params, overload.declared) = (vec![param], declared);
            method.overloads.push(self.facts.define(overload));
        }
        self.facts.define(method);
    }

    /// Awaiting an instance gives what the generator of its `__await__` returns.
    fn awaited_member(&mut self, class: DefId) {
        let has = |name| self.members.contains_key(&(class, name));
        if has("__await__") && !has(AWAITED) {
            let this = self.this(class, false);
            let generator = self.send(this, "__await__", &[]);
            let mut awaited = self.hidden_member(class, AWAITED, DefKind::Field);
            awaited.value = Some(self.facts.member(generator, functions::RESULT));
            self.facts.define(awaited);
        }
    }

    pub(super) fn hidden_member(&mut self, class: DefId, name: &str, kind: DefKind) -> Def {
        let (name, span) = (self.facts.name(name), self.facts.def(class).span);
        Def::new(name, kind, Some(class), span).with_flags(DefFlags::HIDDEN | DefFlags::MEMBER)
    }
}
