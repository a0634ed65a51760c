//! Follows a block, statement by statement.

use ctxgraph_core::facts::{DefId, TermId};

use super::expressions::Need;
use super::{Extractor, describe};
use crate::python::tree::{Kind, Node};

impl<'t> Extractor<'t> {
    pub(super) fn block(&mut self, block: Node<'t>) {
        self.nested(|this| {
            let mut assigned = None;
            for statement in block.children() {
                // A string straight after an assignment documents the variable.
                if let Some(def) = assigned.filter(|&def| this.facts.def(def).summary.is_empty()) {
                    let summary = describe::docstring(Some(statement));
                    this.facts.def_mut(def).summary = summary;
                }
                assigned = this.statement(statement);
            }
        });
    }

    /// Follows the block of a clause.
    pub(super) fn suite(&mut self, clause: Node<'t>) {
        if let Some(block) = clause.child(Kind::Block) {
            self.block(block);
        }
    }

    /// Returns the variable or field that the statement defines.
    fn statement(&mut self, node: Node<'t>) -> Option<DefId> {
        match node.kind() {
            Kind::Expression => {
                return node.children().fold(None, |_, part| self.simple_statement(part));
            }
            Kind::Import => self.import(node),
            Kind::ImportFrom => self.import_from(node),
            Kind::TypeAlias => return self.type_statement(node),
            Kind::Function | Kind::Class => self.definition(node, node),
            Kind::Decorated => self.definition(node.children().last()?, node),
            Kind::If => self.if_statement(node),
            Kind::For | Kind::While => self.loop_statement(node),
            Kind::Try => self.try_statement(node),
            Kind::With => self.with_statement(node),
            Kind::Match => self.match_statement(node),
            Kind::Assert => self.assert_statement(node),
            Kind::Return => self.return_statement(node),
            Kind::Raise => {
                self.effects_within(node);
                self.flow.dead = true;
            }
            Kind::Break => self.flow.jump(|innermost| &mut innermost.breaks),
            Kind::Continue => self.flow.jump(|innermost| &mut innermost.continues),
            Kind::Global => self.effects_within(node),
            Kind::Inert | Kind::Nonlocal => {}
            Kind::Block | Kind::Other | Kind::Elif | Kind::Else => self.block(node),
            _ => return self.simple_statement(node),
        }
        None
    }

    fn simple_statement(&mut self, node: Node<'t>) -> Option<DefId> {
        match node.kind() {
            Kind::Assignment => return self.assignment(node),
            Kind::Augmented => self.augmented(node),
            Kind::String if node.first().is_none() => {}
            Kind::Call => {
                self.effects(node);
                let callee = node.first().map_or("", |callee| self.text(callee));
                if matches!(callee, "__all__.extend" | "__all__.append") {
                    self.extend_public_names(node.child(Kind::Arguments)?.first()?);
                }
                self.flow.dead |= self.never_returns(node.first()?);
            }
            _ => self.effects(node),
        }
        None
    }

    fn never_returns(&mut self, callee: Node<'t>) -> bool {
        match self.text(callee) {
            "sys.exit" | "os._exit" | "os.abort" | "pytest.fail" | "pytest.skip" => true,
            name if callee.is(Kind::Identifier) => {
                let function = self.peek(callee);
                self.interface.never_return.contains(name) && self.def_of(function).is_some()
                    || matches!(self.standard_name(function), "exit" | "assert_never")
            }
            _ => false,
        }
    }

    fn definition(&mut self, node: Node<'t>, whole: Node<'t>) {
        match node.kind() {
            Kind::Function => self.function(node, whole),
            Kind::Class => self.class(node, whole),
            _ => None,
        };
    }

    fn assert_statement(&mut self, node: Node<'t>) {
        let mut parts = node.children();
        let Some(condition) = parts.next() else { return };
        let test = self.test(condition, Need::Effects);
        parts.for_each(|message| self.assuming(&test.fails, |this| this.effects(message)));
        self.flow.set_all(&test.holds);
        self.flow.dead |= condition.is(Kind::False);
    }

    fn return_statement(&mut self, node: Node<'t>) {
        let declared = self.outcome.declared;
        let in_loader = self.in_loader();
        let value = match node.first() {
            Some(value) if in_loader || declared.is_none() || value.is(Kind::Lambda) => {
                self.value(value)
            }
            Some(value) => self.evaluate(value, Need::Effects),
            None => TermId::NOTHING,
        };
        if in_loader {
            self.export_returned(node, value);
        }
        match declared {
            Some(declared) => self.expect(node.first(), value, declared),
            None => self.outcome.returns.push(value),
        }
        self.flow.dead = true;
    }
}
