"""Let cases run side by side, or one of them alone."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager


class Turns:
    """Shared by all the runners of a process."""

    def __init__(self) -> None:
        self.door = threading.Lock()
        self.left = threading.Condition()
        self.inside = 0

    @contextmanager
    def together(self) -> Iterator[None]:
        with self.door, self.left:
            self.inside += 1
        try:
            yield
        finally:
            with self.left:
                self.inside -= 1
                self.left.notify_all()

    @contextmanager
    def alone(self) -> Iterator[None]:
        with self.door:
            with self.left:
                self.left.wait_for(lambda: self.inside == 0)
            yield
