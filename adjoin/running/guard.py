"""Watching a function as it runs, and stopping it when it has used up its allowance.

A step is one line of the function's own code, or one call that it makes into a library. Own code
is the function's file, and every file that is not part of Python, of this kit or of an installed
package. So the helpers in a student's other notebook cells count, with or without their source.

Own code is stopped at its next line, whatever it catches.
The kit's searches ask `is_caller_stopped` and
return. Any other library gets a moment to come back by itself, and is then interrupted.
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
POLL_SECONDS = 0.02  # seconds between looks at the clock and the memory
GRACE = 0.25  # seconds for a library to come back by itself
IDLE_SECONDS = 2.0  # A run that waits for so long is stopped.
# The time between two looks was spent in waiting if the second came on time, and the run used next
# to no processor time. On a busy or a paused machine, looks come late.
ON_TIME, NEXT_TO_NONE = 5 * POLL_SECONDS, POLL_SECONDS / 20

# `while True: pass` on one line is a jump to itself, for which Python 3.11 reports no new line.
_JUMP_TO_ITSELF = bytes([opcode.opmap["JUMP_BACKWARD"], 1])

#: The guard of the innermost run that the caller is part of.
CURRENT_GUARD: ContextVar[Guard | None] = ContextVar("guard", default=None)


class Stop(Protocol):
    """Anything that can say "stop now", such as a `threading.Event`."""

    def is_set(self) -> bool: ...


@dataclass
class Clocks:
    """How this process applies the limits on time. Marking changes this, and nothing else does.

    Every limit on processor time is multiplied by `factor`. If `is_watched`, another process
    notices when this one waits, so no guard has to.
    """

    factor: float = 1
    is_watched: bool = False


CLOCKS = Clocks()
#: What ends in time on a student's computer must also do so on a teacher's slower one.
MARKING_CLOCKS = Clocks(factor=3, is_watched=True)


class CallObserver:
    """Inside a `with`, `see` gets each traced call of a function with one of these full names."""

    def __init__(self, names: Container[str] = ()) -> None:
        self.names = names

    def see(self, frame: FrameType) -> None:
        raise NotImplementedError

    def __enter__(self) -> Self:
        self._token = _LOOKOUT.set(self)
        return self

    def __exit__(self, *_: object) -> None:
        _LOOKOUT.reset(self._token)


_LOOKOUT: ContextVar[CallObserver | None] = ContextVar("lookout", default=None)


@dataclass(frozen=True)
class RunLimits:
    """What one run may use. With `processor_seconds`, it may not sit idle for long either.

    `megabytes` is how much the process may grow. It is a quarter of what must not be passed, since
    a value that doubles may be twice that when it is noticed, and stand beside its old self.
    """

    steps: float = inf
    processor_seconds: float = inf
    seconds: float = inf
    megabytes: float = 250
    stop: Stop | None = None
    depth: float = MAX_DEPTH


class Stopped(BaseException):
    """The function was stopped from outside."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason


class Guard:
    """Keeps one run to its allowance, and to that of any run round it. `watch` sees every step."""

    def __init__(self, allowance: RunLimits, watch: Watcher | None = None) -> None:
        self.allowance = allowance
        self.outer = CURRENT_GUARD.get()
        self.steps = 0
        self.reason: Reason | None = None
        self.is_excused = False
        self._watch, self._lookout = watch, _LOOKOUT.get() or CallObserver()
        # Python 3.11 may run a finaliser just before it calls the tracer, which it only borrows.
        # If that finaliser is stopped, a tracer that nothing else holds is freed, and then called.
        self._tracer = self._on_call
        self._depth = 0
        self._steps_traced = allowance.steps
        self._tracer_keeps_time = True
        self._entry: FrameType | None = None
        self._is_own: dict[str, bool] = {}
        self._megabytes_before = _MEMORY.megabytes(age=POLL_SECONDS)
        self._began, self._processor_before = perf_counter(), process_time()
        self._next_look, self._grace_ends = self._began + POLL_SECONDS, inf
        self._last_look, self._waited = (0.0, 0.0), 0.0

    def call(
        self, function: Callable[..., object], arguments: tuple[Any, ...], let_go_after: float = inf
    ) -> Iterator[tuple[object, BaseException | None]]:
        """What the function returned or raised, once. After so many steps it runs on untraced.

        A handler that is stopped midway never finishes handling its exception, which would then
        head every later traceback. A generator keeps that state apart, and takes it along.
        """
        if code := code_of(function):
            self._is_own[code.co_filename] = True
        self._steps_traced = min(self._steps_traced, let_go_after)
        self._tracer_keeps_time = let_go_after == inf  # Or else an alarm does.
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
        """End the run at its next line, whatever it catches. Returns the exception to raise."""
        if self.reason is None:
            self.reason, self._next_look, self._grace_ends = reason, -inf, perf_counter() + GRACE
            self._tracer_keeps_time = True
        return Stopped(self.reason)

    def look(self) -> Reason | None:
        """Why the run must end, if it must, after a look at the clock and the memory."""
        if self.reason is None:
            self._next_look = perf_counter() + POLL_SECONDS
            if reason := self._overdrawn() or (self.outer and self.outer.look()):
                self.stop(reason)
        return self.reason

    @property
    def files(self) -> tuple[str, ...]:
        """The files whose code has been called, for as long as the run was traced."""
        return (*self._is_own,)

    @property
    def is_abandoned(self) -> bool:
        """Whether the run was stopped so long ago that the tracer would have ended it by now."""
        return self.look() is not None and perf_counter() > self._grace_ends + GRACE

    def ring(self, frame: FrameType | None) -> None:
        """What an alarm does to a run, traced or not, that has come to this frame."""
        if self._entry is None or not self.look():
            return
        outer = frame
        while outer is not None and outer is not self._entry:
            outer.f_trace = self._on_event if self._is_own_code(outer) else None
            outer = outer.f_back
        sys.settrace(self._tracer)
        if self.reason and self._may_interrupt(frame):
            raise Stopped(self.reason)

    @contextmanager
    def excusing(self) -> Iterator[None]:
        """What is used inside is not charged to the run."""
        steps, clock, processor = self.steps, perf_counter(), process_time()
        megabytes, self.is_excused = _MEMORY.megabytes(), True
        try:
            yield
        finally:
            self._began += perf_counter() - clock
            self._processor_before += process_time() - processor
            self._megabytes_before += _MEMORY.megabytes() - megabytes
            self.steps, self.is_excused = steps, False

    def _overdrawn(self) -> Reason | None:
        allowance = self.allowance
        if allowance.stop is not None and allowance.stop.is_set():
            return "cancelled"
        if self.is_excused:
            return None
        if _MEMORY.megabytes() - self._megabytes_before > allowance.megabytes:
            return "memory"
        seconds, working = perf_counter() - self._began, process_time() - self._processor_before
        if seconds > allowance.seconds or working > allowance.processor_seconds * CLOCKS.factor:
            return "time"
        passed, worked = seconds - self._last_look[0], working - self._last_look[1]
        self._last_look = seconds, working
        self._waited += passed if passed < ON_TIME and worked < NEXT_TO_NONE else 0
        may_wait = CLOCKS.is_watched or allowance.processor_seconds == inf
        return "waiting" if self._waited > IDLE_SECONDS + working and not may_wait else None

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
        if code.co_qualname in self._lookout.names:
            self._lookout.see(frame)
        if self._is_own.get(code.co_filename) is False or not self._is_own_code(frame):
            self.steps += code is not on_alarm.__code__
            if not self.steps % 64 and perf_counter() > self._next_look:
                self._review_library(frame)
            return None
        self._depth += 1
        if self._depth > self.allowance.depth:
            self.stop("depth")
        if self._watch:
            self._watch(frame, event, value)
            return self._on_watched_event
        return self._on_event

    def _on_event(self, frame: FrameType, event: str, value: Any) -> None:
        if event == "line" or event == "opcode":
            self.steps += 1
            if self.steps > self._steps_traced or (
                self._tracer_keeps_time and perf_counter() > self._next_look
            ):
                self._review(frame)
        elif event == "return":
            self._depth -= 1

    def _on_watched_event(self, frame: FrameType, event: str, value: Any) -> None:
        self._on_event(frame, event, value)
        if self._watch and not self.reason:
            self._watch(frame, event, value)

    def _review(self, frame: FrameType) -> None:
        if self.steps > self.allowance.steps:
            self.stop("steps")
        if reason := self.look():
            self._raise_in(frame, reason)
        if self.steps > self._steps_traced:
            sys.settrace(None)

    def _review_library(self, frame: FrameType) -> None:
        if (reason := self.look()) and self._may_interrupt(frame):
            self._raise_in(frame, reason)

    def _may_interrupt(self, frame: FrameType | None) -> bool:
        """Whether its grace is over, and it is in no import or inner run, which must be whole."""
        if perf_counter() < self._grace_ends or frame is self._entry:
            return False
        while frame is not None and frame is not self._entry and not self._is_own_code(frame):
            if str(frame.f_globals.get("__name__")).startswith(("importlib.", f"{__package__}.")):
                return False
            frame = frame.f_back
        self._grace_ends = perf_counter() + GRACE  # Its cleaning up needs a moment too.
        return True

    def _raise_in(self, frame: FrameType, reason: Reason) -> NoReturn:
        # When a tracer raises, Python switches tracing off and drops `frame.f_trace`, so a bare
        # `except:` would swallow the exception and loop on unwatched. Dropping the tripwire
        # switches tracing on again, and the handler's own first line is stopped in its turn.
        tracer = frame.f_trace

        def resume() -> None:
            sys.settrace(self._tracer)
            frame.f_trace = tracer

        frame.f_trace = _Tripwire(resume)  # type: ignore[assignment]
        raise Stopped(reason)


def on_alarm(_: int, frame: FrameType | None) -> None:
    """The handler of the alarm signal. Its own calls are no steps of the run."""
    if guard := CURRENT_GUARD.get():
        steps = guard.steps
        try:
            guard.ring(frame)
        finally:
            guard.steps = steps


def is_caller_stopped() -> bool:
    """For the kit's searches: whether the student's code that asked for this one is stopped."""
    guard = CURRENT_GUARD.get()
    if guard is None or guard.reason is None:
        return False
    if guard.reason in ("time", "waiting"):
        guard.reason = "search"
    return True


@contextmanager
def unmetered() -> Iterator[None]:
    """For work that is the kit's and happens once, such as compiling: no run pays for it."""
    with ExitStack() as excuses:
        guard = CURRENT_GUARD.get()
        while guard is not None and not guard.is_excused:
            excuses.enter_context(guard.excusing())
            guard = guard.outer
        yield


@contextmanager
def unguarded() -> Iterator[None]:
    """For the kit's work in the middle of a run: no guard of that run sees it."""
    tracer = sys.gettrace()
    sys.settrace(None)
    with unmetered():
        duty = CURRENT_GUARD.set(None)
        try:
            yield
        finally:
            CURRENT_GUARD.reset(duty)
    sys.settrace(tracer)


class _Tripwire:
    """Calls `action` at the moment when Python lets go of it."""

    def __init__(self, action: Callable[[], None]) -> None:
        self.action = action

    def __del__(self) -> None:
        self.action()


class _Memory:
    """The size of this process. Measuring it takes longer than many a whole call."""

    def __init__(self) -> None:
        self._megabytes, self._measured = 0.0, -inf

    def megabytes(self, age: float = 0) -> float:
        """As it was at most `age` seconds ago. A browser does not tell, and has its own limit."""
        if perf_counter() - self._measured >= age and sys.platform != "emscripten":
            import psutil

            self._megabytes = psutil.Process().memory_info().rss / 2**20
            self._measured = perf_counter()
        return self._megabytes


_MEMORY = _Memory()
