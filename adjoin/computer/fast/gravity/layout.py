"""How a board with gravity is laid out in the bits of one integer. Needs only plain Python.

Each column takes one bit a row, from the bottom up, and one guard bit that is never a cell.
The guards keep a line from running out of one column into the next. For 3 rows and 4 columns:

    3   7  11  15    guards
    2   6  10  14
    1   5   9  13
    0   4   8  12
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, lru_cache

from adjoin.board import Board
from adjoin.grid import EMPTY, FORBIDDEN

WORD_BITS = 64


@dataclass(frozen=True)
class Layout:
    """What stays the same all through a game: the size, the line length, the forbidden bits."""

    rows: int
    columns: int
    connect: int
    forbidden: int = 0

    @property
    def height(self) -> int:
        """The bits that a column takes."""
        return self.rows + 1

    @cached_property
    def bottom(self) -> int:
        """The lowest bit of every column."""
        return sum(1 << column * self.height for column in range(self.columns))

    @cached_property
    def cells(self) -> int:
        """Every cell that can hold a piece."""
        return ((self.bottom << self.rows) - self.bottom) & ~self.forbidden

    def column(self, column: int) -> int:
        """The cells of one column."""
        return ((1 << self.rows) - 1 << column * self.height) & self.cells

    @cached_property
    def steps(self) -> tuple[int, ...]:
        """The bits from one cell of a line to the next, for each direction with room for one."""
        tall, wide = self.rows >= self.connect, self.columns >= self.connect
        room = [tall, wide, tall and wide, tall and wide]
        steps = [1, self.height, self.height - 1, self.height + 1]
        return tuple(step for step, fits in zip(steps, room, strict=True) if fits)

    @cached_property
    def follower_cells(self) -> int:
        """The top cell of each column, and every second cell from there down."""
        cells = [1 << bit for bit in range(WORD_BITS) if self.cells >> bit & 1]
        stacks = ([cell for cell in cells if cell & self.column(c)] for c in range(self.columns))
        return sum(sum(stack[::-2]) for stack in stacks)

    def mirrored(self, bits: int) -> int:
        """The bits with left and right swapped."""
        one_column = (1 << self.height) - 1
        result = 0
        for _ in range(self.columns):
            result = result << self.height | bits & one_column
            bits >>= self.height
        return result


def bits_of(board: Board, character: str) -> int:
    """The cells of the board that hold this character."""
    columns = ("." + "".join(column) for column in zip(*board.grid, strict=True))
    highest_first = "".join(reversed(list(columns)))
    return int("".join("1" if found == character else "0" for found in highest_first), 2)


def has_floating_piece(board: Board) -> bool:
    """Whether some piece has an empty cell below it."""
    columns = ("".join(column).replace(FORBIDDEN, "") for column in zip(*board.grid, strict=True))
    return any(EMPTY in column.lstrip(EMPTY) for column in columns)


def fits(board: Board) -> bool:
    """Whether the bitboard search can take this board."""
    return (
        board.gravity
        and len(board.players) == 2
        and (board.rows + 1) * board.columns <= WORD_BITS
        and board.connect <= max(board.rows, board.columns)
        and not has_floating_piece(board)
    )


# Sharing layouts between boards means that their masks are worked out only once.
_shared_layout = lru_cache(maxsize=16)(Layout)


def layout_of(board: Board) -> Layout:
    """The layout of a board that `fits`."""
    return _shared_layout(board.rows, board.columns, board.connect, bits_of(board, FORBIDDEN))


def pieces_of(board: Board) -> tuple[int, int]:
    """The pieces of the player to move, and those of the other player."""
    other = next(letter for letter in board.players if letter != board.turn)
    return bits_of(board, board.turn), bits_of(board, other)
