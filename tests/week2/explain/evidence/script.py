"""Read a student's script beside its starter, to tell their own lines from the given ones."""

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from importlib.util import decode_source

from ...engine.finding.recognition import RELEASED_STARTERS, fingerprint
from ...model import Problem, Todo, cases_of

FILENAME = "<student>"
STRING_OR_COMMENT = re.compile(r"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|#.*""")
STUB = re.compile(r'pass|return (0|0\.0|""|False|\[\])')  # A placeholder of any release
TOP = "<module>"  # As Python names the code outside all functions
warnings.filterwarnings("ignore", module=FILENAME)


@dataclass(frozen=True)
class Gap:
    """A TODO as it stands in the starter: its function, and its code with the lines around it."""

    todo: Todo
    function: str
    before: str
    placeholder: list[str]
    after: str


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
    def nodes_by_line(self) -> dict[int, list[ast.AST]]:
        nodes: dict[int, list[ast.AST]] = {}
        for node in self.parents:
            nodes.setdefault(getattr(node, "lineno", 0), []).append(node)
        return nodes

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

    def nodes_at(self, line: int) -> list[ast.AST]:
        """Return the nodes that start on line, outer ones first."""
        return self.nodes_by_line.get(line, [])

    def parameters(self, function: str) -> list[str]:
        node = self.functions.get(function)
        return [one.arg for one in [*node.args.posonlyargs, *node.args.args]] if node else []


class Script(Source):
    """A student's script."""

    def __init__(self, data: bytes, problem: Problem) -> None:
        super().__init__(decode_source(data))
        self.starter = read_starter(problem.starter)
        mark = fingerprint(decode_source(data))
        self.is_starter = mark in RELEASED_STARTERS or mark == fingerprint(problem.starter)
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

    def untouched_line(self, gap: Gap) -> int | None:
        """Return the line of gap's TODO, if nothing has been written for it."""
        notes = [n for n in range(1, len(self.lines) + 1) if self.text(n).startswith("# TODO")]
        numbered = [n for n in notes if self.text(n).startswith(f"# TODO #{gap.todo.steps[0]}:")]
        if self.is_starter and notes:
            inside = [n for n in notes if self.function_at(n) == gap.function]
            return (numbered or inside or notes)[0]
        if self.is_fenced(gap):
            line = self.todo_line(gap)
            has_heading = line and self.text(line - 1).startswith("#")
            return line if has_heading else self.line_between_neighbors(gap)
        if not all(map(self.is_placeholder, self.work_for(gap))):
            return None

        # An earlier starter may have one TODO where this one has several
        left = [n for n in self.code_lines if self.is_placeholder(n) and n in self.work_for(gap)]
        if not left:
            return None
        nearby = [n for n in notes if self.function_at(n) == self.function_at(left[0])]
        return (numbered if len(numbered) == 1 else nearby or left)[0]

    def todo_line(self, gap: Gap) -> int:
        """Return the line of gap's TODO if only its placeholder follows it, or else 0."""
        opening = re.compile(rf"( *)# TODO #{gap.todo.steps[0]}\b")
        notes = {n: found for n, text in enumerate(self.lines, 1) if (found := opening.match(text))}
        if len(notes) != 1:
            return 0
        [(start, found)] = notes.items()
        code: list[str] = []
        for text in filter(str.strip, self.lines[start:]):
            is_heading = re.match(r" *# (TODO|Step)", text) or text in self.starter.lines
            if not text.startswith(found[1]) or (code and is_heading and text.strip()[0] == "#"):
                break
            code += filter(None, [without_comment(text.strip())])
        return start if code == gap.placeholder or STUB.fullmatch("\n".join(code)) else 0

    def stub_line(self, function: str) -> int:
        """Return the line of a TODO in a function that does nothing yet, or else 0."""
        lines = span(self.functions[function])[1:] if function in self.functions else range(0)
        notes = [n for n in lines if self.text(n).startswith("# TODO")]
        is_stub = all(STUB.fullmatch(self.code(n)) for n in self.code_lines if n in lines)
        return notes[0] if notes and is_stub else 0

    def is_fenced(self, gap: Gap) -> bool:
        """Return whether gap shares its function with given code, and is in main or has fellows."""
        if gap.function == TOP:
            return bool(gap.placeholder)
        fellows = [other for other in self.gaps if other.function == gap.function]
        body = [n for n in self.starter.code_lines if self.starter.function_at(n) == gap.function]
        has_given_code = len(body[1:]) > sum(len(one.placeholder) for one in fellows)
        return has_given_code and (len(fellows) > 1 or gap.function == "main")

    def line_between_neighbors(self, gap: Gap) -> int | None:
        """Return the line of gap's TODO, if its placeholder has the same lines around it."""
        code = self.code_lines
        texts = ["", *map(self.code, code), ""]
        wanted = [gap.before, *gap.placeholder, gap.after]
        for index, line in enumerate(code):
            is_same = texts[index : index + len(wanted)] == wanted
            if is_same and self.function_at(line) == gap.function:
                comments = range(code[index - 1] + 1 if index else 1, line)
                return next((n for n in comments if "TODO" in self.text(n)), line)
        return None

    def part_of(self, gap: Gap) -> str:
        """Return gap's function if the checks call it. All others are seen only through main."""
        return gap.function if gap.function in self.called else "main"

    def work_for(self, gap: Gap) -> set[int]:
        """Return the lines written in gap's part or, if there is no other part, anywhere new."""
        part = self.part_of(gap)
        functions = {one.function for one in self.gaps if self.part_of(one) == part} - {TOP}
        is_only_part = all(self.part_of(one) == part for one in self.gaps)
        if is_only_part:
            functions |= self.functions.keys() - self.starter.functions.keys()
        lines = {line for line in self.own if self.function_at(line) in functions}
        if is_only_part or part == "main":
            declares = ast.Import | ast.ImportFrom | ast.Assign | ast.FunctionDef
            lines |= {node.lineno for node in self.tree.body if not isinstance(node, declares)}
        return lines & self.own


def without_comment(text: str) -> str:
    return (
        STRING_OR_COMMENT.sub(lambda found: found[1] or "", text).rstrip() if "#" in text else text
    )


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
    opening = re.compile(r"# [^:]*: " + re.escape(todo.text.partition("\n")[0].strip()))
    placeholder = [without_comment(text.strip()) for text in todo.placeholder.split("\n")]
    placeholder = [text for text in placeholder if text]
    for line in range(1, len(starter.lines) + 1):
        if opening.fullmatch(starter.text(line)):
            before = [starter.code(n) for n in starter.code_lines if n < line]
            below = [n for n in starter.code_lines if n > line]
            after = "".join(starter.code(n) for n in below[len(placeholder) :][:1])
            function = starter.function_at(below[0] if placeholder else line)
            return Gap(todo, function, "".join(before[-1:]), placeholder, after)
    return None
