"""A teacher's folder loads, and a mistake in it gets its file, its line and its cause."""

import random
import re

import pytest

from support import snapshot, week2
from week2.authoring.drawing import add_private
from week2.catalog import ASSIGNMENTS, find
from week2.model import CannotCheck

PUBLIC, PRIVATE, MISTAKES, SCRIPT = "public.py", "private.py", "mistakes.py", "letters.py"
CALL = 'Call("count_letter", [text, letter], returns=count)'
RUN = 'Run(["Text: ", Typed(text), result], args=[letter])'

# A file, a text in it, the flaw to put there, and the cause. It is reported at the flaw's line.
FLAWS_AT_THEIR_LINE = [
    (PUBLIC, "PRINTING = [", "PRINTING = = [", "SyntaxError"),
    (PUBLIC, "Refusal([])", "Refuse([])", "NameError: name 'Refuse'"),
    (PUBLIC, "Refusal([])", "Refusal(arguments=[])", "Refusal() got an unexpected keyword"),
    (PUBLIC, "PRINTING = [", "raise SystemExit(1)\nPRINTING = [", "SystemExit"),
    (PUBLIC, "PRINTING = [", "import click\nPRINTING = [", "imports click"),
    (PUBLIC, "PRINTING = [", "from . import private\nPRINTING = [", "imports .private"),
    (PUBLIC, "str(count))", '"many")', "'many' is not part of its line"),
    (PUBLIC, 'argument", 10', 'argument", "10"', "points must be a number, not '10'"),
    (PUBLIC, 'argument", 10', 'argument", -1', "must be 0 or more, not -1"),
    (PUBLIC, 'argument", 10', 'argument", float("nan")', "must be 0 or more, not nan"),
    (PUBLIC, 'Check("length"', 'Check( "arguments"', "two checks are named 'arguments'"),
    (PUBLIC, '"length"', '"one letter"', "must be a word"),
    (PUBLIC, '"length"', '"compiles"', "a check of its own named 'compiles'"),
    (PUBLIC, '[Refusal(["ab"]), Refusal([""])]', "list()", "'length' has no cases"),
    (PUBLIC, '[Refusal(["ab"]), Refusal([""])]', 'Refusal(["c"])', "a list in [square brackets]"),
    (PUBLIC, 'Refusal(["ab"])', 'Refusal(("ab"))', "args must be a list in [square brackets]"),
    (PUBLIC, 'Refusal(["ab"])', "Refusal([12])", "item 1 of Refusal's args must be text"),
    (PUBLIC, 'Refusal(["ab"])', 'Refusal(["ab"], status=0)', "case 1 of 'length': a Refusal"),
    (PUBLIC, 'Refusal(["ab"])', "Run([], status=256)", "from 0 to 255, not 256"),
    (PUBLIC, 'Refusal(["ab"])', "Run([], status=None)", "write Opening"),
    (PUBLIC, 'Refusal(["ab"])', "Calls([])", "at least one Call"),
    (PUBLIC, 'Refusal(["ab"])', 'Call("f", [])', "a Refusal or Calls, not a Call"),
    (PUBLIC, "Typed(text)", '["Again: ", Typed(text)]', "write * before it"),
    (PUBLIC, 'Refusal(["ab"])', '[Refusal([a]) for a in ("ab", "cd")]', "write * before it"),
    (PUBLIC, 'Refusal(["ab"])', "[1, 2]", "a Refusal or Calls, not [1, 2]"),
    (PUBLIC, 'Refusal(["ab"])', 'Run([], files={"../x": ""})', "files must name data"),
    (PUBLIC, 'Refusal(["ab"])', 'Run([], files={"letters.py": ""})', "files must name data"),
    (PUBLIC, RUN, 'Run("Text: ")', "talk must be a list"),
    (PUBLIC, "Typed(text)", "Typed(5)", "line must be text in quotes, not 5"),
    (PUBLIC, "Typed(text)", r'Typed(text + "\n")', "Typed holds one line"),
    (PUBLIC, CALL, 'Call("count_letter()", [])', "the bare name of a function"),
    (PUBLIC, CALL, 'Call("count_letter", [print])', "arguments must be plain data"),
    (PUBLIC, CALL, 'Call("count_letter", [], b"1")', "the checks compare only"),
    (PUBLIC, CALL, 'Call("count_letter", [[]], fills=(1, []))', "no argument at index 1"),
    (PUBLIC, CALL, 'Call("count_letter", [[]], fills=[0])', "a list of 2 items or None"),
    (PUBLIC, 'Step("Count", COUNTING)', 'Step("Count", [])', "'Count' has no checks"),
    (PUBLIC, "Todo([3]", "Todo([4]", "from 1 to 3, not [4]"),
    (PUBLIC, "Todo([3]", "Todo(3", "steps must be a list"),
    (PUBLIC, '"report":', '"spare": Todo([1], "?"), "report":', "no # BEGIN SOLUTION spare"),
    (SCRIPT, "count += 1", "count +=", "SyntaxError"),
    (SCRIPT, "SOLUTION count", "SOLUTION tally", "the todos of public.py have no 'tally'"),
    (SCRIPT, "SOLUTION count", "SOLUTION  report", "two solutions are named 'report'"),
    (SCRIPT, "SOLUTION count", "SOLUTION: count", "needs a name of one word"),
    (SCRIPT, "count += 1", "count += 1  # END SOLUTION", "needs a line of its own"),
    ("README.md", "## Example", "<!-- BEGIN PART notes -->", "without END PART"),
    ("README.md", "## Example", "<!-- BEGIN SOLUTION x -->\n<!-- END SOLUTION -->", "as a PART"),
    (PRIVATE, "import public", "import publick", "ImportError"),
    (MISTAKES, "MISTAKES = [", "MISTAKES = [Mistake(),", "missing 4 required"),
]
# The same, but reported where the object that holds the flaw begins
FLAWS_IN_AN_OBJECT = [
    (PUBLIC, '"letters.py"', '"leters.py"', "Problem(", "leters.py, is not in"),
    (PUBLIC, '"letters.py"', '"../letters.py"', "Problem(", "must be a file name"),
    (PUBLIC, '"letters.py"', '"private.py"', "Problem(", "cannot be called private.py"),
    (PUBLIC, "data=[]", 'data="words.txt"', "Problem(", "data must be a list"),
    (PUBLIC, "data=[]", 'data=["words.txt"]', "Problem(", "words.txt, which is not a file"),
    (PUBLIC, "data=[]", 'data=["../letters/README.md"]', "Problem(", "outside"),
    (PUBLIC, "data=[]", 'data=["README.md"]', "Problem(", "week2 writes that part"),
    (PUBLIC, "data=[]", 'data=["./letters.py"]', "Problem(", "students must not get"),
    (PUBLIC, "data=[]", 'data=["private.py"]', "Problem(", "students must not get"),
    (PUBLIC, "data=[]", 'data=["mistakes.py"]', "Problem(", "students must not get"),
    (PUBLIC, "data=[]", 'parts={"extra": ""}', "Problem(", "no BEGIN PART extra"),
    (MISTAKES, '"capitals"', '"caps"', "Mistake(", "no check is named 'caps'"),
    (MISTAKES, '"character.lower() ==', '"c.lower() ==', "Mistake(", "letters.py has no 'c.lower"),
    (
        MISTAKES,
        "never-adds",
        "case-sensitive",
        'Mistake(\n        id="case-sensitive",\n        summary="never',
        "two mistakes",
    ),
]


def complaint(action):
    with pytest.raises(CannotCheck) as caught:
        action()
    return str(caught.value)


@pytest.mark.parametrize(("file", "old", "new", "cause"), FLAWS_AT_THEIR_LINE)
def test_a_flaw_is_named_with_its_line(folder, file, old, new, cause):
    line = folder.line_of(file, old)
    folder.edit(file, old, new)
    message = complaint(folder.load)
    assert message.startswith(f"{folder.path / file}, line {line}: ")
    assert cause in message


@pytest.mark.parametrize(("file", "old", "new", "holder", "cause"), FLAWS_IN_AN_OBJECT)
def test_a_flaw_is_named_with_its_holders_line(folder, file, old, new, holder, cause):
    folder.edit(file, old, new)
    message = complaint(folder.load)
    assert message.startswith(f"{folder.path / file}, line {folder.line_of(file, holder)}: ")
    assert cause in message


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        (PUBLIC, "PROBLEM =", "problem =", "it must define PROBLEM"),
        (PUBLIC, '"return 0"', '"return ("', "the starter does not compile"),
        (PRIVATE, "def draw_cases", "def draw", "it must define draw_cases"),
        (MISTAKES, "MISTAKES =", "mistakes =", "it must define MISTAKES"),
        (SCRIPT, "SOLUTION", "solution", "no # BEGIN SOLUTION marks the students' part"),
    ],
)
def test_a_flaw_with_no_line_is_named_with_its_file(folder, file, old, new, cause):
    folder.edit(file, old, new)
    assert complaint(folder.load).startswith(f"{folder.path / file}: {cause}")


def test_a_link_in_data_does_not_hand_out_the_solution(folder):
    (folder.path / "words.txt").symlink_to(SCRIPT)
    folder.edit(PUBLIC, "data=[]", 'data=["words.txt"]')
    assert "students must not get" in complaint(folder.load)


@pytest.mark.parametrize("file", [PUBLIC, PRIVATE, MISTAKES, SCRIPT, "README.md"])
def test_files_load_as_windows_saves_them_or_name_their_encoding(folder, file):
    plain = folder.load()
    expected = plain.problem, plain.problem.starter, plain.readme, plain.mistakes
    text = folder.read(file)
    (folder.path / file).write_text(text, encoding="utf-8-sig", newline="\r\n")
    saved = folder.load()
    assert (saved.problem, saved.problem.starter, saved.readme, saved.mistakes) == expected

    for encoding in ("cp1252", "utf-16", "utf-16-le"):
        (folder.path / file).write_text(f"# caf\xe9\n{text}", encoding=encoding)
        assert re.search(f"{file}.*save the file as UTF-8", complaint(folder.load))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("[refusals, calls, runs]", "[refusals, calls]", "each of the 3 steps, not 2"),
        ("[refusals, calls, runs]", "refusals", "must be a list in [square brackets], not a Ref"),
        ("[refusals, calls, runs]", "[[], [], []]", "returned no case"),
        ("Refusal([word])", "Refusal(word)", "line 14: Refusal's args must be a list"),
        ("pairs[:4]", "pairs[:4 // 0]", "line 20: ZeroDivisionError"),
        (
            'ask("count_letter", text, letter)',
            'ask("tally")',
            "letters.py has no function named tally",
        ),
        ('"count_letter", pairs)', '"count_letter", pairs, fills=2)', "no argument at index 2"),
    ],
)
def test_a_flaw_in_drawing_names_private_py(folder, old, new, cause):
    folder.edit(PRIVATE, old, new)
    message = complaint(lambda: add_private(folder.load(), "seed"))
    assert message.startswith(str(folder.path / PRIVATE))
    assert cause in message


def test_a_step_with_no_private_case_keeps_its_points(folder):
    folder.edit(PRIVATE, "[refusals, calls, runs]", "[[], calls, runs]")
    folder.edit(PRIVATE, "from . import public", "import public")
    steps = add_private(folder.load(), "seed").steps
    points = [[check.points for check in step.checks] for step in steps]
    assert points == [[10, 10], [15, 10, 25], [15, 15]]


def test_the_seed_rules_a_private_py_that_imports_random(folder):
    drawing = "return [[Refusal([str(random.random())])], [], []]"
    imports = "import random\nfrom week2.model import Refusal\n"
    (folder.path / PRIVATE).write_text(f"{imports}def draw_cases(source):\n    {drawing}\n")
    state = random.getstate()
    first, again, other = [add_private(folder.load(), seed) for seed in ("a", "a", "b")]
    assert first == again != other
    assert random.getstate() == state


def test_a_print_in_a_definition_stays_out_of_the_report(folder, capsys):
    folder.edit(PUBLIC, "PRINTING = [", 'print("here")\nPRINTING = [')
    folder.load()
    assert capsys.readouterr() == ("", "here\n")


def test_private_needs_a_private_py(folder):
    (folder.path / PRIVATE).unlink()
    assert "--private needs a private.py" in complaint(lambda: add_private(folder.load(), "seed"))


def test_a_name_is_ours_and_a_path_is_a_folder(folder, monkeypatch):
    own = folder.path.rename(folder.path.with_name("hours"))
    monkeypatch.chdir(own.parent)
    assert find("hours") is ASSIGNMENTS["hours"]
    assert [find(path).script for path in ("./hours", "hours/")] == [SCRIPT, SCRIPT]
    assert "as in ./letters" in complaint(lambda: find("letters"))
    assert "does not exist" in complaint(lambda: find("./letters"))
    assert "is a file" in complaint(lambda: find("hours/public.py"))
    assert "has no public.py" in complaint(lambda: find("."))
    monkeypatch.chdir(own)
    assert find(".").name == "hours"


def test_the_command_ends_with_2_and_leaves_the_folder_as_it_was(folder):
    folder.edit(MISTAKES, "MISTAKES = [", "MISTAKES = [1 / 0,")
    before = snapshot(folder.path)
    line = folder.line_of(MISTAKES, "1 / 0")
    error = f"Error: {folder.path / MISTAKES}, line {line}: ZeroDivisionError: division by zero\n"
    assert week2("verify", "./letters", cwd=folder.path.parent) == ("", error, 2)
    assert snapshot(folder.path) == before
