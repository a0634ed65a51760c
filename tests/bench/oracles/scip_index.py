"""Reads the occurrences of a SCIP index. The numbers are those of the fields in `scip.proto`."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Occurrence:
    """Lines and columns count from 0."""

    path: str
    start: tuple[int, int]
    end: tuple[int, int]
    symbol: str
    defines: bool


@dataclass
class Index:
    tool: str
    documents: dict[str, list[Occurrence]]


def read(file: Path) -> Index:
    index = _fields(file.read_bytes())
    tool = _fields(_fields(index[1][0])[2][0])
    documents: dict[str, list[Occurrence]] = {}
    for document in map(_fields, index[2]):
        path = document[1][0].decode()
        occurrences = (_occurrence(path, _fields(one)) for one in document.get(2, []))
        documents.setdefault(path, []).extend(occurrences)
    return Index(f"{tool[1][0].decode()} {tool[2][0].decode()}", documents)


def _occurrence(path: str, fields: dict[int, list[bytes]]) -> Occurrence:
    line, column, *end = _numbers(fields[1][0])
    end_line, end_column = end if len(end) == 2 else (line, end[0])
    symbol, roles = fields.get(2, [b""])[0].decode(), fields.get(3, [b"\0"])[0]
    return Occurrence(path, (line, column), (end_line, end_column), symbol, defines=bool(roles[0] & 1))


def _fields(message: bytes) -> dict[int, list[bytes]]:
    """The encoded values of each field. SCIP has only numbers and fields with a length."""
    fields: dict[int, list[bytes]] = {}
    at = 0
    while at < len(message):
        key, start = _number(message, at)
        value, at = _number(message, start)
        if key & 7 == 2:
            start, at = at, at + value
        fields.setdefault(key >> 3, []).append(message[start:at])
    return fields


def _numbers(packed: bytes) -> Iterator[int]:
    at = 0
    while at < len(packed):
        value, at = _number(packed, at)
        yield value


def _number(data: bytes, start: int) -> tuple[int, int]:
    value, at = 0, start
    while True:
        value |= (data[at] & 0x7F) << 7 * (at - start)
        at += 1
        if data[at - 1] < 0x80:
            return value, at
