"""Does a ready plugin find the definitions that Universal Ctags finds?"""

import argparse
import json
import os
import re
import subprocess
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from corpora import Corpora
from product import Graph, Product, Row

# For each plugin: its languages as Ctags names them, and the kinds of tag that define nothing in the file.
CTAGS = {
    "c": ("C,C++", {"header"}),
    "cpp": ("C,C++", {"header"}),
    "csharp": ("C#", set()),
    "kotlin": ("Kotlin", set()),
    "php": ("PHP", {"alias"}),
    "ruby": ("Ruby", {"library"}),
}
# The names that Ctags makes up for what has none.
ANONYMOUS = re.compile(r"__anon|Anonymous(Function|Class)|<lambda>|<anonymous>")
MACRO = re.compile(r"[A-Z][A-Z_\d]+")
# How many lines apart the two may put a definition: one takes the line of its name, the other its first.
SLACK = 2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", help="corpora (default: all that have a plugin)")
    parser.add_argument("--plugins", type=Path, default=Path("."), metavar="DIR", help="where the .wasm files are")
    parser.add_argument("--show", type=int, default=0, metavar="N", help="list N of the missed definitions")


def run(args: argparse.Namespace, product: Product, corpora: Corpora) -> list[str]:
    shortfalls = []
    for name in args.names or corpora.having("plugin"):
        spec = corpora.specs[name]
        with corpora.copy(name) as repo, tempfile.TemporaryDirectory() as data:
            # The plugin is trusted for this run alone.
            os.environ["XDG_DATA_HOME"] = data
            product.run(repo, "plugin", "add", str(args.plugins.resolve() / f"{spec['plugin']}.wasm"))
            graph = product.graph(repo)
            tags = ctags(repo, spec["plugin"])
        recall = report(name, tags, graph, args.show)
        if recall < spec["outline_target"]:
            shortfalls.append(f"{name} outline {recall:.1f} < {spec['outline_target']}")
    return shortfalls


def ctags(repo: Path, plugin: str) -> list[Row]:
    languages, left_out = CTAGS[plugin]
    command = [
        "ctags",
        "--options=NONE",
        "-R",
        "--output-format=json",
        "--fields=+nK",
        "--pattern-length-limit=0",
        f"--languages={languages}",
    ]
    try:
        done = subprocess.run(command, cwd=repo, capture_output=True, encoding="utf-8", errors="replace", check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise SystemExit(f"this needs Universal Ctags, with JSON output: {error}") from error
    tags = [tag for tag in map(json.loads, done.stdout.splitlines()) if tag["_type"] == "tag"]
    return [
        tag for tag in tags if tag["kind"] not in left_out and not ANONYMOUS.match(tag["name"]) and not is_local(tag)
    ]


def is_local(tag: Row) -> bool:
    """Only for Kotlin does Ctags list locals, and it does not mark them. It calls a lambda's parameters methods."""
    if not tag["path"].endswith((".kt", ".kts")):
        return False
    if tag["kind"] == "method":
        return "fun " not in tag["pattern"]
    return tag["kind"] in ("variable", "constant") and tag.get("scopeKind") == "method"


def report(name: str, tags: list[Row], graph: Graph, show: int) -> float:
    nodes = defaultdict(list)
    for node in graph.nodes.values():
        if node["kind"] != "file":
            nodes[node["path"]].append(node)
    missed = [tag for tag in tags if not any(matches(tag, node) for node in nodes[tag["path"]])]
    recall = 100 * (1 - len(missed) / len(tags))
    kinds = ", ".join(f"{count} {kind}" for kind, count in Counter(tag["kind"] for tag in missed).most_common())
    print(
        f"{name}: {recall:.1f}% of {len(tags)} tags, in {sum(map(len, nodes.values()))} nodes; missed {kinds or 'none'}"
    )
    for tag in missed[:: max(1, len(missed) // show)][:show] if show else []:
        print(f"  {tag['path']}:{tag['line']}  {tag['kind']} {tag['name']}")
    return recall


def matches(tag: Row, node: Row) -> bool:
    # Ctags names `TEST(Cart, IsEmpty) {` and `int count GUARDED_BY(lock);` after their macros.
    if node["line"] == tag["line"] and MACRO.fullmatch(tag["name"]) and f"{tag['name']}(" in node["signature"]:
        return True
    return abs(node["line"] - tag["line"]) <= SLACK and plain(node["name"]) == plain(tag["name"])


def plain(name: str) -> str:
    """The last part of a name. Ctags also lists Ruby's `attr_accessor :total` as `total=`."""
    return re.split(r"::|[.\\]", name.replace(" ", ""))[-1].strip("`").removesuffix("=")
