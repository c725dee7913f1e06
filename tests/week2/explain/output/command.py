"""The command that a student runs in a handout: python checks"""

import argparse
import sys
from pathlib import Path

from ...engine.runner import TIMEOUT, Runner
from ...engine.shared.text import echo
from ...model import CannotCheck, Problem
from ..report import print_text
from ..verdicts import check_directory
from .screen import in_full, next_failure


def main(problem: Problem, directory: Path, ends_with_next: bool) -> int:
    """Check the script in directory as the command line asks, and return the exit status.

    If ends_with_next, the failure to work on comes last where there is no terminal, as an
    editor's pane shows only the last lines.
    """
    options = parse_options(problem)
    try:
        with Runner(options.timeout) as runner:
            verdicts = check_directory(problem, directory, runner, step=options.step)
        print_text(verdicts, everything=options.all)
        if ends_with_next and not sys.stdout.isatty() and (verdict := next_failure(verdicts)):
            echo("\n".join(["", *in_full(verdict, width=79, height=14)]))
    except (CannotCheck, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        return 2
    return 0 if all(verdict.passed for verdict in verdicts) else 1


def parse_options(problem: Problem) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "python checks", description=f"Check {problem.script}.", allow_abbrev=False
    )
    parser.add_argument("--all", action="store_true", help="show every check in full")
    parser.add_argument("--step", type=int, metavar="N", help="check only step N")
    parser.add_argument(
        "--timeout",
        type=seconds,
        default=TIMEOUT,
        metavar="S",
        help=f"give each run S seconds (default: {TIMEOUT:g})",
    )
    return parser.parse_args()


def seconds(text: str) -> float:
    if not 0 < float(text) <= 3600:
        raise argparse.ArgumentTypeError(f"{text} is not a number of seconds from 0 to 3600")
    return float(text)
