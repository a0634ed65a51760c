//! Adds the server to the text of a `.mcp.json`, or upgrades it, leaving every other byte as it is.

use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Deserializer, Value, json};

const SERVERS: &str = "mcpServers";
const SERVER: &str = "ctxgraph";
/// Claude Code refuses a reply of more than 25,000 tokens, and JSON takes a token for two bytes.
const ARGUMENTS: &str = r#"["mcp", "--max-reply-kb", "48"]"#;

#[derive(Debug, PartialEq)]
pub(super) struct Edit {
    /// The whole new text.
    pub(super) text: String,
    /// What the user should know about it.
    pub(super) note: Option<String>,
}

/// `None` if the file has a server of our name that is up to date or is the user's own.
pub(super) fn with_server(text: &str, command: &str) -> Result<Option<Edit>> {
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
            return Ok(upgraded(text, mark.len() + top_brace, &servers[SERVER], command));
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
    let note = format!("ctxgraph is not on PATH, so it names {command}");
    Ok(Some(Edit { text, note: (command != SERVER).then_some(note) }))
}

/// Upgrades an entry that is just what release 0.1.0 wrote: `{"command": "ctxgraph", "args":
/// ["mcp"]}`, or the same with the absolute path of the program.
fn upgraded(text: &str, top_brace: usize, entry: &Value, command: &str) -> Option<Edit> {
    let named = entry.get("command")?.as_str()?;
    let path = Path::new(named);
    let is_copy = path.is_absolute() && path.file_name()?.to_str()?.starts_with(SERVER);
    if *entry != json!({"command": named, "args": ["mcp"]}) || named != SERVER && !is_copy {
        return None;
    }
    let span = |text: &str, key| -> Option<Range<usize>> {
        let entry = value_of(text, value_of(text, top_brace, SERVERS)?, SERVER)?;
        let start = value_of(text, entry, key)?;
        Some(start..read::<IgnoredAny>(text, start)?.1)
    };
    let (mut text, mut note) = (text.to_owned(), None);
    text.replace_range(span(&text, "args")?, ARGUMENTS);
    // That copy may be the old version, which would refuse the new arguments.
    if is_copy && named != command {
        text.replace_range(span(&text, "command")?, &Value::from(command).to_string());
        note = Some(format!("it now starts {command}, in place of {named}"));
    }
    Some(Edit { text, note })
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
        let new = with_server(text, "ctxgraph").expect("valid JSON").expect("a change").text;
        assert_eq!(with_server(&new, "ctxgraph").expect("still valid JSON"), None);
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
