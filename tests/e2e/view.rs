//! What `view` writes. How the page behaves in a browser is tested in `tests/viewer`.

use ctxgraph_tests::repo::{Repo, Run, assert_has, assert_lacks};
use serde_json::Value;

const FILES: &str = "
    --- app/core/store.py
    class Store:
        def put(self): ...
        def get(self): self.put()
    --- app/core/api.py
    from .store import Store
    def handle(store: Store): store.put()
    --- main.py
    def main(): ...";

fn data_of(page: &str) -> Value {
    let start = page.split_once(r#"type="application/json">"#).expect("the page's data").1;
    serde_json::from_str(start.split_once("</script>").expect("the data's end").0).expect("JSON")
}

fn page(repo: &Repo, args: &[&str]) -> String {
    repo.ok(&[&["view", "--no-open"], args].concat());
    repo.read(".ctxgraph/graph.html")
}

fn focus_of(page: &str) -> Value {
    let data = data_of(page);
    data["items"][data["focus"].as_u64().expect("a focus") as usize][2].clone()
}

#[test]
fn folders_hold_files_and_files_hold_symbols() {
    let data = data_of(&page(&crate::repo(FILES), &[]));
    let items = data["items"].as_array().unwrap();
    let name = |id: &Value| items[id.as_u64().unwrap() as usize][2].as_str().unwrap();
    let tree: Vec<_> =
        items[1..].iter().map(|it| (name(&it[0]), it[2].as_str().unwrap())).collect();
    let expected = [
        ("", "app/core"),
        ("app/core", "api.py"),
        ("api.py", "handle"),
        ("app/core", "store.py"),
        ("store.py", "Store"),
        ("Store", "put"),
        ("Store", "get"),
        ("", "main.py"),
        ("main.py", "main"),
    ];
    assert_eq!(tree, expected);
    let mut edges = data["edges"].as_array().unwrap().iter();
    assert!(edges.any(|edge| (name(&edge[0]), name(&edge[1])) == ("handle", "put")));
}

#[test]
fn circles_lie_within_their_holders_and_apart_from_each_other() {
    let data = data_of(&page(&crate::shop(), &[]));
    let items = data["items"].as_array().unwrap();
    let circle = |item: &Value| [0, 1, 2].map(|part| item[9][part].as_f64().unwrap());
    assert!(items.len() > 30);
    for (id, item) in items.iter().enumerate().skip(1) {
        let [x, y, r] = circle(item);
        assert!(x.hypot(y) + r <= circle(&items[item[0].as_u64().unwrap() as usize])[2], "{item}");
        for sibling in items[id + 1..].iter().filter(|other| other[0] == item[0]) {
            let [other_x, other_y, other_r] = circle(sibling);
            assert!((x - other_x).hypot(y - other_y) >= r + other_r, "{item} {sibling}");
        }
    }
}

#[test]
fn the_data_of_a_chain_of_overrides_grows_in_proportion() {
    let size = |classes: usize| {
        let class = |n| format!("class C{}(C{n}):\n  def run(self): super().run()\n", n + 1);
        let chain: String = (0..classes).map(class).collect();
        let repo = crate::repo(&format!("--- a.py\nclass C0:\n  def run(self): ...\n{chain}"));
        data_of(&page(&repo, &[])).to_string().len()
    };
    assert!(size(200) < size(100) * 5 / 2);
}

#[test]
fn the_same_graph_gives_the_same_page() {
    assert!(page(&crate::shop(), &[]) == page(&crate::shop(), &[]));
}

#[test]
fn it_opens_on_a_symbol_a_file_or_a_folder() {
    let repo = crate::repo(FILES);
    assert_eq!(focus_of(&page(&repo, &["Store.put"])), "put");
    assert_eq!(focus_of(&page(&repo, &["app/core/api.py"])), "api.py");
    assert_eq!(focus_of(&page(&repo, &["app/"])), "app/core");
    assert_has(&repo.fails(1, &["view", "--no-open", "Store.putt"]), &["Store.putt"]);
}

#[test]
fn markup_from_the_repository_cannot_end_the_data() {
    let summary = "</script><!-- <img src=x> /*SCRIPT*/";
    let repo = crate::repo(&format!("--- a.py\ndef f():\n    '''{summary}'''"));
    let page = page(&repo, &[]);
    // The namespace of SVG is a name, and nothing is fetched from it.
    let rest = page.replace("http://www.w3.org/2000/svg", "");
    assert_lacks(&rest, &["<img", "<!--", "http://", "https://"]);
    assert_eq!(data_of(&page)["items"][2][7], summary);
}

#[test]
fn an_empty_repository_gives_a_page() {
    assert_eq!(data_of(&page(&crate::repo(""), &[]))["items"].as_array().unwrap().len(), 1);
}

#[test]
fn output_names_another_file() {
    let repo = crate::repo(FILES);
    let written = repo.json(&["view", "--no-open", "--output", "map.html"]);
    assert_eq!(written["path"], repo.path("map.html").to_str().unwrap());
    assert_has(&repo.read("map.html"), &["<canvas"]);
    assert!(!repo.path(".ctxgraph/graph.html").exists());
    let error = repo.fails(2, &["view", "--no-open", "--output", "none/map.html"]);
    assert_has(&error, &["cannot write none/map.html"]);
}

#[test]
fn without_a_browser_it_prints_the_path() {
    let repo = crate::repo(FILES);
    let run = Run::of(repo.command(&["view"]).env("BROWSER", repo.path("none"))).exits(0);
    assert_has(&run.stdout, &["graph.html"]);
    assert_has(&run.stderr, &["no browser"]);
}

#[cfg(unix)]
#[test]
fn a_symlink_in_the_pages_place_is_not_followed() {
    let repo = crate::repo(FILES);
    repo.ok(&["build"]);
    std::os::unix::fs::symlink(repo.path("main.py"), repo.path(".ctxgraph/graph.html")).unwrap();
    assert_has(&page(&repo, &[]), &["<canvas"]);
    assert_eq!(repo.read("main.py"), "def main(): ...\n");
}
