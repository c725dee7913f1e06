"""The folder that a runner's cases run in. Only what has changed is laid out again."""

import errno
import os
import shutil
import stat
import sys
import tempfile
import time
from collections.abc import Mapping, Set
from contextlib import suppress
from dataclasses import dataclass, field

from ..shared.files import is_legal
from .cleanup import delete, is_folder, remove

DISK_BYTES = 20 * 1024**2
ENTRY_BYTES = 4096  # What a file or folder counts for, on top of its content
MOST_DEPTH = 110  # Of folders. A submission's own paths are too short to get there.
LEAST_FREE_BYTES = 256 * 1024
AGE_SECONDS = 60
READ_BYTES = 1024**2

# Errors that are down to a file's name: taken by another, too long, or not allowed
NAME_ERRORS = {
    errno.EEXIST,
    errno.EILSEQ,
    errno.EINVAL,
    errno.EISDIR,
    errno.ENAMETOOLONG,
    errno.ENOENT,
    errno.ENOTDIR,
}


@dataclass
class Survey:
    """What a folder holds: for each path, the mode, size and time of the last write."""

    entries: dict[str, tuple[int, int, int]] = field(default_factory=dict)
    size: int = 0


class Scratch:
    """A temporary folder, root, with the program's working folder, home, inside it."""

    def __init__(self) -> None:
        self.root = os.path.realpath(tempfile.mkdtemp(prefix="week2-"))
        self.home = os.path.join(self.root, "work")
        self.contents: tuple[Mapping[str, bytes], Mapping[str, bytes]] | None = None
        self.files: dict[str, bytes] = {}  # Those that home still has as they were written
        self.laid_out = Survey()
        try:
            os.mkdir(self.home)
            self.made = os.lstat(self.home)
        except OSError:
            self.close()
            raise

    def close(self) -> None:
        remove(self.root)

    def lay_out(self, needed: Mapping[str, bytes], others: Mapping[str, bytes]) -> None:
        """Have home hold the needed files, and those of the others that fit in beside them."""
        if self.contents == (needed, others):
            return
        wanted = {**needed, **others, **needed}  # The needed ones come first, and prevail
        names = wanted.keys() | self.files.keys()
        self.discard({top_of(name) for name in names if wanted.get(name) != self.files.get(name)})
        for name, data in wanted.items():
            try:
                if name not in self.files:
                    self.write(name, data)
                    self.files[name] = data
            except OSError as error:
                # Windows denies access to a file whose name a folder has
                is_taken = os.path.isdir(os.path.join(self.home, name))
                if name in needed or (error.errno not in NAME_ERRORS and not is_taken):
                    raise
        self.laid_out = self.survey(sys.maxsize)
        found = sum(stat.S_ISREG(mode) for mode, _, _ in self.laid_out.entries.values())
        if found < len(self.files):
            raise FileNotFoundError("its files were deleted as they were laid out")
        self.contents = (dict(needed), dict(others))

    def write(self, name: str, data: bytes) -> None:
        if not is_legal(name, sys.platform):
            raise OSError(errno.EINVAL, "not a name that a file can have here", name)
        path = os.path.join(self.home, *name.split("/"))
        if "/" in name:
            os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(path, "xb") as file:
            file.write(data)

        # A file's time moves in steps, so only an old one is sure to show a write
        earlier = time.time() - AGE_SECONDS
        os.utime(path, (earlier, earlier))

    def read(self, name: str) -> bytes | None:
        """Return the start of a file that a program wrote. A link out of home does not count."""
        path = os.path.realpath(os.path.join(self.home, name))
        if path.startswith(self.home + os.sep) and os.path.isfile(path):
            with suppress(OSError), open(path, "rb") as file:
                return file.read(READ_BYTES)
        return None

    def clear(self) -> None:
        """Remove all but what was laid out and is untouched, which may be large."""
        changes = self.look().entries.items() ^ self.laid_out.entries.items()
        paths = (path[len(self.home) + 1 :].replace(os.sep, "/") for path, _ in changes)
        self.discard(set(map(top_of, paths)))

    def discard(self, tops: Set[str]) -> None:
        """Remove these entries of home, and any that was not laid out."""
        self.contents = None
        self.files = {name: data for name, data in self.files.items() if top_of(name) not in tops}
        self.require_home()
        os.chmod(self.home, stat.S_IRWXU)
        kept = {name.partition("/")[0] for name in self.files}
        for name in set(os.listdir(self.home)) - kept:
            delete(os.path.join(self.home, name))

    def look(self) -> Survey:
        """Return what home holds now, as far as it takes to see that it is overfull."""
        return self.survey(self.laid_out.size + DISK_BYTES)

    def is_overfull(self, survey: Survey) -> bool:
        return survey.size > self.laid_out.size + DISK_BYTES

    def lacks_files(self, survey: Survey) -> bool:
        return not self.laid_out.entries.keys() <= survey.entries.keys()

    def require_home(self) -> None:
        """Raise if home is deleted or replaced. The warm interpreter is in the old one."""
        if not (os.path.lexists(self.home) and os.path.samestat(self.made, os.lstat(self.home))):
            raise FileNotFoundError("its scratch folder was deleted while it ran")

    def is_disk_full(self) -> bool:
        return shutil.disk_usage(self.root).free < LEAST_FREE_BYTES

    def survey(self, most_bytes: int) -> Survey:
        survey = Survey()
        pending = [(self.home, 0)]
        while pending and survey.size <= most_bytes:
            path, depth = pending.pop()
            with suppress(OSError):  # The program may be changing it, or have locked it
                status = os.lstat(path)
                survey.entries[path] = (status.st_mode, status.st_size, status.st_mtime_ns)
                survey.size += ENTRY_BYTES
                if not is_folder(status):
                    survey.size += status.st_size
                elif depth > MOST_DEPTH:
                    survey.size += DISK_BYTES
                else:
                    pending += [(path + os.sep + name, depth + 1) for name in os.listdir(path)]
        return survey


def top_of(path: str) -> str:
    """Return the entry of home in which a path lies, as a system that ignores capitals sees it."""
    return path.partition("/")[0].casefold()
