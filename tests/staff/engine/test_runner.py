"""A case looks like a fresh run of real Python."""

import json
import os
import subprocess
import sys

import pytest

from support import python, snapshot, week2, write
from week2.model import Call, Case, Typed

RED = "\033[31mred\033[0m\n"
FRESH = [
    "import sys, __main__\nprint(__name__, sys.argv, __main__.__dict__ is globals(), __spec__)",
    "import os, sys\nprint(sys.path[0] == os.getcwd() == os.path.dirname(__file__))",
    "import os\nprint('late')\nos.write(1, b'early')",
    "import os, cs50\nprint('early')\nos.write(1, b'late')",
    "import os\nfrom cs50 import *\nprint('early')\nos.write(1, b'late')",
    "import os\nprint('late')\nos.write(1, b'early')\nimport cs50",
    "import os\nprint('lost')\nos._exit(4)",
    "import sys\nprint('cs50' in sys.modules, sys.stdin.isatty(), sys.stdout.isatty())",
    "import sys\nsys.stdin.reconfigure(encoding='ascii')\nprint(sys.stdout.encoding)",
    "import atexit\natexit.register(print, 'last')\nraise SystemExit(258)",
    "import threading\nthreading.Timer(0.02, print, ['thread']).start()",
    "import signal\nprint(signal.getsignal(signal.SIGALRM), signal.alarm(0))",
    "import logging as l, logging.handlers as h\n"
    "l.root.addHandler(h.MemoryHandler(9, target=l.StreamHandler()))\nl.warning('held')",
    "out = open(1, 'w', closefd=False)\nout.write('unflushed')",
    "import helper, random\nprint(helper.NAME, random.NAME)",
    "exit('message')",
]


def assert_fresh(runner, text, folder):
    modules = {"helper.py": b"NAME = 1", "random.py": b"NAME = 2"} if "helper" in text else {}
    outcome = runner.play(text, Case(args=("a b", "-c")), modules)
    fresh = python("main.py", "a b", "-c", cwd=write(folder, {"main.py": text, **modules}))
    assert (*outcome.exchanges[0].said, outcome.stderr, outcome.status) == fresh


@pytest.mark.parametrize("text", FRESH)
def test_a_forked_case_looks_like_a_fresh_run(text, forked, tmp_path):
    assert_fresh(forked, text, tmp_path)


@pytest.mark.parametrize("text", [FRESH[0], FRESH[1], FRESH[-2], FRESH[-1]])
def test_so_does_one_with_an_interpreter_of_its_own(text, new_runner, tmp_path):
    with new_runner(fork=False) as plain:
        assert_fresh(plain, text, tmp_path)


def test_nothing_carries_over_between_cases(runner):
    text = """
import math, os, random
print(hasattr(math, "mark"), "MARK" in os.environ, sorted(os.listdir()), open("data").read())
print(random.random())
math.mark = os.environ["MARK"] = "x"
open("left", "w").close()
open("data", "w").write("new")
random.seed(1)
"""
    first, second = (runner.output(text, files={"data": b"old"}).splitlines() for _ in range(2))
    assert first[0] == second[0] == "False False ['data', 'main.py'] old"
    assert first[1] != second[1]


@pytest.mark.parametrize("change", ["open('data', 'w').write('new')", "os.chmod('data', 0o700)"])
def test_the_least_change_to_a_file_is_undone(change, forked):
    text = f"import os\nprint(open('data').read(), os.stat('data').st_mode & 0o100)\n{change}"
    assert [forked.output(text, files={"data": b"old"}) for _ in range(5)] == ["old 0\n"] * 5


def test_compiled_code_serves_only_the_script_and_the_kind_of_run_that_it_is_for(forked):
    call = Case(calls=(Call("f", ()),))
    for number in (1, 2, 1):
        text = f"def f(): return {number}\nif __name__ == '__main__': print(f())"
        for _ in range(2):
            assert forked.output(text) == f"{number}\n"
            loading, called = forked.play(text, call).exchanges
            assert (loading.said, called.value) == ([""], number)


def test_the_environment_is_minimal(runner, new_runner, monkeypatch):
    monkeypatch.setenv("GRADER_TOKEN", "secret")
    text = "import os\nprint('GRADER_TOKEN' in os.environ, os.getsid(0), os.environ['HOME'])"
    with new_runner(fork=runner.fork) as fresh:
        seen, session, home = fresh.output(text).split()
        assert home == fresh.scratch.home
    assert seen == "False"
    assert int(session) != os.getsid(0)  # So the grader's terminal is out of its reach


def test_arguments_of_a_call_can_be_longer_than_a_command_line(runner):
    case = Case(calls=(Call("size", ("x" * 300_000,)),))
    assert runner.play("size = len", case).exchanges[1].value == 300_000


@pytest.mark.parametrize(
    ("source", "line"),
    [
        (b"print(1)\n# caf\xe9\n", 2),
        (b"print(1)\r# caf\xe9\r", 2),
        (b"# caf\xe9\n# coding: latin-1\nprint(1)\n", 1 if sys.version_info < (3, 14) else None),
        (b"print(1)\n# coding: latin-1 caf\xe9\n", 2),
        ("print(1)\n".encode("utf-16"), 1),
        (b"#!/bin/python\n# -*- coding: latin-1 -*-\nprint(1)\n# caf\xe9\n", None),
        ("\ufeffprint(1)\n# café\n".encode(), None),
    ],
)
def test_source_is_refused_for_its_encoding_as_python_refuses_it(source, line, forked, tmp_path):
    command = [sys.executable, "-S", "main.py"]
    real = subprocess.run(command, cwd=write(tmp_path, {"main.py": source}), capture_output=True)
    assert bool(real.returncode) == bool(line)
    for case in (None, Case(), Case(calls=(Call("print", ()),))):
        outcome = forked.run("main.py", {"main.py": source}, case)
        assert (outcome.accident == "syntax") == bool(line)
        if line:
            assert outcome.where == ("main.py", line)
            assert outcome.message.encode()[:45] in real.stderr


def test_utf_16_without_a_mark_is_a_syntax_error_on_every_python(forked):
    outcome = forked.play("print(1)\n".encode("utf-16-le"))
    assert (outcome.accident, outcome.where) == ("syntax", ("main.py", 1))
    assert "null bytes" in outcome.message


RETRY = "while True:\n try:\n  x = input()\n  break\n except {}:\n  pass\n"
ASK = "def ask():\n while True:\n  try: return input()\n  except BaseException: pass\n"


@pytest.mark.parametrize(
    "asking",
    [
        RETRY.format(""),
        RETRY.format("BaseException"),
        RETRY.format("(ValueError, BaseException) as error"),
        "import contextlib\nwhile True:\n with contextlib.suppress(BaseException): input()\n",
        "while True:\n try: input()\n finally: continue\n",
        "def ask():\n try: return input('?' * 999)\n except BaseException: return ask()\nask()\n",
        ASK + RETRY.format("").replace("input", "ask"),
        "from asking import ask\n" + RETRY.format("").replace("input", "ask") + "ask()\n",
    ],
)
@pytest.mark.parametrize("watch", [False, True])
def test_helpers_are_found_past_a_script_that_insists_on_input(asking, watch, forked):
    text = f"{asking}for FACTOR in (1, 2): pass\ndef double():\n return FACTOR * int(input())"
    case = Case(calls=(Call("double", (), talk=(Typed("4"),)),))
    outcome = forked.play(text, case, {"asking.py": ASK.encode()}, watch=watch)
    assert (outcome.accident, outcome.exchanges[1].value) == ("", 8)
    assert bool(outcome.seen.get("counts")) == watch


@pytest.mark.parametrize(
    "text",
    [
        f"import colorama\ncolorama.init()\nprint(end={RED!r})",
        f"import cs50, colorama\ncolorama.init(autoreset=True)\nprint(end={RED!r})",
        f"import os, sys\nif os.isatty(1) and sys.stdout.isatty(): print(end={RED!r})",
    ],
)
@pytest.mark.parametrize("watch", [False, True])
def test_a_case_that_expects_colors_sees_a_terminal(text, watch, forked):
    assert forked.output(text, Case((RED,)), watch=watch).startswith(RED)


def test_so_does_a_helper_that_is_to_return_colors(forked):
    case = Case(calls=(Call("check", (), returns=[RED]),))
    outcome = forked.play("import sys\ncheck = sys.stdout.isatty", case)
    assert outcome.exchanges[1].value is True


def test_a_watched_run_has_the_tracers_notes(runner):
    seen = runner.play("total = 1\nprint(total)\nprint(totl)", watch=True).seen
    assert seen["counts"] == {1: 1, 2: 1, 3: 1}
    assert seen["stack"] == [3]


def test_endless_printing_gets_a_short_report_and_the_submission_is_unchanged(tmp_path):
    text = "open(__file__, 'w')\nopen('5.txt', 'w')\nwhile True: print('\\0\\U0001f600' * 99)"
    before = snapshot(write(tmp_path, {"wordle.py": text, "5.txt": "crane"}))
    stdout, _, status = week2("check", "wordle", tmp_path, "--step", "1", "--format", "json")
    assert "too much output" in json.loads(stdout)["results"][2]["cause"]["rationale"]
    assert len(stdout.encode()) < 200_000
    assert (status, snapshot(tmp_path)) == (1, before)
