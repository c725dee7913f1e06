"""Find, in what a student handed in, the folder to run check50 in."""

import difflib
from collections.abc import Iterator, Mapping, Sequence

from ...catalog import Assignment, Pack
from ...catalog.packs import fits
from ...engine.finding.names import COPY, plain_name
from ...engine.finding.recognition import NEAR
from ...engine.finding.search import MOST_NAMED, Candidate, Search, Work, foreign_format
from ...engine.shared.files import MOST_BYTES, File, Folder, LeftOut, gather, walk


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
        super().__init__(without(attempt, theirs), pack, others, uploaded)
        self.pack = pack

    def find(self) -> Work:
        places = list(self.list_places(self.attempt, ()))
        fitness = {one: self.fitness(one) for one in places}
        most = max(fitness.values())
        rivals = [one for one in places if fitness[one] == most]
        if not most[0 if self.pack.tagged("require") else 1]:
            return self.without_files(places)
        best = self.foremost(rivals)
        try:
            if missing := self.list_missing(best[0].folder):
                return Work(notes=missing + self.list_troubles(), status="no script")
            by_content = {self.content_of(one): one for one in reversed(best)}
            beaten = [one for one in rivals if one not in best]
            losers = [one for one in beaten if self.content_of(one) not in by_content]
        except OSError as error:
            return Work(notes=[str(error)], status="unreadable")
        if len(by_content) > 1:
            return Work([*reversed(by_content.values())], self.list_troubles(), "several scripts")
        notes = [f"passed over {one.file.path} for {best[0].file.path}" for one in losers]
        return Work(best[:1], notes[:MOST_NAMED] + self.list_troubles())

    def without_files(self, places: list[Candidate]) -> Work:
        """Return the work that has none of the pack's files. Where it may do, check50 runs."""
        absence = self.explain_absence()
        if absence.status == "no script":
            absence.notes[:1] = self.list_missing({}) or absence.notes[:1]
        is_unread = self.list_troubles() or any(foreign_format(one.name) for one in self.files)
        is_left_out = self.others and (self.pack.file_names or not self.files)  # Of a set
        if self.pack.tagged("require") or is_left_out or (is_unread and self.pack.file_names):
            return absence
        wanted = [one for one in places if len(self.visible(one.folder)) != 1 or self.is_leaf(one)]
        return Work(wanted[:1], absence.notes if self.pack.file_names else [])

    def list_places(self, folder: Folder, parents: tuple[str, ...]) -> Iterator[Candidate]:
        """Yield a candidate for each folder, the outer ones first."""
        folder = without_copy_numbers(folder)
        asked = [file for path, file in walk(folder) if self.pack.asks_for(path)]
        script = folder.get(self.script)
        shown = script if isinstance(script, File) else next(iter(asked), File("/".join(parents)))
        yield Candidate(parents, self.script, shown, folder)
        for name, node in folder.items():
            if isinstance(node, dict):
                yield from self.list_places(node, (*parents, name))

    def fitness(self, place: Candidate) -> tuple[int, int]:
        """Return how many required files a folder has, and how many of the pack's names it fits."""
        paths = [path for path, _ in walk(place.folder)]

        def count(patterns: Sequence[str]) -> int:
            return sum(any(fits_directly(path, one) for path in paths) for one in patterns)

        return count(self.pack.tagged("require")), count(self.pack.file_names)

    def list_missing(self, folder: Folder) -> list[str]:
        files = take_files(folder, self.pack)
        required = self.pack.tagged("require")
        missing = [name for name in required if not any(fits(path, name) for path in files)]
        return [self.explain_missing(name, dict(walk(folder))) for name in missing]

    def explain_missing(self, name: str, present: dict[str, File]) -> str:
        if file := present.get(name):
            if not file.trouble and file.size <= MOST_BYTES:
                file.read()  # Raises the cause if it is damaged, of which gather says nothing
            return f"{name} {file.trouble or 'is larger than 10 MB'}"
        spare = {path.lower(): path for path in present if path not in self.pack.file_names}
        near = difflib.get_close_matches(name.lower(), spare, n=1, cutoff=NEAR)
        return f"{name} is missing" + (f"; the nearest is {spare[near[0]]}" if near else "")

    def content_of(self, place: Candidate) -> frozenset[tuple[str, bytes]]:
        return frozenset(take_files(place.folder, self.pack).items())

    @staticmethod
    def visible(folder: Folder) -> list[File | Folder]:
        return [node for node in folder.values() if not isinstance(node, LeftOut)]

    def is_leaf(self, place: Candidate) -> bool:
        return all(isinstance(node, File) for node in self.visible(place.folder))


def fits_directly(path: str, pattern: str) -> bool:
    """Return whether path fits, and not only because * also looks into inner folders."""
    return fits(path, pattern) and not (
        pattern.startswith("*") and "/" in path and "/" not in pattern
    )


def without(folder: Folder, names: set[str]) -> Folder:
    """Return folder, less the files that have these names, which are another problem's."""
    return {
        name: without(node, names) if isinstance(node, dict) else node
        for name, node in folder.items()
        if isinstance(node, dict) or plain_name(name) not in names
    }


def without_copy_numbers(folder: Folder) -> Folder:
    """Return folder with a.c for a browser's a (1).c, unless it has that name too."""
    plain = [COPY.sub("", name) for name in folder]
    pairs = zip(plain, folder, strict=True)
    return {new if plain.count(new) == 1 else old: folder[old] for new, old in pairs}


def take_files(folder: Folder, pack: Pack) -> dict[str, bytes]:
    taken: Folder = {path: file for path, file in walk(folder) if pack.may_take(path)}
    return gather(taken, pack.script, is_urgent=pack.asks_for)
