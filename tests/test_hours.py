"""hours/hours.py, run as a user runs it. To add a test, add a row to a table."""

import pytest

from public_cases import failed_calls, public_runs

SCRIPT = "hours/hours.py"
WEEKS = "Number of weeks taking CS50: "
WEEK_0 = "Week 0 HW Hours: "
WEEK_1 = "Week 1 HW Hours: "
CHOICE = "Enter T for total hours, A for average hours per week: "


@pytest.mark.parametrize(
    ("first", "second", "choice", "answer"),
    [
        (3, 4, "T", "7.0 hours"),
        (3, 4, "A", "3.5 hours"),
        (0, 168, "a", "84.0 hours"),
    ],
)
def test_two_weeks(run, first, second, choice, answer):
    result = run(SCRIPT, stdin=f"2\n{first}\n{second}\n{choice}\n")
    assert result.stdout == WEEKS + WEEK_0 + WEEK_1 + CHOICE + f"{answer}\n"
    assert (result.stderr, result.returncode) == ("", 0)


def test_asks_again_for_a_number_that_cannot_be(run):
    weeks = ["0", "-1", "two", "9" * 5000, "+2"]
    week_0 = ["-1", "169", "2.5", "168"]
    result = run(SCRIPT, stdin="\n".join([*weeks, *week_0, "0", "t"]) + "\n")
    assert result.stdout == WEEKS * 5 + WEEK_0 * 4 + WEEK_1 + CHOICE + "168.0 hours\n"
    assert (result.stderr, result.returncode) == ("", 0)


def test_takes_a_file_that_was_saved_on_windows(run):
    result = run(SCRIPT, stdin="1\r\n7\r\nt\r\n")
    assert result.stdout == WEEKS + WEEK_0 + CHOICE + "7.0 hours\n"
    assert (result.stderr, result.returncode) == ("", 0)


@pytest.mark.parametrize("stdin", ["x\n", "2\n1\n", "1\n1\nx\n"])
def test_stops_when_the_input_ends(run, stdin):
    result = run(SCRIPT, stdin=stdin)
    assert (result.stderr, result.returncode) == ("Error: no input\n", 1)


@pytest.mark.parametrize("case", public_runs("hours"))
def test_public_case(run, case):
    result = run(SCRIPT, stdin=case.stdin)
    assert result.stdout == case.stdout
    assert (result.stderr, result.returncode) == (case.stderr, case.returncode)


def test_public_cases_that_call_a_function():
    assert failed_calls("hours") == {}
