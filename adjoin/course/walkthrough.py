"""The student's own function, line by line, beside the board that it reads.

A watched call is kept as moments, and each moment becomes a picture and a sentence.
"""

from __future__ import annotations

import ast
import inspect
import linecache
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from itertools import product
from types import CodeType, FunctionType
from typing import Any

from adjoin.board import Board
from adjoin.course.checker.calls import (
    MOST_SECONDS,
    Arguments,
    Call,
    call,
    isolated,
    without_typing,
)
from adjoin.course.checker.errors import explain, why_stopped
from adjoin.course.checker.exercise import Answer
from adjoin.course.checker.messages import is_drawable, short
from adjoin.course.checker.values import is_plain
from adjoin.course.watched_grid import Access, WatchedGrid, WatchedRow, off_the_edge, watched
from adjoin.grid import Cell, cell_name
from adjoin.pictures.board import draw
from adjoin.pictures.markup import Picture
from adjoin.running.recording import Step, snapshot, stepwise
from adjoin.running.source import listing
from adjoin.widgets.stepper import Frame
from adjoin.words import join_words, pluralise

MOST_STEPS = 4000
IN_THE_PICTURE = "(in the picture)"

Test = ast.If | ast.While | ast.For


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


def watch_call(function: Answer, arguments: Arguments) -> Run:
    """Call the function on a board that logs its use, and keep every moment."""
    given, place = watched(without_typing(arguments)[0])
    grid: WatchedGrid | None = None if place is None else given[place]
    log = [] if grid is None else grid.log
    moments: list[Moment] = []

    def take(step: Step) -> None:
        plain = filter(is_plain, step.variables.values())
        shown = next(filter(is_drawable, plain), None) if grid is None else grid

        def keep(held: Any) -> str:
            return IN_THE_PICTURE if held is shown and held is not None else _text(held)

        board = snapshot(shown) if grid is None else grid.peek()
        before = moments[-1].board if moments else None
        if moments and (not is_plain(board) or board == before or not is_drawable(board)):
            board = before
        moments.append(Moment(step.copied(keep), board, len(log)))

    with isolated():
        outcome = call(
            function,
            arguments,
            MOST_STEPS,
            seconds=MOST_SECONDS,  # Keeping a moment takes far longer than the step itself.
            watch=stepwise(take),
            prepare=lambda _: given,
        )
    names = list(inspect.signature(function).parameters)
    name = None if place is None else (names[place:] or ["board"])[0]
    return Run(moments, log, outcome, name)


def _text(value: Any) -> str:
    if issubclass(type(value), Board):
        return f"a Board, {value.turn} to move"
    if type(value) is WatchedRow:
        return short(list.copy(value), 160)
    return "the function " * (type(value) is FunctionType) + short(value, 160)


TOO_LONG = (
    "The trace ends here, for it has grown very long. If the same values keep coming round, the "
    "loop is endless. If not, trace a smaller board."
)
STOPS = {
    "steps": TOO_LONG,
    "time": TOO_LONG,  # The time may have gone on the trace, so it says nothing about the code.
    "depth": "The calls have gone too deep, so the trace ends here.",
    "input": "It calls `input()` here, and a trace has nobody to type.",
    "exit": "It calls `exit()` here.",
}


def frames_of(run: Run, name: str) -> list[Frame]:
    """A frame for each call, each line once it has run and each return, and one for the ending."""
    source_of = cache(listing)
    callers: list[Step] = []
    frames = []

    def add(step: Step, sentence: str, now: Moment, first: int, landmark: bool) -> None:
        # A comprehension runs as a function of its own, but reads as part of the one round it.
        named = [each for each in (*callers[: step.depth], step) if not _is_anonymous(each.code)]
        home = named[-1] if named else step
        source = source_of(home.code)
        variables = {**home.variables, **step.variables}
        if now.step.code is step.code and now.step.depth == step.depth:
            variables |= now.step.variables
        frames.append(
            Frame(
                partial(_picture, run, now, first) if now.board else None,
                sentence,
                code=source.text if source else "",
                line=source.number(step.line) if source else None,
                variables={key: text for key, text in variables.items() if text != IN_THE_PICTURE},
                landmark=landmark,
                callers=[_waiting(caller) for caller in named[:-1]],
            )
        )

    moments = _until_the_error(run)
    for moment, following in zip(moments, [*run.moments[1:], None], strict=False):
        step = moment.step
        del callers[step.depth :]
        after = following or Moment(step, moment.board, len(run.log))
        if step.event == "line":
            accesses = run.log[moment.accesses : after.accesses]
            sentence = _about_line(run, moment, after, accesses, moment is moments[-1])
            add(step, sentence, after, moment.accesses, any(each.wraps for each in accesses))
        elif step.event == "call" and not _is_anonymous(step.code):
            opening = f"`{step.function}` is called."
            if not frames and run.board_name:
                opening += " Cells stay grey until your code reads them."
            add(step, opening, moment, moment.accesses, False)
        elif step.depth and not _is_anonymous(step.code):
            add(step, f"`{step.function}` returns `{step.value}`.", moment, moment.accesses, False)
        callers.append(step)
    if not moments:
        return [
            Frame(None, f"`{name}` has no lines of Python to step through. {_ending(run, name)}")
        ]
    # The first return that an error forces has the variables as they were when it was raised.
    ending = run.moments[min(len(moments), len(run.moments) - 1)].step
    last = Moment(ending, run.moments[-1].board, len(run.log))
    add(moments[-1].step, _ending(run, name), last, len(run.log), True)
    return frames


def _waiting(caller: Step) -> str:
    """A call that waits for another, with the last few of its variables that are short."""
    brief = [f"{name} = {text}" for name, text in caller.variables.items() if len(text) <= 12]
    return f"{caller.function}, with {', '.join(brief[-3:])}" if brief else caller.function


def _is_anonymous(code: CodeType) -> bool:
    return code.co_name.startswith("<")


def _until_the_error(run: Run) -> list[Moment]:
    """The moments, less the returns by which an exception leaves each function."""
    moments = list(run.moments)
    while run.call.error is not None and moments and moments[-1].step.event == "return":
        moments.pop()
    return moments


def _about_line(
    run: Run, before: Moment, after: Moment, accesses: list[Access], is_last: bool
) -> str:
    step = before.step
    remarks = _about_accesses(run, after, accesses)
    if after.step.code is step.code and after.step.depth == step.depth and not is_last:
        remarks += [
            f"`{name}` is now `{text}`."
            for name, text in after.step.variables.items()
            if step.variables.get(name) != text and text != IN_THE_PICTURE
        ][:3]
        remarks += _about_test(step, after.step)
    return " ".join(remarks) or "This line runs."


def _about_test(step: Step, following: Step) -> list[str]:
    """Whether an `if` or a loop went in, which the next line to run tells."""
    tests, handlers = _branches("".join(linecache.getlines(step.code.co_filename)))
    next_line = following.line if following.event == "line" else None
    if next_line in handlers and step.line not in handlers:
        return ["That raises an error, and Python goes on to the `except`."]
    node = tests.get(step.line)
    if node is None or _is_anonymous(step.code) or next_line in _heading(node):
        return []  # It is no test, or the test is not over yet.
    goes_in = next_line in range(node.lineno, (node.body[-1].end_lineno or 0) + 1)
    if isinstance(node, ast.For):
        return [] if goes_in else ["The loop has no more values."]
    return ["The test is true." if goes_in else "The test is false."]


@lru_cache(maxsize=16)
def _branches(source: str) -> tuple[dict[int, Test], set[int]]:
    """The `if` or loop whose heading is on each line, and the lines that head an `except`."""
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except SyntaxError:  # The file has been edited since it was imported.
        return {}, set()
    # A body on the heading's own line is no step of its own, so nothing shows whether it ran.
    tests = [n for n in nodes if isinstance(n, Test) and n.body[0].lineno not in _heading(n)]
    handlers = {line for n in nodes if isinstance(n, ast.ExceptHandler) for line in _heading(n)}
    return {line: node for node in tests for line in _heading(node)}, handlers


def _heading(node: Test | ast.ExceptHandler) -> range:
    """The lines from a keyword to the end of what it tests."""
    if isinstance(node, ast.ExceptHandler):
        tested = node.type
    else:
        tested = node.iter if isinstance(node, ast.For) else node.test
    return range(node.lineno, ((tested and tested.end_lineno) or node.lineno) + 1)


def _about_accesses(run: Run, after: Moment, accesses: list[Access]) -> list[str]:
    name, grid = run.board_name, after.board
    if not (name and isinstance(grid, list)):
        return []
    remarks = []
    for writes, verb in ((False, "Reads"), (True, "Writes to")):
        mine = [each for each in dict.fromkeys(accesses) if each.cell and each.writes == writes]
        if len(mine) == 1 and mine[0].cell:
            remarks.append(f"{verb} `{mine[0].written(name)}`: {cell_name(mine[0].cell)}.")
        elif len(mine) > 4:
            remarks.append(f"{verb} {len(mine)} cells.")
        elif mine:
            remarks.append(f"{verb} {join_words(f'`{each.written(name)}`' for each in mine)}.")
    if wrapped := next((each for each in accesses if each.wraps), None):
        remarks.append(
            f"A negative index counts from the end, so `{wrapped.written(name)}` "
            "has jumped to the far edge."
        )
    return remarks + [off_the_edge(each, name, grid) for each in accesses if not each.cell][:1]


def _ending(run: Run, name: str) -> str:
    outcome = run.call
    if outcome.error is not None:
        if outcome.stopped:
            return STOPS.get(outcome.stopped) or f"It {why_stopped(outcome)}"
        return f"It stops here. {explain(outcome.error)}"
    ending = f"`{name}` returns `{short(outcome.value)}`."
    if outcome.printed:
        ending += f" It printed {pluralise(len(outcome.printed.splitlines()), 'line')}."
    grid = run.moments[-1].board if run.moments else None
    if run.board_name and isinstance(grid, list):
        unread = _unread(grid, run.log)
        ending += f" It never read {pluralise(len(unread), 'cell')}, in grey." if unread else ""
    return ending


def _unread(grid: list[list[str]], log: list[Access]) -> list[Cell]:
    read = {access.cell for access in log}
    return [cell for cell in product(range(len(grid)), range(len(grid[0]))) if cell not in read]


def _picture(run: Run, now: Moment, first: int) -> Picture:
    """The board, with the accesses from number `first` until `now` marked."""
    board = now.board
    assert board is not None
    if isinstance(board, Board) or not run.board_name:
        return draw(board)
    on_board = set(product(range(len(board)), range(len(board[0]))))
    current = [each for each in run.log[first : now.accesses] if each.cell in on_board]
    cells = [each.cell for each in current if each.cell]
    wraps = {each.cell: each for each in current if each.cell and each.wraps}
    return draw(
        board,
        highlight=dict.fromkeys(cells),
        dim=_unread(board, run.log[: now.accesses]),
        arrows=[
            ((max(each.row, 0), max(each.column or 0, 0)), cell) for cell, each in wraps.items()
        ],
        notes={cell: min(each.row, each.column or 0) for cell, each in wraps.items()},
    )
