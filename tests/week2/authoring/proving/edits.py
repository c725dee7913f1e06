"""Change a copy of a script, to see what the checks then say of it."""

import ast
import copy
from collections.abc import Mapping
from typing import Any

from ...explain.evidence.script import FILENAME, Source

# Each node, and the node or the statements that take its place
Swaps = Mapping[ast.AST, ast.AST | list[ast.stmt]]


def statement(text: str) -> ast.stmt:
    return ast.parse(text, FILENAME).body[0]


def altered(node: ast.AST, **fields: object) -> ast.AST:
    """Return a copy of node with other values in some fields."""
    twin = copy.copy(node)
    vars(twin).update(fields)
    return twin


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
