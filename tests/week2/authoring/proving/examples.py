"""Run the examples of a README on the finished script: sessions after $, and calls after >>>."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ...catalog import Assignment
from ...engine.finding.recognition import imports_of
from ...engine.judging.colors import SGR
from ...engine.judging.excerpts import contrast_texts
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

Replay = tuple[str, dict[str, str]]  # The screen, and the files afterwards


@dataclass(frozen=True)
class Session:
    """A command, and the screen below it, on which output and typed lines are not told apart."""

    command: str
    screen: str
    args: list[str] | None = None  # If it runs the script, and needs no shell for that
    file: str = ""  # If it is a cat of one file


def has_examples(assignment: Assignment) -> bool:
    has_runs = any(session.args is not None for session in list_sessions(assignment))
    return has_runs or bool(CALLS.search(make_readme(assignment)))


def list_sessions(assignment: Assignment) -> list[Session]:
    """Return the commands that name the script, and the uses of cat."""
    if UNREPEATABLE & imports_of(assignment.source):
        return []
    sessions = []
    for found in SESSION.finditer(make_readme(assignment)):
        session = Session(found["command"], re.sub(f"(?m)^{found['indent']}", "", found["screen"]))
        match plain_words(session.command):
            case [python, assignment.script, *args] if PYTHON.fullmatch(python):
                sessions.append(replace(session, args=args))
            case [assignment.script, *args]:
                sessions.append(replace(session, args=args))
            case ["cat", file]:
                sessions.append(replace(session, file=file))
            case [] if assignment.script in session.command:
                sessions.append(session)
    return sessions


def plain_words(command: str) -> list[str]:
    """Return the words of a command, or none if it needs a shell."""
    lexer = shlex.shlex(command, posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    try:
        words = [word.removeprefix("./") for word in lexer]
    except ValueError:
        return []
    return [] if any(map(SHELL_SIGNS.fullmatch, words)) else words


def examples_hold(bench: Bench) -> Iterator[str]:
    with bench.runner() as runner:
        yield from check_sessions(bench, runner)
        yield from check_calls(bench, runner)


def check_sessions(bench: Bench, runner: Runner) -> Iterator[str]:
    """Cat shows what the last run has written. Any other file is input for the next."""
    sessions, cases = list_sessions(bench.assignment), cases_of(bench.problem)
    shown = {session.file: "" for session in sessions if session.file}
    data = bench.assignment.data
    files = {name: data[name].decode(errors="replace") for name in shown if name in data}
    due = {name for case in cases for name in case.writes.keys() - case.files}
    strangers = set(shown).difference(data, *(case.files for case in cases))
    results: set[str] = set()  # The files that the last run answers for
    for place, session in enumerate(sessions):
        if session.args is not None:
            run = Run(args=session.args, files=files, writes=shown)
            screen, after = replay_with_any_files(bench, runner, run, session.screen)
            results = due | {name for name in after if after[name] != files.get(name)}
            if all(later.file for later in sessions[place + 1 :]):  # No run is left to read them
                results |= strangers
            files |= after
        elif not session.file:  # A run that needs a shell, so what it writes is not known
            results = set()
            continue
        elif session.file in results:
            screen = files.get(session.file, "(no such file)")
        else:
            screen = files[session.file] = session.screen.rstrip("\n") + "\n"
        if not agrees(session.screen, screen):
            sides = contrast_texts(tidy(session.screen), tidy(screen))
            lines = ["README.md shows:", *sides[0], "the finished script gives:", *sides[1]]
            yield "\n  ".join([f"$ {session.command}", *lines])


def replay_with_any_files(bench: Bench, runner: Runner, run: Run, shown: str) -> Replay:
    """Return the replay. A file that the README does not show may be that of any case."""
    brought = dict.fromkeys(tuple(case.files.items()) for case in cases_of(bench.problem))
    for extra in [(), *filter(None, brought)]:
        screen, after = replay(bench, runner, replace(run, files=dict(extra, **run.files)), shown)
        if agrees(shown, screen):
            return screen, after
    return replay(bench, runner, run, shown)


def replay(bench: Bench, runner: Runner, run: Run, shown: str) -> Replay:
    """Run the script, and at each prompt type the rest of that line of the screen shown."""
    lines, typed = shown.rstrip("\n").split("\n"), list[str]()
    while True:
        case = replace(run, talk=list(map(Typed, typed)))
        outcome = runner.run(bench.problem.script, bench.files(bench.assignment.source), case)
        *prompts, last = outcome.exchanges[0].said
        answered = "".join(f"{one}{line}\n" for one, line in zip(prompts, typed, strict=False))
        ending = "" if outcome.accident == "waiting" else outcome.stderr + outcome.message
        screen = SGR.sub("", answered + last + ending)
        *above, prompt = screen.split("\n")
        if outcome.accident == "waiting" and len(above) >= len(lines):  # The example stops here
            return "\n".join(above[: len(lines)]), outcome.written
        if outcome.accident != "waiting" or not lines[len(above)].startswith(prompt.rstrip()):
            return screen, outcome.written
        typed.append(lines[len(above)][len(prompt) :])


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
