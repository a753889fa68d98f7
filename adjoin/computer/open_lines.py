"""Open lines: stretches of `connect` cells that hold one player's pieces and empty cells only.

They are found with the bitboards of lesson 11, a whole direction at a time, which keeps even
the largest board quick in plain Python.
"""

from collections.abc import Iterable, Iterator
from functools import cache

from adjoin.board import Board
from adjoin.grid import EMPTY, FORBIDDEN, Cell

MOST_LACKING = 4

#: Lines in one direction: the pieces each lacks, the step between cells, their first cells.
Lines = tuple[int, int, int]


class OpenLines:
    """A board as integers: bit `row * width + column`, with a spare column between the rows."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._connect = board.connect
        self._width = board.columns + 1
        self._text = FORBIDDEN.join(board.grid).encode("ascii")[::-1]
        self._empty = self._holding(EMPTY)
        self._playable: int | None = None if board.gravity else self._empty

    def of(self, letter: str) -> list[Lines]:
        """The lines that `letter` has begun, and that lack at most `MOST_LACKING` pieces."""
        own, found = self._holding(letter), []
        counts = range(min(self._connect - 1, MOST_LACKING), 0, -1)
        for step in (1, self._width - 1, self._width, self._width + 1):
            lacking = [-1] + [0] * len(counts)  # -1 has every bit set.
            for shift in range(0, step * self._connect, step):
                filled, empty = own >> shift, self._empty >> shift
                for count in counts:
                    lacking[count] = (lacking[count] & filled) | (lacking[count - 1] & empty)
                lacking[0] &= filled
            found += [(count, step, lacking[count]) for count in counts if lacking[count]]
        return found

    def moves_on(self, lines: Iterable[Lines], lacking: int) -> Iterator[Cell]:
        """Each legal move, once for every line through it that lacks so many pieces."""
        if self._playable is None:
            moves = self._board.legal_moves()
            self._playable = sum(1 << (row * self._width + column) for row, column in moves)
        for count, step, starts in lines:
            if count != lacking:
                continue
            for shift in range(0, step * self._connect, step):
                found = (starts << shift) & self._playable
                while found:
                    index = found.bit_length() - 1
                    found ^= 1 << index
                    yield divmod(index, self._width)

    def completing(self, lines: Iterable[Lines]) -> list[Cell]:
        """The legal moves that would complete one of these lines."""
        return sorted(set(self.moves_on(lines, lacking=1)))

    def _holding(self, content: str) -> int:
        return int(self._text.translate(_ones_for(content)), 2)


@cache
def _ones_for(content: str) -> bytes:
    """A translation table that turns `content` into "1" and all else into "0"."""
    return bytes(ord("1" if code == ord(content) else "0") for code in range(256))
