//! Reads and writes messages, one a line. `rmcp` has a transport for stdio too, but that one passes
//! over a line that it cannot parse, and the client then waits for a reply in vain.

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc;
use std::{fmt, thread};

use rmcp::model::{ClientJsonRpcMessage, ErrorCode, RequestId, ServerJsonRpcMessage};
use rmcp::transport::Transport;
use rmcp::{ErrorData, RoleServer};
use serde::Deserializer;
use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde_json::{Value, json};
use tokio::sync::oneshot;

const MOST_MEGABYTES: usize = 16;

/// Each direction has a thread, so a client may write any number of requests before it reads.
pub(super) struct Stdio {
    received: tokio::sync::mpsc::Receiver<ClientJsonRpcMessage>,
    output: Output,
}

impl Stdio {
    pub(super) fn start() -> io::Result<Self> {
        let (sender, received) = tokio::sync::mpsc::channel(1);
        let output = Output::start()?;
        let refusals = output.clone();
        thread::Builder::new().spawn(move || read(&sender, &refusals))?;
        Ok(Self { received, output })
    }
}

impl Transport<RoleServer> for Stdio {
    type Error = io::Error;

    fn send(
        &mut self,
        message: ServerJsonRpcMessage,
    ) -> impl Future<Output = io::Result<()>> + Send + 'static {
        let written = serde_json::to_string(&message).map(|line| self.output.write(line));
        async { written?.await.map_err(io::Error::other)? }
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        self.received.recv().await
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[derive(Clone)]
struct Output(mpsc::Sender<(String, oneshot::Sender<io::Result<()>>)>);

impl Output {
    fn start() -> io::Result<Self> {
        let (sender, lines) = mpsc::channel();
        let output = Self(sender);
        thread::Builder::new().spawn(move || {
            for (line, done) in lines {
                let mut stdout = io::stdout().lock();
                let _ = done.send(writeln!(stdout, "{line}").and_then(|()| stdout.flush()));
            }
        })?;
        Ok(output)
    }

    /// The line is written whole, whether or not anyone waits for that.
    fn write(&self, line: String) -> oneshot::Receiver<io::Result<()>> {
        let (done, written) = oneshot::channel();
        let _ = self.0.send((line, done));
        written
    }
}

fn read(messages: &tokio::sync::mpsc::Sender<ClientJsonRpcMessage>, output: &Output) {
    let (mut input, mut last_refusal) = (io::stdin().lock(), None);
    loop {
        let (mut line, limit) = (Vec::new(), MOST_MEGABYTES << 20);
        let Ok(1..) = input.by_ref().take(limit as u64).read_until(b'\n', &mut line) else { break };
        let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
        let parsed = if line.len() == limit && !line.ends_with(b"\n") {
            let _ = input.skip_until(b'\n');
            let reason = format!("a message may have {MOST_MEGABYTES} MB at most");
            Err(ErrorData::invalid_request(reason, None))
        } else if text.is_empty() {
            continue;
        } else {
            serde_json::from_slice(text).map_err(|_| fault(text))
        };
        match parsed.map(|message| messages.blocking_send(message).map_err(drop)) {
            Ok(Ok(())) => {}
            Ok(Err(_)) => return,
            Err(error) => {
                if let Some(id) = id_to_answer(text) {
                    let reply = json!({"jsonrpc": "2.0", "id": id, "error": error});
                    last_refusal = Some(output.write(reply.to_string()));
                }
            }
        }
    }
    // The server ends when this thread does.
    let _ = last_refusal.map(oneshot::Receiver::blocking_recv);
}

/// Why a line is no message.
fn fault(line: &[u8]) -> ErrorData {
    let Err(error) = serde_json::from_slice::<Value>(line) else {
        let reason = "not a request: send one object with `jsonrpc`, `id` and `method`";
        return ErrorData::invalid_request(reason, None);
    };
    // Strings that are passed over are not decoded.
    let reason = match serde_json::from_slice::<IgnoredAny>(line) {
        Ok(_) => "a value cannot be read, such as a string that holds half an emoji",
        Err(_) => "not JSON",
    };
    ErrorData::new(ErrorCode::PARSE_ERROR, format!("{reason}: {error}"), None)
}

/// The id of a faulty request, which is null if it cannot be read. A notification and a reply are
/// never answered, since that could start an endless exchange.
fn id_to_answer(line: &[u8]) -> Option<Value> {
    let mut head = Head::default();
    let is_object = serde_json::Deserializer::from_slice(line).deserialize_map(&mut head).is_ok();
    let is_notification = is_object && head.has_method && head.id.is_none();
    let id = head.id.and_then(|id| serde_json::from_value::<RequestId>(id).ok());
    (!is_notification && !head.is_reply).then(|| json!(id))
}

/// What the fields of a message say up to its first fault.
#[derive(Default)]
struct Head {
    id: Option<Value>,
    has_method: bool,
    is_reply: bool,
}

impl<'de> Visitor<'de> for &mut Head {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        while let Some(name) = fields.next_key::<String>()? {
            self.has_method |= name == "method";
            self.is_reply |= name == "result" || name == "error";
            if name == "id" {
                self.id = Some(fields.next_value()?);
            } else {
                fields.next_value::<IgnoredAny>()?;
            }
        }
        Ok(())
    }
}
