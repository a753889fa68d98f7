"""Proving whether one player, the attacker, can force a win within a given number of own moves.

The attacker needs one move that wins, and the defender needs one move that prevents the win. Only
lines that can still be completed in time matter. Positions that agree on those lines share an entry
in the transposition table, wherever their other pieces are, and even on different boards.
"""

import numpy as np

from adjoin.computer.compiled.any_board.moves import (
    is_open,
    jit_helper,
    play,
    search_signature,
    take_best,
    undo,
)
from adjoin.computer.compiled.any_board.position import (
    CELL_BITS,
    MAX_CELLS,
    MAX_LINES,
    NOWHERE,
    LinePosition,
    Record,
)
from adjoin.computer.compiled.runtime import Integers, jit

# `proof.attack` has a weight for each line that the attacker could complete in time, and otherwise
# 0. The two rules below use it to show, without a search, that the attacker cannot win.


@jit_helper
def _claimeven_holds(position: LinePosition, proof: Record) -> bool:
    """Return whether, under gravity, the defender stops every line by always playing on top.

    This is Victor Allis's *claimeven*: the defender gets the top empty cell of each column, and
    every second cell below it. Columns with an odd number of empty cells are paired up.
    """
    if position.empty_count % 2:
        return False
    for line in range(position.line_count):
        if proof.attack[line]:
            blocked = False
            for index in range(position.connect):
                cell = position.start[line] + index * position.step[line]
                unplayable = position.empty[cell] & (position.slot[cell] == NOWHERE)
                blocked |= unplayable & (position.headroom[cell] % 2) == 1
            if not blocked:
                return False
    return True


@jit_helper
def _pairing_holds(position: LinePosition, proof: Record) -> bool:
    """Return whether, without gravity, each attacking line can be given a pair of empty cells.

    The defender then answers one cell of a pair with the other. Pairs are chosen greedily, fullest
    lines first, so some pairings are missed. This overwrites `proof.attack` and `proof.demand`.
    """
    for missing in range(2, position.connect + 1):
        for line in range(position.line_count):
            if proof.attack[line] and position.missing[line] == missing:
                low, high = _cheapest_pair(position, proof, line)
                if low == NOWHERE:
                    return False
                _claim_pair(position, proof, low, high, position.step[line])
    return True


@jit_helper
def _cheapest_pair(position: LinePosition, proof: Record, line: int) -> tuple[int, int]:
    """Choose two unpaired cells of the line that block much, and that other lines need little."""
    start, step = position.start[line], position.step[line]
    end = start + step * position.connect
    pair, lowest_cost = (NOWHERE, NOWHERE), 1 << 60
    for low in range(start, end, step):
        if not position.empty[low] or proof.demand[low] <= 0:
            continue
        for high in range(low + step, end, step):
            if not position.empty[high] or proof.demand[high] <= 0:
                continue
            cost = proof.demand[low] + proof.demand[high]
            for index in range(position.lines_start[low], position.lines_start[low + 1]):
                if _line_reaches(position, position.cell_lines[index], step, high):
                    cost -= 3 * proof.attack[position.cell_lines[index]]
            if cost < lowest_cost:
                pair, lowest_cost = (low, high), cost
    return pair


@jit_helper
def _claim_pair(position: LinePosition, proof: Record, low: int, high: int, step: int) -> None:
    """Remove the attacking lines that hold both cells, and keep the cells out of other pairs."""
    for index in range(position.lines_start[low], position.lines_start[low + 1]):
        line = position.cell_lines[index]
        if _line_reaches(position, line, step, high):
            for offset in range(position.connect):
                proof.demand[position.start[line] + offset * step] -= proof.attack[line]
            proof.attack[line] = 0
    proof.demand[low] = proof.demand[high] = 0


@jit_helper
def _line_reaches(position: LinePosition, line: int, step: int, cell: int) -> bool:
    """Return whether a line through a pair's lower cell also contains its higher `cell`."""
    end = position.start[line] + step * position.connect
    return bool(position.step[line] == step and cell < end)


NO_WIN, WINS, STOPPED = 0, 1, 2
WEIGHT_OF_A_WIN = 1 << 24
STACK_SIZE = 1 << 20
MAX_ENTRIES = 1 << 22
HASH_MULTIPLIERS = np.array([0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB], np.uint64)
HALF_WORD = np.uint64(32)

# One hash finds the table entry and a second hash checks it. The attacker cannot win with `too_few`
# moves, and can win with `enough` moves.
ENTRY = np.dtype([("check_hash", "u8"), ("too_few", "i4"), ("enough", "i4")], align=True)
PROOF = np.dtype(
    [
        ("table_mask", "u8"),  # the number of entries in use (a power of two), minus 1
        ("attacker", "i8"),
        ("nodes", "i8"),
        ("max_nodes", "i8"),
        ("root_empties", "i8"),  # how many cells are empty where the search starts
        ("best_move", "i8"),  # the move last tried at the root
        ("mirrored", "u1", MAX_CELLS),  # root moves that are mirror images of other moves
        # For the position being searched:
        ("index_hash", "u8"),
        ("check_hash", "u8"),
        ("attack", "i4", MAX_LINES),  # each line's weight for the attacker
        ("defence", "i4", MAX_LINES),  # and for the defender
        ("demand", "i8", MAX_CELLS),  # the sum of `attack` over each move's lines
        ("score", "i8", MAX_CELLS),
        ("stack", "i8", STACK_SIZE),
        ("table", ENTRY, MAX_ENTRIES),
    ],
    align=True,
)


@jit_helper
def _mix_bits(number: np.uint64) -> np.uint64:
    number *= HASH_MULTIPLIERS[1]
    number ^= number >> HALF_WORD
    number *= HASH_MULTIPLIERS[2]
    return np.uint64(number ^ (number >> HALF_WORD))


@jit_helper
def _weigh_lines(position: LinePosition, proof: Record, attacks: int, defences: int) -> int:
    """Weigh the lines that each side can complete, and return the attacker's total weight.

    The attacker has `attacks` moves and the defender has `defences`. Each missing piece halves a
    line's weight. This also stores the position's two Zobrist-style hashes in `proof`.
    """
    attacker = proof.attacker
    potential = 0
    index_hash = check_hash = _mix_bits(np.uint64(attacks - defences + 1))
    if position.gravity:
        shape = check_hash * np.uint64(position.columns) + np.uint64(position.empty_key)
        index_hash = check_hash = _mix_bits(shape)
    for line in range(position.line_count):
        missing = position.missing[line]
        attack = is_open(position, line, attacker) & (missing <= attacks)
        defence = is_open(position, line, 1 - attacker) & (missing <= defences)
        weight = max(1, WEIGHT_OF_A_WIN >> min(missing, 62))
        proof.attack[line] = weight * attack
        proof.defence[line] = weight * defence
        potential += weight * attack
        sides = np.uint64(attack + 2 * defence)
        line_hash = _mix_bits(np.uint64(position.gap_key[line]) + sides * HASH_MULTIPLIERS[0])
        index_hash += line_hash * np.uint64(sides != 0)
        check_hash += (line_hash >> HALF_WORD) * line_hash * np.uint64(sides != 0)
    proof.index_hash = index_hash
    proof.check_hash = check_hash
    return potential


@jit_helper
def _score_moves(position: LinePosition, proof: Record, attacking: bool) -> int:
    """Score each legal move by the weights of its lines. Return the highest attacking weight."""
    heaviest = 0
    for slot in range(position.move_count):
        cell = position.moves[slot]
        attack = defence = 0
        for index in range(position.lines_start[cell], position.lines_start[cell + 1]):
            attack += proof.attack[position.cell_lines[index]]
            defence += proof.defence[position.cell_lines[index]]
        proof.demand[cell] = attack
        own = attack if attacking else defence
        proof.score[cell] = (attack + defence + 2 * own) << CELL_BITS | cell
        heaviest = max(heaviest, attack)
    return heaviest


@jit_helper
def _is_dominated(position: LinePosition, proof: Record, cell: int) -> bool:
    """Return whether, without gravity, a higher-scored move lies on all of this cell's lines."""
    step = 0
    low, high = 0, MAX_CELLS
    for index in range(position.lines_start[cell], position.lines_start[cell + 1]):
        line = position.cell_lines[index]
        if proof.attack[line] | proof.defence[line]:
            if step and step != position.step[line]:
                return False
            step = position.step[line]
            low = max(low, position.start[line])
            high = min(high, position.start[line] + step * position.connect)
    if not step:
        return True
    for other in range(low, high, step):
        if position.empty[other] and proof.score[other] > proof.score[cell]:
            return True
    return False


@jit_helper
def _list_moves(position: LinePosition, proof: Record, first: int) -> int:
    """Put the moves worth trying on the stack from `first` on, and return the end index."""
    last = first
    for slot in range(position.move_count):
        cell = position.moves[slot]
        if position.empty_count == proof.root_empties and proof.mirrored[cell]:
            continue
        if position.gravity or not _is_dominated(position, proof, cell):
            proof.stack[last] = proof.score[cell]
            last += 1
    return last


@jit_helper
def _store(entry: Record, check_hash: np.uint64, attacks: int, result: int) -> None:
    if entry.check_hash != check_hash:
        entry.check_hash, entry.too_few, entry.enough = check_hash, 0, MAX_CELLS
    if result == WINS:
        entry.enough = min(entry.enough, attacks)
    elif result == NO_WIN:
        entry.too_few = max(entry.too_few, attacks)


@jit(search_signature(PROOF, integers=3), _nrt=False, no_cfunc_wrapper=True)
def prove(
    position: LinePosition, proof: Record, flag: Integers, mover: int, attacks: int, first: int
) -> int:
    """Return WINS if the attacker can force a win in `attacks` moves, else NO_WIN or STOPPED.

    `attacks` is 1 or more. `flag` is the stop flag. The stack is free from index `first` on.
    """
    if flag[0] or proof.nodes >= proof.max_nodes or first + position.move_count > STACK_SIZE:
        return STOPPED
    proof.nodes += 1
    attacking = mover == proof.attacker
    success, failure = (WINS, NO_WIN) if attacking else (NO_WIN, WINS)
    if position.wins[mover]:
        return success
    attacks = min(attacks, (position.empty_count + attacking) // 2)
    attacks_after = attacks - attacking
    if attacks_after == 0:
        return NO_WIN
    if position.wins[1 - mover] > 1:
        return failure
    if position.wins[1 - mover] == 1:
        cell = position.winning_cell[1 - mover]
        slot = play(position, cell, mover)
        result = prove(position, proof, flag, 1 - mover, attacks_after, first)
        undo(position, cell, mover, slot)
        return result

    # Erdős and Selfridge: by always taking the heaviest cell, the defender undoes whatever the
    # attacker's next move adds. So lines that together weigh less than a win never become one.
    potential = _weigh_lines(position, proof, attacks, attacks_after)
    free = not position.gravity
    if potential == 0 or (free and not attacking and potential < WEIGHT_OF_A_WIN):
        return NO_WIN

    check_hash = proof.check_hash
    entry = proof.table[proof.index_hash & proof.table_mask]
    at_root = position.empty_count == proof.root_empties
    if entry.check_hash == check_hash:
        if attacks <= entry.too_few:
            return NO_WIN
        if attacks >= entry.enough and not at_root:  # The root needs the winning move too.
            return WINS

    heaviest = _score_moves(position, proof, attacking)
    last = _list_moves(position, proof, first)
    if attacking:
        if free and (potential + heaviest < WEIGHT_OF_A_WIN or _pairing_holds(position, proof)):
            last = first
        if not free and _claimeven_holds(position, proof):
            last = first

    result = failure
    for index in range(first, last):
        cell = take_best(proof.stack, index, last)
        if at_root:
            proof.best_move = cell
        slot = play(position, cell, mover)
        result = prove(position, proof, flag, 1 - mover, attacks_after, last)
        undo(position, cell, mover, slot)
        if result != failure:
            break
    _store(entry, check_hash, attacks, result)
    return result
