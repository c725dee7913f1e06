"""The rules that a definition must keep. Each function raises a Flaw at the first one broken."""

import ast
import keyword
import math
import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path, PureWindowsPath

from ..model import (
    Call,
    Calls,
    Case,
    Check,
    Free,
    Mistake,
    Near,
    Opening,
    Problem,
    Refusal,
    Run,
    Talk,
    Typed,
    cases_of,
    checks_of,
)
from .answers import ANSWERS_FILE
from .loading import Flaw, located
from .markers import cut_starter, find_regions, own_solutions
from .shapes import check_shape, show

KEPT_BACK = ("private.py", "mistakes.py")
DEFINITION_FILES = ("public.py", *KEPT_BACK)
BUILT_IN_CHECK = re.compile(r"exists|compiles|private_\d+")


def check_imports(source: str, path: Path) -> None:
    """Insist that public.py imports only what a handout has."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module == "week2":
            names = [f"week2.{alias.name}" for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names = ["." * node.level + (node.module or node.names[0].name)]
        else:
            continue
        for name in names:
            if name != "week2.model" and name.split(".")[0] not in sys.stdlib_module_names:
                cause = f"imports {name}, but a handout has only week2.model and Python's modules"
                raise located(path, node.lineno, cause)


def check_problem(problem: Problem, home: Path) -> None:
    """Check all that does not depend on the text of the finished script."""
    check_shape(problem, Problem, "PROBLEM")
    check_script_name(problem, home)
    check_data(problem, home)
    check_forbids(problem)

    names = set()
    for step in problem.steps:
        if not step.checks:
            raise Flaw(f"the step {step.title!r} has no checks", step)
        for check in step.checks:
            if check.name in names:
                raise Flaw(f"two checks are named {check.name!r}", check)
            names.add(check.name)
            check_check(check, problem)
    if not any(check.points for check in checks_of(problem)):
        raise Flaw("no check has any points", problem)


def check_script_name(problem: Problem, home: Path) -> None:
    script = problem.script
    if not script.endswith(".py") or PureWindowsPath(script).name != script:
        raise Flaw(f"the script must be a file name that ends in .py, not {script!r}", problem)
    if script.lower() in DEFINITION_FILES:
        raise Flaw(f"the script cannot be called {script}, which is part of the checks", problem)
    if not (home / script).is_file():
        raise Flaw(f"the finished script, {script}, is not in {home}", problem)


def check_data(problem: Problem, home: Path) -> None:
    names = (problem.script, *KEPT_BACK, ANSWERS_FILE)
    secrets = [home / name for name in names if (home / name).is_file()]
    for name in problem.data:
        path = home / name
        if not stays_inside(name):
            raise Flaw(f"data names {name}, which is outside the assignment's folder", problem)
        if not path.is_file():
            raise Flaw(f"data names {name}, which is not a file in {home}", problem)
        if any(path.samefile(secret) for secret in secrets):
            raise Flaw(f"data names {name}, which students must not get", problem)
        if Path(name).parts[0].lower() in ("checks", "readme.md", "public.py"):
            raise Flaw(f"data names {name}, but week2 writes that part of a handout", problem)
        for case in cases_of(problem):
            if name in case.writes and name not in case.files:
                advice = "give the case what it holds at the start, in files"
                raise Flaw(f"a case writes {name}, which data names too; {advice}", case)


def check_forbids(problem: Problem) -> None:
    for name in problem.forbids:
        if not all(word.isidentifier() and not keyword.iskeyword(word) for word in name.split(".")):
            cause = f"forbids takes names and modules, such as sorted or math.sqrt, not {name!r}"
            raise Flaw(cause, problem)


def stays_inside(name: str) -> bool:
    """Return whether name is a path within a folder, on every system."""
    path = PureWindowsPath(name)
    return bool(path.parts) and not path.anchor and ".." not in path.parts and "\0" not in name


def check_check(check: Check, problem: Problem) -> None:
    if not check.name.isidentifier():
        cause = f"the name of a check must be a word such as long_words, not {check.name!r}"
        raise Flaw(cause, check)
    if BUILT_IN_CHECK.fullmatch(check.name) or (problem.forbids and check.name == "forbids"):
        raise Flaw(f"week2 has a check of its own named {check.name!r}", check)
    if not 0 <= check.points < math.inf:
        raise Flaw(f"the points of {check.name!r} must be 0 or more, not {check.points}", check)
    if not check.cases:
        raise Flaw(f"the check {check.name!r} has no cases", check)
    check_cases(check.cases, problem.script, repr(check.name))


def check_cases(cases: Iterable[Case], script: str, owner: str) -> None:
    for number, case in enumerate(cases, start=1):
        try:
            check_case(case, script)
        except Flaw as flaw:
            raise Flaw(f"case {number} of {owner}: {flaw}", *flaw.subjects, case) from flaw


def check_case(case: Case, script: str) -> None:
    if isinstance(case, Calls) and not case.calls:
        raise Flaw("Calls needs at least one Call")
    if case.calls and type(case) not in (Calls, Case):
        raise Flaw(f"a {type(case).__name__} runs the whole program; put the calls in Calls")
    if isinstance(case, Refusal) and not case.status:
        raise Flaw(f"a Refusal ends with a status from 1 to 255, not {case.status}")
    if isinstance(case, Run) and case.status is None:
        raise Flaw("a Run ends with a status; for a run whose end is not judged, write Opening")
    if case.status is not None and not 0 <= case.status <= 255:
        raise Flaw(f"an exit status is from 0 to 255, not {case.status}")
    if any("\0" in argument for argument in case.args):
        raise Flaw("a command line cannot hold the character \\0")
    for word, names in {"files": case.files, "writes": case.writes}.items():
        for name in names:
            if not stays_inside(name) or Path(name) == Path(script):
                raise Flaw(f"{word} must name data beside the script, not {name!r}")
    if case.writes and isinstance(case, Opening | Refusal):
        raise Flaw("only a Run or Calls can say what it writes")
    check_talk(case.talk)
    for call in (*case.calls, *case.helpers):
        check_call(call)


def check_talk(talk: Talk) -> None:
    for piece in talk:
        if isinstance(piece, Typed) and "\n" in piece.line:
            raise Flaw(f"Typed holds one line, without its \\n, not {show(piece.line)}", piece)
        if isinstance(piece, Free):
            try:
                re.compile(piece.pattern)
            except re.error as error:
                cause = f"{piece.pattern!r} is not a regular expression: {error}"
                raise Flaw(cause, piece) from error


def check_call(call: Call) -> None:
    if not call.function.isidentifier():
        raise Flaw(f"a Call needs the bare name of a function, not {call.function!r}", call)
    indexes = [*call.keeps, call.fills[0]] if call.fills else call.keeps
    for index in indexes:
        if index not in range(len(call.args)):
            raise Flaw(f"this call of {call.function} has no argument at index {index}", call)
    if call.raises and call.returns is not None:
        raise Flaw(f"this call of {call.function} cannot both return and raise", call)
    if not is_plain(call.args):
        raise Flaw(f"arguments must be plain data, not {show(call.args)}", call)
    for result in (call.returns, call.fills):
        if not is_plain(result, numbers=(bool, int, float, Near)):
            kinds = "numbers, text, lists, tuples, sets and dictionaries"
            raise Flaw(f"the checks compare only {kinds}, not {show(result)}", call)
    check_talk(call.talk)


def is_plain(value: object, numbers: Sequence[type] = (bool, int, float)) -> bool:
    """Return whether value is made of built-in types that can pass to another process."""
    if type(value) is dict:
        return is_plain(list(value.items()), numbers)
    if type(value) in (list, tuple, set, frozenset) and isinstance(value, Iterable):
        return all(is_plain(item, numbers) for item in value)
    return value is None or isinstance(value, str) or type(value) in numbers


def check_markers(problem: Problem, source: str, readme: str, home: Path) -> None:
    """Check that the markers and the definition agree."""
    script = home / problem.script
    parts = find_regions(source, "PART", str(script))
    parts += find_regions(readme, "PART", str(home / "README.md"))
    if marked := find_regions(readme, "SOLUTION", str(home / "README.md")):
        cause = "only the script has solutions; to keep text from students, mark it as a PART"
        raise located(home / "README.md", marked[0].span.start + 1, cause)
    for name in problem.parts:
        if name not in [part.name for part in parts]:
            raise Flaw(f"parts has {name!r}, but there is no BEGIN PART {name}", problem)

    if not find_regions(source, "SOLUTION", str(script)):
        cause = "no # BEGIN SOLUTION marks the students' part, so the starter would hold it"
        raise located(script, None, cause)
    names = set()
    for region in own_solutions(source, problem):
        line = region.span.start + 1
        if region.name in names:
            raise located(script, line, f"two solutions are named {region.name!r}")
        if region.name not in problem.todos:
            raise located(script, line, f"the todos of public.py have no {region.name!r}")
        names.add(region.name)

    for name, todo in problem.todos.items():
        if name not in names:
            raise Flaw(f"{problem.script} has no # BEGIN SOLUTION {name}", todo)
        if not todo.steps or not all(1 <= step <= len(problem.steps) for step in todo.steps):
            cause = f"the steps of a Todo are from 1 to {len(problem.steps)}, not {todo.steps}"
            raise Flaw(cause, todo)


def checked_starter(problem: Problem, source: str) -> str:
    """Return the starter, which must compile."""
    try:
        starter = cut_starter(source, problem)
        compile(starter, problem.script, "exec")
    except SyntaxError as error:
        line = f" at {error.text.strip()!r}" if error.text else ""
        advice = "see the placeholders, and that the markers enclose whole statements"
        raise Flaw(f"the starter does not compile{line} ({error.msg}); {advice}") from error
    return starter


def check_mistakes(mistakes: list[Mistake], problem: Problem) -> None:
    check_shape(mistakes, list[Mistake], "MISTAKES")
    checks = [check.name for check in checks_of(problem)]
    ids = set()
    for mistake in mistakes:
        if mistake.id in ids:
            raise Flaw(f"two mistakes have the id {mistake.id!r}", mistake)
        ids.add(mistake.id)
        if not (mistake.id and mistake.summary and mistake.message):
            raise Flaw("a Mistake needs an id, a summary and a message", mistake)
        if not mistake.edits or "" in mistake.edits:
            raise Flaw(f"{mistake.id}: edits must name the text to replace", mistake)
        if mistake.check and mistake.check not in checks:
            raise Flaw(f"{mistake.id}: no check is named {mistake.check!r}", mistake)


def check_drawn(drawn: list[list[Case]], problem: Problem) -> None:
    """Check what the draw_cases of a private.py returned."""
    check_shape(drawn, list[list[Case]], "what draw_cases returns")
    if len(drawn) != len(problem.steps):
        wanted = f"a list of cases for each of the {len(problem.steps)} steps"
        raise Flaw(f"draw_cases must return {wanted}, not {len(drawn)}")
    if not any(drawn):
        raise Flaw("draw_cases returned no case")
    for number, cases in enumerate(drawn, start=1):
        check_cases(cases, problem.script, f"step {number}")
