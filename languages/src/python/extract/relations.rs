//! What the fields of a mapped class add to it, and to other classes.
//!
//! ```python
//! class Book(Model):
//!     author = ForeignKey(Author, related_name="books", on_delete=CASCADE)    # `author.books`, `book.author_id`
//! ```
//!
//! Only the new member's name is read here. Which class gains it, and what it holds, comes from the
//! method `__reverse__` in the stub of the field's class, so a namesake of that class adds nothing.

use ctxgraph_core::facts::{Call, DefId, DefKind, Registration, Term, TermId};

use super::Extractor;

/// The keywords that name the other end of a relation.
const REVERSE_NAMES: [&str; 2] = ["related_name", "backref"];

/// The fields that show that a class stands for a table.
const TABLE_FIELDS: [&str; 3] = ["__tablename__", "__table__", "__mapper_args__"];

/// In the name of the other end, this stands for the name of the class, or of each subclass.
const CLASS: &str = "%(class)s";

/// A class takes over no more relations than this from its bases.
const MAX_INHERITED: usize = 32;

#[derive(Clone)]
pub(super) struct Relation {
    /// The name of its other end.
    name: String,
    field: TermId,
}

impl Extractor<'_> {
    /// Looks at `name = value` in the body of a class.
    pub(super) fn mapped_field(&mut self, name: &str, field: DefId, value: TermId) {
        let Some(class) = self.scopes.current().class else { return };
        let call = self.call_in(value).cloned();
        let is_key = call.as_ref().is_some_and(|call| self.keyword(call, "primary_key").is_some());
        if is_key || TABLE_FIELDS.contains(&name) {
            let own = self.facts.term(Term::Def(class));
            let key = mapped_class_key(self.facts.text(self.facts.def(class).name));
            self.facts.register(&key, own);
        }
        let Some(call) = call else { return };
        if let Some(name) = self.reverse_name(&call) {
            self.relate(class, Relation { name, field: value });
        }
        if self.keyword(&call, "choices").is_some() {
            self.companion(class, &format!("get_{name}_display"), field);
        }
        if matches!(self.callee_name(call.callee), "ForeignKey" | "OneToOneField") {
            self.companion(class, &format!("{name}_id"), field);
        }
    }

    /// A member that the library makes of a field. A use of it is a use of that field.
    fn companion(&mut self, class: DefId, name: &str, field: DefId) {
        let mut member = self.hidden_member(class, name, DefKind::Field);
        member.value = Some(self.facts.term(Term::Def(field)));
        self.facts.define(member);
    }

    /// Gives a class the relations of its bases in this file whose other end is named after it.
    pub(super) fn inherit_relations(&mut self, class: DefId) {
        let bases = self.facts.def(class).bases.iter().filter_map(|base| self.def_id(base.term));
        let inherited = bases.filter_map(|base| self.relations.get(&base)).flatten();
        for relation in inherited.take(MAX_INHERITED).cloned().collect::<Vec<_>>() {
            self.relate(class, relation);
        }
    }

    fn relate(&mut self, class: DefId, relation: Relation) {
        let model = self.facts.text(self.facts.def(class).name).to_lowercase();
        let member = relation.name.replace(CLASS, &model);
        if !member.contains(['+', '%']) {
            let own = self.facts.term(Term::Def(class));
            let row = self.typed(own);
            let ends = self.send(relation.field, "__reverse__", &[row]);
            self.facts.register(&Registration::member_key(&member), ends);
        }
        if relation.name.contains(CLASS) {
            self.relations.entry(class).or_default().push(relation);
        }
    }

    /// The name that is given, else Django's default: `book_set`, or `book` for a single row.
    fn reverse_name(&self, call: &Call) -> Option<String> {
        if let Some(given) = REVERSE_NAMES.iter().find_map(|name| self.keyword(call, name)) {
            // `backref=backref("books", lazy="dynamic")`
            let inner = self.call_in(given).and_then(|call| call.args.first());
            let Term::Text(name) = *self.facts.get(inner.map_or(given, |inner| inner.value)) else {
                return None;
            };
            return Some(self.facts.text(name).to_owned());
        }
        match self.callee_name(call.callee) {
            "OneToOneField" => Some(CLASS.to_owned()),
            "ForeignKey" | "ManyToManyField" => Some(format!("{CLASS}_set")),
            _ => None,
        }
    }

    /// The call that a term is, or that a variable holds.
    pub(super) fn call_in(&self, term: TermId) -> Option<&Call> {
        let held = match *self.facts.get(term) {
            Term::Binding(binding) => self.facts.facts().bindings[binding.index()].value,
            _ => term,
        };
        match self.facts.get(held) {
            Term::Call(call) => Some(call),
            _ => None,
        }
    }

    pub(super) fn keyword(&self, call: &Call, name: &str) -> Option<TermId> {
        let argument = call.args.iter().find(|argument| self.facts.text(argument.name) == name);
        argument.map(|argument| argument.value)
    }
}

/// The key under which `relationship("Book")` finds a class that its file does not import.
pub(super) fn mapped_class_key(name: &str) -> String {
    format!("mapped {name}")
}
