"""A grader's own program, written on the Python names of release e59edb2: client.py FOLDER"""

import dataclasses
import json
import sys
from pathlib import Path

from week2.cases import hours_cases
from week2.cases.no_vowels_cases import PROBLEM as NO_VOWELS
from week2.checker import check_directory
from week2.handout import write_handouts
from week2.private import add_private
from week2.runner import Runner
from week2.starter import make_starter

from week2 import cli, model, report
from week2.catalog import ASSIGNMENTS
from week2.model import Call, Case, Check, Failure, Free, Problem, Step, Typed, Verdict

folder = Path(sys.argv[1])
hours = ASSIGNMENTS["hours"]
seen = {
    "assignment": [hours.name, hours.directory, hours.script, hours.args, hours.path.name],
    "classic": [ASSIGNMENTS["wordle-classic"].directory, ASSIGNMENTS["wordle-classic"].args],
    "same problem": hours.problem == hours_cases.PROBLEM,
    "handouts": [path.name for path in write_handouts([hours], folder, False, False)],
}
refused = NO_VOWELS.steps[0].checks[0].cases[1]
seen["case"] = [isinstance(refused, Case), refused.args, refused.status, refused.talk]
seen["replaced"] = dataclasses.replace(refused, args=("x",)).args

(folder / "greet.py").write_text("""
import sys
def add(numbers):
    numbers.append(1)
    return 7
if len(sys.argv) > 1:
    sys.exit("No arguments")
print("Hello,", input("Name: "))
""")
greeting = (*model.asks("Name: ", "Bo"), Free("Hello, Bo\n", "H.*\n"))
checks = [
    Check("greets", "greets", 1, [Case(greeting)]),
    Check("refuses", "refuses", 2, [model.refusal("Usage", "x"), Case((), ("y",), 1)]),
    Check("starts", "starts", 4, [Case(("Name: ",), (), None)]),
    Check("adds", "adds", 8, [model.visit(Call("add", ([],), 7, (0, [1])))]),
    Check("waves", "waves", 16, [Case(("Name: ", Typed("Bo"), "Bye\n"))], "Say goodbye.", True),
]
with Runner(5.0, fork=False) as runner:
    own = check_directory(Problem("greet.py", [Step("All", checks)], False), folder, runner)
with Runner(timeout=5.0) as runner:
    starter = check_directory(hours.problem, folder / "hours", runner)
    (folder / "hours/hours.py").write_text(make_starter(hours, solved=[1, 2]))
    solved = check_directory(add_private(hours, "seed"), folder / "hours", runner)

failure = Failure("why", "how", ("context",), ("a",), ("b",), False)
made = Verdict(checks[0], "1. All", failure, None)
seen |= {
    "passed": [verdict.passed for verdict in own],
    "totals": [report.total(verdicts) for verdicts in (own, starter, solved)],
    "possible": report.possible(own),
    "typed": model.typed_lines(greeting),
    "explanation": report.explanation(made),
    "cause": [report.cause(made)[key] for key in ("rationale", "help", "expected", "actual")],
    "dependency": report.dependency(made),
    "last line": report.to_text(own, color=False).splitlines()[-1],
    "json": report.to_json(own)["score"],
    "gradescope": report.to_gradescope(own)["tests"][-1]["visibility"],
    "callable": all(map(callable, [cli.main, report.print_text, model.CannotCheck])),
}
report.echo(json.dumps(seen))
