//! Parses a JSDoc type, in Closure's or TypeScript's syntax, into the nodes of a TypeScript type.
//!
//! It never backtracks. What it cannot read gives `None`.

use super::scanner::Scanner;
use crate::javascript::tree::{Field, Kind, Mark, NodeId, Tree};

/// A type that nests deeper than this is not read.
const MAX_NESTING: u32 = 64;

pub(super) struct TypeParser<'a, 's> {
    pub(super) tree: &'a mut Tree<'s>,
    pub(super) input: Scanner<'s>,
    /// The type that was last read ended in `=`.
    pub(super) optional: bool,
    depth: u32,
}

impl<'a, 's> TypeParser<'a, 's> {
    pub(super) fn new(tree: &'a mut Tree<'s>, input: Scanner<'s>) -> Self {
        Self { tree, input, optional: false, depth: 0 }
    }

    /// A type in braces, if one comes next. One that cannot be read is unknown.
    pub(super) fn braced(&mut self) -> Option<NodeId> {
        self.optional = false;
        self.input.expect("{")?;
        let mut whole = self.input;
        let parsed = self.any().filter(|_| self.input.eat("}"));
        parsed.or_else(|| {
            whole.close(b'{', b'}');
            self.input = whole;
            Some(self.open(Kind::UnknownType))
        })
    }

    pub(super) fn any(&mut self) -> Option<NodeId> {
        let mut parsed = self.joined("|", Kind::Union, |parser| {
            parser.joined("&", Kind::Intersection, Self::nested)
        })?;
        if self.input.eat_word("extends") {
            parsed = self.deeper(|parser| parser.conditional(parsed))?;
        }
        self.optional = !self.input.sees("=>") && self.input.eat("=");
        Some(parsed)
    }

    /// An empty node at the current position.
    pub(super) fn open(&mut self, kind: Kind) -> NodeId {
        self.tree.add(kind, self.input.at..self.input.at)
    }

    pub(super) fn word(&mut self, kind: Kind) -> Option<NodeId> {
        self.input.word().map(|range| self.tree.add(kind, range))
    }

    pub(super) fn string(&mut self) -> Option<NodeId> {
        self.input.quoted().map(|range| self.tree.add(Kind::String, range))
    }

    /// A node that starts with `child`.
    pub(super) fn wrap(&mut self, kind: Kind, field: Field, child: NodeId) -> NodeId {
        let start = self.tree.node(child).start();
        let node = self.tree.add(kind, start..start);
        self.tree.append(node, field, child);
        node
    }

    fn add(&mut self, parent: NodeId, field: Field) -> Option<()> {
        let child = self.any()?;
        self.tree.append(parent, field, child);
        Some(())
    }

    fn deeper(&mut self, parse: impl FnOnce(&mut Self) -> Option<NodeId>) -> Option<NodeId> {
        self.depth += 1;
        let parsed = if self.depth <= MAX_NESTING { parse(self) } else { None };
        self.depth -= 1;
        parsed
    }

    fn nested(&mut self) -> Option<NodeId> {
        self.deeper(Self::prefixed)
    }

    fn conditional(&mut self, checked: NodeId) -> Option<NodeId> {
        let node = self.wrap(Kind::Conditional, Field::Left, checked);
        self.add(node, Field::Right)?;
        self.input.expect("?")?;
        self.add(node, Field::Consequence)?;
        self.input.expect(":")?;
        self.add(node, Field::Alternative)?;
        Some(node)
    }

    fn joined(
        &mut self,
        operator: &str,
        kind: Kind,
        operand: fn(&mut Self) -> Option<NodeId>,
    ) -> Option<NodeId> {
        self.input.eat(operator);
        let first = operand(self)?;
        if !self.input.sees(operator) {
            return Some(first);
        }
        let node = self.wrap(kind, Field::None, first);
        while self.input.eat(operator) {
            let next = operand(self)?;
            self.tree.append(node, Field::None, next);
        }
        Some(node)
    }

    fn at_end_of_type(&mut self) -> bool {
        self.input.rest().starts_with(['}', ')', ']', '>', ',', '|', '='])
    }

    fn prefixed(&mut self) -> Option<NodeId> {
        if self.input.eat("?") || self.input.eat("!") {
            let alone = self.at_end_of_type();
            return if alone { Some(self.open(Kind::UnknownType)) } else { self.nested() };
        }
        let kind = match () {
            () if self.input.eat("...") => Kind::RestType,
            () if self.input.eat_word("keyof") => Kind::KeyOf,
            () if self.input.eat_word("infer") => Kind::Infer,
            () if self.input.eat_word("readonly") || self.input.eat_word("asserts") => {
                Kind::Wrapped
            }
            () => return self.suffixed(),
        };
        let operand = self.nested()?;
        Some(self.wrap(kind, Field::None, operand))
    }

    fn suffixed(&mut self) -> Option<NodeId> {
        let mut node = self.primary()?;
        for _ in 0..MAX_NESTING {
            if self.input.adjacent().starts_with(['!', '?']) {
                self.input.at += 1;
            } else if !self.input.adjacent().starts_with('[') {
                return Some(node);
            } else if self.input.eat("[]") {
                node = self.wrap(Kind::ArrayType, Field::None, node);
            } else {
                self.input.expect("[")?;
                node = self.wrap(Kind::Lookup, Field::None, node);
                self.add(node, Field::None)?;
                self.input.expect("]")?;
            }
        }
        None
    }

    fn primary(&mut self) -> Option<NodeId> {
        match self.input.rest().bytes().next()? {
            b'*' => self.input.expect("*").map(|()| self.open(Kind::UnknownType)),
            b'"' | b'\'' => self.string(),
            b'`' => self.input.quoted().map(|range| self.tree.add(Kind::TextType, range)),
            b'{' => self.record(),
            b'[' => self.list(Kind::Tuple, "[", "]", Self::element),
            b'<' => self.arrow(Kind::FunctionType),
            b'(' if self.starts_arrow() => self.arrow(Kind::FunctionType),
            b'(' => {
                self.input.expect("(")?;
                self.any().filter(|_| self.input.eat(")"))
            }
            b'-' | b'0'..=b'9' => {
                self.input.eat("-");
                self.word(Kind::Number)
            }
            _ if self.input.eat_word("new") => self.arrow(Kind::ConstructorType),
            _ if self.input.eat_word("function") => self.closure_function(),
            _ if self.input.eat_word("typeof") => {
                let name = self.path()?;
                Some(self.wrap(Kind::TypeQuery, Field::None, name))
            }
            _ => self.named(),
        }
    }

    fn named(&mut self) -> Option<NodeId> {
        let name = self.path()?;
        if self.input.eat_word("is") {
            let node = self.wrap(Kind::Predicate, Field::Name, name);
            return self.add(node, Field::Type).map(|()| node);
        }
        if self.input.adjacent().starts_with(".<") {
            self.input.at += 1;
        }
        if !self.input.sees("<") {
            return Some(name);
        }
        let node = self.wrap(Kind::Generic, Field::Name, name);
        let arguments = self.list(Kind::TypeArguments, "<", ">", Self::any)?;
        self.tree.append(node, Field::TypeArguments, arguments);
        Some(node)
    }

    /// `a.b.c` or `import("a").b`.
    fn path(&mut self) -> Option<NodeId> {
        let range = self.input.word()?;
        let mut node = match self.input.slice(range.clone()) {
            "import" => {
                let keyword = self.tree.add(Kind::ImportKeyword, range);
                let call = self.wrap(Kind::Call, Field::None, keyword);
                let arguments = self.list(Kind::Arguments, "(", ")", Self::string)?;
                self.tree.append(call, Field::Arguments, arguments);
                call
            }
            word => self.tree.add(kind_of_word(word), range),
        };
        for _ in 0..MAX_NESTING {
            let rest = self.input.adjacent();
            if !rest.starts_with('.') || rest.starts_with(".<") {
                return Some(node);
            }
            self.input.at += 1;
            node = self.wrap(Kind::Member, Field::None, node);
            let name = self.word(Kind::Name)?;
            self.tree.append(node, Field::Name, name);
        }
        None
    }

    fn list(
        &mut self,
        kind: Kind,
        open: &str,
        close: &str,
        item: fn(&mut Self) -> Option<NodeId>,
    ) -> Option<NodeId> {
        self.input.expect(open)?;
        let node = self.open(kind);
        while !self.input.eat(close) {
            let child = item(self)?;
            self.tree.append(node, Field::None, child);
            let _ = self.input.eat(",") || self.input.eat(";");
        }
        Some(node)
    }

    /// Reads `name:` or `name?:` if it comes next, and tells whether it had the question mark.
    fn label(&mut self, kind: Kind) -> Option<(NodeId, bool)> {
        let mut ahead = self.input;
        let range = ahead.word()?;
        let optional = ahead.eat("?");
        ahead.expect(":")?;
        self.input = ahead;
        Some((self.tree.add(kind, range), optional))
    }

    fn element(&mut self) -> Option<NodeId> {
        self.label(Kind::Name);
        self.any()
    }

    fn starts_arrow(&self) -> bool {
        let mut ahead = self.input;
        ahead.eat("(");
        if ahead.sees(")") || ahead.sees("...") {
            return true;
        }
        let named = ahead.word().is_some();
        ahead.eat("?");
        named && (ahead.eat(":") || ahead.eat(",") || (ahead.eat(")") && ahead.eat("=>")))
    }

    fn arrow(&mut self, kind: Kind) -> Option<NodeId> {
        let node = self.open(kind);
        self.parameters(node)?;
        self.input.expect("=>")?;
        self.add(node, Field::ReturnType).map(|()| node)
    }

    fn parameters(&mut self, function: NodeId) -> Option<()> {
        if self.input.sees("<") {
            let list = self.list(Kind::TypeParameters, "<", ">", Self::type_parameter)?;
            self.tree.append(function, Field::TypeParameters, list);
        }
        let list = self.list(Kind::Other, "(", ")", Self::parameter)?;
        self.tree.append(function, Field::Parameters, list);
        Some(())
    }

    fn type_parameter(&mut self) -> Option<NodeId> {
        let name = self.word(Kind::Identifier)?;
        let node = self.wrap(Kind::TypeParameter, Field::Name, name);
        if self.input.eat_word("extends") {
            self.add(node, Field::Constraint)?;
        }
        Some(node)
    }

    /// `name: T`, `...name: T[]`, or in Closure's syntax `T`, `...T`, `this:T` and `new:T`.
    fn parameter(&mut self) -> Option<NodeId> {
        let node = self.open(Kind::Parameter);
        let rest = self.input.eat("...");
        let is_this = self.input.sees("this:") || self.input.sees("new:");
        let label = self.label(if is_this { Kind::This } else { Kind::Identifier });
        let mut declared = self.any()?;
        if rest && label.is_none() {
            declared = self.wrap(Kind::ArrayType, Field::None, declared);
        }
        let (mut name, optional) = label.unwrap_or_else(|| (self.open(Kind::Hole), false));
        if rest {
            name = self.wrap(Kind::Rest, Field::None, name);
        }
        if optional || self.optional {
            self.tree.mark(node, Mark::Optional);
        }
        self.tree.append(node, Field::Name, name);
        self.tree.append(node, Field::Type, declared);
        Some(node)
    }

    fn closure_function(&mut self) -> Option<NodeId> {
        if !self.input.sees("(") {
            return Some(self.open(Kind::UnknownType));
        }
        let constructs = self.input.sees("(new:");
        let node = self.open(if constructs { Kind::ConstructorType } else { Kind::FunctionType });
        self.parameters(node)?;
        if self.input.eat(":") {
            let result = self.nested()?;
            self.tree.append(node, Field::ReturnType, result);
        }
        Some(node)
    }

    fn record(&mut self) -> Option<NodeId> {
        self.list(Kind::ObjectType, "{", "}", Self::record_member)
    }

    fn record_member(&mut self) -> Option<NodeId> {
        self.input.eat_word("readonly");
        let node = if self.input.eat("[") {
            let node = self.open(Kind::IndexSignature);
            self.input.close(b'[', b']');
            self.input.eat("?");
            node
        } else if self.input.sees("(") {
            let node = self.open(Kind::CallSignature);
            self.parameters(node)?;
            node
        } else {
            let name = self.string().or_else(|| self.word(Kind::Name))?;
            self.input.eat("?");
            if self.input.sees("(") || self.input.sees("<") {
                let constructs = self.tree.node(name).text() == "new";
                let kind =
                    if constructs { Kind::ConstructSignature } else { Kind::MethodSignature };
                let node = self.wrap(kind, Field::Name, name);
                self.parameters(node)?;
                node
            } else {
                self.wrap(Kind::PropertySignature, Field::Name, name)
            }
        };
        if self.input.eat(":") {
            let returns = self.tree.node(node).field(Field::Parameters).is_some();
            self.add(node, if returns { Field::ReturnType } else { Field::Type })?;
        }
        Some(node)
    }
}

fn kind_of_word(word: &str) -> Kind {
    match word {
        "any" | "bigint" | "boolean" | "never" | "number" | "object" | "string" | "symbol"
        | "unknown" | "void" => Kind::Keyword,
        "null" | "undefined" => Kind::Nothing,
        "true" | "false" => Kind::Primitive,
        "this" => Kind::This,
        _ => Kind::Identifier,
    }
}
