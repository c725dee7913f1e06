"""Small changes to a statement or its place. One that mends a step shows what is at fault."""

import ast
from collections.abc import Callable, Iterator

from ..evidence.script import Source, called_name
from ..evidence.watched_run import Evidence
from .edits import Edit, Swaps, altered, put_after, put_before
from .expression_edits import OTHER_OPERATORS, look_at

Variation = Callable[[Source, ast.stmt], Iterator[tuple[str, Swaps]]]


def indentation(script: Source, node: ast.stmt) -> Iterator[tuple[str, Swaps]]:
    what = "the indentation"
    block, parent = script.block_of(node), script.parents[node]
    index = block.index(node)
    while is_elif(script, parent):
        parent = script.parents[parent]
    if isinstance(parent, ast.If | ast.For | ast.While) and not is_elif(script, node):
        yield what, put_after(block[index:], parent)
    if index and isinstance(above := block[index - 1], ast.If | ast.For | ast.While):
        yield what, {node: [], above: altered(above, body=[*above.body, altered(node)])}


def keywords(script: Source, node: ast.stmt) -> Iterator[tuple[str, Swaps]]:
    block = script.block_of(node)
    index = block.index(node)
    if isinstance(node, ast.AugAssign):
        for other in OTHER_OPERATORS.get(type(node.op), []):
            yield "the arithmetic", {node: altered(node, op=other())}
        yield "what is added up", {node: ast.Assign([node.target], node.value, lineno=0)}
    elif isinstance(node, ast.Break):
        yield 'the "break"', {node: ast.Continue()}
    elif isinstance(node, ast.Continue):
        yield 'the "continue"', {node: ast.Break()}
    elif isinstance(node, ast.While) and not node.orelse:
        yield 'the "while"', {node: ast.If(node.test, node.body, [])}
    elif isinstance(node, ast.If):
        if not node.orelse:
            yield 'the "if", which acts only once', {node: ast.While(node.test, node.body, [])}
        if is_elif(script, node):
            outer = script.parents[node]
            while is_elif(script, outer):
                outer = script.parents[outer]
            assert isinstance(outer, ast.If)
            yield 'the "elif"', put_after([node], outer)
        elif index and isinstance(above := block[index - 1], ast.If):
            while above.orelse[1:] == [] and above.orelse and isinstance(above.orelse[0], ast.If):
                above = above.orelse[0]
            if not above.orelse:
                what = 'the "if", which is tested even when the one above it was true'
                yield what, {node: [], above: altered(above, orelse=[altered(node)])}


def removal(script: Source, node: ast.stmt) -> Iterator[tuple[str, Swaps]]:
    if isinstance(node, ast.Pass | ast.FunctionDef | ast.Import | ast.ImportFrom):
        return
    yield "whether you need the statement", {node: []}
    if isinstance(node, ast.If):
        if node.orelse:
            yield "whether you need the condition", {node: node.orelse}
        yield "whether you need the condition", {node: node.body}


def sequence(script: Source, node: ast.stmt) -> Iterator[tuple[str, Swaps]]:
    """Yield the statement, or its branch of an if, in another place."""
    block = script.block_of(node)
    index = block.index(node)
    if isinstance(node, ast.FunctionDef | ast.Import | ast.ImportFrom):
        return
    for later in block[index + 1 :][:5]:
        yield "the place of the statement", put_after([node], later)
    if index and not isinstance(block[index - 1], ast.FunctionDef):
        yield "the place of the statement", put_before(node, block[0])
    if isinstance(node, ast.If) and node.orelse and is_elif(script, node.orelse[0]):
        second = node.orelse[0]
        assert isinstance(second, ast.If)
        turned = ast.If(second.test, second.body, [ast.If(node.test, node.body, second.orelse)])
        yield "the order of the conditions that start there", {node: turned}
    loop = script.loop_around(node)
    if loop and index == 0 and node is loop.body[0]:
        yield "whether the loop should hold the statement", put_before(node, loop)


def stopping(script: Source, node: ast.stmt) -> Iterator[tuple[str, Swaps]]:
    is_last_of_branch = (
        isinstance(script.parents[node], ast.If) and node is script.block_of(node)[-1]
    )
    is_simple = isinstance(node, ast.Assign | ast.AugAssign | ast.Expr)
    if is_last_of_branch and is_simple and script.loop_around(node):
        yield "why the loop goes on after the statement", {node: [node, ast.Break()]}
    if is_last_of_branch and called_name(getattr(node, "value", None)) == "print":
        yield "why the function goes on after the print", {node: [node, ast.Return(None)]}


def is_elif(script: Source, node: ast.AST) -> bool:
    return isinstance(node, ast.If) and script.text(node.lineno).startswith("elif")


STATEMENT_EDITS: list[tuple[Variation, str, str]] = [
    (indentation, "wrong_indentation", "indent a line wrongly"),
    (keywords, "wrong_statement", "use the wrong kind of statement"),
    (stopping, "no_stop", "carry on where they should stop"),
    (removal, "surplus_statement", "have a statement too many"),
    (sequence, "wrong_place", "have a statement in the wrong place"),
]


def edit_statements(evidence: Evidence, nodes: list[ast.AST]) -> Iterator[Edit]:
    for variation, kind, summary in STATEMENT_EDITS:
        for node in nodes:
            if isinstance(node, ast.stmt):
                for what, swaps in variation(evidence.script, node):
                    yield Edit(look_at(what, node.lineno, kind, summary), swaps)
