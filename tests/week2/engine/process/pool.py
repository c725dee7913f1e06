"""Share work out among several runners, each of which runs one case at a time."""

import os
import queue
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from typing import TypeVar

from ..runner import Runner

MOST_JOBS = 8  # Where the user has no say

Item = TypeVar("Item")
Result = TypeVar("Result")


def count_processors() -> int:
    with suppress(AttributeError, OSError):
        if sys.platform == "linux":
            return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def side_by_side(
    work: Callable[[Item, Runner], Result],
    items: Sequence[Item],
    make_runner: Callable[[], Runner],
    jobs: int = 0,
) -> Iterator[list[Future[Result]]]:
    """Yield a future for the work on each item, which gets a runner that nothing else is using."""
    jobs = min(jobs or min(count_processors(), MOST_JOBS), len(items) or 1)
    idle: queue.SimpleQueue[Runner] = queue.SimpleQueue()

    def work_on(item: Item) -> Result:
        runner = idle.get()
        try:
            return work(item, runner)
        finally:
            idle.put(runner)

    # On any way out: stop the cases that run, and drop those that wait
    with ExitStack() as stack:
        runners = [stack.enter_context(make_runner()) for _ in range(jobs)]
        pool = ThreadPoolExecutor(jobs)
        stack.callback(pool.shutdown, cancel_futures=True)
        for runner in runners:
            stack.callback(runner.cancelled.set)
            idle.put(runner)
        yield [pool.submit(work_on, item) for item in items]
