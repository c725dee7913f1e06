"""A teacher with two tiny assignments, and the downloads that each layout would give her."""

from pathlib import Path
from typing import NamedTuple

from classroom.downloads import grade, records, table, zipped
from support import write

LAYOUTS = ["canvas", "blackboard", "brightspace", "gradescope", "moodle", "folders", "flat"]
TIMED, UNTIMED = LAYOUTS[:4], LAYOUTS[4:]
SCORES = [0, 3, 7, 10]

FINISHED = """\
def NAME_of(points):
    # BEGIN SOLUTION all
    return True
    # END SOLUTION
"""
PUBLIC = """\
from week2.model import Call, Calls, Check, Problem, Step, Todo

CHECKS = [
    Check(name, f"earns {points}", points, [Calls([Call("NAME_of", [points], returns=True)])])
    for name, points in [("small", 3), ("large", 7)]
]
PROBLEM = Problem("NAME.py", [Step("All", CHECKS)], todos={"all": Todo([1], "Return True.")})
"""
PRIVATE = """\
from week2.model import Call, Calls


def draw_cases(source):
    return [[Calls([Call("NAME_of", [7], returns=True)])]]
"""


class Pupil(NamedTuple):
    first: str
    last: str
    number: int

    @property
    def name(self):
        return f"{self.first} {self.last}"

    @property
    def user(self):
        return f"{self.first[0]}{self.last}{self.number}".lower()


ADA, BO, CY = Pupil("Ada", "King", 101), Pupil("Bo", "Li", 102), Pupil("Cy", "Wu", 103)


def work(score, mark="", problem="alpha"):
    """Return a script that earns one of the SCORES."""
    earned = {0: [], 3: [3], 7: [7], 10: [3, 7]}[score]
    return f"def {problem}_of(points):\n    return points in {earned}  # {mark}\n"


def download(layout, *uploads, shift=0):
    """Return the files of a download. An upload is a pupil, a time under 600, and her files.

    Shift is added to Moodle's numbers, which differ from one assignment to the next.
    """
    files, metadata = {}, ""
    for pupil, time, own in uploads:
        first, last, number = pupil
        hour, minute = 9 + time // 60, f"{time % 60:02}"
        serial = 9000 + 200 * time + number
        clock = f"{(hour - 1) % 12 + 1}{minute} {'AM' if hour < 12 else 'PM'}"
        start = {
            "canvas": f"{last}{first}_{number}_{serial}_".lower(),
            "blackboard": f"PS_{pupil.user}_attempt_2026-10-01-{hour:02}-{minute}-00_",
            "brightspace": f"{number}-77 - {pupil.name} - Oct 1, 2026 {clock} - ",
            "gradescope": f"submission_{serial}/",
            "moodle": f"{pupil.name}_{number + shift}_assignsubmission_file/",
            "folders": f"{pupil.name}/",
        }.get(layout)
        if start:
            files |= {start + name: text for name, text in own.items()}
        else:
            files[f"{pupil.name}.zip"] = zipped(own)
        metadata += f"submission_{serial}:\n  :submitters:\n  - :name: {pupil.name}\n"
        metadata += f"    :sid: {number}\n    :email: {pupil.user}@example.edu\n"
    return files | ({"submission_metadata.yml": metadata} if layout == "gradescope" else {})


def roster(layout, *pupils):
    """Return the sheet that goes with a layout. The column Work is out of 20."""
    head, row = {
        "canvas": (
            "Student,ID,Section,Work (71)\nPoints Possible,,,20",
            '"{0.last}, {0.first}",{0.number},A,',
        ),
        "blackboard": (
            "Last Name,First Name,Username,Student ID,Work [Total Pts: 20 Score] |71",
            "{0.last},{0.first},{0.user},{0.number},",
        ),
        "brightspace": (
            "OrgDefinedId,Last Name,First Name,Work Points Grade <Numeric MaxPoints:20>",
            "#{0.number},{0.last},{0.first},",
        ),
        "moodle": (
            "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)",
            "Participant {0.number},{0.name},,20,-",
        ),
    }.get(layout, ("student,id,score,max_score", "{0.name},{0.number},,20"))
    return "\n".join([head, *map(row.format, pupils)]) + "\n"


def write_assignments(folder):
    for name in ("alpha", "beta"):
        texts = {f"{name}.py": FINISHED, "public.py": PUBLIC, "private.py": PRIVATE}
        texts["README.md"] = "# NAME\n\n1. **All** (10 points). Finish `NAME_of`.\n"
        write(folder / name, {file: text.replace("NAME", name) for file, text in texts.items()})
    return folder


class Course:
    """Runs week2 grade into the folder out, from the current folder."""

    def __init__(self, assignments, capsys):
        self.assignments, self.capsys = assignments, capsys
        self.problems, self.out = ["alpha"], Path("out")

    def save(self, **downloads):
        write(Path(), {f"{name}.zip": zipped(files) for name, files in downloads.items()})

    def enrol(self, sheet):
        """Write a roster, and return the flags that give it."""
        write(Path(), {"roster.csv": sheet})
        return ["--roster=roster.csv", *(["--column=Work"] if "Work" in sheet else [])]

    def grade(self, *args):
        """Return each student's points on all problems together, if any work was graded."""
        problems = ",".join(str(self.assignments / name) for name in self.problems)
        grade(problems, *args, "--out", self.out, "--jobs=1")
        self.said = self.capsys.readouterr().out
        points = {}
        for problem in self.problems:
            for name, row in self.rows(problem).items():
                if row["status"] == "graded":
                    points[name] = points.get(name, 0) + row["score"]
        return points

    def points(self, *args):
        """Return the points alone, in the order of the students' names."""
        return list(self.grade(*args).values())

    def folder_of(self, problem):
        return self.out / problem if len(self.problems) > 1 else self.out

    def rows(self, problem="alpha"):
        return records(self.folder_of(problem))

    def gradebook(self):
        return table(self.out / "gradebook.csv")
