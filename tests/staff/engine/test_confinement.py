"""Under Landlock, a case has Python and its own folder, and nothing else."""

import os
import shutil
import socket
import subprocess
import threading
import venv

import pytest

from support import ENV, ROOT, snapshot, write
from week2.catalog import ASSIGNMENTS, PACKAGE
from week2.engine.process import confinement

SOLUTION = ASSIGNMENTS["scrabble"].path


def needs(version):
    return pytest.mark.skipif(
        confinement.landlock_version() < version, reason=f"needs version {version} of Landlock"
    )


def trying(*statements):
    """Return a program that prints, for each statement, whether it was allowed."""
    return f"""
import os, shutil, socket
for statement in {statements!r}:
    try:
        exec(statement)
        print("allowed")
    except (PermissionError, ImportError):
        print("denied")
"""


def reading(*paths):
    return trying(*(f"open({str(path)!r}).read()" for path in paths))


@needs(1)
def test_our_solutions_and_cases_cannot_be_read(runner):
    paths = [
        SOLUTION,
        PACKAGE / "assignments/scrabble/public.py",
        ROOT / "tests/staff/support.py",
        f"/proc/self/root{SOLUTION}",
        f"/proc/{os.getpid()}/root{SOLUTION}",
        f"/proc/{os.getpid()}/cmdline",
        f"/proc/{os.getpid()}/environ",
    ]
    assert runner.output(reading(*paths)).split() == ["denied"] * len(paths)


@needs(1)
def test_nor_reached_by_a_link_a_program_or_an_import(forked):
    text = trying(
        f"os.symlink({str(SOLUTION)!r}, 'link'); open('link')",
        "import week2.catalog",
        f"if os.system('cat {SOLUTION}'): raise PermissionError",
    )
    assert forked.output(text).split() == ["denied"] * 3


def test_the_warm_interpreter_holds_no_case_and_no_earlier_script(forked):
    forked.play("EARLIER = 'a classmate'")
    text = """
import gc, sys
gc.unfreeze()
names = {one.get("__name__") for one in gc.get_objects() if isinstance(one, dict)}
print([name for name in names if str(name).endswith((".public", ".private", ".catalog"))])
print([name for name in sys.modules if name.startswith("week2")])
print(any("earlier".upper() in one for one in gc.get_objects() if isinstance(one, dict)))
"""
    assert forked.output(text) == "[]\n[]\nFalse\n"


@needs(3)
def test_nothing_outside_its_folder_can_be_changed(forked, tmp_path):
    before = snapshot(write(tmp_path, {"grades/kept": "x"}))
    kept = str(tmp_path / "grades/kept")
    text = trying(
        f"open({kept!r}, 'a')",
        f"os.truncate({kept!r}, 0)",
        f"os.remove({kept!r})",
        f"os.rename({kept!r}, 'mine')",
        f"shutil.rmtree({str(tmp_path)!r})",
        f"open({kept + '2'!r}, 'w')",
        "open('../beside', 'w')",
    )
    assert forked.output(text).split() == ["denied"] * 7
    assert snapshot(tmp_path) == before


@needs(4)
def test_no_tcp_connection_is_made(forked):
    with socket.create_server(("127.0.0.1", 0)) as server:
        text = trying(
            f"socket.socket().connect({server.getsockname()})",
            "socket.socket().bind(('127.0.0.1', 0))",
        )
        assert forked.output(text).split() == ["denied"] * 2


@needs(6)
def test_no_outside_process_is_signalled(forked):
    text = trying(f"os.kill({os.getpid()}, 0)", "os.kill(os.getppid(), 0)", "os.kill(0, 0)")
    assert forked.output(text).split() == ["denied", "denied", "allowed"]


def test_ordinary_things_work(runner):
    text = """
import colorama, cs50, decimal, mimetypes, os, sqlite3, subprocess, sys, tempfile
open(os.devnull, "w").write("x")
with tempfile.TemporaryDirectory() as folder:
    open("a", "w").close()
    os.rename("a", folder + "/b")
sqlite3.connect("db").execute("create table t (n)")
print(mimetypes.guess_type("a.txt")[0], len(os.urandom(2)), open("/dev/stdin").read())
subprocess.run([sys.executable, "-c", "import colorama; print('inner')"])
"""
    assert runner.output(text) == "text/plain 2 \ninner\n"


@needs(1)
def test_hidden_paths_are_cut_out_of_the_import_path(new_runner, temporary, tmp_path, monkeypatch):
    names = ["course/own/solution.py", "inside/x.py", "temporary/week2-other/work/x.py"]
    write(tmp_path, dict.fromkeys([*names, "library.py", "course/open.py"], ""))
    (tmp_path / "link").symlink_to(tmp_path / "course/own/solution.py")
    monkeypatch.setenv("PYTHONPATH", f"{tmp_path}:{tmp_path / 'course/own'}")
    monkeypatch.chdir(tmp_path)
    with new_runner(hidden=[tmp_path / "course/own", "inside"]) as runner:
        closed = reading(*(tmp_path / name for name in [*names, "link"]))
        assert runner.output(closed).split() == ["denied"] * 4
        imports = trying("import library", "import course.open", "import solution")
        assert runner.output(imports).split() == ["allowed", "allowed", "denied"]


@needs(1)
@pytest.mark.parametrize(
    ("around", "secrets"),
    [
        ("checks", ["checks/public.py", "checks/answers.json"]),
        ("tests", ["scrabble/scrabble.py", "tests/specimens.py"]),
        ("SITE", ["SITE/week2/programs/scrabble/scrabble.py"]),
    ],
    ids=["handout", "checkout", "installed"],
)
def test_the_package_is_hidden_with_a_venv_in_its_midst(around, secrets, tmp_path):
    venv.create(tmp_path / ".venv", symlinks=True)
    site = next(tmp_path.glob(".venv/lib/*/site-packages"))
    around, *secrets = (tmp_path / name.replace("SITE", str(site)) for name in [around, *secrets])
    shutil.copytree(PACKAGE / "engine", around / "week2/engine")
    shutil.copy(PACKAGE / "model.py", around / "week2")
    write(tmp_path, dict.fromkeys([*secrets, around / "week2/__init__.py", site / "extra.py"], ""))
    student = reading(*secrets, around / "week2/model.py") + "import extra\nprint('imported')"
    code = f"""
from week2.engine.runner import Runner
from week2.model import Case
with Runner() as runner:
    print(*runner.run("main.py", {{"main.py": {student.encode()!r}}}, Case()).exchanges[0].said)
"""
    variables = ENV | {"PYTHONPATH": f"{around}:{tmp_path}"}
    command = [tmp_path / ".venv/bin/python", "-c", code]
    printed = subprocess.check_output(command, env=variables, cwd=tmp_path, text=True)
    assert printed.split() == ["denied"] * (len(secrets) + 1) + ["imported"]


def test_without_landlock_a_case_runs_as_it_is(new_runner, unconfined, tmp_path):
    with new_runner(hidden=[write(tmp_path, {"x": ""})]) as runner:
        assert runner.output(reading(tmp_path / "x")) == "allowed\n"


@pytest.mark.parametrize(("version", "warnings"), [(0, 1), (1, 0)])
def test_a_missing_landlock_is_named_once(version, warnings, monkeypatch, capsys):
    monkeypatch.setattr(confinement, "landlock_version", lambda: version)
    monkeypatch.setattr(confinement, "_warned", threading.Lock())
    confinement.warn_if_unconfined()
    confinement.warn_if_unconfined()
    stdout, stderr = capsys.readouterr()
    assert (stdout, stderr.count("no Landlock")) == ("", warnings)
