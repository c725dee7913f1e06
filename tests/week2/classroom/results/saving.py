"""Write all of a run's files or none, and keep what of an earlier run they would destroy."""

import gc
from collections.abc import Iterator, Sequence
from pathlib import Path

from ...catalog import Assignment
from ...engine.shared.atomic import write_all
from ...engine.shared.text import count
from ..gradebook.filling import Gradebook, fill, make_roster
from ..gradebook.returns import pack_feedback
from ..gradebook.roster import Roster
from ..page.problems import GradedProblem
from ..page.rendering import render_page
from . import outputs
from .class_rows import ClassRows
from .decisions import DECISIONS, offer
from .earlier import Earlier, digest, new_folder
from .entries import entries_of
from .feedback import added_lines, write_feedback
from .remembered import ChosenRoster
from .results_file import GradebookFacts, RunFacts, write_results, write_set
from .rows import Row, rows_of
from .summary import titled


def save(
    assignments: Sequence[Assignment],
    rows: ClassRows,
    run: RunFacts,
    earlier: Earlier,
    chosen: ChosenRoster | None,
) -> list[str]:
    """Write the results into the folder that holds earlier, and return the lines that say so."""
    out, students, roster = earlier.out, rows.students, rows.roster
    problems = [assignment.name for assignment in assignments]
    is_set = len(problems) > 1
    wanted = {one.name: one.names_to_hand_in for one in assignments}
    for student in students:
        write_feedback(student, rows.before.get(student), wanted)
    sheet, owners = roster, rows.owners | rows.missing
    if sheet is None:
        sheet = make_roster(students, " + ".join(problems), rows.scale)
        owners = dict(zip(sheet.members, students, strict=True))
    entries = entries_of(rows, sheet, owners, earlier)
    gradebook = fill(sheet, entries.by_member)
    by_name = sorted(students, key=lambda student: student.shown.casefold())
    graded = [to_graded(one, rows_of(by_name, one.name)) for one in assignments]
    page = render_page(graded, gradebook.notices)
    gc.collect()  # Rendering takes the most memory, which the rest can then use again
    returns = pack_feedback(students, roster, rows.owners | rows.missing)
    facts = GradebookFacts(
        bool(roster),
        roster.title if roster else None,
        digest(gradebook.data),
        chosen.asked if chosen else None,
        entries.held,
    )

    def contents() -> Iterator[tuple[Path, bytes]]:
        # The sheets come first, as they are the likeliest to be open
        yield out / outputs.GRADEBOOK, gradebook.data
        for name, folder in outputs.folders_of(problems, out).items():
            own = rows_of(students, name)
            yield folder / outputs.GRADES, outputs.to_grades(own)
            results = write_results(name, students, run, None if is_set else facts)
            yield folder / outputs.RESULTS, results
            for row in own:
                for path, data in {row.feedback_path: row.feedback, **row.copies}.items():
                    if data is not None:
                        yield folder / path, data
        if is_set:
            yield out / outputs.SET, write_set(problems, facts)
        if chosen:
            yield out / chosen.copy_name, chosen.data
        yield out / outputs.RETURNS, returns.data
        yield out / outputs.PAGE, page

    moves, remarks = plan_moves(earlier, problems, rows)
    for name in outputs.ROSTERS:
        if chosen and name != chosen.copy_name and (out / name).exists():
            moves.setdefault(out / name, None)
    write_all(contents(), out, moves=moves, rescue=new_folder(out, "unsaved"))
    offer(out)

    grades = out / ("PROBLEM" if is_set else "") / outputs.GRADES
    lines = [
        f"Wrote {count(len(students), 'row')} to {grades}, with feedback/, code/ and results.json",
        f"Wrote {count(gradebook.filled, 'score')} to {out / outputs.GRADEBOOK}",
        *(f"  {line}" for line in describe_gradebook(gradebook, roster) + gradebook.notices),
        f"Wrote {out / outputs.RETURNS} and {out / outputs.PAGE}",
    ]
    if returns.left_out:
        names = ", ".join(student.shown for student in returns.left_out)
        lines.append(f"  The site cannot give feedback back to {names}; see feedback/")
    lines += titled("Changed in the gradebook by hand", entries.lines)
    return [
        *lines,
        *remarks,
        f"To change a score or add a comment, fill in {out / DECISIONS} and run this again",
    ]


def to_graded(one: Assignment, rows: Sequence[Row]) -> GradedProblem:
    texts = one.starter, one.source
    return GradedProblem(
        one.name, one.script, *texts, rows, one.problem.colored, one.names_to_hand_in
    )


def describe_gradebook(gradebook: Gradebook, roster: Roster | None) -> list[str]:
    if roster is None:
        return ["With --roster, this is the course site's own sheet, filled in"]
    if roster.most:
        lines = [f'The column is "{roster.title}", out of {roster.most:g}']
    else:
        lines = [f'The column is "{roster.title}"; the sheet has no maximum to scale to']
    if gradebook.replaced:
        lines.append(f"They replace {count(gradebook.replaced, 'grade')} that the sheet had")
    if gradebook.kept:
        lines.append(
            f"Where the checks gave none, it keeps {count(gradebook.kept, 'grade')} that it had"
        )
    return lines


def plan_moves(
    earlier: Earlier, problems: list[str], rows: ClassRows
) -> tuple[dict[Path, Path | None], list[str]]:
    """Return where the earlier files go before the new ones come, and the lines that say so."""
    backup = new_folder(earlier.out, "earlier")
    successors = {old: new for new, old in rows.before.items()}
    if loss := earlier.find_loss(problems, successors):
        kept, dropped = earlier.entries(problems), []
        remarks = [f"Kept the earlier files in {backup}, as {loss}"]
    else:
        staying = Earlier(earlier.out, problems, rows.students).student_files()
        kept = earlier.edited() + [
            path for path in staying - earlier.student_files() if path.is_file()
        ]
        for problem, folder in outputs.folders_of(earlier.problems, earlier.out).items():
            gone = [one.rows[problem] for one in earlier.students if one not in successors]
            kept += [folder / row.feedback_path for row in gone if added_lines(problem, row)]
        remarks = [f"Kept your edited {path.name} in {backup}" for path in kept]
        dropped = [path for path in earlier.student_files() - staying if path.is_file()]
    moves: dict[Path, Path | None] = dict.fromkeys(dropped)
    return moves | {path: backup / path.relative_to(earlier.out) for path in kept}, remarks
