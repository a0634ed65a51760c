"""The instructions that each function takes must grow no faster than the input."""

import argparse
import re
import shutil
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from os import environ
from pathlib import Path

from corpora import Corpora
from product import Product, ProductError

SHAPES = Path(__file__).parents[1] / "e2e/limits/shapes"

# Twice the input takes twice the work, and a square takes four times.
MOST_GROWTH = 3.2
# The instructions for each pair of items below which a function is passed over.
LEAST_PER_PAIR = 4


@dataclass
class Shape:
    """`tests/e2e/limits/proportion.rs` describes the form."""

    title: str
    commands: list[list[str]]
    text: str

    def write(self, root: Path, size: int) -> None:
        def repeated(part: re.Match[str]) -> str:
            return "".join(
                part[1].replace("$next", str(i + 1)).replace("$half", str(i // 2)).replace("$i", str(i))
                for i in range(size)
            )

        text = re.sub("«(.*?)»", repeated, self.text, flags=re.DOTALL).replace("$n", str(size))
        (root / ".ctxgraph").mkdir(parents=True)
        for file in re.split("^--- ", text, flags=re.MULTILINE)[1:]:
            path, _, contents = file.partition("\n")
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_text(contents)


def shapes() -> Iterator[Shape]:
    for file in sorted(SHAPES.glob("*.txt")):
        for section in re.split("^## ", file.read_text(), flags=re.MULTILINE)[1:]:
            head, _, text = section.partition("\n")
            commands = [line.split() for line in re.findall(r"^\? (.*)", text, re.MULTILINE)]
            yield Shape(f"{file.stem}: {head.rpartition(':')[0]}", [["build"], *commands], text)


def instructions(product: Product, root: Path, command: list[str]) -> Counter[str]:
    """By function, without those of the functions that it calls."""
    counts = root.with_suffix(".counts")
    valgrind = ["valgrind", "--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={counts}"]
    env = {**environ, "RAYON_NUM_THREADS": "1"}
    done = subprocess.run([*valgrind, product.binary, *command], cwd=root, env=env, capture_output=True, check=False)
    if done.returncode != 0:
        raise ProductError(f"`{' '.join(command)}` exited {done.returncode}: {done.stderr.decode()[-600:]}")
    found: Counter[str] = Counter()
    function = ""
    for line in counts.read_text().splitlines():
        if line.startswith("fn="):
            function = line[3:]
        elif line[:1].isdigit():
            found[function] += int(line.split()[1])
    return found


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("words", nargs="*", help="only the shapes whose title holds one of these")
    parser.add_argument("--size", type=int, default=300, help="each shape is made in this size and in twice this")


def run(args: argparse.Namespace, product: Product, _: Corpora) -> list[str]:
    if not shutil.which("valgrind"):
        raise ProductError("this needs valgrind")
    shortfalls = []
    for shape in shapes():
        if args.words and not any(word in shape.title for word in args.words):
            continue
        with tempfile.TemporaryDirectory() as folder:
            roots = [Path(folder, "small"), Path(folder, "large")]
            shape.write(roots[0], args.size)
            shape.write(roots[1], 2 * args.size)
            for command in shape.commands:
                small, large = (instructions(product, root, command) for root in roots)
                pairs = (2 * args.size) ** 2
                squares = [
                    (name, count)
                    for name, count in large.most_common()
                    if count > max(MOST_GROWTH * small[name], LEAST_PER_PAIR * pairs)
                ]
                growth, per_pair = large.total() / small.total(), sum(count for _, count in squares) / pairs
                print(f"{growth:4.1f} x  {per_pair:6.0f} a pair  {shape.title}, `{command[0]}`", flush=True)
                for name, count in squares[:4]:
                    print(f"{count / pairs:14.0f} in {name[:150]}", flush=True)
                if squares:
                    shortfalls.append(f"{shape.title}, `{command[0]}`")
    return shortfalls
