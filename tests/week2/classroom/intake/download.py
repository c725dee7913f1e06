"""Open what a course site exported, decide its layout, and find its students."""

import re
from collections.abc import Collection, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

from ...catalog import Assignment
from ...engine.finding.search import foreign_format
from ...engine.shared.files import File, Folder, LeftOut, confine, is_environment, scan, unlimited
from ...engine.shared.text import count
from ...model import CannotCheck
from ..records import HandIn
from ..sites import blackboard, brightspace, canvas, gradescope, moodle, plain
from ..sites.submissions import Reading, Site, Submission
from .archives import BadArchive, Escape, free_name, is_archive, open_archive
from .wrappers import find_rivals, holds_code, is_everyday, is_one_student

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
    is_lone_file: bool = False  # One student's, as from an email

    @property
    def hand_ins(self) -> list[HandIn]:
        return [hand_in for submission in self.submissions for hand_in in submission.hand_ins()]

    @property
    def title(self) -> str:
        name = PLAIN_TITLES.get(self.layout) or SITES[self.layout].TITLE
        return f"{name}, {count(len(self.submissions), 'student')}"


def open_tree(path: Path, stack: ExitStack, suffixes: Collection[str]) -> Folder:
    """Return the tree of a folder or an archive, whose files can be read until stack closes.

    A file with one of the suffixes is a student's work by itself, as from an email.
    """
    if path.is_dir():
        return scan(unlimited(path))
    if path.suffix.lower() in suffixes:
        return {path.name: File(path.name, path.stat().st_size, lambda: path.open("rb"))}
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
    passed_over: dict[str, str] = {}
    folder, prefix = root, ""
    while True:
        site = layout if layout in SITES else None
        if layout is None:
            site = decide_site(folder, assignments)
        claimed = SITES[site].claim(shown(folder)) if site else set()
        rest = {name: node for name, node in folder.items() if name not in claimed}
        reasons = {
            name: why_not_work(name, node, assignments, bool(claimed))
            for name, node in rest.items()
        }
        passed_over |= {prefix + name: reason for name, reason in reasons.items() if reason}
        rest = {name: node for name, node in rest.items() if not reasons[name]}
        wrapper = None if claimed else find_wrapper(rest, assignments, layout, stack)
        if wrapper is None:
            break
        name, folder = wrapper
        del rest[name]
        for other, node in rest.items():
            if is_everyday(other, assignments):
                passed_over[prefix + other] = f"lies beside the class's folder, {name}"
            else:  # A latecomer's
                folder = {**folder, free_name(folder, other): node}
        prefix += f"{name}/"

    if layout is None and site is None:
        refuse_sections(rest, assignments, stack)

    # Each entry is a submission of its own, which no link may leave
    reading = plain.read(confine(rest, headroom=-1), assignments)
    if site:
        entries = {name: node for name, node in folder.items() if name in claimed}
        reading = add_site(reading, site, confine(entries, headroom=-1))
    passed_over |= {prefix + name: reason for name, reason in reading.passed_over.items()}
    folder_count = sum(isinstance(node, dict) for node in rest.values())
    layout = site or layout or ("folders" if 2 * folder_count >= len(rest) else "flat")
    submissions = sorted(reading.submissions, key=lambda one: one.person.name.casefold())
    return Download(layout, submissions, dict(sorted(passed_over.items())))


def shown(folder: Folder) -> Folder:
    """Return folder without what no site has written, whatever its name."""
    return {name: node for name, node in folder.items() if not isinstance(node, LeftOut | Escape)}


def decide_site(folder: Folder, assignments: Sequence[Assignment]) -> str | None:
    """Return the site whose names folder has, if any. Raise if it has those of two."""
    folder = shown(folder)
    claims = {name: site.claim(folder) for name, site in SITES.items()}
    code = {name for name, node in folder.items() if holds_code(name, node, assignments)}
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
    return best if claims[best] else None


def why_not_work(
    name: str, node: File | Folder, assignments: Sequence[Assignment], in_site: bool
) -> str:
    """Return why an entry of a class's folder is no student's, or nothing if it may be."""
    if isinstance(node, LeftOut):
        return "hidden, or made by a tool"
    if isinstance(node, Escape):
        return "its path leaves the download"
    if isinstance(node, File) and PAPERWORK.fullmatch(name):
        return "paperwork"
    if holds_code(name, node, assignments):
        return ""
    if isinstance(node, dict) and is_environment(node) and ENVIRONMENT_NAME.search(name):
        return "a virtual environment"
    if in_site and isinstance(node, File):
        return "no code, and not named as the site names files"
    return ""


def find_wrapper(
    entries: Folder, assignments: Sequence[Assignment], layout: str | None, stack: ExitStack
) -> tuple[str, Folder] | None:
    """Return the name and the tree of the entry that holds the class, if one does."""
    if len(entries) == 1:
        [(name, node)] = entries.items()
        if isinstance(node, dict):
            return (name, node) if wraps_class(name, node, assignments, layout) else None
        if is_archive(name, node):
            with suppress(BadArchive):
                tree = open_archive(node, stack)
                return (name, tree) if shows_class(tree, assignments) else None
        return None

    # A class stays one though something lies beside its folder, such as the teacher's own script
    folders = {name: node for name, node in entries.items() if isinstance(node, dict)}
    if len(folders) == 1 and layout not in PLAIN_TITLES:
        [(name, node)] = folders.items()
        peers = sum(not is_everyday(other, assignments) for other in entries if other != name)
        if shows_class(node, assignments, least=2 * peers + 2):
            return name, node
    return None


def wraps_class(
    name: str, folder: Folder, assignments: Sequence[Assignment], layout: str | None
) -> bool:
    if layout == "folders":
        try:
            return not is_one_student(name, folder, assignments) and has_folders(folder)
        except CannotCheck:
            return False
    return bool(layout or decide_site(folder, assignments)) or not is_one_student(
        name, folder, assignments
    )


def has_folders(folder: Folder) -> bool:
    return any(isinstance(node, dict) or is_archive(name, node) for name, node in folder.items())


def shows_class(folder: Folder, assignments: Sequence[Assignment], least: int = 2) -> bool:
    """Return whether folder, or the only one in it, has a site's names or so many students."""
    if site := decide_site(folder, assignments):
        claimed = SITES[site].claim(shown(folder))
        return sum(holds_code(name, folder[name], assignments) for name in claimed) > 1
    inner = list(shown(folder).values())
    if len(inner) == 1 and isinstance(inner[0], dict):
        return shows_class(inner[0], assignments, least)
    return len(find_rivals(folder, assignments)) >= least


def refuse_sections(entries: Folder, assignments: Sequence[Assignment], stack: ExitStack) -> None:
    """Raise if every entry holds students of its own, who would otherwise share one row."""
    seen: set[str] = set()
    for name, node in entries.items():
        students = students_in(name, node, assignments, stack)
        if len(students) < 2 or students <= seen:
            return
        seen |= students
    if len(entries) > 1:
        first, second, *_ = sorted(entries)
        raise CannotCheck(
            f"{first} and {second} each seem to hold several students; give each as a download"
            " of its own, or give --layout folders if each of these is one student"
        )


def students_in(
    name: str, node: File | Folder, assignments: Sequence[Assignment], stack: ExitStack
) -> set[str]:
    """Return who an entry holds, if all of its code goes by a site's or by students' names."""
    try:
        if isinstance(node, File):
            node = open_archive(node, stack) if is_archive(name, node) else {}
        folder = shown(node)
        if site := decide_site(folder, assignments):
            claimed = {entry: folder[entry] for entry in SITES[site].claim(folder)}
            return {
                one.person.id or one.person.name for one in SITES[site].read(claimed).submissions
            }
    except (BadArchive, CannotCheck):
        return set()
    code = {entry for entry in folder if holds_code(entry, folder[entry], assignments)}
    if any(is_everyday(entry, assignments) for entry in code):
        return set()
    return set(find_rivals(folder, assignments))


def add_site(strays: Reading, layout: str, entries: Folder) -> Reading:
    """Return the site's students, and with them those whose files came by some other way."""
    site = SITES[layout]
    if not entries:
        raise CannotCheck(f"no name in the download is one of {site.TITLE}'s; check --layout")
    reading = site.read(entries)
    for stray in strays.submissions:
        stray.notes.append(f"not named as {site.TITLE} names files")
        reading.submissions.append(stray)
    return reading
