"""Measure the speed and memory targets: python tests/staff/benchmark.py [PART...]

The parts are programs, checking, cases, deciding, rival, pack, wrong, grading and page. The last
five take minutes. Needs Linux and the dev extra.
"""

import json
import os
import random
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pexpect

from benchmark_page import page
from support import ENV, edit, public_cases, source, write
from week2.catalog import ASSIGNMENTS
from week2.engine.process.pool import count_processors
from week2.engine.runner import Runner
from week2.explain.verdicts import check_directory
from week2.model import typed_lines

BASELINE = [sys.executable, "-c", "import cs50"]
WEEK2 = [sys.executable, "-m", "week2"]
KEY = "YTNSHKVEFXRBAUQZCLWDMIPGJO"
ENDLESS = {
    "loop": "while True: pass",
    "sleep": "import time\nwhile True: time.sleep(1)",
    "wait": "import threading\nthreading.Event().wait()",
}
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
    print("Seconds until week2 check has judged an endless program, worst assignment (target 10)")
    for kind, text in ENDLESS.items():
        seconds = []
        for name, assignment in ASSIGNMENTS.items():
            write(folder, {assignment.script: text})
            seconds.append(timed([*WEEK2, "check", name, folder])[0])
        print(f"  {kind:15} {max(seconds):.1f}")


def make_class(folder, size):
    """Write submissions that all differ. One in five misses the plus of Grade 16+."""
    for number in range(size):
        text = source("readability") if number % 5 else edit("readability", "16+", "16")
        assert "grade" in text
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


def grade(submissions, *flags, problem="readability"):
    """Return the command, and remove the last grading folder, whose store caches verdicts."""
    out = submissions.with_name("out")
    shutil.rmtree(out, ignore_errors=True)
    return [*WEEK2, "grade", problem, submissions, "--out", out, *flags]


def count_cases(submission):
    """Return how many cases a submission is judged on. No other kind of run is counted."""
    files = {"readability.py": (submission / "readability.py").read_bytes()}
    judged = set()

    class Counting(Runner):
        def run(self, script, given, case, **options):
            if case and given == files and not options.get("watch"):
                judged.add(repr(case))
            return super().run(script, given, case, **options)

    with Counting() as runner:
        check_directory(ASSIGNMENTS["readability"].problem, submission, runner)
    return len(judged)


def cases(folder):
    print("Processor time of week2 grade for a case, median of 5 runs (target 0.08)")
    submissions = make_class(folder / "100", 100)
    wrong, right = count_cases(submissions / "s0000"), count_cases(submissions / "s0001")
    runs = []
    for _ in range(5):
        baselines = [timed(BASELINE)[1] for _ in range(10)]
        per_case = timed(grade(submissions))[1] / (20 * wrong + 80 * right)
        baselines += [timed(BASELINE)[1] for _ in range(10)]
        runs.append((per_case / statistics.median(baselines), per_case))
    assert count_full_scores(folder / "out") == 80
    ratio, per_case = statistics.median_low(runs)
    print(f"  {per_case * 1000:.1f} ms, import cs50 {per_case / ratio * 1000:.1f} ms")
    print(f"  ratio {ratio:.3f}")


def read_students(out):
    return json.loads((out / "results.json").read_bytes())["students"]


def count_full_scores(out):
    return sum(student["score"] == 100 for student in read_students(out))


def against_xargs(folder, size, jobs, problem):
    """Return the seconds of week2 grade, and of xargs over check50 with the usual kind of pack."""
    checks = [
        USUAL_CHECK.format(number=number, text=typed_lines(case.talk)[0], answer=case.talk[-1])
        for number, case in enumerate(public_cases("readability"))
    ]
    files = {".cs50.yml": "check50: true", "__init__.py": "import check50\n" + "".join(checks)}
    write(folder / "pack", files)
    submissions = make_class(folder / "class", size)

    # A machine's speed drifts, so week2 runs on both sides of check50
    runs = [timed(grade(submissions, problem=problem))[0]]
    each = f"cd $0 && check50 --dev {folder / 'pack'} -o json > ../../$0.json"
    names = "\n".join(os.listdir(submissions)).encode()
    theirs = timed(["xargs", f"-P{jobs}", "-n1", "sh", "-c", each], names, cwd=submissions)[0]
    runs.append(timed(grade(submissions, problem=problem))[0])

    for student in read_students(folder / "out"):
        results = json.loads((folder / f"{student['student']}.json").read_text())["results"]
        assert all(result["passed"] for result in results) == (student["score"] == 100)
    ours = statistics.mean(runs)
    print(f"  {len(checks)} cases each: week2 {ours:.1f} s, check50 {theirs:.1f} s")
    return ours, theirs


def rival(folder):
    print("100 submissions, against check50 (target 16)")
    ours, theirs = against_xargs(folder, 100, 8, "readability")
    print(f"  {theirs / ours:.1f} times faster")


def pack(folder):
    print("30 submissions graded with a pack, against xargs with as many jobs (target 1)")
    ours, theirs = against_xargs(folder, 30, count_processors(), folder / "pack")
    print(f"  {ours / theirs:.2f} times as long")


def grade_with_roster(submissions):
    """Return the command with a roster of names alone, which takes the most work to match."""
    rows = [f"{name.title()},," for name in sorted(os.listdir(submissions))]
    roster = write(submissions.parent, {"roster.csv": "\n".join(["Name,Section,Grade", *rows])})
    return grade(submissions, "--roster", roster / "roster.csv")


def grading(folder):
    print("1,000 submissions with a roster and the page (targets: 11 times as long as 100, 200 MB)")
    small, large = make_class(folder / "100", 100), make_class(folder / "1000", 1000)

    # A machine's speed drifts, so the small class runs on both sides of the large one
    runs = [timed(grade_with_roster(one))[0] for one in [small] * 3 + [large] + [small] * 3]
    thousand = runs.pop(3)

    peak = 0
    with subprocess.Popen(
        grade_with_roster(large), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as run:
        while run.poll() is None:
            peak = max(peak, memory(run.pid))
            time.sleep(0.02)
    assert count_full_scores(folder / "out") == 800
    assert (folder / "out/gradebook.csv").read_text().count(",100\n") == 800
    print(
        f"  {thousand:.1f} s, {thousand / statistics.mean(runs):.1f} times as long, {peak:.0f} MB"
    )


def deciding(folder):
    print("Applying a decision to 60 students, median of 5 runs (target about 1 s)")
    command, out = grade_with_roster(make_class(folder / "60", 60)), folder / "out"
    first, runs = timed(command)[0], []
    for score in range(91, 96):
        write(out, {"decisions.csv": f"student,score,comment\nS0000,{score},\n"})
        runs.append(timed(command)[0])
        assert read_students(out)[0]["grade"] == score
    print(f"  {statistics.median(runs):.2f} s, after a first run of {first:.1f} s")


def with_mistakes(assignment, chooser):
    """Return the finished script with up to three known mistakes, as many as go together."""
    text = assignment.source
    for mistake in chooser.sample(assignment.mistakes, chooser.randint(1, 3)):
        if all(old in text for old in mistake.edits):
            for old, new in mistake.edits.items():
                text = text.replace(old, new)
    return text


def wrong(folder):
    print("A class of 100, 85 of them wrong in different ways, against a right one (target 2)")
    for name, assignment in ASSIGNMENTS.items():
        chooser = random.Random(name)
        texts = [with_mistakes(assignment, chooser) for _ in range(85)] + [assignment.source] * 15
        seconds = []
        for kind, scripts in (("right", [assignment.source] * 100), ("wrong", texts)):
            files = {f"s{n}/{assignment.script}": f"{one}# {n}\n" for n, one in enumerate(scripts)}
            submissions = write(folder / name / kind, files)
            out = folder / name / f"{kind}-out"
            seconds.append(timed([*WEEK2, "grade", name, submissions, "--out", out])[0])
            assert (count_full_scores(out) == 100) == (kind == "right")
        print(f"  {name:15} {seconds[1] / seconds[0]:.1f} ({seconds[1]:.1f} s, {seconds[0]:.1f} s)")


def main(names):
    parts = {
        part.__name__: part
        for part in (programs, checking, cases, deciding, rival, pack, wrong, grading, page)
    }
    if unknown := [name for name in names if name not in parts]:
        sys.exit(f"No part is called {unknown[0]}. The parts are {', '.join(parts)}.")
    for name in names or parts:
        with tempfile.TemporaryDirectory() as scratch:
            parts[name](Path(scratch))


if __name__ == "__main__":
    main(sys.argv[1:])
