"""What .ci/windows runs with Windows' Python, beside the handouts: on_windows.py [PART...]"""

import csv
import os
import subprocess
import sys
import time
import zipfile
from pathlib import Path

from week2.catalog import ASSIGNMENTS
from week2.engine.runner import Runner
from week2.model import Call, Case

ODD_NAMES = ["notes?.txt", "Icon\r", "aux.py", "CON", "a:b", "dot./x", "long" * 45, "SCRABBLE.PY/x"]
BUSY_SECOND = "from time import process_time as now\nend = now() + 1\nwhile now() < end: pass"
ACCIDENTS = {
    "while True: pass": "timeout",
    "import time\nwhile True: time.sleep(1)": "timeout",
    "import threading\nthreading.Event().wait()": "timeout",
    "while True: print('x' * 99)": "flood",
    "for n in range(20): open(str(n), 'wb').write(bytes(5 * 2**20))": "disk",
    "import time\ntime.sleep(3)": "",
    "import os\nopen('locked', 'w').close()\nos.chmod('locked', 0o400)": "",
    "import os\nassert os.listdir() == ['main.py']": "",
}


def python(*args, cwd=None):
    """Run Python, which must succeed, and return its output."""
    done = subprocess.run([sys.executable, *args], cwd=cwd, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def scripts():
    """The finished scripts score 100, by python checks and by week2 check."""
    for name, assignment in ASSIGNMENTS.items():
        folder = Path("handouts", name)
        (folder / assignment.script).write_text(assignment.source, encoding="utf-8")
        assert "Score: 100" in python("checks", cwd=folder), name
        assert "Score: 100" in python("-m", "week2", "check", name, folder), name
        print(f"  {name}")


def grading():
    """A class gets a true row for each student, whatever their files are called."""
    right = ASSIGNMENTS["scrabble"].source
    with zipfile.ZipFile("class.zip", "w") as archive:
        archive.writestr("ada/scrabble.py", right)
        archive.writestr("bo/scrabble.py", right + "# With odd names beside it\n")
        for name in ODD_NAMES:
            archive.writestr(f"bo/{name}", "x")
        archive.writestr("cy/scrabble.py", "print(")
        archive.writestr("di/essay.txt", "No script")
    python("-m", "week2", "grade", "scrabble", "class.zip", "--out", "graded")
    with open("graded/grades.csv", encoding="utf-8-sig", newline="") as file:
        scores = {row["student"]: float(row["score"]) for row in csv.DictReader(file)}
    assert scores == {"ada": 100, "bo": 100, "cy": 0, "di": 0}, scores


def running():
    """The caps hold, and bytes, long arguments and colors get through."""
    with Runner() as runner:

        def run(text, case):
            return runner.run("main.py", {"main.py": text.encode()}, case)

        for text, accident in ACCIDENTS.items():
            outcome = run(text, Case())
            assert outcome.accident == accident, (text, outcome)

        assert 0.9 < run(BUSY_SECOND, Case()).seconds < 1.5

        awkward = "\r\n\n\x1a" * 10
        echo = Call("echo", (awkward, "long" * 20_000))
        outcome = run("def echo(text, _): return text", Case(calls=(echo,)))
        assert outcome.exchanges[1].value == awkward, outcome

        red = "\033[31mred\033[0m\n"
        outcome = run(f"import colorama\ncolorama.init()\nprint(end={red!r})", Case((red,)))
        assert outcome.exchanges[0].said[0].startswith(red), outcome


def dying():
    """A checker that is killed leaves no scratch folder, nor a process that would hold one."""
    temporary = Path("temporary").resolve()
    temporary.mkdir()
    student = b"import threading\nopen('started', 'w')\nthreading.Event().wait()"
    code = (
        "from week2.engine.runner import Runner; from week2.model import Case; import os\n"
        "print(os.getpid(), flush=True)\n"
        f"Runner(600).run('main.py', {{'main.py': {student!r}}}, Case())"
    )
    variables = {**os.environ, "TMPDIR": str(temporary)}
    command = [sys.executable, "-c", code]
    with subprocess.Popen(command, env=variables, stdout=subprocess.PIPE) as checker:
        pid = int(checker.stdout.readline())
        wait_until(lambda: any(temporary.glob("*/work/started")))
        os.kill(pid, 9)
    wait_until(lambda: not any(temporary.iterdir()))


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.1)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (running, dying, grading, scripts)}
    for name in sys.argv[1:] or parts:
        print(parts[name].__doc__)
        parts[name]()
    print("All of it holds.")
