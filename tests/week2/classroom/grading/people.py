"""Work out who is who: from the roster and all hand-ins, one student for each row."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace

from ...engine.shared.text import visible
from ..records import ANONYMOUS, HandIn, Person
from ..sheets.roster import id_key
from ..sites import github
from ..sites.blackboard import settle_users
from ..sites.names import FileNames, distinct
from .groups import form_groups, share_emailed_work
from .index import DOUBTFUL_IDS, Index, Section, Sender, Student, Subject
from .sections import pair_up


class People:
    """The class. Problems_in returns the problems for which a hand-in has anything.

    Homes has the section with whose roster each download came. The students of any section but
    the first have a row only if they have work.
    """

    def __init__(
        self,
        hand_ins: Sequence[HandIn],
        sources: Mapping[int, str],
        sections: Sequence[Section],
        homes: Mapping[int, Section],
        problems: Sequence[str],
        problems_in: Callable[[HandIn], set[str]],
    ) -> None:
        self.roster = sections[0].roster if sections else None
        self.problems_in, self.is_set = problems_in, len(problems) > 1
        self.index = Index({section.roster.site for section in sections}, problems)

        # One student's emailed work may come from any section, whichever roster was given with it
        sizes = Counter(number for one in hand_ins for number in one.downloads)
        plain = {number for one in hand_ins if not one.person.site for number in one.downloads}
        lone = {number for number in plain if sizes[number] == 1}
        self.homes = {number: home for number, home in homes.items() if number not in lone}
        senders = find_senders(hand_ins, sources, sections, self.homes, problems)
        self.students = form_groups(sections, senders, self.homes)
        for student in self.students:
            for member in student.members:
                self.index.add_member(student, member)
            for sender in student.senders:
                self.index.add_sender(student, sender)
        for section in sections:
            self.add_former_names(section)

        # A site's names go first, since they have ids
        placed = {sender for student in self.students for sender in student.senders}
        by_site: dict[str, list[Sender]] = defaultdict(list)
        for sender in senders:
            if sender not in placed:
                by_site[sender.person.site].append(sender)
        without_site = by_site.pop("", [])
        for site in sorted(by_site, key=lambda site: (site not in self.index.sites, site)):
            self.place_site(site, by_site[site])
        self.place_site("", without_site)
        share_emailed_work(self.students)

        self.give_names()
        self.give_keys()
        self.students = [one for one in self.students if one.senders or one.section is sections[0]]
        self.students.sort(key=lambda one: (one.person.name.casefold(), one.person.name))

    def owners_of(self, numbers: Collection[int]) -> list[Student]:
        """Return the students who have one of the hand-ins with these numbers."""
        return [one for one in self.students if any(own.number in numbers for own in one.hand_ins)]

    def add_former_names(self, section: Section) -> None:
        """Let a name from an older export still find its student, unless it is now another's."""
        renamed = [
            (old, new)
            for old, new in pair_up(section.former, section.members)
            if old.name != new.name and not self.index.with_name_of(Person(old.name))
        ]
        for old, new in renamed:
            for subject in self.index.look_up("id", id_key(new.id)):
                if subject.student.section is section:
                    self.index.add_names(subject, [old.name])

    def place_site(self, site: str, senders: list[Sender]) -> None:
        """Give each sender from one site to a student, who may be a new one."""
        people = {sender: self.as_listed(sender) for sender in senders}
        with_id = [person for person in people.values() if person.id]
        listed = [person for person in with_id if on_roster(self.index.with_id_of(person))]
        named = [person for person in with_id if on_roster(self.index.with_name_of(person))]

        # If names find more students than ids do, the site numbers them in another way
        is_own = site in self.index.sites and site != "brightspace"
        if not is_own and len(set(named) - set(listed)) > len(listed):
            people = {one: replace(person, id="", site="other") for one, person in people.items()}

        # Once some of a site's ids are on the roster, one that is not is somebody else's
        ids_tell = bool(listed or (is_own and site) or site == ANONYMOUS)
        ids_tell = ids_tell and not (site == "moodle" and self.is_set)

        homes = self.homes_borne_out(people)
        by_download: dict[int, list[Sender]] = defaultdict(list)
        for sender in senders:
            by_download[min(sender.downloads)].append(sender)
        for rest in by_download.values():
            by_id = {one: at_home(one, homes, self.index.with_id_of(people[one])) for one in rest}
            rest = self.place(by_id)
            by_name = {
                one: at_home(one, homes, self.index.with_name_of(people[one])) for one in rest
            }
            by_name |= {one: [] for one in rest if people[one].id and ids_tell}
            for sender in self.place(by_name):
                self.join(Student(), sender)

    def homes_borne_out(self, people: Mapping[Sender, Person]) -> dict[int, Section]:
        """Return the homes of the downloads that have no name which only other sections list."""
        homes = dict(self.homes)
        for sender, person in people.items():
            sections = {one.student.section for one in self.index.with_name_of(person)} - {None}
            for number in sender.downloads:
                if sections and homes.get(number) not in sections:
                    homes.pop(number, None)
        return homes

    def place(self, claims: Mapping[Sender, list[Subject]]) -> list[Sender]:
        """Join each sender to the one student who fits only them. Return those whom none fits."""
        fitting = {
            sender: list(dict.fromkeys(subject.student for subject in subjects))
            for sender, subjects in claims.items()
        }
        free = {
            sender: [student for student in students if self.may_be(student, sender)]
            for sender, students in fitting.items()
        }
        rivals = Counter(student for students in free.values() for student in students)
        for sender, students in free.items():
            if len(fitting[sender]) == 1 and students and rivals[students[0]] == 1:
                self.join(students[0], sender)
            elif students:
                self.join(Student(), sender)
                for student in students:
                    student.doubts.append(sender)
        return [sender for sender in claims if not free[sender]]

    def may_be(self, student: Student, sender: Sender) -> bool:
        return not any(self.are_two(sender, other) for other in student.senders)

    def are_two(self, sender: Sender, other: Sender) -> bool:
        """Return whether one site, or one download, shows them to be different people."""
        ours, theirs = sender.person, other.person
        if ours.site != theirs.site:
            return False
        if sender.downloads & other.downloads:
            return True
        if not (ours.id and theirs.id):
            return bool(ours.email and theirs.email) and id_key(ours.email) != id_key(theirs.email)
        if id_key(ours.id) == id_key(theirs.id):
            return False

        # Moodle numbers its students anew in each assignment, and each problem may be one
        if ours.site == "moodle" and self.is_set:
            return not self.problems_of(sender).isdisjoint(self.problems_of(other))
        return True

    def problems_of(self, sender: Sender) -> set[str]:
        return {name for hand_in in sender.hand_ins for name in self.problems_in(hand_in)}

    def join(self, student: Student, sender: Sender) -> None:
        if not (student.members or student.senders):
            self.students.append(student)
        student.senders.append(sender)
        self.index.add_sender(student, sender)

    def as_listed(self, sender: Sender) -> Person:
        """Return the sender under the name and the id that the roster may have.

        Brightspace's gradebook lacks the numbers of its downloads, and has the school's ids.
        """
        renamed = [replace(sender.person, name=name) for name in sender.later_names]
        person = next(filter(self.index.with_name_of, renamed), sender.person)
        is_numbered_apart = person.aliases or person.site in self.index.sites
        if person.site != "brightspace" or not self.roster or not is_numbered_apart:
            return person
        numbered = self.index.look_up("id", id_key(person.id))
        is_confirmed = set(numbered) & set(self.index.with_name_of(person))
        listed = person.id if is_confirmed else next(iter(person.aliases), "")
        return Person(person.name, listed, "school")

    def give_names(self) -> None:
        """Give each student a name and a stem that no other has. Namesakes get their ids too."""
        people = {student: person_of(student) for student in self.students}
        uses = Counter(people[one].name for one in self.students if one.senders)
        alone = [one.members[0] for one in self.students if len(one.members) == 1]
        listings = Counter(member.name for member in alone)
        teams = {(one.section, one.members[0].group) for one in self.students if one.members}
        groups = Counter(group for _, group in teams if group)
        taken: set[str] = set()
        stems, copies = FileNames(), Counter[str]()

        # Those who came first choose first, so that their files keep their names
        for student in sorted(self.students, key=arrival_of):
            person = people[student]
            name = person.name
            if student.senders and uses[name] > 1:
                copies[name] += 1
                mark = person.id or person.email
                name = f"{name}_{mark}" if mark else f"{name} ({copies[name]})"
            student.person = replace(person, name=distinct(name, person.id, taken))
            student.stem = stems.give(student.person.name)

            if len(student.members) > 1:
                group = student.members[0].group
                numbered = tidy(f"{group} ({person.id})")
                student.roster_name = numbered if groups[group] > 1 else tidy(group)
                self.index.enter(Subject(student), "spelling", [numbered.casefold()])
            for member in student.members if len(student.members) == 1 else []:
                mark = f" ({member.id})" if listings[member.name] > 1 else ""
                student.roster_name = tidy(member.name + mark)

                # A group's name that two sections share fits both, even if only one has work
                table = "spelling" if groups[member.group] > 1 else "group"
                self.index.enter(Subject(student), table, [tidy(member.group).casefold()])
            spellings = [student.person.name.casefold(), student.roster_name.casefold()]
            self.index.enter(Subject(student), "spelling", spellings)

    def give_keys(self) -> None:
        """Give each student a key that no other has: the roster's id, where there is one."""
        taken: set[str] = set()
        for student in self.students:
            known = student.members[0] if student.members else student.person
            student.key = distinct(known.id or known.name, "", taken)


def find_senders(
    hand_ins: Sequence[HandIn],
    sources: Mapping[int, str],
    sections: Sequence[Section],
    homes: Mapping[int, Section],
    problems: Sequence[str],
) -> list[Sender]:
    members = [member for section in sections for member in section.members]
    listed = {one.casefold() for member in members for one in (member.id, *member.other_ids)}
    settled = settle_users({hand_in.person for hand_in in hand_ins}, listed)
    folders = {hand_in.person.name for hand_in in hand_ins if not hand_in.person.site}
    sheets = [section.roster for section in sections if section.roster.site == github.SITE]
    logins = (
        github.find_owners(folders, replace(sheets[0], members=members), problems) if sheets else {}
    )
    senders: dict[object, Sender] = {}
    for hand_in in hand_ins:
        person = settled.get(hand_in.person, hand_in.person)
        person = replace(person, name=unicodedata.normalize("NFC", person.name))
        if not person.site and person.name in logins:
            login, time = logins[person.name]
            person = Person(login if time else person.name, login, github.SITE)
            hand_in = replace(hand_in, time=time)

        # With no id and no email, whatever else is known must tell namesakes apart
        rest = None if person.id or person.email else person.aliases
        source = sources[hand_in.downloads[0]] if person.is_nameless else None
        home = None if person.site else homes.get(hand_in.downloads[0])
        key = person.site, person.name, person.id, person.email, rest, source, home
        is_sure = person.id and person.site not in (*DOUBTFUL_IDS, github.SITE)
        sender = senders.setdefault((person.site, person.id) if is_sure else key, Sender(person))
        if person.name not in (sender.person.name, *sender.later_names):
            sender.later_names.append(person.name)
        aliases = tuple(dict.fromkeys(sender.person.aliases + person.aliases))
        sender.person = replace(sender.person, aliases=aliases)
        sender.hand_ins.append(hand_in)
    return list(senders.values())


def at_home(sender: Sender, homes: Mapping[int, Section], subjects: list[Subject]) -> list[Subject]:
    """Return those of subjects who are in a section of the sender's or, failing that, all."""
    sections = sender.sections(homes)
    return [one for one in subjects if one.student.section in sections] or subjects


def on_roster(subjects: list[Subject]) -> bool:
    return any(subject.student.members for subject in subjects)


def person_of(student: Student) -> Person:
    """Return the name and the id under which a student's results go: a site's, if one has them."""
    if not student.senders:
        return Person(tidy(student.members[0].name), visible(student.members[0].id))
    people = [sender.person for sender in student.senders]
    listed = {id_key(member.id) for member in student.members}
    person = max(people, key=lambda one: (bool(one.id), id_key(one.id) in listed))
    return replace(person, name=visible(person.name), id=visible(person.id))


def arrival_of(student: Student) -> float:
    return min((hand_in.number for hand_in in student.hand_ins), default=float("inf"))


def tidy(name: str) -> str:
    return visible(" ".join(name.split()))
