"""The vocabulary of the kit: cells, grids and the two errors.

A cell is ``(row, column)``, counted from 0 at the top left::

           column 0   1   2
    row 0     (0,0) (0,1) (0,2)
    row 1     (1,0) (1,1) (1,2)

People count from 1. `to_one_based` and `to_zero_based` are the only places that convert a cell.
"""

from collections.abc import Iterable, Sequence

from adjoin.words import pluralise

Cell = tuple[int, int]
Line = tuple[Cell, ...]
Grid = Sequence[Sequence[str]]

EMPTY = " "
FORBIDDEN = "*"


class BoardError(ValueError):
    """A board or a board file is not valid."""


class IllegalMoveError(ValueError):
    """The rules do not allow this move."""


def is_piece(content: str) -> bool:
    """Return whether a cell with this content holds a piece. Any letter is a piece."""
    return content.isalpha()


def to_one_based(cell: Cell) -> Cell:
    """Convert a cell to the row and column that a person would say, counted from 1.

    >>> to_one_based((0, 3))
    (1, 4)
    """
    return cell[0] + 1, cell[1] + 1


def to_zero_based(row: int, column: int) -> Cell:
    """Convert a row and a column that are counted from 1 to a cell.

    >>> to_zero_based(1, 4)
    (0, 3)
    """
    return row - 1, column - 1


def cell_name(cell: Cell) -> str:
    """Return the cell's name for messages, counted from 1.

    >>> cell_name((1, 2))
    'row 2, column 3'
    """
    return "row {}, column {}".format(*to_one_based(cell))


def as_strings(grid: Grid) -> tuple[str, ...]:
    """Return one string for each row. Raise a BoardError unless the grid is a rectangle.

    >>> as_strings([["x", " "], ["o", "*"]])
    ('x ', 'o*')
    """
    if isinstance(grid, str) or not isinstance(grid, Iterable):
        raise BoardError(f"A board is a list of rows, such as ['x ', 'ox'], not {grid!r:.60}.")
    rows = tuple(_as_string(row, number) for number, row in enumerate(grid, start=1))
    for number, row in enumerate(rows, start=1):
        if len(row) != len(rows[0]):
            raise BoardError(
                f"Row {number} has {pluralise(len(row), 'cell')}, but row 1 has {len(rows[0])}. "
                "All rows must be equally long."
            )
    return rows


def _as_string(row: Sequence[str], number: int) -> str:
    if isinstance(row, str):
        return row
    try:
        if all(len(content) == 1 for content in set(row)):
            return "".join(row)
    except TypeError:
        pass
    raise BoardError(
        f"Row {number} is {row!r:.60}. A row is a string, or a list of one-character strings."
    )


def as_text(grid: Grid) -> str:
    """Return the grid as text, with numbered rows and columns, and bars between the cells.

    >>> print(as_text(["x *", "ox "]))
       1 2 3
    1 |x| |*|
    2 |o|x| |
    """
    columns = len(grid[0]) if grid else 0
    margin, width = len(str(len(grid))), len(str(columns))
    numbers = " ".join(f"{number:>{width}}" for number in range(1, columns + 1))
    lines = [f"{'':{margin}}  {numbers}"]
    for number, row in enumerate(grid, start=1):
        cells = "|".join(f"{content:>{width}}" for content in row)
        lines.append(f"{number:>{margin}} |{cells}|")
    return "\n".join(lines)
