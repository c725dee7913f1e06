"""The staff side of week2: checks, starter code and class grading."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

from .assignments import DIRECTORIES

# The module paths of earlier releases, and where each one's code is
ALIASES = {
    "archives": "classroom.archives",
    "atomic": "engine.atomic",
    "cases": "assignments",
    "checker": "explain.verdicts",
    "child": "engine.child",
    "colors": "engine.colors",
    "feedback": "engine.excerpts",
    "files": "engine.files",
    "gaps": "authoring.starter",
    "grading": "classroom.grading",
    "handout": "authoring.handout",
    "judge": "engine.judge",
    "pack": "explain.pack",
    "private": "authoring.drawing",
    "report": "explain.report",
    "results": "classroom.outputs",
    "runner": "engine.runner",
    "starter": "authoring.starter",
    "submissions": "classroom.submissions",
    "warm": "engine.warm",
}
for folder in (name.replace("-", "_") for name in DIRECTORIES):
    ALIASES[f"cases.{folder}_cases"] = f"assignments.{folder}.public"
    # "from week2.cases import X" looks for X under the package's real name
    ALIASES[f"assignments.{folder}_cases"] = f"assignments.{folder}.public"


class AliasImporter:
    """Imports an old path as the very module that it stands for, on first use."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        package, _dot, path = name.partition(".")
        if package == __name__ and path in ALIASES:
            return ModuleSpec(name, self)  # type: ignore[arg-type]
        return None

    def create_module(self, _spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        path = module.__name__.partition(".")[2]
        sys.modules[module.__name__] = import_module(f".{ALIASES[path]}", __name__)


sys.meta_path.append(AliasImporter())
