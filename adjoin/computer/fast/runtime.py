"""Compiling with numba, and running compiled code so that it can be stopped.

Compiled code ignores Ctrl-C and has no clock. So it runs in a worker thread and keeps looking at
a flag, which the calling thread raises when it is time to stop.

This module loads neither numba nor numpy until it must. Import a module that uses `jit` only
once `available()` has said yes.
"""

from __future__ import annotations

import atexit
import functools
import math
import sys
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, cast

from adjoin.computer.budget import Stop

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Integers: TypeAlias = "NDArray[np.int64]"
Function = TypeVar("Function", bound=Callable[..., Any])
Answer = TypeVar("Answer")

POLL_SECONDS = 0.005
STACK_BYTES = 32 * 2**20
COMPILING = "Compiling the fast search. This takes a moment, and only the first time."


@dataclass(frozen=True)
class Limits:
    """When a search must end: at a time on `time.monotonic`, or once an event is set."""

    deadline: float = math.inf
    stop: Stop | None = None

    @classmethod
    def after(cls, seconds: float | None, stop: Stop | None = None) -> Limits:
        """Limits that are reached `seconds` from now; None means that there is no hurry."""
        return cls(math.inf if seconds is None else time.monotonic() + seconds, stop)

    def seconds_left(self) -> float:
        """The time until the deadline, never less than 0."""
        return max(0.0, self.deadline - time.monotonic())

    def reached(self) -> bool:
        """Whether the search must end now."""
        return self.seconds_left() == 0 or (self.stop is not None and self.stop.is_set())


@functools.cache
def why_unavailable() -> str | None:
    """What keeps compiled searches from running here, or None if nothing does."""
    try:
        threading.Thread(target=lambda: None).start()
    except RuntimeError:
        return "this Python has no threads"
    try:
        import numba
    except ImportError:
        return "numba is not installed"
    return "numba is switched off" if vars(numba.config)["DISABLE_JIT"] else None


def available() -> bool:
    """Whether compiled searches can run here."""
    return why_unavailable() is None


def jit(signature: object = None, **options: object) -> Callable[[Function], Function]:
    """A decorator that compiles a function, lets it run beside other threads and caches it.

    With a signature the function is compiled at once, otherwise at its first call. A recursive
    function needs a signature, or its cached copy crashes. Options go to `numba.njit`.
    """
    import numba

    njit: Any = numba.njit

    def decorate(function: Function) -> Function:
        settings = {"nogil": True, "error_model": "numpy", **options}
        return cast(Function, njit(signature, cache=_can_cache(function), **settings)(function))

    return decorate


def inlined(function: Function) -> Function:
    """A decorator for a small helper of compiled code, which is copied into each caller."""
    import numba

    njit: Any = numba.njit
    only_for_compiled_code = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False}
    decorate = njit(forceinline=True, error_model="numpy", **only_for_compiled_code)
    return cast(Function, decorate(function))


def _can_cache(function: Callable[..., object]) -> bool:
    """Whether numba finds a folder to write to: beside the source, or else the user's own."""
    import numba

    try:
        numba.njit(cache=True)(function)
    except RuntimeError:
        return False
    return True


def say(sentence: str) -> None:
    """Tell the user, but not from another thread, whose words would land in any notebook cell."""
    if threading.current_thread() is threading.main_thread():
        print(sentence, file=sys.stderr, flush=True)


_started_preparations: list[Preparation] = []


def notice() -> str:
    """A sentence for a widget to show while a search is being compiled, and otherwise ""."""
    return COMPILING if any(each.compiling for each in _started_preparations) else ""


class Preparation:
    """Getting some compiled code ready in the background, by compiling it or from the cache.

    `warm_up` imports the code and calls it once.
    """

    def __init__(self, warm_up: Callable[[], object]) -> None:
        self._warm_up = warm_up
        self._started = threading.Lock()
        self._done = threading.Event()
        self._error: Exception | None = None
        self._thread = threading.Thread(target=self._work, name="adjoin-compile", daemon=True)
        self._missed_cache = False
        self._announced = False

    @property
    def ready(self) -> bool:
        """Whether the code can be called without a wait."""
        return self._done.is_set() and self._error is None

    @property
    def compiling(self) -> bool:
        """Whether it is being compiled now, which takes much longer than reading the cache."""
        return self._missed_cache and not self._done.is_set()

    def start(self) -> None:
        """Begin, unless that has been done, and return at once."""
        if self._started.acquire(blocking=False):
            # Python can crash if it exits in the middle of compiling.
            atexit.register(self._done.wait)
            _started_preparations.append(self)
            self._thread.start()

    def wait(self, limits: Limits, *, announce: bool = True) -> bool:
        """Begin, and wait until the code is ready (True) or the limits are reached (False)."""
        self.start()
        try:
            while not self._done.wait(POLL_SECONDS):
                if announce and self.compiling and not self._announced:
                    self._announced = True
                    say(COMPILING)
                if limits.reached():
                    return False
        except KeyboardInterrupt:
            atexit.unregister(self._done.wait)
            raise
        if self._error is not None:
            raise self._error
        return True

    def _work(self) -> None:
        try:
            with _on_compiling(self._note_cache_miss):
                self._warm_up()
        except Exception as error:
            self._error = error
        finally:
            self._done.set()

    def _note_cache_miss(self, _event: object) -> None:
        self._missed_cache = True


def _on_compiling(callback: Callable[[object], None]) -> Any:
    """A context in which numba calls `callback` whenever it compiles a function."""
    import numba.core.event

    events: Any = numba.core.event
    methods = {"on_start": staticmethod(callback), "on_end": staticmethod(callback)}
    listener = type("CompileListener", (events.Listener,), methods)
    return events.install_listener("numba:compile", listener())


def run(search: Callable[[Integers], Answer], limits: Limits) -> Answer:
    """What `search(flag)` returns, run in a worker thread. It must return once `flag[0]` is 1.

    The flag goes up when the limits are reached, and on Ctrl-C, which is then passed on.
    """
    return race([search], limits)[0]


def race(searches: Sequence[Callable[[Integers], Answer]], limits: Limits) -> list[Answer]:
    """Like `run`, for several searches side by side. The first to return stops the others."""
    import numpy as np

    flag = np.array([limits.reached()], dtype=np.int64)
    answers: dict[int, Answer] = {}
    errors: list[Exception] = []
    finished = threading.Event()

    def work(index: int) -> None:
        try:
            answers[index] = searches[index](flag)
        except Exception as error:
            errors.append(error)
        finally:
            finished.set()

    workers = [
        threading.Thread(target=work, args=(index,), name="adjoin-search", daemon=True)
        for index in range(len(searches))
    ]
    try:
        _start_with_deep_stacks(workers)
        while not finished.wait(min(POLL_SECONDS, limits.seconds_left())):
            if limits.reached():
                break
    finally:
        flag[0] = 1
        for worker in workers:
            if worker.is_alive():
                worker.join()
    if errors:
        raise errors[0]
    return [answers[index] for index in range(len(searches))]


_stack_size_lock = threading.Lock()


def _start_with_deep_stacks(workers: Sequence[threading.Thread]) -> None:
    """Start threads that have room to recurse once for every cell of the largest board."""
    with _stack_size_lock:
        usual = threading.stack_size(STACK_BYTES)
        try:
            for worker in workers:
                worker.start()
        finally:
            threading.stack_size(usual)
