//! What the editor says of itself in `initialize`, and what the server says back.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::encoding::Encoding;
use super::uri;

/// The command of a code lens. Its arguments are the handler's URI, its position, and the
/// locations of the requests.
pub(super) const SHOW_REQUESTS: &str = "ctxgraph.showRequests";

#[derive(Clone, Debug)]
pub(super) struct Options {
    pub folders: Vec<PathBuf>,
    pub encoding: Encoding,
    /// The languages that have a server of their own.
    pub leave: Vec<String>,
    pub takes_progress: bool,
    pub takes_markdown: bool,
    pub takes_links: bool,
    pub takes_symbol_trees: bool,
    pub refreshes_lenses: bool,
    pub shows_documents: bool,
}

impl Options {
    /// A capability that is not understood counts as absent.
    pub fn read(params: &Value) -> Result<Self, String> {
        if !params.is_object() {
            return Err("`initialize` takes an object".into());
        }
        let capabilities = &params["capabilities"];
        let has = |pointer| capabilities.pointer(pointer) == Some(&Value::Bool(true));
        let texts = |pointer| {
            let list = capabilities.pointer(pointer).and_then(Value::as_array);
            list.into_iter().flatten().filter_map(Value::as_str)
        };
        let leave = match &params["initializationOptions"]["leave"] {
            Value::Null => Vec::new(),
            list => serde_json::from_value(list.clone())
                .map_err(|_| format!("`leave` must be a list of languages, not {list}"))?,
        };
        Ok(Self {
            folders: folders(params),
            encoding: Encoding::choose(texts("/general/positionEncodings")),
            leave,
            takes_progress: has("/window/workDoneProgress"),
            takes_markdown: texts("/textDocument/hover/contentFormat").any(|it| it == "markdown"),
            takes_links: has("/textDocument/definition/linkSupport"),
            takes_symbol_trees: has(
                "/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport",
            ),
            refreshes_lenses: has("/workspace/codeLens/refreshSupport"),
            shows_documents: has("/window/showDocument/support"),
        })
    }

    /// The reply to `initialize`.
    pub fn greeting(&self) -> Value {
        json!({
            "serverInfo": {"name": "ctxgraph", "version": env!("CARGO_PKG_VERSION")},
            "capabilities": {
                "positionEncoding": self.encoding.name(),
                "textDocumentSync": {"openClose": true, "change": 2, "save": true},
                "definitionProvider": true,
                "referencesProvider": true,
                "implementationProvider": true,
                "callHierarchyProvider": true,
                "typeHierarchyProvider": true,
                "documentSymbolProvider": {"label": "ctxgraph"},
                "workspaceSymbolProvider": true,
                "hoverProvider": true,
                "codeLensProvider": {"resolveProvider": false},
                "executeCommandProvider": {"commands": [SHOW_REQUESTS]},
                "workspace": {"workspaceFolders": {"supported": true, "changeNotifications": true}},
            },
        })
    }
}

fn folders(params: &Value) -> Vec<PathBuf> {
    let listed = params["workspaceFolders"].as_array().into_iter().flatten();
    let path = |uri: &Value| uri::path(uri.as_str()?);
    let mut folders: Vec<_> = listed.filter_map(|folder| path(&folder["uri"])).collect();
    if folders.is_empty() {
        folders.extend(path(&params["rootUri"]).or(params["rootPath"].as_str().map(PathBuf::from)));
    }
    folders
}
