"""The command that a student runs in a handout: python checks"""

import sys
from pathlib import Path

from ..engine.runner import Runner
from ..model import CannotCheck, Problem
from .report import print_text
from .verdicts import check_directory


def main(problem: Problem, directory: Path) -> int:
    """Check the script in directory, and return the exit status."""
    try:
        with Runner() as runner:
            verdicts = check_directory(problem, directory, runner)
    except (CannotCheck, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    print_text(verdicts)
    return 0 if all(verdict.passed for verdict in verdicts) else 1
