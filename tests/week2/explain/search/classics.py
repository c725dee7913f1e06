"""The classic mistakes of a first Python course, each with the edit that would prove it."""

import ast
import copy
import re
from collections.abc import Callable, Iterator

from ..evidence.script import FILENAME, assigned_in, called_name, names_in
from ..evidence.watched_run import Cause, Evidence
from .edits import Edit, Swaps, altered, expression, put_after, put_before, statement

# Calls that only work out a value, and methods that only change their own list
PURE = {
    "lower",
    "upper",
    "strip",
    "lstrip",
    "rstrip",
    "replace",
    "split",
    "join",
    "swapcase",
    "ljust",
    "rjust",
    "round",
    "int",
    "float",
    "str",
    "abs",
    "sorted",
    "list",
    "max",
    "min",
}
IN_PLACE = {"append", "extend", "insert", "remove", "sort", "reverse", "update"}
METHODS = {"lower", "upper", "strip", "split", "copy", "keys", "values", "items"}

# What is a fault wherever it stands. The others count only if they are all that a step lacks.
FAULTY_ANYWHERE = {"or_chain", "missing_f", "never_called", "equals_plus", "no_exit"}

Pattern = Callable[[Evidence, ast.AST], Iterator[Edit]]


def edit(node: ast.stmt | ast.expr, kind: str, summary: str, hint: str, swaps: Swaps) -> Edit:
    """Return the edit of node. The hint goes on from "line 12"."""
    return Edit(Cause(kind, summary, f"Line {node.lineno} {hint}", node.lineno), swaps)


def or_chain(_evidence: Evidence, node: ast.AST) -> Iterator[Edit]:
    if not isinstance(node, ast.BoolOp):
        return
    values = list(node.values)
    compared = None
    has_bare_value = False
    for index, value in enumerate(values):
        if isinstance(value, ast.Compare) and len(value.ops) == 1:
            compared = value
        elif compared and isinstance(value, ast.Constant) and value.value:
            values[index] = ast.Compare(compared.left, compared.ops, [value])
            has_bare_value = True
    if has_bare_value:
        word = "or" if isinstance(node.op, ast.Or) else "and"
        hint = f'has a bare value after "{word}". Python compares it with nothing: it is just true.'
        for operator in (node.op, ast.And()):
            swaps: Swaps = {node: ast.BoolOp(operator, values)}
            yield edit(node, "or_chain", 'write x == "a" or "b"', hint, swaps)


def or_before_in(_evidence: Evidence, node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.Compare(left=left, ops=[operator], comparators=[ast.BoolOp(values=values)]):
            among = ast.NotIn() if isinstance(operator, ast.NotEq) else ast.In()
            new = ast.Compare(left, [among], [ast.List(values)])
            hint = "compares with values joined in brackets, which Python turns into just one."
            yield edit(node, "or_chain", 'write x == "a" or "b"', hint, {node: new})


def missing_f(evidence: Evidence, node: ast.AST) -> Iterator[Edit]:
    if not (isinstance(node, ast.Constant) and re.search(r"\{[A-Za-z_].*\}", str(node.value))):
        return
    if not isinstance(evidence.script.parents[node], ast.JoinedStr | ast.Attribute):
        try:
            new = ast.parse(f"f{node.value!r}", FILENAME, mode="eval").body
        except SyntaxError:
            return
        hint = "has a string with {...} in it but no f before it, so the braces stay as they are."
        yield edit(node, "missing_f", "leave the f off an f-string", hint, {node: new})


def never_called(evidence: Evidence, node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.Attribute(attr=name) if name in METHODS | {"exit"} or name.startswith("is"):
            pass
        case ast.Name(id=name) if name in evidence.script.functions or name in ("exit", "quit"):
            pass
        case _:
            return
    if getattr(evidence.script.parents[node], "func", None) is not node:
        hint = f"names {name} but never calls it: there are no parentheses after it."
        call = expression("{}(1)" if name in ("exit", "quit") else "{}()", node)
        yield edit(node, "never_called", "leave the parentheses off a call", hint, {node: call})


def result_dropped(evidence: Evidence, node: ast.AST) -> Iterator[Edit]:
    if not isinstance(node, ast.Expr):
        return
    value, name = node.value, called_name(node.value)
    text = ast.unparse(value)
    if isinstance(value, ast.Compare) and isinstance(value.ops[0], ast.Eq):
        hint = "compares with == and changes nothing. Was it meant to store a value?"
        if isinstance(value.left, ast.Name | ast.Subscript):
            new = statement(f"{ast.unparse(value.left)} = {ast.unparse(value.comparators[0])}")
            yield edit(node, "equals_for_assignment", "write == for =", hint, {node: new})
    elif name in PURE or returns_value(evidence, name) or isinstance(value, ast.BinOp):
        hint = "works out a value and throws it away: nothing stores, returns or prints it."
        uses = [f"{one} = {text}" for one in names_in(value) if one != name]
        uses = [*uses[:2], f"return {text}", f"print({text})", f"if not {text}: exit(1)"]
        for use in uses:
            yield edit(node, "result_dropped", "throw a result away", hint, {node: statement(use)})


def returns_value(evidence: Evidence, function: str) -> bool:
    returned = evidence.returns.get(function)
    return function in evidence.script.functions and bool(returned and returned.returned != "None")


def stores_none(_evidence: Evidence, node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.Assign | ast.Return) and called_name(node.value) in IN_PLACE:
        assert isinstance(node.value, ast.Call)
        new: list[ast.stmt] = [ast.Expr(node.value)]
        if isinstance(node, ast.Return):
            new.append(ast.Return(getattr(node.value.func, "value", None)))
        hint = f"uses what {called_name(node.value)} returns. It changes its list and returns None."
        yield edit(
            node, "stores_none", "use the None that a list's method returns", hint, {node: new}
        )


def overwrites(evidence: Evidence, node: ast.AST) -> Iterator[Edit]:
    if not (isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name)):
        return
    target, value = node.targets[0], node.value
    added: Swaps = {node: ast.AugAssign(target, ast.Add(), value)}
    loop = evidence.script.loop_around(node)
    if isinstance(value, ast.UnaryOp | ast.BinOp) and "=+" in evidence.script.text(node.lineno):
        hint = f"has =+, which stores a new value in {target.id} and adds nothing to it."
        yield edit(node, "equals_plus", "write =+ for +=", hint, added)
    elif loop and target.id not in names_in(value):
        hint = f"starts {target.id} afresh on every turn of the loop, so what it held is lost."
        moved = put_before(node, loop)
        yield edit(node, "reset_in_loop", "reset a variable inside the loop", hint, moved)
        if target.id in [one.id for one in assigned_in(loop) if one is not target]:
            yield edit(node, "reset_in_loop", "reset a variable inside the loop", hint, {node: []})
        hint = f"replaces {target.id} on every turn of the loop, so only the last turn counts."
        yield edit(node, "overwrites_total", "overwrite a total in the loop", hint, added)


def returns_early(evidence: Evidence, node: ast.AST) -> Iterator[Edit]:
    if not (isinstance(node, ast.Return) and node.lineno in evidence.counts):
        return
    if not (loop := evidence.script.loop_around(node)):
        return
    hint = "returns from inside the loop, so the loop's other turns never happen."
    summary = "return inside the loop"
    yield edit(node, "return_in_loop", summary, hint, put_after([node], loop))
    if node is loop.body[-1] or not isinstance(node.value, ast.Constant):
        yield edit(node, "return_in_loop", summary, hint, {node: []})


def decides_early(evidence: Evidence, node: ast.AST) -> Iterator[Edit]:
    loop = evidence.script.loop_around(node) if isinstance(node, ast.If) else None
    if isinstance(node, ast.If) and loop and node is loop.body[-1] and node.orelse:
        last = node.orelse[-1]
        if isinstance(last, ast.Return) and last.lineno in evidence.counts:
            hint = "returns from inside the loop, so the loop's other turns never happen."
            swaps = put_after([node], loop)
            yield edit(last, "return_in_loop", "return inside the loop", hint, swaps)


def placeholder_left(evidence: Evidence, node: ast.AST) -> Iterator[Edit]:
    script = evidence.script
    if not isinstance(node, ast.stmt) or isinstance(node, ast.Pass):
        return
    if script.is_placeholder(node.lineno) and node.lineno in evidence.counts:
        function = script.functions.get(script.function_at(node.lineno), script.tree)
        if function is not script.parents[node] and isinstance(node, ast.Return):
            return
        hint = "is still the starter's placeholder, and it overrules your own code."
        news: list[list[ast.stmt]] = [[]]
        if isinstance(node, ast.Return) and node is script.block_of(node)[-1]:
            names = dict.fromkeys(name.id for name in assigned_in(function))
            news = [[statement(f"return {name}")] for name in names]
        for new in news:
            yield edit(node, "placeholder_left", "leave the placeholder in", hint, {node: new})


def print_for_return(evidence: Evidence, node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.Expr(ast.Call(func=ast.Name("print"), args=[value])):
            if evidence.call and evidence.call.returns is not None and not evidence.call.talk:
                hint = "prints the answer. The caller gets only what the function returns."
                swaps: Swaps = {node: ast.Return(value)}
                yield edit(node, "prints_for_return", "print in place of return", hint, swaps)
        case ast.Return(value=ast.expr() as value) if (
            evidence.id == "wrong_output" and not evidence.miss.got
        ):
            hint = "returns what it should show. Only print puts text on the screen."
            swaps = {node: ast.Expr(expression("print({})", value))}
            yield edit(node, "returns_for_print", "return in place of print", hint, swaps)


def goes_on_after_message(evidence: Evidence, node: ast.AST) -> Iterator[Edit]:
    if not (
        evidence.case.status and isinstance(node, ast.Expr) and called_name(node.value) == "print"
    ):
        return
    is_in_branch = isinstance(evidence.script.parents[node], ast.If | ast.ExceptHandler)
    if is_in_branch and node.lineno in evidence.counts.keys() - evidence.ran_when_good:
        hint = "prints the message, but nothing after it ends the program."
        swaps: Swaps = {node: [node, statement(f"raise SystemExit({evidence.case.status})")]}
        yield edit(node, "no_exit", "print a refusal and carry on", hint, swaps)


def text_against_number(evidence: Evidence, node: ast.AST) -> Iterator[Edit]:
    if not isinstance(node, ast.Compare):
        return
    hint = 'compares a string with a number. They are never equal: "5" is not 5.'
    summary = "compare a string with a number"
    other = copy.deepcopy(node.comparators[0])
    digits = [one for one in ast.walk(other) if isinstance(one, ast.Constant)]
    if called_name(other) == "str" and isinstance(other, ast.Call) and other.args:
        other, is_text = other.args[0], False
    elif digits and all(re.fullmatch("[0-9]+", str(one.value)) for one in digits):
        is_text = not isinstance(digits[0].value, str)
        for one in digits:
            one.value = str(one.value) if is_text else int(str(one.value))
    else:
        return
    frame = evidence.returns.get(evidence.script.function_at(node.lineno))
    seen = frame.values.get(ast.unparse(node.left)) if frame else None
    if seen is not None and seen.startswith(("'", '"')) != is_text:
        return
    if isinstance(node.ops[0], ast.Eq | ast.NotEq | ast.In | ast.NotIn):
        # Where the types agree as they are, the edit must change nothing
        mended = ast.Compare(node.left, node.ops[:1], [other])
        template = "{} if isinstance({}, str) == " + str(is_text) + " else {}"
        swaps: Swaps = {node: expression(template, mended, node.left, node)}
        yield edit(node, "text_against_number", summary, hint, swaps)


def is_for_equals(_evidence: Evidence, node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Is | ast.IsNot):
        operator = ast.Eq() if isinstance(node.ops[0], ast.Is) else ast.NotEq()
        hint = 'compares with "is", which asks for the very same object and not for an equal one.'
        swaps: Swaps = {node: altered(node, ops=[operator, *node.ops[1:]])}
        yield edit(node, "is_for_equals", 'compare with "is"', hint, swaps)


def zero_as_false(_evidence: Evidence, node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.If | ast.IfExp):
        tested = node.test.operand if isinstance(node.test, ast.UnaryOp) else node.test
        if isinstance(tested, ast.Name | ast.Subscript) or called_name(tested) == "get":
            hint = "tests a value that can be 0. Python takes 0 for false, just as it takes None."
            swaps: Swaps = {tested: expression("{0} or type({0}) is int", tested)}
            yield edit(tested, "zero_as_false", "take 0 for a missing value", hint, swaps)


def first_occurrence(evidence: Evidence, node: ast.AST) -> Iterator[Edit]:
    method = called_name(node)
    if not (isinstance(node, ast.Call) and method in ("index", "find") and node.args):
        return
    loop = evidence.script.loop_around(node)
    if isinstance(loop, ast.For) and ast.unparse(loop.target) == ast.unparse(node.args[0]):
        place = ast.Name("place_")
        target = ast.Tuple([place, loop.target])
        counted = altered(loop, target=target, iter=expression("enumerate({})", loop.iter))
        hint = f"uses {method}, which finds the first of equal items, not the present one."
        swaps: Swaps = {loop: counted, node: place}
        yield edit(node, "first_occurrence", "look up a repeated item's place", hint, swaps)


PATTERNS: list[Pattern] = [
    placeholder_left,
    or_chain,
    or_before_in,
    missing_f,
    never_called,
    result_dropped,
    stores_none,
    print_for_return,
    returns_early,
    decides_early,
    overwrites,
    goes_on_after_message,
    text_against_number,
    is_for_equals,
    zero_as_false,
    first_occurrence,
]


def classic_edits(evidence: Evidence, nodes: list[ast.AST]) -> Iterator[Edit]:
    for pattern in PATTERNS:
        for node in nodes:
            yield from pattern(evidence, node)
