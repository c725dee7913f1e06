"""Find whom "all late" and "all CAUSE" stand for in decisions.csv."""

import difflib
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from .causes import group_by_cause
from .index import NotFound, Student
from .rows import Row

LATE = "all late"


@dataclass
class Audience:
    """The students whom one row reaches."""

    name: str
    students: dict[Student, None] = field(default_factory=dict)  # Each once, in order
    is_part_of_set: bool = False  # What they share is about one problem of several


class Audiences:
    """Known has the ids of causes that nobody need have now."""

    def __init__(self, rows: Mapping[Student, Mapping[str, Row]], known: Iterable[str]) -> None:
        late = [one for one, own in rows.items() if any(row.late for row in own.values())]
        self.by_words: dict[str, Audience] = {}
        problems = list(next(iter(rows.values()), {}))
        for problem in problems:
            causes: list[tuple[str, Iterable[Row]]] = [(cause, []) for cause in known]
            for group in group_by_cause([own[problem] for own in rows.values()]):
                causes += [(group.cause, group.members), (group.exact_name, group.members)]
            for cause, members in causes:
                for name in (f"all {cause}", f"all {problem}/{cause}"):
                    new = Audience(name, is_part_of_set=len(problems) > 1)
                    audience = self.by_words.setdefault(words_in(name), new)
                    audience.students |= dict.fromkeys(row.student for row in members)
        self.by_words[LATE] = Audience(LATE, dict.fromkeys(late))  # Even if a cause has that id

    def find(self, text: str, was_found: bool) -> Audience:
        """Return whom text names. A group that an earlier run found may have emptied since."""
        words = words_in(text)
        if audience := self.by_words.get(words):
            return audience
        if was_found:
            return Audience(text)
        [nearest] = difflib.get_close_matches(words, self.by_words, n=1, cutoff=0)
        name = self.by_words[nearest].name
        raise NotFound(f'it matches nobody and no group; the nearest group is "{name}"')


def is_audience(text: str) -> bool:
    return words_in(text).partition(" ")[0] == "all"


def words_in(text: str) -> str:
    """Return a name without its case and punctuation, so that "All missing f" will do."""
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))
