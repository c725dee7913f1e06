"""A small change to a student's script, made only to see whether it mends a failure."""

import ast
import copy
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from .evidence import Cause
from .script import FILENAME, Source, span

# Each node, and the node or the statements that take its place
Swaps = Mapping[ast.AST, ast.AST | list[ast.stmt]]


@dataclass(frozen=True)
class Edit:
    """A change, and the cause that it proves if it mends the failure."""

    cause: Cause
    swaps: Swaps


def expression(template: str, *parts: ast.expr) -> ast.expr:
    """Return the expression that template spells, with a part in place of each {}."""
    text = template.format(*(f"({ast.unparse(part)})" for part in parts))
    return ast.parse(text, FILENAME, mode="eval").body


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


def edited(source: Source, swaps: Swaps, left_out: Collection[ast.stmt] = ()) -> bytes:
    """Return the script with swaps made. Top-level statements without one keep their text."""
    lines = list(source.lines)
    changed = {one for node in swaps for one in (node, *source.ancestors(node))}
    for top in reversed(source.tree.body):
        if top in changed or top in left_out:
            start = min(node.lineno for node in [top, *getattr(top, "decorator_list", [])])
            new = [] if top in left_out else rebuilt([top], swaps, frozenset())
            lines[start - 1 : span(top)[-1]] = [ast.unparse(node) for node in new]
    return "\n".join(lines).encode(errors="replace")


def rebuilt(nodes: Sequence[ast.AST], swaps: Swaps, done: frozenset[ast.AST]) -> list[ast.AST]:
    """Return copies of nodes with swaps made. A node may stand inside its own replacement."""
    copies: list[ast.AST] = []
    for node in nodes:
        if not isinstance(node, ast.AST):
            copies.append(node)
        elif node in swaps and node not in done:
            new = swaps[node]
            inside: Sequence[ast.AST] = new if isinstance(new, list) else [new]
            kept = {one for top in inside for one in ast.walk(top) if one is node}
            copies += rebuilt(inside, swaps, done | kept)
        else:
            twin = copy.copy(node)
            for field, value in ast.iter_fields(node):
                if isinstance(value, list):
                    items = rebuilt(value, swaps, done)
                    setattr(twin, field, items or ([ast.Pass()] if field == "body" else []))
                elif isinstance(value, ast.AST):
                    setattr(twin, field, rebuilt([value], swaps, done)[0])
            copies.append(ast.fix_missing_locations(twin) if isinstance(twin, ast.stmt) else twin)
    return copies
