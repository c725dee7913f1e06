"""Programs that tell no case from another, and the points that they earn all the same."""

import ast
from collections.abc import Mapping

from ...catalog.markers import own_script
from ...engine.shared.text import brief
from ...engine.shared.tolerances import with_tolerance
from ...explain.report import total
from ...model import Case, Problem, Refusal, Typed, Verdict, cases_of, checks_of, kind_of, text_of
from .bench import Bench

# A function's name, and the Python for the one value that it returns
Returns = Mapping[str, str]

ERROR = "Error\n"
USUAL_VALUES = ("True", "False", "None")
IN_SCRIPT = "the finished script, beyond what its other code earns"


def score_constants(bench: Bench) -> dict[str, float]:
    """Return the points of each constant program, by a description of it."""
    programs = whole_programs(bench.problem)
    results = bench.score(list(programs), label="Trying constant programs")
    scores = dict(zip(programs.values(), map(total, results), strict=True))
    return scores | score_helpers(bench)


def whole_programs(problem: Problem) -> dict[str, str]:
    """Return, with its description, a program for each run that acts it out whatever is typed."""
    programs = {reciting(Case([ERROR], status=1)): "a program that always refuses"}
    for check in checks_of(problem):
        for number, case in enumerate(check.cases, start=1):
            if kind_of(case) is Refusal:
                description = f"a program that always refuses with status {case.status}"
                programs.setdefault(reciting(Case([ERROR], status=case.status)), description)
            elif not case.calls:
                description = f"a program that always answers as in case {number} of {check.name}"
                programs.setdefault(reciting(case), description)
    return programs


def reciting(case: Case) -> str:
    lines = []
    for piece in case.talk:
        if isinstance(piece, Typed):
            lines.append("input()")
        else:
            lines.append(f"print({text_of(piece)!r}, end='')")
    return "\n".join([*lines, f"raise SystemExit({case.status})\n"])


def score_helpers(bench: Bench) -> dict[str, float]:
    """Return the points of constant helpers, in the starter and in the finished script."""
    problem = bench.problem
    values = expected_values(bench)
    if not values:
        return {}

    # Each trial takes the next value of every helper at once
    trials = []
    for index in range(max(map(len, values.values()))):
        trials.append({name: own[index % len(own)] for name, own in values.items()})
    starters = [with_constants(problem.starter, trial) for trial in trials]
    in_starter = bench.score(starters, label="Trying constant helpers in the starter")

    # The last one takes the value of each helper that earned the most for its calls
    best = {}
    for name in values:
        points = [points_for_calls(name, starter) for starter in in_starter]
        best[name] = trials[points.index(max(points))][name]
    if best not in trials:
        trials.append(best)
        in_starter += bench.score([with_constants(problem.starter, best)])

    finished = own_script(bench.assignment.source, problem)
    scripts = [with_constants(finished, trial) for trial in trials]
    in_script = bench.score(scripts, label="Trying them in the finished script")
    earned_by_the_rest = 0.0  # What the checks that call no helper give to all of those scripts
    for verdicts in zip(*in_script, strict=True):
        if not functions_called(verdicts[0]):
            earned_by_the_rest += min(verdict.points for verdict in verdicts)

    scores = {}
    for trial, starter, script in zip(trials, in_starter, in_script, strict=True):
        scores[f"the starter, if {describe(trial, starter)},"] = total(starter)
        scores[f"{IN_SCRIPT}, if {describe(trial, script)},"] = total(script) - earned_by_the_rest
    return scores


def expected_values(bench: Bench) -> dict[str, list[str]]:
    """Return the values to try for each helper that students write and the checks call."""
    theirs = set()
    for node in ast.parse(bench.assignment.source).body:
        lines = range(node.lineno, (node.end_lineno or node.lineno) + 1)
        if isinstance(node, ast.FunctionDef) and bench.students_lines.intersection(lines):
            theirs.add(node.name)

    values: dict[str, list[str]] = {}
    for call in (call for case in cases_of(bench.problem) for call in case.calls):
        if call.function in theirs:
            own = values.setdefault(call.function, list(USUAL_VALUES))
            if (value := repr(with_tolerance(call.returns, None))) not in own:
                own.append(value)
    return values


def with_constants(source: str, returns: Returns) -> str:
    """Return source with each of some functions, there or not, returning one value."""
    tree = ast.parse(source)
    functions = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    for name, value in returns.items():
        if name in functions:
            functions[name].body = ast.parse(f"return {value}").body
        else:  # It goes before the last statement, which may call main
            tree.body[-1:-1] = ast.parse(f"def {name}(*args): return {value}").body
    return ast.unparse(tree) + "\n"


def describe(trial: Returns, verdicts: list[Verdict]) -> str:
    """Say what the helpers return, or only those that earned points by it."""
    names = [name for name in trial if points_for_calls(name, verdicts)] or list(trial)
    return " and ".join(f"{name} always returns {brief(trial[name])}" for name in names)


def points_for_calls(name: str, verdicts: list[Verdict]) -> float:
    return total([verdict for verdict in verdicts if name in functions_called(verdict)])


def functions_called(verdict: Verdict) -> set[str]:
    return {call.function for case in verdict.check.cases for call in case.calls}
