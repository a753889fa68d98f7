"""`learn`: train a player by self-play for some seconds or games, in compiled code if possible."""

import math
import random
import time
from collections.abc import Callable
from functools import cache
from inspect import getmembers, isfunction
from numbers import Integral, Real
from typing import Any

from adjoin.board import Board
from adjoin.computer.compiled import runtime
from adjoin.computer.learning import features, self_play
from adjoin.computer.learning.features import FeaturePosition, Shape, position_of, shape_of
from adjoin.computer.learning.learnt import LearntPlayer
from adjoin.computer.learning.self_play import GAMES, Learner, new_learner, train
from adjoin.computer.limit import UNLIMITED_NODES, Limit
from adjoin.files.disk import GameSource, to_game
from adjoin.pictures.progress import progress_bar

Train = Callable[[Shape, FeaturePosition, Learner, int, int], None]

BATCH_SECONDS = 0.01  # Compiled code ignores Ctrl-C, so each call must be short.


def learn(
    board: GameSource = None,
    *,
    seconds: float = 10,
    games: int | None = None,
    seed: int | None = None,
) -> LearntPlayer:
    """Return a player that has taught itself the game on this board, by playing against itself.

    If `games` is given, it replaces `seconds`, and with a `seed` the player is the same every time.
    Ctrl-C ends the training early, and returns the player as it is at that moment.

    >>> champion = learn("tic-tac-toe", games=300, seed=1)
    >>> champion(Board.from_rows(["x  ", "   ", "   "], turn="o", connect=3))
    (1, 1)
    """
    start = to_game(board).board
    _check_arguments(start, seconds, games, seed)
    seed = random.randrange(10**6) if seed is None else int(seed)
    shape, rng_state = shape_of(start), random.Random(seed).randrange(1, 0x7FFFFFFF)
    position = position_of(start, shape)
    learner = new_learner(shape, start.players.index(start.turn), rng_state)
    train_batch: Train = train
    try:
        if runtime.available() and PREPARATION.wait(Limit()):
            shape, position, learner = map(_as_arrays, (shape, position, learner))
            train_batch = _compile_train()
        else:
            runtime.tell_user(f"Learning is much slower here, as {runtime.why_unavailable()}.")
        _train_until_done(train_batch, shape, position, learner, seconds, games)
    except KeyboardInterrupt:
        runtime.tell_user(f"Stopped early. Games played: {learner.counters[GAMES]:,}.")
    return LearntPlayer(start, map(float, learner.weights), int(learner.counters[GAMES]), seed)


def _train_until_done(
    train_batch: Train,
    shape: Shape,
    position: FeaturePosition,
    learner: Learner,
    seconds: float,
    games: int | None,
) -> None:
    limit, moves, reported = Limit(seconds if games is None else None), 1, 0
    total = math.ceil(seconds) if games is None else int(games)
    with progress_bar(total, f"{'Games' if games else 'Seconds'} of practice") as advance:
        while not limit.reached() and learner.counters[GAMES] != games:
            began = time.monotonic()
            train_batch(shape, position, learner, moves, total if games else UNLIMITED_NODES)
            moves = moves * 2 if time.monotonic() - began < BATCH_SECONDS else (moves + 1) // 2
            done = int(learner.counters[GAMES] if games else seconds - limit.seconds_left)
            for _ in range(reported, done):
                advance()
            reported = done


def _check_arguments(board: Board, seconds: object, games: object, seed: object) -> None:
    if board.is_over:
        raise ValueError("The game on this board is already over. Start from another board.")
    if not (isinstance(seconds, Real) and 0 < float(seconds) < math.inf):
        raise ValueError(f"seconds must be a number above 0, not {seconds!r:.60}.")
    if games is not None and not (
        isinstance(games, Integral) and 0 <= int(games) < UNLIMITED_NODES
    ):
        raise ValueError(f"games must be a whole number, 0 or more, not {games!r:.60}.")
    if seed is not None and not isinstance(seed, Integral):
        raise ValueError(f"seed must be a whole number, not {seed!r:.60}.")


def _as_arrays(part: Any) -> Any:
    """Copy a named tuple, with a numpy array in place of every list in it."""
    import numpy as np

    if isinstance(part, tuple):
        return type(part)(*map(_as_arrays, part))
    if isinstance(part, list):
        return np.array(part, np.float64 if part and isinstance(part[0], float) else np.int64)
    return part


@cache
def _compile_train() -> Train:
    from numba.extending import register_jitable

    # numba compiles only the functions that `train` really calls.
    functions = getmembers(features, isfunction) + getmembers(self_play, isfunction)
    for function in dict(functions).values():
        register_jitable(forceinline=True, error_model="numpy", _nrt=False)(function)
    return runtime.jit(_nrt=False)(train)


def _warm_up() -> None:
    board = Board.classic()
    shape = shape_of(board)
    position, learner = position_of(board, shape), new_learner(shape, 0, 1)
    _compile_train()(_as_arrays(shape), _as_arrays(position), _as_arrays(learner), 0, 0)


PREPARATION = runtime.Preparation(_warm_up)
