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
from ..page.rendering import GradedProblem, render_page
from . import outputs
from .class_rows import ClassRows
from .earlier import Earlier, digest, new_folder
from .entries import entries_of
from .results_file import GradebookFacts, RunFacts, write_results, write_set
from .rows import MISSING, Student, rows_of


def save(
    assignments: Sequence[Assignment], rows: ClassRows, run: RunFacts, earlier: Earlier
) -> list[str]:
    """Write the results into the folder that holds earlier, and return the lines that say so."""
    out, students, roster = earlier.out, rows.students, rows.roster
    problems = [assignment.name for assignment in assignments]
    is_set = len(problems) > 1
    if roster:
        gradebook = fill(roster, entries_of(roster, rows.owners))
    else:
        people = [student for student in students if not student.has(MISSING)]
        made = make_roster(people, " + ".join(problems), max(one.most for one in people))
        gradebook = fill(made, entries_of(made, dict(zip(made.members, people, strict=True))))
    page = render_page(
        [
            GradedProblem(
                one.name, one.script, one.problem.starter, one.source, rows_of(students, one.name)
            )
            for one in assignments
        ]
    )
    gc.collect()  # Rendering takes the most memory, which the rest can then use again
    returns = pack_feedback(students, roster, rows.owners)
    facts = GradebookFacts(bool(roster), roster.title if roster else None, digest(gradebook.data))

    def contents() -> Iterator[tuple[Path, bytes]]:
        # The sheets come first, as they are the likeliest to be open
        yield out / outputs.GRADEBOOK, gradebook.data
        for name, folder in outputs.folders_of(problems, out).items():
            own = rows_of(students, name)
            yield folder / outputs.GRADES, outputs.to_grades(own)
            results = write_results(name, students, run, None if is_set else facts)
            yield folder / outputs.RESULTS, results
            for row in own:
                for path, data in ((row.feedback_path, row.feedback), (row.code_path, row.code)):
                    if path and data is not None:
                        yield folder / path, data
        if is_set:
            yield out / outputs.SET, write_set(problems, facts)
        yield out / outputs.RETURNS, returns.data
        yield out / outputs.PAGE, page

    moves, remarks = plan_moves(earlier, problems, students)
    write_all(contents(), out, moves=moves, rescue=new_folder(out, "unsaved"))

    grades = out / ("PROBLEM" if is_set else "") / outputs.GRADES
    lines = [
        f"Wrote {count(len(students), 'row')} to {grades}, with feedback/, code/ and results.json",
        f"Wrote {count(gradebook.filled, 'score')} to {out / outputs.GRADEBOOK}",
        *(f"  {line}" for line in describe_gradebook(gradebook, roster) + gradebook.notices),
        f"Wrote {out / outputs.RETURNS} and {out / outputs.PAGE}",
    ]
    if returns.left_out:
        names = ", ".join(student.name for student in returns.left_out)
        lines.append(f"  The site cannot give feedback back to {names}; see feedback/")
    return lines + remarks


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
    earlier: Earlier, problems: list[str], students: list[Student]
) -> tuple[dict[Path, Path | None], list[str]]:
    """Return where the earlier files go before the new ones come, and the lines that say so."""
    backup = new_folder(earlier.out, "earlier")
    if loss := earlier.find_loss(problems, students):
        kept, dropped = earlier.entries(problems), []
        remarks = [f"Kept the earlier files in {backup}, as {loss}"]
    else:
        kept = earlier.edited()
        remarks = [f"Kept your edited {path.name} in {backup}" for path in kept]
        staying = Earlier(earlier.out, problems, students).student_files()
        dropped = [path for path in earlier.student_files() - staying if path.is_file()]
    moves: dict[Path, Path | None] = dict.fromkeys(dropped)
    return moves | {path: backup / path.relative_to(earlier.out) for path in kept}, remarks
