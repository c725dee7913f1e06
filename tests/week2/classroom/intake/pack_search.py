"""Find, in what a student handed in, the folder to run check50 in."""

import difflib
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence

from ...catalog import Assignment, Pack
from ...catalog.packs import fits
from ...engine.finding.gathering import Gathered, handed_in, read_within_limits
from ...engine.finding.names import COPY, base_name, plain_name
from ...engine.finding.recognition import NEAR, letters_of
from ...engine.finding.search import MOST_NAMED, Candidate, Search, Work, foreign_format
from ...engine.shared.files import File, Folder, LeftOut, walk


class PackSearch(Search):
    """A candidate stands for its folder. A file keeps its name, as it must for check50."""

    def __init__(
        self,
        attempt: Folder,
        pack: Pack,
        others: Sequence[Assignment],
        uploaded: Mapping[str, int] | None = None,
    ) -> None:
        theirs = {name.lower() for other in others for name in other.file_names}
        theirs -= {name.lower() for name in pack.file_names}

        # Of two problems that ask for the same file, neither takes it from the other's folder
        twins = [one for one in others if one.script == pack.script and "*" not in one.script]
        folders = {name for one in twins for name in folder_names_of(one)}
        folders -= set(folder_names_of(pack))
        super().__init__(without(attempt, theirs, folders), pack, others, uploaded)
        self.pack, self.folder_names = pack, folder_names_of(pack)
        self.required = pack.tagged("require")
        self.named = {*pack.file_names, *pack.facts.mentioned}
        self.places = {place.parents: place for place in self.list_places(self.attempt, ())}

    def find(self) -> Work:
        fitness = {one: self.fitness(one) for one in self.places.values()}
        most = max(fitness.values())
        try:
            if not (most[0] if self.required else any(most)):
                return self.without_files()
            rivals = [one for one in fitness if fitness[one] == most]
            return self.choose(self.foremost(rivals), rivals)
        except OSError as error:
            return Work(notes=[str(error)], status="unreadable")

    def choose(self, best: list[Candidate], rivals: list[Candidate]) -> Work:
        folder = best[0].folder
        if missing := self.list_missing(dict(offered(folder, self.pack)), folder):
            return Work(notes=missing + self.troubles, status="no script")
        if len(rivals) == 1:
            return self.work_in(best[0], self.troubles)
        by_content = {self.content_of(one): one for one in reversed(best)}
        if len(by_content) > 1:
            return Work([*reversed(by_content.values())], self.troubles, "several scripts")
        losers = [one for one in rivals if self.content_of(one) not in by_content]
        notes = [f"passed over {one.file.path} for {best[0].file.path}" for one in losers]
        return self.work_in(best[0], notes[:MOST_NAMED] + self.troubles)

    def work_in(self, place: Candidate, notes: list[str]) -> Work:
        """Return the work in a place or, if the checks go into that one, in a place around it."""
        while place.parents and self.is_entered(place):
            place = self.places[place.parents[:-1]]
        files = take_files(place.folder, self.pack)
        dropped = files.dropped[:MOST_NAMED]
        if self.list_missing(files, {}):
            return Work(notes=dropped, status="unreadable", dropped=dropped)
        named = {*self.named, base_name(place.file.path)}
        empty = [name for name in files if name in named and not files[name].strip()]
        notes = [f"{name} is empty" for name in empty if base_name(name)[0] not in "._"] + notes
        return Work([place], notes, dropped=dropped)

    def is_entered(self, place: Candidate) -> bool:
        """Return whether the pack's text names a folder, as in src/main.py or cd src."""
        if self.required or letters_of(place.parents[-1]) in self.folder_names:
            return False
        name = re.escape(place.parents[-1])
        mention = rf"""["' ](\./)?{name}/|\bcd {name}\b|(exists|dir|Path|join)\(["']{name}["']"""
        sources = [*self.pack.folder.glob("*.py"), *self.pack.folder.glob(".cs50.y*ml")]
        return any(re.search(mention, path.read_text("utf-8", "replace")) for path in sources)

    def without_files(self) -> Work:
        """Return the work that has none of the pack's files. Where it may do, check50 runs."""
        absence = self.explain_absence()
        if absence.status == "no script":
            absence.notes[:1] = self.list_missing([], {}) or absence.notes[:1]
        is_unread = self.troubles or any(foreign_format(one.name) for one in self.files)
        is_left_out = self.others and (self.pack.file_names or not self.files)  # Of a set
        if self.required or is_left_out or (is_unread and self.pack.file_names):
            return absence
        place = next(one for one in self.places.values() if not is_wrapper(one.folder))
        return self.work_in(place, absence.notes if self.pack.file_names else [])

    def list_places(self, folder: Folder, parents: tuple[str, ...]) -> Iterator[Candidate]:
        """Yield a candidate for each folder, the outer ones first."""
        folder = without_copy_numbers(folder)
        asked = (file for path, file in walk(folder) if self.pack.asks_for(path))
        script = folder.get(self.script)
        shown = script if isinstance(script, File) else next(asked, File("/".join(parents)))
        yield Candidate(parents, self.script, shown, folder)
        for name, node in folder.items():
            if isinstance(node, dict):
                yield from self.list_places(node, (*parents, name))

    def fitness(self, place: Candidate) -> tuple[int, ...]:
        """Return how many names a folder fits: required, spelled out anywhere, and all listed."""
        paths = [path for path, _ in offered(place.folder, self.pack)]
        kinds = self.required, {one for one in self.named if "*" not in one}, self.named
        return tuple(
            sum(any(fits_directly(path, one) for path in paths) for one in kind) for kind in kinds
        )

    def list_missing(self, paths: Collection[str], folder: Folder) -> list[str]:
        """Return a note on each required file that paths lack, with a near match in folder."""
        spare = {path.lower(): path for path, _ in walk(folder) if path not in self.pack.file_names}
        notes = []
        for name in self.required:
            if not any(fits(path, name) for path in paths):
                near = difflib.get_close_matches(name.lower(), spare, n=1, cutoff=NEAR)
                nearest = f"; the nearest is {spare[near[0]]}" if near else ""
                notes.append(f"{name} is missing{nearest}")
        return notes

    def content_of(self, place: Candidate) -> int:
        return hash(frozenset(take_files(place.folder, self.pack).items()))


def folder_names_of(pack: Assignment) -> list[str]:
    """Return the letters of what students call a pack's folder, as in mario-less or test_fuel."""
    own, stem = letters_of(pack.folder.name), letters_of(pack.script.partition(".")[0])
    names = [letters_of(pack.folder.parent.name) + own, stem if own in stem else own, own]
    return list(filter(None, names))


def is_wrapper(folder: Folder) -> bool:
    visible = [node for node in folder.values() if not isinstance(node, LeftOut)]
    return len(visible) == 1 and isinstance(visible[0], dict)


def fits_directly(path: str, pattern: str) -> bool:
    """Return whether path fits, and not only because * also looks into inner folders."""
    looks_inside = pattern.startswith("*") and "/" in path and "/" not in pattern
    return fits(path, pattern) and not looks_inside


def without(folder: Folder, files: set[str], folders: set[str]) -> Folder:
    """Return folder, less the files and folders of these names, which are another problem's."""
    kept: Folder = {}
    for name, node in folder.items():
        if isinstance(node, dict) and letters_of(name) not in folders:
            kept[name] = without(node, files, folders)
        elif isinstance(node, File) and plain_name(name) not in files:
            kept[name] = node
    return kept


def without_copy_numbers(folder: Folder) -> Folder:
    """Return folder with a.c for a browser's a (1).c, unless it has that name too."""
    plain = [COPY.sub("", name) for name in folder]
    counts, pairs = Counter(plain), zip(plain, folder, strict=True)
    return {new if counts[new] == 1 else old: folder[old] for new, old in pairs}


def offered(folder: Folder, pack: Pack) -> Iterator[tuple[str, File]]:
    """Yield the files that check50 gets to choose from. A * alone stands for no hidden name."""
    parts = {part for name in pack.file_names for part in name.split("/") if part[:1] != "*"}

    def is_named(path: str, _node: LeftOut) -> bool:
        return any(fits(base_name(path), part) for part in parts)

    return (item for item in handed_in(folder, is_named) if pack.may_take(item[0]))


def take_files(folder: Folder, pack: Pack) -> Gathered:
    return read_within_limits(offered(folder, pack), [pack.script, *pack.tagged("require")])
