"""A notebook is graded as the script that its cells make."""

import json

import pytest

from classroom.downloads import GOOD, STARTER, worth, zipped
from support import python, week2, write
from week2.cli import week2 as command
from week2.engine.finding.notebooks import as_scripts
from week2.engine.shared.files import scan, walk


def graded(tmp_path, files):
    download, out = write(tmp_path / "class", files), tmp_path / "out"
    command.main(["grade", "hours", str(download), "--out", str(out)], standalone_mode=False)
    students = json.loads((out / "results.json").read_text())["students"]
    return {one["student"]: one for one in students}


def notebook(*cells):
    made = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# Hours?"}, *made]})


HEAD, TAIL = GOOD.split("def calc_hours")


@pytest.mark.parametrize(
    "files",
    [
        {"hours.ipynb": notebook("!pip install cs50\n%load_ext x", HEAD, "def calc_hours" + TAIL)},
        {"Untitled.ipynb": notebook("%%bash\nls -l", "x = (7\n% 2)", GOOD), "hours.py": STARTER},
        {"work.zip": zipped({"a/hours.ipynb": notebook("%%writefile hours.py\n" + GOOD)})},
    ],
)
def test_a_notebooks_code_cells_are_the_script(files, tmp_path):
    stdout, stderr, status = week2("check", "hours", write(tmp_path, files))
    assert (stdout.splitlines()[-1], status) == ("Score: 100/100", 0)
    assert "ipynb" in stderr


def test_a_script_beats_a_notebook_and_a_notebook_has_a_note(tmp_path, pretend):
    both = {"ada/hours.py": worth(10), "ada/hours.ipynb": notebook(worth(90))}
    rows = graded(tmp_path, both | {"bo.ipynb": notebook(worth(70)), "cy.ipynb": "{"})
    assert (rows["ada"]["score"], rows["bo"]["score"]) == (10, 70)
    assert rows["bo"]["note"] == "graded the code cells of the notebook bo.ipynb"
    assert rows["cy"]["status"] == "no script"


def unpacked(tmp_path, cells):
    return as_scripts(scan(write(tmp_path / "in", {"a.ipynb": notebook(*cells)})))


def run(tmp_path, cells):
    files = {path: file.read().decode() for path, file in walk(unpacked(tmp_path, cells))}
    return python("a.py", cwd=write(tmp_path / "out", files))


@pytest.mark.parametrize(
    "cells",
    [
        ["len?", "?len", "ls -l", "cd ..", "pwd", "pip install cs50", "print(1)"],
        ["files = !ls\nprint(files)", "!pip install \\\n  cs50", "print(1)"],
        ["  x = 1\n  if x:\n      !echo it's\n      print(x)"],
        ["x = %time int('1')", "%%time\n%time print(x)"],
        ["!ls\nx = (7\n% 2\n!= 0)\nprint(int(x))"],
        ["!ls\nprint('''\n%d\n'''.strip() % 1)"],
        [">>> def f():\n...     print(1)\n>>> f()"],
        ["x = 1", "from __future__ import annotations\ny: Later = x\nprint(y)"],
        ["from google.colab import files\nup = files.upload()", "get_ipython()", "print(1)"],
        ["try:\n    import google.colab\nexcept ImportError:\n    print(1)"],
        ["ls = 2", "ls - (print(1) or 0)"],
        ["%%writefile a.py\nx = 1", "%%writefile -a a.py\nprint(x)", "print(2)"],
        ["%%writefile lib/b.py\nx = 1", "from lib.b import x\nprint(x)"],
        ["%%writefile b.txt\n1", "print(open('b.txt').read().strip())"],
        ["%%writefile b.py\nx = 1", "%run b.py", "print(x)"],
    ],
)
def test_a_script_does_what_the_notebook_did(tmp_path, cells):
    assert run(tmp_path, cells) == ("1\n", "", 0)


@pytest.mark.parametrize(
    ("cell", "error"),
    [("!ls\nif 1\n    pass", "SyntaxError"), ("x = (7\n% 2", "SyntaxError"), ("lss", "NameError")],
)
def test_the_students_own_error_stays(tmp_path, cell, error):
    assert error in run(tmp_path, [cell])[1]


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("%run gone.py", "%run gone.py"),
        ("%%cython\nx = 1", "%%cython"),
        ("names = !ls\nfor name in names:\n    print(name)", "names"),
        ("await main()", "await"),
    ],
)
def test_what_only_a_notebook_could_run_is_named(tmp_path, cell, cause):
    assert cause in unpacked(tmp_path, [cell])["a.py"].trouble


def test_a_notebook_runs_and_adds_to_the_files_beside_it(tmp_path):
    write(tmp_path / "in", {"b.py": "x = 1\n", "lib/c.py": "y = 2\n"})
    cells = ["%run b.py", "%%writefile -a lib/c.py\ny += 1", "from lib.c import y\nprint(x, y)"]
    assert run(tmp_path, cells) == ("1 3\n", "", 0)


@pytest.mark.parametrize("path", ["helper.py", "lib/helper.py"])
def test_a_helper_is_not_graded_in_place_of_its_notebook(path, tmp_path, pretend):
    helper = f"%%writefile {path}\n" + worth(10)
    files = {"ada/Untitled.ipynb": notebook(helper, "%run gone.py"), "bo/hours.py": worth(20)}
    row = graded(tmp_path, files)["ada"]
    assert "ada,,,100" in (tmp_path / "out/gradebook.csv").read_text().splitlines()
    assert "%run gone.py" in row["note"]
