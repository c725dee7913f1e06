"""Two rules, over generated classes in every layout: no file is lost, and no classmate matters."""

import itertools
import random

import pytest

from classroom.downloads import by_name, find, read, zipped
from week2.engine.shared.files import walk

NAMES = ["ada", "adam", "bo ng", "cy_d", "Zoë", "李明", "o'neil", "team_1", "lab_1", "x.y", "hours"]
FILES = ["hours.py", "Hours.py", "hours (1).py", "main.py", "hours.py.txt", "work.zip", "a.pdf"]
LITTER = ["README.md", ".DS_Store", "grades.csv", "__MACOSX/._x"]


def hand_in(layout, name, number, attempt, file):
    """Return the path that a site gives a file."""
    return {
        "folders": f"{name}{number}/{file}",
        "flat": f"{name}{number}.{file.partition('.')[2]}",
        "dated": f"{name}{number}_2026_10_hours.{file.partition('.')[2]}",
        "canvas": f"{name}_{100 + number}_{9000 + 10 * number + attempt}_{file}",
        "moodle": f"{name}_{number}_assignsubmission_file/{file}",
        "gradescope": f"submission_{number}/{file}",
        "blackboard": f"PS_2_{name}{number}_attempt_2026-10-0{attempt + 1}-09-00-00_{file}",
        "brightspace": f"{number}-77 - {name} - Oct {attempt + 9}, 2026 905 AM - {file}",
    }[layout]


def make_student(chance, layout, number):
    """Return a student's name, their files, and the text that must be graded."""
    name, file = chance.choice(NAMES), chance.choice(FILES)
    has_attempts = layout in ("canvas", "blackboard", "brightspace")
    files = {}
    for attempt in range(chance.randint(1, 3) if has_attempts else 1):
        text = f"def calc_hours(): return {number}, {attempt}"
        content = zipped({"hours/hours.py": text}) if file.endswith(".zip") else text
        files[hand_in(layout, name, number, attempt, file)] = content
    return name, files, "no script" if file.endswith(".pdf") else text


def make_download(layout, students, wrapper, litter):
    files = dict.fromkeys(litter, "")
    for _, own, _ in students:
        files |= own
        if ".DS_Store" in litter:  # A Mac on a foreign disk leaves a twin beside each entry
            files |= {f"._{path.partition('/')[0]}": "" for path in own}
    if layout == "gradescope":
        files["submission_metadata.yml"] = "".join(
            f'submission_{number}:\n  :submitters:\n  - :name: "{name}"\n    :sid: {number}\n'
            for number, (name, _, _) in enumerate(students, start=1)
        )
    return {wrapper + path: content for path, content in files.items()}


def paths_of(submission):
    return frozenset(file.path for work in submission.attempts.values() for _, file in walk(work))


LAYOUTS = "folders flat dated canvas moodle gradescope blackboard brightspace".split()  # noqa: SIM905


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_file_has_one_place_and_no_classmate_changes_a_row(layout):
    for seed in range(12):
        chance = random.Random(f"{layout} {seed}")
        students = [make_student(chance, layout, number) for number in range(1, 7)]
        wrapper = chance.choice(["", "p3/", "export/fall/"])
        litter = chance.sample(LITTER, chance.randrange(3))

        # Each class is the one before it and one more student
        for size in range(2, len(students) + 1):
            files = make_download(layout, students[:size], wrapper, litter)
            download = read(files)
            rows = {paths_of(one): find(one)[0] for one in download.submissions}
            assert len(by_name(download)) == size, (seed, size)

            places = [*itertools.chain(*rows), *download.passed_over]
            for path in files:
                assert sum(f"{path}/".startswith(f"{place}/") for place in places) == 1, path
            assert all(download.passed_over.values())

            for _, own, expected in students[:size]:
                theirs = {wrapper + path for path in own}
                assert [text for paths, text in rows.items() if paths <= theirs] == [expected]
