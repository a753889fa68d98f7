"""`run`: call somebody's function within an allowance, and report whatever happens.

The guard's tracer sees every line, but it makes Python several times slower, and it sees nothing
of a function that waits. So the runner adds what the system has to lend:

- An alarm signal, in the main thread on Linux and macOS. It wakes a function that waits, and lets
  one whose steps are not counted run untraced.
- Or else a thread, which is left behind if the function never comes back from its wait.
- In a browser there is neither, and the tracer works alone.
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

Ending = tuple[object, BaseException | None]

# At Python's recursion limit an alarm has no room to ring. So the tracer sees each run off, which
# catches a recursion that is endless from the start.
FIRST_STEPS = 5000

_STOPS_BY_PYTHON: dict[type, Reason] = {
    SystemExit: "exit",
    RecursionError: "depth",
    MemoryError: "memory",
}


@dataclass(frozen=True)
class Outcome:
    """What a run returned or raised, printed and read, and its steps and processor seconds.

    `files` are those whose code it called. A run whose steps are not counted may miss some.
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
        """Why the run was cut short, if it was."""
        return self.error.reason if isinstance(self.error, Stopped) else None


def run(
    function: Callable[..., object],
    arguments: tuple[Any, ...],
    allowance: RunLimits,
    *,
    quiet: bool = True,
    keyboard: Keyboard | None = None,
    watch: Watcher | None = None,
) -> Outcome:
    """Call the function. Only Ctrl-C gets past this, or the end of a run round this one.

    If `quiet`, what it prints is caught, and `sleep` returns at once. Without a `keyboard`,
    `input()` stops it. `watch` sees every step.

    >>> def stubborn():
    ...     while True:
    ...         try:
    ...             print("Again")
    ...         except:
    ...             pass
    >>> run(stubborn, (), RunLimits(steps=1000)).stopped
    'steps'
    """
    guard, started = Guard(allowance, watch), process_time()
    duty = CURRENT_GUARD.set(guard)
    try:
        with Console(guard, globals_of(function), quiet, keyboard) as console:
            way = _with_alarm if alarm_is_free() else _in_thread
            value, error = way(guard, function, arguments)
    finally:
        CURRENT_GUARD.reset(duty)
    if isinstance(error, KeyboardInterrupt):
        raise error
    if guard.outer and guard.outer.reason:
        raise Stopped(guard.outer.reason)
    if reason := guard.reason or _STOPS_BY_PYTHON.get(type(error)):
        path = error.__traceback__ if error else None
        _drop_variables(path)  # They may be what filled the memory.
        value, error = None, Stopped(reason).with_traceback(path)
    seconds = process_time() - started
    typed = (*console.typed,)
    return Outcome(value, error, console.printed, typed, guard.steps, seconds, guard.files)


def alarm_is_free() -> bool:
    """Whether there is an alarm that can ring in this thread, and that nobody else is using."""
    return (
        sys.platform not in ("win32", "emscripten")
        and threading.current_thread() is threading.main_thread()
        and signal.getsignal(signal.SIGALRM) in (signal.SIG_DFL, on_alarm)
    )


def _drop_variables(path: TracebackType | None) -> None:
    traceback.clear_frames(path)
    for frame, _ in traceback.walk_tb(path):
        # Before Python 3.13 a watched frame keeps a copy of its variables, until it is asked again.
        len(frame.f_locals)


def _with_alarm(
    guard: Guard, function: Callable[..., object], arguments: tuple[Any, ...]
) -> Ending:
    is_counted = guard.allowance.steps < inf
    before = signal.signal(signal.SIGALRM, on_alarm)
    try:
        signal.setitimer(signal.ITIMER_REAL, POLL_SECONDS, POLL_SECONDS)
        [ending] = guard.call(function, arguments, inf if is_counted else FIRST_STEPS)
        return ending
    finally:
        if before is not on_alarm:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, before)


def _in_thread(guard: Guard, function: Callable[..., object], arguments: tuple[Any, ...]) -> Ending:
    endings: list[Ending] = []
    work = [endings.extend, guard.call(function, arguments)]
    thread = threading.Thread(target=copy_context().run, args=work, name="adjoin-run", daemon=True)
    try:
        thread.start()
    except RuntimeError:  # This Python has no threads.
        endings.extend(guard.call(function, arguments))
    try:
        while thread.is_alive() and not guard.is_abandoned:
            thread.join(POLL_SECONDS)
    except BaseException:
        guard.stop("cancelled")
        raise
    return endings[0] if endings else (None, None)
