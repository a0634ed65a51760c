"""Does a task's text lead to the files that the project's own maintainers changed for it?"""

import argparse
import json
from pathlib import Path

from corpora import Corpora
from product import Product

RANKS = (1, 5, 10)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", help="corpora (default: all that have a target)")
    parser.add_argument("--tasks", type=Path, metavar="DIR", help="a folder with a CORPUS.jsonl for each corpus")
    parser.add_argument("--depth", default="2", metavar="N", help="steps through the graph; 0 ranks by text alone")


def run(args: argparse.Namespace, product: Product, corpora: Corpora) -> list[str]:
    shortfalls = []
    folder = args.tasks or corpora.data / "tasks"
    for name in args.names or corpora.having("retrieval_targets"):
        file = folder / f"{name}.jsonl"
        lines = file.read_text(encoding="utf-8").splitlines() if file.is_file() else []
        tasks = [json.loads(line) for line in lines if line.strip()]
        if not tasks:
            raise SystemExit(
                f"no tasks for {name} in {file}. None come with the project: give a folder with --tasks "
                "(tests/bench/README.md describes the format)"
            )
        ranks = []
        with corpora.copy(name) as repo:
            product.run(repo, "build")
            for task in tasks:
                flags = ["--json", "--max", "200", "--depth", args.depth]
                results = json.loads(product.run(repo, "query", *flags, "--", task["task"]))
                files = list(dict.fromkeys(result["path"] for result in results["results"]))
                ranks.append(next((rank for rank, path in enumerate(files, 1) if path in task["files"]), 0))
        figures = {f"top{k}": 100 * sum(0 < rank <= k for rank in ranks) / len(ranks) for k in RANKS}
        figures["mrr"] = 100 * sum(1 / rank for rank in ranks if rank) / len(ranks)
        print(f"{name}: {len(tasks)} tasks", *(f"{figure} {value:.1f}" for figure, value in figures.items()), sep="  ")
        for figure, target in corpora.specs[name].get("retrieval_targets", {}).items():
            if figures[figure] < target:
                shortfalls.append(f"{name} {figure} {figures[figure]:.1f} < {target}")
    return shortfalls
