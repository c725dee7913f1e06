"""Find whom "all late" and "all CAUSE" stand for in decisions.csv."""

import difflib
import re
from collections.abc import Mapping
from typing import NamedTuple

from .causes import group_by_cause
from .index import NotFound, Student
from .rows import Row

LATE = "all late"


class Audience(NamedTuple):
    """The students whom one row reaches."""

    name: str
    students: dict[Student, None]  # Each once, in order
    is_part_of_set: bool = False  # What they share is about one problem of several


class Audiences:
    def __init__(self, rows: Mapping[Student, Mapping[str, Row]]) -> None:
        self.by_words: dict[str, Audience] = {}
        problems = list(next(iter(rows.values()), {}))
        for problem in problems:
            for group in group_by_cause([own[problem] for own in rows.values()]):
                students = dict.fromkeys(row.student for row in group.members)
                for cause in (group.cause, group.exact_name):
                    for name in (f"all {cause}", f"all {problem}/{cause}"):
                        new = Audience(name, {}, is_part_of_set=len(problems) > 1)
                        audience = self.by_words.setdefault(words_in(name), new)
                        audience.students.update(students)
        late = [one for one, own in rows.items() if any(row.late for row in own.values())]
        self.by_words[LATE] = Audience(LATE, dict.fromkeys(late))  # Even if a cause has that id

    def find(self, text: str) -> Audience:
        words = words_in(text)
        if words not in self.by_words:
            near = difflib.get_close_matches(words, self.by_words, n=1)
            advice = f'; the nearest group is "{self.by_words[near[0]].name}"' if near else ""
            raise NotFound(f"it reaches nobody{advice}")
        if not self.by_words[words].students:
            raise NotFound("it reaches nobody, as no work is marked as late (only Canvas marks it)")
        return self.by_words[words]


def is_audience(text: str) -> bool:
    return words_in(text).partition(" ")[0] == "all"


def words_in(text: str) -> str:
    """Return a name without its case and punctuation, so that "All missing f" will do."""
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))
