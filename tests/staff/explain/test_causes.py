"""The first failure names its cause and its line. Each program marks that line with #!"""

import sys
import textwrap

import pytest

from support import edit, solve, source
from week2.authoring.answers import record
from week2.catalog import ASSIGNMENTS
from week2.explain.causes.known_mistakes import restore
from week2.explain.report import cause


def hours(code):
    ending = '\nif output == "T":\n    return total\nreturn total / weeks'
    return "hours", solve("hours", average="", total=textwrap.dedent(code) + ending)


def vowels(code):
    body = textwrap.indent(textwrap.dedent(code).strip("\n"), "    ")
    return "no-vowels", solve("no-vowels", replace=f"def replace(word):\n{body}")


def changed(name, old, new):
    """Return the finished script with an edit, and a mark on the first line that it touches."""
    assert old in solve(name)
    lines = solve(name).replace(old, new).split("\n")
    pairs = enumerate(zip(lines, solve(name).split("\n"), strict=False))
    lines[next(index for index, (one, other) in pairs if one != other)] += "  #!"
    return name, "\n".join(lines)


def first_verdict(results):
    return next(one for one in results if one.passed is False and one.failure.id != "knock_on")


def first_failure(results):
    return first_verdict(results).failure


CAUSES = {
    # The source
    "return_in_loop": vowels("""
        new = ""
        for c in word:
            new += {"a": "6", "e": "3", "i": "1", "o": "0"}.get(c, c)
            return new  #!
        return new"""),
    "result_dropped": vowels("""
        word.replace("a", "6").replace("e", "3").replace("i", "1").replace("o", "0")  #!
        return word"""),
    "placeholder_returned": (
        "scrabble",
        solve("scrabble", score="score = len(word)\nreturn 0  #!"),
    ),
    "or_chain": changed(
        "password", "character in string.digits", 'character in "01234" or "56789"'
    ),
    "missing_f": changed("readability", 'f"Grade {grade}"', '"Grade {grade}"'),
    "never_called": changed("wordle", "guess.lower()", "guess.lower"),
    "equals_for_assignment": changed("password", "has_digit = True", "has_digit == True"),
    "stores_none": hours("all = []\nall = all.extend(hours)  #!\ntotal = sum(all)"),
    "main_never_runs": (
        "scrabble",
        solve("scrabble")
        .replace("    main()", "    main")
        .replace("main() -> None:", "main():  #!"),
    ),
    "crash": hours("total = hours[weeks]  #!"),
    "return_for_exit": changed("no-vowels", "sys.exit(1)", "return 1"),
    "wrong_exit_status": changed("no-vowels", "sys.exit(1)", "sys.exit()"),
    "renamed_function": changed("password", "def valid(", "def is_valid("),
    # The run
    "extra_output": changed("scrabble", "    # Score both words", "    print(word1.upper())"),
    "prompt_wording": changed("scrabble", '"Player 2: "', '"Second: "'),
    "wrong_type": changed("scrabble", "return score", "return str(score)"),
    "prints_for_return": changed("scrabble", "return score", "print(score)"),
    "rebinds_argument": changed(
        "wordle", "    # Look for each letter", "    status = [0] * wordsize  #"
    ),
    "state_between_calls": (
        "hours",
        solve(
            "hours",
            average="",
            total="""
        seen.extend(hours)
        return sum(seen) / (weeks if output == "A" else 1)""",
        ).replace("\ndef main", "\nseen = []  #!\ndef main"),
    ),
    "endless_loop": hours("total = i = 0\nwhile i < weeks:  #!\n    total += hours[i]"),
    "misspelt_name": changed("hours", "return total / weeks", "return totl / weeks"),
    "not_imported": changed("hours", "sum(hours)", "statistics.mean(hours)"),
    "second_answer": (
        "scrabble",
        solve("scrabble").replace("\ndef compute", '    print("Tie!")  #!\n\ndef compute'),
    ),
    "extra_input": changed("password", "def valid(password: str)", "def valid(password=input())"),
    "wrong_handover": ("wordle", solve("wordle", status="status = [0, 0, 0]  #!")),
}


@pytest.mark.parametrize("kind", CAUSES)
def test_the_cause_and_its_line(kind, check):
    name, text = CAUSES[kind]
    [line] = [number for number, one in enumerate(text.split("\n"), 1) if one.endswith("#!")]
    found = cause(first_verdict(check(name, text, lazily=True)))
    assert (found["id"], found["line"]) == (kind, line)
    assert found["help"]
    assert found["summary"]


def test_a_misspelt_name_is_offered_only_the_students_own_names(check):
    text = edit("hours", "return total / weeks", "return total / weks")
    line = text.split("\n").index("    return total / weks") + 1
    failure = first_failure(check("hours", text))
    assert failure.notes[0] == f"line {line}: return total / weks"
    assert "The script does have `weeks`." in failure.hint
    unfinished = first_failure(check("hours", edit("hours", "sum(hours)", "sum(lst)")))
    assert "list" not in "".join([unfinished.hint, *unfinished.notes])


def test_the_step_that_refuses_good_arguments_is_the_one_to_work_on(check):
    text = edit("wordle", '["5", "6", "7", "8"]', "[5, 6, 7, 8]")
    verdict = first_verdict(check("wordle", text, lazily=True))
    assert verdict.check.name == "bad_sizes"
    assert "was `'5' not in [5, 6, 7, 8]`, which is True" in verdict.failure.hint


def test_with_no_cause_no_line_is_blamed(check):
    failure = first_failure(check(*vowels("return word[::-1] * 3")))
    assert (failure.id, failure.line, failure.summary) == ("wrong_value", None, "")
    assert "returned 'aaa': `word[::-1] * 3` was `'a' * 3`." in failure.hint


def test_a_classic_that_is_not_the_cause_is_not_blamed(check):
    code = """
        word.strip()
        if word == "zzz" or "":
            pass
        return word.translate(str.maketrans("aeio", "6319"))"""
    assert first_failure(check(*vowels(code))).id == "wrong_value"


@pytest.mark.parametrize("ending", ["sys.exit(0)", "return 0"])
def test_the_usual_way_out_is_not_blamed_for_a_missing_refusal(ending, check):
    code = f"""
        import sys
        def main():
            if len(sys.argv) < 2:
                sys.exit("Usage")
            print(replace(sys.argv[1]))
            {ending}"""
    text = solve("no-vowels", argument=code, print="")
    failure = first_failure(check("no-vowels", text))
    assert failure.line is None
    assert failure.id == "extra_arguments"


def test_numbers_that_are_compared_are_not_called_strings(check):
    text = edit(
        "hours", "total = sum(hours)", "total = sum(hours)\n    if total == 0:\n        total = 1"
    )
    assert "string" not in first_failure(check("hours", text)).hint


def test_a_known_mistake_is_told_and_nothing_more(check):
    text = edit(
        "readability", "character in string.ascii_letters", 're.match("[^\\\\W_]", character)'
    )
    failure = first_failure(check("readability", text.replace("import sys", "import re, sys")))
    assert (failure.id, failure.line) == ("digits_as_letters", None)
    assert "\n" not in failure.hint


def test_a_known_mistake_needs_all_of_its_answers(check):
    # Like // on the first call that fails, but not on the others
    text = edit("hours", "total / weeks", "2 if total == 5 else total / weeks")
    assert first_failure(check("hours", text)).summary == ""


def test_a_function_under_a_quite_other_name_is_pointed_out(check):
    text = source("hours").replace("calc_hours", "addUp")
    assert "Is it addUp, on line" in first_failure(check("hours", text)).hint


def test_a_grade_that_is_not_rounded(check):
    text = edit("readability", "print_grade(grade)", "print_grade(index)")
    assert first_failure(check("readability", text)).id == "not_rounded"


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ("ValueError", "(the class ValueError)"),
        ("[word.lower]", "[(the function lower)]"),
        ("reversed(word)", "(an object of type reversed)"),
    ],
)
def test_a_value_that_is_not_plain_data_is_shown_in_words(value, words, check):
    assert first_failure(check(*vowels(f"return {value}"))).actual == (f"  {words}",)


def test_a_hint_moves_no_score(check):
    inline = "sum(POINTS[ord(c) - 65] for c in word{}.upper() if 'A' <= c <= 'Z')"
    text = solve("scrabble", score="# TODO #1: Later.\nreturn 0")
    for player in "12":
        text = text.replace(f"compute_score(word{player})", inline.format(player))
    hinted, too_long = check("scrabble", text), check("scrabble", text + "# padding\n" * 21_000)
    assert (first_failure(hinted).id, first_failure(too_long).id) == ("not_started", "wrong_value")
    assert [one.points for one in hinted] == [one.points for one in too_long]


def test_a_handout_knows_a_mistake_by_its_answers_alone(check):
    problem = ASSIGNMENTS["hours"].problem
    recorded = record(problem)
    assert "// weeks" not in recorded
    restored = restore(ASSIGNMENTS["hours"].definition, recorded)
    results = check("hours", edit("hours", "total / weeks", "int(total / weeks)"), problem=restored)
    assert first_failure(results).id == "floors_average"


def test_unfinished_work_is_not_blamed_on_code_that_is_right(check):
    results = check("wordle", solve("wordle", status="status = []"))
    failures = [one.failure for one in results if one.failure]
    lines = solve("wordle", status="status = []").split("\n")
    assert {lines[one.line - 1].strip() for one in failures if one.line} == {"status = []"}


@pytest.mark.parametrize("code", ['f"Player {"1" if 1 else "2"}"', "f'{'a'}'", "f\"{'\\n'}\""])
def test_syntax_that_needs_a_newer_python(code, check):
    failure = first_failure(check("hours", f"x = {code}"))
    assert (failure.id == "newer_python") == (sys.version_info < (3, 12))
    assert first_failure(check("hours", 'x = f"{1"')).id != "newer_python"


@pytest.mark.parametrize(
    "data",
    [source("hours").encode("utf-16"), b"x = 1\n\n# caf\xe9\ny = 'caf\xe9'\n"],
    ids=["UTF-16", "Latin-1"],
)
def test_a_script_in_another_encoding(data, check):
    assert "In your editor, save it as UTF-8" in first_failure(check("hours", data)).hint


@pytest.mark.parametrize(
    ("code", "told"),
    [
        ("if x: pass\nelse if y:\n    pass", 'one word for "else if"'),
        ("x = 1\nif x && x:\n    pass", "&&, || and ! as words"),
        ("x = 1\n!pip install cs50", "a command for a notebook"),
        ("x = 1\nif x\n    pass", "must end with a colon"),
        ("x = 1\nif x = 1:\n    pass", "A single = stores"),
        ("x = 1\nint y = 2;", "This is C"),
        ("x = 1\nprint(“Tie!”)", "Curly quotes"),
    ],
)
def test_what_does_not_compile(code, told, check):
    failure = first_failure(check("hours", code))
    assert failure.line == 2
    assert told in failure.hint


@pytest.mark.parametrize(
    ("code", "told"),
    [
        ('word[0] = "6"', "A string cannot be changed"),
        ("return {}[word]", "looks up a key that the dictionary does not have"),
        ("return word.lowercase()", "crashed. There, `word` was 'a'."),
    ],
)
def test_a_crash_is_put_in_plain_words(code, told, check):
    assert told in first_failure(check(*vowels(code))).hint


def test_a_script_that_asks_for_what_the_command_holds(check):
    assert first_failure(check("substitution", 'key = input("Key? ")')).id == "ignores_arguments"


def test_a_classic_is_named_in_given_code_that_the_student_changed(check):
    text = edit("hours", 'print(f"{result', 'print("{result')
    assert first_failure(check("hours", text)).id == "missing_f"
