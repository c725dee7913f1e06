"""Name the files of a grading folder, and make each from the grades."""

import gc
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ..grading.course import Course
from ..grading.decisions import Decided
from ..grading.grades import Grades
from ..grading.index import Subject
from ..grading.rows import Report, rows_of
from ..records import Cell, PublishedFile
from ..sheets.filling import Entry, Gradebook, comment_lines, fill
from ..sheets.roster import Member, Roster
from ..sheets.tables import XLSX
from ..store.contents import checksum, digest
from .commands import Commands
from .feedback import for_member, join_feedback, to_feedback
from .page.rendering import render_page
from .results_file import to_grades, to_results, to_set
from .returns import pack_feedback

GRADES, RESULTS = "grades.csv", "results.json"
GRADEBOOK, RETURNS, PAGE, SET = "gradebook.csv", "feedback.zip", "report.html", "set.json"
ROSTERS = ["roster-copy.csv", "roster-copy.xlsx"]

Output = tuple[PublishedFile, bytes]


def prefixes_of(problems: Sequence[str]) -> dict[str, str]:
    """Return how the paths of each problem's files start."""
    return {name: f"{name}/" if len(problems) > 1 else "" for name in problems}


def entries_of(problems: Sequence[str]) -> list[str]:
    """Return the path of each file and folder that a run on these problems may write."""
    own = [GRADES, RESULTS, "feedback", "code"]
    of_problems = [prefix + name for prefix in prefixes_of(problems).values() for name in own]
    return [GRADEBOOK, RETURNS, PAGE, SET, *ROSTERS, *of_problems]


def output(path: str, data: bytes, **facts: Any) -> Output:
    return PublishedFile(path, digest(data), **facts), data


class Outputs:
    """All that a run writes."""

    def __init__(
        self,
        course: Course,
        grades: Grades,
        passed_over: Mapping[str, str],
        decided: Decided,
        out: Path,
    ) -> None:
        self.assignments, self.settings = course.assignments, course.settings
        self.roster, self.grades = course.roster, grades
        self.passed_over, self.decided = passed_over, decided
        self.commands = Commands(self.assignments, out, bool(self.settings.flags.private))
        self.feedback = {
            report: [
                to_feedback(report, one.name, one.names_to_hand_in) for one in self.assignments
            ]
            for report in grades.reports
        }
        joined = {report: join_feedback(report, own) for report, own in self.feedback.items()}
        self.gradebook = fill_gradebook(grades.sheet, joined)
        self.returns = pack_feedback(joined, self.roster)

    def __iter__(self) -> Iterator[Output]:
        """Yield the students' own files, and then those of the class, the gradebook last."""
        reports, problems = self.grades.reports, [one.name for one in self.assignments]
        prefixes = prefixes_of(problems)
        for report, texts in self.feedback.items():
            for (problem, row), text in zip(report.rows.items(), texts, strict=True):
                yield output(
                    prefixes[problem] + row.feedback_path,
                    text.encode(),
                    names=Subject(report.student).names,
                    problem=problem,
                    checksums=list(map(checksum, text.splitlines())),
                )
                for path, file in row.copies.items():
                    yield output(prefixes[problem] + path, file.read())

        if self.settings.roster:
            data = self.settings.roster.read()
            yield output(ROSTERS[data.startswith(XLSX)], data)
        advice = (
            self.gradebook.notices,
            self.decided.sheet.titles,
            self.decided.refused,
            self.commands,
        )
        yield output(PAGE, render_page(self.assignments, reports, *advice))
        gc.collect()  # Rendering takes the most memory, which the rest can then use again
        yield output(RETURNS, self.returns.data)

        gradebook = {"roster": bool(self.roster), "column": self.roster and self.roster.title}
        facts = {
            "layout": self.settings.layout,
            "settings": asdict(self.settings.flags),
            "passed_over": self.passed_over,
            "gradebook": gradebook,
        }
        for problem, prefix in prefixes.items():
            yield output(prefix + RESULTS, to_results(problem, reports, facts))
            yield output(prefix + GRADES, to_grades(rows_of(reports, problem)))
        if len(problems) > 1:
            yield output(SET, to_set(problems, gradebook))

        sheet = self.grades.sheet
        cells = [
            Cell(
                Subject(report.student, member if report.is_group else None).names,
                sheet.key_cells(member),
                self.gradebook.cells.get(member, ""),
                list(map(checksum, comment_lines(self.gradebook.comments.get(member, "")))),
            )
            for report in reports
            for member in report.members
        ]
        comment_column = "" if sheet.feedback is None else sheet.head[0][sheet.feedback]
        most = self.grades.most
        yield output(
            GRADEBOOK,
            self.gradebook.data,
            column=sheet.title,
            most=most,
            comment_column=comment_column,
            cells=cells,
        )


def fill_gradebook(sheet: Roster, feedback: Mapping[Report, str]) -> Gradebook:
    entries: dict[Member, Entry] = {}
    for report, text in feedback.items():
        for member, grade in report.members.items():
            entries[member] = Entry(grade, for_member(grade, text) if report.is_group else text)
    return fill(sheet, entries)
