"""readability/readability.py, run as a user runs it. To add a test, add a row to a table."""

import pytest

from public_cases import public_runs

SCRIPT = "readability/readability.py"


@pytest.mark.parametrize(
    ("text", "grade"),
    [
        ("We go up. We go on.", "Before Grade 1"),  # 12 letters, 6 words, 2 sentences: -13.9
        ("Our garden grows beans and sweet peas.", "Grade 6"),  # 31, 7 and 1: 6.01
        ("Seven brave otters swam. Water fell! Rivers roared?", "Grade 3"),  # 41, 8 and 3: 3.24
        ("Photosynthesis transforms sunlight.", "Grade 16+"),  # 32, 3 and 1: 37.1
        ("  Hello\téééé\u212a  ", "Before Grade 1"),  # Only A to Z are letters
        ("Hello\nSecond line.", "Grade 14"),  # Only the first line is read
    ],
)
def test_prints_the_grade(run, text, grade):
    result = run(SCRIPT, stdin=f"{text}\n")
    assert result.stdout == f"Text: {grade}\n"
    assert (result.stderr, result.returncode) == ("", 0)


@pytest.mark.parametrize(
    ("letters", "words", "sentences", "grade"),
    [
        (40, 8, 3, "Grade 3"),  # Exactly 2.5
        (125, 26, 7, "Grade 5"),  # Exactly 4.5
        (25, 9, 0, "Grade 1"),  # 0.53
        (16, 3, 0, "Grade 16+"),  # 15.56
    ],
)
def test_rounds_a_half_up(run, letters, words, sentences, grade):
    text = " ".join(["a"] * words) + "a" * (letters - words) + "." * sentences
    result = run(SCRIPT, stdin=f"{text}\n")
    assert result.stdout == f"Text: {grade}\n"
    assert (result.stderr, result.returncode) == ("", 0)


def test_refuses_a_text_with_no_words(run):
    result = run(SCRIPT, stdin=" \t \n")
    assert result.stdout == "Text: Error: the text has no words\n"
    assert (result.stderr, result.returncode) == ("", 1)


def test_stops_when_the_input_ends(run):
    result = run(SCRIPT, stdin="")
    assert (result.stderr, result.returncode) == ("Error: no input\n", 1)


@pytest.mark.parametrize("case", public_runs("readability"))
def test_public_case(run, case):
    result = run(SCRIPT, stdin=case.stdin)
    assert result.stdout == case.stdout
    assert (result.stderr, result.returncode) == (case.stderr, case.returncode)
