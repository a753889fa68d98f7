"""Simple strategies that keep the attacker from ever completing a line, found without search.

They read `proof.attack`, where each line that the attacker could complete in time has a weight.
"""

from adjoin.computer.fast.moves import helper
from adjoin.computer.fast.position import NOWHERE, Position, Record


@helper
def can_follow_up(position: Position, proof: Record) -> bool:
    """Under gravity, whether the defender holds by always answering on top (Allis's claimeven).

    That gives the defender the top empty cell of each column, and every second one below it.
    Columns with an odd number of empty cells have to be evened up in pairs.
    """
    if position.empty_count % 2:
        return False
    for line in range(position.line_count):
        if proof.attack[line]:
            blocked = False
            for index in range(position.connect):
                cell = position.start[line] + index * position.step[line]
                buried = position.empty[cell] & (position.slot[cell] == NOWHERE)
                blocked |= buried & (position.headroom[cell] % 2) == 1
            if not blocked:
                return False
    return True


@helper
def can_pair(position: Position, proof: Record) -> bool:
    """Without gravity, whether each of the attacker's lines can be given a pair of empty cells.

    The defender then answers one cell of a pair with the other. Pairs are chosen greedily, for the
    most urgent lines first, so some pairings are missed. This uses up `attack` and `demand`.
    """
    for missing in range(2, position.connect + 1):
        for line in range(position.line_count):
            if proof.attack[line] and position.missing[line] == missing:
                low, high = _cheapest_pair(position, proof, line)
                if low == NOWHERE:
                    return False
                _claim_pair(position, proof, low, high, position.step[line])
    return True


@helper
def _cheapest_pair(position: Position, proof: Record, line: int) -> tuple[int, int]:
    """Two unpaired cells of the line that block much together, and that other lines need little."""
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
            for index in range(position.first_crossing[low], position.first_crossing[low + 1]):
                if _reaches(position, position.crossings[index], step, high):
                    cost -= 3 * proof.attack[position.crossings[index]]
            if cost < lowest_cost:
                pair, lowest_cost = (low, high), cost
    return pair


@helper
def _claim_pair(position: Position, proof: Record, low: int, high: int, step: int) -> None:
    """Strike out the lines that hold both cells, and keep the cells out of other pairs."""
    for index in range(position.first_crossing[low], position.first_crossing[low + 1]):
        line = position.crossings[index]
        if _reaches(position, line, step, high):
            for place in range(position.connect):
                proof.demand[position.start[line] + place * step] -= proof.attack[line]
            proof.attack[line] = 0
    proof.demand[low] = proof.demand[high] = 0


@helper
def _reaches(position: Position, line: int, step: int, cell: int) -> bool:
    """Whether a line through the lower cell of a pair runs the same way, as far as this cell."""
    end = position.start[line] + step * position.connect
    return bool(position.step[line] == step and cell < end)
