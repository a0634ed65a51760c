//! The source files that are in the repository, but that no language has read.

use serde::{Deserialize, Serialize};

/// How many extensions a sentence names.
const MAX_NAMED: usize = 6;

/// The source files of one extension that are not ignored, and yet are not read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Unread {
    /// In lower case, with the dot.
    pub extension: String,
    pub files: usize,
    /// A language would read them, but the `extensions` setting leaves them out.
    pub has_language: bool,
}

impl Unread {
    pub fn new(extension: String, files: usize, has_language: bool) -> Self {
        Self { extension, files, has_language }
    }

    /// A sentence for each cause, with the way out. There is none if all was read.
    pub fn sentences(all: &[Self]) -> Vec<String> {
        let sentence = |has_language: bool| {
            let groups: Vec<_> = all.iter().filter(|it| it.has_language == has_language).collect();
            let named = groups.iter().take(MAX_NAMED);
            let mut named: Vec<_> =
                named.map(|it| format!("{} {}", it.files, it.extension)).collect();
            let others: usize = groups.iter().skip(MAX_NAMED).map(|it| it.files).sum();
            named.extend((others > 0).then(|| format!("{others} other")));
            let files = match groups.iter().map(|it| it.files).sum() {
                0 => return None,
                1 => format!("{} file", named.join(", ")),
                _ => format!("{} files", named.join(", ")),
            };
            Some(if has_language {
                format!(
                    "`extensions` leaves out {files}; change it in the config, or build without --extensions"
                )
            } else {
                format!("No language reads {files}; `ctxgraph plugin add` adds a language")
            })
        };
        [false, true].into_iter().filter_map(sentence).collect()
    }
}
