"""The week2 command."""

import json
import math
import os
import signal
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import click

from .authoring.drawing import add_private
from .authoring.handout import write_handouts
from .catalog import ASSIGNMENTS, Assignment, find
from .classroom.grading import grade_class
from .classroom.outputs import summarize, write_results
from .classroom.submissions import find_students, open_class
from .engine.excerpts import visible
from .engine.runner import TIMEOUT, Runner
from .explain import report
from .explain.verdicts import check_directory
from .model import CannotCheck, Problem


def refuse_nan(_context: click.Context, _parameter: click.Parameter, seconds: float) -> float:
    if math.isnan(seconds):
        raise click.BadParameter("nan is not a number of seconds.")
    return seconds


NAMES = f"PROBLEM is one of {', '.join(ASSIGNMENTS)}, or the path of an assignment's folder."
problem_argument = click.argument(
    "assignment",
    metavar="PROBLEM",
    callback=lambda _context, _parameter, name: find(name),
)
out_option = click.option(
    "--out",
    required=True,
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to write to.",
)
private_option = click.option(
    "--private", "seed", metavar="SEED", help="Add fresh cases drawn from SEED."
)
strict_option = click.option(
    "--strict", is_flag=True, help="Give a check that fails no points, whatever the cause."
)
timeout_option = click.option(
    "--timeout",
    metavar="S",
    type=click.FloatRange(0, 3600, min_open=True),
    default=TIMEOUT,
    callback=refuse_nan,
    show_default=True,
    help="Seconds for each case.",
)


@click.group(epilog=NAMES)
@click.version_option(package_name="week2")
def week2() -> None:
    """Run, check, hand out and grade CS50's week-2 exercises in Python."""


@week2.command(epilog=NAMES, context_settings={"allow_interspersed_args": False})
@problem_argument
@click.argument("args", nargs=-1, type=click.UNPROCESSED)
def run(assignment: Assignment, args: tuple[str, ...]) -> None:
    """Run a finished program with ARGS."""
    command = [sys.executable, str(assignment.path), *assignment.args, *args]
    if sys.platform == "win32":
        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the program's to handle
        sys.exit(subprocess.call(command))
    else:
        os.execv(sys.executable, command)


@week2.command(epilog=NAMES)
@problem_argument
@click.argument(
    "directory",
    metavar="[DIR]",
    default=".",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
)
@click.option(
    "--format", "style", type=click.Choice(["text", "json", "gradescope"]), default="text"
)
@click.option("--all", "everything", is_flag=True, help="Show every check, on a terminal too.")
@click.option("--step", metavar="N", type=click.IntRange(1), help="Check only step N.")
@private_option
@strict_option
@timeout_option
def check(
    assignment: Assignment,
    directory: Path,
    style: str,
    everything: bool,
    step: int | None,
    seed: str | None,
    strict: bool,
    timeout: float,
) -> None:
    """Check the script in DIR.

    Exits with 0 if all checks pass, 1 if some do not, and 2 if it could not check.
    """
    problem = choose_cases(assignment, seed)
    with Runner(timeout, hidden=[assignment.folder, assignment.home]) as runner:
        verdicts = check_directory(problem, directory, runner, strict=strict, step=step)
    if style == "text":
        report.print_text(verdicts, everything=everything)
    else:
        about = {"slug": assignment.name, "version": version("week2")}
        data = (
            about | report.to_json(verdicts) if style == "json" else report.to_gradescope(verdicts)
        )
        click.echo(json.dumps(data, indent=2, ensure_ascii=False).encode())
    sys.exit(0 if all(verdict.passed for verdict in verdicts) else 1)


@week2.command(epilog=NAMES)
@click.argument("names", metavar="PROBLEM...", nargs=-1, required=True)
@out_option
@click.option("--zip", "zipped", is_flag=True, help="Write DIR/PROBLEM.zip.")
@click.option("--force", is_flag=True, help="Replace the files of an earlier handout.")
def starter(names: tuple[str, ...], out: Path, zipped: bool, force: bool) -> None:
    """Write a handout for each PROBLEM, or for all."""
    chosen = [find(name) for name in names if name != "all"]
    if "all" in names:
        chosen = [*ASSIGNMENTS.values(), *chosen]
    for target in write_handouts(list(dict.fromkeys(chosen)), out, zipped, force):
        click.echo(f"Wrote {target}")


@week2.command(epilog=NAMES)
@click.argument("name")
@out_option
@click.option("--from", "origin", metavar="PROBLEM", help="Start from a copy of PROBLEM.")
def new(name: str, out: Path, origin: str | None) -> None:
    """Write an assignment of your own to DIR/NAME."""
    from .authoring.new import write_assignment

    report.echo(write_assignment(name, out, None if origin is None else find(origin)))


@week2.command(epilog=NAMES)
@problem_argument
@timeout_option
def verify(assignment: Assignment, timeout: float) -> None:
    """Prove an assignment before students see it.

    Exits with 0 if the proofs hold, 1 if not, and 2 if it could not run.
    """
    from .authoring.verify import verify_assignment

    sys.exit(0 if verify_assignment(assignment, timeout) else 1)


@week2.command(epilog=NAMES)
@problem_argument
@click.option(
    "--out",
    required=True,
    metavar="FILE.zip",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The zip to write.",
)
@private_option
@strict_option
def autograder(assignment: Assignment, out: Path, seed: str | None, strict: bool) -> None:
    """Write the autograder to upload to Gradescope."""
    from .authoring.autograder import write_autograder

    write_autograder(assignment, choose_cases(assignment, seed), out, strict)
    report.echo(f"Wrote {out}")


@week2.command(epilog=NAMES)
@problem_argument
@click.argument("submissions", type=click.Path(exists=True, path_type=Path))
@out_option
@private_option
@click.option(
    "--jobs",
    metavar="N",
    type=click.IntRange(1),
    default=len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1,
    help="Submissions at a time.  [default: one for each processor]",
)
@timeout_option
def grade(
    assignment: Assignment,
    submissions: Path,
    out: Path,
    seed: str | None,
    jobs: int,
    timeout: float,
) -> None:
    """Grade a class from a folder or a zip of SUBMISSIONS."""
    if out.resolve().is_relative_to(submissions.resolve()):
        raise CannotCheck(f"--out {out} is inside the submissions; choose a folder outside them")
    with open_class(submissions) as root:
        students, skipped = find_students(root, assignment)
        if not students:
            raise CannotCheck(f"no submissions in {submissions}")
        out.mkdir(parents=True, exist_ok=True)
        problem = choose_cases(assignment, seed)
        with click.progressbar(
            length=len(students), label="Grading", show_pos=True, file=sys.stderr
        ) as bar:
            rows = grade_class(assignment, problem, students, jobs, timeout, lambda: bar.update(1))
    write_results(assignment.name, rows, out)
    report.echo(summarize(rows) + "\n")
    if skipped:
        report.echo(f"Passed over: {visible(', '.join(skipped))}")
    report.echo(f"Wrote {len(rows)} rows to {out / 'grades.csv'}, with feedback/ and results.json")


def choose_cases(assignment: Assignment, seed: str | None) -> Problem:
    return assignment.problem if seed is None else add_private(assignment, seed)


def main() -> None:
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        week2.main(prog_name="week2", standalone_mode=False, windows_expand_args=False)
    except click.ClickException as error:
        error.show()
        sys.exit(2)
    except click.Abort:
        sys.exit(130)
    except (CannotCheck, OSError) as error:
        click.echo(f"Error: {visible(str(error))}", err=True)
        sys.exit(2)
