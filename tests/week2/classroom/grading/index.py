"""The one index of people, in which rosters, downloads, decisions and --only all look."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...engine.shared.files import File
from ...engine.shared.text import words_of
from ..records import ANONYMOUS, HandIn, Person
from ..sheets.roster import Member, Roster, id_key
from ..sheets.tables import BadSheet, as_text, heading, read_id

DROPPED = re.compile(r"""[&'"`:/\\<>|]""")  # What Moodle takes out of a name in a download
NAME_AND_ID = re.compile(r"(?P<name>.+) \((?P<id>[^()]+)\)")

# Moodle numbers groups as it does students, and Gradescope's ids are typed in by hand
DOUBTFUL_IDS = ("moodle", "gradescope")


class NotFound(Exception):
    """A text names nobody, or several; the message says which."""


class Ambiguous(NotFound):
    """A text names several."""


@dataclass(eq=False)
class Section:
    """The students of one roster, as its newest export has them."""

    roster: Roster
    file: File
    places: list[int]  # Of its exports among the folder's rosters, the newest first
    members: list[Member] = field(default_factory=list)  # But for those who belong to another
    former: list[Member] = field(default_factory=list)  # The rows of its older exports


@dataclass(eq=False)
class Sender:
    """The hand-ins that came under one id or, where ids cannot be trusted, one name and id."""

    person: Person
    later_names: list[str] = field(default_factory=list)
    hand_ins: list[HandIn] = field(default_factory=list)

    @property
    def downloads(self) -> set[int]:
        return {number for hand_in in self.hand_ins for number in hand_in.downloads}

    def sections(self, homes: Mapping[int, Section]) -> set[Section]:
        """Return the sections with whose rosters the downloads came."""
        return {homes[number] for number in self.downloads if number in homes}


@dataclass(eq=False)
class Student:
    """One row of the results: a person or, with several members, a group."""

    members: list[Member] = field(default_factory=list)
    senders: list[Sender] = field(default_factory=list)
    doubts: list[Sender] = field(default_factory=list)  # Whose work may be theirs
    section: Section | None = None

    # Given once the class is whole
    person: Person = field(default=Person(""))  # With a name that no other student has
    roster_name: str = ""
    stem: str = ""  # Of the names of their files
    key: str = ""  # What stays the same when their work comes, or their name changes

    @property
    def shown(self) -> str:
        """Return the name for people to read."""
        return self.roster_name or self.person.name

    @property
    def hand_ins(self) -> list[HandIn]:
        found = [hand_in for sender in self.senders for hand_in in sender.hand_ins]
        return sorted(found, key=lambda hand_in: hand_in.number)

    @property
    def aliases(self) -> list[str]:
        """Return the other names, ids and emails under which their work came."""
        people = [sender.person for sender in self.senders]
        texts = [text for one in people for text in (one.name, one.email, *one.aliases)]
        texts += [name for sender in self.senders for name in sender.later_names]
        return [text for text in dict.fromkeys(texts) if text not in ("", self.person.name)]


class Subject(NamedTuple):
    """Whom a name stands for: a student or a whole group, or else one member of a group."""

    student: Student
    member: Member | None = None

    @property
    def label(self) -> str:
        number = (self.member or self.student.person).id
        name = self.member.name if self.member else self.student.shown
        return f"{name} (id {number})" if number and number not in name else name

    @property
    def names(self) -> list[str]:
        """Return the texts that may name it, the plainest first."""
        person = self.student.person
        ids = [member.id for member in self.student.members]
        if self.member:
            texts = [self.member.name, self.member.id]
        else:
            texts = [self.student.shown, *ids[: len(ids) == 1], person.id, person.name]
        return [text for text in dict.fromkeys(texts) if text]


class Index:
    """Finds students by anything that the roster or a download says of them."""

    def __init__(self, sites: set[str], problems: Sequence[str]) -> None:
        self.sites = sites  # The rosters'
        self.problem_words = {word for problem in problems for word in words_of(problem)}
        self.tables: dict[tuple[str, str], dict[Subject, None]] = defaultdict(dict)

    def enter(self, subject: Subject, table: str, keys: Iterable[str]) -> None:
        for key in filter(None, keys):
            self.tables[table, key][subject] = None

    def look_up(self, table: str, *keys: str) -> list[Subject]:
        found = (subject for key in keys for subject in self.tables.get((table, key), {}))
        return list(dict.fromkeys(found))

    def add_member(self, student: Student, member: Member) -> None:
        subject = Subject(student, member if len(student.members) > 1 else None)
        self.add_names(subject, [member.name])
        self.enter(subject, "id", [id_key(member.id)])
        if student.section:
            self.enter(subject, f"{student.section.roster.site} member", [id_key(member.id)])
        self.add_logins(subject, member.other_ids)

    def add_sender(self, student: Student, sender: Sender) -> None:
        subject, person = Subject(student), sender.person
        if not person.is_nameless:
            self.add_names(subject, [person.name, *person.aliases, *sender.later_names])
        self.add_logins(subject, [person.email])
        if len(student.members) < 2:  # A group's number is no one's id
            self.enter(subject, "sender's id", [id_key(person.id)])
            self.enter(subject, f"{person.site} id", [id_key(person.id)])

    def add_names(self, subject: Subject, names: Collection[str]) -> None:
        self.enter(subject, "spelling", map(str.casefold, names))
        self.enter(subject, "name", self.keys_of(names))

    def keys_of(self, names: Iterable[str]) -> list[str]:
        """Return the keys of each name, also without the problem's, as in "hours - Ada King"."""
        keys = []
        for words in map(words_of, names):
            without_problem = [word for word in words if word not in self.problem_words]
            keys += name_keys(words) + name_keys(without_problem)
        return keys

    def add_logins(self, subject: Subject, logins: Collection[str]) -> None:
        self.enter(subject, "login", map(id_key, logins))
        users = [login.partition("@")[0] for login in logins if "@" in login]
        self.enter(subject, "user", map(id_key, users))

    def with_id_of(self, person: Person) -> list[Subject]:
        key = id_key(person.id)
        found = self.look_up(f"{person.site} id", key) if person.site else []
        if person.site:
            found = self.look_up(f"{person.site} member", key) or found
        namesakes = self.with_name_of(person)
        if person.site in DOUBTFUL_IDS:
            found = [subject for subject in found if bears_out(subject, person)]
            if namesakes:  # A whole name says more than a word that it shares with another
                named = {subject.student for subject in namesakes}
                found = [subject for subject in found if subject.student in named]

        # Blackboard's downloads may have the Student ID in place of the user's name
        is_final = (
            person.id and self.sites == {person.site} and person.site not in ("", "blackboard")
        )
        if found or is_final or person.site == ANONYMOUS:
            return found

        tables = ["login", "user", "id"] if person.site else ["login", "user", "id", "sender's id"]
        for key in map(id_key, [person.id or person.name, person.email, *person.aliases]):
            found = next(filter(None, (self.look_up(table, key) for table in tables)), [])
            # The numbers of two systems can be equal by chance, which the names then show
            if found and (not namesakes or set(found) & set(namesakes)):
                return found
        return []

    def with_name_of(self, person: Person) -> list[Subject]:
        names = [] if person.is_nameless else [person.name, *person.aliases]
        return self.look_up("name", *self.keys_of(names))

    def find(self, text: str, among: Collection[Student] | None = None) -> Subject:
        """Return whom a teacher's text names: as it is spelled, and failing that loosely."""
        try:
            key = id_key(read_id(" ".join(text.split())))
        except BadSheet as error:
            raise NotFound(str(error)) from error
        if not key:
            raise NotFound("it names no student")
        tables = ["spelling", "id", "login", "sender's id"]
        exact = [subject for table in tables for subject in self.look_up(table, key)]
        loose = self.look_up("user", key)
        if any(map(str.isalpha, text)):
            loose += self.look_up("name", *name_keys(words_of(text)))
        if both := NAME_AND_ID.fullmatch(text):
            named = self.look_up("name", *name_keys(words_of(both["name"])))
            numbered = (self.look_up(table, id_key(both["id"])) for table in tables[1:])
            exact += [one for subjects in numbered for one in subjects if one in named]
        for subjects in (exact, loose):
            found = [
                one for one in dict.fromkeys(subjects) if among is None or one.student in among
            ]
            if len(found) > 1:
                raise Ambiguous(f"it fits {' and '.join(one.label for one in found)}; give the id")
            if found:
                return found[0]
        raise NotFound("it matches nobody")

    def try_find(self, text: str) -> Subject | None:
        try:
            return self.find(text)
        except NotFound:
            return None

    def who(self, text: str) -> Subject | str:
        """Return what is equal for two texts that name one student, be it an unknown one."""
        return self.try_find(text) or text.casefold()

    def name_for(self, subject: Subject) -> str:
        """Return the plainest text that finds subject, and that is safe in a spreadsheet."""
        texts = [as_text(name) for name in subject.names]
        return next((text for text in texts if self.try_find(text) == subject), texts[-1])


def bears_out(subject: Subject, person: Person) -> bool:
    """Return whether anything that is known of subject agrees with person's name."""
    others = [sender.person for sender in subject.student.senders]
    if any(one.name == person.name or one.email == person.email != "" for one in others):
        return True
    return any(shares_word(person.name, other.name) for other in others) or any(
        shares_name(person, member) for member in subject.student.members
    )


def shares_name(person: Person, member: Member) -> bool:
    """Return whether member's row bears person's name out, be it only "Participant"."""
    name = "".join(word for word in words_of(person.name) if not word.isdigit())
    labels = {f"{name}{member.id}", *name_keys(words_of(person.name))}
    cells = [member.name, *member.cells]
    return shares_word(person.name, member.name) or any(heading(one) in labels for one in cells)


def shares_word(name: str, other: str) -> bool:
    ours, theirs = (set(words_of(DROPPED.sub("", one))) for one in (name, other))
    return any(len(word) > 1 and not word.isdigit() for word in ours & theirs)


def name_keys(words: list[str]) -> list[str]:
    """Return a name run together, with the family name first and with it last."""
    return ["".join(words[cut:] + words[:cut]) for cut in range(len(words))]
