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
from typing import NamedTuple

from adjoin.board import Board
from adjoin.grid import EMPTY, FORBIDDEN

WORD_BITS = 64


@dataclass(frozen=True)
class Layout:
    """The fixed rules of a bitboard: its size, the line length and the forbidden cells."""

    rows: int
    columns: int
    connect: int
    forbidden: int = 0

    @property
    def height(self) -> int:
        """The number of bits in a column, including its guard bit."""
        return self.rows + 1

    @property
    def spare_bits(self) -> int:
        """The number of bits of a 64-bit word that the board does not use."""
        return WORD_BITS - self.height * self.columns

    @cached_property
    def bottom(self) -> int:
        """A mask of the lowest bit of every column."""
        return sum(1 << column * self.height for column in range(self.columns))

    @cached_property
    def cells(self) -> int:
        """A mask of every cell that can hold a piece."""
        return ((self.bottom << self.rows) - self.bottom) & ~self.forbidden

    def column(self, column: int) -> int:
        """Return a mask of the cells in one column that can hold a piece."""
        return ((1 << self.rows) - 1 << column * self.height) & self.cells

    @cached_property
    def steps(self) -> tuple[int, ...]:
        """The distance in bits between a line's cells, for each direction in which a line fits."""
        tall, wide = self.rows >= self.connect, self.columns >= self.connect
        has_room = [tall, wide, tall and wide, tall and wide]
        steps = [1, self.height, self.height - 1, self.height + 1]
        return tuple(step for step, fits in zip(steps, has_room, strict=True) if fits)

    @cached_property
    def claimeven_cells(self) -> int:
        """A mask of the top cell of each column, and of every second cell from there down."""
        cells = [1 << bit for bit in range(WORD_BITS) if self.cells >> bit & 1]
        stacks = ([cell for cell in cells if cell & self.column(c)] for c in range(self.columns))
        return sum(sum(stack[::-2]) for stack in stacks)

    def mirrored(self, bits: int) -> int:
        """Return the bitboard with left and right swapped."""
        one_column = (1 << self.height) - 1
        result = 0
        for _ in range(self.columns):
            result = result << self.height | bits & one_column
            bits >>= self.height
        return result


class Bitboards(NamedTuple):
    """A two-player board as bits: `mine` for the player to move, `theirs` for the opponent."""

    layout: Layout
    mine: int
    theirs: int


# Sharing layouts between boards means that their masks are worked out only once.
_shared_layout = lru_cache(maxsize=16)(Layout)


@lru_cache(maxsize=256)
def bitboards_of(board: Board) -> Bitboards:
    """Convert a two-player board of any size to bitboards."""
    cells, width = "".join(board.grid), board.columns
    highest_bit_first = "".join(EMPTY + cells[column::width] for column in reversed(range(width)))
    zeros = dict.fromkeys(map(ord, EMPTY + FORBIDDEN + board.players), "0")

    def bits_of(character: str) -> int:
        return int(highest_bit_first.translate(zeros | {ord(character): "1"}), 2)

    layout = _shared_layout(board.rows, width, board.connect, bits_of(FORBIDDEN))
    return Bitboards(layout, bits_of(board.turn), bits_of(board.players.replace(board.turn, "")))


def fits(board: Board) -> bool:
    """Return whether the compiled bitboard search can solve this board.

    The board needs two players, gravity, no floating piece, room for a line, and at most 64 bits.
    """
    if not board.gravity or len(board.players) != 2 or (board.rows + 1) * board.columns > WORD_BITS:
        return False
    layout, mine, theirs = bitboards_of(board)
    # Adding 1 to a column carries through its stack, and leaves any piece that floats above it.
    filled = mine | theirs | layout.forbidden
    floating = (filled + layout.bottom) & (mine | theirs)
    return bool(layout.steps) and not floating
