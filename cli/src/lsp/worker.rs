//! The thread that indexes and answers. It takes messages in their order, so that each request sees
//! the edits before it and no others.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use ctxgraph_core::graph::Direction::{Incoming, Outgoing};
use gen_lsp_types::{
    DidChangeTextDocumentParams, DidChangeWorkspaceFoldersParams, DidCloseTextDocumentParams,
    DidOpenTextDocumentParams,
};
use lsp_server::{ErrorCode, Message, Notification, Request};
use serde_json::{Value, from_value};

use super::client::{Client, Level};
use super::options::Options;
use super::requests::{self, at};
use super::workspace::Workspace;
use super::{custom, documents, uri};
use crate::session::Session;

const IDLE: Duration = Duration::from_secs(20);

/// As much as the main thread has, on which the commands run.
const STACK_BYTES: usize = 8 << 20;

pub(super) fn start(
    options: Options,
    client: &Arc<Client>,
    session: Session,
) -> Result<Sender<Message>> {
    let (queue, messages) = mpsc::channel();
    let client = Arc::clone(client);
    let work = move || work(Workspace::new(options, client, session), &messages);
    thread::Builder::new().stack_size(STACK_BYTES).spawn(work).context("cannot start a thread")?;
    Ok(queue)
}

fn work(mut workspace: Workspace, messages: &Receiver<Message>) {
    let client = Arc::clone(&workspace.client);
    // No request may go to the editor before its first message, which is `initialized`.
    let mut has_started = false;
    loop {
        let message = match messages.recv_timeout(IDLE) {
            Ok(message) => message,
            Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) => {
                workspace.rest();
                let Ok(message) = messages.recv() else { return };
                message
            }
        };
        let id =
            if let Message::Request(request) = &message { Some(request.id.clone()) } else { None };
        workspace.request.clone_from(&id);
        let handled = panic::catch_unwind(AssertUnwindSafe(|| {
            if !std::mem::replace(&mut has_started, true) {
                workspace.follow_folders();
            }
            handle(&mut workspace, message);
        }));
        if handled.is_err() {
            let reason = "ctxgraph failed with an internal error: please report this, with its log";
            workspace.rest();
            match id {
                Some(id) => client.fail(&id, ErrorCode::InternalError, reason),
                None => client.show(Level::Error, reason),
            }
        }
    }
}

fn handle(workspace: &mut Workspace, message: Message) {
    let client = Arc::clone(&workspace.client);
    match message {
        Message::Request(Request { id, method, params }) if client.waits_for(&id) => {
            match answer(workspace, &method, params) {
                Ok(Some(result)) => client.reply(&id, result),
                Ok(None) => {
                    client.fail(&id, ErrorCode::MethodNotFound, &format!("no method `{method}`"));
                }
                Err(error) if error.is::<serde_json::Error>() => {
                    client.fail(&id, ErrorCode::InvalidParams, &format!("{method}: {error}"));
                }
                Err(error) => {
                    let reason = crate::failure::explained(&error);
                    client.fail(&id, ErrorCode::RequestFailed, reason.trim_end());
                }
            }
        }
        Message::Notification(Notification { method, params }) => {
            if let Err(error) = take_note(workspace, &method, params) {
                client.log(Level::Error, &format!("{method}: {error:#}"));
            }
        }
        _ => {}
    }
}

/// `None` if there is no such method.
fn answer(it: &mut Workspace, method: &str, params: Value) -> Result<Option<Value>> {
    let result = match method {
        "textDocument/definition" => at(it, &from_value(params)?, requests::definition),
        "textDocument/implementation" => at(it, &from_value(params)?, requests::implementation),
        "textDocument/hover" => at(it, &from_value(params)?, requests::hover),
        "textDocument/references" => requests::references(it, from_value(params)?),
        "textDocument/prepareCallHierarchy" => {
            at(it, &from_value(params)?, requests::prepare_calls)
        }
        "callHierarchy/incomingCalls" => requests::calls(it, from_value(params)?, Incoming),
        "callHierarchy/outgoingCalls" => requests::calls(it, from_value(params)?, Outgoing),
        "textDocument/prepareTypeHierarchy" => {
            at(it, &from_value(params)?, requests::prepare_types)
        }
        "typeHierarchy/subtypes" => requests::types(it, from_value(params)?, Incoming),
        "typeHierarchy/supertypes" => requests::types(it, from_value(params)?, Outgoing),
        "textDocument/documentSymbol" => requests::outline(it, from_value(params)?),
        "workspace/symbol" => requests::search(it, from_value(params)?),
        "textDocument/codeLens" => requests::lenses(it, from_value(params)?),
        "workspace/executeCommand" => requests::execute(it, from_value(params)?),
        "ctxgraph/symbolAt" => at(it, &from_value(params)?, custom::symbol_at),
        "ctxgraph/locate" => custom::locate(it, from_value(params)?),
        "ctxgraph/routes" => custom::routes(it),
        "shutdown" => Ok(Value::Null),
        _ => return Ok(None),
    };
    result.map(Some)
}

fn take_note(workspace: &mut Workspace, method: &str, params: Value) -> Result<()> {
    match method {
        "textDocument/didOpen" => {
            let DidOpenTextDocumentParams { text_document: document } = from_value(params)?;
            workspace.set_text(&document.uri.0, document.text);
        }
        "textDocument/didChange" => {
            let params: DidChangeTextDocumentParams = from_value(params)?;
            let uri = params.text_document.text_document_identifier.uri.0;
            let text = workspace.text(&uri).with_context(|| format!("{uri} is not open"))?;
            let text = documents::changed(text, params.content_changes, workspace.options.encoding);
            workspace.set_text(&uri, text);
        }
        "textDocument/didClose" => {
            let DidCloseTextDocumentParams { text_document: document } = from_value(params)?;
            workspace.close(&document.uri.0);
        }
        // A lens counts requests in other files.
        "textDocument/didSave" if workspace.options.refreshes_lenses => {
            workspace.client.ask("workspace/codeLens/refresh", Value::Null);
        }
        "workspace/didChangeWorkspaceFolders" => {
            let DidChangeWorkspaceFoldersParams { event } = from_value(params)?;
            let [added, removed] = [event.added, event.removed].map(|folders| {
                folders.iter().filter_map(|folder| uri::path(&folder.uri.0)).collect::<Vec<_>>()
            });
            workspace.options.folders.retain(|folder| !removed.contains(folder));
            workspace.options.folders.extend(added);
            workspace.follow_folders();
        }
        _ => {}
    }
    Ok(())
}
