//! `lsp`: a language server on stdio.
//!
//! This thread reads messages and keeps the order of a session. Another one indexes and answers, so
//! `initialize`, a cancellation and `exit` never wait for a build.

mod client;
mod convert;
mod custom;
mod documents;
mod encoding;
mod hover;
mod options;
mod progress;
mod requests;
mod transport;
mod uri;
mod worker;
mod workspace;

use std::io;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use anyhow::{Context, Result, bail};
use lsp_server::{ErrorCode, Message, Request};

use self::client::Client;
use self::options::Options;
use self::transport::Received;
use crate::session::Session;

/// Serve the graph to editors, as a language server on stdio
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Many clients pass it. There is no other transport.
    #[arg(long, hide = true)]
    stdio: bool,
}

enum Phase {
    Starting,
    /// With the queue of the worker.
    Serving(Sender<Message>),
    ShutDown,
}

pub fn run(_: &Args, session: &Session) -> Result<()> {
    let client = Arc::new(Client::default());
    let (mut input, mut phase) = (io::stdin().lock(), Phase::Starting);
    // A build that is still running at the end is abandoned: the index is safe under any interruption.
    loop {
        match transport::read(&mut input).context("cannot read from the editor")? {
            Received::End => return Ok(()),
            Received::Invalid { id, code, reason } => client.refuse(&id, code, &reason),
            Received::Message(Message::Request(request)) => {
                phase = receive(request, phase, &client, session)?;
            }
            Received::Message(Message::Notification(note)) => match (&*note.method, &phase) {
                ("exit", Phase::ShutDown) => return Ok(()),
                ("exit", _) => {
                    crate::output::warn("the editor sent `exit` without `shutdown`");
                    // The protocol prescribes this code.
                    std::process::exit(1);
                }
                ("$/cancelRequest", _) => client.cancel(&note.params["id"]),
                (_, Phase::Serving(queue)) => pass_on(queue, note.into())?,
                _ => {}
            },
            Received::Message(Message::Response(_)) => {}
        }
    }
}

fn receive(
    request: Request,
    phase: Phase,
    client: &Arc<Client>,
    session: &Session,
) -> Result<Phase> {
    let is_busy = client.is_waiting();
    client.expect(request.id.clone());
    let refuse = |code, reason: &str| client.fail(&request.id, code, reason);
    match (&*request.method, &phase) {
        ("initialize", Phase::Starting) => match Options::read(&request.params) {
            Ok(options) => {
                client.reply(&request.id, options.greeting());
                return Ok(Phase::Serving(worker::start(options, client, *session)?));
            }
            Err(reason) => refuse(ErrorCode::InvalidParams, &reason),
        },
        (_, Phase::Starting) => refuse(ErrorCode::ServerNotInitialized, "send `initialize` first"),
        (_, Phase::ShutDown) => refuse(ErrorCode::InvalidRequest, "the server has shut down"),
        ("initialize", _) => refuse(ErrorCode::InvalidRequest, "`initialize` was sent before"),
        ("shutdown", Phase::Serving(queue)) => {
            // Earlier requests are answered first.
            if is_busy {
                pass_on(queue, request.into())?;
            } else {
                client.reply(&request.id, serde_json::Value::Null);
            }
            return Ok(Phase::ShutDown);
        }
        (_, Phase::Serving(queue)) => pass_on(queue, request.into())?,
    }
    Ok(phase)
}

fn pass_on(queue: &Sender<Message>, message: Message) -> Result<()> {
    if queue.send(message).is_err() {
        bail!("the language server stopped after an internal error: please report this");
    }
    Ok(())
}
