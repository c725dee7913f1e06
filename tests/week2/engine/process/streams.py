"""The files that a case's process shares with its checker. They have no names to be deleted by."""

import os
import sys
import tempfile
from contextlib import suppress

from . import libc

if sys.platform != "win32":
    import fcntl

OUTPUT_BYTES = 64 * 1024
NOTES_BYTES = 2 * 1024**2
CLOSE_ON_EXEC = 1  # From linux/memfd.h


class Streams:
    """Descriptors of standard input, output and error, and of the notes after their request."""

    def __init__(self, typed: bytes, request: bytes) -> None:
        self.request_bytes = len(request)
        self.descriptors: list[int] = []
        try:
            for data in (typed, b"", b"", request):
                self.descriptors.append(open_unnamed())
                fill(self.descriptors[-1], data)
        except OSError:
            self.close()
            raise
        self.stdin, self.stdout, self.stderr, self.notes = self.descriptors

    def close(self) -> None:
        for descriptor in self.descriptors:
            os.close(descriptor)

    def is_flooded(self) -> bool:
        return size(self.stdout) + size(self.stderr) > OUTPUT_BYTES

    def has_notes(self) -> bool:
        return size(self.notes) > self.request_bytes

    def read_output(self) -> tuple[bytes, bytes]:
        return read(self.stdout, 0, OUTPUT_BYTES + 1), read(self.stderr, 0, OUTPUT_BYTES + 1)

    def read_notes(self) -> bytes:
        return read(self.notes, self.request_bytes, NOTES_BYTES)


def open_unnamed() -> int:
    """Open an empty file. On Linux it is in memory, which is faster, and safe on a full disk."""
    if sys.platform == "linux":
        with suppress(OSError):  # Conda's Python, for one, has no os.memfd_create
            return libc.find("memfd_create")(b"week2", CLOSE_ON_EXEC)
    with tempfile.TemporaryFile() as file:
        return os.dup(file.fileno())


def fill(descriptor: int, data: bytes) -> None:
    """Write data, to be read from the start. Further writes go to the end."""
    if sys.platform != "win32":
        fcntl.fcntl(descriptor, fcntl.F_SETFL, os.O_APPEND)
    while data:
        data = data[os.write(descriptor, data) :]
    os.lseek(descriptor, 0, os.SEEK_SET)


def size(descriptor: int) -> int:
    return os.fstat(descriptor).st_size


def read(descriptor: int, start: int, most: int) -> bytes:
    """Read a part of a file. The process shares the position, so it must have ended."""
    length = min(most, size(descriptor) - start)
    if length <= 0:
        return b""
    os.lseek(descriptor, start, os.SEEK_SET)
    return os.read(descriptor, length)
