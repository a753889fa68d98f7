"""The features of a board that a learner uses. Each feature is an index into one list of weights.

The estimate is the sum of the weights of a position's features, squashed to between -1 and 1. It is
for the player who has just moved. Each seat (a player's index in the turn order) has its own
weights for the four kinds of feature:

    lines    the pattern of pieces in each place where a line fits
    cells    the threats that an empty cell offers each side, and how high it is above the pieces
    parity   how many columns have a first threat of each side, on an odd or an even cell
    tempo    whether the next move is forced, and how many moves are safe or make a threat

The functions from `play` on use only numbers, loops and flat lists, so they run as plain Python and
numba can also compile them. Saved players depend on the features' numbers: see `FORMAT_VERSION`.
"""

import math
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from adjoin.board import Board
from adjoin.grid import EMPTY, FORBIDDEN, Cell
from adjoin.lines import DIRECTIONS

#: The contents of a cell. The piece of the player in seat n is PIECE + n.
UNPLAYABLE, PLAYABLE, PIECE, BLOCKED = 0, 1, 2, -1
NOWHERE = -1

#: A line that lacks two pieces adds 1 to its cells' potential. Lacking one, it adds THREAT.
THREAT = 1 << 10
LINE_POTENTIAL = (0, THREAT, 1, 0)

#: Where each kind of feature begins in one seat's weights. Tables for cells and lines come last.
TEMPO, TACTICS, PARITY = 0, 192, 192 + 3 * 4**4
CELL_PAIRS = PARITY + 8 * 3**6
FIXED_WEIGHTS = CELL_PAIRS + 8 * 256
CELL_TABLE = 64
POWERS_OF_3 = (1, 3, 9, 27, 81, 243)  # Parity is six counts from 0 to 2, as digits in base 3.

#: With more patterns than this, few would ever be seen twice. Lines are then only counted.
MAX_PATTERNS = 200_000


class Shape(NamedTuple):
    """A game's fixed rules, lines and weight offsets. Cells are numbered up each column in turn."""

    rows: int
    columns: int
    connect: int
    players: int
    gravity: bool
    detailed: bool  # Each line and each cell has weights of its own, shared with its mirror image.
    weight_count: int  # for one seat
    # For each line:
    start: list[int]
    step: list[int]
    line_table: list[int]  # where its weights begin
    # For each cell:
    cell_table: list[int]  # where its weights begin
    lines_start: list[int]  # where its lines begin in `cell_lines`
    # For each line through each cell:
    cell_lines: list[int]
    place_value: list[int]  # of that cell in the line's pattern


class FeaturePosition(NamedTuple):
    """A board as flat lists, with the counts that `play` and `undo` keep up to date."""

    # For each cell:
    contents: list[int]
    above: list[int]  # the cell that becomes playable after it, or NOWHERE
    headroom: list[int]  # the empty cells above it
    potential: list[int]  # one number for each seat: see THREAT
    # For each line:
    pattern: list[int]  # its cells as the digits of one number, plus its `line_table`
    missing: list[int]
    owner: list[int]  # who played in it first
    blockers: list[int]  # how many of its pieces are not the owner's
    # Buffers that `write_features` fills:
    grade: list[int]  # It ends with a 0, which is the grade of NOWHERE.
    features: list[int]


def cell_at(number: int, rows: int) -> Cell:
    """Return the (row, column) of a cell number. Numbers run up each column in turn."""
    return rows - 1 - number % rows, number // rows


def _contents(board: Board) -> str:
    return "".join("".join(column)[::-1] for column in zip(*board.grid, strict=True))


def shape_of(board: Board) -> Shape:
    """Return the `Shape` of the game that is played on this board."""
    is_open = tuple(content != FORBIDDEN for content in _contents(board))
    return _shape(board.rows, board.connect, len(board.players), board.gravity, is_open)


@lru_cache(maxsize=4)
def _shape(
    rows: int, connect: int, players: int, gravity: bool, is_open: tuple[bool, ...]
) -> Shape:
    cells, columns = range(len(is_open)), len(is_open) // rows
    mirror = [(columns - 1 - cell // rows) * rows + cell % rows for cell in cells]
    if any(is_open[cell] != is_open[mirror[cell]] for cell in cells):
        mirror = list(cells)
    lines = [
        range(cell, cell + connect * step, step)
        for up, across in DIRECTIONS
        for cell in cells
        if 0 <= cell // rows + (connect - 1) * across < columns
        and cell % rows + (connect - 1) * up < rows
        and (step := across * rows + up)
    ]
    lines = [line for line in lines if all(is_open[cell] for cell in line)]

    digits = PIECE + players
    detailed = len(lines) * digits**connect * players <= MAX_PATTERNS and bool(lines)
    weight_count = FIXED_WEIGHTS + (len(cells) * CELL_TABLE if detailed else players * connect)
    tables: dict[tuple[int, int], int] = {}
    lines_of_cell: list[list[tuple[int, int]]] = [[] for _ in cells]
    line_table = []
    for index, line in enumerate(lines):
        image = mirror[line[0]], mirror[line[-1]]
        if image[::-1] in tables:  # Read it from the other end, as its image is read.
            line, image = line[::-1], image[::-1]
        if detailed and image not in tables:
            tables[image] = tables[line[0], line[-1]] = weight_count
            weight_count += digits**connect
        line_table.append(tables.get(image, 0))
        for place, cell in enumerate(line):
            lines_of_cell[cell].append((index, digits**place if detailed else 0))

    return Shape(
        *(rows, columns, connect, players, gravity, detailed, weight_count),
        start=[line.start for line in lines],
        step=[line.step for line in lines],
        line_table=line_table,
        cell_table=[FIXED_WEIGHTS + min(cell, mirror[cell]) * CELL_TABLE for cell in cells],
        lines_start=list(accumulate(map(len, lines_of_cell), initial=0)),
        cell_lines=[line for own in lines_of_cell for line, _ in own],
        place_value=[value for own in lines_of_cell for _, value in own],
    )


def position_of(board: Board, shape: Shape) -> FeaturePosition:
    """Convert a board of this shape to a `FeaturePosition`."""
    contents, lines = _contents(board), len(shape.start)
    cells = len(contents)
    position = FeaturePosition(
        contents=[BLOCKED if content == FORBIDDEN else UNPLAYABLE for content in contents],
        above=[NOWHERE] * cells,
        headroom=[0] * cells,
        potential=[0] * (cells * shape.players),
        pattern=shape.line_table.copy(),
        missing=[shape.connect] * lines,
        owner=[0] * lines,
        blockers=[0] * lines,
        grade=[0] * (cells + 1),
        features=[0] * (lines + 2 * cells + 4),
    )
    for cell, content in enumerate(contents):
        if content in board.players:
            play(shape, position, cell, board.players.index(content))
    empties = [cell for cell, content in enumerate(contents) if content == EMPTY]
    for below, cell in reversed(list(zip([NOWHERE, *empties], empties, strict=False))):
        if shape.gravity and below // shape.rows == cell // shape.rows:
            position.above[below], position.headroom[below] = cell, position.headroom[cell] + 1
        else:
            set_content(shape, position, cell, PLAYABLE)
    return position


def play(shape: Shape, position: FeaturePosition, cell: int, seat: int) -> None:
    """Put a piece of `seat` on the cell, and update the position's counts."""
    missing, owner, blockers = position.missing, position.owner, position.blockers
    for index in range(shape.lines_start[cell], shape.lines_start[cell + 1]):
        line = shape.cell_lines[index]
        if missing[line] == shape.connect:
            owner[line] = seat
        if missing[line] <= 3 and not blockers[line]:
            update_potential(shape, position, line, seat, 1)
        missing[line] -= 1
        blockers[line] += owner[line] != seat
    set_content(shape, position, cell, PIECE + seat)
    if position.above[cell] != NOWHERE:
        set_content(shape, position, position.above[cell], PLAYABLE)


def undo(shape: Shape, position: FeaturePosition, cell: int, seat: int) -> None:
    """Take back the last move, which `seat` made on this cell."""
    missing, owner, blockers = position.missing, position.owner, position.blockers
    for index in range(shape.lines_start[cell], shape.lines_start[cell + 1]):
        line = shape.cell_lines[index]
        missing[line] += 1
        blockers[line] -= owner[line] != seat
        if missing[line] <= 3 and not blockers[line]:
            update_potential(shape, position, line, seat, -1)
    set_content(shape, position, cell, PLAYABLE)
    if position.above[cell] != NOWHERE:
        set_content(shape, position, position.above[cell], UNPLAYABLE)


def set_content(shape: Shape, position: FeaturePosition, cell: int, content: int) -> None:
    """Change what a cell holds, and update the pattern of each line through the cell."""
    change, position.contents[cell] = content - position.contents[cell], content
    for index in range(shape.lines_start[cell], shape.lines_start[cell + 1]):
        position.pattern[shape.cell_lines[index]] += change * shape.place_value[index]


def update_potential(
    shape: Shape, position: FeaturePosition, line: int, seat: int, sign: int
) -> None:
    """Update the potential of an open line's cells as `seat` plays (`sign` 1) or undoes (-1)."""
    missing, owner = position.missing[line], position.owner[line]
    before = LINE_POTENTIAL[missing] if missing < shape.connect else 0
    change = sign * ((LINE_POTENTIAL[missing - 1] if owner == seat else 0) - before)
    if change:
        cell = shape.start[line]
        for _ in range(shape.connect):
            position.potential[cell * shape.players + owner] += change
            cell += shape.step[line]


def write_features(shape: Shape, position: FeaturePosition, seat: int) -> int:
    """Write the features after a move by `seat` to `position.features`, and return their number.

    A decided game has no features: return 0 for a full board, and -1 if the next move can win.
    """
    empties = grade_cells(shape, position, seat)
    if empties <= 0:
        return empties
    write_tempo(shape, position)
    count = write_lines(shape, position, write_cells(shape, position, empties))
    for index in range(count):
        position.features[index] += seat * shape.weight_count
    return count


def grade_cells(shape: Shape, position: FeaturePosition, seat: int) -> int:
    """Fill in `position.grade`. Return the number of empty cells, or -1 if the next move can win.

    A grade has two digits in base 4: what the cell offers the best placed rival, and what it offers
    `seat`. A piece there would make no threat (0), one threat (1), several (2), or a line (3).
    """
    contents, potential, players = position.contents, position.potential, shape.players
    next_seat, empties = (seat + 1) % players, 0
    for cell in range(len(contents)):
        if UNPLAYABLE <= contents[cell] <= PLAYABLE:
            own, other = potential[cell * players + seat], potential[cell * players + next_seat]
            if other >= THREAT and contents[cell] == PLAYABLE:
                return -1
            for turns_away in range(2, players):
                other = max(other, potential[cell * players + (seat + turns_away) % players])
            own, other = min(own, 2) + (own >= THREAT), min(other, 2) + (other >= THREAT)
            position.grade[cell] = 4 * other + own
            empties += 1
    return empties


def write_tempo(shape: Shape, position: FeaturePosition) -> None:
    """Write the first two features, which count the kinds of move that each side has."""
    forced = safe = threatening = forking = own_safe = own_forking = 0
    for cell in range(len(position.contents)):
        if position.contents[cell] == PLAYABLE:
            here, upper = position.grade[cell], position.grade[position.above[cell]]
            if here & 3 == 3:  # The next player has to block here.
                safe = threatening = forking = 0
                forced += 1 + (upper & 3 == 3)
            if (here & 3 == 3 or not forced) and upper & 3 != 3:
                safe += 1
                threatening += here >> 2 >= 1
                forking += here >> 2 >= 2
            if upper >> 2 != 3:
                own_safe += 1
                own_forking += here & 3 >= 2
    tempo = tempo_features(min(forced, 2), safe, threatening, forking, own_safe, own_forking)
    position.features[0], position.features[1] = tempo


def tempo_features(
    forced: int, safe: int, threatening: int, forking: int, own_safe: int, own_forking: int
) -> tuple[int, int]:
    """Return the two tempo features for these move counts. `own` is the player who just moved."""
    tactics = ((4 * forced + min(safe, 3)) * 4 + min(threatening, 3)) * 4 + min(forking, 3)
    return (
        TEMPO + (8 * forced + min(safe, 7)) * 8 + min(own_safe, 7),
        TACTICS + 4 * tactics + min(own_forking, 3),
    )


def parity_feature(parity: int, empties: int, cells: int) -> int:
    """Return the feature for these counts of first threats, in this eighth of the game."""
    return PARITY + 8 * parity + 8 * empties // (cells + 1)


def write_cells(shape: Shape, position: FeaturePosition, empties: int) -> int:
    """Write the parity feature and the cell features. Return the number of features so far."""
    features, count, parity = position.features, 3, 0
    depth = 0  # How far up a stack of empty cells: 0, 1, 2 or more; or 3 when above a threat.
    for cell in range(len(position.contents)):
        if not UNPLAYABLE <= position.contents[cell] <= PLAYABLE:
            continue
        depth = 0 if position.contents[cell] == PLAYABLE else depth + (depth < 2)
        here, upper = position.grade[cell], position.grade[position.above[cell]]
        if not (here or upper):
            continue
        odd = position.headroom[cell] & 1
        features[count] = CELL_PAIRS + (2 * depth + odd) * 256 + 16 * upper + here
        features[count + 1] = shape.cell_table[cell] + 16 * depth + here
        count += 1 + (shape.detailed and here > 0)
        threats = 2 * (here & 3 == 3) + (here >> 2 == 3)
        if threats and depth < 3 and shape.gravity:
            depth, digit = 3, POWERS_OF_3[3 * odd + threats - 1]
            parity += digit if parity // digit % 3 < 2 else 0
    features[2] = parity_feature(parity, empties, len(position.contents))
    return count


def write_lines(shape: Shape, position: FeaturePosition, count: int) -> int:
    """Write the line features after the first `count` features, and return the new count."""
    features, lines = position.features, len(position.pattern)
    if shape.detailed:
        for line in range(lines):
            features[count + line] = position.pattern[line]
        return count + lines
    for line in range(lines):
        if position.missing[line] < shape.connect and not position.blockers[line]:
            features[count] = (
                FIXED_WEIGHTS + position.owner[line] * shape.connect + position.missing[line]
            )
            count += 1
    return count


def evaluate(shape: Shape, position: FeaturePosition, weights: list[float], count: int) -> float:
    """Return the estimate, from -1 to 1, for the player who has just moved.

    `count` is the result of `write_features`. A tie is worth an equal share of a win.
    """
    if count <= 0:
        return -1.0 if count else 2 / shape.players - 1
    total = 0.0
    for index in range(count):
        total += weights[position.features[index]]
    # Unlike tanh, a square root has the same last digit on every machine.
    return total / math.sqrt(1 + total * total)
