//! `query`: what comes first, what any text gives, and how the text index keeps up.

use std::fs;
use std::path::{Path, PathBuf};

use ctxgraph_tests::repo::{Repo, assert_has, assert_lacks};

const FILES: &str = r#"
    --- billing/invoice.py
    """Invoices and their totals."""
    from billing.money import quantize

    class Invoice:
        """A bill for one order."""
        def total(self):
            """Adds up the taxed lines."""
            return quantize(sum(self.lines))
    --- billing/money.py
    from billing.digits import chop
    def quantize(amount):
        return chop(amount)
    --- billing/digits.py
    from billing.far import beyond
    def chop(amount):
        return beyond(amount)
    --- billing/far.py
    def beyond(amount): ...
    --- tests/test_invoice.py
    def test_total():
        """Adds up the taxed lines."""
    --- lease/lessor.go
    package lease

    // Revoke ends a lease whose time has expired.
    func Revoke(id int) {}

    func total() int { return 0 }
    --- web/no-empty-cart.ts
    export function checkCart(items: string[]) {
      if (!items.length) throw new Error("nothing to purchase");
    }
    export function 获取用户名() {}
"#;

fn ids(repo: &Repo, args: &[&str]) -> Vec<String> {
    let found = repo.json(&[&["query"], args].concat());
    let results = found["results"].as_array().expect("a list of results");
    results.iter().map(|result| result["id"].as_str().expect("an id").to_owned()).collect()
}

fn first(repo: &Repo, text: &str) -> String {
    ids(repo, &["--", text]).first().cloned().unwrap_or_default()
}

fn search_folder(folder: &Path) -> Option<PathBuf> {
    if folder.join("meta.json").exists() {
        return Some(folder.to_owned());
    }
    fs::read_dir(folder).ok()?.find_map(|entry| search_folder(&entry.ok()?.path()))
}

fn search_files(repo: &Repo) -> Vec<PathBuf> {
    let folder = search_folder(&repo.path(".ctxgraph")).expect("a text index");
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn finds_by_name_summary_body_and_path() {
    let repo = crate::repo(FILES);
    assert_eq!(first(&repo, "check carts"), "func:web/no-empty-cart.ts::checkCart");
    assert_eq!(first(&repo, "expiring leases"), "func:lease/lessor.go::Revoke");
    assert_eq!(first(&repo, "purchase"), "func:web/no-empty-cart.ts::checkCart");
    assert_eq!(first(&repo, "lessor"), "file:lease/lessor.go");
    assert_eq!(first(&repo, "用户"), "func:web/no-empty-cart.ts::获取用户名");
}

#[test]
fn a_result_has_its_place_and_summary() {
    let repo = crate::repo(FILES);
    let found = repo.json(&["query", "Revoke"]);
    let expected = serde_json::json!({
        "id": "func:lease/lessor.go::Revoke", "name": "Revoke", "qualified_name": "Revoke",
        "kind": "function", "path": "lease/lessor.go", "line": 4, "score": 1.0,
        "summary": "Revoke ends a lease whose time has expired.",
    });
    assert_eq!(found["results"][0], expected);
    assert_has(
        &repo.ok(&["query", "Revoke"]),
        &["lease/lessor.go:4  function Revoke  # Revoke ends"],
    );
}

#[test]
fn every_exact_namesake_comes_first() {
    let repo = crate::repo(FILES);
    let mut found = ids(&repo, &["total", "--max", "2"]);
    found.sort();
    assert_eq!(found, ["func:billing/invoice.py::Invoice.total", "func:lease/lessor.go::total"]);
    for text in ["Invoice.total", "`Invoice.total()`", "billing/invoice.py::Invoice.total"] {
        assert_eq!(first(&repo, text), "func:billing/invoice.py::Invoice.total");
    }
    assert_eq!(first(&repo, "lease.total"), "func:lease/lessor.go::total");
    assert_eq!(first(&repo, "billing/money.py"), "file:billing/money.py");
}

#[test]
fn a_name_of_one_letter_or_a_stop_word_is_found() {
    let repo = crate::repo("--- a.py\ndef f(): ...\ndef then(): ...");
    assert_eq!(first(&repo, "f"), "func:a.py::f");
    assert_eq!(first(&repo, "then"), "func:a.py::then");
}

#[test]
fn code_outranks_its_tests() {
    let repo = crate::repo(FILES);
    assert_eq!(first(&repo, "taxed lines"), "func:billing/invoice.py::Invoice.total");
}

#[test]
fn neighbours_are_results_to_depth_two() {
    let repo = crate::repo(FILES);
    let text = repo.ok(&["query", "taxed"]);
    assert_has(&text, &["quantize  (called by Invoice.total)", "chop  (called by quantize)"]);
    assert_lacks(&text, &["beyond"]);
    assert_lacks(&repo.ok(&["query", "taxed", "--depth", "0"]), &["quantize"]);
}

#[test]
fn filters_apply_before_the_cut() {
    let repo = crate::repo(FILES);
    let only = |args: &[&str]| ids(&repo, &[&["total", "--max", "1"], args].concat());
    assert_eq!(only(&["--language", "go"]), ["func:lease/lessor.go::total"]);
    assert_eq!(only(&["--kind", "method"]), ["func:billing/invoice.py::Invoice.total"]);
    assert_eq!(only(&["--path", "test_*.py"]), ["func:tests/test_invoice.py::test_total"]);
    let absolute = repo.path("lease");
    assert_eq!(only(&["--path", absolute.to_str().unwrap()]), ["func:lease/lessor.go::total"]);
    assert_has(&repo.ok(&["query", "total", "--max", "1"]), &["1 of ", "--max"]);
}

#[test]
fn a_bad_filter_is_named() {
    let repo = crate::repo(FILES);
    assert_has(&repo.fails(2, &["query", "x", "--path", "a["]), &["`a[` is not a valid glob"]);
    assert_has(&repo.fails(2, &["query", "x", "--kind", "thing"]), &["thing", "function"]);
    let run = repo.run(&["query", "total", "--language", "golang"]).exits(0);
    assert_has(&run.stderr, &["`golang`", "go, python"]);
}

#[test]
fn any_text_is_a_query() {
    let repo = crate::repo(FILES);
    let long = "word ".repeat(5000) + &"x".repeat(5000);
    for text in ["", " ", "\"", "C++", "a:b AND (", "*", "::", "..", "-x", "\u{1b}[2J", "🙂", &long]
    {
        assert!(repo.json(&["query", "--", text])["results"].is_array(), "{text}");
    }
    assert_eq!(repo.ok(&["query", "zebra"]), "nothing matches\n");
    assert_eq!(crate::repo("").ok(&["query", "zebra"]), "nothing matches\n");
}

#[test]
fn a_traceback_leads_to_its_frames() {
    let traceback = "Traceback (most recent call last):\n  File \"/srv/app/billing/digits.py\", \
                     line 3, in <lambda>\nTypeError: unsupported operand type(s)";
    assert_eq!(first(&crate::repo(FILES), traceback), "func:billing/digits.py::chop");
}

#[test]
fn search_follows_edits_and_forgets_their_history() {
    let repo = crate::repo(FILES);
    for round in 0..12 {
        repo.write("billing/extra.py", format!("def taxed_{round}():\n    'lines of a lease'\n"));
        assert_eq!(
            first(&repo, &format!("taxed {round}")),
            format!("func:billing/extra.py::taxed_{round}")
        );
    }
    repo.replace("web/no-empty-cart.ts", "purchase", "acquire");
    repo.remove("lease");
    assert_eq!(ids(&repo, &["purchase expired"]), [""; 0]);
    assert_eq!(first(&repo, "acquire"), "func:web/no-empty-cart.ts::checkCart");

    let question = ["query", "taxed lines of the cart total", "--json"];
    let edited = repo.ok(&question);
    assert!(search_files(&repo).len() < 80, "segments are merged and their files deleted");
    repo.ok(&["build", "--full"]);
    assert_eq!(repo.ok(&question), edited);
}

#[test]
fn an_edit_leaves_the_documents_of_other_files_alone() {
    let repo = crate::repo(FILES);
    repo.ok(&["query", "total"]);
    let before = search_files(&repo);
    repo.replace("billing/far.py", "beyond(amount)", "beyond(value)");
    repo.ok(&["symbols", "billing/far.py"]);
    assert_eq!(search_files(&repo), before, "a graph query does not wait for search");
    assert_eq!(first(&repo, "value"), "func:billing/far.py::beyond");
    assert!(before.iter().all(|file| file.exists()));
}

#[test]
fn a_file_whose_text_cannot_be_read_is_found_by_its_names_until_it_can() {
    let repo = crate::repo(FILES);
    repo.ok(&["info"]);
    repo.replace("web/no-empty-cart.ts", "purchase", "acquire");
    // Each of these searches indexes the file again, and drops what the one before had added.
    for _ in 0..3 {
        let found = ids(&repo, &["--no-refresh", "check cart"]);
        assert_eq!(found[0], "func:web/no-empty-cart.ts::checkCart");
        assert_eq!(ids(&repo, &["--no-refresh", "purchase acquire"]), [""; 0]);
    }
    repo.replace("web/no-empty-cart.ts", "acquire", "purchase");
    assert_eq!(first(&repo, "purchase"), "func:web/no-empty-cart.ts::checkCart");
}

#[test]
fn files_that_several_threads_have_indexed_rank_as_those_of_one() {
    let file = |number: usize| {
        let lines = "    weigh(parcel)\n".repeat(1 + number % 7);
        format!("--- f{number}.py\ndef ship_{number}(parcel):\n{lines}")
    };
    let (repo, question) = (crate::repo(FILES), ["query", "weigh a parcel 177", "--json"]);
    // So few files at a time take one thread.
    for batch in 0..4 {
        repo.add(&(batch * 80..(batch + 1) * 80).map(file).collect::<String>());
        repo.ok(&question);
    }
    let stepwise = repo.ok(&question);
    assert_eq!(first(&repo, "weigh a parcel 177"), "func:f177.py::ship_177");
    repo.ok(&["build", "--full"]);
    assert_eq!(repo.ok(&question), stepwise);
}

#[test]
fn a_damaged_text_index_is_rebuilt() {
    let repo = crate::repo(FILES);
    let expected = repo.ok(&["query", "taxed lines"]);
    let damages: [fn(&mut Vec<u8>); 3] =
        [|bytes| bytes.truncate(bytes.len() / 2), |bytes| bytes.fill(0x5a), |bytes| bytes[0] ^= 1];
    for extension in ["json", "idx", "term", "fast", "fieldnorm"] {
        for damage in damages {
            for file in search_files(&repo) {
                if file.extension().is_some_and(|own| own == extension) {
                    let mut bytes = fs::read(&file).unwrap();
                    damage(&mut bytes);
                    fs::write(file, bytes).unwrap();
                }
            }
            let run = repo.run(&["query", "taxed lines"]).exits(0);
            assert_eq!(run.stdout, expected);
            assert_has(&run.stderr, &["search index is damaged"]);
            assert_eq!(run.stderr.lines().count(), 1);
        }
    }
}

#[test]
fn a_folder_in_the_place_of_its_lock_does_not_stop_a_search() {
    let repo = crate::repo(FILES);
    repo.ok(&["query", "total"]);
    let lock = search_folder(&repo.path(".ctxgraph")).unwrap().with_extension("lock");
    fs::remove_file(&lock).unwrap();
    fs::create_dir(&lock).unwrap();
    repo.replace("web/no-empty-cart.ts", "purchase", "acquire");
    assert_eq!(first(&repo, "acquire"), "func:web/no-empty-cart.ts::checkCart");
}
