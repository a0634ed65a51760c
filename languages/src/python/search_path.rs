//! The folders that a file puts on `sys.path`, as far as they follow from `__file__` and literals.
//!
//! An absolute path is a text that starts with [`ROOT`], so that `dirname(__file__) + "/.."` needs no
//! rule of its own. A relative one is taken to start in the file's own folder.

use rustc_hash::FxHashMap;

use super::notebook;
use super::tree::{self, Kind, Node};
use crate::syntax::path::{ancestors, join, parent, split};

/// Stands for the absolute path of the repository.
const ROOT: &str = "\0";

/// These bound what a file can cost.
const MAX_FOLDERS: usize = 16;
const MAX_DEPTH: u32 = 32;
const MAX_PATH_BYTES: usize = 512;

/// Folders from the root.
#[derive(Default)]
pub(super) struct SearchPath {
    /// Those before all others, the first first.
    pub(super) front: Vec<String>,
    /// Those after the installed packages.
    pub(super) back: Vec<String>,
    /// The file is run by itself, and Python then puts its folder first.
    pub(super) is_script: bool,
}

impl SearchPath {
    pub(super) fn of(path: &str, root: Node<'_>) -> Self {
        let text = root.tree().text();
        let is_guard = |it: Node<'_>| {
            it.is(Kind::If) && it.first().is_some_and(|test| test.text().contains("__main__"))
        };
        let is_script =
            text.starts_with("#!") || notebook::is_notebook(path) || root.children().any(is_guard);
        let mut reader = Reader {
            path,
            names: FxHashMap::default(),
            found: Self { is_script, ..Self::default() },
        };
        if may_change_it(text) {
            root.visit(|node| {
                reader.read(node);
                true
            });
        }
        reader.found
    }

    /// That of a file which is not being extracted.
    pub(super) fn of_text(path: &str, text: &str) -> Self {
        let parsed = may_change_it(text).then(|| tree::parse(text).ok()).flatten();
        parsed.map(|(tree, _)| Self::of(path, tree.root())).unwrap_or_default()
    }

    /// As the context of an import: a line for each entry. It is empty for most files.
    pub(super) fn to_context(&self) -> String {
        let front = self.front.iter().map(|folder| format!("<{folder}\n"));
        let back = self.back.iter().map(|folder| format!(">{folder}\n"));
        front.chain(back).chain(self.is_script.then(|| "script".to_owned())).collect()
    }

    pub(super) fn from_context(context: &str) -> Self {
        let marked = |mark| {
            context.lines().filter_map(move |it| it.strip_prefix(mark)).map(str::to_owned).collect()
        };
        Self { front: marked('<'), back: marked('>'), is_script: context.ends_with("script") }
    }
}

fn may_change_it(text: &str) -> bool {
    ["sys.path", "addsitedir", "from sys import path"].iter().any(|sign| text.contains(sign))
}

struct Reader<'t> {
    path: &'t str,
    /// The paths that each variable has last been given: one, or those of a list.
    names: FxHashMap<&'t str, Vec<String>>,
    found: SearchPath,
}

impl<'t> Reader<'t> {
    fn read(&mut self, node: Node<'t>) -> Option<()> {
        let is_search_path = |it: Node<'_>| it.text() == "path" || it.text().ends_with("sys.path");
        let (first, second) = node.pair()?;
        match node.kind() {
            Kind::Call => {
                let holder = first.first().filter(|_| first.is(Kind::Attribute));
                match (holder.is_some_and(is_search_path), first.last_name()?.text()) {
                    (true, "insert") => self.add(second.second()?, true),
                    (true, "append" | "extend") | (_, "addsitedir") => {
                        self.add(second.first()?, false)
                    }
                    _ => {}
                }
            }
            Kind::Augmented if first.text() == "sys.path" => self.add(second, false),
            // `sys.path = [here] + sys.path` and `sys.path[:0] = [here]`
            Kind::Assignment if first.text().starts_with("sys.path") => {
                self.add(second, !second.text().starts_with("sys.path"));
            }
            Kind::Assignment | Kind::For if first.is(Kind::Identifier) => {
                let paths = self.paths(if node.is(Kind::For) { second } else { node.last()? }, 0);
                self.names.insert(first.text(), paths);
            }
            _ => {}
        }
        None
    }

    fn add(&mut self, value: Node<'t>, is_front: bool) {
        let paths = self.paths(value, 0);
        let folders =
            paths.iter().filter_map(|path| self.place(path)).filter(|it| !it.contains('\n'));
        let folders: Vec<String> = folders.collect();
        let list = if is_front { &mut self.found.front } else { &mut self.found.back };
        let at = if is_front { 0 } else { list.len() };
        list.splice(at..at, folders);
        list.truncate(MAX_FOLDERS);
    }

    /// One path, or those of a list that are known.
    fn paths(&self, node: Node<'t>, depth: u32) -> Vec<String> {
        let node = node.bare();
        let is_list = |it: Node<'_>| matches!(it.kind(), Kind::List | Kind::Tuple);
        let joins_lists = node.is(Kind::Binary) && node.children().any(is_list);
        if (is_list(node) || joins_lists) && depth < MAX_DEPTH {
            return node
                .children()
                .flat_map(|it| self.paths(it, depth + 1))
                .take(MAX_FOLDERS)
                .collect();
        }
        let named = self.names.get(node.text()).filter(|_| node.is(Kind::Identifier));
        named.cloned().unwrap_or_else(|| Vec::from_iter(self.value(node, depth)))
    }

    fn value(&self, node: Node<'t>, depth: u32) -> Option<String> {
        let node = Some(node.bare()).filter(|_| depth < MAX_DEPTH)?;
        let inner = |node| self.value(node, depth + 1);
        let value = match (node.kind(), node.pair()) {
            (Kind::Identifier, _) if node.text() == "__file__" => absolute(self.path),
            (Kind::Identifier, _) => self.names.get(node.text())?.first()?.clone(),
            (Kind::String, _) => self.string(node, depth)?,
            (Kind::Binary, Some((left, right))) => {
                let operator = node.tree().text().get(left.end()..right.start())?.trim();
                let between = [("/", "/"), ("+", "")].iter().find(|it| it.0 == operator)?.1;
                [inner(left)?, inner(right)?].join(between)
            }
            (Kind::Attribute, Some((of, name))) => match name.text() {
                "parent" => self.above(&inner(of)?, 1)?,
                "pardir" => "..".to_owned(),
                "sep" => "/".to_owned(),
                _ => return None,
            },
            (Kind::Subscript, Some((of, index))) => {
                match (of.text(), of.last_name().map(Node::text)) {
                    ("sys.path", _) if index.text() == "0" => absolute(parent(self.path)),
                    (_, Some("parents")) => self.above(
                        &inner(of.first()?)?,
                        index.text().parse::<usize>().ok()?.checked_add(1)?,
                    )?,
                    // `os.path.split(__file__)[0]`
                    _ if index.text() == "0" && of.first()?.text().ends_with("path.split") => {
                        self.above(&inner(of.second()?.first()?)?, 1)?
                    }
                    _ => return None,
                }
            }
            (Kind::Call, Some((callee, arguments))) => {
                let arguments = arguments.children().filter(|it| !it.is(Kind::Keyword)).map(inner);
                self.call(callee, arguments.collect::<Option<_>>()?, depth)?
            }
            _ => return None,
        };
        Some(value).filter(|value| value.len() <= MAX_PATH_BYTES)
    }

    fn call(&self, callee: Node<'t>, arguments: Vec<String>, depth: u32) -> Option<String> {
        let receiver = || self.value(callee.first()?, depth + 1);
        match (callee.last_name()?.text(), &arguments[..]) {
            ("join" | "Path" | "PurePath", _) => Some(arguments.join("/")),
            ("dirname", [path]) => self.above(path, 1),
            ("abspath" | "realpath" | "normpath" | "str" | "fspath", [path]) => Some(path.clone()),
            ("getcwd" | "cwd", []) => Some(absolute(parent(self.path))),
            ("resolve" | "absolute" | "as_posix", []) => receiver(),
            ("joinpath", _) => Some([receiver()?, arguments.join("/")].join("/")),
            ("with_name", [name]) => Some([&*self.above(&receiver()?, 1)?, name].join("/")),
            _ => None,
        }
    }

    /// A literal, or an f-string of known parts.
    fn string(&self, node: Node<'t>, depth: u32) -> Option<String> {
        let (source, contents) = (node.tree().text(), node.contents()?);
        let (mut text, mut from) = (String::new(), contents.start);
        for hole in node.children() {
            text += source.get(from..hole.start())?;
            text += &self.value(hole.first()?, depth + 1)?;
            from = hole.end();
        }
        Some(text + source.get(from..contents.end)?)
    }

    fn above(&self, path: &str, levels: usize) -> Option<String> {
        ancestors(&self.place(path)?).nth(levels).map(absolute)
    }

    /// From the root. `None` if it lies outside the repository.
    fn place(&self, path: &str) -> Option<String> {
        match path.rsplit_once(ROOT) {
            Some((_, rest)) => join("", rest.trim_start_matches('/')),
            None => join(split(self.path).0, path),
        }
    }
}

fn absolute(path: &str) -> String {
    format!("{ROOT}/{path}")
}
