"""Run a function under a budget of steps, and record the steps that it takes.

A step is one line of the function's own code, or one call that it makes into a library. Own code
is the function's file, and every file that is not part of Python, of this kit or of an installed
package. So the helpers in a student's other notebook cells count, with or without their source.
"""

from __future__ import annotations

import inspect
import linecache
import opcode
import os
import sys
import sysconfig
import textwrap
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, TypeVar, cast

T = TypeVar("T")
Watcher = Callable[[FrameType, str, Any], None]

MAX_DEPTH = 250  # Well short of Python's own limit, where the tracer itself could not be called.
MOST_STEPS_BETWEEN_REVIEWS = 200
SECONDS_BETWEEN_REVIEWS = 0.05

# `while True: pass` on one line is a jump to itself, for which Python 3.11 reports no new line.
_JUMP_TO_ITSELF = bytes([opcode.opmap["JUMP_BACKWARD"], 1])

_LIBRARIES = (
    "<frozen",
    f"{Path(__file__).parent}{os.sep}",
    f"{Path(inspect.__file__).parent}{os.sep}",
    sysconfig.get_path("purelib"),
)


class Stopped(BaseException):
    """The function was stopped from outside: `reason` is "steps", "depth" or the stopper's own."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


def is_library(filename: str) -> bool:
    """Whether the file belongs to Python, to this kit or to an installed package."""
    return filename.startswith(_LIBRARIES) or "site-packages" in filename


def is_generated(frame: FrameType) -> bool:
    """Whether the frame runs a method that Python wrote, for a dataclass or a named tuple."""
    of_named_tuple = str(frame.f_globals.get("__name__")).startswith("namedtuple_")
    return of_named_tuple or frame.f_code.co_qualname.startswith("__create_fn__")


def code_of(function: object) -> CodeType | None:
    """The compiled body of a function, looking through decorators such as `functools.cache`."""
    inner = inspect.unwrap(function) if callable(function) else function
    return getattr(inner, "__code__", None)


class _Tripwire:
    """Calls `action` at the moment when Python lets go of it."""

    def __init__(self, action: Callable[[], None]) -> None:
        self.action = action

    def __del__(self) -> None:
        self.action()


class Budget:
    """So many steps, and optionally so many seconds of processor time, to run functions in.

    `watch` sees every step. `reason_to_stop` is asked now and then, and its answer ends the run.
    With `then_let_go`, a function that uses up its steps runs on untraced, until an `interrupt`.

    >>> def stubborn():
    ...     while True:
    ...         try:
    ...             pass
    ...         except:
    ...             pass
    >>> Budget(1000).run(stubborn)
    Traceback (most recent call last):
    adjoin.tracing.Stopped: steps
    """

    def __init__(
        self,
        steps: int,
        seconds: float | None = None,
        watch: Watcher | None = None,
        reason_to_stop: Callable[[], str | None] = lambda: None,
        then_let_go: bool = False,
    ) -> None:
        self.steps = steps
        self.used = 0
        self.depth = 0
        self._deadline = None if seconds is None else time.process_time() + seconds
        self._watch = watch
        self._reason: str | None = None
        self._reason_to_stop = reason_to_stop
        self._then_let_go = then_let_go
        self._next_review = 0
        self._stride, self._reviewed_at = 1, time.monotonic()
        self._entry: FrameType | None = None
        self._is_own: dict[str, bool] = {}

    def run(self, function: Callable[..., T], *arguments: Any) -> T:
        """What the function returns. Raises `Stopped` if the budget runs out first."""
        if code := code_of(function):
            self._is_own[code.co_filename] = True
        self.depth = 0
        [(value, error)] = self._outcome(function, arguments)
        if error is not None:
            raise error
        if self._reason:
            raise Stopped(self._reason)
        return cast(T, value)

    def _outcome(
        self, function: Callable[..., object], arguments: tuple[Any, ...]
    ) -> Iterator[tuple[object, BaseException | None]]:
        """What the function returned or raised, once.

        A handler that is stopped midway never finishes handling its exception, which would then
        head every later traceback. A generator keeps that state apart, and takes it along.
        """
        value, raised, previous = None, None, sys.gettrace()
        self._entry = inspect.currentframe()
        sys.settrace(self._on_call)
        try:
            value = function(*arguments)
        except BaseException as error:
            raised = error
        finally:
            self._entry = None
            sys.settrace(previous)
        yield value, raised

    def stop(self, reason: str) -> Stopped:
        """End the run at its next line, whatever it catches. Returns the exception to raise."""
        self._reason = self._reason or reason
        self._next_review = 0
        return Stopped(self._reason)

    def interrupt(self, frame: FrameType | None, reason: str) -> None:
        """Stop a run, traced or not, that has come to this frame. A signal's handler calls this."""
        if self._entry is None:
            return
        self.stop(reason)
        while frame is not None and frame is not self._entry:
            frame.f_trace = self._on_call(frame, "call", None)
            frame = frame.f_back
        sys.settrace(self._on_call)

    def _on_call(self, frame: FrameType, event: str, value: Any) -> Any:
        filename = frame.f_code.co_filename
        own = self._is_own.get(filename)
        if own is None:
            own = self._is_own[filename] = not is_library(filename)
        if not own or (filename == "<string>" and is_generated(frame)):
            self.used += 1
            return None
        if sys.version_info < (3, 12) and _JUMP_TO_ITSELF in frame.f_code.co_code:
            frame.f_trace_opcodes = True
        self.depth += 1
        if self.depth > MAX_DEPTH:
            self.stop("depth")
        if self._watch:
            self._watch(frame, event, value)
        return self._on_event

    def _on_event(self, frame: FrameType, event: str, value: Any) -> None:
        if event == "line" or event == "opcode":
            self.used += 1
            if self.used > self._next_review:
                self._review(frame)
        if self._watch and not self._reason:
            self._watch(frame, event, value)
        if event == "return":
            self.depth -= 1

    def _review(self, frame: FrameType) -> None:
        """Stop the frame if the budget is spent."""
        if self.used > self.steps and self._then_let_go and not self._reason:
            sys.settrace(None)
            return
        out_of_time = self._deadline is not None and time.process_time() > self._deadline
        if self.used > self.steps or out_of_time:
            self.stop("steps")
        elif reason := self._reason_to_stop():
            self.stop(reason)
        if not self._reason:
            self._plan_review()
            return

        # When a tracer raises, Python switches tracing off and drops `frame.f_trace`, so a bare
        # `except:` would swallow the exception and loop on unwatched. Dropping the tripwire
        # switches tracing on again, and the handler's own first line is stopped in its turn.
        def resume() -> None:
            sys.settrace(self._on_call)
            frame.f_trace = self._on_event

        frame.f_trace = _Tripwire(resume)  # type: ignore[assignment]
        raise Stopped(self._reason)

    def _plan_review(self) -> None:
        """Reading clocks is slow, so do it seldom: unless the steps are slow too, as in `sleep`."""
        before, self._reviewed_at = self._reviewed_at, time.monotonic()
        is_soon = self._reviewed_at - before < SECONDS_BETWEEN_REVIEWS
        self._stride = min(2 * self._stride, MOST_STEPS_BETWEEN_REVIEWS) if is_soon else 1
        self._next_review = min(self.steps, self.used + self._stride)


@dataclass(frozen=True)
class Step:
    """One moment of a run: a "call", a "line" that is about to run, or a "return"."""

    event: str
    code: CodeType
    line: int
    depth: int
    variables: dict[str, Any]
    value: Any = None

    @property
    def function(self) -> str:
        return self.code.co_name

    @property
    def text(self) -> str:
        """The line's source, or "" where there is none."""
        return linecache.getline(self.code.co_filename, self.line).strip()


@dataclass(frozen=True)
class Recording:
    """The steps of one call, and the value or the error that it ended with."""

    steps: list[Step]
    value: Any = None
    error: BaseException | None = None


def snapshot(value: Any, levels: int = 4) -> Any:
    """A copy of nested lists, tuples, dicts and sets that later changes cannot reach."""
    if levels and type(value) in (list, tuple, set):
        is_flat = set(map(type, value)).isdisjoint((list, tuple, set, dict))
        return type(value)(value if is_flat else (snapshot(item, levels - 1) for item in value))
    if levels and type(value) is dict:
        return {key: snapshot(item, levels - 1) for key, item in value.items()}
    return value


def step_at(
    frame: FrameType, event: str, value: Any, depth: int, keep: Callable[[Any], Any] = snapshot
) -> Step:
    """The step that a running frame is at. `keep` copies each of its variables."""
    variables = {name: keep(held) for name, held in frame.f_locals.items() if name.isidentifier()}
    return Step(event, frame.f_code, frame.f_lineno, depth, variables, keep(value))


def record(
    function: Callable[..., Any],
    *arguments: Any,
    limit: int = 20_000,
    keep: Callable[[Any], Any] = snapshot,
) -> Recording:
    """Call the function and keep every step of its own code.

    >>> def double(number):
    ...     twice = 2 * number
    ...     return twice
    >>> [(step.event, step.variables) for step in record(double, 4).steps[1:3]]
    [('line', {'number': 4}), ('line', {'number': 4, 'twice': 8})]
    """
    steps: list[Step] = []

    def watch(frame: FrameType, event: str, value: Any) -> None:
        if event in ("call", "line", "return"):
            steps.append(step_at(frame, event, value, budget.depth - 1, keep))

    budget = Budget(limit, watch=watch)
    try:
        return Recording(steps, budget.run(function, *arguments))
    except (Exception, Stopped) as error:
        return Recording(steps, error=error)


@dataclass(frozen=True)
class Listing:
    """A function's source, and the line of its file on which it starts."""

    text: str
    first_line: int

    def number(self, line: int) -> int:
        """A line of the file as a line of this listing, counted from 1."""
        return line - self.first_line + 1


def listing(function: Any) -> Listing | None:
    """The source of a function, a class or a code object, if Python still has it."""
    try:
        lines, first_line = inspect.getsourcelines(function)
    except (OSError, TypeError, SyntaxError):
        return None
    return Listing(textwrap.dedent("".join(lines)).rstrip(), first_line)
