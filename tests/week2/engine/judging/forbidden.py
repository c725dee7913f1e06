"""Find a use of a name or module that an assignment rules out.

The script is read, and not run. Each name is traced to what it stands for: max is "builtins.max",
m.sqrt may be "math.sqrt", and a method of some value is ".sort".
"""

import ast
import builtins
import re
import warnings
from collections.abc import Iterator, Mapping
from contextlib import suppress

from ...model import Failure, Problem
from ..shared.text import brief, decode
from .scopes import Scope, full_name, walk

TYPES = re.compile(r"^(builtins\.)?(str|list|dict|set)(?=\.)")


def find_forbidden(problem: Problem, files: Mapping[str, bytes]) -> Failure | None:
    """Return the first use in the script, or else in a file of the student's that it imports."""
    paths = [problem.script] if problem.forbids else []
    for path in paths:
        for line, used in sorted(list_uses(parse(files[path]), files)):
            own = [one for one in files_of(used, files) if one not in problem.data]
            if set(own) - {path}:
                paths += [one for one in own if one not in paths]
            elif name := next((one for one in problem.forbids if is_meant(used, one)), None):
                return to_failure(name, line, path, files[path], path == problem.script)
    return None


def files_of(used: str, files: Mapping[str, bytes]) -> list[str]:
    """Return the files that a dotted name leads through."""
    parts = used.split(".")
    stems = ["/".join(parts[: end + 1]) for end in range(len(parts))]
    return [one for stem in stems for one in (f"{stem}.py", f"{stem}/__init__.py") if one in files]


def parse(data: bytes) -> ast.Module:
    with suppress(SyntaxError, ValueError), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(data)
    return ast.Module([], [])  # What does not compile does not run either


def is_meant(used: str, forbidden: str) -> bool:
    """Return whether used is the forbidden built-in or method, or has it as a part of its name."""
    used, forbidden = TYPES.sub("", used), TYPES.sub("", forbidden)  # The text shows no types
    if forbidden.startswith("."):
        return used == forbidden
    if hasattr(builtins, forbidden) and not hasattr(str, forbidden):  # format is a method too
        return f"{used}.".startswith(f"builtins.{forbidden}.")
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


def list_uses(tree: ast.Module, files: Mapping[str, bytes]) -> Iterator[tuple[int, str]]:
    """Yield the line and the full dotted name of all that a module takes from elsewhere."""
    module, methods = Scope(tree), list_methods(tree)
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    starred = [node.module or "" for node in imports if node.names[0].name == "*"]
    for path in [path for name in starred for path in files_of(name, files)]:
        for statement in parse(files[path]).body:
            if isinstance(statement, ast.FunctionDef):
                module.bind(statement.name)

    for node, scope in walk(module):
        match node:
            case ast.Import(aliases) | ast.ImportFrom(names=aliases):
                yield from ((alias.lineno, full_name(node, alias)) for alias in aliases)
            case ast.Name(name, ast.Load()) if scope.look_up(name) is None:
                origins = ["builtins"] if hasattr(builtins, name) else []
                yield from ((node.lineno, f"{origin}.{name}") for origin in origins + starred)
            case ast.Attribute(attr=name, ctx=ast.Load()):
                line, traced = node.end_lineno or node.lineno, scope.trace(node)
                if traced:
                    yield line, traced
                if node in methods and not files_of(traced, files):
                    yield line, f".{name}"
            case ast.Call(
                ast.Name("__import__" | "import_module") | ast.Attribute(attr="import_module"),
                [ast.Constant(str(imported)), *_],
            ):
                yield node.lineno, imported


def list_methods(tree: ast.Module) -> set[ast.Attribute]:
    """Return the attributes that get called, but for the methods of the student's own classes."""
    called: list[ast.expr] = []
    values: dict[str, ast.expr] = {}  # What each variable or attribute is set to
    own = set()
    for node in ast.walk(tree):
        match node:
            case ast.Call(function) | ast.keyword("key", function):
                called.append(function)
            case ast.Assign([target, *_], value) | ast.AnnAssign(target, _, ast.expr() as value):
                values[ast.unparse(target)] = value
            case ast.ClassDef(body=body):
                own |= {one.name for one in body if isinstance(one, ast.FunctionDef)}
    own |= {name.rpartition(".")[2] for name in values if "." in name}
    called += [values[one.id] for one in called if isinstance(one, ast.Name) and one.id in values]

    def is_own(method: ast.Attribute) -> bool:
        if method.attr not in own:
            return False
        match values.get(ast.unparse(method.value), method.value):
            case ast.List() | ast.ListComp() | ast.Constant(str()) | ast.Call(ast.Name("list")):
                return False
        return True

    return {one for one in called if isinstance(one, ast.Attribute) and not is_own(one)}
