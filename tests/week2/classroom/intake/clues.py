"""Tell the names of students from those that one student gives to files and folders."""

import re
from collections.abc import Sequence
from os.path import splitext

from ...catalog import ASSIGNMENTS, Assignment
from ...engine.finding.names import base_name, plain_name
from ...engine.finding.recognition import imports_of, is_named_for, names_of, share_of, text_of
from ...engine.shared.files import File, Folder, walk
from ...engine.shared.text import words_of
from ..sites.names import ARCHIVE
from .pack_search import folder_names_of

# The words with which one student names files and folders, and by which no student is named
EVERYDAY_WORDS = re.compile(
    r"\d{1,2}|py|ipynb|txt|zip|tar|gz|src|code|main|app|lib|init|checks?|tests?|helpers?|utils?|old|new"
    r"|backups?|bak|copy|of|draft|final|fixed|scratch|starter|solution|my|v|version|week|pset"
    r"|untitled|problem|hw|homework|project|work|cs"
)
CODE = re.compile(rf"(?i)\.(py(\.txt)?|ipynb)$|{ARCHIVE.pattern.removeprefix('(?i)')}")


class Clues:
    """Reads the names and the text of a folder's entries, given what was assigned."""

    def __init__(self, assignments: Sequence[Assignment]) -> None:
        self.assignments = assignments
        known = [*assignments, *ASSIGNMENTS.values()]
        self.own_names = {name for one in known for name in folder_names_of(one)} | {"src", "main"}
        self.asked = {base_name(name).lower() for one in assignments for name in one.file_names}
        self.suffixes = {splitext(name)[1] for name in self.asked} - {""}

    def code_in(self, folder: Folder) -> Folder:
        return {name: node for name, node in folder.items() if self.holds_code(name, node)}

    def holds_code(self, name: str, node: File | Folder) -> bool:
        """Return whether an entry has Python, an archive, or a kind of file that a pack wants."""
        paths = (path.lower() for path, _ in walk({name: node}))
        return any(CODE.search(path) or splitext(path)[1] in self.suffixes for path in paths)

    def is_everyday(self, name: str) -> bool:
        words = words_of(plain_name(name))
        rest = "".join(word for word in words if not EVERYDAY_WORDS.fullmatch(word))
        if not rest:
            return not name.partition(".")[0].isdigit()
        if rest in self.own_names or plain_name(name) in self.asked:
            return True
        return any(
            len(rest) <= max(map(len, names_of(assignment))) + 1 and is_named_for(rest, assignment)
            for assignment in self.assignments
        )

    def find_strangers(self, code: Folder) -> list[str]:
        """Return the entries that neither their name nor an import explains."""
        everyday = set(filter(self.is_everyday, code))
        files = [node for name, node in code.items() if name in everyday and isinstance(node, File)]
        imported = {f"{module}.py" for file in files for module in imports_of(text_of(file))}
        return [name for name in code if name not in everyday and name not in imported]

    def is_named_as_class(self, code: Folder) -> bool:
        """Return whether some entries have names of their own, and none has that of the work."""
        stems = {"".join(words_of(plain_name(name).partition(".")[0])) for name in code}
        has_work = stems & self.own_names or self.asked.intersection(map(plain_name, code))
        return not has_work and not all(map(self.is_everyday, code))

    def find_solvers(self, code: Folder) -> list[str]:
        """Return the entries that have a name of their own, and seem to hold a solution."""
        return [name for name in self.find_strangers(code) if self.may_solve(name, code[name])]

    def may_solve(self, name: str, node: File | Folder) -> bool:
        if isinstance(node, dict):
            return any(self.may_solve(path, file) for path, file in walk(node))
        if ARCHIVE.search(name) or plain_name(name) in self.asked:
            return True
        text = text_of(node) if CODE.search(name) else ""
        return any(share_of(assignment.traits, text) for assignment in self.assignments)

    def find_doubts(self, code: Folder) -> list[str]:
        """Return entries of one student's folder that could as well be other students."""
        numbered = [name for name in code if re.search(r"\d", name)]
        for names in (self.find_strangers(code), numbered):
            if len(names) > 1:
                return names
        return self.find_solvers(code)
