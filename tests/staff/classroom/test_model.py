"""Random terms of downloads, emails, choices and decisions give the grades that a model gives."""

import os
import random
from pathlib import Path
from typing import NamedTuple

import pytest

from classroom.course import ADA, BO, CY, LAYOUTS, SCORES, TIMED, Pupil, download, roster, work
from support import write

PUPILS = [ADA, BO, CY]
SEEDS = int(os.environ.get("WEEK2_MODEL_SEEDS", "1"))
STEPS = 7


class Upload(NamedTuple):
    pupil: Pupil
    time: int  # By the site's clock, or 0 without one
    scores: tuple  # A problem and a score for each script. With none, it is a PDF.
    route: str = ""  # What tells it from the same files that came another way

    def text(self, problem):
        return work(dict(self.scores)[problem], self.pupil.name, problem)

    @property
    def files(self):
        scripts = {f"{problem}.py": self.text(problem) for problem, _ in self.scores}
        return scripts or {"essay.pdf": "%PDF"}


class Model:
    """The rules of the manual. The log has each arrival and each choice, with its kind.

    The order of downloads is a choice about one problem, whose name is its kind.
    """

    def __init__(self):
        self.log, self.withdrawn, self.decided = [], set(), {}

    def arrive(self, uploads):
        for upload in uploads:
            if (upload, "arrived") not in self.log:
                self.log.append((upload, "arrived"))

    def choose(self, upload, kind="chosen"):
        self.arrive([upload])
        self.log.append((upload, kind))
        self.withdrawn.discard(upload)

    def live(self):
        return {upload for upload, _ in self.log} - self.withdrawn

    def counts(self, pupil, problem):
        """Return the upload that counts, and why."""
        seen, counts = [], (None, "")
        for upload, kind in self.log:
            if upload.pupil != pupil or upload in self.withdrawn:
                continue
            if problem not in dict(upload.scores) or kind not in ("arrived", "chosen", problem):
                continue
            if times := [one.time for one in seen if one.time and upload.time]:
                is_new = upload.time > max(times)
            else:
                is_new = upload.text(problem) not in [one.text(problem) for one in seen]
            if is_new or kind != "arrived":
                counts = upload, kind
            seen.append(upload)
        return counts


class Term:
    """Does random things to a grading folder, and the same to the model."""

    def __init__(self, course, layout, chance):
        self.course, self.layout, self.chance = course, layout, chance
        self.model, self.commands = Model(), []
        self.given = {}  # The uploads in each path that has been graded whole
        self.downloads = {}
        self.shift = chance.choice([1, 50])  # With 1, Moodle gives each a classmate's number

        # The site has an assignment for the whole set, or one for each problem
        is_split = chance.random() < 0.6
        boxes = [[one] for one in course.problems] if is_split else [course.problems]
        for box, problems in enumerate(boxes):
            self.make_downloads(box, problems)

    def make_downloads(self, box, problems):
        """Save what the site would give on four days, for the whole class or for a section."""
        chance, history = self.chance, {pupil: [] for pupil in PUPILS}
        for day in range(4):
            for pupil in PUPILS:
                if day == 0 or chance.random() < 0.6:
                    time = 1 + 100 * day + box if self.layout in TIMED else 0
                    scores = [(one, chance.choice(SCORES)) for one in problems]
                    is_pdf = day > 0 and chance.random() < 0.2
                    route = f"box {box}" if self.layout == "moodle" else ""
                    history[pupil].append(Upload(pupil, time, tuple(scores) * (not is_pdf), route))
            kept = (
                0 if self.layout in ("blackboard", "brightspace") and chance.random() < 0.5 else -1
            )
            section = chance.sample(PUPILS, chance.choice([2, 3, 3]))
            uploads = [one for pupil in section for one in history[pupil][kept:]]
            parts = [(one.pupil, one.time, one.files) for one in uploads]
            name = f"box{box}day{day}"
            self.course.save(**{name: download(self.layout, *parts, shift=box * self.shift)})
            self.downloads[f"{name}.zip"] = uploads

    def run(self, *args):
        self.commands.append(" ".join(args))
        self.course.grade(*args)

    def give(self, *flags):
        paths = self.chance.sample(list(self.downloads), self.chance.choice([1, 1, 2, 3]))
        named = [upload for path in paths for upload in self.downloads[path]]
        self.model.arrive(named)
        self.given |= {path: self.downloads[path] for path in paths}
        live = [one for one in named if not one.time and one not in self.model.withdrawn]
        for pupil in PUPILS:
            for problem in self.course.problems:
                own = [one for one in live if one.pupil == pupil and problem in dict(one.scores)]
                counted, kind = self.model.counts(pupil, problem)
                if counted in own and counted != own[-1] and kind != "chosen":
                    self.model.choose(own[-1], problem)
        self.run(*paths, *flags)

    def email(self):
        pupil, problem = self.chance.choice(self.known()), self.chance.choice(self.course.problems)
        upload = Upload(pupil, 0, ((problem, self.chance.choice(SCORES)),), "email")
        path = f"mail{len(self.commands)}/{self.name_of(pupil)}.py"
        write(Path(), {path: upload.text(problem)})
        if (upload, "arrived") not in self.model.log:
            self.model.choose(upload)
        self.given[path] = [upload]
        self.run(path)

    def only(self):
        path = self.chance.choice(list(self.given))
        pupil = self.chance.choice(self.given[path]).pupil
        for upload in self.given[path]:
            if upload.pupil == pupil:
                self.model.choose(upload)
        self.run(path, "--only", self.name_of(pupil))

    def withdraw(self):
        path = self.chance.choice(list(self.given))
        others = [one for other, own in self.given.items() if other != path for one in own]
        gone = set(self.given[path]) - set(others)
        self.model.withdrawn |= gone
        self.run("--withdraw", path)

    def restore(self):
        path = self.chance.choice(list(self.given))
        self.model.withdrawn -= set(self.given[path])
        self.run("--restore", path)

    def decide(self):
        pupil, score = self.chance.choice(self.known()), self.chance.choice([1, 2, 9])
        self.model.decided[pupil] = score
        rows = [f"{self.name_of(one)},{points}\n" for one, points in self.model.decided.items()]
        write(self.course.out, {"decisions.csv": "student,score\n" + "".join(rows)})
        self.run()

    def name_of(self, pupil):
        return pupil.user if self.layout == "blackboard" else pupil.name

    def known(self):
        return sorted({upload.pupil for upload in self.model.live()})

    def compare(self, most):
        course, story = self.course, "\n".join(self.commands)
        for pupil in PUPILS:
            scores = []
            for problem in course.problems:
                counted, _ = self.model.counts(pupil, problem)
                rows, folder = course.rows(problem).values(), course.folder_of(problem)
                own = [row for row in rows if pupil.last.lower() in row["student"].lower()]
                assert len(own) <= 1, story
                graded = [row for row in own if row["status"] == "graded"]
                found = [((folder / row["code"]).read_text(), row["score"]) for row in graded]
                scores += [dict(counted.scores)[problem]] if counted else []
                assert found == ([(counted.text(problem), scores[-1])] if counted else []), story

            # A PDF may be the work that seems to be missing, so the teacher must look at it
            has_pdf = any(one.pupil == pupil and not one.scores for one in self.model.live())
            has_grade = scores and (len(scores) == len(course.problems) or not has_pdf)
            earned = sum(scores) * most / (10 * len(course.problems)) if has_grade else None
            for row in own:
                assert row["grade"] == self.model.decided.get(pupil, earned), story


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("problems", ["alpha", "alpha,beta"])
@pytest.mark.parametrize("has_roster", [False, True])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_grades_follow_from_the_work(layout, has_roster, problems, seed, course):
    course.problems = problems.split(",")
    chance = random.Random(f"{layout} {has_roster} {problems} {seed}")
    term = Term(course, layout, chance)
    most = 20 if has_roster else 10 * len(course.problems)
    term.give(*(course.enrol(roster(layout, *PUPILS)) if has_roster else []))
    term.compare(most)
    steps = [term.give] * 5 + [term.email, term.only, term.withdraw, term.restore, term.decide]
    for step in chance.choices(steps, k=STEPS):
        (step if term.known() else term.restore)()
        term.compare(most)
