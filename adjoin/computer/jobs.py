"""Jobs: slow work that can pause, so that a Python without threads can still answer clicks.

A job is a generator. It yields wherever it can pause, and it returns its result. `run_job` runs a
job to its end, and `time_sliced` runs a job for a short time, a *slice*, between pauses.

Compiled searches never yield. They need not, because they run only where Python has threads.
"""

import math
import threading
import time
from collections.abc import Callable, Generator
from contextlib import closing
from functools import cache, partial
from typing import Any, TypeVar

T = TypeVar("T")
#: A generator that returns a T. Each `yield` receives the seconds that are left in the slice, or
#: None if the job runs without pauses.
Job = Generator[None, float | None, T]

SLICE_SECONDS = 0.04


@cache
def has_threads() -> bool:
    """Return whether this Python can start a thread. Python in a browser cannot."""
    try:
        threading.Thread(target=lambda: None).start()
    except RuntimeError:
        return False
    return True


def run_job(job: Job[T]) -> T:
    """Run a job to its end, without pauses, and return its result."""
    with closing(job):
        try:
            while True:
                next(job)
        except StopIteration as end:
            result: T = end.value
            return result


def time_sliced(
    job: Job[T], seconds: float = SLICE_SECONDS, clock: Callable[[], float] = time.monotonic
) -> Generator[None, None, T]:
    """Run a job, yield after every `seconds` of its work, and return its result."""
    with closing(job):
        try:
            deadline = clock() + seconds
            next(job)
            while True:
                while (seconds_left := deadline - clock()) > 0:
                    job.send(seconds_left)
                yield
                deadline = clock() + seconds
        except StopIteration as end:
            result: T = end.value
            return result


class _SliceOver(Exception):
    """Raised to leave a recursive search when its slice ends. No search catches it."""


def recursive_job(
    search: Callable[..., T],
    *callbacks: Callable[[Any], object],
    clock: Callable[[], float] = time.monotonic,
) -> Job[T]:
    """Make a job of `search(*callbacks)`, a recursive function that cannot yield.

    When a slice ends, an exception ends the search, and the next slice starts it again. The
    callbacks' results are cached in order, so the search is soon back where it was. All slow work
    and all random choices must therefore be in the callbacks.
    """
    seconds = yield
    if seconds is None:
        return search(*callbacks)
    results: list[object] = []
    calls, deadline = 0, math.inf

    def call_cached(callback: Callable[[Any], object], argument: Any) -> object:
        nonlocal calls, deadline
        if calls == len(results):
            now = clock()
            if now >= deadline:
                raise _SliceOver
            # The slice starts at the first new call, so that every slice makes progress.
            deadline = min(deadline, now + (seconds or math.inf))
            results.append(callback(argument))
        calls += 1
        return results[calls - 1]

    while True:
        try:
            return search(*(partial(call_cached, callback) for callback in callbacks))
        except _SliceOver:
            calls, deadline = 0, math.inf
        seconds = yield
