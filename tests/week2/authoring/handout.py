"""Assemble what a student gets, and write it as a directory or a zip."""

import io
import zipfile
from pathlib import Path

from ..catalog import PACKAGE, Assignment
from ..engine.atomic import write_all
from ..explain.specimens import record
from ..model import CannotCheck
from .starter import make_readme, make_starter

TEMPLATES = Path(__file__).with_name("templates")


def assemble(assignment: Assignment) -> dict[str, bytes]:
    """Return the files of a handout, by path."""
    files = {
        assignment.script: make_starter(assignment).encode(),
        "README.md": make_readme(assignment).encode(),
        "checks/public.py": (assignment.folder / "public.py").read_bytes(),
        "checks/answers.json": record(assignment.problem).encode(),
        "checks/.cs50.yml": (TEMPLATES / "cs50.yml").read_bytes(),
        "checks/checks.py": (TEMPLATES / "checks.py.txt").read_bytes(),
        "checks/__main__.py": (TEMPLATES / "main.py.txt").read_bytes(),
    }
    for name in assignment.definition.data:
        files[name] = (assignment.home / name).read_bytes()
    return files | {f"checks/{name}": data for name, data in checking_code().items()}


def checking_code() -> dict[str, bytes]:
    """Return the part of this package that checks a submission. It knows no answer."""
    modules = [PACKAGE / "model.py", *PACKAGE.glob("engine/*.py"), *PACKAGE.glob("explain/*.py")]
    files = {path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in modules}
    return {"week2/__init__.py": b"", **files}


def to_zip(files: dict[Path, bytes], executable: Path) -> bytes:
    """Return a zip that depends on nothing but files: no clock, platform or compressor."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path in sorted(files, key=Path.as_posix):
            member = zipfile.ZipInfo(path.as_posix())
            member.create_system = 3
            member.external_attr = (0o100755 if path == executable else 0o100644) << 16
            archive.writestr(member, files[path])
    return buffer.getvalue()


def write_handouts(
    assignments: list[Assignment], out: Path, zipped: bool, force: bool
) -> list[Path]:
    """Write a handout for each assignment, and return their paths."""
    targets = [out / (assignment.name + ".zip" * zipped) for assignment in assignments]
    taken = [str(target) for target in targets if target.exists() or target.is_symlink()]
    if taken and not force:
        raise CannotCheck(
            f"already exists: {', '.join(taken)} (--force replaces a handout's files)"
        )

    contents: dict[Path, bytes] = {}
    scripts = []
    for assignment, target in zip(assignments, targets, strict=True):
        if target.resolve() == assignment.path.parent:
            raise CannotCheck(f"{target} holds the finished script; choose another --out")
        files = {Path(assignment.name, name): data for name, data in assemble(assignment).items()}
        script = Path(assignment.name, assignment.script)
        if zipped:
            contents[target] = to_zip(files, script)
        else:
            contents.update({out / path: data for path, data in files.items()})
            scripts.append(out / script)
    write_all(contents.items(), out)
    for script in scripts:
        script.chmod(script.stat().st_mode | 0o111)
    return targets
