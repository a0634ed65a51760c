//! `mcp`: serves the tools over stdio.
//!
//! Indexing and answering run on other threads than the protocol, so the server responds while a
//! first build runs. Nothing but the protocol goes to stdout.

mod repositories;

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
use crate::session::Session;
use crate::tools::{self, Reply};

/// Serve the graph to coding agents, as an MCP server on stdio
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Serve the repository at DIR; may be repeated [default: the current one]
    #[arg(long, value_name = "DIR")]
    repo: Vec<PathBuf>,
}

pub fn run(args: &Args, session: &Session) -> Result<()> {
    let repositories = Arc::new(Repositories::open(&args.repo, session)?);
    let early = Arc::clone(&repositories);
    std::thread::spawn(move || early.prepare());

    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    let served = runtime.block_on(serve(Server { repositories }));
    // A build that is still running is abandoned: the index is safe under any interruption.
    runtime.shutdown_background();
    served
}

async fn serve(server: Server) -> Result<()> {
    match server.serve(rmcp::transport::stdio()).await {
        Ok(running) => running.waiting().await.map(drop).context("the MCP server stopped"),
        Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
        Err(error) => Err(error).context("the MCP client did not begin a session"),
    }
}

struct Server {
    repositories: Arc<Repositories>,
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        let instructions = format!(
            "A code graph that is always up to date. Prefer it to grep for callers, implementations \
             and impact. A tool's `repo` is one of these, by default the first: {}.",
            self.repositories.listing()
        );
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
        _: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let tool =
            tools::find(&request.name).map_err(|why| ErrorData::invalid_params(why, None))?;
        let repositories = Arc::clone(&self.repositories);
        let mut arguments = request.arguments.unwrap_or_default();
        let call = move || tool.call(repositories.pick(arguments.remove("repo"))?, &arguments);
        let reply = tokio::task::spawn_blocking(call).await;
        let result = match reply.unwrap_or_else(|fault| Err(format!("internal error: {fault}"))) {
            Ok(Reply::Text(text)) => CallToolResult::success(vec![ContentBlock::text(text)]),
            Ok(Reply::Json(value)) => CallToolResult::structured(value),
            Err(why) => CallToolResult::error(vec![ContentBlock::text(why)]),
        };
        Ok(result.into())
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
