//! `setup`: what it writes, and all that it leaves alone.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::Path;

use ctxgraph_tests::repo::{Repo, Run, assert_has, assert_lacks};
use serde_json::{Value, json};

const FILES: &str = "--- app.py\ndef run(): ...\n--- tests/t.py\ndef probe(): ...\n--- web.js\nf()";
const COMMAND: &str = ".claude/commands/ctxgraph.md";
const CONFIG: &str = ".ctxgraph/config.toml";

fn servers(repo: &Repo) -> Value {
    serde_json::from_str::<Value>(&repo.read(".mcp.json")).unwrap()["mcpServers"].take()
}

fn with_path(repo: &Repo, folder: &Path) -> String {
    Run::of(repo.command(&["setup"]).env("PATH", folder)).exits(0).stdout
}

#[test]
fn writes_the_config_the_index_the_command_and_the_server() {
    let repo = crate::repo(FILES);
    repo.ok(&["setup", "--extensions", ".py", "--exclude", "tests/,examples/"]);
    assert_has(&repo.read(CONFIG), &["\".py\"", "\"tests/\"", "\"examples/\""]);
    assert_has(&repo.read(COMMAND), &["$ARGUMENTS", "ctxgraph callers", "grep"]);
    assert_eq!(servers(&repo)["ctxgraph"]["args"], json!(["mcp", "--max-reply-kb", "48"]));
    let indexed = repo.ok(&["overview", "--no-refresh"]);
    assert_has(&indexed, &["app.py"]);
    assert_lacks(&indexed, &["t.py", "web.js"]);
}

#[test]
fn the_server_is_named_so_that_it_starts() {
    let binary = Path::new(env!("CARGO_BIN_EXE_ctxgraph"));
    let installed = crate::repo(FILES);
    with_path(&installed, binary.parent().unwrap());
    assert_eq!(servers(&installed)["ctxgraph"]["command"], "ctxgraph");

    let loose = crate::repo(FILES);
    assert_has(&with_path(&loose, loose.home()), &["not on PATH"]);
    assert!(Path::new(servers(&loose)["ctxgraph"]["command"].as_str().unwrap()).is_file());
}

#[test]
fn another_program_of_the_same_name_is_not_mistaken_for_this_one() {
    let repo = crate::repo(FILES);
    fs::write(repo.home().join(format!("ctxgraph{EXE_SUFFIX}")), "another tool").unwrap();
    assert_has(&with_path(&repo, repo.home()), &["not on PATH"]);
    assert_ne!(servers(&repo)["ctxgraph"]["command"], "ctxgraph");
}

#[test]
fn a_teammates_path_is_replaced_and_a_command_that_may_work_is_kept() {
    let repo = crate::repo(FILES);
    let entry = |command: &str| {
        let server = json!({"command": command, "args": ["mcp", "--max-reply-kb", "48"]});
        json!({"mcpServers": {"ctxgraph": server}}).to_string()
    };
    for theirs in ["/home/other/.local/share/ctxgraph/bin/ctxgraph", r"C:\other\ctxgraph.exe"] {
        repo.write(".mcp.json", entry(theirs));
        assert_has(&with_path(&repo, repo.home()), &["updated .mcp.json", "in place of"]);
        assert!(Path::new(servers(&repo)["ctxgraph"]["command"].as_str().unwrap()).is_file());
    }

    // The ctxgraph on PATH may be the released one, which would refuse this version's arguments.
    for shared in [&entry("ctxgraph"), RELEASED_SERVERS] {
        repo.write(".mcp.json", shared);
        assert_has(&with_path(&repo, repo.home()), &["kept    .mcp.json", "install it there"]);
        assert_eq!(repo.read(".mcp.json"), shared);
    }

    let wrapper = repo.home().join("ctxgraph-with-logs");
    fs::write(&wrapper, "the user's own script").unwrap();
    let own = entry(wrapper.to_str().unwrap());
    repo.write(".mcp.json", &own);
    assert_has(&with_path(&repo, repo.home()), &["kept    .mcp.json", "delete the entry"]);
    assert_eq!(repo.read(".mcp.json"), own);
}

#[test]
fn a_second_run_changes_nothing() {
    let repo = crate::repo(FILES);
    let state = || {
        [CONFIG, COMMAND, ".mcp.json"]
            .map(|path| (repo.read(path), repo.path(path).metadata().unwrap().modified().unwrap()))
    };
    let flags = ["setup", "--extensions", "py", "--exclude", "tests/"];
    repo.ok(&flags);
    let before = state();
    for args in [&flags[..], &["setup", "-y"]] {
        assert_lacks(&repo.ok(args), &["created", "updated"]);
        assert_eq!(state(), before);
    }
}

#[test]
fn keeps_what_the_user_wrote() {
    let repo = crate::repo(FILES);
    repo.write(CONFIG, "[graph]\n# Ours.\nexclude = [\"old/\"]\nmax_file_size_mb = 2\n");
    repo.write(COMMAND, "my own words");
    repo.write(".mcp.json", r#"{"mcpServers": {"db": {"command": "psql"}}, "limit": 1.50}"#);
    repo.ok(&["setup", "--exclude", "tests/"]);
    assert_has(&repo.read(CONFIG), &["# Ours.", "\"old/\"", "\"tests/\"", "max_file_size_mb = 2"]);
    assert_eq!(repo.read(COMMAND), "my own words");
    assert_has(&repo.read(".mcp.json"), &[r#""db": {"command": "psql"}}, "limit": 1.50}"#]);
    assert!(servers(&repo)["ctxgraph"].is_object());

    let own = r#"{"mcpServers": {"ctxgraph": {"command": "wrapper"}}}"#;
    repo.write(".mcp.json", own);
    repo.ok(&["setup"]);
    assert_eq!(repo.read(".mcp.json"), own);
}

/// What release 0.1.0 wrote.
const RELEASED_COMMAND: &str =
    include_str!("../../cli/src/commands/setup/earlier/command-0.1.0.md");
const RELEASED_SERVERS: &str = "{\n  \"mcpServers\": {\n    \"ctxgraph\": {\n      \
    \"command\": \"ctxgraph\",\n      \"args\": [\"mcp\"]\n    }\n  }\n}\n";

#[test]
fn upgrades_what_the_released_version_wrote() {
    let folder = Path::new(env!("CARGO_BIN_EXE_ctxgraph")).parent().unwrap();
    let fresh = crate::repo(FILES);
    with_path(&fresh, folder);
    for newline in ["\n", "\r\n"] {
        let repo = crate::repo(FILES);
        repo.write(COMMAND, RELEASED_COMMAND.replace('\n', newline));
        repo.write(".mcp.json", RELEASED_SERVERS.replace('\n', newline));
        assert_has(&with_path(&repo, folder), &["updated .claude", "updated .mcp.json"]);
        for path in [COMMAND, ".mcp.json"] {
            assert_eq!(repo.read(path), fresh.read(path).replace('\n', newline));
        }
    }

    let moved = crate::repo(FILES);
    let old = json!(moved.home().join("ctxgraph")).to_string();
    moved.write(".mcp.json", RELEASED_SERVERS.replace("\"ctxgraph\",", &format!("{old},")));
    assert_has(&with_path(&moved, folder), &["now starts ctxgraph, in place of"]);
    assert_eq!(moved.read(".mcp.json"), fresh.read(".mcp.json"));
}

#[test]
fn keeps_released_files_that_the_user_has_edited() {
    let repo = crate::repo(FILES);
    let command = format!("{RELEASED_COMMAND}\nAnswer in French.\n");
    repo.write(COMMAND, &command);
    let edits =
        [("]", ", \"--repo\", \"api\"]"), ("]", "], \"env\": {}"), ("ctxgraph\",", "run\",")];
    for (old, new) in edits {
        let servers = RELEASED_SERVERS.replace(old, new);
        repo.write(".mcp.json", &servers);
        assert_has(&repo.ok(&["setup"]), &["has been edited"]);
        assert_eq!((repo.read(COMMAND), repo.read(".mcp.json")), (command.clone(), servers));
    }
}

#[test]
fn leaves_a_file_that_it_cannot_parse() {
    let repo = crate::repo(FILES);
    repo.write(".mcp.json", "{\n  \"mcpServers\": {,}");
    assert_has(&repo.fails(2, &["setup"]), &[".mcp.json was left alone", "line 2"]);
    assert_eq!(repo.read(".mcp.json"), "{\n  \"mcpServers\": {,}");
    assert!(repo.path(COMMAND).exists(), "the other steps are done");

    repo.write(CONFIG, "[graph\n");
    assert_has(&repo.fails(2, &["setup", "--extensions", ".py"]), &["config.toml:1"]);
    assert_eq!(repo.read(CONFIG), "[graph\n");
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_only_inside_the_repository() {
    use std::os::unix::fs::symlink;

    let repo = crate::repo("--- shared/servers.json\n{}");
    symlink(repo.home(), repo.path(".claude")).unwrap();
    symlink("shared/servers.json", repo.path(".mcp.json")).unwrap();
    assert_has(&repo.fails(2, &["setup"]), &[COMMAND, "out of the repository"]);
    assert!(!repo.home().join("commands").exists());
    assert!(repo.path(".mcp.json").is_symlink());
    assert_has(&repo.read("shared/servers.json"), &["ctxgraph"]);
}
