"""Read the markers in a finished script or a README, and cut a starter out along them."""

import ast
import re
import textwrap
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from .model import CannotCheck, Problem, Todo

# As a comment of Python or of Markdown: "# BEGIN SOLUTION name", "<!-- END PART -->"
MARKER = re.compile(
    r"(?P<indent>[ \t]*)(#|<!--) (?P<edge>BEGIN|END) (?P<kind>SOLUTION|PART)"
    r"( +(?P<name>\w[\w-]*))?( -->)?\s*"
)


@dataclass(frozen=True)
class Region:
    """The lines between two markers. Span holds their indexes, the markers included."""

    name: str
    span: range
    indent: str

    @property
    def inside(self) -> range:
        return self.span[1:-1]


def split_lines(text: str) -> list[str]:
    """Return the lines of text as Python counts them, with their newlines."""
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def find_regions(text: str, kind: str, filename: str) -> list[Region]:
    """Return each region of a kind, SOLUTION or PART."""
    regions = []
    start, begin = 0, None
    for index, line in enumerate(split_lines(text)):
        marker = MARKER.fullmatch(line)
        if not marker or marker["kind"] != kind:
            continue
        place = f"{filename}, line {index + 1}"
        if marker["edge"] == "BEGIN":
            if begin:
                raise CannotCheck(f"{place}: BEGIN {kind} inside an open block")
            if not marker["name"]:
                raise CannotCheck(f"{place}: BEGIN {kind} needs a name after it")
            start, begin = index, marker
        elif begin:
            regions.append(Region(begin["name"], range(start, index + 1), begin["indent"]))
            begin = None
        else:
            raise CannotCheck(f"{place}: END {kind} without BEGIN {kind}")
    if begin:
        raise CannotCheck(f"{filename}, line {start + 1}: BEGIN {kind} without END {kind}")
    return regions


def own_solutions(source: str, problem: Problem) -> list[Region]:
    """Return the students' part of source: its solutions, but for those in a replaced part."""
    parts = find_regions(source, "PART", problem.script)
    replaced = {index for part in parts if part.name in problem.parts for index in part.span}
    solutions = find_regions(source, "SOLUTION", problem.script)
    return [solution for solution in solutions if solution.span.start not in replaced]


def choose_parts(text: str, parts: Mapping[str, str], filename: str) -> str:
    """Return text with each of parts replaced, and the markers of the other parts removed."""
    lines = split_lines(text)
    for region in find_regions(text, "PART", filename):
        if region.name in parts:
            overwrite(lines, region.span, indented(parts[region.name], region.indent))
        else:
            lines[region.span[0]] = lines[region.span[-1]] = ""
    return "".join(lines)


def own_script(source: str, problem: Problem) -> str:
    """Return the finished script without what serves only another assignment."""
    chosen = choose_parts(source, problem.parts, problem.script)
    if not problem.parts:
        return chosen
    orphans = names_in(source) - names_in(chosen)
    return close_gaps(drop_imports(chosen, orphans))


def cut_starter(source: str, problem: Problem, solved: Collection[int] = ()) -> str:
    """Return the starter. The solutions that serve a step in solved stay in it."""
    script = own_script(source, problem)
    lines = split_lines(script)
    for region in find_regions(script, "SOLUTION", problem.script):
        todo = problem.todos[region.name]
        if set(todo.steps) & set(solved):
            lines[region.span[0]] = lines[region.span[-1]] = ""
        else:
            overwrite(lines, region.span, indented(word_todo(todo), region.indent))
    return "".join(lines)


def word_todo(todo: Todo) -> str:
    label = f"TODO #{todo.steps[0]}" if len(todo.steps) == 1 else "TODO"
    comment = textwrap.indent(f"{label}: {todo.text}", "# ")
    return f"{comment}\n{todo.placeholder}"


def indented(code: str, indent: str) -> str:
    return textwrap.indent(code.rstrip("\n") + "\n", indent) if code else ""


def overwrite(lines: list[str], span: range, text: str) -> None:
    """Put text in place of a span of lines, keeping the indexes of all others."""
    lines[span.start : span.stop] = [text] + [""] * (len(span) - 1)


def names_in(source: str) -> set[str]:
    return {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}


def drop_imports(source: str, names: Collection[str]) -> str:
    """Return source without the top-level imports that define names."""
    lines = split_lines(source)
    for node in ast.parse(source).body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            kept = [
                one for one in node.names if (one.asname or one.name.split(".")[0]) not in names
            ]
            if kept != node.names:
                node.names = kept
                text = ast.unparse(node) + "\n" if kept else ""
                overwrite(lines, range(node.lineno - 1, node.end_lineno or 0), text)
    return "".join(lines)


def close_gaps(source: str) -> str:
    """Return source with the blank lines that removed parts left cut down to the usual number."""
    source = re.sub(r"\n{4,}", "\n\n\n", source)
    return re.sub(r"\n{3}(?=from |import )", "\n\n", source)
