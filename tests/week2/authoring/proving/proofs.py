"""What must hold before students see an assignment. Each proof yields what speaks against it."""

import math
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from ...catalog.validation import DEFINITION_FILES
from ...engine.judging.forbidden import find_forbidden
from ...engine.runner import Runner
from ...explain.causes.known_mistakes import digest, mistake_answer
from ...explain.report import explanation
from ...explain.verdicts import check_files
from ...model import Failure, Mistake, Verdict, cases_of, checks_of
from ..drawing import add_private
from ..handout import assemble, own_files
from ..packing import write_files
from ..starter import make_readme
from .bench import Bench
from .constants import score_constants
from .leaks import find_leaks

SEEDS = ("verify 1", "verify 2", "verify 3")
CONSTANT_SHARE = 0.1
BREAKDOWNS = ("syntax", "exception", "timeout", "flood")

CODE_FENCE = re.compile(r"^ *(```|~~~).*?^ *\1", re.MULTILINE | re.DOTALL)
# "1. **Title** (20 points)" or "## Step 1: Title (20 points)", which may run over a line's end
STEP = re.compile(
    r"^[ #*]*(?:step *)?\d+[.):](?:(?!\n\s*\n|\n[ #*]*\d+[.):]).)*?"
    r"\(\s*(\d+(?:\.\d+)?)\s+(?:points?|pts?)\s*\)",
    re.MULTILINE | re.DOTALL | re.IGNORECASE,
)


def finished_script_passes(bench: Bench) -> Iterator[str]:
    assignment = bench.assignment
    [verdicts] = bench.score([assignment.source])
    objections = list(failures(verdicts))
    yield from objections
    for subject, program in {"it": assignment.source, "its starter": assignment.starter}.items():
        if use := find_forbidden(bench.problem, bench.files(program)):
            yield f"{subject} {use.rationale}"
            break

    # A likely cause is a file, beside the script or in a folder there, that data leaves out
    known = {assignment.script, "README.md", *DEFINITION_FILES, *assignment.data}
    for path in sorted([*assignment.home.glob("*"), *assignment.home.glob("*/*")]):
        name = path.relative_to(assignment.home).as_posix()
        if objections and path.is_file() and name not in known and path.name in assignment.source:
            yield f"the script mentions {name}, but can read it only if Problem's data names it"


def private_cases_pass(bench: Bench) -> Iterator[str]:
    for seed in SEEDS:
        problem = add_private(bench.assignment, seed)
        [verdicts] = bench.score([bench.assignment.source], problem)
        for failure in failures([verdict for verdict in verdicts if verdict.check.private]):
            yield f"with --private {seed!r}, {failure}"


def failures(verdicts: list[Verdict]) -> Iterator[str]:
    for verdict in verdicts:
        if verdict.passed is False:
            yield "\n  ".join([f"it fails {verdict.check.name}:", *explanation(verdict)])


def starter_earns_nothing(bench: Bench) -> Iterator[str]:
    problem = bench.problem
    [verdicts] = bench.score([problem.starter])
    for verdict in verdicts:
        if verdict.points:
            advice = "add a case that the untouched starter fails"
            yield f"it earns {verdict.points:g} for {verdict.check.name}; {advice}"

    with bench.runner() as runner:
        for check in checks_of(problem):
            for case in check.cases:
                outcome = runner.run(problem.script, bench.files(problem.starter), case)
                if outcome.accident in BREAKDOWNS:
                    cause = outcome.message or outcome.accident
                    advice = "give each Todo a placeholder that lets it run"
                    yield f"it breaks down in {check.name} ({cause}); {advice}"
                    return


def readme_has_the_points(bench: Bench) -> Iterator[str]:
    prose = CODE_FENCE.sub("", make_readme(bench.assignment))
    promised = [float(points) for points in STEP.findall(prose)]
    steps = bench.problem.steps
    worth = [sum(check.points for check in step.checks) for step in steps]
    if len(promised) != len(steps):
        yield f"README.md gives the points of {len(promised)} steps, and public.py has these:"
        for number, (step, points) in enumerate(zip(steps, worth, strict=True), start=1):
            yield f"  {number}. **{step.title}** ({points:g} points)"
        return
    for number, (said, points) in enumerate(zip(promised, worth, strict=True), start=1):
        if not math.isclose(said, points, abs_tol=0.005):
            yield f"step {number} has {said:g} points in README.md, and {points:g} in public.py"


def handout_hides_the_solution(bench: Bench) -> Iterator[str]:
    assignment = bench.assignment
    yield from find_leaks(assignment.source, assignment.script, own_files(assignment))


def handout_checks_work(bench: Bench) -> Iterator[str]:
    files = assemble(bench.assignment) | bench.files(bench.assignment.source)
    with tempfile.TemporaryDirectory(prefix="week2-") as folder:
        write_files(Path(folder), files)
        done = subprocess.run(
            [sys.executable, "checks", "--timeout", str(bench.timeout)],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
        )
    if done.returncode != 0:
        ending = (done.stderr.strip() or done.stdout.strip()).rpartition("\n")[2]
        yield f"with the finished script in it, python checks ends with: {ending}"
        yield "a handout has public.py in checks/, so public.py can read no other file"


def constants_earn_little(bench: Bench) -> Iterator[str]:
    possible = sum(check.points for check in checks_of(bench.problem))
    scores = score_constants(bench)
    too_high = [one for one in scores if round(scores[one] / possible, 6) > CONSTANT_SHARE]
    for description in sorted(too_high, key=scores.__getitem__, reverse=True)[:5]:
        yield f"{description} earns {scores[description]:g} of {possible:g}"
    if too_high:
        yield "give each check cases with different answers"


def mistakes_are_told(bench: Bench) -> Iterator[str]:
    mistakes = bench.assignment.mistakes

    def check(mistake: Mistake, runner: Runner) -> list[Verdict]:
        files = bench.files(bench.assignment.commit(mistake))
        return list(check_files(bench.problem, files, runner))

    results = bench.map(check, mistakes, "Trying known mistakes")
    for mistake, verdicts in zip(mistakes, results, strict=True):
        failed = {one.check.name: one.failure for one in verdicts if one.passed is False}
        causes = [failure for failure in failed.values() if failure]
        if not causes:
            yield f"{mistake.id} passes every check; add a case that it fails"
        elif mistake.check and mistake.check not in failed:
            yield f"{mistake.id} does not fail {mistake.check}, only {', '.join(failed)}"
        elif mistake.id not in [cause.id for cause in causes]:
            yield why_untold(bench, mistake, causes[0])


def why_untold(bench: Bench, mistake: Mistake, first: Failure) -> str:
    problem = bench.problem
    cases = {digest(repr(case)): case for case in cases_of(problem)}
    with bench.runner() as runner:
        answers = {
            known.id: [mistake_answer(known, problem, cases[key], key, runner) for key in cases]
            for known in problem.known_mistakes
        }
    for other in answers:
        if other != mistake.id and answers[other] == answers[mistake.id]:
            cause = "give the same answers in every case, so they cannot be told apart"
            return f"{mistake.id} and {other} {cause}; add a case, or drop one"
    told = f"{first.rationale}. {first.hint}".strip()
    return f"the author of {mistake.id} is not told its message, but: {told}"
