"""Name the copies in code/ so that every system takes them, as teachers sync that folder."""

import unicodedata
from collections.abc import Mapping
from itertools import accumulate
from os.path import splitext

from ...engine.finding.names import twin_name
from ...engine.shared.files import WINDOWS_PATH_BYTES, suits_windows
from ...engine.shared.text import visible
from ..sites.names import portable_name

STEM_BYTES = 100


def with_portable_names(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Return files, with no two in each other's way where capitals do not count."""
    copies = {}
    is_folder: dict[str, bool] = {}  # Of each place that is taken
    for path in sorted(files, key=lambda path: (not suits_windows(path), path != path.lower())):
        name = "/".join(portable_name(part, WINDOWS_PATH_BYTES) for part in path.split("/"))
        is_blocked = not all(is_folder.get(place, True) for place in places_of(name)[:-1])
        if is_blocked or len(visible(path).encode()) > WINDOWS_PATH_BYTES:
            stem, suffix = splitext(path.rpartition("/")[2])
            name = portable_name(portable_name(stem, STEM_BYTES) + suffix, WINDOWS_PATH_BYTES)
        folder, slash, base = name.rpartition("/")
        number = 0
        while places_of(name)[-1] in is_folder:
            number += 1
            name = folder + slash + twin_name(base, number)
        *parents, place = places_of(name)
        is_folder |= dict.fromkeys(parents, True) | {place: False}
        copies[name] = files[path]
    return copies


def places_of(path: str) -> list[str]:
    """Return a, a/b and a/b/c for A/b/c."""
    names = unicodedata.normalize("NFC", path).casefold().split("/")
    return list(accumulate(names, lambda parent, name: f"{parent}/{name}"))
