//! Functions, methods, types, variables and constants, as definitions.
//!
//! The top level is read twice in the same order: `declare` makes a definition for each name, and
//! `describe` takes them back one by one to fill them in.

use std::vec;

use ctxgraph_core::facts::{
    Base, BaseKind, Def, DefFlags, DefId, DefKind, Export, Name, Owner, SiteKind, Term, TermId,
};

use super::file::{Extractor, TopLevel};
use super::locals::Role;
use super::tree::{Field, Kind, Node};
use super::types::Visibility;

type Declared = vec::IntoIter<DefId>;

/// What `go test` runs before the tests of a package.
const PACKAGE_SETUP: &[&str] = &["TestMain", "init"];

/// What testify and gocheck run around the tests of a suite.
const SUITE_SETUP: &[&str] = &[
    "SetupSuite",
    "SetupTest",
    "SetupSubTest",
    "BeforeTest",
    "AfterTest",
    "TearDownSubTest",
    "TearDownTest",
    "TearDownSuite",
    "SetUpSuite",
    "SetUpTest",
];

/// Methods that a library calls on a value that it is handed, as `fmt` calls `String`.
const IMPLICIT: &[&str] = &[
    "String",
    "Error",
    "Format",
    "Unwrap",
    "Is",
    "As",
    "ServeHTTP",
    "RoundTrip",
    "MarshalJSON",
    "UnmarshalJSON",
    "MarshalXML",
    "UnmarshalXML",
    "MarshalYAML",
    "UnmarshalYAML",
    "MarshalBinary",
    "UnmarshalBinary",
    "Scan",
    "Value",
    "LogValue",
    "GoString",
    "MarshalText",
    "UnmarshalText",
    "Less",
    "Swap",
];

impl<'a> Extractor<'a> {
    pub(super) fn declare(&mut self, node: Node<'a>, defs: &mut Vec<DefId>) {
        match node.kind() {
            Kind::Function | Kind::Method => {
                let Some(name) = node.names().next() else { return };
                let is_method = node.kind() == Kind::Method;
                let kind = if is_method { DefKind::Method } else { DefKind::Function };
                let def = self.define(node, name, kind);
                if !is_method && name.text() != "init" {
                    self.export(name, def, node.field(Field::TypeParameters).is_some());
                }
                defs.push(def);
            }
            Kind::Types => {
                for (spec, name) in type_specs(node) {
                    let def = self.define(spec, name, kind_of_type(spec));
                    self.export(name, def, spec.field(Field::TypeParameters).is_some());
                    defs.push(def);
                }
            }
            Kind::Variables | Kind::Constants => {
                node.children().for_each(|spec| self.declare_values(spec, defs));
            }
            _ => {}
        }
    }

    pub(super) fn describe(&mut self, node: Node<'a>, defs: &mut Declared) {
        match node.kind() {
            Kind::Function | Kind::Method => {
                if let Some((name, def)) = node.names().zip(defs).next() {
                    self.function(node, name.text(), def);
                }
            }
            Kind::Types => {
                for ((spec, _), def) in type_specs(node).zip(defs) {
                    self.named_type(spec, def);
                    self.inherit_summary(node, def);
                }
            }
            Kind::Variables | Kind::Constants => self.package_values(node, defs),
            _ => {}
        }
    }

    pub(super) fn local_types(&mut self, node: Node<'a>) {
        for (spec, name) in type_specs(node) {
            let def = self.define(spec, name, kind_of_type(spec));
            let term = self.facts.term(Term::Def(def));
            self.locals.declare(name.text(), term, Role::Type);
            self.named_type(spec, def);
        }
    }

    /// A definition with its span and summary. The blank name gives one without a node.
    pub(super) fn define(&mut self, whole: Node<'a>, name: Node<'a>, kind: DefKind) -> DefId {
        let text = if name.text() == "_" { Name::NONE } else { self.facts.name(name.text()) };
        let mut def = Def::new(text, kind, self.within, whole.span(name));
        if self.comments.starts_line(whole) {
            def.summary = self.comments.summary(whole);
        }
        self.facts.define(def)
    }

    /// Sets the signature to the text of `whole`, up to `body` if there is one.
    pub(super) fn sign(&mut self, def: DefId, lead: &str, whole: Node<'a>, body: Option<Node<'a>>) {
        let end = body.map_or(whole.range().end, |body| body.range().start);
        self.facts.def_mut(def).signature = self.comments.signature(lead, whole.range().start..end);
    }

    /// Sets the signature to the first line of `whole`, without a body that opens there.
    pub(super) fn sign_briefly(&mut self, def: DefId, lead: &str, whole: Node<'a>) {
        let (range, text) = (whole.range(), whole.text());
        let newline = text.bytes().take(LONG_LINE).position(|byte| byte == b'\n');
        let end = newline.map_or(range.end, |length| range.start + length);
        let mut signature = self.comments.signature(lead, range.start..end);
        if newline.is_some() {
            signature.push_str(match signature.as_bytes().last() {
                Some(b'{') => "…}",
                Some(b'(') => "…)",
                _ => "…",
            });
        }
        self.facts.def_mut(def).signature = signature;
    }

    fn export(&mut self, name: Node<'a>, def: DefId, generic: bool) {
        if name.text() != "_" {
            let mut export = Export::new(self.facts.def(def).name, self.facts.term(Term::Def(def)));
            export.wildcard = is_exported(name.text());
            self.facts.export(export);
            self.top_level.insert(name.text(), TopLevel::Def { def, generic });
        }
    }

    fn declare_values(&mut self, spec: Node<'a>, defs: &mut Vec<DefId>) {
        let untyped = spec.field(Field::Type).is_none();
        let mut values = spec.field(Field::Value).into_iter().flat_map(Node::children);
        for name in spec.names() {
            let literal = values.next().is_some_and(|value| value.kind() == Kind::FunctionLiteral);
            let kind = if literal && untyped { DefKind::Function } else { DefKind::Variable };
            let def = self.define(spec, name, kind);
            self.export(name, def, false);
            defs.push(def);
        }
    }

    fn function(&mut self, node: Node<'a>, name: &str, def: DefId) {
        let is_method = node.kind() == Kind::Method;
        let flags = &mut self.facts.def_mut(def).flags;
        let is_setup = if is_method { SUITE_SETUP } else { PACKAGE_SETUP }.contains(&name);
        flags.set(DefFlags::TEST, self.in_test_file && !is_setup && is_test(name, is_method));
        flags.set(DefFlags::SETUP, self.in_test_file && is_setup);
        let implicit = if is_method { IMPLICIT } else { &["main", "init"] };
        flags.set(DefFlags::IMPLICIT, implicit.contains(&name));
        flags.set(DefFlags::PRIVATE | DefFlags::SEALED, is_method && !is_exported(name));
        self.sign(def, "", node, node.field(Field::Body));
        self.inside(def, |this| {
            if let Some(receiver) = node.field(Field::Receiver).and_then(Node::first) {
                this.receiver(receiver, def);
            }
            this.type_parameters(node, def);
            this.signature_and_body(node, def);
        });
    }

    fn receiver(&mut self, receiver: Node<'a>, method: DefId) {
        let Some(mut named) = receiver.field(Field::Type).map(Node::bare) else { return };
        if named.kind() == Kind::PointerType {
            named = named.first().map_or(named, Node::bare);
        }
        let mut args = Vec::new();
        if named.kind() == Kind::GenericType {
            for parameter in named.second().into_iter().flat_map(Node::children) {
                args.push(self.type_parameter(parameter.bare(), method).1);
            }
            named = named.first().unwrap_or(named);
        }
        let mut value = TermId::UNKNOWN;
        if named.kind() == Kind::Name {
            let of = self.package_level(named.text()).term;
            self.facts.def_mut(method).owner = Some(Owner::new(self.facts.name(named.text()), of));
            self.site(SiteKind::Type, of, named.position());
            let whole = if args.is_empty() { of } else { self.apply(of, args) };
            value = self.facts.term(Term::Typed(whole));
        }
        receiver.names().for_each(|name| self.variable(name.text(), value));
    }

    fn named_type(&mut self, spec: Node<'a>, def: DefId) {
        let Some(body) = spec.field(Field::Type).map(Node::bare) else { return };
        let kind = self.facts.def(def).kind;
        match kind {
            DefKind::Class | DefKind::Interface => {
                self.sign(def, "type ", spec, Some(body));
                let keyword = if kind == DefKind::Class { " struct" } else { " interface" };
                self.facts.def_mut(def).signature.push_str(keyword);
            }
            _ => self.sign_briefly(def, "type ", spec),
        }
        self.inside(def, |this| {
            this.type_parameters(spec, def);
            match kind {
                DefKind::Class => this.fields(body, def, Visibility::Nodes, SiteKind::Type),
                DefKind::Interface => this.methods(body, def, Visibility::Nodes, SiteKind::Type),
                DefKind::Alias => {
                    this.facts.def_mut(def).declared = Some(this.declared_type(body));
                }
                _ => {
                    let term = this.declared_type(body);
                    let base = Base::new(BaseKind::Underlying, term, body.position().line);
                    this.facts.def_mut(def).bases.push(base);
                }
            }
        });
    }

    /// A group of one has its documentation above the group.
    fn inherit_summary(&mut self, group: Node<'a>, def: DefId) {
        if group.second().is_none() && self.facts.def(def).summary.is_empty() {
            self.facts.def_mut(def).summary = self.comments.summary_above(group);
        }
    }

    fn package_values(&mut self, group: Node<'a>, defs: &mut Declared) {
        let is_constant = group.kind() == Kind::Constants;
        // A constant with neither type nor value repeats the last one that has them.
        let mut model: Vec<DefId> = Vec::new();
        for spec in group.children() {
            let own: Vec<DefId> = spec.names().zip(defs.by_ref()).map(|(_, def)| def).collect();
            for &def in &own {
                self.sign_briefly(def, if is_constant { "const " } else { "var " }, spec);
                self.inherit_summary(group, def);
            }
            if is_constant && spec.field(Field::Value).is_none() {
                for (&def, &earlier) in own.iter().zip(&model) {
                    let Def { declared, value, .. } = *self.facts.def(earlier);
                    let def = self.facts.def_mut(def);
                    (def.declared, def.value) = (declared, value);
                }
            } else {
                self.value_spec(spec, &own);
                model = own;
            }
        }
    }

    fn value_spec(&mut self, spec: Node<'a>, defs: &[DefId]) {
        let Some(&first) = defs.first() else { return };
        let declared = spec.field(Field::Type);
        let declared = declared.map(|node| self.inside(first, |this| this.declared_type(node)));
        defs.iter().for_each(|&def| self.facts.def_mut(def).declared = declared);
        let Some(values) = spec.field(Field::Value) else { return };
        if let Some(only) = values.first().filter(|_| defs.len() > 1 && values.second().is_none()) {
            let results = self.inside(first, |this| this.results(only, defs.len()));
            defs.iter().zip(results).for_each(|(&def, t)| self.facts.def_mut(def).value = Some(t));
            return;
        }
        for (&def, value) in defs.iter().zip(values.children()) {
            if self.facts.def(def).kind == DefKind::Function {
                self.sign(def, "var ", spec, value.field(Field::Body));
                self.inside(def, |this| this.signature_and_body(value, def));
            } else if declared.is_some()
                && !matches!(value.kind(), Kind::String | Kind::Binary | Kind::Call)
            {
                self.inside(def, |this| this.evaluate(value));
            } else {
                self.facts.def_mut(def).value = Some(self.inside(def, |this| this.value(value)));
            }
        }
    }
}

/// How far a brief signature looks for the end of its line.
const LONG_LINE: usize = 400;

pub(super) fn is_exported(name: &str) -> bool {
    name.starts_with(char::is_uppercase)
}

fn type_specs(group: Node<'_>) -> impl Iterator<Item = (Node<'_>, Node<'_>)> {
    group.children().filter_map(|spec| Some((spec, spec.names().next()?)))
}

fn kind_of_type(spec: Node<'_>) -> DefKind {
    match spec.field(Field::Type).map(|body| body.bare().kind()) {
        _ if spec.kind() == Kind::TypeAlias => DefKind::Alias,
        Some(Kind::StructType) => DefKind::Class,
        Some(Kind::InterfaceType) => DefKind::Interface,
        _ => DefKind::Type,
    }
}

/// Whether `go test` calls a function of this name, or a test suite a method.
fn is_test(name: &str, is_method: bool) -> bool {
    let prefixes = ["Test", "Benchmark", "Example", "Fuzz"];
    let prefixes = if is_method { &prefixes[..1] } else { &prefixes };
    let mut rests = prefixes.iter().filter_map(|prefix| name.strip_prefix(prefix));
    rests.any(|rest| !rest.starts_with(char::is_lowercase))
}
