"""Scores that a teacher can defend."""

from itertools import combinations

import pytest

from support import edit, failed, solve
from week2.explain.output.report import total
from week2.model import Answer, Check, Problem, Run, Step, Typed

pytestmark = pytest.mark.usefixtures("no_causes")

GRADE = 'print(f"Grade {grade}")'
CIPHER = 'print(f"ciphertext: {ciphertext}")'
WORD = "print(replace(sys.argv[1]))"


@pytest.mark.parametrize(
    ("name", "edits", "score"),
    [
        ("readability", ('"Grade ', '"Grade  ', "Before Grade", "Before  Grade"), 90),
        ("readability", ('"Grade ', '"Grade: ', "Before Grade", "before grade"), 90),
        (
            "readability",
            ("    print_grade(grade)", "    print(letters, index)\n    print_grade(grade)"),
            90,
        ),
        ("substitution", ("plaintext:  ", "Your text? "), 50 + 45),
        ("substitution", ("ciphertext: {ciphertext}", "CIPHERTEXT = '{ciphertext}'"), 50 + 45),
        ("scrabble", ("wins!", "Wins", "Tie!", "tie."), 60 + 36),
        ("no-vowels", (WORD, f"print(sys.argv[1]); {WORD}"), 80 + 18),
        ("wordle-classic", ("win!!!!", "win!", "lose!!!!", "lose."), 90 + 9),
    ],
)
def test_a_right_answer_badly_presented_fails_and_earns_nine_tenths(name, edits, score, check):
    results = check(name, edit(name, *edits))
    assert total(results) == score
    assert {one.passed for one in results if one.points < one.check.points} == {False}
    strictly = check(name, edit(name, *edits), strict=True)
    assert total(strictly) == sum(one.points for one in results if one.passed) < score


@pytest.mark.parametrize(
    ("name", "meant", "edits"),
    [
        ("readability", "highest", ("Grade 16+", "Grade 16")),
        ("readability", "plain_texts", ("Grade {grade}", "Grade {grade}+")),
        ("readability", "plain_texts", ("Grade {grade}", "Grade -{grade}")),
        ("readability", "plain_texts", ("Grade {grade}", "Grade {grade}.5")),
        ("readability", "plain_texts", ("Grade {grade}", "Before Grade {grade}")),
        ("readability", "plain_texts", (GRADE, GRADE + '; print("grade:", grade + 30)')),
        ("scrabble", "tie", ('"Tie!"', '"player 1 wins\\nTie!"')),
        ("substitution", "lowercase", ("{ciphertext}", "{ciphertext.upper()}")),
        ("substitution", "capitals", (CIPHER, CIPHER + '; print("ciphertext:", plaintext + "x")')),
        ("no-vowels", "prints", (WORD, WORD + "; print(replace(sys.argv[1]).upper())")),
        ("wordle", "wins", ('print("You won!")', 'print("You won!\\nIt was", choice)')),
        ("scrabble", "tie", ('"Tie!"', '"Tie!\\nOr player 2 wins?"')),
        ("wordle", "colors", ("YELLOW + guess", "GREEN + guess")),
        ("wordle", "colors", ("    print(RESET)\n", "    print()\n")),
    ],
)
def test_a_wrong_or_a_rival_answer_earns_nothing(name, meant, edits, check):
    results = check(name, edit(name, *edits))
    assert [one.points for one in results if one.check.name == meant] == [0]


@pytest.mark.parametrize(
    ("answer", "printed", "points"),
    [
        (Answer("7\n", "7"), "'adding', 3, 4", 9),
        (Answer("7\n", "7"), "8", 0),
        (Answer("Sum: 7\n", "7"), "8", 9),
        ("Sum: 7\n", "'Sum: 8'", 0),
        ("Sum: 7\n", "'here'", 9),
    ],
)
def test_an_extra_line_in_a_teachers_assignment(answer, printed, points, check):
    adds = Check("adds", "adds", 10, [Run(["? ", Typed("3 4"), answer])])
    text = f"input('? ')\nprint({printed})\nprint({answer!r}, end='')"
    assert total(check("", text, problem=Problem("add.py", [Step("Add", [adds])]))) == points


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("substitution", 'exit("todo")'),
        ("no-vowels", 'print("Usage"); exit(1)'),
        ("wordle", 'exit("todo")'),
        ("scrabble", 'input("Player 1: "); input("Player 2: "); print("Player 1 wins!")'),
        ("scrabble", 'print(input("Player 1: "), input("Player 2: ")); print("Tie!")'),
        ("scrabble", solve("scrabble", score="return 1")),
        ("password", solve("password", kinds="pass", together="return True")),
        ("password", solve("password", kinds="pass", together="return False")),
        ("readability", 'input(); print("Grade 9")'),
        ("readability", 'input()\nfor n in [*range(1, 16), "16+"]: print("Grade", n)'),
    ],
    ids=lambda value: value[-30:],
)
def test_a_constant_program_earns_nothing(name, text, check):
    assert total(check(name, text)) == 0


@pytest.mark.parametrize(
    ("drawn", "points"),
    [(" #\n##", 10), (" # \n## ", 9), ("Here:\n #\n##", 9), ("#\n##", 0), (" #\n##\n###", 0)],
)
def test_the_shape_of_a_drawing_is_its_answer(drawn, points, check):
    draws = Check("draws", "draws", 10, [Run([" #\n##\n"])])
    problem = Problem("mario.py", [Step("Draw", [draws])])
    assert total(check("", f"print({drawn!r})", problem=problem)) == points


def test_a_refusal_counts_before_the_rest_is_written(check):
    text = solve(
        "substitution",
        argument='if len(sys.argv) != 2:\n    sys.exit("Usage")',
        key="pass",
        cipher="pass",
    )
    assert total(check("substitution", text)) == 10


def test_each_rule_of_password_costs_its_share_and_more_rules_never_less(check):
    kinds = ["ascii_lowercase", "ascii_uppercase", "digits", "punctuation"]

    def score(known):
        return total(
            check(
                "password",
                solve("password", kinds="pass", together=f"return {' and '.join(known)}"),
            )
        )

    tests = [f"set(password) & set(string.{kind})" for kind in kinds]
    assert [score(three) for three in combinations(tests, 3)] == [75] * 4
    assert all(score(two) < 75 for two in combinations(tests, 2))
    assert 75 < score([*tests[:3], 'set(password) & set("!@#$%^&*")']) < 100


@pytest.mark.parametrize(
    ("name", "edits", "lost"),
    [
        ("wordle", ("YELLOW + guess", "GREEN + guess"), 13),
        ("wordle", ("return guess.lower()", "return guess"), 5),
        ("scrabble", ('ord("A")', 'ord("A") + 1'), 60),
        ("no-vowels", ('"i": "1"', '"i": "l"'), 40),
        ("readability", ("character in string.ascii_letters", "character.isalnum()"), 8),
    ],
)
def test_a_fault_is_charged_in_its_own_step_only(name, edits, lost, check):
    results = check(name, edit(name, *edits))
    assert total(results) == 100 - lost
    assert len({one.step for one in results if one.points < one.check.points}) == 1


def test_a_fault_of_a_later_step_fails_no_earlier_one(check):
    for fault in ("print(guess)", "print(colour)"):
        assert failed(check("wordle", solve("wordle", print_word=fault)))[0] == "colors"


def test_a_second_fault_is_charged_too(check):
    text = solve("wordle", print_word="print(guess)", ending='print("Game over")')
    assert total(check("wordle", text)) == 100 - 13 - 20
