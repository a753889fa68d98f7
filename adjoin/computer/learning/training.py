"""`learn`: practice for some seconds or games, compiled where that can be done."""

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
from adjoin.computer.learning.features import Position, Shape, position_of, shape_of
from adjoin.computer.learning.learnt import Learnt
from adjoin.computer.learning.self_play import GAMES, Practice, new_practice, practise
from adjoin.computer.limit import ENDLESS, Limit
from adjoin.files.disk import Source, game_from
from adjoin.pictures.progress import progress_bar

Practise = Callable[[Shape, Position, Practice, int, int], None]

STINT_SECONDS = 0.01  # Compiled code is deaf to Ctrl-C, so it is given little to do at once.


def learn(
    board: Source = None, *, seconds: float = 10, games: int | None = None, seed: int | None = None
) -> Learnt:
    """A player that has taught itself the game on this board, by playing against itself.

    `games` takes the place of `seconds`, and with a `seed` gives the same player every time.
    Ctrl-C ends the practice early, and you get the player as it is by then.

    >>> champion = learn("tic-tac-toe", games=300, seed=1)
    >>> champion(Board.from_rows(["x  ", "   ", "   "], turn="o", connect=3))
    (1, 1)
    """
    start = game_from(board).board
    _check(start, seconds, games, seed)
    seed = random.randrange(10**6) if seed is None else int(seed)
    shape, luck = shape_of(start), random.Random(seed).randrange(1, 0x7FFFFFFF)
    position = position_of(start, shape)
    learner = new_practice(shape, start.players.index(start.turn), luck)
    work: Practise = practise
    try:
        if _can_compile():
            shape, position, learner = map(_as_arrays, (shape, position, learner))
            work = _compiled()
        else:
            runtime.say(f"Learning is much slower here, as {runtime.why_unavailable()}.")
        _practise_for(work, shape, position, learner, seconds, games)
    except KeyboardInterrupt:
        runtime.say(f"Stopped early. Games played: {learner.counters[GAMES]:,}.")
    return Learnt(start, map(float, learner.weights), int(learner.counters[GAMES]), seed)


def _practise_for(
    work: Practise,
    shape: Shape,
    position: Position,
    learner: Practice,
    seconds: float,
    games: int | None,
) -> None:
    limit, moves, shown = Limit(seconds if games is None else None), 1, 0
    total = math.ceil(seconds) if games is None else int(games)
    with progress_bar(total, f"{'Games' if games else 'Seconds'} of practice") as advance:
        while not limit.reached() and learner.counters[GAMES] != games:
            began = time.monotonic()
            work(shape, position, learner, moves, total if games else ENDLESS)
            moves = moves * 2 if time.monotonic() - began < STINT_SECONDS else (moves + 1) // 2
            done = int(learner.counters[GAMES] if games else seconds - limit.seconds_left)
            for _ in range(shown, done):
                advance()
            shown = done


def _check(board: Board, seconds: object, games: object, seed: object) -> None:
    if board.is_over:
        raise ValueError("The game on this board is already over. Start from another.")
    if not (isinstance(seconds, Real) and 0 < float(seconds) < math.inf):
        raise ValueError(f"seconds must be a number above 0, not {seconds!r:.60}.")
    if games is not None and not (isinstance(games, Integral) and 0 <= int(games) < ENDLESS):
        raise ValueError(f"games must be a whole number, 0 or more, not {games!r:.60}.")
    if seed is not None and not isinstance(seed, Integral):
        raise ValueError(f"seed must be a whole number, not {seed!r:.60}.")


def _can_compile() -> bool:
    try:
        return runtime.available() and COMPILED.wait(Limit())
    except runtime.Unavailable:
        return False


def _as_arrays(part: Any) -> Any:
    """The same, with an array for every list in it."""
    import numpy as np

    if isinstance(part, tuple):
        return type(part)(*map(_as_arrays, part))
    if isinstance(part, list):
        return np.array(part, np.float64 if part and isinstance(part[0], float) else np.int64)
    return part


@cache
def _compiled() -> Practise:
    from numba.extending import register_jitable

    # Only those that `practise` comes to are compiled.
    for helper in {
        each for part in (features, self_play) for _, each in getmembers(part, isfunction)
    }:
        register_jitable(forceinline=True, error_model="numpy", _nrt=False)(helper)
    return runtime.jit(_nrt=False)(practise)


def _warm_up() -> None:
    shape = shape_of(board := Board.classic())
    position, learner = position_of(board, shape), new_practice(shape, 0, 1)
    _compiled()(_as_arrays(shape), _as_arrays(position), _as_arrays(learner), 0, 0)


COMPILED = runtime.Preparation(_warm_up)
