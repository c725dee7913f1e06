"""Small changes to an expression. One that mends a step shows which line is at fault."""

import ast
import difflib
import re
import string
from collections.abc import Callable, Iterator
from itertools import combinations

from ..evidence.script import assigned_in, called_name, names_in
from ..evidence.watched_run import Cause, Evidence
from .edits import Edit, altered, expression

ORDERINGS = [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq]
OTHER_OPERATORS: dict[type, list[type]] = {
    **{kind: [other for other in ORDERINGS if other is not kind] for kind in ORDERINGS},
    ast.Eq: [ast.NotEq, ast.GtE, ast.LtE, ast.In, ast.Gt, ast.Lt],
    ast.NotEq: [ast.Eq, ast.NotIn, ast.Gt, ast.Lt],
    ast.In: [ast.NotIn, ast.Eq],
    ast.NotIn: [ast.In, ast.NotEq],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Div],
    ast.Mod: [ast.Div, ast.FloorDiv],
}
# Functions, methods and constants that are taken for one another
LOOKALIKES = [
    ["upper", "lower"],
    ["isalpha", "isalnum", "isdigit", "isupper", "islower", "isspace"],
    ["ascii_letters", "ascii_lowercase", "ascii_uppercase", "digits", "punctuation", "printable"],
    ["append", "extend"],
    ["int", "round", "float"],
    ["min", "max", "sum", "len"],
    ["any", "all"],
]
CLASSES = [
    string.digits,
    string.ascii_lowercase,
    string.ascii_uppercase,
    string.punctuation,
    string.ascii_letters,
]

# What a variation looks at, and the nodes to try in place of the one that it was given
Variation = Callable[[Evidence, ast.expr], Iterator[tuple[str, ast.AST]]]


def operators(_evidence: Evidence, node: ast.expr) -> Iterator[tuple[str, ast.AST]]:
    if isinstance(node, ast.Compare):
        for index, operator in enumerate(node.ops):
            for other in OTHER_OPERATORS.get(type(operator), []):
                ops = [*node.ops[:index], other(), *node.ops[index + 1 :]]
                yield "the comparison", altered(node, ops=ops)
    elif isinstance(node, ast.BoolOp):
        what = f'the "{type(node.op).__name__.lower()}"'
        yield what, altered(node, op=OTHER_OPERATORS[type(node.op)][0]())
    elif isinstance(node, ast.BinOp):
        for other in OTHER_OPERATORS.get(type(node.op), []):
            yield "the arithmetic", altered(node, op=other())
    elif isinstance(node, ast.UnaryOp):
        yield 'the "not"' if isinstance(node.op, ast.Not) else "the sign", node.operand


def numbers(_evidence: Evidence, node: ast.expr) -> Iterator[tuple[str, ast.AST]]:
    if not isinstance(node, ast.Constant) or not isinstance(node.value, int | float):
        return
    value = node.value
    if isinstance(value, bool):
        yield f"the {value}", ast.Constant(not value)
        return
    if isinstance(value, int):
        for other in [value + 1, value - 1, *{65: [97], 97: [65]}.get(value, [])]:
            yield f"the number {value}", ast.Constant(other)


def decimals(evidence: Evidence, node: ast.expr) -> Iterator[tuple[str, ast.AST]]:
    """Yield a number with a fraction as each one like it in the case's working."""
    if isinstance(node, ast.Constant) and isinstance(node.value, float):
        own, due = str(node.value), re.findall(r"\d+\.\d+", evidence.case.working)
        alike = difflib.get_close_matches(own, due, cutoff=0.7)
        alike += [other for other in due if sorted(other) == sorted(own)]
        for other in alike if own not in due else []:
            yield f"the number {own}", ast.Constant(float(other))


def magnitudes(_evidence: Evidence, node: ast.expr) -> Iterator[tuple[str, ast.AST]]:
    if isinstance(node, ast.Constant) and type(node.value) is int and node.value > 1:
        for other in (node.value * 10, node.value // 10, 0, 1, 60, 100):
            yield f"the number {node.value}", ast.Constant(other)


def texts(evidence: Evidence, node: ast.expr) -> Iterator[tuple[str, ast.AST]]:
    if not isinstance(node, ast.Constant) or not isinstance(node.value, str):
        return
    text = node.value
    others = [*respelled(text, evidence.miss.got, evidence.miss.wanted)]
    if len(text) == 1:
        others += [text.swapcase(), chr(ord(text) + 1), chr(max(0, ord(text) - 1)), "", " "]
    elif not text:
        others.append(" ")
    elif not evidence.miss.slip:
        others.append(text.swapcase())
    for other in dict.fromkeys(others):
        if other != text:
            yield f"the text {text[:30]!r}", ast.Constant(other)


def respelled(text: str, got: object, wanted: object) -> Iterator[str]:
    """Yield text with the differences between what was seen and what was due put right."""
    if isinstance(got, list | tuple) and isinstance(wanted, list | tuple):
        for one, other in zip(got, wanted, strict=False):
            if one != other:
                yield from respelled(text, one, other)
                return
    if not (isinstance(got, str) and isinstance(wanted, str) and text and text in got):
        return
    start = got.index(text)
    stop = start + len(text)
    due = ""
    for kind, a, b, c, d in difflib.SequenceMatcher(None, got[:300], wanted[:300]).get_opcodes():
        if kind == "equal":
            due += got[max(a, start) : max(a, min(b, stop))]
        elif start <= a and b <= stop:
            due += wanted[c:d]
    yield due
    if text == got:
        yield wanted


def omissions(evidence: Evidence, node: ast.expr) -> Iterator[tuple[str, ast.AST]]:
    """Yield a string or a list of characters of one kind as that kind in whole, and in order."""
    members: list[object] = []
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        members = list(node.value)
    elif isinstance(node, ast.List | ast.Tuple | ast.Set):
        members = [getattr(item, "value", None) for item in node.elts]
    if len(members) < 2 or not all(isinstance(one, str) and len(one) == 1 for one in members):
        return
    what = "which characters are listed"
    whole = next((kind for kind in CLASSES if set(members) - {" "} <= set(kind)), "")
    tried = [whole] if whole else []
    if len(members) < 8:
        given = repr(evidence.call.args) if evidence.call else repr(evidence.case.talk)
        listed = "".join(map(str, members))
        tried += [listed + one for one in whole if one in given and one not in listed][:12]
        tried += [listed.replace(one, "") for one in listed]
    for characters in tried:
        if isinstance(node, ast.Constant):
            yield what, ast.Constant(characters)
        else:
            yield what, altered(node, elts=[ast.Constant(one) for one in characters])


def lookalikes(_evidence: Evidence, node: ast.expr) -> Iterator[tuple[str, ast.AST]]:
    field = "attr" if isinstance(node, ast.Attribute) else "id"
    name = getattr(node, field, "")
    for group in LOOKALIKES:
        if name in group and (field == "attr" or name not in ("digits", "upper", "lower")):
            for other in group:
                if other != name:
                    yield f"the use of {name}", altered(node, **{field: other})
    if isinstance(node, ast.Call) and called_name(node) in ("floor", "ceil", "trunc"):
        for other in ("round", "int"):
            yield f"the use of {called_name(node)}", altered(node, func=ast.Name(other))


def surplus(_evidence: Evidence, node: ast.expr) -> Iterator[tuple[str, ast.AST]]:
    """Yield node with a part of it left out."""
    if isinstance(node, ast.BinOp):
        yield "the arithmetic", node.left
        yield "the arithmetic", node.right
    elif isinstance(node, ast.BoolOp):
        for value in node.values:
            rest = [other for other in node.values if other is not value]
            yield "the condition", altered(node, values=rest) if rest[1:] else rest[0]
    elif isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Slice):
        yield "the slice", node.value
    elif isinstance(node, ast.Call) and called_name(node) != "print":
        what = f"the use of {called_name(node)}"
        if isinstance(node.func, ast.Attribute):
            yield what, node.func.value
        if node.args:
            yield what, node.args[0]
            yield what, altered(node, args=node.args[:-1])


def printing(_evidence: Evidence, node: ast.expr) -> Iterator[tuple[str, ast.AST]]:
    if not (isinstance(node, ast.Call) and called_name(node) == "print"):
        return
    named = {keyword.arg: keyword for keyword in node.keywords}
    hints = {
        "end": "how print ends its line",
        "sep": "the spaces that print puts between its values",
    }
    for name, what in hints.items():
        others = [keyword for keyword in node.keywords if keyword.arg != name]
        yield what, altered(node, keywords=[*others, ast.keyword(name, ast.Constant(""))])
        if name in named:
            yield what, altered(node, keywords=others)


def order(evidence: Evidence, node: ast.expr) -> Iterator[tuple[str, ast.AST]]:
    if isinstance(node, ast.Tuple | ast.List | ast.Call):
        field = "args" if isinstance(node, ast.Call) else "elts"
        items = getattr(node, field)
        for index in range(len(items) - 1 if len(items) < 5 else 0):
            swapped = [*items[:index], items[index + 1], items[index], *items[index + 2 :]]
            yield "the order of the values", altered(node, **{field: swapped})
    elif isinstance(node, ast.BinOp):
        yield "the order of the values", altered(node, left=node.right, right=node.left)
        if isinstance(node.left, ast.BinOp):
            right = ast.BinOp(node.left.right, node.op, node.right)
            yield "what is worked out first", altered(node.left, right=right)
        if isinstance(node.right, ast.BinOp):
            left = ast.BinOp(node.left, node.op, node.right.left)
            yield "what is worked out first", altered(node.right, left=left)
    elif isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.In | ast.NotIn):
        turned = ast.Compare(node.comparators[0], node.ops[:1], [node.left])
        yield "the order of the values", turned
    if getattr(evidence.script.parents[node], "test", None) is node:
        yield "the condition", expression("not {}", node)


def bounds(evidence: Evidence, node: ast.expr) -> Iterator[tuple[str, ast.AST]]:
    """Yield a count, a limit or an index with one more and one less."""
    parent = evidence.script.parents[node]
    if isinstance(node, ast.Constant) or not is_read(node):
        return
    if called_name(parent) == "range" and node is not getattr(parent, "func", None):
        what = "where the range starts and stops"
    elif isinstance(parent, ast.Subscript) and node is parent.slice:
        what = "the index"
    elif called_name(node) in ("len", "count") or isinstance(parent, ast.Tuple):
        what = "the count"
    else:
        return
    if not isinstance(node, ast.Slice):
        yield what, expression("{} + 1", node)
        yield what, expression("{} - 1", node)


def names(evidence: Evidence, node: ast.expr) -> Iterator[tuple[str, ast.AST]]:
    script = evidence.script
    function = script.function_at(node.lineno)
    scope = script.functions.get(function)
    variables = script.parameters(function)
    variables += [name.id for name in assigned_in(scope or script.tree)]
    tops = [top for top in script.tree.body if isinstance(top, ast.Assign)]
    constants = [name.id for top in tops for name in assigned_in(top)]
    if isinstance(node, ast.Compare) and len(set(names_in(node)) & set(variables)) == 2:
        for left, right in list(combinations(dict.fromkeys(variables), 2))[:15]:
            pair = ast.Compare(ast.Name(left), node.ops[:1], [ast.Name(right)])
            yield "what is compared", pair
        return
    if isinstance(node, ast.Name) and node.id in variables + constants:
        what, others = f"the name {node.id}", variables if node.id in variables else constants
    elif isinstance(node, ast.Constant) and type(node.value) is int and node.value > 1:
        what, others = f"the fixed number {node.value}", script.parameters(function) or variables
    else:
        return
    others = sorted(set(others) - set(names_in(node)))
    own = ast.unparse(node)
    others.sort(key=lambda other: -difflib.SequenceMatcher(None, own, other).ratio())
    for other in others[:12]:
        yield what, ast.Name(other)


def conversions(evidence: Evidence, node: ast.expr) -> Iterator[tuple[str, ast.AST]]:
    """Yield a value in another form."""
    parent = evidence.script.parents[node]
    is_value = isinstance(node, ast.Name | ast.Subscript | ast.Call | ast.BinOp) and is_read(node)
    if not is_value or isinstance(parent, ast.Expr) or node is getattr(parent, "func", None):
        return
    text = ast.unparse(node)
    if len(text) > 25:
        text = f"what {called_name(node)} gives" if called_name(node) else "the expression"
    if isinstance(node, ast.BinOp):
        templates = ["abs({})", "round({})", "int({})", "{} * 100", "{} * 60", "{} / 5"]
    elif evidence.id == "crash":
        templates = [
            "int({})",
            "str({})",
            "len({})",
            "range({})",
            "list({})",
            "{}.upper()",
            "{}.lower()",
        ]
    else:
        templates = ["{}.lower()", "{}.upper()", "int({})", "round({})", "len({})", "{}.copy()"]
    for template in templates:
        is_case = template.endswith(("lower()", "upper()"))
        yield (
            f"capitals and lowercase in {text}" if is_case else f"the form of {text}",
            expression(template, node),
        )


def is_read(node: ast.expr) -> bool:
    return isinstance(getattr(node, "ctx", ast.Load()), ast.Load)


# The likeliest first, each with its id and what a class is told of those who need it
EXPRESSION_EDITS: list[tuple[Variation, str, str]] = [
    (decimals, "wrong_number", "use a wrong number"),
    (texts, "wrong_text", "have a wrong character or word in a string"),
    (printing, "print_layout", "let print add a line break or a space"),
    (operators, "wrong_operator", "use a wrong operator"),
    (omissions, "wrong_list", "list the wrong characters"),
    (lookalikes, "wrong_function", "use a wrong function"),
    (numbers, "wrong_number", "use a wrong number"),
    (surplus, "surplus_operation", "do an operation too many"),
]
LAST_EXPRESSION_EDITS: list[tuple[Variation, str, str]] = [
    (bounds, "off_by_one", "are off by one"),
    (order, "wrong_order", "have values in the wrong order"),
    (names, "wrong_name", "use the wrong variable"),
    (conversions, "missing_conversion", "leave out a conversion"),
    (magnitudes, "wrong_number", "use a wrong number"),
]


def look_at(what: str, line: int, kind: str, summary: str) -> Cause:
    return Cause(
        kind, summary, f"On line {line}, look at {what}: one change there mends this.", line
    )


def edit_expressions(
    evidence: Evidence, nodes: list[ast.AST], variations: list[tuple[Variation, str, str]]
) -> Iterator[Edit]:
    """Yield each variation at each node and then, where it fits several, at all of them."""
    for variation, kind, summary in variations:
        alike: dict[tuple[str, str], dict[ast.AST, ast.AST]] = {}
        for node in nodes:
            if isinstance(node, ast.expr):
                for what, new in variation(evidence, node):
                    yield Edit(look_at(what, node.lineno, kind, summary), {node: new})
                    alike.setdefault((what, difference(node, new)), {})[node] = new
        for (what, _), swaps in alike.items():
            first = min(getattr(node, "lineno", 0) for node in swaps)
            if len(swaps) > 1:
                hint = f"On line {first}, look at {what}: "
                hint += "one change, there and at the places like it, mends this."
                yield Edit(Cause(kind, summary, hint, first), swaps)


def difference(node: ast.AST, new: ast.AST) -> str:
    """Return the fields of new that are not node's own, in a form that can be compared."""
    changed = [
        value for name, value in ast.iter_fields(new) if value is not getattr(node, name, None)
    ]
    items = [item for value in changed for item in (value if isinstance(value, list) else [value])]
    return repr([ast.dump(item) if isinstance(item, ast.AST) else item for item in items])
