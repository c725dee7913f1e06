"""password/password.py, run as a user runs it. To add a test, add a row to a table."""

import pytest

from public_cases import failed_calls, public_runs

SCRIPT = "password/password.py"
VALID = "Your password is valid!"
NEEDS = "Your password needs at least one uppercase letter, lowercase letter, number and symbol!"


@pytest.mark.parametrize(
    ("password", "answer"),
    [
        ("aB3!", VALID),
        ("aB3 ", NEEDS),  # A space is no symbol
        ("aB3¿", NEEDS),  # Nor is punctuation outside ASCII
        ("éB3!", NEEDS),  # No letter from a to z
        ("a\u212a3!", NEEDS),  # The kelvin sign is no capital
        ("aB３!", NEEDS),  # No digit from 0 to 9
    ],
)
def test_judges_the_password(run, password, answer):
    result = run(SCRIPT, stdin=f"{password}\n")
    assert result.stdout == f"Enter your password: {answer}\n"
    assert (result.stderr, result.returncode) == ("", 0)


def test_stops_when_the_input_ends(run):
    result = run(SCRIPT, stdin="")
    assert (result.stderr, result.returncode) == ("Error: no input\n", 1)


@pytest.mark.parametrize("case", public_runs("password"))
def test_public_case(run, case):
    result = run(SCRIPT, stdin=case.stdin)
    assert result.stdout == case.stdout
    assert (result.stderr, result.returncode) == (case.stderr, case.returncode)


def test_public_cases_that_call_a_function():
    assert failed_calls("password") == {}
