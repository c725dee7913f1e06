"""Check one submission on Gradescope: python -m week2.authoring.gradescope ROOT

An autograder carries this module, so it keeps to what a handout carries, and to Python 3.10.
"""

import json
import os
import runpy
import sys
from importlib.util import find_spec
from pathlib import Path

from ..engine.excerpts import brief
from ..engine.runner import Runner
from ..explain.report import to_gradescope
from ..explain.specimens import restore
from ..explain.verdicts import check_directory
from ..model import CannotCheck, Problem

# Within the autograder's zip
PROBLEM = "cases/problem.py"
ANSWERS = "cases/answers.json"
UNCHECKED = "unchecked.json"

NOT_WORK = {"__MACOSX", "__pycache__", "venv", "site-packages", "node_modules"}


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

    scripts = find_scripts(submission, problem)
    folder = scripts[0].parent if scripts else submission
    with Runner(hidden=[(source / PROBLEM).parent, root / "results"]) as runner:
        verdicts = check_directory(problem, folder, runner, strict=settings["STRICT"])

    results = to_gradescope(verdicts)
    if len(scripts) > 1:
        first, *others = [brief(path.relative_to(submission).as_posix()) for path in scripts]
        results["output"] = f"Checked {first}, and not {brief(', '.join(others))}."
    return results


def find_scripts(submission: Path, problem: Problem) -> list[Path]:
    """Return the files with the script's name: changed ones first, then those nearest the top."""
    scripts = []
    for parent, folders, files in os.walk(submission):
        folders[:] = [name for name in folders if name not in NOT_WORK and name[0] != "."]
        path = Path(parent, problem.script)
        if problem.script in files and path.is_file():
            scripts.append(path)

    def rank(path: Path) -> tuple[bool, int, Path]:
        text = path.read_text(encoding="utf-8-sig", errors="replace")
        return text.split() == problem.starter.split(), len(path.parts), path

    return sorted(scripts, key=rank)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
