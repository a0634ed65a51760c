//! The tools that the MCP server and the agent offer, apart from any transport.
//!
//! Each is a thin face on the answer of a command. Every call reads the files as they are now, and
//! every failure is a text that tells the caller how to mend the call.

mod arguments;
mod catalog;

use anyhow::{Result, bail};
use ctxgraph_core::graph::{Direction, EdgeKind, NodeKind};
use ctxgraph_core::query::Reach;
use ctxgraph_core::rank::Request;
use serde_json::{Map, Value};

use self::arguments::Arguments;
use self::catalog::{Action, TOOLS};
use crate::commands::{
    callers, context, deps, graph, impact, implementations, overview, query, show,
};
use crate::failure;
use crate::output::{Answer, Reader, Text};
use crate::session::{Repository, View};

pub use catalog::Tool;

/// Lists are cut by their entries long before this; it catches lines of minified code.
const MOST_BYTES: usize = 48_000;

pub enum Reply {
    Text(String),
    /// Follows the tool's [`Tool::output_schema`].
    Json(Value),
}

pub fn all() -> &'static [Tool] {
    TOOLS
}

pub fn find(name: &str) -> Result<&'static Tool, String> {
    TOOLS.iter().find(|tool| tool.name == name).ok_or_else(|| {
        let names: Vec<_> = TOOLS.iter().map(|tool| tool.name).collect();
        format!("there is no tool `{}`; the tools are {}", name.escape_debug(), names.join(", "))
    })
}

impl Tool {
    pub fn call(
        &self,
        repository: &Repository,
        arguments: &Map<String, Value>,
    ) -> Result<Reply, String> {
        let answer = || run(self.action, &Arguments::check(self, arguments)?, &repository.view()?);
        answer().map_err(|error| {
            let mut text = Text::new(Reader::Tool);
            failure::explain(&error, &mut text);
            bounded(text.into_string())
        })
    }
}

fn run(action: Action, arguments: &Arguments, view: &View) -> Result<Reply> {
    let symbol = arguments.text("symbol").unwrap_or_default();
    let question = arguments.text("query").unwrap_or_default();
    let depth = arguments.number("depth").map(|depth| depth as u32);
    let reach = arguments.text("direction").and_then(Reach::parse).unwrap_or(Reach::Both);
    Ok(match action {
        Action::Search => text(&query::answer(view, &search_request(question, arguments)?)?),
        Action::Context => {
            let budget = arguments.number("token_budget").unwrap_or(context::BUDGET);
            let answer = context::answer(view, question, budget, arguments.flag("include_source"))?;
            Reply::Text(answer.render(Reader::Tool))
        }
        Action::Overview => text(&overview::answer(view, arguments.text("path"), overview::MAX)?),
        Action::Source => text(&show::answer(view, &[symbol.to_owned()], show::MAX)?),
        Action::Callers => text(&callers::answer(view, symbol, depth.unwrap_or(1), callers::MAX)?),
        Action::Dependencies => {
            let target = arguments.text("target").unwrap_or_default();
            let kind = arguments.text("kind").and_then(EdgeKind::parse);
            let direction = match reach {
                Reach::Deps => Some(Direction::Outgoing),
                Reach::Callers => Some(Direction::Incoming),
                _ => None,
            };
            text(&deps::answer(view, target, direction, kind, depth.unwrap_or(1), deps::MAX)?)
        }
        Action::Implementations => {
            text(&implementations::answer(view, symbol, implementations::MAX)?)
        }
        Action::Impact => match (arguments.text("symbol"), arguments.text("diff")) {
            (Some(symbol), None) => text(&impact::answer(view, symbol, impact::MAX)?),
            (None, Some(base)) => text(&impact::of_diff(view, Some(base), impact::MAX)?),
            _ => bail!("give either `symbol` or `diff`; \"HEAD\" means the uncommitted changes"),
        },
        Action::Graph => {
            let subgraph = graph::answer(view, question, reach, depth.unwrap_or(2))?;
            Reply::Json(serde_json::to_value(subgraph)?)
        }
    })
}

fn search_request(text: &str, arguments: &Arguments) -> Result<Request> {
    let request = Request::new(text)
        .max(arguments.number("max").unwrap_or(query::MAX))
        .kinds(arguments.text("kind").and_then(NodeKind::parse));
    Ok(request.path(arguments.text("path").unwrap_or_default())?)
}

fn text(answer: &impl Answer) -> Reply {
    Reply::Text(bounded(answer.render(Reader::Tool)))
}

fn bounded(mut text: String) -> String {
    let total = text.len();
    if total > MOST_BYTES {
        text.truncate(text.floor_char_boundary(MOST_BYTES));
        text += &format!("\n... {} of {total} bytes shown; ask for less at a time\n", text.len());
    }
    text
}
