//! Macros: their definitions, their calls, and the values that those of the standard library give.
//!
//! A macro is a function in the graph. One that the file neither defines nor imports is sought among
//! those that other files register, since `#[macro_use]` makes it visible without a name being written.

use ctxgraph_core::facts::{DefId, DefKind, Site, SiteKind, Space, Term, TermId};

use super::attributes::Attributes;
use super::crates::context;
use super::file::{Context, Extractor};
use super::macros::tokens::unquoted;
use super::scopes::{Origin, Scope};
use super::tree::{Field, Kind, Node, is_capitalised};
use crate::syntax::{path, values};

/// How many of the latest macros of one name may be twins.
const MAX_TWINS: usize = 8;
const DIVERGING: [&str; 5] = ["bail", "panic", "todo", "unimplemented", "unreachable"];
/// The standard library's, whose names need no site.
const STANDARD: [&str; 27] = [
    "assert",
    "assert_eq",
    "assert_ne",
    "cfg",
    "concat",
    "dbg",
    "debug_assert",
    "debug_assert_eq",
    "debug_assert_ne",
    "env",
    "eprint",
    "eprintln",
    "format",
    "format_args",
    "include",
    "include_bytes",
    "include_str",
    "matches",
    "panic",
    "print",
    "println",
    "stringify",
    "todo",
    "unreachable",
    "vec",
    "write",
    "writeln",
];

/// A macro that is not exported is seen only in its own crate, for which the folder of Cargo's
/// targets that holds the file stands.
fn key(name: &str, private_to: Option<&str>) -> String {
    let is_top =
        |folder: &&str| matches!(path::split(folder).1, "src" | "tests" | "examples" | "benches");
    match private_to {
        Some(file) => format!(
            "macro {name} in {}",
            path::folders_of(file).filter(is_top).last().unwrap_or("")
        ),
        None => format!("macro {name}"),
    }
}

impl<'a> Extractor<'a> {
    pub(super) fn declare_macro(
        &mut self,
        node: Node<'a>,
        name: Node<'a>,
        attributes: &Attributes<'a>,
    ) -> DefId {
        let def = self.define(DefKind::Function, node, name);
        self.scope().macros.entry(name.word()).or_default().push((node.start(), def));
        let is_lent = attributes.macro_export || self.scopes.iter().all(|scope| scope.lends_macros);
        let term = self.def_term(def);
        if is_lent && !self.context.in_template {
            let twin = self.context.left_out.map(|_| self.facts.term(Term::Possibly(term)));
            let private_to = (!attributes.macro_export).then_some(self.path);
            self.facts.register(&key(name.word(), private_to), twin.unwrap_or(term));
        }
        if attributes.macro_export && self.entry(name.word(), Space::Value).is_none() {
            self.bind(name.word(), term, Origin::Item, Some(Space::Value), true);
        }
        def
    }

    /// The code in the rules of a macro, as far as it is code without the macro's arguments.
    pub(super) fn templates(&mut self, node: Node<'a>) {
        let context = Context { in_template: true, self_type: None, holder: None, ..self.context };
        self.with(context, |this| {
            for template in node.children().filter(|child| child.is(Kind::Macro)) {
                let context = this.macro_context(template);
                this.with(context, |this| {
                    this.in_scope(Scope::default(), |this| {
                        let declared = this.declare_all(template);
                        this.describe_all(declared);
                        this.contents(template);
                    });
                });
            }
        });
    }

    /// The latest macro of this name that the file defines before `place`, with its twins. A
    /// template sees the later ones too.
    pub(super) fn macro_before(&mut self, name: &str, place: Node<'a>) -> Option<TermId> {
        let sees_all = self.context.in_template || self.context.made_by.is_some();
        let defs = self.scopes.iter().rev().find_map(|scope| {
            let all = scope.macros.get(name)?;
            let count =
                if sees_all { all.len() } else { all.partition_point(|it| it.0 < place.start()) };
            Some(all[count.saturating_sub(MAX_TWINS)..count].to_vec())
                .filter(|defs| !defs.is_empty())
        })?;
        let (active, twins): (Vec<_>, Vec<_>) =
            defs.into_iter().map(|it| it.1).partition(|&def| !self.facts.def(def).inactive);
        let own = *active.last().or(twins.last())?;
        let mut terms = vec![self.def_term(own)];
        for twin in twins.into_iter().filter(|&twin| twin != own) {
            let twin = self.def_term(twin);
            terms.push(self.facts.term(Term::Possibly(twin)));
        }
        Some(self.facts.union(terms))
    }

    /// What surrounds the children of a macro call.
    pub(super) fn macro_context(&self, call: Node<'a>) -> Context<'a> {
        let (traits, outer) = (call.tokens(), self.context);
        Context {
            in_call: outer.in_call || !traits.expanded,
            is_loose: outer.is_loose || traits.loose,
            made_by: outer.made_by.or(traits.expanded.then_some(call)),
            left_out: traits.left_out.then_some("else").or(outer.left_out),
            ..outer
        }
    }

    /// Its children are read as items of their own.
    pub(super) fn macro_among_items(&mut self, node: Node<'a>) {
        let Some(name) = self.macro_site(node) else { return };
        let argument = node.children().find(|child| child.is(Kind::Text));
        let file = argument.filter(|_| name.text() == "include").and_then(|it| unquoted(it.text()));
        if let Some(file) = file.filter(|file| path::join(path::parent(self.path), file).is_some())
        {
            let module = self.facts.module_in(file, context::FILE);
            self.site(SiteKind::Import, module, name);
            self.glob(module, true, true);
        }
    }

    pub(super) fn macro_call(&mut self, node: Node<'a>, expected: Option<TermId>) -> TermId {
        let name =
            self.macro_site(node).filter(|&name| self.macro_before(name.word(), name).is_none());
        let name = name.map_or("", Node::word);
        let list = node.last().filter(|last| last.is(Kind::Array) && !node.tokens().loose);
        let context = self.macro_context(node);
        self.with(context, |this| {
            if let Some(list) = list.filter(|_| name == "vec") {
                let element = this.element(list, expected);
                return this.builtin_value("Vec", &[element]);
            }
            let args: Vec<_> = match list {
                Some(list) => list.children().map(|it| (it, this.value(it))).collect(),
                None => {
                    this.own_contents(node);
                    Vec::new()
                }
            };
            let formatted = this.formatted(&args);
            match name {
                "format" => this.string(formatted),
                "concat" => values::concat(&mut this.facts, args.iter().map(|it| it.1)),
                "vec" => this.builtin_value("Vec", &[TermId::UNKNOWN]),
                "dbg" | "pin" => args.first().map_or(TermId::UNKNOWN, |it| it.1),
                "try" | "ready" if let Some(&(_, of)) = args.first() => {
                    this.protocol(of, super::prelude::UNWRAPPED)
                }
                "matches" | "cfg" => this.builtin_value("bool", &[]),
                "env" | "include_str" | "stringify" | "file" | "module_path" => {
                    this.builtin_value("str", &[])
                }
                "write" | "writeln" => {
                    let unit = this.unit();
                    this.builtin_value("Result", &[unit])
                }
                _ if DIVERGING.contains(&name) => TermId::NOTHING,
                _ => TermId::UNKNOWN,
            }
        })
    }

    /// The items of a call that is a statement belong to its block, which has read them.
    fn own_contents(&mut self, call: Node<'a>) {
        if matches!(call.parent().kind(), Kind::Block | Kind::Macro | Kind::File | Kind::Items) {
            return self.contents(call);
        }
        self.in_scope(Scope::default(), |this| {
            let declared = this.declare_all(call);
            this.describe_all(declared);
            this.contents(call);
        });
    }

    fn contents(&mut self, call: Node<'a>) {
        let is_code = |child: &Node<'a>| child.role() != Field::Name && !child.kind().is_item();
        self.with_locals(|this| call.children().filter(is_code).for_each(|it| _ = this.value(it)));
    }

    /// Gives the name of a macro call its site.
    fn macro_site(&mut self, call: Node<'a>) -> Option<Node<'a>> {
        let written = call.field(Field::Name)?;
        let name = written.last_name()?;
        let word = name.word();
        let own = self.macro_before(word, name).filter(|_| written == name);
        let is_imported =
            written != name || self.entry(word, Space::Value).is_some_and(|it| it.is_import());
        let term = match own {
            Some(own) => own,
            None if STANDARD.contains(&word)
                && (written == name || written.text().starts_with("std::")) =>
            {
                self.layout.local(name.start());
                return Some(name);
            }
            None => {
                let entry = self.entry(word, Space::Value).filter(|_| written == name);
                let imported = match entry {
                    Some(entry) if is_imported => Some(entry.term),
                    _ => is_imported.then(|| self.path(written, Space::Value).0),
                };
                let lent = [Some(self.path), None]
                    .map(|file| self.facts.registered_nearest(&key(word, file)));
                self.first_of(imported.into_iter().chain(lent))
            }
        };
        self.site(SiteKind::Call, term, name);
        Some(name)
    }

    /// The parts of the text that the first string among some arguments describes. A name between
    /// its braces is a use of that variable or constant.
    fn formatted(&mut self, args: &[(Node<'a>, TermId)]) -> Vec<TermId> {
        let Some(at) = args.iter().position(|(node, _)| node.is(Kind::Text)) else {
            return Vec::new();
        };
        let (string, mut given) = (args[at].0, args[at + 1..].iter().map(|it| it.1));
        let mut rest = unquoted(string.text()).unwrap_or_default();
        let (mut parts, mut holes) = (Vec::new(), Vec::new());
        while let Some((text, after)) = rest.split_once('{') {
            parts.extend(self.text_part(text));
            if let Some(escaped) = after.strip_prefix('{') {
                parts.extend(self.text_part("{"));
                rest = escaped;
                continue;
            }
            let Some((hole, tail)) = after.split_once('}') else { break };
            let name = hole.split(':').next().unwrap_or_default();
            let start = string.start() + (after.as_ptr().addr() - string.text().as_ptr().addr());
            let is_named = |(node, _): &&(Node<'a>, TermId)| {
                node.is(Kind::Assignment) && node.first().is_some_and(|it| it.text() == name)
            };
            let value = match name {
                "" => given.next(),
                _ if args.iter().any(|it| is_named(&it)) => None,
                _ => self.captured(name, start).inspect(|_| holes.push(start..start + name.len())),
            };
            parts.push(value.unwrap_or(TermId::UNKNOWN));
            rest = tail;
        }
        parts.extend(self.text_part(rest));
        if !holes.is_empty() {
            self.holes.insert(string.start(), holes);
        }
        parts
    }

    fn text_part(&mut self, text: &str) -> Option<TermId> {
        let text = text.replace("}}", "}");
        (!text.is_empty()).then(|| values::text(&mut self.facts, &text).unwrap_or(TermId::UNKNOWN))
    }

    /// The variable or the constant that a format string names at the byte `at`.
    fn captured(&mut self, name: &str, at: usize) -> Option<TermId> {
        if let Some(term) = self.locals.find(name).map(|local| local.term) {
            self.layout.local(at);
            return Some(term);
        }
        let is_constant = is_capitalised(name)
            && name.chars().all(|c| c.is_uppercase() || c.is_ascii_digit() || c == '_');
        let term = is_constant.then(|| self.named(name, Space::Value))?;
        self.facts.add_site(Site::new(
            SiteKind::Value,
            term,
            self.context.within,
            self.tree.position(at),
        ));
        Some(term)
    }
}
