"""Go back from a wrong result to the one or two lines that made it."""

import ast
from collections.abc import Callable

from ...engine.judging.judge import answers_of
from ..evidence.script import leaves, variables_in
from ..evidence.trace import Clue, Step, head, operands, read_steps, trace_back, within
from ..evidence.watched_run import Evidence
from .values import tell, tell_all_false, tell_turns, variables_at

# How much a line tells: enough on its own, something, or only that it handed a value on
FINDS_FAULT, WORKS, HANDS_ON = range(3)
OPERATIONS = (ast.BinOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.Subscript, ast.Call)
PLAIN_CALLS = ("print", "round", "str", "ord", "chr", "input", "get_string", "get_int")


def telling_lines(evidence: Evidence) -> list[str]:
    """Return at most two sentences, in the order in which their lines ran."""
    last = evidence.last_step
    if last is None or (evidence.miss.place and not evidence.wrong_writes):
        return []  # No line is known to have given the result
    clues = trace_back(first_clues(evidence, last), lambda clue: reasons(evidence, *clue))
    return most_telling(evidence, clues)


def tell_skipped(evidence: Evidence, is_wanted: Callable[[ast.AST], bool]) -> list[str]:
    """Return the sentences on the tests that kept the last call from what is wanted."""
    steps = evidence.last_step.call if evidence.last_step else []
    return most_telling(evidence, passed_over(steps, is_wanted))


def most_telling(evidence: Evidence, clues: list[Clue]) -> list[str]:
    """Return the first sentences of the best rank. Like tests that were False share one."""
    clues = [clue for clue in clues if clue.step.line in evidence.suspects and tell(evidence, clue)]
    best = min((rank_of(evidence, *clue) for clue in clues), default=HANDS_ON)
    clues = [clue for clue in clues if rank_of(evidence, *clue) == best]
    tests = [step for step, _ in clues if isinstance(step.statement, ast.If) and step.held is False]
    is_group = len(tests) > 2 or len(set(map(variables_at, tests))) < len(tests)
    times: dict[str, int] = {}
    for clue in clues:
        is_in_group = is_group and clue.step in tests
        times[tell_all_false(tests) if is_in_group else tell_turns(evidence, clue)] = clue.step.time
    return sorted(list(times)[: 2 if best == WORKS else 1], key=times.__getitem__)


def first_clues(evidence: Evidence, last: Step) -> list[Clue]:
    """Return where to start, given the last step, at which the failure showed."""
    if name := evidence.parameter:
        if name in last.made:
            return [Clue(last, name)]
        return origins(evidence, last, [ast.Name(name)]) or passed_over(last.call, changes(name))
    if evidence.id == "not_refused":
        exits = passed_over(evidence.steps, leaves)
        return unusual(evidence, exits) or exits
    if evidence.id == "ended_early" and not evidence.script.loop_around(last.statement):
        loops = [step for step in last.before if isinstance(step.statement, ast.While)]
        return [Clue(loops[-1] if loops else last)]
    return [Clue(last)]


def unusual(evidence: Evidence, tests: list[Clue]) -> list[Clue]:
    """Return the first of tests that compared a number which it never meets in a good run."""

    def numbers(step: Step) -> set[str]:
        sums = [node for node in within(head(step.statement)) if isinstance(node, ast.Compare)]
        values = [step.value(part) for node in sums for part in operands(node)]
        return set(filter(str.isdecimal, values))

    good_steps = read_steps(evidence.script, evidence.good_run.get("steps", []))
    for test, _ in reversed(tests):
        usual = [numbers(step) for step in good_steps if step.line == test.line]
        for step in test.turns if usual else ():
            if numbers(step).difference(*usual):
                return [Clue(step)]
    return []


def reasons(evidence: Evidence, step: Step, name: str) -> list[Clue]:
    """Return what led to step: where its values came from, and the tests that chose it."""
    statement, miss = step.statement, evidence.miss
    values = origins(evidence, step, head(statement))
    if isinstance(statement, ast.AugAssign):
        values += origins(evidence, step, [ast.Name(name)])
    if step.is_test:
        return [] if evidence.id == "not_refused" else values
    tests = choosers(evidence, step)
    if step is evidence.last_step and miss.place and evidence.has_result:
        # Printed text comes from the wrong branch only if the script could print another answer
        is_in_script = bool(miss.wanted) and str(miss.wanted) in "\n".join(evidence.script.lines)
        is_an_answer = any(one.text == miss.got for one in answers_of(evidence.trial.problem))
        return tests + values if is_in_script or (is_an_answer and not values) else values
    read = variables_in(getattr(statement, "value", None) or statement)
    if rank_of(evidence, step, name) == HANDS_ON or read <= {name}:
        return tests + values  # Its test is its only reason
    is_last_resort = tests and not tests[0].step.held
    return values + tests if is_last_resort or not name else values


def origins(evidence: Evidence, step: Step, nodes: list[ast.expr]) -> list[Clue]:
    """Return what made the values in nodes, and the tests that then left them as they were."""
    clues = []
    for maker, name in evidence.makers(step, nodes):
        if maker.held is not None:  # What a loop goes over tells more than one of its items
            clues.append(Clue(next((one for one in maker.turns if one.held), maker)))
        elif name in variables_in(maker.statement):
            clues.append(Clue(first_astray(evidence, maker, name), name))
        else:
            later = [one for one in maker.call if maker.time < one.time <= step.time]
            clues += [] if name in step.made else passed_over(later, changes(name))
            clues.append(Clue(maker, name))
    return clues


def first_astray(evidence: Evidence, step: Step, name: str) -> Step:
    """Return the turn in which a growing list or string stopped being part of the right one."""
    wanted = repr(evidence.miss.wanted)
    for turn in step.turns if isinstance(evidence.miss.wanted, str | list) else ():
        value = turn.made.get(name, "")
        if value.startswith(("[", "'")) and value[:-1].lstrip("'") not in wanted:
            return turn
    return step


def choosers(evidence: Evidence, step: Step) -> list[Clue]:
    """Return the test that led to step, or else those that could have led elsewhere."""
    around = [one for one in evidence.script.ancestors(step.statement) if isinstance(one, ast.If)]
    latest = {one.statement: one for one in step.before}
    tests = [latest[one] for one in around if one in latest]
    if tests and tests[0].held:
        return [Clue(tests[0])]
    if tests:
        return [Clue(one) for one in tests if not one.held]
    return passed_over(step.before, leaves) if isinstance(step.statement, ast.Return) else []


def passed_over(steps: list[Step], is_wanted: Callable[[ast.AST], bool]) -> list[Clue]:
    """Return each if or loop that did not enter a block with what is wanted, the latest first."""
    clues = []
    for step in reversed({one.line: one for one in steps if one.held is False}.values()):
        statement = step.statement
        if isinstance(statement, ast.If) or not any(one.held for one in step.turns):
            block = [*head(statement), *getattr(statement, "body", [])]
            if any(is_wanted(node) for one in block for node in ast.walk(one)):
                clues.append(Clue(step))
    return clues


def changes(name: str) -> Callable[[ast.AST], bool]:
    """Return a test for code that stores in the variable name, or appends to it."""

    def is_change(node: ast.AST) -> bool:
        is_store = isinstance(getattr(node, "ctx", None), ast.Store)
        is_growth = isinstance(node, ast.Attribute) and node.attr in ("append", "insert", "add")
        return (is_store or is_growth) and ast.unparse(getattr(node, "value", node)) == name

    return is_change


def rank_of(evidence: Evidence, step: Step, name: str) -> int:
    statement, script = step.statement, evidence.script
    nodes = [node for one in head(statement) for node in ast.walk(one)]
    if isinstance(statement, ast.For) and not name:  # A number in its range may be the wrong one
        has_number = any(isinstance(node, ast.Constant) for node in nodes)
        return FINDS_FAULT if not step.held else WORKS if has_number else HANDS_ON
    if not step.is_test and any(isinstance(one, ast.FloorDiv) for one in ast.walk(statement)):
        return FINDS_FAULT
    if step.is_test or step.line == evidence.culprit:
        return WORKS
    if "argv" in script.code(step.line):  # It only reads the input
        return HANDS_ON
    function = getattr(getattr(statement, "value", None), "func", None)
    is_plain = getattr(function, "id", "") in (*PLAIN_CALLS, *script.defined)
    has_work = any(isinstance(node, ast.BinOp if is_plain else OPERATIONS) for node in nodes)
    return WORKS if has_work or isinstance(statement, ast.AugAssign) else HANDS_ON
