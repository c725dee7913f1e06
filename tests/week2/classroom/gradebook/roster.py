"""A teacher's list of the class, and who on it handed in which work."""

import html
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ...engine.shared.text import words_of
from ..intake.submissions import ANONYMOUS, Person
from .sheets import heading

EXCUSED = ("ex", "excused", "exempt", "exempted", "n/a")
DROPPED = re.compile(r"""[&'"`:/\\<>|]""")  # What Moodle takes out of a name in a download


@dataclass(eq=False)
class Member:
    """A student on a roster, with the cells of their row."""

    name: str
    id: str
    cells: list[str]
    other_ids: list[str] = field(default_factory=list)
    group: str = ""
    grade: str = ""  # The cell as the sheet has it

    @property
    def is_excused(self) -> bool:
        return self.grade.casefold() in EXCUSED


@dataclass
class Roster:
    """A sheet to fill in. Head holds the rows above the members, the titles first."""

    site: str
    head: list[list[str]]
    members: list[Member]
    column: int
    most: float | None = None  # What a full score becomes, if the sheet says
    delimiter: str = ","
    quote_all: bool = False
    feedback: int | None = None  # The column for comments, if the site has one
    notices: list[str] = field(default_factory=list)  # What to know before the import

    @property
    def title(self) -> str:
        return self.head[0][self.column]


@dataclass
class Matching:
    owners: dict[Member, Person] = field(default_factory=dict)  # Whose work counts for a member
    doubts: dict[Member, list[Person]] = field(default_factory=dict)  # Whose might


def match(roster: Roster, people: Sequence[Person], problems: Sequence[str]) -> Matching:
    """Match by id; and by name where the ids say nothing and neither side has a namesake."""
    index = MemberIndex(roster, problems)
    matching = Matching()
    groups = {person: index.group_of(person) for person in people}
    give_to_groups(groups, index, matching)
    sources = {index.as_listed(person): person for person in people if not groups[person]}
    by_id = {person: index.with_id_of(person) for person in sources}

    foreign_sites = index.foreign_sites(by_id)
    for person in by_id:
        if person.site in foreign_sites:
            by_id[person] = index.with_id_of(Person(person.name, aliases=person.aliases))

    # Once some of a site's ids are on the roster, one that is not is somebody else's
    known_sites = {person.site for person, found in by_id.items() if person.id and found}
    known_sites = (known_sites - foreign_sites) | {roster.site, ANONYMOUS}
    by_name = {
        person: index.with_name_of(person)
        for person, found in by_id.items()
        if not found and not (person.id and person.site in known_sites)
    }
    for claims in (by_id, by_name):
        rivals = Counter(member for found in claims.values() for member in found)
        taken = {*matching.owners, *matching.doubts}
        for person, found in claims.items():
            for member in (member for member in found if member not in taken):
                if len(found) == 1 and rivals[member] == 1:
                    matching.owners[member] = sources[person]
                else:
                    matching.doubts.setdefault(member, []).append(sources[person])
    return matching


def give_to_groups(
    groups: Mapping[Person, list[Member]], index: "MemberIndex", matching: Matching
) -> None:
    """Give each member the group's work: their own copy of it, if the download has one each."""
    claims = defaultdict(list)
    for person, members in groups.items():
        for member in members:
            claims[member].append(person)
    for member, people in claims.items():
        copies = [person for person in people if index.copy_holder(person)]
        own = [person for person in copies if index.copy_holder(person) is member]
        if copies or (len(people) == 1 and len({one.group for one in groups[people[0]]}) == 1):
            matching.owners[member] = (own or copies or people)[0]
        else:
            matching.doubts[member] = people


class MemberIndex:
    """Looks members up."""

    def __init__(self, roster: Roster, problems: Sequence[str]) -> None:
        self.site = roster.site
        self.problem_words = {word for problem in problems for word in words_of(problem)}
        self.by_id: dict[str, list[Member]] = defaultdict(list)
        self.by_other_id: dict[str, list[Member]] = defaultdict(list)
        self.by_name: dict[str, list[Member]] = defaultdict(list)
        self.by_group: dict[str, list[Member]] = defaultdict(list)
        for member in roster.members:
            self.by_id[id_key(member.id)].append(member)
            users = [email.partition("@")[0] for email in member.other_ids]
            for key in set(map(id_key, [*member.other_ids, *users])):
                self.by_other_id[key].append(member)
            for key in name_keys(words_of(member.name)):
                self.by_name[key].append(member)
            for key in {heading(member.group), heading(html.unescape(member.group))}:
                self.by_group[key].append(member)
        for table in (self.by_id, self.by_other_id, self.by_name, self.by_group):
            table.pop("", None)

    def group_of(self, person: Person) -> list[Member]:
        """Return the members of the group that handed in, under its name or one of theirs."""
        if person.site != self.site:
            return []
        if holder := self.copy_holder(person):
            return [
                one for one in self.by_group[heading(holder.group)] if one.group == holder.group
            ]
        alike = self.by_group.get(heading(person.name), [])
        return [one for one in alike if cleaned(one.group) == cleaned(person.name)] or alike

    def copy_holder(self, person: Person) -> Member | None:
        """Return the member whose copy of a group's work this is: Group-Full Name, and their id."""
        for member in self.by_id.get(id_key(person.id), []):
            group = heading(html.unescape(member.group))
            starts = [heading(person.name[: dash.end()]) for dash in re.finditer("-", person.name)]
            if group and group in starts and shares_name(person, member):
                return member
        return None

    def as_listed(self, person: Person) -> Person:
        """Return person under the id that the roster may have.

        Brightspace's gradebook lacks the numbers of its downloads, and has the school's ids.
        """
        if person.site != "brightspace" or not (person.aliases or self.site == person.site):
            return person
        numbered = self.by_id.get(id_key(person.id), [])
        is_confirmed = set(numbered) & set(self.with_name_of(person))
        listed = person.id if is_confirmed else next(iter(person.aliases), "")
        return Person(person.name, listed, "school")

    def with_id_of(self, person: Person) -> list[Member]:
        if person.site == ANONYMOUS:
            return []
        if person.id and person.site == self.site:
            found = self.by_id.get(id_key(person.id), [])
            if self.site == "moodle":  # A group's number may be equal to a participant's
                return [member for member in found if shares_name(person, member)]
            if found or self.site != "blackboard":  # Its downloads may have the Student ID
                return found
        namesakes = self.with_name_of(person)
        for key in map(id_key, [person.id or person.name, *person.aliases]):
            found = self.by_other_id.get(key) or self.by_id.get(key, [])
            # The numbers of two systems can be equal by chance, which the names then show
            if found and (not namesakes or set(found) & set(namesakes)):
                return found
        return []

    def foreign_sites(self, by_id: Mapping[Person, list[Member]]) -> set[str]:
        """Return the sites that number students in another way: only names find most of them."""
        votes: Counter[str] = Counter()
        for person, found in by_id.items():
            if person.id and found:
                votes[person.site] += 1
            elif person.id and self.with_name_of(person):
                votes[person.site] -= 1
        return {site for site in votes if votes[site] < 0} - {self.site, ANONYMOUS}

    def with_name_of(self, person: Person) -> list[Member]:
        found: dict[Member, None] = {}
        for name in (person.name, *person.aliases):
            words = words_of(name)
            without_problem = [word for word in words if word not in self.problem_words]
            for key in ("".join(words), "".join(without_problem)):
                found.update(dict.fromkeys(self.by_name.get(key, [])))
        return list(found)


def shares_name(person: Person, member: Member) -> bool:
    """Return whether member's row bears person's name out, be it only "Participant"."""
    name = "".join(word for word in words_of(person.name) if not word.isdigit())
    ours, theirs = (set(words_of(DROPPED.sub("", one.name))) for one in (person, member))
    shared = [word for word in ours & theirs if len(word) > 1 and not word.isdigit()]
    labels = {f"{name}{member.id}", *name_keys(words_of(person.name))}
    return bool(shared) or any(heading(cell) in labels for cell in [member.name, *member.cells])


def cleaned(group: str) -> list[str]:
    return DROPPED.sub("", html.unescape(group)).replace("_", " ").split()


def id_key(text: str) -> str:
    """Return an id as it is compared. A spreadsheet drops the zeros in front of a number."""
    return re.sub(r"^0+(?=[0-9]+$)", "", text.casefold())


def name_keys(words: list[str]) -> set[str]:
    """Return a name run together, with the family name first and with it last."""
    return {"".join(words[cut:] + words[:cut]) for cut in range(len(words))}
