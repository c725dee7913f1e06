"""The checks get what a student handed in, and what they cannot get is named."""

import os
import sys
from contextlib import closing
from pathlib import Path

import pytest

from classroom.downloads import GOOD, records, zipped
from support import snapshot, week2, write
from week2.classroom.sites.names import with_portable_names
from week2.engine.finding.gathering import take_script
from week2.engine.process.scratch import Scratch

needs_check50 = pytest.mark.skipif(sys.platform == "win32", reason="check50 does not run there")


def pack(body, *patterns):
    files = f"\n  files: [{', '.join(patterns)}]" if patterns else " true"
    code = f"import check50\n@check50.check()\ndef only():\n    {body}\n"
    return {".cs50.yml": f"check50:{files}\n", "__init__.py": code}


def grade(tmp_path, problem, files):
    write(tmp_path / "class", files)
    week2("grade", problem, "class", "--out", "out", "--layout", "folders", cwd=tmp_path)
    return tmp_path / "out"


def outcomes(out):
    return {who: (row["status"], row["score"]) for who, row in records(out).items()}


def test_a_script_gets_its_neighbors_in_grade_and_in_check(tmp_path):
    neighbors = {f"data/{number}": "x" for number in range(250)}
    neighbors |= {"big": bytes(11 << 20), ".env": "x", "a/b/c/d/e/f": "x"}
    neighbors |= {"data.zip": zipped({"inner": "x"})}
    if sys.platform == "linux":
        neighbors |= dict.fromkeys(["why?.txt", "aux.txt", "BIG", "x" * 200], "x")
    needs = f"import os\nassert all(map(os.path.isfile, {list(neighbors)}))\n"
    files = {**neighbors, "hours.py": needs + GOOD}
    out = grade(tmp_path, "hours", {f"ada/{name}": data for name, data in files.items()})
    assert outcomes(out) == {"ada": ("graded", 100)}
    assert week2("check", "hours", tmp_path / "class/ada")[2] == 0


def test_litter_hidden_folders_and_links_that_leave_are_not_taken(tmp_path):
    names = ["hours.py", ".env", ".DS_Store", "._hours.py", "a/Thumbs.db", ".git/HEAD", "../secret"]
    folder = write(tmp_path / "ada", dict.fromkeys(names, "x"))
    if sys.platform != "win32":
        (folder / ".link").symlink_to("../secret")
    assert set(take_script(folder, "hours.py")[0]) == {"hours.py", ".env"}


def test_past_a_limit_only_passing_work_has_a_score(tmp_path):
    folder = write(tmp_path / "ada", {"hours.py": GOOD, "film.mp4": ""})
    os.truncate(folder / "film.mp4", 251 << 20)
    cause = "film.mp4 is past the 250 MB that the checks get"
    assert take_script(folder, "hours.py")[0].dropped == [cause]

    deep = "d/" * 41 + "x"
    works = {"ada": GOOD, "bo": "print(1)"}
    files = {f"{who}.zip": zipped({"hours.py": text, deep: ""}) for who, text in works.items()}
    out = grade(tmp_path, "hours", files | {"cy/hours.py": ""})
    due = {"ada": ("graded", 100), "bo": ("not checked", None), "cy": ("graded", 0)}
    assert outcomes(out) == due
    assert "more than 40 folders deep" in records(out)["bo"]["note"]
    assert "hours.py is empty" in records(out)["cy"]["note"]


def test_work_inside_too_many_archives_has_no_score_and_a_large_broken_zip_is_bad(tmp_path):
    nested = zipped({"b.zip": zipped({"c.zip": zipped({"hours.py": GOOD})})})
    files = {"ada.zip": nested, "bo.zip": b"PK" + bytes(11 << 20), "cy/hours.py": ""}
    rows = records(grade(tmp_path, "hours", files))
    assert (rows["ada"]["status"], rows["ada"]["score"]) == ("not checked", None)
    assert "c.zip is not opened, as it lies inside two archives" in rows["ada"]["note"]
    assert rows["bo"]["status"] == "bad zip"


def test_only_what_a_case_changed_is_laid_out_again():
    files = {"big": b"1", "a/b": b"2"}
    with closing(Scratch()) as scratch:
        scratch.lay_out({"s.py": b"", "old": b""}, files)
        home = Path(scratch.home)
        before = (home / "big").stat().st_mtime_ns
        write(home, {"a/b": "changed", "new/file": ""})
        scratch.clear()
        scratch.lay_out({"s.py": b"3"}, files)
        assert snapshot(home) == {"s.py": b"3", **files}
        assert (home / "big").stat().st_mtime_ns == before


def test_copies_have_names_that_every_system_takes():
    names = ["a?.c", "a_.c", "A_.c", "aux.c", "b", "B/c", "x" * 200 + ".c"]
    copies = with_portable_names({name: name.encode() for name in names})
    due = ["a_ [again 2].c", "a_.c", "A_ [again 1].c", "aux_.c", "b", "c", "x" * 100 + ".c"]
    assert copies == {copy: name.encode() for copy, name in zip(due, names, strict=True)}


@needs_check50
@pytest.mark.parametrize(
    ("body", "patterns", "name"),
    [
        ('check50.exists(".gitignore")', ['!exclude "*"', "!include .gitignore"], "ada/.gitignore"),
        ('check50.exists(".ci/a.yml")', ['!include ".ci/*"'], "ada/work/.ci/a.yml"),
        ('check50.exists("Wally?.sb3")', ['!exclude "*"', '!include "*.sb3"'], "ada/Wally?.sb3"),
        ('check50.exists("src/a.py")', [], "ada/src/a.py"),
        ('check50.run("cd src && cat a.py").exit(0)', ['!include "*.py"'], "ada/hw/src/a.py"),
        ('check50.exists("hi.c")', ['!exclude "*"', '!include "*.c"'], "ada.c"),
    ],
)
def test_a_pack_gets_the_file(tmp_path, body, patterns, name):
    write(tmp_path / "pack", pack(body, *patterns))
    out = grade(tmp_path, "pack", {name: "x", "bo/other.c": "x"})
    assert outcomes(out)["ada"] == ("graded", 100)
    assert not any("?" in path for path in snapshot(out))


@needs_check50
def test_two_packs_of_one_name_each_get_their_folder(tmp_path):
    for folder, name in ("fuel", "fuel.py"), ("tests/fuel", "test_fuel.py"):
        body = f'check50.run("grep right {name}").exit(0)'
        write(tmp_path / folder, pack(body, '!exclude "*"', f"!require {name}"))
    files = {"fuel/fuel.py": "right", "test_fuel/fuel.py": "x", "test_fuel/test_fuel.py": "right"}
    out = grade(tmp_path, "tests/fuel,fuel", {f"ada/{name}": text for name, text in files.items()})
    assert outcomes(out / "fuel") == outcomes(out / "tests-fuel") == {"ada": ("graded", 100)}


@needs_check50
def test_a_pack_does_not_take_the_same_file_from_another_packs_folder(tmp_path):
    for name in "less", "more":
        write(tmp_path / "mario" / name, pack('check50.exists("mario.c")', "!require mario.c"))
    out = grade(tmp_path, "mario/less,mario/more", {"ada/mario-less/mario.c": "x"})
    assert outcomes(out / "less") == {"ada": ("graded", 100)}
    assert records(out / "more")["ada"]["note"] == "mario.c is missing"
