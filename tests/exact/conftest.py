"""A temporary repository in which tests run the binary that CTXGRAPH_BIN names."""

import json
import os
import subprocess
import textwrap
from pathlib import Path

import pytest

BINARY = str(Path(os.environ["CTXGRAPH_BIN"]).resolve())


class Repo:
    def __init__(self, root):
        self.root = root
        (root / ".ctxgraph").mkdir(parents=True)

    def write(self, files):
        for path, text in files.items():
            (self.root / path).parent.mkdir(parents=True, exist_ok=True)
            (self.root / path).write_text(textwrap.dedent(text).lstrip("\n"))

    def replace(self, path, old, new):
        text = (self.root / path).read_text()
        assert old in text
        (self.root / path).write_text(text.replace(old, new))

    def run(self, *args, code=0, env=None):
        """Gives stdout, or stderr if it is meant to fail."""
        env = {**os.environ, **(env or {})}
        done = subprocess.run([BINARY, *args], cwd=self.root, env=env, capture_output=True, text=True, check=False)
        assert done.returncode == code, done.stdout + done.stderr
        return done.stderr if code else done.stdout

    def edges(self):
        """The confidence of each edge, by "kind source -> target", with ids that lack their kind."""
        rows = map(json.loads, self.run("export").splitlines())
        return {
            f"{row['kind']} {row['source'].partition(':')[2]} -> {row['target'].partition(':')[2]}": row["confidence"]
            for row in rows
            if row["type"] == "edge"
        }


@pytest.fixture
def repo(tmp_path):
    return Repo(tmp_path / "repo")
