//! What a `Cargo.toml` says about the crates of a package and the ones that they can name.

use ctxgraph_core::Tree;
use toml::{Table, Value};

use crate::syntax::path;

const DEPENDENCY_TABLES: [&str; 5] = [
    "dependencies",
    "dev-dependencies",
    "build-dependencies",
    "dev_dependencies",
    "build_dependencies",
];

pub(super) struct Manifest {
    pub(super) folder: String,
    table: Table,
}

impl Manifest {
    /// One that does not parse is reported, and says nothing.
    pub(super) fn read(tree: &dyn Tree, folder: &str) -> Option<Self> {
        let file = path::child(folder, "Cargo.toml");
        let text = tree.is_file(&file).then(|| tree.read(&file))??;
        let table = text.parse::<Table>().unwrap_or_else(|error| {
            let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
            tree.report(&file, before.matches('\n').count() as u32 + 1, error.message());
            Table::new()
        });
        Some(Self { folder: folder.to_owned(), table })
    }

    pub(super) fn get(&self, keys: &[&str]) -> Option<&Value> {
        let (first, rest) = keys.split_first()?;
        rest.iter().try_fold(self.table.get(*first)?, |value, key| value.get(key))
    }

    pub(super) fn text(&self, keys: &[&str]) -> Option<&str> {
        self.get(keys)?.as_str()
    }

    pub(super) fn package(&self) -> Option<&str> {
        self.text(&["package", "name"])
    }

    /// The name by which other crates know its library.
    pub(super) fn library_name(&self) -> Option<String> {
        Some(self.text(&["lib", "name"]).or(self.package())?.replace('-', "_"))
    }

    pub(super) fn library_root(&self) -> Option<String> {
        path::join(&self.folder, self.text(&["lib", "path"]).unwrap_or("src/lib.rs"))
    }

    /// The root files that it names, besides those that Cargo finds by their places.
    pub(super) fn roots(&self) -> impl Iterator<Item = String> {
        let lists = ["bin", "test", "example", "bench"].into_iter();
        let targets = lists.filter_map(|kind| self.table.get(kind)?.as_array()).flatten();
        let paths = targets.filter_map(|target| target.get("path")?.as_str());
        let paths = paths.chain(self.text(&["package", "build"]));
        self.library_root().into_iter().chain(paths.filter_map(|it| path::join(&self.folder, it)))
    }

    /// Each dependency of any kind and any platform, by its key.
    pub(super) fn dependencies(&self) -> impl Iterator<Item = (&String, &Value)> {
        let platforms = self.table.get("target").and_then(Value::as_table).into_iter();
        let platforms = platforms.flat_map(Table::values).filter_map(Value::as_table);
        let holders = std::iter::once(&self.table).chain(platforms);
        let tables = holders.flat_map(|holder| DEPENDENCY_TABLES.map(|name| holder.get(name)));
        tables.flatten().filter_map(Value::as_table).flatten()
    }

    /// The folder that a `[patch]` takes this package from.
    pub(super) fn patched(&self, package: &str) -> Option<String> {
        let mut sources = self.table.get("patch")?.as_table()?.values();
        path::join(&self.folder, sources.find_map(|it| it.get(package)?.get("path")?.as_str())?)
    }
}
