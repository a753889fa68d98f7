"""Boards to try answers on, as lists of lists. The same seed gives the same boards everywhere."""

from collections.abc import Iterable, Iterator
from itertools import product
from random import Random

from adjoin.grid import EMPTY, Cell
from adjoin.lines import DIRECTIONS, Direction, window, windows

Lists = list[list[str]]


def lists(*rows: str) -> Lists:
    """A board written as text, with dots for its empty cells.

    >>> lists("x.", "o*")
    [['x', ' '], ['o', '*']]
    """
    return [list(row.replace(".", EMPTY)) for row in rows]


def board_with(rows: int, columns: int, cells: Iterable[Cell], piece: str = "x") -> Lists:
    """An empty board but for one piece on each of these cells."""
    board = [[EMPTY] * columns for _ in range(rows)]
    for row, column in cells:
        board[row][column] = piece
    return board


def every_line(
    rows: int,
    columns: int,
    length: int = 4,
    directions: Iterable[Direction] = DIRECTIONS,
    piece: str = "x",
) -> Iterator[Lists]:
    """One board for each place where a line fits, with that line alone on it."""
    for line in windows(rows, columns, length, directions):
        yield board_with(rows, columns, line, piece)


def wrapped_lines(rows: int, columns: int, length: int = 4) -> Iterator[Lists]:
    """Boards whose pieces would be a line only if one edge were joined to the opposite one."""
    for start, direction in product(product(range(rows), range(columns)), DIRECTIONS):
        line = window(start, direction, length)
        cells = [(row % rows, column % columns) for row, column in line]
        if tuple(cells) != line:
            yield board_with(rows, columns, cells)


def random_boards(
    count: int, contents: str = "xxoo *", seed: int = 0, most: int = 8
) -> Iterator[Lists]:
    """Boards that are never square, with up to `most` cells a side, each drawn from `contents`."""
    random = Random(seed)
    for _ in range(count):
        rows, columns = random.sample(range(1, most + 1), 2)
        yield [random.choices(contents, k=columns) for _ in range(rows)]
