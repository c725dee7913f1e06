"""Read the markers in a finished script or a README, and cut a starter out along them."""

import ast
import re
import textwrap
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from ..model import CannotCheck, Problem, Todo

# A marker is a comment: "# BEGIN SOLUTION name" in Python, "<!-- END PART -->" in Markdown
WORDS = r"(?P<edge>BEGIN|END)\s+(?P<kind>SOLUTION|PART)\b"
MARKER = re.compile(rf"(?P<before>.*?)#+\s*{WORDS}(?P<name>.*?)\s*")
README_MARKER = re.compile(rf"(?P<before>\s*)<!--\s*{WORDS}(?P<name>.*?)-->\s*")
NAME = re.compile(r"\w[\w-]*")


@dataclass(frozen=True)
class Region:
    """The lines between two markers. Span holds their indexes, the markers included."""

    name: str
    span: range
    indent: str


def split_lines(text: str) -> list[str]:
    """Return the lines of text as Python counts them, with their newlines."""
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def find_regions(text: str, kind: str, filename: str) -> list[Region]:
    """Return each region of a kind, SOLUTION or PART."""
    comment = README_MARKER if filename.endswith(".md") else MARKER
    lines = split_lines(text)
    regions = []
    start, name = 0, ""
    for index, line in enumerate(lines):
        marker = kind in line and comment.fullmatch(line)
        if not marker or marker["kind"] != kind:
            continue
        place = f"{filename}, line {index + 1}"
        if marker["before"].strip():
            raise CannotCheck(f"{place}: {marker['edge']} {kind} needs a line of its own")
        if marker["edge"] == "BEGIN":
            if name:
                cause = f"BEGIN {kind} {name}, on line {start + 1}, has had no END {kind} yet"
                raise CannotCheck(f"{place}: {cause}")
            start, name = index, marker["name"].strip()
            if not NAME.fullmatch(name):
                raise CannotCheck(f"{place}: BEGIN {kind} needs a name of one word after it")
        elif name:
            regions.append(Region(name, range(start, index + 1), indent_of(lines[start:index])))
            name = ""
        else:
            raise CannotCheck(f"{place}: END {kind} without BEGIN {kind}")
    if name:
        raise CannotCheck(f"{filename}, line {start + 1}: BEGIN {kind} without END {kind}")
    return regions


def indent_of(lines: list[str]) -> str:
    """Return the indent of the first line that is no comment, or else of the first line."""
    code = [line for line in lines if line.strip() and not line.lstrip().startswith("#")]
    line = (code or lines)[0]
    return line.removesuffix(line.lstrip())


def own_solutions(source: str, problem: Problem) -> list[Region]:
    """Return the students' part of source: its solutions, but for those in a replaced part."""
    parts = find_regions(source, "PART", problem.script)
    replaced = {index for part in parts if part.name in problem.parts for index in part.span}
    solutions = find_regions(source, "SOLUTION", problem.script)
    return [solution for solution in solutions if solution.span.start not in replaced]


def replace_regions(text: str, kind: str, replacements: Mapping[str, str], filename: str) -> str:
    """Return text with the named regions of a kind replaced, and the others' markers removed."""
    lines = split_lines(text)
    for region in find_regions(text, kind, filename):
        span, code = region.span, replacements.get(region.name)
        if code is None:
            lines[span[0]] = lines[span[-1]] = ""
        elif code:
            overwrite(lines, span, textwrap.indent(code.rstrip("\n") + "\n", region.indent))
        else:
            end = span.stop
            follows_a_gap = "".join(lines[: span.start]).endswith("\n\n")
            while follows_a_gap and lines[end : end + 1] == ["\n"]:  # One gap is enough
                end += 1
            overwrite(lines, range(span.start, end), "")
    return "".join(lines)


def own_script(source: str, problem: Problem) -> str:
    """Return the finished script without what serves only another assignment."""
    chosen = replace_regions(source, "PART", problem.parts, problem.script)
    if not problem.parts:
        return chosen
    orphans = names_in(source) - names_in(chosen) - names_in(put_todos(chosen, problem))
    return drop_imports(chosen, orphans)


def cut_starter(source: str, problem: Problem, solved: Collection[int] = ()) -> str:
    """Return the starter. The solutions that serve a step in solved stay in it."""
    return put_todos(own_script(source, problem), problem, solved)


def put_todos(script: str, problem: Problem, solved: Collection[int] = ()) -> str:
    todos = {
        name: word_todo(todo)
        for name, todo in problem.todos.items()
        if set(todo.steps).isdisjoint(solved)
    }
    return replace_regions(script, "SOLUTION", todos, problem.script)


def word_todo(todo: Todo) -> str:
    """Return the comment and the placeholder. Steps [2, 1] are step 2's, and step 1 needs them."""
    label = f"TODO #{todo.steps[0]}" if todo.steps[0] == max(todo.steps) else "TODO"
    comment = textwrap.indent(f"{todo.label or label}: {todo.text}", "# ")
    return f"{comment}\n{todo.placeholder}"


def overwrite(lines: list[str], span: range, text: str) -> None:
    """Put text in place of a span of lines, keeping the indexes of all others."""
    lines[span.start : span.stop] = [text] + [""] * (len(span) - 1)


def names_in(source: str) -> set[str]:
    return {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}


def drop_imports(source: str, names: Collection[str]) -> str:
    """Return source without the top-level imports that define names."""
    lines = split_lines(source)
    for node in ast.parse(source).body:
        if not isinstance(node, ast.Import | ast.ImportFrom):
            continue
        span = range(node.lineno - 1, node.end_lineno or node.lineno)
        kept = [one for one in node.names if (one.asname or one.name.split(".")[0]) not in names]
        shares_its_line = any(";" in lines[index] for index in span)
        if kept != node.names and not shares_its_line:
            node.names = kept
            overwrite(lines, span, ast.unparse(node) + "\n" if kept else "")
    return "".join(lines)
