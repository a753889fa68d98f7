"""Calling a student's function: on fresh copies, within a budget, and with its output caught."""

import builtins
import copy
import inspect
import io
import random
import sys
import time
from collections.abc import Callable, Iterator, MutableMapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from typing import Any, TypeGuard

from adjoin.board import Board
from adjoin.tracing import Budget, Stopped, Watcher, snapshot

Arguments = tuple[Any, ...]

MOST_PRINTED = 1_000_000
SLOWEST_STEPS_A_SECOND = 150_000  # Below this pace, the time is going into huge built-in calls.
MOST_SECONDS = 4.0  # of processor time for one call, however many steps it is allowed


class Typing:
    """Put last in a tuple of arguments, these are the lines that `input()` will return."""

    def __init__(self, *lines: str) -> None:
        self.lines = lines

    def __repr__(self) -> str:
        return f"Typing{self.lines!r}"


@dataclass(frozen=True)
class Call:
    """What one call did. `arguments` are as they were before it, and `after` as it left them."""

    arguments: Arguments
    after: Arguments
    changed: bool
    value: Any
    error: BaseException | None
    printed: str
    typed: tuple[str, ...]
    steps: int
    seconds: float

    @property
    def stopped(self) -> str | None:
        """Why the call was cut short, if it was: "steps", "depth", "input" or "exit"."""
        return self.error.reason if isinstance(self.error, Stopped) else None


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


def fresh(arguments: Arguments) -> Arguments:
    """Copies that a function may do anything to."""
    # These two are most of what is copied, and `deepcopy` is told of a quicker way for each.
    ready: dict[int, Any] = {id(each): each for each in arguments if isinstance(each, Board)}
    ready |= {id(each): [row[:] for row in each] for each in arguments if is_grid(each)}
    return copy.deepcopy(arguments, ready)


class _Screen(io.StringIO):
    """Keeps what is printed, up to a point."""

    def write(self, text: str) -> int:
        return super().write(text) if self.tell() < MOST_PRINTED else len(text)


def call(
    function: Callable[..., Any],
    arguments: Arguments = (),
    steps: int = 150_000,
    *,
    most_seconds: float = MOST_SECONDS,
    keyboard: Callable[[str], str | None] | None = None,
    watch: Watcher | None = None,
    prepare: Callable[[Arguments], Arguments] = fresh,
) -> Call:
    """Call the function, and report whatever happens. Only Ctrl-C gets past this.

    `keyboard` answers `input()`: it is given all that has been printed, prompts included, and
    returns the line to type, or None to stop the function there.
    """
    arguments, lines = without_typing(arguments)
    script, typed = iter(lines), []
    budget = Budget(steps, min(0.5 + steps / SLOWEST_STEPS_A_SECOND, most_seconds), watch)
    screen = _Screen()

    def answer_input(prompt: object = "") -> str:
        screen.write(str(prompt))
        line = keyboard(screen.getvalue()) if keyboard else next(script, None)
        if line is None:
            raise budget.stop("input")
        typed.append(line)
        screen.write(line + "\n")
        return line

    def refuse_exit(*_: object) -> None:
        raise budget.stop("exit")

    given = prepare(arguments)
    before = snapshot(given)
    stand_ins = {"input": answer_input, "exit": refuse_exit, "quit": refuse_exit}
    # In a notebook `exit` is a global of its own, which would shut the kernel down.
    own_names = getattr(sys.modules.get("__main__"), "__dict__", {})
    shadowing = {name: stand_ins[name] for name in ("exit", "quit") if name in own_names}
    shadowing = {name: new for name, new in shadowing.items() if not _is_own(own_names[name])}
    streams = {"stdout": screen, "stderr": _Screen(), "stdin": io.StringIO()}
    value, started = None, time.process_time()
    error: BaseException | None = None
    with (
        _replaced(vars(builtins), stand_ins),
        _replaced(own_names, shadowing),
        _replaced(vars(sys), {**streams, "breakpointhook": lambda: None}),
        _replaced(vars(time), {"sleep": lambda seconds: None}),
    ):
        random.seed(0)
        try:
            value = budget.run(function, *given)
        except KeyboardInterrupt:
            raise
        except SystemExit:
            error = Stopped("exit")
        except BaseException as raised:
            error = raised
    printed, seconds = screen.getvalue(), time.process_time() - started
    changed = before != given
    return Call(arguments, given, changed, value, error, printed, (*typed,), budget.used, seconds)


def _is_own(thing: object) -> bool:
    """Whether the student made it, as one who defines their own `quit()` has."""
    return inspect.isfunction(thing) or not callable(thing)


@contextmanager
def _replaced(names: MutableMapping[str, Any], stand_ins: dict[str, Any]) -> Iterator[None]:
    originals = {name: names[name] for name in stand_ins if name in names}
    names.update({name: stand_ins[name] for name in originals})
    try:
        yield
    finally:
        names.update(originals)


@contextmanager
def undisturbed() -> Iterator[None]:
    """Around many calls: hides what they display, and puts the random generator back."""
    hidden: AbstractContextManager[Any] = nullcontext()
    if "IPython" in sys.modules:
        from IPython.utils.capture import capture_output

        hidden = capture_output(stdout=False, stderr=False, display=True)
    state = random.getstate()
    try:
        with hidden:
            yield
    finally:
        random.setstate(state)
