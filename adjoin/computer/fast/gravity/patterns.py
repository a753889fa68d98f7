"""What can be seen in a position without searching. Each function looks at eight at once.

A *threat* is an empty cell that would complete a line. `filled` is the pieces of both players.
"""

from __future__ import annotations

from adjoin.computer.fast.gravity.context import DIRECTIONS, Context
from adjoin.computer.fast.gravity.lanes import Lanes, any_lane, count_bits, load, spread, where
from adjoin.computer.fast.runtime import inlined

NO_PROMISE = -63


@inlined
def _line_starts(pieces: Lanes, connect: int, context: Context) -> Lanes:
    starts = spread(0)
    for direction in range(DIRECTIONS):
        step = load(context.steps.ctypes.data, direction)
        run = pieces
        for _ in range(1, connect):
            run = pieces & run >> step
        starts |= run
    return starts


@inlined
def line_starts(pieces: Lanes, context: Context) -> Lanes:
    """The first cell of every line among the pieces."""
    # Both branches do the same, but the compiler unrolls the loops when it knows the length.
    if context.connect == 4:
        return _line_starts(pieces, 4, context)
    return _line_starts(pieces, context.connect, context)


@inlined
def _near_lines(pieces: Lanes, connect: int, context: Context) -> Lanes:
    cells = spread(0)
    for direction in range(DIRECTIONS):
        step = load(context.steps.ctypes.data, direction)
        further, none_missing, one_missing = pieces, pieces, spread(-1)
        for _ in range(1, connect):
            further >>= step
            one_missing = one_missing & further | none_missing
            none_missing &= further
        for _ in range(connect):
            cells |= one_missing
            one_missing <<= step
    return cells


@inlined
def threats_of(pieces: Lanes, filled: Lanes, context: Context) -> Lanes:
    """The empty cells of the lines that lack just one piece."""
    empty = context.cells & ~filled
    if context.connect == 4:
        return _near_lines(pieces, 4, context) & empty
    return _near_lines(pieces, context.connect, context) & empty


@inlined
def next_bits(filled: Lanes, context: Context) -> Lanes:
    """The lowest empty cell of each column, or its guard: adding 1 carries past all below."""
    return ((filled | context.forbidden) + context.bottom) & ~context.forbidden


@inlined
def playable(filled: Lanes, context: Context) -> Lanes:
    """The cells where a piece can land."""
    return next_bits(filled, context) & context.cells


@inlined
def above(cells: Lanes, context: Context) -> Lanes:
    """The cells that are higher than one of these in the same column."""
    stops = cells | context.bottom << context.rows
    return ~(stops ^ (stops - context.bottom)) & context.cells


@inlined
def columns_of(cells: Lanes, context: Context) -> Lanes:
    """The whole of every column that holds one of these cells."""
    guards = context.bottom << context.rows
    reached = (cells + (guards - context.bottom)) & guards
    return reached - (reached >> context.rows)


@inlined
def safe_moves(filled: Lanes, enemy_threats: Lanes, context: Context) -> Lanes:
    """The moves after which the enemy cannot win at once."""
    moves = playable(filled, context)
    uncovered = playable(filled | moves, context)
    forced = moves & enemy_threats
    two_forced = forced & (forced - 1)
    moves = where(two_forced, 0, where(forced, forced, moves))
    return moves & ~columns_of(uncovered & enemy_threats, context)


@inlined
def follow_up_score(
    mine: Lanes, theirs: int, threats: Lanes, empties: int, target: int, context: Context
) -> Lanes:
    """A score that I, having just moved, can be sure of by merely answering their moves.

    If I always play on top of their piece, I get the top cell of each column and every second
    cell below it (Victor Allis's *claimeven*). Where such a cell can be played right now they may
    take it, and I answer by taking another like it. That shares out the whole board in advance.
    If their share holds no line, I cannot lose; and if mine does, I win.
    """
    empty = context.cells & ~(mine | theirs)
    later = empty & ~playable(mine | theirs, context)
    my_share = later & context.follower_cells
    if empties % 2 == 1:
        # One cell has no partner, so I would run out of answers. A threat on one of the other
        # cells saves me: I take the opposite cells in its column, and win before that is full.
        saving = threats & later & ~my_share
        swapped = later & columns_of(saving & -saving, context)
        my_share = where(saving, my_share ^ swapped, 0)
    never_played = above(threats & my_share, context)
    unbeaten = line_starts(theirs | empty & ~my_share & ~never_played, context) == 0
    score = spread(0)
    if target > 0 and any_lane(unbeaten):
        my_lines = line_starts(mine | my_share, context)
        score = where(my_lines, (count_bits(never_played) >> 1) + 1, 0)
    return where(unbeaten, score, NO_PROMISE)


@inlined
def promise(
    move: Lanes,
    threats: Lanes,
    old_threats: int,
    enemy_threats: Lanes,
    filled: Lanes,
    empties: int,
    context: Context,
) -> Lanes:
    """A guess at how good a move is, from the threats that it leaves its player with."""
    # A threat just above one of the enemy's, or anywhere above a shared one, never comes to pass.
    useful = threats & ~(enemy_threats << 1) & ~above(threats & enemy_threats, context)
    # When the board fills up, these are the cells that fall to this player.
    natural = context.follower_cells if empties % 2 == 0 else ~context.follower_cells
    next_cells = playable(filled, context)
    lasting = useful & natural & ~next_cells
    forcing = threats & next_cells
    # Playing just under a threat of my own lets them block it.
    wasteful = old_threats & move << 1
    weighed = (count_bits(useful) + count_bits(lasting)) * 2
    return weighed + where(forcing, 1, 0) + where(wasteful, 0, 5)
