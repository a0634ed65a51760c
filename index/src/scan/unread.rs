//! Counts the source files that no language reads, so that an answer can say what it has not seen.

use std::collections::BTreeMap;

use ctxgraph_core::answer::Unread;

use super::name_of;

/// The extensions of programming languages, and of the templates and schemas that refer to code.
/// Documents, data, styles and shell scripts are left out: no one expects a graph of them.
const SOURCE_EXTENSIONS: &str = "adb ads apex asm astro c cbl cc cjs clj cljc cljs cob coffee cpp \
    cr cs cshtml cts cu cxx dart elm erb erl ex exs f90 f95 fs fsx gd gjs gleam go groovy gts h hh \
    hpp hrl hs hx hxx ipynb java jl js jsp jsx kt kts lisp lua m marko mdx mjs ml mli mm mojo mts \
    nim pas php pl pm proto purs pxd py pyi pyw pyx qml r razor rb res riot rkt rs scala scm sol \
    sv svelte swift tcl ts tsx vb vhd vue zig";

/// The commonest extension first. `is_read` says whether a path is indexed or listed as skipped, and
/// `has_language` whether it would be, were it not for the `extensions` setting.
pub(crate) fn unread(
    files: &[String],
    is_read: impl Fn(&str) -> bool,
    has_language: impl Fn(&str) -> bool,
) -> Vec<Unread> {
    let mut groups: BTreeMap<String, (usize, &str)> = BTreeMap::new();
    for path in files.iter().filter(|path| !is_read(path)) {
        if let Some((_, suffix)) = name_of(path).rsplit_once('.').filter(|it| !it.0.is_empty()) {
            groups.entry(suffix.to_lowercase()).or_insert((0, path)).0 += 1;
        }
    }
    let groups = groups.into_iter().filter_map(|(suffix, (files, example))| {
        let has_language = has_language(example);
        (has_language || SOURCE_EXTENSIONS.split(' ').any(|known| known == suffix))
            .then(|| Unread::new(format!(".{suffix}"), files, has_language))
    });
    let mut unread: Vec<Unread> = groups.collect();
    unread.sort_by_key(|group| std::cmp::Reverse(group.files));
    unread
}
