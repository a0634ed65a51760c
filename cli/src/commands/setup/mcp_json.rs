//! Adds the server to the text of a `.mcp.json`, or upgrades it, leaving every other byte as it is.

use std::ops::Range;

use anyhow::{Context, Result, bail};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Deserializer, Value, json};

use super::program;

const SERVERS: &str = "mcpServers";
const SERVER: &str = "ctxgraph";
/// Claude Code refuses a reply of more than 25,000 tokens, and JSON takes a token for two bytes.
const ARGUMENTS: &str = r#"["mcp", "--max-reply-kb", "48"]"#;

#[derive(Debug, Default, PartialEq)]
pub(super) struct Edit {
    /// The whole new text. `None` if our server is up to date or is the user's own.
    pub(super) text: Option<String>,
    /// The command that our server has afterwards.
    pub(super) command: Option<String>,
    /// The command that it had before, if that was another.
    pub(super) replaced: Option<String>,
}

pub(super) fn with_server(text: &str, command: &str) -> Result<Edit> {
    let json = text.trim_start_matches('\u{feff}');
    let mark = &text[..text.len() - json.len()];
    let json = if json.trim().is_empty() { "{}\n" } else { json };
    let Value::Object(top) = serde_json::from_str(json).context("it is not valid JSON")? else {
        bail!("it does not hold a JSON object");
    };

    let indent = json.lines().find_map(indentation).unwrap_or("  ");
    let mut lines = vec![
        format!("\"{SERVER}\": {{"),
        format!("{indent}\"command\": {},", Value::from(command)),
        format!("{indent}\"args\": {ARGUMENTS}"),
        "}".to_owned(),
    ];
    let top_brace = json.len() - json.trim_start().len();
    let (brace, margin) = match top.get(SERVERS) {
        Some(Value::Object(servers)) if servers.contains_key(SERVER) => {
            let entry = &servers[SERVER];
            let kept =
                || Edit { command: entry["command"].as_str().map(String::from), ..Edit::default() };
            return Ok(upgraded(text, mark.len() + top_brace, entry, command).unwrap_or_else(kept));
        }
        Some(Value::Object(_)) => {
            (value_of(json, top_brace, SERVERS).context("it could not be edited")?, indent)
        }
        Some(_) => bail!("its `{SERVERS}` is not an object"),
        None => {
            lines.iter_mut().for_each(|line| line.insert_str(0, indent));
            lines.insert(0, format!("\"{SERVERS}\": {{"));
            lines.push("}".to_owned());
            (top_brace, "")
        }
    };

    let newline = if json.contains("\r\n") { "\r\n" } else { "\n" };
    let (before, after) = json.split_at(brace + 1);
    let member = lines.join(&format!("{newline}{margin}{indent}"));
    let rest = match after.trim_start() {
        empty if empty.starts_with('}') => format!("{newline}{margin}{empty}"),
        _ => format!(",{after}"),
    };
    let text = format!("{mark}{before}{newline}{margin}{indent}{member}{rest}");
    Ok(Edit { text: Some(text), command: Some(command.to_owned()), replaced: None })
}

/// Upgrades an entry that is just what release 0.1.0 wrote, which had the arguments `["mcp"]`, and
/// mends one of this version whose program is gone. Any other entry is the user's own.
fn upgraded(text: &str, top_brace: usize, entry: &Value, command: &str) -> Option<Edit> {
    let named = entry.get("command")?.as_str()?;
    let has = |args: Value| *entry == json!({"command": named, "args": args});
    let is_old = has(json!(["mcp"]));
    let is_ours = if is_old {
        // A bare name that starts another ctxgraph stays: that one may refuse the new arguments.
        named == command || is_path_of_ctxgraph(named)
    } else {
        let is_current = has(serde_json::from_str(ARGUMENTS).ok()?);
        is_current && named != command && is_path_of_ctxgraph(named) && program::is_spent(named)
    };
    if !is_ours {
        return None;
    }
    let span = |text: &str, key| -> Option<Range<usize>> {
        let entry = value_of(text, value_of(text, top_brace, SERVERS)?, SERVER)?;
        let start = value_of(text, entry, key)?;
        Some(start..read::<IgnoredAny>(text, start)?.1)
    };
    let mut text = text.to_owned();
    if is_old {
        text.replace_range(span(&text, "args")?, ARGUMENTS);
    }
    let replaced = (named != command).then(|| named.to_owned());
    if replaced.is_some() {
        text.replace_range(span(&text, "command")?, &Value::from(command).to_string());
    }
    Some(Edit { text: Some(text), command: Some(command.to_owned()), replaced })
}

/// Whether a command is the absolute path of a ctxgraph, on this system or on a teammate's.
fn is_path_of_ctxgraph(command: &str) -> bool {
    let is_absolute = command.starts_with(['/', '\\']) || command.get(1..3) == Some(":\\");
    is_absolute && command.rsplit(['/', '\\']).next().is_some_and(|file| file.starts_with(SERVER))
}

/// The indentation of a line that starts with a key.
fn indentation(line: &str) -> Option<&str> {
    let (space, _) = line.split_once('"')?;
    (!space.is_empty() && space.trim().is_empty()).then_some(space)
}

/// Where the value of a key starts, in the valid object that opens at `brace`. As in parsing, the
/// last of repeated keys counts.
fn value_of(json: &str, brace: usize, wanted: &str) -> Option<usize> {
    let past = |at: usize, separator: char| {
        Some(json.len() - json[at..].trim_start().strip_prefix(separator)?.trim_start().len())
    };
    let (mut next, mut found) = (past(brace, '{'), None);
    while let Some(at) = next {
        let (key, end) = read::<String>(json, at)?;
        let value = past(end, ':')?;
        if key == wanted {
            found = Some(value);
        }
        next = past(read::<IgnoredAny>(json, value)?.1, ',');
    }
    found
}

/// The value that starts at an offset, and the offset of its end.
fn read<T: DeserializeOwned>(json: &str, at: usize) -> Option<(T, usize)> {
    let mut values = Deserializer::from_str(&json[at..]).into_iter();
    Some((values.next()?.ok()?, at + values.byte_offset()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn added(text: &str) -> String {
        let new = with_server(text, "ctxgraph").expect("valid JSON").text.expect("a change");
        assert_eq!(with_server(&new, "ctxgraph").expect("still valid JSON").text, None);
        new
    }

    #[test]
    fn an_empty_file_gets_a_whole_document() {
        let expected = "{\n  \"mcpServers\": {\n    \"ctxgraph\": {\n      \"command\": \"ctxgraph\",\n      \
                        \"args\": [\"mcp\", \"--max-reply-kb\", \"48\"]\n    }\n  }\n}\n";
        assert_eq!(added(""), expected);
        assert_eq!(added("{\n  \"mcpServers\": {}\n}\n"), expected);
    }

    #[test]
    fn the_layout_of_the_file_is_kept_and_followed() {
        let old = "\u{feff}{\r\n\t\"mcpServers\": {\r\n\t\t\"db\": {\"n\": 1.50}\r\n\t}\r\n}";
        let entry = "\t\t\"ctxgraph\": {\r\n\t\t\t\"command\": \"ctxgraph\",\r\n\
                     \t\t\t\"args\": [\"mcp\", \"--max-reply-kb\", \"48\"]\r\n\t\t},\r\n";
        assert_eq!(added(old).replacen(entry, "", 1), old);
    }

    #[test]
    fn a_key_of_the_same_name_elsewhere_is_not_mistaken() {
        let new = added(r#"{"n":1,"x":{"mcpServers":{}},"y":"mcpServers","mcpServers":{"a":{}}}"#);
        assert!(new.starts_with(r#"{"n":1,"x":{"mcpServers":{}},"y":"mcpServers","mcpServers":{"#));
    }

    #[test]
    fn other_shapes_are_refused() {
        for text in ["[]", "{\"mcpServers\": []}", "{ // comment\n}", "{"] {
            assert!(with_server(text, "ctxgraph").is_err(), "{text}");
        }
    }
}
