//! Drafts a tags query from a grammar's `node-types.json`.
//!
//! Grammars name their nodes alike: a `function_declaration` with a field `name` is nearly always
//! the definition of a function.

use std::collections::BTreeMap;

use serde::Deserialize;

/// A kind of definition, and the words in a node's name that suggest it. The first row that fits
/// counts, so `enum_member` is a field.
const DEFINITIONS: [(&str, &str); 7] = [
    ("field", "field property variant member"),
    ("function", "function func fun fn method procedure proc subroutine sub macro constructor"),
    ("interface", "interface trait protocol"),
    ("class", "class struct record object contract message service"),
    ("type", "enum union type typedef"),
    ("module", "module"),
    ("namespace", "namespace"),
];
/// The words that say that a node defines something.
const DEFINING: &str = "declaration definition decl def item statement";
const CALLS: &str = "call invocation apply application command";
/// A node with one of these words is only a part of a definition or a call, or uses one.
const NEITHER: &str = "arg args argument arguments parameter parameters param pattern suffix list \
    body modifier convention import export use end substitution name";
/// The fields that may hold what is called.
const CALLEES: [&str; 6] = ["method", "name", "function", "callee", "target", "expr"];

#[derive(Deserialize)]
struct NodeType {
    r#type: String,
    named: bool,
    #[serde(default)]
    fields: BTreeMap<String, Children>,
    children: Option<Children>,
}

#[derive(Deserialize)]
struct Children {
    types: Vec<NodeType>,
}

/// Patterns for calls, and for the definitions whose nodes `existing` does not mention.
pub(super) fn patterns(node_types: &str, existing: &str) -> String {
    let nodes: Vec<NodeType> = serde_json::from_str(node_types).unwrap_or_default();
    let is_plain = |node: &&NodeType| node.is_writable() && !node.has_word(NEITHER);
    let is_new =
        |node: &&NodeType| !existing.split(['(', ')', ' ', '\n']).any(|it| it == node.r#type);
    let definitions = nodes.iter().filter(is_plain).filter(is_new).filter_map(definition);
    let calls = nodes.iter().filter(is_plain).filter_map(call);
    definitions.chain(calls).map(|pattern| pattern + "\n").collect()
}

fn definition(node: &NodeType) -> Option<String> {
    let (kind, _) = DEFINITIONS.iter().find(|(_, words)| node.has_word(words))?;
    let (name, is_defining) = (&node.r#type, node.has_word(DEFINING));
    // In `struct Cart { … }` only the body tells a definition from a use. `Cart { … }` is a value.
    let has_body = node.fields.get("body").is_some_and(Children::has_named);
    let body = match is_defining {
        _ if node.has_word(CALLS) => return None,
        true => "",
        false if has_body && !node.has_word("expression literal") => " body: (_)",
        false => return None,
    };
    let has = |field: &&&str| node.fields.get(**field).is_some_and(Children::has_named);
    let child = match ["name", "declarator"].iter().find(has) {
        Some(field) => format!("{field}: (_)"),
        None => {
            let is_name = |it: &&NodeType| it.is_writable() && it.is_name();
            format!("({})", node.children.as_ref()?.types.iter().find(is_name)?.r#type)
        }
    };
    Some(format!("(({name} {child} @name{body}) @definition.{kind} (#set! first))"))
}

fn call(node: &NodeType) -> Option<String> {
    let has = |field: &&&str| node.fields.get(**field).is_some_and(Children::has_named);
    let callee = match CALLEES.iter().find(has) {
        _ if !node.has_word(CALLS) => return None,
        Some(field) => format!("{field}:"),
        None if node.children.as_ref()?.has_named() => ".".into(),
        None => return None,
    };
    Some(format!("({} {callee} (_) @name) @reference.call", node.r#type))
}

impl NodeType {
    /// Whether a pattern can name it.
    fn is_writable(&self) -> bool {
        let name = &self.r#type;
        self.named
            && !name.starts_with('_')
            && name.chars().all(|c| c.is_alphanumeric() || c == '_')
    }

    fn is_name(&self) -> bool {
        self.r#type.ends_with("identifier") || self.r#type.ends_with("name")
    }

    /// Its name may be written as `function_call` or as `FunctionCall`.
    fn has_word(&self, words: &str) -> bool {
        let mut parts = String::new();
        for letter in self.r#type.chars() {
            parts.extend(letter.is_uppercase().then_some('_'));
            parts.extend(letter.to_lowercase());
        }
        parts.split('_').any(|part| words.split_whitespace().any(|word| word == part))
    }
}

impl Children {
    fn has_named(&self) -> bool {
        self.types.iter().any(|it| it.named)
    }
}
