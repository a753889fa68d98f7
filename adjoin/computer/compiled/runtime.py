"""Compiling with numba, and running compiled code so that it can be stopped.

Compiled code ignores Ctrl-C and has no clock. So it runs in a worker thread and keeps checking a
stop flag, an array of one integer, which the calling thread sets to 1 when it is time to stop.

This module imports numba and numpy only when it needs them. Import a module that uses `jit` only
after `available()` has returned True.
"""

from __future__ import annotations

import atexit
import functools
import sys
import threading
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, cast

from adjoin.computer.jobs import has_threads
from adjoin.computer.limit import Limit
from adjoin.running.guard import unmetered

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Integers: TypeAlias = "NDArray[np.int64]"
Function = TypeVar("Function", bound=Callable[..., Any])
Result = TypeVar("Result")

POLL_SECONDS = 0.005
STACK_BYTES = 32 * 2**20
COMPILING = "Compiling the fast search. This takes a moment, and only the first time."

_started_preparations: list[Preparation] = []
_stack_size_lock = threading.Lock()


def why_unavailable() -> str | None:
    """Return the reason why compiled searches cannot run here, or None if they can."""
    failures = (each.failure for each in _started_preparations if each.failure)
    return _why_no_numba() or next(failures, None)


@functools.cache
@unmetered()
def _why_no_numba() -> str | None:
    if not has_threads():
        return "this Python has no threads"
    try:
        import numba
    except Exception as error:
        if isinstance(error, ModuleNotFoundError) and error.name == "numba":
            return "numba is not installed"
        return f"numba does not load ({_summarise(error)})"
    return "numba is switched off" if vars(numba.config)["DISABLE_JIT"] else None


def _summarise(error: Exception) -> str:
    first_line = str(error).strip().partition("\n")[0]
    return f"{type(error).__name__}: {first_line:.100}"


def available() -> bool:
    """Return whether compiled searches can run here."""
    return why_unavailable() is None


def jit(signature: object = None, **options: object) -> Callable[[Function], Function]:
    """Return a decorator that compiles and caches a function, which then runs without the GIL.

    With a signature the function is compiled at once, otherwise at its first call. A recursive
    function needs a signature, or its cached copy crashes. Options are passed to `numba.njit`.
    """
    import numba
    from numba.core.typeinfer import register_dispatcher

    from adjoin.computer.compiled.cache import cache_for

    njit: Any = numba.njit

    def decorate(function: Function) -> Function:
        compiled = njit(**{"nogil": True, "error_model": "numpy", **options})(function)
        compiled._cache = cache_for(function)
        if signature is not None:
            with register_dispatcher(compiled):  # So that it can call itself.
                compiled.compile(signature)
            compiled.disable_compile()
        return cast(Function, compiled)

    return decorate


def inlined(function: Function) -> Function:
    """Decorate a small helper of compiled code, so that numba copies it into each caller."""
    import numba

    njit: Any = numba.njit
    only_for_compiled_code = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False}
    decorate = njit(forceinline=True, error_model="numpy", **only_for_compiled_code)
    return cast(Function, decorate(function))


def tell_user(sentence: str) -> bool:
    """Print a sentence to stderr, but only from the main thread. Return whether it was printed.

    Output from another thread would appear in whichever notebook cell is running.
    """
    is_main_thread = threading.current_thread() is threading.main_thread()
    if is_main_thread:
        print(sentence, file=sys.stderr, flush=True)
    return is_main_thread


def notice() -> str:
    """Return a sentence for a widget to show while a search is being compiled, otherwise ""."""
    return COMPILING if any(each.compiling for each in _started_preparations) else ""


class Preparation:
    """A background job that compiles some code, or loads it from the cache.

    `warm_up` is a function that imports the code and calls it once.
    """

    def __init__(self, warm_up: Callable[[], object]) -> None:
        self._warm_up = warm_up
        self._started = threading.Lock()
        self._done = threading.Event()
        self.failure: str | None = None
        self._thread = threading.Thread(target=self._prepare, name="adjoin-compile", daemon=True)
        self._missed_cache = False
        self._announced = False

    @property
    def ready(self) -> bool:
        """Whether the code is loaded and can be called without waiting."""
        return self._done.is_set() and self.failure is None

    @property
    def compiling(self) -> bool:
        """Whether the code is being compiled, which is much slower than reading the cache."""
        return self._missed_cache and not self._done.is_set()

    def start(self) -> None:
        """Start the background thread, unless it has been started, and return at once."""
        if self._started.acquire(blocking=False):
            # Python can crash if it exits in the middle of compiling.
            atexit.register(self._done.wait)
            _started_preparations.append(self)
            self._thread.start()

    @unmetered()
    def wait(self, limit: Limit) -> bool:
        """Start the job, wait until it ends or the limit is reached, and return `ready`.

        Tell the user once if the code has to be compiled. If the compile fails, `available()`
        becomes False, and the caller should use a plain search.
        """
        self.start()
        try:
            while not self._done.wait(POLL_SECONDS):
                if self.compiling and not self._announced:
                    self._announced = tell_user(COMPILING)
                if limit.reached():
                    return False
        except KeyboardInterrupt:
            atexit.unregister(self._done.wait)
            raise
        return self.ready

    def _prepare(self) -> None:
        try:
            with _on_compiling(self._note_cache_miss):
                self._warm_up()
        except Exception as error:
            self.failure = f"the fast search did not compile ({_summarise(error)})"
        finally:
            self._done.set()

    def _note_cache_miss(self, _event: object) -> None:
        self._missed_cache = True


def _on_compiling(callback: Callable[[object], None]) -> Any:
    """Return a context manager in which numba calls `callback` whenever it compiles."""
    import numba.core.event

    events: Any = numba.core.event
    methods = {"on_start": staticmethod(callback), "on_end": staticmethod(callback)}
    listener = type("CompileListener", (events.Listener,), methods)
    return events.install_listener("numba:compile", listener())


def run(search: Callable[[Integers], Result], limit: Limit) -> Result:
    """Call `search(flag)` in a worker thread and return its result.

    `search` must return soon after `flag[0]` becomes 1. That happens when the limit is reached, and
    on Ctrl-C, in which case `KeyboardInterrupt` is raised once the search has ended.
    """
    return race([search], limit)[0]


def race(searches: Sequence[Callable[[Integers], Result]], limit: Limit) -> list[Result]:
    """Run each search in its own thread, as `run` does, and return all the results.

    The first search to return sets the flag, which stops the others.
    """
    import numpy as np

    flag = np.array([limit.reached()], dtype=np.int64)
    results: dict[int, Result] = {}
    errors: list[Exception] = []
    finished = threading.Event()

    def work(index: int) -> None:
        try:
            results[index] = searches[index](flag)
        except Exception as error:
            errors.append(error)
        finally:
            finished.set()

    workers = [
        threading.Thread(target=work, args=(index,), name="adjoin-search", daemon=True)
        for index in range(len(searches))
    ]
    try:
        _start_with_large_stacks(workers)
        while not finished.wait(min(POLL_SECONDS, limit.seconds_left)):
            if limit.reached():
                break
    finally:
        flag[0] = 1
        for worker in workers:
            if worker.is_alive():
                worker.join()
    if errors:
        raise errors[0]
    return [results[index] for index in range(len(searches))]


def _start_with_large_stacks(workers: Sequence[threading.Thread]) -> None:
    """Start threads with enough stack to recurse once for every cell of the largest board."""
    with _stack_size_lock:
        previous_size = threading.stack_size(STACK_BYTES)
        try:
            for worker in workers:
                worker.start()
        finally:
            threading.stack_size(previous_size)
