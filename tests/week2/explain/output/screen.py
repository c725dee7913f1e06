"""Fit verdicts on one screen: a line for each step, and the one failure to work on next."""

import textwrap
from itertools import groupby

from ...engine.shared.text import common_length, cut
from ...model import Failure, Verdict

SMILEYS = {True: ":)", False: ":(", None: ":|"}
COLORS = {True: 32, False: 31, None: 33}
MORE = "To see more, add --all (every check) or --step N (one step)."
INDENT = "  "


def paint(text: str, passed: bool | None) -> str:
    return f"\033[{COLORS[passed]}m{text}\033[0m"


def to_screen(verdicts: list[Verdict], score: str, color: bool, columns: int, rows: int) -> str:
    """Return lines that leave a row for the command and one for the next prompt."""
    width, height = max(columns, 40) - 1, max(rows, 24) - 2
    headings = []
    for passed, text in overview(verdicts, most=height // 3 + 1):
        heading = cut(f"{SMILEYS[passed]} {text}", width)
        headings.append(paint(heading, passed) if color else heading)

    verdict = next_failure(verdicts)
    if verdict is None:
        return "\n".join([*headings, "", score])
    ending = ["", score, *textwrap.wrap(MORE, width)]
    focus = in_full(verdict, width, height - len(headings) - len(ending) - 1)
    return "\n".join([*headings, "", *focus, *ending])


def next_failure(verdicts: list[Verdict]) -> Verdict | None:
    """Return the first failure that does not just follow from another."""
    failed = [verdict for verdict in verdicts if verdict.passed is False]
    own = [verdict for verdict in failed if verdict.failure and verdict.failure.id != "knock_on"]
    return next(iter(own or failed), None)


def overview(verdicts: list[Verdict], most: int) -> list[tuple[bool | None, str]]:
    """Return how each step went, and its line. Of many steps, only those near the work."""
    steps = [list(group) for title, group in groupby(verdicts, lambda one: one.step) if title]
    lines = [describe_step(step) for step in steps]
    if len(lines) <= most:
        return lines
    first = next((index for index, (passed, _) in enumerate(lines) if not passed), len(lines))
    first = min(first, len(lines) - most + 1)
    shown = lines[first : first + most - 1]
    return [*shown, (None, f"{len(lines) - len(shown)} other steps")]


def describe_step(step: list[Verdict]) -> tuple[bool | None, str]:
    title = f"Step {step[0].step}"
    earned, most = sum(one.points for one in step), sum(one.check.points for one in step)
    points = f"{earned:g}/{most:g}"
    failures = [one.failure for one in step if one.failure]
    ids = {failure.id for failure in failures}
    if not failures:
        return True, f"{title}: {points}"
    if all(one.passed is None for one in step):
        return None, f"{title}: not checked yet"
    if "not_started" in ids and ids <= {"not_started", "knock_on"} and not earned:
        line = next(failure.line for failure in failures if failure.id == "not_started")
        return False, f"{title}: not started (TODO on line {line})"
    if ids == {"knock_on"}:
        return False, f"{title}: {points}, another step's fault shows here"
    if earned == most:
        return False, f"{title}: {points}, but a check still fails"
    if len(step) == 1:
        return False, f"{title}: {points}"
    passed = len(step) - len(failures)
    return False, f"{title}: {points}, passes {passed} of {len(step)} checks"


def in_full(verdict: Verdict, width: int, height: int) -> list[str]:
    """Return a failure in at most height lines. The least telling ones give way first."""
    failure = verdict.failure
    assert failure
    if failure.id == "not_started":
        text = f"Next: step {verdict.step}. Start at the TODO on line {failure.line}."
        return textwrap.wrap(text, width)

    def wrapped(text: str, most: int) -> list[str]:
        return textwrap.wrap(
            text, width, initial_indent=INDENT, subsequent_indent=INDENT * 2, max_lines=most
        )

    # Each block with its rank: the higher, the sooner it is left out
    blocks = [(0, [cut(f"Next: {verdict.check.description}", width)])]
    blocks.append((0, wrapped(failure.rationale, 2)))
    for line in failure.context:
        is_given = line.startswith(("call:", "command:", "input:"))
        is_plain_command = line.startswith("command:") and line.count(" ") == 2
        blocks.append((5 if is_plain_command else 1 if is_given else 3, wrapped(line, 2)))
    blocks.append((1, comparison(failure, width)))
    for line in failure.notes:
        if not line.startswith("(> marks"):
            blocks.append((2, wrapped(line, 1 if line.startswith("line ") else 2)))
    for number, line in enumerate(f"hint: {failure.hint}".split("\n") if failure.hint else []):
        blocks.append((min(number, 2), wrapped(line, 3)))

    while sum(len(lines) for _, lines in blocks) > height and len(blocks) > 1:
        del blocks[max(range(len(blocks)), key=lambda index: (blocks[index][0], index))]
    return [line for _, lines in blocks for line in lines]


def comparison(failure: Failure, width: int) -> list[str]:
    """Return the first line in which the expected and the actual differ, one above the other."""
    if not failure.expected:
        return []
    expected, actual = (telling_line(side) for side in (failure.expected, failure.actual))
    room = width - len(f"{INDENT}expected: ")
    alike = common_length(expected, actual)
    if alike > room - 15 and expected != actual:
        expected, actual = ("..." + text[alike - room // 2 :] for text in (expected, actual))
    lines = [f"{INDENT}expected: {cut(expected, room)}", f"{INDENT}actual:   {cut(actual, room)}"]
    return lines if expected != actual else []


def telling_line(side: tuple[str, ...]) -> str:
    marked = [line for line in side if line.startswith(">")]
    return (marked or side)[-1][2:]
