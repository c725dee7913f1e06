"""The verdicts: right programs pass and wrong ones fail, in both modes of the runner."""

import json
from functools import reduce
from math import prod
from operator import xor
from string import ascii_uppercase

import pytest

from right_programs import RIGHT
from support import NAMES, edit, failed, public_cases, solve, source, verdicts, week2, write
from week2.authoring.drawing import add_private
from week2.catalog import ASSIGNMENTS
from week2.engine.judging.forbidden import find_forbidden
from week2.explain.report import total
from week2.model import Call, Calls, Check, Problem, Step, typed_lines

pytestmark = pytest.mark.usefixtures("no_causes")


@pytest.mark.parametrize("name", NAMES)
def test_right_programs_pass_public_and_private_cases(name, check):
    one, same, other = (add_private(ASSIGNMENTS[name], seed) for seed in ("fall", "fall", "spring"))
    assert one == same != other
    for text in [source(name), *RIGHT[name]]:
        results = check(name, text, problem=other)
        assert [verdict for verdict in results if not verdict.passed] == []
        assert total(results) == 100
        assert [verdict.points for verdict in results[:2]] == [0, 0]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("hours", RIGHT["hours"][0]),
        ("no-vowels", RIGHT["no-vowels"][0]),
        ("password", edit("password", "number and symbol", "digit and symbol")),
    ],
    ids=["no guard", "no cs50", "wrong"],
)
def test_both_modes_of_the_runner_agree(name, text, check):
    assert verdicts(name, text, fork=False) == check(name, text)


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_both_modes_agree_on_a_right_and_a_wrong_program_of_each(name, check):
    assignment = ASSIGNMENTS[name]
    for text in (RIGHT[name][0], assignment.commit(assignment.mistakes[0])):
        assert verdicts(name, text, fork=False) == check(name, text)


@pytest.mark.parametrize(
    ("name", "meant", "edits"),
    [
        ("scrabble", "player_2", ('"Player 2 wins!")', '"Player 2 wins!"); sys.exit(1)')),
        (
            "scrabble",
            "mixed_case",
            ("    score = 0", "    score = int(word.istitle() * (len(word) == 4))"),
        ),
        ("substitution", "length", ('print("Key must contain 26', 'raise OSError("26')),
        (
            "substitution",
            "repeats",
            ("capitals.count(letter) > 1", "sum(map(ord, capitals)) != 2015"),
        ),
        (
            "substitution",
            "repeats",
            ("capitals.count(letter) > 1", "sum(ord(c) ** 2 for c in capitals) != 157625"),
        ),
        ("readability", "words", ("len(text.split())", 'text.count(" ") + text[0].isalpha()')),
        ("readability", "words", ("len(text.split())", "len(text.split()) - (text[0] == '\"')")),
        ("readability", "words", ("len(text.split())", 'len(text.split()) - (text[0] == "\'")')),
        ("readability", "words", ("len(text.split())", 'text.count(" ") + text[0].isalnum()')),
        ("substitution", "repeats", ("capitals.count(letter) > 1", "capitals.count(letter) == 2")),
        ("hours", "average", ("total / weeks", "round(total / weeks, 2)")),
        ("hours", "asks_again", ('not in ["T", "A"]', 'not in "TA" or not output')),
        ("wordle", "guess_length", ("!= wordsize:", "!= wordsize or not guess.isalnum():")),
        ("wordle", "losses", ('f"The word was {choice}."', '"You won!", choice')),
        ("wordle", "losses", ("range(1, tries + 1)", "range(1, 7)")),
        ("wordle-classic", "board", ("guesses.copy()", "guesses")),
    ],
)
def test_a_wrong_program_fails_the_check_that_is_meant_for_it(name, meant, edits, check):
    assert meant in failed(check(name, edit(name, *edits)))


@pytest.mark.parametrize("first", [0, 1, ord("A"), ord("a")])
def test_no_arithmetic_on_a_key_finds_all_of_the_repeats(first):
    def sums(codes, powers):
        return [sum(code**power for code in codes) for power in range(1, powers + 1)]

    def codes_of(key):
        return [ord(letter) - ord("A") + first for letter in key.upper()]

    problem = add_private(ASSIGNMENTS["substitution"], "seed")
    for check in problem.steps[1].checks[2::2]:
        keys = [case.args[0] for case in check.cases]
        keys = [key for key in keys if len(key) == 26 and key.isalpha()]
        for digest in (
            lambda codes: sums(codes, 5),
            lambda codes: (sums(codes, 3), reduce(xor, codes)),
            lambda codes: (sums(codes, 2), prod(codes)),
        ):
            assert digest(codes_of(ascii_uppercase)) in [digest(codes_of(key)) for key in keys]


def test_the_keys_of_a_dictionary_keep_their_type(check):
    counts = Check("counts", "counts", 1, [Calls([Call("count", [], returns={25: 2})])])
    problem = Problem("cash.py", [Step("Count", [counts])])
    scripts = [f"def count(): return {{{key}: 2}}" for key in ("25", "'25'")]
    assert [total(check("", text, problem=problem)) for text in scripts] == [1, 0]


def test_the_weights_of_classic():
    steps = ASSIGNMENTS["wordle-classic"].problem.steps
    weights = [sum(check.points for check in step.checks) for step in steps]
    assert weights == [15, 15, 15, 25, 20, 10]


def test_a_program_fitted_to_the_public_cases_fails_the_private_ones(tmp_path, check):
    answers = {typed_lines(case.talk)[0]: case.talk[-1] for case in public_cases("readability")}
    fitted = f"print({answers!r}.get(input(), 'Grade 5'), end='')"
    assert failed(check("readability", fitted)) == []

    # With an open in it, the program is not experimented on
    write(tmp_path, {"readability.py": fitted + "\nopen"})
    stdout, _, status = week2(
        "check", "readability", tmp_path, "--private", "7", "--format", "gradescope"
    )
    tests = json.loads(stdout)["tests"]
    assert status == 1
    assert {(test["status"], test["visibility"]) for test in tests} == {
        ("passed", "visible"),
        ("failed", "after_published"),
    }
    assert [sum(test[key] for test in tests) for key in ("score", "max_score")] == [50, 100]


@pytest.mark.parametrize(
    ("name", "data"), [("wordle", "5.txt"), ("wordle-classic", "5.txt"), ("typing", "quotes.txt")]
)
def test_a_students_own_data_decides_nothing(name, data, check):
    assert total(check(name, source(name), {data: "\0"})) == 100


def test_time_outs_of_whole_runs_skip_only_whole_runs():
    problem = add_private(ASSIGNMENTS["scrabble"], "seed")
    results = verdicts(
        "scrabble", solve("scrabble", winner="while True: pass"), problem, timeout=0.2
    )
    assert [one.passed for one in results if one.step.startswith("1")] == [True] * 6
    assert [one.passed for one in results if one.step.startswith("2")] == [False] * 3 + [None]
    assert results[-1].failure.rationale == "skipped after three time-outs in a row"


def test_helper_checks_pass_after_three_runs_have_timed_out():
    results = verdicts("wordle", solve("wordle", argument="while True: pass"), timeout=0.2)
    assert failed(results) == ["arguments", "bad_sizes", "good_sizes"]
    assert total(results) == 13 + 24 + 13


@pytest.mark.parametrize(
    "args",
    [
        ["scrabble", "nowhere"],
        ["mario"],
        ["scrabble", "--timeout", "0"],
        ["hours", "--timeout", "nan"],
        ["hours", "--step", "3"],
    ],
)
def test_status_2_when_it_cannot_check(args, tmp_path):
    stdout, stderr, status = week2("check", *args, cwd=tmp_path)
    assert (stdout, "Error: " in stderr, status) == ("", True, 2)


@pytest.mark.parametrize(
    ("code", "line"),
    [
        ("sum += 1", None),
        ("sum = 0; print(sum)", None),
        ("sum = [\n    sum(row) for row in rows\n]", 2),
        ("sum = list(map(sum, rows))", 1),
        ("try:\n    import own\nexcept ImportError:\n    sum = len\nsum([])", None),
        ("try:\n    int('')\nexcept ValueError:\n    print(sum([]))\nsum = 1", 4),
        ("for row in rows:\n    sum = sum(row)", 2),
    ],
)
def test_a_forbidden_name_is_pythons_until_the_student_sets_it(code, line):
    failure = find_forbidden(Problem("a.py", [], forbids=["sum"]), {"a.py": code.encode()})
    assert (failure and failure.line) == line
