//! The protocol's requests: each reads its parameters, asks the library, and lays out the answer.

use anyhow::Result;
use ctxgraph_core::facts::Position;
use ctxgraph_core::graph::Direction;
use ctxgraph_index::editor::{Definition, OutlineEntry, References, Relative};
use gen_lsp_types::{
    CallHierarchyIncomingCall, CallHierarchyIncomingCallsParams, CallHierarchyOutgoingCall,
    CodeLens, CodeLensParams, Command, DocumentSymbolParams, ExecuteCommandParams, Location,
    ReferenceParams, SymbolInformation, TextDocumentPositionParams, WorkspaceSymbolParams,
};
use serde_json::{Value, json};

use super::client::Level;
use super::convert::Converter;
use super::options::SHOW_REQUESTS;
use super::workspace::Workspace;
use super::{hover, uri};
use crate::output::count;

/// Of each repository. An editor asks again as the query grows.
const MOST_SYMBOLS: usize = 200;

/// How many places a message names.
const MOST_PLACES: usize = 3;

/// Answers about a position. One that lies in no served repository gives null.
pub(super) fn at(
    workspace: &mut Workspace,
    params: &TextDocumentPositionParams,
    answer: impl FnOnce(&Converter, &str, Position) -> Result<Value>,
) -> Result<Value> {
    in_file(workspace, &params.text_document.uri.0, |to, path| {
        answer(to, path, to.position(path, params.position))
    })
}

fn in_file(
    workspace: &mut Workspace,
    uri: &str,
    answer: impl FnOnce(&Converter, &str) -> Result<Value>,
) -> Result<Value> {
    let Some(place) = workspace.place(uri) else { return Ok(Value::Null) };
    workspace.read(&place.root, |to| answer(to, &place.path))
}

pub(super) fn definition(to: &Converter, path: &str, at: Position) -> Result<Value> {
    let Some(cursor) = to.navigator.described(path, at)? else { return Ok(Value::Null) };
    let found = to.navigator.definitions(&cursor)?;
    Ok(if to.options.takes_links {
        json!(found.iter().map(|it| to.link(&cursor.span, it)).collect::<Vec<_>>())
    } else {
        json!(to.locations(found.iter().map(|it| &it.name)))
    })
}

pub(super) fn implementation(to: &Converter, path: &str, at: Position) -> Result<Value> {
    let Some(cursor) = to.navigator.at(path, at)? else { return Ok(Value::Null) };
    Ok(json!(to.locations(to.navigator.implementations(&cursor)?.iter().map(|it| &it.name))))
}

pub(super) fn hover(to: &Converter, path: &str, at: Position) -> Result<Value> {
    let Some(cursor) = to.navigator.described(path, at)? else { return Ok(Value::Null) };
    let contents = hover::contents(&to.navigator, &cursor, to.options.takes_markdown)?;
    Ok(json!({"contents": contents, "range": to.range(&cursor.span)}))
}

pub(super) fn references(workspace: &mut Workspace, params: ReferenceParams) -> Result<Value> {
    let client = workspace.client.clone();
    at(workspace, &params.text_document_position_params, |to, path, at| {
        let Some(cursor) = to.navigator.at(path, at)? else { return Ok(Value::Null) };
        let found = to.navigator.references(&cursor, params.context.include_declaration)?;
        if let Some(doubts) = doubts(&found) {
            let name = &cursor.meanings[0].definition.symbol.qualified_name;
            client.show(Level::Info, &format!("References to {name}: {doubts}."));
        }
        Ok(json!(to.locations(&found.spans)))
    })
}

/// A location cannot be marked, so a message says what is unsure or may be missing.
fn doubts(found: &References) -> Option<String> {
    let guesses = found.guesses.iter().map(|it| format!("{}:{}", it.path, it.start.line));
    let open = found.open.iter().map(|(path, line)| format!("{path}:{line}"));
    let mut parts = Vec::new();
    if guesses.len() > 0 {
        parts.push(format!("{} guessed by name ({})", guesses.len(), first_places(guesses)));
    }
    if open.len() > 0 {
        let lines = count(open.len(), "more line");
        parts.push(format!("{lines} may mean it ({})", first_places(open)));
    }
    if found.unsearched > 0 {
        parts.push(format!("{} could not be searched", count(found.unsearched, "path")));
    }
    (!parts.is_empty()).then(|| parts.join("; "))
}

fn first_places(places: impl ExactSizeIterator<Item = String>) -> String {
    let more = (places.len() > MOST_PLACES).then(|| "...".to_owned());
    places.take(MOST_PLACES).chain(more).collect::<Vec<_>>().join(", ")
}

pub(super) fn prepare_calls(to: &Converter, path: &str, at: Position) -> Result<Value> {
    prepare(to, path, at, |it| it.symbol.is_definition())
}

pub(super) fn prepare_types(to: &Converter, path: &str, at: Position) -> Result<Value> {
    prepare(to, path, at, |it| it.symbol.kind.is_type())
}

fn prepare(
    to: &Converter,
    path: &str,
    at: Position,
    fits: fn(&Definition) -> bool,
) -> Result<Value> {
    let meanings = to.navigator.at(path, at)?.into_iter().flat_map(|cursor| cursor.meanings);
    let items: Vec<_> =
        meanings.map(|it| it.definition).filter(fits).map(|it| to.item(&it)).collect();
    Ok(if items.is_empty() { Value::Null } else { json!(items) })
}

/// The parameters of every step in a tree, of calls or of types.
pub(super) type Step = CallHierarchyIncomingCallsParams;

pub(super) fn calls(workspace: &mut Workspace, step: Step, direction: Direction) -> Result<Value> {
    from_item(workspace, step, |to, item| {
        let call = |relative: &Relative| {
            let from_ranges = relative.sites.iter().map(|site| to.range(site)).collect();
            let far = to.relative(relative);
            match direction {
                Direction::Incoming => json!(CallHierarchyIncomingCall { from: far, from_ranges }),
                Direction::Outgoing => json!(CallHierarchyOutgoingCall { to: far, from_ranges }),
            }
        };
        Ok(to.navigator.calls(item, direction)?.iter().map(call).collect())
    })
}

pub(super) fn types(workspace: &mut Workspace, step: Step, direction: Direction) -> Result<Value> {
    from_item(workspace, step, |to, item| {
        Ok(to.navigator.types(item, direction)?.iter().map(|it| json!(to.relative(it))).collect())
    })
}

/// An item is known by its id, which outlasts edits. Some clients keep only its place.
fn from_item(
    workspace: &mut Workspace,
    Step { item, .. }: Step,
    answer: impl FnOnce(&Converter, &Definition) -> Result<Value>,
) -> Result<Value> {
    in_file(workspace, &item.uri.0, |to, path| {
        let found = match item.data.as_ref().and_then(Value::as_str) {
            Some(id) => Some(to.navigator.find(id)?),
            None => to.navigator.focus(path, to.position(path, item.selection_range.start))?,
        };
        found.map_or(Ok(Value::Null), |found| answer(to, &found))
    })
}

pub(super) fn outline(workspace: &mut Workspace, params: DocumentSymbolParams) -> Result<Value> {
    fn flatten(to: &Converter, entries: &[OutlineEntry], list: &mut Vec<SymbolInformation>) {
        for entry in entries {
            let mut symbol = to.symbol(&entry.definition);
            symbol.location.range = to.range(&entry.definition.whole);
            list.push(symbol);
            flatten(to, &entry.members, list);
        }
    }
    in_file(workspace, &params.text_document.uri.0, |to, path| {
        let (entries, mut list) = (to.navigator.outline(path)?, Vec::new());
        if to.options.takes_symbol_trees {
            return Ok(entries.iter().map(|entry| json!(to.tree(entry))).collect());
        }
        flatten(to, &entries, &mut list);
        Ok(json!(list))
    })
}

pub(super) fn search(workspace: &mut Workspace, params: WorkspaceSymbolParams) -> Result<Value> {
    in_every_repository(workspace, |to| {
        let found = to.navigator.search(&params.query, MOST_SYMBOLS)?;
        Ok(found.iter().map(|it| json!(to.symbol(it))).collect())
    })
}

/// A repository that cannot be read is reported, and does not hide the others.
pub(super) fn in_every_repository(
    workspace: &mut Workspace,
    answer: impl Fn(&Converter) -> Result<Vec<Value>>,
) -> Result<Value> {
    let (roots, mut found) = (workspace.roots(), Vec::new());
    for root in &roots {
        match workspace.read(root, &answer) {
            Err(error) if roots.len() > 1 => {
                let message = format!("ctxgraph: {} is left out: {error:#}", root.display());
                workspace.client.show(Level::Warning, &message);
            }
            more => found.extend(more?),
        }
    }
    Ok(found.into())
}

pub(super) fn lenses(workspace: &mut Workspace, params: CodeLensParams) -> Result<Value> {
    in_file(workspace, &params.text_document.uri.0, |to, path| {
        let lenses = to.navigator.routes_served_in(path)?.into_iter().map(|served| {
            let found = match (served.requests.len(), served.guesses) {
                (0, _) => "no request found".to_owned(),
                (all, 0) => count(all, "request"),
                (all, guesses) => format!("{}, {guesses} guessed", count(all, "request")),
            };
            let Location { uri, range } = to.location(&served.handler.name);
            let requests = to.locations(&served.requests);
            let command = Command {
                title: format!("{}: {found}", served.route.name),
                tooltip: None,
                command: SHOW_REQUESTS.to_owned(),
                arguments: Some(vec![json!(uri), json!(range.start), json!(requests)]),
            };
            json!(CodeLens { range, command: Some(command), data: None })
        });
        Ok(lenses.collect())
    })
}

/// For an editor that leaves the command of a lens to the server.
pub(super) fn execute(workspace: &mut Workspace, params: ExecuteCommandParams) -> Result<Value> {
    anyhow::ensure!(params.command == SHOW_REQUESTS, "there is no command `{}`", params.command);
    let requests = params.arguments.into_iter().flatten().nth(2).unwrap_or_default();
    let requests: Vec<Location> = serde_json::from_value(requests)?;
    let client = workspace.client.clone();
    match &requests[..] {
        [] => client.show(Level::Info, "No request of this route was found."),
        [only] if workspace.options.shows_documents && uri::path(&only.uri.0).is_some() => {
            let params = json!({"uri": only.uri, "selection": only.range, "takeFocus": true});
            client.ask("window/showDocument", params);
        }
        _ => {
            let place = |Location { uri, range }: &Location| {
                let path = workspace.place(&uri.0).map_or_else(|| uri.0.clone(), |it| it.path);
                format!("{path}:{}", range.start.line.saturating_add(1))
            };
            let places: Vec<_> = requests.iter().map(place).collect();
            client.show(Level::Info, &format!("Requested at {}", places.join(", ")));
        }
    }
    Ok(Value::Null)
}
