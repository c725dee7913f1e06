"""Assemble what a student gets, and write it as a directory or a zip."""

import io
import re
import zipfile
from pathlib import Path

from .atomic import write_all
from .catalog import PACKAGE, Assignment
from .model import CannotCheck
from .starter import make_starter

# The modules that check a submission. None of them knows an answer.
ENGINE = (
    *("model", "files", "runner", "warm", "child", "colors", "feedback", "judge"),
    *("checker", "report", "pack"),
)
DATA = {
    "wordle": ["5.txt", "6.txt", "7.txt", "8.txt", "SCOWL-NOTICE.txt"],
    "wordle-classic": ["5.txt", "SCOWL-NOTICE.txt"],
    "typing": ["quotes.txt"],
}

CONFIG = """\
check50:
  checks: checks.py
  files:
    - !exclude "*"
"""
PACK = '''\
"""The checks as check50 runs them: check50 --dev checks"""

import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parent))

from week2.cases.{cases} import PROBLEM
from week2.pack import define_checks

globals().update(define_checks(PROBLEM))
'''
MAIN = '''\
"""Check the script beside this folder: python checks"""

import sys
from pathlib import Path

if sys.version_info < (3, 11):
    sys.exit("The checks need Python 3.11 or later.")
sys.dont_write_bytecode = True

from week2.cases.{cases} import PROBLEM
from week2.checker import check_directory
from week2.model import CannotCheck
from week2.report import print_text
from week2.runner import Runner

try:
    with Runner() as runner:
        verdicts = check_directory(PROBLEM, Path(__file__).resolve().parents[1], runner)
except (CannotCheck, OSError) as error:
    print(f"Error: {{error}}", file=sys.stderr)
    sys.exit(2)
except KeyboardInterrupt:
    sys.exit(130)
print_text(verdicts)
sys.exit(0 if all(verdict.passed for verdict in verdicts) else 1)
'''


def assemble(assignment: Assignment) -> dict[str, bytes]:
    """Return the files of a handout, by path."""
    directory = assignment.path.parent
    cases = assignment.cases_module

    # A README that holds two assignments starts the flagged one at its second title
    manual = (directory / "README.md").read_text(encoding="utf-8")
    readme = re.split(r"(?m)^(?=# )", manual)[2 if assignment.args else 1]

    texts = {
        assignment.script: make_starter(assignment),
        "README.md": readme.rstrip() + "\n",
        "checks/.cs50.yml": CONFIG,
        "checks/checks.py": PACK.format(cases=cases),
        "checks/__main__.py": MAIN.format(cases=cases),
        "checks/week2/__init__.py": "",
        "checks/week2/cases/__init__.py": "",
    }
    files = {name: text.encode() for name, text in texts.items()}
    for name in DATA.get(assignment.name, []):
        files[name] = (directory / name).read_bytes()
    for module in (*ENGINE, f"cases/{cases}"):
        files[f"checks/week2/{module}.py"] = (PACKAGE / f"{module}.py").read_bytes()
    return files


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
