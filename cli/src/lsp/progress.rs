//! Tells the editor how a build goes: always for the first one, and later for a slow update.

use std::sync::Arc;
use std::time::{Duration, Instant};

use ctxgraph_index::{Progress, Stage};
use serde_json::{Value, json};

use super::client::Client;

const DELAY: Duration = Duration::from_millis(500);

/// The share of a build that parsing takes, in percent.
const PARSING: usize = 60;

pub(super) struct Reports {
    client: Arc<Client>,
    /// Of the repository.
    name: String,
    /// Whether the run is the one with which the server starts.
    pub is_first: bool,
    started: Option<Instant>,
    /// The token of the report that is under way, and its last percentage.
    shown: Option<(String, usize)>,
    count: usize,
}

impl Reports {
    pub fn new(client: Arc<Client>, name: String) -> Self {
        Self { client, name, is_first: true, started: None, shown: None, count: 0 }
    }

    pub fn show(&mut self, Progress { stage, done, total, .. }: Progress) {
        let share = |of: usize| of * done / total.max(1);
        let (message, percentage) = match stage {
            Stage::Done => return self.end(),
            Stage::Waiting => ("waiting for another ctxgraph".to_owned(), 0),
            Stage::Extracting => (format!("parsing {done}/{total}"), share(PARSING)),
            _ => (format!("resolving {done}/{total}"), PARSING + share(100 - PARSING)),
        };
        let is_slow = self.started.get_or_insert_with(Instant::now).elapsed() >= DELAY;
        let mut value = json!({"kind": "report", "message": message, "percentage": percentage});
        match &mut self.shown {
            Some((_, last)) if percentage > *last => *last = percentage,
            None if self.is_first || is_slow || stage == Stage::Waiting => {
                self.count += 1;
                let token = format!("ctxgraph/{}/{}", self.name, self.count);
                self.client.ask("window/workDoneProgress/create", json!({"token": token}));
                (value["kind"], value["title"]) = ("begin".into(), "ctxgraph: indexing".into());
                self.shown = Some((token, percentage));
            }
            _ => return,
        }
        self.send(&value);
    }

    fn end(&mut self) {
        self.send(&json!({"kind": "end"}));
        (self.started, self.shown) = (None, None);
    }

    fn send(&self, value: &Value) {
        if let Some((token, _)) = &self.shown {
            self.client.notify("$/progress", json!({"token": token, "value": value}));
        }
    }
}
