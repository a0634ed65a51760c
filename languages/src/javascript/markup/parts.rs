//! The parts of a `.vue` or `.svelte` file that are not its template: scripts and styles.

use super::items::Item;
use super::tokens::{split_once, tokens, trim};
use super::writer::Writer;
use super::{Bytes, Framework};

pub(in crate::javascript) struct ComponentFile {
    pub(in crate::javascript) framework: Framework,
    pub(in crate::javascript) scripts: Vec<Script>,
}

pub(in crate::javascript) struct Script {
    pub(in crate::javascript) code: Bytes,
    /// The extension that it would have as a file of its own.
    pub(in crate::javascript) suffix: &'static str,
    /// It runs for each instance: Vue's `<script setup>`, or Svelte's script without `module`.
    pub(in crate::javascript) is_setup: bool,
}

impl ComponentFile {
    pub(super) fn of(text: &str, items: &[Item<'_>], framework: Framework) -> Self {
        let script = |element: &Item<'_>| {
            let has = |name| element.attribute(name).is_some();
            let is_setup = match framework {
                Framework::Vue => has("setup"),
                Framework::Svelte => !has("module") && !has("context"),
                Framework::Angular => return None,
            };
            Some(Script { code: element.code.clone(), suffix: suffix(text, element)?, is_setup })
        };
        let scripts = items.iter().filter(|item| item.is_element("script")).filter_map(script);
        Self { framework, scripts: scripts.collect() }
    }

    /// The text with spaces for all but its scripts and line breaks, and a `;` after each script.
    pub(super) fn blank_all_but_scripts(&self, text: &str) -> String {
        let blank = |byte: u8| if byte == b'\n' { '\n' } else { ' ' };
        let mut kept = String::with_capacity(text.len() * 2);
        for script in &self.scripts {
            kept.extend(text[kept.len()..script.code.start].bytes().map(blank));
            kept.push_str(&text[script.code.clone()]);
            kept.extend((kept.len() < text.len()).then_some(';'));
        }
        kept.extend(text[kept.len()..].bytes().map(blank));
        kept
    }
}

/// Nothing for a script in a language that is not read.
fn suffix(text: &str, script: &Item<'_>) -> Option<&'static str> {
    let named = script.value("lang").or_else(|| script.value("type")).map_or("", |at| &text[at]);
    match named.trim_start_matches("text/") {
        "" | "js" | "jsx" | "javascript" | "module" | "babel" => Some("js"),
        "ts" | "typescript" => Some("ts"),
        "tsx" => Some("tsx"),
        _ => None,
    }
}

/// Writes what the tag of a script declares.
pub(super) fn script(out: &mut Writer<'_>, script: &Item<'_>) {
    out.keywords(script.name_bytes());
    if suffix(out.source, script).is_none() {
        out.damage(script.code.clone());
    }
    for attribute in &script.attributes {
        match (attribute.name, attribute.value.clone()) {
            ("generic" | "generics", Some(list)) => type_parameters(out, list),
            ("src", Some(path)) => {
                out.glue("import __templateScript from ");
                out.quote(&out.source[path.clone()], path.start);
                out.glue(";\nexport default __templateScript;\n");
            }
            _ => out.plain_attribute(attribute),
        }
    }
}

/// In `generic="K, V extends Map<K, Row>"`, each parameter becomes an alias of its bound.
fn type_parameters(out: &mut Writer<'_>, list: Bytes) {
    let source = out.source;
    let (mut angles, mut start, mut parameters) = (0, list.start, Vec::new());
    for token in tokens(source, list.clone()) {
        let is_arrow = source[..token.start].ends_with('=');
        angles += i32::from(token.is("<")) - i32::from(token.is(">") && !is_arrow);
        if token.is(",") && angles == 0 {
            parameters.push(std::mem::replace(&mut start, token.end())..token.start);
        }
    }
    parameters.push(trim(source, start..list.end));
    for parameter in parameters.into_iter().filter(|parameter| !parameter.is_empty()) {
        let is_default = |at: usize| source[at..].starts_with("= ");
        let default = tokens(source, parameter.clone()).find(|t| t.is("=") && is_default(t.start));
        let bounded = parameter.start..default.map_or(parameter.end, |token| token.start);
        let (name, bound) = split_once(source, bounded, &["extends"]);
        out.checked(parameter, ["", ""], |out| {
            out.glue(&format!("type {} = ", source[name].trim_start_matches("const ")));
            match bound {
                Some(bound) => out.copy(bound),
                None => out.glue("unknown"),
            }
            out.glue(";\n");
        });
    }
}

/// A style sheet names no definition, except in Vue's `v-bind(color)`.
pub(super) fn style(out: &mut Writer<'_>, style: &Item<'_>) {
    const BIND: &str = "v-bind(";
    out.keywords(style.name_bytes());
    style.attributes.iter().for_each(|attribute| out.plain_attribute(attribute));
    let (source, mut start, end) = (out.source, style.code.start, style.code.end);
    while let Some(offset) = source[start..end].find(BIND) {
        let open = start + offset + BIND.len();
        let Some(close) = tokens(source, open..end).find(|token| token.depth < 0) else { break };
        let code = trim(source, open..close.start);
        let quotes = usize::from(code.len() > 1 && source[code.clone()].ends_with(['"', '\'']));
        let is_quoted = quotes == 1 && source[code.clone()].starts_with(['"', '\'']);
        out.prose(start..open);
        out.evaluate(if is_quoted { code.start + 1..code.end - 1 } else { code });
        start = close.start;
    }
    out.prose(start..end);
}
