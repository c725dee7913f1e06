"""week2 grade: add the downloads to the store, and write all that follows from it."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from ..catalog import Assignment, Pack, others_than
from ..engine.shared.text import echo, visible
from ..model import CannotCheck, Problem
from .grading import receiving
from .grading.decisions import Decider, rows_for
from .grading.grades import give_grades
from .grading.index import Student
from .grading.packs.checker import checker_for
from .grading.people import People
from .grading.results import Grader, NeedsSeed
from .grading.rows import Row
from .grading.running import Run, grade_class
from .intake.download import SITES, Download, open_tree, read_download
from .options import (
    Options,
    choose_roster,
    choose_settings,
    describe_flags,
    refuse_overlap,
    source_of,
)
from .outputs import summary
from .outputs.changes import list_changes
from .outputs.edits import find_edits
from .outputs.files import Outputs, entries_of
from .outputs.publishing import publish, shelve
from .records import NOT_CHECKED, HandIn, Settings, Verb
from .sheets.decisions import DECISIONS, read_decisions
from .sheets.roster import Roster
from .store.database import STORE, Store, open_store
from .store.locking import locked
from .store.upgrade import upgrade

Paragraphs = list[list[str]]


def grade_download(problems: Mapping[Assignment, Problem], options: Options) -> None:
    """Grade a class on each assignment's problem, write the results and sum them up."""
    out, names = options.out, [assignment.name for assignment in problems]
    refuse_overlap(names, options)
    with locked(out), ExitStack() as stack:
        store = stack.enter_context(open_store(out))
        said = [] if store.settings() else upgrade(out, store)
        held = store.settings()
        earlier = held if held and set(held.problems) == set(names) else None
        has_decisions = bool(read_decisions(out).lines)
        if not (options.submissions or earlier):
            raise CannotCheck(f"{out} has no work on {','.join(names)} yet; name a download")

        settings = choose_settings(names, earlier, options)
        roster = choose_roster(settings, options)
        downloads = read_downloads(options, settings, list(problems), stack)
        if held and not earlier:
            said += make_room(store, held.problems, options, has_decisions)
            store = stack.enter_context(open_store(out))
        said += describe_flags(settings.flags, earlier, options)
        tell([[*(download.title for download in downloads.values()), *said]], gap="")

        try:
            Grading(problems, options, store, settings, roster).run(downloads)
        except NeedsSeed:
            raise CannotCheck(
                f"{out} is graded with private cases, and some work must be run on them; give"
                " --private with the same seed, or --no-private to grade everyone without"
            ) from None


def read_downloads(
    options: Options, settings: Settings, assignments: Sequence[Assignment], stack: ExitStack
) -> dict[Path, Download]:
    """Return what each path holds. The files can be read until stack closes."""
    suffixes = {".ipynb", *(Path(one.script).suffix for one in assignments)} - {""}
    downloads = {}
    for path in dict.fromkeys(options.submissions):
        tree = open_tree(path, stack, suffixes)
        download = read_download(tree, assignments, settings.layouts.get(source_of(path)), stack)
        if not download.submissions:
            passed_over = summary.list_passed_over(download.passed_over)
            raise CannotCheck(". ".join([f"no submissions in {path}", *passed_over]))
        downloads[path] = replace(download, is_lone_file=list(tree) == [path.name])
    return downloads


def make_room(store: Store, held: list[str], options: Options, has_decisions: bool) -> list[str]:
    """Move away the results of other problems, with their store."""
    out, listed = options.out, ",".join(held)
    if options.only:
        raise CannotCheck(f"--only keeps the other rows, but {out} holds those of {listed}")
    if has_decisions:
        raise CannotCheck(f"{out / DECISIONS} is about {listed}; choose another --out")
    store.commit()
    store.close()
    aside = shelve(out, [*entries_of(held), STORE])
    return [f"Kept the earlier files in {aside}, as they are for {listed}"]


class Grading:
    """One run, from the hand-ins to the files."""

    def __init__(
        self,
        problems: Mapping[Assignment, Problem],
        options: Options,
        store: Store,
        settings: Settings,
        roster: Roster | None,
    ) -> None:
        self.assignments, self.options, self.store = list(problems), options, store
        self.settings, self.roster = settings, roster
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
        def problems_in(hand_in: HandIn) -> set[str]:
            return {one.name for one in self.graders if one.finding(hand_in).is_gradable}

        sources, problems = self.store.sources(), self.settings.problems
        return People(hand_ins, sources, self.roster, problems, problems_in)

    def run(self, downloads: Mapping[Path, Download]) -> None:
        options, store = self.options, self.store
        taken_back = self.take_back()
        only = [] if options.withdraw or options.restore else options.only
        receipt = self.receive(downloads, only)
        people = self.find_people(receiving.live_hand_ins(store))
        if only and not downloads:
            receipt.given = set(range(store.last_number() + 1))
        present = {
            student
            for student in people.students
            if any(hand_in.number in receipt.given for hand_in in student.hand_ins)
        }
        named = receiving.find_named(people, only, receipt.given) if not downloads else present
        named = named if only else set()

        hidden = [*options.submissions, options.out, *filter(None, [options.roster])]
        run = Run(receipt.given, named, self.settings.flags.timeout, options.jobs, hidden)
        rows = grade_class(people, self.graders, store.choices(), run)
        outputs, changes, written = self.write(people, rows, named, downloads)

        reports = outputs.grades.reports
        absent = [one for one in people.students if one.hand_ins and one not in present]
        bases = {grader.name: grader.basis for grader in self.graders}
        tell(
            [
                *summary.summarize_problems(reports, self.settings.problems),
                *summary.summarize_class(reports, absent if downloads and not only else []),
                *summary.summarize_receipt(receipt),
                *taken_back,
                summary.list_passed_over(outputs.passed_over),
                *changes,
                summary.list_site_grades(reports),
                summary.warn_of_kept_verdicts(reports, bases),
                written,
            ]
        )
        tried = [row for student in present for row in rows[student].values()]
        if tried and all(row.status == NOT_CHECKED for row in tried):
            raise CannotCheck(f"nothing was checked: {tried[0].note}")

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

    def receive(self, downloads: Mapping[Path, Download], only: Sequence[str]) -> receiving.Receipt:
        if not downloads:
            return receiving.Receipt()
        deliveries = [
            receiving.Delivery(source_of(path), download.hand_ins, download.is_lone_file)
            for path, download in downloads.items()
        ]
        if only:
            return receiving.receive_only(self.store, deliveries, only, self.find_people)
        return receiving.receive(self.store, deliveries, self.find_people)

    def write(
        self,
        people: People,
        rows: Mapping[Student, Mapping[str, Row]],
        named: set[Student],
        downloads: Mapping[Path, Download],
    ) -> tuple[Outputs, Paragraphs, list[str]]:
        """Write the files. Return them, the paragraphs on what changed, and the closing lines."""
        out, store, index = self.options.out, self.store, people.index
        points = sum(grader.most for grader in self.graders)
        most = (self.roster and self.roster.most) or points

        # The teacher's files are read only now, as the checks may have taken long
        last_grades = store.published_grades(only_finished=True)
        edits = find_edits(out, store.published_files(), index)
        sheet = read_decisions(out)
        added = rows_for(edits, sheet.lines, index, sheet.length)
        shown = last_grades[-1].most if last_grades else most
        decider = Decider(index, [*self.settings.origins, *edits], most, shown)
        decided = decider.decide([*sheet.lines, *added])

        title = " + ".join(self.settings.problems)
        history = store.published_grades()
        grades = give_grades(people, rows, decided.decisions, history, named, title, most)
        layouts = [download.layout for download in downloads.values()] or [self.settings.layout]
        layout = next((one for one in layouts if one in SITES), layouts[0])
        settings = replace(self.settings, layout=layout, origins=tuple(decided.origins))
        store.save_settings(settings)

        outputs = Outputs(self.assignments, grades, settings, list_passed_over(downloads))
        kept = publish(out, store, outputs, grades.published.values(), sheet, added)
        changes = [*summary.summarize_decisions(decided, added), *list_changes(grades, last_grades)]
        return outputs, changes, summary.list_written(outputs, out, kept)


def list_passed_over(downloads: Mapping[Path, Download]) -> dict[str, str]:
    """Return the reason for each path. With several downloads, it starts with the download's."""
    return {
        visible(f"{path}/{name}" if len(downloads) > 1 else name): reason
        for path, download in downloads.items()
        for name, reason in download.passed_over.items()
    }


def tell(paragraphs: Paragraphs, gap: str = "\n") -> None:
    for paragraph in filter(None, paragraphs):
        echo(gap + "\n".join(map(visible, paragraph)))
