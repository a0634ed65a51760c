//! Writes to the editor, from any thread. Each request gets exactly one reply.

use std::io::{self, Write};
use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use rustc_hash::FxHashSet;
use serde_json::{Value, json};

#[derive(Default)]
pub(super) struct Client {
    /// The requests that have no reply yet.
    waiting: Mutex<FxHashSet<RequestId>>,
    last_id: AtomicI32,
}

/// The protocol's `MessageType`.
#[derive(Clone, Copy)]
pub(super) enum Level {
    Error = 1,
    Warning = 2,
    Info = 3,
}

impl Client {
    pub fn expect(&self, id: RequestId) {
        self.waiting().insert(id);
    }

    pub fn is_waiting(&self) -> bool {
        !self.waiting().is_empty()
    }

    pub fn waits_for(&self, id: &RequestId) -> bool {
        self.waiting().contains(id)
    }

    pub fn reply(&self, id: &RequestId, result: Value) {
        self.respond(Response { id: id.clone(), response_result: Ok(result) });
    }

    pub fn fail(&self, id: &RequestId, code: ErrorCode, reason: &str) {
        self.respond(Response::new_err(id.clone(), code as i32, reason.to_owned()));
    }

    pub fn cancel(&self, id: &Value) {
        if let Ok(id) = serde_json::from_value(id.clone()) {
            self.fail(&id, ErrorCode::RequestCanceled, "the request was cancelled");
        }
    }

    /// Replies to what is no request, whose id a [`Response`] may be unable to hold.
    pub fn refuse(&self, id: &Value, code: ErrorCode, reason: &str) {
        let error = json!({"code": code as i32, "message": reason});
        let body = json!({"jsonrpc": "2.0", "id": id, "error": error}).to_string();
        let mut out = io::stdout().lock();
        let _ = write!(out, "Content-Length: {}\r\n\r\n{body}", body.len()).and(out.flush());
    }

    pub fn notify(&self, method: &str, params: Value) {
        send(Notification { method: method.to_owned(), params }.into());
    }

    /// Sends a request whose reply is of no interest.
    pub fn ask(&self, method: &str, params: Value) {
        let id = self.last_id.fetch_add(1, Ordering::Relaxed).into();
        send(Request { id, method: method.to_owned(), params }.into());
    }

    pub fn show(&self, level: Level, message: &str) {
        self.notify("window/showMessage", json!({"type": level as u8, "message": message}));
    }

    pub fn log(&self, level: Level, message: &str) {
        self.notify("window/logMessage", json!({"type": level as u8, "message": message}));
    }

    fn respond(&self, response: Response) {
        // Once nothing waits, `shutdown` is answered at once. That reply must not overtake this one.
        let _out = io::stdout().lock();
        if self.waiting().remove(&response.id) {
            send(response.into());
        }
    }

    fn waiting(&self) -> MutexGuard<'_, FxHashSet<RequestId>> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// An editor that is gone has closed stdin too, which ends the server.
fn send(message: Message) {
    let _ = message.write(&mut io::stdout().lock());
}
