"""The kit's own estimate for the classic board, worked out as fast as plain Python can.

It gives what `Learnt.estimate` does, several times sooner, by leaving the loops to `sum` and `map`.
A position is one integer, with a byte for the pattern of each of the 69 lines. A table turns each
pattern into a long integer, so that a single sum adds up the lines' weights and the promise of
every cell. What a column adds then depends only on its twelve bytes of that sum, and is remembered.
"""

import math
import struct
from functools import cache, lru_cache, partial
from itertools import product
from operator import call, getitem
from pathlib import Path

from adjoin.board import Board
from adjoin.computer.learning.features import (
    CELL_PAIRS,
    PIECE,
    PLAYABLE,
    POWERS_OF_3,
    parity_feature,
    position_of,
    shape_of,
    tempo_features,
)
from adjoin.computer.learning.learnt import STEPS, Learnt, restore
from adjoin.computer.solver.values import count_empties, opponent_of

ESTIMATE_FILE = Path(__file__).with_name("classic.learnt")
ROWS, COLUMNS, CELLS, LINES = 6, 7, 42, 69

# A cell has a byte for each seat. Lines that lack two pieces count in its lower half, and lines
# that lack one in its upper. Above the cells' bytes lies the sum of the weights.
CREDIT, TAKEN = {2: 1, 1: 16}, 255
GRADES = bytes(TAKEN if byte == TAKEN else 3 if byte >= 16 else min(byte, 2) for byte in range(256))
CELL_BITS = 16 * CELLS
ALL_CELLS = (1 << CELL_BITS) - 1
IN_COLUMNS = struct.Struct(f"{2 * ROWS}s" * COLUMNS).unpack

# What a move in a column is, for the player to move.
USELESS, SAFE, BLOCK, FAILING_BLOCK, WIN = range(5)
# The counts behind tempo and parity, three bits each, in a number that adds up over the columns.
SAFE_MOVE, THREATENING, FORKING, OWN_SAFE, OWN_FORKING, FIRST_THREAT = (8**n for n in range(6))

#: The weights of a column's cells, its counts, the kind of its move, and what that move adds.
Column = tuple[float, int, int, int]


class Glance:
    """A learnt player's estimate. x has seat 0, and moves when the empty cells are even."""

    def __init__(self, learnt: Learnt) -> None:
        shape = self._shape = shape_of(learnt.board)
        self._weights = learnt.weights[: shape.weights], learnt.weights[shape.weights :]
        cells_of = [[0] * 4 for _ in range(LINES)]
        self._unit = [0] * CELLS  # What a position gains when a cell's digit goes up by one.
        for cell in range(CELLS):
            for crossing in range(shape.first_crossing[cell], shape.first_crossing[cell + 1]):
                line, value = shape.line[crossing], shape.place_value[crossing]
                cells_of[line][value.bit_length() // 2] = cell
                self._unit[cell] += value << 8 * line
        promises = [self._promises(line, cells) for line, cells in enumerate(cells_of)]
        self._lines = [
            [
                [
                    each + (round(weights[at] * STEPS) << CELL_BITS)
                    for at, each in enumerate(own, first)
                ]
                for own, first in zip(promises, shape.line_table, strict=True)
            ]
            for weights in self._weights
        ]
        self._columns = [
            [lru_cache(2**13)(partial(self._column, seat, column)) for column in range(COLUMNS)]
            for seat in range(2)
        ]
        self._counted = lru_cache(2**14)(self._weigh_counts)

    def position(self, board: Board) -> int:
        """The integer for a classic board."""
        seats = board.turn + opponent_of(board)
        players = seats[::-1] if count_empties(board) % 2 else seats
        seated = Board.from_rows(board.grid, gravity=True, players=players)
        holds = position_of(seated, self._shape).holds
        return sum(digit * unit for digit, unit in zip(holds, self._unit, strict=True))

    def at(self, position: int, empties: int) -> tuple[float, list[int]]:
        """The estimate for the player who has just moved, and what each sensible reply adds.

        With no reply the estimate is the game's result. With a forced one it means nothing.
        """
        seat = 1 - empties % 2
        lines = sum(map(getitem, self._lines[seat], position.to_bytes(LINES, "little")))
        grades = (lines & ALL_CELLS).to_bytes(2 * CELLS, "little").translate(GRADES)
        total, counts, replies, urgent = (lines >> CELL_BITS) / STEPS, 0, [], []
        for weight, count, kind, step in map(call, self._columns[seat], IN_COLUMNS(grades)):
            total += weight
            counts += count
            if kind == SAFE:
                replies.append(step)
            elif kind == WIN:
                return -1, []
            elif kind:
                urgent += [step] * (1 if kind == BLOCK else 2)
        if urgent:
            return (0, urgent) if len(urgent) == 1 else (1, [])
        if not replies:
            return (1 if empties else 0), []
        total += self._counted(seat, counts, empties)
        return total / math.sqrt(1 + total * total), replies

    def _promises(self, line: int, cells: list[int]) -> list[int]:
        """What each pattern adds to the cells' bytes. A cell's first line marks it as taken."""
        shape, table = self._shape, []
        marks = [TAKEN * (shape.line[shape.first_crossing[cell]] == line) for cell in cells]
        backwards = [(16 * cell, mark) for cell, mark in zip(cells, marks, strict=True)][::-1]
        for digits in product(range(4), repeat=4):
            x, o = digits.count(PIECE), digits.count(PIECE + 1)
            credit = 0 if x and o else CREDIT.get(4 - x - o, 0) << 8 * (o > 0)
            table.append(
                sum(
                    (mark if digit >= PIECE else credit) << shift
                    for digit, (shift, mark) in zip(digits, backwards, strict=True)
                )
            )
        return table

    def _column(self, seat: int, column: int, graded: bytes) -> Column:
        """One column's part in `list_cells` and `list_tempo`, after a move by `seat`."""
        height, weights = graded.count(TAKEN), self._weights[seat]
        if height == ROWS:
            return 0, 0, USELESS, 0
        pairs = zip(graded[seat::2], graded[1 - seat :: 2], strict=True)
        grades = [4 * other + own for own, other in pairs] + [0]
        weight, counts, depth = 0.0, 0, 0
        for row in range(height, ROWS):
            here, upper, odd = grades[row], grades[row + 1], (ROWS - 1 - row) % 2
            if here or upper:
                weight += weights[CELL_PAIRS + (2 * depth + odd) * 256 + 16 * upper + here]
            if here:
                weight += weights[self._shape.cell_table[column * ROWS + row] + 16 * depth + here]
            threats = 2 * (here & 3 == 3) + (here >> 2 == 3)
            if threats and depth < 3:
                depth, counts = 3, FIRST_THREAT * 8 ** (3 * odd + threats - 1)
            depth += depth < 2

        (other, own), (other_above, own_above) = (divmod(grades[height + n], 4) for n in range(2))
        if own_above != 3:
            counts += SAFE_MOVE + THREATENING * (other >= 1) + FORKING * (other >= 2)
        if other_above != 3:
            counts += OWN_SAFE + OWN_FORKING * (own >= 2)
        kinds = (BLOCK, FAILING_BLOCK) if own == 3 else (SAFE, USELESS)
        cell = column * ROWS + height
        step = (PIECE + 1 - seat - PLAYABLE) * self._unit[cell]
        step += PLAYABLE * self._unit[cell + 1] if height + 1 < ROWS else 0
        return weight, counts, WIN if other == 3 else kinds[own_above == 3], step

    def _weigh_counts(self, seat: int, counts: int, empties: int) -> float:
        safe, threatening, forking, own_safe, own_forking, *firsts = (
            counts >> shift & 7 for shift in range(0, 33, 3)
        )
        tempo, chances = tempo_features(0, safe, threatening, forking, own_safe, own_forking)
        parity = sum(min(count, 2) * unit for count, unit in zip(firsts, POWERS_OF_3, strict=True))
        weights = self._weights[seat]
        return weights[tempo] + weights[chances] + weights[parity_feature(parity, empties, CELLS)]


@cache
def shipped_glance() -> Glance:
    """That of the player which `tools/make_estimate.py` trained."""
    return Glance(restore(ESTIMATE_FILE.read_text(encoding="ascii"), "classic"))
