"""Rows go into results.json and come back the same."""

import json
from dataclasses import replace

import pytest

from support import ROOT, source, write
from week2.catalog import ASSIGNMENTS
from week2.classroom.grading.rows import Row, Settings, Student
from week2.classroom.outputs.results_file import RunFacts, read_results, write_results
from week2.engine.runner import Runner
from week2.explain.verdicts import check_directory

RUN = RunFacts("folders", Settings(None, False, 5), {})


def stored(script, folder):
    """Return the verdicts on script, and results.json with a row of them."""
    with Runner() as runner:
        problem = ASSIGNMENTS["hours"].problem
        verdicts = check_directory(problem, write(folder, {"hours.py": script}), runner)
    row = Row("graded", [], verdicts, student="ada", feedback_path="feedback/ada.txt")
    return verdicts, json.loads(
        write_results("hours", [Student("ada", rows={"hours": row})], RUN, None)
    )


def with_helper(body):
    guard = 'if __name__ == "__main__":'
    return source("hours").replace(guard, f"def calc_hours(*given):\n    {body}\n\n\n{guard}")


@pytest.mark.parametrize("has_facts", [True, False], ids=["new", "released"])
@pytest.mark.parametrize(
    "script",
    [with_helper("return 1 / 0"), with_helper("return 3.25"), "def f():\npass\n"],
    ids=["crash", "wrong", "syntax"],
)
def test_every_failure_reads_back_whole(script, has_facts, tmp_path):
    verdicts, results = stored(script, tmp_path)
    if not has_facts:
        del results["students"][0]["facts"]
    [ada] = read_results(json.dumps(results).encode(), "hours")

    def told(verdict):
        failure = verdict.failure
        failure = failure and replace(failure, seen=failure.seen or failure.rationale)
        return verdict.check.name, verdict.step, verdict.passed, verdict.points, failure

    assert ada.rows["hours"].failed
    assert list(map(told, ada.rows["hours"].verdicts)) == list(map(told, verdicts))


def test_a_crash_records_its_function_its_line_and_what_was_seen(tmp_path):
    script = with_helper("return 1 / 0")
    verdicts, _ = stored(script, tmp_path)
    failure = next(verdict.failure for verdict in verdicts if verdict.failure)
    assert failure.function == "calc_hours"
    assert set(failure.noted_lines) == {script.splitlines().index("    return 1 / 0") + 1}
    assert failure.seen == "crashed with an exception: ZeroDivisionError: division by zero"


def test_kept_rows_are_written_back_as_they_were():
    old = json.loads((ROOT / "tests/staff/released/1.0/graded/results.json").read_bytes())
    old["students"][1] |= {"score": 55, "remark": "a key of the teacher's own"}
    students = read_results(json.dumps(old).encode(), "hours")
    assert students[1].total.points == 55
    assert json.loads(write_results("hours", students, RUN, None))["students"] == old["students"]
