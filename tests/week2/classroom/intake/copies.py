"""Name the copies in code/ so that every system takes them, as teachers sync that folder."""

from collections.abc import Mapping
from os.path import splitext
from pathlib import PurePosixPath

from ...engine.finding.names import base_name, free_name
from ...engine.shared.files import WINDOWS_PATH_BYTES, suits_windows
from ...engine.shared.text import visible
from ..sites.names import place_of, portable_name

STEM_BYTES = 100


def with_portable_names(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Return files, with no two in each other's way where capitals do not count."""
    copies = {}
    is_folder: dict[str, bool] = {}  # Of each place that is taken
    for path in sorted(files, key=lambda path: (not suits_windows(path), path != path.lower())):
        name = "/".join(portable_name(part, WINDOWS_PATH_BYTES) for part in path.split("/"))
        parents = [str(parent) for parent in PurePosixPath(place_of(name)).parents]
        is_blocked = not all(is_folder.get(parent, True) for parent in parents)
        if is_blocked or len(visible(path).encode()) > WINDOWS_PATH_BYTES:
            stem, suffix = splitext(base_name(path))
            name = portable_name(portable_name(stem, STEM_BYTES) + suffix, WINDOWS_PATH_BYTES)
            parents = []
        name = free_name(name, lambda name: place_of(name) in is_folder)
        is_folder.update(dict.fromkeys(parents, True) | {place_of(name): False})
        copies[name] = files[path]
    return copies
