#!/usr/bin/env python3
"""Write the truth file of a Rust corpus.

    python3 rust_truth.py CORPUS_ROOT OUT.jsonl.gz

The tokens of each file give the definitions, call sites and `impl` headers, inside macro calls as
anywhere else. `rust-analyzer scip` says what each name binds to. It sees a temporary copy of the
corpus with its dependencies, its default features and its tests. No build script and no procedural
macro runs, so a call that needs their output gets null targets, as does one in code that `cfg` leaves out.

Needs cargo, rust-analyzer, the standard library's source (rust-src, or `RUST_SRC_PATH`), and the
PyPI packages `tree-sitter` and `tree-sitter-rust`.
"""

import argparse
import gzip
import json
import re
import shutil
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import scip_index
import tree_sitter_rust
from tree_sitter import Language, Node, Parser

Json = dict[str, Any]
Place = tuple[str, int, str]

DEFINING_WORDS = {
    "fn": "function",
    "struct": "class",
    "union": "class",
    "enum": "type",
    "type": "type",
    "trait": "interface",
    "const": "variable",
    "static": "variable",
    "macro_rules!": "macro",
}
TYPE_KINDS = ("class", "type", "interface")
# Keywords that a bracket may follow.
KEYWORDS = {"as", "break", "dyn", "else", "fn", "for", "if", "impl", "in", "let", "match", "mut", "pub", "return"}
KEYWORDS |= {"const", "move", "use", "where", "while"}
NOT_CODE = {"line_comment", "block_comment", "attribute_item", "inner_attribute_item"}
LITERALS = {"string_literal", "raw_string_literal", "char_literal"}
ANGLES = {"<": 1, "<<": 2, ">": -1, ">>": -2}
DERIVED_METHODS = {"clone", "cmp", "default", "eq", "fmt", "hash", "partial_cmp"}
NAME = re.compile(r"[^\W\d]\w*")
# `shop/impl#[Ledger][`Save<T>`]save().`
TRAIT_OF_METHOD = re.compile(r"\]\[`?(\w+)(<.*>)?`?\][^\]]+$")


@dataclass(eq=False)
class Token:
    path: str
    node: Node
    text: str
    # In a `macro_rules!`, where names have no meaning yet.
    is_template: bool
    # What rust-analyzer says of it. A macro may use one token in several ways.
    defines: list[str]
    uses: list[str]
    # Of what it defines.
    kind: str | None = None

    @property
    def place(self) -> Place:
        return self.path, self.node.start_point[0] + 1, self.text

    @property
    def is_name(self) -> bool:
        return bool(NAME.fullmatch(self.text)) and self.text not in KEYWORDS


def ancestors(node: Node) -> Iterator[Node]:
    while node.parent:
        node = node.parent
        yield node


def tokens_of(path: str, root: Node, occurrences: list[scip_index.Occurrence]) -> list[Token]:
    by_range = defaultdict(list)
    for occurrence in occurrences:
        by_range[occurrence.start, occurrence.end].append(occurrence)
    tokens, pending = [], [(root, False)]
    while pending:
        node, is_template = pending.pop()
        if node.type in NOT_CODE:
            continue
        if node.children and node.type not in LITERALS:
            pending += [(child, is_template or node.type == "macro_rule") for child in reversed(node.children)]
            continue
        start, end = node.start_point, node.end_point
        here = by_range.get(((start[0], start[1]), (end[0], end[1])), [])
        defines, uses = ([one.symbol for one in here if one.defines == role] for role in (True, False))
        tokens.append(Token(path, node, (node.text or b"").decode().removeprefix("r#"), is_template, defines, uses))
    return tokens


def past_angles(tokens: list[Token], at: int) -> int:
    """The index after the `<…>` that starts at `at`, if one does."""
    depth = 0
    while at < len(tokens) and (depth := depth + ANGLES.get(tokens[at].text, 0)) > 0:
        at += 1
    return at + (at < len(tokens) and ANGLES.get(tokens[at].text, 0) < 0)


def text_at(tokens: list[Token], at: int) -> str:
    return tokens[at].text if 0 <= at < len(tokens) else ""


def written_kind(tokens: list[Token], at: int) -> str | None:
    """The kind of a name that the source itself declares, with a keyword or as a member."""
    parent = tokens[at].node.parent
    if parent and parent.type in ("field_declaration", "enum_variant"):
        return "field" if parent.child_by_field_name("name") == tokens[at].node else None
    at -= text_at(tokens, at - 1) == "mut" and text_at(tokens, at - 2) == "static"
    # `&'static str`, `*const u8` and `<const N: usize>` declare no item.
    if text_at(tokens, at - 1) in ("const", "static") and text_at(tokens, at - 2) in ("'", "*", "<", ","):
        return None
    return DEFINING_WORDS.get(text_at(tokens, at - 1))


def made_kind(symbol: str) -> str | None:
    """The kind of a definition that a macro makes from a name that it is given."""
    if symbol.startswith("local "):
        return None
    return "function" if symbol.endswith(").") else {"#": "type", ".": "variable", "!": "macro"}.get(symbol[-1])


def package(symbol: str) -> list[str]:
    return symbol.split(" ")[2:4]


class Oracle:
    def __init__(self, root: Path, index: scip_index.Index) -> None:
        parser = Parser(Language(tree_sitter_rust.language()))
        self.rows: list[Json] = []
        self.files: dict[str, list[Token]] = {}
        # The file of each module. Two crates of one package can give their modules the same symbol.
        self.modules: dict[str, list[str]] = defaultdict(list)
        for path, occurrences in sorted(index.documents.items()):
            if not path.startswith(("..", "/")):
                self.files[path] = tokens_of(path, parser.parse((root / path).read_bytes()).root_node, occurrences)
                for symbol in {one.symbol for one in occurrences if one.defines and one.symbol.endswith("/")}:
                    self.modules[symbol].append(path)
        self.packages = [package(symbol) for symbol in self.modules]
        self.defined: dict[str, list[Token]] = defaultdict(list)
        # The functions that a `macro_rules!` spells out, and the methods of each trait by the names of both.
        self.templates: dict[str, list[Token]] = defaultdict(list)
        self.declared: dict[tuple[str, str], list[Token]] = defaultdict(list)
        for tokens in self.files.values():
            self.definitions(tokens)
        for tokens in self.files.values():
            self.calls(tokens)
            self.imports(tokens)
            self.subtypes(tokens)

    def definitions(self, tokens: list[Token]) -> None:
        for at, token in enumerate(tokens):
            if not token.is_name or token.text == "_":
                continue
            written = written_kind(tokens, at)
            token.kind = written or next(filter(None, map(made_kind, token.defines)), None)
            for symbol in token.defines:
                self.defined[symbol].append(token)
                if method := re.search(r"(\w+)#(\w+)\(\)\.$", symbol):
                    self.declared[method[1], method[2]].append(token)
            if token.is_template:
                self.templates[token.text] += [token] if token.kind == "function" else []
            elif token.kind:
                state = {"made": True} if not written else {} if token.defines else {"inactive": True}
                self.rows.append({"t": "def", "at": token.place, "kind": token.kind, **state})

    def meant(self, token: Token, symbol: str) -> list[Token]:
        """Items in different blocks, or in different crates of a package, share a symbol: the nearest is meant."""
        found = self.defined.get(symbol, [])
        here = [one for one in found if one.path == token.path]
        if len(here) > 1:
            for around in ancestors(token.node):
                if nearest := [one for one in here if around.start_byte <= one.node.start_byte < around.end_byte]:
                    return nearest
        return here if here or symbol.startswith("local ") else found

    def calls(self, tokens: list[Token]) -> None:
        for at, token in enumerate(tokens):
            if not token.is_name or token.kind or token.defines:
                continue
            has_generics = text_at(tokens, at + 1) == "::" and text_at(tokens, at + 2) in ("<", "<<")
            after = text_at(tokens, past_angles(tokens, at + 2) if has_generics else at + 1)
            before = text_at(tokens, at - 1)
            holders = ("scoped_identifier", "scoped_type_identifier", "generic_type_with_turbofish")
            syntax = next(node.type for node in ancestors(token.node) if node.type not in holders)
            site: Json
            if after == "!" and text_at(tokens, at + 2) in ("(", "[", "{"):
                site = {"of": "macros", "targets": self.places(token, ("macro",))}
            elif after == "(" and (token.text == "Self" or any(use.endswith("#") for use in token.uses)):
                site = self.construction(token, syntax == "call_expression")
            elif after == "{" and (syntax == "struct_expression" or syntax == "token_tree" and token.text[0].isupper()):
                site = self.construction(token, syntax == "struct_expression")
            elif after == "(" and syntax not in ("tuple_struct_pattern", "function_type"):
                site = self.call(token)
            else:
                continue
            on_self = before == "." and text_at(tokens, at - 2) == "self"
            form = "self" if on_self else {".": "member", "::": "path"}.get(before, "plain")
            path, line, name = token.place
            self.rows.append({"t": "call", "path": path, "line": line, "name": name, "form": form, **site})

    def places(self, token: Token, kinds: tuple[str, ...]) -> list[Place] | None:
        """Empty if the name surely means something outside the corpus, and None if that is not known."""
        found = [one for symbol in token.uses for one in self.meant(token, symbol)]
        if places := sorted({one.place for one in found if one.kind in kinds}):
            return places
        return [] if token.uses and not found and all(package(use) not in self.packages for use in token.uses) else None

    def construction(self, token: Token, is_expression: bool) -> Json:
        """`Point(1, 2)`, `Shape::Circle { r }`. Inside a macro call it may as well be a pattern."""
        targets = self.places(token, ("class", "field")) if is_expression else None
        return {"of": "constructions", "targets": targets}

    def call(self, token: Token) -> Json:
        targets = self.places(token, ("function",))
        if targets is None and token.uses and all(use.startswith("local ") for use in token.uses):
            # A local value is no definition, though a closure that has a name is debatable.
            holders = [one.node.parent for use in token.uses for one in self.meant(token, use)]
            values = [holder.child_by_field_name("value") for holder in holders if holder]
            return {"targets": None if any(value and value.type == "closure_expression" for value in values) else []}
        if targets is None and token.uses and all(use.endswith(").") and use not in self.defined for use in token.uses):
            # The corpus's own function, and yet no token defines it: a macro spells it out, or `derive` does.
            spelled = sorted({one.place for one in self.templates[token.text]})
            spelled = [place for place in spelled if place[0] == token.path] or spelled
            is_derived = token.text in DERIVED_METHODS
            targets = (None if spelled else []) if is_derived else spelled or None
        traits = [found[1] for use in token.uses if (found := TRAIT_OF_METHOD.search(use))]
        declared = sorted({one.place for trait in traits for one in self.declared[trait, token.text]})
        return {"targets": targets, **({"declared": declared} if declared else {})}

    def files_of(self, token: Token) -> set[str]:
        files = {one.path for symbol in token.uses for one in self.meant(token, symbol)}
        for symbol in token.uses:
            modules = self.modules.get(symbol, [])
            files |= {token.path} if token.path in modules else set(modules)
        return files

    def imports(self, tokens: list[Token]) -> None:
        """A `use` leads to the file that defines the name, or to that of the module which it is taken from."""
        modules: list[Token | None] = []  # for each open `{`, the last name before the `::`
        for at, token in enumerate(tokens):
            targets: set[str] = set()
            if token.is_template:
                continue
            if text_at(tokens, at - 1) == "mod" and text_at(tokens, at + 1) == ";":
                targets = self.files_of(token)
            elif token.text == "use":
                modules = [None]
            elif not modules:
                continue
            elif token.text == ";":
                modules = []
            elif token.text == "{":
                modules.append(modules[-1])
            elif token.text in ("}", ","):
                modules[-1:] = [] if token.text == "}" else modules[-2:-1]
            elif text_at(tokens, at + 1) == "::":
                modules[-1] = token
            elif token.text not in ("::", "as") and text_at(tokens, at - 1) != "as":
                targets = self.files_of(token) | (self.files_of(modules[-1]) if modules[-1] else set())
            if targets and token.path not in targets:
                self.rows.append(
                    {"t": "import", "path": token.path, "line": token.place[1], "targets": sorted(targets)}
                )

    def subtypes(self, tokens: list[Token]) -> None:
        for at, token in enumerate(tokens):
            parent = token.node.parent
            if token.text == "impl" and parent and parent.type != "abstract_type":
                names = outer_names(tokens, past_angles(tokens, at + 1))
                words = [name.text for name in names]
                if "for" in words[1:-1] and words[0] != "!":
                    self.relate("implements", names[-1], names[words.index("for", 1) - 1])
            elif token.kind == "interface" and text_at(tokens, colon := past_angles(tokens, at + 1)) == ":":
                names = outer_names(tokens, colon + 1)
                for index, base in enumerate(names):
                    if base.is_name and text_at(names, index + 1) in ("+", ""):
                        self.relate("extends", token, base)

    def relate(self, kind: str, subtype: Token, base: Token) -> None:
        bases = self.places(base, ("interface",))
        found = [subtype] if subtype.defines else [one for use in subtype.uses for one in self.meant(subtype, use)]
        # An alias stands for some type, and so does a macro's parameter.
        is_alias = any(one.node.parent and one.node.parent.type == "type_item" for one in found)
        subtypes = [one.place for one in found if one.kind in TYPE_KINDS]
        if bases and len(bases) == 1 and len(subtypes) == 1 and not is_alias:
            self.rows.append({"t": kind, "from": subtypes[0], "to": bases[0]})
        elif bases != [] and base.is_name and (subtypes or not subtype.uses):
            name = subtype.text if subtype.is_name and not is_alias else None
            self.rows.append({"t": "unsure", "kind": kind, "subtype": name, "base": base.text})


def outer_names(tokens: list[Token], at: int) -> list[Token]:
    """The tokens of a header from `at` on, without generic arguments and the `where` clause."""
    names = []
    while text_at(tokens, at) not in ("{", "where", ";", ""):
        if text_at(tokens, at) in ("<", "<<"):
            at = past_angles(tokens, at)
        else:
            names.append(tokens[at])
            at += 1
    return names


def run_indexer(root: Path, scratch: Path) -> Path:
    copy, config, index = scratch / "corpus", scratch / "config.json", scratch / "index.scip"
    shutil.copytree(root, copy)
    config.write_text(json.dumps({"cargo": {"buildScripts": {"overrideCommand": ["true"]}}}))
    subprocess.run(["rust-analyzer", "scip", ".", "--config-path", config, "--output", index], cwd=copy, check=True)
    return index


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("root", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--index", type=Path, help="read this SCIP index instead of running rust-analyzer")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        index = scip_index.read(args.index or run_indexer(args.root, Path(scratch)))
    oracle = Oracle(args.root, index)
    meta = {"t": "meta", "corpus": args.root.name, "oracle": index.tool, "distinct": True, "files": [*oracle.files]}
    # A call site counts each time that it is written, and any other row once.
    lines = [json.dumps(row, separators=(",", ":")) for row in oracle.rows if row["t"] == "call"]
    lines += sorted({json.dumps(row, separators=(",", ":")) for row in oracle.rows if row["t"] != "call"})
    args.out.write_bytes(gzip.compress("\n".join([json.dumps(meta), *lines, ""]).encode(), mtime=0))


if __name__ == "__main__":
    main()
