"""The learnt evaluation function for the classic board, computed as fast as plain Python can.

It agrees with `LearntPlayer.estimate` and is several times faster: `sum` and `map` do its loops.
A position is one integer, with a byte for the pattern of each of the 69 lines. A table turns each
pattern into a long integer, so that a single sum adds up the lines' weights and the potential of
every cell. A column's features depend only on its twelve bytes of that sum, so they are cached.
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
from adjoin.computer.learning.learnt import WEIGHT_SCALE, LearntPlayer, restore
from adjoin.computer.solver.values import count_empties, opponent_of

ESTIMATE_FILE = Path(__file__).with_name("classic.learnt")
ROWS, COLUMNS, CELLS, LINES = 6, 7, 42, 69

# A cell has a byte for each seat. Lines that lack two pieces count in its lower half, and lines
# that lack one in its upper. The sum of the weights is in the bits above the cells' bytes.
LINE_POTENTIAL, TAKEN = {2: 1, 1: 16}, 255
GRADES = bytes(TAKEN if byte == TAKEN else 3 if byte >= 16 else min(byte, 2) for byte in range(256))
CELL_BITS = 16 * CELLS
ALL_CELLS = (1 << CELL_BITS) - 1
split_into_columns = struct.Struct(f"{2 * ROWS}s" * COLUMNS).unpack

# The kinds of move that a column can offer the player to move.
USELESS, SAFE, BLOCK, FAILING_BLOCK, WIN = range(5)
# The counts for tempo and parity, three bits each, packed so that one sum adds all the columns.
SAFE_MOVE, THREATENING, FORKING, OWN_SAFE, OWN_FORKING, FIRST_THREAT = (8**n for n in range(6))

#: A column's total weight, its counts, the kind of its move, and what that adds to the position.
Column = tuple[float, int, int, int]


class FastEvaluator:
    """A fast version of a learnt player's evaluation function, for the classic board.

    Seat 0 is the player who moves when the number of empty cells is even.
    """

    def __init__(self, learnt: LearntPlayer) -> None:
        shape = self._shape = shape_of(learnt.board)
        self._weights = learnt.weights[: shape.weight_count], learnt.weights[shape.weight_count :]
        cells_of = [[0] * 4 for _ in range(LINES)]
        self._unit = [0] * CELLS  # What a position gains when a cell's digit goes up by one.
        for cell in range(CELLS):
            for index in range(shape.lines_start[cell], shape.lines_start[cell + 1]):
                line, value = shape.cell_lines[index], shape.place_value[index]
                cells_of[line][value.bit_length() // 2] = cell
                self._unit[cell] += value << 8 * line
        potentials = [self._line_potentials(line, cells) for line, cells in enumerate(cells_of)]
        self._lines = [
            list(map(partial(_add_weights, weights), potentials, shape.line_table))
            for weights in self._weights
        ]
        self._columns = [
            [lru_cache(2**13)(partial(self._column, seat, column)) for column in range(COLUMNS)]
            for seat in range(2)
        ]
        self._cached_weigh_counts = lru_cache(2**14)(self._weigh_counts)

    def position(self, board: Board) -> int:
        """Encode a classic board as one integer, with a byte for the pattern of each line."""
        seats = board.turn + opponent_of(board)
        players = seats[::-1] if count_empties(board) % 2 else seats
        seated = Board.from_rows(board.grid, gravity=True, players=players)
        contents = position_of(seated, self._shape).contents
        return sum(digit * unit for digit, unit in zip(contents, self._unit, strict=True))

    def at(self, position: int, empties: int) -> tuple[float, list[int]]:
        """Evaluate an encoded position for the player who has just moved, and list the replies.

        A reply is the number that a move adds to `position`, and moves that lose at once are left
        out. With no replies the value is the game's result. If a block is forced, ignore it.
        """
        seat = 1 - empties % 2
        lines = sum(map(getitem, self._lines[seat], position.to_bytes(LINES, "little")))
        grades = (lines & ALL_CELLS).to_bytes(2 * CELLS, "little").translate(GRADES)
        total, counts, replies, blocks = (lines >> CELL_BITS) / WEIGHT_SCALE, 0, [], []
        for weight, count, kind, step in map(call, self._columns[seat], split_into_columns(grades)):
            total += weight
            counts += count
            if kind == SAFE:
                replies.append(step)
            elif kind == WIN:
                return -1, []
            elif kind:
                blocks += [step] * (1 if kind == BLOCK else 2)
        if blocks:
            return (0, blocks) if len(blocks) == 1 else (1, [])
        if not replies:
            return (1 if empties else 0), []
        total += self._cached_weigh_counts(seat, counts, empties)
        return total / math.sqrt(1 + total * total), replies

    def _line_potentials(self, line: int, cells: list[int]) -> list[int]:
        """Return what each pattern of a line adds to the cells' bytes.

        An occupied cell is marked as TAKEN by the first line through it.
        """
        shape, table = self._shape, []
        marks = [TAKEN if shape.cell_lines[shape.lines_start[c]] == line else 0 for c in cells]
        backwards = [(16 * cell, mark) for cell, mark in zip(cells, marks, strict=True)][::-1]
        for digits in product(range(4), repeat=4):
            x, o = digits.count(PIECE), digits.count(PIECE + 1)
            potential = 0 if x and o else LINE_POTENTIAL.get(4 - x - o, 0) << 8 * (o > 0)
            table.append(
                sum(
                    (mark if digit >= PIECE else potential) << shift
                    for digit, (shift, mark) in zip(digits, backwards, strict=True)
                )
            )
        return table

    def _column(self, seat: int, column: int, graded: bytes) -> Column:
        """Do the work of `write_cells` and `write_tempo` for one column, after `seat` has moved."""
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
        tempo, tactics = tempo_features(0, safe, threatening, forking, own_safe, own_forking)
        parity = sum(min(count, 2) * unit for count, unit in zip(firsts, POWERS_OF_3, strict=True))
        weights = self._weights[seat]
        return weights[tempo] + weights[tactics] + weights[parity_feature(parity, empties, CELLS)]


def _add_weights(weights: list[float], potentials: list[int], first: int) -> list[int]:
    """Put each pattern's weight above its cell bytes. The line's weights begin at `first`."""
    return [
        potential + (round(weights[index] * WEIGHT_SCALE) << CELL_BITS)
        for index, potential in enumerate(potentials, first)
    ]


@cache
def shipped_evaluator() -> FastEvaluator:
    """Return the evaluator for `classic.learnt`, which `tools/make_estimate.py` trained."""
    return FastEvaluator(restore(ESTIMATE_FILE.read_text(encoding="ascii"), "classic"))
