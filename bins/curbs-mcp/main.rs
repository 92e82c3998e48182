//! Serves the wrappers that may leave the sandbox as MCP tools, over stdio.
//!
//! `tools` describes them, and `call` runs one. The agent starts this server outside its sandbox,
//! so it serves nothing that runs the project's code.

mod call;
mod tools;

use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use curbs::Exit;
use curbs::cli::curbs_mcp::CommandLine;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, Implementation, ListToolsResult, PaginatedRequestParams,
    ServerCapabilities, ServerConfig,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};

fn main() -> ExitCode {
    curbs::run(serve)
}

fn serve() -> Result<Exit> {
    CommandLine::try_parse()?;
    tokio::runtime::Builder::new_current_thread().enable_time().build()?.block_on(async {
        match Server.serve(rmcp::transport::stdio()).await {
            // A client may ask only what the server offers, and then hang up.
            Err(ServerInitializeError::ConnectionClosed(_)) => {}
            started => drop(started.context("the MCP client did not open a session")?.waiting().await?),
        }
        Ok(Exit::Done)
    })
}

struct Server;

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("curbs", env!("CARGO_PKG_VERSION")))
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(tools::served().map(tools::describe).collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let unknown = || ErrorData::invalid_params(format!("there is no tool called {:?}", request.name), None);
        let row = tools::served().find(|row| row.name == request.name).ok_or_else(unknown)?;
        // Dropping a call ends its command. The SDK sends no answer to a cancelled request.
        let answer = context.ct.run_until_cancelled(call::answer(row.name, request.arguments)).await;
        answer.map(Into::into).ok_or_else(|| ErrorData::internal_error("the call was cancelled", None))
    }
}
