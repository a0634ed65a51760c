"""Precision and recall of the graph against a compiler's answers."""

import argparse
import gzip
import json
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from corpora import Corpora
from product import Graph, Product, Row

Definition = tuple[str, int, str]
TYPE_KINDS = {"class", "interface", "type"}
# Below this many rows of truth a percentage says too little to fall short.
FEWEST_ROWS = 20
# Beyond this share of the right calls, unjudged ones are guesses in disguise.
MOST_UNJUDGED = 0.2
EXCLUDED_BY_DEFAULT = re.compile(r"(^|/)migrations/\d")


@dataclass
class Tally:
    right: int = 0
    wrong: list[str] = field(default_factory=list)
    unjudged: int = 0
    found: int = 0
    missed: list[str] = field(default_factory=list)

    def claim(self, is_right: bool, label: str) -> None:
        if is_right:
            self.right += 1
        else:
            self.wrong.append(label)

    def expect(self, is_found: bool, label: str) -> None:
        if is_found:
            self.found += 1
        else:
            self.missed.append(label)

    @property
    def expected(self) -> int:
        return self.found + len(self.missed)

    def figures(self) -> dict[str, float]:
        claimed = self.right + len(self.wrong)
        figures = {"precision": 100 * self.right / claimed} if claimed else {}
        return figures | ({"recall": 100 * self.found / self.expected} if self.expected else {})


class Truth:
    def __init__(self, file: Path) -> None:
        self.rows: dict[str, list[Row]] = defaultdict(list)
        with gzip.open(file, "rt", encoding="utf-8") as lines:
            for row in map(json.loads, lines):
                path = row.get("path") or (row.get("at") or row.get("from") or [""])[0]
                if not EXCLUDED_BY_DEFAULT.search(path):
                    self.rows[row["t"]].append(row)
        self.files = {path for path in self.rows["meta"][0]["files"] if not EXCLUDED_BY_DEFAULT.search(path)}


def denotes(node: Row, definition: Definition) -> bool:
    path, line, name = definition
    if node["path"] != path or node["kind"] in ("file", "package"):
        return False
    return bool(node["line"] == line or (node["name"] == name and node["line"] <= line <= node["end_line"]))


def place(node: Row) -> str:
    return f"{node['path']}:{node['line']} {node['name']}"


def score_definitions(graph: Graph, truth: Truth) -> Tally:
    by_path = defaultdict(list)
    for node in graph.nodes.values():
        by_path[node["path"]].append(node)
    # Overloads and redefinitions may share a node, so a name counts once per file.
    by_name = defaultdict(list)
    for row in truth.rows["def"]:
        by_name[row["at"][0], row["at"][2]].append(row["at"])
    tally = Tally()
    for (path, name), definitions in by_name.items():
        found = any(denotes(node, at) for at in definitions for node in by_path[path])
        tally.expect(found, f"{path}:{definitions[0][1]} {name}")
    return tally


def score_calls(graph: Graph, truth: Truth, by_caller: bool) -> dict[str, Tally]:
    sites: dict[str, dict[int, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for site in truth.rows["call"]:
        sites[site["path"]][site["line"]].append(site)

    calls = Tally()
    found: set[int] = set()
    for source, target, edge in graph.asserted("calls"):
        if source["path"] not in truth.files:
            continue
        in_file = sites[source["path"]]
        if not by_caller:
            spans = [range(line, line + 1) for line in edge["lines"]]
        elif source["kind"] == "file":
            spans = [range(1, max(in_file, default=0) + 1)]
        else:
            spans = [range(source["line"], source["end_line"] + 1)]
        for span in spans:
            near = [site for line in span for site in in_file.get(line, [])]
            hits = [site for site in near if any(denotes(target, at) for at in site["targets"] or [])]
            namesakes = [site for site in near if site["name"] == target["name"]]
            found.update(map(id, hits))
            if hits or (namesakes and all(site["targets"] is not None for site in namesakes)):
                calls.claim(bool(hits), f"{source['path']}:{span.start} -> {place(target)}")
            else:
                calls.unjudged += 1

    tallies = {"calls": calls}
    for site in truth.rows["call"]:
        if site["targets"]:
            label = "{path}:{line} {name}".format(**site) + " -> {}:{}".format(*site["targets"][0])
            calls.expect(id(site) in found, label)
            tallies.setdefault(f"calls.{site['form']}", Tally()).expect(id(site) in found, label)
    return dict(sorted(tallies.items()))


def score_subtypes(graph: Graph, truth: Truth, kind: str) -> Tally:
    types = defaultdict(list)
    for row in truth.rows["def"]:
        if row["kind"] in TYPE_KINDS:
            types[row["at"][0]].append(tuple(row["at"]))

    def as_type(node: Row) -> Definition | None:
        return next((at for at in types[node["path"]] if denotes(node, at)), None)

    expected = {(tuple(row["from"]), tuple(row["to"])) for row in truth.rows[kind]}
    claimed = {(as_type(source), as_type(target)) for source, target, _ in graph.asserted(kind)}
    tally = Tally()
    for sub, base in claimed:
        # A language whose checker lists no such pairs (Python's protocols) leaves them unjudged.
        if sub and base and expected:
            tally.claim((sub, base) in expected, f"{sub} -> {base}")
        else:
            tally.unjudged += 1
    for sub, base in expected:
        tally.expect((sub, base) in claimed, f"{sub} -> {base}")
    return tally


def score_imports(graph: Graph, truth: Truth) -> Tally:
    imported = defaultdict(set)
    for source, target, _ in graph.asserted("imports"):
        imported[source["path"]].add(target["path"])
    tally = Tally()
    for row in truth.rows["import"]:
        accepted = set(row["targets"])
        accepted |= {str(PurePosixPath(path).parent) for path in accepted if path.endswith(".go")}
        tally.expect(bool(accepted & imported[row["path"]]), f"{row['path']}:{row['line']} -> {row['targets'][0]}")
    return tally


def score(graph: Graph, truth: Truth, by_caller: bool) -> dict[str, Tally]:
    return {
        "definitions": score_definitions(graph, truth),
        "imports": score_imports(graph, truth),
        **score_calls(graph, truth, by_caller),
        "extends": score_subtypes(graph, truth, "extends"),
        "implements": score_subtypes(graph, truth, "implements"),
    }


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", help="corpora (default: all)")
    parser.add_argument("--show", type=int, default=0, metavar="N", help="list N wrong and N missed of each kind")
    parser.add_argument("--exact", action="store_true", help="build with --exact and hold it to the exact targets")
    parser.add_argument("--graph", type=Path, help="score this export instead of running the binary")
    parser.add_argument("--by-caller", action="store_true", help="for a graph without call lines")


def run(args: argparse.Namespace, product: Product, corpora: Corpora) -> list[str]:
    shortfalls = []
    standard = "exact_targets" if args.exact else "targets"
    for name in args.names or corpora.having(standard):
        if standard not in corpora.specs[name]:
            raise SystemExit(f"{name} has no {standard.replace('_', ' ')}; {', '.join(corpora.having(standard))} have")
        if args.graph:
            graph = Graph.parse(args.graph.read_text(encoding="utf-8").split("\n"))
        else:
            with corpora.copy(name) as repo:
                graph = product.graph(repo, *(["--exact"] if args.exact else []))
        truth = Truth(corpora.data / "truth" / f"{name}.jsonl.gz")
        targets = corpora.specs[name][standard]
        confidences = Counter(edge.get("confidence") for edge in graph.edges if edge["kind"] == "calls")
        print(name, dict(confidences))
        if args.exact and confidences["exact"] < 0.9 * confidences.total():
            shortfalls.append(f"{name}: under 90% of the calls are exact")
        for kind, tally in score(graph, truth, args.by_caller).items():
            if not tally.expected:
                continue
            figures = tally.figures()
            shown = "  ".join(f"{figure} {value:5.1f}" for figure, value in figures.items())
            unjudged = f", {tally.unjudged} claims unjudged" if tally.unjudged else ""
            print(f"  {kind:13}{shown:>29}   of {tally.expected}{unjudged}")
            for label, rows in (("wrong", tally.wrong), ("missed", tally.missed)):
                step = max(1, len(rows) // max(1, args.show))
                for row in sorted(rows)[::step][: args.show]:
                    print(f"      {label} {row}")
            if kind == "calls" and tally.unjudged > MOST_UNJUDGED * tally.right:
                shortfalls.append(f"{name}: {tally.unjudged} calls are asserted where the checker cannot tell")
            for figure, target in targets.get(kind, {}).items():
                if tally.expected >= FEWEST_ROWS and figures.get(figure, 0) < target:
                    shortfalls.append(f"{name} {kind} {figure} {figures.get(figure, 0):.1f} < {target}")
    return shortfalls
