"""Measure the speed and memory targets: python tests/benchmark.py [programs] [checking] [grading]

Needs Linux and the dev extra. Grading takes several minutes, most of them in check50.
"""

import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pexpect

from support import ENV, edit, public_cases, source, write
from week2.catalog import ASSIGNMENTS
from week2.model import typed_lines

BASELINE = [sys.executable, "-c", "import cs50"]
WEEK2 = [sys.executable, "-m", "week2"]
KEY = "YTNSHKVEFXRBAUQZCLWDMIPGJO"
USUAL_CHECK = '''
@check50.check()
def case_{number}():
    """case {number}"""
    check50.run("python3 readability.py").stdin({text!r}).stdout({answer!r}, regex=False).exit(0)
'''


def timed(command, stdin=b"", cwd=None):
    """Return the wall and processor seconds of a command and its descendants."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    path = f"{Path(sys.executable).parent}{os.pathsep}{ENV['PATH']}"
    subprocess.run(command, input=stdin, cwd=cwd, env=ENV | {"PATH": path}, capture_output=True)
    wall, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    return wall, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def on_terminal(command, awaited):
    """Return the seconds until a command has shown awaited on a terminal."""
    child = pexpect.spawn(command[0], command[1:], env=ENV)
    start = time.perf_counter()
    child.expect_exact(awaited)
    seconds = time.perf_counter() - start
    child.ptyproc.delayafterclose = 0.005
    child.close()
    return seconds


def command_for(name, *args):
    return [sys.executable, str(ASSIGNMENTS[name].path), *ASSIGNMENTS[name].args, *args]


def programs(_):
    print("Start-up against import cs50, median of 60 paired runs (target 1.3)")
    arguments = {"substitution": [KEY], "wordle": ["5"], "no-vowels": ["word"]}
    screens = {"wordle-classic": "Backspace", "typing": "[Q]uit"}
    for name in ASSIGNMENTS:
        command = command_for(name, *arguments.get(name, []))
        ratios = [
            on_terminal(command, screens[name]) / on_terminal(BASELINE, pexpect.EOF)
            if name in screens
            else timed(command)[0] / timed(BASELINE)[0]
            for _ in range(60)
        ]
        print(f"  {name:15} {statistics.median(ratios):.2f}")

    print("A 10 MB line against a 1 MB line, best of 3 (linear is about 10)")
    for name in ("scrabble", "readability", "substitution", "wordle", "hours", "password"):
        command = command_for(name, *arguments.get(name, []))
        small, large = (
            min(timed(command, b"some words" * size + b"\nx\n")[0] for _ in range(3))
            for size in (10**5, 10**6)
        )
        print(f"  {name:15} {large / small:.1f} ({large:.2f} s)")


def checking(folder):
    print("Seconds until week2 check has judged an endless loop, worst assignment (target 10)")
    seconds = []
    for name, assignment in ASSIGNMENTS.items():
        write(folder, {assignment.script: "while True: pass"})
        seconds.append(timed([*WEEK2, "check", name, folder])[0])
    print(f"  {max(seconds):.1f}")


def make_class(folder, size):
    """Write submissions that all differ. One in five misses the plus of Grade 16+."""
    for number in range(size):
        text = source("readability") if number % 5 else edit("readability", "16+", "16")
        write(folder, {f"s{number:04}/readability.py": text.replace("grade", f"grade{number}")})
    return folder


def memory(pid):
    """Return the proportional set size of a process and its descendants, in MB."""
    try:
        own = int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0])
        tasks = list(Path(f"/proc/{pid}/task").iterdir())
        children = " ".join((task / "children").read_text() for task in tasks).split()
    except (OSError, IndexError):
        return 0
    return own / 1024 + sum(map(memory, children))


def grading(folder):
    cases = public_cases("readability")
    checks = [
        USUAL_CHECK.format(number=number, text=typed_lines(case.talk)[0], answer=case.talk[-1])
        for number, case in enumerate(cases)
    ]
    pack = {".cs50.yml": "check50: true", "__init__.py": "import check50\n" + "".join(checks)}
    write(folder / "pack", pack)
    small, large = make_class(folder / "100", 100), make_class(folder / "1000", 1000)

    def grade(submissions):
        return [*WEEK2, "grade", "readability", submissions, "--out", folder / "out"]

    # A machine's speed drifts, so the small class runs on both sides of the large one
    baseline = statistics.median(timed(BASELINE)[1] for _ in range(40))
    runs = [timed(grade(submissions)) for submissions in [small] * 4 + [large] + [small] * 4]
    thousand = runs.pop(4)[0]
    ours, processor = map(statistics.mean, zip(*runs, strict=True))
    students = json.loads((folder / "out/results.json").read_text())["students"]

    each = f"cd $0 && check50 --dev {folder / 'pack'} -o json > ../../$0.json"
    names = "\n".join(student["student"] for student in students).encode()
    theirs = timed(["xargs", "-P8", "-n1", "sh", "-c", each], names, cwd=small)[0]
    for student in students:
        results = json.loads((folder / f"{student['student']}.json").read_text())["results"]
        assert all(result["passed"] for result in results) == (student["score"] == 100)

    peak = 0
    with subprocess.Popen(
        grade(large), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as run:
        while run.poll() is None:
            peak = max(peak, memory(run.pid))
            time.sleep(0.02)

    # A wrong submission never reaches the last case, which follows the one that it fails
    per_case = processor / (100 * len(cases) - 20)
    print(f"100 submissions of {len(cases)} cases: week2 {ours:.1f} s, check50 {theirs:.1f} s")
    print(f"  {theirs / ours:.1f} times faster (target 8)")
    print(f"CPU for a case: {per_case * 1000:.1f} ms, import cs50 {baseline * 1000:.1f} ms")
    print(f"  ratio {per_case / baseline:.2f} (target 0.20)")
    print(f"1,000 submissions: {thousand:.1f} s")
    print(f"  {thousand / ours:.1f} times as long (target 11), {peak:.0f} MB (target 200)")


if __name__ == "__main__":
    for part in (programs, checking, grading):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as scratch:
                part(Path(scratch))
