//! A collection that starts empty and has no declared type holds whatever the file puts into it.
//! A list of promises gives a list of their values.

use ctxgraph_core::facts::{Argument, BindingId, Name, Term, TermId};
use rustc_hash::FxHashMap;

use super::{Extractor, idioms};
use crate::javascript::tree::{Field, Kind, Node};

#[derive(Default)]
pub(super) struct Collections {
    /// The element of each, and the terms by which code refers to it.
    empty: Vec<(BindingId, [TermId; 2])>,
    /// What is added to each receiver.
    added: FxHashMap<TermId, Vec<TermId>>,
}

impl<'t> Extractor<'t> {
    /// The value of `[]`, `new Set()` or `new Map()`, which is stored in `holder`.
    pub(super) fn collection(&mut self, node: Node<'t>, holder: Option<TermId>) -> Option<TermId> {
        let name = match node.kind() {
            Kind::Array if node.first().is_none() => "Array",
            Kind::New if idioms::arguments(node).next().is_none() => {
                let class = node.first().filter(|_| node.field(Field::TypeArguments).is_none())?;
                let is_global = matches!(self.facts.get(self.value_of(class)), Term::Free(_));
                Some(class.text())
                    .filter(|&name| is_global && matches!(name, "Map" | "Set" | "WeakMap"))?
            }
            _ => return None,
        };
        let binding = self.facts.binding(Name::NONE);
        let element = self.term(Term::Binding(binding));
        let arguments = [TermId::UNKNOWN, element];
        let value = self.container(name, &arguments[usize::from(!name.ends_with("Map"))..]);
        self.collections.empty.push((binding, [value, holder.unwrap_or(value)]));
        Some(value)
    }

    /// Notes what a call such as `list.push(item)` adds.
    pub(super) fn collect(&mut self, call: Node<'t>, args: &[Argument]) {
        let Some((receiver, method)) = call.first().and_then(Node::access) else { return };
        let added = match (method.word(), args) {
            ("push" | "unshift" | "add", _) => args,
            ("set", [_, _]) => &args[1..],
            _ => return,
        };
        let receiver = self.value_of(receiver);
        for argument in added {
            let value = if argument.spread { self.element(argument.value) } else { argument.value };
            self.collections.added.entry(receiver).or_default().push(value);
        }
    }

    /// `Promise.all([a, b])` keeps each value in its place, which the prelude cannot say.
    pub(super) fn settled_together(&mut self, call: Node<'t>) -> Option<TermId> {
        idioms::is_call_of(call, "Promise", &["all", "allSettled"]).then_some(())?;
        let (class, method) = call.first()?.access()?;
        let list = idioms::arguments(call).next()?.bare();
        let is_plain = list.is(Kind::Array) && !list.children().any(|item| item.is(Kind::Spread));
        (is_plain && matches!(self.facts.get(self.value_of(class)), Term::Free(_))).then_some(())?;
        let mut results = Vec::new();
        for promise in list.children() {
            let value = self.awaited(self.value_of(promise));
            results.push(match method.word() {
                "all" => value,
                _ => self.container("PromiseSettledResult", &[value]),
            });
        }
        let results = self.term(Term::Tuple(results.into()));
        Some(self.container("Promise", &[results]))
    }

    pub(super) fn finish_collections(&mut self) {
        let Collections { empty, mut added } = std::mem::take(&mut self.collections);
        for (binding, terms) in empty {
            let mut elements = Vec::new();
            for term in terms {
                let Some(values) = added.get_mut(&term) else { continue };
                // Several collections may share a holder, whose values are joined only once.
                *values = vec![self.either(values.drain(..))];
                elements.push(values[0]);
            }
            if !elements.is_empty() {
                let element = self.facts.union(elements);
                self.facts.bind(binding, element);
            }
        }
    }
}
