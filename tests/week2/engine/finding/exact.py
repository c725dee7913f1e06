"""Take the script from where it must be, with no search: a handout checks just that file."""

import difflib
from pathlib import Path

from ..shared.files import File, Folder, as_script, confine, scan, walk
from .gathering import Gathered, gather
from .names import base_name

NEAR_DEPTH = 4  # Of the folders that are searched beside a script that is already found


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
