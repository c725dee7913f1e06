"""no-vowels/no-vowels.py, run as a user runs it. To add a test, add a row to a table."""

import pytest

from public_cases import failed_calls, public_runs

SCRIPT = "no-vowels/no-vowels.py"


@pytest.mark.parametrize(
    ("word", "replaced"),
    [
        ("education", "3duc6t10n"),
        ("rhythm", "rhythm"),
        ("AEIOUué", "AEIOUué"),  # Capitals, u and accented letters stay
        ("", ""),
    ],
)
def test_replaces_the_vowels(run, word, replaced):
    result = run(SCRIPT, word)
    assert result.stdout == f"{replaced}\n"
    assert (result.stderr, result.returncode) == ("", 0)


@pytest.mark.parametrize("args", [[], ["one", "too many"]])
def test_insists_on_one_word(run, args):
    result = run(SCRIPT, *args)
    assert result.stdout == "Usage: ./no-vowels word\n"
    assert (result.stderr, result.returncode) == ("", 1)


@pytest.mark.parametrize("case", public_runs("no-vowels"))
def test_public_case(run, case):
    result = run(SCRIPT, *case.args, stdin=case.stdin)
    assert result.stdout == case.stdout
    assert (result.stderr, result.returncode) == (case.stderr, case.returncode)


def test_public_cases_that_call_a_function():
    assert failed_calls("no-vowels") == {}
