"""week2 grade: from a download to the folder of results."""

import sys
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

import click

from ..catalog import Assignment, others_than
from ..engine.runner import Runner
from ..engine.shared.text import echo, visible
from ..model import CannotCheck, Problem
from .gradebook.filling import open_roster
from .gradebook.roster import Roster
from .intake.download import Download, open_tree, read_download
from .intake.merging import merge
from .intake.submissions import Submission
from .results import outputs, regrade, summary
from .results.class_rows import ClassRows
from .results.earlier import Earlier, read_earlier
from .results.grading import Grader, grade_class
from .results.results_file import RunFacts
from .results.rows import NOT_CHECKED, Row, Settings, hash_seed, rows_of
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
    assignments = list(problems)
    names = [assignment.name for assignment in assignments]
    for path in options.submissions:
        refuse_overlap(names, path.resolve(), options.out)
    earlier = read_earlier(options.out, names)
    if options.only:
        regrade.require_same_problems(earlier, names)
    roster = choose_roster(names, options, earlier)
    graders = [
        Grader(assignment, problem, others_than(assignment, assignments), options.strict)
        for assignment, problem in problems.items()
    ]

    with ExitStack() as stack:
        download = read_class(options.submissions, assignments, options.layout, stack)
        chosen = download.submissions
        if options.only:
            if roster:
                regrade.recognize(chosen, earlier, roster, names)
            chosen = regrade.choose(options.only, chosen, earlier, roster, names)
        prove_writable(options.out)
        echo(download.title)
        results = run_checks(graders, chosen, options)

    private = None if options.seed is None else hash_seed(options.seed)
    settings = Settings(private, options.strict, options.timeout)
    rows = ClassRows({one.name: problem for one, problem in problems.items()}, settings)
    if options.only:
        earlier.read_files()
        rows.keep(earlier.students, download.submissions, chosen, download.layout)
    for submission, own in zip(chosen, results, strict=True):
        rows.add(submission, own)
    if roster:
        rows.match_roster(roster)
    reasons = {visible(path): reason for path, reason in download.passed_over.items()}
    written = save(assignments, rows, RunFacts(download.layout, settings, reasons), earlier)

    paragraphs = []
    for name in names:
        if len(names) > 1:
            paragraphs.append([f"== {name} =="])
        paragraphs += summary.summarize(rows_of(rows.students, name), in_set=len(names) > 1)
    paragraphs += summary.summarize_class(rows)
    paragraphs += [summary.list_passed_over(download.passed_over), written]
    for paragraph in filter(None, paragraphs):
        echo("\n" + "\n".join(map(visible, paragraph)))
    if all(row.status == NOT_CHECKED for of_student in results for row in of_student):
        raise CannotCheck(f"nothing was checked: {results[0][0].notes[0]}")


def read_class(
    paths: Sequence[Path], assignments: Sequence[Assignment], layout: str | None, stack: ExitStack
) -> Download:
    """Return the students of all downloads, whose files can be read until stack closes."""
    downloads = {}
    for path in dict.fromkeys(paths):
        tree = open_tree(path, stack, is_one_of_several=len(paths) > 1)
        download = read_download(tree, assignments, layout, stack)
        if not download.submissions:
            passed_over = summary.list_passed_over(download.passed_over)
            raise CannotCheck(". ".join([f"no submissions in {path}", *passed_over]))
        is_unique = [other.name for other in paths].count(path.name) == 1
        downloads[path.name if is_unique else str(path)] = download  # Students read this in a note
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


def prove_writable(out: Path) -> None:
    """Fail now, and not once the class is graded."""
    try:
        out.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=out).close()
    except OSError as error:
        raise CannotCheck(f"cannot write to {out}: {error.strerror}") from error


def choose_roster(names: Sequence[str], options: Options, earlier: Earlier) -> Roster | None:
    """Return the roster that is given. A regrade without one goes on with the filled-in sheet."""
    if options.roster:
        return open_roster(options.roster, names, options.column)
    if options.only and earlier.gradebook.roster:
        path = options.out / outputs.GRADEBOOK
        if not path.is_file():
            raise CannotCheck(f"{path} is gone; give --roster again")
        roster = open_roster(path, names, options.column or earlier.gradebook.column)
        return replace(roster, is_ours=True)
    if options.column is not None:
        raise CannotCheck("--column picks a column of the roster; give --roster too")
    return None


def run_checks(
    graders: Sequence[Grader], submissions: Sequence[Submission], options: Options
) -> list[list[Row]]:
    hidden = [*options.submissions, options.out]
    for grader in graders:
        hidden += [grader.assignment.folder, grader.assignment.home]
    with ExitStack() as stack:
        runners = [
            stack.enter_context(Runner(options.timeout, hidden=hidden))
            for _ in submissions[: options.jobs]
        ]
        with click.progressbar(
            length=len(submissions), label="Grading", show_pos=True, file=sys.stderr
        ) as bar:
            return grade_class(graders, submissions, runners, lambda: bar.update(1))
