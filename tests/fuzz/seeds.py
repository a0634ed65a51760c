"""Fills `corpus/TARGET/` with first inputs for each target, from the project's own fixtures."""

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
FILE = re.compile(r"^```\w+ (\S+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
MANIFEST = re.compile(r"\.(json|jsonc|toml|ya?ml|mod|work|cfg|xml|gradle|kts)$|\.config\.|setup\.py$|rc$")


def repositories() -> Iterator[dict[str, str]]:
    for fixture in sorted(ROOT.glob("tests/fixtures/*/*.md")):
        for section in fixture.read_text().split("\n## "):
            yield dict(FILE.findall(section))
    for case in sorted(ROOT.glob("tests/bench/data/cases/*/")):
        files = (file for file in case.rglob("*") if file.is_file() and file.name != "expect.txt")
        yield {file.relative_to(case).as_posix(): file.read_text(errors="replace") for file in files}


def seeds() -> Iterator[tuple[str, str]]:
    for files in repositories():
        whole = "".join(f"--- {path}\n{text}" for path, text in files.items())
        yield "projects", whole
        if any(map(MANIFEST.search, files)):
            yield "manifests", whole
        for path, text in files.items():
            suffix = path.rpartition(".")[2]
            yield "templates" if suffix in ("vue", "svelte", "html") else "respelling", f"{suffix}\n{text}"
        yield from (("jsdoc", doc) for doc in re.findall(r"/\*\*(.*?)\*/", whole, re.DOTALL))
        yield from (("templates", f"ts\n{text}") for text in re.findall(r"template: `(.*?)`", whole, re.DOTALL))
        yield from (("urls", url) for url in re.findall(r"""["'`]([^"'`\s]*[/<{][^"'`\s]*)["'`]""", whole))
    for sample in re.findall(r'^ +"(.*)",$', (ROOT / "languages/src/tests/newer_syntax.rs").read_text(), re.MULTILINE):
        for suffix in ("py", "go", "tsx"):
            yield "respelling", suffix + "\n" + sample.replace(r"\n", "\n").replace(r"\"", '"')


for target, seed in seeds():
    folder = HERE / "corpus" / target
    folder.mkdir(parents=True, exist_ok=True)
    (folder / hashlib.sha256(seed.encode()).hexdigest()[:16]).write_text(seed)
