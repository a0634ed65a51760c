//! The text of a hover. What comes from the repository is escaped, so it shows as it is written.

use anyhow::Result;
use ctxgraph_core::answer::Symbol;
use ctxgraph_core::graph::Confidence;
use ctxgraph_index::editor::{Cursor, Navigator};
use gen_lsp_types::{MarkupContent, MarkupKind};

/// A name that may mean more definitions is described by the first few.
const MOST_MEANINGS: usize = 5;

pub(super) fn contents(
    navigator: &Navigator,
    cursor: &Cursor,
    is_markdown: bool,
) -> Result<MarkupContent> {
    let mut page = Page { is_markdown, paragraphs: Vec::new() };
    for meant in cursor.meanings.iter().take(MOST_MEANINGS) {
        let symbol = &meant.definition.symbol;
        page.describe(symbol);
        match meant.confidence {
            Confidence::Guess => page.words("A guess: only the name speaks for it."),
            Confidence::Flow => page.words("By flow: it follows from what callers pass."),
            _ => {}
        }
        for route in navigator.routes_of(symbol)?.iter().filter(|route| route.id != symbol.id) {
            page.words(&format!("Handles {}", route.name));
        }
        for handler in navigator.handlers(symbol)? {
            page.words("Handled by");
            page.describe(&handler);
        }
    }
    if cursor.meanings.len() > MOST_MEANINGS {
        page.words(&format!("It may mean {} more.", cursor.meanings.len() - MOST_MEANINGS));
    }
    let kind = if is_markdown { MarkupKind::Markdown } else { MarkupKind::PlainText };
    Ok(MarkupContent { kind, value: page.paragraphs.join("\n\n") })
}

struct Page {
    is_markdown: bool,
    paragraphs: Vec<String>,
}

impl Page {
    fn describe(&mut self, symbol: &Symbol) {
        let (kind, name, path) = (symbol.kind, &symbol.qualified_name, &symbol.path);
        self.code(&symbol.language, &symbol.signature);
        self.words(&symbol.summary);
        self.words(&if symbol.is_definition() {
            format!("{kind} {name}, in {path}:{}", symbol.line)
        } else {
            format!("{kind} {path}")
        });
    }

    fn code(&mut self, language: &str, code: &str) {
        if !self.is_markdown || code.is_empty() {
            return self.words(code);
        }
        let longest_run = code.split(|it| it != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(longest_run.max(2) + 1);
        let language: String = language.chars().filter(char::is_ascii_alphanumeric).collect();
        self.paragraphs.push(format!("{fence}{language}\n{code}\n{fence}"));
    }

    fn words(&mut self, words: &str) {
        let mut text = String::new();
        for character in words.chars() {
            if self.is_markdown && r"\`*_[]<>#|~&$".contains(character) {
                text.push('\\');
            }
            text.push(character);
        }
        self.paragraphs.extend(Some(text).filter(|text| !text.is_empty()));
    }
}
