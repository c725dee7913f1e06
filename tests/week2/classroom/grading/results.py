"""Get each student's result on one problem: from the hand-in that counts, through the cache."""

import threading
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from sqlite3 import Error as StoreError

from ...engine.finding.names import plain_name
from ...engine.finding.search import Work
from ...engine.runner import Runner
from ...model import CannotCheck, Verdict, checks_of
from ..intake.archives import expand
from ..intake.work import find_work
from ..records import GRADED, MISSING, NOT_CHECKED, Choice, Flags, HandIn, Result
from ..store.database import Checked, Store
from ..store.upgrade.taken_files import as_taken_earlier
from . import fingerprints
from .checker import Checker, Files, Unfit, basis_of
from .counting import which_counts
from .index import Student
from .traces import Marks, class_downloads, find_past

GRADABLE = (GRADED, "several scripts")


class NeedsSeed(Exception):
    """Some work must be run on private cases, and this run cannot draw them."""


@dataclass(frozen=True)
class Finding:
    """What a hand-in has for the problem, before anything is run."""

    is_gradable: bool
    left_out: bool
    digest: str
    notes: Sequence[str]


class Grader:
    """Grades one problem, and runs the same files only once. Threads may share it."""

    def __init__(self, checker: Checker, store: Store, flags: Flags, lacks_seed: bool) -> None:
        self.checker, self.store, self.lacks_seed = checker, store, lacks_seed
        self.name = checker.assignment.name
        self.most = round(sum(check.points for check in checks_of(checker.problem)), 6)
        self.basis = basis_of(fingerprints.of_checks(checker.assignment, flags), flags)
        self.findings: dict[HandIn, Finding] = {}
        self.locks: dict[str, threading.Lock] = {}
        self.fresh: set[str] = set()  # The files that this run has run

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
        return fingerprints.fingerprint([sorted(one.items()) for one in contents] or work.notes)

    def finding(self, hand_in: HandIn) -> Finding:
        if result := hand_in.results.get(self.name):
            return Finding(result.status in GRADABLE, result.left_out, result.digest, result.notes)
        if hand_in not in self.findings:
            with self.open_work(hand_in) as work:
                found = work.status in GRADABLE, work.left_out, self.digest_of(work), work.notes
            self.findings[hand_in] = Finding(*found)
        return self.findings[hand_in]

    def choose(self, hand_ins: Sequence[HandIn], choices: Sequence[Choice]) -> HandIn:
        """Return the one that counts. One with nothing to grade displaces none that has."""
        if len(hand_ins) == 1:
            return hand_ins[0]
        meant = [one for one in hand_ins if not self.finding(one).left_out] or hand_ins
        gradable = [one for one in meant if self.finding(one).is_gradable] or meant
        return self.latest({one: self.finding(one).digest for one in gradable}, choices)

    def latest(self, works: Mapping[HandIn, str], choices: Sequence[Choice]) -> HandIn:
        """Return the one that counts. A result without files gives way to its own files."""
        first, *rest = works
        if self.name not in first.results:
            return which_counts(works, choices)
        marks = {one: self.marks_of(one) for one in rest}
        result, sources = first.results[self.name], self.store.sources().values()
        past = find_past(result, first.person.site, marks, sources, self.class_downloads)
        counts = which_counts(works, choices, past.hand_ins)
        return past.whole if counts is first and past.whole else counts

    def marks_of(self, hand_in: HandIn) -> Marks:
        with self.open_work(hand_in) as work:
            if work.status != GRADED:
                return Marks("none", {})
            files = self.checker.gather(work.candidates[0])
        earlier = as_taken_earlier(files, self.checker.problem.script)
        return Marks(fingerprints.of_files(earlier), self.checker.to_show(earlier))

    @cached_property
    def class_downloads(self) -> set[int]:
        return class_downloads(self.store.hand_ins())

    def describe_attempts(
        self, counted: HandIn, hand_ins: Sequence[HandIn], choices: Sequence[Choice], is_set: bool
    ) -> list[str]:
        """Return a note if there were other attempts. In a set, they may be for other problems."""
        if len(hand_ins) == 1:
            return []
        works = {
            one: self.finding(one).digest
            for one in hand_ins
            if one is counted or not (is_set and self.finding(one).left_out)
        }
        latest = self.latest(works, choices)
        if not self.finding(latest).is_gradable and self.finding(counted).is_gradable:
            lack = "; ".join(self.finding(latest).notes)
            return [f"an earlier attempt counts, as the latest has nothing to grade ({lack})"]
        count = len({(one.time, digest) for one, digest in works.items() if not one.results})
        return [f"one of {count} attempts"] if count > 1 else []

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
        key = fingerprints.of_files(files)
        with self.locks.setdefault(key, threading.Lock()):
            checked, is_firm = self.store.recall(self.name, key)
            if checked and key in self.fresh:
                return checked
            if checked and is_firm and not rerun and (keep or self.is_current(checked, files)):
                return checked
            if self.lacks_seed:
                raise NeedsSeed
            checked = Checked(self.checker.run(files, runner), self.basis)
            is_firm = self.checker.is_firm(files, checked.verdicts)
            self.store.remember(self.name, key, checked, is_firm)
            self.fresh.add(key)
            return checked

    def is_current(self, checked: Checked, files: Files) -> bool:
        """Return whether a run now would give the same verdicts, if they are firm."""
        is_alike = checked.basis == self.basis
        return is_alike and not self.checker.fails_with_package(files, checked.verdicts)

    def missing(self, student: Student) -> Result:
        names = " or ".join(sender.person.name for sender in student.doubts)
        note = f"cannot tell whether {names} is theirs" if names else "nothing handed in"
        return replace(self.checker.without_checks(MISSING, note), basis=self.basis)

    def passes_over(self, counted: HandIn, given: Collection[HandIn]) -> bool:
        """Return whether given has work to grade, and none of it is the work that counts."""
        if counted in given:
            return False
        digests = {self.finding(one).digest for one in given if self.finding(one).is_gradable}
        return bool(digests) and self.finding(counted).digest not in digests
