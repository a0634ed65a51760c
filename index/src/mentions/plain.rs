//! Classes the mentions in a file that no language reads, by the kind of file that it is.

use ctxgraph_core::answer::Why;

use super::class::Class;
use super::occurrences::Occurrence;
use super::wording::Surroundings;
use crate::scan::name_of;

/// A script or style sheet whose lines are longer than this, on average, is minified.
const MINIFIED_LINE_BYTES: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FileKind {
    /// Written for people, examples included.
    Documentation,
    /// It cannot name a definition: a style sheet, a picture.
    Inert,
    /// Settings or data, with what starts a comment there. Its values may be sentences.
    Data { comment: Option<&'static str> },
    /// It describes messages or tables, and code may be generated from it.
    Schema { comment: &'static str },
    /// Code or a template, and any file of a kind that is not known.
    Code { comment: Option<&'static str> },
}

impl FileKind {
    pub fn of(path: &str) -> Self {
        let name = name_of(path).to_ascii_lowercase();
        let extension = name.rsplit_once('.').map_or(&*name, |(_, extension)| extension);
        let holds_translations =
            |folder: &str| matches!(folder, "locales" | "translations" | "i18n");
        match extension {
            "json" | "yaml" | "yml" if path.split('/').any(holds_translations) => {
                Self::Documentation
            }
            "md" | "markdown" | "rst" | "adoc" | "asciidoc" | "org" | "po" | "pot" | "xlf"
            | "xliff" | "readme" | "license" | "licence" | "copying" | "notice" | "authors"
            | "changelog" | "changes" | "news" | "patents" => Self::Documentation,
            "css" | "scss" | "sass" | "less" | "gitignore" | "dockerignore" | "gitattributes" => {
                Self::Inert
            }
            "yaml" | "yml" | "toml" | "cfg" | "ini" | "conf" | "env" | "properties" | "txt" => {
                Self::Data { comment: Some("#") }
            }
            "jsonc" | "json5" => Self::Data { comment: Some("//") },
            "json" | "csv" | "tsv" => Self::Data { comment: None },
            "sh" | "bash" | "zsh" | "makefile" | "dockerfile" | "py" => {
                Self::Code { comment: Some("#") }
            }
            "c" | "h" | "cc" | "cpp" | "hpp" | "cs" | "java" | "kt" | "rs" | "swift" | "dart"
            | "scala" | "go" => Self::Code { comment: Some("//") },
            "proto" | "prisma" => Self::Schema { comment: "//" },
            "graphql" => Self::Schema { comment: "#" },
            "sql" => Self::Schema { comment: "--" },
            _ => Self::Code { comment: None },
        }
    }

    /// `why` is what to say of an open mention. `is_data` tells a field or variable from code.
    pub fn class(self, one: &Occurrence, why: Why, is_data: bool) -> Class {
        match self {
            Self::Inert => Class::Other,
            Self::Documentation if !is_in_template_tag(one) => Class::Prose,
            Self::Data { comment: Some(start) }
            | Self::Code { comment: Some(start) }
            | Self::Schema { comment: start }
                if one.before().trim_start().starts_with(start) =>
            {
                Class::Prose
            }
            Self::Data { .. } if is_a_dependency(one) => Class::Other,
            Self::Data { .. } => Class::of_wording(in_key_or_value(one).wording(is_data), why),
            Self::Documentation | Self::Schema { .. } | Self::Code { .. } => Class::Open(why),
        }
    }
}

/// Whether a file is left out by its name: a lock file, minified code or its source map.
pub(crate) fn is_left_out(path: &str) -> bool {
    const ENDINGS: &[&str] = &[
        ".lock",
        "-lock.json",
        "-lock.yaml",
        ".lockfile",
        ".min.js",
        ".min.mjs",
        ".min.css",
        ".js.map",
        ".mjs.map",
        ".cjs.map",
        ".ts.map",
        ".css.map",
    ];
    let name = name_of(path);
    matches!(name, "go.sum" | "go.work.sum" | "npm-shrinkwrap.json")
        || ENDINGS.iter().any(|ending| name.ends_with(ending))
}

pub(super) fn is_minified(path: &str, text: &str) -> bool {
    [".js", ".mjs", ".cjs", ".css"].iter().any(|ending| path.ends_with(ending))
        && text.len() > MINIFIED_LINE_BYTES * text.lines().count()
}

/// A mail or a page may be written in Markdown: `Dear {{ user.full_name }}`.
fn is_in_template_tag(one: &Occurrence) -> bool {
    let before = one.before();
    let before = &before[before.floor_char_boundary(before.len().saturating_sub(200))..];
    [("{{", "}}"), ("{%", "%}"), ("<%", "%>")]
        .iter()
        .any(|(open, close)| before.rfind(open) > before.rfind(close))
}

/// A quoted key whose value is a whole version names a package: `"bootstrap": "^4.6.2"`.
fn is_a_dependency(one: &Occurrence) -> bool {
    let value = one.line[one.range().end..].strip_prefix("\": \"").unwrap_or_default();
    let version = value.trim_start_matches(['^', '~']).trim_end().trim_end_matches(['"', ',']);
    let is_number = |part: &str| part.parse::<u32>().is_ok();
    one.before().trim_start() == "\""
        && version.split('.').all(is_number)
        && version.split('.').count() == 3
}

/// The key and the value of a line are read apart, so that `on failure: cart.save` is no sentence.
fn in_key_or_value<'a>(one: &Occurrence<'a>) -> Surroundings<'a> {
    let (line, name) = (one.line, one.range());
    match line[..line.floor_char_boundary(200)].find([':', '=']) {
        Some(sign) if sign < name.start => {
            Surroundings::new(&line[sign + 1..], name.start - sign - 1..name.end - sign - 1)
        }
        Some(sign) if sign >= name.end => Surroundings::new(&line[..sign], name),
        _ => Surroundings::new(line, name),
    }
}
