"""No accident of one student's, or of the checker's, is charged to another."""

import errno
import os
import re
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from support import ENV, edit, eventually, is_running, snapshot, week2, write
from week2.engine.process import cleanup, scratch
from week2.engine.process.child import MARK
from week2.engine.process.scratch import is_legal
from week2.model import Call, CannotCheck, Case, Typed

LIST = "import glob\nprint(sorted(glob.glob('**', recursive=True)), open('d/5.txt').read())"


@pytest.mark.parametrize(
    "name", ["d/5.txt/5.txt", "d/5.txt", "d", "main.py/x", "n" * 300, "../up", "a\0b", "\ud800"]
)
def test_a_file_that_clashes_or_cannot_be_written_gives_way(name, forked):
    case = Case(files={"d/5.txt": "ours"})
    printed = forked.output(LIST, case, {name: b"theirs", "z": b""})
    assert printed == "['d', 'd/5.txt', 'main.py', 'z'] ours\n"
    assert os.listdir(forked.scratch.root) == ["work"]


@pytest.mark.parametrize(
    "name",
    ["notes?.txt", "Icon\r", "aux.py", "a/CON", "nul .x.y", "COM1", "a:b", "a\\b", "a./b", "a "],
)
def test_names_that_windows_forbids(name):
    assert (is_legal(name, "win32"), is_legal(name, "linux")) == (False, True)


@pytest.mark.parametrize("name", ["auxiliary.py", "com10.txt", "my con.py", "é/5.txt"])
def test_names_that_windows_allows(name):
    assert is_legal(name, "win32")


@pytest.mark.parametrize(
    "note",
    [
        "b'[\\xff\\xff\\xff\\x7f'",
        "MARK + b'junk'",
        "MARK + dumps(7)",
        "MARK + dumps(('read', 'x'))",
        "MARK + dumps(('call', 0))",
        "MARK + dumps(('return', 1, None))",
        "MARK + dumps(('stop', 'exception', 5, None))",
        "MARK + dumps(('stop', ['odd'], '', None))",
        "MARK + dumps(('seen', {'counts': 'x'}))",
        "MARK + dumps(('end', 'x'))",
        "MARK + dumps(('code', b'junk'))",
    ],
)
def test_a_damaged_note_is_passed_over(note, forked):
    text = f"""
import os, sys
from marshal import dumps
MARK = {MARK!r}
def f(items):
    os.write(sys.stdin.buffer.raw.notes, {note})
    return input("Say: ")
"""
    case = Case(calls=(Call("f", ([1],), talk=(Typed("hi"),)),))
    for _ in range(2):
        outcome = forked.play(text, case)
        _, called = outcome.exchanges
        assert (outcome.accident, outcome.seen) == ("", {})
        assert (called.said, called.value, called.args) == (["Say: ", ""], "hi", [[1]])


@pytest.mark.parametrize(
    "damage",
    [
        {"counts": {1: "x"}},
        {"counts": None},
        {"writes": [("text", [1]), ("text",)]},
        {"returns": {"f": (1, "x", {"name": 2})}},
        {"stack": [["f", 1, {}]]},
    ],
)
def test_damage_to_the_tracers_notes_changes_no_score(damage, tmp_path):
    text = f"""
import sys
watcher = sys.stdin.buffer.raw
if tracer := watcher.tracer:
    notes = tracer.notes
    tracer.notes = lambda *where: notes(*where) | {damage!r}
"""
    wrong = edit("scrabble", "Player 1 wins!", "Player 2 wins!")
    scores = []
    for script in (wrong, text + wrong):
        write(tmp_path, {"scrabble.py": script})
        stdout, stderr, status = week2("check", "scrabble", tmp_path, WEEK2_HINT_LOG="")
        assert (stderr, status) == ("", 1)
        scores += re.findall(r"Score: \S+", stdout)
    assert scores[0] == scores[1]


def test_the_warm_interpreter_is_replaced_if_it_dies(new_runner):
    with new_runner() as runner:
        runner.play("")
        runner.servers[False, False].kill()
        runner.servers[False, False].wait()
        assert runner.output("print(1)") == "1\n"


def test_a_scratch_folder_that_has_gone_is_made_again(runner):
    text = "print(open('data').read())"
    runner.play(text, files={"data": b"kept"})
    shutil.rmtree(runner.scratch.root)
    assert runner.output(text, files={"data": b"kept"}) == "kept\n"


def test_a_case_whose_files_a_classmate_deletes_is_run_again(new_runner, unconfined, temporary):
    victim = """
import os, time
if not os.path.exists("../../once"):
    open("../../once", "w").close()
    while os.path.exists("data"): time.sleep(0.1)
print(open("data").read())
"""
    vandal = "import glob, os\nfor path in glob.glob('../../week2-*/*/data'): os.remove(path)"
    with new_runner(10) as one, new_runner(10) as other, ThreadPoolExecutor() as pool:
        printed = pool.submit(one.output, victim, files={"data": b"kept"})
        eventually((temporary / "once").exists)
        other.play(vandal)
        assert printed.result() == "kept\n"


def test_so_is_one_whose_files_go_as_they_are_laid_out(forked, monkeypatch):
    doomed = ["data"]
    write_file = scratch.Scratch.write

    def write_and_lose(self, name, data):
        write_file(self, name, data)
        if name in doomed:
            os.remove(os.path.join(self.home, doomed.pop()))

    monkeypatch.setattr(scratch.Scratch, "write", write_and_lose)
    assert forked.output("print(*open('data'))", files={"data": b"kept"}) == "kept\n"


def test_a_program_that_deletes_its_own_file_is_held_to_that(forked):
    outcome = forked.play("import os\nos.remove('data')\nopen('data')", files={"data": b""})
    assert outcome.message.startswith("FileNotFoundError")


@pytest.mark.parametrize(
    "text",
    [
        "import glob, shutil\nfor path in glob.glob('../../week2-*'): shutil.rmtree(path)",
        "import os, shutil\nhome = os.getcwd()\nshutil.rmtree(home)\nos.mkdir(home)",
    ],
)
def test_a_scratch_folder_that_keeps_going_is_the_checkers_trouble(text, new_runner, unconfined):
    with new_runner() as runner:
        with pytest.raises(CannotCheck, match="scratch folder was deleted"):
            runner.play(text)
        assert runner.output("print(open('data').read())", files={"data": b"kept"}) == "kept\n"


def test_a_full_disk_is_waited_out_or_named(new_runner, temporary, monkeypatch):
    free = [0, 10**9, 0, 0, 0]
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free.pop(0)))
    with new_runner() as runner:
        assert runner.output("print(1)") == "1\n"
        with pytest.raises(CannotCheck, match=f"the disk that holds {temporary} is full"):
            runner.play("print(1)")


def test_a_file_that_finds_no_room_is_not_left_out_in_silence(new_runner, temporary, monkeypatch):
    def write_only_the_script(_scratch, name, _data):
        if name != "main.py":
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(scratch.Scratch, "write", write_only_the_script)
    with new_runner() as runner, pytest.raises(CannotCheck, match="No space left"):
        runner.play("import helper", files={"helper.py": b""})
    assert not any(temporary.iterdir())


@pytest.mark.parametrize("fork", [True, False])
def test_a_python_that_does_not_start_is_the_checkers_trouble(fork, new_runner, monkeypatch):
    for module in ("runner", "process.starting"):
        monkeypatch.setattr(
            f"week2.engine.{module}.command", lambda *_: [sys.executable, "-S", "none"]
        )
    with new_runner(fork=fork) as runner, pytest.raises(CannotCheck, match="can't open file"):
        runner.play("")


def test_any_nest_is_removed_and_no_link_is_followed(tmp_path, monkeypatch):
    outside = write(tmp_path / "outside", {"kept": "x"})
    nest = write(tmp_path / "nest", {"0/0": "", "1": "", "locked/file": ""})
    (nest / "0/link").symlink_to(outside)
    (nest / "locked").chmod(0)
    monkeypatch.chdir(nest)
    for _ in range(30):  # Past the longest path that the system takes
        os.mkdir("a" * 200)
        os.chdir("a" * 200)
    cleanup.remove(str(nest))
    assert snapshot(tmp_path) == {"outside/kept": b"x"}
    assert not nest.exists()


@pytest.mark.parametrize(
    ("way", "fork"), [(signal.SIGHUP, True), (signal.SIGKILL, True), (signal.SIGKILL, False)]
)
def test_nothing_outlives_a_checker_that_is_killed(way, fork, temporary):
    student = b"""
import os, signal
if pid := os.fork():
    open("part", "w").write(f"{pid} {os.getpid()} {os.getppid()}")
    os.rename("part", "pids")
signal.pause()
"""
    code = f"""
import signal
from week2.engine.runner import Runner
from week2.model import Case
signal.signal(signal.SIGHUP, signal.SIG_DFL)
Runner(60, {fork}).run("main.py", {{"main.py": {student!r}}}, Case())
"""
    variables = ENV | {"TMPDIR": str(temporary)}
    with subprocess.Popen([sys.executable, "-c", code], env=variables) as checker:
        eventually(lambda: any(temporary.glob("*/work/pids")))
        pids = next(temporary.glob("*/work/pids")).read_text().split()
        checker.send_signal(way)
    eventually(lambda: not any(is_running(int(pid)) for pid in pids))
    eventually(lambda: not any(temporary.iterdir()))
