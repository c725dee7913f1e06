"""Write a new assignment's folder: a small example, or a copy of another assignment."""

import ast
import re
import shlex
import sys
from pathlib import Path

from ..catalog import Assignment
from ..catalog.loading import read_text
from ..catalog.markers import own_script
from ..catalog.validation import DEFINITION_FILES, KEPT_BACK
from ..model import CannotCheck
from .packing import fill, within, write_files
from .starter import make_readme

NAME = re.compile(r"\w[\w-]{0,59}")
NOT_FOR_A_SCRIPT = {*sys.stdlib_module_names, "cs50", "checks", "week2"}


def write_assignment(name: str, out: Path, origin: Assignment | None) -> str:
    """Write out/name, and return what to tell the teacher."""
    if not NAME.fullmatch(name):
        raise CannotCheck(f"NAME must be up to 60 letters, digits, - and _, not {name!r}")
    folder = out / name
    if folder.exists() or folder.is_symlink():
        raise CannotCheck(f"{folder} already exists; choose another NAME or --out")

    script = origin.script if origin else f"{name}.py"
    files = copy_of(origin, name) if origin else example(name, script)
    write_files(out, within(name, files), [f"{name}/{script}"])

    path = f"./{name}" if folder == Path(name) else folder.as_posix()
    advice = f"Change them, then prove the assignment with: week2 verify {shlex.quote(path)}"
    return f"Wrote {folder}: {', '.join(files)}\n{advice}"


def example(name: str, script: str) -> dict[str, bytes]:
    if name in NOT_FOR_A_SCRIPT or script.lower() in DEFINITION_FILES:
        raise CannotCheck(f"{script} would hide the module named {name}; choose another NAME")
    files = {script: fill("example/script.py.txt", script=script)}
    for file in ("README.md", *DEFINITION_FILES):
        files[file] = fill(f"example/{file}.txt", script=script)
    return files


def copy_of(origin: Assignment, name: str) -> dict[str, bytes]:
    """Return the files of origin, without what its script and README hold for others."""
    command = re.compile(rf"(week2\s+\w+\s+){re.escape(origin.name)}(?![\w-])")
    files = {
        origin.script: own_script(origin.source, origin.definition).encode(),
        "README.md": command.sub(rf"\1path/to/{name}", make_readme(origin)).encode(),
        "public.py": without_parts(read_text(origin.folder / "public.py")).encode(),
    }
    for file in KEPT_BACK:
        if (origin.folder / file).is_file():
            files[file] = (origin.folder / file).read_bytes()
    return files | origin.data


def without_parts(public: str) -> str:
    """Return a public.py whose Problem names no parts, since a copy has them applied."""
    for node in ast.walk(ast.parse(public)):
        if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("Problem"):
            for keyword in node.keywords:
                if keyword.arg == "parts" and (text := ast.get_source_segment(public, keyword)):
                    return re.sub(rf"\s*{re.escape(text)}(\s*,)?", "", public)
    return public
