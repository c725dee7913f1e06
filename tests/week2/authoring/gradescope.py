"""Check one submission on Gradescope: python -m week2.authoring.gradescope ROOT

An autograder carries this module, so it keeps to what a handout carries, and to Python 3.10.
"""

import json
import runpy
import sys
from importlib.util import find_spec
from pathlib import Path

from ..engine.runner import Runner
from ..engine.shared.files import MOST_BYTES, confine, scan, walk
from ..engine.shared.text import brief
from ..explain.causes.known_mistakes import restore
from ..explain.output.report import to_gradescope
from ..explain.verdicts import check_directory
from ..model import CannotCheck, Problem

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

    scripts = find_scripts(submission, problem)
    folder = (submission / scripts[0]).parent if scripts else submission
    with Runner(hidden=[(source / PROBLEM).parent, root / "results"]) as runner:
        verdicts = check_directory(problem, folder, runner, strict=settings["STRICT"])

    results = to_gradescope(verdicts)
    if len(scripts) > 1:
        choice = f"Checked {brief(scripts[0])}, and not {brief(', '.join(scripts[1:]))}."
        results["output"] = f"{choice}\n{results['output']}"
    return results


def find_scripts(submission: Path, problem: Problem) -> list[str]:
    """Return the paths with the script's name: changed ones first, then those nearest the top."""
    ranked = []
    for path, file in walk(confine(scan(submission))):
        if path.rpartition("/")[2] == problem.script and not file.trouble:
            with file.open() as stream:
                text = stream.read(MOST_BYTES).decode("utf-8-sig", "replace")
            ranked.append((text.split() == problem.starter.split(), path.count("/"), path))
    return [path for _, _, path in sorted(ranked)]


if __name__ == "__main__":
    main(Path(sys.argv[1]))
