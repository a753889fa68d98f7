"""Evaluation and move ordering for a board of any size, in plain Python.

Both count *open lines*: runs of `connect` cells that hold only one player's pieces and empty cells.
The lines are found with the bitboards of lesson 11, a whole direction at a time, which is fast even
on the largest board.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from random import Random

from adjoin.board import Board
from adjoin.computer.search.alphabeta import centre_first
from adjoin.computer.search.mcts import Points, final_points
from adjoin.grid import EMPTY, FORBIDDEN, Cell

MAX_LACKING = 4

#: Lines in one direction: the pieces that each lacks, the step between cells, their first cells.
Lines = tuple[int, int, int]


class OpenLines:
    """Finds a board's open lines. A cell is bit `row * width + column`, with a spare column."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._connect = board.connect
        self._width = board.columns + 1
        self._text = FORBIDDEN.join(board.grid).encode("ascii")[::-1]
        self._empty = self._bits_of(EMPTY)
        self._playable: int | None = None if board.gravity else self._empty

    def of(self, letter: str) -> list[Lines]:
        """Return the open lines that `letter` has begun, and that lack at most `MAX_LACKING`."""
        own, found = self._bits_of(letter), []
        counts = range(min(self._connect - 1, MAX_LACKING), 0, -1)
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
        """Yield a legal move once for each of `lines` through it that lacks `lacking` pieces."""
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
        """Return the legal moves that would complete one of these lines."""
        return sorted(set(self.moves_on(lines, lacking=1)))

    def _bits_of(self, content: str) -> int:
        return int(self._text.translate(_ones_for(content)), 2)


@cache
def _ones_for(content: str) -> bytes:
    """Make a translation table that turns `content` into "1" and every other byte into "0"."""
    return bytes(ord("1" if code == ord(content) else "0") for code in range(256))


def in_turn_order(board: Board) -> list[str]:
    """Return every player's letter, starting with the player to move."""
    first = board.players.index(board.turn)
    return [*board.players[first:], *board.players[:first]]


def urgent_moves(board: Board) -> list[Cell]:
    """Return the winning moves, or else the blocks of the next opponent with a threat, or []."""
    lines = OpenLines(board)
    for letter in in_turn_order(board):
        if cells := lines.completing(lines.of(letter)):
            return cells
    return []


def win_or_block(board: Board, rng: Random) -> Cell:
    """Choose at random among the winning moves, or else the blocks, or else all legal moves."""
    return rng.choice(urgent_moves(board) or board.legal_moves())


#: What an open line is worth, by the number of pieces that it lacks.
WORTH = {1: 64, 2: 16, 3: 4, 4: 1}
CLEAR_LEAD = 200  # A lead of this much gives an estimate of 0.5.


def strengths(board: Board) -> list[int]:
    """Return the total worth of each player's open lines, starting with the player to move."""
    lines = OpenLines(board)
    return [
        sum(WORTH[lacking] * starts.bit_count() for lacking, _, starts in lines.of(letter))
        for letter in in_turn_order(board)
    ]


def estimate(board: Board) -> float:
    """Estimate how well the player to move stands in a two-player game, between -1 and 1."""
    own, other = strengths(board)
    return (own - other) / (abs(own - other) + CLEAR_LEAD)


def shares(board: Board) -> Points:
    """Divide one point among the players, by how well each of them stands."""
    if board.is_over:
        return final_points(board)
    weights = [strength + CLEAR_LEAD for strength in strengths(board)]
    total = sum(weights)
    return {
        letter: weight / total for letter, weight in zip(in_turn_order(board), weights, strict=True)
    }


def promising_moves(board: Board, most: int = 8) -> list[Cell]:
    """Return up to `most` moves, best first: only wins or needed blocks, if there are any.

    >>> promising_moves(Board.classic("11223"))
    [(5, 3)]
    """
    lines = OpenLines(board)
    own, *rivals = map(lines.of, in_turn_order(board))
    if forced := lines.completing(own) or lines.completing(rivals[0]):
        return forced[:most]

    urgency: Counter[Cell] = Counter()
    for lacking, worth in WORTH.items():
        # Stopping one rival matters less, the more rivals there are.
        for cell in lines.moves_on(own, lacking):
            urgency[cell] += worth * len(rivals)
        for rival in rivals:
            for cell in lines.moves_on(rival, lacking):
                urgency[cell] += worth
        if len(urgency) >= 2 * most:
            break
    cells = [cell for cell, _ in urgency.most_common(most)]
    if len(cells) < most:
        cells += [cell for cell in centre_first(board)[:most] if cell not in urgency]
    return cells[:most]
