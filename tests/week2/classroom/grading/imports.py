"""Find the modules that work needs, and tell those that the machine lacks from its own mistakes."""

import ast
import difflib
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import PurePosixPath

from ...engine.process.starting import environment
from ..records import Imports

OWN_NAME = re.compile(r"(^|_)(helpers?|utils?|my)(_|$)")  # What students call their own modules
CATCHES_IMPORT = re.compile(r"\b(ImportError|ModuleNotFoundError|Exception|BaseException)\b")

# A beginner may well have these at home, so one student is enough to show that they are lacking
COMMON = (
    "colorama",
    "matplotlib",
    "nltk",
    "numpy",
    "pandas",
    "rich",
    "scipy",
    "sympy",
    "termcolor",
)
NEAR = 0.82  # randon is this near to random, and inflect is not to inspect
FIND = "import importlib.util, sys; sys.exit(not importlib.util.find_spec(sys.argv[1]))"


def is_installed(module: str) -> bool:
    """Return whether the Python that runs the work finds a module. It is not imported."""
    asking = [sys.executable, "-P", "-c", FIND, module]
    return subprocess.run(asking, env=environment(), capture_output=True).returncode == 0


def module_names(paths: Iterable[str]) -> set[str]:
    """Return the names under which these files, or their folders, could be imported."""
    modules = [PurePosixPath(path) for path in paths if path.endswith((".py", ".pyc", ".so"))]
    return {part.partition(".")[0] for path in modules for part in path.parts}


def read_imports(files: Mapping[str, bytes], scripts: Iterable[str], own: set[str]) -> Imports:
    """Return what the scripts import, also through the other files. Own names the local modules."""
    needed, tried, pending = set(), set(), list(scripts)
    for path in pending:
        for module, is_needed in imports_in(files[path]):
            tried.add(module)
            if is_needed:
                needed.add(module)
            pending += [
                one for one in files if one not in pending and module in module_names([one])
            ]
    others = tried - own - sys.stdlib_module_names
    return Imports(tuple(others & needed), tuple(others - needed), tuple(tried & own))


def imports_in(source: bytes) -> Iterator[tuple[str, bool]]:
    """Yield each module that source imports, and whether it cannot do without it."""
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    optional = {
        inner
        for node in nodes
        if isinstance(node, ast.Try) and any(carries_on(one, node, used) for one in node.handlers)
        for statement in node.body
        for inner in ast.walk(statement)
    }
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from ((one.name.partition(".")[0], node not in optional) for one in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0], node not in optional


def carries_on(handler: ast.ExceptHandler, attempt: ast.Try, used: set[str]) -> bool:
    """Return whether a handler gets by without an import: it has a stand-in, or needs none."""
    if handler.type and not CATCHES_IMPORT.search(ast.unparse(handler.type)):
        return False
    nodes = list(ast.walk(handler))
    called = {ast.unparse(node.func) for node in nodes if isinstance(node, ast.Call)}
    if called & {"exit", "quit", "sys.exit"} or any(isinstance(one, ast.Raise) for one in nodes):
        return False
    aliases = [
        node for one in attempt.body for node in ast.walk(one) if isinstance(node, ast.alias)
    ]
    is_used = any((one.asname or one.name.partition(".")[0]) in used for one in aliases)
    stand_ins = ast.Assign | ast.FunctionDef | ast.ClassDef | ast.alias
    return not is_used or any(isinstance(node, stand_ins) for node in nodes)


def find_lacking(
    works: Sequence[Imports], expected: Collection[str], has: Callable[[str], bool]
) -> set[str]:
    """Return the modules that are not installed, and are expected or that several students need.

    One that they forgot to hand in, or misspell alike, is their own mistake.
    """
    students = Counter(module for work in works for module in work.needed)
    handed_in = {module for work in works for module in work.own}

    def is_mistake(module: str) -> bool:
        likelier = [one for one in students if has(one) or students[one] > students[module]]
        meant = [*sys.stdlib_module_names, *expected, *likelier]
        is_own = module in handed_in or bool(OWN_NAME.search(module))
        return is_own or any(is_misspelling(module.lower(), one.lower()) for one in meant)

    missing = {module for module in students if not has(module)}
    shared = {module for module in missing if students[module] > 1 and not is_mistake(module)}
    return shared | missing.intersection([*expected, *COMMON])


def is_misspelling(name: str, meant: str) -> bool:
    return sorted(name) == sorted(meant) or bool(difflib.get_close_matches(name, [meant], 1, NEAR))
