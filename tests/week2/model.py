"""The vocabulary that assignments are written in, and the verdicts they lead to."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

# The modules of a student's own that check50 takes. It picks files by name, before any check runs.
HELPER_MODULES = ("helpers.py", "helper.py", "utils.py")


class CannotCheck(Exception):
    """Something other than a student's code stands in the way; the message says what."""


@dataclass(frozen=True)
class Typed:
    """A line of input."""

    line: str


class Answer(str):
    """A line of output in which core is the answer, and the rest is its presentation.

    With no core, the words are the answer, and their capitals and punctuation are not.
    """

    core: str

    def __new__(cls, line: str, core: str = "") -> "Answer":
        if not (isinstance(line, str) and isinstance(core, str)):
            raise TypeError(f"an Answer's line and core must be text, not {line!r} and {core!r}")
        if core not in line:
            raise ValueError(f"the answer {core!r} is not part of its line, {line!r}")
        answer = super().__new__(cls, line)
        answer.core = core
        return answer


class Near(float):
    """A number that is due, and how far off it may be."""

    tolerance: float

    def __new__(cls, value: float, tolerance: float) -> "Near":
        if not all(type(number) in (int, float) for number in (value, tolerance)):
            raise TypeError(f"Near takes two numbers, not {value!r} and {tolerance!r}")
        if not (math.isfinite(value) and 0 <= tolerance < math.inf):
            raise ValueError(f"no number is within {tolerance} of {value}")
        near = super().__new__(cls, value)
        near.tolerance = tolerance
        return near

    def __repr__(self) -> str:
        return f"{float(self)} ± {self.tolerance}"


@dataclass(frozen=True)
class Free:
    """Output that may vary: text is the finished script's, pattern is what passes.

    If text is one line, core may mark the answer in it, as in Answer.
    """

    text: str
    pattern: str
    core: str | None = None


# A conversation in the order it happens. A plain string is output that must match.
Talk = Sequence[str | Typed | Free]


@dataclass(frozen=True)
class Call:
    """A direct call of a helper. What is left as None or empty is not judged."""

    function: str
    args: tuple[object, ...]
    returns: object = None
    fills: tuple[int, object] | None = None  # An argument's index, and its value afterwards
    talk: Talk = ()
    keeps: Sequence[int] = ()  # The indexes of arguments that it must not change
    raises: type[BaseException] | None = None  # Known by its name, so the script may define it

    def __repr__(self) -> str:
        values = self.function, self.args, self.returns, self.fills, self.talk, self.keeps
        return f"Call{stable_repr((*values, self.raises and self.raises.__name__))}"


@dataclass(frozen=True)
class Case:
    """One process. Write a Run, an Opening, a Refusal or Calls, which say what is judged.

    The files replace the student's own. Working is shown with a failure. Helpers are the
    calls that a right program makes during a run, with their right results. Rivals is a
    pattern for extra lines after the last input that would contradict the answer. Quantities
    are what a right program counts on the way, by name: a student is told the first that differs.
    Writes has the text that each file must hold afterwards.
    """

    talk: Talk = ()
    args: Sequence[str] = ()
    status: int | None = 0
    files: Mapping[str, str] = field(default_factory=dict)
    calls: Sequence[Call] = ()
    working: str = field(default="", kw_only=True)
    helpers: Sequence[Call] = field(default=(), kw_only=True)
    rivals: str = field(default="", kw_only=True)
    quantities: Mapping[str, int] = field(default_factory=dict, kw_only=True)
    writes: Mapping[str, str] = field(default_factory=dict, kw_only=True)

    def __post_init__(self) -> None:
        for name in ("talk", "args", "calls", "helpers"):
            if isinstance(getattr(self, name), list):
                object.__setattr__(self, name, tuple(getattr(self, name)))


@dataclass(frozen=True)
class Run(Case):
    """A whole run of the program, which must hold this talk and end with this status."""


@dataclass(frozen=True)
class Opening(Case):
    """The beginning of a run: whatever the program does after this talk is not judged."""

    status: int | None = field(default=None, kw_only=True)


@dataclass(frozen=True)
class Refusal(Case):
    """Arguments that the program must turn down, with any message and this status."""

    talk: Talk = field(default=(), kw_only=True)
    status: int | None = field(default=1, kw_only=True)


@dataclass(frozen=True)
class Calls(Case):
    """Direct calls of the script's helpers, one after the other."""

    talk: Talk = field(default=(), kw_only=True)
    args: Sequence[str] = field(default=(), kw_only=True)
    status: int | None = field(default=0, kw_only=True)
    files: Mapping[str, str] = field(default_factory=dict, kw_only=True)


@dataclass(frozen=True)
class Check:
    """One smiley. It passes if all of its cases do, and otherwise earns a share for what is right.

    The hint goes with a wrong answer for which no cause is found, whatever is wrong.
    """

    name: str
    description: str
    points: float
    cases: list[Case]
    hint: str = ""
    private: bool = False
    after: str | None = None  # In a pack, the name of the check that it depends on, or ""


@dataclass(frozen=True)
class Step:
    """A numbered step of an assignment's README."""

    title: str
    checks: list[Check]


@dataclass(frozen=True)
class Todo:
    """What a starter has in place of a solution: a sentence, and code that lets it run."""

    steps: Sequence[int]
    text: str
    placeholder: str = "pass"
    label: str = ""  # In place of "TODO #1", for a step that goes on in a second function


@dataclass(frozen=True)
class Mistake:
    """A known wrong program: the finished script with each key of edits swapped for its value.

    The summary completes "14 students ...", and the message is what each of them is told.
    If check is given, it names a check that the mistake must fail.
    """

    id: str
    summary: str
    message: str
    edits: Mapping[str, str]
    check: str = ""


@dataclass(frozen=True)
class KnownMistake:
    """A known mistake as the checks use it: as a program or, in a handout, as its answers."""

    id: str
    summary: str
    message: str
    program: str | None = None
    answers: dict[str, str] = field(default_factory=dict, compare=False)


@dataclass(frozen=True)
class Problem:
    """An assignment. If colored, output is compared by the colors it shows."""

    script: str
    steps: list[Step]
    colored: bool = False
    todos: Mapping[str, Todo] = field(default_factory=dict)  # By the name at BEGIN SOLUTION
    data: Sequence[str] = ()  # The files beside the script that a handout carries
    args: tuple[str, ...] = ()  # What "week2 run" puts first on the command line
    parts: Mapping[str, str] = field(default_factory=dict)  # What replaces each BEGIN PART

    # Filled in on loading: the data that no case brings, and what helps to find a failure's cause
    supplies: Mapping[str, bytes] = field(default_factory=dict, compare=False)
    starter: str = field(default="", compare=False, repr=False)
    known_mistakes: Sequence[KnownMistake] = field(default=(), compare=False, repr=False)
    solution: str = field(default="", compare=False, repr=False)  # Never in a handout

    forbids: Sequence[str] = field(default=(), kw_only=True)  # Names and modules that are ruled out


@dataclass(frozen=True)
class Failure:
    """Why a check did not pass, in text that is safe to print.

    Id is stable. It names the cause if summary is given, and otherwise only what was seen.
    """

    rationale: str
    hint: str = ""
    context: tuple[str, ...] = ()
    expected: tuple[str, ...] = ()
    actual: tuple[str, ...] = ()
    timed_out: bool = False
    id: str = "failed"
    summary: str = ""  # Completes "14 students ..."
    line: int | None = None  # Of the script
    credit: float = 0  # The share of the check's points that it earns all the same
    notes: tuple[str, ...] = ()  # What else was seen, and what the marks above mean
    function: str = ""  # The helper that the check called, if it did not run the whole program
    noted_lines: tuple[int, ...] = ()  # The lines of the script that the notes are about
    seen: str = ""  # The rationale without its line numbers, if it has any
    credit_reason: str = ""  # Why it earns its credit, such as "25 of its 26 calls are right"
    account: str = ""  # What the script's lines did, in order, which only --all shows

    @property
    def details(self) -> list[str]:
        lines = list(self.context)
        for label, side in (("expected:", self.expected), ("actual:", self.actual)):
            if side:
                lines += [label, *side]
        return [*lines, *self.notes]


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
        if self.failure and self.failure.credit:
            return round(self.check.points * self.failure.credit, 6)
        return self.check.points if self.passed else 0


def kind_of(case: Case) -> type[Case]:
    """Return Run, Opening, Refusal or Calls. A bare Case tells which by its calls and status."""
    if case.calls:
        return Calls
    for kind in (Run, Opening, Refusal):
        if isinstance(case, kind):
            return kind
    return {1: Refusal, None: Opening}.get(case.status, Run)


def checks_of(problem: Problem) -> list[Check]:
    return [check for step in problem.steps for check in step.checks]


def cases_of(problem: Problem) -> list[Case]:
    return [case for check in checks_of(problem) for case in check.cases]


def text_of(piece: str | Free) -> str:
    """Return what the finished script prints for a piece of output."""
    return piece.text if isinstance(piece, Free) else piece


def typed_lines(talk: Talk) -> list[str]:
    return [piece.line for piece in talk if isinstance(piece, Typed)]


def stable_repr(value: object) -> str:
    """Return repr(value), but with each set in an order that is the same in every process."""
    text = repr(value)
    if "{" not in text:
        return text
    if isinstance(value, set | frozenset):
        is_numbers = all(isinstance(item, int | float) for item in value)
        items = map(repr, sorted(value)) if is_numbers else sorted(map(stable_repr, value))
        return "{" + ", ".join(items) + "}"
    if isinstance(value, dict):
        pairs = (f"{stable_repr(key)}: {stable_repr(item)}" for key, item in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list | tuple):
        ending = ",)" if isinstance(value, tuple) and len(value) == 1 else text[-1]
        return text[0] + ", ".join(map(stable_repr, value)) + ending
    return text


def asks(prompt: str, *answers: object) -> tuple[str | Typed, ...]:
    """Return the talk where prompt is shown once for each answer."""
    return tuple(piece for answer in answers for piece in (prompt, Typed(str(answer))))


# Teachers' assignment folders may use these two, which the manuals of 1.1 and 1.2 allowed
def visit(*calls: Call) -> Case:
    """Return the case that makes these calls, one after the other."""
    return Case(calls=calls)


def refusal(message: str, *args: str) -> Case:
    """Return the case where args are refused; message is the finished script's."""
    return Case((message + "\n",), args, status=1)
