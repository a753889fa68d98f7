"""Ask any player for a move, and say in a sentence what went wrong if none comes."""

import inspect
import time
import traceback
from collections.abc import Callable
from functools import partial

from adjoin import tracing
from adjoin.board import Board
from adjoin.computer.budget import Stop
from adjoin.computer.players import Player
from adjoin.grid import Cell, IllegalMoveError

PlayerFunction = Callable[[Board], Cell]

STEPS_A_MOVE = 10_000_000  # A few seconds of Python.
SECONDS_A_MOVE = 60  # For a loop that sleeps, and so takes few steps.


class PlayerError(ValueError):
    """A player failed to make a legal move."""


def player_name(player: object) -> str:
    """What to call a level or a function."""
    if isinstance(player, str):
        return player
    if isinstance(player, Player):
        return player.level
    if isinstance(player, partial):
        return player_name(player.func)
    return str(getattr(player, "__name__", type(player).__name__)).strip("<>")


def ask_for_move(
    player: PlayerFunction, board: Board, *, stop: Stop | None = None, steps: int | None = None
) -> Cell:
    """The legal move that `player` chooses, or a `PlayerError` that says why there is none.

    `stop` is passed on to a player that takes it. Given `steps`, a function that is not one of
    the kit's levels is ended after so many, or as soon as `stop` is set.

    >>> def hasty(board):
    ...     return 3
    >>> ask_for_move(hasty, Board.classic())
    Traceback (most recent call last):
    adjoin.computer.referee.PlayerError: hasty returned 3, but a move is a cell: (row, column).
    """
    name = player_name(player)
    think = partial(player, stop=stop) if stop is not None and _takes_stop(player) else player  # type: ignore[call-arg]
    try:
        if steps is None or isinstance(player, Player):
            answer = think(board)
        else:
            answer = _limited(steps, stop).run(think, board)
    except tracing.Stopped as stopped:
        raise PlayerError(f"{name} {_why_stopped(stopped.reason, steps)}") from None
    except SystemExit:
        raise PlayerError(f"{name} called exit(). It should return a cell.") from None
    except Exception as error:
        raise PlayerError(f"{name} raised {_described(error)}") from error
    return _as_move(answer, board, name)


def _takes_stop(player: PlayerFunction) -> bool:
    try:
        return "stop" in inspect.signature(player).parameters
    except (TypeError, ValueError):
        return False


def _limited(steps: int, stop: Stop | None) -> tracing.Budget:
    deadline = time.monotonic() + SECONDS_A_MOVE

    def watch(*_: object) -> None:
        if stop is not None and stop.is_set():
            budget.stop("cancelled")
        elif time.monotonic() > deadline:
            budget.stop("time")

    budget = tracing.Budget(steps, watch=watch)
    return budget


def _why_stopped(reason: str, steps: int | None) -> str:
    if reason == "cancelled":
        return "was stopped before it had moved."
    if reason == "depth":
        return "kept calling itself and never returned. Does its recursion have a base case?"
    spent = f"{SECONDS_A_MOVE} seconds" if reason == "time" else f"{steps:,} steps"
    return f"had not moved after {spent}. Is there an endless loop, or a search that goes too deep?"


def _described(error: Exception) -> str:
    """The error, and the last line of the player's own code that it passed through."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not tracing.is_library(frame.filename) and frame.line]
    where = f" at the line `{own[-1].line}`" if own else ""
    said = f": {error!s:.200}".rstrip(".") if str(error) else ""
    return f"{type(error).__name__}{where}{said}."


def _as_move(answer: object, board: Board, name: str) -> Cell:
    if answer is None:
        raise PlayerError(f"{name} returned nothing. Every path through it must return a cell.")
    if isinstance(answer, Board):
        raise PlayerError(f"{name} returned a board. It should return the cell to play.")
    if isinstance(answer, str) or not hasattr(answer, "__len__"):
        raise PlayerError(f"{name} returned {answer!r:.60}, but a move is a cell: (row, column).")
    try:
        move = board.play(answer).last_move  # type: ignore[arg-type]
    except IllegalMoveError as error:
        raise PlayerError(f"{name} returned {answer!r:.60}, which is not legal. {error}") from None
    assert move is not None
    return move
