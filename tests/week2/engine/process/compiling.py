"""Compile a script as Python would run it, or so that it only defines its helpers."""

import ast
import codecs
import re
import sys
from types import CodeType

# A global of the script's: a list of the refusals of input in the current top-level statement
REFUSALS = "__refusals__"

DECLARATION = re.compile(rb"[ \t\f]*#.*?coding[:=][ \t]*[-\w.]+")
COMMENT_OR_BLANK = re.compile(rb"[ \t\f]*(#|$)")
IMPORTS = (ast.Import, ast.ImportFrom)
DEFINING = (*IMPORTS, ast.FunctionDef, ast.ClassDef, ast.Assign, ast.AnnAssign, ast.For)


def compile_script(path: str, helpers: set[str]) -> CodeType:
    """Compile the script at path: whole or, if helpers are named, for calling those."""
    with open(path, "rb") as file:
        source = file.read()
    check_encoding(source, path)
    if helpers:
        return compile(keep_definitions(ast.parse(source, path), helpers), path, "exec")
    return compile(source, path, "exec")


def check_encoding(source: bytes, path: str) -> None:
    """Refuse what "python script.py" refuses. On its own, compile overlooks comments."""
    lines = source.splitlines()
    for number, line in enumerate(lines[: count_undeclared(lines)], start=1):
        try:
            line.decode()
        except UnicodeDecodeError as error:
            message = (
                f"Non-UTF-8 code starting with '\\x{line[error.start]:02x}' in file {path}"
                f" on line {number}, but no encoding declared"
            )
            raise SyntaxError(message, (path, number, 1, "")) from None
    for number, line in enumerate(lines, start=1):
        if b"\0" in line:
            raise SyntaxError("source code cannot contain null bytes", (path, number, 1, ""))


def count_undeclared(lines: list[bytes]) -> int:
    """Return how many lines come before the source says what its encoding is."""
    if not lines or lines[0].startswith(codecs.BOM_UTF8) or DECLARATION.match(lines[0]):
        return 0
    if len(lines) > 1 and COMMENT_OR_BLANK.match(lines[0]) and DECLARATION.match(lines[1]):
        return 1 if sys.version_info < (3, 14) else 0
    return len(lines)


def keep_definitions(tree: ast.Module, helpers: set[str]) -> ast.Module:
    """Change tree so that it defines its helpers whether or not it has a guard.

    Every top-level statement is tried in turn, and one that fails, exits or asks for
    input is passed over, unless it is an import or one of the helpers. Of the guarded
    block, only what defines something is kept.
    """
    # Whatever catches a refusal of input and tries again, the refusal is raised anew
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.ExceptHandler | ast.While | ast.For):
            node.body.insert(0, parse_at(node.body[0], f"if {REFUSALS}: raise {REFUSALS}[0]"))

    statements: list[ast.stmt] = []
    for statement in tree.body[ast.get_docstring(tree) is not None :]:
        if isinstance(statement, ast.If) and "__name__" in ast.dump(statement.test):
            statements += [inner for inner in statement.body if isinstance(inner, DEFINING)]
        else:
            statements.append(statement)

    tree.body = []
    for statement in statements:
        if isinstance(statement, IMPORTS) or getattr(statement, "name", "") in helpers:
            tree.body.append(statement)
        else:
            tree.body += attempt(statement)
    return tree


def attempt(statement: ast.stmt) -> list[ast.stmt]:
    """Return statements that try statement, and go on whatever happens."""
    trial = parse_at(statement, "try: pass\nexcept: pass")
    assert isinstance(trial, ast.Try)
    trial.body = [statement]
    return [trial, parse_at(statement, f"{REFUSALS}.clear()")]


def parse_at(place: ast.stmt, text: str) -> ast.stmt:
    """Return the statement that text holds, as if it stood at place."""
    statement = ast.parse(text).body[0]
    for node in ast.walk(statement):
        ast.copy_location(node, place)
    return statement
