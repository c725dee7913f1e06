"""Run the examples of a README on the finished script: sessions after $, and calls after >>>."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass

from ...catalog import Assignment
from ...engine.finding.recognition import imports_of
from ...engine.judging.colors import SGR
from ...engine.judging.excerpts import contrast_texts
from ...engine.process.outcome import Outcome
from ...engine.runner import Runner
from ...model import Run, Typed, cases_of
from ..packing import fill
from ..starter import make_readme
from .bench import Bench

UNREPEATABLE = {"random", "secrets", "datetime"}  # No session of such a script comes out twice
FENCE = r"[ \t]*(?:```|~~~)"
PROMPT = r"(?:[\w.-]+/ )?\$"
SESSION = re.compile(
    rf"(?m)^(?P<indent> *){PROMPT} (?P<command>.+)\n"
    rf"(?P<screen>(?:(?! *{PROMPT}(?: |$)|{FENCE})(?:(?P=indent).*)?\n)*)"
)
PYTHON = re.compile(r"python[\d.]*|py")
SHELL_SIGNS = re.compile(r"[|<>;&()]+")
CALLS = re.compile(r"(?m)^ *>>> \S")
CALLER = "week2-examples.py"


@dataclass(frozen=True)
class Session:
    """A command, and the screen below it, on which output and typed lines are not told apart."""

    words: list[str]
    screen: str


def has_examples(assignment: Assignment) -> bool:
    sessions = list_sessions(assignment)
    has_runs = any(session.words[0] == "python" for session in sessions)
    return has_runs or bool(CALLS.search(make_readme(assignment)))


def list_sessions(assignment: Assignment) -> list[Session]:
    """Return the runs of the script, and the uses of cat. What needs a shell is left out."""
    sessions = []
    is_repeatable = UNREPEATABLE.isdisjoint(imports_of(assignment.source))
    for found in SESSION.finditer(make_readme(assignment)) if is_repeatable else ():
        lexer = shlex.shlex(found["command"], posix=True, punctuation_chars=True)
        lexer.whitespace_split = True
        try:
            words = [word.removeprefix("./") for word in lexer]
        except ValueError:
            continue
        if words[:1] == [assignment.script]:
            words.insert(0, "python")
        if len(words) < 2 or any(map(SHELL_SIGNS.fullmatch, words)):
            continue
        screen = re.sub(f"(?m)^{found['indent']}", "", found["screen"])
        if PYTHON.fullmatch(words[0]) and words[1] == assignment.script:
            sessions.append(Session(["python", *words[1:]], screen))
        elif words[0] == "cat" and len(words) == 2:
            sessions.append(Session(words, screen))
    return sessions


def examples_hold(bench: Bench) -> Iterator[str]:
    with bench.runner() as runner:
        yield from check_sessions(bench, runner)
        yield from check_calls(bench, runner)


def check_sessions(bench: Bench, runner: Runner) -> Iterator[str]:
    """Cat shows what a run has written. A file that no run has written is input for the next."""
    sessions = list_sessions(bench.assignment)
    shown = [session.words[1] for session in sessions if session.words[0] == "cat"]
    due = {name for case in cases_of(bench.problem) for name in case.writes.keys() - case.files}
    files = {
        name: data.decode(errors="replace")
        for name, data in bench.assignment.data.items()
        if name in shown
    }
    written: dict[str, str] = {}
    runs = [place for place, session in enumerate(sessions) if session.words[0] == "python"]
    known = {*files, *(name for case in cases_of(bench.problem) for name in case.files)}
    for place, session in enumerate(sessions):
        name = session.words[1]
        is_result = runs and place > runs[-1] and name not in known  # No run is left to read it
        if session.words[0] == "python":
            screen, after = replay_with_any_files(bench, runner, session, files, shown)
            written = {name: text for name, text in after.items() if text != files.get(name)}
            files |= written
        elif name in written or name in due or is_result:
            screen = files.get(name, "(no such file)")
        else:
            screen = files[name] = session.screen.rstrip("\n") + "\n"
        if not agrees(session.screen, screen):
            sides = contrast_texts(tidy(session.screen), tidy(screen))
            lines = ["README.md shows:", *sides[0], "the finished script gives:", *sides[1]]
            yield "\n  ".join([f"$ {shlex.join(session.words)}", *lines])


def replay_with_any_files(
    bench: Bench, runner: Runner, session: Session, files: dict[str, str], shown: list[str]
) -> tuple[str, dict[str, str]]:
    """Return the replay. A file that the README does not show may be that of any case."""
    replays = []
    brought = dict.fromkeys(tuple(case.files.items()) for case in cases_of(bench.problem))
    for extra in [(), *filter(None, brought)]:
        replays.append(replay(bench, runner, session, dict(extra) | files, shown))
        if agrees(session.screen, replays[-1][0]):
            return replays[-1]
    return replays[0]


def replay(
    bench: Bench, runner: Runner, session: Session, files: dict[str, str], shown: list[str]
) -> tuple[str, dict[str, str]]:
    """Return the screen and the shown files. At each prompt, type the rest of the README's line."""
    lines, typed = session.screen.rstrip("\n").split("\n"), list[str]()
    while True:
        talk = list(map(Typed, typed))
        case = Run(talk, session.words[2:], files=files, writes=dict.fromkeys(shown, ""))
        outcome = runner.run(bench.problem.script, bench.files(bench.assignment.source), case)
        screen = screen_of(outcome, typed)
        *above, prompt = screen.split("\n")
        if outcome.accident == "waiting" and len(above) >= len(lines):  # The example stops here
            return "\n".join(above[: len(lines)]), outcome.written
        if outcome.accident != "waiting" or not lines[len(above)].startswith(prompt.rstrip()):
            return screen, outcome.written
        typed.append(lines[len(above)][len(prompt) :])


def screen_of(outcome: Outcome, typed: list[str]) -> str:
    *prompts, last = outcome.exchanges[0].said
    answered = "".join(f"{one}{line}\n" for one, line in zip(prompts, typed, strict=False))
    ending = "" if outcome.accident == "waiting" else outcome.stderr + outcome.message
    return SGR.sub("", answered + last + ending)


def tidy(screen: str) -> str:
    return "\n".join(line.rstrip() for line in screen.rstrip().splitlines()) + "\n"


def agrees(shown: str, screen: str) -> bool:
    """Return whether the README shows screen. A line of three dots stands for any lines."""
    parts = re.split(r"(?m)^ *\.\.\.\n", tidy(shown))
    return bool(re.fullmatch(r"(?:.*\n)*?".join(map(re.escape, parts)), tidy(screen)))


def check_calls(bench: Bench, runner: Runner) -> Iterator[str]:
    readme = re.sub(f"(?m)^{FENCE}.*", "", make_readme(bench.assignment))
    if not CALLS.search(readme):
        return
    files = bench.files(bench.assignment.source) | {CALLER: fill("examples.py.txt")}
    case = Run(args=[bench.problem.script], files={"README.md": readme})
    outcome = runner.run(CALLER, files, case)
    if outcome.accident:
        cause = outcome.message or outcome.accident
        yield f"the examples after >>> cannot run, as the script cannot be imported ({cause})"
    elif report := outcome.exchanges[0].said[-1].strip("*\n"):
        yield re.sub(r"\*{10,}\n", "", report)
