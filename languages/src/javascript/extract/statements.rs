//! Blocks and statements.

use ctxgraph_core::facts::{DefFlags, DefKind, Term, TermId};

use super::{Extractor, idioms};
use crate::javascript::tree::{Field, Kind, Node};

impl<'t> Extractor<'t> {
    pub(super) fn block(&mut self, node: Node<'t>) {
        self.hoist(node);
        self.statements(node.children());
    }

    /// Sets a definition aside for each function of a block: it can be used, and given members,
    /// before it is declared.
    pub(super) fn hoist(&mut self, block: Node<'t>) {
        let functions =
            block.children().map(declaration).filter(|node| node.is(Kind::FunctionDeclaration));
        for name in functions.filter_map(|function| function.field(Field::Name)) {
            let def = self.unnamed(DefKind::Function);
            self.facts.def_mut(def).name = self.label(name.text(), name, name).name;
            self.facts.def_mut(def).flags = DefFlags::HIDDEN;
            let term = self.term(Term::Def(def));
            self.values[name.id().index()] = term;
            self.bind_definition(name, term);
        }
    }

    pub(super) fn statements(&mut self, statements: impl Iterator<Item = Node<'t>>) {
        let mut statements = statements.peekable();
        while let Some(statement) = statements.next() {
            let first = declaration(statement);
            if !first.is(Kind::FunctionSignature) {
                self.statement(statement);
                continue;
            }
            let name = |node: Node<'t>| node.field(Field::Name).map(Node::text);
            let continues = |next: &Node<'t>| {
                let next = declaration(*next);
                matches!(next.kind(), Kind::FunctionSignature | Kind::FunctionDeclaration)
                    && name(next) == name(first)
            };
            let mut group = vec![first];
            while group.last().is_some_and(|last| last.is(Kind::FunctionSignature)) {
                let Some(next) = statements.next_if(continues) else { break };
                group.push(declaration(next));
            }
            let def = self.function_declaration(&group);
            if statement.is(Kind::Export) {
                self.export_declared(statement, first, def);
            }
        }
    }

    pub(super) fn statement(&mut self, node: Node<'t>) {
        self.nested(|this| match node.kind() {
            Kind::ExpressionStatement => {
                node.children().for_each(|child| this.expression_statement(child))
            }
            Kind::Variables => node.children().for_each(|declarator| this.declarator(declarator)),
            Kind::Block => this.block(node),
            Kind::If => _ = this.conditional(node, None),
            Kind::For | Kind::While => this.for_loop(node),
            Kind::ForIn => this.for_in(node),
            Kind::Switch => this.switch(node),
            Kind::Try => this.try_statement(node),
            Kind::Labeled => this.labeled(node),
            Kind::Return => {
                let expected = this.frame.expected;
                let value = node.first().map(|value| this.expecting(value, expected));
                this.frame.returned.extend(value);
                this.flow.dead = true;
            }
            Kind::Throw | Kind::Jump => {
                node.children().for_each(|thrown| this.effects(thrown));
                this.flow.dead = true;
            }
            Kind::FunctionDeclaration | Kind::FunctionSignature => {
                _ = this.function_declaration(&[node])
            }
            Kind::ClassDeclaration => _ = this.class(node),
            Kind::Interface => _ = this.interface(node),
            Kind::Alias => this.alias(node),
            Kind::Enum => this.enumeration(node),
            Kind::Namespace => this.namespace(node),
            Kind::Ambient => this.ambient(node),
            Kind::Export => this.export(node),
            Kind::ImportAlias => this.import_alias(node),
            Kind::Import if !node.parent().is(Kind::Program) => this.import(node),
            Kind::Import => {}
            Kind::Other => this.block(node),
            _ => this.effects(node),
        });
    }

    fn expression_statement(&mut self, node: Node<'t>) {
        let callee = node.first().filter(|_| node.is(Kind::Call));
        if !callee.is_some_and(is_assertion) {
            self.field_declaration(node);
            return self.effects(node);
        }
        // Either its argument is a condition, or its result type says what its argument is.
        if self.expression(node) != TermId::UNKNOWN {
            self.assume_guard(node, true);
        }
        idioms::arguments(node).take(1).for_each(|condition| self.assume(condition, true));
    }
}

/// The declaration inside `export` and `declare`; any other statement is itself.
pub(super) fn declaration(mut node: Node<'_>) -> Node<'_> {
    loop {
        let inner = match node.kind() {
            Kind::Export => node.field(Field::Declaration),
            Kind::Ambient => node.first(),
            Kind::ExpressionStatement => node.first().filter(|inner| inner.is(Kind::Namespace)),
            _ => None,
        };
        let Some(inner) = inner else { return node };
        node = inner;
    }
}

fn is_assertion(callee: Node<'_>) -> bool {
    let name = callee.last_name().map_or("", Node::word);
    name.starts_with("assert") || name == "invariant" || callee.text() == "assert.ok"
}
