"""Tell how a student's hand-ins lie to a result that stands for files that were not kept."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from ....engine.shared.files import suits_windows
from ...records import HandIn, Result, Trace
from ..contents import fingerprint

Files = Mapping[str, bytes]
MOST_FILES, MOST_BYTES, MOST_PATH_BYTES = 200, 10 * 1024**2, 150


@dataclass(frozen=True)
class Marks:
    """What a hand-in's work is known by: a digest of its files, and those that code/ shows."""

    files: str
    shown: Files


@dataclass
class Past:
    """The hand-ins that are no newer than the result, and the one that it stands for."""

    hand_ins: set[HandIn] = field(default_factory=set)
    whole: HandIn | None = None


def as_taken_earlier(files: Files, script: str) -> Files:
    """Return those that went into the digest that a folder of 1.1 or 1.2 has of some files."""

    def rank(path: str) -> tuple[bool, bool, int, list[str]]:
        return path != script, not path.endswith(".py"), path.count("/"), path.split("/")

    taken: dict[str, bytes] = {}
    room = MOST_BYTES
    for path in sorted(filter(suits_windows, files), key=rank):
        fits = len(files[path]) <= room and len(path.encode()) <= MOST_PATH_BYTES
        if fits and "/." not in f"/{path}" and len(taken) < MOST_FILES:
            taken[path] = files[path]
            room -= len(files[path])
    return taken


def class_downloads(hand_ins: Sequence[HandIn]) -> set[int]:
    """Return the downloads that are too large to be a few students' late work."""
    sizes = Counter(number for one in hand_ins for number in one.downloads)
    count = sum(bool(one.results) for one in hand_ins)
    return {number for number, size in sizes.items() if size >= min(count, max(2, count / 4))}


def find_past(
    result: Result,
    site: str,
    marks: Mapping[HandIn, Marks],
    sources: Iterable[str],
    large: Collection[int],
) -> Past:
    """Return the past. Where nothing tells, the first download of the class is an old one."""
    trace, past = result.trace or Trace(), Past()
    code = {name: file.read() for name, file in result.code.items()}
    places = {"", *trace.sources, *sources}
    downloads = (number for one in marks for number in one.downloads if number in large)
    first = min(downloads, default=None)
    for hand_in, own in marks.items():
        is_on_site = bool(site) and hand_in.person.site == site
        has_clock = is_on_site and trace.time and hand_in.time
        is_same = own.files == trace.files if trace.files else bool(code) and own.shown == code
        if trace.is_apart and is_on_site and not trace.files:
            is_same = False  # What was sent apart may differ in a file that code/ lacks
        is_older = has_clock and (
            hand_in.time < trace.time or (trace.is_apart and trace.time in times_of(hand_in))
        )
        may_be_late = trace.is_apart or not site
        is_unclear = not trace.is_complete or (may_be_late and own.shown == code)
        is_later = has_clock and hand_in.time > trace.time

        if is_same:
            past.whole = hand_in
        elif is_older or gave_way(own.shown, trace, places):
            past.hand_ins.add(hand_in)
        elif is_unclear and first in hand_in.downloads and not is_later:
            past.hand_ins.add(hand_in)
            past.whole = past.whole if code else hand_in
    past.hand_ins |= {past.whole} if past.whole else set()
    return past


def times_of(hand_in: HandIn) -> set[str]:
    """Return the time of the hand-in, and of each of its files."""
    return {hand_in.time, *(str(one).zfill(len(hand_in.time)) for one in hand_in.uploaded.values())}


def gave_way(shown: Files, trace: Trace, sources: Collection[str]) -> bool:
    """Return whether the trace lists these files. Any of them may be the script, or none."""
    forms: list[object] = [[None, sorted(shown.items())]]
    for name, script in shown.items():
        others = sorted(item for item in shown.items() if item[0] != name)
        forms.append([script, others] if others else script)
    return any(fingerprint([form, one]) in trace.replaces for form in forms for one in sources)
