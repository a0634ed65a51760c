//! Keeps a file of very many indentations from tree-sitter.
//!
//! The grammar's scanner saves the open indentations and strings in 1,024 bytes. From 384
//! indentations on it may write more, and then tree-sitter ends the process. Python allows 100.

use ctxgraph_core::LanguageError;
use rustc_hash::FxHashSet;

/// Each open indentation needs a margin of its own. Mending errors may add a few.
const MAX_MARGINS: usize = 300;

/// Refuses a text whose lines start with too many different runs of white space.
pub(super) fn check(text: &str) -> Result<(), LanguageError> {
    let (mut margins, mut rest) = (FxHashSet::default(), text);
    while let Some((_, line)) = rest.split_once('\n') {
        rest = after_margin(line);
        margins.insert(&line[..line.len() - rest.len()]);
        if margins.len() > MAX_MARGINS {
            let cause = format!("its lines are indented in more than {MAX_MARGINS} different ways");
            return Err(LanguageError::new(cause));
        }
    }
    Ok(())
}

/// A margin goes on after a backslash at the end of a line. The parser sees a space for a NUL.
fn after_margin(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches([' ', '\t', '\r', '\x0c', '\0']);
        match text.strip_prefix("\\\n").or_else(|| text.strip_prefix("\\\r\n")) {
            Some(next) => text = next,
            None => return text,
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::python::tree::parse;

    fn stairs(steps: usize, margin: impl Fn(usize) -> String) -> String {
        (0..steps).map(|step| format!("{}if 'x':\n", margin(step))).collect()
    }

    #[test]
    fn indentation_that_the_scanner_cannot_save_is_refused() {
        let margins: [fn(usize) -> String; 3] =
            [|step| " ".repeat(step), |step| "\t".repeat(step), |step| " \\\n".repeat(step)];
        for (margin, before) in
            margins.into_iter().flat_map(|it| [(it, ""), (it, "def broken(:\n")])
        {
            let text = format!("{before}{}{}pass\n", stairs(520, margin), margin(520));
            let error = parse(&text).err().expect("a refusal").to_string();
            assert!(error.contains("indented in more than 300 different ways"), "{error}");
        }
    }

    #[test]
    fn a_valid_file_may_have_any_margins() {
        let text = format!("drawing = \"\"\"\n{}\"\"\"\n", stairs(520, |step| " ".repeat(step)));
        assert_eq!(parse(&text).unwrap().1, []);
    }
}
