//! Arguments, decorators, strings and columns.

use ctxgraph_core::facts::{Facts, MAX_TEXT_BYTES, SiteKind, Term, TermId};

use super::{extract, word};

/// A term as source would write it, with `?` for what these tests do not look into.
fn show(facts: &Facts, term: TermId) -> String {
    let text = |name| facts.names.get(name).to_owned();
    match &facts.terms[term.index()] {
        Term::Text(name) => format!("'{}'", text(*name)),
        Term::Free(name) | Term::Member { name, .. } => text(*name),
        Term::Def(def) => text(facts.defs[def.index()].name),
        Term::Param { function, index } => {
            text(facts.defs[function.index()].params[*index as usize].name)
        }
        Term::First(terms) => show(facts, terms[terms.len() - 1]),
        Term::Concat(parts) => {
            parts.iter().map(|&part| show(facts, part)).collect::<Vec<_>>().join(" + ")
        }
        Term::Call(call) => {
            let args = call.args.iter().map(|arg| match (text(arg.name), show(facts, arg.value)) {
                (_, value) if arg.spread => format!("*{value}"),
                (name, value) if name.is_empty() => value,
                (name, value) => format!("{name}={value}"),
            });
            format!("{}({})", show(facts, call.callee), args.collect::<Vec<_>>().join(", "))
        }
        _ => "?".to_owned(),
    }
}

fn calls(path: &str, text: &str) -> Vec<String> {
    let facts = extract(path, text);
    let is_call = |kind| matches!(kind, SiteKind::Call | SiteKind::Construct);
    let sites = facts.sites.iter().filter(|site| is_call(site.kind));
    sites.map(|site| show(&facts, site.call.expect("every call has its term"))).collect()
}

#[test]
fn a_python_call_keeps_its_arguments() {
    let text = r#"
from web import get, BASE
def load(key, rest):
    get("/a b", name=get(key), *rest)
    get(f"{BASE}/{{x}}/{key!r:>3}" "/end")
    get(BASE + "/users/" + key)
"#;
    let expected = [
        "get('/a b', name=get(key), *rest)",
        "get(key)",
        "get(BASE + '/{x}/' + key + '/end')",
        "get(BASE + '/users/' + key)",
    ];
    assert_eq!(calls("a.py", text), expected);
}

#[test]
fn a_javascript_call_keeps_its_arguments() {
    let text = r#"
import { get, BASE, Client } from "web";
function load(key, rest) {
  get("/a b", get(key), ...rest);
  get(`${BASE}/users/${key}`);
  new Client(BASE + key + "/end");
  get`/tagged/${key}`;
  rest.post("/untyped");
}
"#;
    let expected = [
        "get('/a b', get(key), *rest)",
        "get(key)",
        "get(BASE + '/users/' + key)",
        "Client(BASE + key + '/end')",
        "get('/tagged/' + key)",
        "post('/untyped')",
    ];
    assert_eq!(calls("a.js", text), expected);
}

#[test]
fn a_go_call_keeps_its_arguments() {
    let text = r#"package a
const base = "/api"
func load(mux *Mux) {
	mux.Get(base+"/users/"+name(), `raw`)
	get := web.Get
	get("/local")
}
"#;
    let expected = ["Get(base + '/users/' + name(), 'raw')", "name()", "Get('/local')"];
    assert_eq!(calls("a.go", text), expected);
}

#[test]
fn one_limit_holds_for_strings() {
    for (path, shape) in [
        ("a.py", "from a import f\nf('#')\n"),
        ("a.ts", "f('#')\n"),
        ("a.go", "package a\nvar _ = f(`#`)\n"),
    ] {
        let [fits, long] = [MAX_TEXT_BYTES, MAX_TEXT_BYTES + 1].map(|length| "x".repeat(length));
        assert_eq!(calls(path, &shape.replace('#', &fits)), [format!("f('{fits}')")]);
        assert_eq!(calls(path, &shape.replace('#', &long)), ["f(?)"]);
    }
}

#[test]
fn a_definition_keeps_its_decorators_in_order() {
    let python = "from web import app, login\n@app.get('/')\n@login\ndef home(): ...\n";
    let script = "class A { @get('/') @login home(@body() sent) {} }";
    for (path, text) in [("a.py", python), ("a.ts", script)] {
        let facts = extract(path, text);
        let home = facts.defs.iter().find(|def| facts.names.get(def.name) == "home").unwrap();
        let shown: Vec<_> = home.decorators.iter().map(|&term| show(&facts, term)).collect();
        assert_eq!(shown, ["get('/')", "login"], "{path}");
    }
}

#[test]
fn two_equal_calls_are_two_values() {
    for (path, text) in [
        ("a.py", "from w import R, use\na = R()\nb = R()\nc = a\nuse(a, b, c)\n"),
        ("a.js", "function f() { const a = R(), b = R(), c = a; use(a, b, c) }"),
        ("a.go", "package a\nfunc f() { a := R(); b := R(); c := a; use(a, b, c) }\n"),
    ] {
        let facts = extract(path, text);
        let last = facts.sites.iter().rev().find_map(|site| site.call).unwrap();
        let Term::Call(call) = &facts.terms[last.index()] else { unreachable!() };
        let [a, b, c] = [0, 1, 2].map(|index| call.args[index].value);
        assert!(a != b && a == c, "{path}");
    }
}

#[test]
fn a_column_is_that_of_the_last_name() {
    for (path, text) in [
        ("a.py", "import m\nclass A(m.Base[int]):\n    é = getattr(m, 'save')\n"),
        ("a.ts", "class A extends m.Base<B> { é = m['save'] }"),
        ("a.go", "package a\ntype A struct{ *m.Base }\nvar é = m.save\n"),
    ] {
        let facts = extract(path, text);
        let base = facts.defs.iter().find_map(|def| def.bases.first()).unwrap();
        let at = ctxgraph_core::facts::Position { line: base.line, column: base.column };
        assert_eq!(word(text, at), "Base", "{path}");
        assert!(facts.sites.iter().any(|site| word(text, site.position) == "save"), "{path}");
    }
}
