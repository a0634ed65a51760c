//! Reads messages. `lsp-server` has a reader too, but that one ends the session at the first bad
//! message, and allocates whatever length a header claims.

use std::io::{self, BufRead, Read};

use lsp_server::{ErrorCode, Message};
use serde_json::Value;

const LENGTH_HEADER: &[u8] = b"content-length:";

pub(super) enum Received {
    Message(Message),
    /// The id is null if none could be read.
    Invalid {
        id: Value,
        code: ErrorCode,
        reason: String,
    },
    End,
}

pub(super) fn read(input: &mut impl BufRead) -> io::Result<Received> {
    let (mut length, mut line) = (None, Vec::new());
    loop {
        line.clear();
        if input.read_until(b'\n', &mut line)? == 0 {
            return Ok(Received::End);
        }
        if line.trim_ascii().is_empty() {
            break;
        }
        // After a message of a wrong length, its rest stands before the next header.
        line.make_ascii_lowercase();
        if let Some(at) = line.windows(LENGTH_HEADER.len()).rposition(|it| it == LENGTH_HEADER) {
            let digits = String::from_utf8_lossy(&line[at + LENGTH_HEADER.len()..]);
            length = digits.trim().parse::<u64>().ok();
        }
    }
    let Some(length) = length else {
        return Ok(unparsed("a message needs a `Content-Length` header with a number".into()));
    };
    let mut body = Vec::new();
    if (input.take(length).read_to_end(&mut body)? as u64) < length {
        return Ok(Received::End);
    }
    Ok(serde_json::from_slice(&body).map_or_else(|it| unparsed(format!("not JSON: {it}")), message))
}

fn unparsed(reason: String) -> Received {
    Received::Invalid { id: Value::Null, code: ErrorCode::ParseError, reason }
}

fn message(value: Value) -> Received {
    let id = value.get("id").cloned().unwrap_or_default();
    let message = match value.get("method") {
        Some(_) if id.is_null() => serde_json::from_value(value).map(Message::Notification),
        None if value.get("result").or(value.get("error")).is_some() => {
            // Nothing waits for a reply, and a reply to one could start an endless exchange.
            Ok(lsp_server::Response::new_ok(0.into(), ()).into())
        }
        _ => serde_json::from_value(value).map(Message::Request),
    };
    message.map_or_else(
        |error| Received::Invalid {
            id: if id.is_number() || id.is_string() { id } else { Value::Null },
            code: ErrorCode::InvalidRequest,
            reason: format!("not a request: {error}"),
        },
        Received::Message,
    )
}
