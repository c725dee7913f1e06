"""Tell which files the last run wrote, and which lines of the feedback."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from ...records import PublishedFile
from ...sheets.tables import decode, from_text, read_number
from ..contents import checksum, digest
from .results import CLASS_FILES, EDITED, RESULTS, Entry, OldResults, OldStudent

ADDED = "Added by your teacher:"  # 1.2 put this above the lines that it carried along

# What feedback has around the text that results.json has too
LABEL = re.compile(r"^(:[)(|]|Step|Note:|Comment:|hint:) ")
FRAME = re.compile(
    r"\S+: feedback for .*|Checked with Python [\d.]+|Points by step"
    r"|(Score|\d+\. .*): [\d.]+/[\d.]+|Grade: excused"
    r"|Grade( of the group)?( for the whole set)?: [\d.]+/[\d.]+(, \w+ by your teacher)?"
    r"|(There is no work to grade yet|Your work could not be graded)\. Hand in .*"
    r'|earns [\d.]+ of [\d.]+ points.*|the same cause as in ".*"(, on line \d+)?'
)


def list_written(old: OldResults) -> Iterator[PublishedFile]:
    """Yield all but the gradebook."""
    paths = list(CLASS_FILES)
    for problem in old.problems:
        paths.append(old.path_of(problem, RESULTS))
        entries = [student.entries[problem] for student in old.students]
        paths += [path for entry in entries for _, path in old.code_paths(problem, entry)]
        yield from (to_feedback(old, problem, student) for student in old.students)

        path = old.path_of(problem, "grades.csv")
        data = old.read(path) or b""
        yield PublishedFile(path, digest(data) if lists(data, entries) else EDITED)
    yield from (PublishedFile(path, digest(old.read(path) or b"")) for path in paths)


def lists(data: bytes, entries: Sequence[Entry]) -> bool:
    """Return whether a grades.csv has the entries' scores and notes."""
    rows = list(csv.DictReader(io.StringIO(decode(data), newline=""), restval=""))
    return len(rows) == len(entries) and all(
        abs((read_number(row.get("score", "")) or 0) - entry["score"]) < 0.001
        and from_text(row.get("note", "")) == entry["note"]
        for row, entry in zip(rows, entries, strict=True)
    )


def to_feedback(old: OldResults, problem: str, student: OldStudent) -> PublishedFile:
    entry = student.entries[problem]
    path = old.feedback_path(problem, entry)
    data = old.read(path) or b""
    lines = [line for line in decode(data).splitlines() if line.strip()]
    ours = {*entry.get("feedback_checksums", [])} or set(map(checksum, recognize(lines, entry)))
    ours |= set(map(checksum, [ADDED, *entry.get("feedback_opening", [])]))
    is_untouched = ours.issuperset(map(checksum, lines))
    return PublishedFile(
        path, digest(data) if is_untouched else EDITED, student.names, problem, sorted(ours)
    )


def recognize(lines: Sequence[str], entry: Entry) -> Iterator[str]:
    """Yield the lines that a run wrote, for an entry that has no checksums of them."""
    texts = [entry["note"], (entry.get("decision") or {}).get("comment", "")]
    for result in entry["results"]:
        cause = result["cause"] or {}
        texts += [result["description"], result["step"], *result["log"]]
        texts += [cause.get("rationale", ""), cause.get("help") or ""]
    known = {line.strip() for text in texts for line in text.splitlines()}
    for line in lines:
        text = line.strip()
        if text in known or LABEL.sub("", text) in known or FRAME.fullmatch(text):
            yield line
