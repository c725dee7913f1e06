"""A teacher's list of the class, and who on it handed in which work."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ...engine.shared.text import words_of
from ..intake.submissions import ANONYMOUS, Person


@dataclass(eq=False)
class Member:
    """A student on a roster, with the cells of their row."""

    name: str
    id: str
    cells: list[str]
    other_ids: list[str] = field(default_factory=list)
    group: str = ""
    grade: str = ""  # The cell as the sheet has it


@dataclass
class Roster:
    """A sheet to fill in. Head holds the rows above the members, the titles first."""

    site: str
    head: list[list[str]]
    members: list[Member]
    column: int
    most: float | None = None  # What a full score becomes, if the sheet says
    delimiter: str = ","
    is_ours: bool = False  # An earlier run has filled it in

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
    by_id: dict[Person, list[Member]] = {}
    for person in people:
        if roster.site == person.site and (group := index.group_of(person)):
            matching.owners.update(dict.fromkeys(group, person))
        else:
            by_id[person] = index.with_id_of(person)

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
                    matching.owners[member] = person
                else:
                    matching.doubts.setdefault(member, []).append(person)
    return matching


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
            self.by_group[" ".join(words_of(member.group))].append(member)
        for table in (self.by_id, self.by_other_id, self.by_name, self.by_group):
            table.pop("", None)

    def group_of(self, person: Person) -> list[Member]:
        """Return the members of the group that handed in, under its name or one of theirs."""
        named = self.by_group.get(" ".join(words_of(person.name)), [])
        found = self.by_id.get(id_key(person.id), [])
        if named or not found:
            return named
        group = self.by_group.get(" ".join(words_of(found[0].group)), [])
        return group if person.name.startswith(f"{found[0].group}-") else []

    def with_id_of(self, person: Person) -> list[Member]:
        if person.site == ANONYMOUS:
            return []
        if person.id and person.site == self.site:
            return self.by_id.get(id_key(person.id), [])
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


def id_key(text: str) -> str:
    """Return an id as it is compared. A spreadsheet drops the zeros in front of a number."""
    return re.sub(r"^0+(?=[0-9]+$)", "", text.casefold())


def name_keys(words: list[str]) -> set[str]:
    """Return a name run together, with the family name first and with it last."""
    return {"".join(words[cut:] + words[:cut]) for cut in range(len(words))}
