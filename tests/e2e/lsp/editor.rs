//! An editor, as far as a language server can tell.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};

use ctxgraph_tests::repo::Repo;
use serde_json::{Value, json};

pub struct Editor<'r> {
    repo: &'r Repo,
    pub server: Child,
    output: BufReader<ChildStdout>,
    /// What the server has sent besides replies.
    pub heard: Vec<Value>,
    buffers: BTreeMap<String, String>,
}

impl<'r> Editor<'r> {
    /// A server that has not been sent anything.
    pub fn spawn(repo: &'r Repo) -> Self {
        let mut command = repo.command(&["lsp", "--stdio"]);
        command.current_dir(repo.home()).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server = command.spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        Self { repo, server, output, heard: Vec::new(), buffers: BTreeMap::new() }
    }

    pub fn start(repo: &'r Repo) -> Self {
        Self::with(repo, json!({})).0
    }

    /// With more parameters of `initialize`. Gives the server's capabilities too.
    pub fn with(repo: &'r Repo, mut params: Value) -> (Self, Value) {
        let mut editor = Self::spawn(repo);
        params.as_object_mut().unwrap().entry("rootUri").or_insert(editor.uri("").into());
        let capabilities = editor.ok("initialize", params)["capabilities"].take();
        editor.notify("initialized", json!({}));
        (editor, capabilities)
    }

    pub fn uri(&self, path: &str) -> String {
        self.repo.uri(path)
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.server.stdin.as_ref().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, body: impl ToString) {
        let body = body.to_string();
        self.write(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({"jsonrpc": "2.0", "method": method, "params": params}));
    }

    /// Anything on stdout that is not a message fails here.
    pub fn receive(&mut self) -> Value {
        let mut header = String::new();
        while !header.ends_with("\r\n\r\n") {
            assert_ne!(self.output.read_line(&mut header).unwrap(), 0, "the server has ended");
        }
        let length = header.trim().strip_prefix("Content-Length: ").unwrap().parse().unwrap();
        let mut body = vec![0; length];
        self.output.read_exact(&mut body).unwrap();
        serde_json::from_slice(&body).unwrap()
    }

    pub fn reply(&mut self) -> Value {
        loop {
            match self.receive() {
                message if message.get("method").is_some() => self.heard.push(message),
                reply => return reply,
            }
        }
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}));
        self.reply()
    }

    #[track_caller]
    pub fn ok(&mut self, method: &str, params: Value) -> Value {
        let mut reply = self.request(method, params);
        assert!(reply.get("result").is_some(), "{reply}");
        reply["result"].take()
    }

    /// The parameters of what the server has sent with this method since the last call.
    pub fn told(&mut self, method: &str) -> Vec<Value> {
        let sent = self.heard.extract_if(.., |message| message["method"] == method);
        sent.map(|mut message| message["params"].take()).collect()
    }

    pub fn open(&mut self, path: &str, text: &str) {
        let document = json!({"uri": self.uri(path), "languageId": "", "version": 1, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
        self.buffers.insert(path.to_owned(), text.to_owned());
    }

    /// Replaces the first `old` in a buffer, by an incremental change.
    pub fn edit(&mut self, path: &str, old: &str, new: &str) {
        let [start, end] =
            [format!("‸{old}"), format!("{old}‸")].map(|it| self.position(path, &it));
        let change = json!({"range": {"start": start, "end": end}, "text": new});
        let document = json!({"uri": self.uri(path), "version": 2});
        let params = json!({"textDocument": document, "contentChanges": [change]});
        self.notify("textDocument/didChange", params);
        self.buffers.insert(path.to_owned(), self.text(path).replacen(old, new, 1));
    }

    pub fn close(&mut self, path: &str) {
        self.notify("textDocument/didClose", self.document(path));
        self.buffers.remove(path);
    }

    pub fn document(&self, path: &str) -> Value {
        json!({"textDocument": {"uri": self.uri(path)}})
    }

    /// Asks `textDocument/METHOD` where `‸` stands in a piece of a file.
    #[track_caller]
    pub fn ask(&mut self, method: &str, path: &str, marked: &str) -> Value {
        let params = self.cursor(path, marked);
        self.ok(&format!("textDocument/{method}"), params)
    }

    #[track_caller]
    pub fn cursor(&self, path: &str, marked: &str) -> Value {
        let mut params = self.document(path);
        params["position"] = self.position(path, marked);
        params["context"] = json!({"includeDeclaration": false});
        params
    }

    /// As [`Self::ask`], with each location as `PATH:LINE TEXT`.
    #[track_caller]
    pub fn find(&mut self, method: &str, path: &str, marked: &str) -> Vec<String> {
        let found = self.ask(method, path, marked);
        found
            .as_array()
            .into_iter()
            .flatten()
            .map(|it| self.shown(&it["uri"], &it["range"]))
            .collect()
    }

    /// `PATH:LINE TEXT`, where the text is what the range covers of its first line.
    pub fn shown(&self, uri: &Value, range: &Value) -> String {
        let path = uri.as_str().unwrap().strip_prefix(&self.uri("")).unwrap().replace("%20", " ");
        let number = |pointer| range.pointer(pointer).unwrap().as_u64().unwrap() as usize;
        let (line, text) = (number("/start/line"), self.text(&path));
        let units: Vec<_> = text.lines().nth(line).unwrap().encode_utf16().collect();
        let covered = &units[number("/start/character")..number("/end/character")];
        format!("{path}:{} {}", line + 1, String::from_utf16(covered).unwrap()).trim_end().into()
    }

    fn text(&self, path: &str) -> String {
        self.buffers.get(path).cloned().unwrap_or_else(|| self.repo.read(path))
    }

    #[track_caller]
    fn position(&self, path: &str, marked: &str) -> Value {
        let (text, (before, after)) = (self.text(path), marked.split_once('‸').unwrap());
        let Some(start) = text.find(&format!("{before}{after}")) else {
            panic!("{path} does not hold {marked}")
        };
        let lines: Vec<_> = text[..start + before.len()].split('\n').collect();
        json!({"line": lines.len() - 1, "character": lines[lines.len() - 1].encode_utf16().count()})
    }
}

impl Drop for Editor<'_> {
    fn drop(&mut self) {
        let _ = self.server.kill().and(self.server.wait().map(drop));
    }
}
