"""Tell, without keeping them, whether some bytes or a line are those that were written."""

import hashlib
import zlib


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def checksum(line: str) -> int:
    return zlib.crc32(line.rstrip().encode(errors="backslashreplace"))
