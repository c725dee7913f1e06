"""Read a student's script beside its starter, to tell their own lines from the given ones."""

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from importlib.util import decode_source

from ...model import Problem, Todo, cases_of

FILENAME = "<student>"
STRING_OR_COMMENT = re.compile(r"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|#.*""")
TOP = "<module>"  # As Python names the code outside all functions
warnings.filterwarnings("ignore", module=FILENAME)


@dataclass(frozen=True)
class Gap:
    """A TODO as it stands in the starter: its function, and the code that holds its place."""

    todo: Todo
    heading: str  # The first line of its text
    function: str
    placeholder: list[str]


class Source:
    """Python text that compiles. Lines count from 1."""

    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")
        self.tree = ast.parse(text, FILENAME)
        self.functions = {
            node.name: node for node in self.tree.body if isinstance(node, ast.FunctionDef)
        }
        self.owners = {line: name for name, node in self.functions.items() for line in span(node)}

    def text(self, line: int) -> str:
        return self.lines[line - 1].strip() if 0 < line <= len(self.lines) else ""

    def code(self, line: int) -> str:
        return without_comment(self.text(line))

    def function_at(self, line: int) -> str:
        """Return the top-level function that line is part of."""
        return self.owners.get(line, TOP)

    @cached_property
    def code_lines(self) -> list[int]:
        """Return the lines that are neither blank, nor comments, nor docstrings."""
        prose = {
            line
            for body in [self.tree.body, *(node.body for node in self.functions.values())]
            for node in body[:1]
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
            for line in span(node)
        }
        numbers = range(1, len(self.lines) + 1)
        return [n for n in numbers if self.text(n)[:1] not in ("", "#") and n not in prose]

    @cached_property
    def parents(self) -> dict[ast.AST, ast.AST]:
        return {child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)}

    @cached_property
    def statements(self) -> dict[int, ast.stmt]:
        """Return the outermost statement that starts on each line."""
        nodes = [node for node in self.parents if isinstance(node, ast.stmt)]
        return {node.lineno: node for node in reversed(nodes)}

    @cached_property
    def defined(self) -> dict[str, int]:
        """Return the line of each def, at any depth."""
        return {one.name: one.lineno for one in self.parents if isinstance(one, ast.FunctionDef)}

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            node = self.parents[node]
            yield node

    def loop_around(self, node: ast.AST) -> ast.For | ast.While | None:
        for outer in self.ancestors(node):
            if isinstance(outer, ast.FunctionDef):
                break
            if isinstance(outer, ast.For | ast.While):
                return outer
        return None

    def parameters(self, function: str) -> list[str]:
        node = self.functions.get(function)
        return [one.arg for one in [*node.args.posonlyargs, *node.args.args]] if node else []


class Script(Source):
    """A student's script."""

    def __init__(self, data: bytes, problem: Problem) -> None:
        super().__init__(decode_source(data))
        self.starter = read_starter(problem.starter)
        self.called = {call.function for case in cases_of(problem) for call in case.calls}
        self.gaps = [
            gap for todo in problem.todos.values() if (gap := find_gap(self.starter, todo))
        ]

    @cached_property
    def written(self) -> list[int]:
        """Return the lines of code that are not given. A placeholder is not given."""
        starter = self.starter
        given = [(starter.function_at(line), starter.code(line)) for line in starter.code_lines]
        for gap in self.gaps:
            for text in gap.placeholder:
                given.remove((gap.function, text))
        known = set(given)
        return [n for n in self.code_lines if (self.function_at(n), self.code(n)) not in known]

    @cached_property
    def own(self) -> set[int]:
        """Return the written lines, but for those in functions that were given whole."""
        given = self.starter.functions.keys() - {gap.function for gap in self.gaps}
        return {line for line in self.written if self.function_at(line) not in given}

    def is_placeholder(self, line: int) -> bool:
        function, text = self.function_at(line), self.code(line)
        return any(gap.function == function and text in gap.placeholder for gap in self.gaps)


def without_comment(text: str) -> str:
    return STRING_OR_COMMENT.sub(lambda found: found[1] or "", text).rstrip()


def span(node: ast.stmt | ast.expr) -> range:
    return range(node.lineno, (node.end_lineno or node.lineno) + 1)


def variables_in(node: ast.AST) -> set[str]:
    """Return the variables that node reads: not the functions that it calls, nor CONSTANTS."""
    nodes = list(ast.walk(node))
    called = {one.func for one in nodes if isinstance(one, ast.Call)}
    grown = {one.target for one in nodes if isinstance(one, ast.AugAssign)}
    names = [one for one in nodes if isinstance(one, ast.Name) and one not in called]
    read = {one.id for one in names if isinstance(one.ctx, ast.Load) or one in grown}
    return {name for name in read if len(name) == 1 or not name.isupper()}


def leaves(node: ast.AST) -> bool:
    """Return whether node ends its function or the program."""
    return isinstance(node, ast.Return | ast.Raise) or called_name(node) in ("exit", "quit")


def assigned_in(node: ast.AST) -> list[ast.Name]:
    """Return the names that get a value in node."""
    names = [one for one in ast.walk(node) if isinstance(one, ast.Name)]
    return sorted((one for one in names if isinstance(one.ctx, ast.Store)), key=lambda n: n.lineno)


def called_name(node: ast.AST | None) -> str:
    """Return the name of the function or method that node calls, or nothing if it is no call."""
    match node:
        case ast.Call(func=ast.Name(id=name)) | ast.Call(func=ast.Attribute(attr=name)):
            return name
    return ""


@lru_cache(maxsize=16)
def read_starter(text: str) -> Source:
    return Source(text)


def find_gap(starter: Source, todo: Todo) -> Gap | None:
    heading = todo.text.partition("\n")[0].strip()
    placeholder = [without_comment(text.strip()) for text in todo.placeholder.split("\n")]
    placeholder = [text for text in placeholder if text]
    for line in range(1, len(starter.lines) + 1):
        if re.fullmatch(r"# [^:]*: " + re.escape(heading), starter.text(line)):
            below = [n for n in starter.code_lines if n > line]
            function = starter.function_at(below[0] if placeholder else line)
            return Gap(todo, heading, function, placeholder)
    return None
