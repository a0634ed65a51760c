//! What the tools are called and what they take. Schemas and checks both come from this table.
//!
//! A model pays for every word here in every conversation: the whole list stays under 1,500 tokens.

use ctxgraph_core::graph::{EdgeKind, NodeKind};
use serde_json::{Map, Value, json};

use crate::commands::{context, query};

pub struct Tool {
    pub name: &'static str,
    pub description: &'static str,
    pub(super) action: Action,
    pub(super) parameters: &'static [Parameter],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    Search,
    Context,
    Overview,
    Source,
    Callers,
    Dependencies,
    Implementations,
    Impact,
    Graph,
}

pub(super) struct Parameter {
    pub(super) name: &'static str,
    pub(super) form: Form,
    pub(super) is_required: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Form {
    Text,
    /// A git revision; `true` stands for `HEAD`.
    Revision,
    Flag,
    Number {
        least: usize,
        most: usize,
        default: usize,
    },
    OneOf(fn() -> Vec<&'static str>),
}

const fn required(name: &'static str) -> Parameter {
    Parameter { name, form: Form::Text, is_required: true }
}

const fn optional(name: &'static str, form: Form) -> Parameter {
    Parameter { name, form, is_required: false }
}

const fn depth(default: usize) -> Parameter {
    optional("depth", Form::Number { least: 1, most: 4, default })
}

const DIRECTION: Parameter = optional("direction", Form::OneOf(|| vec!["deps", "callers", "both"]));

pub(super) const TOOLS: &[Tool] = &[
    Tool {
        name: "search",
        description: "Find files and symbols by name or topic, best first. path is a glob.",
        action: Action::Search,
        parameters: &[
            required("query"),
            optional("max", Form::Number { least: 1, most: 200, default: query::MAX }),
            optional(
                "kind",
                Form::OneOf(|| NodeKind::ALL.iter().map(|kind| kind.as_str()).collect()),
            ),
            optional("path", Form::Text),
        ],
    },
    Tool {
        name: "get_context",
        description: "Start a task here: the files, signatures and edges that it needs.",
        action: Action::Context,
        parameters: &[
            required("query"),
            optional(
                "token_budget",
                Form::Number { least: 1, most: 100_000, default: context::BUDGET },
            ),
            optional("include_source", Form::Flag),
        ],
    },
    Tool {
        name: "get_overview",
        description: "A folder's files (default: the root), or one file's symbols.",
        action: Action::Overview,
        parameters: &[optional("path", Form::Text)],
    },
    Tool {
        name: "get_source",
        description: "A symbol's source. Any symbol may be Name, Type.name, path::Type.name or \
                      path:line.",
        action: Action::Source,
        parameters: &[required("symbol")],
    },
    Tool {
        name: "get_callers",
        description: "Every call of a symbol, resolved by type, through interfaces too. Use \
                      instead of grep.",
        action: Action::Callers,
        parameters: &[required("symbol"), depth(1)],
    },
    Tool {
        name: "get_dependencies",
        description: "What a file or symbol uses (deps) and what uses it (callers).",
        action: Action::Dependencies,
        parameters: &[
            required("target"),
            DIRECTION,
            optional(
                "kind",
                Form::OneOf(|| EdgeKind::ALL.iter().map(|kind| kind.as_str()).collect()),
            ),
            depth(1),
        ],
    },
    Tool {
        name: "get_implementations",
        description: "What implements, extends or overrides a type or method, and the reverse.",
        action: Action::Implementations,
        parameters: &[required("symbol")],
    },
    Tool {
        name: "get_impact",
        description: "The code and tests affected by changing symbol, or by the diff from a git \
                      revision such as HEAD.",
        action: Action::Impact,
        parameters: &[optional("symbol", Form::Text), optional("diff", Form::Revision)],
    },
    Tool {
        name: "get_graph_json",
        description: "The complete subgraph around a symbol or file. Can be large.",
        action: Action::Graph,
        parameters: &[required("query"), DIRECTION, depth(2)],
    },
];

impl Tool {
    /// The JSON Schema of its arguments.
    pub fn input_schema(&self) -> Map<String, Value> {
        let properties: Map<_, _> =
            self.parameters.iter().map(|one| (one.name.to_owned(), one.form.schema())).collect();
        let required = self.parameters.iter().filter(|one| one.is_required).map(|one| one.name);
        object(properties, required.collect())
    }

    /// The JSON Schema of its reply, unless that is text.
    pub fn output_schema(&self) -> Option<Map<String, Value>> {
        let record = |fields: Vec<(&'static str, Value)>| {
            let names = fields.iter().map(|(name, _)| *name).collect();
            object(fields.into_iter().map(|(name, form)| (name.to_owned(), form)).collect(), names)
        };
        let texts = |names: &[&'static str]| -> Vec<_> {
            names.iter().map(|&name| (name, Form::Text.schema())).collect()
        };
        let list = |fields| json!({"type": "array", "items": record(fields)});
        (self.action == Action::Graph).then(|| {
            let mut node = texts(&["id", "label", "kind", "path", "package"]);
            node.push(("score", json!({"type": "number"})));
            record(vec![
                ("nodes", list(node)),
                ("edges", list(texts(&["source", "target", "kind"]))),
            ])
        })
    }
}

impl Form {
    fn schema(self) -> Value {
        match self {
            Self::Text | Self::Revision => json!({"type": "string"}),
            Self::Flag => json!({"type": "boolean"}),
            // A generous ceiling is not worth its tokens: an error names it.
            Self::Number { most: 10.., default, .. } => {
                json!({"type": "integer", "default": default})
            }
            Self::Number { least, most, default } => {
                json!({"type": "integer", "minimum": least, "maximum": most, "default": default})
            }
            Self::OneOf(words) => json!({"type": "string", "enum": words()}),
        }
    }
}

fn object(properties: Map<String, Value>, required: Vec<&str>) -> Map<String, Value> {
    let mut schema = Map::new();
    schema.insert("type".into(), "object".into());
    schema.insert("properties".into(), properties.into());
    if !required.is_empty() {
        schema.insert("required".into(), required.into());
    }
    schema
}
