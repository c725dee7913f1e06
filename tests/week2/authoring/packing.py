"""What handouts, autograders and new assignments are put together with."""

import string
from pathlib import Path

from ..catalog import PACKAGE, checking_paths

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


def make_executable(path: Path) -> None:
    path.chmod(path.stat().st_mode | 0o111)
