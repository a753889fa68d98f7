"""Run somebody's function for so many seconds and no more, even if it catches every error.

Only the tracer can end such a function, and it makes Python several times slower. So where the
system has an alarm clock to lend, the function runs at full speed, and the alarm calls the tracer.
"""

import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import TypeVar

from adjoin import tracing
from adjoin.computer.budget import Stop

T = TypeVar("T")

# At Python's recursion limit an alarm has no room to ring. So the tracer sees each run off, which
# catches a recursion that is endless from the start, and the alarm rings again and again.
FIRST_STEPS = 5000
SNOOZE = 0.05  # seconds


def within(
    seconds: float, function: Callable[..., T], *arguments: object, stop: Stop | None = None
) -> T:
    """What the function returns. Raises `tracing.Stopped`, for "time" or for "cancelled"."""
    if stop is None and alarm_is_free():
        budget = tracing.Budget(FIRST_STEPS, then_let_go=True)
        with _alarm(seconds, lambda frame: budget.interrupt(frame, "time")):
            return budget.run(function, *arguments)

    deadline = time.monotonic() + seconds

    def reason_to_stop() -> str | None:
        if stop is not None and stop.is_set():
            return "cancelled"
        return "time" if time.monotonic() > deadline else None

    return tracing.Budget(sys.maxsize, reason_to_stop=reason_to_stop).run(function, *arguments)


def alarm_is_free() -> bool:
    """Whether there is an alarm that can ring in this thread, and that nobody else is using."""
    return (
        sys.platform not in ("win32", "emscripten")
        and threading.current_thread() is threading.main_thread()
        and signal.getsignal(signal.SIGALRM) == signal.SIG_DFL
    )


@contextmanager
def _alarm(seconds: float, ring: Callable[[FrameType | None], None]) -> Iterator[None]:
    signal.signal(signal.SIGALRM, lambda _, frame: ring(frame))
    try:
        signal.setitimer(signal.ITIMER_REAL, seconds, SNOOZE)
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
