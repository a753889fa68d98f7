"""Watching a function as it runs, and stopping it when it passes one of its limits.

A step is one line of the function's own code, or one call that it makes into a library. Own code
is the function's file, and every file that is not part of Python, of this kit or of an installed
package. So the helpers in a student's other notebook cells count, with or without their source.

Own code is stopped at its next line, even if it catches every exception. The kit's searches poll
`is_caller_stopped` and return. Any other library is interrupted after `GRACE_SECONDS`.
"""

from __future__ import annotations

import inspect
import opcode
import sys
from collections.abc import Callable, Container, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from math import inf
from time import perf_counter, process_time
from types import FrameType
from typing import Any, Literal, NoReturn, Protocol, Self

from adjoin.running.source import code_of, is_generated, is_library

Watcher = Callable[[FrameType, str, Any], None]

#: Too many steps, calls deep, seconds, or megabytes; idle for too long; out of time inside one of
#: the kit's searches; told to stop; or it called `input()`, `exit()` or a stream's `close()`.
Reason = Literal[
    "steps", "depth", "time", "memory", "waiting", "search", "cancelled", "input", "exit", "close"
]

MAX_DEPTH = 250  # Well short of Python's own limit, where the tracer itself could not be called.
POLL_SECONDS = 0.02  # between checks of the clock and the memory
GRACE_SECONDS = 0.25  # for a library to return by itself
IDLE_SECONDS = 2.0  # A run that waits for so long is stopped.
# The time between two polls counts as idle if the second poll came on time and the run used almost
# no processor time. On a busy or paused machine, polls come late.
MAX_POLL_GAP, IDLE_PROCESSOR_SECONDS = 5 * POLL_SECONDS, POLL_SECONDS / 20

# `while True: pass` on one line is a jump to itself, for which Python 3.11 reports no new line.
_JUMP_TO_ITSELF = bytes([opcode.opmap["JUMP_BACKWARD"], 1])

#: The guard of the innermost run that the caller is part of.
CURRENT_GUARD: ContextVar[Guard | None] = ContextVar("guard", default=None)


class StopSignal(Protocol):
    """Any object that can signal a search or a run to stop, such as a `threading.Event`."""

    def is_set(self) -> bool: ...


@dataclass
class Clocks:
    """How this process applies time limits. Only marking changes these settings.

    Every limit on processor time is multiplied by `factor`. `is_watched` means that another process
    notices when this one is idle, so guards need not.
    """

    factor: float = 1
    is_watched: bool = False


CLOCKS = Clocks()
#: What ends in time on a student's computer must also do so on a teacher's slower one.
MARKING_CLOCKS = Clocks(factor=3, is_watched=True)


class CallObserver:
    """A context manager that is told when a run calls a function with one of these qualified names.

    A subclass defines `see`, which gets the frame of that call.
    """

    def __init__(self, names: Container[str] = ()) -> None:
        self.names = names

    def see(self, frame: FrameType) -> None:
        raise NotImplementedError

    def __enter__(self) -> Self:
        self._token = _OBSERVER.set(self)
        return self

    def __exit__(self, *_: object) -> None:
        _OBSERVER.reset(self._token)


_OBSERVER: ContextVar[CallObserver | None] = ContextVar("observer", default=None)


@dataclass(frozen=True)
class RunLimits:
    """The limits on one run. A run with `processor_seconds` is also stopped if it stays idle.

    `megabytes` is how much the process may grow. Set it to a quarter of the real limit: a value
    that doubles may be twice this size when it is noticed, and its old copy may still exist.
    """

    steps: float = inf
    processor_seconds: float = inf
    seconds: float = inf
    megabytes: float = 250
    stop: StopSignal | None = None
    depth: float = MAX_DEPTH


class Stopped(BaseException):
    """The exception that ends a run. `reason` says which limit it passed."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason


class Guard:
    """Enforces the limits of one run, and of any run that contains it. `watch` sees every step."""

    def __init__(self, limits: RunLimits, watch: Watcher | None = None) -> None:
        self.limits = limits
        self.outer = CURRENT_GUARD.get()
        self.steps = 0
        self.reason: Reason | None = None
        self.is_unmetered = False
        self._watch, self._observer = watch, _OBSERVER.get() or CallObserver()
        # Python 3.11 may run a finaliser just before it calls the tracer, which it only borrows.
        # If that finaliser is stopped, a tracer that nothing else holds is freed, and then called.
        self._tracer = self._on_call
        self._depth = 0
        self._steps_traced = limits.steps
        self._tracer_keeps_time = True
        self._entry: FrameType | None = None
        self._is_own: dict[str, bool] = {}
        self._megabytes_before = _MEMORY.megabytes(age=POLL_SECONDS)
        self._started, self._processor_before = perf_counter(), process_time()
        self._next_poll, self._grace_ends = self._started + POLL_SECONDS, inf
        self._last_poll, self._waited = (0.0, 0.0), 0.0

    def call(
        self,
        function: Callable[..., object],
        arguments: tuple[Any, ...],
        untrace_after: float = inf,
    ) -> Iterator[tuple[object, BaseException | None]]:
        """Call the function, and yield one pair: its result, and its exception or None.

        Tracing ends after `untrace_after` steps. This is a generator because a generator has
        its own exception state. An `except` block that is stopped midway would otherwise leave its
        exception at the head of every later traceback.
        """
        if code := code_of(function):
            self._is_own[code.co_filename] = True
        self._steps_traced = min(self._steps_traced, untrace_after)
        self._tracer_keeps_time = untrace_after == inf  # Otherwise an alarm keeps the time.
        value, raised, previous = None, None, sys.gettrace()
        self._entry = inspect.currentframe()
        sys.settrace(self._tracer)
        try:
            value = function(*arguments)
        except BaseException as error:
            raised = error
        finally:
            self._entry = None
            sys.settrace(previous)
        yield value, raised

    def stop(self, reason: Reason) -> Stopped:
        """Make the run end at its next line, and return the exception to raise now."""
        if self.reason is None:
            self.reason, self._next_poll, self._grace_ends = (
                reason,
                -inf,
                perf_counter() + GRACE_SECONDS,
            )
            self._tracer_keeps_time = True
        return Stopped(self.reason)

    def poll(self) -> Reason | None:
        """Check the clock and the memory. Return why the run must end, or None."""
        if self.reason is None:
            self._next_poll = perf_counter() + POLL_SECONDS
            if reason := self._exceeded_limit() or (self.outer and self.outer.poll()):
                self.stop(reason)
        return self.reason

    @property
    def files(self) -> tuple[str, ...]:
        """The files whose code the run called while it was traced."""
        return (*self._is_own,)

    @property
    def is_abandoned(self) -> bool:
        """Whether the run was stopped a while ago and has not ended, so it must be waiting."""
        return self.poll() is not None and perf_counter() > self._grace_ends + GRACE_SECONDS

    def on_alarm(self, frame: FrameType | None) -> None:
        """Check the limits when an alarm interrupts `frame`. If one is passed, resume tracing."""
        if self._entry is None or not self.poll():
            return
        outer = frame
        while outer is not None and outer is not self._entry:
            outer.f_trace = self._on_event if self._is_own_code(outer) else None
            outer = outer.f_back
        sys.settrace(self._tracer)
        if self.reason and self._may_interrupt(frame):
            raise Stopped(self.reason)

    @contextmanager
    def unmetered(self) -> Iterator[None]:
        """Do not count the steps, time and memory that are used inside this block."""
        steps, clock, processor = self.steps, perf_counter(), process_time()
        megabytes, self.is_unmetered = _MEMORY.megabytes(), True
        try:
            yield
        finally:
            self._started += perf_counter() - clock
            self._processor_before += process_time() - processor
            self._megabytes_before += _MEMORY.megabytes() - megabytes
            self.steps, self.is_unmetered = steps, False

    def _exceeded_limit(self) -> Reason | None:
        limits = self.limits
        if limits.stop is not None and limits.stop.is_set():
            return "cancelled"
        if self.is_unmetered:
            return None
        if _MEMORY.megabytes() - self._megabytes_before > limits.megabytes:
            return "memory"
        seconds, processor_seconds = (
            perf_counter() - self._started,
            process_time() - self._processor_before,
        )
        if seconds > limits.seconds or processor_seconds > limits.processor_seconds * CLOCKS.factor:
            return "time"
        passed, worked = seconds - self._last_poll[0], processor_seconds - self._last_poll[1]
        self._last_poll = seconds, processor_seconds
        self._waited += passed if passed < MAX_POLL_GAP and worked < IDLE_PROCESSOR_SECONDS else 0
        may_wait = CLOCKS.is_watched or limits.processor_seconds == inf
        return (
            "waiting" if self._waited > IDLE_SECONDS + processor_seconds and not may_wait else None
        )

    def _is_own_code(self, frame: FrameType) -> bool:
        filename = frame.f_code.co_filename
        own = self._is_own.get(filename)
        if own is None:
            own = self._is_own[filename] = not is_library(filename)
        if not own or (filename == "<string>" and is_generated(frame)):
            return False
        if sys.version_info < (3, 12) and _JUMP_TO_ITSELF in frame.f_code.co_code:
            frame.f_trace_opcodes = True
        return True

    def _on_call(self, frame: FrameType, event: str, value: Any) -> Any:
        code = frame.f_code
        if code.co_qualname in self._observer.names:
            self._observer.see(frame)
        if self._is_own.get(code.co_filename) is False or not self._is_own_code(frame):
            self.steps += code is not on_alarm.__code__
            if not self.steps % 64 and perf_counter() > self._next_poll:
                self._check_limits_in_library(frame)
            return None
        self._depth += 1
        if self._depth > self.limits.depth:
            self.stop("depth")
        if self._watch:
            self._watch(frame, event, value)
            return self._on_watched_event
        return self._on_event

    def _on_event(self, frame: FrameType, event: str, value: Any) -> None:
        if event == "line" or event == "opcode":
            self.steps += 1
            if self.steps > self._steps_traced or (
                self._tracer_keeps_time and perf_counter() > self._next_poll
            ):
                self._check_limits(frame)
        elif event == "return":
            self._depth -= 1

    def _on_watched_event(self, frame: FrameType, event: str, value: Any) -> None:
        self._on_event(frame, event, value)
        if self._watch and not self.reason:
            self._watch(frame, event, value)

    def _check_limits(self, frame: FrameType) -> None:
        if self.steps > self.limits.steps:
            self.stop("steps")
        if reason := self.poll():
            self._raise_in(frame, reason)
        if self.steps > self._steps_traced:
            sys.settrace(None)

    def _check_limits_in_library(self, frame: FrameType) -> None:
        if (reason := self.poll()) and self._may_interrupt(frame):
            self._raise_in(frame, reason)

    def _may_interrupt(self, frame: FrameType | None) -> bool:
        """Return whether the grace time is over, and no import or inner run is in progress."""
        if perf_counter() < self._grace_ends or frame is self._entry:
            return False
        while frame is not None and frame is not self._entry and not self._is_own_code(frame):
            if str(frame.f_globals.get("__name__")).startswith(("importlib.", f"{__package__}.")):
                return False
            frame = frame.f_back
        self._grace_ends = (
            perf_counter() + GRACE_SECONDS
        )  # The library needs time to clean up, too.
        return True

    def _raise_in(self, frame: FrameType, reason: Reason) -> NoReturn:
        # When a tracer raises, Python switches tracing off and drops `frame.f_trace`, so a bare
        # `except:` would swallow the exception and loop on unwatched. Dropping `_OnRelease`
        # switches tracing on again, and the handler's own first line is stopped in its turn.
        tracer = frame.f_trace

        def resume() -> None:
            sys.settrace(self._tracer)
            frame.f_trace = tracer

        frame.f_trace = _OnRelease(resume)  # type: ignore[assignment]
        raise Stopped(reason)


def on_alarm(_: int, frame: FrameType | None) -> None:
    """Handle the alarm signal. The handler's own calls do not count as steps of the run."""
    if guard := CURRENT_GUARD.get():
        steps = guard.steps
        try:
            guard.on_alarm(frame)
        finally:
            guard.steps = steps


def is_caller_stopped() -> bool:
    """Return whether the current run has been stopped. The kit's searches poll this."""
    guard = CURRENT_GUARD.get()
    if guard is None or guard.reason is None:
        return False
    if guard.reason in ("time", "waiting"):
        guard.reason = "search"
    return True


@contextmanager
def unmetered() -> Iterator[None]:
    """Exempt a block from the limits of all current runs. This is for work such as compiling."""
    with ExitStack() as stack:
        guard = CURRENT_GUARD.get()
        while guard is not None and not guard.is_unmetered:
            stack.enter_context(guard.unmetered())
            guard = guard.outer
        yield


@contextmanager
def unguarded() -> Iterator[None]:
    """Hide a block from the current run's guards, so that it is neither traced nor limited."""
    tracer = sys.gettrace()
    sys.settrace(None)
    with unmetered():
        token = CURRENT_GUARD.set(None)
        try:
            yield
        finally:
            CURRENT_GUARD.reset(token)
    sys.settrace(tracer)


class _OnRelease:
    """Calls `action` when the last reference to this object is dropped."""

    def __init__(self, action: Callable[[], None]) -> None:
        self.action = action

    def __del__(self) -> None:
        self.action()


class _Memory:
    """The memory use of this process. It is cached, since measuring is slower than many a call."""

    def __init__(self) -> None:
        self._megabytes, self._measured = 0.0, -inf

    def megabytes(self, age: float = 0) -> float:
        """Return a measurement at most `age` seconds old. In a browser it is always 0."""
        if perf_counter() - self._measured >= age and sys.platform != "emscripten":
            import psutil

            self._megabytes = psutil.Process().memory_info().rss / 2**20
            self._measured = perf_counter()
        return self._megabytes


_MEMORY = _Memory()
