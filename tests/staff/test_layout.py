"""Each room imports only what it may, and the packs come from one template."""

import ast
import re
import sys
from fnmatch import fnmatch
from importlib.util import resolve_name

import pytest

from support import NAMES, ROOT, snapshot
from week2.authoring.packs import make_config
from week2.catalog import ASSIGNMENTS, PACKAGE

BELOW = {"model", "engine", "explain", "catalog"}
LIBRARIES = {
    "charset_normalizer",
    "click",
    "filelock",
    "jinja2",
    "markupsafe",
    "openpyxl",
    "pygments",
    "yaml",
}
FLOORS = ["records", "sheets", "sites", "intake", "store", "grading", "outputs"]


def up_to(floor):
    """Return what a floor of classroom may import: itself, and what is under it."""
    floors = FLOORS[: FLOORS.index(floor) + 1]
    return {*BELOW, *LIBRARIES, *(f"classroom.{name}" for name in floors)}


# What each file may import beside the standard library. The first pattern that fits counts.
RULES = {
    "model.py": set(),
    "engine/*": {"model", "engine"},
    "explain/pack.py": {"model", "engine", "explain", "check50"},
    "explain/*": {"model", "engine", "explain"},
    "assignments/__init__.py": set(),
    "assignments/*/private.py": {"model", "assignments", "authoring.drawing"},
    "assignments/*/mistakes.py": {"model", "assignments"},
    "assignments/*/*": {"model"},
    "authoring/gradescope.py": {"model", "engine", "explain"},
    "authoring/*": {*BELOW, "authoring", "click"},
    "classroom/records.py": {"model", "engine"},
    "classroom/grading/packs/serving.py": {"engine", "check50"},
    **{f"classroom/{floor}/*": up_to(floor) for floor in FLOORS[1:]},
    "classroom/*/*": set(),  # A new folder needs its place among the floors
    "classroom/*": {*BELOW, *LIBRARIES, "classroom"},
    "catalog/pack_facts.py": {"check50", "packaging"},
    "catalog/*": {"model", "assignments", "catalog"},
    "cli.py": {*BELOW, "authoring", "classroom", "click"},
    "__init__.py": set(),
    "__main__.py": {"cli"},
}


def imported(path, source):
    """Yield the full name of all that source imports, if it lies at path in the package."""
    package = ".".join(("week2", *path.parent.parts))
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def forbidden(path, source):
    path = path.relative_to(PACKAGE)
    patterns = [pattern for pattern in RULES if fnmatch(path.as_posix(), pattern)]
    assert patterns, f"{path} is in no room"
    allowed = tuple(f"{name}." for name in RULES[patterns[0]])
    return [
        name
        for name in imported(path, source)
        if name.split(".")[0] not in sys.stdlib_module_names
        and not f"{name}.".removeprefix("week2.").startswith(allowed)
    ]


def test_each_room_imports_only_what_it_may():
    found = {path: forbidden(path, path.read_bytes()) for path in PACKAGE.rglob("*.py")}
    assert PACKAGE / "engine/runner.py" in found
    assert {path: names for path, names in found.items() if names} == {}


@pytest.mark.parametrize(
    ("path", "source", "name"),
    [
        ("engine/x.py", "from ..explain import report", "week2.explain.report"),
        ("explain/x.py", "def f():\n    import click", "click"),
        ("authoring/x.py", "from .. import classroom", "week2.classroom"),
        ("classroom/x.py", "import week2.authoring.new", "week2.authoring.new"),
        ("classroom/records.py", "from . import sheets", "week2.classroom.sheets"),
        ("classroom/sheets/x.py", "from .. import sites", "week2.classroom.sites"),
        ("classroom/store/x.py", "from ..grading import rows", "week2.classroom.grading.rows"),
        ("classroom/outputs/page/x.py", "from ... import options", "week2.classroom.options"),
        ("assignments/x/public.py", "from . import private", "week2.assignments.x.private"),
    ],
)
def test_a_forbidden_import_is_seen(path, source, name):
    assert forbidden(PACKAGE / path, source) == [name]


def test_only_the_store_speaks_sql():
    sql = re.compile(rb"import sqlite3|sqlite3 import (?!Error\b)")
    paths = [path for path in PACKAGE.rglob("*.py") if sql.search(path.read_bytes())]
    paths += PACKAGE.rglob("*.sql")
    assert {path.relative_to(PACKAGE).parts[:2] for path in paths} == {("classroom", "store")}


def test_the_packs_come_from_one_template():
    packs = ROOT / "tests/checks"
    due = {"template.py.txt": (packs / "template.py.txt").read_bytes()}
    for name in NAMES:
        due[f"{name}/checks.py"] = due["template.py.txt"]
        due[f"{name}/.cs50.yml"] = make_config(ASSIGNMENTS[name])
    assert {path: data for path, data in snapshot(packs).items() if "cache__" not in path} == due
