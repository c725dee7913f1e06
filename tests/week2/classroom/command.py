"""week2 grade: from a download to the folder of results."""

import sys
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

import click

from ..catalog import Assignment, others_than
from ..engine.runner import TIMEOUT, Runner
from ..engine.shared.text import echo, visible
from ..model import CannotCheck, Problem
from .gradebook.filling import open_roster
from .gradebook.roster import Roster
from .intake.download import open_tree, read_download
from .intake.submissions import Submission
from .results import outputs, regrade, summary
from .results.earlier import Earlier, read_earlier
from .results.enrolment import Enrolment
from .results.grading import Grader, Result, grade_class
from .results.records import describe_settings
from .results.rows import NOT_CHECKED
from .results.saving import save


@dataclass(frozen=True)
class Options:
    """The command line, but for the problems."""

    submissions: Path
    out: Path
    roster: Path | None = None
    column: str | None = None
    layout: str | None = None
    only: Sequence[str] = ()
    seed: str | None = None
    strict: bool = False
    timeout: float = TIMEOUT
    jobs: int = 1


def grade_download(problems: Mapping[Assignment, Problem], options: Options) -> None:
    """Grade a class on each assignment's problem, write the results and sum them up."""
    assignments = list(problems)
    names = [assignment.name for assignment in assignments]
    refuse_overlap(names, options)
    earlier = read_earlier(options.out, names)
    if options.only:
        regrade.require_same_problems(earlier, names)
    roster = choose_roster(names, options, earlier)
    graders = [
        Grader(assignment, problem, others_than(assignment, assignments), options.strict)
        for assignment, problem in problems.items()
    ]

    with ExitStack() as stack:
        tree = open_tree(options.submissions, stack)
        download = read_download(tree, assignments, options.layout, stack)
        if not download.submissions:
            passed_over = summary.list_passed_over(download.passed_over)
            raise CannotCheck(". ".join([f"no submissions in {options.submissions}", *passed_over]))
        chosen = download.submissions
        if options.only:
            if roster:
                regrade.recognize(chosen, earlier, roster, names)
            chosen = regrade.choose(options.only, chosen, earlier, roster, names)
        prove_writable(options.out)
        echo(download.title)
        results = run_checks(graders, chosen, options)

    enrolment = Enrolment(graders, describe_settings(options.seed, options.strict, options.timeout))
    if options.only:
        earlier.read_files()
        enrolment.keep(earlier.students, download, chosen)
    for submission, own in zip(chosen, results, strict=True):
        enrolment.add(submission, own)
    if roster:
        enrolment.call_roll(roster)
    written = save(enrolment, download, earlier)

    paragraphs = []
    for name in names:
        records = [row.record for row in outputs.rows_of(enrolment.students, name)]
        if len(names) > 1:
            paragraphs.append([f"== {name} =="])
        paragraphs += summary.summarize(records, in_set=len(names) > 1)
    paragraphs += [*enrolment.describe(), summary.list_passed_over(download.passed_over), written]
    for paragraph in filter(None, paragraphs):
        echo("\n" + "\n".join(map(visible, paragraph)))
    if all(result.status == NOT_CHECKED for of_student in results for result in of_student):
        raise CannotCheck(f"nothing was checked: {results[0][0].notes[0]}")


def refuse_overlap(names: Sequence[str], options: Options) -> None:
    submissions = options.submissions.resolve()
    for folder in outputs.folders_of(names, options.out).values():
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
    if options.only and earlier.gradebook.get("roster"):
        path = options.out / outputs.GRADEBOOK
        if not path.is_file():
            raise CannotCheck(f"{path} is gone; give --roster again")
        roster = open_roster(path, names, options.column or earlier.gradebook["column"])
        return replace(roster, is_ours=True)
    if options.column is not None:
        raise CannotCheck("--column picks a column of the roster; give --roster too")
    return None


def run_checks(
    graders: Sequence[Grader], submissions: Sequence[Submission], options: Options
) -> list[list[Result]]:
    hidden = [options.submissions, options.out]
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
