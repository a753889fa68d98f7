"""Calling an answer: on fresh copies of its arguments, and with its output caught."""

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

SLOWEST_STEPS_A_SECOND = 250_000  # Below this pace, the time is going into huge built-in calls.
MOST_SECONDS = 2.0  # of processor time for one call whose steps are counted,
MOST_STEPS_A_SECOND = 1_500_000  # unless its steps would take longer even at this pace.
USUAL_STEPS = 150_000


class Typing:
    """Put last in a tuple of arguments, these are the lines that `input()` will return."""

    def __init__(self, *lines: str) -> None:
        self.lines = lines

    def __repr__(self) -> str:
        return f"Typing{self.lines!r}"

    def __reduce__(self) -> tuple[type, tuple[str, ...]]:
        return Typing, self.lines


@dataclass(frozen=True)
class Call(Outcome):
    """What one call did. `arguments` are as they were before it, and `after` as it left them.

    `random` was started from `seed`, and `is_random` says whether the call drew on it.
    """

    arguments: Arguments
    after: Arguments
    changed: bool
    function: Callable[..., Any]
    seed: int
    is_random: bool

    def again(self, seed: int, *arguments: Any, steps: int = USUAL_STEPS) -> "Call":
        """For a judge: the same function once more, on these arguments or else the same ones."""
        same = (*self.arguments, Typing(*self.typed))
        return call(self.function, arguments or same, steps, seed=seed)

    @property
    def changed_positions(self) -> list[int]:
        """Which arguments it changed, counted from 0."""
        pairs = zip(self.arguments, self.after, strict=False) if self.changed else ()
        return [at for at, (before, after) in enumerate(pairs) if not same(before, after)]

    @property
    def is_costly(self) -> bool:
        """Whether it took all the time or memory that it could, and so is not worth repeating."""
        return self.stopped in ("time", "waiting", "search", "memory")


class Remote:
    """A function in another process, which `call` asks to make the call there."""

    def call_remotely(
        self, arguments: Arguments, steps: float, seconds: float | None, seed: int
    ) -> Call:
        raise NotImplementedError


def is_grid(value: object) -> TypeGuard[list[list[str]]]:
    """Whether this is a board as a list of lists: a rectangle of single characters."""
    if not (isinstance(value, list) and value and all(isinstance(row, list) for row in value)):
        return False
    cells = [cell for row in value for cell in row]
    is_rectangle = bool(cells) and len({len(row) for row in value}) == 1
    return is_rectangle and set(map(type, cells)) == {str} and set(map(len, cells)) == {1}


def without_typing(arguments: Arguments) -> tuple[Arguments, tuple[str, ...]]:
    """The arguments proper, and the lines to be typed."""
    if arguments and isinstance(arguments[-1], Typing):
        return arguments[:-1], arguments[-1].lines
    return arguments, ()


def copy_arguments(arguments: Arguments) -> Arguments:
    """Copies that a function may do anything to."""
    # These two are most of what is copied, and `deepcopy` is told of a quicker way for each.
    ready: dict[int, Any] = {id(each): each for each in arguments if isinstance(each, Board)}
    ready |= {id(each): [row[:] for row in each] for each in arguments if is_grid(each)}
    return copy.deepcopy(arguments, ready)


def seconds_for(steps: float) -> float:
    """The processor time for a call that may take so many steps."""
    return max(min(0.5 + steps / SLOWEST_STEPS_A_SECOND, MOST_SECONDS), steps / MOST_STEPS_A_SECOND)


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
    """Run the function on copies of the arguments, with any `Typing` among them to answer it."""
    if isinstance(function, Remote):
        return function.call_remotely(arguments, steps, seconds, seed)
    arguments, lines = without_typing(arguments)
    script, given = iter(lines), prepare(arguments)
    before = snapshot(given)
    seconds = seconds or seconds_for(steps)
    random.seed(seed)
    keyboard = keyboard or (lambda screen: next(script, None))
    outcome = run(function, given, RunLimits(steps, seconds), keyboard=keyboard, watch=watch)
    restore_libraries_of(function)
    is_random, after = random.random() != _first_draw(seed), sanitised(given)
    return Call(
        **vars(outcome) | {"value": sanitised(outcome.value)},
        arguments=arguments,
        after=after,
        changed=not same(before if after is given else sanitised(before), after),
        function=function,
        seed=seed,
        is_random=is_random,
    )


@cache
def _first_draw(seed: int) -> float:
    return random.Random(seed).random()


@contextmanager
def isolated() -> Iterator[None]:
    """Around many calls: hides what they display, and keeps Python's modules as they should be."""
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
def without_pauses() -> Iterator[None]:
    """Around a few seconds of timed calls: puts off full garbage collections, but no others.

    In a large kernel one takes a second, which would be held against the answer.
    """
    young, middle, full = gc.get_threshold()
    gc.set_threshold(young, middle, 10**9)
    try:
        yield
    finally:
        gc.set_threshold(young, middle, full)
