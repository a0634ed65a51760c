//! Requests that have no edge, as text.

use ctxgraph_core::answer::{List, LooseRequest};

use super::symbol::label;
use crate::output::{Text, count};

impl Text {
    /// Names the requests that could not be worked out, and that might reach `what`.
    pub fn open_requests(&mut self, requests: &List<LooseRequest>, what: &str) {
        if requests.total > 0 {
            let some = count(requests.total, "request");
            self.caution(format_args!("{some} could not be worked out and might reach {what}:"));
            self.plain(' ').inline(requests, |text, request| {
                text.place(&request.path, request.line);
            });
            self.end();
        }
    }
}

pub fn write_requests(requests: &List<LooseRequest>, text: &mut Text) {
    for file in requests.items.chunk_by(|a, b| a.path == b.path) {
        text.path(&file[0].path).end();
        for LooseRequest { line, method, url, source, text: quote, .. } in file {
            text.indent(1).number(line).plain("  ").plain(label(source)).plain("   ");
            text.name(format_args!("{} {url}", method.as_deref().unwrap_or("?")));
            quote.iter().for_each(|quote| _ = text.plain("   ").plain(quote));
            text.end();
        }
    }
}
