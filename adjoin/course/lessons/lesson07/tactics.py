"""Positions from sensible games, and the words and pictures for their lines of four."""

from collections.abc import Iterator, Sequence
from random import Random

from adjoin.board import Board
from adjoin.grid import Cell, Line, cell_name
from adjoin.lines import ACROSS, DOWN, DOWN_LEFT, DOWN_RIGHT, Direction, lines_through
from adjoin.pictures.board import draw
from adjoin.pictures.markup import Picture

RULES = (
    "A piece falls to the lowest empty cell of its column. Four in a line wins: in a row, in a "
    "column or on a diagonal."
)
CELL_SIZE = 40


def sensible_game(rng: Random, board: Board, moves: int) -> Iterator[Board]:
    """Yield the board after each of these safe moves. Stop early if no move is safe.

    The moves are random, but more often near the middle, as a person's are.
    """
    for _ in range(moves):
        cells = board.legal_moves()
        cells.sort(key=lambda cell: rng.random() * (2 + abs(cell[1] - board.columns // 2)))
        safe = (after for after in map(board.play, cells) if not after.winning_moves())
        if (following := next(safe, None)) is None:
            return
        yield (board := following)


def middle_games(rng: Random) -> Iterator[Board]:
    """Yield endless boards with 15 to 22 pieces and no full column. The last move may be bad."""
    while True:
        for board in list(sensible_game(rng, Board.classic(), 21))[13:]:
            cells = board.legal_moves()
            for after in map(board.play, rng.sample(cells, len(cells))):
                if after.grid[0].isspace():
                    # This removes the mark on the last move, which would be a hint.
                    yield after.with_turn(after.turn)


def random_direction(rng: Random) -> Direction:
    """Choose a direction. A line in a column is the easiest to see, so it is the rarest."""
    return rng.choices([DOWN, ACROSS, DOWN_RIGHT, DOWN_LEFT], [1, 2, 2, 2])[0]


def lines_made(board: Board, cell: Cell, letter: str) -> list[Line]:
    """List the lines that this letter would complete in a cell, even one in mid-air."""
    return lines_through(board.grid, cell, board.connect, letter)


def direction_of(line: Line) -> Direction:
    return line[1][0] - line[0][0], line[1][1] - line[0][1]


def describe_line(line: Line) -> str:
    """Say where a line is, with rows and columns counted from 1.

    >>> describe_line(((5, 1), (5, 2), (5, 3), (5, 4)))
    'four in row 6, from column 2 to column 5'
    """
    first, last = sorted([line[0], line[-1]], key=lambda cell: cell[::-1])
    if first[0] == last[0]:
        return f"four in row {first[0] + 1}, from column {first[1] + 1} to column {last[1] + 1}"
    if first[1] == last[1]:
        return f"four in that column, from row {first[0] + 1} to row {last[0] + 1}"
    return f"four on the diagonal from {cell_name(first)} to {cell_name(last)}"


def draw_moves(board: Board, moves: Sequence[Cell], cell_size: int = CELL_SIZE) -> Picture:
    """Draw the board after these moves, and number them if there are several."""
    for cell in moves:
        board = board.play(cell)
    notes = {cell: number for number, cell in enumerate(moves, start=1) if len(moves) > 1}
    return draw(board, notes=notes, cell_size=cell_size)
