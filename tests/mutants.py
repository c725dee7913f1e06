"""Make wrong programs mechanically: one change each to the students' part of a script."""

import ast

from support import source
from week2.catalog import ASSIGNMENTS
from week2.markers import own_solutions

OPERATORS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Div: [ast.FloorDiv, ast.Mult],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq, ast.Lt, ast.Gt],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.Lt],
    ast.Is: [ast.IsNot],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
}
NAMES = {
    **{"EXACT": "CLOSE", "CLOSE": "WRONG", "WRONG": "CLOSE"},
    **{"GREEN": "YELLOW", "YELLOW": "RED", "RED": "GREEN", "RESET": "RED"},
    **{"LETTERS": "TRIES", "TRIES": "LETTERS", "MIN_SECONDS": "FETCH_SECONDS"},
    **{"any": "all", "max": "min", "sum": "len", "upper": "lower", "lower": "upper"},
    **{"ascii_letters": "ascii_lowercase", "ascii_lowercase": "ascii_letters"},
    **{"ascii_uppercase": "ascii_letters", "digits": "octdigits", "punctuation": "printable"},
    **{"floor": "ceil", "isalpha": "isalnum"},
}


def constants(value):
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):
        return [value + 1, value - 1]
    if isinstance(value, str) and value.replace(".", "").isdigit():
        unit = 10 ** -len(value.partition(".")[2])
        return [f"{float(value) + step:g}" for step in (unit, -unit)]
    return ["X" + value[1:]] if isinstance(value, str) else [0]


def changes(node):
    """Yield each field of node that can be changed, with a new value."""
    match node:
        case ast.Constant(value=value):
            yield from (("value", new) for new in constants(value))
        case ast.BinOp() | ast.BoolOp() | ast.AugAssign():
            yield from (("op", new()) for new in OPERATORS[type(node.op)])
        case ast.Compare(ops=[operator]):
            yield from (("ops", [new()]) for new in OPERATORS[type(operator)])
        case ast.UnaryOp(op=ast.Not()):
            yield "operand", ast.UnaryOp(ast.Not(), node.operand)
        case ast.UnaryOp(op=ast.USub()):
            yield "op", ast.UAdd()
        case ast.Name(id=name) if name in NAMES and name != "digits":
            yield "id", NAMES[name]
        case ast.Attribute(attr=name) if name in NAMES:
            yield "attr", NAMES[name]


def mutants(name):
    """Yield the changed line of each mutant, and its source."""
    tree = ast.parse(source(name))
    original = ast.unparse(tree).splitlines()
    lines = {
        index + 1
        for block in own_solutions(source(name), ASSIGNMENTS[name].problem)
        for index in block.span
    }
    lines |= {node.lineno for node in tree.body if ast.unparse(node).startswith("POINTS =")}
    docstrings = [
        node.body[0].value
        for node in tree.body
        if isinstance(node, ast.FunctionDef) and ast.get_docstring(node)
    ]
    for node in ast.walk(tree):
        if getattr(node, "lineno", 0) in lines and node not in docstrings:
            for field, value in list(changes(node)):
                before = getattr(node, field)
                setattr(node, field, value)
                text = ast.unparse(tree)
                setattr(node, field, before)
                pairs = zip(original, text.splitlines(), strict=True)
                yield next(new.strip() for old, new in pairs if old != new), text
