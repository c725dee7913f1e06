"""Find, in what a student handed in, the file to grade."""

import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from ..shared.files import File, Folder, LeftOut, Refused, as_script, is_past_a_limit, walk
from .gathering import Gathered, gather
from .names import base_name, plain_name
from .notebooks import as_scripts, is_notebook
from .recognition import (
    Profile,
    imports_of,
    is_named_for,
    is_starter,
    is_work_on,
    letters_of,
    share_of,
    text_of,
)

MOST_NAMED = 5  # Files in one note
PYTHON = re.compile(r"(?i)\.(py|pyw|py\.txt)$")
NO_SOLUTION = re.compile(r"(?i)(__\w+__|checks|cs50|setup|conftest|tests?|test_.*|.*_test)\.py")
SET_ASIDE = re.compile(r"(?i)(^|[^a-z])(old(er)?|backups?|bak|drafts?|previous|trash)([^a-z]|$)")
FORMATS = {
    "7z": "a 7z archive",
    "rar": "a rar archive",
    "ipynb": "a Jupyter notebook (ipynb) without code that can be graded",
    "docx": "a Word document (docx)",
    "doc": "a Word document (doc)",
    "pdf": "a PDF document",
    "rtf": "a rich text document (rtf)",
}


@dataclass(frozen=True, eq=False)
class Candidate:
    """A file that may be the script."""

    parents: tuple[str, ...]  # The names of the folders on the way to it
    name: str
    file: File
    folder: Folder  # The one that holds it
    gathered: dict[str, Gathered] = field(default_factory=dict)  # By the script's name

    @cached_property
    def text(self) -> str:
        return text_of(self.file)

    def lies_below(self, places: set[tuple[str, ...]]) -> bool:
        return any(self.parents[:depth] in places for depth in range(len(self.parents)))

    def gather(self, script: str) -> Gathered:
        """Return the files for a run, with this one under the script's name. They are read once."""
        if script not in self.gathered:
            self.gathered[script] = gather(script, self.file, self.folder)
        return self.gathered[script]


@dataclass
class Work:
    """The file to grade, or several that tie, or none. The notes say how that came about."""

    candidates: list[Candidate] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    status: str = "graded"
    is_guess: bool = False  # The file has neither the name nor any text of a solution
    left_out: bool = False  # Nothing that was handed in can be meant for this assignment
    passed_over: list[Candidate] = field(default_factory=list)  # Those that differ, and lost
    dropped: list[str] = field(default_factory=list)  # Why each file cannot be given to the checks


def foreign_format(name: str) -> str:
    return FORMATS.get(name.rpartition(".")[2].lower(), "")


class Search:
    """Looks through one attempt for an assignment's script."""

    def __init__(
        self,
        attempt: Folder,
        assignment: Profile,
        others: Sequence[Profile],
        uploaded: Mapping[str, int] | None = None,
    ) -> None:
        self.assignment, self.others, self.uploaded = assignment, others, uploaded or {}
        self.attempt, self.script = attempt, assignment.script
        self.folder_names = [letters_of(assignment.name)]  # Of its own folder, the surest first
        entries = list(list_files(attempt))
        self.files = [one for one in entries if not isinstance(one.file, LeftOut)]
        self.hidden = [one for one in entries if one.name.startswith(".")]
        troubled = [one.file for one in self.files if one.file.trouble]
        self.troubles = [f"{file.path} {file.trouble}" for file in troubled[:MOST_NAMED]]

    def find(self) -> Work:
        """Return the work in a script or, where no script has any, in a notebook."""
        work = self.find_script()
        is_untouched = any(map(self.is_starter, work.candidates))
        is_idle = work.status == "no script" or work.is_guess or is_untouched
        if not is_idle or not any(is_notebook(one.name) for one in self.files):
            return work
        cells = Search(as_scripts(self.attempt), self.assignment, self.others, self.uploaded)
        return cells.find_notebook() or work

    def find_notebook(self) -> Work | None:
        """Return the work in an attempt whose notebooks are scripts, if one of those has it."""
        work = self.find_script()
        paths = [one.file.path for one in work.candidates]
        if not any(map(is_notebook, paths)):
            unclear = [one for one in self.files if is_notebook(one.file.path) and one.file.trouble]
            if all(map(self.belongs_elsewhere, unclear)):
                return None
            return Work(notes=self.troubles, status="unreadable", dropped=self.troubles)
        if work.status == "graded":
            work.candidates = [replace(one, name=self.script) for one in work.candidates]
            work.notes.insert(0, f"graded the code cells of the notebook {base_name(paths[0])}")
        return work

    def find_script(self) -> Work:
        """Return the work in a changed file of the script's name, in another, or in the starter."""
        namesakes = [one for one in self.files if self.has_the_name(one)]
        usable = [one for one in namesakes if not one.file.trouble]
        named = [one for one in usable if not self.belongs_elsewhere(one)]
        untouched = [one for one in named if one.file.size == 0 or self.is_starter(one)]
        try:
            if changed := [one for one in named if one not in untouched]:
                return self.choose(self.foremost(changed), named + self.find_versions())
            if usable == namesakes and (renamed := self.find_renamed(untouched)):
                return renamed
            if untouched:
                return self.choose(self.foremost(untouched)[:1], [])
        except OSError as error:
            return Work(notes=[str(error)], status="unreadable")
        return self.explain_absence()

    def has_the_name(self, one: Candidate) -> bool:
        return plain_name(one.name) == self.script.lower()

    def is_starter(self, one: Candidate) -> bool:
        return is_starter(one.text, self.assignment)

    def likeness(self, one: Candidate) -> float:
        return share_of(self.assignment.traits, one.text)

    def belongs_elsewhere(self, one: Candidate) -> Profile | None:
        """Return the other assignment that a file is work on, by its name or its text."""
        name = base_name(one.file.path)
        folder = one.parents[-1].lower() if one.parents else ""
        is_ours_by_name = is_named_for(name, self.assignment)
        is_ours_by_text = self.likeness(one) >= 1 / 2
        for other in self.others:
            fits = is_work_on(other, self.assignment, one.text)
            if plain_name(name) == self.script.lower():
                fits = fits and other.home == self.assignment.home
            elif not is_ours_by_name and is_named_for(name, other):
                fits = not (self.has_the_name(one) and is_ours_by_text)
            elif not is_ours_by_name and other.name == folder:
                fits = not is_ours_by_text
            if fits:
                return other
        return None

    def foremost(self, candidates: list[Candidate]) -> list[Candidate]:
        """Return those that no other beats: by a later upload, its place, or its folder's name."""
        best = [one for one in candidates if not self.is_set_aside(one)] or candidates
        latest = max(map(self.time_of, best))
        best = [one for one in best if self.time_of(one) == latest]
        places = {one.parents for one in best}
        best = [one for one in best if not one.lies_below(places)]
        for name in self.folder_names:
            if named := [one for one in best if name in map(letters_of, one.parents[-1:])]:
                return named
        return best

    def time_of(self, one: Candidate) -> int:
        return self.uploaded.get(one.parents[0] if one.parents else one.name, 0)

    def is_set_aside(self, one: Candidate) -> bool:
        """Return whether it lies in a folder such as old, or in that of another assignment."""
        is_theirs = any(other.name in one.parents[-1:] for other in self.others)
        return is_theirs or any(map(SET_ASIDE.search, one.parents))

    def find_versions(self) -> list[Candidate]:
        """Return the files such as ada_NAME.py or NAME.ipynb, which a teacher should hear of."""
        similar = [one for one in self.files if is_named_for(one.name, self.assignment)]
        return [one for one in similar if self.may_be_script(one) or is_notebook(one.name)]

    def find_renamed(self, untouched: list[Candidate]) -> Work | None:
        """Return the work in the likeliest of the files that have another name."""
        found = [one for one in self.files if self.may_be_script(one)]
        imported = {name for one in found for name in imports_of(one.text)}
        found = [one for one in found if one.name.removesuffix(".py") not in imported] or found
        changed = [one for one in found if not self.is_starter(one)]
        near = [one for one in changed if is_named_for(one.name, self.assignment)]
        alike = [one for one in changed if self.likeness(one)]
        if best := [one for one in near if one in alike] or alike or near:
            return self.choose(self.foremost(best), untouched + alike)
        if not found or untouched or any(map(self.accounts_for_the_rest, self.files)):
            return None
        work = self.choose(self.foremost(changed or found), [])
        if changed and self.assignment.traits:
            work.is_guess = True
            work.notes.insert(0, f"{work.candidates[0].name} does not look like {self.script}")
        return work

    def accounts_for_the_rest(self, one: Candidate) -> bool:
        """Return whether files that are nothing like a solution may just have come with this."""
        is_theirs = PYTHON.search(one.name) and self.belongs_elsewhere(one)
        return bool(is_theirs) or isinstance(one.file, Refused)

    def may_be_script(self, one: Candidate) -> bool:
        name = plain_name(one.name)
        stem = self.script.lower().removesuffix(".py")
        if one.file.trouble or self.has_the_name(one) or NO_SOLUTION.fullmatch(name):
            return False
        if name in (stem, f"{stem}.txt"):
            return bool(re.search(r"\bprint\(|\bdef ", one.text))
        if name.removesuffix(".py") in sys.stdlib_module_names - {self.assignment.name}:
            return name.endswith(".py") and self.likeness(one) > 1 / 2
        return bool(PYTHON.search(name)) and not self.belongs_elsewhere(one)

    def choose(self, best: list[Candidate], rivals: list[Candidate]) -> Work:
        """Return the work, given the best candidates and those that they were chosen from."""
        by_content: dict[bytes, Candidate] = {}
        for one in sorted(best, key=lambda one: (one.name != self.script, len(one.file.path))):
            by_content.setdefault(one.file.read(), one)
        chosen, *tied = by_content.values()
        if tied:
            return Work([chosen, *tied], self.troubles, "several scripts")

        notes = []
        if not chosen.text.strip():
            notes.append(f"{chosen.name} is empty")
        elif self.is_starter(chosen):
            notes.append("starter unchanged")
        losers = [one for one in rivals if one.text != chosen.text][:MOST_NAMED]
        for loser in losers:
            if self.is_starter(loser):
                notes.append(f"passed over {loser.file.path}, the unchanged starter")
            else:
                notes.append(f"passed over {loser.file.path} for {chosen.file.path}")
        notes += self.list_hidden() + self.troubles
        dropped = chosen.gather(self.script).dropped[:MOST_NAMED]
        return Work([chosen], notes, passed_over=losers, dropped=dropped)

    def list_hidden(self) -> list[str]:
        """Return a note for each hidden folder with a file that could have been the script."""
        notes = []
        for one in self.hidden:
            if isinstance(one.file, LeftOut) and one.name not in (".git", ".venv"):
                inside = walk({one.name: one.file.peek()})
                if any(plain_name(path) == self.script.lower() for path, _ in inside):
                    notes.append(f"ignored the hidden folder {one.name}")
        return notes[:MOST_NAMED]

    def explain_absence(self) -> Work:
        dropped = self.troubles if any(is_past_a_limit(one.file) for one in self.files) else []
        if any(isinstance(one.file, Refused) for one in self.files):
            return Work(notes=self.troubles, status="bad zip", dropped=dropped)

        notes = []
        left_out = not self.troubles
        for one in self.files:
            if kind := foreign_format(one.name):
                unread = "" if is_notebook(one.name) else ", which is not read"
                notes.append(f"{one.name} is {kind}{unread}")
                left_out &= any(is_named_for(one.name, other) for other in self.others)
            elif PYTHON.search(one.name) and (other := self.belongs_elsewhere(one)):
                notes.append(f"{base_name(one.file.path)} is work on {other.name}")
            elif is_named_for(one.name, self.assignment) and not one.file.trouble:
                notes.append(f"the nearest is {one.name}")
                left_out = False
            elif PYTHON.search(one.name) and not one.file.trouble:
                notes.append(f"{one.name} does not look like it")
            elif one.name.endswith(".html"):
                notes.append(f"{one.name} is a text entry or a web page, which is not read")
        notes = list(dict.fromkeys(notes))[:MOST_NAMED]
        notes = [f"{self.script} is missing", *notes, *self.list_hidden(), *self.troubles]
        return Work(notes=notes, status="no script", left_out=left_out, dropped=dropped)


def list_files(folder: Folder, parents: tuple[str, ...] = ()) -> Iterator[Candidate]:
    for name, node in folder.items():
        if isinstance(node, dict):
            yield from list_files(node, (*parents, name))
        else:
            file = as_script(node) if PYTHON.search(name) else node
            yield Candidate(parents, name, file, folder)
