"""Which of a student's files is graded, by week2 grade and by week2 check."""

import json

import pytest

from classroom.downloads import GOOD, STARTER, STORED, find, read, tarred, unzipped, zipped
from support import source, write
from week2.authoring.handout import assemble
from week2.catalog import ASSIGNMENTS
from week2.classroom.intake import archives
from week2.cli import week2

OTHER = GOOD + "# other\n"
RELEASED_STARTER = unzipped((STORED / "handout.zip").read_bytes())["hours/hours.py"].decode()


def work_in(files, problem="hours"):
    paths = {f"ada/{path}": content for path, content in files.items()}
    return find(read({**paths, "bo/notes": ""}).submissions[0], problem)


@pytest.mark.parametrize(
    ("files", "note"),
    [
        ({"huors.py": GOOD, "doodle.py": "print(1)"}, ""),
        ({"main.py": GOOD, "test_main.py": OTHER, "scrabble.py": source("scrabble")}, ""),
        ({"hours.py.txt": GOOD}, ""),
        ({"hours.py.py": GOOD}, ""),
        ({"hours.txt": GOOD}, ""),
        ({"hours.py": GOOD, "hours_final.py": OTHER}, "passed over ada/hours_final.py"),
        ({"hours_notes.py": "# to do", "main.py": GOOD}, ""),
        ({"hours2.py": GOOD, "try.py": OTHER}, "passed over ada/try.py"),
        ({"p1.py": source("password"), "p2.py": GOOD}, ""),
        ({"hours.py": STARTER, "mine.py": GOOD}, "the unchanged starter"),
        ({"hours.py": f"# Name: Ada\n{STARTER}", "ada.py": GOOD}, "the unchanged starter"),
        ({"hours.py": f'"""Ada"""\n{RELEASED_STARTER}', "ada.py": GOOD}, "the unchanged starter"),
        ({"hours.py": GOOD, "ada_hours.py": OTHER}, "passed over ada/ada_hours.py"),
        ({"hours.py": "", "mine.py": GOOD}, "passed over ada/hours.py for ada/mine.py"),
        ({"hours.py": "", "src/hours.py": GOOD}, "passed over ada/hours.py"),
        ({"hours.py": RELEASED_STARTER, "hours (1).py": GOOD}, "the unchanged starter"),
        ({"hours.py": STARTER.replace("\n", "\r\n"), "a/hours.py": GOOD}, "the unchanged starter"),
        ({"a/hours.py": GOOD, ".history/hours.py": OTHER}, "the hidden folder .history"),
        ({"main.py": GOOD, ".Trash-0/files/hours.py": OTHER}, "the hidden folder .Trash-0"),
        ({"hours.py": GOOD, ".vscode/a.json": "", ".venv/hours.py": OTHER}, ""),
        ({"pyvenv.cfg": "", "scripts/hours.py": GOOD, "Lib/hours.py": OTHER}, ""),
        ({"hours.py": GOOD, "old/hours.py": OTHER}, "passed over ada/old/hours.py"),
        ({"a/b/hours.py": GOOD, "backup/hours.py": OTHER}, "passed over ada/backup/hours.py"),
        ({"a/hours.py": GOOD, "b.zip": zipped({"hours.py": GOOD})}, ""),
        ({"work.tar.gz": tarred({"a/hours.py": GOOD})}, ""),
        ({"work.zip": tarred({"in.zip": zipped({"hours.py": GOOD})})}, ""),
        ({"hours.py": GOOD, "extra.zip": "broken"}, "extra.zip is a broken zip"),
    ],
)
def test_the_work_is_found(files, note):
    text, notes = work_in(files)
    assert (text, note in notes, bool(notes)) == (GOOD, True, bool(note))


@pytest.mark.parametrize("starter", [STARTER, RELEASED_STARTER], ids=["now", "released"])
def test_a_starter_that_is_all_there_is(starter):
    files = {**assemble(ASSIGNMENTS["hours"]), "hours.py": starter, "string.py": "x = 1"}
    assert work_in(files) == (starter, "starter unchanged")
    assert work_in({"hours.py": starter + "print()\n"})[1] == ""


@pytest.mark.parametrize(
    ("files", "status", "note"),
    [
        ({"scrabble.py": "print(1)"}, "no script", "scrabble.py is work on scrabble"),
        ({"readibility.py": "print(1)"}, "no script", "is work on readability"),
        ({"main.py": source("scrabble")}, "no script", "main.py is work on scrabble"),
        ({"password/main.py": "print(1)"}, "no script", "main.py is work on password"),
        ({".history/hours.py": GOOD}, "no script", "hours.py is missing"),
        ({"hours.7z": ""}, "no script", "7z archive"),
        ({"hours.RAR": ""}, "no script", "rar archive"),
        ({"Untitled.ipynb": ""}, "no script", "Jupyter notebook"),
        ({"hours.docx": ""}, "no script", "Word document"),
        ({"hours.pdf": ""}, "no script", "PDF"),
        ({"a/hours.py": GOOD, "b/c/hours.py": OTHER}, "several scripts", ""),
        ({"one.py": GOOD, "two.py": OTHER}, "several scripts", ""),
        ({"a.zip": "not a zip"}, "bad zip", "a.zip is a broken zip"),
        ({"a.tar.gz": tarred({"hours.py": GOOD})[:200]}, "bad zip", "is a broken archive"),
        ({"a.zip": zipped({"../hours.py": GOOD})}, "no script", "would land outside"),
        ({"a.zip": zipped({"hours.py": GOOD}).replace(b"py", b"px", 1)}, "unreadable", "broken"),
    ],
)
def test_there_is_no_one_script(files, status, note):
    found, notes = work_in(files)
    assert (found, note in notes) == (status, True), notes


def test_two_assignments_with_one_scripts_name_each_get_their_own():
    starters = {name: ASSIGNMENTS[name].problem.starter + "x = 1" for name in ASSIGNMENTS}
    files = {"wordle.py": starters["wordle"], "classic.py": starters["wordle-classic"]}
    for name in ("wordle", "wordle-classic"):
        assert work_in(files, name)[0] == starters[name]
        folders = {f"{one}/wordle.py": one for one in ("wordle", "wordle-classic")}
        assert work_in(folders, name)[0] == name


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_an_archives_limits_count_only_the_work(pack, monkeypatch):
    monkeypatch.setattr(archives, "MOST_BYTES", 50_000)

    def found_with(extra):
        return work_in({"a.zip": pack({"hours.py": GOOD, **extra})})

    for folder in (".venv", "a/node_modules"):
        assert found_with({f"{folder}/{number}": bytes(10_000) for number in range(9)})[0] == GOOD
    assert found_with({"data": bytes(50_000)}) == ("bad zip", "ada/a.zip is refused: over 2 GB")


@pytest.mark.parametrize(
    ("files", "path", "note"),
    [
        ({"hours.py": GOOD, "hours (1).py": STARTER + "x = 1"}, "", "passed over hours (1).py"),
        ({"hours/hours.py": GOOD}, "", "checked hours/hours.py"),
        ({"a.zip": zipped({"main.py": GOOD})}, "a.zip", "checked a.zip/main.py as hours.py"),
        (
            {"hours.py": "x", "b.py": "from c import *\nmain()", "c.py": GOOD},
            "b.py",
            "checked b.py as hours.py",
        ),
    ],
)
def test_check_finds_the_work_and_says_so_beside_its_json(files, path, note, tmp_path, capsys):
    with pytest.raises(SystemExit):
        week2.main(["check", "hours", str(write(tmp_path, files) / path), "--format", "json"])
    stdout, stderr = capsys.readouterr()
    assert json.loads(stdout)["results"][2]["passed"] is True
    assert [line for line in stderr.splitlines() if "Note" in line] == [f"Note: {note}"]
