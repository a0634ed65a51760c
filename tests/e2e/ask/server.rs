//! A chat server on loopback that plays a script and records what it is sent.

use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Instant;

use ctxgraph_tests::repo::{Repo, Run};
use serde_json::{Value, json};

pub struct Step {
    status: u16,
    body: String,
    header: Option<(&'static str, String)>,
}

impl Step {
    pub fn raw(status: u16, body: impl ToString) -> Self {
        Self { status, body: body.to_string(), header: None }
    }

    pub fn error(status: u16, message: &str) -> Self {
        Self::raw(status, json!({"error": {"message": message}}))
    }

    /// Each costs 100 tokens in and 10 out.
    pub fn message(message: Value, finish_reason: &str) -> Self {
        let choice = json!({"message": message, "finish_reason": finish_reason});
        let usage = json!({"prompt_tokens": 100, "completion_tokens": 10});
        Self::raw(200, json!({"choices": [choice], "usage": usage}))
    }

    pub fn says(text: &str) -> Self {
        Self::message(json!({"role": "assistant", "content": text}), "stop")
    }

    pub fn calls(calls: &[(&str, Value)]) -> Self {
        Self::message(calling(calls), "tool_calls")
    }

    pub fn with(self, name: &'static str, value: impl ToString) -> Self {
        Self { header: Some((name, value.to_string())), ..self }
    }
}

/// A message with these calls, whose ids are `c0`, `c1` and so on. A string is sent as it is.
pub fn calling(calls: &[(&str, Value)]) -> Value {
    let call = |(index, (name, arguments)): (usize, &(&str, Value))| {
        let arguments = arguments.as_str().map_or_else(|| arguments.to_string(), str::to_owned);
        let function = json!({"name": name, "arguments": arguments});
        json!({"id": format!("c{index}"), "type": "function", "function": function})
    };
    let calls: Vec<_> = calls.iter().enumerate().map(call).collect();
    json!({"role": "assistant", "content": null, "tool_calls": calls})
}

pub struct Received {
    pub at: Instant,
    pub path: String,
    pub authorization: Option<String>,
    pub body: Value,
}

impl Received {
    pub fn messages(&self) -> &[Value] {
        self.body["messages"].as_array().expect("messages")
    }

    /// The results of the tools, oldest first.
    pub fn results(&self) -> Vec<&str> {
        let results = self.messages().iter().filter(|message| message["role"] == "tool");
        results.map(|result| result["content"].as_str().expect("a text")).collect()
    }
}

pub struct Server {
    pub url: String,
    http: Arc<tiny_http::Server>,
    thread: JoinHandle<Vec<Received>>,
}

impl Server {
    pub fn start(script: impl IntoIterator<Item = Step>) -> Self {
        let mut script = script.into_iter().collect::<Vec<_>>().into_iter();
        let http = Arc::new(tiny_http::Server::http("127.0.0.1:0").expect("a loopback port"));
        let url = format!("http://{}/v1", http.server_addr());
        let listener = Arc::clone(&http);
        let thread = std::thread::spawn(move || {
            let mut next = || script.next().unwrap_or(Step::error(400, "the script has ended"));
            listener.incoming_requests().map(|request| serve(request, next())).collect()
        });
        Self { url, http, thread }
    }

    /// `ctxgraph ask`, pointed at this server.
    pub fn command(&self, repo: &Repo, args: &[&str]) -> Command {
        repo.command(&[&["ask", "--base-url", &self.url, "--model", "scripted"], args].concat())
    }

    /// Runs `ask` with `input` on its stdin, then stops.
    pub fn ask(self, repo: &Repo, args: &[&str], input: &str) -> (Run, Vec<Received>) {
        let mut command = self.command(repo, args);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().expect("the binary");
        child.stdin.take().expect("stdin").write_all(input.as_bytes()).expect("an open stdin");
        (child.wait_with_output().expect("an exit").into(), self.stop())
    }

    pub fn stop(self) -> Vec<Received> {
        self.http.unblock();
        self.thread.join().expect("a server that did not panic")
    }
}

fn serve(mut request: tiny_http::Request, step: Step) -> Received {
    let authorization = request.headers().iter().find(|it| it.field.equiv("Authorization"));
    let received = Received {
        at: Instant::now(),
        path: request.url().to_owned(),
        authorization: authorization.map(|header| header.value.to_string()),
        body: serde_json::from_reader(request.as_reader()).expect("a JSON body"),
    };
    let mut response = tiny_http::Response::from_string(step.body).with_status_code(step.status);
    if let Some((name, value)) = step.header {
        response.add_header(tiny_http::Header::from_bytes(name, value).expect("a header"));
    }
    request.respond(response).expect("a client that waits");
    received
}
