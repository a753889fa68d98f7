"""Arguments and values as the student sees them: boards drawn, and the rest as Python writes it."""

import pprint
from typing import Any

from adjoin.board import Board
from adjoin.course.calls import Arguments, is_grid, without_typing
from adjoin.course.cards import Exhibit
from adjoin.course.exercise import Exercise
from adjoin.grid import Cell, cell_name
from adjoin.svg.board import draw
from adjoin.svg.picture import Picture

CELL_SIZE = 38
LARGEST_DRAWN = 30


def short(value: Any, width: int = 200) -> str:
    """The value as Python writes it, cut to a width. A broken `__repr__` does no harm."""
    try:
        text = repr(value).replace("`", "'")
    except Exception:
        text = f"<{type(value).__name__}>"
    return text if len(text) <= width else text[: width - 3] + "..."


def is_drawable(value: Any) -> bool:
    return isinstance(value, Board) or (
        is_grid(value) and max(len(value), len(value[0])) <= LARGEST_DRAWN
    )


def exhibit(caption: str, value: Any) -> Exhibit:
    """A value under a caption: drawn if it is a board."""
    if is_drawable(value):
        return Exhibit(caption, draw(value, cell_size=CELL_SIZE))
    if len(short(value, 601)) > 600 or not isinstance(value, list | tuple | dict | set):
        return Exhibit(caption, short(value, 600))
    return Exhibit(caption, pprint.pformat(value, width=48, compact=True))


def _goes_by_name(value: Any) -> bool:
    return is_drawable(value) or len(short(value)) > 40


def call_text(exercise: Exercise, probe: Arguments) -> str:
    """The call as one would type it. Boards and long values go by their parameter's name."""
    named = zip(exercise.parameters, without_typing(probe)[0], strict=False)
    words = [name if _goes_by_name(value) else short(value) for name, value in named]
    return f"{exercise.name}({', '.join(words)})"


def exhibits_of(exercise: Exercise, probe: Arguments, picture: Picture | None) -> list[Exhibit]:
    """The arguments that `call_text` only names. `picture` stands in for the first of them."""
    arguments, typed = without_typing(probe)
    named = dict(zip(exercise.parameters, arguments, strict=False))
    picture = picture or (exercise.picture(*arguments) if exercise.picture else None)
    exhibits = []
    for name, value in named.items():
        if not _goes_by_name(value):
            continue
        caption, cell = f"`{name}`", _cell_among(named, value)
        if cell:
            caption += f", where `[{cell[0]}][{cell[1]}]` is {cell_name(cell)}"
            picture = picture or draw(value, highlight=[cell], cell_size=CELL_SIZE)
        exhibits.append(Exhibit(caption, picture) if picture else exhibit(caption, value))
        picture = None
    if picture:
        exhibits.append(Exhibit("", picture))
    if typed:
        exhibits.append(Exhibit("Typed in, line by line", "\n".join(typed)))
    return exhibits


def _cell_among(named: dict[str, Any], grid: Any) -> Cell | None:
    """The cell of the grid that the parameters `row` and `column` point at, if they do."""
    row, column = named.get("row", -1), named.get("column", -1)
    if is_grid(grid) and row in range(len(grid)) and column in range(len(grid[0])):
        return row, column
    return None
