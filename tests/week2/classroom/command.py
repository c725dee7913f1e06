"""week2 grade: add the downloads to the store, and write all that follows from it."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from ..catalog import Assignment, Pack
from ..engine.shared.text import echo, visible
from ..model import CannotCheck, Problem
from .checking import prove_solution
from .grading import receiving
from .grading.course import Course
from .grading.fingerprints import of_path
from .grading.grades import give_grades
from .grading.sections import find_sections
from .intake.download import SITES, Download, open_download
from .options import Options, choose_settings, describe_flags, refuse_overlap
from .outputs import summary
from .outputs.changes import list_changes, summarize_decisions
from .outputs.commands import Commands
from .outputs.edits import read_teachers_word
from .outputs.files import Outputs, entries_of
from .outputs.publishing import publish, shelve
from .records import NOT_CHECKED, Settings, Verb
from .sheets.decisions import DECISIONS, read_decisions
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
            if held:
                raise CannotCheck(
                    f"{out} is for {','.join(held.problems)}; name that, or a download"
                )
            raise CannotCheck(f"{out} has no work on {','.join(names)} yet; name a download")
        settings = choose_settings(names, earlier, options)
        sections = find_sections(settings)
        if options.solution:
            prove_solution(problems, options.solution, settings.flags.timeout)
        downloads = read_downloads(options, settings, list(problems), stack)
        if held and not earlier:
            said += make_room(store, held.problems, options, has_decisions)
            store = stack.enter_context(open_store(out))
        said += describe_flags(settings.flags, earlier, options)
        if options.roster and settings.current != sections[0].places[0]:
            said.append(
                f"{options.roster} came before, so the newer {sections[0].file.path} counts"
            )
        tell([[*(download.title for download in downloads.values()), *said]], gap="")

        layouts = [download.layout for download in downloads.values()] or [settings.layout]
        layout = next((one for one in layouts if one in SITES), layouts[0])
        settings = replace(settings, layout=layout)
        has_seed, is_roster_given = options.seed is not None, bool(options.roster)
        course = Course(problems, store, settings, sections, has_seed, is_roster_given)
        grade_and_tell(course, downloads, options)


def grade_and_tell(course: Course, downloads: Mapping[Path, Download], options: Options) -> None:
    out, store = options.out, course.store
    taken_back = take_back(course, options)
    only = [] if taken_back else options.only
    if only:
        receipt = receiving.receive_only(course, downloads, only)
    else:
        receipt = receiving.receive(course, downloads)
    people = course.people()
    present = set(people.owners_of(receipt.given))
    named = present if only else set()
    hidden = list_hidden(options, course.assignments)
    rows = course.grade(people.students, receipt.given, named, options.jobs, hidden)

    # The teacher's files are read only now, as the checks may have taken long
    last_grades = store.published_grades(only_finished=True)
    word = read_teachers_word(out, course, people.index, rows, last_grades)
    store.save_settings(
        replace(course.settings, origins=tuple(word.origins.kept), homes=course.homes())
    )
    grades = give_grades(course, people, rows, word.decisions, named)
    commands = Commands(course.assignments, out, bool(course.settings.flags.private))
    outputs = Outputs(course, grades, list_passed_over(downloads), word, commands)
    kept = publish(out, store, outputs)

    reports = grades.reports
    absent = [one for one in people.students if one.hand_ins and one not in present]
    for problem in course.settings.problems:
        tell(summary.summarize_problem(reports, problem, in_set=len(course.assignments) > 1))
    tell(
        [
            *summary.summarize_class(reports, absent if downloads and not only else []),
            summary.list_older(reports, commands, options.submissions),
            *summary.summarize_receipt(receipt),
            *taken_back,
            summary.list_passed_over(outputs.passed_over),
            *summarize_decisions(word, reports),
            *list_changes(grades, last_grades),
            summary.list_site_grades(reports),
            summary.warn_of_kept_verdicts(reports, course),
            summary.list_written(outputs, out, kept),
        ]
    )
    tried = [row for student in rows if student in present for row in rows[student].values()]
    if tried and all(row.status == NOT_CHECKED for row in tried):
        raise CannotCheck(f"nothing was checked: {tried[0].note}")


def read_downloads(
    options: Options, settings: Settings, assignments: Sequence[Assignment], stack: ExitStack
) -> dict[Path, Download]:
    """Return what each path holds. The files can be read until stack closes."""
    downloads = {}
    for path in dict.fromkeys(options.submissions):
        download = open_download(path, assignments, settings.layouts.get(of_path(path)), stack)
        if not download.submissions:
            passed_over = summary.list_passed_over(download.passed_over)
            raise CannotCheck(". ".join([f"no submissions in {path}", *passed_over]))
        downloads[path] = download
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


def take_back(course: Course, options: Options) -> Paragraphs:
    paragraphs = []
    for verb, paths in [(Verb.WITHDRAWN, options.withdraw), (Verb.RESTORED, options.restore)]:
        if paths:
            whose = receiving.take_back(course, paths, options.only, verb)
            title = f"Work that is {verb}, from {' and '.join(map(str, paths))}"
            paragraphs.append(summary.list_names(title, whose) or [f"{title}: none"])
    return paragraphs


def list_hidden(options: Options, assignments: Sequence[Assignment]) -> list[Path]:
    """Return what a student's program must not read. A pack's folder must stay open to check50."""
    solution = options.solution and options.solution.resolve()
    packs = [one.folder.resolve() for one in assignments if isinstance(one, Pack)]
    if solution and any(folder.is_relative_to(solution) for folder in packs):
        solution = None
    return [*options.submissions, options.out, *filter(None, [options.roster, solution])]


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
