"""The steps of week2 grade that lead from the hand-ins to the files."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from ..catalog import Assignment, Pack, others_than
from ..engine.shared.text import visible
from ..explain.causes.classics import CLASSICS
from ..model import CannotCheck, Problem
from .grading import receiving
from .grading.audiences import Audiences
from .grading.decisions import Decided, Decider, rows_for
from .grading.grades import give_grades
from .grading.index import Student
from .grading.origins import Origins
from .grading.packs.checker import checker_for
from .grading.people import People
from .grading.results import Grader, NeedsSeed
from .grading.rows import Row
from .grading.running import Run, grade_class, problems_in
from .intake.download import SITES, Download
from .options import Options, source_of
from .outputs import summary
from .outputs.edits import find_edits
from .outputs.files import Outputs
from .outputs.publishing import publish
from .records import HandIn, PublishedGrade, Settings, Verb
from .sheets.decisions import DecisionSheet, Line, read_decisions
from .sheets.roster import Roster
from .store.database import Store

Paragraphs = list[list[str]]


@dataclass(frozen=True)
class Graded:
    """The class, as the checks leave it."""

    people: People
    rows: Mapping[Student, Mapping[str, Row]]
    present: set[Student]  # Those whose work this run was given
    named: set[Student]  # By --only


@dataclass(frozen=True)
class TeachersWord:
    """Decisions.csv, the rows that edits add to it, and what they all mean."""

    sheet: DecisionSheet
    added: list[Line]
    decided: Decided
    unread: list[str]  # Each changed file whose edits could not be read, with the cause


class Grading:
    """What the steps of one run share."""

    def __init__(
        self,
        problems: Mapping[Assignment, Problem],
        options: Options,
        store: Store,
        settings: Settings,
        roster: Roster | None,
        downloads: Mapping[Path, Download],
    ) -> None:
        self.assignments, self.options, self.store = list(problems), options, store
        self.settings, self.roster, self.downloads = settings, roster, downloads
        self.only = [] if options.withdraw or options.restore else options.only
        mistakes = [one for problem in problems.values() for one in problem.known_mistakes]
        self.known_causes = [*CLASSICS, *(one.id for one in mistakes)]
        self.graders = []
        for one, problem in problems.items():
            others = others_than(one, self.assignments)
            checker = checker_for(one)(one, problem, others, settings.flags.strict)
            flags = (
                replace(settings.flags, private=None) if isinstance(one, Pack) else settings.flags
            )
            lacks_seed = bool(flags.private) and options.seed is None
            self.graders.append(Grader(checker, store, flags, lacks_seed))

    def find_people(self, hand_ins: Sequence[HandIn]) -> People:
        sources, problems = self.store.sources(), self.settings.problems
        others = [person for section in self.settings.sections for person in section]
        has_work = partial(problems_in, self.graders)
        return People(hand_ins, sources, self.roster, problems, has_work, others)

    @property
    def most(self) -> float:
        """Return the gradebook's maximum."""
        return (self.roster and self.roster.most) or sum(grader.most for grader in self.graders)

    def take_back(self) -> Paragraphs:
        paragraphs = []
        options = self.options
        for verb, paths in {
            Verb.WITHDRAWN: options.withdraw,
            Verb.RESTORED: options.restore,
        }.items():
            if paths:
                sources = {str(path): source_of(path) for path in paths}
                whose = receiving.take_back(
                    self.store, sources, options.only, verb, self.find_people
                )
                title = f"Work that is {verb}, from {' and '.join(sources)}"
                paragraphs.append(summary.list_names(title, whose) or [f"{title}: none"])
        return paragraphs

    def receive(self) -> receiving.Receipt:
        if not self.downloads:
            return receiving.Receipt()
        deliveries = [
            receiving.Delivery(source_of(path), download.hand_ins, download.is_lone_file)
            for path, download in self.downloads.items()
        ]
        if self.only:
            return receiving.receive_only(self.store, deliveries, self.only, self.find_people)
        return receiving.receive(self.store, deliveries, self.find_people)

    def check(self, receipt: receiving.Receipt) -> Graded:
        options, store, given = self.options, self.store, receipt.given
        people = self.find_people(receiving.live_hand_ins(store))
        if self.only and not self.downloads:
            given = set(range(store.last_number() + 1))
        present = set(people.owners_of(given))
        named: set[Student] = set()
        if self.only:
            named = present if self.downloads else receiving.find_named(people, self.only, given)

        hidden = [*options.submissions, options.out, *filter(None, [options.roster])]
        if solution := options.solution:  # A pack's own folder must stay open to check50
            folders = [one.folder.resolve() for one in self.assignments if isinstance(one, Pack)]
            if not any(folder.is_relative_to(solution.resolve()) for folder in folders):
                hidden.append(solution)
        run = Run(given, named, self.settings.flags.timeout, options.jobs, hidden)
        try:
            rows = grade_class(people, self.graders, store.choices(), run)
        except NeedsSeed:
            raise CannotCheck(
                f"{options.out} is graded with private cases, and some work must be run on them;"
                " give --private with the same seed, or --no-private to grade everyone without"
            ) from None
        return Graded(people, rows, present, named)

    def read_teachers_word(self, graded: Graded, last: Sequence[PublishedGrade]) -> TeachersWord:
        out, index = self.options.out, graded.people.index
        edits, unread = find_edits(out, self.store.published_files(), index)
        sheet = read_decisions(out)
        added = rows_for(edits, sheet.lines, index, sheet.length)
        shown = last[-1].most if last else self.most
        origins = Origins(index, [*self.settings.origins, *edits], self.most, shown)
        decider = Decider(index, Audiences(graded.rows, self.known_causes), origins)
        return TeachersWord(sheet, added, decider.decide([*sheet.lines, *added]), unread)

    def write(self, graded: Graded, word: TeachersWord) -> tuple[Outputs, list[str]]:
        """Write the files. Return them, and the closing lines."""
        out, store, settings = self.options.out, self.store, self.settings
        title, history = " + ".join(settings.problems), store.published_grades()
        decisions = word.decided.decisions
        grades = give_grades(
            graded.people, graded.rows, decisions, history, graded.named, title, self.most
        )
        layouts = [download.layout for download in self.downloads.values()] or [settings.layout]
        layout = next((one for one in layouts if one in SITES), layouts[0])
        settings = replace(settings, layout=layout, origins=tuple(word.decided.origins))
        store.save_settings(settings)

        passed_over = list_passed_over(self.downloads)
        titles, refused = word.sheet.titles, word.decided.list_refused(graded.people.index)
        outputs = Outputs(self.assignments, grades, settings, passed_over, titles, refused, out)
        kept = publish(out, store, outputs, grades.published.values(), word.sheet, word.added)
        return outputs, summary.list_written(outputs, out, kept)

    def list_absent(self, graded: Graded) -> list[Student]:
        """Return those who have work from an earlier run, and none in this run's downloads."""
        students = graded.people.students if self.downloads and not self.only else []
        return [one for one in students if one.hand_ins and one not in graded.present]


def list_passed_over(downloads: Mapping[Path, Download]) -> dict[str, str]:
    """Return the reason for each path. With several downloads, it starts with the download's."""
    return {
        visible(f"{path}/{name}" if len(downloads) > 1 else name): reason
        for path, download in downloads.items()
        for name, reason in download.passed_over.items()
    }
