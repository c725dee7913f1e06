"""Add a run's downloads to the store, with what the teacher says must count or must go."""

import difflib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ...engine.finding.recognition import text_of
from ...engine.shared.files import walk
from ...model import CannotCheck
from ..intake.download import Download
from ..records import HandIn, Verb
from ..store.contents import fingerprint
from ..store.database import Store
from .course import Course
from .fingerprints import of_path
from .index import Ambiguous, NotFound, Student
from .people import People

Held = dict[int, HandIn]  # The hand-ins of one download, by the numbers that the store gave them


@dataclass
class Receipt:
    """The numbers of the hand-ins that a run was given, and whom it left for later."""

    given: set[int] = field(default_factory=set)
    waiting: list[str] = field(default_factory=list)  # In the download, and not named by --only
    renamed: list[str] = field(default_factory=list)  # Whose work went for that reason
    withdrawn: list[str] = field(default_factory=list)  # In the download, and still left out


def add_downloads(store: Store, downloads: Mapping[Path, Download]) -> dict[Path, Held]:
    return {
        path: store.add_download(of_path(path), one.hand_ins) for path, one in downloads.items()
    }


def receive(course: Course, downloads: Mapping[Path, Download]) -> Receipt:
    """Store all hand-ins, and make the choices that follow from how they were given."""
    if not downloads:
        return Receipt()
    store, last = course.store, course.store.last_number()
    added = add_downloads(store, downloads)
    places = {number: place for place, held in enumerate(added.values()) for number in held}
    lone = {number for path in added for number in added[path] if downloads[path].is_lone}
    receipt, people = Receipt(set(places)), course.people()
    for student in (one for one in people.students if len(one.hand_ins) > 1):
        given = [one for one in student.hand_ins if one.number in places]
        has_site = any(one.person.site for one in student.hand_ins)
        apart = [one for one in given if one.number in lone or (has_site and not one.person.site)]

        # Work that was sent apart, as by email, counts until the student uploads again
        emailed = [one for one in apart if one.number > last]
        named = sorted(set(given) - set(apart), key=lambda one: (places[one.number], one.number))
        if len(named) > 1 and not named[-1].time:
            put_in_order(course, named, [one for one in student.hand_ins if one not in emailed])
        store.add_choices([one.number for one in emailed], Verb.CHOSEN)

    gone = store.withdrawn()
    for path, held in added.items():
        unlisted = [held[number] for number in held if number > last or number in gone]
        if downloads[path].is_lone:
            renamed = find_renamed_file(store, path, unlisted, people)
        else:
            renamed = find_renamed(store, of_path(path), held, unlisted, people)
        for student, own in renamed.items():
            store.add_choices([one.number for one in own], Verb.WITHDRAWN)
            receipt.renamed.append(student.shown)

            # The file may have got back a name that it had before
            contents = contents_of(own[-1])
            back = [one for one in held if one in gone and contents_of(held[one]) == contents]
            store.add_choices(back, Verb.RESTORED)
            gone.difference_update(back)
        receipt.withdrawn += [held[number].person.name for number in held if number in gone]
    return receipt


def put_in_order(course: Course, named: Sequence[HandIn], hand_ins: Sequence[HandIn]) -> None:
    """Make the work that is named last count, where work that is named sooner would.

    Hand_ins are all of the student's. One that the teacher chose stands.
    """
    for grader in course.graders:
        own = [one for one in named if grader.finding(one).is_clear]
        counted, *_ = grader.choose(hand_ins)
        choices = grader.finding(counted).choices
        if counted in own[:-1] and not (choices and choices[-1].verb == Verb.CHOSEN):
            course.store.add_choices([own[-1].number], Verb.ORDERED, grader.name)


def find_renamed(
    store: Store, source: str, numbers: Collection[int], unlisted: Sequence[HandIn], people: People
) -> dict[Student, list[HandIn]]:
    """Return the hand-ins whose files the teacher has renamed in a download, to mend a name.

    Numbers are of all its hand-ins, and unlisted are those that are new or withdrawn.
    Another section's download may lie at the same path, so nobody else may have left it,
    unless the old name is on no roster.
    """
    downloads = [number for number, place in store.sources().items() if place == source]
    gone = {}
    for student in people.students if len(downloads) > 1 else []:
        own = [one for one in student.hand_ins if set(one.downloads) <= set(downloads)]
        has_left = not any(one.number in numbers for one in student.hand_ins)
        if has_left and own and downloads[-2] in own[-1].downloads and not own[-1].person.id:
            gone[student] = own
    new = set(map(contents_of, unlisted if gone else []))
    renamed = {student: own for student, own in gone.items() if contents_of(own[-1]) in new}
    if renamed == gone:
        return renamed
    return {one: own for one, own in renamed.items() if people.roster and not one.members}


def find_renamed_file(
    store: Store, path: Path, unlisted: Sequence[HandIn], people: People
) -> dict[Student, list[HandIn]]:
    """Return the hand-ins with the text of a lone file, which lay beside it and are gone."""
    sources, new = store.sources(), set(map(contents_of, unlisted))
    renamed = {}
    for student in people.students:
        for one in student.hand_ins:
            earlier = path.parent / next(iter(one.files), "")
            is_gone = sources[one.downloads[-1]] == of_path(earlier) and not earlier.exists()
            if is_gone and contents_of(one) in new:
                renamed[student] = [one]
    return renamed


def contents_of(hand_in: HandIn) -> str:
    """Return a digest of the files' text, whatever their names."""
    return fingerprint(sorted(fingerprint(text_of(file)) for _, file in walk(hand_in.files)))


def receive_only(
    course: Course, downloads: Mapping[Path, Download], wanted: Sequence[str]
) -> Receipt:
    """Store the hand-ins of the students that wanted names, and choose them."""
    store, last = course.store, course.store.last_number()
    if not downloads:
        return Receipt(find_named(course.people(), wanted, range(last + 1)))
    with store.on_trial():
        added = add_downloads(store, downloads)
        given = {number for held in added.values() for number in held}
        people = course.people(with_withdrawn=given)
    chosen = find_named(people, wanted, given)

    taken: list[tuple[HandIn, int]] = []
    for path, held in added.items():
        # Those that the store has already stay in, as one download tells namesakes apart
        kept = [held[number] for number in held if number in chosen or number <= last]
        theirs = {held[number] for number in held if number in chosen}
        stored = store.add_download(of_path(path), kept) if kept else {}
        taken += [(hand_in, number) for number, hand_in in stored.items() if hand_in in theirs]

    # The choice that is made last counts
    taken.sort(key=lambda pair: (not pair[0].person.site, pair[0].time))
    store.add_choices([number for _, number in taken], Verb.CHOSEN)
    new = [one for one in people.owners_of(given - chosen) if one.hand_ins[0].number > last]
    return Receipt({number for _, number in taken}, waiting=[one.shown for one in new])


def find_named(people: People, wanted: Sequence[str], given: Collection[int]) -> set[int]:
    """Return those of the given hand-ins whose students --only names."""
    among = set(people.owners_of(given))
    named = set()
    for text in wanted:
        try:
            named.add(people.index.find(text, among).student)
        except Ambiguous as error:
            raise CannotCheck(f"--only {text}: {error}") from error
        except NotFound as error:
            names = [student.person.name for student in among]
            near = difflib.get_close_matches(text, names, n=1)
            advice = f"; the nearest is {near[0]}" if near else ""
            cause = f"no such student is in the download{advice}"
            raise CannotCheck(f"--only {text}: {cause}") from error
    return {one.number for student in named for one in student.hand_ins if one.number in given}


def take_back(
    course: Course, paths: Sequence[Path], wanted: Sequence[str], verb: Verb
) -> list[Student]:
    """Withdraw or restore what came with some downloads, and return whose work that is.

    Of the downloads that lay at one path, the last one is meant. What came with another download
    too is left alone, unless wanted names its student.
    """
    last_at = {source: number for number, source in course.store.sources().items()}
    for path in paths:
        if of_path(path) not in last_at:
            raise CannotCheck(f"{path} was never graded into this folder")
    downloads = {last_at[of_path(path)] for path in paths}
    hand_ins = course.store.hand_ins()
    people = course.people(with_withdrawn=[one.number for one in hand_ins])
    fits = downloads.issuperset if verb == Verb.WITHDRAWN and not wanted else downloads.intersection
    numbers = {one.number for one in hand_ins if fits(one.downloads)}
    if wanted:
        numbers = find_named(people, wanted, numbers)
    course.store.add_choices(sorted(numbers), verb)
    return people.owners_of(numbers)
