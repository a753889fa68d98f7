"""Making and taking back moves on a `Position`, touching only the lines through the cell."""

from typing import Any

import numba
import numpy as np

from adjoin.computer.fast.position import CELL_MASK, NOWHERE, POSITION, Position
from adjoin.computer.fast.runtime import Integers, jit

# Nothing here allocates, and only compiled code calls it. Saying so makes it compile sooner.
HELPER = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
helper = jit(**HELPER)

types: Any = numba
POSITION_TYPE = types.from_dtype(POSITION)
# Given its types, a helper is compiled once instead of for every kind of integer it is passed.
counter = jit(types.void(POSITION_TYPE, types.int64, types.int64), **HELPER)


def signature(workspace: np.dtype[Any], integers: int) -> object:
    """The types of a search: it takes a position, its own record, the stop flag and integers."""
    records = POSITION_TYPE, types.from_dtype(workspace)
    return types.int64(*records, types.int64[::1], *[types.int64] * integers)


@helper
def take_best(stack: Integers, first: int, last: int) -> int:
    """Of some moves, each stored below its score, swap the best to the front; return its cell."""
    best = first
    for index in range(first + 1, last):
        if stack[index] > stack[best]:
            best = index
    stack[first], stack[best] = stack[best], stack[first]
    return int(stack[first] & CELL_MASK)


@helper
def is_open(position: Position, line: int, player: int) -> bool:
    """Whether the player could still complete the line."""
    theirs = (position.owner[line] == player) | (position.missing[line] == position.connect)
    return bool(theirs & (position.rivals[line] == 0))


@counter
def _set_slot(position: Position, cell: int, slot: int) -> None:
    """Make the cell a legal move, or with NOWHERE an illegal one, and recount the wins."""
    position.slot[cell] = slot
    change = -1 if slot == NOWHERE else 1
    for player in range(position.players):
        if position.threats[cell, player]:
            position.wins[player] += change
            position.winning_cell[player] ^= cell


@counter
def _count_threat(position: Position, line: int, change: int) -> None:
    """Note that the line has come to lack just one piece (+1) or lacks more again (-1)."""
    cell = position.gaps[line] & CELL_MASK
    player = position.owner[line]
    before = position.threats[cell, player]
    position.threats[cell, player] = before + change
    if (before == 0 or before + change == 0) and position.slot[cell] != NOWHERE:
        position.wins[player] += change
        position.winning_cell[player] ^= cell


@helper
def play(position: Position, cell: int, player: int) -> int:
    """Put the player's piece on the cell. Returns the cell's slot, which `undo` needs."""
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
    for index in range(position.first_crossing[cell], position.first_crossing[cell + 1]):
        line = position.crossings[index]
        missing = position.missing[line]
        owner = player if missing == position.connect else position.owner[line]
        position.owner[line] = owner
        position.rivals[line] += owner != player
        position.missing[line] = missing - 1
        position.gaps[line] ^= key
        if (missing == 2) & (position.rivals[line] == 0):
            _count_threat(position, line, 1)
    return slot


@helper
def undo(position: Position, cell: int, player: int, slot: int) -> None:
    """Take back the latest move."""
    key = position.key[cell]
    position.empty[cell] = True
    position.empty_count += 1
    position.empty_key ^= key
    for index in range(position.first_crossing[cell], position.first_crossing[cell + 1]):
        line = position.crossings[index]
        if (position.missing[line] == 1) & (position.rivals[line] == 0):
            _count_threat(position, line, -1)
        position.rivals[line] -= position.owner[line] != player
        position.missing[line] += 1
        position.gaps[line] ^= key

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
