"""Write all of a run's files or none, and keep what of an earlier run they would destroy."""

import gc
import json
from collections.abc import Iterator
from pathlib import Path

from ...engine.shared.atomic import write_all
from ...engine.shared.text import count, visible
from ..gradebook.filling import Gradebook, fill, make_gradebook
from ..gradebook.returns import pack_feedback
from ..gradebook.roster import Roster
from ..intake.download import Download
from . import outputs
from .earlier import Earlier, digest, new_folder
from .enrolment import Enrolment


def save(enrolment: Enrolment, download: Download, earlier: Earlier) -> list[str]:
    """Write the results into the folder that holds earlier, and return the lines that say so."""
    out, students, roster = earlier.out, enrolment.students, enrolment.roster
    assignments = [grader.assignment for grader in enrolment.graders]
    problems = [assignment.name for assignment in assignments]
    folders = outputs.folders_of(problems, out)
    if roster:
        gradebook = fill(roster, enrolment.owners)
    else:
        gradebook = make_gradebook(students, " + ".join(problems))
    page = outputs.to_page(assignments, students)
    gc.collect()  # Rendering takes the most memory, which the rest can then use again
    returns = pack_feedback(students, roster, enrolment.owners)
    about = {
        "layout": download.layout,
        "settings": enrolment.settings,
        "passed_over": {visible(path): reason for path, reason in download.passed_over.items()},
    }
    about_sheet = {
        "gradebook": {
            "roster": roster is not None,
            "column": roster.title if roster else None,
            "sha256": digest(gradebook.data),
        }
    }

    def contents() -> Iterator[tuple[Path, bytes]]:
        # The sheets come first, as they are the likeliest to be open
        yield out / outputs.GRADEBOOK, gradebook.data
        for problem, folder in folders.items():
            own = about if len(problems) > 1 else about | about_sheet
            rows = outputs.rows_of(students, problem)
            yield from outputs.problem_files(problem, rows, own, folder)
        if len(problems) > 1:
            about_set = {"format": 1, "problems": problems, **about_sheet}
            yield out / outputs.SET, json.dumps(about_set, indent=2).encode() + b"\n"
        yield out / outputs.RETURNS, returns.data
        yield out / outputs.PAGE, page

    moves, remarks = plan_moves(earlier, problems, enrolment)
    write_all(contents(), out, moves=moves, rescue=new_folder(out, "unsaved"))

    grades = out / ("PROBLEM" if len(problems) > 1 else "") / outputs.GRADES
    lines = [
        f"Wrote {count(len(students), 'row')} to {grades}, with feedback/, code/ and results.json",
        f"Wrote {count(gradebook.filled, 'score')} to {out / outputs.GRADEBOOK}",
        *(f"  {line}" for line in describe_gradebook(gradebook, roster)),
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
    earlier: Earlier, problems: list[str], enrolment: Enrolment
) -> tuple[dict[Path, Path | None], list[str]]:
    """Return where the earlier files go before the new ones come, and the lines that say so."""
    shelf = new_folder(earlier.out, "earlier")
    if threat := earlier.threat(problems, enrolment.students):
        kept, dropped = earlier.entries(problems), []
        remarks = [f"Kept the earlier files in {shelf}, as {threat}"]
    else:
        kept = earlier.edited()
        remarks = [f"Kept your edited {path.name} in {shelf}" for path in kept]
        staying = Earlier(earlier.out, problems, enrolment.students).student_files()
        dropped = [path for path in earlier.student_files() - staying if path.is_file()]
    moves: dict[Path, Path | None] = dict.fromkeys(dropped)
    return moves | {path: shelf / path.relative_to(earlier.out) for path in kept}, remarks
