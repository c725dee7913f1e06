"""Check one submission on Gradescope: python -m week2.authoring.gradescope ROOT

An autograder carries this module, so it keeps to what a handout carries, and to Python 3.10.
"""

import json
import runpy
import sys
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

from ..engine.finding.search import Search, Work
from ..engine.runner import Runner
from ..engine.shared.files import confine, scan
from ..engine.shared.text import brief
from ..explain.causes.known_mistakes import restore
from ..explain.report import to_gradescope
from ..explain.verdicts import check_files
from ..model import CannotCheck

# Within the autograder's zip
PROBLEM = "cases/problem.py"
ANSWERS = "cases/answers.json"
UNCHECKED = "unchecked.json"


def main(root: Path) -> None:
    try:
        results = check_submission(root)
    except (CannotCheck, OSError) as error:
        results = json.loads((root / "source" / UNCHECKED).read_text(encoding="utf-8"))
        results["output"] = f"{results['output']}\n\nThe cause: {error}"
    (root / "results/results.json").write_text(json.dumps(results, indent=1), encoding="utf-8")


def check_submission(root: Path) -> dict[str, object]:
    if find_spec("cs50") is None:
        raise CannotCheck("cs50 is not installed, so setup.sh did not finish")
    source, submission = root / "source", root / "submission"
    settings = runpy.run_path(str(source / PROBLEM))
    problem = restore(settings["PROBLEM"], (source / ANSWERS).read_text(encoding="utf-8"))

    ours, *others = (SimpleNamespace(**profile) for profile in settings["PROFILES"])
    ours.starter = problem.starter
    work = Search(confine(scan(submission)), ours, others).find()
    if work.status == "unreadable":
        raise CannotCheck(work.notes[0])

    # Nobody is here to decide a tie, so the first one counts
    files = work.candidates[0].gather(problem.script) if work.candidates else {}
    missing = "" if files else "; ".join(work.notes)
    with Runner(hidden=[(source / PROBLEM).parent, root / "results"]) as runner:
        verdicts = list(check_files(problem, files, runner, missing, strict=settings["STRICT"]))
    if work.dropped and not all(verdict.passed for verdict in verdicts):
        raise CannotCheck("; ".join(work.dropped))

    results = to_gradescope(verdicts)
    if choice := describe_choice(work, problem.script):
        results["output"] = f"{choice}\n{results['output']}"
    return results


def describe_choice(work: Work, script: str) -> str:
    """Return which file was checked, unless that goes without saying."""
    if not work.candidates:
        return ""
    chosen, *losers = work.candidates + work.passed_over
    renaming = "" if chosen.name == script else f" as {script}"
    rest = f", and not {brief(', '.join(one.file.path for one in losers))}" if losers else ""
    return f"Checked {brief(chosen.file.path)}{renaming}{rest}." if renaming or rest else ""


if __name__ == "__main__":
    main(Path(sys.argv[1]))
