//! Names that may stand for a field: keywords, and the strings that are keys of a typed dictionary.

use ctxgraph_core::facts::{Site, SiteKind, Term, TermId};

use super::Extractor;
use super::calls::given;
use super::terms::is_blank;
use crate::python::tree::{Kind, Node};

/// The methods of a dictionary whose first argument is a key, and whether they change its entry.
const KEY_METHODS: [(&str, bool); 3] = [("get", false), ("pop", true), ("setdefault", true)];

/// What stands between the fields of a keyword that is a path, and how many of those are read.
const SEPARATOR: &str = "__";
const MAX_LOOKUPS: usize = 6;

/// The field, declared by a stub, that holds a row of a model or of a set of rows.
const ROW: &str = "__row__";

impl<'t> Extractor<'t> {
    /// Notes the keys among the arguments of a call: `Packet(grams=5)`, `shelve({"title": t})`,
    /// `movie.get("title")`.
    pub(super) fn argument_keys(&mut self, call: TermId, callee: TermId, arguments: Node<'t>) {
        for (argument, index) in arguments.children().zip(0..) {
            if let Some(keyword) = argument.first().filter(|_| argument.is(Kind::Keyword)) {
                let name = self.facts.name(self.text(keyword));
                let term = self.facts.term(Term::Keyword { call, name });
                self.key_site(term, keyword, true);
                self.lookup_path(call, keyword);
            }
            if may_have_keys(given(argument)) {
                let expected = self.facts.term(Term::Expected { call, index });
                self.display_keys(given(argument), expected);
            }
        }
        if let (&Term::Member { of, name }, Some(first)) =
            (self.facts.get(callee), arguments.first())
        {
            let method = self.facts.text(name);
            match KEY_METHODS.iter().find(|known| known.0 == method) {
                Some(&(_, writes)) => _ = self.string_key(of, first, writes),
                None if method == "update" => self.display_keys(first, of),
                None => {}
            }
        }
    }

    /// Notes the fields in `filter(author__name__startswith=…)`: `author` of the call's record, and
    /// `name` of the rows that this leads to. What is no field, as `startswith`, finds nothing.
    fn lookup_path(&mut self, call: TermId, keyword: Node<'t>) {
        let parts = self.text(keyword).split(SEPARATOR);
        if !keyword.text().contains(SEPARATOR) || parts.clone().any(str::is_empty) {
            return;
        }
        let (mut at, mut field) = (keyword.position(), None);
        for part in parts.take(MAX_LOOKUPS) {
            let (kind, term) = match field {
                None => (SiteKind::Key, Term::Keyword { call, name: self.facts.name(part) }),
                Some(field) => {
                    let of = self.facts.member(field, ROW);
                    (SiteKind::Value, Term::Member { of, name: self.facts.name(part) })
                }
            };
            let term = *field.insert(self.facts.term(term));
            self.facts.site(kind, term, self.within, at);
            at.column += (part.len() + SEPARATOR.len()) as u32;
        }
    }

    /// Notes `key` in `of[key]` if it is a string that could be a name. Gives what it selects.
    pub(super) fn string_key(&mut self, of: TermId, key: Node<'t>, writes: bool) -> Option<TermId> {
        let is_name = |text: &&str| text.chars().all(|c| c == '_' || c.is_alphanumeric());
        let text =
            key.literal().filter(|text| !text.is_empty() && !is_blank(of)).filter(is_name)?;
        Some(self.named_key(of, text, key, writes))
    }

    /// Notes the keys of the dictionaries in `node`, where a value like `expected` is wanted.
    pub(super) fn display_keys(&mut self, node: Node<'t>, expected: TermId) {
        let node = node.bare();
        if !may_have_keys(node) || is_blank(expected) {
            return;
        }
        self.nested(|this| match node.kind() {
            Kind::Dictionary | Kind::DictionaryComprehension => {
                node.children().for_each(|entry| _ = this.entry_keys(entry, expected));
            }
            Kind::List | Kind::Tuple | Kind::ListComprehension => {
                for (item, index) in node.children().zip(0..).filter(|it| may_have_keys(it.0)) {
                    let element = this.facts.nth(expected, index);
                    this.display_keys(item, element);
                }
            }
            // `dict(title=t)`
            Kind::Call => {
                let keywords = node.child(Kind::Arguments).into_iter().flat_map(Node::children);
                for (key, value) in
                    keywords.filter(|it| it.is(Kind::Keyword)).filter_map(Node::pair)
                {
                    let field = this.named_key(expected, key.text(), key, true);
                    this.display_keys(value, field);
                }
            }
            _ => node.children().for_each(|branch| this.display_keys(branch, expected)),
        });
    }

    fn entry_keys(&mut self, entry: Node<'t>, expected: TermId) -> Option<()> {
        match entry.kind() {
            Kind::Pair => {
                let (key, value) = entry.pair()?;
                let field = self.string_key(expected, key, true);
                if may_have_keys(value) {
                    let any = Term::Index { of: expected, key: TermId::UNKNOWN };
                    let field = field.unwrap_or_else(|| self.facts.term(any));
                    self.display_keys(value, field);
                }
            }
            Kind::DoubleSplat => self.display_keys(entry.first()?, expected),
            _ => {}
        }
        Some(())
    }

    fn named_key(&mut self, of: TermId, name: &str, at: Node<'t>, writes: bool) -> TermId {
        let name = self.facts.name(name);
        let key = self.facts.term(Term::Text(name));
        let term = self.facts.term(Term::Index { of, key });
        self.key_site(term, at, writes);
        term
    }

    fn key_site(&mut self, term: TermId, at: Node<'t>, writes: bool) {
        let mut site = Site::new(SiteKind::Key, term, self.within, at.name_position());
        site.writes = writes;
        self.facts.add_site(site);
    }
}

/// Whether an expression is a dictionary with entries, or may hold one.
pub(super) fn may_have_keys(node: Node<'_>) -> bool {
    let is_display = |node: Node<'_>| {
        use Kind::{
            Conditional, Dictionary, DictionaryComprehension, List, ListComprehension, Tuple,
        };
        let node = node.bare();
        match node.kind() {
            Dictionary
            | DictionaryComprehension
            | List
            | ListComprehension
            | Tuple
            | Conditional => node.first().is_some(),
            Kind::Call => node.first().is_some_and(|callee| callee.text() == "dict"),
            _ => false,
        }
    };
    let node = node.bare();
    match node.kind() {
        Kind::List | Kind::Tuple | Kind::ListComprehension | Kind::Conditional | Kind::Boolean => {
            node.children().any(is_display)
        }
        _ => is_display(node),
    }
}
