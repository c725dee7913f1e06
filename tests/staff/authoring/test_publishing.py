"""Published packs work by slug where there is no week2, and give nothing away."""

import json
import os
import shutil
import site
import subprocess
import venv
import zipfile

import lib50
import pytest

from support import ENV, NAMES, edit, snapshot, source, week2, write
from week2.authoring.packs import write_packs
from week2.authoring.proving.leaks import find_leaks
from week2.catalog import ASSIGNMENTS
from week2.model import CannotCheck

HOURS = source("hours")


@pytest.fixture(scope="module")
def student_python(tmp_path_factory):
    """Return the Python of a venv that borrows our packages, but cannot import week2."""
    home = tmp_path_factory.mktemp("venv")
    venv.create(home, symlinks=True)
    own = next(home.glob("lib/*/site-packages"))
    write(own, {"borrowed.pth": "\n".join(site.getsitepackages()), "week2.py": "raise ImportError"})
    return home / "bin/python"


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    return publish(tmp_path_factory.mktemp("check50") / "school/problems", "all")


@pytest.fixture
def by_slug(student_python, published, tmp_path):
    def check(name, files, repository=published):
        work = write(tmp_path / "work", files)
        slug = f"school/problems/main/{name}"
        command = [student_python, "-m", "check50", "--offline", slug, "-o", "json"]
        env = ENV | {"CHECK50_PATH": str(repository.parents[1]), "PYTHONPATH": ""}
        done = subprocess.run(command, cwd=work, env=env, capture_output=True, timeout=120)
        shutil.rmtree(work)
        report = json.loads(done.stdout)
        return report.get("results") or report["error"]

    return check


def publish(repository, *problems):
    assert week2("packs", *problems, "--out", repository)[1:] == ("", 0)
    git = ["git", "-C", repository, "-c", "user.name=Teacher", "-c", "user.email=t@example.org"]
    for command in (["init", "-b", "main"], ["add", "-A"], ["commit", "-m", "Publish"]):
        subprocess.run([*git, *command], check=True, capture_output=True)
    return repository


def points(results):
    return sum(result["data"].get("points", 0) for result in results)


def first_cause(results):
    return next(result["cause"] for result in results if result["passed"] is False)


@pytest.mark.parametrize("name", NAMES)
def test_the_finished_script_passes_alone_and_every_check_has_a_log(name, by_slug):
    results = by_slug(name, {ASSIGNMENTS[name].script: source(name)})
    assert points(results) == 100
    assert all(result["passed"] and result["log"] for result in results)


def test_the_log_says_what_was_run_and_typed(by_slug):
    results = by_slug("scrabble", {"scrabble.py": source("scrabble")})
    assert "calling compute_score('A')..." in results[2]["log"]
    assert results[-1]["log"][0] == "running python3 scrabble.py..."
    assert results[-1]["log"][1].startswith("sending input ")


def test_a_failure_is_indented_and_a_knock_on_names_the_check(by_slug):
    results = by_slug("scrabble", {"scrabble.py": edit("scrabble", "+= POINTS", "= POINTS")})
    first, *_, last = [result for result in results if result["passed"] is False]
    assert "\n    expected: " in first["cause"]["rationale"]
    _, *later_lines = first["cause"]["help"].splitlines()
    assert later_lines
    assert all(line.startswith("    ") for line in later_lines)
    assert f'fails only because of compute_score (see "{first["description"]}")' in str(
        last["cause"]
    )


def test_the_script_is_required(by_slug):
    assert "hours.py" in json.dumps(by_slug("hours", {"notes.txt": ""})["data"])


def test_the_verdict_comes_from_the_copy_which_has_no_unrelated_file(by_slug):
    looks = "import os\nassert sorted(os.listdir()) == ['helpers.py', 'hours.py']\n"
    files = {"hours.py": looks + "import helpers\n" + HOURS, "helpers.py": ""}
    unrelated = {"diary.txt": "", "scrabble.py": "", "old/helpers.py": "", ".env": ""}
    assert points(by_slug("hours", files | unrelated)) == 100


def test_a_module_that_is_not_taken_is_explained(by_slug):
    results = by_slug("hours", {"hours.py": "import mine\n" + HOURS, "mine.py": ""})
    assert "check50 takes only hours.py, helpers.py" in first_cause(results)["help"]


def test_a_teachers_pack_brings_its_data(folder, by_slug, tmp_path):
    write(folder.path, {"lists/a [1].bin": b"\xff\r\n"})
    folder.edit("public.py", "data=[]", 'data=["lists/a [1].bin"]')
    repository = publish(tmp_path / "school/problems", folder.path)
    reads = "assert open('lists/a [1].bin', 'rb').read() == b'\\xff\\r\\n'\n"
    work = {"letters.py": reads + folder.read("letters.py")}
    assert points(by_slug("letters", work, repository)) == 100


@pytest.mark.parametrize("tool", ["check50", "submit50"])
def test_lib50_takes_the_script_its_helpers_and_its_data(tool, published, tmp_path):
    loader = lib50.config.Loader(tool)
    loader.scope("files", "include", "exclude", "require")
    patterns = loader.load((published / "wordle/.cs50.yml").read_text())["files"]
    taken = {"wordle.py", "utils.py", "5.txt"}
    write(tmp_path, dict.fromkeys([*taken, "hours.py", "notes.txt", "venv/utils.py"], ""))
    assert lib50.files(patterns, root=tmp_path)[0] == taken


def test_nothing_is_given_away_and_the_machinery_is_shared(tmp_path):
    packs = write_packs(list(ASSIGNMENTS.values()), tmp_path)
    [machinery] = tmp_path.rglob("*.zip")
    with zipfile.ZipFile(machinery) as archive:
        code = {name: archive.read(name) for name in archive.namelist()}
    assert {name.split("/")[1] for name in code} == {"__init__.py", "model.py", "engine", "explain"}
    for files in map(snapshot, packs):
        assert set(files) == {".cs50.yml", "checks.py", "public.py", "answers.json"}
        assert set(json.loads(files["answers.json"])) == {"starter", "supplies", "mistakes"}
    everything = code | {path: data for path, data in snapshot(tmp_path).items() if "/" in path}
    for assignment in ASSIGNMENTS.values():
        assert list(find_leaks(assignment.source, assignment.script, everything)) == []


def test_writing_again_updates_what_it_names_and_keeps_the_rest(tmp_path):
    out = publish(tmp_path / "school/problems", "hours", "password")
    fresh = snapshot(out)
    [machinery] = out.glob("*.zip")

    # As another version of week2 would have left it
    earlier = machinery.rename(out / "week2-0123456789ab.zip")
    for path in out.glob("*/checks.py"):
        path.write_text(path.read_text().replace(machinery.name, earlier.name))
    mine = {"README.md": b"mine", "hours/notes.txt": b"mine", "week2-slides.zip": b"mine"}
    before = snapshot(write(out, mine))

    write_packs([ASSIGNMENTS["hours"]], out)
    assert snapshot(out) == before | {
        one: fresh[one] for one in (machinery.name, "hours/checks.py")
    }
    write_packs([ASSIGNMENTS["password"]], out)
    assert snapshot(out) == fresh | mine


@pytest.mark.parametrize(
    "files",
    [{".cs50.yml": "check50: true"}, {"public.py": ""}, {"hours.py": source("hours")}],
    ids=["pack", "assignment", "solution"],
)
def test_a_folder_of_the_teachers_is_refused(files, tmp_path):
    write(tmp_path / "hours", files)
    with pytest.raises(CannotCheck, match="choose another --out"):
        write_packs([ASSIGNMENTS["scrabble"], ASSIGNMENTS["hours"]], tmp_path)
    assert (os.listdir(tmp_path), os.listdir(tmp_path / "hours")) == (["hours"], list(files))


def test_week2_checks_with_a_published_pack(tmp_path):
    [pack] = write_packs([ASSIGNMENTS["hours"]], tmp_path / "problems")
    write(pack, {"README.md": "The teacher's own"})
    work = write(tmp_path / "work", {"hours.py": "import helpers\n" + HOURS, "helpers.py": ""})
    assert week2("check", pack, work)[0].endswith("Score: 100/100\n")
