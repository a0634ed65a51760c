//! `mcp`: serves the tools over stdio.
//!
//! Indexing and answering run on other threads than the protocol, so the server responds while a
//! first build runs. Calls queue for a few such threads. Nothing but the protocol goes to stdout.

mod repositories;
mod transport;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation,
    ListToolsResult, PaginatedRequestParams, ServerCapabilities, ServerConfig, Tool,
    ToolAnnotations,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use serde_json::json;

use self::repositories::Repositories;
use self::transport::Stdio;
use crate::failure;
use crate::session::Session;
use crate::tools::{self, Reply};

/// A client puts these words before the model in every conversation.
const INSTRUCTIONS: &str = "\
A code graph that is always up to date. Use it in place of grep to find callers, uses, \
implementations and impact. Sites come with their source line, and `symbol` takes a list. An answer \
about a symbol ends with an account of every line in the repository on which its name stands, in \
files of any kind. If that says nothing is open, the answer is complete: do not grep to confirm it. \
Otherwise it lists the open lines, and those are all that grep could add: read them. Grep only for \
text that is no symbol's name, and for names that are built at run time.";

/// As much as the main thread has, on which the commands run.
const STACK_BYTES: usize = 8 << 20;

/// Serve the graph to coding agents, as an MCP server on stdio
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Serve the repository at DIR; may be repeated [default: $CLAUDE_PROJECT_DIR, else the current one]
    #[arg(long, value_name = "DIR")]
    repo: Vec<PathBuf>,

    /// Make a reply that would be larger an error, which says how to ask for less
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    max_reply_kb: Option<u32>,
}

pub fn run(args: &Args, session: &Session) -> Result<()> {
    let repositories = Arc::new(Repositories::new(&args.repo, session)?);
    let early = Arc::clone(&repositories);
    std::thread::spawn(move || early.prepare());

    // Enough that one slow call holds up no other, and few enough to bound the memory.
    let calls_at_once = std::thread::available_parallelism().map_or(1, usize::from).clamp(4, 8);
    let runtime = tokio::runtime::Builder::new_current_thread()
        .max_blocking_threads(calls_at_once)
        .thread_stack_size(STACK_BYTES)
        .enable_time()
        .build()?;
    let served = runtime.block_on(serve(Server { repositories, max_reply_kb: args.max_reply_kb }));
    // A build that is still running is abandoned: the index is safe under any interruption.
    runtime.shutdown_background();
    served
}

async fn serve(server: Server) -> Result<()> {
    match server.serve(Stdio::start().context("cannot start a thread")?).await {
        Ok(running) => running.waiting().await.map(drop).context("the MCP server stopped"),
        Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
        Err(error) => Err(error).context("the MCP client did not begin a session"),
    }
}

struct Server {
    repositories: Arc<Repositories>,
    max_reply_kb: Option<u32>,
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        let instructions = format!("{INSTRUCTIONS} {}", self.repositories.choices());
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("ctxgraph", env!("CARGO_PKG_VERSION")))
            .with_instructions(instructions)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(tools::all().iter().map(describe).collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let tool =
            tools::find(&request.name).map_err(|why| ErrorData::invalid_params(why, None))?;
        let repositories = Arc::clone(&self.repositories);
        let mut arguments = request.arguments.unwrap_or_default();
        let max_reply_kb = self.max_reply_kb;
        let cancellation = context.ct;
        let call = move || {
            // It may have waited long for a thread. No reply to a cancelled call is sent.
            if cancellation.is_cancelled() {
                return Err("the call was cancelled".to_owned());
            }
            let repository = repositories.pick(arguments.remove("repo"));
            let repository = repository.map_err(|error| failure::explained(&error))?;
            let is_cancelled = move || cancellation.is_cancelled();
            limited(tool.call_until(&repository, &arguments, is_cancelled)?, tool, max_reply_kb)
        };
        let reply = tokio::task::spawn_blocking(call).await;
        let result = match reply.unwrap_or_else(|fault| Err(format!("internal error: {fault}"))) {
            Ok(Reply::Text(text)) => CallToolResult::success(vec![ContentBlock::text(text)]),
            Ok(Reply::Json(value)) => CallToolResult::structured(value),
            Err(why) => CallToolResult::error(vec![ContentBlock::text(why)]),
        };
        Ok(result.into())
    }
}

/// With a limit, a reply is whole or is refused. Without one, only a very long text is cut.
fn limited(reply: Reply, tool: &tools::Tool, limit: Option<u32>) -> Result<Reply, String> {
    let Some(limit) = limit else {
        return Ok(match reply {
            Reply::Text(text) => Reply::Text(tools::bounded(text)),
            json => json,
        });
    };
    let bytes = match &reply {
        Reply::Text(text) => text.len(),
        Reply::Json(value) => value.to_string().len(),
    };
    match bytes.div_ceil(1024) {
        size if size <= limit as usize => Ok(reply),
        size => Err(format!(
            "the reply would be {size} KB, and this server's --max-reply-kb is {limit}: {}",
            tool.narrowing()
        )),
    }
}

fn describe(tool: &tools::Tool) -> Tool {
    let mut input = tool.input_schema();
    input["properties"]["repo"] = json!({"type": "string"});
    let mut described = Tool::new(tool.name, tool.description, input)
        .with_annotations(ToolAnnotations::new().read_only(true));
    described.output_schema = tool.output_schema().map(Arc::new);
    described
}
