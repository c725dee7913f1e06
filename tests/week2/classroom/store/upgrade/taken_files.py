"""Tell which of a student's files went into the digest that a folder of 1.1 or 1.2 has of them."""

from collections.abc import Mapping

from ....engine.shared.files import suits_windows

MOST_FILES, MOST_BYTES, MOST_PATH_BYTES = 200, 10 * 1024**2, 150


def as_taken_earlier(files: Mapping[str, bytes], script: str) -> dict[str, bytes]:
    def rank(path: str) -> tuple[bool, bool, int, list[str]]:
        return path != script, not path.endswith(".py"), path.count("/"), path.split("/")

    taken: dict[str, bytes] = {}
    room = MOST_BYTES
    for path in sorted(filter(suits_windows, files), key=rank):
        fits = len(files[path]) <= room and len(path.encode()) <= MOST_PATH_BYTES
        if fits and "/." not in f"/{path}" and len(taken) < MOST_FILES:
            taken[path] = files[path]
            room -= len(files[path])
    return taken
