"""substitution/substitution.py, run as a user runs it. To add a test, add a row to a table."""

import pytest

from public_cases import public_runs

SCRIPT = "substitution/substitution.py"
KEY = "YTNSHKVEFXRBAUQZCLWDMIPGJO"  # A becomes Y, B becomes T, and so on


@pytest.mark.parametrize(
    ("key", "plaintext", "ciphertext"),
    [
        (KEY, "Bad cab, 42!", "Tys nyt, 42!"),
        (KEY.lower(), "Bad", "Tys"),  # The case of the key does not matter
        (KEY, "é\u212aßa", "é\u212aßy"),  # Only A to Z change
        (KEY, "Hello\r", "Ehbbq"),  # A line from a file that was saved on Windows
    ],
)
def test_encrypts(run, key, plaintext, ciphertext):
    result = run(SCRIPT, key, stdin=f"{plaintext}\n")
    assert result.stdout == f"plaintext:  ciphertext: {ciphertext}\n"
    assert (result.stderr, result.returncode) == ("", 0)


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ([], "Usage: ./substitution key"),
        (["YTN"], "Key must contain 26 characters."),
        ([KEY.replace("O", "y")], "Key must not contain repeated letters."),
        ([KEY.replace("K", "\u212a")], "Key must contain only letters."),  # The kelvin sign
        ([KEY.replace("I", "ı")], "Key must contain only letters."),
    ],
)
def test_refuses_a_bad_key(run, args, message):
    result = run(SCRIPT, *args)
    assert result.stdout == f"{message}\n"
    assert (result.stderr, result.returncode) == ("", 1)


def test_stops_when_the_input_ends(run):
    result = run(SCRIPT, KEY, stdin="")
    assert (result.stderr, result.returncode) == ("Error: no input\n", 1)


@pytest.mark.parametrize("case", public_runs("substitution"))
def test_public_case(run, case):
    result = run(SCRIPT, *case.args, stdin=case.stdin)
    assert result.stdout == case.stdout
    assert (result.stderr, result.returncode) == (case.stderr, case.returncode)
