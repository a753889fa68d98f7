"""Temporal-difference (TD) learning: play a game, then move each estimate toward the next one.

Like `features`, this module runs as plain Python or compiled, and learns exactly the same weights.
"""

import math
from typing import NamedTuple

from adjoin.computer.learning.features import (
    PLAYABLE,
    THREAT,
    FeaturePosition,
    Shape,
    evaluate,
    play,
    undo,
    write_features,
)

LEARNING_RATE = 0.07
TD_LAMBDA = 0.6  # The share of a target that comes from later than the next move.
EPSILON_PERCENT = 10  # The share of the moves that are random, for exploration.
MAX_RANDOM_OPENING = 10  # A game begins with up to this many random moves.
MAX_MOVES = 16  # If there are more legal moves, only the most active are evaluated.
MAX_PLIES = 200
LINE_ACTIVITY = (0, 256, 64, 16, 4)  # By the number of pieces that an open line lacks.

GAMES, PLY, OPENING, RNG_STATE = range(4)


class MoveList(NamedTuple):
    """Buffers for the moves that `rate_moves` considers, and for their values."""

    cells: list[int]
    values: list[float]


class Learner(NamedTuple):
    """The whole state of training, so that training can stop after any move and continue."""

    first_seat: int
    counters: list[int]  # indexed by GAMES, PLY, OPENING and RNG_STATE
    weights: list[float]
    squared_errors: list[float]  # Summed for each weight, to lower its learning rate (AdaGrad).
    move_list: MoveList
    # For each move of the current game:
    played: list[int]
    best: list[float]  # the value of the best move, whichever was played
    explored: list[int]


def new_move_list() -> MoveList:
    return MoveList([0] * (MAX_MOVES + 1), [0.0] * (MAX_MOVES + 1))


def new_learner(shape: Shape, first_seat: int, rng_state: int) -> Learner:
    """Make a learner whose weights are all 0. `rng_state` is from 1 to 2**31 - 2."""
    size, plies = shape.weight_count * shape.players, MAX_PLIES + 1
    return Learner(
        first_seat,
        counters=[0, 0, 0, rng_state],
        weights=[0.0] * size,
        squared_errors=[1.0] * size,
        move_list=new_move_list(),
        played=[0] * plies,
        best=[0.0] * plies,
        explored=[0] * plies,
    )


def list_moves(shape: Shape, position: FeaturePosition, seat: int, move_list: MoveList) -> int:
    """Write the moves to consider to `move_list`, most active first, and return their number.

    If there is a winning move, or else a necessary block, it is the only move listed.
    """
    count, block, next_seat = 0, -1, (seat + 1) % shape.players
    has_many_moves = (shape.columns if shape.gravity else len(position.contents)) > MAX_MOVES
    for cell in range(len(position.contents)):
        if position.contents[cell] != PLAYABLE:
            continue
        if position.potential[cell * shape.players + seat] >= THREAT:
            move_list.cells[0] = cell
            return 1
        if position.potential[cell * shape.players + next_seat] >= THREAT:
            block = cell
        score = activity(shape, position, cell) if has_many_moves else 0.0
        place = count
        while place and move_list.values[place - 1] < score:
            move_list.cells[place] = move_list.cells[place - 1]
            move_list.values[place] = move_list.values[place - 1]
            place -= 1
        move_list.cells[place], move_list.values[place] = cell, score
        count = min(count + 1, MAX_MOVES)
    if block >= 0:
        move_list.cells[0] = block
        return 1
    return count


def activity(shape: Shape, position: FeaturePosition, cell: int) -> float:
    """Score a cell by how full the open lines through it are. Ties go to the more central cell."""
    total = 0
    for index in range(shape.lines_start[cell], shape.lines_start[cell + 1]):
        missing = position.missing[shape.cell_lines[index]]
        if not position.blockers[shape.cell_lines[index]]:
            total += 1 if missing == shape.connect else LINE_ACTIVITY[min(missing, 4)]
    across, up = 2 * (cell // shape.rows) + 1, 2 * (cell % shape.rows) + 1
    return total - (abs(across - shape.columns) + abs(up - shape.rows)) / 1000


def rate_moves(
    shape: Shape, position: FeaturePosition, weights: list[float], seat: int, move_list: MoveList
) -> int:
    """Fill `move_list` with moves and the estimate after each. Return the number of moves."""
    count = list_moves(shape, position, seat, move_list)
    for index in range(count):
        cell = move_list.cells[index]
        if position.potential[cell * shape.players + seat] >= THREAT:
            move_list.values[index] = 1.0
        else:
            play(shape, position, cell, seat)
            feature_count = write_features(shape, position, seat)
            move_list.values[index] = evaluate(shape, position, weights, feature_count)
            undo(shape, position, cell, seat)
    return count


def random_below(learner: Learner, limit: int) -> int:
    """Return a random integer from 0 to `limit` - 1.

    This is Park and Miller's generator, which produces the same numbers compiled or not.
    """
    learner.counters[RNG_STATE] = learner.counters[RNG_STATE] * 48271 % 0x7FFFFFFF
    return learner.counters[RNG_STATE] * limit >> 31


def train(
    shape: Shape, position: FeaturePosition, learner: Learner, moves: int, games: int
) -> None:
    """Play `moves` more moves of self-play, or stop once `games` games in all are finished."""
    counters, move_list = learner.counters, learner.move_list
    for _ in range(moves):
        if counters[GAMES] >= games:
            return
        ply = counters[PLY]
        seat = (learner.first_seat + ply) % shape.players
        count = rate_moves(shape, position, learner.weights, seat, move_list)
        best = 0
        for index in range(count):
            best = index if move_list.values[index] > move_list.values[best] else best
        value = learner.best[ply] = move_list.values[best] if count else 2 / shape.players - 1
        if not count or value == 1 or ply == MAX_PLIES:
            learn_from_game(shape, position, learner, value == 1)
            counters[GAMES] += 1
            counters[PLY], counters[OPENING] = 0, random_below(learner, MAX_RANDOM_OPENING + 1)
            continue
        chosen = best
        if ply < counters[OPENING] or random_below(learner, 100) < EPSILON_PERCENT:
            other = random_below(learner, count)
            chosen = other if move_list.values[other] > -1 else best
        learner.played[ply], learner.explored[ply] = move_list.cells[chosen], chosen != best
        play(shape, position, move_list.cells[chosen], seat)
        counters[PLY] += 1


def learn_from_game(
    shape: Shape, position: FeaturePosition, learner: Learner, is_won: bool
) -> None:
    """Undo the game's moves, and move each estimate toward the same player's next estimate.

    With two players the target is minus the opponent's next estimate, which comes a move sooner.
    """
    last, targets = learner.counters[PLY], learner.best
    gap, sign = (1, -1) if shape.players == 2 else (shape.players, 1)
    for ply in range(last - 1, -1, -1):
        seat = (learner.first_seat + ply) % shape.players
        count = write_features(shape, position, seat)
        value = evaluate(shape, position, learner.weights, count)
        if ply + gap <= last:
            target = sign * targets[ply + gap]
        elif last < MAX_PLIES or is_won:
            target = -1.0 if is_won else targets[last]
        else:
            target = value  # The game was cut short, so its result is unknown.
        error = target - value
        for index in range(count):
            feature = position.features[index]
            learner.squared_errors[feature] += error * error
            scale = math.sqrt(learner.squared_errors[feature])
            learner.weights[feature] += LEARNING_RATE * error / scale
        if not learner.explored[ply]:  # What follows a random move says little about the best move.
            targets[ply] += TD_LAMBDA * (target - targets[ply])
        undo(shape, position, learner.played[ply], seat)
