"""Group a class's students by the cause of their failures."""

import re
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ...engine.shared.text import brief

# A student's entry in results.json, and one check's entry in its "results"
Record = Mapping[str, Any]
Result = Mapping[str, Any]

TOP_CAUSES = 5
CALL = re.compile(r"^call: (\w+)\(", re.MULTILINE)
LINE_NUMBER = re.compile(r",? (at |on )?line \d+( of \S+\.py)?")
NOTE_ON_LINE = re.compile(r"([a-z]+ )*line (?P<line>\d+)\b")  # How such a line of a log begins

VERB = re.compile(r"((?:never|always|only|also|still) )?([a-z]+) ")
IRREGULAR = {"are": "is", "have": "has", "can": "can", "cannot": "cannot"}
FURTHER_PLURAL = re.compile(r" (and|but|or|then|they|their) [a-z]")


@dataclass(frozen=True)
class Member:
    """A student in a group, with the failed check that shows why."""

    record: Record
    result: Result


@dataclass
class Group:
    """Students with one fault. Summary completes "14 students ...", if the cause is known."""

    summary: str
    members: list[Member] = field(default_factory=list)

    @property
    def title(self) -> str:
        count = len(self.members)
        if self.summary and count == 1:
            return f"1 student {make_singular(self.summary)}"
        if self.summary:
            return f"{count} students {self.summary}"
        result = self.members[0].result
        seen = word_seen(result)
        if count == 1:
            return f'1 student fails "{result["description"]}": {seen}'
        return f'{count} students fail "{result["description"]}" in the same way: {seen}'


def make_singular(summary: str) -> str:
    """Return summary as said of one student, in a roundabout way if one verb may not be all."""
    start = VERB.match(summary)
    if not start or start[2].endswith("ly") or FURTHER_PLURAL.search(summary):
        return f"is among those who {summary}"
    adverb, verb = start.groups("")
    stem = re.sub(r"(?<=[^aeiou])y$", "i", verb)
    ending = "es" if stem.endswith(("s", "sh", "ch", "x", "z", "o", "i")) else "s"
    return f"{adverb}{IRREGULAR.get(verb, stem + ending)} {summary[start.end() :]}"


def summarize_causes(students: Sequence[Record]) -> list[str]:
    """Return the terminal's lines on the largest groups, or none if nobody failed."""
    groups = group_by_cause(students)
    if not groups:
        return []
    return ["Top causes", *(f"  {brief(group.title)}" for group in groups[:TOP_CAUSES])]


def group_by_cause(students: Sequence[Record]) -> list[Group]:
    """Return the groups, largest first. A student is in one for each of their faults."""
    graded = [record for record in students if record["status"] == "graded"]
    groups = group_known(graded) + group_alike(graded)
    return sorted(groups, key=lambda group: len(group.members), reverse=True)


def group_known(students: Sequence[Record]) -> list[Group]:
    groups: dict[str, Group] = {}
    for record in students:
        for summary, result in known_faults(record).items():
            groups.setdefault(summary, Group(summary)).members.append(Member(record, result))
    return list(groups.values())


def group_alike(students: Sequence[Record]) -> list[Group]:
    """Group the failures that have no known cause by their answers.

    A student's later failures may be the same fault again, so only a first one makes a group.
    """
    suspects = [(record, unexplained(record)) for record in students]
    groups = {answer(results[0]): Group("") for _, results in suspects if results}
    for record, results in suspects:
        for result in results:
            if group := groups.get(answer(result)):
                group.members.append(Member(record, result))
    return list(groups.values())


def failures(record: Record) -> list[Result]:
    return [result for result in record["results"] if result["passed"] is False]


def known_faults(record: Record) -> dict[str, Result]:
    """Return the summary of each known cause, with the first check that it fails."""
    faults: dict[str, Result] = {}
    for result in failures(record):
        cause = result["cause"]
        if cause.get("id") == "not_started":
            faults.setdefault(word_not_started(record), result)
        elif cause.get("summary") and cause.get("id") != "knock_on":
            faults.setdefault(cause["summary"], result)
    return faults


def unexplained(record: Record) -> list[Result]:
    """Return the first failure with no known cause, and the first in each other function."""
    firsts: dict[str, Result] = {}
    for result in failures(record):
        cause = result["cause"]
        if cause.get("summary") or cause.get("id") in ("not_started", "knock_on"):
            continue
        function = called_function(result)
        if function or not firsts:
            firsts.setdefault(function, result)
    return list(firsts.values())


def called_function(result: Result) -> str:
    """Return the function that a failed check called, or "" if it ran the whole program."""
    called = CALL.search("\n".join(result["log"]))
    return called[1] if called else ""


def lines_named(result: Result) -> set[int]:
    """Return each line of the script that a failure's cause or its notes point at."""
    lines = {int(note["line"]) for note in map(NOTE_ON_LINE.match, result["log"]) if note}
    if result["cause"].get("line"):
        lines.add(result["cause"]["line"])
    return lines


def untouched_steps(record: Record) -> list[str]:
    steps = [one["step"] for one in failures(record) if one["cause"].get("id") == "not_started"]
    return list(dict.fromkeys(steps))


def is_untouched(record: Record) -> bool:
    """Return whether none of the steps is started."""
    steps = {result["step"] for result in record["results"] if result["step"]}
    return bool(steps) and steps <= set(untouched_steps(record))


def word_not_started(record: Record) -> str:
    """Return one summary for all of a student's untouched steps: they stopped only once."""
    if is_untouched(record):
        return "have not started"
    *others, last = untouched_steps(record)
    if not others:
        return f"have not started step {last}"
    numbers = [step.partition(".")[0] for step in others]
    return f"have not started steps {', '.join(numbers)} and {last.partition('.')[0]}"


def word_seen(result: Result) -> str:
    """Return what happened, with the wrong value or the first wrong line, if there is one."""
    seen = LINE_NUMBER.sub("", result["cause"]["rationale"])
    lines = (result["cause"].get("actual") or "").splitlines()
    wrong = [line[2:] for line in lines if line.startswith(">") or len(lines) == 1]
    if wrong and not wrong[0].startswith("(nothing"):
        return f"{seen} ({wrong[0]})"
    return seen


def answer(result: Result) -> Hashable:
    """Return what two failures share if they are the same answer to the same question."""
    cause = result["cause"]
    question = []
    for line in result["log"]:
        if line in ("expected:", "actual:") or NOTE_ON_LINE.match(line):
            break
        question.append(LINE_NUMBER.sub("", line))
    seen = LINE_NUMBER.sub("", cause["rationale"])
    return result["name"], tuple(question), seen, cause.get("actual")
