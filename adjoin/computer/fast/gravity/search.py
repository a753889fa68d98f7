"""Negamax that answers one question: can the player to move score at least `target`?

Scores are those of `adjoin.computer.scores`: 0 for a draw, and more for an earlier win. The answer
is a bound. If it reaches the target, the true score is at least that; if not, at most that.
"""

from __future__ import annotations

import numba

from adjoin.computer.fast.gravity import patterns, table
from adjoin.computer.fast.gravity.context import BUSY_SLOTS, CONTEXT, Context
from adjoin.computer.fast.gravity.lanes import (
    WIDTH,
    Lanes,
    any_lane,
    count_bits,
    lane,
    lane_numbers,
    largest,
    load,
    pointer,
    spread,
    where,
)
from adjoin.computer.fast.runtime import inlined, jit

STOPPED = 1000
WORST = -table.UNBOUNDED
# Nearer the end than this, a position is solved before another thread could be of help.
SHARE_FROM = 16
POSTPONED = 1 << 20

_RECORD, _INTEGER = numba.from_dtype(CONTEXT), numba.int64


@inlined
def _columns(first: int, context: Context) -> Lanes:
    """The cells of eight columns, one column in each lane, from the centre outwards."""
    return load(context.centre_first.ctypes.data, first // WIDTH)


@inlined
def _busy_slot(code: int) -> int:
    return code >> 40 & (BUSY_SLOTS - 1)


@jit(_INTEGER(_RECORD, *[_INTEGER] * 8), _nrt=False)
def _search(
    context: Context,
    mine: int,
    theirs: int,
    moves: int,
    my_threats: int,
    their_threats: int,
    code: int,
    empties: int,
    target: int,
) -> int:
    """A bound on my score, or STOPPED. I cannot win at once, and have some safe `moves`."""
    if context.nodes >= context.node_limit or pointer(context.flag)[0]:
        return STOPPED
    nodes_before = context.nodes
    context.nodes += 1

    win_next_turn = (empties - 1) // 2
    entry = table.entry_of(code, context)
    lower = max(table.lower_bound(entry), -max(empties // 2 - 1, 0))
    upper = min(table.upper_bound(entry), win_next_turn)
    if lower >= target:
        return lower
    if upper < target:
        return upper

    shared = context.busy != 0 and empties >= SHARE_FROM
    best = WORST
    for first in range(0, context.columns, WIDTH):
        # Make every move at once, each in its own lane. A lane without a move holds 0.
        move = _columns(first, context) & moves
        after = mine | move
        filled = after | theirs
        codes = where(move, table.code_of(spread(theirs), filled, empties - 1, context), 0)
        table.fetch_early(codes, context)
        threats = patterns.threats_of(after, filled, context)
        replies = patterns.safe_moves(filled, threats, context)

        # Perhaps one of them is good enough on sight, or is known from the table.
        sure = patterns.follow_up_score(
            after, spread(theirs), threats, empties - 1, target, context
        )
        sure = where(move, where(replies, sure, win_next_turn), WORST)
        if any_lane(sure >= target):
            best = largest(sure)
            break
        if win_next_turn > 0 and target == win_next_turn:
            best = target - 1
            continue
        promise = patterns.promise(
            move, threats, my_threats, spread(their_threats) & ~move, filled, empties - 1, context
        )
        entries = table.entries_of(codes, context)
        sure = where(move, -table.upper_bound(entries), WORST)
        if any_lane(sure >= target):
            best = largest(sure)
            break
        at_most = where(move, -table.lower_bound(entries), WORST)
        best = max(best, largest(where(at_most < target, at_most, WORST)))

        # Search the others, the most promising first. A rank ends in the number of its lane.
        ranks = where(
            at_most < target, 0, POSTPONED + promise * WIDTH + (WIDTH - 1 - lane_numbers())
        )
        eldest = True
        while best < target and any_lane(ranks):
            rank = largest(ranks)
            chosen = WIDTH - 1 - rank % WIDTH
            child = lane(codes, chosen)
            if shared:
                busy, slot = pointer(context.busy), _busy_slot(child)
                if busy[slot] == child and rank >= POSTPONED and not eldest:
                    ranks = where(ranks == rank, ranks - POSTPONED + WIDTH, ranks)
                    continue
                busy[slot] = child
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
                pointer(context.busy)[_busy_slot(child)] = 0
            if reply == STOPPED:
                return STOPPED
            best = max(best, -reply)
            ranks = where(ranks == rank, 0, ranks)
            eldest = False
        if best >= target:
            break

    if best >= target:
        lower = best
    else:
        upper = best
    table.store(code, lower, upper, context.nodes - nodes_before, context)
    return best


@jit(_INTEGER(_RECORD, *[_INTEGER] * 3), _nrt=False)
def bound(context: Context, mine: int, theirs: int, target: int) -> int:
    """A bound on the score of the player with the pieces `mine`, who is to move, or STOPPED."""
    filled = spread(mine | theirs)
    empties: int = lane(count_bits(context.cells & ~filled), 0)
    my_threats = patterns.threats_of(spread(mine), filled, context)
    if any_lane(my_threats & patterns.playable(filled, context)):
        return (empties + 1) // 2
    their_threats = patterns.threats_of(spread(theirs), filled, context)
    moves = lane(patterns.safe_moves(filled, their_threats, context), 0)
    if moves == 0:
        return -(empties // 2)
    code = lane(table.code_of(spread(mine), filled, empties, context), 0)
    return _search(
        context,
        mine,
        theirs,
        moves,
        lane(my_threats, 0),
        lane(their_threats, 0),
        code,
        empties,
        target,
    )


@jit(numba.void(_RECORD, _RECORD), _nrt=False)
def move_entries(old: Context, new: Context) -> None:
    """Copy what one context's table knows into the larger table of another."""
    for place in range(2 << old.bucket_bits):
        entry = pointer(old.table)[place]
        if entry != 0:
            table.copy_entry(entry, place // 2, old, new)
