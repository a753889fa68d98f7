"""Any board in the form that compiled code reads: counts for every line that can be completed.

Cells are numbered in reading order. A player's number, or *seat*, is their index in
`board.players`. A line is stored as its first cell and the step to the next cell:

    0  1  2  3      the top row is (0, 1), the left column is (0, 4),
    4  5  6  7      and the diagonals from the top corners are (0, 5) and (3, 3)
    8  9 10 11

A position is one numpy record, which numba passes as a single pointer. The record has room for the
largest board, but memory that is never touched costs nothing.
"""

import functools
import mmap
import sys
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from adjoin.board import Board
from adjoin.grid import EMPTY, FORBIDDEN, Cell

Record: TypeAlias = Any
LinePosition: TypeAlias = Record
Array: TypeAlias = NDArray[Any]

MAX_CELLS = 100 * 100
MAX_LINES = 4 * MAX_CELLS
MAX_CELL_LINES = 80 * MAX_CELLS  # Lines times their length, which peaks near connect 40.
MAX_PLAYERS = 26
NOWHERE = -1

# A cell's Zobrist key is random, except that its lowest bits are the cell's number. So the XOR of
# some keys identifies that set of cells, and the XOR of a single key also shows the cell's number.
CELL_BITS = 14
CELL_MASK = (1 << CELL_BITS) - 1
ZOBRIST_KEYS = np.random.default_rng(0).integers(1 << 62, size=MAX_CELLS) & ~CELL_MASK
ZOBRIST_KEYS |= np.arange(MAX_CELLS)

POSITION = np.dtype(
    [
        ("players", "i8"),
        ("connect", "i8"),
        ("gravity", "i8"),
        ("columns", "i8"),
        ("line_count", "i8"),
        ("empty_count", "i8"),
        ("empty_key", "i8"),  # the XOR of the empty cells' keys
        ("move_count", "i8"),
        ("moves", "u2", MAX_CELLS),  # the legal moves, in no order
        # For each player:
        ("wins", "i8", MAX_PLAYERS),  # how many legal moves would complete a line
        ("winning_cell", "i8", MAX_PLAYERS),  # their XOR: the move itself, if there is only one
        # For each cell:
        ("key", "i8", MAX_CELLS),
        ("empty", "u1", MAX_CELLS),
        ("slot", "i2", MAX_CELLS),  # its index in `moves`, or NOWHERE
        ("above", "i2", MAX_CELLS),  # the cell that becomes legal after it, or NOWHERE
        ("headroom", "u2", MAX_CELLS),  # under gravity, the empty cells from it to the top
        ("threats", "u1", (MAX_CELLS, MAX_PLAYERS)),  # the lines it completes for each player
        ("lines_start", "u4", MAX_CELLS + 1),  # where its lines begin in `cell_lines`
        ("cell_lines", "u2", MAX_CELL_LINES),  # the lines through each cell, cell after cell
        # For each line:
        ("start", "i8", MAX_LINES),
        ("step", "i8", MAX_LINES),
        ("missing", "u1", MAX_LINES),  # how many of its cells are empty
        ("gap_key", "i8", MAX_LINES),  # the XOR of those cells' keys
        ("owner", "u1", MAX_LINES),  # who played in it first, if anyone has
        ("blockers", "u1", MAX_LINES),  # how many of its pieces are not the owner's
    ],
    align=True,
)


def new_record(dtype: np.dtype[Any]) -> Record:
    """Make a record full of zeros, whose fields can be read as attributes.

    Its memory comes straight from the system, page by page as it is used. `np.zeros` may clear
    all the memory first, which takes longer than a short search.
    """
    private = mmap.ACCESS_DEFAULT if sys.platform == "win32" else mmap.ACCESS_COPY
    memory = mmap.mmap(-1, dtype.itemsize, access=private)
    return np.frombuffer(memory, dtype).view(np.recarray)[0]


def cell_number(board: Board, cell: Cell) -> int:
    """Return the cell's index in reading order."""
    return cell[0] * board.columns + cell[1]


def cell_at(board: Board, number: int) -> Cell:
    """Return the cell that has this index in reading order."""
    return divmod(int(number), board.columns)


def position_of(board: Board, max_lines: int = MAX_LINES) -> LinePosition:
    """Convert a board whose game is not over to a position record.

    Without gravity, keep only about `max_lines` lines, those nearest the pieces, and the moves on
    them. Leaving out lines changes the game, so exact searches must use the default.
    """
    position = new_record(POSITION)
    position.players = len(board.players)
    position.connect = board.connect
    position.gravity = board.gravity
    position.columns = board.columns
    letters = np.frombuffer("".join(board.grid).encode("ascii"), np.uint8)
    empty = letters == ord(EMPTY)
    lines, owners = _open_lines(board, letters)
    if len(owners) > max_lines and not board.gravity:
        kept = _most_active_lines(board, lines, empty, max_lines)
        lines, owners = lines[:, kept], owners[kept]
        empty &= np.bincount(lines.ravel(), minlength=len(empty)) > 0
    _set_cells(position, empty.reshape(board.rows, board.columns))
    _set_lines(position, lines, owners, empty)
    _set_threats(position)
    return position


def _open_lines(board: Board, letters: Array) -> tuple[Array, Array]:
    """Return the cells of each line that can still be completed, and the seat that began it."""
    lines = _windows(board.rows, board.columns, board.connect)
    held = letters.take(lines)
    highest = held.max(axis=0)  # A letter if the line holds one, since they sort after the rest.
    uniform = ((held == highest) | (held == ord(EMPTY))).all(axis=0)
    is_open = uniform & (highest != ord(FORBIDDEN))
    seats = np.zeros(128, np.uint8)
    seats[[ord(letter) for letter in board.players]] = range(len(board.players))
    return lines.compress(is_open, axis=1), seats[highest[is_open]]


@functools.lru_cache(maxsize=2)
def _windows(rows: int, columns: int, length: int) -> Array:
    """Return every straight run of `length` cells, as the columns of an array of cell numbers."""
    numbers = np.arange(rows * columns).reshape(rows, columns)
    down, across = max(0, rows - length + 1), max(0, columns - length + 1)
    runs = [
        starts.ravel() + step * np.arange(length)[:, None]
        for starts, step in (
            (numbers[:, :across], 1),
            (numbers[:down, :], columns),
            (numbers[:down, :across], columns + 1),
            (numbers[:down, length - 1 :], columns - 1),
        )
    ]
    return np.concatenate(runs, axis=1)


def _most_active_lines(board: Board, lines: Array, empty: Array, count: int) -> Array:
    """Return the indexes of about `count` lines: the fullest, and the lines that cross them.

    Of equal lines, the more central ones are chosen.
    """
    gaps = empty.take(lines)
    urgency = (8.0 ** -np.arange(len(lines) + 1)).take(gaps.sum(axis=0))
    activity = np.bincount(lines.ravel(), np.tile(urgency, len(lines)), len(empty)) * empty
    rows, columns = np.divmod(np.arange(len(empty)), board.columns)
    activity *= 1 - np.hypot(rows - board.rows // 2, columns - board.columns // 2) / 1000
    priority = activity.take(lines).max(axis=0) + board.connect * urgency
    return np.flatnonzero(priority >= np.partition(priority, -count)[-count])


def _set_cells(position: LinePosition, empty: Array) -> None:
    size = empty.size
    position.key[:size] = ZOBRIST_KEYS[:size]
    position.empty[:size] = empty.ravel()
    position.slot[:size] = position.above[:size] = NOWHERE
    moves = np.flatnonzero(empty)
    position.empty_count = len(moves)
    position.empty_key = np.bitwise_xor.reduce(ZOBRIST_KEYS[moves])
    if position.gravity:
        position.headroom[:size] = empty.cumsum(axis=0).ravel()
        columns, rows = np.nonzero(empty.T)
        downward = rows * position.columns + columns
        stacked = columns[1:] == columns[:-1]
        position.above[downward[1:][stacked]] = downward[:-1][stacked]
        moves = downward[np.append(~stacked, True)]
    position.move_count = len(moves)
    position.moves[: len(moves)] = moves
    position.slot[moves] = np.arange(len(moves))


def _set_lines(position: LinePosition, lines: Array, owners: Array, empty: Array) -> None:
    count = position.line_count = len(owners)
    gaps = empty.take(lines)
    missing = gaps.sum(axis=0)
    position.start[:count] = lines[0]
    position.step[:count] = lines[1] - lines[0]
    position.missing[:count] = missing
    position.gap_key[:count] = np.bitwise_xor.reduce(
        (ZOBRIST_KEYS[: len(empty)] * empty).take(lines)
    )
    position.owner[:count] = owners

    crossed = lines[gaps].astype(np.uint16)
    by_cell = np.argsort(crossed, kind="stable")
    position.cell_lines[: len(crossed)] = np.nonzero(gaps)[1].take(by_cell)
    position.lines_start[1 : len(empty) + 1] = np.bincount(crossed, None, len(empty)).cumsum()


def _set_threats(position: LinePosition) -> None:
    lines = np.flatnonzero(position.missing[: position.line_count] == 1)
    np.add.at(position.threats, (position.gap_key[lines] & CELL_MASK, position.owner[lines]), 1)
    moves = position.moves[: position.move_count]
    for seat in range(position.players):
        winning_moves = moves.compress(position.threats[moves, seat])
        position.wins[seat] = len(winning_moves)
        position.winning_cell[seat] = np.bitwise_xor.reduce(winning_moves)
