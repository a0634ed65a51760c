"""Measures a ctxgraph binary on real code. README.md explains each measure."""

import argparse
import shutil
import sys
from pathlib import Path

import accuracy
import cases
import churn
import outline
import proportion
import retrieval
import routes
import runtime
import speed
import tokens
import uses
from corpora import Corpora
from product import Product, ProductError

MEASURES = {
    "accuracy": accuracy,
    "cases": cases,
    "churn": churn,
    "outline": outline,
    "proportion": proportion,
    "retrieval": retrieval,
    "routes": routes,
    "runtime": runtime,
    "speed": speed,
    "tokens": tokens,
    "uses": uses,
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 tests/bench", description=__doc__)
    parser.add_argument("--bin", default="target/release/ctxgraph", help="the binary to measure")
    parser.add_argument("--data", type=Path, default=Path(__file__).parent / "data", help="corpora, truth and cases")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("corpus", help="download a corpus and print its folder").add_argument("name")
    for name, module in MEASURES.items():
        module.add_arguments(commands.add_parser(name, help=module.__doc__))
    args = parser.parse_args()

    corpora = Corpora(args.data)
    for name in [args.name] if args.command == "corpus" else getattr(args, "names", []):
        if name not in corpora.specs:
            parser.error(f"no corpus is called {name!r}; there are {', '.join(corpora.specs)}")
    if args.command == "corpus":
        print(corpora.folder(args.name))
        return 0
    product = Product(Path(shutil.which(args.bin) or args.bin).resolve())
    try:
        shortfalls = MEASURES[args.command].run(args, product, corpora)
    except ProductError as error:
        shortfalls = [str(error)]
    print("SHORT: " + "; ".join(shortfalls) if shortfalls else "ok")
    return 1 if shortfalls else 0


if __name__ == "__main__":
    sys.exit(main())
