use tree_sitter::Language;

use super::{Tables, parse};
use crate::syntax::attempt;
use crate::syntax::listing::Listing;

fn go() -> Language {
    tree_sitter_go::LANGUAGE.into()
}

fn javascript() -> Language {
    tree_sitter_javascript::LANGUAGE.into()
}

fn python() -> Language {
    tree_sitter_python::LANGUAGE.into()
}

fn rust() -> Language {
    tree_sitter_rust::LANGUAGE.into()
}

fn tsx() -> Language {
    tree_sitter_typescript::LANGUAGE_TSX.into()
}

fn typescript() -> Language {
    tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into()
}

/// What the driver makes of a text, and what tree-sitter does if it finds no error.
fn both(grammar: fn() -> Language, text: &str) -> (Option<Listing>, Option<Listing>) {
    let tables = Tables::of(grammar()).expect("a known version of the interface");
    let tree = attempt::strictly(&grammar(), text.as_bytes());
    (parse(&tables, text), tree.as_ref().map(Listing::from))
}

fn assert_same(grammar: fn() -> Language, texts: &[&str]) {
    for text in texts {
        let (ours, theirs) = both(grammar, text);
        assert!(ours.is_some(), "it gave up on:\n{text}");
        assert_eq!(ours, theirs, "in:\n{text}");
    }
}

#[test]
fn each_grammar_is_driven_even_through_a_text_without_code() {
    for grammar in [go, javascript, python, rust, tsx, typescript] {
        assert_same(grammar, &["", "\n\n", "\u{feff}", "\u{feff}  \n"]);
    }
    assert_same(python, &["# only this"]);
    assert_same(go, &["// only this"]);
}

#[test]
fn the_listing_has_each_node_before_its_children_with_its_field() {
    let listing = both(javascript, "f(é)").0.unwrap();
    let call = listing.top().next().unwrap().children().next().unwrap();
    let grammar = javascript();
    let parts = call.children().map(|part| {
        let kind = grammar.node_kind_for_id(part.symbol()).unwrap();
        (
            grammar.field_name_for_id(part.field()).unwrap(),
            kind,
            part.range(),
            part.children().count(),
        )
    });
    let expected = [("function", "identifier", 0..1, 0), ("arguments", "arguments", 1..5, 3)];
    assert_eq!(parts.collect::<Vec<_>>(), expected);
}

#[test]
fn scanners_remember_indentation_and_open_strings() {
    assert_same(
        python,
        &[
            "class A:\n\tdef f(self):\n\t\tif x:\n\t\t\ty\n\t# back\n\tz = 1\nw",
            "x = f'{a!r:>{width}} {f\"{b}\"}' r'\\' ' '''größe\n'''\n",
            "x = (1 +\n  2) \\\n  + 3\n",
        ],
    );
    assert_same(javascript, &["a\n++b\nreturn\n`x${`y${z}`}`\n", "x = <a b='c'>d {e} &amp;</a>"]);
    assert_same(rust, &["const A: &str = r##\"a\"#b\"##; const B: f32 = 1.; fn f() { 1.max(2); }"]);
}

#[test]
fn the_state_decides_what_a_token_is() {
    assert_same(
        javascript,
        &["a = b / c / d; e = /c/g.test(f)", "x.class = { if: 1, async: get }"],
    );
    assert_same(
        python,
        &["match = type(print)\nmatch match:\n    case case: pass\ntype T = int\n"],
    );
    assert_same(typescript, &["let type: type = as as any; let a: B<C<D>> = e >> f"]);
    assert_same(rust, &["fn union(default: Vec<Vec<u8>>) { let raw = union >> default; }"]);
}

#[test]
fn comments_stand_where_tree_sitter_puts_them() {
    assert_same(go, &["// a\npackage /* b */ p // c\n\nvar x = f( // d\n\t1 /* e */) // f\n// g"]);
    assert_same(javascript, &["/* a */ if (x /* b */) /* c */ y /* d */\n// e\nelse z // f"]);
    // In this grammar a comment has parts of its own.
    assert_same(rust, &["//! a\n/// b\nfn /* c /* d */ */ f() -> u8 /** e */ { 1 // f\n} // g"]);
}

#[test]
fn of_two_readings_the_same_one_wins() {
    let body =
        "a(b); a.b(c); a[b](c); (a)(b); (*a)(b); x = a[b]{c}; make(a.b, c); a[b, c](d(e(f)))";
    assert_same(go, &[&format!("package p\nfunc f(a, b) (c, d e) {{ {body} }}\ntype T[P *Q] R\n")]);
    assert_same(python, &["print(a, *b.c)\nwith (a, b): [*c, d] = e\nwith (a as b): del (c)\nx\n"]);
    assert_same(
        javascript,
        &["{}\n({ a, b = 1 } = c); ([a, { b }]) => {}; async (a)\nasync (a) => b"],
    );
    for grammar in [typescript, tsx] {
        assert_same(
            grammar,
            &["a<b>(c); a < b > c; x = a ? (b) : c => d; let f: (a) => (b | c)[]"],
        );
    }
    assert_same(rust, &["fn f() { a::<b>(c); if a { b } else { c } - d; m!(a [b] {c}); }"]);
}

#[test]
fn nesting_and_length_need_no_recursion() {
    let depth = 20_000;
    assert_same(javascript, &[&format!("x = {}1{}", "f(".repeat(depth), ")".repeat(depth))]);
    assert_same(python, &[&"a.b = 1\n".repeat(depth)]);
}

#[test]
fn a_text_with_an_error_is_left_to_tree_sitter() {
    for (grammar, text) in [
        (python as fn() -> Language, "def f(:\n    pass\n"),
        (python, "x = 'open"),
        (javascript, "a = 1 ¤ 2"),
        (javascript, "var class = 1"),
        (go, "package p\nfunc f() {"),
        (rust, "fn f() { /* open"),
        (typescript, "let a: = 1"),
    ] {
        assert_eq!(both(grammar, text), (None, None), "in:\n{text}");
    }
    assert_eq!(both(python, "x = 1\0\ny = 2\n").0, None);
}

#[test]
fn it_gives_up_rather_than_do_work_out_of_proportion() {
    // Each assignment that ends takes all the comments off the stack, and puts them back.
    let text = format!("{}1{};", "a = ".repeat(500), "/**/".repeat(500));
    let (ours, theirs) = both(javascript, &text);
    assert!(ours.is_none() && theirs.is_some());
}

#[test]
fn whatever_is_cut_from_a_text_it_never_gives_another_tree() {
    for (grammar, text) in [
        (
            go as fn() -> Language,
            "package p\nfunc (a *B[T]) f(c ...d) { e[g](h).i <- `j` /* k */ }\n",
        ),
        (
            python,
            "@a\ndef f(b, *c: d[e]):\n    print(f'{g}', [h for h in i])  # j\nk = lambda: l\n",
        ),
        (tsx, "const a = async <T,>(b?: C<T>) => <d e={`${f}`}>g</d> // h\nclass I { j = /k/ }"),
        (rust, "impl<'a> B<'a> { /// c\n fn d(&self) -> E { f!(g); |h| r\"i\" as j } }"),
    ] {
        assert_same(grammar, &[text]);
        let tables = Tables::of(grammar()).unwrap();
        for (start, end) in (0..text.len()).flat_map(|at| (1..=8).map(move |cut| (at, at + cut))) {
            let cut = [&text[..start], text.get(end..).unwrap_or_default()].concat();
            if let Some(ours) = parse(&tables, &cut) {
                let tree = attempt::strictly(&grammar(), cut.as_bytes());
                assert_eq!(Some(ours), tree.as_ref().map(Listing::from), "in:\n{cut}");
            }
        }
    }
}
