//! Finds the file that an `@import` names.
//!
//! Its pattern says where the path may start, with `(#set! from "PLACES")`. The first place that has
//! the file counts, and the default is `. /`.
//!
//! | Place | Is |
//! |---|---|
//! | `.` | The folder of the importing file |
//! | `/` | The root of the repository |
//! | `*` | Any folder |
//! | `lib` | Any folder of that name |

use std::cmp::Reverse;

use ctxgraph_core::{Located, ModuleRequest, Tree};

use crate::syntax::join_path;

pub(super) fn locate(request: &ModuleRequest<'_>, tree: &dyn Tree) -> Located {
    let places = if request.context.is_empty() { ". /" } else { request.context };
    // A path may leave out the extension that the importing file has.
    let (folder, file) = request.from.rsplit_once('/').unwrap_or(("", request.from));
    let extended = file.rsplit_once('.').map(|(_, end)| format!("{}.{end}", request.specifier));
    let paths = || extended.as_deref().into_iter().chain([request.specifier]);
    let in_place = |place: &str, path: &str| match place {
        // In `__DIR__ . '/cart.php'` the slash only joins the two.
        "." if places == "." => in_folder(folder, path.trim_start_matches('/'), tree),
        "." => in_folder(folder, path, tree),
        "/" => in_folder("", path, tree),
        name => in_any_folder(name, path, request.from, tree),
    };
    let found = places.split(' ').find_map(|place| paths().find_map(|path| in_place(place, path)));
    let is_relative = places == "." || request.specifier.starts_with('.');
    found.unwrap_or(if is_relative { Located::Missing } else { Located::External })
}

fn in_folder(folder: &str, path: &str, tree: &dyn Tree) -> Option<Located> {
    join_path(folder, path).filter(|path| tree.is_file(path)).map(Located::File)
}

/// Of several files, the one that shares the most folders with `from`. A tie is not decided.
fn in_any_folder(name: &str, path: &str, from: &str, tree: &dyn Tree) -> Option<Located> {
    let path = format!("/{}", join_path("", path)?);
    let mut files = tree.files_named(path.rsplit('/').next()?);
    files.retain(|file| {
        let folder = file.strip_suffix(&path);
        file != from && folder.is_some_and(|it| name == "*" || it.rsplit('/').next() == Some(name))
    });
    let shared =
        |file: &str| file.split('/').zip(from.split('/')).take_while(|(a, b)| a == b).count();
    files.sort_by_key(|file| Reverse(shared(file)));
    match &files[..] {
        [] => None,
        [first, second, ..] if shared(first) == shared(second) => Some(Located::Missing),
        [first, ..] => Some(Located::File(first.clone())),
    }
}
