"""Take the script from where it must be, with no search: a handout checks just that file."""

import difflib
from pathlib import Path

from ..shared.files import MOST_SCRIPT_BYTES, File, Folder, confine, scan, walk
from .gathering import Gathered, gather

NEAR_DEPTH = 4  # Of the folders that are searched beside a script that is already found


def scan_beside(directory: Path) -> Folder:
    return confine(scan(directory, NEAR_DEPTH))


def take_script(directory: Path, script: str) -> tuple[Gathered, str]:
    """Return the files for a run and, if the script is not among them, why."""
    folder = scan_beside(directory)
    file = folder.get(script)
    if isinstance(file, File) and not file.trouble and file.size <= MOST_SCRIPT_BYTES:
        return gather(script, file, folder), ""
    return Gathered(), explain_missing(folder, script)


def explain_missing(folder: Folder, script: str) -> str:
    """Return why folder has no usable script, naming a near match if there is one."""
    node = folder.get(script)
    if isinstance(node, File):
        return f"{script} {node.trouble or 'is larger than 10 MB'}"
    paths = {path.rpartition("/")[2].lower(): path for path, _ in reversed(list(walk(folder)))}
    near = difflib.get_close_matches(script, paths, n=1, cutoff=0.7)
    near = near or [name for name in paths if name.endswith(".py")][:1]
    return f"{script} is missing" + (f"; the nearest is {paths[near[0]]}" if near else "")
