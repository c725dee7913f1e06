"""Find a use of a name or module that an assignment rules out.

The script is read, and not run. Each name is traced to what it stands for: max is "builtins.max",
m.sqrt may be "math.sqrt", and a method of some value is ".sort".
"""

import ast
import builtins
import dis
import re
import warnings
from bisect import bisect
from collections.abc import Iterator, Mapping
from contextlib import suppress
from types import CodeType
from typing import Any

from ...model import Failure, Problem
from ..shared.text import brief, decode

TYPES = re.compile(r"^(builtins\.)?(str|list|dict|set)(?=\.)")
READS = ("LOAD_NAME", "LOAD_GLOBAL", "LOAD_FROM_DICT_OR_GLOBALS")
COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")


def find_forbidden(problem: Problem, files: Mapping[str, bytes]) -> Failure | None:
    """Return the first use in the script, or else in a file of the student's that it imports."""
    paths = [problem.script] if problem.forbids else []
    for path in paths:
        for line, used in sorted(list_uses(files[path], files)):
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


def parse(data: bytes) -> tuple[ast.Module, CodeType]:
    with suppress(SyntaxError, ValueError), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(data), compile(data, "", "exec", optimize=0)
    return parse(b"")  # What does not compile does not run either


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


def list_uses(data: bytes, files: Mapping[str, bytes]) -> Iterator[tuple[int, str]]:
    """Yield the line and the full dotted name of all that a module takes from elsewhere."""
    tree, code = parse(data)
    imported = {"__builtins__": "builtins"}
    starred = []
    for node in ast.walk(tree):
        for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) and node.module else ""
            yield alias.lineno, prefix + alias.name
            name = alias.name if alias.asname else alias.name.partition(".")[0]
            imported[alias.asname or name] = prefix + name
            if name == "*":
                starred.append(prefix)

    siblings = [parse(files[path])[0] for prefix in starred for path in files_of(prefix, files)]
    given = {one.name for other in siblings for one in other.body if type(one) is ast.FunctionDef}
    unset, methods = find_unset(tree, code, given), list_methods(tree)

    def trace(node: ast.expr) -> str:
        match node:
            case ast.Name(name) if node in unset and hasattr(builtins, name):
                return f"builtins.{name}"
            case ast.Name(name):
                return imported.get(name, "")
            case ast.Attribute(value, name) if owner := trace(value):
                return f"{owner}.{name}"
        return ""

    for node in ast.walk(tree):
        match node:
            case ast.Name(name) if node in unset:
                origins = ["builtins."] if hasattr(builtins, name) else []
                yield from ((node.lineno, origin + name) for origin in origins + starred)
            case ast.Attribute(attr=name, ctx=ast.Load()):
                line, traced = node.end_lineno or node.lineno, trace(node)
                if traced:
                    yield line, traced
                if node in methods and not files_of(traced, files):
                    yield line, f".{name}"
            case ast.Call(
                ast.Name("__import__" | "import_module") | ast.Attribute(attr="import_module"),
                [ast.Constant(str(module)), *_],
            ):
                yield node.lineno, module


def find_unset(tree: ast.Module, module: CodeType, given: set[str]) -> set[ast.Name]:
    """Return the names that are read where the student has given them no value.

    The compiler has told the global names from the local ones. The top level runs in order, so in
    max = max(ages) the second is Python's. A function also sees what is set further down.
    """
    nodes = list(ast.walk(tree))
    own = given | {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    starts = sorted(node.lineno for node in nodes if isinstance(node, ast.stmt))
    codes, reads = [module], set()
    for code in codes:
        known = own if code is module else set(own)
        # Back into the order of the statements, as the compiler may put handlers last
        for line, *step in sorted(steps_of(code), key=lambda step: bisect(starts, step[0])):
            match step:
                case "STORE_NAME" | "STORE_GLOBAL", name:
                    known.add(name)
                case "DELETE_NAME", name:
                    known.discard(name)
                case operation, name if operation in READS and name not in known:
                    reads.add((line, name))
                case _, CodeType() as inner:
                    codes.append(inner)
    names = [one for one in nodes if isinstance(one, ast.Name) and isinstance(one.ctx, ast.Load)]
    unset = {one for one in names if (one.lineno, one.id) in reads}

    # What a loop sets and does not call is a variable, with a value from an earlier turn
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    for loop in (node for node in nodes if isinstance(node, ast.For | ast.While)):
        names = [node for node in ast.walk(loop) if isinstance(node, ast.Name)]
        stored = {one.id for one in names if isinstance(one.ctx, ast.Store)}
        unset -= {one for one in names if one.id in stored and one not in called}
    return unset


def steps_of(code: CodeType) -> Iterator[tuple[int, str, Any]]:
    """Yield the line, name and argument of each instruction, and those of its comprehensions."""
    lines, line = dict(dis.findlinestarts(code)), 0
    for step in dis.get_instructions(code):
        line = lines.get(step.offset) or line
        if isinstance(step.argval, CodeType) and step.argval.co_name in COMPREHENSIONS:
            yield from steps_of(step.argval)
        else:
            yield line, step.opname, step.argval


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
