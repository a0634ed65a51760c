//! Valid code that the grammars do not know. `extract` fails on any damage.

use ctxgraph_core::Language;

use super::{extract, word};

/// Each sample is read without damage, and every `used` in it is a site.
fn all_are_read(path: &str, samples: &[&str]) {
    for sample in samples {
        let facts = extract(path, sample);
        let mut places: Vec<_> = facts.sites.iter().map(|site| site.position).collect();
        places.retain(|&at| word(sample, at) == "used");
        places.sort_unstable();
        places.dedup();
        assert_eq!(places.len(), sample.matches("used").count(), "in:\n{sample}");
    }
}

#[test]
fn python() {
    all_are_read(
        "a.py",
        &[
            "lazy import a\nlazy from b import (c,\n used)\nif c: lazy import e\nlazy = used()\n",
            "from a import used\nclass A[T = used, *Ts = *tuple[int], **P = [int]]: ...\n",
            "from a import used\ndef f[T: (int, str) = used](x=used): ...\ntype A[T = used] = T\n",
            "from a import used\ndef f():\n    x = [used + # é\n# c\n  used for b in\nused]\n    used()\n",
            "from a import used\nx = [*used for a in b], {**used for a in b}, f(*used.c() for a in b)\n",
            "from a import used\nx = f\"{used:=^10} {used[\"(\"]:{used}} {(c := used)} {{\"\n",
            "from a import used\nmatch a:\n    case +1 | [+2.5]: used()\n",
        ],
    );
}

#[test]
fn go() {
    all_are_read(
        "a.go",
        &[
            "package a\nfunc (s *S) K[T used](a T) used { return used(a) }\n",
            "package a\nfunc (S[A, B]) K[\n\tT ~int | used, // é\n\tU interface{ M() used },\n](\n) {}\n",
            "package a\nvar a, b, c = new(used + 1), new([]used), new([]int{used})\n",
        ],
    );
}

#[test]
fn javascript_and_typescript() {
    for path in ["a.js", "a.ts", "a.tsx"] {
        all_are_read(
            path,
            &[
                "export { used } from './a.json' with { type: 'json' };",
                "import defer * as a from 'a'; import source b from 'b'; used();",
                "class A { static accessor x = used }",
                "class A {\n  a = used\n  in_use = used\n  in2() {}\n}",
                "String.raw`C:\\users\\x ${used}`",
                "const using = used; using(used);",
            ],
        );
    }
    for path in ["a.ts", "a.tsx"] {
        all_are_read(
            path,
            &[
                "export import A = require('./h'); used();",
                "used<{ a: used; f: () => used }[]>`x ${used}`.then(used); a.b(c)<used, used>``;",
                "const a = i < used, b = `<i>`; // a ->`x`\nused();",
                "type A = keyof readonly used[];",
                "abstract class A { abstract accessor x: used; static declare y: used; static [k: string]: used }",
                "interface A {\n  a: used\n  in_use: used\n  in: used\n  abstract: used\n}",
            ],
        );
    }
    for path in ["a.jsx", "a.tsx"] {
        all_are_read(
            path,
            &[
                "<p a='?b=1&c=2'>R&D &amp; a && b {used && used} &</p>;",
                "<p>see<code>`a` {used}</code></p>;",
            ],
        );
    }
}

#[test]
fn an_unknown_statement_costs_only_its_own_line() {
    let documented = "def f():\n    \"\"\"Text.\n\nclass of things:\n    def it: (\n\"\"\"\n\n";
    let examples = "Example:\n    more\nclass text\n".repeat(20);
    let text = format!("\"\"\"\n{examples}\"\"\"\nfuture import os\n{}", documented.repeat(40));
    let facts = crate::Python::default().extract("a.py", &text).unwrap();
    let lines: Vec<_> = facts.damage.iter().map(|damage| (damage.line, damage.end_line)).collect();
    assert_eq!((facts.defs.len(), &lines[..]), (40, &[(63, 63)][..]));
}
