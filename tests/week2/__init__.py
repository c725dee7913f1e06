"""The staff side of week2: checks, starter code and class grading."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

from .assignments import DIRECTORIES

# The module paths of earlier releases, and where each one's code is
ALIASES = {
    "archives": "classroom.intake.archives",
    "atomic": "engine.shared.atomic",
    "cases": "assignments",
    "checker": "explain.verdicts",
    "child": "engine.process.child",
    "colors": "engine.judging.colors",
    "feedback": "engine.judging.excerpts",
    "files": "engine.shared.files",
    "gaps": "authoring.starter",
    "grading": "classroom.results.grading",
    "handout": "authoring.handout",
    "judge": "engine.judging.judge",
    "loading": "catalog.loading",
    "markers": "catalog.markers",
    "pack": "explain.output.pack",
    "private": "authoring.drawing",
    "report": "explain.output.report",
    "results": "classroom.results.outputs",
    "runner": "engine.runner",
    "shapes": "catalog.shapes",
    "starter": "authoring.starter",
    "submissions": "classroom.intake.submissions",
    "validation": "catalog.validation",
    "warm": "engine.process.warm",
    "authoring.bench": "authoring.proving.bench",
    "authoring.constants": "authoring.proving.constants",
    "authoring.leaks": "authoring.proving.leaks",
    "authoring.mutants": "authoring.proving.mutants",
    "authoring.proofs": "authoring.proving.proofs",
    "authoring.verify": "authoring.proving.verify",
    "classroom.archives": "classroom.intake.archives",
    "classroom.causes": "classroom.results.causes",
    "classroom.class_list": "classroom.gradebook.class_list",
    "classroom.download": "classroom.intake.download",
    "classroom.earlier": "classroom.results.earlier",
    "classroom.enrolment": "classroom.results.class_rows",
    "classroom.grading": "classroom.results.grading",
    "classroom.highlighting": "classroom.page.highlighting",
    "classroom.likeness": "engine.finding.recognition",
    "classroom.listings": "classroom.page.listings",
    "classroom.names": "classroom.intake.names",
    "classroom.outputs": "classroom.results.outputs",
    "classroom.overview": "classroom.page.overview",
    "classroom.records": "classroom.results.results_file",
    "classroom.regrade": "classroom.results.regrade",
    "classroom.returns": "classroom.gradebook.returns",
    "classroom.roster": "classroom.gradebook.roster",
    "classroom.rows": "classroom.results.rows",
    "classroom.saving": "classroom.results.saving",
    "classroom.scores": "classroom.results.scores",
    "classroom.scripts": "classroom.page.scripts",
    "classroom.sheets": "classroom.gradebook.sheets",
    "classroom.submissions": "classroom.intake.submissions",
    "classroom.summary": "classroom.results.summary",
    "classroom.work": "classroom.intake.work",
    "classroom.wrappers": "classroom.intake.wrappers",
    "engine.accidents": "engine.judging.accidents",
    "engine.atomic": "engine.shared.atomic",
    "engine.child": "engine.process.child",
    "engine.colors": "engine.judging.colors",
    "engine.compiling": "engine.process.compiling",
    "engine.confinement": "engine.process.confinement",
    "engine.excerpts": "engine.judging.excerpts",
    "engine.files": "engine.shared.files",
    "engine.forking": "engine.process.forking",
    "engine.janitor": "engine.process.cleanup",
    "engine.judge": "engine.judging.judge",
    "engine.libc": "engine.process.libc",
    "engine.outcome": "engine.process.outcome",
    "engine.pool": "engine.process.pool",
    "engine.presentation": "engine.judging.presentation",
    "engine.processes": "engine.process.starting",
    "engine.scoring": "engine.judging.scoring",
    "engine.scratch": "engine.process.scratch",
    "engine.sleeping": "engine.process.sleeping",
    "engine.streams": "engine.process.streams",
    "engine.submission": "engine.process.requests",
    "engine.supervision": "engine.process.supervision",
    "engine.trial": "engine.judging.trial",
    "engine.turns": "engine.process.turns",
    "engine.usage": "engine.process.usage",
    "engine.warm": "engine.process.warm",
    "engine.windows": "engine.process.windows",
    "engine.witness": "engine.process.tracer",
    "explain.classics": "explain.causes.classics",
    "explain.command": "explain.output.command",
    "explain.crashes": "explain.causes.crashes",
    "explain.edits": "explain.search.edits",
    "explain.experiments": "explain.search.edit_search",
    "explain.folder": "explain.causes.folder",
    "explain.helpers": "explain.causes.helpers",
    "explain.moves": "explain.search.small_changes",
    "explain.observations": "explain.showing.values",
    "explain.pack": "explain.output.pack",
    "explain.report": "explain.output.report",
    "explain.runs": "explain.causes.runs",
    "explain.screen": "explain.output.screen",
    "explain.script": "explain.evidence.script",
    "explain.specimens": "explain.causes.known_mistakes",
    "explain.syntax": "explain.causes.syntax",
    "explain.tweaks": "explain.search.small_changes",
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
