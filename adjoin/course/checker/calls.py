"""Calling an answer on fresh copies of its arguments, and capturing its output."""

import copy
import gc
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeGuard

from adjoin.board import Board
from adjoin.course.checker.values import same, sanitised
from adjoin.running.console import Keyboard
from adjoin.running.guard import RunLimits, Watcher
from adjoin.running.libraries import original_libraries, restore_libraries_of
from adjoin.running.recording import snapshot
from adjoin.running.runner import Outcome, run

Arguments = tuple[Any, ...]

MIN_STEPS_PER_SECOND = 250_000  # A slower call is spending its time in huge built-in calls.
MAX_SECONDS = 2.0  # of processor time for one call whose steps are counted,
MAX_STEPS_PER_SECOND = 1_500_000  # unless its steps would take longer even at this speed
USUAL_STEPS = 150_000


class Typing:
    """The lines that `input()` will return in a call. Put it last in a tuple of arguments."""

    def __init__(self, *lines: str) -> None:
        self.lines = lines

    def __repr__(self) -> str:
        return f"Typing{self.lines!r}"

    def __reduce__(self) -> tuple[type, tuple[str, ...]]:
        return Typing, self.lines


@dataclass(frozen=True)
class Call(Outcome):
    """The record of one call. `arguments` are as they were before the call, and `after` afterwards.

    `changed` says whether the two differ. The `random` module was seeded with `seed`, and
    `is_random` says whether the call used it.
    """

    arguments: Arguments
    after: Arguments
    changed: bool
    function: Callable[..., Any]
    seed: int
    is_random: bool

    def again(self, seed: int, *arguments: Any, steps: int = USUAL_STEPS) -> "Call":
        """Call the function again with a new seed, on new arguments if any are given."""
        original = (*self.arguments, Typing(*self.typed))
        return call(self.function, arguments or original, steps, seed=seed)

    @property
    def changed_positions(self) -> list[int]:
        """The positions of the arguments that the call changed, counted from 0."""
        pairs = zip(self.arguments, self.after, strict=False) if self.changed else ()
        return [index for index, (before, after) in enumerate(pairs) if not same(before, after)]

    @property
    def is_costly(self) -> bool:
        """Whether the call ran out of time or memory, and so is not worth repeating."""
        return self.stopped in ("time", "waiting", "search", "memory")


class Remote:
    """A function that lives in another process. `call` runs it through `call_remotely`."""

    def call_remotely(
        self, arguments: Arguments, steps: float, seconds: float | None, seed: int
    ) -> Call:
        raise NotImplementedError


def is_grid(value: object) -> TypeGuard[list[list[str]]]:
    """Return whether a value is a board as a list of lists: a rectangle of single characters."""
    if not (isinstance(value, list) and value and all(isinstance(row, list) for row in value)):
        return False
    cells = [cell for row in value for cell in row]
    is_rectangle = bool(cells) and len({len(row) for row in value}) == 1
    return is_rectangle and set(map(type, cells)) == {str} and set(map(len, cells)) == {1}


def without_typing(arguments: Arguments) -> tuple[Arguments, tuple[str, ...]]:
    """Split a tuple of arguments into the real arguments and the lines of any `Typing`."""
    if arguments and isinstance(arguments[-1], Typing):
        return arguments[:-1], arguments[-1].lines
    return arguments, ()


def copy_arguments(arguments: Arguments) -> Arguments:
    """Return deep copies of the arguments, which a function may change freely."""
    # Boards and grids are most of what is copied, so `deepcopy` gets quick copies of them.
    memo: dict[int, Any] = {id(each): each for each in arguments if isinstance(each, Board)}
    memo |= {id(each): [row[:] for row in each] for each in arguments if is_grid(each)}
    return copy.deepcopy(arguments, memo)


def seconds_for(steps: float) -> float:
    """Return the limit on processor time for a call that may take this many steps."""
    usual = min(0.5 + steps / MIN_STEPS_PER_SECOND, MAX_SECONDS)
    return max(usual, steps / MAX_STEPS_PER_SECOND)


def call(
    function: Callable[..., Any],
    arguments: Arguments = (),
    steps: float = USUAL_STEPS,
    *,
    seconds: float | None = None,
    seed: int = 0,
    keyboard: Keyboard | None = None,
    watch: Watcher | None = None,
    prepare: Callable[[Arguments], Arguments] = copy_arguments,
) -> Call:
    """Run a function on copies of the arguments, within limits on its steps and its time.

    `input()` reads from `keyboard`, or else from a `Typing` at the end of the arguments.
    `watch` sees each step, and `prepare` makes the copies.
    """
    if isinstance(function, Remote):
        return function.call_remotely(arguments, steps, seconds, seed)
    arguments, lines = without_typing(arguments)
    script, copies = iter(lines), prepare(arguments)
    before = snapshot(copies)
    seconds = seconds or seconds_for(steps)
    random.seed(seed)
    keyboard = keyboard or (lambda screen: next(script, None))
    outcome = run(function, copies, RunLimits(steps, seconds), keyboard=keyboard, watch=watch)
    restore_libraries_of(function)
    is_random, after = random.random() != _first_random_number(seed), sanitised(copies)
    return Call(
        **vars(outcome) | {"value": sanitised(outcome.value)},
        arguments=arguments,
        after=after,
        changed=not same(before if after is copies else sanitised(before), after),
        function=function,
        seed=seed,
        is_random=is_random,
    )


@cache
def _first_random_number(seed: int) -> float:
    return random.Random(seed).random()


@contextmanager
def isolated() -> Iterator[None]:
    """Hide what the enclosed calls display, and undo their changes to `random` and to libraries."""
    hidden: AbstractContextManager[Any] = nullcontext()
    if "IPython" in sys.modules:
        from IPython.utils.capture import capture_output

        hidden = capture_output(stdout=False, stderr=False, display=True)
    with original_libraries():
        state = random.getstate()
        try:
            with hidden:
                yield
        finally:
            random.setstate(state)


@contextmanager
def without_full_gc() -> Iterator[None]:
    """Delay full garbage collections until the end of the `with`. Smaller ones still run.

    In a large kernel, a full collection takes a second, which would count as the answer's time.
    """
    young, middle, full = gc.get_threshold()
    gc.set_threshold(young, middle, 10**9)
    try:
        yield
    finally:
        gc.set_threshold(young, middle, full)
