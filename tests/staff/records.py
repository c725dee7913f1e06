"""Made-up rows, for the tests of grouping and of the class page."""

from dataclasses import replace

from support import ROOT
from week2.classroom.grading.rows import Row, rows_of
from week2.classroom.outputs.page.problems import GradedProblem
from week2.classroom.outputs.results_file import read_results
from week2.model import Check, Failure, Verdict

STARTER = "# Count\n" + "".join(f"given_{number} = {number}\n" for number in range(40)) + "pass\n"
FINISHED = STARTER.replace("pass\n", "# BEGIN SOLUTION count\nprint(1)\n# END SOLUTION\n")


def check(name, step=1, most=10):
    return Verdict(Check(name, f"does {name}", most, []), f"{step}. Part")


def failure(name, step=1, points=0, actual="0", context="input: 1", **fields):
    usual = Failure("printed the wrong output", "", (context,), ("> 1",), (f"> {actual}",))
    fields = {"id": "wrong_output", "credit": points / 10} | fields
    return replace(check(name, step), failure=replace(usual, **fields))


def record(name, *verdicts, script=None, note="", **fields):
    """Return a student's row. Script is the text or the bytes of their code."""
    row = Row("graded", [note], list(verdicts), student=name, feedback_path=f"feedback/{name}.txt")
    if script is not None:
        row.code = script.encode() if isinstance(script, str) else script
        row.code_path = f"code/{name}/count.py"
    return replace(row, **fields)


def sheet(*rows, name="count"):
    return GradedProblem(name, "count.py", STARTER, FINISHED, rows)


def released_rows():
    stored = (ROOT / "tests/staff/released/1.0/graded/results.json").read_bytes()
    return rows_of(read_results(stored, "hours"), "hours")
