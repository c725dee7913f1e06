"""week2 check: find one student's work as grading does, and report on it."""

import json
import sys
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import click

from ..catalog import Assignment, Pack, others_than
from ..engine.finding.gathering import scan_beside
from ..engine.finding.recognition import is_starter, text_of
from ..engine.finding.search import Candidate, Search, Work, foreign_format
from ..engine.runner import Runner
from ..engine.shared.files import Folder, confine, scan, to_file
from ..engine.shared.text import cut, visible
from ..explain import report
from ..model import CannotCheck, Problem, Verdict
from .grading.checker import Checker, describe_lack
from .grading.packs.checker import checker_for
from .intake.archives import expand
from .intake.work import find_work
from .records import GRADED, NOT_CHECKED, Result
from .sites.names import ARCHIVE

LINE_WIDTH = 79


def check_work(
    assignment: Assignment,
    problem: Problem,
    path: Path,
    timeout: float,
    strict: bool,
    step: int | None,
) -> list[Verdict]:
    """Return the verdicts on a folder, a script or an archive. A note goes to stderr."""
    checker = checker_for(assignment)(assignment, problem, others_than(assignment), strict, step)
    work, result = judge_path(checker, path, timeout)
    [result] = checker.excuse_all([result])
    if result.status == NOT_CHECKED:
        raise CannotCheck(visible("; ".join(result.notes)))
    if note := describe(work, problem.script):
        print(cut(visible(f"Note: {note}"), LINE_WIDTH), file=sys.stderr)
    if not all(verdict.passed for verdict in result.verdicts):
        for cause in work.dropped:
            print(visible(f"Note: {cause}"), file=sys.stderr)
    return result.verdicts


def judge_path(checker: Checker, path: Path, timeout: float) -> tuple[Work, Result]:
    with ExitStack() as stack:
        try:
            work = find_at(path, checker, stack)
        except OSError as error:
            raise CannotCheck(f"cannot read {error.filename}: {error.strerror}") from error
        if work.status == "unreadable":
            raise CannotCheck(work.notes[0])
        runner = stack.enter_context(Runner(timeout, hidden=checker.secrets))
        stack.callback(checker.close)

        # One student's script may lie in a huge folder, so what is dropped gets only a note
        judged = replace(work, dropped=[]) if work.status == GRADED else work
        return work, checker.judge(judged, lambda files: checker.run(files, runner))


def prove_solution(problems: Mapping[Assignment, Problem], path: Path, timeout: float) -> None:
    """Raise CannotCheck unless the work at path passes every check of every problem."""
    for one, problem in problems.items():
        checker = checker_for(one)(one, problem, others_than(one, list(problems)))
        try:
            faults = list_faults(checker, judge_path(checker, path, timeout)[1])
        except CannotCheck as error:
            faults = [str(error)]
        if faults:
            refusal = f"the solution {path} does not pass {one.name}, so nobody was graded"
            raise CannotCheck(f"{refusal}: {'; '.join(faults)}")


def list_faults(checker: Checker, result: Result) -> list[str]:
    """Return why a solution fails: the modules that it lacks, and its first failure."""
    if result.status != GRADED:
        return list(result.notes) or [result.status]
    failures = [
        f'"{one.check.description}" fails: {one.failure.rationale}'
        for one in result.verdicts
        if one.failure
    ]
    missing = {module for module in result.imports.needed if not checker.has_module(module)}
    return failures and [failures[0], *describe_lack(missing)]


def find_at(path: Path, checker: Checker, stack: ExitStack) -> Work:
    script = checker.problem.script
    if path.is_dir() and has_own_script(path, checker.assignment):
        tree = scan_beside(path)
    elif path.is_dir():
        tree = expand(confine(scan(path)), stack)
    elif ARCHIVE.search(path.name) or foreign_format(path.name):
        tree = expand({path.name: to_file(path)}, stack)
    else:
        return named_work(path, checker)
    work = find_work(tree, checker.assignment, checker.others)

    # Beside its copies, the script itself is the one that the student has open
    if work.status == "several scripts" and work.candidates[0].file.path == script:
        return Work(work.candidates[:1], [f"passed over {work.candidates[1].file.path}"])
    return work


def has_own_script(folder: Path, assignment: Assignment) -> bool:
    """Return whether the work is at the top of folder, so that there is no need to dig."""
    text = text_of(to_file(folder / assignment.script))
    return bool(text) and not is_starter(text, assignment) and not isinstance(assignment, Pack)


def named_work(path: Path, checker: Checker) -> Work:
    """Return the work in a file that the user has named, whatever lies beside it."""
    file = to_file(path)
    folder = {**scan_beside(path.parent), path.name: file}
    if isinstance(pack := checker.assignment, Pack):
        renamed: Folder = {} if pack.asks_for(path.name) else {pack.script: file}
        return find_work(folder | renamed, pack, others=[])
    search = Search({path.name: file}, checker.assignment, others=[])
    if search.troubles:
        return search.explain_absence()
    return search.choose([Candidate((), path.name, file, folder)], rivals=[])


def describe(work: Work, script: str) -> str:
    """Return what a student must know about which file was checked. The verdicts say the rest."""
    if work.status != GRADED:
        return ""
    [chosen] = work.candidates
    if chosen.file.path == script:
        return "; ".join(work.notes)
    renaming = "" if chosen.name == script else f" as {script}"
    return "; ".join([f"checked {chosen.file.path}{renaming}", *work.notes])


def show(verdicts: list[Verdict], slug: str, style: str, everything: bool) -> None:
    """Print verdicts as text, json or gradescope."""
    if style == "text":
        report.print_text(verdicts, everything=everything)
        return
    if style == "json":
        from importlib.metadata import version

        data = {"slug": slug, "version": version("week2"), **report.to_json(verdicts)}
    else:
        data = report.to_gradescope(verdicts)
    click.echo(json.dumps(data, indent=2, ensure_ascii=False).encode())
