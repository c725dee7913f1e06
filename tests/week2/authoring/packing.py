"""What handouts, autograders and new assignments are put together with."""

import string
from pathlib import Path

from ..catalog import PACKAGE, checking_paths
from ..engine.shared.zips import to_zip

TEMPLATES = Path(__file__).with_name("templates")


def fill(template: str, /, **values: str) -> bytes:
    """Return a template with each $name in it replaced, and plain newlines."""
    text = (TEMPLATES / template).read_text(encoding="utf-8")
    return string.Template(text).safe_substitute(values).encode()


def checking_code() -> dict[str, bytes]:
    """Return the part of this package that checks a submission, by path."""
    files = {"week2/__init__.py": b""}
    for path in checking_paths():
        files[path.relative_to(PACKAGE.parent).as_posix()] = path.read_bytes()
    return files


def zipped_checking_code() -> bytes:
    return to_zip(sorted(checking_code().items()), compress=False)


def holds_a_solution(folder: Path) -> bool:
    """Return whether a finished script lies in folder. A public.py may speak of the marker."""
    scripts = [path for path in folder.glob("*.py") if path.is_file() and path.name != "public.py"]
    return any(b"BEGIN SOLUTION" in path.read_bytes() for path in scripts)


def make_executable(path: Path) -> None:
    path.chmod(path.stat().st_mode | 0o111)
