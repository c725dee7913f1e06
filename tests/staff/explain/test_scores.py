"""The scoring rule, part by part. Whole programs are in the golden folders."""

import random
from itertools import combinations, pairwise

import pytest

from support import edit, failed, solve
from week2.engine.judging import scoring
from week2.engine.judging.trial import Trial
from week2.engine.runner import Runner
from week2.explain.report import total
from week2.model import Answer, Call, Calls, Check, Problem, Run, Step, Typed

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
def test_a_wrong_or_a_rival_answer_is_no_slip_of_presentation(name, meant, edits, check):
    [verdict] = [one for one in check(name, edit(name, *edits)) if one.check.name == meant]
    assert verdict.failure.rationale in ("printed the wrong output", "printed more than one answer")
    assert verdict.points <= verdict.check.points / 2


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


def test_an_attempt_that_always_gives_one_answer_earns_a_tenth_at_most(check):
    code = """
        found = False
        for character in password:
            found = character.isdigit() and character.isalpha()
        return found"""
    assert 0 < total(check("password", solve("password", kinds=code, together="pass"))) <= 10


def test_an_attempt_at_one_step_earns_nothing_in_an_untouched_one(check):
    code = "for letter in word:\n    print(letter)\nreturn len(word)"
    results = check("scrabble", solve("scrabble", score=code, winner="pass"))
    assert total(results) > 0
    assert total([one for one in results if one.step.startswith("2")]) == 0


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
                solve("password", kinds="pass", together=f"return bool({' and '.join(known)})"),
            )
        )

    tests = [f"set(password) & set(string.{kind})" for kind in kinds]
    threes = [score(three) for three in combinations(tests, 3)]
    assert all(70 <= three < 80 for three in threes)
    assert all(score(two) < 70 for two in combinations(tests, 2))
    assert max(threes) < score([*tests[:3], 'set(password) & set("!@#$%^&*")']) < 100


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
    assert 100 - lost <= total(results) < 100
    assert len({one.step for one in results if one.points < one.check.points}) == 1


def test_a_fault_of_a_later_step_fails_no_earlier_one(check):
    for fault in ("print(guess)", "print(colour)"):
        assert failed(check("wordle", solve("wordle", print_word=fault)))[0] == "colors"


def test_a_second_fault_is_charged_too(check):
    text = solve("wordle", print_word="print(guess)", ending='print("Game over")')
    results = check("wordle", text)
    assert failed(results) == ["colors", "wins", "losses"]
    assert total(results) == 100 - 13 - 20


def teachers(*cases, starter=""):
    """Return an assignment with one check of 100 points."""
    return Problem("f.py", [Step("F", [Check("f", "f", 100, list(cases))])], starter=starter)


def table(answers):
    return teachers(*(Calls([Call("f", [key], returns=one)]) for key, one in answers.items()))


@pytest.mark.parametrize(
    ("wanted", "got", "told"),
    [
        (False, "None", "None instead of False"),
        (False, "set()", "a set instead of False"),
        (True, "1", "1 instead of True"),
        (1, "True", "True instead of 1"),
        (7, "'7'", "'7' instead of 7"),
        ([1, 2], "(1, 2)", "a tuple instead of a list"),
        ([(1, 2)], "[[1, 2]]", "a list that holds a list instead of a tuple"),
        ({"a": [True]}, "{'a': [1]}", "a dict that holds a list that holds 1 instead of True"),
    ],
)
def test_a_result_that_is_right_but_for_its_type_earns_nine_tenths(wanted, got, told, check):
    text = f"def f(x): return {got} if x else 'other'"
    verdict = check("", text, problem=table({1: wanted, 0: "other"}))[-1]
    assert (verdict.passed, verdict.points) == (False, 90)
    assert verdict.failure.rationale == f"f returned {told}: the right answer, with the wrong type"


def test_whole_numbers_and_floats_are_one_type(check):
    assert total(check("", "def f(x): return x", problem=table({2: 2.0, 3.0: 3}))) == 100


@pytest.mark.parametrize("answers", [{1: False, 2: False}, {1: False, 2: False, 3: True}])
def test_a_function_that_always_falls_off_its_end_earns_nothing(answers, check):
    assert total(check("", "def f(x): pass", problem=table(answers))) == 0


@pytest.mark.parametrize("core", ["", "12.5", "12.5 degrees"])
@pytest.mark.parametrize(
    ("printed", "points"),
    [
        ("low = 12.5 degrees.", 90),
        ("Low: -12.5 degrees", 0),
        ("Low: 1.25 degrees", 0),
        ("Low: 125 degrees", 0),
        ("Low: .125 degrees", 0),
    ],
)
def test_a_sign_or_a_point_is_part_of_the_answer(core, printed, points, check):
    problem = teachers(Run([Answer("Low: 12.5 degrees\n", core)]))
    assert total(check("", f"print({printed!r})", problem=problem)) == points


@pytest.mark.parametrize(
    ("name", "edits", "score"),
    [
        ("substitution", ("ciphertext: {", "cyphertext: {"), 50 + 40),
        ("substitution", ("ciphertext: {ciphertext}", "{ciphertext}"), 50 + 40),
        ("scrabble", ("Player 1 wins!", "The first wins", "Player 2 wins!", "Second!"), 72 + 22.4),
        ("readability", ("Before Grade 1", "Level: Before Grade 1"), 89 + 8.8),
        ("readability", ("Before Grade 1", "Below Grade 1"), 89 + 8.8),
        ("scrabble", ('"Tie!"', 'f"A draw at {score1} points"'), 88 + 9.6),
    ],
)
def test_a_right_answer_in_other_words_earns_eight_tenths(name, edits, score, check):
    results = check(name, edit(name, *edits))
    assert total(results) == pytest.approx(score, abs=1)
    reasons = {one.failure.credit_reason for one in results if one.failure}
    assert "only the wording is off" in reasons


@pytest.mark.parametrize(
    "edits",
    [
        ("Before Grade 1", "Grade 1"),
        ("Before Grade 1", "Grade 0"),
        ("Before Grade 1", "Grade 1", '"Grade ', '"Level: Grade '),
    ],
)
def test_another_grade_is_no_wording_of_the_lowest(edits, check):
    results = check("readability", edit("readability", *edits))
    [lowest] = [one for one in results if one.check.name == "lowest"]
    assert lowest.failure.rationale == "printed the wrong output"


def test_a_prompt_on_a_line_of_its_own_is_no_second_answer(check):
    code = """
        while True:
            print(f"Input a {wordsize}-letter word:")
            guess = input()
            if len(guess) == wordsize:
                return guess.lower()"""
    results = check("wordle", solve("wordle", get_guess=code))
    assert failed(results)
    assert all(one.points >= 0.9 * one.check.points - 1e-6 for one in results)


def test_a_call_with_two_slips_earns_what_the_worse_one_does(check):
    calls = [Call("f", [n], returns=[n], talk=[Answer(f"Sum: {n}\n", str(n))]) for n in (1, 2)]
    text = "def f(n):\n    print('Total:', n)\n    return (n,)"
    assert total(check("", text, problem=teachers(Calls(calls)))) == 80


def test_own_words_that_name_the_wrong_player_are_wrong(check):
    text = edit("scrabble", "Player 1 wins!", "Winner: 2", "Player 2 wins!", "Winner: 1")
    assert total(check("scrabble", text)) == 72


def test_one_wrong_entry_in_a_table_costs_little(check):
    results = check("scrabble", edit("scrabble", "8, 4, 10]", "8, 4, 9]"))
    assert 80 <= total(results) <= 95
    assert results[2].failure.credit_reason
    assert all(one.points == round(one.points, 1) for one in results)


def test_right_runs_vouch_for_logic_under_another_name(check):
    results = check("scrabble", edit("scrabble", "compute_score", "points_of"))
    assert total(results) == pytest.approx(40 + 0.55 * 60, abs=0.3)


def test_a_run_that_ends_with_the_wrong_status_still_vouches_for_its_logic(check):
    text = edit("password", "valid(", "is_good(", "    main()", "    main(); sys.exit(1)")
    assert 0.55 * 90 < total(check("password", text)) < 0.55 * 90 + 10


def test_one_miscount_that_spoils_every_answer_keeps_some_points(check):
    text = edit("readability", "len(text.split())", "len(text.split()) + 1")
    assert 35 <= total(check("readability", text)) <= 60


def test_what_the_starter_gets_right_earns_nothing(check):
    answers = {"a": 1, "bb": 2, "ccc": 3, "d d": 2, "e e e": 3, " ": 0, "ffff": 4}
    starter = "def f(x): return len(x)"
    problem = teachers(*table(answers).steps[0].checks[0].cases, starter=starter)
    assert total(check("", starter, problem=problem)) == 0


@pytest.mark.parametrize("seed", range(8))
def test_doing_more_right_never_scores_less(seed, check):
    chance = random.Random(seed)
    values = [[True, False], range(1, 30), ["ab", "abc", "xyz", "b", "zz"], [[1], [1, 2], [2]]]
    values = values[seed % 4]
    right = {key: chance.choice(values) for key in range(12)}
    given = {key: chance.choice([one for one in values if one != right[key]]) for key in right}
    groups = [range(start, start + 4) for start in (0, 4, 8)]
    cases = [Calls([Call("f", [key], returns=right[key]) for key in keys]) for keys in groups]
    checks = [Check(f"c{n}", "f", 10 * n, [case]) for n, case in enumerate(cases, start=2)]
    problem = Problem("f.py", [Step("F", checks)])

    scores = []
    for key in chance.sample(list(right), len(right)):
        given[key] = right[key]
        scores.append(total(check("", f"f = {given!r}.get", problem=problem)))
    assert scores[-1] == 90
    assert all(after >= before for before, after in pairwise(scores)), scores


def test_a_program_that_hangs_is_not_tried_on_every_case():
    problem = table({number: number for number in range(20)})
    with Runner(timeout=0.2) as runner:
        trial = Trial(problem, {"f.py": b"def f(x):\n    while True: pass"}, runner)
        assert [result.verdict.points for result in scoring.score(trial)] == [0]
    assert [one.accident for one in trial.outcomes.values()] == ["timeout"] * 3


@pytest.mark.parametrize(
    ("ending", "points"),
    [
        ("print('Sum: 7'); input()", 90),
        ("print('Sum: 7'); input('\\nPress Enter\\n'); print('Bye')", 90),
        ("print('Sum: 8'); input('Press Enter')", 0),
        ("print('Sum: 7'); input(); print('Sum: 8')", 0),
        ("print('Adding'); input('Ready? '); print('Sum: 7')", 0),
    ],
)
def test_a_last_prompt_is_presentation_only_after_the_right_answer(ending, points, check):
    problem = teachers(Run(["? ", Typed("3 4"), Answer("Sum: 7\n", "7")]))
    assert total(check("", f"input('? '); {ending}", problem=problem)) == points


def test_the_wrong_item_of_a_long_list_is_shown(check):
    problem = table({1: list(range(40))})
    failure = check("", "def f(x): return [*range(30), *range(10)]", problem=problem)[-1].failure
    assert ("> 30" in failure.expected, "> 0" in failure.actual) == (True, True)


@pytest.mark.parametrize("line", ["Player wins!", "A player wins", "We have a winner"])
def test_an_answer_that_names_no_player_is_wrong(line, check):
    assert total(check("scrabble", edit("scrabble", "Player 2 wins!", line))) == 100 - 14


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("1\n2\n3", '"1", "2", "3"'),
        ("", "(nothing)"),
        ("a\n" * 9, '"a" on each of its 9 lines'),
        ("a\n" * 8 + "b", '"a", ' * 8 + "... (the first 8 of its 9 lines)"),
    ],
)
def test_a_cases_file_is_shown_whole_or_marked_as_cut(text, shown, check):
    problem = teachers(Run(["6\n"], files={"n.txt": text}))
    assert f"n.txt holds: {shown}" in check("", "print(5)", problem=problem)[-1].failure.context
