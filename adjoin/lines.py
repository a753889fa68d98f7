"""Finds lines: equal pieces side by side in a row, a column or a diagonal.

A direction is the step from one cell of a line to the next. Four are enough, because a line
read backwards is the same line. A window is any run of cells where a line could be. A lane is a
whole row, column or diagonal.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from adjoin.grid import EMPTY, FORBIDDEN, Cell, Grid, Line, as_strings, is_piece

Direction = tuple[int, int]

ACROSS: Direction = (0, 1)
DOWN: Direction = (1, 0)
DOWN_RIGHT: Direction = (1, 1)
DOWN_LEFT: Direction = (1, -1)
DIRECTIONS = (ACROSS, DOWN, DOWN_RIGHT, DOWN_LEFT)


def window(start: Cell, direction: Direction, length: int) -> Line:
    """Return `length` cells, beginning at `start` and going in `direction`.

    >>> window((0, 2), DOWN_LEFT, 3)
    ((0, 2), (1, 1), (2, 0))
    """
    (row, column), (down, across) = start, direction
    return tuple([(row + step * down, column + step * across) for step in range(length)])


def windows(
    rows: int, columns: int, length: int, directions: Iterable[Direction] = DIRECTIONS
) -> list[Line]:
    """List every window of `length` cells on a board of this size, in reading order.

    >>> len(windows(6, 7, 4))
    69
    """
    return sorted(
        window(start, direction, length)
        for direction in directions
        for edge, size in _lanes(rows, columns, direction)
        for start in window(edge, direction, size - length + 1)
    )


def possible_lines(grid: Grid, length: int) -> list[Line]:
    """List the windows that could become lines: no forbidden cell, and at most one letter.

    >>> possible_lines(["x *", "o  "], 3)
    [((1, 0), (1, 1), (1, 2))]
    """

    def is_open(line: Line) -> bool:
        contents = {grid[row][column] for row, column in line} - {EMPTY}
        return FORBIDDEN not in contents and len(contents) <= 1

    return [line for line in windows(len(grid), len(grid[0]), length) if is_open(line)]


def line_starts(grid: Grid, length: int, direction: Direction) -> Iterator[Cell]:
    """Yield the first cell of every line in one direction, in time linear in the cells.

    Each lane (a whole row, column or diagonal) is read once, as a string. A run of five equal
    letters holds two lines of four.

    >>> list(line_starts(["oxxxxx"], 4, ACROSS))
    [(0, 1), (0, 2)]
    """
    rows = as_strings(grid)
    text, columns = "".join(rows), len(rows[0]) if rows else 0
    long_run = re.compile(rf"(.)\1{{{length - 1},}}")
    down, across = direction
    for (row, column), size in _lanes(len(rows), columns, direction):
        lane = text[_slice((row, column), direction, size, columns)]
        for run in long_run.finditer(lane):
            if is_piece(run[1]):
                for offset in range(run.start(), run.end() - length + 1):
                    yield row + offset * down, column + offset * across


def find_lines(grid: Grid, length: int, directions: Iterable[Direction] = DIRECTIONS) -> list[Line]:
    """List every line of exactly `length` equal pieces, in reading order.

    >>> find_lines(["x o", " xo", "o x"], 3)
    [((0, 0), (1, 1), (2, 2))]
    """
    return sorted(
        window(start, direction, length)
        for direction in directions
        for start in line_starts(grid, length, direction)
    )


def lines_through(grid: Grid, cell: Cell, length: int, piece: str | None = None) -> list[Line]:
    """List the lines through `cell`, as if it held `piece` when one is given.

    Only the cells near `cell` are read.

    >>> lines_through(["xx x"], (0, 2), 3, "x")
    [((0, 0), (0, 1), (0, 2)), ((0, 1), (0, 2), (0, 3))]
    """
    piece = piece or grid[cell[0]][cell[1]]
    if not is_piece(piece):
        return []
    lines = []
    for down, across in DIRECTIONS:
        behind = _adjacent_run(grid, cell, (-down, -across), piece, length - 1)
        ahead = _adjacent_run(grid, cell, (down, across), piece, length - 1)
        run = (*reversed(behind), cell, *ahead)
        lines += [run[first : first + length] for first in range(len(run) - length + 1)]
    return sorted(lines)


def completing_cells(grid: tuple[str, ...], length: int, piece: str) -> list[Cell]:
    """List the empty cells where `piece` would complete a line, without trying each cell.

    >>> completing_cells(("xx x", "o   ", " o x"), 3, "x")
    [(0, 2), (1, 2), (1, 3)]
    """
    slices, cells = _all_lanes(len(grid), len(grid[0]))
    text = "".join(grid)
    lanes, found = FORBIDDEN.join([text[lane] for lane in slices]), set()
    for before in range(length):
        pattern, index = piece * before + EMPTY + piece * (length - 1 - before), -1
        while (index := lanes.find(pattern, index + 1)) >= 0:
            found.add(cells[index + before])
    return sorted(found)


@lru_cache(maxsize=4)
def _all_lanes(rows: int, columns: int) -> tuple[list[slice], list[Cell]]:
    """Return each lane's slice, and the cell at each index of the lanes joined by separators."""
    slices: list[slice] = []
    cells: list[Cell] = []
    for direction in DIRECTIONS:
        for start, size in _lanes(rows, columns, direction):
            slices.append(_slice(start, direction, size, columns))
            cells += window(start, direction, size + 1)  # The extra cell is for the separator.
    return slices, cells


@lru_cache(maxsize=16)
def slices_through_cells(rows: int, columns: int, length: int) -> tuple[tuple[slice, ...], ...]:
    r"""For each cell, return the slices of the joined rows that could hold a line through it.

    ::

        \ | /     A slice reaches `length - 1` cells to either side, so any line in the
        - x -     slice goes through the centre. This is how a move is checked for a win
        / | \     without reading the rest of the board.

    >>> text = "abc" "def" "ghi"
    >>> [text[nearby] for nearby in slices_through_cells(3, 3, 3)[4]]
    ['def', 'beh', 'aei', 'ceg']
    """
    table: list[list[slice]] = [[] for _ in range(rows * columns)]
    for direction in DIRECTIONS:
        for start, size in _lanes(rows, columns, direction):
            lane = window(start, direction, size) if size >= length else ()
            for index, (row, column) in enumerate(lane):
                first, end = max(0, index - length + 1), min(size, index + length)
                nearby = _slice(lane[first], direction, end - first, columns)
                table[row * columns + column].append(nearby)
    return tuple(map(tuple, table))


def _adjacent_run(
    grid: Grid, cell: Cell, direction: Direction, piece: str, reach: int
) -> list[Cell]:
    """List up to `reach` cells next to `cell` in one direction, while they hold `piece`."""
    arm = []
    for row, column in window(cell, direction, reach + 1)[1:]:
        if not (0 <= row < len(grid) and 0 <= column < len(grid[0])) or grid[row][column] != piece:
            break
        arm.append((row, column))
    return arm


def _lanes(rows: int, columns: int, direction: Direction) -> list[tuple[Cell, int]]:
    """List the first cell and the size of every row, column or diagonal in this direction."""
    if direction == ACROSS:
        return [((row, 0), columns) for row in range(rows)]
    if direction == DOWN:
        return [((0, column), rows) for column in range(columns)]
    side = 0 if direction == DOWN_RIGHT else columns - 1
    starts = [(0, column) for column in range(columns)] + [(row, side) for row in range(1, rows)]
    return [
        ((row, column), min(rows - row, columns - abs(column - side))) for row, column in starts
    ]


def _slice(start: Cell, direction: Direction, size: int, columns: int) -> slice:
    """Return the slice for `size` cells from `start`, when the rows are joined into one string."""
    first = start[0] * columns + start[1]
    step = max(1, direction[0] * columns + direction[1])  # A slice's step cannot be 0.
    return slice(first, first + size * step, step)
