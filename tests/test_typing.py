"""typing/typing_game.py, run as a user runs it. To add a test, add a row to a table."""

import re

import pytest

from public_cases import failed_calls, public_runs

SCRIPT = "typing/typing_game.py"
MENU = "Measure [A]ccuracy, [T]ime, [B]oth, or [Q]uit: "


@pytest.mark.parametrize(
    ("typed", "correct", "errors", "missed"),
    [
        ("Pack my red box.", "4 of 4 words (100.0%)", "0 of 4 words (0.0%)", []),
        (
            "Pack my rad box.",
            "3 of 4 words (75.0%)",
            "1 of 4 words (25.0%)",
            ['Missed word 3: typed "rad" for "red"'],
        ),
        (
            "Pack my¨ red box.",  # A lone accent is no space
            "3 of 4 words (75.0%)",
            "1 of 4 words (25.0%)",
            ['Missed word 2: typed "my¨" for "my"'],
        ),
        (
            "pack my red box",  # Capitals and punctuation count
            "2 of 4 words (50.0%)",
            "2 of 4 words (50.0%)",
            ['Missed word 1: typed "pack" for "Pack"', 'Missed word 4: typed "box" for "box."'],
        ),
    ],
)
def test_reports_the_accuracy(run, typed, correct, errors, missed):
    result = run(SCRIPT, stdin=f"A\n{typed}\nQ\n", files={"quotes.txt": "Pack my red box."})
    report = "\n".join([f"Correct: {correct}", f"Errors: {errors}", *missed])
    assert f"Pack my red box.\n> \n{report}\nScore: " in result.stdout
    assert (result.stderr, result.returncode) == ("", 0)


@pytest.mark.parametrize(
    ("args", "rounds", "bell"), [([], 3, "\a"), (["--level=3", "--quiet"], 1, "")]
)
def test_clearing_level_3_ends_the_game(run, args, rounds, bell):
    stdin = "\nGo on.\n" * 3
    result = run(SCRIPT, "--quotes", "own.txt", *args, stdin=stdin, files={"own.txt": "Go on."})
    assert result.stdout.count("Speed: ") == result.stdout.count("Correct: 2 of 2") == rounds
    assert result.stdout.endswith(
        "Congratulations!\n****************\nYou cleared the last level.\n" + bell
    )
    assert result.returncode == 0


@pytest.mark.parametrize("args", [["--level", "4"], ["--fast"], ["--quotes"], ["extra"]])
def test_refuses_bad_options(run, args):
    result = run(SCRIPT, *args)
    assert "usage: " in result.stderr
    assert (result.stdout, result.returncode) == ("", 2)


def test_help_explains_each_option(run):
    result = run(SCRIPT, "--help")
    explained = re.findall(r"(?m)^  (--[\w-]+) .*  \w", result.stdout)
    assert set(explained) == {"--quotes", "--level", "--no-backspace", "--quiet"}
    assert result.stdout.startswith("usage: ")
    assert (result.stderr, result.returncode) == ("", 0)


def test_the_menu_asks_again_and_ends_with_the_input(run):
    result = run(SCRIPT, stdin="x\nab\n")
    assert result.stdout.endswith("\n\n" + MENU * 3)
    assert (result.stderr, result.returncode) == ("", 0)


def test_stops_when_the_input_ends_in_a_round(run):
    result = run(SCRIPT, stdin="b\n")
    assert (result.stderr, result.returncode) == ("Error: no input\n", 1)


def without_times(stdout):
    """Return stdout with 0.0 for each time and speed, as those differ from run to run."""
    return re.sub(r"(Time: |Speed: |minute \()\d+\.\d", r"\g<1>0.0", stdout)


@pytest.mark.parametrize("case", public_runs("typing"))
def test_public_case(run, case):
    result = run(SCRIPT, *case.args, stdin=case.stdin, files=case.files)
    assert without_times(result.stdout) == case.stdout
    assert (result.stderr, result.returncode) == (case.stderr, case.returncode)


def test_public_cases_that_call_a_function():
    assert failed_calls("typing") == {}
