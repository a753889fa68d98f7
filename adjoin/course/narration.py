"""Turning a watched call into the stepper's frames: a picture and a sentence for each line run."""

import linecache
from functools import cache, partial
from itertools import product
from types import CodeType

from adjoin.board import Board
from adjoin.course.errors import explain
from adjoin.course.showing import short
from adjoin.course.walkthrough import IN_THE_PICTURE, Moment, Run
from adjoin.course.watching import Access, off_the_edge
from adjoin.grid import Cell, cell_name, counted, listed
from adjoin.svg.board import draw
from adjoin.svg.picture import Picture
from adjoin.tracing import Step, listing
from adjoin.widgets.stepper import Frame

STOPS = {
    "steps": "The trace ends here, for it has grown very long. If the same values keep coming "
    "round, the loop is endless. If not, trace a smaller board.",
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
    keyword, statement = step.text.split(" ")[0], step.text.split("#")[0].rstrip()
    if following.text.startswith("except"):
        return ["That raises an error, and Python goes on to the `except`."]
    is_test = keyword in ("if", "elif", "while", "for") and statement.endswith(":")
    if not is_test or _is_anonymous(step.code):
        return []
    between = [
        linecache.getline(step.code.co_filename, n) for n in range(step.line + 1, following.line)
    ]
    skips_code = any(line.strip() and not line.strip().startswith("#") for line in between)
    goes_in = following.event == "line" and following.line > step.line and not skips_code
    if following.line == step.line and following.event == "line":
        return []  # The test is not over yet.
    if keyword == "for":
        return [] if goes_in else ["The loop has no more values."]
    return ["The test is true." if goes_in else "The test is false."]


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
            remarks.append(f"{verb} {listed(f'`{each.written(name)}`' for each in mine)}.")
    if wrapped := next((each for each in accesses if each.wraps), None):
        remarks.append(
            f"A negative index counts from the end, so `{wrapped.written(name)}` "
            "has jumped to the far edge."
        )
    return remarks + [off_the_edge(each, name, grid) for each in accesses if not each.cell][:1]


def _ending(run: Run, name: str) -> str:
    outcome = run.call
    if outcome.error is not None:
        return STOPS.get(outcome.stopped or "") or f"It stops here. {explain(outcome.error)}"
    ending = f"`{name}` returns `{short(outcome.value)}`."
    if outcome.printed:
        ending += f" It printed {counted(len(outcome.printed.splitlines()), 'line')}."
    grid = run.moments[-1].board if run.moments else None
    if run.board_name and isinstance(grid, list):
        unread = _unread(grid, run.log)
        ending += f" It never read {counted(len(unread), 'cell')}, in grey." if unread else ""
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
