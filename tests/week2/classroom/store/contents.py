"""Tell, without keeping them, whether some bytes, a line or a value are as they were."""

import dataclasses
import hashlib
import zlib
from collections.abc import Mapping, Set

from ...model import Answer


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def checksum(line: str) -> int:
    return zlib.crc32(line.rstrip().encode(errors="backslashreplace"))


def fingerprint(value: object) -> str:
    return hashlib.sha256(ascii(spelled_out(value)).encode()).hexdigest()[:20]


def spelled_out(value: object) -> object:
    """Return value in a form whose repr leaves nothing out, and is the same in every process."""
    if isinstance(value, Answer):
        return "Answer", str(value), value.core
    if isinstance(value, type):
        return value.__name__
    if isinstance(value, bytes):
        return hashlib.sha256(value).digest()
    if dataclasses.is_dataclass(value):
        parts = {one.name: getattr(value, one.name) for one in dataclasses.fields(value)}
        return type(value).__name__, spelled_out(parts)
    if isinstance(value, Mapping):
        return "Mapping", [spelled_out(item) for item in value.items()]
    if isinstance(value, Set):
        return "Set", sorted(ascii(spelled_out(item)) for item in value)
    if isinstance(value, list | tuple):
        return type(value).__name__, list(map(spelled_out, value))
    return value
