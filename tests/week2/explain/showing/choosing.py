"""Go back from a wrong result to the one or two lines that made it."""

import ast
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ...engine.judging.judge import answers_of
from ..evidence.script import called_name, leaves, variables_in
from ..evidence.trace import Step, head, operands, read_steps, within
from ..evidence.watched_run import MOST_SOURCES, Evidence
from .values import tell_origin, tell_tests, variables_at, worked_out

# How much a line tells: enough on its own, something, or only that it handed a value on
FINDS_FAULT, WORKS, HANDS_ON = range(3)


@dataclass(frozen=True)
class Fact:
    """A sentence on a step."""

    step: Step
    text: str
    rank: int = WORKS


def telling_lines(evidence: Evidence) -> list[str]:
    """Return at most two sentences, in the order in which their lines ran."""
    last = evidence.last_step
    facts: dict[int, Fact] = {}
    for fact in behind_result(evidence, last) if last else ():
        if fact.text and evidence.is_suspect(fact.step.line):
            facts.setdefault(fact.step.line, fact)
    ranked = sorted(facts.values(), key=lambda fact: fact.rank)
    best = ranked[:1]
    if best and best[0].rank == WORKS:
        best = [fact for fact in ranked if fact.rank == WORKS][:2]
    return [fact.text for fact in sorted(best, key=lambda fact: fact.step.time)]


def tell_skipped(evidence: Evidence, is_wanted: Callable[[ast.AST], bool]) -> list[str]:
    """Return a sentence on the tests that kept the last call from what is wanted, if any did."""
    steps = evidence.last_step.earlier if evidence.last_step else []
    tests = passed_over(steps, is_wanted)
    return [tell_tests(tests)] if tests else []


def behind_result(evidence: Evidence, last: Step) -> Iterator[Fact]:
    """Yield the facts on last, the step at which the failure showed, the nearest first."""
    miss, seen = evidence.miss, {last}
    loops = [step for step in last.before() if isinstance(step.statement, ast.While)]
    if evidence.parameter:
        yield from behind_values(evidence, last, [ast.Name(evidence.parameter, ast.Load())], seen)
        if len(seen) == 1:  # No line changed it
            tests = passed_over(last.earlier, changes(evidence.parameter))
            yield from of_tests(evidence, tests, seen)
    elif evidence.id == "not_refused":
        exits = passed_over(evidence.steps, leaves)
        if tests := unusual(evidence, exits):
            yield Fact(tests[0], tell_tests(tests))
        else:
            yield from of_tests(evidence, exits, seen)
    elif evidence.id == "ended_early" and loops and not evidence.script.loop_around(last.statement):
        yield from of_tests(evidence, loops[:1], seen)
    elif miss.place and not evidence.wrong_writes:
        return  # No line is known to have printed it
    elif miss.place and evidence.has_result:
        is_in_script = bool(miss.wanted) and str(miss.wanted) in "\n".join(evidence.script.lines)
        is_fixed = not variables_in(last.statement)
        is_an_answer = any(one.text == miss.got for one in answers_of(evidence.trial.problem))
        if is_in_script or (is_fixed and is_an_answer):  # It took the wrong branch
            yield from of_tests(evidence, choosers(evidence, last), seen)
        yield Fact(last, tell_origin(evidence, last, ""), rank_of(evidence, last))
        if not is_in_script or evidence.case.quantities:
            yield from behind_values(evidence, last, head(last.statement), seen)
    else:
        yield from behind_step(evidence, last, "", seen)


def unusual(evidence: Evidence, tests: list[Step]) -> list[Step]:
    """Return the first of tests that compared a number which it never meets in a good run."""

    def numbers(step: Step) -> set[tuple[int, str]]:
        sums = [node for node in within(head(step.statement)) if isinstance(node, ast.Compare)]
        values = [step.value(part) for node in sums for part in operands(node)]
        return {(step.line, value) for value in values if value.isdecimal()}

    steps = read_steps(evidence.script, evidence.good_run.get("steps", []))
    usual = {number for step in steps for number in numbers(step)}
    reached = {step.line for step in steps}
    return [step for step in tests if step.line in reached and numbers(step) - usual][:1]


def behind_step(evidence: Evidence, step: Step, name: str, seen: set[Step]) -> Iterator[Fact]:
    """Yield what step did to the variable name, or to the result, and then why."""
    if name and "argv" in evidence.script.code(step.line) and not evidence.stack:
        return  # It only reads the input
    rank = rank_of(evidence, step)
    yield Fact(step, tell_origin(evidence, step, name), rank)
    read = variables_in(step.statement)
    is_repeated = evidence.counts.get(step.line, 0) > 1 and name in read
    tests = choosers(evidence, step)
    if (rank == HANDS_ON or read <= {name}) and not is_repeated:  # Its test is its only reason
        yield from of_tests(evidence, tests, seen)
    yield from behind_values(evidence, step, head(step.statement), seen)
    if not name or (tests and not tests[-1].held):
        yield from of_tests(evidence, tests, seen)


def behind_values(
    evidence: Evidence, step: Step, nodes: list[ast.expr], seen: set[Step]
) -> Iterator[Fact]:
    """Yield the facts on where the values in nodes came from. A right count needs none."""
    for maker, name in evidence.makers(step, nodes):
        if maker in seen or len(seen) > MOST_SOURCES or is_right_count(evidence, maker, name):
            continue
        seen.add(maker)
        if name and name not in variables_in(maker.statement):
            later = [one for one in maker.earlier[maker.place + 1 :] if one.time <= step.time]
            yield from of_tests(evidence, passed_over(later, changes(name)), seen)
        if not isinstance(maker.statement, ast.For):
            yield from behind_step(evidence, maker, name, seen)


def is_right_count(evidence: Evidence, step: Step, name: str) -> bool:
    """Return whether step counted up to one of the case's quantities."""
    nodes = list(ast.walk(step.statement))
    is_formula = any(
        isinstance(node, ast.Mult | ast.Div | ast.FloorDiv) or called_name(node) in ("round", "int")
        for node in nodes
    )
    value = step.made.get(name, step.returned)
    return not is_formula and value in map(str, evidence.case.quantities.values())


def of_tests(evidence: Evidence, tests: list[Step], seen: set[Step]) -> Iterator[Fact]:
    """Yield how tests went, and where the last one had its values from."""
    tests = [step for step in tests if evidence.is_suspect(step.line)]
    lines = list(dict.fromkeys(step.line for step in tests))
    groups = [[step for step in tests if step.line == line] for line in lines]
    is_chain = len({variables_at(group[-1]) for group in groups}) == 1
    for group in [tests] if is_chain or len(groups) > 2 else groups:
        never_ran = all(isinstance(step.statement, ast.For) for step in group)
        yield Fact(group[-1], tell_tests(group), FINDS_FAULT if never_ran else WORKS)
    if tests and (len(groups) <= 2 or evidence.case.quantities):
        yield from behind_values(evidence, tests[-1], head(tests[-1].statement), seen)


def choosers(evidence: Evidence, step: Step) -> list[Step]:
    """Return the test that led to step, or else those that could have led elsewhere."""
    around = set(evidence.script.ancestors(step.statement))
    latest = {one.statement: one for one in step.earlier[: step.place]}
    tests = [one for one in latest.values() if one.statement in around and one.held is not None]
    tests.sort(key=lambda one: one.time)
    if tests and tests[-1].held:
        return tests[-1:]
    if tests:
        return [one for one in tests if not one.held]
    exits = passed_over(step.earlier[: step.place], leaves)
    return exits if isinstance(step.statement, ast.Return) else []


def passed_over(steps: list[Step], is_wanted: Callable[[ast.AST], bool]) -> list[Step]:
    """Return each if or loop among steps that did not enter a block with what is wanted."""
    found = []
    for step in steps:
        if isinstance(statement := step.statement, ast.If | ast.For | ast.While):
            is_skipped = step.held is False if isinstance(statement, ast.If) else not step.has_turns
            nodes = [node for one in [*head(statement), *statement.body] for node in ast.walk(one)]
            if is_skipped and any(map(is_wanted, nodes)):
                found.append(step)
    return found


def changes(name: str) -> Callable[[ast.AST], bool]:
    """Return a test for code that stores in the variable name, or appends to it."""

    def is_change(node: ast.AST) -> bool:
        is_store = isinstance(getattr(node, "ctx", None), ast.Store)
        is_growth = isinstance(node, ast.Attribute) and node.attr in ("append", "insert", "add")
        return (is_store or is_growth) and ast.unparse(getattr(node, "value", node)) == name

    return is_change


def rank_of(evidence: Evidence, step: Step) -> int:
    statement = step.statement
    value = getattr(statement, "value", None)
    if value is None or not evidence.is_suspect(step.line):
        return HANDS_ON
    if any(isinstance(node, ast.FloorDiv) for node in ast.walk(statement)):
        return FINDS_FAULT
    loop = evidence.script.loop_around(statement)
    is_counter = isinstance(loop, ast.While) and step.made.keys() & variables_in(loop.test)
    if is_counter and ast.unparse(statement).endswith((" += 1", " + 1")):
        return HANDS_ON
    if isinstance(statement, ast.AugAssign) or called_name(value) in ("append", "insert", "remove"):
        return WORKS
    if isinstance(statement, ast.Assign) and isinstance(statement.targets[0], ast.Subscript):
        return WORKS
    function = getattr(getattr(value, "func", None), "id", "")
    if function in ("print", "round", "str", "ord", "chr", *evidence.script.defined):
        has_sum = any(isinstance(node, ast.BinOp) for node in ast.walk(value))
        return WORKS if has_sum else HANDS_ON
    return WORKS if worked_out(value, step) and not isinstance(value, ast.Name) else HANDS_ON
