"""Runs a game on a real pseudo-terminal, and shows it as a terminal emulator would."""

import shlex
import signal
import sys
import termios

import pexpect
import pyte
import pytest

from support import ENV, edit, eventually, write
from week2.catalog import ASSIGNMENTS

QUOTE = "Seven small boats drifted past the harbor wall while the keeper slept in his tall tower."
KEYS_THAT_TYPE_NOTHING = "\033[A\033[1;5C\033OP\033[15~\033[3~\033[[A\033OB\033b\033\033[D"


class Terminal:
    def __init__(self, command, columns, rows, env):
        self.screen = pyte.Screen(columns, rows)
        self.stream = pyte.ByteStream(self.screen)
        self.output = b""
        self.child = pexpect.spawn(
            command[0], command[1:], env=ENV | env, dimensions=(rows, columns)
        )
        self.child.delaybeforesend = None
        self.child.ptyproc.delayafterclose = 0

    def read(self):
        """Take in what has been printed, and return whether the program may print more."""
        try:
            while True:
                data = self.child.read_nonblocking(65536, 0.01)
                self.output += data
                self.stream.feed(data)
        except (pexpect.TIMEOUT, pexpect.EOF) as reason:
            return isinstance(reason, pexpect.TIMEOUT)

    @property
    def lines(self):
        return [line.rstrip() for line in self.screen.display]

    def until(self, condition):
        eventually(lambda: (self.read(), condition())[1])

    def see(self, text):
        self.until(lambda: text in "\n".join(self.lines))

    def send(self, keys):
        self.child.send(keys)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)

    def cells(self, row):
        return [cell for _, cell in sorted(self.screen.buffer[row].items()) if cell.data != " "]

    def assert_restored(self):
        _, output_modes, _, local_modes, *_ = termios.tcgetattr(self.child.child_fd)
        assert all(local_modes & mode for mode in (termios.ECHO, termios.ICANON, termios.ISIG))
        assert output_modes & termios.OPOST
        assert not self.screen.cursor.hidden
        assert pyte.modes.DECAWM in self.screen.mode

    def finish(self):
        """Wait for the end, check that the terminal is restored, and return the exit status."""
        eventually(lambda: not self.read())
        self.assert_restored()
        return self.child.wait()


@pytest.fixture(name="launch")
def launch_fixture(tmp_path):
    """Return a function that starts a game and, unless told not to, waits until it is live."""
    started = []

    def start(
        name, *args, columns=100, rows=40, quote=QUOTE, edits=(), live=True, job=False, **env
    ):
        assignment = ASSIGNMENTS[name]
        files = {assignment.script: edit(name, *edits), "5.txt": "minus", "quotes.txt": quote}
        script = write(tmp_path, files) / assignment.script
        command = [sys.executable, str(script), *assignment.args, *args]
        terminal = Terminal(["sh", "-i"] if job else command, columns, rows, env)
        started.append(terminal)
        if job:
            terminal.send(shlex.join(command) + "\r")
        if live and name == "typing":
            terminal.until(lambda: b"[Q]uit: " in terminal.output)
            terminal.send("b\r")
        if live:
            terminal.until(lambda: b"\033[J" in terminal.output)
        return terminal

    yield start
    for terminal in started:
        if terminal.child.isalive():
            terminal.child.kill(signal.SIGKILL)
            terminal.child.wait()
        terminal.child.close()
