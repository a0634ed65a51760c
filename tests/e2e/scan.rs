//! Which files are indexed, how their bytes are read, and what is reported of the rest.

mod git;
#[cfg(unix)]
mod links;
mod modules;
pub mod support;
mod unread;

use ctxgraph_tests::repo::{assert_has, assert_lacks};
use support::{calls_to, files, touch};

use crate::repo;

#[test]
fn the_defaults_leave_out_what_tools_make() {
    let repo = repo("");
    touch(
        &repo,
        &[
            "__pycache__/a.py",
            "web/node_modules/x/a.js",
            "venv/a.py",
            ".venv/a.py",
            "env/pyvenv.cfg",
            "env/lib/a.py",
            "x.egg-info/a.py",
            ".tox/a.py",
            ".mypy_cache/a.py",
            "a.min.js",
            "app/migrations/0001_initial.py",
            "vendor/modules.txt",
            "vendor/x/a.go",
            "dist/a.js",
            "build/lib/kept.py",
            "web/package.json",
            "web/dist/a.js",
            "kept.py",
        ],
    );
    repo.write("tree/.git", "gitdir: /somewhere/.git/worktrees/tree\n");
    repo.write("tree/a.py", "");
    assert_eq!(files(&repo), ["kept.py"]);
}

#[test]
fn a_source_folder_that_only_shares_a_name_is_indexed() {
    let repo = repo("");
    let kept = [
        ".github/check.js",
        "app/migrations/loader.py",
        "build/gen/tool.go",
        "src/build/a.py",
        "src/dist/a.ts",
        "submodule/a.py",
        "vendor/a.js",
    ];
    touch(&repo, &kept);
    repo.write("submodule/.git", "gitdir: ../.git/modules/submodule\n");
    assert_eq!(files(&repo), kept);
}

#[test]
fn a_folder_called_build_is_left_out_only_if_a_build_has_filled_it() {
    let repo = repo("");
    let kept = [
        "build/release.py",
        "build/utils.js",
        "build/webpack.conf.js",
        "compiled/build/tool.ts",
        "compiled/src/cart/item.ts",
        "site/src/a.js",
        "utils.js",
    ];
    touch(&repo, &kept);
    touch(&repo, &["compiled/package.json", "compiled/build/esm/cart/item.js"]);
    touch(&repo, &["compiled/build/cart/item.d.ts", "compiled/build/stale.js"]);
    touch(&repo, &["site/package.json", "site/build/index.html", "site/build/js/main.js"]);
    assert_eq!(files(&repo), kept);
    let index = ctxgraph_index::Index::builder(repo.root()).open().unwrap();
    let paths = ["build/new.js", "site/build/js/main.js", "site/dist/new.js"];
    assert_eq!(paths.map(|path| index.is_ignored(path).unwrap()), [false, true, true]);

    repo.write(".ctxgraph/config.toml", "[graph]\ninclude = ['site/build/js/']\n");
    assert!(files(&repo).contains(&"site/build/js/main.js".to_owned()));
}

#[test]
fn ignore_files_count_with_or_without_git() {
    let repo = repo(
        "
        --- .gitignore
        *.gen.py
        /out/
        [broken
        --- sub/.gitignore
        !keep.gen.py
        /local.py
        --- .ignore
        !forced.gen.py
        secret.py
        --- .git/info/exclude
        mine.py
        ",
    );
    touch(&repo, &["a.gen.py", "forced.gen.py", "out/a.py", "local.py", "mine.py", "secret.py"]);
    touch(&repo, &["sub/keep.gen.py", "sub/b.gen.py", "sub/local.py", "sub/out/a.py"]);
    assert_eq!(files(&repo), ["forced.gen.py", "local.py", "sub/keep.gen.py", "sub/out/a.py"]);
    repo.remove(".git");
    assert_eq!(
        files(&repo),
        ["forced.gen.py", "local.py", "mine.py", "sub/keep.gen.py", "sub/out/a.py"]
    );
}

#[test]
fn nothing_above_the_root_has_a_say() {
    let repo = repo("--- a.py\n");
    repo.write("../.gitignore", "*.py\n");
    assert_eq!(files(&repo), ["a.py"]);
}

#[test]
fn the_root_is_the_nearest_marked_folder() {
    let repo =
        repo("--- top.py\n--- inner/.ctxgraph/config.toml\n--- inner/deep/a.py\n--- plain/b.py\n");
    assert_has(&repo.ok(&["-C", "plain", "export", "--format", "jsonl"]), &["file:top.py"]);
    let inner = repo.ok(&["-C", "inner/deep", "export", "--format", "jsonl"]);
    assert_has(&inner, &["file:deep/a.py"]);
    assert_lacks(&inner, &["top.py"]);

    let refusal = repo.fails(2, &["-C", repo.home().to_str().unwrap(), "info"]);
    assert_has(&refusal, &["home folder"]);
    assert!(!repo.home().join(".ctxgraph").exists());
}

#[test]
fn however_a_file_is_saved_the_graph_is_the_same() {
    let sources = [
        ("größe.py", "def maß():\n    \"\"\"Mißt.\"\"\"\n\ndef f():\n    maß()\n"),
        ("a b/c d.ts", "/** Mißt. */\nfunction maß() {}\nfunction f() {\n  maß();\n}\n"),
        ("数据/a.js", "/** Mißt. */\nfunction maß() {}\nfunction f() {\n  maß();\n}\n"),
        ("a.go", "package a\n\n// Mißt.\nfunc maß() {}\nfunc f() {\n\tmaß()\n}\n"),
    ];
    let export = |save: fn(&str) -> Vec<u8>| {
        let repo = repo("");
        sources.iter().for_each(|(path, text)| repo.write(path, save(text)));
        repo.export()
    };
    let clean = export(|text| text.into());
    assert_eq!(calls_to(&clean, "::maß"), 4);
    assert_eq!(export(|text| format!("\u{feff}{text}").into()), clean);
    assert_eq!(export(|text| text.replace('\n', "\r\n").into()), clean);
    assert_eq!(
        export(|text| format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect()),
        clean
    );
}

#[test]
fn a_python_file_is_read_in_the_encoding_that_it_declares() {
    let repo = repo("--- use.py\nfrom sweet import crème\ncrème()\n");
    repo.write("sweet.py", b"# -*- coding: latin-1 -*-\ndef cr\xe8me(): ...\n");
    assert_eq!(calls_to(&repo.export(), "sweet.py::crème"), 1);
    assert_has(&repo.ok(&["show", "crème"]), &["def crème()"]);
    assert_has(&repo.ok(&["info"]), &["damaged     0 files"]);
}

#[test]
fn a_file_with_bytes_that_do_not_decode_is_indexed_and_named() {
    let repo = repo("");
    repo.write("a.js", b"function f() {}\n// caf\xe9\nf();\n");
    assert_eq!(calls_to(&repo.export(), "a.js::f"), 1);
    assert_has(&repo.ok(&["info", "--skipped"]), &["a.js  line 2 is not valid UTF-8"]);
}

#[test]
fn binary_and_oversized_files_are_skipped_and_listed() {
    let repo = repo("--- .ctxgraph/config.toml\n[graph]\nmax_file_size_mb = 0.01\n");
    repo.write("video.ts", (0..=255).cycle().take(5000).collect::<Vec<u8>>());
    repo.write("huge.py", "x = 1\n".repeat(5000));
    repo.write("nul.py", "SEPARATOR = 'a\0b'\n");
    assert_eq!(files(&repo), ["nul.py"]);
    assert_has(&repo.ok(&["info", "--skipped"]), &["video.ts", "binary", "huge.py", "too large"]);

    repo.write(".ctxgraph/config.toml", "");
    assert_eq!(files(&repo), ["huge.py", "nul.py"]);
}

#[cfg(unix)]
#[test]
fn pipes_loops_and_unreadable_entries_are_skipped_and_listed() {
    use std::os::unix::fs::symlink;

    use ctxgraph_tests::repo::Run;
    use support::{set_mode, unprivileged};

    let repo = repo("--- a.py\ndef f(): ...\n--- closed.py\n--- shut/b.py\n");
    let pipes = [repo.path("pipe.py"), repo.path(".gitignore"), repo.path("package.json")];
    assert!(std::process::Command::new("mkfifo").args(pipes).status().unwrap().success());
    symlink("self.py", repo.path("self.py")).unwrap();
    symlink(".", repo.path("again")).unwrap();
    let closed = [repo.path("closed.py"), repo.path("shut")];
    closed.iter().for_each(|path| set_mode(path, 0));
    let run = |args: &[&str]| Run::of(&mut unprivileged(&repo, args)).exits(0).stdout;

    let listed = run(&["info", "--skipped"]);
    closed.iter().for_each(|path| set_mode(path, 0o755));
    for (path, reason) in [
        ("pipe.py", "not a regular file"),
        ("self.py", "symlink loop"),
        ("again", "symlink loop"),
        ("closed.py", "permission denied"),
        ("shut", "permission denied"),
    ] {
        assert!(listed.lines().any(|l| l.contains(path) && l.contains(reason)), "{path}: {listed}");
    }
    assert_has(&run(&["export", "--format", "jsonl"]), &["a.py::f", "closed.py", "shut/b.py"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_name_that_is_not_unicode_is_skipped_and_listed() {
    use std::os::unix::ffi::OsStrExt;

    let repo = repo("--- a.py\n");
    std::fs::write(repo.root().join(std::ffi::OsStr::from_bytes(b"caf\xe9.py")), "").unwrap();
    assert_eq!(files(&repo), ["a.py"]);
    assert_has(&repo.ok(&["info", "--skipped"]), &["caf", "not valid UTF-8"]);
}

#[test]
fn git_sees_the_config_and_plugins_but_not_the_index() {
    let repo = repo("--- a.py\n--- .ctxgraph/plugins/notes.txt\n");
    repo.ok(&["init"]);
    repo.ok(&["build", "--exclude", "x"]);
    let mut walk = ignore::WalkBuilder::new(repo.path(".ctxgraph"));
    let seen = walk.hidden(false).sort_by_file_name(Ord::cmp).build().map(Result::unwrap);
    let seen: Vec<_> =
        seen.filter(|e| e.path().is_file()).map(|e| e.file_name().to_owned()).collect();
    assert_eq!(seen, ["config.toml", "notes.txt"]);
}

#[test]
fn the_library_says_what_is_ignored_as_a_scan_would() {
    let repo =
        repo("--- .gitignore\n.env\nout/\n--- .env\n--- README\n--- out/a\n--- env/pyvenv.cfg\n");
    let index = ctxgraph_index::Index::builder(repo.root()).open().unwrap();
    assert_eq!(index.list_files().unwrap(), [".gitignore", "README"]);
    for path in
        [".env", "new/.env", "out", "out/new", "env/x", ".git/config", ".GIT/x", "../x", "/x"]
    {
        assert!(index.is_ignored(path).unwrap(), "{path}");
    }
    for path in ["README", "./README", "new/file.py", ""] {
        assert!(!index.is_ignored(path).unwrap(), "{path}");
    }
}

#[test]
fn a_nul_in_a_comment_and_spaces_at_line_ends_cost_nothing() {
    let repo = repo("");
    repo.write("a.js", "/** The cart. */ \n  \nfunction f() {\n  /* a\0b */ f();\n}\n");
    assert_eq!(calls_to(&repo.export(), "a.js::f"), 1);
    assert_has(&repo.ok(&["overview"]), &["The cart."]);
    assert_has(&repo.ok(&["info"]), &["damaged     0 files"]);
}
