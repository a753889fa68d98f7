"""Alpha-beta (principal variation search) for two players on any board, with an evaluation.

Forced replies cost no depth. Only the first moves in the move ordering are tried, and the later of
them less deeply (late move reduction). So a win that this search finds is likely, but not proved.
"""

import numpy as np

from adjoin.computer.compiled.any_board.moves import (
    HELPER_OPTIONS,
    jit_helper,
    list_moves,
    play,
    search_signature,
    take_best,
    threat_parity_score,
    undo,
)
from adjoin.computer.compiled.any_board.position import (
    CELL_BITS,
    MAX_CELLS,
    NOWHERE,
    LinePosition,
    Record,
)
from adjoin.computer.compiled.runtime import Integers, jit

WIN = 1 << 30
MAX_PLIES = 120
MAX_ESTIMATE = WIN - 2 * MAX_PLIES  # A higher value is WIN minus the plies until the win.
BEAM_WIDTH = 10
UNREDUCED_MOVES = 3
MAX_THREAT_SEQUENCE = 4
TABLE_SIZE = 1 << 16
TABLE_MOVE_BONUS = 1 << 60

ENTRY = np.dtype(
    [("key", "i8"), ("lower", "i4"), ("upper", "i4"), ("depth", "i4"), ("cell", "i4")], align=True
)
SEARCH = np.dtype(
    [
        ("nodes", "i8"),
        ("max_nodes", "i8"),
        ("stopped", "i8"),
        ("values", "i8", 102),  # a line's value, by the number of pieces that it lacks
        ("noise", "i4", MAX_CELLS),  # a small random bonus for each cell, so that games differ
        # At the root:
        ("every_move", "i8"),  # whether to find the value of every move, not just of the best
        ("best_move", "i8"),
        ("results", "i8", MAX_CELLS),
        # For each ply:
        ("line_totals", "i8", (MAX_PLIES + 1, 2)),  # the total value of each player's lines
        ("key", "i8", MAX_PLIES + 1),  # the Zobrist hash
        ("stack", "i8", MAX_PLIES * MAX_CELLS),
        ("table", ENTRY, TABLE_SIZE),
    ],
    align=True,
)


@jit_helper
def _play_and_update(
    position: LinePosition, search: Record, cell: int, mover: int, ply: int
) -> int:
    """Play a move, and compute the next ply's line totals and hash. Return the cell's slot."""
    gain, loss = np.int64(search.noise[cell]), 0
    for index in range(position.lines_start[cell], position.lines_start[cell + 1]):
        line = position.cell_lines[index]
        missing = position.missing[line]
        is_open = position.blockers[line] == 0
        own = (position.owner[line] == mover) | (missing == position.connect)
        gain += (search.values[missing - 1] - search.values[missing]) * (is_open & own)
        loss += search.values[missing] * (is_open & (not own))
    search.line_totals[ply + 1, mover] = search.line_totals[ply, mover] + gain
    search.line_totals[ply + 1, 1 - mover] = search.line_totals[ply, 1 - mover] - loss
    search.key[ply + 1] = search.key[ply] ^ (position.key[cell] >> mover)
    return play(position, cell, mover)


@jit(search_signature(SEARCH, integers=3), **HELPER_OPTIONS)
def _threat_search(
    position: LinePosition, search: Record, flag: Integers, player: int, threats: int, latest: int
) -> int:
    """Return the plies that `player` needs to win by threats that end in a double threat, or 0.

    This is for boards without gravity. At most `threats` threats are made. Each must be on a line
    through the cell of the `latest` threat, unless that is NOWHERE.
    """
    search.nodes += 1
    first, last = 0, position.line_count
    if latest != NOWHERE:
        first, last = position.lines_start[latest], position.lines_start[latest + 1]
    for index in range(first, last):
        line = index if latest == NOWHERE else position.cell_lines[index]
        if position.missing[line] != 2 or position.blockers[line] or position.owner[line] != player:
            continue
        for offset in range(position.connect):
            cell = position.start[line] + offset * position.step[line]
            if position.slot[cell] == NOWHERE or flag[0]:
                continue
            slot = play(position, cell, player)
            plies = 3 if position.wins[player] > 1 else 0
            if not plies and threats > 1:
                block = position.winning_cell[player]
                block_slot = play(position, block, 1 - player)
                if not position.wins[1 - player]:
                    plies = _threat_search(position, search, flag, player, threats - 1, cell)
                    plies += 2 if plies else 0
                undo(position, block, 1 - player, block_slot)
            undo(position, cell, player, slot)
            if plies:
                return plies
    return 0


@jit_helper
def _estimate(position: LinePosition, search: Record, flag: Integers, mover: int, ply: int) -> int:
    """Evaluate a quiet position for the mover, whose lines count more because they grow first."""
    own: int = search.line_totals[ply, mover]
    lead: int = own - search.line_totals[ply, 1 - mover]
    if position.gravity:
        lead += own // 8 + threat_parity_score(position, mover) * search.values[1]
    else:
        lead += own // 2
        plies = _threat_search(position, search, flag, mover, MAX_THREAT_SEQUENCE, NOWHERE)
        if plies:
            return WIN - ply - plies
    return max(-MAX_ESTIMATE, min(lead, MAX_ESTIMATE))


@jit(search_signature(SEARCH, integers=6), _nrt=False, no_cfunc_wrapper=True)
def negamax(
    position: LinePosition,
    search: Record,
    flag: Integers,
    mover: int,
    depth: int,
    alpha: int,
    beta: int,
    ply: int,
    first: int,
) -> int:
    """Return the value for the mover. The value is meaningless if `search.stopped` is set.

    `flag` is the stop flag. The stack is free from index `first` on.
    """
    search.nodes += 1
    if flag[0] or search.nodes > search.max_nodes:
        search.stopped = True
        return 0
    rival, at_root = 1 - mover, ply == 0
    if not at_root:
        if position.wins[mover]:
            return WIN - ply - 1
        if position.wins[rival] > 1:
            return ply + 2 - WIN
        if position.move_count == 0 or ply == MAX_PLIES:
            return 0
        if position.wins[rival]:
            cell = position.winning_cell[rival]
            slot = _play_and_update(position, search, cell, mover, ply)
            value = -negamax(position, search, flag, rival, depth, -beta, -alpha, ply + 1, first)
            undo(position, cell, mover, slot)
            return value
        if depth <= 0:
            return _estimate(position, search, flag, mover, ply)

    key = search.key[ply]
    entry = search.table[(key >> CELL_BITS) % TABLE_SIZE]
    known = entry.key == key
    if known and entry.depth >= depth and not at_root:
        if entry.lower >= beta:
            return int(entry.lower)
        if entry.upper <= alpha:
            return int(entry.upper)
    last = list_moves(position, search.values, mover, search.stack, first)
    if known and position.slot[entry.cell] != NOWHERE:
        search.stack[first + position.slot[entry.cell]] += TABLE_MOVE_BONUS

    every_move = at_root and search.every_move != 0
    width = MAX_CELLS if every_move else BEAM_WIDTH * (1 + (at_root or position.gravity != 0))
    best, best_move = -WIN, NOWHERE
    for tried in range(min(last - first, width)):
        cell = take_best(search.stack, first + tried, last)
        lower = alpha if every_move else max(alpha, best)
        value = WIN - 1
        if not position.threats[cell, mover]:
            slot = _play_and_update(position, search, cell, mover, ply)
            # After the first move, a null window shows cheaply that most others are no better.
            needs_full_search = tried == 0 or every_move
            if not needs_full_search:
                is_reduced = depth >= 3 and tried >= UNREDUCED_MOVES
                reduced = depth - 1 - is_reduced
                value = -negamax(
                    position, search, flag, rival, reduced, -lower - 1, -lower, ply + 1, last
                )
                needs_full_search = value > lower and (is_reduced or value < beta)
            if needs_full_search:
                value = -negamax(
                    position, search, flag, rival, depth - 1, -beta, -lower, ply + 1, last
                )
            undo(position, cell, mover, slot)
        if search.stopped:
            return 0
        if value > best:
            best, best_move = value, cell
        if at_root:
            search.results[cell], search.best_move = value, best_move
        if best >= beta:
            break

    entry.key, entry.depth, entry.cell = key, depth, best_move
    entry.lower = best if best > alpha else -WIN
    entry.upper = best if best < beta else WIN
    return best
