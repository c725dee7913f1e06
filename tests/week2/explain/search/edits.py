"""Change a copy of a script, to see what the checks then say of it."""

import ast
import copy
from collections.abc import Collection, Mapping
from typing import Any

from ..evidence.script import FILENAME, Source, span

# Each node, and the node or the statements that take its place
Swaps = Mapping[ast.AST, ast.AST | list[ast.stmt]]


def statement(text: str) -> ast.stmt:
    return ast.parse(text, FILENAME).body[0]


def altered(node: ast.AST, **fields: object) -> ast.AST:
    """Return a copy of node with other values in some fields."""
    twin = copy.copy(node)
    vars(twin).update(fields)
    return twin


def put_before(node: ast.stmt, other: ast.stmt) -> Swaps:
    return {node: [], other: [copy.copy(node), other]}


def put_after(nodes: list[ast.stmt], other: ast.stmt) -> Swaps:
    return {**{node: [] for node in nodes}, other: [other, *map(copy.copy, nodes)]}


def swapped(source: Source, swaps: Swaps, top: ast.AST) -> str:
    """Return the code of top, a node of source, with swaps made. The tree stays as it is."""
    changed = {one for node in swaps for one in (node, *source.ancestors(node))}

    def rebuilt(node: Any, done: set[ast.AST]) -> list[Any]:
        """Return what takes the place of node, which may stand inside its own replacement."""
        if not isinstance(node, ast.AST) or (node in source.parents and node not in changed):
            return [node]
        if node in swaps and node not in done:
            new = swaps[node]
            replacements = new if isinstance(new, list) else [new]
            return [one for part in replacements for one in rebuilt(part, done | {node})]
        twin = copy.copy(node)
        for field, value in ast.iter_fields(node):
            if isinstance(value, list):
                items = [one for item in value for one in rebuilt(item, done)]
                setattr(twin, field, items or ([ast.Pass()] if field == "body" else []))
            else:
                setattr(twin, field, rebuilt(value, done)[0])
        return [twin]

    return "\n".join(map(ast.unparse, rebuilt(top, set())))


def edited(source: Source, swaps: Swaps, left_out: Collection[ast.stmt] = ()) -> bytes:
    """Return the script with swaps made. Top-level statements without one keep their text."""
    changed = {one for node in swaps for one in (node, *source.ancestors(node))}
    lines = list(source.lines)
    for top in reversed(source.tree.body):
        if top in changed or top in left_out:
            start = min(node.lineno for node in [top, *getattr(top, "decorator_list", [])])
            new = [] if top in left_out else [swapped(source, swaps, top)]
            lines[start - 1 : span(top)[-1]] = new
    return "\n".join(lines).encode(errors="replace")
