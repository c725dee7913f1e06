"""A runaway case is contained, and is charged only the time that is its own."""

import os
import sys

import pytest

from support import eventually, is_running
from week2.engine.process import supervision, usage
from week2.engine.process.usage import Reading, Stopwatch, parse_ps
from week2.model import Call, CannotCheck, Case

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
FILES = "for n in range({}): open(str(n), 'wb').write(bytes({}))"


@pytest.mark.parametrize(
    ("text", "accident", "message"),
    [
        ("while True: print('x' * 99)", "flood", ""),
        ("import sys\nsys.stderr.write('x' * 65537)", "flood", ""),
        ("print(end='x' * 65536)", "", ""),
        ("x = b'x' * (600 * 2**20)", "exception", "MemoryError"),
        ("open('big', 'wb').write(bytes(11 * 2**20))", "exception", "File too large"),
        ("def f(): f()\nf()", "exception", "RecursionError"),
        (FILES.format(3, 5 * 2**20), "", ""),
        (FILES.format(5, 5 * 2**20), "disk", ""),
        (FILES.format(5, 5 * 2**20) + "\nwhile True: pass", "disk", ""),
        ("import os\nfor _ in range(200): os.mkdir('a'); os.chdir('a')", "disk", ""),
    ],
)
def test_the_caps(text, accident, message, forked):
    outcome = forked.play(text)
    assert outcome.accident == accident
    assert message in outcome.message
    assert forked.output("import os\nprint(os.listdir())") == "['main.py']\n"


def test_memory_is_watched_from_outside_where_the_system_has_no_cap(forked, monkeypatch):
    monkeypatch.setattr(usage, "HAS_PROC", False)
    monkeypatch.setattr(supervision, "MEMORY_BYTES", 0)
    outcome = forked.play("x = b'x' * (70 * 2**20)\nwhile True: pass")
    assert (outcome.accident, outcome.message) == ("exception", "MemoryError")


def test_the_listing_of_macos_is_read():
    listing = "  70 S  0:00.25  2000\n  70 R+ 1:01.50  1000\n 700 R  9:00.00  9000\n"
    assert parse_ps(listing, 70) == Reading(61.75, 2000 * 1024, processes=2, is_busy=True)


@pytest.mark.parametrize(
    "endless",
    ["while True: pass", "while True: time.sleep(1)", "time.sleep(999)", "signal.pause()"],
)
def test_an_endless_program_is_halted_at_its_line(endless, forked):
    outcome = forked.play(f"import signal, time\n{endless}", timeout=0.1)
    assert (outcome.accident, outcome.where) == ("timeout", ("main.py", 2))


def test_long_sleep_is_halted_even_if_it_looks_like_a_wait_for_the_machine(forked, monkeypatch):
    monkeypatch.setattr(usage, "BUSY_STATES", ("R", "S"))
    text = "import time\nfor _ in range(9): time.sleep(1)"
    outcome = forked.play(text, timeout=0.1)
    assert (outcome.accident, outcome.where) == ("timeout", ("main.py", 2))


def test_a_time_out_while_loading_has_one_exchange(forked):
    case = Case(calls=(Call("f", ()),))
    outcome = forked.play("def f(): pass\nwhile True: pass", case, timeout=0.05)
    assert (outcome.accident, len(outcome.exchanges)) == ("timeout", 1)


def test_seconds_are_the_programs_own_without_start_up(runner):
    text = "import time\nstart = time.process_time()\nwhile time.process_time() < start + 0.1: pass"
    assert 0.1 <= runner.play(text).seconds < 0.15
    assert runner.play("", timeout=0.02).accident == ""


@on_linux
def test_a_wait_for_the_processor_is_not_counted(forked):
    """The program shares its one processor with five busy processes that are not its own."""
    text = """
import os, time
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
for _ in range(5):
    if not (pid := os.fork()):
        if os.fork():
            os._exit(0)
        while True: pass
    os.waitpid(pid, 0)
start = time.monotonic()
while time.monotonic() < start + 0.4: pass
"""
    assert forked.play(text, timeout=0.25).accident == ""


def test_the_stopwatch_counts_processor_time_and_idle_waits(monkeypatch):
    moments = iter([0, 9, 9.1, 60])
    monkeypatch.setattr(usage.time, "monotonic", lambda: next(moments))
    stopwatch = Stopwatch(Reading(processor=5))
    stopwatch.add(Reading(processor=5.5, is_busy=True))
    assert stopwatch.seconds == 0.5
    stopwatch.add(Reading(processor=5.5))
    assert stopwatch.seconds == pytest.approx(0.6)
    stopwatch.add(Reading(processor=5.5))  # After the checker was suspended
    assert stopwatch.seconds == pytest.approx(0.85)
    monkeypatch.undo()


def test_a_machine_that_gives_no_time_is_the_checkers_trouble(new_runner, monkeypatch):
    monkeypatch.setattr(supervision, "SLOWEST", 0)
    with new_runner() as runner, pytest.raises(CannotCheck, match="too busy"):
        runner.play("")


def test_sleep_is_short_but_the_clocks_show_it_in_full(runner):
    text = """
import threading, time
from time import sleep
clocks = [time.time, time.monotonic, time.perf_counter, lambda: time.time_ns() / 1e9]
starts = [clock() for clock in clocks]
spinner = threading.Thread(target=lambda: [sleep(0.3) for _ in range(10)])
spinner.start()
sleep(3)
spinner.join()
print([3 <= clock() - start < 6 for clock, start in zip(clocks, starts)])
"""
    assert runner.output(text, timeout=2) == "[True, True, True, True]\n"


@pytest.mark.parametrize("ending", ["", "while True: pass"])
def test_the_process_group_is_killed(ending, runner):
    text = f"""
import os, signal
signal.signal(signal.SIGXCPU, signal.SIG_IGN)
if not (pid := os.fork()):
    signal.pause()
print(pid, flush=True)
{ending}"""
    outcome = runner.play(text, timeout=0.15)
    assert outcome.accident == ("timeout" if ending else "")
    eventually(lambda: not is_running(int(outcome.exchanges[0].said[0])))


@on_linux
def test_so_is_a_process_that_has_left_the_group(forked):
    text = "import subprocess\nprint(subprocess.Popen(['sleep', '60'], start_new_session=True).pid)"
    assert not os.path.exists(f"/proc/{int(forked.output(text))}")


def test_a_loop_of_forks_is_halted_early(forked, monkeypatch):
    monkeypatch.setattr(supervision, "MOST_PROCESSES", 6)
    text = "import os, signal\nfor _ in range(3): os.fork()\nsignal.pause()"
    outcome = forked.play(text, timeout=5)
    assert (outcome.accident, outcome.where) == ("timeout", None)
