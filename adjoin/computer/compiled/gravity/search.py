"""Null-window negamax on bitboards: can the player to move score at least `target`?

Scores are defined in `solver/values.py`: 0 for a draw, and more for an earlier win. The result is
a lower bound on the true score if it is at least `target`, and otherwise an upper bound.
"""

from __future__ import annotations

import numba

from adjoin.computer.compiled.gravity import patterns, table
from adjoin.computer.compiled.gravity.context import BUSY_SLOTS, CONTEXT, Context
from adjoin.computer.compiled.gravity.simd import (
    LANES,
    Vector,
    any_lane,
    broadcast,
    count_bits,
    lane,
    lane_numbers,
    load,
    max_lane,
    pointer,
    where,
)
from adjoin.computer.compiled.runtime import inlined, jit

STOPPED = 1000
WORST = -table.UNBOUNDED
# With less depth than this, a position is solved before a second thread could help.
MIN_SHARED_DEPTH = 14
# Added to the rank of every move, and subtracted again to defer a move until last.
NOT_DEFERRED = 1 << 20

_RECORD, _INTEGER = numba.from_dtype(CONTEXT), numba.int64


@inlined
def _depth_needed(empties: int, target: int) -> int:
    """Return how many moves deep, give or take one, a search for this target has to go."""
    return empties - 2 * (target - 1 if target > 0 else -target)


@inlined
def _moves_in_lanes(moves: int, group: int, context: Context) -> Vector:
    """Put the moves in a group of eight columns into lanes, centre first. 0 means no move."""
    return load(context.centre_first.ctypes.data, group) & moves


@inlined
def _claim(hashed: int, context: Context) -> bool:
    """Mark a position as being searched, and return whether it was marked already."""
    busy, slot = pointer(context.busy), hashed >> 40 & (BUSY_SLOTS - 1)
    taken: bool = busy[slot] == hashed
    busy[slot] = hashed
    return taken


@inlined
def _release(hashed: int, context: Context) -> None:
    pointer(context.busy)[hashed >> 40 & (BUSY_SLOTS - 1)] = 0


@jit(_INTEGER(_RECORD, *[_INTEGER] * 8), _nrt=False)
def _search(
    context: Context,
    mine: int,
    theirs: int,
    moves: int,
    my_threats: int,
    their_threats: int,
    hashed: int,
    empties: int,
    target: int,
) -> int:
    """Return a bound on the score of `mine`, who is to move, or STOPPED.

    That player must have no win in one, and at least one safe move, in `moves`.
    """
    if context.nodes >= context.node_limit or pointer(context.flag)[0]:
        return STOPPED
    nodes_before = context.nodes
    context.nodes += 1

    win_next_turn = (empties - 1) // 2
    depth = _depth_needed(empties, target)
    own_table = table.table_for(depth, context)
    their_table = table.table_for(depth - 1, context)
    entry = table.entry_of(hashed, own_table)
    lower = max(table.lower_bound(entry), -max(empties // 2 - 1, 0))
    upper = min(table.upper_bound(entry), win_next_turn)
    if lower >= target:
        return lower
    if upper < target:
        return upper

    shared = context.busy != 0 and depth >= MIN_SHARED_DEPTH
    best, group = WORST, 0
    while moves != 0 and best < target:
        # Make every move at once, each in its own lane.
        move = _moves_in_lanes(moves, group, context)
        moves &= context.later_groups[group]
        group += 1
        after = mine | move
        filled = after | theirs
        hashes = where(move, table.hash_of(broadcast(theirs), filled, depth - 1, context), 0)
        if depth - 1 >= table.LARGE_TABLE_DEPTH:
            table.prefetch_buckets(hashes, their_table)
        threats = patterns.threats_of(after, filled, context)
        replies = patterns.safe_moves(filled, threats, context)

        # A move that leaves the opponent no safe reply wins next turn. No other move does.
        if any_lane(where(replies, 0, move)):
            best = win_next_turn
            break
        if target == win_next_turn:
            best = target - 1
            continue

        # Claimeven or the table may show, without a search, that a move reaches the target.
        at_least = patterns.claimeven_bound(after, theirs, threats, empties - 1, target, context)
        at_least = where(move, at_least, WORST)
        if any_lane(at_least >= target):
            best = max_lane(at_least)
            break
        order = patterns.ordering_score(
            move, threats, my_threats, their_threats & ~move, filled, empties - 1, context
        )
        entries = table.entries_of(hashes, their_table)
        at_least = where(move, -table.upper_bound(entries), WORST)
        if any_lane(at_least >= target):
            best = max_lane(at_least)
            break
        at_most = where(move, -table.lower_bound(entries), WORST)
        best = max(best, max_lane(where(at_most < target, at_most, WORST)))

        # Search the remaining moves, best first. The lowest bits of a rank identify its lane.
        ranks = NOT_DEFERRED + order * LANES + (LANES - 1 - lane_numbers())
        ranks = where(at_most < target, 0, ranks)
        may_defer = False  # The first move is often enough, so every thread works on that one.
        while best < target and any_lane(ranks):
            rank = max_lane(ranks)
            chosen = LANES - 1 - rank % LANES
            child = lane(hashes, chosen)
            if shared and _claim(child, context) and may_defer and rank >= NOT_DEFERRED:
                ranks = where(ranks == rank, ranks - NOT_DEFERRED + LANES, ranks)
                continue
            reply = _search(
                context,
                theirs,
                lane(after, chosen),
                lane(replies, chosen),
                their_threats & ~lane(move, chosen),
                lane(threats, chosen),
                child,
                empties - 1,
                1 - target,
            )
            if shared:
                _release(child, context)
            if reply == STOPPED:
                return STOPPED
            best = max(best, -reply)
            ranks = where(ranks == rank, 0, ranks)
            may_defer = True

    if best >= target:
        lower = best
    else:
        upper = best
    table.store(hashed, lower, upper, context.nodes - nodes_before, own_table)
    return best


@jit(_INTEGER(_RECORD, *[_INTEGER] * 3), _nrt=False)
def bound(context: Context, mine: int, theirs: int, target: int) -> int:
    """Return a bound on the score of the player to move, whose pieces are `mine`, or STOPPED."""
    filled = broadcast(mine | theirs)
    empties: int = lane(count_bits(context.cells & ~filled), 0)
    my_threats = patterns.threats_of(broadcast(mine), filled, context)
    if any_lane(my_threats & patterns.playable(filled, context)):
        return (empties + 1) // 2
    their_threats = patterns.threats_of(broadcast(theirs), filled, context)
    moves = lane(patterns.safe_moves(filled, their_threats, context), 0)
    if moves == 0:
        return -(empties // 2)
    depth = _depth_needed(empties, target)
    hashed = lane(table.hash_of(broadcast(mine), filled, depth, context), 0)
    return _search(
        context,
        mine,
        theirs,
        moves,
        lane(my_threats, 0),
        lane(their_threats, 0),
        hashed,
        empties,
        target,
    )
