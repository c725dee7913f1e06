"""Add a run's downloads to the store, with what the teacher says must count or must go."""

import difflib
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field

from ...engine.finding.recognition import text_of
from ...engine.shared.files import walk
from ...model import CannotCheck
from ..records import Choice, HandIn, Verb
from ..store.database import Store
from .counting import list_events, withdrawn
from .fingerprints import fingerprint
from .index import Ambiguous, NotFound, Student
from .people import People

FindPeople = Callable[[Sequence[HandIn]], People]


@dataclass(frozen=True)
class Delivery:
    """The hand-ins of one download. Source is a digest of where it lay."""

    source: str
    hand_ins: list[HandIn]
    is_lone_file: bool


@dataclass
class Receipt:
    """The numbers of the hand-ins that a run was given, and whom it left for later."""

    given: set[int] = field(default_factory=set)
    waiting: list[str] = field(default_factory=list)  # In the download, and not named by --only
    renamed: list[str] = field(default_factory=list)  # The rows that went for that reason
    withdrawn: list[str] = field(default_factory=list)  # In the download, and still left out


def live_hand_ins(store: Store) -> list[HandIn]:
    gone = withdrawn(store.choices())
    return [hand_in for hand_in in store.hand_ins() if hand_in.number not in gone]


def receive(store: Store, deliveries: Sequence[Delivery], find_people: FindPeople) -> Receipt:
    """Store all hand-ins, and make the choices that follow from how they were given."""
    last = store.last_number()
    numbers = [store.add_download(one.source, one.hand_ins) for one in deliveries]
    receipt = Receipt({number for own in numbers for number in own})
    pairs = list(zip(deliveries, numbers, strict=True))
    lone = {number for one, own in pairs for number in own if one.is_lone_file}
    places = {number: place for place, own in enumerate(numbers) for number in own}
    people, choices = find_people(live_hand_ins(store)), store.choices()

    for student in (one for one in people.students if len(one.hand_ins) > 1):
        given = [one for one in student.hand_ins if one.number in places]
        has_site = any(one.person.site for one in student.hand_ins)
        apart = [one for one in given if one.number in lone or (has_site and not one.person.site)]

        # Downloads that are named together count in that order, even if one was given before
        in_order = sorted(set(given) - set(apart), key=lambda one: (places[one.number], one.number))
        if len(in_order) > 1 and not in_order[-1].time:
            known = [one for one in student.hand_ins if one.number <= last]
            store.add_choices(find_overtaken(in_order, known, choices, people), Verb.ORDERED)

        # Work that was sent apart, as by email, counts until the student uploads again
        store.add_choices([one.number for one in apart if one.number > last], Verb.CHOSEN)

    gone = withdrawn(choices)
    for delivery, own in pairs:
        held = dict(zip(own, delivery.hand_ins, strict=True))
        unlisted = [held[number] for number in held if number > last or number in gone]
        for student in find_renamed(store, delivery.source, own, unlisted, people):
            store.add_choices([one.number for one in student.hand_ins], Verb.WITHDRAWN)
            receipt.renamed.append(student.shown)

            # The file may have got back a name that it had before
            contents = contents_of(student.hand_ins[-1])
            back = [one for one in held if one in gone and contents_of(held[one]) == contents]
            store.add_choices(back, Verb.RESTORED)
            gone.difference_update(back)
        receipt.withdrawn += [held[number].person.name for number in held if number in gone]
    return receipt


def find_overtaken(
    in_order: Sequence[HandIn], known: Sequence[HandIn], choices: Sequence[Choice], people: People
) -> list[int]:
    """Return the hand-ins that are named last for a problem, where one named sooner would count.

    Known are the student's hand-ins from earlier runs. One that the teacher chose stands.
    """
    problems = {hand_in: people.problems_in(hand_in) for hand_in in [*known, *in_order]}
    latest = {name: one for one, _ in list_events(known, choices) for name in problems[one]}
    verbs = {choice.hand_in: choice.verb for choice in choices if choice.verb != Verb.RESTORED}
    overtaken = set()
    for name in set().union(*map(problems.__getitem__, in_order)):
        *sooner, named_last = (one for one in in_order if name in problems[one])
        leading = [one for one in sooner if one not in known or one is latest[name]]
        if any(verbs.get(one.number) != Verb.CHOSEN for one in leading):
            overtaken.add(named_last)
    return [hand_in.number for hand_in in in_order if hand_in in overtaken]


def find_renamed(
    store: Store, source: str, numbers: Collection[int], unlisted: Sequence[HandIn], people: People
) -> list[Student]:
    """Return the rows whose files the teacher has renamed in a download, to mend a name.

    Numbers are of all its hand-ins, and unlisted are those that are new or withdrawn.
    Another section's download may lie at the same path, so nobody else may have left it.
    """
    downloads = {number for number, place in store.sources().items() if place == source}
    present = set(numbers)
    gone = [
        student
        for student in people.students
        if student.hand_ins and not student.members and not student.person.id
        if all(downloads.issuperset(one.downloads) for one in student.hand_ins)
        if present.isdisjoint(one.number for one in student.hand_ins)
    ]
    if not gone:
        return []
    new = set(map(contents_of, unlisted))
    is_renamed = {student: contents_of(student.hand_ins[-1]) in new for student in gone}
    if people.roster:
        return [student for student in gone if is_renamed[student]]
    return gone if all(is_renamed.values()) else []


def contents_of(hand_in: HandIn) -> str:
    """Return a digest of the files' text, whatever their names."""
    return fingerprint(sorted(fingerprint(text_of(file)) for _, file in walk(hand_in.files)))


def receive_only(
    store: Store, deliveries: Sequence[Delivery], wanted: Sequence[str], find_people: FindPeople
) -> Receipt:
    """Store the hand-ins of the students that wanted names, and choose them."""
    last = store.last_number()
    with store.on_trial():
        numbers = [store.add_download(one.source, one.hand_ins) for one in deliveries]
        given = {number for own in numbers for number in own}
        gone = withdrawn(store.choices()) - given
        people = find_people([one for one in store.hand_ins() if one.number not in gone])
    named = find_named(people, wanted, given)
    chosen = {one.number for student in named for one in student.hand_ins}

    receipt = Receipt()
    for student in people.students:
        if student not in named and student.hand_ins and student.hand_ins[0].number > last:
            receipt.waiting.append(student.shown)
    taken: list[tuple[HandIn, int]] = []
    for delivery, own in zip(deliveries, numbers, strict=True):
        # Those that the store has already stay in, as one download tells namesakes apart
        held = dict(zip(own, delivery.hand_ins, strict=True))
        kept = {number: held[number] for number in held if number in chosen or number <= last}
        stored = store.add_download(delivery.source, list(kept.values())) if kept else []
        renumbered = zip(kept, stored, strict=True)
        taken += [(kept[trial], number) for trial, number in renumbered if trial in chosen]

    # The choice that is made last counts
    taken.sort(key=lambda pair: (not pair[0].person.site, pair[0].time))
    store.add_choices([number for _, number in taken], Verb.CHOSEN)
    receipt.given = {number for _, number in taken}
    return receipt


def find_named(people: People, wanted: Sequence[str], given: Collection[int]) -> set[Student]:
    """Return those whom --only names, among the students who have one of the given hand-ins."""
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
    return named


def take_back(
    store: Store,
    sources: Mapping[str, str],
    wanted: Sequence[str],
    verb: Verb,
    find_people: FindPeople,
) -> list[Student]:
    """Withdraw or restore what came with some downloads, and return whose work that is.

    Sources has the digest of each path. Of the downloads that lay there, the last one is meant.
    What came with another download too is left alone, unless wanted names its student.
    """
    last_at = {source: number for number, source in store.sources().items()}
    for path, source in sources.items():
        if source not in last_at:
            raise CannotCheck(f"{path} was never graded into this folder")
    downloads = {last_at[source] for source in sources.values()}
    hand_ins = store.hand_ins()
    people = find_people(hand_ins)
    if wanted:
        held = {one.number for one in hand_ins if downloads.intersection(one.downloads)}
        named = find_named(people, wanted, held)
        numbers = held & {one.number for student in named for one in student.hand_ins}
    else:
        fits = downloads.issuperset if verb == Verb.WITHDRAWN else downloads.intersection
        numbers = {one.number for one in hand_ins if fits(one.downloads)}
    store.add_choices(sorted(numbers), verb)
    return people.owners_of(numbers)
