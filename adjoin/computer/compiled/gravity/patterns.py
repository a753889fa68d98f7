"""What the bitboard search can tell without searching: threats, safe moves and move ordering.

Each function works on eight positions at once, one in each lane of a vector. A *threat* is an
empty cell that would complete a line. `filled` is the pieces of both players.
"""

from adjoin.computer.compiled.gravity.context import DIRECTIONS, Context
from adjoin.computer.compiled.gravity.simd import (
    Vector,
    any_lane,
    broadcast,
    count_bits,
    load,
    where,
)
from adjoin.computer.compiled.runtime import inlined

NO_BOUND = -63


@inlined
def _line_starts(pieces: Vector, connect: int, context: Context) -> Vector:
    starts = broadcast(0)
    for direction in range(DIRECTIONS):
        step = load(context.steps.ctypes.data, direction)
        run = pieces
        for _ in range(1, connect):
            run = pieces & run >> step
        starts |= run
    return starts


@inlined
def line_starts(pieces: Vector, context: Context) -> Vector:
    """Return the first cell of every complete line among the pieces."""
    # Both branches do the same, but the compiler unrolls the loops when it knows the length.
    if context.connect == 4:
        return _line_starts(pieces, 4, context)
    return _line_starts(pieces, context.connect, context)


@inlined
def _almost_full_lines(pieces: Vector, connect: int, context: Context) -> Vector:
    cells = broadcast(0)
    for direction in range(DIRECTIONS):
        step = load(context.steps.ctypes.data, direction)
        shifted, none_missing, one_missing = pieces, pieces, broadcast(-1)
        for _ in range(1, connect):
            shifted >>= step
            one_missing = one_missing & shifted | none_missing
            none_missing &= shifted
        for _ in range(connect):
            cells |= one_missing
            one_missing <<= step
    return cells


@inlined
def threats_of(pieces: Vector, filled: Vector, context: Context) -> Vector:
    """Return the empty cells where one more piece would complete a line with `pieces`."""
    empty = context.cells & ~filled
    if context.connect == 4:
        return _almost_full_lines(pieces, 4, context) & empty
    return _almost_full_lines(pieces, context.connect, context) & empty


@inlined
def next_bits(filled: Vector, context: Context) -> Vector:
    """Return the lowest empty cell of each column, or the guard bit if the column is full."""
    # Adding 1 to a column carries past all its filled cells.
    return ((filled | context.forbidden) + context.bottom) & ~context.forbidden


@inlined
def playable(filled: Vector, context: Context) -> Vector:
    """Return the cells where a piece can land."""
    return next_bits(filled, context) & context.cells


@inlined
def above(cells: Vector, context: Context) -> Vector:
    """Return the cells that are above any of `cells` in the same column."""
    stops = cells | context.bottom << context.rows
    return ~(stops ^ (stops - context.bottom)) & context.cells


@inlined
def columns_of(cells: Vector, context: Context) -> Vector:
    """Return every bit, except the guard, of each column that contains one of `cells`."""
    guards = context.bottom << context.rows
    reached = (cells + (guards - context.bottom)) & guards
    return reached - (reached >> context.rows)


@inlined
def safe_moves(filled: Vector, their_threats: Vector, context: Context) -> Vector:
    """Return the moves after which the opponent cannot win at once."""
    moves = playable(filled, context)
    uncovered = playable(filled | moves, context)
    forced = moves & their_threats
    two_forced = forced & (forced - 1)
    moves = where(two_forced, 0, where(forced, forced, moves))
    return moves & ~columns_of(uncovered & their_threats, context)


@inlined
def claimeven_bound(
    mine: Vector, theirs: int, threats: Vector, empties: int, target: int, context: Context
) -> Vector:
    """Return a lower bound on the score of `mine`, who has just moved, or NO_BOUND.

    If I always play on top of the opponent's piece, I get the top cell of each column and every
    second cell below it (Victor Allis's *claimeven*). If such a cell is playable now, the opponent
    may take it, and I answer by taking another such cell. That divides the whole board in advance.
    If the opponent's share holds no line, I cannot lose. If my share also holds a line, I win.
    """
    empty = context.cells & ~(mine | theirs)
    later = empty & ~playable(mine | theirs, context)
    my_share = later & context.claimeven_cells
    if empties % 2 == 1:
        # One cell has no partner, so I would run out of answers. A threat on one of the other
        # cells saves me: I take the opposite cells in its column, and win before that is full.
        saving_threats = threats & later & ~my_share
        swapped = later & columns_of(saving_threats & -saving_threats, context)
        my_share = where(saving_threats, my_share ^ swapped, 0)
    never_played = above(threats & my_share, context)
    cannot_lose = line_starts(theirs | empty & ~my_share & ~never_played, context) == 0
    score = broadcast(0)
    if target > 0 and any_lane(cannot_lose):
        my_lines = line_starts(mine | my_share, context)
        score = where(my_lines, (count_bits(never_played) >> 1) + 1, 0)
    return where(cannot_lose, score, NO_BOUND)


@inlined
def ordering_score(
    move: Vector,
    threats: Vector,
    old_threats: int,
    their_threats: Vector,
    filled: Vector,
    empties: int,
    context: Context,
) -> Vector:
    """Score a move for move ordering, by the `threats` that its player has after the move."""
    # A threat is useless just above an opponent's threat, or anywhere above a threat of both.
    useful = threats & ~(their_threats << 1) & ~above(threats & their_threats, context)
    # When the board fills up, these are the cells that this player gets.
    own_parity = context.claimeven_cells if empties % 2 == 0 else ~context.claimeven_cells
    next_cells = playable(filled, context)
    lasting = useful & own_parity & ~next_cells
    forcing = threats & next_cells
    # Playing just under my own threat lets the opponent block it.
    wasteful = old_threats & move << 1
    weighted = (count_bits(useful) + count_bits(lasting)) * 2
    return weighted + where(forcing, 1, 0) + where(wasteful, 0, 5)
