"""How the scripts read: week-2 answers, tidy starters and one terminal code."""

import ast
import re

import pytest

from support import NAMES, python, source, write
from week2.authoring.starter import make_starter
from week2.catalog import ASSIGNMENTS
from week2.catalog.markers import find_regions

WEEK_2_SYNTAX = """
    FunctionDef arguments arg Return Assign AugAssign Expr For While If Break Continue
    Name Constant Call keyword Attribute Subscript Slice List Dict Tuple JoinedStr FormattedValue
    BinOp BoolOp UnaryOp Compare Import alias
"""
WEEK_2_LIBRARY = """
    bool dict float int len list max min ord print range round str sum
    __name__ sys argv exit string ascii_letters ascii_lowercase ascii_uppercase digits punctuation
    append copy count get join lower remove split upper
"""
ONLY_IN = {
    "wordle": "RED main get_guess check_word print_word",
    "wordle-classic": "LETTERS KEYBOARD GREY TICK play_classic get_daily_word press read_keys",
}


def defined_names(tree):
    """Return the names that a script makes itself, by anything but an import."""
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            names.add(node.name)
        elif isinstance(node, ast.arg):
            names.add(node.arg)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
    return names


def beyond_week_2(text):
    """Return the syntax and the names in the students' parts of text that week 2 lacks."""
    tree = ast.parse(text)
    blocks = find_regions(text, "SOLUTION", "script")
    assert blocks
    defined = defined_names(tree)
    found = set()
    for node in ast.walk(tree):
        if any(getattr(node, "lineno", 0) - 1 in block.span for block in blocks):
            found.add(type(node).__name__)
            if isinstance(node, ast.Name) and node.id not in defined:
                found.add(node.id)
            elif isinstance(node, ast.Attribute):
                found.add(node.attr)
    return found - set(WEEK_2_SYNTAX.split()) - set(WEEK_2_LIBRARY.split())


@pytest.mark.parametrize("name", NAMES)
def test_the_students_parts_use_only_what_week_2_has(name):
    assert beyond_week_2(source(name)) == set()


@pytest.mark.parametrize(
    ("line", "found"),
    [
        ("x = [y for y in x]", {"ListComp"}),
        ("x = any(y for y in x)", {"any", "GeneratorExp"}),
        ("x = lambda: print(*x)", {"Lambda", "Starred"}),
        ("x = re.sub(x, x, Fraction(1))", {"re", "sub", "Fraction"}),
        ("try: x = 1\nfinally: x = 2", {"Try"}),
    ],
)
def test_what_week_2_lacks_is_noticed(line, found):
    assert beyond_week_2(f"# BEGIN SOLUTION x\n{line}\n# END SOLUTION\n") == found


@pytest.mark.parametrize("name", [name for name in NAMES if name != "no-vowels"])
def test_a_starter_opens_with_the_function_that_its_guard_calls(name):
    entry = "play_classic" if name == "wordle-classic" else "main"
    body = ast.parse(make_starter(ASSIGNMENTS[name])).body
    functions = [node.name for node in body if isinstance(node, ast.FunctionDef)]
    called = re.findall(r"(\w+)\(\)", ast.unparse(body[-1]))
    assert ast.unparse(body[-1].test) == "__name__ == '__main__'"
    assert (functions[0], called[-1]) == (entry, entry)


@pytest.mark.parametrize("name", NAMES)
def test_the_first_todo_comes_early(name):
    before, _ = make_starter(ASSIGNMENTS[name]).split("# TODO", 1)
    assert before.count("\n") < 65


@pytest.mark.parametrize(
    ("name", "other"), [("wordle", "wordle-classic"), ("wordle-classic", "wordle")]
)
def test_a_wordle_starter_has_nothing_of_the_other(name, other):
    words = set(re.findall(r"\w+", make_starter(ASSIGNMENTS[name])))
    assert set(ONLY_IN[name].split()) <= words
    assert set(ONLY_IN[other].split()) & words == set()


def test_the_untouched_classic_starter_shows_what_is_missing(tmp_path):
    write(tmp_path, {"wordle.py": make_starter(ASSIGNMENTS["wordle-classic"]), "5.txt": "minus"})
    stdout = python(tmp_path / "wordle.py", "--classic", stdin="crane\n")[0]
    assert re.search(r"no board yet: see step 2\)\s+crane\s+\(no keyboard yet: see step 1", stdout)


def test_the_untouched_wordle50_starter_runs_without_color(tmp_path):
    write(tmp_path, {"wordle.py": make_starter(ASSIGNMENTS["wordle"]), "5.txt": "minus"})
    stdout, stderr, status = python(tmp_path / "wordle.py", "5", NO_COLOR="1")
    assert ("Guess 6: " in stdout, stderr, status) == (True, "", 0)


def test_both_games_have_the_same_terminal_code():
    def terminal_code(name):
        return re.search(r"(?s)# ---- Terminal code.*?\ndef show\(.*?\n\n\n", source(name))[0]

    assert "def read_keys" in terminal_code("typing")
    assert terminal_code("typing") == terminal_code("wordle")
