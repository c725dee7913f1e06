"""The week2 command."""

import math
import os
import signal
import subprocess
import sys
import traceback
from pathlib import Path
from typing import Any

import click

from .catalog import ASSIGNMENTS, Assignment, Pack, find, find_checks, is_pack, named_apart
from .engine.process.confinement import warn_if_unconfined
from .engine.process.pool import count_processors
from .engine.runner import TIMEOUT
from .engine.shared.text import echo, visible
from .model import CannotCheck, Problem

LAYOUTS = ["canvas", "moodle", "gradescope", "blackboard", "brightspace", "folders", "flat"]

# The kinds of path that the commands take
ANY_PATH = click.Path(path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)
FILE = click.Path(dir_okay=False, path_type=Path)
EXISTING_PATH = click.Path(exists=True, path_type=Path)
EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def refuse_nan(_context: click.Context, _parameter: object, seconds: float | None) -> float | None:
    if seconds and math.isnan(seconds):
        raise click.BadParameter("nan is not a number of seconds.")
    return seconds


def find_set(text: str) -> list[Assignment]:
    """Return the assignments between the commas of text. A folder's path may hold commas too."""
    is_one_folder = os.path.isfile(os.path.join(text, "public.py")) or is_pack(Path(text))
    names = [text] if is_one_folder else [name.strip() for name in text.split(",")]
    if not all(names):
        raise click.BadParameter(f"{text} has an empty name; write a set as first,second.")
    assignments = named_apart([find_checks(name) for name in names])
    if len({assignment.name.casefold() for assignment in assignments}) < len(assignments):
        raise click.BadParameter(f"{text} has two problems of one name.")
    return assignments


def find_all(_context: click.Context, _parameter: object, names: list[str]) -> list[Assignment]:
    ours = ASSIGNMENTS.values() if "all" in names else []
    return list(dict.fromkeys([*ours, *(find(name) for name in names if name != "all")]))


NAMES = f"PROBLEM is one of {', '.join(ASSIGNMENTS)}, or the path of an assignment's folder."
NAMES_OR_PACK = f"{NAMES} It may also be the folder of a check50 pack."
problems_argument = click.argument(
    "assignments", metavar="PROBLEM...", nargs=-1, required=True, callback=find_all
)
problem_argument = click.argument("assignment", metavar="PROBLEM", type=find)
out_option = click.option(
    "--out", required=True, metavar="DIR", type=FOLDER, help="The folder to write to."
)
private_option = click.option(
    "--private", "seed", metavar="SEED", help="Add fresh cases drawn from SEED."
)
STRICT = "Give a check that fails no points, whatever the cause."
strict_option = click.option("--strict", is_flag=True, help=STRICT)
timeout_option = click.option(
    "--timeout",
    metavar="S",
    type=click.FloatRange(0, 3600, min_open=True),
    callback=refuse_nan,
    help=f"Seconds for each case.  [default: {TIMEOUT:g}]",
)


class Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except BrokenPipeError as error:  # Click would exit with 1
            raise CannotCheck("the output's reader has gone") from error


@click.group(cls=Commands, epilog=NAMES)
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


@week2.command(epilog=NAMES_OR_PACK)
@click.argument("assignment", metavar="PROBLEM", type=find_checks)
@click.argument("path", default=".", type=EXISTING_PATH)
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
    path: Path,
    style: str,
    everything: bool,
    step: int | None,
    seed: str | None,
    strict: bool,
    timeout: float | None,
) -> None:
    """Check the work at PATH: a folder (by default this one), a script or a zip.

    Exits with 0 if all checks pass, 1 if some do not, and 2 if it could not check.
    """
    from .classroom.checking import check_work, show

    refuse_for_packs([assignment], private=seed, step=step)
    warn_if_unconfined()
    problem = choose_cases(assignment, seed)
    verdicts = check_work(assignment, problem, path, timeout or TIMEOUT, strict, step)
    show(verdicts, assignment.name, style, everything or isinstance(assignment, Pack))
    sys.exit(0 if all(verdict.passed for verdict in verdicts) else 1)


@week2.command(epilog=NAMES)
@problems_argument
@out_option
@click.option("--zip", "zipped", is_flag=True, help="Write DIR/PROBLEM.zip.")
@click.option("--force", is_flag=True, help="Replace the files of an earlier handout.")
def starter(assignments: list[Assignment], out: Path, zipped: bool, force: bool) -> None:
    """Write a handout for each PROBLEM.

    For every built-in assignment, give the word all: week2 starter all --out DIR
    """
    from .authoring.handout import write_handouts

    for target in write_handouts(assignments, out, zipped, force):
        click.echo(f"Wrote {target}")


@week2.command(epilog=NAMES)
@problems_argument
@out_option
def packs(assignments: list[Assignment], out: Path) -> None:
    """Write a check50 pack for each PROBLEM, to publish as a repository.

    For every built-in assignment, give the word all: week2 packs all --out DIR
    """
    from .authoring.packs import write_packs

    for target in write_packs(assignments, out):
        click.echo(f"Wrote {target}")


@week2.command(epilog=NAMES)
@click.argument("name")
@out_option
@click.option("--from", "origin", metavar="PROBLEM", help="Start from a copy of PROBLEM.")
def new(name: str, out: Path, origin: str | None) -> None:
    """Write an assignment of your own to DIR/NAME."""
    from .authoring.new import write_assignment

    echo(write_assignment(name, out, None if origin is None else find(origin)))


@week2.command(epilog=NAMES)
@problem_argument
@timeout_option
def verify(assignment: Assignment, timeout: float | None) -> None:
    """Prove an assignment before students see it.

    Exits with 0 if the proofs hold, 1 if not, and 2 if it could not run.
    """
    from .authoring.proving.verify import verify_assignment

    sys.exit(0 if verify_assignment(assignment, timeout or TIMEOUT) else 1)


@week2.command(epilog=NAMES)
@problem_argument
@click.option("--out", required=True, metavar="FILE.zip", type=FILE, help="The zip to write.")
@private_option
@strict_option
def autograder(assignment: Assignment, out: Path, seed: str | None, strict: bool) -> None:
    """Write the autograder to upload to Gradescope."""
    from .authoring.autograder import write_autograder

    write_autograder(assignment, choose_cases(assignment, seed), out, strict)
    echo(f"Wrote {out}")


@week2.command(epilog=NAMES_OR_PACK)
@click.argument("assignments", metavar="PROBLEM[,PROBLEM...]", type=find_set)
@click.argument("submissions", nargs=-1, type=EXISTING_PATH)
@out_option
@click.option(
    "--roster",
    metavar="FILE",
    type=EXISTING_FILE,
    help="The sheet to fill in: Canvas's gradebook, Moodle's worksheet, or names and ids.",
)
@click.option("--column", metavar="TEXT", help="A part of the title of the column to fill in.")
@click.option(
    "--only",
    metavar="STUDENT",
    multiple=True,
    help="Grade this student again, and keep the other rows. May be repeated.",
)
@click.option(
    "--layout",
    metavar="NAME",
    type=click.Choice(LAYOUTS, case_sensitive=False),
    help=f"Read the download as one of {', '.join(LAYOUTS)}.  [default: what its names show]",
)
@click.option(
    "--withdraw",
    metavar="DOWNLOAD",
    multiple=True,
    type=ANY_PATH,
    help="Take back what this download brought or, with --only, one student's work in it.",
)
@click.option(
    "--restore", metavar="DOWNLOAD", multiple=True, type=ANY_PATH, help="Undo --withdraw."
)
@click.option(
    "--solution",
    metavar="PATH",
    type=EXISTING_PATH,
    help="Right work, which must pass every check before anybody is graded.",
)
@private_option
@click.option("--no-private", is_flag=True, help="Stop using private cases in this folder.")
@click.option("--strict/--no-strict", default=None, help=STRICT)
@click.option(
    "--jobs",
    metavar="N",
    type=click.IntRange(1),
    default=count_processors(),
    help="Submissions at a time.  [default: one for each processor]",
)
@timeout_option
def grade(assignments: list[Assignment], **options: Any) -> None:
    """Grade a class from one or more folders or zips. Several problems make a set.

    DIR keeps all work, the roster and the flags, so a later run needs only what is new.
    Exits with 0 if the class was graded, whatever the scores, and 2 if not.
    """
    from .classroom.command import grade_download
    from .classroom.options import Options

    refuse_for_packs(assignments, private=options["seed"])
    if options["seed"] is not None and options["no_private"]:
        raise CannotCheck("give either --private or --no-private")
    warn_if_unconfined()
    problems = {one: choose_cases(one, options["seed"]) for one in assignments}
    grade_download(problems, Options(**options))


def refuse_for_packs(assignments: list[Assignment], **flags: object) -> None:
    for flag, value in flags.items():
        if value is not None and all(isinstance(one, Pack) for one in assignments):
            raise CannotCheck(f"--{flag} does not apply to a check50 pack")


def choose_cases(assignment: Assignment, seed: str | None) -> Problem:
    if seed is None or isinstance(assignment, Pack):
        return assignment.problem
    from .authoring.drawing import add_private

    return add_private(assignment, seed)


def main() -> None:
    """Run the command. Only a verdict exits with 1."""
    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) != signal.SIG_IGN:  # As nohup leaves it
            signal.signal(number, lambda number, _: sys.exit(128 + number))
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
    except Exception:
        traceback.print_exc()
        click.echo("Error: week2 itself failed, which says nothing about the work", err=True)
        sys.exit(2)
