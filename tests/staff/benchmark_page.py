"""Measure the class page's targets for 1,000 students: python tests/staff/benchmark_page.py

Needs chromium for the time to open. Grading the classes takes several minutes.
"""

import ast
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from browser import CHROMIUM, open_browser
from support import ENV, write
from week2.catalog import ASSIGNMENTS
from week2.catalog.markers import cut_starter, names_in

STUDENTS = 1000
PROBLEMS = ["readability", "wordle-classic", "typing"]

# The week2 command, which then prints the seconds that the page took: its imports, and making it
TIMED_WEEK2 = """
import time, week2.cli, week2.classroom.grading.causes
start = time.perf_counter()
from week2.classroom.outputs.page import rendering
seconds = [time.perf_counter() - start]

def render_page(*args, render=rendering.render_page):
    start = time.perf_counter()
    page = render(*args)
    seconds.append(time.perf_counter() - start)
    return page

rendering.render_page = render_page
week2.cli.main()
importing, making = seconds
print(importing + making)
"""


def make_class(folder, assignment):
    """Write scripts whose own lines differ. Four in ten have a mistake, and one is half done."""
    problem = assignment.problem
    steps = range(1, len(problem.steps) + 1)
    right = [cut_starter(assignment.source, problem, steps)]
    half_done = [cut_starter(assignment.source, problem, steps[: len(steps) // 2])]
    wrong = [
        cut_starter(one.program, problem, steps) for one in problem.known_mistakes
    ] or half_done
    kinds = [right] * 5 + [wrong] * 4 + [half_done]

    assigned = {
        node.id
        for node in ast.walk(ast.parse(right[0]))
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    }
    own_names = "|".join(assigned - names_in(problem.starter))
    variable = re.compile(rf"""(?<![."'])\b({own_names})\b(?![^"{{}}]*"[),]*$)""", re.MULTILINE)
    for number in range(STUDENTS):
        scripts = kinds[number % 10]
        text = variable.sub(rf"\g<1>{number}", scripts[number // 10 % len(scripts)])
        write(folder, {f"Student {number:04}/{assignment.script}": text})
    return folder


def time_grading(assignment, submissions, out):
    """Return the seconds of a first run into out, and those of them that the page took."""
    command = [sys.executable, "-c", TIMED_WEEK2, "grade", assignment.name, submissions]
    start = time.perf_counter()
    done = subprocess.run([*command, "--out", out], env=ENV, check=True, capture_output=True)
    return time.perf_counter() - start, float(done.stdout.split()[-1])


def time_opening(path):
    """Return the median seconds from asking for the page until it is loaded and drawn."""
    seconds = []
    for _ in range(5):
        with open_browser() as browser:
            browser.visit(path.as_uri())
            browser.wait_for("#count:not(:empty)")
            browser.settle()
            seconds.append(browser.evaluate("performance.now()") / 1000)
    return statistics.median(seconds)


def page(folder):
    print(f"The page for {STUDENTS:,} students (targets: 15 MB, opens in 2 s, adds 20%)")
    for name in PROBLEMS:
        assignment, out = ASSIGNMENTS[name], folder / f"{name}-graded"
        whole, own = time_grading(assignment, make_class(folder / name, assignment), out)
        path = out / "report.html"
        opens = f"opens in {time_opening(path):.2f} s" if CHROMIUM else "not opened (no chromium)"
        adds = f"adds {own / (whole - own):.1%} ({own:.1f} s to {whole - own:.0f} s)"
        print(f"  {name:15} {path.stat().st_size / 1e6:.1f} MB, {opens}, {adds}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        page(Path(scratch))
