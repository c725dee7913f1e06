"""A case looks like a fresh run, and a runaway one is contained."""

import json
import os

import pytest

from support import eventually, is_running, python, snapshot, verdicts, week2, write
from week2.engine.judge import find_accident
from week2.engine.runner import Runner
from week2.model import Case


@pytest.fixture(params=[True, False], ids=["forked", "plain"], scope="module")
def runner(request):
    with Runner(fork=request.param, timeout=10) as runner:
        yield runner


def run(runner, text, *args, **modules):
    files = {f"{name}.py": code.encode() for name, code in {"main": text, **modules}.items()}
    return runner.run("main.py", files, Case(args=args))


def output(outcome):
    return "".join(outcome.exchanges[0].said)


@pytest.mark.parametrize(
    "text",
    [
        "import sys, __main__\nprint(__name__, sys.argv, __main__.__dict__ is globals(), __spec__)",
        "import os, sys\nprint(sys.path[0] == os.getcwd() == os.path.dirname(__file__))",
        "import os\nprint('late')\nos.write(1, b'early')",
        "import os, cs50\nprint('early')\nos.write(1, b'late')",
        "import os\nfrom cs50 import *\nprint('early')\nos.write(1, b'late')",
        "import os\nprint('late')\nos.write(1, b'early')\nimport cs50",
        "import os\nprint('lost')\nos._exit(4)",
        "import sys\nprint('cs50' in sys.modules, sys.stdin.isatty(), sys.stdout.encoding)",
        "import atexit\natexit.register(print, 'last')\nraise SystemExit(258)",
        "import threading\nthreading.Timer(0.05, print, ['thread']).start()",
        "out = open(1, 'w', closefd=False)\nout.write('unflushed')",
        "import helper, fractions\nprint(helper.NAME, fractions.NAME)",
        "exit('message')",
    ],
)
def test_a_case_looks_like_a_fresh_run(text, runner, tmp_path):
    modules = {"helper": "NAME = 1", "fractions": "NAME = 2"} if "helper" in text else {}
    write(tmp_path, {f"{name}.py": code for name, code in {"main": text, **modules}.items()})
    outcome = run(runner, text, "a b", "-c", **modules)
    fresh = python("main.py", "a b", "-c", cwd=tmp_path)
    assert (output(outcome), outcome.stderr, outcome.status) == fresh


def test_nothing_carries_over_between_cases(runner):
    text = """
import math, os, random
print(hasattr(math, "mark"), "MARK" in os.environ, os.listdir(), random.random())
math.mark = os.environ["MARK"] = "x"
open("left", "w").close()
random.seed(1)
"""
    first, second = (output(run(runner, text)).rpartition(" ") for _ in range(2))
    assert first[0] == second[0] == "False False ['main.py']"
    assert first[2] != second[2]


def test_the_environment_is_minimal(runner, monkeypatch):
    monkeypatch.setenv("GRADER_TOKEN", "secret")
    with Runner(fork=runner.fork) as fresh:
        text = "import os\nprint('GRADER_TOKEN' in os.environ, os.getpid())"
        seen, pid = output(run(fresh, text)).split()
    assert seen == "False"
    assert int(pid) != os.getpid()


@pytest.mark.parametrize(
    ("text", "rationale"),
    [
        ("while True: print('x' * 99)", "printed too much output (over 64 KB)"),
        ("import sys\nsys.stderr.write('x' * 65537)", "printed too much output (over 64 KB)"),
        ("x = bytes(520 * 2**20)", "ran out of memory at line 1"),
        ("open('big', 'wb').write(bytes(11 * 2**20))", "File too large"),
        ("def f(): f()\nf()", "RecursionError"),
    ],
)
def test_the_caps(text, rationale, runner):
    assert rationale in find_accident(run(runner, text)).rationale


@pytest.mark.parametrize("ending", ["", "while True: pass"])
def test_the_process_group_is_killed(ending, runner):
    text = f"""
import os, signal, time
signal.signal(signal.SIGXCPU, signal.SIG_IGN)
if not (pid := os.fork()):
    time.sleep(60)
print(pid, flush=True)
{ending}"""
    with Runner(fork=runner.fork, timeout=1) as hasty:
        outcome = run(hasty, text)
    assert outcome.accident == ("timeout" if ending else "")
    eventually(lambda: not is_running(int(output(outcome))))


def test_the_warm_interpreter_is_replaced_if_it_dies():
    with Runner() as runner:
        run(runner, "")
        runner.servers[False].kill()
        runner.servers[False].wait()
        assert output(run(runner, "print(1)")) == "1\n"


def test_three_time_outs_skip_the_rest():
    results = verdicts("readability", "x = 1\nwhile x: pass", timeout=0.5)
    assert [verdict.passed for verdict in results] == [True] * 2 + [False] * 3 + [None] * 7
    assert results[2].failure.rationale == "timed out, still running at line 2 of readability.py"
    assert results[-1].failure.rationale == "skipped after three time-outs in a row"


def test_endless_printing_gets_a_short_report_and_the_submission_is_unchanged(tmp_path):
    text = "open(__file__, 'w')\nopen('5.txt', 'w')\nwhile True: print('\\0\\U0001f600' * 99)"
    before = snapshot(write(tmp_path, {"wordle.py": text, "5.txt": "crane"}))
    stdout, _, status = week2("check", "wordle", tmp_path, "--private", "1", "--format", "json")
    assert "too much output" in json.loads(stdout)["results"][2]["cause"]["rationale"]
    assert len(stdout.encode()) < 200_000
    assert (status, snapshot(tmp_path)) == (1, before)
