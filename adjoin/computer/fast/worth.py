"""What moves and threats are worth, for the searches that estimate.

`values[n]` is what a line that lacks n pieces is worth to its owner.
"""

import numpy as np

from adjoin.computer.fast.moves import helper
from adjoin.computer.fast.position import CELL_BITS, NOWHERE, Position
from adjoin.computer.fast.runtime import Integers

# What a threat that cannot be played yet is worth, in lines that lack one piece.
ODD_THREAT, EVEN_THREAT, STACKED_THREATS = 7, 5, 10
FURTHEST_THREAT = 8


@helper
def appeal(position: Position, values: Integers, cell: int, player: int) -> int:
    """How good a move looks. Building a line counts 4, spoiling one 3, and a fresh one is both."""
    total = 0
    for index in range(position.first_crossing[cell], position.first_crossing[cell + 1]):
        line = position.crossings[index]
        missing = position.missing[line]
        share = 7 if missing == position.connect else 3 + (position.owner[line] == player)
        total += values[missing - 1] * share * (position.rivals[line] == 0)
    return total


@helper
def list_moves(
    position: Position, values: Integers, player: int, stack: Integers, first: int
) -> int:
    """Put each legal move on the stack, below its appeal; return where they end."""
    for slot in range(position.move_count):
        cell = int(np.int64(position.moves[slot]))
        stack[first + slot] = appeal(position, values, cell, player) << CELL_BITS | cell
    return int(first + position.move_count)


@helper
def waiting_threats(position: Position, mover: int) -> int:
    """Under gravity, how far the threats in mid-air favour the mover, of two players.

    Nobody wants to play beneath a threat, so the other columns fill up first. Counting the empty
    cells then tells who will get the cell. A threat on a cell that is coming to its owner, or
    two on top of each other, will end the game, so nothing above them matters.
    """
    total = 0
    for slot in range(position.move_count):
        cell = position.above[position.moves[slot]]
        for _ in range(FURTHEST_THREAT):
            if cell == NOWHERE:
                break
            heir = (mover + position.empty_count - position.headroom[cell]) % 2
            sign = 1 if heir == mover else -1
            above = position.above[cell]
            if position.threats[cell, heir]:
                total += sign * (EVEN_THREAT if position.headroom[cell] % 2 else ODD_THREAT)
                if above != NOWHERE and position.threats[above, heir]:
                    total += sign * STACKED_THREATS
                break
            other = 1 - heir
            if (
                position.threats[cell, other]
                and above != NOWHERE
                and position.threats[above, other]
            ):
                total -= sign * STACKED_THREATS
                break
            cell = above
    return total
