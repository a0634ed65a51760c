//! `impact --diff` as a review: what is broken, and what it could not judge.

use ctxgraph_tests::repo::{Repo, assert_has, assert_lacks};
use serde_json::Value;

use super::column;
use super::diff::{changes, commit, committed};

const SHOP: &str = "
    --- go.mod
    module shop
    --- sell.go
    package shop

    type Scale interface {
        Weigh() int
    }

    func Sell(s Scale) int { return s.Weigh() }
    --- brass.go
    package shop

    type Brass struct{}

    func (Brass) Weigh() int { return 1 }
    --- big.go
    package shop

    type Big struct{ Brass }
    --- sell_test.go
    package shop

    func TestSell(t *T) { Sell(nil) }
";

fn review(repo: &Repo) -> Value {
    repo.json(&["impact", "--diff"])
}

/// `source kind target` for each entry of `broken`.
fn broken(repo: &Repo) -> Vec<String> {
    let answer = review(repo);
    let [sources, kinds, targets] = ["/source/qualified_name", "/kind", "/target/qualified_name"]
        .map(|it| column(&answer["broken"], it));
    (0..kinds.len()).map(|at| format!("{} {} {}", sources[at], kinds[at], targets[at])).collect()
}

#[test]
fn a_type_that_changes_a_method_no_longer_satisfies_its_interface() {
    let repo = committed(SHOP);
    repo.replace("brass.go", "Weigh()", "Weigh(tare int)");
    assert_eq!(broken(&repo), ["Big implements Scale", "Brass implements Scale"]);
    let answer = review(&repo);
    assert_eq!(column(&answer["changes"], "/old_signature"), ["func (Brass) Weigh() int"]);
    assert_eq!(column(&answer["lost_conformance"], "/members/0/needs/name"), ["Weigh", "Weigh"]);

    let text = repo.ok(&["impact", "--diff"]);
    let sections = [
        "no longer satisfies Scale",
        "TestSell",
        "Sell   through Scale.Weigh",
        "was func (Brass) Weigh() int",
    ];
    assert_has(&text, &sections);
    assert!(sections.map(|part| text.find(part)).is_sorted(), "{text}");
}

#[test]
fn an_interface_that_grows_breaks_its_implementations_unless_they_follow() {
    let repo = committed(SHOP);
    repo.replace("sell.go", "Weigh() int", "Weigh() int\n    Tare()");
    assert_eq!(broken(&repo), ["Big implements Scale", "Brass implements Scale"]);
    assert_has(&repo.ok(&["impact", "--diff"]), &["lacks Tare()"]);
    repo.write("tare.go", "package shop\n\nfunc (Brass) Tare() {}\n");
    assert_eq!(broken(&repo), [""; 0]);
}

#[test]
fn a_method_that_hides_an_embedded_one_must_still_fit() {
    let repo = committed(SHOP);
    let wrapper = "package shop\n\ntype Timed struct{ Scale }\n";
    repo.write(
        "timed.go",
        format!("{wrapper}func (Timed) Weigh() int {{ return Timed{{}}.Scale.Weigh() }}\n"),
    );
    commit(&repo);
    repo.replace("timed.go", "Weigh() int", "Weigh() int64");
    assert_eq!(broken(&repo), ["Timed implements Scale"]);
    assert_has(&repo.ok(&["impact", "--diff"]), &["Weigh() int64  but needs Weigh() int"]);
    repo.write("timed.go", wrapper);
    assert_eq!(broken(&repo), [""; 0]);
}

#[test]
fn a_class_that_declares_an_interface_is_checked_against_it() {
    let repo = committed(
        "--- scale.ts
export interface Scale {
  weigh(): number;
}
export class Brass implements Scale {
  weigh() { return 1; }
}
export abstract class Part implements Scale {}
--- oven.py
from abc import ABC, abstractmethod
class Oven(ABC):
    @abstractmethod
    def heat(self): ...
class Gas(Oven):
    def heat(self): ...
class Sort(Oven):
    @abstractmethod
    def light(self): ...",
    );
    for (path, old, new, expected) in [
        ("scale.ts", "number;", "number;\n  tare(): void;", &["Brass implements Scale"][..]),
        ("scale.ts", "number;", "number;\n  unit: string;", &["Brass implements Scale"]),
        ("scale.ts", "number;", "number;\n  tare?(): void;\n  unit?: string;", &[]),
        ("scale.ts", "weigh() {", "weigh(tare: number) {", &["Brass implements Scale"]),
        ("scale.ts", "weigh() {", "weigh(tare?: number) {", &[]),
        ("scale.ts", "weigh() {", "heft() {", &["Brass implements Scale"]),
        ("oven.py", "def heat", "def warm", &["Gas implements Oven"]),
        ("oven.py", "(Oven):\n    def heat", "(Oven):\n    def warm", &["Gas implements Oven"]),
        ("oven.py", "class Gas", "    def cool(self): ...\nclass Gas", &[]),
    ] {
        repo.replace(path, old, new);
        assert_eq!(broken(&repo), expected, "{new}");
        repo.git(&["checkout", "--quiet", "."]);
    }
}

#[test]
fn a_use_is_broken_only_if_nothing_takes_the_place_of_its_target() {
    let repo = committed(
        "--- base.py
class Base:
    def save(self): ...
    def load(self): ...
--- cart.py
from base import Base
class Cart(Base):
    def save(self): ...
def slug(): ...
def title(): slug()
--- shop.py
from cart import Cart
def buy(): Cart().save()
def browse(): Cart().load()
--- min.go
package p
func min(a, b int) int { return a }
--- use.go
package p
func Use() { min(1, 2) }",
    );
    let undo = || repo.git(&["checkout", "--quiet", "."]);
    repo.replace("cart.py", "def save(self): ...", "pass");
    assert_eq!(broken(&repo), [""; 0]);
    assert_has(&repo.ok(&["impact", "--diff"]), &["buy   calls Base.save"]);
    undo();
    repo.replace("cart.py", "Cart(Base)", "Cart");
    assert_eq!(broken(&repo), ["browse calls Base.load"]);
    undo();
    repo.replace("cart.py", "def slug(): ...", "from slugs import slug");
    repo.remove("min.go");
    assert_eq!(broken(&repo), [""; 0]);
    undo();
    // A comment is no use, and new code counts in whichever file it stands.
    repo.replace(
        "cart.py",
        "def slug(): ...\ndef title(): slug()",
        "def title(): ...  # slug\ndef url(): slug()",
    );
    repo.replace("shop.py", "def buy", "import cart\ndef link(): cart.slug()\ndef buy");
    assert_eq!(broken(&repo), ["url calls slug", "link calls slug"]);
}

#[test]
fn moving_a_function_or_swapping_a_type_for_a_librarys_breaks_nothing() {
    let repo = committed(
        "--- go.mod
module m
require lib.example/url v1.0.0
--- all.go
package p
type URL struct{ Host string }
func Parse() URL { return URL{} }
func trim() {}
--- use.go
package p
func Host() string { return Parse().Host }",
    );
    repo.write(
        "all.go",
        "package p\nimport \"lib.example/url\"\nfunc Parse() url.URL { return url.URL{} }\n",
    );
    repo.write("trim.go", "package p\nfunc trim() {}\nfunc Tidy() { trim() }\n");
    assert_eq!(broken(&repo), [""; 0]);
}

#[test]
fn a_dropped_alias_or_star_export_breaks_its_importers() {
    let repo = committed(
        r#"--- tsconfig.json
{"compilerOptions": {"paths": {"@/*": ["./lib/*"]}}}
--- lib/index.ts
export * from './text';
--- lib/text.ts
export const LIMIT = 3;
--- app.ts
import { LIMIT } from '@/index';"#,
    );
    repo.write("lib/index.ts", "export {};\n");
    assert_eq!(broken(&repo), ["app.ts references LIMIT"]);
    repo.git(&["checkout", "--quiet", "."]);
    repo.replace("tsconfig.json", "./lib/", "./src/");
    assert!(broken(&repo).contains(&"app.ts imports lib/index.ts".to_owned()));
    assert_has(&repo.ok(&["impact", "--diff"]), &["tsconfig.json", "a manifest"]);
}

#[test]
fn each_changed_file_that_cannot_be_judged_is_named_with_the_cause() {
    let repo = committed(
        "--- app.dart\nvoid main() {}\n--- same.dart\n--- gone.sql\n--- a.py\ndef f(): ...\n--- b.py\nfrom a import f\n--- c.py\ndef g(): ...",
    );
    repo.write("app.dart", "void more() {}\n");
    repo.write("same.dart", "");
    let text = repo.ok(&["impact", "--diff"]);
    assert_has(&text, &["app.dart", "no language reads it"]);
    assert_lacks(&text, &["no code has changed", "same.dart"]);

    repo.remove("gone.sql");
    repo.write("a.py", [0; 64]);
    repo.write("c.py", "def g(): ...\ndef h(:\n");
    repo.write("migrations/0002_more.py", "");
    let answer = review(&repo);
    let reasons = column(&answer["not_analysed"], "/reason");
    assert_eq!(
        column(&answer["not_analysed"], "/path"),
        ["a.py", "c.py", "migrations/0002_more.py", "app.dart", "gone.sql"]
    );
    assert_has(reasons[0], &["skipped: binary"]);
    assert_eq!(reasons[1..3], ["in part: line 2 does not parse", "excluded from the index"]);
    assert!(!changes(&answer).contains(&"deleted f".to_owned()));
    assert_eq!(answer["broken"]["total"], 0);
}

#[test]
fn a_file_that_only_exports_a_name_is_no_user_of_it() {
    let repo = crate::repo(
        "--- a.ts
function Cart() {}
function Shelf() {}
register(Shelf);
export default Cart;
export { Shelf };
--- b.js
function one() {}
module.exports = { one };
exports.two = one;",
    );
    for name in ["Cart", "one"] {
        assert_eq!(repo.json(&["impact", name])["users"]["total"], 0, "{name}");
    }
    assert_eq!(
        repo.json(&["impact", "Shelf"])["users"]["items"][0]["lines"],
        serde_json::json!([3])
    );
}
