"""A teacher with a tiny real assignment, who grades into the folder out."""

import shutil
from pathlib import Path

from classroom.downloads import grade, table
from support import write

OUT = Path("out")
PUBLIC = """\
from week2.model import Call, Calls, Check, Problem, Step, Todo

CHECKS = [
    Check(f"has{n}", f"has {n}", 25, [Calls([Call("has", [n], returns=True)])]) for n in range(4)
]
PROBLEM = Problem("NAME.py", [Step("Quarters", CHECKS)], todos={"has": Todo([1], "Answer.")})
"""
SOLUTION = """\
def has(n):
    # BEGIN SOLUTION has
    return n < 4
    # END SOLUTION
"""
PRIVATE = """\
def draw_cases(source):
    return [[source.answer("has", [(source.randint(100, 999),)])]]
"""
ROSTER = """\
Student,ID,SIS Login ID,Section,Tiny (7)
Points Possible,,,,20
"Ames, Kai",1,kames,A,
"Ek, Bo",2,bek,A,
"Wu, Flo",3,fwu,A,
"""


def earning(quarters, first=""):
    """Return a script that passes so many of the four checks."""
    return f"{first}\n\ndef has(n):\n    return n < {quarters}\n"


CLASS = {"ameskai_1_901_tiny.py": earning(4), "ekbo_2_902_tiny.py": earning(2)}


def set_up(folder):
    for name in ("tiny", "small"):
        files = {
            "public.py": PUBLIC.replace("NAME", name),
            "private.py": PRIVATE,
            f"{name}.py": SOLUTION,
            "README.md": f"# {name}\n",
        }
        write(folder / name, files)
    return write(folder, {"roster.csv": ROSTER})


def run(files=None, *flags, problem="./tiny"):
    """Grade a download of files or, with none, what the folder holds."""
    if files:
        shutil.rmtree("class", ignore_errors=True)
        write(Path("class"), files)
    grade(problem, *["class"] * bool(files), "--out", OUT, "--jobs=1", "--no-strict", *flags)


def cells():
    """Return the grades in a gradebook for Canvas, by id."""
    return {row[1]: row[-1] for row in table(OUT / "gradebook.csv")[2:] if row[-1]}


def decide(rows):
    write(OUT, {"decisions.csv": f"student,score,comment\n{rows}"})


def decisions():
    """Return each row's student, score and comment."""
    return [[*row[:2], row[-1]] for row in table(OUT / "decisions.csv")[1:]]


def change(name, old, new):
    data = (OUT / name).read_bytes()
    assert old.encode() in data
    write(OUT, {name: data.replace(old.encode(), new.encode())})


def append(name, text, encoding="utf-8"):
    write(OUT, {name: (read(name) + text).encode(encoding)})


def read(name):
    return (OUT / name).read_text(encoding="utf-8")
