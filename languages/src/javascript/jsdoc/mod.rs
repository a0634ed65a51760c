//! Reads the tags of a JSDoc comment into the syntax tree.
//!
//! The comment's node gets the children that a TypeScript declaration would have: parameters, type
//! parameters, a result. `@typedef`, `@callback` and `@import` become declarations of the file.

mod prose;
mod scanner;
mod types;

use std::ops::Range;

pub(super) use prose::{file_summary, summary};
use scanner::Scanner;
use types::TypeParser;

use super::tree::{Field, Kind, Mark, NodeId, Tree};

/// Tells whether the comment describes the code after it, rather than types of its own.
pub(super) fn read_tags(tree: &mut Tree<'_>, doc: NodeId) -> bool {
    let text = tree.text();
    let body = tree.node(doc).start() + 3..tree.node(doc).end() - 2;
    let mut starts = tag_starts(text, body.clone()).peekable();
    let mut tags = Tags {
        parser: TypeParser::new(tree, Scanner::new(text, body.clone())),
        doc,
        target: doc,
        templates: None,
        parameters: None,
        holder: None,
        last_member: None,
        declares: false,
    };
    while let Some(start) = starts.next() {
        let end = starts.peek().copied().unwrap_or(body.end);
        tags.parser.input = Scanner::new(text, start + 1..end);
        tags.read();
    }
    tags.finish()
}

/// The positions of the `@` signs that start a line or follow a tag's type.
fn tag_starts(text: &str, body: Range<usize>) -> impl Iterator<Item = usize> {
    let comment = text.get(body.clone()).unwrap_or_default();
    let (offset, one_line) = (body.start, !comment.contains('\n'));
    let starts_tag = move |&at: &usize| {
        let before = comment[..at].trim_end_matches([' ', '\t', '*']);
        before.is_empty() || before.ends_with(['\n', '}']) || (one_line && before.len() < at)
    };
    comment.match_indices('@').map(|(at, _)| at).filter(starts_tag).map(move |at| at + offset)
}

struct Tags<'a, 's> {
    parser: TypeParser<'a, 's>,
    doc: NodeId,
    /// What `@param` and `@returns` describe: the comment's own code, or a `@callback`.
    target: NodeId,
    templates: Option<NodeId>,
    parameters: Option<NodeId>,
    /// The alias that takes `@property` tags.
    holder: Option<NodeId>,
    /// The parameter or property that a dotted name would add to.
    last_member: Option<NodeId>,
    declares: bool,
}

impl Tags<'_, '_> {
    fn read(&mut self) -> Option<()> {
        let tag = self.parser.input.word()?;
        match self.parser.input.slice(tag) {
            "param" | "arg" | "argument" => self.parameter(),
            "property" | "prop" => self.property(),
            "returns" | "return" => self.typed(self.target, Field::ReturnType),
            "type" | "const" | "constant" => self.typed(self.doc, Field::Type),
            "this" => self.typed(self.target, Field::This),
            "extends" | "augments" => self.typed(self.doc, Field::Extends),
            "implements" => self.typed(self.doc, Field::Implements),
            "template" => self.template(),
            "typedef" => self.typedef(),
            "callback" => self.callback(),
            "import" => self.import(),
            "overload" => {
                self.declares = true;
                None
            }
            "constructor" | "class" => {
                self.parser.tree.mark(self.doc, Mark::Constructor);
                None
            }
            _ => None,
        }
    }

    fn finish(self) -> bool {
        if let Some(templates) = self.templates {
            let generic = self.holder.unwrap_or(self.doc);
            self.parser.tree.append(generic, Field::TypeParameters, templates);
        }
        !self.declares
    }

    fn typed(&mut self, parent: NodeId, field: Field) -> Option<()> {
        let braceless = matches!(field, Field::Extends | Field::Implements | Field::This);
        let declared = self.parser.braced().or_else(|| braceless.then(|| self.parser.any())?)?;
        self.parser.tree.append(parent, field, declared);
        Some(())
    }

    fn template(&mut self) -> Option<()> {
        let mut bound = self.parser.braced();
        let list = *self.templates.get_or_insert_with(|| self.parser.open(Kind::TypeParameters));
        loop {
            let bracketed = self.parser.input.eat("[");
            self.parser.input.eat_word("const");
            let name = self.parser.word(Kind::Identifier)?;
            let node = self.parser.wrap(Kind::TypeParameter, Field::Name, name);
            if let Some(bound) = bound.take() {
                self.parser.tree.append(node, Field::Constraint, bound);
            }
            self.parser.tree.append(list, Field::None, node);
            if bracketed && self.parser.input.eat("=") {
                let default = self.parser.any()?;
                self.parser.tree.append(node, Field::Value, default);
                self.parser.input.eat("]");
            }
            self.parser.input.expect(",")?;
        }
    }

    fn alias(&mut self) -> Option<NodeId> {
        self.declares = true;
        let name = self.parser.word(Kind::Identifier)?;
        // `@typedef {T} Outer.Inner` declares no name of the file's own.
        if self.parser.input.adjacent().starts_with(['.', '~', '#']) {
            return None;
        }
        let alias = self.parser.wrap(Kind::Alias, Field::Name, name);
        self.parser.tree.set_doc(alias, self.doc);
        self.parser.tree.declare_in_doc(alias);
        (self.holder, self.last_member) = (Some(alias), None);
        Some(alias)
    }

    fn typedef(&mut self) -> Option<()> {
        let value = self.parser.braced();
        let alias = self.alias()?;
        if let Some(value) = value.filter(|&value| !self.is_plain_object(value)) {
            self.parser.tree.append(alias, Field::Value, value);
        }
        Some(())
    }

    fn callback(&mut self) -> Option<()> {
        let alias = self.alias()?;
        (self.target, self.parameters) = (self.parser.open(Kind::FunctionType), None);
        self.parser.tree.append(alias, Field::Value, self.target);
        Some(())
    }

    fn parameter(&mut self) -> Option<()> {
        let member = self.member(Kind::Parameter)?;
        let list = *self.parameters.get_or_insert_with(|| {
            let list = self.parser.open(Kind::Other);
            self.parser.tree.append(self.target, Field::Parameters, list);
            list
        });
        self.parser.tree.append(list, Field::None, member);
        Some(())
    }

    fn property(&mut self) -> Option<()> {
        let alias = self.holder?;
        let member = self.member(Kind::PropertySignature)?;
        self.add_to_record(alias, Field::Value, member)
    }

    /// Reads `{T} name`, `name {T}` or `{T} [name=default]`. For `outer.name` it adds a property
    /// to the type of the member before, and returns nothing.
    fn member(&mut self, kind: Kind) -> Option<NodeId> {
        let declared = self.parser.braced();
        let optional = self.parser.input.eat("[") || self.parser.optional;
        let mut name = self.parser.string().or_else(|| self.parser.word(Kind::Name))?;
        let dotted = self.parser.input.adjacent().starts_with('.');
        if dotted {
            self.parser.input.at += 1;
            name = self.parser.word(Kind::Name)?;
        }
        if self.parser.input.adjacent().starts_with(['.', '[']) {
            return None;
        }
        let declared = declared.or_else(|| self.parser.braced());
        let node =
            self.declaration(if dotted { Kind::PropertySignature } else { kind }, name, declared);
        if optional {
            self.parser.tree.mark(node, Mark::Optional);
        }
        if dotted {
            self.add_to_record(self.last_member?, Field::Type, node);
            return None;
        }
        self.last_member = Some(node);
        Some(node)
    }

    fn declaration(&mut self, kind: Kind, mut name: NodeId, declared: Option<NodeId>) -> NodeId {
        let mut declared = declared.filter(|&declared| !self.is_plain_object(declared));
        if let Some(rest) = declared.filter(|&id| self.parser.tree.node(id).is(Kind::RestType)) {
            declared = Some(self.parser.wrap(Kind::ArrayType, Field::None, rest));
            name = self.parser.wrap(Kind::Rest, Field::None, name);
        }
        let node = self.parser.wrap(kind, Field::Name, name);
        if let Some(declared) = declared {
            self.parser.tree.append(node, Field::Type, declared);
        }
        node
    }

    /// Adds a property to the record type that is the `field` of `owner`, made if there is no type.
    fn add_to_record(&mut self, owner: NodeId, field: Field, property: NodeId) -> Option<()> {
        let record = match self.parser.tree.node(owner).field(field) {
            Some(declared) => declared.is(Kind::ObjectType).then_some(declared.id())?,
            None => self.parser.open(Kind::ObjectType),
        };
        let is_new = self.parser.tree.node(record).parent().id() != owner;
        self.parser.tree.append(record, Field::None, property);
        if is_new {
            self.parser.tree.append(owner, field, record);
        }
        Some(())
    }

    fn is_plain_object(&self, declared: NodeId) -> bool {
        let node = self.parser.tree.node(declared);
        node.first().is_none() && matches!(node.text(), "Object" | "object")
    }

    /// `@import A, { B as C } from "m"` or `@import * as m from "m"`.
    fn import(&mut self) -> Option<()> {
        self.declares = true;
        let parser = &mut self.parser;
        let clause = parser.open(Kind::ImportClause);
        while !parser.input.eat_word("from") {
            let part = if parser.input.eat("*") {
                parser.input.eat_word("as");
                let name = parser.word(Kind::Identifier)?;
                parser.wrap(Kind::AllAs, Field::None, name)
            } else if parser.input.eat("{") {
                specifiers(parser)?
            } else {
                parser.word(Kind::Identifier)?
            };
            parser.tree.append(clause, Field::None, part);
            parser.input.eat(",");
        }
        let source = parser.string()?;
        let import = parser.wrap(Kind::Import, Field::None, clause);
        parser.tree.append(import, Field::Source, source);
        parser.tree.declare_in_doc(import);
        Some(())
    }
}

fn specifiers(parser: &mut TypeParser<'_, '_>) -> Option<NodeId> {
    let list = parser.open(Kind::Specifiers);
    while !parser.input.eat("}") {
        let name = parser.word(Kind::Identifier)?;
        let specifier = parser.wrap(Kind::Specifier, Field::Name, name);
        if parser.input.eat_word("as") {
            let alias = parser.word(Kind::Identifier)?;
            parser.tree.append(specifier, Field::Alias, alias);
        }
        parser.tree.append(list, Field::None, specifier);
        parser.input.eat(",");
    }
    Some(list)
}
