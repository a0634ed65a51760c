//! The requests that the protocol lacks, with which an extension ties the editor to the other tools.

use anyhow::{Context, Result};
use ctxgraph_core::facts::Position;
use serde::Deserialize;
use serde_json::{Value, json};

use super::convert::Converter;
use super::requests::in_every_repository;
use super::uri;
use super::workspace::Workspace;

/// `ctxgraph/symbolAt`: the node that a cursor is on or in, and the root of its repository.
pub(super) fn symbol_at(to: &Converter, path: &str, at: Position) -> Result<Value> {
    let found = to.navigator.focus(path, at)?;
    Ok(json!(found.map(|it| json!({"root": uri::of(to.shown_root), "symbol": it.symbol}))))
}

#[derive(Deserialize)]
pub(super) struct LocateParams {
    root: String,
    symbol: String,
}

/// `ctxgraph/locate`: where the node stands that an id, a VName or a name means.
pub(super) fn locate(workspace: &mut Workspace, params: LocateParams) -> Result<Value> {
    let root = uri::path(&params.root).and_then(|root| ctxgraph_index::real_path(root).ok());
    let root = root.with_context(|| format!("{} is not the URI of a folder", params.root))?;
    workspace.read(&root, |to| Ok(json!(to.location(&to.navigator.find(&params.symbol)?.name))))
}

/// `ctxgraph/routes`: every route, and where its handler stands.
pub(super) fn routes(workspace: &mut Workspace) -> Result<Value> {
    in_every_repository(workspace, |to| {
        let routes = to.navigator.routes()?.into_iter().map(|(route, handler)| {
            let location = to.location(&handler.name);
            json!({"route": route, "handler": handler.symbol, "location": location})
        });
        Ok(routes.collect())
    })
}
