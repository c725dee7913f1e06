"""The nine assignments: where each one's finished script and cases are."""

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from .model import Problem

PACKAGE = Path(__file__).resolve().parent


@dataclass(frozen=True)
class Assignment:
    name: str
    directory: str
    script: str
    args: tuple[str, ...] = ()

    @property
    def path(self) -> Path:
        """Return the finished script: in a checkout, or else the copy in the package."""
        installed = PACKAGE / "programs"
        return (installed if installed.is_dir() else PACKAGE.parents[1]).joinpath(
            self.directory, self.script
        )

    @property
    def cases_module(self) -> str:
        return self.name.replace("-", "_") + "_cases"

    @property
    def problem(self) -> Problem:
        problem: Problem = import_module(f".cases.{self.cases_module}", __package__).PROBLEM
        return problem


ASSIGNMENTS = {
    assignment.name: assignment
    for assignment in (
        Assignment("scrabble", "scrabble", "scrabble.py"),
        Assignment("readability", "readability", "readability.py"),
        Assignment("substitution", "substitution", "substitution.py"),
        Assignment("wordle", "wordle", "wordle.py"),
        Assignment("wordle-classic", "wordle", "wordle.py", ("--classic",)),
        Assignment("hours", "hours", "hours.py"),
        Assignment("no-vowels", "no-vowels", "no-vowels.py"),
        Assignment("password", "password", "password.py"),
        Assignment("typing", "typing", "typing_game.py"),
    )
}
