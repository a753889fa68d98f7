"""Making moves on a `LinePosition`, undoing them, and scoring them for move ordering."""

from typing import Any

import numba
import numpy as np

from adjoin.computer.compiled.any_board.position import (
    CELL_BITS,
    CELL_MASK,
    NOWHERE,
    POSITION,
    LinePosition,
)
from adjoin.computer.compiled.runtime import Integers, jit

# Helpers allocate no memory and only compiled code calls them. Saying so shortens the compile.
HELPER_OPTIONS = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
jit_helper = jit(**HELPER_OPTIONS)

types: Any = numba
POSITION_TYPE = types.from_dtype(POSITION)
# Given its types, a helper is compiled once instead of for every kind of integer it is passed.
typed_helper = jit(types.void(POSITION_TYPE, types.int64, types.int64), **HELPER_OPTIONS)


def search_signature(state: np.dtype[Any], integers: int) -> object:
    """Return the numba signature of a search function.

    Its arguments are a position, a `state` record, the stop flag, and this number of integers.
    """
    records = POSITION_TYPE, types.from_dtype(state)
    return types.int64(*records, types.int64[::1], *[types.int64] * integers)


@jit_helper
def take_best(stack: Integers, first: int, last: int) -> int:
    """Swap the best move in `stack[first:last]` to index `first`, and return its cell.

    A move on the stack is `score << CELL_BITS | cell`.
    """
    best = first
    for index in range(first + 1, last):
        if stack[index] > stack[best]:
            best = index
    stack[first], stack[best] = stack[best], stack[first]
    return int(stack[first] & CELL_MASK)


@jit_helper
def is_open(position: LinePosition, line: int, player: int) -> bool:
    """Return whether the player could still complete the line."""
    is_own = (position.owner[line] == player) | (position.missing[line] == position.connect)
    return bool(is_own & (position.blockers[line] == 0))


@typed_helper
def _set_slot(position: LinePosition, cell: int, slot: int) -> None:
    """Set a cell's index in the legal moves, or NOWHERE, and update the counts of wins."""
    position.slot[cell] = slot
    change = -1 if slot == NOWHERE else 1
    for player in range(position.players):
        if position.threats[cell, player]:
            position.wins[player] += change
            position.winning_cell[player] ^= cell


@typed_helper
def _count_threat(position: LinePosition, line: int, change: int) -> None:
    """Count a line as a threat when it lacks one piece (`change` 1), or undo that (-1)."""
    cell = position.gap_key[line] & CELL_MASK
    player = position.owner[line]
    before = position.threats[cell, player]
    position.threats[cell, player] = before + change
    if (before == 0 or before + change == 0) and position.slot[cell] != NOWHERE:
        position.wins[player] += change
        position.winning_cell[player] ^= cell


@jit_helper
def play(position: LinePosition, cell: int, player: int) -> int:
    """Put the player's piece on the cell. Return the cell's slot, which `undo` needs."""
    slot: int = position.slot[cell]
    above = position.above[cell]
    if above == NOWHERE:
        position.move_count -= 1
        position.moves[slot] = position.moves[position.move_count]
        position.slot[position.moves[slot]] = slot
    else:
        position.moves[slot] = above
        _set_slot(position, above, slot)
    _set_slot(position, cell, NOWHERE)

    key = position.key[cell]
    position.empty[cell] = False
    position.empty_count -= 1
    position.empty_key ^= key
    for index in range(position.lines_start[cell], position.lines_start[cell + 1]):
        line = position.cell_lines[index]
        missing = position.missing[line]
        owner = player if missing == position.connect else position.owner[line]
        position.owner[line] = owner
        position.blockers[line] += owner != player
        position.missing[line] = missing - 1
        position.gap_key[line] ^= key
        if (missing == 2) & (position.blockers[line] == 0):
            _count_threat(position, line, 1)
    return slot


@jit_helper
def undo(position: LinePosition, cell: int, player: int, slot: int) -> None:
    """Take back the latest move. `slot` is what `play` returned for that move."""
    key = position.key[cell]
    position.empty[cell] = True
    position.empty_count += 1
    position.empty_key ^= key
    for index in range(position.lines_start[cell], position.lines_start[cell + 1]):
        line = position.cell_lines[index]
        if (position.missing[line] == 1) & (position.blockers[line] == 0):
            _count_threat(position, line, -1)
        position.blockers[line] -= position.owner[line] != player
        position.missing[line] += 1
        position.gap_key[line] ^= key

    if position.above[cell] != NOWHERE:
        _set_slot(position, position.above[cell], NOWHERE)
    else:
        if slot < position.move_count:
            displaced = position.moves[slot]
            position.moves[position.move_count] = displaced
            position.slot[displaced] = position.move_count
        position.move_count += 1
    position.moves[slot] = cell
    _set_slot(position, cell, slot)


# Below, `values[n]` is the value, to its owner, of a line that lacks n pieces.

# The values of threats that cannot be played yet, as multiples of `values[1]`.
ODD_THREAT, EVEN_THREAT, STACKED_THREATS = 7, 5, 10
MAX_THREAT_HEIGHT = 8


@jit_helper
def ordering_score(position: LinePosition, values: Integers, cell: int, player: int) -> int:
    """Score a move for move ordering, by the values of the open lines through its cell.

    Extending the player's own line has weight 4, blocking a line 3, and starting an empty line 7.
    """
    total = 0
    for index in range(position.lines_start[cell], position.lines_start[cell + 1]):
        line = position.cell_lines[index]
        missing = position.missing[line]
        weight = 7 if missing == position.connect else 3 + (position.owner[line] == player)
        total += values[missing - 1] * weight * (position.blockers[line] == 0)
    return total


@jit_helper
def list_moves(
    position: LinePosition, values: Integers, player: int, stack: Integers, first: int
) -> int:
    """Put each legal move and its score on the stack from `first` on. Return the end index."""
    for slot in range(position.move_count):
        cell = int(np.int64(position.moves[slot]))
        stack[first + slot] = ordering_score(position, values, cell, player) << CELL_BITS | cell
    return int(first + position.move_count)


@jit_helper
def threat_parity_score(position: LinePosition, mover: int) -> int:
    """Return how much the threats that are not yet playable favour the mover.

    This is for two players and gravity. Nobody wants to play just below a threat, so the other
    columns fill up first, and the number of empty cells decides who gets the threat's cell. A
    threat whose owner will get its cell ends the game, and so do two threats on top of each other.
    Threats above those are ignored.
    """
    total = 0
    for slot in range(position.move_count):
        cell = position.above[position.moves[slot]]
        for _ in range(MAX_THREAT_HEIGHT):
            if cell == NOWHERE:
                break
            receiver = (mover + position.empty_count - position.headroom[cell]) % 2
            sign = 1 if receiver == mover else -1
            above = position.above[cell]
            if position.threats[cell, receiver]:
                total += sign * (EVEN_THREAT if position.headroom[cell] % 2 else ODD_THREAT)
                if above != NOWHERE and position.threats[above, receiver]:
                    total += sign * STACKED_THREATS
                break
            other = 1 - receiver
            if (
                position.threats[cell, other]
                and above != NOWHERE
                and position.threats[above, other]
            ):
                total -= sign * STACKED_THREATS
                break
            cell = above
    return total
