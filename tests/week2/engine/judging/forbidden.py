"""Find a use of a name or module that an assignment rules out.

The script is read, and not run. A variable or function of the student's own may have such a name.
"""

import ast
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from ...model import Failure, Problem
from ..shared.text import brief, decode

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def find_forbidden(problem: Problem, files: Mapping[str, bytes]) -> Failure | None:
    """Return the first use in the script, or else in a file of the student's that it imports."""
    paths = [problem.script] if problem.forbids else []
    for path in paths:
        uses = sorted(list_uses(parse(files[path])))
        for line, used in uses:
            if name := next((one for one in problem.forbids if is_meant(used, one)), None):
                return to_failure(name, line, path, files[path], path == problem.script)
            stem = used.replace(".", "/")
            own = [one for one in (f"{stem}.py", f"{stem}/__init__.py") if one in files]
            paths += [one for one in own if one not in paths and one not in problem.data]
    return None


def parse(data: bytes) -> ast.Module:
    with suppress(SyntaxError, ValueError), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(data)
    return ast.Module([], [])  # What does not compile does not run either


def is_meant(used: str, forbidden: str) -> bool:
    """Return whether forbidden is a part of a dotted name, as sqrt and math are of math.sqrt."""
    forbidden = re.sub(r"^(str|list|dict|set)\.", "", forbidden)  # The text shows no types
    return f".{forbidden}." in f".{used}."


def to_failure(name: str, line: int, path: str, data: bytes, is_script: bool) -> Failure:
    text = decode(data).split("\n")[line - 1].strip()
    return Failure(
        f"uses {name} at line {line} of {brief(path)}, and this assignment rules that out",
        hint=f"Do the work of {name} with code of your own.",
        id="forbidden",
        summary=f"use {name}, which the assignment rules out",
        line=line if is_script else None,
        notes=(brief(f"line {line}: {text}"),),
        noted_lines=(line,) if is_script else (),
    )


def list_uses(tree: ast.Module) -> Iterator[tuple[int, str]]:
    """Yield the line and the full dotted name of all that a module takes from elsewhere."""
    origins: dict[str, str] = {}  # What each imported name stands for
    starred: list[str] = []
    for node in ast.walk(tree):
        for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
            full = ".".join(filter(None, [getattr(node, "module", None), alias.name]))
            yield alias.lineno, full
            yield alias.lineno, full.rpartition(".")[0]
            origins[alias.asname or alias.name] = full
            starred += [full.removesuffix("*")] if alias.name == "*" else []

    members = own_members(tree)
    for node, own in walk_scopes(tree):
        match node:
            case ast.Name(name, ast.Load()) if name not in own and name not in origins:
                yield from ((node.lineno, module + name) for module in ["", *starred])
            case ast.Attribute(ast.Name(owner), name) if owner in origins:
                yield node.lineno, f"{origins[owner]}.{name}"
            case ast.Attribute(attr=name) if name not in members:
                yield node.end_lineno or node.lineno, name
            case ast.Call(function, [ast.Constant(str(module)), *_]):
                if ast.unparse(function).endswith(("__import__", "import_module")):
                    yield node.lineno, module


def own_members(tree: ast.Module) -> set[str]:
    """Return the attributes that the module sets, and the methods that it defines."""
    members = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef):
            members |= bound_by(node.body)
        elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            members.add(node.attr)
    return members


def walk_scopes(tree: ast.Module) -> Iterator[tuple[ast.AST, set[str]]]:
    """Yield each node, with the names that are the student's own at that place."""
    everywhere = bound_by(tree.body)
    everywhere |= {
        name for one in ast.walk(tree) if isinstance(one, ast.Global) for name in one.names
    }
    pending: list[tuple[ast.AST, set[str]]] = []
    so_far: set[str] = set()
    for statement in tree.body:
        before, so_far = so_far, so_far | bound_by([statement])
        # In sorted = sorted(words), the second is still Python's
        pending.append((statement, before if isinstance(statement, ast.Assign) else so_far))
    for node, own in pending:
        yield node, own
        inner = own
        if isinstance(node, FUNCTIONS):
            inner = own | everywhere | bound_by(list(ast.iter_child_nodes(node)))
        elif isinstance(node, COMPREHENSIONS):
            inner = own | bound_by(node.generators)
        pending += [(child, inner) for child in ast.iter_child_nodes(node)]


def bound_by(nodes: Sequence[ast.AST]) -> set[str]:
    """Return the names that nodes give a value, outside the scopes within them."""
    names, pending = set(), list(nodes)
    for node in pending:
        match node:
            case (
                ast.Name(name, ast.Store())
                | ast.arg(name)
                | ast.FunctionDef(name)
                | ast.ClassDef(name)
            ):
                names.add(name)
        if not isinstance(node, (*FUNCTIONS, *COMPREHENSIONS, ast.ClassDef)):
            pending += ast.iter_child_nodes(node)
    return names
