//! A small repository in three languages, and random edits to it.
//!
//! Names come from short lists, so files keep finding, missing and shadowing one another.

use std::fs;

use ctxgraph_tests::repo::Repo;
use fastrand::Rng;

/// In a line, `$T` is any type, `$f` any function, `$m` any method, and `$M` any module.
struct Dialect {
    paths: &'static [&'static str],
    modules: &'static [&'static str],
    opening: &'static str,
    imports: &'static [&'static str],
    definitions: &'static [&'static str],
}

const TYPES: &[&str] = &["Cart", "Store", "Ledger"];
const FUNCTIONS: &[&str] = &["Make", "Open", "Find"];
const METHODS: &[&str] = &["Save", "Next"];

const PYTHON: Dialect = Dialect {
    paths: &[
        "a.py",
        "b.py",
        "pkg/__init__.py",
        "pkg/a.py",
        "pkg/c.py",
        "src/b.py",
        "src/d.py",
        "a.pyi",
    ],
    modules: &["a", "b", "d", "pkg", "pkg.a", "pkg.c", ".a", ".c"],
    opening: "from typing import Protocol",
    imports: &[
        "from $M import $T, $f",
        "from $M import *",
        "from $M import $f as $f",
        "from pkg import a",
    ],
    definitions: &[
        "class $T:\n    def $m(self): return $T()\n    def $m(self): self.held.$m()",
        "class $T($T):\n    def __init__(self): self.held = $f()\n    def $m(self): super().$m()",
        "class $T(Protocol):\n    def $m(self) -> '$T': ...",
        "def $f(): return $T()",
        "def $f(x: $T) -> $T:\n    return x.$m().$m()",
        "def $f(): return $f().$m()",
        "$f = $f",
        "def $f(x): x.$m($T())\n$f($T())",
        "def use():\n    $f().$m().$m()\n    a.$f().held.$m()",
        "__all__ = ['$T', '$f']",
    ],
};

const SCRIPT: Dialect = Dialect {
    paths: &[
        "w/a.ts",
        "w/a.js",
        "w/b.ts",
        "w/b/index.ts",
        "w/lib/a.ts",
        "w/lib/index.js",
        "w/c.tsx",
    ],
    modules: &["./a", "./b", "./lib", "../a", "./a.js", "@/a", "@/b", "lib"],
    opening: "",
    imports: &[
        "import { $T, $f } from '$M';",
        "export * from '$M';",
        "export { $f as $f } from '$M';",
        "import $T from '$M';",
        "const { $f } = require('$M');",
    ],
    definitions: &[
        "export class $T { $m() { return new $T(); } $m() { this.held.$m(); } }",
        "export class $T extends $T { held = $f(); $m() { super.$m(); } }",
        "export default class { $m() { return $f(); } }",
        "export function $f() { return new $T(); }",
        "export const $f = () => $f().$m();",
        "exports.$f = function () { return { $m() {} }; };",
        "$T.prototype.$m = function () { return this; };",
        "export function $f(x) { x.$m(); }\n$f(new $T());",
        "function use() { $f().$m().$m(); new $T().held.$m(); }",
    ],
};

const GO: Dialect = Dialect {
    paths: &[
        "g/p/a.go",
        "g/p/b.go",
        "g/p/b_windows.go",
        "g/p/a_test.go",
        "g/q/a.go",
        "g/q/b.go",
        "g/r/a.go",
    ],
    modules: &["m/p", "m/q", "m/r", "n/q", "other"],
    opening: "package $P",
    imports: &["import x \"$M\"", "import . \"$M\"", "import \"$M\""],
    definitions: &[
        "type $T struct{ held *$T }",
        "type $T struct{ x.$T }",
        "type $T interface{ $m() }",
        "type $T = q.$T",
        "func (t *$T) $m() { t.held.$m() }",
        "func (t $T) $m() *$T { return $f() }",
        "func $f() *$T { return nil }",
        "func $f() x.$T { x.$f().$m() }",
        "func init() { $f().$m().$m(); p.$f().$m() }",
    ],
};

/// Each file, with the texts that it may have.
const SETTINGS: &[(&str, &[&str])] = &[
    ("g/go.mod", &["module m\n", "module n\n", "module m\nreplace other => ./r\n"]),
    ("g/r/go.mod", &["module other\n", "module m/r\n"]),
    ("g/go.work", &["use .\nuse ./r\n"]),
    (
        "w/tsconfig.json",
        &[r#"{"extends":"./base.json"}"#, r#"{"compilerOptions":{"baseUrl":"."}}"#, "{"],
    ),
    (
        "w/base.json",
        &[
            r#"{"compilerOptions":{"paths":{"@/*":["./*"]}}}"#,
            r#"{"compilerOptions":{"paths":{"@/*":["./lib/*"]}}}"#,
        ],
    ),
    ("w/package.json", &[r#"{"name":"web","workspaces":["lib"]}"#, r#"{"name":"site"}"#]),
    (
        "w/lib/package.json",
        &[r#"{"name":"lib","main":"a.ts"}"#, r#"{"name":"lib","exports":"./index.js"}"#],
    ),
    (
        "pyproject.toml",
        &["[project]\nname = 'x'\n", "[tool.setuptools.packages.find]\nwhere = ['src']\n"],
    ),
    (".gitignore", &["b.*\n", "base.json\n", "q/\n", "# nothing\n"]),
    (
        ".ctxgraph/config.toml",
        &[
            "",
            "[graph]\nexclude = ['a.*']\n",
            "[graph]\nextensions = ['py', 'ts', 'go']\ninclude = ['b.*']\n",
            "[graph]\nmax_file_size_mb = 0.0004\n",
        ],
    ),
];

const DIALECTS: [&Dialect; 3] = [&PYTHON, &SCRIPT, &GO];

pub struct Model {
    rng: Rng,
}

impl Model {
    /// Writes the first state.
    pub fn new(seed: u64, repo: &Repo) -> Self {
        let mut model = Self { rng: Rng::with_seed(seed) };
        for dialect in DIALECTS {
            dialect.paths.iter().for_each(|path| repo.write(path, model.source(dialect, path)));
        }
        let manifests = SETTINGS.iter().filter(|(path, _)| !path.starts_with('.'));
        manifests.for_each(|(path, texts)| repo.write(path, texts[0]));
        model
    }

    /// Makes one edit and describes it.
    pub fn edit(&mut self, repo: &Repo) -> String {
        if self.rng.u8(..4) == 0 {
            let (path, texts) = self.pick(SETTINGS);
            match texts.get(self.rng.usize(..=texts.len())) {
                Some(text) => repo.write(path, text),
                None => drop(fs::remove_file(repo.path(path))),
            }
            return format!("set {path}");
        }
        let dialect = self.pick(&DIALECTS);
        let path = self.pick(dialect.paths);
        let Ok(text) = fs::read_to_string(repo.path(path)) else {
            repo.write(path, self.source(dialect, path));
            return format!("create {path}");
        };
        let (action, edited) = match self.rng.u8(..10) {
            0 => {
                repo.remove(path);
                return format!("delete {path}");
            }
            1 => {
                let target = self.pick(dialect.paths);
                fs::rename(repo.path(path), repo.path(target)).unwrap();
                return format!("move {path} to {target}");
            }
            2 => ("cut", text[..self.rng.usize(..=text.len())].to_owned()),
            3 => ("shift", format!("\n{text}")),
            4 => ("rewrite", self.source(dialect, path)),
            5 | 6 => ("extend", text + &self.lines(dialect, dialect.definitions, 1)),
            _ => ("rename in", self.rename_one(text)),
        };
        repo.write(path, edited);
        format!("{action} {path}")
    }

    fn rename_one(&mut self, mut text: String) -> String {
        let names = self.pick(&[TYPES, FUNCTIONS, METHODS]);
        let (old, new) = (self.pick(names), self.pick(names));
        let places: Vec<usize> = text.match_indices(old).map(|(at, _)| at).collect();
        if let Some(at) = self.rng.choice(places) {
            text.replace_range(at..at + old.len(), new);
        }
        text
    }

    fn source(&mut self, dialect: &Dialect, path: &str) -> String {
        let opening = dialect.opening.replace("$P", path.split('/').nth(1).unwrap_or_default());
        let imports = self.lines(dialect, dialect.imports, 3);
        format!("{opening}\n{imports}{}", self.lines(dialect, dialect.definitions, 5))
    }

    fn lines(&mut self, dialect: &Dialect, forms: &[&str], count: usize) -> String {
        let mut text: String = (0..count).map(|_| format!("{}\n", self.pick(forms))).collect();
        for (hole, names) in
            [("$T", TYPES), ("$f", FUNCTIONS), ("$m", METHODS), ("$M", dialect.modules)]
        {
            while text.contains(hole) {
                text = text.replacen(hole, self.pick(names), 1);
            }
        }
        text
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())]
    }
}
