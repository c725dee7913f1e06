"""The vocabulary that cases are written in, and the verdicts they lead to."""

from collections.abc import Mapping
from dataclasses import dataclass, field


class CannotCheck(Exception):
    """Something other than a student's code stands in the way; the message says what."""


@dataclass(frozen=True)
class Typed:
    """A line of input."""

    line: str


@dataclass(frozen=True)
class Free:
    """Output that may vary: text is the finished script's, pattern is what passes."""

    text: str
    pattern: str


# A conversation in the order it happens. A plain string is output that must match.
Talk = tuple[str | Typed | Free, ...]


@dataclass(frozen=True)
class Call:
    """A direct call of a helper. What is left as None or empty is not judged."""

    function: str
    args: tuple[object, ...]
    returns: object = None
    fills: tuple[int, object] | None = None  # An argument's index, and its value afterwards
    talk: Talk = ()


@dataclass(frozen=True)
class Case:
    """One process: a run of the program or, if there are calls, a visit to its helpers.

    Status 1 is a refusal, where any message will do. Status None judges only the
    beginning of a run. The files replace the student's own.
    """

    talk: Talk = ()
    args: tuple[str, ...] = ()
    status: int | None = 0
    files: Mapping[str, str] = field(default_factory=dict)
    calls: tuple[Call, ...] = ()


@dataclass(frozen=True)
class Check:
    """One smiley. It earns its points if all of its cases pass."""

    name: str
    description: str
    points: float
    cases: list[Case]
    hint: str = ""
    private: bool = False


@dataclass(frozen=True)
class Step:
    """A numbered step of an assignment's README."""

    title: str
    checks: list[Check]


@dataclass(frozen=True)
class Problem:
    """An assignment. If colored, output is compared by the colors it shows."""

    script: str
    steps: list[Step]
    colored: bool = False


@dataclass(frozen=True)
class Failure:
    """Why a check did not pass, in text that is safe to print."""

    rationale: str
    hint: str = ""
    context: tuple[str, ...] = ()
    expected: tuple[str, ...] = ()
    actual: tuple[str, ...] = ()
    timed_out: bool = False

    @property
    def details(self) -> list[str]:
        lines = list(self.context)
        for label, side in (("expected:", self.expected), ("actual:", self.actual)):
            if side:
                lines += [label, *side]
        return lines


@dataclass(frozen=True)
class Verdict:
    """How a check went. A skipped one has a blocker: the check whose failure stopped it."""

    check: Check
    step: str = ""
    failure: Failure | None = None
    blocker: str | None = None

    @property
    def passed(self) -> bool | None:
        return None if self.blocker else self.failure is None

    @property
    def points(self) -> float:
        return self.check.points if self.passed else 0


def typed_lines(talk: Talk) -> list[str]:
    return [piece.line for piece in talk if isinstance(piece, Typed)]


def asks(prompt: str, *answers: object) -> Talk:
    """Return the talk where prompt is shown once for each answer."""
    return tuple(piece for answer in answers for piece in (prompt, Typed(str(answer))))


def visit(*calls: Call) -> Case:
    """Return the case that makes these calls, one after the other."""
    return Case(calls=calls)


def refusal(message: str, *args: str) -> Case:
    """Return the case where args are refused; message is the finished script's."""
    return Case((message + "\n",), args, status=1)
