"""Wall time and memory of the commands an agent waits for, beside parsing alone and ripgrep."""

import argparse
import filecmp
import itertools
import json
import os
import shutil
import statistics
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from corpora import CACHE, Corpora
from editor import editing
from product import Product, ProductError

# The most that each command may take, as a multiple of a baseline run on the same files.
TARGETS = {
    "build": (2.0, "parse only"),
    "new worktree": (1.0, "parse only"),
    "callers": (0.8, "ripgrep"),
    "query": (1.0, "ripgrep"),
    "edit + callers": (2.0, "ripgrep"),
    "rename + callers": (3.0, "ripgrep"),
    "key + definition": (1.0, "edit + callers"),
    "key + references": (1.0, "edit + callers"),
}
NEW_FUNCTION = {".py": "def probe{}(): pass", ".go": "func probe{}() {{}}", ".js": "function probe{}() {{}}"}


@dataclass
class Cost:
    seconds: float
    megabytes: float


def once(repo: Path, command: list[str]) -> Cost:
    start = time.perf_counter()
    child = subprocess.Popen(
        command, cwd=repo, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    )
    printed = child.stdout.read() if child.stdout else b""
    _, status, usage = os.wait4(child.pid, 0)
    seconds = time.perf_counter() - start
    if status != 0 or not printed:
        raise ProductError(f"`{' '.join(command[1:])}` failed or printed nothing")
    return Cost(seconds, usage.ru_maxrss / 1024)


def median(repo: Path, command: list[str], runs: int, before: Callable[[], object] = lambda: None) -> Cost:
    costs = []
    for _ in range(runs + 1):
        before()
        costs.append(once(repo, command))
    return Cost(statistics.median(c.seconds for c in costs[1:]), max(c.megabytes for c in costs))


def in_turn_with_parsing(repo: Path, command: list[str], turns: int, before: Callable[[], object]) -> tuple[Cost, Cost]:
    """Parsing alone, and the command. The machine's speed drifts, so they take turns, and the middle turn counts."""
    floor, costs = [parse_floor()], []
    for _ in range(turns):
        before()
        costs.append((once(repo, floor), once(repo, command)))
    costs.sort(key=lambda turn: turn[1].seconds / turn[0].seconds)
    parsing, cost = costs[turns // 2]
    return parsing, Cost(cost.seconds, max(cost.megabytes for _, cost in costs))


def in_new_worktree(repo: Path, product: Product, command: list[str], turns: int) -> tuple[Cost, Cost]:
    """Parsing alone, and the first command in a new worktree of an indexed checkout."""
    worktree = repo.with_name("worktree")
    git = ["git", "-c", "user.name=bench", "-c", "user.email=bench@example.test", "-c", "gc.auto=0"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-q", "-m", "Add the corpus"]):
        subprocess.run([*git, *step], cwd=repo, check=True)
    product.run(repo, "build")

    def add_worktree() -> None:
        shutil.rmtree(worktree, ignore_errors=True)
        subprocess.run([*git, "worktree", "add", "-q", "-f", "--detach", worktree], cwd=repo, check=True)

    return in_turn_with_parsing(worktree, command, turns, add_worktree)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", help="corpora (default: all that name a probe symbol)")
    parser.add_argument("--turns", type=int, default=5, help="how often to build (default: 5)")


def parse_floor() -> str:
    crate = CACHE / "parse-floor"
    (crate / "src").mkdir(parents=True, exist_ok=True)
    for part in ("src/main.rs", "Cargo.toml"):
        source, copy = Path(__file__).parent / "floor" / part, crate / part
        if not copy.exists() or not filecmp.cmp(source, copy, shallow=False):
            shutil.copyfile(source, copy)
    subprocess.run(["cargo", "build", "--release", "--quiet", "--target-dir", "target"], cwd=crate, check=True)
    return str(crate / "target/release/parse-floor")


def measure(repo: Path, product: Product, turns: int, path: str, symbol: str) -> dict[str, Cost]:
    probe, edits = repo / path, itertools.count()

    def edit() -> None:
        added = NEW_FUNCTION[probe.suffix].format(next(edits))
        probe.write_bytes(b"\n" + probe.read_bytes() + f"\n{added}\n".encode())

    def forget_index() -> None:
        shutil.rmtree(repo / ".ctxgraph", ignore_errors=True)

    def rename_and_back() -> None:
        text = probe.read_bytes()
        probe.write_bytes(text.replace(symbol.encode(), b"Renamed"))
        product.run(repo, "info")
        probe.write_bytes(text)

    callers = [str(product.binary), "callers", f"{path}::{symbol}"]
    query = [str(product.binary), "query", f"{symbol} error handling"]
    time.sleep(2)  # freshly copied files are too young for their timestamps to be trusted
    parsing, build = in_turn_with_parsing(repo, query, turns, forget_index)  # from nothing to a first search result
    costs = {
        "parse only": parsing,
        "build": build,
        "ripgrep": median(repo, ["rg", "-nw", symbol, "."], 15),
        "callers": median(repo, callers, 15),
        "query": median(repo, query, 15),
    }
    answer = product.run(repo, *callers[1:])
    costs["rename + callers"] = median(repo, callers, 5, rename_and_back)
    if product.run(repo, *callers[1:]) != answer:
        raise ProductError(f"the callers of {symbol} did not come back after a rename was undone")
    costs["edit + callers"] = median(repo, callers, 9, edit)
    costs |= after_keystrokes(repo, product, path, symbol)
    # Its ratio is to the parsing of its own turns, so its time is scaled to that of the first row.
    parsing_then, first = in_new_worktree(repo, product, callers, turns)
    costs["new worktree"] = Cost(first.seconds / parsing_then.seconds * parsing.seconds, first.megabytes)
    return costs


def after_keystrokes(repo: Path, product: Product, path: str, symbol: str) -> dict[str, Cost]:
    """The same edit in an unsaved buffer of the language server. Its memory is not measured."""
    probe, edits = repo / path, itertools.count(1000)
    text = probe.read_text("utf-8")
    line = json.loads(product.run(repo, "--json", "callers", f"{path}::{symbol}"))["symbol"]["line"] - 1
    column = text.split("\n")[line].encode().index(symbol.encode())
    costs = {}
    with editing(product, repo, path) as editor:
        for method in ("definition", "references"):
            seconds = []
            for _ in range(10):
                text, line = f"\n{text}\n{NEW_FUNCTION[probe.suffix].format(next(edits))}\n", line + 1
                start = time.perf_counter()
                editor.set_text(text)
                editor.ask(method, line, column)
                seconds.append(time.perf_counter() - start)
            costs[f"key + {method}"] = Cost(statistics.median(seconds[1:]), 0)
    return costs


def run(args: argparse.Namespace, product: Product, corpora: Corpora) -> list[str]:
    if not shutil.which("rg"):
        return ["ripgrep is not installed"]
    shortfalls = []
    for name in args.names or corpora.having("probe"):
        with corpora.copy(name) as repo:
            product.run(repo, "--version")
            costs = measure(repo, product, args.turns, *corpora.specs[name]["probe"].split("::"))
        print(name)
        for label, cost in costs.items():
            memory = f"{cost.megabytes:.0f} MB" if cost.megabytes else ""
            row = f"  {label:17}{cost.seconds * 1000:9.1f} ms{memory:>10}"
            if label in TARGETS:
                target, baseline = TARGETS[label]
                ratio = cost.seconds / costs[baseline].seconds
                row += f"{ratio:8.2f} x {baseline}"
                if ratio > target:
                    shortfalls.append(f"{name} {label} {ratio:.2f} x {baseline} > {target}")
            print(row)
        if costs["build"].megabytes > (limit := corpora.specs[name]["build_megabytes"]):
            shortfalls.append(f"{name} build {costs['build'].megabytes:.0f} MB > {limit}")
    return shortfalls
