"""Speaks to `ctxgraph lsp` as an editor does, with one file open."""

import json
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from product import Product, ProductError


@dataclass
class Editor:
    to_server: IO[bytes]
    from_server: IO[bytes]
    uri: str
    version: int = 0

    def send(self, method: str, params: object, **more: object) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.to_server.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.to_server.flush()

    def request(self, method: str, params: object) -> Any:
        self.send(method, params, id=0)
        while header := self.from_server.readline():
            self.from_server.readline()
            message = json.loads(self.from_server.read(int(header.split(b":")[1])))
            if "method" not in message:
                if not message.get("result"):
                    raise ProductError(f"{method} gave no answer: {message}")
                return message["result"]
        raise ProductError("the language server has ended")

    def set_text(self, text: str) -> None:
        self.version += 1
        document = {"uri": self.uri, "version": self.version}
        self.send("textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": text}]})

    def ask(self, method: str, line: int, column: int) -> Any:
        """Both numbers count from 0, and the column is in bytes."""
        position, context = {"line": line, "character": column}, {"includeDeclaration": False}
        params = {"textDocument": {"uri": self.uri}, "position": position, "context": context}
        return self.request(f"textDocument/{method}", params)


@contextmanager
def editing(product: Product, repo: Path, path: str) -> Iterator[Editor]:
    command = [str(product.binary), "lsp"]
    with subprocess.Popen(command, cwd=repo, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert server.stdin and server.stdout
        editor = Editor(server.stdin, server.stdout, (repo / path).as_uri())
        capabilities = {"general": {"positionEncodings": ["utf-8"]}}
        editor.request("initialize", {"rootUri": repo.as_uri(), "capabilities": capabilities})
        editor.send("initialized", {})
        document = {"uri": editor.uri, "languageId": "", "version": 0, "text": (repo / path).read_text("utf-8")}
        editor.send("textDocument/didOpen", {"textDocument": document})
        yield editor
