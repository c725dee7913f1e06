"""Generate an assignment's starter from the finished script."""

import ast
import re
from collections.abc import Sequence

from .catalog import Assignment
from .gaps import GAPS, Gap
from .model import CannotCheck

BEGIN, END = "# BEGIN SOLUTION", "# END SOLUTION"


def make_starter(assignment: Assignment, solved: Sequence[int] = ()) -> str:
    """Return the starter. The gaps that serve a step in solved keep their solution."""
    source = assignment.path.read_text(encoding="utf-8")
    lines = source.splitlines(keepends=True)
    blocks = own_blocks(assignment)
    gaps = GAPS[assignment.name]
    if len(blocks) != len(gaps):
        raise CannotCheck(f"{assignment.script} marks {len(blocks)} blocks for {len(gaps)} gaps")

    for block, gap in zip(blocks, gaps, strict=True):
        if set(gap.steps) & set(solved):
            overwrite(lines, block, "".join(lines[block.start + 1 : block.stop - 1]))
        else:
            overwrite(lines, block, todo(gap, lines[block.start].partition("#")[0]))
    for span, text in foreign_parts(source, bool(assignment.args)):
        overwrite(lines, span, text)
    return drop_unused_imports("".join(lines), " ".join(gap.todo for gap in gaps))


def overwrite(lines: list[str], span: range, text: str) -> None:
    """Put text in place of a span of lines, keeping the indexes of all others."""
    lines[span.start : span.stop] = [text] + [""] * (len(span) - 1)


def todo(gap: Gap, indent: str) -> str:
    label = f"TODO #{gap.steps[0]}" if len(gap.steps) == 1 else "TODO"
    return f"{indent}# {label}: {gap.todo}\n{indent}{gap.placeholder}\n"


def find_blocks(source: str, name: str) -> list[range]:
    """Return the line indexes of each marked block, its markers included."""
    blocks = []
    start = None
    for index, line in enumerate(map(str.strip, source.splitlines())):
        if line == BEGIN and start is None:
            start = index
        elif line == END and start is not None:
            blocks.append(range(start, index + 1))
            start = None
        elif line == BEGIN:
            raise CannotCheck(f"{name}, line {index + 1}: {BEGIN} inside an open block")
        elif line == END:
            raise CannotCheck(f"{name}, line {index + 1}: {END} without {BEGIN}")
    if start is not None:
        raise CannotCheck(f"{name}, line {start + 1}: {BEGIN} without {END}")
    return blocks


def own_blocks(assignment: Assignment) -> list[range]:
    """Return the marked blocks that belong to assignment: its students' part."""
    source = assignment.path.read_text(encoding="utf-8")
    blocks = find_blocks(source, assignment.script)
    foreign = [span for span, _ in foreign_parts(source, bool(assignment.args))]
    return [block for block in blocks if not any(block.start in span for span in foreign)]


def foreign_parts(source: str, flagged: bool) -> list[tuple[range, str]]:
    """Return the lines that serve another assignment, each span with its replacement.

    A script holds two assignments if its guard chooses between them with if and else, on
    a flag. Whatever only the other branch can reach belongs to the other assignment.
    """
    lines = source.splitlines(keepends=True)
    *statements, guard = ast.parse(source).body
    fork = next(
        (node for node in ast.walk(guard) if isinstance(node, ast.If) and node.orelse), None
    )
    if fork is None:
        return []
    own, other = (fork.body, fork.orelse) if flagged else (fork.orelse, fork.body)
    definitions = {name: node for node in statements for name in defined_by(node)}
    foreign = reachable(other, definitions) - reachable(own, definitions)

    entry = "".join(" " * fork.col_offset + ast.unparse(node) + "\n" for node in own)
    parts = [(range(fork.lineno - 1, fork.end_lineno or 0), entry)]
    start = 0
    for node in statements:
        # A definition takes along the comments above it and the marker below it
        end = node.end_lineno or 0
        end += lines[end].strip() == END
        if foreign & defined_by(node):
            parts.append((range(start, end), ""))
        start = end
    return parts


def defined_by(node: ast.stmt) -> set[str]:
    if isinstance(node, ast.FunctionDef):
        return {node.name}
    return names_in(node.targets) if isinstance(node, ast.Assign) else set()


def names_in(nodes: Sequence[ast.AST]) -> set[str]:
    return {name.id for node in nodes for name in ast.walk(node) if isinstance(name, ast.Name)}


def reachable(roots: Sequence[ast.AST], definitions: dict[str, ast.stmt]) -> set[str]:
    found: set[str] = set()
    while new := (names_in(roots) & definitions.keys()) - found:
        found |= new
        roots = [definitions[name] for name in new]
    return found


def drop_unused_imports(source: str, todos: str) -> str:
    """Return source without the imports that neither its code nor a TODO mentions."""
    tree = ast.parse(source)
    used = names_in([tree]) | set(re.findall(r"\w+(?=\.\w)|\w+_\w+", todos))
    lines = source.splitlines(keepends=True)
    for node in tree.body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            node.names = [alias for alias in node.names if alias.name in used]
            text = ast.unparse(node) + "\n" if node.names else ""
            overwrite(lines, range(node.lineno - 1, node.end_lineno or 0), text)
    return re.sub(r"\n{3,}(?=from |import )", "\n\n", "".join(lines))
