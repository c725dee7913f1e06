"""Keep records in SQLite as JSON. A file is written as the hash of its bytes, which are a blob."""

import io
import json
import sqlite3
import threading
from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from enum import Enum
from functools import cache
from pathlib import Path
from types import UnionType
from typing import IO, Any, TypeVar, get_args, get_origin

from ...engine.shared.files import File, Folder, LeftOut
from ...model import Check
from .contents import digest

MOST_BYTES = 500 * 1024**2  # Of one hand-in
PART_BYTES = 4 * 1024**2  # SQLite holds several copies of what it writes or reads
NOT_KEPT = (".git", ".venv")

Record = TypeVar("Record")
Entry = tuple[list[str], int, File | None]


class Database:
    """Threads may share it."""

    def __init__(self, path: Path) -> None:
        self.path, self.lock = path, threading.Lock()
        self.connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)

    def execute(self, statement: str, *values: object) -> list[Any]:
        with self.lock:
            return self.connection.execute(statement, values).fetchall()

    def dump(self, record: object) -> str:
        return json.dumps(record, default=self.encode)

    def load(self, kind: type[Record], query: str, *values: object) -> list[Record]:
        """Return the records. Fields that they have lost are dropped, and new ones get defaults."""
        try:
            return [self.decode(kind, json.loads(text)) for (text,) in self.execute(query, *values)]
        except (ValueError, TypeError, KeyError) as error:
            raise sqlite3.DatabaseError(f"a record cannot be read: {error}") from error

    def keep(self, file: File) -> File:
        """Return file as one that is read from the store, and so takes no memory."""
        return self.decode_file(self.encode_file(file))

    def encode(self, record: Any) -> dict[str, Any]:
        if isinstance(record, File):
            return self.encode_file(record)
        if isinstance(record, Check):
            record = replace(record, cases=[])
        return {one.name: getattr(record, one.name) for one in fields(record)}

    def decode(self, kind: Any, data: Any) -> Any:
        origin, args = get_origin(kind), get_args(kind)
        if data is None:
            return None
        if origin is UnionType:
            return self.decode(args[0], data)
        if origin in (list, tuple):
            return origin(self.decode(args[0], item) for item in data)
        if origin is Mapping:
            return {key: self.decode(args[1], item) for key, item in data.items()}
        if origin is dict:
            return self.decode_folder(data)
        if kind is File:
            return self.decode_file(data)
        if isinstance(kind, type) and is_dataclass(kind):
            kinds = kinds_of(kind)
            known = (name for name in data if name in kinds)
            return kind(**{name: self.decode(kinds[name], data[name]) for name in known})
        return kind(data) if issubclass(kind, Enum) else data

    def put_blob(self, data: bytes) -> str:
        key = digest(data)
        self.execute("INSERT OR IGNORE INTO blob VALUES (?, ?)", key, data)
        return key

    def get_blob(self, key: str) -> bytes:
        for (data,) in self.execute("SELECT data FROM blob WHERE hash = ?", key):
            if digest(data) == key:
                return bytes(data)
        raise sqlite3.DatabaseError("a file in it is not as it was stored")

    def encode_file(self, file: File) -> dict[str, Any]:
        about = {"path": file.path, "size": file.size}
        if file.trouble:
            return about | {"trouble": file.trouble}
        try:
            data = file.read()
        except OSError as error:
            return about | {"error": str(error)}
        if len(data) <= PART_BYTES:
            return about | {"hash": self.put_blob(data)}
        parts = (data[at : at + PART_BYTES] for at in range(0, len(data), PART_BYTES))
        return about | {"hash": digest(data), "parts": list(map(self.put_blob, parts))}

    def decode_file(self, about: Mapping[str, Any]) -> File:
        def open_file() -> IO[bytes]:
            if "error" in about:
                raise OSError(about["error"])
            stream = io.BytesIO()
            if "hash" in about:
                stream.writelines(map(self.get_blob, about.get("parts", [about["hash"]])))
            return io.BytesIO(stream.getvalue())  # One that is made so is read without a copy

        return File(about["path"], about["size"], open_file, about.get("trouble", ""))

    def encode_folder(self, folder: Folder) -> list[dict[str, Any]]:
        """Keep as much as a hand-in may have: hidden files last, and else the small ones first."""
        entries: list[dict[str, Any]] = []
        room = MOST_BYTES
        for names, hidden, file in sorted(flatten(folder), key=urgency):
            if file and not file.trouble:
                room -= file.size
                if room < 0:
                    trouble = f"is past the {MOST_BYTES // 1024**2} MB that a hand-in may have"
                    file = replace(file, trouble=trouble)
            entries.append({"names": names, "hidden": hidden, "file": file and self.encode(file)})
        return sorted(entries, key=lambda entry: entry["names"])

    def decode_folder(self, entries: list[dict[str, Any]]) -> Folder:
        root: Folder = {}
        nodes: dict[tuple[str, ...], Any] = {(): root}
        for entry in entries:
            for depth, name in enumerate(entry["names"], start=1):
                path = tuple(entry["names"][:depth])
                if path not in nodes:
                    is_file = entry["file"] and depth == len(entry["names"])
                    node = nodes[path] = self.decode_file(entry["file"]) if is_file else {}
                    nodes[path[:-1]][name] = hide(node) if depth == entry["hidden"] else node
        return root


@cache
def kinds_of(kind: type) -> dict[str, Any]:
    return {one.name: one.type for one in fields(kind)}


def hide(node: File | Folder) -> LeftOut:
    return LeftOut(peek=lambda: node)


def flatten(folder: Folder, parents: tuple[str, ...] = (), hidden: int = 0) -> list[Entry]:
    """Return each file, or None for an empty folder, with the names on the way to it.

    Hidden counts which of those names is hidden, if one is. What tools made is left out.
    """
    entries: list[Entry] = []
    for name, node in folder.items():
        names, own = (*parents, name), hidden
        if isinstance(node, LeftOut):
            if not name.startswith(".") or name in NOT_KEPT:
                continue
            node, own = node.peek(), hidden or len(names)
        if isinstance(node, File):
            entries.append((list(names), own, node))
        else:
            entries += flatten(node, names, own) or [(list(names), own, None)]
    return entries


def urgency(entry: Entry) -> tuple[bool, int]:
    _, hidden, file = entry
    return bool(hidden), file.size if file else 0
