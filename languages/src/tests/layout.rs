//! Regions, locals and writes. In a sample, a sign before a word says what the word must be.

use ctxgraph_core::facts::{Facts, RegionKind};

use super::{extract, offset};

const LOCAL: char = '§';
const PROSE: char = '¶';
const TEXT: char = '¢';
const MODULE: char = 'µ';
const WRITE: char = '¬';

fn sign_at(facts: &Facts, text: &str, at: usize) -> Option<char> {
    let holding = (facts.regions.iter())
        .filter(|region| (offset(text, region.start)..offset(text, region.end)).contains(&at));
    match holding.map(|region| region.kind).collect::<Vec<_>>()[..] {
        _ if facts.sites.iter().any(|s| s.writes && offset(text, s.position) == at) => Some(WRITE),
        [RegionKind::Prose] => Some(PROSE),
        [RegionKind::Text] => Some(TEXT),
        [RegionKind::Module] => Some(MODULE),
        [] => facts.locals.iter().any(|&local| offset(text, local) == at).then_some(LOCAL),
        _ => panic!("regions overlap at byte {at}"),
    }
}

/// Puts a sign before each `name` of the sample, by its facts, and compares.
fn check(path: &str, name: &str, sample: &str) {
    let text = sample.replace([LOCAL, PROSE, TEXT, MODULE, WRITE], "");
    let facts = extract(path, &text);
    let mut signed = text.clone();
    for (at, _) in text.rmatch_indices(name) {
        sign_at(&facts, &text, at).into_iter().for_each(|sign| signed.insert(at, sign));
    }
    assert!(signed == sample, "found:\n{signed}\nexpected:\n{sample}");
}

#[test]
fn python_locals_are_never_names_that_select_a_member() {
    check(
        "a.py",
        "save",
        r#"
"""Can ¶save."""
from store.µsave import save  # ¶save
def one(§save, x):
    §save = §save(x.save, ¬save=§save)
    def inner():
        nonlocal §save
        return [§save for _ in x], f"¢save {§save} {x.save}", "¢save"
def two(xs):
    [§save for §save in save]
    (lambda §save=save: §save)()
def three(xs):
    from store import save
    save()
def four():
    save = lambda: 1
    return save
def five():
    global save
    save = 1
def six[§save](x):
    match x:
        case Row(save=§save): del §save
class Row:
    save = 1
    other = save
"#,
    );
}

#[test]
fn python_aliases_and_builtins_are_local() {
    check("a.py", "json", "import µjson\ndef f(r): §json.loads(r.json())\n");
    check("a.py", "save", "from m import store as §save\n§save()\n");
    check("a.py", "save", "from m import save as §save\nsave()\n");
    check("a.py", "filter", "def f(r): §filter(None, r.filter())\n");
    check("a.py", "filter", "from m import *\nfilter()\n");
    check("a.py", "filter", "filter()\ndef filter(): ...\n");
    check("a.py", "mystery", "mystery()\n");
    check("a.pyi", "save", "def f(§save: int = ..., *, a: save): ...\n");
    check("test_a.py", "client", "def test_it(client):\n    §client.get()\n");
}

#[test]
fn javascript_locals_are_never_names_that_select_a_member() {
    check(
        "a.tsx",
        "save",
        r#"
import { save } from "./µsave"; // ¶save
function one(§save, x) {
  §save = §save(x.save, { ¬save, ¬save: §save }, `¢save ${§save}`, /¢save/, "¢save");
  §save: for (;;) break §save;
  return <§save §save={§save}><Form ¬save="¢save" />¶save</save>;
}
function two({ save }, x: save) { return §save; }
function three(x) { const { save: §save } = x; §save(); }
function four() { const save = () => 1; return save; }
function five() { let save; save = () => 1; return [save]; }
function six() { const { save } = require("µsave"); save(); }
function seven<§save>(a: §save) { save(); }
function eight(§save: save.Options, b: save) {}
class Row { constructor(private save: Store) {} }
type Handler = (§save: number, ...rest: save[]) => void;
export { save };
"#,
    );
}

#[test]
fn javascript_aliases_and_keywords_are_local() {
    check("a.ts", "save", "import { store as §save } from 'm'; §save(); export { save };");
    check("a.ts", "save", "import * as §save from 'm'; let a: §save.Options = §save.now();");
    check("a.ts", "save", "import save from 'm'; save();");
    check("a.ts", "save", "import { default as save } from 'm'; save();");
    check("a.ts", "type", "import §type A from 'm'; §type B = { type: A };");
    check("a.js", "delete", "function f(a) { §delete a[0]; a.delete(); }");
}

#[test]
fn go_locals_are_never_names_that_select_a_member() {
    check(
        "a.go",
        "save",
        r#"package µsave
import µsave "x/µsave" // ¶save
type Row interface{ save(§save int) §save.Kind }
func (§save *Row) one() { §save = §save.save(Row{¬save: §save}, "¢save") }
func two[§save any](a §save) {
§save:
	for _, §save := range a { _ = §save; continue §save }
}
func three() { save := func() {}; save() }
func four() { §save.Now() }
"#,
    );
    check("a.go", "save", "package a\n// save();\nimport \"C\"\n//export save\nfunc save() {}\n");
    check("a.go", "save", "package a\nfunc f() { save(); { §save := save; _ = §save }; save() }\n");
}

#[test]
fn a_write_is_told_from_a_read() {
    check(
        "a.py",
        "total",
        r#"
def f(cart: Cart):
    cart.¬total = cart.total
    cart.¬total += 1
    a, (cart.¬total, *b) = cart.total[0] = cart.total.part = 1
    for cart.¬total in cart.total: del cart.¬total, cart.¬total
"#,
    );
    check(
        "a.ts",
        "total",
        r#"
function f(cart: Cart) {
  cart.¬total = cart.total; cart.¬total += 1; cart.¬total++; delete cart.¬total; -cart.total;
  cart.total.part = cart.total[0] = cart["¬total"] = 1;
  ({ total: cart.¬total } = cart); [cart.¬total = cart.total] = [];
}
"#,
    );
    check(
        "a.go",
        "total",
        r#"package a
func f(cart *Cart) {
	cart.¬total, cart.total[0] = cart.total, Cart{¬total: 1}
	cart.¬total++
	_ = map[Key]int{total: 1}
}
"#,
    );
}
