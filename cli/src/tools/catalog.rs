//! What the tools are called and what they take. Schemas and checks both come from this table.
//!
//! A model pays for every word here in every conversation: the whole list stays under 1,500 tokens.

use ctxgraph_core::answer::Task;
use ctxgraph_core::graph::{EdgeKind, NodeKind};
use serde_json::{Map, Value, json};

use crate::commands::query;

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
    Routes,
    Path,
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
    /// One text, or a list of them.
    Texts,
    /// A whole number from 0, whose default the tool chooses.
    Count,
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

const fn symbols(name: &'static str) -> Parameter {
    Parameter { name, form: Form::Texts, is_required: true }
}

const fn optional(name: &'static str, form: Form) -> Parameter {
    Parameter { name, form, is_required: false }
}

const fn depth(default: usize) -> Parameter {
    optional("depth", Form::Number { least: 1, most: 4, default })
}

const DIRECTION: Parameter = optional("direction", Form::OneOf(|| vec!["deps", "callers", "both"]));

const MAX: Parameter = optional("max", Form::Count);
const OFFSET: Parameter = optional("offset", Form::Count);
const PATH: Parameter = optional("path", Form::Text);
const TESTS: Parameter = optional("tests", Form::Flag);
const LINES: Parameter = optional("lines", Form::Flag);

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
            PATH,
            OFFSET,
            TESTS,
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
                Form::Number { least: 1, most: 100_000, default: Task::BUDGET },
            ),
            optional("include_source", Form::Flag),
        ],
    },
    Tool {
        name: "get_overview",
        description: "A folder's files (default: the root), or one file's symbols.",
        action: Action::Overview,
        parameters: &[PATH, MAX, OFFSET, TESTS],
    },
    Tool {
        name: "get_source",
        description: "The source of symbols, or of path:10-40. In any tool a symbol is Name, \
                      Type.name, path::Type.name or path:line, or a list of those.",
        action: Action::Source,
        parameters: &[symbols("symbol"), MAX],
    },
    Tool {
        name: "get_callers",
        description: "Every call of a symbol with its source line, through interfaces too. The \
                      end accounts for all other lines with its name, so no grep is needed. \
                      path is a glob; tests=false hides tests, true lists all.",
        action: Action::Callers,
        parameters: &[symbols("symbol"), depth(1), MAX, OFFSET, PATH, TESTS, LINES],
    },
    Tool {
        name: "get_dependencies",
        description: "What a file or symbol uses (deps) and what uses it (callers).",
        action: Action::Dependencies,
        parameters: &[
            symbols("target"),
            DIRECTION,
            optional(
                "kind",
                Form::OneOf(|| EdgeKind::ALL.iter().map(|kind| kind.as_str()).collect()),
            ),
            depth(1),
            MAX,
            OFFSET,
            PATH,
            TESTS,
            LINES,
        ],
    },
    Tool {
        name: "get_implementations",
        description: "What implements, extends or overrides a type or method, and the reverse.",
        action: Action::Implementations,
        parameters: &[symbols("symbol"), MAX, OFFSET, PATH, TESTS],
    },
    Tool {
        name: "get_impact",
        description: "The code and tests affected by changing symbol, or by the diff from a git \
                      revision such as HEAD.",
        action: Action::Impact,
        parameters: &[
            optional("symbol", Form::Texts),
            optional("diff", Form::Revision),
            MAX,
            OFFSET,
            PATH,
            TESTS,
            LINES,
        ],
    },
    Tool {
        name: "get_routes",
        description: "HTTP routes and their handlers. A route or URL is a symbol too.",
        action: Action::Routes,
        parameters: &[
            optional("query", Form::Text),
            optional("list", Form::OneOf(|| vec!["unrequested", "unmatched"])),
            MAX,
            OFFSET,
            PATH,
            TESTS,
        ],
    },
    Tool {
        name: "get_path",
        description: "The shortest chains of calls between two symbols, across routes too.",
        action: Action::Path,
        parameters: &[required("from"), required("to"), MAX],
    },
    Tool {
        name: "get_graph_json",
        description: "The complete subgraph around a symbol or file. Can be large.",
        action: Action::Graph,
        parameters: &[required("query"), DIRECTION, depth(2)],
    },
];

impl Tool {
    /// Whether it has a parameter of this name.
    pub fn takes(&self, name: &str) -> bool {
        self.parameters.iter().any(|parameter| parameter.name == name)
    }

    /// How to get a smaller reply from it.
    pub fn narrowing(&self) -> &'static str {
        match self.action {
            Action::Search | Action::Path => "lower `max`",
            Action::Context => "lower `token_budget`",
            Action::Overview => "name a smaller folder in `path`, or lower `max`",
            Action::Source => "ask for fewer symbols, or for a range such as path:100-200",
            Action::Graph => "lower `depth`, give one `direction`, or centre it on a single member",
            _ => "lower `max` and go on with `offset`, or give a `path` or tests=false",
        }
    }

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
            Self::Texts => json!({"type": ["string", "array"], "items": {"type": "string"}}),
            Self::Count => json!({"type": "integer"}),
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
