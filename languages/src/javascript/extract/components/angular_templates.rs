//! What the tags, attributes and pipes of an Angular template stand for.

use ctxgraph_core::facts::{DefId, SiteKind, Term, TermId};

use super::super::Extractor;
use crate::javascript::tree::Node;

/// A hidden member of a component: the table of all that its template can use.
pub(super) const SCOPE: &str = "__scope";

/// How a template names a class.
#[derive(Clone, Copy)]
pub(super) enum Selector<'a> {
    Tag(&'a str),
    /// `[tooltip]` has an empty tag, and `button[tooltip]` has one.
    Attribute {
        tag: &'a str,
        name: &'a str,
    },
    Pipe(&'a str),
    /// The name in `#form="ngForm"`.
    Exported(&'a str),
}

impl<'a> Selector<'a> {
    /// Nothing for a selector that asks for more: a class, a value, a second attribute.
    pub(super) fn parse(text: &'a str) -> Option<Self> {
        let text = text.split(":not(").next()?.trim();
        let (tag, rest) = text.split_once('[').unwrap_or((text, ""));
        let name = rest.strip_suffix(']').unwrap_or(rest);
        if text.is_empty() || [tag, name].iter().any(|part| part.contains(['.', '[', '='])) {
            return None;
        }
        Some(if name.is_empty() { Self::Tag(tag) } else { Self::Attribute { tag, name } })
    }

    pub(super) fn key(self) -> String {
        match self {
            Self::Tag(tag) => format!("angular <{tag}>"),
            Self::Attribute { tag, name } => format!("angular {tag}[{name}]"),
            Self::Pipe(name) => format!("angular |{name}"),
            Self::Exported(name) => format!("angular #{name}"),
        }
    }
}

/// The hidden member that stands for the input of this name.
pub(super) fn input_name(name: &str) -> String {
    format!("angular [{name}]=")
}

pub(super) fn output_name(name: &str) -> String {
    format!("angular ({name})=")
}

impl<'t> Extractor<'t> {
    pub(super) fn angular_call(
        &mut self,
        function: &str,
        arguments: &[Node<'t>],
        instance: TermId,
    ) -> Option<TermId> {
        let scope = self.facts.member(instance, SCOPE);
        Some(match (function, arguments) {
            ("directives", [tag, attributes @ ..]) => self.directives(scope, *tag, attributes),
            ("exported", &[name]) => {
                let class =
                    self.selected(scope, &[Selector::Exported(name.word())], SiteKind::Value, name);
                self.term(Term::Typed(class))
            }
            ("event", &[element, name]) => {
                let element = self.expression(element);
                let output = self.facts.member(element, &output_name(name.word()));
                self.site(SiteKind::Value, output, name);
                self.foreign_site(element, name);
                self.helper("latest", output)
            }
            ("pipe", [value, name, rest @ ..]) => self.pipe(scope, *value, *name, rest),
            _ => return None,
        })
    }

    pub(super) fn angular_input(&mut self, element: TermId, name: Node<'t>) -> TermId {
        self.foreign_site(element, name);
        self.facts.member(element, &input_name(name.word()))
    }

    /// A site that resolves only if no class of the repository is on the element. It tells that
    /// the `name` of `<input name="a">` means nothing of ours.
    fn foreign_site(&mut self, element: TermId, attribute: Node<'t>) {
        let foreign = self.facts.member(element, "__foreign");
        let member = self.facts.member(foreign, attribute.word());
        self.site(SiteKind::Value, member, attribute);
    }

    /// Lets every template know that the repository has a class with these tags and attributes. What
    /// is bound on such an element is then not taken for a library's, even if the class is not found.
    pub(super) fn announce_selector(&mut self, class: DefId, selector: &str) {
        let nothing = self.member_table(class);
        let memberless = self.instance_of_def(nothing);
        for one in selector.split(',').filter_map(|one| one.split(":not(").next()).map(str::trim) {
            let names = one.split('[').skip(1).filter_map(|rest| rest.split(['=', ']']).next());
            let attributes = names.map(|name| Selector::Attribute { tag: "", name });
            let tag = Some(Selector::Tag(one)).filter(|_| !one.is_empty() && !one.contains('['));
            attributes.chain(tag).for_each(|key| self.facts.register(&key.key(), memberless));
        }
    }

    /// The class that the first of some selectors finds, with a site for it.
    fn selected(
        &mut self,
        scope: TermId,
        selectors: &[Selector<'_>],
        kind: SiteKind,
        at: Node<'t>,
    ) -> TermId {
        let mut choices: Vec<_> =
            selectors.iter().map(|one| self.facts.member(scope, &one.key())).collect();
        let class = self.term(Term::First(choices[..].into()));
        // Most elements and attributes select nothing, and that is no failure.
        choices.push(TermId::EXTERNAL);
        let used = self.term(Term::First(choices.into()));
        self.site(kind, used, at);
        class
    }

    /// A value that has the members of an element's component, and then those of its directives.
    fn directives(&mut self, scope: TermId, tag: Node<'t>, attributes: &[Node<'t>]) -> TermId {
        let of_attribute = |at: &Node<'t>| {
            let with = |tag| Selector::Attribute { tag, name: at.word() };
            (*at, vec![with(tag.word()), with("")])
        };
        let all = [(tag, vec![Selector::Tag(tag.word())])]
            .into_iter()
            .chain(attributes.iter().map(of_attribute));
        let instances = all.map(|(at, selectors)| {
            let class = self.selected(scope, &selectors, SiteKind::Call, at);
            let instance = self.term(Term::Typed(class));
            let announced = selectors.last().map(|one| self.facts.registered_nearest(&one.key()));
            self.first(instance, announced.unwrap_or(TermId::UNKNOWN))
        });
        let instances = instances.collect();
        let instances = self.term(Term::Intersection(instances));
        let foreign = self.template_builtin("foreign");
        self.first(instances, foreign)
    }

    /// `value | name: rest` calls the method `transform` of the pipe's class.
    fn pipe(
        &mut self,
        scope: TermId,
        value: Node<'t>,
        name: Node<'t>,
        rest: &[Node<'t>],
    ) -> TermId {
        let arguments: Vec<_> =
            [value].iter().chain(rest).map(|&one| self.expression(one)).collect();
        let class = self.selected(scope, &[Selector::Pipe(name.word())], SiteKind::Value, name);
        let instance = self.term(Term::Typed(class));
        let transform = self.facts.member(instance, "transform");
        let called = self.first(transform, TermId::EXTERNAL);
        self.site(SiteKind::Call, called, name);
        let result = self.facts.call(transform, &arguments);
        let built_in = match name.word() {
            "async" | "ngrxPush" => self.helper("latest", arguments[0]),
            "keyvalue" => self.helper("keyvalue", arguments[0]),
            "slice" => arguments[0],
            _ => TermId::UNKNOWN,
        };
        self.first(result, built_in)
    }
}
