"""Name the files of a grading folder, and make each from the grades."""

import gc
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from ..grading.course import Course
from ..grading.decisions import Decided
from ..grading.grades import Grades
from ..grading.index import Subject
from ..grading.rows import rows_of
from ..records import Cell, PublishedFile
from ..sheets.filling import Entry, comment_lines, fill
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


@dataclass
class Outputs:
    """All that a run writes."""

    course: Course
    grades: Grades
    passed_over: Mapping[str, str]
    decided: Decided
    commands: Commands

    def __post_init__(self) -> None:
        assignments = self.course.assignments
        self.feedback = {
            report: [to_feedback(report, one.name, one.names_to_hand_in) for one in assignments]
            for report in self.grades.reports
        }
        joined = {one: join_feedback(one, self.feedback[one]) for one in self.grades.listed}
        entries = {
            member: Entry(grade, for_member(grade, text) if report.is_group else text)
            for report, text in joined.items()
            for member, grade in report.members.items()
        }
        self.gradebook = fill(self.grades.sheet, entries)
        self.returns = pack_feedback(joined, self.course.roster)

    def __iter__(self) -> Iterator[Output]:
        """Yield the students' own files, and then those of the class, the gradebook last."""
        reports, settings, roster = self.grades.reports, self.course.settings, self.course.roster
        prefixes = prefixes_of(settings.problems)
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

        if roster:
            data = self.course.sections[0].file.read()
            yield output(ROSTERS[data.startswith(XLSX)], data)
        advice = self.gradebook.notices, self.decided.sheet.titles, self.decided.refused
        yield output(PAGE, render_page(self.course.assignments, reports, *advice, self.commands))
        gc.collect()  # Rendering takes the most memory, which the rest can then use again
        yield output(RETURNS, self.returns.data)

        gradebook = {"roster": bool(roster), "column": roster and roster.title}
        facts = {
            "layout": settings.layout,
            "settings": asdict(settings.flags),
            "passed_over": self.passed_over,
            "gradebook": gradebook,
        }
        for problem, prefix in prefixes.items():
            yield output(prefix + RESULTS, to_results(problem, reports, facts))
            yield output(prefix + GRADES, to_grades(rows_of(reports, problem)))
        if len(prefixes) > 1:
            yield output(SET, to_set(settings.problems, gradebook))
        yield self.gradebook_with_cells()

    def gradebook_with_cells(self) -> Output:
        sheet = self.grades.sheet
        cells = [
            Cell(
                Subject(report.student, member if report.is_group else None).names,
                sheet.key_cells(member),
                self.gradebook.cells.get(member, ""),
                list(map(checksum, comment_lines(self.gradebook.comments.get(member, "")))),
            )
            for report in self.grades.listed
            for member in report.members
        ]
        comments = "" if sheet.feedback is None else sheet.head[0][sheet.feedback]
        facts = {"column": sheet.title, "most": self.course.most, "comment_column": comments}
        return output(GRADEBOOK, self.gradebook.data, cells=cells, **facts)
