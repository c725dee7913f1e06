"""Tell how a student's hand-ins lie to a result that stands for files that were not kept."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from functools import cached_property

from ....engine.shared.files import suits_windows
from ...records import HandIn, Trace
from ..contents import fingerprint
from ..database import Store

Files = Mapping[str, bytes]
MOST_FILES, MOST_BYTES, MOST_PATH_BYTES = 200, 10 * 1024**2, 150


class Traces:
    """Compares work on one script. To_show returns those of some files that code/ has."""

    def __init__(self, store: Store, script: str, to_show: Callable[[Files], Files]) -> None:
        self.store, self.script, self.to_show = store, script, to_show

    @cached_property
    def class_downloads(self) -> set[int]:
        """Return the downloads that are too large to be a few students' late work."""
        hand_ins = self.store.hand_ins()
        sizes = Counter(number for one in hand_ins for number in one.downloads)
        count = sum(bool(one.results) for one in hand_ins)
        return {number for number, size in sizes.items() if size >= min(count, max(2, count / 4))}

    def find_past(
        self, old: HandIn, problem: str, works: Mapping[HandIn, Files]
    ) -> tuple[set[HandIn], HandIn]:
        """Return the hand-ins that are no newer than old, and the one that has its files, or old.

        Where nothing tells, the first download of the class is an old one.
        """
        site, trace = old.person.site, old.results[problem].trace or Trace()
        code = {name: file.read() for name, file in old.results[problem].code.items()}
        places = {"", *trace.sources, *self.store.sources().values()}
        downloads = {number for one in works for number in one.downloads}
        first = min(downloads & self.class_downloads, default=None)
        past, whole = set(), old
        for hand_in, files in works.items():
            taken = as_taken_earlier(files, self.script)
            digest = fingerprint(sorted(taken.items())) if files else "none"
            shown = self.to_show(taken) if files else {}
            is_on_site = bool(site) and hand_in.person.site == site
            has_clock = is_on_site and trace.time and hand_in.time
            is_same = digest == trace.files if trace.files else bool(code) and shown == code
            if trace.is_apart and is_on_site and not trace.files:
                is_same = False  # What was sent apart may differ in a file that code/ lacks
            is_older = has_clock and (
                hand_in.time < trace.time or (trace.is_apart and trace.time in times_of(hand_in))
            )
            may_be_late = trace.is_apart or not site
            is_unclear = not trace.is_complete or (may_be_late and shown == code)
            is_later = has_clock and hand_in.time > trace.time

            if is_same:
                whole = hand_in
            elif is_older or gave_way(shown, trace, places):
                past.add(hand_in)
            elif is_unclear and first in hand_in.downloads and not is_later:
                past.add(hand_in)
                whole = whole if code else hand_in
        return past | ({whole} - {old}), whole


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
