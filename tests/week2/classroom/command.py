"""week2 grade: from a download to the folder of results."""

import sys
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import click

from ..catalog import Assignment, others_than
from ..engine.runner import Runner
from ..engine.shared.atomic import finish_interrupted
from ..engine.shared.text import echo, visible
from ..model import CannotCheck, Problem
from .intake.download import Download, open_tree, read_download
from .intake.merging import merge
from .intake.submissions import Person, Submission
from .packs.grading import grader_for
from .results import outputs, regrade, summary
from .results.class_rows import ClassRows
from .results.decisions import DECISIONS, read_lines
from .results.earlier import new_folder, read_earlier
from .results.fingerprints import fingerprint
from .results.grading import Grader, grade_class
from .results.locking import locked
from .results.marks import give_marks
from .results.remembered import choose_roster
from .results.results_file import RunFacts
from .results.rows import GRADED, NOT_CHECKED, Row, Settings, hash_seed, rows_of
from .results.saving import save


@dataclass(frozen=True)
class Options:
    """The command line, but for the problems. No other module sees it whole."""

    submissions: Sequence[Path]
    out: Path
    roster: Path | None
    column: str | None
    layout: str | None
    only: Sequence[str]
    seed: str | None
    strict: bool
    timeout: float
    jobs: int


def grade_download(problems: Mapping[Assignment, Problem], options: Options) -> None:
    """Grade a class on each assignment's problem, write the results and sum them up."""
    for path in options.submissions:
        refuse_overlap([one.name for one in problems], path.resolve(), options.out)
    with locked(options.out):
        for line in finish_interrupted(options.out, new_folder(options.out, "edited")):
            echo(visible(line))
        grade_into_folder(problems, options)


def grade_into_folder(problems: Mapping[Assignment, Problem], options: Options) -> None:
    assignments = list(problems)
    names = [assignment.name for assignment in assignments]
    earlier = read_earlier(options.out, names)
    if options.only:
        regrade.require_same_problems(earlier, names)
    chosen_roster = choose_roster(names, options.roster, options.column, earlier)
    roster = chosen_roster.roster if chosen_roster else None
    lines = read_lines(options.out)
    if lines and earlier.problems and not earlier.is_for(names):
        held = ",".join(earlier.problems)
        raise CannotCheck(f"{options.out / DECISIONS} is about {held}; choose another --out")
    private = None if options.seed is None else hash_seed(options.seed)
    settings = Settings(private, options.strict, options.timeout)
    graders = [
        grader_for(one)(
            one, problem, others_than(one, assignments), options.strict, settings=settings
        )
        for one, problem in problems.items()
    ]
    rows = ClassRows({one.name: problem for one, problem in problems.items()}, settings)
    sources = [fingerprint(str(path.resolve())) for path in options.submissions]
    is_only = bool(options.only)

    with ExitStack() as stack:
        download = read_class(options, assignments, stack)
        chosen, olds = download.submissions, []
        if earlier.is_for(names):
            earlier.read_files()
            if roster:
                regrade.recognize(chosen, earlier, roster, names)
            olds = earlier.students if is_only else regrade.still_in_class(earlier, chosen, sources)
        if is_only:
            chosen = regrade.choose(options.only, chosen, earlier, roster, names)
        rows.keep(olds, download.submissions, chosen, download.layout)
        echo(download.title)
        results = grade_rows(rows, graders, chosen, sources, options)

    if chosen_roster:
        rows.exported = chosen_roster.exported
        rows.match_roster(chosen_roster.roster, olds)
    changes = give_marks(rows, lines)
    reasons = {visible(path): reason for path, reason in download.passed_over.items()}
    run = RunFacts(download.layout, settings, reasons)
    written = save(assignments, rows, run, earlier, chosen_roster)

    paragraphs = []
    for name in names:
        if len(names) > 1:
            paragraphs.append([f"== {name} =="])
        paragraphs += summary.summarize(rows_of(rows.students, name), in_set=len(names) > 1)
    paragraphs += summary.summarize_class(rows, is_only)
    paragraphs += [summary.list_passed_over(download.passed_over), *changes]
    paragraphs += [] if is_only else [summary.warn_of_new_flags(rows)]
    paragraphs += [summary.warn_of_mixed_rules(rows, is_only), written]
    for paragraph in filter(None, paragraphs):
        echo("\n" + "\n".join(map(visible, paragraph)))
    if all(row.status == NOT_CHECKED for of_student in results for row in of_student):
        raise CannotCheck(f"nothing was checked: {results[0][0].notes[0]}")


def read_class(options: Options, assignments: Sequence[Assignment], stack: ExitStack) -> Download:
    """Return the students of all downloads, whose files can be read until stack closes."""
    paths, downloads = options.submissions, {}
    suffixes = {".ipynb", *(Path(one.script).suffix for one in assignments)} - {""}
    for path in dict.fromkeys(paths):
        tree = open_tree(path, stack, suffixes if len(paths) > 1 or options.only else ())
        download = read_download(tree, assignments, options.layout, stack)
        if not download.submissions:
            passed_over = summary.list_passed_over(download.passed_over)
            raise CannotCheck(". ".join([f"no submissions in {path}", *passed_over]))
        is_unique = [other.name for other in paths].count(path.name) == 1
        downloads[path.name if is_unique else str(path)] = download
    return merge(downloads)


def refuse_overlap(names: Sequence[str], submissions: Path, out: Path) -> None:
    for folder in outputs.folders_of(names, out).values():
        if folder.resolve().is_relative_to(submissions):
            raise CannotCheck(
                f"--out {folder} is inside the submissions; choose a folder outside them"
            )
        for name in outputs.PROBLEM_ENTRIES + outputs.CLASS_ENTRIES:
            if submissions.is_relative_to((folder / name).resolve()):
                raise CannotCheck(f"{folder / name} holds the submissions; choose another --out")


def grade_rows(
    rows: ClassRows,
    graders: Sequence[Grader],
    chosen: Sequence[Submission],
    sources: list[str],
    options: Options,
) -> list[list[Row]]:
    """Add the chosen to rows and return their results. A full run updates the kept rows too."""
    for grader in graders:
        grader.recall(rows.olds, bool(options.only), sources)
    due = [
        student
        for student in ([] if options.only else rows.students)
        if any(one.can_renew(student.rows[one.assignment.name]) for one in graders)
    ]
    results = run_checks(graders, [*due, *chosen], options)
    for student, own in zip(due, results, strict=False):
        for name, row in zip(rows.problems, own, strict=True):
            if row.status == GRADED:
                student.rows[name] = row
    results = results[len(due) :]
    for submission, own in zip(chosen, results, strict=True):
        student = rows.add(submission, own, sources)
        if options.only:
            rows.named.add(student)
    return results


def run_checks(
    graders: Sequence[Grader], submissions: Sequence[Person], options: Options
) -> list[list[Row]]:
    hidden = [*options.submissions, options.out]
    hidden += [options.roster] if options.roster else []
    with ExitStack() as stack:
        for grader in graders:
            hidden += grader.secrets
            stack.callback(grader.close)
        runners = [
            stack.enter_context(Runner(options.timeout, hidden=hidden))
            for _ in submissions[: options.jobs]
        ]
        with click.progressbar(
            length=len(submissions), label="Grading", show_pos=True, file=sys.stderr
        ) as bar:
            return grade_class(graders, submissions, runners, lambda: bar.update(1))
