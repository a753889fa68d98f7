"""`run`: call a student's function within limits, and report what happened.

The guard's tracer sees every line. But it makes Python several times slower, and it cannot stop a
function that is waiting. So `run` also uses what the system offers:

- An alarm signal, in the main thread on Linux and macOS. It interrupts a function that waits, and
  allows a function with no step limit to run untraced.
- Otherwise a thread, which is abandoned if the function never returns from waiting.
- A browser has neither, so there the tracer works alone.
"""

import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextvars import copy_context
from dataclasses import dataclass
from math import inf
from time import process_time
from types import TracebackType
from typing import Any

from adjoin.running.console import Console, Keyboard
from adjoin.running.guard import (
    CURRENT_GUARD,
    POLL_SECONDS,
    Guard,
    Reason,
    RunLimits,
    Stopped,
    Watcher,
    on_alarm,
)
from adjoin.running.source import globals_of

CallResult = tuple[object, BaseException | None]

# At Python's recursion limit, the alarm's handler cannot be called. So the first steps of every run
# are traced, which catches a recursion that is endless from the start.
TRACED_STEPS = 5000

_STOPS_BY_PYTHON: dict[type, Reason] = {
    SystemExit: "exit",
    RecursionError: "depth",
    MemoryError: "memory",
}


@dataclass(frozen=True)
class Outcome:
    """What a run returned or raised, printed and read, and the steps and processor time it used.

    `files` are the files whose code it called. With no step limit, some may be missing.
    """

    value: Any
    error: BaseException | None
    printed: str
    typed: tuple[str, ...]
    steps: int
    seconds: float
    files: tuple[str, ...]

    @property
    def stopped(self) -> Reason | None:
        """Why the run was stopped, or None if it ended by itself."""
        return self.error.reason if isinstance(self.error, Stopped) else None


def run(
    function: Callable[..., object],
    arguments: tuple[Any, ...],
    limits: RunLimits,
    *,
    quiet: bool = True,
    keyboard: Keyboard | None = None,
    watch: Watcher | None = None,
) -> Outcome:
    """Call the function within the limits, and return its `Outcome`, even if it raises.

    Only Ctrl-C, or the stopping of an outer run, raises here. If `quiet`, output is captured and
    `sleep` returns at once. With no `keyboard`, `input()` stops the run. `watch` sees every step.

    >>> def stubborn():
    ...     while True:
    ...         try:
    ...             print("Again")
    ...         except:
    ...             pass
    >>> run(stubborn, (), RunLimits(steps=1000)).stopped
    'steps'
    """
    guard, started = Guard(limits, watch), process_time()
    token = CURRENT_GUARD.set(guard)
    try:
        with Console(guard, globals_of(function), quiet, keyboard) as console:
            call_guarded = _with_alarm if alarm_is_free() else _in_thread
            value, error = call_guarded(guard, function, arguments)
    finally:
        CURRENT_GUARD.reset(token)
    if isinstance(error, KeyboardInterrupt):
        raise error
    if guard.outer and guard.outer.reason:
        raise Stopped(guard.outer.reason)
    if reason := guard.reason or _STOPS_BY_PYTHON.get(type(error)):
        error_traceback = error.__traceback__ if error else None
        _drop_variables(error_traceback)  # They may be what filled the memory.
        value, error = None, Stopped(reason).with_traceback(error_traceback)
    seconds = process_time() - started
    typed = (*console.typed,)
    return Outcome(value, error, console.printed, typed, guard.steps, seconds, guard.files)


def alarm_is_free() -> bool:
    """Return whether this thread can use the alarm signal, and no other code is using it."""
    return (
        sys.platform not in ("win32", "emscripten")
        and threading.current_thread() is threading.main_thread()
        and signal.getsignal(signal.SIGALRM) in (signal.SIG_DFL, on_alarm)
    )


def _drop_variables(error_traceback: TracebackType | None) -> None:
    traceback.clear_frames(error_traceback)
    for frame, _ in traceback.walk_tb(error_traceback):
        # Before Python 3.13 a watched frame keeps a copy of its variables, until it is asked again.
        len(frame.f_locals)


def _with_alarm(
    guard: Guard, function: Callable[..., object], arguments: tuple[Any, ...]
) -> CallResult:
    is_counted = guard.limits.steps < inf
    before = signal.signal(signal.SIGALRM, on_alarm)
    try:
        signal.setitimer(signal.ITIMER_REAL, POLL_SECONDS, POLL_SECONDS)
        [result] = guard.call(function, arguments, inf if is_counted else TRACED_STEPS)
        return result
    finally:
        if before is not on_alarm:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, before)


def _in_thread(
    guard: Guard, function: Callable[..., object], arguments: tuple[Any, ...]
) -> CallResult:
    results: list[CallResult] = []
    work = [results.extend, guard.call(function, arguments)]
    thread = threading.Thread(target=copy_context().run, args=work, name="adjoin-run", daemon=True)
    try:
        thread.start()
    except RuntimeError:  # This Python has no threads.
        results.extend(guard.call(function, arguments))
    try:
        while thread.is_alive() and not guard.is_abandoned:
            thread.join(POLL_SECONDS)
    except BaseException:
        guard.stop("cancelled")
        raise
    return results[0] if results else (None, None)
