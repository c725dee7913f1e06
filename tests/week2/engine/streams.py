"""The files that a case's process shares with its checker. They have no names to be deleted by."""

import io
import os
import sys
import tempfile
from contextlib import ExitStack, suppress
from typing import IO

if sys.platform != "win32":
    import fcntl

OUTPUT_BYTES = 64 * 1024
NOTES_BYTES = 2 * 1024**2


class Streams(ExitStack):
    """Standard input, output and error, and the notes, which begin with the request."""

    def __init__(self, typed: bytes, request: bytes) -> None:
        super().__init__()
        self.request_bytes = len(request)
        try:
            self.stdin, self.stdout = self.open(typed), self.open(b"")
            self.stderr, self.notes = self.open(b""), self.open(request)
        except OSError:
            self.close()
            raise

    def open(self, data: bytes) -> int:
        file = self.enter_context(unnamed_file())
        while data:
            data = data[file.write(data) :]
        file.seek(0)
        if sys.platform != "win32":
            fcntl.fcntl(file, fcntl.F_SETFL, os.O_APPEND)
        return file.fileno()

    def is_flooded(self) -> bool:
        return size(self.stdout) + size(self.stderr) > OUTPUT_BYTES

    def has_notes(self) -> bool:
        return size(self.notes) > self.request_bytes

    def read_output(self) -> tuple[bytes, bytes]:
        return read(self.stdout, 0, OUTPUT_BYTES + 1), read(self.stderr, 0, OUTPUT_BYTES + 1)

    def read_notes(self) -> bytes:
        return read(self.notes, self.request_bytes, NOTES_BYTES)


def unnamed_file() -> IO[bytes]:
    """Return an empty file. On Linux it is in memory, which is faster, and safe on a full disk."""
    if sys.platform == "linux":
        with suppress(OSError, AttributeError):  # An old kernel, or a Python built for one
            return io.FileIO(os.memfd_create("week2"), "r+")
    return tempfile.TemporaryFile(buffering=0)


def size(descriptor: int) -> int:
    return os.fstat(descriptor).st_size


def read(descriptor: int, start: int, most: int) -> bytes:
    """Read a part of a file. The process shares the position, so it must have ended."""
    length = min(most, size(descriptor) - start)
    if length <= 0:
        return b""
    os.lseek(descriptor, start, os.SEEK_SET)
    return os.read(descriptor, length)
