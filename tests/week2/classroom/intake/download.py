"""Open what a course site exported, decide its layout, and find its students."""

import re
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from ...catalog import Assignment
from ...engine.finding.names import add_entry
from ...engine.finding.search import foreign_format
from ...engine.shared.files import (
    File,
    Folder,
    LeftOut,
    confine,
    is_environment,
    scan,
    to_file,
    unlimited,
)
from ...engine.shared.text import count
from ...model import CannotCheck
from ..records import HandIn
from ..sites import blackboard, brightspace, canvas, gradescope, moodle, plain
from ..sites.names import ARCHIVE
from ..sites.submissions import Site, Submission
from .archives import ESCAPES, BadArchive, is_archive, open_archive
from .clues import Clues

# Of two sites that claim the same names, the first has them: Canvas's form is the loosest
SITES: dict[str, Site] = {
    "gradescope": gradescope,
    "moodle": moodle,
    "blackboard": blackboard,
    "brightspace": brightspace,
    "canvas": canvas,
}
PLAIN_TITLES = {"folders": "Folders", "flat": "Flat files"}
PAPERWORK = re.compile(
    r"(?i)readme(\.\w+)?|index\.html|thumbs\.db|desktop\.ini|icon\r|pyvenv\.cfg|.*\.(csv|xlsx|ya?ml)"
)
ENVIRONMENT_NAME = re.compile(r"(?i)env([-_\d.]|$)|conda")


@dataclass(frozen=True)
class Download:
    layout: str
    submissions: list[Submission]  # Sorted by name
    passed_over: dict[str, str]  # The reason for each path
    is_lone: bool = False  # One student's work, as from an email

    @property
    def hand_ins(self) -> list[HandIn]:
        return [hand_in for submission in self.submissions for hand_in in submission.hand_ins()]

    @property
    def title(self) -> str:
        name = PLAIN_TITLES.get(self.layout) or SITES[self.layout].TITLE
        return f"{name}, {count(len(self.submissions), 'student')}"


def open_download(
    path: Path, assignments: Sequence[Assignment], layout: str | None, stack: ExitStack
) -> Download:
    """Return what a folder, an archive or a script holds. It can be read until stack closes.

    A script is one student's work, under their name. So is all else in which no name is theirs.
    """
    suffixes = {".ipynb", *(Path(one.script).suffix for one in assignments)} - {""}
    if path.is_dir() or path.suffix.lower() not in suffixes:
        tree, reader = open_tree(path, stack), Reader(assignments, layout, stack)
        download = reader.read(tree)
        names = [one.person.name for one in download.submissions]
        is_numbered = sum(bool(re.search(r"\d", name)) for name in names) > 1
        if layout or is_numbered or not (names and all(map(reader.is_everyday, names))):
            return download
    work = {path.resolve().name: tree if path.is_dir() else to_file(path)}
    return replace(read_download(work, assignments, layout, stack), is_lone=True)


def open_tree(path: Path, stack: ExitStack) -> Folder:
    if path.is_dir():
        return scan(unlimited(path))
    try:
        return open_archive(File(open=lambda: path.open("rb")), stack)
    except BadArchive as error:
        advice = "; unpack it first" if foreign_format(path.name) else ""
        raise CannotCheck(
            f"{path} is neither a folder nor a zip that can be read{advice}"
        ) from error


def read_download(
    root: Folder, assignments: Sequence[Assignment], layout: str | None, stack: ExitStack
) -> Download:
    """Return the students under root, in the layout that is given or that its names show."""
    return Reader(assignments, layout, stack).read(root)


class Reader(Clues):
    """Goes down a download to the folder of its class, and reads the students there."""

    def __init__(
        self, assignments: Sequence[Assignment], layout: str | None, stack: ExitStack
    ) -> None:
        super().__init__(assignments)
        self.layout, self.stack = layout, stack
        self.passed_over: dict[str, str] = {}

    def read(self, folder: Folder, prefix: str = "") -> Download:
        layout = self.layout or self.decide_site(folder)
        claimed = claim(layout, folder) if layout in SITES else {}
        rest = {name: node for name, node in folder.items() if name not in claimed}
        for name in list(rest):
            if reason := self.why_not_work(name, rest[name], in_site=bool(claimed)):
                self.passed_over[prefix + name] = reason
                del rest[name]

        if not claimed and (wrapper := self.find_wrapper(rest)):
            inner = dict(self.tree_of(wrapper, rest.pop(wrapper)))
            for name, node in rest.items():
                if self.is_everyday(name):
                    self.passed_over[prefix + name] = f"lies beside the class's folder, {wrapper}"
                else:  # A latecomer's
                    add_entry(inner, name, node)
            return self.read(inner, f"{prefix}{wrapper}/")

        # Each entry is a submission of its own, which no link may leave
        submissions = plain.read(confine(rest, headroom=-1), self.assignments, self.is_everyday)
        if site := SITES.get(layout):
            if not claimed:
                raise CannotCheck(f"the download has none of {site.TITLE}'s names; check --layout")
            for stray in submissions:
                stray.notes.append(f"not named as {site.TITLE} names files")
            reading = site.read(confine(claimed, headroom=-1))
            submissions = reading.submissions + submissions
            self.passed_over |= {prefix + name: why for name, why in reading.passed_over.items()}
        elif not layout:
            self.refuse_sections(rest)
            folder_count = sum(isinstance(node, dict) for node in rest.values())
            layout = "folders" if 2 * folder_count >= len(rest) else "flat"
        submissions.sort(key=lambda one: one.person.name.casefold())
        return Download(layout, submissions, dict(sorted(self.passed_over.items())))

    def decide_site(self, folder: Folder) -> str:
        """Return the site whose names folder has, if any. Raise if it has those of two."""
        claims = {site: set(claim(site, folder)) for site in SITES}
        code = set(self.code_in(folder))
        if len(code & claims["canvas"]) < len(code - claims["canvas"]):
            claims["canvas"] = set()  # A few names can have its form by chance
        best = max(claims, key=lambda name: len(claims[name]))
        for other, names in claims.items():
            if 2 * len(names - claims[best]) > len(claims[best]):
                raise CannotCheck(
                    f"the download mixes names from {SITES[best].TITLE} ({min(claims[best])}) and"
                    f" from {SITES[other].TITLE} ({min(names - claims[best])}); choose one with"
                    f" --layout {best} or --layout {other}"
                )
        return best if claims[best] else ""

    def why_not_work(self, name: str, node: File | Folder, in_site: bool) -> str:
        """Return why an entry of a class's folder is no student's, or nothing if it may be."""
        if reason := why_skipped(node):
            return reason
        if isinstance(node, File) and PAPERWORK.fullmatch(name):
            return "paperwork"
        if self.holds_code(name, node):
            return ""
        if isinstance(node, dict) and is_environment(node) and ENVIRONMENT_NAME.search(name):
            return "a virtual environment"
        if in_site and isinstance(node, File):
            return "no code, and not named as the site names files"
        return ""

    def tree_of(self, name: str, node: File | Folder) -> Folder:
        """Return what is inside a folder or an archive. Nothing is inside any other file."""
        if isinstance(node, dict):
            return node
        try:
            return open_archive(node, self.stack) if is_archive(name, node) else {}
        except BadArchive:
            return {}

    def students_in(self, folder: Folder, against: int = 0) -> set[str]:
        """Return whom a folder shows as students: by a site's names, or by theirs on a solution.

        The latter must clearly outnumber the entries that speak against a class.
        """
        code = self.code_in(folder)
        with suppress(CannotCheck):
            if code and (site := self.decide_site(folder)):
                submissions = SITES[site].read(claim(site, folder)).submissions
                return {one.person.id or one.person.name for one in submissions}
        match list(code.values()):
            case [dict(inner)]:
                return self.students_in(inner, against)
        solvers = self.find_solvers(code)
        return set(solvers) if len(solvers) >= 2 * against + 2 else set()

    def find_wrapper(self, entries: Folder) -> str | None:
        """Return the entry that holds the class, if one does."""
        names = [name for name, node in entries.items() if isinstance(node, dict)] or list(entries)
        if len(names) != 1 or (len(entries) > 1 and self.layout in PLAIN_TITLES):
            return None
        name, node = names[0], entries[names[0]]
        if len(entries) == 1 and isinstance(node, dict):
            return name if self.wraps_class(name, node) else None

        # A class stays one though something lies beside its folder, such as the teacher's script
        peers = sum(not self.is_everyday(other) for other in entries if other != name)
        return name if len(self.students_in(self.tree_of(name, node), peers)) > 1 else None

    def wraps_class(self, name: str, folder: Folder) -> bool:
        """Return whether the only folder of a download is no student's. Raise if nothing tells."""
        if self.layout == "folders":
            if not any(isinstance(folder[one], dict) or ARCHIVE.search(one) for one in folder):
                return False
        elif self.layout or self.decide_site(folder):
            return True
        if not (code := self.code_in(folder)):
            return sum(not isinstance(node, LeftOut) for node in folder.values()) > 1
        if self.is_named_as_class(code) or len(self.students_in(folder)) > 1:
            return True
        if not self.layout and (doubts := self.find_doubts(code)):
            raise CannotCheck(
                f"cannot tell whether {name} is one student, or a class in which {doubts[0]} is a"
                " student; give --layout folders for one student, or --layout flat for a class"
            )
        return False

    def refuse_sections(self, entries: Folder) -> None:
        """Raise if every entry holds students of its own, who would otherwise share one row."""
        seen: set[str] = set()
        for name, node in entries.items():
            folder = self.tree_of(name, node)
            everyday = filter(self.is_everyday, self.code_in(folder))
            own_solutions = sum(self.may_solve(entry, folder[entry]) for entry in everyday)
            students = self.students_in(folder, against=own_solutions)
            if len(students) < 2 or students <= seen:
                return
            seen |= students
        if len(entries) > 1:
            first, second, *_ = sorted(entries)
            raise CannotCheck(
                f"{first} and {second} each seem to hold several students; give each as a download"
                " of its own, or give --layout folders if each of these is one student"
            )


def claim(site: str, folder: Folder) -> Folder:
    """Return the entries that have a site's names. No site has written one that is skipped."""
    shown = {name: node for name, node in folder.items() if not why_skipped(node)}
    names = SITES[site].claim(shown)
    return {name: node for name, node in shown.items() if name in names}


def why_skipped(node: File | Folder) -> str:
    if isinstance(node, File) and node.trouble == ESCAPES:
        return "its path leaves the download"
    return "hidden, or made by a tool" if isinstance(node, LeftOut) else ""
