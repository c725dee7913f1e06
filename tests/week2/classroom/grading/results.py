"""Get each student's row on one problem: from the hand-in that counts, through the cache."""

import threading
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from sqlite3 import Error as StoreError

from ...catalog import Pack
from ...engine.finding.names import plain_name
from ...engine.finding.search import Work
from ...engine.runner import Runner
from ...engine.shared.text import visible
from ...model import CannotCheck, Verdict, checks_of
from ..intake.archives import expand
from ..intake.work import find_work, is_recognized
from ..records import GRADED, MISSING, NOT_CHECKED, HandIn, Result, Settings
from ..store.contents import fingerprint
from ..store.database import Checked, Store
from ..store.upgrade.traces import Traces
from . import fingerprints
from .checker import Checker, Files, Unfit, basis_of
from .counting import Finding, Findings, choose, find_latest
from .index import Student
from .rows import Row

GRADABLE = (GRADED, "several scripts")


class NeedsSeed(CannotCheck):
    """Some work must be run on private cases, and this run cannot draw them."""


class Grader:
    """Grades one problem, and runs the same files only once. Threads may share it."""

    def __init__(self, checker: Checker, store: Store, settings: Settings, has_seed: bool) -> None:
        flags = settings.flags
        if isinstance(checker.assignment, Pack):
            flags = replace(flags, private=None)
        self.checker, self.store, self.name = checker, store, checker.assignment.name
        self.is_in_set, self.has_roster = len(settings.problems) > 1, bool(settings.rosters)
        self.lacks_seed = bool(flags.private) and not has_seed
        self.most = round(sum(check.points for check in checks_of(checker.problem)), 6)
        self.basis = basis_of(fingerprints.of_checks(checker.assignment, flags), flags)
        self.traces = Traces(store, checker.problem.script, checker.to_show)
        self.findings: dict[HandIn, Finding] = {}
        self.locks: dict[str, threading.Lock] = {}
        self.fresh: dict[str, Checked] = {}  # By the digest of the files that this run has run

    def row_of(
        self, student: Student, given: Collection[int], named: Collection[Student], runner: Runner
    ) -> Row:
        script, hand_ins = self.checker.problem.script, student.hand_ins
        if not hand_ins:
            names = " or ".join(sender.person.name for sender in student.doubts)
            note = f"cannot tell whether {names} is theirs" if names else "nothing handed in"
            result = replace(self.checker.without_checks(MISSING, note), basis=self.basis)
            return Row(**vars(result), student=student, script=script)

        counted, notes, passes_over = self.choose(hand_ins, given)
        is_named = student in named
        result = self.grade(counted, runner, rerun=is_named, keep=bool(named) and not is_named)
        return Row(
            **vars(replace(result, notes=(*result.notes, *notes))),
            student=student,
            script=script,
            upload=choose_upload(counted, hand_ins, result.path),
            unmatched=self.has_roster and not student.members,
            passes_over=passes_over,
        )

    def choose(
        self, hand_ins: Sequence[HandIn], given: Collection[int] = ()
    ) -> tuple[HandIn, list[str], bool]:
        if len(hand_ins) == 1:
            return hand_ins[0], [], False
        found = {one: self.finding(one) for one in hand_ins}
        return choose(found, self.latest, self.is_in_set, given)

    def latest(self, found: Findings) -> HandIn:
        """Return the one that counts. A result without files gives way to its own files."""
        first, *rest = found
        if self.name not in first.results:
            return find_latest(found)
        works = {one: self.files_of(one) for one in rest}
        past, whole = self.traces.find_past(first, self.name, works)
        counts = find_latest(found, past)
        return whole if counts is first else counts

    def files_of(self, hand_in: HandIn) -> Files:
        with self.open_work(hand_in) as work:
            return self.checker.gather(work.candidates[0]) if work.status == GRADED else {}

    def finding(self, hand_in: HandIn) -> Finding:
        choices = [one for one in hand_in.choices if one.problem in ("", self.name)]
        if old := hand_in.results.get(self.name):
            is_gradable = old.status in GRADABLE
            return Finding(is_gradable, is_gradable, old.left_out, old.digest, old.notes, choices)
        if hand_in not in self.findings:
            with self.open_work(hand_in) as work:
                is_gradable = work.status in GRADABLE
                is_clear = is_gradable and not work.is_guess
                if self.is_in_set:
                    is_clear = is_recognized(work, self.checker.assignment)
                self.findings[hand_in] = Finding(
                    is_gradable, is_clear, work.left_out, self.digest_of(work), work.notes, choices
                )
        return self.findings[hand_in]

    @contextmanager
    def open_work(self, hand_in: HandIn) -> Iterator[Work]:
        assignment, others = self.checker.assignment, self.checker.others
        with ExitStack() as stack:
            yield find_work(expand(hand_in.files, stack), assignment, others, hand_in.uploaded)

    def digest_of(self, work: Work) -> str:
        """Return a digest of the work, which a change to another problem's script leaves alone."""
        theirs = {name.lower() for other in self.checker.others for name in other.file_names}
        theirs -= {name.lower() for name in self.checker.assignment.file_names}
        contents = [
            {name: data for name, data in files.items() if plain_name(name) not in theirs}
            for files in map(self.checker.gather, work.candidates)
        ]
        return fingerprint([sorted(one.items()) for one in contents] or work.notes)

    def grade(self, hand_in: HandIn, runner: Runner, *, rerun: bool, keep: bool) -> Result:
        """Return the result. Trouble of the checker's own gives one too, and blames nobody.

        With rerun, no earlier run's verdicts will do. With keep, any firm ones will.
        """
        if self.name in hand_in.results:
            return hand_in.results[self.name]
        used = [self.basis]

        def check(files: Files) -> list[Verdict]:
            checked = self.check(files, runner, rerun, keep)
            used.append(checked.basis)
            return checked.verdicts

        try:
            with self.open_work(hand_in) as work:
                result = self.checker.judge(work, check)
                code = {name: self.store.keep(file) for name, file in result.code.items()}
                result = replace(result, code=code, digest=self.digest_of(work))
        except (NeedsSeed, StoreError):
            raise
        except Unfit as error:
            result = self.checker.without_checks(NOT_CHECKED, str(error))
        except Exception as error:
            reason = str(error) if isinstance(error, CannotCheck) else repr(error)
            note = f"the checker failed, which says nothing about the work ({reason})"
            result = self.checker.without_checks(NOT_CHECKED, note)
        notes = ("late",) * hand_in.late + hand_in.notes + result.notes
        return replace(result, notes=notes, late=hand_in.late, basis=used[-1])

    def check(self, files: Files, runner: Runner, rerun: bool, keep: bool) -> Checked:
        key = fingerprint(sorted(files.items()))
        with self.locks.setdefault(key, threading.Lock()):
            if key in self.fresh:
                return self.fresh[key]
            checked = None if rerun else self.store.recall(self.name, key)
            if checked and (keep or self.is_current(checked, files)):
                return checked
            if self.lacks_seed:
                raise NeedsSeed(
                    f"{self.store.path.parent} is graded with private cases, and some work must be"
                    " run on them; give --private with the same seed, or --no-private to grade"
                    " everyone without"
                )
            checked = self.fresh[key] = Checked(self.checker.run(files, runner), self.basis)
            is_firm = self.checker.is_firm(files, checked.verdicts)
            self.store.remember(self.name, key, checked, is_firm)
            return checked

    def is_current(self, checked: Checked, files: Files) -> bool:
        """Return whether a run now would give the same verdicts, if they are firm."""
        is_alike = checked.basis == self.basis
        return is_alike and not self.checker.fails_with_package(files, checked.verdicts)


def choose_upload(counted: HandIn, hand_ins: Sequence[HandIn], graded: str | None) -> str:
    """Return the upload that holds the graded path, or else the likeliest of the latest."""
    latest = max(hand_ins, key=lambda one: (bool(one.uploads), one is counted, one.time))
    uploads = sorted(map(visible, latest.uploads), key=lambda one: not one.lower().endswith(".py"))
    holders = [name for name in uploads if name in (graded or "").split("/")]
    return next(iter(holders + uploads), "")
