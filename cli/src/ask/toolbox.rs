//! The tools that the model is offered: those of the MCP server, and five for files.
//!
//! No result is longer than [`MOST_BYTES`], and one that was cut says so.

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::reply::Call;
use super::text::MOST_BYTES;
use super::workspace::Workspace;
use super::{files, patch};
use crate::failure::explained;
use crate::session::Repository;
use crate::tools;

pub(super) struct Toolbox<'a> {
    repository: &'a Repository,
    /// Patches need no confirmation.
    is_trusted: bool,
    definitions: Vec<Value>,
}

impl<'a> Toolbox<'a> {
    pub(super) fn new(repository: &'a Repository, is_trusted: bool) -> Self {
        let graph = tools::all().iter();
        let graph = graph.map(|it| define(it.name, it.description, it.input_schema().into()));
        Self { repository, is_trusted, definitions: graph.chain(file_tools()).collect() }
    }

    pub(super) fn definitions(&self) -> &[Value] {
        &self.definitions
    }

    /// The error is for the model, and says how to mend the call.
    pub(super) fn call(&self, call: &Call) -> Result<String, String> {
        let arguments = call.arguments.as_ref().map_err(String::clone)?;
        let result = match tools::find(&call.name) {
            Ok(tool) => self.call_on_graph(tool, arguments),
            Err(_) => self.call_on_files(&call.name, arguments).map_err(|error| explained(&error)),
        };
        result.map(bounded).map_err(bounded)
    }

    fn call_on_graph(
        &self,
        tool: &tools::Tool,
        arguments: &Map<String, Value>,
    ) -> Result<String, String> {
        let text = text_of(tool.call(self.repository, arguments)?)?;
        let workspace = Workspace::new(&self.repository.index);
        let wants_source = arguments.get("include_source").is_some_and(|flag| flag != false);
        if tool.name == "get_source" || wants_source {
            workspace.vet(&text).map_err(|error| explained(&error))?;
        } else if tool.takes("lines") && workspace.vet(&text).is_err() {
            // The answer may name a file that is off limits, but not quote it.
            let mut unquoted = arguments.clone();
            unquoted.insert("lines".into(), false.into());
            return text_of(tool.call(self.repository, &unquoted)?);
        }
        Ok(text)
    }

    fn call_on_files(&self, name: &str, arguments: &Map<String, Value>) -> Result<String> {
        let workspace = Workspace::new(&self.repository.index);
        match name {
            "read_file" | "read_lines" => files::read(&workspace, &parse(arguments)?),
            "list_directory" => files::list(&workspace, &parse(arguments)?),
            "grep" => files::grep(&workspace, &parse(arguments)?),
            "apply_patch" => patch::apply(&workspace, &parse(arguments)?, self.is_trusted),
            _ => {
                let names =
                    self.definitions.iter().filter_map(|it| it["function"]["name"].as_str());
                let names = names.collect::<Vec<_>>().join(", ");
                anyhow::bail!("there is no tool `{name}`; the tools are {names}")
            }
        }
    }
}

fn file_tools() -> [Value; 5] {
    let (text, number, flag) =
        (json!({"type": "string"}), json!({"type": "integer"}), json!({"type": "boolean"}));
    let object = |properties: Value, required: &[&str]| json!({"type": "object", "properties": properties, "required": required});
    let range = json!({"path": text, "start": number, "end": number});
    let search = json!({"pattern": text, "path": text, "ignore_case": flag});
    let edit = json!({"path": text, "old_text": text, "new_text": text, "delete": flag});
    let edits = json!({"edits": {"type": "array", "items": object(edit, &["path"])}});
    [
        define(
            "read_file",
            "A text file, with line numbers.",
            object(json!({"path": text}), &["path"]),
        ),
        define(
            "read_lines",
            "Lines `start` to `end` of a file, counted from 1.",
            object(range, &["path", "start", "end"]),
        ),
        define(
            "list_directory",
            "The files and folders in a folder (default: the root).",
            object(json!({"path": text}), &[]),
        ),
        define(
            "grep",
            "Lines that match a regular expression, in all files or below `path`.",
            object(search, &["pattern"]),
        ),
        define(
            "apply_patch",
            "Changes files, with all the edits or none. An edit replaces `old_text`, which must \
             occur exactly once in the file, with `new_text`. Leave out `old_text` to create a \
             file; set `delete` to remove one. The user may decline.",
            object(edits, &["edits"]),
        ),
    ]
}

fn define(name: &str, description: &str, parameters: Value) -> Value {
    let function = json!({"name": name, "description": description, "parameters": parameters});
    json!({"type": "function", "function": function})
}

/// Models fill the parameters that they do not use with `null`.
fn parse<T: DeserializeOwned>(arguments: &Map<String, Value>) -> Result<T> {
    let mut arguments = arguments.clone();
    arguments.retain(|_, value| !value.is_null());
    serde_json::from_value(arguments.into()).context("wrong arguments")
}

fn text_of(reply: tools::Reply) -> Result<String, String> {
    match reply {
        tools::Reply::Text(text) => Ok(text),
        // Half of a JSON document is of no use.
        tools::Reply::Json(json) => match json.to_string() {
            text if text.len() <= MOST_BYTES => Ok(text),
            text => Err(format!(
                "the graph has {} bytes, and a result may have {MOST_BYTES}; lower `depth`, \
                 choose one `direction`, or use `get_dependencies`",
                text.len()
            )),
        },
    }
}

fn bounded(mut text: String) -> String {
    let total = text.len();
    if total > MOST_BYTES {
        text.truncate(text.floor_char_boundary(MOST_BYTES - 100));
        text += &format!("\n... {} of {total} bytes shown; ask for less at a time\n", text.len());
    }
    text
}
