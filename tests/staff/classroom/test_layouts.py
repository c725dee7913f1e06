"""Who is in a download, and which of its files are whose."""

import pytest

from classroom.downloads import GOOD, by_name, find, found, read, tarred, zipped
from week2.classroom.intake.download import PLAIN_TITLES, SITES
from week2.cli import LAYOUTS
from week2.model import CannotCheck

A, B, C, OLD = (f"{GOOD}# {mark}\n" for mark in ("a", "b", "c", "old"))
UUID = "0f8fad5b-d9cb-469f-a165-70867728950e"
METADATA = """\
---
submission_7:
  :submitters:
  - :name: Ada Lovelace
    :sid: 0017
    :email: ada@example.edu
  - &bo
    :name: "Bo Ng"
    :sid:
    :email: bo@example.edu
  :created_at: !ruby/object:Time 2026-10-01 10:00:00 Z
  :history:
  - :submitters: [*bo]
submission_8:
  :submitters:
  - {":name": No, ":sid": "9", ":email": no@example.edu}
submission_9:
  :submitters:
  - :name: Cy Lost
    :sid: '10'
"""

DOWNLOADS = {
    "folders in a wrapper": (
        {
            "__MACOSX/class/._ada": "",
            "class/submission_metadata.yml": "",
            "class/ada/week 2/src/hours.py": A,
            "class/ada/.git/hours.py": "",
            "class/ada/env/pyvenv.cfg": "",
            "class/ada/env/lib/hours.py": "",
            "class/eve/pyvenv.cfg": "",
            "class/eve/hours/hours.py": B,
            "class/李 明/work.zip": zipped({"hours/hours.py": C}),
            "class/cy/.git/config": "",
            "class/di/pyvenv.cfg": "",
            "class/myenv/pyvenv.cfg": "",
        },
        "Folders, 5 students",
        {"ada": A, "cy": "no script", "di": "no script", "eve": B, "李 明": C},
    ),
    "flat": (
        {
            "ada.py": A,
            "Bo.b.PY": B,
            "cy.txt": "",
            "di.zip": zipped({"a/hours.py": C}),
            "ed.tar.gz": tarred({"./hours.py": A}),
            "flo.py.txt": B,
            "README.md": "",
        },
        "Flat files, 6 students",
        {"ada": A, "Bo.b": B, "cy": "no script", "di": C, "ed": A, "flo": B},
    ),
    "a script among flat files": (
        {"p3/ada.py": A, "p3/bob.py": B, "p3/hours.py": C},
        "Flat files, 3 students",
        {"ada": A, "bob": B, "hours": C},
    ),
    "a stray zip": (
        {f"p3/{name}.zip": zipped({"hours.py": name}) for name in ("ada", "bob", "hours")},
        "Flat files, 3 students",
        {"ada": "ada", "bob": "bob", "hours": "hours"},
    ),
    "a script beside the class": (
        {"hours.py": C, "class/ada/hours.py": A, "class/bo/hours.py": B},
        "Folders, 2 students",
        {"ada": A, "bo": B},
    ),
    "a class under the problem's name": (
        {"fall/hours/ada/hours.py": A, "fall/hours/bo/hours.py": B},
        "Folders, 2 students",
        {"ada": A, "bo": B},
    ),
    "two tries beside a classmate's file": (
        {"ada.py": "print(1)", "bo/a/hours.py": A, "bo/b/hours.py": B},
        "Folders, 2 students",
        {"ada": "print(1)", "bo": "several scripts"},
    ),
    "dates": (
        {"ada_2026_09_hours.py": A, "bob_2026_09_hours.py": B},
        "Flat files, 2 students",
        {"ada_2026_09_hours": A, "bob_2026_09_hours": B},
    ),
    "numbers that are no ids": (
        {"ada_50_2_hours.py": A, "bob_50_2_hours.py": B},
        "Flat files, 2 students",
        {"ada_50_2_hours": A, "bob_50_2_hours": B},
    ),
    "numbered clashes": (
        {"hours.py": A, "hours(1).py": B},
        "Flat files, 2 students",
        {"hours": A, "hours(1)": B},
    ),
    "one student": ({"ada/hours/hours.py": A}, "Folders, 1 student", {"ada": A}),
    "one student, wrapped": ({"class/ada/hours.py": A}, "Folders, 1 student", {"ada": A}),
    "one student, renamed": ({"ada/main.py": A}, "Folders, 1 student", {"ada": A}),
    "one student with two tries": (
        {"ada/old/hours.py": OLD, "ada/final/hours.py": A},
        "Folders, 1 student",
        {"ada": A},
    ),
    "one student, named almost as another problem is": (
        {"class/Yiping/hours.py": A},
        "Folders, 1 student",
        {"Yiping": A},
    ),
    "a class whose work is not recognized": (
        {"class/ada.py": "1", "class/bo.py": "2", "class/test.py": "3"},
        "Flat files, 3 students",
        {"ada": "1", "bo": "2", "test": "3"},
    ),
    "a zip with a README beside the class": (
        {"all.zip": zipped({"README.md": "", "class/ada.py": A, "class/bo.py": B})},
        "Flat files, 2 students",
        {"ada": A, "bo": B},
    ),
    "one student with more": (
        {
            "ada/hours.py": f"import sums\n{A}",
            "ada/sums.py": B,
            "ada/hours_v2.py": B,
            "ada/old/hours.py": OLD,
            "ada/scrabble.py": "",
            "ada/doodle.py": "",
            **{f"ada/IMG_2026100{day}_1200{day}_1.jpg": "" for day in range(7)},
        },
        "Folders, 1 student",
        {"ada": f"import sums\n{A}"},
    ),
    "canvas": (
        {
            "leeann_111_9001_hours-7.py": OLD,
            f"leeann_LATE_111_9003_hours-{UUID}.py": A,
            "leeann_112_9004_hours.py": B,
            "ngbo_113_9005_Hours (1)-1.py": C,
            "ngbo_113_9006_helper-1.py": OLD,
            "osei_114_text.html": "",
            "ruiz_115_9007_hours.py": OLD,
            "ruiz_115_9008_work.zip": zipped({"hours.py": A}),
            "team_1_106_9009_hours.py": B,
            "lab_1_107_9010_hours.py": C,
            "yu_116_9011_2026_hours.py": A,
            "zed.py": B,
        },
        "Canvas, 9 students",
        {
            "lab_1": C,
            "leeann_111": A,
            "leeann_112": B,
            "ngbo": C,
            "osei": "no script",
            "ruiz": A,
            "team_1": B,
            "yu": A,
            "zed": B,
        },
    ),
    "canvas, groups alone": (
        {"team_1_106_9006_hours.py": A, "lab_1_107_9007_hours.py": B},
        "Canvas, 2 students",
        {"lab_1": B, "team_1": A},
    ),
    "canvas, a group's number that is a student's id": (
        {"ada_1_101_hours.py": A, "team_1_106_9006_hours.py": B},
        "Canvas, 2 students",
        {"ada": A, "team_1": B},
    ),
    "canvas, files that start with a number": (
        {"ada_11_901_2026_hours.py": A, "bo_12_902_2026_hours.py": B},
        "Canvas, 2 students",
        {"ada": A, "bo": B},
    ),
    "canvas, and a late file beside its folder": (
        {"all/ada_1_2_hours.py": A, "all/bo_3_4_hours.py": B, "cy.py": C},
        "Canvas, 3 students",
        {"ada": A, "bo": B, "cy": C},
    ),
    "canvas, anonymous": (
        {"anon_a7Xk2_901_hours.py": A, "LATE_anon_12345_902_hours.py": B, "anon_zz_text.html": ""},
        "Canvas, 3 students",
        {"anon_12345": B, "anon_a7Xk2": A, "anon_zz": "no script"},
    ),
    "canvas, still in its zip": (
        {"submissions.zip": zipped({"ada_1_2_hours.py": A, "bo_3_4_hours.py": B})},
        "Canvas, 2 students",
        {"ada": A, "bo": B},
    ),
    "moodle": (
        {
            "Ana Díaz_21_assignsubmission_file_/hours.py": A,
            "Ana Díaz_22_assignsubmission_file/hours.py": B,
            "Bo Ng_23_assignsubmission_file_hours_1_2_final.py": C,
            "Bo Ng_23_assignsubmission_onlinetext_/onlinetext.html": "",
            "Cy_24_assignsubmission_onlinetext_/onlinetext.html": "",
            "Default group_assignsubmission_file/hours.py": A,
        },
        "Moodle, 5 students",
        {"Ana Díaz_21": A, "Ana Díaz_22": B, "Bo Ng": C, "Cy": "no script", "Default group": A},
    ),
    "gradescope": (
        {
            "assignment_1_export/submission_metadata.yml": METADATA,
            "assignment_1_export/submission_7/hours.py": A,
            "assignment_1_export/submission_8/hours.py": B,
            "assignment_1_export/submission_11/hours.py": C,
        },
        "Gradescope, 5 students",
        {"Ada Lovelace": A, "Bo Ng": A, "Cy Lost": "no script", "No": B, "submission_11": C},
    ),
    "blackboard": (
        {
            "PS_2_1001_attempt_2026-10-01-09-00-00.txt": "",
            "PS_2_1001_attempt_2026-10-01-09-00-00_hours.py": OLD,
            "PS_2_1001_attempt_2026-10-02-08-00-00.txt": "",
            "PS_2_1001_attempt_2026-10-02-08-00-00_main.py": A,
            "PS_2_b_ng_attempt_2026-10-01-09-00-00_hours.py": B,
            "PS_2_c_ng_attempt_2026-10-01-09-00-00.txt": "Name: Cy Ng (c_ng)\r\n",
        },
        "Blackboard, 3 students",
        {"1001": A, "b_ng": B, "c_ng": "no script"},
    ),
    "brightspace": (
        {
            "11-90 - Ada Lovelace - Dec 5, 2024 1249 AM - hours.py": OLD,
            "11-90 - Ada Lovelace - Dec 5, 2024 905 AM - hours.py": A,
            "11-90 - Ada Lovelace - Nov 30, 2024 1149 PM - hours.py": OLD,
            "12-90 - Bo - Ng - Dec 10, 2024 100 PM/hours.py": B,
            "12-90 - Bo - Ng - Dec 8, 2024 100 PM/hours.py": OLD,
            "index.html": "",
        },
        "Brightspace, 2 students",
        {"Ada Lovelace": A, "Bo - Ng": B},
    ),
}


@pytest.mark.parametrize("name", DOWNLOADS)
def test_a_download(name):
    files, title, expected = DOWNLOADS[name]
    assert (read(files).title, list(found(files).items())) == (title, list(expected.items()))


def test_the_flag_offers_every_layout():
    assert sorted(LAYOUTS) == sorted([*SITES, *PLAIN_TITLES])


def test_ids_and_lateness():
    def ids(name):
        submissions = by_name(read(DOWNLOADS[name][0]))
        return {name: (one.person.id, one.late) for name, one in submissions.items()}

    assert ids("canvas")["team_1"] == ("106", False)
    assert ids("canvas")["leeann_111"] == ("111", True)
    assert ids("canvas, anonymous")["anon_12345"] == ("12345", True)
    assert ids("gradescope")["Ada Lovelace"] == ("0017", False)


@pytest.mark.parametrize(
    ("files", "layout", "expected"),
    [
        ({"p3/ada.py": A, "p3/hours.py": B}, "flat", {"ada": A, "hours": B}),
        ({"p3/ada.py": A, "p3/hours.py": B}, "folders", {"p3": B}),
        ({"p3/hw1.py": A, "p3/hw2.py": B}, "flat", {"hw1": A, "hw2": B}),
        ({"ada/hours_v1.py": A, "ada/hours_v2.py": A}, "folders", {"ada": A}),
        (
            {
                "am.zip": zipped({"am/ada.py": A, "am/bo.py": A}),
                "pm.zip": zipped({"pm/cy.py": B, "pm/di.py": B}),
            },
            "folders",
            {"am": A, "pm": B},
        ),
        (
            {"ada_1_2_hours.py": A, "Bo_3_assignsubmission_file/hours.py": B},
            "canvas",
            {"ada": A, "Bo_3_assignsubmission_file": B},
        ),
        (
            {"submission_metadata.yml": "a: [", "submission_1/hours.py": A},
            "folders",
            {"submission_1": A},
        ),
        (
            {f"{path}/hours.py": A for path in ("am/ada", "am/bo", "pm/cy", "pm/di")},
            "folders",
            {"am": A, "pm": A},
        ),
        (
            {
                "am.zip": zipped({"ada_101_901_hours.py": A, "bo_102_902_hours.py": A}),
                "pm.zip": zipped({"cy_103_903_hours.py": B, "di_104_904_hours.py": B}),
            },
            "folders",
            {"am": A, "pm": B},
        ),
    ],
)
def test_what_is_ambiguous_needs_the_flag(files, layout, expected):
    with pytest.raises(CannotCheck, match=f"--layout {layout}"):
        read(files)
    assert found(files, layout) == expected


@pytest.mark.parametrize(
    "paths",
    [
        ["ada/home/hours.py", "ada/lab/hours.py", "bo/home/hours.py", "bo/lab/hours.py"],
        ["ada/a_1_901_hours.py", "ada/a_1_902_x.py", "bo/b_2_903_hours.py", "bo/b_2_904_x.py"],
        ["ada/hours.py", "ada/red.py", "ada/blue.py", "bo/hours.py", "bo/up.py", "bo/down.py"],
    ],
)
def test_students_with_several_files_are_not_taken_for_sections(paths):
    assert found(dict.fromkeys(paths, A)) == {"ada": A, "bo": A}


def test_a_layout_that_fits_no_name_is_refused():
    with pytest.raises(CannotCheck, match="Moodle"):
        read({"ada.py": A, "bo.py": B}, "moodle")


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp437", ["Émile", "Björn", "Renée", "Törönen", "José", "Müller"]),
        ("utf-8", ["Zoë", "李 明"]),
    ],
)
@pytest.mark.parametrize("form", ["{}.py", "{}/hours.py", "{}\\hours.py"])
def test_names_in_a_zip_that_does_not_tell_its_encoding(encoding, names, form):
    files = {form.format(name).encode(encoding): name for name in names}
    assert found(files) == {name: name for name in names}


@pytest.mark.parametrize("form", ["{}.py", "{}/hours.py", "{}\\hours.py"])
def test_names_in_another_code_page_stay_distinct(form):
    names = ["表", "能", "山田 太郎", "ソウ", "田中"]
    files = {form.format(name).encode("cp932"): name for name in names}
    assert sorted(found(files).values()) == sorted(names)


def test_a_name_that_a_zip_has_twice():
    files = [("ada.py", A), ("ada.py", B), ("bo/hours.py", A), ("bo/hours.py", B)]
    files += [("cy", C), ("cy/hours.py", C)]
    assert found(files) == {
        "ada": A,
        "ada [again 1]": B,
        "bo": "several scripts",
        "cy": C,
        "cy [again 1]": "no script",
    }
    assert "ada.py more than once" in find(read(files).submissions[1])[1]


def test_what_is_passed_over_has_a_reason():
    files = ["c/ada_1_2_x.py", "c/ada_1_3_x-1.py", "c/rubric.pdf", "c/.DS_Store", "../evil.py"]
    assert read(dict.fromkeys([*files, "marks.csv"], "")).passed_over == {
        "../evil.py": "its path leaves the download",
        "c/.DS_Store": "hidden, or made by a tool",
        "c/ada_1_2_x.py": "a later upload replaces it",
        "c/rubric.pdf": "no code, and not named as the site names files",
        "marks.csv": "paperwork",
    }
