"""A hint shows what a program did, with no rule about its mistake."""

import textwrap
from dataclasses import replace

import pytest

from support import edit, solve
from week2.catalog import ASSIGNMENTS
from week2.explain.report import to_text
from week2.explain.showing.hints import difference
from week2.explain.showing.shrinking import smaller
from week2.model import Call, Calls, Check, Problem, Step

# A teacher's own exercise: how many readings lie below a limit
SOLUTION = "def below(limit, readings):\n    return sum(one < limit for one in readings)\n"
CALLS = [
    Call("below", (5, [9, 1, 5, 7, 2, 8]), 2),
    Call("below", (0, [4, 6, 3]), 0),
    Call("below", (7, [7, 1, 2, 9]), 2),
    Call("below", (7, []), 0),
]
CHECK = Check("below", "counts", 10, [Calls([call]) for call in CALLS])
PROBLEM = Problem("below.py", [Step("Count", [CHECK])], solution=SOLUTION)


@pytest.fixture
def failure_of(check):
    def first(body, problem=PROBLEM):
        text = "def below(limit, readings):\n" + textwrap.indent(textwrap.dedent(body[1:]), "    ")
        return check("", text, problem=problem)[-1].failure

    return first


TWO_FAULTS = """
    count = 0
    for one in readings:
        if one <= limit:
            count += 2
    return count // 2 if count < 9 else 0"""


def test_the_smallest_input_and_the_condition_with_its_values(failure_of):
    assert failure_of(TWO_FAULTS).hint.split("\n") == [
        "A smaller input fails too: `below(7, [7])` gives 1 instead of 0.",
        "The result is 1 too high.",
        "Line 6 returned 1: `count // 2 if count < 9 else 0` was `2 // 2 if 2 < 9 else 0`.",
    ]


def test_the_whole_account_comes_only_with_all(check):
    text = "def below(limit, readings):\n    count = len(readings)\n    return count"
    results = check("", text, problem=PROBLEM)
    account = (
        "what your lines did:\n"
        "      Line 2 set `count` to 1: `len(readings)` was `len([4])`.\n"
        "      Line 3 returned 1."
    )
    assert account in to_text(results, everything=True)
    assert "what your lines did" not in to_text(results)


def test_a_long_account_keeps_its_first_and_last_ten_lines(failure_of):
    lines = failure_of("\nfor n in range(50):\n    pass\nreturn 99").account.split("\n")
    assert lines[:11] == [*(f"Line 2 set `n` to {n}." for n in range(10)), "..."]
    assert lines[-3] == "Line 2 set `n` to 49."
    assert (len(lines), lines[-1]) == (21, "Line 4 returned 99.")


def test_without_the_solution_the_smallest_public_case_is_shown(failure_of):
    failure = failure_of(TWO_FAULTS, replace(PROBLEM, solution=""))
    assert failure.hint.startswith("A smaller input fails too: `below(7, [7, 1, 2, 9])` gives 3")


@pytest.mark.parametrize(
    ("body", "told"),
    [
        (
            """
            for one in readings:
                count = sum(other < limit for other in readings)
            return count""",
            "The loop on line 2 never ran: `readings` was [].",
        ),
        (
            """
            if readings:
                return sum(one < limit for one in readings)""",
            "below came to its end without a `return`",
        ),
        (
            """
            if len(readings) >= 0:
                return len(readings)
            return 0""",
            "`len(readings) >= 0` was `1 >= 0`, which is True.",
        ),
        (
            """
            last = len(readings)
            return readings[last]""",
            "`readings` was [9, 1, 5, 7, 2, 8] and `last` was 6.",
        ),
    ],
    ids=["no turns", "no return", "always true", "a crash's values"],
)
def test_what_the_program_did(body, told, failure_of):
    assert told in failure_of(body).hint


@pytest.mark.parametrize(
    ("code", "told"),
    [
        ("if limit == 4 or 5:\n    count = 7", "Line 3 has `5` on its own after `or`"),
        ("for one in readings:\n    count =+ 1", "Line 4 has `=+`"),
        ("sorted(readings)", "Line 3 works out `sorted(readings)` and throws it away"),
        ("for one in readings:\n    return one", "Line 4 returns from inside the loop"),
    ],
)
def test_a_classic_is_named_beside_another_fault(code, told, failure_of):
    assert told in failure_of(f"\ncount = 100\n{code}\nreturn count * 3 + 50").hint


def test_watching_changes_nothing(failure_of):
    body = """
        rest = iter(readings)
        if sum(rest) > 0 and readings.pop():
            return len(readings) + 10
        return 0"""
    assert "Line 4 returned 10: `len(readings) + 10` was `0 + 10`." in failure_of(body).hint


def test_an_endless_loop_is_placed_at_the_loop(check, runner, monkeypatch):
    monkeypatch.setattr(runner, "timeout", 0.3)
    text = "def below(limit, readings):\n  while readings:\n    for one in [1]:\n      pass"
    failure = check("", text, problem=PROBLEM)[-1].failure
    assert (failure.line, failure.rationale) == (
        2,
        "timed out, still running at line 2 of below.py",
    )


@pytest.mark.parametrize(
    ("wanted", "got", "told"),
    [
        ([1, 2, 3], [2, 1, 3], "has the right items, in the wrong order"),
        ([1, 2, 3], [3, 2, 1], "has the right items, in reverse order"),
        ([1, 2, 3], [1, 2], "has 1 item too few: 3 is missing"),
        ([1, 2], [1, 2, 1], "has 1 item too many, such as 1"),
        ([1, 2], (1, 2), "is a tuple, but it should be a list"),
        ([1, 2], [1, 5], "has 5 instead of 2 at index 1"),
        (4, 3, "is 1 too low"),
        ("Grade 3", "Grade 4", ""),
        ("Team 2 won", "Team won", "is missing '2'"),
        ("Hi", "hi", "differs only in capitals and lowercase"),
    ],
)
def test_how_a_result_differs(wanted, got, told):
    assert difference(wanted, got) == told


def test_a_length_shrinks_with_its_list():
    candidates = list(smaller(([1, 2, 3], 3, "A")))
    assert ([1, 2], 2, "A") in candidates
    assert all(0 < len(hours) == weeks and letter == "A" for hours, weeks, letter in candidates)


def test_a_line_that_adds_nothing_to_a_sum_is_told(failure_of):
    hint = failure_of("\ncount = 0\ncount += [0, 0][limit % 2]\nreturn count").hint
    assert "Line 3 left `count` at 0" in hint


def first_failure(results):
    return next(one.failure for one in results if one.failure and one.failure.id != "knock_on")


def test_the_first_quantity_that_differs(check):
    text = edit("readability", "len(text.split())", 'text.count(" ")', 'text.count(".") + ', "")
    hint = first_failure(check("readability", text)).hint
    assert "The number of words here is 8, but your `words` ended at 7." in hint


def test_a_count_that_is_finished_later_is_not_blamed(check):
    code = """
        text = ask("Text: ")
        letters, words, sentences = sum(map(str.isalpha, text)), text.count(" "), text.count(".")
        print("Grade", round(5.88 * letters / (words + 1) - 29.6 * sentences / (words + 1)))"""
    text = "def main():" + code + "\nask = input\nmain()"
    assert "The number of" not in first_failure(check("readability", text)).hint


def test_given_code_is_not_blamed_for_a_value_that_it_was_handed(check):
    text = solve("wordle", wordsize="wordsize = sys.argv[1]  #!")
    lines = text.split("\n")
    failures = [one.failure for one in check("wordle", text) if one.failure]
    assert {lines[one.line - 1].strip() for one in failures if one.line} == {
        "wordsize = sys.argv[1]  #!"
    }


def test_of_several_tests_only_the_one_that_should_refuse_is_told(check):
    text = edit("substitution", "capitals.count(letter) > 1", "capitals.count(letter) > 9")
    problem = replace(ASSIGNMENTS["substitution"].problem, known_mistakes=())
    [line] = first_failure(check("", text, problem=problem)).hint.split("\n")
    assert line.endswith("`capitals.count(letter) > 9` was `2 > 9`, which is False.")


def test_a_flag_is_followed_to_the_test_that_never_set_it(check):
    text = edit("password", "string.punctuation", '"~"')
    assert "`character in '~'` was" in first_failure(check("password", text)).hint


def test_a_line_that_changed_nothing_is_not_told(failure_of):
    hint = failure_of("\ncount = limit + 50\ncount = max(count, 0)\nreturn count").hint
    assert "Line 2 set `count`" in hint
    assert "Line 3" not in hint


def test_nothing_follows_a_loop_that_never_ran(failure_of):
    body = """
        count = 0
        for one in readings[9:]:
            count += one < limit
        if limit >= 0:
            return count"""
    assert failure_of(body).hint.split("\n")[-1].startswith("The loop on line 3 never ran")


def test_a_loop_that_stops_asking_too_soon_is_shown(check):
    text = textwrap.dedent("""
        def get_guess(wordsize):
            guess = ""
            while len(guess) < wordsize:
                guess = input(f"Input a {wordsize}-letter word: ")
            return guess""")
    hint = first_failure(check("wordle", text, step=3)).hint
    assert hint == "The loop on line 4 ended: `len(guess) < wordsize` was `6 < 5`."


@pytest.mark.parametrize("kind", ["list", "tuple"])
def test_a_printed_list_or_tuple_is_said_to_be_one(kind, check):
    text = f"import sys\nletters = {kind}(sys.argv[1])\nprint(letters)"
    hint = check("no-vowels", text, step=3)[-1].failure.hint
    assert f"The output has a {kind}, with brackets, in place of text.\nLine 3 printed" in hint


def test_a_parameter_is_called_by_its_name(check):
    text = "def check_word(guess, wordsize, status, choice):\n    return 10"
    rationale = first_failure(check("wordle", text, step=5)).rationale
    assert rationale == "check_word put the wrong values in `status`"


def test_a_test_that_was_once_true_is_not_false_every_time(failure_of):
    body = """
        for one in [1, 2, 3]:
            if one == 1:
                if limit > 99:
                    return 0"""
    hint = failure_of(body).hint
    assert "`limit > 99`" in hint
    assert "every time" not in hint
    assert "None of" not in hint


def test_a_flag_that_was_set_on_one_turn_is_not_said_never_to_be_set(failure_of):
    body = """
        for one in [1, 2, 3]:
            if one == 1:
                count = 50
        return count"""
    assert "every time" not in failure_of(body).hint


def test_a_loop_on_one_line_is_not_said_never_to_run(failure_of):
    body = """
        count = 50
        for one in [1, 2]: count = 50
        return count"""
    assert "never ran" not in failure_of(body).hint


def test_a_long_string_that_grew_is_not_said_to_stay_as_it_was(failure_of):
    body = """
        marks = "x" * 90
        marks += "y" * limit
        return len(marks)"""
    assert "left `marks`" not in failure_of(body).hint


def test_the_range_of_a_loop_is_told(failure_of):
    body = """
        count = 0
        for i in range(0, len(readings) + limit):
            count += i
        return count"""
    problem = replace(PROBLEM, steps=[Step("Count", [replace(CHECK, cases=[Calls(CALLS[:1])])])])
    hint = failure_of(body, replace(problem, solution="")).hint
    assert hint.split("\n")[1:] == [
        "In the loop on line 3, `range(0, len(readings) + limit)` was `range(0, 6 + 5)`.",
        "Line 4 ran 11 times, and last changed `count` from 45 to 55.",
    ]


def test_a_growing_string_is_shown_where_it_first_goes_wrong(check):
    text = textwrap.dedent("""
        def swap(word):
            new = ""
            for letter in word:
                new += {"a": "e"}.get(letter, letter)
            return new""")
    cases = [Calls([Call("swap", ("scale",), "scola")])]
    problem = Problem("swap.py", [Step("Swap", [Check("swap", "swaps", 1, cases)])])
    hint = check("", text, problem=problem)[-1].failure.hint
    assert hint.startswith("Line 5 changed `new` from 'sc' to 'sce': ")


def test_like_tests_that_were_all_false_share_a_sentence(check):
    text = edit("scrabble", "score2 > score1", "score2 > score1 + 9")
    hint = first_failure(check("scrabble", text)).hint
    assert "`score1 > score2` and `score2 > score1 + 9` were False when `score1` was" in hint
