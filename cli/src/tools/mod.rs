//! The tools that the MCP server and the agent offer, apart from any transport.
//!
//! Each is a thin face on the answer of a command. Every call reads the files as they are now, and
//! every failure is a text that tells the caller how to mend the call.

mod arguments;
mod catalog;

use anyhow::{Result, bail, ensure};
use ctxgraph_core::answer::{AnswerError, Lines, Question, RouteListing, Task, Tests};
use ctxgraph_core::graph::{EdgeKind, NodeKind};
use ctxgraph_core::query::Reach;
use ctxgraph_core::rank::Request;
use serde_json::{Map, Value};

use self::arguments::Arguments;
use self::catalog::{Action, TOOLS};
use crate::commands::{callers, deps, impact, implementations, overview, query, routes, show};
use crate::failure;
use crate::output::{Answer, Reader};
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
    /// A text may have any length: see [`bounded`].
    pub fn call(
        &self,
        repository: &Repository,
        arguments: &Map<String, Value>,
    ) -> Result<Reply, String> {
        self.call_until(repository, arguments, || false)
    }

    /// Gives up once `is_cancelled` says so. An update of the index runs to its end even then, since
    /// the next call needs it.
    pub fn call_until(
        &self,
        repository: &Repository,
        arguments: &Map<String, Value>,
        is_cancelled: impl Fn() -> bool + Send + Sync + 'static,
    ) -> Result<Reply, String> {
        let answer = || {
            let arguments = Arguments::check(self, arguments)?;
            let view = repository.view()?;
            // The update may have taken long, and some tools run git before they read the index.
            if is_cancelled() {
                bail!(ctxgraph_index::Error::Cancelled);
            }
            run(self.action, &arguments, &view.until(is_cancelled))
        };
        answer().map_err(|error| bounded(failure::explained(&error)))
    }
}

fn run(action: Action, arguments: &Arguments, view: &View) -> Result<Reply> {
    let (graph, words) = (&view.graph, arguments.text("query").unwrap_or_default());
    let path = arguments.text("path").unwrap_or_default();
    let listing = |target: &str, max| -> Result<Question> {
        Ok(question(target, max, arguments).path(&view.glob_from_root(path))?)
    };
    let symbols = arguments.texts(if action == Action::Dependencies { "target" } else { "symbol" });
    match action {
        Action::Search => Ok(text(&graph.query(&search_request(words, arguments, view)?)?)),
        Action::Context => {
            let task = Task::new(words)
                .budget(arguments.number("token_budget").unwrap_or(Task::BUDGET))
                .with_source(arguments.flag("include_source") == Some(true));
            Ok(text(&graph.context(&task)?))
        }
        Action::Overview => Ok(text(&graph.overview(&question(path, overview::MAX, arguments))?)),
        Action::Source => each(&symbols, |symbol| {
            let mut shown = graph.show(&[question(symbol, show::MAX, arguments)])?;
            shown.unfound.pop().map_or(Ok(shown), |it| Err(AnswerError::from(it).into()))
        }),
        Action::Callers => each(&symbols, |it| Ok(graph.callers(&listing(it, callers::MAX)?)?)),
        Action::Dependencies => each(&symbols, |it| Ok(graph.deps(&listing(it, deps::MAX)?)?)),
        Action::Implementations => {
            each(&symbols, |it| Ok(graph.implementations(&listing(it, implementations::MAX)?)?))
        }
        Action::Impact => match (symbols.is_empty(), arguments.text("diff")) {
            (false, None) => each(&symbols, |it| Ok(graph.impact(&listing(it, impact::MAX)?)?)),
            (true, Some(base)) => {
                Ok(text(&graph.impact_of_diff(Some(base), &listing("", impact::MAX)?)?))
            }
            _ => bail!("give either `symbol` or `diff`; \"HEAD\" means the uncommitted changes"),
        },
        Action::Routes => {
            let list = match arguments.text("list") {
                Some("unrequested") => RouteListing::Unrequested,
                Some("unmatched") => RouteListing::Unmatched,
                _ => RouteListing::All,
            };
            Ok(text(&graph.routes(&listing(words, routes::MAX)?, list)?))
        }
        Action::Path => {
            let [from, to] = ["from", "to"].map(|end| arguments.text(end).unwrap_or_default());
            Ok(text(&graph.path(&question(from, crate::commands::path::MAX, arguments), to)?))
        }
        Action::Graph => {
            let subgraph = graph.graph(&question(words, usize::MAX, arguments))?;
            Ok(Reply::Json(serde_json::to_value(subgraph)?))
        }
    }
}

/// The answers about several symbols, one after the other. A wrong name does not cost the other
/// answers, so the call fails only if every name is wrong.
fn each<A: Answer>(symbols: &[&str], answer: impl Fn(&str) -> Result<A>) -> Result<Reply> {
    let (mut parts, mut is_answered) = (Vec::new(), false);
    for symbol in symbols {
        match answer(symbol) {
            Ok(answer) => {
                is_answered = true;
                parts.push(answer.render(Reader::Tool));
            }
            Err(error) if symbols.len() > 1 && failure::is_unfound(&error) => {
                parts.push(format!("error: {}", failure::explained(&error)));
            }
            Err(error) => return Err(error),
        }
    }
    ensure!(is_answered, parts.concat());
    Ok(Reply::Text(parts.join("\n")))
}

/// The defaults are those of the commands' text.
fn question(target: &str, max: usize, arguments: &Arguments) -> Question {
    let tests = match (arguments.flag("tests"), arguments.number("max")) {
        (Some(false), _) => Tests::Hide,
        (None, None) => Tests::FoldMany,
        _ => Tests::List,
    };
    let lines = match arguments.flag("lines") {
        Some(true) => Lines::Always,
        Some(false) => Lines::Never,
        None => Lines::IfFew,
    };
    let max = arguments.number("max").map_or(max, |max| if max == 0 { usize::MAX } else { max });
    let reach = arguments.text("direction").and_then(Reach::parse).unwrap_or_default();
    let mut question = Question::new(target).max(max).tests(tests).lines(lines);
    question.offset = arguments.number("offset").unwrap_or(0);
    question.depth = arguments.number("depth").map(|depth| depth as u32);
    question.direction(reach.direction()).kind(arguments.text("kind").and_then(EdgeKind::parse))
}

fn search_request(text: &str, arguments: &Arguments, view: &View) -> Result<Request> {
    let request = Request::new(text)
        .max(arguments.number("max").unwrap_or(query::MAX))
        .offset(arguments.number("offset").unwrap_or(0))
        .tests(arguments.flag("tests") != Some(false))
        .kinds(arguments.text("kind").and_then(NodeKind::parse));
    Ok(request.path(&view.glob_from_root(arguments.text("path").unwrap_or_default()))?)
}

fn text(answer: &impl Answer) -> Reply {
    Reply::Text(answer.render(Reader::Tool))
}

/// Cuts a text that is too long for a model, and says so.
pub fn bounded(mut text: String) -> String {
    let total = text.len();
    if total > MOST_BYTES {
        text.truncate(text.floor_char_boundary(MOST_BYTES));
        text += &format!("\n... {} of {total} bytes shown; ask for less at a time\n", text.len());
    }
    text
}
