//! Takes the declarations and the settings out of a configuration's syntax tree.

use std::rc::Rc;

use tree_sitter::{Node, Parser};

use super::{Expr, Function, KEYS, Script, Setting};
use crate::javascript::modules::path;

/// Nothing that is nested deeper is a path.
const MAX_DEPTH: u32 = 24;

pub(super) fn script(file: &str, text: &str) -> Option<Script> {
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into()).ok()?;
    let tree = parser.parse(text, None)?;
    let mut reader = Reader { text, script: Script { path: file.to_owned(), ..Script::default() } };
    // Each node comes with the key or the callee that it is nearest to.
    let mut pending = vec![(tree.root_node(), "")];
    while let Some((node, holder)) = pending.pop() {
        let inner = reader.visit(node, holder).unwrap_or(holder);
        pending.extend(children(node).into_iter().rev().map(|child| (child, inner)));
    }
    Some(reader.script)
}

struct Reader<'t> {
    text: &'t str,
    script: Script,
}

impl<'t> Reader<'t> {
    /// Gives the holder of what lies inside the node, if the node is one.
    fn visit(&mut self, node: Node<'_>, holder: &str) -> Option<&'t str> {
        let field = |name| node.child_by_field_name(name);
        match node.kind() {
            "pair" => {
                let key = self.word(field("key")?);
                self.note(holder, key, field("value")?);
                return Some(key);
            }
            "shorthand_property_identifier" => self.note(holder, self.word(node), node),
            "variable_declarator" => self.bind(field("name")?, self.expr(field("value")?, 0)),
            "function_declaration" => self.bind(field("name")?, self.expr(node, 0)),
            "export_statement" => self.declare("default", self.expr(field("value")?, 0)),
            "import_statement" => self.import(node, self.word(field("source")?)),
            "assignment_expression" => {
                self.assignment(field("left")?, field("right")?);
                return self.names(field("left")?).first().copied();
            }
            "call_expression" => {
                self.call(field("function")?, &children(field("arguments")?));
                return self.names(field("function")?).first().copied();
            }
            _ => {}
        }
        None
    }

    fn note(&mut self, holder: &str, key: &str, value: Node<'_>) {
        if KEYS.contains(&key) {
            self.add(holder, key, self.expr(value, 0));
        }
    }

    fn add(&mut self, holder: &str, key: &str, value: Expr) {
        self.script.settings.push(Setting { holder: holder.into(), key: key.into(), value });
    }

    /// A name that is declared twice could mean either, so it means nothing.
    fn declare(&mut self, name: &str, value: Expr) {
        let entry = self.script.names.entry(name.to_owned());
        entry.and_modify(|earlier| *earlier = Expr::Other).or_insert(value);
    }

    /// `name = value` or `{ a, b: c } = value`.
    fn bind(&mut self, pattern: Node<'_>, value: Expr) {
        if pattern.kind() != "object_pattern" {
            return self.declare(self.word(pattern), value);
        }
        // The members share one copy of the value, under a name that no code can have.
        let whole = format!("{{{}}}", pattern.start_byte());
        self.declare(&whole, value);
        for part in children(pattern) {
            let [key, name] =
                ["key", "value"].map(|it| part.child_by_field_name(it).unwrap_or(part));
            let member = Expr::Member(Box::new(Expr::Name(whole.clone())), self.word(key).into());
            self.declare(self.word(name), member);
        }
    }

    fn import(&mut self, statement: Node<'_>, specifier: &str) {
        self.script.imports.extend(path::is_relative(specifier).then(|| specifier.to_owned()));
        let module = || {
            Expr::Call(Box::new(Expr::Name("require".into())), vec![Expr::Text(specifier.into())])
        };
        let clauses = children(statement).into_iter().filter(|it| it.kind() == "import_clause");
        for part in clauses.flat_map(children) {
            if part.kind() != "named_imports" {
                self.declare(self.word(children(part).pop().unwrap_or(part)), module());
                continue;
            }
            for names in children(part).into_iter().map(children) {
                let Some((&name, &local)) = names.first().zip(names.last()) else { continue };
                let member = Expr::Member(Box::new(module()), self.word(name).into());
                self.declare(self.word(local), member);
            }
        }
    }

    fn assignment(&mut self, left: Node<'_>, right: Node<'_>) {
        match self.names(left)[..] {
            ["exports", "module"] => self.declare("default", self.expr(right, 0)),
            // `config.resolve.alias["@"] = …`
            [name, "alias", holder, ..] => {
                let entry = (Expr::Text(name.to_owned()), self.expr(right, 0));
                self.add(holder, "alias", Expr::Table(vec![entry]));
            }
            [name, "exports", ..] if !KEYS.contains(&name) => {
                self.declare(name, self.expr(right, 0))
            }
            [key, holder, ..] => self.note(holder, key, right),
            _ => {}
        }
    }

    fn call(&mut self, callee: Node<'_>, arguments: &[Node<'_>]) {
        match (&self.names(callee)[..], arguments) {
            (["require"], &[specifier]) if path::is_relative(self.word(specifier)) => {
                self.script.imports.push(self.word(specifier).to_owned());
            }
            // `config.resolve.alias.set("@", a).set("~", b)`
            (names @ ["set", ..], &[name, target]) if names.contains(&"alias") => {
                let entry = (self.expr(name, 0), self.expr(target, 0));
                self.add("resolve", "alias", Expr::Table(vec![entry]));
            }
            (["push" | "unshift" | "add" | "prepend", key, holder, ..], _)
                if KEYS.contains(key) =>
            {
                let items = arguments.iter().map(|&item| self.expr(item, 0)).collect();
                self.add(holder, key, Expr::List(items));
            }
            (["assign", "Object"], &[target, ref added @ ..]) => {
                if let [key, holder, ..] = self.names(target)[..] {
                    added.iter().for_each(|&added| self.note(holder, key, added));
                }
            }
            // Laravel Mix, and customize-cra.
            (["alias", ..] | ["addWebpackAlias"], &[table]) => self.note("resolve", "alias", table),
            _ => {}
        }
    }

    /// The names of `a.b["c"].d()`, from the last: `d`, `c`, `b`, `a`.
    fn names(&self, mut node: Node<'_>) -> Vec<&'t str> {
        const MAX_NAMES: usize = 64;
        let mut names = Vec::new();
        for _ in 0..MAX_NAMES {
            let parts = children(node);
            match (node.kind(), &parts[..]) {
                ("member_expression" | "subscript_expression", &[object, .., name]) => {
                    names.push(self.word(name));
                    node = object;
                }
                ("call_expression" | "non_null_expression", &[inner, ..]) => node = inner,
                _ => break,
            }
        }
        names.push(self.word(node));
        names
    }

    fn expr(&self, node: Node<'_>, depth: u32) -> Expr {
        self.try_expr(node, depth).unwrap_or(Expr::Other)
    }

    fn try_expr(&self, node: Node<'_>, depth: u32) -> Option<Expr> {
        let inner = |node: Node<'_>| self.expr(node, depth + 1);
        let field = |name| node.child_by_field_name(name).filter(|_| depth < MAX_DEPTH);
        let parts = if depth < MAX_DEPTH { children(node) } else { return None };
        let all = |nodes: Vec<Node<'_>>| nodes.into_iter().map(inner).collect();
        Some(match node.kind() {
            "string" | "string_fragment" | "number" | "true" | "false" => {
                Expr::Text(self.word(node).replace("\\\\", "\\"))
            }
            "regex" => Expr::Regex(self.word(field("pattern")?).to_owned()),
            "identifier" | "shorthand_property_identifier" | "meta_property" => {
                Expr::Name(self.word(node).to_owned())
            }
            "template_string" => Expr::Concat(all(parts)),
            "array" => Expr::List(all(parts)),
            "object" => Expr::Table(parts.iter().map(|&it| self.entry(it, depth + 1)).collect()),
            "spread_element" => Expr::Spread(Box::new(inner(*parts.first()?))),
            "member_expression" | "subscript_expression" => {
                Expr::Member(Box::new(inner(*parts.first()?)), self.word(*parts.last()?).into())
            }
            "call_expression" | "new_expression" => {
                Expr::Call(Box::new(inner(*parts.first()?)), all(children(field("arguments")?)))
            }
            "binary_expression" => match self.word(field("operator")?) {
                "+" => Expr::Concat(all(parts)),
                // `process.env.SOURCES || "src"` is its default.
                "||" | "??" => inner(field("right")?),
                _ => return None,
            },
            "arrow_function" | "function_expression" | "function_declaration" => {
                let listed = field("parameters").map(children).into_iter().flatten();
                let listed = listed.map(|it| it.child_by_field_name("pattern").unwrap_or(it));
                let parameters = listed.chain(field("parameter")).map(|it| self.word(it).into());
                let (parameters, result) = (parameters.collect(), inner(field("body")?));
                Expr::Function(Rc::new(Function { parameters, result }))
            }
            "statement_block" => inner(*parts.iter().find(|it| it.kind() == "return_statement")?),
            "parenthesized_expression"
            | "as_expression"
            | "satisfies_expression"
            | "non_null_expression"
            | "await_expression"
            | "template_substitution"
            | "computed_property_name"
            | "return_statement" => inner(*parts.first()?),
            _ => return None,
        })
    }

    fn entry(&self, node: Node<'_>, depth: u32) -> (Expr, Expr) {
        let [key, value] = ["key", "value"].map(|it| node.child_by_field_name(it).unwrap_or(node));
        let key = match key.kind() {
            "property_identifier" | "shorthand_property_identifier" => {
                Expr::Text(self.word(key).into())
            }
            "spread_element" => Expr::Other,
            _ => self.expr(key, depth),
        };
        (key, self.expr(value, depth))
    }

    /// A node's text, without the quotes of a string.
    fn word(&self, node: Node<'_>) -> &'t str {
        let text = self.text.get(node.byte_range()).unwrap_or_default();
        if node.kind() == "string" { text.trim_matches(['"', '\'']) } else { text }
    }
}

fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).filter(|child| child.kind() != "comment").collect()
}
