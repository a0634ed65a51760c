//! An index that is damaged, foreign, or cannot be written.

use std::fs;
use std::path::Path;

use ctxgraph_tests::repo::{Repo, Run, assert_has};
use fastrand::Rng;

use super::{enlarge, layers, switchboard};
use crate::scan::support::{assert_same_graph, files_below};

const SEAL: &str = ".ctxgraph/index/seal";
const EXPORT: &[&str] = &["export", "--format", "jsonl"];

/// Changes a file in place, and sets its time back.
fn tamper(path: &Path, change: impl FnOnce(&mut Vec<u8>)) {
    let modified = fs::metadata(path).unwrap().modified().unwrap();
    let mut bytes = fs::read(path).unwrap();
    change(&mut bytes);
    fs::write(path, bytes).unwrap();
    fs::File::options().write(true).open(path).unwrap().set_modified(modified).unwrap();
}

fn noise(bytes: &mut [u8]) {
    Rng::with_seed(1).fill(bytes);
}

#[track_caller]
fn assert_rebuilds(repo: &Repo, expected: &str, cause: &str) {
    let run = repo.run(EXPORT).exits(0);
    assert_same_graph(&run.stdout, expected, cause);
    assert_eq!(run.stderr.lines().count(), 1, "{}", run.stderr);
    assert_has(&run.stderr, &[cause, "rebuilding"]);
    assert_eq!(repo.run(EXPORT).exits(0).stderr, "");
}

#[test]
fn a_damaged_index_is_rebuilt_with_one_line_of_notice() {
    let repo = switchboard();
    repo.ok(&["build", "--exclude", "user1.py"]);
    let expected = repo.export();
    let harms: [fn(&mut Vec<u8>); 5] = [
        |bytes| bytes.clear(),
        |bytes| bytes.truncate(bytes.len() / 2),
        |bytes| noise(bytes),
        |bytes| bytes.chunks_mut(4096).skip(2).for_each(noise),
        |bytes| {
            let name = bytes.windows(7).position(|window| window == b"filler3").unwrap();
            bytes[name] = b'k';
        },
    ];
    for harm in harms {
        tamper(&layers(&repo)[0], harm);
        assert_rebuilds(&repo, &expected, "damaged");
    }
    for harm in [harms[0], harms[1], harms[2], |bytes| *bytes.last_mut().unwrap() ^= 1] {
        tamper(&repo.path(SEAL), harm);
        assert_rebuilds(&repo, &expected, "damaged");
    }
    fs::remove_file(&layers(&repo)[0]).unwrap();
    assert_rebuilds(&repo, &expected, "damaged");

    enlarge(&repo);
    let expected = repo.export();
    assert!(layers(&repo)[0].metadata().unwrap().len() > 1 << 20);
    tamper(&layers(&repo)[0], harms[4]);
    assert_rebuilds(&repo, &expected, "damaged");
}

#[test]
fn new_permissions_or_another_place_cost_no_rebuild() {
    let repo = switchboard();
    enlarge(&repo);
    repo.ok(&["build", "--exclude", "user1.py"]);
    let expected = repo.export();
    // Without birth times, a file that was changed cannot be told from one that was put in its place.
    let is_told = repo.path(SEAL).metadata().unwrap().created().is_ok();
    for file in files_below(repo.root()) {
        let usual = file.metadata().unwrap().permissions();
        let mut closed = usual.clone();
        closed.set_readonly(true);
        fs::set_permissions(&file, closed)
            .and_then(|()| fs::set_permissions(&file, usual))
            .unwrap();
    }
    fs::rename(repo.root(), repo.path("../moved")).unwrap();
    let moved = repo.home().with_file_name("moved");
    let run = |args: &[&str]| Run::of(repo.command(args).current_dir(&moved)).exits(0);
    let first = run(EXPORT);
    assert_same_graph(&first.stdout, &expected, "after chmod and mv");
    assert_eq!(first.stderr.is_empty(), is_told, "{}", first.stderr);
    assert_has(&run(&["build", "--exclude", "user1.py"]).stdout, &["Up to date"]);
}

#[test]
fn noise_in_every_file_costs_one_notice() {
    let repo = switchboard();
    repo.ok(&["query", "target"]);
    let expected = repo.export();
    files_below(&repo.path(".ctxgraph")).iter().for_each(|file| tamper(file, |bytes| noise(bytes)));
    assert_rebuilds(&repo, &expected, "damaged");
    assert_has(&repo.ok(&["query", "target"]), &["left.py"]);
    assert_has(&repo.read(".ctxgraph/.gitignore"), &["!/config.toml"]);
}

#[test]
fn an_index_of_another_format_is_rebuilt() {
    let repo = switchboard();
    let expected = repo.export();
    tamper(&repo.path(SEAL), |bytes| bytes[..16].fill(b'0'));
    assert_rebuilds(&repo, &expected, "another version");
}

#[test]
fn an_index_that_came_with_a_clone_is_not_trusted() {
    let (origin, clone) = (switchboard(), switchboard());
    let expected = origin.export();
    for file in files_below(&origin.path(".ctxgraph")) {
        let path = file.strip_prefix(origin.root()).unwrap().to_str().unwrap();
        clone.write(path, fs::read(&file).unwrap());
    }
    assert_has(&clone.fails(2, &["--no-refresh", "info"]), &["ctxgraph build"]);
    assert_rebuilds(&clone, &expected, "copied from elsewhere");
}

/// Windows lets no one truncate a file that the server maps.
#[cfg(unix)]
#[test]
fn a_server_outlasts_the_loss_of_its_index() {
    use super::crowd::Server;
    use super::{CALLERS, switch};

    let repo = switchboard();
    let mut server = Server::start(&repo);
    assert_eq!(server.callers_of("left"), CALLERS);
    server.wait_until_idle();
    repo.remove(".ctxgraph");
    assert_eq!(server.callers_of("left"), CALLERS);
    files_below(&repo.path(".ctxgraph/index")).iter().for_each(|file| tamper(file, Vec::clear));
    switch(&repo, "right");
    assert_eq!(server.callers_of("right"), CALLERS);
    let notices = server.stop();
    assert_eq!(notices.lines().count(), 2, "{notices}");
    assert_has(&notices, &["deleted", "damaged"]);
}

#[cfg(unix)]
#[test]
fn nothing_is_written_through_a_link() {
    let links = ["", "/index", "/lock", "/.gitignore", "/build.toml", "/index/seal"];
    for (link, target) in links.iter().flat_map(|link| [(link, "theirs"), (link, "theirs/file")]) {
        let repo = crate::repo("--- a.py\ndef f(): ...\n--- ../theirs/file\nprecious\n");
        let (link, theirs) = (repo.path(&format!(".ctxgraph{link}")), repo.path("../theirs"));
        fs::create_dir_all(link.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(repo.path("..").join(target), &link).unwrap();
        repo.ok(&["build", "--exclude", "b.py"]);
        assert_has(&repo.ok(&["query", "f"]), &["a.py"]);
        assert_eq!(fs::read_dir(theirs).unwrap().count(), 1, "{link:?}");
        assert_eq!(repo.read("../theirs/file"), "precious\n", "{link:?}");
    }
}

/// A limit on the size of files fails a write as a full disk does, and needs no privilege.
#[cfg(unix)]
#[test]
fn a_write_that_fails_keeps_the_old_index() {
    let repo = switchboard();
    let [_, old] = super::both_exports(&repo);
    let blocks = layers(&repo)[0].metadata().unwrap().len() / 512;
    let functions: String = (0..3000).map(|n| format!("def added{n}(): added0()\n")).collect();
    repo.write("large.py", functions);
    for args in [&["info"][..], &["build", "--full"]] {
        let plain = repo.command(args);
        let mut limited = std::process::Command::new("sh");
        limited.args(["-c", &format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$@\""), "sh"]);
        limited.arg(plain.get_program()).args(args).current_dir(repo.root());
        limited.envs(plain.get_envs().filter_map(|(name, value)| Some((name, value?))));
        assert_has(&Run::of(&mut limited).exits(2).stderr, &["cannot write", ".ctxgraph"]);
        assert_eq!(repo.ok(&[&["--no-refresh"], EXPORT].concat()), old);
        assert_eq!(layers(&repo).len(), 1);
    }
    let run = repo.run(&["build", "--json"]).exits(0);
    assert_eq!(run.stderr, "");
    assert_eq!(serde_json::from_str::<serde_json::Value>(&run.stdout).unwrap()["extracted"], 1);
}

#[cfg(unix)]
#[test]
fn a_read_only_checkout_gets_answers() {
    use crate::scan::support::{set_mode, unprivileged};

    let expected = super::both_exports(&switchboard());
    for closed in [&["repo"][..], &["repo", "home"]] {
        let repo = switchboard();
        let run = |args: &[&str]| Run::of(&mut unprivileged(&repo, args)).exits(0);
        run(&["--version"]);
        let set = |mode| closed.iter().for_each(|name| set_mode(&repo.path("..").join(name), mode));
        set(0o555);
        let first = run(EXPORT);
        repo.write("switch.py", "from right import target\n");
        let (second, found) = (run(EXPORT), run(&["query", "target"]));
        set(0o755);

        assert_eq!([first.stdout, second.stdout], expected);
        assert_has(&first.stderr, &["cannot write to .ctxgraph"]);
        assert_eq!(
            second.stderr.is_empty(),
            closed.len() == 1,
            "the cache keeps it: {}",
            second.stderr
        );
        assert_has(&found.stdout, &["left.py"]);
        assert!(!repo.path(".ctxgraph").exists());
    }
}

#[cfg(unix)]
#[test]
fn a_checkout_that_is_made_read_only_starts_from_its_own_index() {
    use crate::scan::support::unprivileged;

    let repo = switchboard();
    let run = |args: &[&str]| Run::of(&mut unprivileged(&repo, args)).exits(0);
    let chmod =
        |mode| Run::of(std::process::Command::new("chmod").args(["-R", mode]).arg(repo.root()));
    let expected = run(EXPORT).stdout;
    let is_told = repo.path(SEAL).metadata().unwrap().created().is_ok();
    chmod("a-w").exits(0);
    let (built, export) = (run(&["build"]), run(EXPORT));
    chmod("u+w").exits(0);
    assert_eq!(built.stdout.starts_with("Up to date"), is_told, "{}", built.stdout);
    assert_eq!(export.stdout, expected);
}
