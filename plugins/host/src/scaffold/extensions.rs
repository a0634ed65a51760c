//! The file extensions of a grammar's language.
//!
//! Many crates do not list theirs, or list the language's name, which is what tree-sitter's
//! generator starts with. So well-known languages have a table.

const KNOWN: &str = "ada:adb,ads bash:sh,bash c:c,h clojure:clj,cljc,cljs cmake:cmake cobol:cbl,cob \
    commonlisp:lisp cpp:cpp,cc,cxx,h,hpp,hh,hxx crystal:cr csharp:cs cuda:cu,cuh d:d dart:dart \
    elisp:el elixir:ex,exs elm:elm erlang:erl,hrl fortran:f90,f95,f03 fsharp:fs,fsx gdscript:gd \
    gleam:gleam go:go groovy:groovy haskell:hs haxe:hx java:java javascript:js,mjs,cjs,jsx julia:jl \
    kotlin:kt,kts lua:lua matlab:m nim:nim nix:nix objc:m,h ocaml:ml odin:odin pascal:pas,pp \
    perl:pl,pm php:php powershell:ps1,psm1 purescript:purs python:py r:r racket:rkt rescript:res \
    ruby:rb,rake rust:rs scala:scala,sc scheme:scm solidity:sol swift:swift tcl:tcl tsx:tsx \
    typescript:ts,mts,cts verilog:v,sv vhdl:vhd,vhdl zig:zig";

/// The table's extensions for the first of `names` that it knows, and those that the crate declares.
pub(super) fn of(names: &[&str], declared: Vec<String>) -> Vec<String> {
    let rows = || KNOWN.split_whitespace().filter_map(|row| row.split_once(':'));
    let known = names.iter().find_map(|name| rows().find(|(it, _)| *it == key(name)));
    let (language, known) = known.unwrap_or_default();
    let mut all: Vec<String> = known.split_terminator(',').map(String::from).collect();
    for suffix in declared {
        if suffix != language && !all.contains(&suffix) {
            all.push(suffix);
        }
    }
    all
}

/// `csharp`, for `tree-sitter-c-sharp`, `tree_sitter_c_sharp` and `csharp`.
pub(super) fn key(name: &str) -> String {
    name.to_lowercase().replace(['-', '_'], "").trim_start_matches("treesitter").into()
}
