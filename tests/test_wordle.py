"""wordle/wordle.py, run as a user runs it. To add a test, add a row to a table."""

import pytest

from public_cases import failed_calls, public_runs

SCRIPT = "wordle/wordle.py"
WELCOME = "This is WORDLE50\nYou have 6 tries to guess the 5-letter word I'm thinking of\n"
PROMPT = "Input a 5-letter word: "


@pytest.mark.parametrize(
    ("secret", "guess", "shown"),
    [
        ("crane", "moist", "moist"),
        ("crane", "clamp", "[c]l[a]mp"),  # Without color, [c] is in the right place
        ("crane", "earth", "(e)(a)(r)th"),  # And (e) is elsewhere in the word
        ("kiosk", "éIsOx\r", "é[i](s)(o)x"),  # Capitals and a Windows line ending will do
    ],
)
def test_marks_a_guess(run, secret, guess, shown):
    result = run(SCRIPT, "5", stdin=f"{guess}\n{secret}\n", files={"5.txt": secret}, color=False)
    all_right = "".join(f"[{letter}]" for letter in secret)
    assert result.stdout == (
        f"{WELCOME}{PROMPT}Guess 1: {shown}\n{PROMPT}Guess 2: {all_right}\nYou won!\n"
    )
    assert (result.stderr, result.returncode) == ("", 0)


@pytest.mark.parametrize(
    ("guess", "row"),
    [
        ("mound", "[M] -O- (U) (N) -D-"),  # -O- is not in the word
        ("mamma", "[M] -A- -M- -M- -A-"),  # The secret has only one M
        ("M-o1éundy", "[M] -O- (U) (N) -D-"),  # Only the first five of A to Z are typed
    ],
)
def test_classic_marks_a_guess(run, guess, row):
    stdin = f"{guess}\nminus\n"
    result = run(SCRIPT, "--classic", stdin=stdin, files={"5.txt": "minus"}, color=False)
    screen = [line.strip() for line in result.stdout.splitlines()[-11:]]
    assert screen[:6] == [row, "[M] [I] [N] [U] [S]", *["_   _   _   _   _"] * 4]
    assert screen[-1] == "You win!!!!"
    assert (result.stderr, result.returncode) == ("", 0)


def test_daily_has_the_same_word_in_every_run(run):
    endings = [
        run(SCRIPT, "--daily", stdin="zzzzz\n" * 6).stdout.splitlines()[-1] for _ in range(3)
    ]
    assert endings[1].startswith("You lose!!!! The answer is ")
    assert endings[1] in [endings[0], endings[2]]  # Midnight may come between two of the runs


def test_classic_marks_the_keyboard(run):
    stdin = "mound\nminus\n"
    result = run(SCRIPT, "--classic", stdin=stdin, files={"5.txt": "minus"}, color=False)
    assert [line.strip() for line in result.stdout.splitlines()[-5:-1]] == [
        "",
        "Q   W   E   R   T   Y  [U] [I] -O-  P",
        "A  [S] -D-  F   G   H   J   K   L",
        "Enter  Z   X   C   V   B  [N] [M] Backspace",
    ]
    assert "\033" not in result.stdout


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["--classic", "5"], "Usage: ./wordle wordsize"),
        (["--daily", "5"], "Usage: ./wordle wordsize"),
        (["５"], "Error: wordsize must be either 5, 6, 7, or 8"),
    ],
)
def test_refuses_bad_arguments(run, args, message):
    result = run(SCRIPT, *args)
    assert result.stdout == f"{message}\n"
    assert (result.stderr, result.returncode) == ("", 1)


@pytest.mark.parametrize("flag", ["--help", "-h"])
def test_help_tells_of_the_sizes_and_classic(run, flag):
    result = run(SCRIPT, flag)
    assert "5, 6, 7 or 8" in result.stdout
    assert "--classic" in result.stdout
    assert "--daily" in result.stdout
    assert (result.stderr, result.returncode) == ("", 0)


@pytest.mark.parametrize("game", ["5", "--classic", "--daily"])
def test_stops_when_the_input_ends(run, game):
    result = run(SCRIPT, game, stdin="abc\n")
    assert (result.stderr, result.returncode) == ("Error: no input\n", 1)


@pytest.mark.parametrize("case", public_runs("wordle", "wordle-classic"))
def test_public_case(run, case):
    result = run(SCRIPT, *case.args, stdin=case.stdin, files=case.files)
    assert result.stdout == case.stdout
    assert (result.stderr, result.returncode) == (case.stderr, case.returncode)


def test_public_cases_that_call_a_function():
    assert failed_calls("wordle") == {}
    assert failed_calls("wordle-classic") == {}
