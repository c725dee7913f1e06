"""The starter generator follows the markers, and guesses nothing."""

import pytest

from week2.authoring.starter import make_readme
from week2.catalog.markers import cut_starter, find_regions
from week2.model import CannotCheck, Problem, Todo

DOUBLE = "def double(n):\n    # BEGIN SOLUTION double\n    return n * 2\n    # END SOLUTION\n"
HALVE = "def halve(n):\n    # BEGIN SOLUTION halve\n    return n / 2\n    # END SOLUTION\n"
DOUBLE_CUT = "def double(n):\n    # TODO #1: Double n.\n    return 0\n"
HALVE_CUT = "def halve(n):\n    # TODO #2: Halve n.\n    pass\n"
TODOS = {"double": Todo([1], "Double n.", "return 0"), "halve": Todo([2], "Halve n.")}


def cut(source, todos=TODOS, **parts):
    return cut_starter(source, Problem("x.py", [], todos=todos, parts=parts))


def test_a_todo_follows_its_name_when_functions_swap():
    assert cut(DOUBLE + HALVE) == DOUBLE_CUT + HALVE_CUT
    assert cut(HALVE + DOUBLE) == HALVE_CUT + DOUBLE_CUT


@pytest.mark.parametrize("text", ["Use math and sys.", "Think."])
def test_imports_do_not_depend_on_a_todos_wording(text):
    imports = "import math as m\nimport os.path\nimport sys\n\nROOT = m.sqrt(2)\n"
    assert cut(imports + DOUBLE, {"double": Todo([1], text)}).startswith(imports)


def test_only_the_imports_of_a_replaced_part_go():
    imports = "import json\nimport math as m, re\nimport sys\nfrom os import path, sep\n"
    part = "# BEGIN PART other\nprint(json, m, re, sys, path)\n# END PART\n"
    starter = cut(
        imports + part + "print(m.pi, sep)\n" + DOUBLE,
        {"double": Todo([1], "Double n.", "sys.exit()")},
        other="",
    )
    assert starter.startswith("import math as m\nimport sys\nfrom os import sep\nprint(m.pi")


def test_an_if_and_else_under_the_guard_both_stay():
    choice = "    if input():\n        double(1)\n    else:\n        halve(1)\n"
    guard = f'if __name__ == "__main__":\n{choice}'
    assert cut(DOUBLE + HALVE + guard) == DOUBLE_CUT + HALVE_CUT + guard


def test_a_function_that_nothing_calls_stays():
    spare = "def spare():\n    return 1\n"
    assert cut(spare + DOUBLE) == spare + DOUBLE_CUT


def test_a_replaced_part_leaves_no_gap_and_spares_the_blank_lines_of_a_string():
    text = 'TEXT = """a\n\n\n\n\nb"""\n\n\n'
    part = f"# BEGIN PART other\n{HALVE}# END PART\n\n\n"
    assert cut(text + part + DOUBLE, other="") == text + DOUBLE_CUT


@pytest.mark.parametrize("start", ["# ", "#", "    ### ", "        #  "])
def test_a_marker_may_be_spaced_and_indented_in_any_way(start):
    assert cut(DOUBLE.replace("    # ", start)) == DOUBLE_CUT


def test_tabs_stay_tabs():
    assert cut(DOUBLE.replace("    ", "\t")) == DOUBLE_CUT.replace("    ", "\t")


@pytest.mark.parametrize(
    "readme",
    [
        "# Title\n\n```python\n# comment\n# BEGIN PART one\n```\n\nThe rest\n",
        "Due on Friday\n\n# Title\n\nThe rest\n",
        "## Title\n\nThe rest\n",
        "No title\n",
        "# Title\n\n# Appendix\n",
    ],
)
def test_a_readme_reaches_students_whole(folder, readme):
    (folder.path / "README.md").write_text(readme)
    assert make_readme(folder.load()) == readme


def test_a_part_of_a_readme_can_be_kept_back(folder):
    readme = "Yours\n<!-- BEGIN PART staff -->\nOurs\n<!-- END PART -->\nYours too\n"
    (folder.path / "README.md").write_text(readme)
    folder.edit("public.py", "data=[]", 'parts={"staff": ""}')
    assert make_readme(folder.load()) == "Yours\nYours too\n"


@pytest.mark.parametrize(
    ("markers", "line"), [("BEGIN", 2), ("END", 2), ("BEGIN BEGIN END", 3), ("BEGIN END END", 4)]
)
def test_unbalanced_markers_name_the_line(markers, line):
    text = "x = 1\n" + "".join(f"    # {marker} SOLUTION x\n" for marker in markers.split())
    with pytest.raises(CannotCheck, match=f"script.py, line {line}: "):
        find_regions(text, "SOLUTION", "script.py")


def test_a_forgotten_end_names_the_solution_that_lacks_it():
    with pytest.raises(CannotCheck, match="SOLUTION double, on line 2, has had no END SOLUTION"):
        cut(DOUBLE.replace("END SOLUTION", "END") + HALVE)
