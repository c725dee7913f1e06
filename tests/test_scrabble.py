"""scrabble/scrabble.py, run as a user runs it. To add a test, add a row to a table."""

import pytest

from public_cases import failed_calls, public_runs

SCRIPT = "scrabble/scrabble.py"


@pytest.mark.parametrize(
    ("word1", "word2", "winner"),
    [
        ("quiz", "test", "Player 1 wins!"),  # 22 to 4
        ("tea", "jam", "Player 2 wins!"),  # 3 to 12
        ("Cat", "aCT!", "Tie!"),  # Capitals and punctuation change nothing
        ("éßı\u212aſ", "", "Tie!"),  # Only A to Z score
    ],
)
def test_names_the_winner(run, word1, word2, winner):
    result = run(SCRIPT, stdin=f"{word1}\n{word2}\n")
    assert result.stdout == f"Player 1: Player 2: {winner}\n"
    assert (result.stderr, result.returncode) == ("", 0)


@pytest.mark.parametrize("stdin", ["", "a\n"])
def test_stops_when_the_input_ends(run, stdin):
    result = run(SCRIPT, stdin=stdin)
    assert (result.stderr, result.returncode) == ("Error: no input\n", 1)


@pytest.mark.parametrize("case", public_runs("scrabble"))
def test_public_case(run, case):
    result = run(SCRIPT, stdin=case.stdin)
    assert result.stdout == case.stdout
    assert (result.stderr, result.returncode) == (case.stderr, case.returncode)


def test_public_cases_that_call_a_function():
    assert failed_calls("scrabble") == {}
