//! `path`: chains of calls, and where a trail is lost.

use ctxgraph_tests::repo::{Repo, assert_has, assert_lacks};

use crate::repo;

/// Each chain as the names along it.
fn chains(repo: &Repo, from: &str, to: &str) -> Vec<String> {
    let answer = repo.json(&["path", from, to]);
    let chain = |chain: &serde_json::Value| {
        let steps = chain["steps"].as_array().unwrap().iter();
        let names: Vec<_> =
            steps.map(|it| it["target"]["qualified_name"].as_str().unwrap()).collect();
        names.join(" > ")
    };
    answer["paths"]["items"].as_array().unwrap().iter().map(chain).collect()
}

const SHOP: &str = "
    --- shop.py
    class Store:
        def put(self): ...
    class Disk(Store):
        def __init__(self): mount()
        def put(self): write()
    class Loud(Store):
        def put(self): super().put()
    def mount(): ...
    def write(): ...
    def left(store: Store): store.put()
    def right(store: Store): store.put()
    def detour(store: Store): left(store)
    def sell(store: Store):
        detour(store)
        left(store)
        right(store)
    def start(): Disk()
    def later(queue): queue.add(write)
    def blind(thing): thing.put()
    --- test_shop.py
    from shop import Store, mount
    class Fake(Store):
        def put(self): mount()
    ";

#[test]
fn the_shortest_chains_go_through_bases_constructors_and_values() {
    let repo = repo(SHOP);
    assert_eq!(
        chains(&repo, "sell", "write"),
        ["left > Store.put > Disk.put > write", "right > Store.put > Disk.put > write"]
    );
    assert_eq!(chains(&repo, "start", "mount"), ["Disk > Disk.__init__ > mount"]);
    assert_eq!(chains(&repo, "later", "write"), ["write"]);
    assert_has(
        &repo.ok(&["path", "sell", "write", "--max", "1"]),
        &["2 paths of 4 steps", "may run Disk.put", "at shop.py:15   left(store)", "1 of 2 paths"],
    );
}

#[test]
fn no_chain_goes_through_a_super_call_or_a_stand_in_of_a_test() {
    let repo = repo(SHOP);
    assert_eq!(chains(&repo, "Loud.put", "write"), [""; 0]);
    assert_eq!(chains(&repo, "sell", "mount"), [""; 0]);
}

#[test]
fn without_a_path_it_says_where_the_trail_is_lost() {
    let repo = repo(SHOP);
    let lost = repo.ok(&["path", "blind", "write"]);
    assert_has(
        &lost,
        &["no path", "shop.py:19   def blind(thing): thing.put()", "may call Disk.put"],
    );
    assert_has(&lost, &["write is reached from: sell"]);
    assert_lacks(&lost, &["the other way"]);
    assert_has(&repo.ok(&["path", "write", "sell"]), &["there is a path the other way"]);
    assert_has(&repo.fails(1, &["path", "sell", "missing"]), &["no symbol or file matches"]);
}

#[test]
fn chains_that_double_at_each_step_are_counted_and_not_walked() {
    let repo = repo("");
    let step = |n| format!("def a{n}(): a{0}(); b{0}()\ndef b{n}(): a{0}(); b{0}()\n", n + 1);
    repo.write("a.py", (0..41).map(step).collect::<String>() + "def a41(): ...\ndef b41(): ...\n");
    let paths = &repo.json(&["path", "a0", "a41", "--max", "2"])["paths"];
    assert_eq!(paths["total"], 1_u64 << 40);
    assert_ne!(paths["items"][0], paths["items"][1]);
}
