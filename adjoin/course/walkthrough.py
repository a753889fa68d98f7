"""`trace`: the student's own function, line by line, beside the board that it reads."""

from __future__ import annotations

import inspect
from dataclasses import dataclass
from types import FrameType
from typing import TYPE_CHECKING, Any

from adjoin.board import Board
from adjoin.course.calls import Arguments, Call, call, undisturbed, without_typing
from adjoin.course.catalogue import EXERCISES
from adjoin.course.checking import exercise_for, first_failure
from adjoin.course.exercise import Answer
from adjoin.course.showing import is_drawable, short
from adjoin.course.shrinking import shrunk
from adjoin.course.watching import Access, WatchedGrid, watched
from adjoin.tracing import Step, snapshot, step_at

if TYPE_CHECKING:
    from adjoin.widgets.stepper import Stepper

MOST_STEPS = 4000
IN_THE_PICTURE = "(in the picture)"


@dataclass(frozen=True)
class Moment:
    """A step whose variables are text, the board at that time, and the accesses made before it."""

    step: Step
    board: Board | list[list[str]] | None
    accesses: int


@dataclass(frozen=True)
class Run:
    """All that one watched call did. `board_name` is the parameter that `log` is about."""

    moments: list[Moment]
    log: list[Access]
    call: Call
    board_name: str | None


def watch_call(function: Answer, arguments: Arguments, steps: int = MOST_STEPS) -> Run:
    """Call the function on a board that logs its use, and keep every moment."""
    given, place = watched(without_typing(arguments)[0])
    grid: WatchedGrid | None = None if place is None else given[place]
    log = [] if grid is None else grid.log
    moments: list[Moment] = []
    depth = -1

    def watch(frame: FrameType, event: str, value: Any) -> None:
        nonlocal depth
        depth += event == "call"
        if event in ("call", "line", "return"):
            drawable = (each for each in frame.f_locals.values() if is_drawable(each))
            shown = next(drawable, None) if grid is None else grid

            def keep(held: Any) -> str:
                return IN_THE_PICTURE if held is shown and held is not None else _text(held)

            board = snapshot(shown) if grid is None else grid.peek()
            if moments and (board is None or board == moments[-1].board or not is_drawable(board)):
                board = moments[-1].board
            moments.append(Moment(step_at(frame, event, value, depth, keep), board, len(log)))
        depth -= event == "return"

    with undisturbed():
        outcome = call(function, arguments, steps, watch=watch, prepare=lambda _: given)
    names = list(inspect.signature(function).parameters)
    name = None if place is None else (names[place:] or ["board"])[0]
    return Run(moments, log, outcome, name)


def _text(value: Any) -> str:
    if isinstance(value, Board):
        return f"a Board, {value.turn} to move"
    return f"the function {value.__name__}" if inspect.isfunction(value) else short(value, 160)


def _arguments_worth_tracing(function: Answer) -> Arguments:
    """The smallest input on which an answer fails, or else the exercise's first."""
    exercise = exercise_for(function)
    if exercise.requirements:
        raise ValueError(f"{exercise.name} is too large to trace whole. Trace one function of it.")
    with undisturbed():
        if failure := first_failure(exercise, function):
            probe, calls = failure
            return shrunk(exercise, function, probe, calls[-1])[0]
    return exercise.probes[0]


def trace(function: Answer, *arguments: Any) -> Stepper:
    """Step through a call of your function, forwards and backwards.

    For the answer to an exercise you may leave the arguments out: you get the smallest call that
    goes wrong, if there is one.
    """
    from adjoin.course.narration import frames_of
    from adjoin.widgets.stepper import Stepper

    if not callable(function) or inspect.isclass(function):
        raise TypeError(
            "Give the function itself and then its arguments, as in trace(find_winner, board). "
            f"This is {function!r:.60}."
        )
    name = getattr(function, "__name__", "function")
    if not arguments and EXERCISES.find(name):
        arguments = _arguments_worth_tracing(function)
    try:
        inspect.signature(function).bind(*without_typing(arguments)[0])
    except TypeError as error:
        wanted = ", ".join([name, *inspect.signature(function).parameters])
        raise TypeError(f"Cannot call {name}: {error}. Write trace({wanted}).") from None
    frames = frames_of(watch_call(function, arguments), name)
    return Stepper(frames, title=f"Tracing `{name}`", pace=0.6)
