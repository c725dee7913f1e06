"""Take from a student's folder the files for a run, and say why any cannot be had."""

import difflib
import re
import sys
from collections import deque
from collections.abc import Callable, Collection, Iterator
from itertools import islice
from pathlib import Path

from ..shared.files import (
    ITSELF,
    MOST_BYTES,
    File,
    Folder,
    LeftOut,
    Refused,
    Unread,
    as_script,
    confine,
    is_legal,
    scan,
    walk,
)
from .names import base_name

NEAR_DEPTH = 4  # Of the folders that are searched beside a script that is already found
MOST_FILES = 10_000

# What a file manager or an editor leaves behind, which must not make old work look new
LITTER = re.compile(r"(?i)\.DS_Store|\._.*|\..*\.sw.|\.[~#].*|Thumbs\.db|desktop\.ini|Icon\r")


class Gathered(dict[str, bytes]):
    """The files for a run. Dropped has a sentence on each that should be among them, and is not."""

    def __init__(self) -> None:
        self.dropped: list[str] = []


def is_hidden_file(path: str, node: LeftOut) -> bool:
    return base_name(path).startswith(".") and isinstance(node.peek(), File)


def handed_in(
    folder: Folder, wants: Callable[[str, LeftOut], bool] = is_hidden_file
) -> Iterator[tuple[str, File]]:
    """Yield the files with their paths, the near ones first, and an archive as the file that it is.

    Wants says which of the entries that a search skips belong to the work.
    """
    pending = deque(folder.items())
    while pending:
        path, node = pending.popleft()
        if LITTER.fullmatch(base_name(path)):
            continue
        if isinstance(node, dict) and isinstance(archive := node.get(ITSELF), LeftOut):
            node = archive.peek()
        elif isinstance(node, LeftOut):
            node = node.peek() if isinstance(node, Unread) or wants(path, node) else {}
        if isinstance(node, dict):
            pending += [(f"{path}/{name}", inner) for name, inner in node.items()]
        else:
            yield path, node


def gather(script: str, file: File, folder: Folder) -> Gathered:
    """Return a file under the script's name, with its neighbors. Raise if it cannot be read."""
    neighbors = {name: node for name, node in folder.items() if name != script and node is not file}
    return read_within_limits(handed_in({script: file, **neighbors}), [script])


def read_within_limits(found: Iterator[tuple[str, File]], needed: Collection[str]) -> Gathered:
    """Read the needed files, or raise. Then the small ones come first, so a limit costs few."""
    files, room, taken = Gathered(), MOST_BYTES, set()
    near = sorted(islice(found, MOST_FILES), key=lambda item: (item[0] not in needed, item[1].size))
    if beyond := next(found, None):
        files.dropped.append(f"{beyond[0]} is past the {MOST_FILES:,} files that the checks get")
    for path, file in near:
        place = path if sys.platform == "linux" else path.casefold()
        if file.trouble and not isinstance(file, Refused):
            files.dropped.append(f"{path} {file.trouble}")
        elif file.size > room:
            files.dropped.append(f"{path} is past the {MOST_BYTES >> 20} MB that the checks get")
        elif place in taken or not is_legal(path, sys.platform):
            files.dropped.append(f"{path} has a name that this system cannot write")
        else:
            try:
                files[path] = file.read()
            except OSError as error:
                if path in needed:
                    raise
                files.dropped.append(f"{path} cannot be read ({error.strerror or error})")
            room -= file.size
            taken.add(place)
    return files


def scan_beside(directory: Path) -> Folder:
    return confine(scan(directory, NEAR_DEPTH))


def take_script(directory: Path, script: str) -> tuple[Gathered, str]:
    """Return the files for a run and, if the script is not among them, why."""
    folder = scan_beside(directory)
    file = folder.get(script)
    if isinstance(file, File):
        if trouble := as_script(file).trouble:
            return Gathered(), f"{script} {trouble}"
        return gather(script, file, folder), ""
    paths = {base_name(path).lower(): path for path, _ in reversed(list(walk(folder)))}
    near = difflib.get_close_matches(script, paths, n=1, cutoff=0.7)
    near = near or [name for name in paths if name.endswith(".py")]
    nearest = f"; the nearest is {paths[near[0]]}" if near else ""
    return Gathered(), f"{script} is missing{nearest}"
