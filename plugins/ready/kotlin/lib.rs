//! Kotlin: definitions, and calls as guesses.

use ctxgraph_plugin_sdk::{Tags, export_language};

/// Members of the standard library, beyond those that most languages have.
const COMMON: &str = "
    asSequence associate associateBy buildString component1 copyInto copyOf distinct filterNot
    firstOrNull forEachIndexed getOrElse getOrNull getOrPut groupBy isBlank isNotEmpty
    joinToString lastIndex lastOrNull launch mapIndexed mapNotNull minus orEmpty repeat single
    sortedBy sumOf takeIf toBoolean toByte toByteArray toChar toDouble toFloat toLong toMap
    toMutableList toSet toShort toTypedArray withLock";

export_language!(language());

pub(crate) fn language() -> Tags {
    Tags::new("kotlin", tree_sitter_kotlin_ng::LANGUAGE, include_str!("tags.scm"), "")
        .with_extensions(&["kt", "kts"])
        .with_respelling(respelled)
        .with_common_names(COMMON)
        .with_version(env!("CARGO_PKG_VERSION"))
}

/// After an annotation or a line end, the grammar takes `actual class` for an expression, and loses
/// the class. `public` is as long.
fn respelled(text: &str) -> String {
    let mut text = text.to_owned();
    for modifier in ["actual", "expect"] {
        for next in ["abstract", "class", "constructor", "enum", "interface", "object", "open"] {
            text = text.replace(&format!("{modifier} {next}"), &format!("public {next}"));
        }
    }
    text
}
