"""Turn records into JSON and back. A file is written as the hash of its bytes."""

import dataclasses
import io
import types
import typing
from collections.abc import Callable, Mapping
from enum import Enum
from functools import cache
from typing import IO, Any, TypeVar, cast

from ...engine.shared.files import File, Folder, LeftOut
from ...model import Check
from .contents import digest

MOST_BYTES = 500 * 1024**2  # Of one hand-in
PART_BYTES = 4 * 1024**2  # SQLite holds several copies of what it writes or reads
NOT_KEPT = (".git", ".venv")

Record = TypeVar("Record")


class Encoder:
    """Put keeps some bytes and returns their hash. Get returns them."""

    def __init__(self, put: Callable[[bytes], str], get: Callable[[str], bytes]) -> None:
        self.put, self.get = put, get

    def encode(self, value: object) -> Any:
        if isinstance(value, File):
            return self.encode_file(value)
        if isinstance(value, Check):
            value = dataclasses.replace(value, cases=[])
        if dataclasses.is_dataclass(value):
            value = {one.name: getattr(value, one.name) for one in dataclasses.fields(value)}
        if isinstance(value, Mapping):
            return {key: self.encode(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return list(map(self.encode, value))
        return value

    def decode(self, kind: type[Record], data: Any) -> Record:
        """Return the record. Fields that it has lost are dropped, and new ones get defaults."""
        return cast(Record, self.decode_as(kind, data))

    def decode_as(self, kind: Any, data: Any) -> object:
        origin, args = typing.get_origin(kind), typing.get_args(kind)
        if data is None:
            return None
        if origin is types.UnionType:
            return self.decode_as(args[0], data)
        if origin in (list, tuple):
            return origin(self.decode_as(args[0], item) for item in data)
        if origin is Mapping:
            return {key: self.decode_as(args[1], item) for key, item in data.items()}
        if origin is dict:
            return self.decode_folder(data)
        if kind is File:
            return self.decode_file(data)
        if isinstance(kind, type) and dataclasses.is_dataclass(kind):
            kinds = kinds_of(kind)
            known = (name for name in data if name in kinds)
            return kind(**{name: self.decode_as(kinds[name], data[name]) for name in known})
        return kind(data) if issubclass(kind, Enum) else data

    def encode_file(self, file: File) -> dict[str, Any]:
        about = {"path": file.path, "size": file.size}
        if file.trouble:
            return about | {"trouble": file.trouble}
        try:
            data = file.read()
        except OSError as error:
            return about | {"error": str(error)}
        if len(data) <= PART_BYTES:
            return about | {"hash": self.put(data)}
        parts = [self.put(data[at : at + PART_BYTES]) for at in range(0, len(data), PART_BYTES)]
        return about | {"hash": digest(data), "parts": parts}

    def decode_file(self, about: Mapping[str, Any]) -> File:
        def open_file() -> IO[bytes]:
            if "error" in about:
                raise OSError(about["error"])
            stream = io.BytesIO()
            if "hash" in about:
                stream.writelines(map(self.get, about.get("parts", [about["hash"]])))
            return io.BytesIO(stream.getvalue())  # One that is made so is read without a copy

        return File(about["path"], about["size"], open_file, about.get("trouble", ""))

    def encode_folder(self, folder: Folder) -> list[dict[str, Any]]:
        """Return an entry for each file and empty folder, and keep as much as a hand-in may have.

        Hidden files come last, and else the small ones first.
        """
        entries = []
        room = MOST_BYTES
        for names, hidden, file in sorted(flatten(folder), key=urgency):
            if file and not file.trouble:
                room -= file.size
                if room < 0:
                    trouble = f"is past the {MOST_BYTES // 1024**2} MB that a hand-in may have"
                    file = dataclasses.replace(file, trouble=trouble)
            entries.append({"names": names, "hidden": hidden, "file": self.encode(file)})
        return sorted(entries, key=lambda entry: entry["names"])

    def decode_folder(self, entries: list[dict[str, Any]], depth: int = 0) -> Folder:
        by_name: dict[str, list[dict[str, Any]]] = {}
        for entry in entries:
            if len(entry["names"]) > depth:
                by_name.setdefault(entry["names"][depth], []).append(entry)

        def decode_entry(own: list[dict[str, Any]]) -> File | Folder:
            first = own[0]
            is_file = first["file"] and len(first["names"]) == depth + 1
            node = (
                self.decode_file(first["file"]) if is_file else self.decode_folder(own, depth + 1)
            )
            return LeftOut(peek=lambda: node) if first["hidden"] == depth + 1 else node

        return {name: decode_entry(own) for name, own in by_name.items()}


@cache
def kinds_of(kind: type) -> dict[str, Any]:
    return {one.name: one.type for one in dataclasses.fields(kind)}


Entry = tuple[list[str], int, File | None]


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
