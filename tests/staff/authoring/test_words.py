"""The words raises, writes, Near and forbids, and sets, in each place where checks run."""

import json
import zipfile

import pytest

from support import check50, failed, python, verdicts, week2, write
from week2.authoring.autograder import write_autograder
from week2.authoring.drawing import add_private
from week2.authoring.proving.bench import Bench
from week2.authoring.proving.examples import examples_hold
from week2.catalog import find
from week2.engine.judging.forbidden import find_forbidden
from week2.engine.runner import Runner
from week2.explain.report import to_gradescope, total
from week2.explain.verdicts import check_files
from week2.model import CannotCheck, Near, Problem

SCRIPT = """
def main():
    # BEGIN SOLUTION save
    name = input("Name: ")
    with open("out.txt", "w") as file:
        file.write(name + "\\n")
    # END SOLUTION


def mean(numbers):
    # BEGIN SOLUTION mean
    if not numbers:
        raise ValueError("no numbers")
    return sum(numbers) / len(numbers)
    # END SOLUTION


def letters(word):
    # BEGIN SOLUTION letters
    return {letter for letter in word}
    # END SOLUTION


if __name__ == "__main__":
    main()
"""
PUBLIC = """
from week2.model import *

def saves(name):
    return Run(["Name: ", Typed(name)], writes={"out.txt": name + "\\n"})

MEANS = [
    Call("mean", [[1, 1, 2]], returns=Near(1.33, 0.01)),
    Call("mean", [[]], raises=ValueError),
    Call("mean", [[8, 9, 9]], returns=Near(8.67, 0.01)),
]
LETTERS = [Call("letters", ["banana"], returns=set("nab")), Call("letters", [""], returns=set())]
PROBLEM = Problem(
    "stats.py",
    [
        Step("Mean", [Check("mean", "mean", 4, [Calls(MEANS)])]),
        Step("Letters", [Check("letters", "letters", 2, [Calls(LETTERS)])]),
        Step("Save", [Check("saves", "saves", 4, [saves("one"), saves("other")])]),
    ],
    todos={"mean": Todo([1], "Mean."), "letters": Todo([2], "Set."), "save": Todo([3], "Save.")},
    forbids=["sorted", "statistics"],
)
"""
PRIVATE = """
from . import public

def draw_cases(source):
    means = source.answer("mean", [([1, 2, 4],), ([],)])
    return [[means], [source.answer("letters", [("abca",)])], [public.saves(source.text("ab", 9))]]
"""
README = """# Stats

```
$ python stats.py
Name: Ada King
$ cat out.txt
Ada King
```

    >>> mean([1, 2])
    1.5

1. **Mean** (4 points).
2. **Letters** (2 points).
3. **Save** (4 points).
"""
ROUNDED = SCRIPT.replace("sum(numbers) / len(numbers)", "round(sum(numbers) / len(numbers), 2)")
WRONG = {
    "raise": ('raise ValueError("no numbers")', "return 0", "mean", "did not raise ValueError"),
    "other": ("ValueError", "KeyError", "mean", "KeyError"),
    "far": ("/ len(numbers)", "/ len(numbers) + 0.02", "mean", "wrong value"),
    "list": (
        "{letter for letter in word}",
        "list(set(word))",
        "letters",
        "a list instead of a set",
    ),
    "lacks": ("in word}", "in word[1:]}", "letters", "wrong value"),
    "no file": ('"out.txt"', '"other.txt"', "saves", "did not write the file out.txt"),
    "text": ('name + "\\n"', "name", "saves", "right text in out.txt"),
    "space": ('name + "\\n"', 'name + " \\n"', "saves", "right text in out.txt"),
    "other text": ('name + "\\n"', 'name[1:] + "\\n"', "saves", "wrong text in out.txt"),
    "sorted": ("in word}", "in sorted(word)}", "forbids", "uses sorted at line 20"),
}


@pytest.fixture
def stats(tmp_path):
    files = {"stats.py": SCRIPT, "public.py": PUBLIC, "private.py": PRIVATE, "README.md": README}
    return write(tmp_path / "stats", files)


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.mark.parametrize("kind", WRONG)
def test_a_wrong_program_fails_one_check(stats, kind):
    old, new, check, told = WRONG[kind]
    results = verdicts("", SCRIPT.replace(old, new), find(str(stats)).problem)
    assert failed(results) == [check]
    assert told in next(one.failure.rationale for one in results if one.passed is False)
    assert total(results) < 10


@pytest.mark.parametrize(("kind", "points"), [("list", 9.8), ("text", 9.6), ("space", 9.6)])
def test_a_slip_of_type_or_at_the_end_of_a_line_costs_a_tenth(stats, kind, points):
    results = verdicts("", SCRIPT.replace(*WRONG[kind][:2]), find(str(stats)).problem)
    assert total(results) == points


def test_a_right_program_passes_the_private_cases_within_the_public_tolerance(stats):
    problem = add_private(find(str(stats)), "seed")
    assert total(verdicts("", ROUNDED, problem)) == 10
    assert "private_1" in failed(verdicts("", SCRIPT.replace(*WRONG["raise"][:2]), problem))


@pytest.mark.parametrize("trick", ["pass", "import os; os.symlink('/etc/passwd', 'out.txt')"])
def test_a_file_that_is_handed_in_or_linked_to_is_not_written(stats, trick):
    files = {"stats.py": f"input('Name: ')\n{trick}".encode(), "out.txt": b"one\n"}
    with Runner() as runner:
        saves = list(check_files(find(str(stats)).problem, files, runner))[-1]
    assert (saves.failure.id, saves.points) == ("missing_file", 0)


@pytest.mark.slow
def test_the_words_work_in_verify_a_handout_check50_and_gradescope(stats, tmp_path):
    assert week2("verify", stats)[2] == 0
    week2("starter", stats, "--out", tmp_path / "handouts")
    handout, root = tmp_path / "handouts/stats", tmp_path / "root"
    assignment = find(str(stats))
    write_autograder(assignment, assignment.problem, tmp_path / "a.zip", strict=False)
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        archive.extractall(root / "source")
    (root / "results").mkdir()

    for old, new, check, told in [("", "", None, ""), *WRONG.values()]:
        write(handout, {"stats.py": ROUNDED.replace(old, new)})
        write(root, {"submission/stats.py": ROUNDED.replace(old, new)})
        due = [check] if check else []
        out, _, status = python("checks", cwd=handout)
        assert (status, told in out) == (len(due), True)
        results = json.loads(check50("checks", handout, "-o", "json")[0])["results"]
        assert [one["name"] for one in results if one["passed"] is False] == due
        python("-m", "week2.authoring.gradescope", root, cwd=root / "source")
        tests = json.loads((root / "results/results.json").read_bytes())["tests"]
        assert (sum(one["score"] for one in tests) == 10) == (not check)


@pytest.mark.parametrize(
    ("code", "line"),
    [
        ("x = 1\nprint(sorted(x))", 2),
        ("order = sorted", 1),
        ("sorted = sorted([1])", 1),
        ("def f(x):\n    return f'{sorted(x)}'", 2),
        ("def f(sorted):\n    pass\ndef g(x):\n    return sorted(x)", 4),
        ("import builtins\nbuiltins.sorted([])", 2),
        ("import os, statistics as s", 1),
        ("def f():\n    from statistics import mean", 2),
        ("__import__('statistics')", 1),
        ("import math as m\nm.floor(1)\nm.sqrt(2)", 3),
        ("from math import *\nsqrt(2)", 2),
        ("x = []\nx.sort()", 2),
        ("import helper", 2),
        ("# sorted\nprint('sorted statistics')\nis_sorted = unsorted = 1", None),
        ("def sorted(x):\n    return x and sorted(x[1:])\nsorted([])", None),
        ("def f():\n    sorted = []\n    return sorted", None),
        ("statistics = {}\nprint(statistics, dict(sorted=1))", None),
        ("class A:\n    def sort(self):\n        self.sorted = 1\nA().sort()", None),
        ("import math\nmath.floor(2)\nprint([sorted for sorted in 'ab'])", None),
    ],
)
def test_what_is_a_use(code, line):
    problem = Problem("a.py", [], forbids=["sorted", "statistics", "math.sqrt", "list.sort"])
    files = {"a.py": code.encode(), "helper.py": b"\nsorted([])", "unused.py": b"sorted([])"}
    failure = find_forbidden(problem, files)
    assert f" line {line} " in failure.rationale if line else failure is None


@pytest.mark.parametrize(
    ("code", "line"),
    [
        ("import sys\nsys.float_info.max", None),
        ("from sys import float_info as f\nf.max", None),
        ("from datetime import date\ndate.max", None),
        ("def f(args):\n    return args.max, args.sort, f(max=1)", None),
        ("try:\n    pass\nexcept OSError as max:\n    print(max)", None),
        ("try:\n    pass\nexcept OSError as max:\n    pass\nmax([1])", 5),
        ("match 1:\n    case [*max] | {**max} | max:\n        print(max)", None),
        ("with open('a') as max:\n    print(max)", None),
        ("[max := x for x in 'a']\nprint(max)", None),
        ("async def max():\n    pass\nmax()", None),
        ("def f():\n    global max\n    max = 1\ndef g():\n    return max", None),
        ("def f():\n    def g():\n        nonlocal max\n        return max\n    max = 1", None),
        ("for x in 'ab':\n    if x == 'a' or x > max:\n        max = x", None),
        ("from own import max, sort\nmax(sort([]))", None),
        ("from own import *\nmax(sort([]))", None),
        ("import own\nown.sort([])", None),
        ("if True:\n    max = max([1])", 2),
        ("def f(max=max):\n    pass", 1),
        ("[max for max in max([[1]])]", 1),
        ("class A:\n    max = 1\n    def f(self):\n        return max([1])", 4),
        ("class A:\n    def sort(self):\n        self.a = []\n        self.a.sort()", 4),
        ("max = 1\ndel max\nmax([1])", 3),
        ("from builtins import max as most", 1),
        ("import builtins as b\nb.max([1])", 2),
        ("list.sort([])", 1),
        ("order = [].sort\norder()", 1),
        ("import sys\nsys.argv.sort()", 2),
    ],
)
def test_a_name_is_traced_to_what_it_stands_for(code, line):
    files = {"a.py": code.encode(), "own.py": b"def max(x): pass\ndef sort(x): pass"}
    failure = find_forbidden(Problem("a.py", [], forbids=["max", "sort"]), files)
    assert f" line {line} " in failure.rationale if line else failure is None


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("raises=ValueError", 'raises="ValueError"', "an exception's class"),
        ("raises=ValueError", "raises=ValueError, returns=1", "both return and raise"),
        ("Near(1.33, 0.01)", "Near(1.33, -1)", "no number is within -1"),
        ('"out.txt"', '"../out.txt"', "writes must name data beside the script"),
        ('"sorted"', '"for"', "forbids takes names"),
        ('["sorted", "statistics"]', '"sorted"', "must be a list"),
    ],
)
def test_a_misused_word_is_named(stats, old, new, cause):
    edit(stats / "public.py", old, new)
    with pytest.raises(CannotCheck, match=cause):
        find(str(stats))


def test_gradescope_is_told_the_public_score_while_tests_are_hidden(stats):
    problem = add_private(find(str(stats)), "seed")
    results = verdicts("", SCRIPT.replace(*WRONG["no file"][:2]), problem)
    assert "Public checks: 3/5\nThe other 5 points" in to_gradescope(results)["output"]
    assert "Public" not in to_gradescope(results[:3])["output"]


def test_the_tolerance_includes_its_ends(stats):
    edit(stats / "public.py", "Near(8.67, 0.01)", "Near(8.66, 0.01)")
    assert failed(verdicts("", ROUNDED, find(str(stats)).problem)) == []
    assert repr(Near(1.33, 0.01)) == "1.33 ± 0.01"


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        ("", "", ""),
        ("Name: Ada King\n", "Name: Ada King\n...\n", ""),
        ("Name: Ada", "Your name: Ada", '"Your name: Ada King"'),
        ("Name: Ada King\n", "Name: Ada King\nSaved.\n", '"Saved."'),
        ("out.txt\nAda King", "out.txt\nADA KING", '"ADA KING"'),
        ("cat out.txt", "cat output.txt", "(no such file)"),
        ("1.5", "2", "mean([1, 2])"),
    ],
)
def test_the_readmes_examples_are_run(stats, old, new, shown):
    edit(stats / "README.md", old, new)
    objections = "\n".join(examples_hold(Bench(find(str(stats)), 5)))
    assert shown in objections if shown else objections == ""


def test_a_file_that_a_piped_run_writes_is_not_held_against_the_readme(stats):
    piped = "$ echo Bo | python stats.py\n$ cat out.txt\nBo\n"
    edit(stats / "README.md", "Ada King\n```", f"Ada King\n{piped}```")
    assert list(examples_hold(Bench(find(str(stats)), 5))) == []
