//! Which folders the server answers for.

use ctxgraph_tests::repo::{assert_has, assert_lacks};
use serde_json::json;

use super::{Client, FILES};

#[test]
fn serves_the_repositories_that_it_was_given_and_no_other() {
    let repo = crate::repo(
        "--- a/.git/HEAD\n--- a/x.py\ndef alpha(): ...\n--- b/.git/HEAD\n--- b/y.py\ndef beta(): ...",
    );
    let other = crate::repo("--- secret.py\ndef hidden(): ...");
    let mut client = Client::start(&repo, &["--repo", "a", "--repo", "b", "--repo", "./a"]);
    assert_has(&client.ok("get_overview", json!({})), &["alpha"]);
    assert_has(&client.ok("get_overview", json!({"repo": "b"})), &["beta"]);
    assert_has(&client.ok("get_overview", json!({"repo": repo.path("b")})), &["beta"]);
    assert_has(&client.fails("get_overview", json!({"repo": other.root()})), &["a (", "b ("]);
    for path in [json!("../b/y.py"), json!(other.path("secret.py"))] {
        assert_lacks(&client.fails("get_source", json!({"symbol": path})), &["def "]);
        assert_lacks(&client.fails("get_overview", json!({"path": path})), &["hidden", "beta"]);
    }
    assert_has(&repo.fails(2, &["mcp", "--repo", "absent"]), &["absent", "not a folder"]);
}

#[test]
fn answers_for_any_worktree_of_its_repository() {
    let repo = crate::repo(FILES);
    for command in [&["init", "-q"][..], &["add", "."], &["commit", "-qm", "Start"]] {
        repo.git(command);
    }
    let mut client = Client::start(&repo, &[]);
    let tree = repo.home().join("fix");
    repo.git(&["worktree", "add", "-q", tree.to_str().unwrap()]);
    std::fs::write(tree.join("late.py"), "from api import handle\ndef later(): handle(1)").unwrap();
    let callers = |repo| json!({"symbol": "handle", "repo": repo});
    for named in [json!(tree), json!("fix"), json!(tree.join("late.py"))] {
        assert_has(&client.ok("get_callers", callers(named)), &["later"]);
    }
    assert_lacks(&client.ok("get_callers", callers(json!(null))), &["later"]);

    let mut inside = Client::start(&repo, &["--repo", tree.to_str().unwrap()]);
    assert_lacks(&inside.ok("get_callers", callers(json!(repo.root()))), &["later"]);
    drop(inside);
    repo.git(&["worktree", "remove", "--force", "fix"]);
    assert_has(&client.fails("get_callers", callers(json!(tree))), &["not served"]);
}

#[test]
fn a_root_below_the_top_is_the_same_folder_of_a_worktree() {
    let repo = crate::repo("--- api/.ctxgraph/config.toml\n--- api/a.py\n--- web/b.py");
    for command in [&["init", "-q"][..], &["add", "api/a.py", "web"], &["commit", "-qm", "Start"]] {
        repo.git(command);
    }
    repo.git(&["worktree", "add", "-q", "../fix"]);
    let mut client = Client::start(&repo, &["--repo", "api"]);
    assert_eq!(
        client.ok("get_overview", json!({"repo": repo.path("../fix")})),
        "Lines: python 1\n\n1 file\na.py\n"
    );
    client.fails("get_overview", json!({"repo": repo.path("../fix/web")}));
}

#[test]
fn a_folder_that_only_one_side_names_is_no_worktree() {
    let (repo, other) = (crate::repo(FILES), crate::repo("--- secret.py\ndef hidden(): ..."));
    let ask = || Client::start(&repo, &[]).fails("get_overview", json!({"repo": other.root()}));
    repo.write(".git/worktrees/x/gitdir", other.path(".git").to_str().unwrap());
    repo.write(".git/worktrees/x/commondir", "../..");
    assert_has(&ask(), &["not served"]);
    repo.remove(".git");
    repo.write(".git", format!("gitdir: {}", other.path(".git").display()));
    assert_has(&ask(), &["not served"]);
}

#[test]
fn the_project_of_the_client_is_served_unless_a_flag_names_another() {
    let (repo, project) = (crate::repo(FILES), crate::repo("--- own.py"));
    let overview = |args: &[&str]| {
        Client::of(repo.command(args).env("CLAUDE_PROJECT_DIR", project.root()))
            .ok("get_overview", json!({}))
    };
    assert_has(&overview(&["mcp"]), &["own.py"]);
    assert!(!repo.path(".ctxgraph").exists());
    assert_has(&overview(&["mcp", "--repo", "."]), &["api.py"]);
    assert_has(&overview(&["mcp", "-C", "."]), &["api.py"]);
}

#[test]
fn a_folder_that_is_only_the_current_one_is_not_indexed() {
    let repo = crate::repo(FILES);
    repo.remove(".git");
    let mut client = Client::start(&repo, &[]);
    assert_has(&client.fails("get_overview", json!({})), &["not a repository", "--repo DIR"]);
    assert!(!repo.path(".ctxgraph").exists());
    assert_has(&client.ok("get_overview", json!({"repo": repo.root()})), &["api.py"]);

    let project = crate::repo("--- pyproject.toml\n--- own.py");
    project.remove(".git");
    assert_has(&Client::start(&project, &[]).ok("get_overview", json!({})), &["own.py"]);

    let mut at_home = Client::of(repo.command(&["mcp"]).current_dir(repo.home()));
    assert_has(&at_home.fails("get_overview", json!({"repo": "."})), &["your home folder"]);
}
