"""No site's layout: each folder, archive or script is named after its student."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence
from os.path import splitext

from ...catalog import Assignment, Pack
from ...engine.finding.names import COPY, TWIN, add_entry, enter
from ...engine.shared.files import File, Folder
from ..records import Person
from .names import ARCHIVE
from .submissions import Submission

SUFFIX = re.compile(r"(?i)(?<=.)(\.py\.txt|\.[^.]*)$")


def read(
    entries: Folder, assignments: Sequence[Assignment], is_everyday: Callable[[str], bool]
) -> list[Submission]:
    """Is_everyday tells a name that a student gives to a file from that of a student."""
    entries = by_uploader(entries, is_everyday)
    submissions: dict[str, Submission] = {}
    scripts = set(filter(None, map(lone_name_of, assignments)))
    own_names = {stem_of(script).lower() for script in scripts}
    own_names |= {assignment.name.lower() for assignment in assignments}
    for entry, node in entries.items():
        name, notes, is_nameless = entry, [], False
        if not isinstance(node, dict):
            name = stem_of(COPY.sub("", entry))
            if name.lower() in own_names:
                # Numbered copies of the script's own name are different students' files
                name, notes = stem_of(entry), [f"{entry} does not say whose work it is"]
                is_nameless = True
            elif COPY.search(entry):
                notes = [f"found {entry}"]
            if TWIN.search(entry):
                notes = [f"the download has the name {TWIN.sub('', entry)} more than once"]
            if alike := [one for one in scripts if splitext(one)[1] == splitext(entry.lower())[1]]:
                node = at_paths(alike, node)  # It cannot also have the script's name
        if len(assignments) > 1:
            name = without_problem(name, own_names)

        name = unicodedata.normalize("NFC", name)
        new = Submission(Person(name, is_nameless=is_nameless), {"": {}})
        submission = submissions.setdefault(name, new)
        submission.attempts[""][entry] = node
        submission.notes += notes
    return list(submissions.values())


def by_uploader(entries: Folder, is_everyday: Callable[[str], bool]) -> Folder:
    """Return entries with Ada/mine.py for "mine - Ada.py", which is how Google Forms names it."""
    sorted_out: Folder = {}
    uploads: dict[str, Folder] = defaultdict(dict)
    for entry, node in entries.items():
        own, _, student = stem_of(COPY.sub("", entry)).partition(" - ")
        is_signed = student and is_everyday(f"{own}.py") and not is_everyday(student)
        if is_signed and isinstance(node, File):
            uploads[student][entry.replace(f" - {student}", "", 1)] = node
        else:
            sorted_out[entry] = node
    for student, files in uploads.items():
        name, *others = files
        if others:
            enter(sorted_out, [student]).update(files)
        else:  # A lone file is the work, whatever its name
            add_entry(sorted_out, student + name.removeprefix(stem_of(name)), files[name])
    return sorted_out


def lone_name_of(assignment: Assignment) -> str:
    """Return the name that a lone file needs. For a pack's *.c, that is the first it mentions."""
    names = [assignment.script]
    if isinstance(assignment, Pack):
        names += filter(assignment.asks_for, [*assignment.file_names, *assignment.facts.mentioned])
    return next((name for name in names if not re.search(r"[*?[]", name)), "")


def at_paths(paths: Sequence[str], file: File) -> Folder:
    root: Folder = {}
    for *parents, name in (path.split("/") for path in paths):
        enter(root, parents)[name] = file
    return root


def stem_of(name: str) -> str:
    return ARCHIVE.sub("", name) if ARCHIVE.search(name) else SUFFIX.sub("", name)


def without_problem(name: str, problems: set[str]) -> str:
    """Return ada for ada_scrabble or for scrabble - ada, so that a set's files find each other."""
    any_problem = "|".join(map(re.escape, sorted(problems, key=len, reverse=True)))
    return re.sub(rf"(?i)^({any_problem})[-_ ]+|[-_ ]+({any_problem})$", "", name, count=1) or name
