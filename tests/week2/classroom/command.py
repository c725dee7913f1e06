"""week2 grade: add the downloads to the store, and write all that follows from it."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from ..catalog import Assignment
from ..engine.shared.text import echo, visible
from ..model import CannotCheck, Problem
from .checking import prove_solution
from .intake.download import Download, open_tree, read_download
from .options import (
    Options,
    choose_roster,
    choose_settings,
    describe_flags,
    refuse_overlap,
    source_of,
    with_sections,
)
from .outputs import summary
from .outputs.changes import list_changes
from .outputs.decided import summarize_decisions
from .outputs.files import entries_of
from .outputs.publishing import shelve
from .records import NOT_CHECKED, Settings
from .sheets.decisions import DECISIONS, read_decisions
from .steps import Grading, Paragraphs
from .store.database import STORE, Store, open_store
from .store.locking import locked
from .store.upgrade import upgrade


def grade_download(problems: Mapping[Assignment, Problem], options: Options) -> None:
    """Grade a class on each assignment's problem, write the results and sum them up."""
    out, names = options.out, [assignment.name for assignment in problems]
    refuse_overlap(names, options)
    if options.solution:  # First, so that a refusal leaves the folder as it is
        prove_solution(problems, options.solution, timeout_for(names, options))
    with locked(out), ExitStack() as stack:
        store = stack.enter_context(open_store(out))
        said = [] if store.settings() else upgrade(out, store)
        held = store.settings()
        earlier = if_about(names, held)
        has_decisions = bool(read_decisions(out).lines)
        if not (options.submissions or earlier):
            raise CannotCheck(f"{out} has no work on {','.join(names)} yet; name a download")

        settings = choose_settings(names, earlier, options)
        roster = choose_roster(settings, options)
        settings = with_sections(settings, earlier, roster, options)
        downloads = read_downloads(options, settings, list(problems), stack)
        if held and not earlier:
            said += make_room(store, held.problems, options, has_decisions)
            store = stack.enter_context(open_store(out))
        said += describe_flags(settings.flags, earlier, options)
        tell([[*(download.title for download in downloads.values()), *said]], gap="")

        grade_and_tell(Grading(problems, options, store, settings, roster, downloads))


def timeout_for(names: list[str], options: Options) -> float:
    """Return the --timeout that is given, or else the one that the folder remembers."""
    held = None
    if (options.out / STORE).exists():
        with locked(options.out), open_store(options.out) as store:
            held = store.settings()
    return choose_settings(names, if_about(names, held), options).flags.timeout


def if_about(names: list[str], held: Settings | None) -> Settings | None:
    """Return a folder's settings, unless they are for other problems."""
    return held if held and set(held.problems) == set(names) else None


def grade_and_tell(grading: Grading) -> None:
    taken_back = grading.take_back()
    receipt = grading.receive()
    graded = grading.check(receipt)

    # The teacher's files are read only now, as the checks may have taken long
    last_grades = grading.store.published_grades(only_finished=True)
    word = grading.read_teachers_word(graded, last_grades)
    outputs, written = grading.write(graded, word)

    reports = outputs.grades.reports
    bases = {grader.name: grader.basis for grader in grading.graders}
    tell(
        [
            *summary.summarize_problems(reports, grading.settings.problems),
            *summary.summarize_class(reports, grading.list_absent(graded)),
            summary.list_older(reports, outputs.commands, grading.options.submissions),
            *summary.summarize_receipt(receipt),
            *taken_back,
            summary.list_passed_over(outputs.passed_over),
            summary.titled("Warning: your changes to these files were not taken in", word.unread),
            *summarize_decisions(word.decided, word.added, reports),
            *list_changes(outputs.grades, last_grades),
            summary.list_site_grades(reports),
            summary.warn_of_kept_verdicts(reports, bases),
            written,
        ]
    )
    tried = [row for student in graded.present for row in graded.rows[student].values()]
    if tried and all(row.status == NOT_CHECKED for row in tried):
        raise CannotCheck(f"nothing was checked: {tried[0].note}")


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


def tell(paragraphs: Paragraphs, gap: str = "\n") -> None:
    for paragraph in filter(None, paragraphs):
        echo(gap + "\n".join(map(visible, paragraph)))
