"""Learning by temporal differences: play yourself, then nudge each estimate toward what came next.

Like `features`, this runs as plain Python or compiled, and comes to the very same weights.
"""

import math
from typing import NamedTuple

from adjoin.computer.learning.features import (
    PLAYABLE,
    THREAT,
    Position,
    Shape,
    list_features,
    play,
    undo,
    weigh,
)

RATE = 0.07
FORESIGHT = 0.6  # How much of a target comes from further on than the next move: TD's lambda.
EXPLORATION = 10  # per cent of the moves
RANDOM_OPENING = 10  # moves at most
WIDTH = 16  # Of more moves than this, only the busiest are looked at.
LONGEST_GAME = 200
BUSTLE = (0, 256, 64, 16, 4)  # What an open line adds to a cell, by the pieces that it lacks.

GAMES, PLY, OPENING, LUCK = range(4)


class Choice(NamedTuple):
    """Room for `rate_moves` to write in."""

    cells: list[int]
    values: list[float]


class Practice(NamedTuple):
    """All that a learner has, so that it can stop after any move and carry on."""

    first_seat: int
    counters: list[int]  # GAMES, PLY, OPENING and LUCK
    weights: list[float]
    surprise: list[float]  # For each weight, its errors squared and summed. They slow it down.
    choice: Choice
    # For each move of the game under way:
    played: list[int]
    best: list[float]  # the value of the best move, whichever was played
    explored: list[int]


def new_choice() -> Choice:
    return Choice([0] * (WIDTH + 1), [0.0] * (WIDTH + 1))


def new_practice(shape: Shape, first_seat: int, luck: int) -> Practice:
    """A learner that knows nothing. `luck` is from 1 to 2**31 - 2."""
    size, plies = shape.weights * shape.players, LONGEST_GAME + 1
    game = [0] * plies, [0.0] * plies, [0] * plies
    return Practice(first_seat, [0, 0, 0, luck], [0.0] * size, [1.0] * size, new_choice(), *game)


def list_moves(shape: Shape, position: Position, seat: int, choice: Choice) -> int:
    """Write down the moves to look at, busiest first, and say how many: a win or a block alone."""
    count, block, following = 0, -1, (seat + 1) % shape.players
    is_wide = (shape.columns if shape.gravity else len(position.holds)) > WIDTH
    for cell in range(len(position.holds)):
        if position.holds[cell] != PLAYABLE:
            continue
        if position.promise[cell * shape.players + seat] >= THREAT:
            choice.cells[0] = cell
            return 1
        if position.promise[cell * shape.players + following] >= THREAT:
            block = cell
        busy, place = bustle(shape, position, cell) if is_wide else 0.0, count
        while place and choice.values[place - 1] < busy:
            choice.cells[place] = choice.cells[place - 1]
            choice.values[place] = choice.values[place - 1]
            place -= 1
        choice.cells[place], choice.values[place] = cell, busy
        count = min(count + 1, WIDTH)
    if block >= 0:
        choice.cells[0] = block
        return 1
    return count


def bustle(shape: Shape, position: Position, cell: int) -> float:
    """How much is going on in the lines through a cell. Of equals, the middle is the busiest."""
    total = 0
    for crossing in range(shape.first_crossing[cell], shape.first_crossing[cell + 1]):
        missing = position.missing[shape.line[crossing]]
        if not position.rivals[shape.line[crossing]]:
            total += 1 if missing == shape.connect else BUSTLE[min(missing, 4)]
    across, up = 2 * (cell // shape.rows) + 1, 2 * (cell % shape.rows) + 1
    return total - (abs(across - shape.columns) + abs(up - shape.rows)) / 1000


def rate_moves(
    shape: Shape, position: Position, weights: list[float], seat: int, choice: Choice
) -> int:
    """Like `list_moves`, with the estimate after each move as its value."""
    count = list_moves(shape, position, seat, choice)
    for index in range(count):
        cell = choice.cells[index]
        if position.promise[cell * shape.players + seat] >= THREAT:
            choice.values[index] = 1.0
        else:
            play(shape, position, cell, seat)
            found = list_features(shape, position, seat)
            choice.values[index] = weigh(shape, position, weights, found)
            undo(shape, position, cell, seat)
    return count


def random_below(practice: Practice, limit: int) -> int:
    """Park and Miller's generator, which is the same compiled or not."""
    practice.counters[LUCK] = practice.counters[LUCK] * 48271 % 0x7FFFFFFF
    return practice.counters[LUCK] * limit >> 31


def practise(shape: Shape, position: Position, practice: Practice, moves: int, games: int) -> None:
    """Make so many more moves, unless `games` games are finished first."""
    counters, choice = practice.counters, practice.choice
    for _ in range(moves):
        if counters[GAMES] >= games:
            return
        ply = counters[PLY]
        seat = (practice.first_seat + ply) % shape.players
        count = rate_moves(shape, position, practice.weights, seat, choice)
        best = 0
        for index in range(count):
            best = index if choice.values[index] > choice.values[best] else best
        value = practice.best[ply] = choice.values[best] if count else 2 / shape.players - 1
        if not count or value == 1 or ply == LONGEST_GAME:
            look_back(shape, position, practice, value == 1)
            counters[GAMES] += 1
            counters[PLY], counters[OPENING] = 0, random_below(practice, RANDOM_OPENING + 1)
            continue
        chosen = best
        if ply < counters[OPENING] or random_below(practice, 100) < EXPLORATION:
            other = random_below(practice, count)
            chosen = other if choice.values[other] > -1 else best
        practice.played[ply], practice.explored[ply] = choice.cells[chosen], chosen != best
        play(shape, position, choice.cells[chosen], seat)
        counters[PLY] += 1


def look_back(shape: Shape, position: Position, practice: Practice, is_won: bool) -> None:
    """Take back the game's moves, and nudge each estimate toward its player's next one.

    With two players the opponent's next estimate serves, with a minus, and comes a move sooner.
    """
    last, targets = practice.counters[PLY], practice.best
    gap, sign = (1, -1) if shape.players == 2 else (shape.players, 1)
    for ply in range(last - 1, -1, -1):
        seat = (practice.first_seat + ply) % shape.players
        count = list_features(shape, position, seat)
        value = weigh(shape, position, practice.weights, count)
        if ply + gap <= last:
            target = sign * targets[ply + gap]
        elif last < LONGEST_GAME or is_won:
            target = -1.0 if is_won else targets[last]
        else:
            target = value  # The game was broken off, so nothing is known.
        error = target - value
        for index in range(count):
            feature = position.features[index]
            practice.surprise[feature] += error * error
            practice.weights[feature] += RATE * error / math.sqrt(practice.surprise[feature])
        if not practice.explored[ply]:  # What follows an experiment says little of the best move.
            targets[ply] += FORESIGHT * (target - targets[ply])
        undo(shape, position, practice.played[ply], seat)
