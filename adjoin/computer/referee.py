"""Ask any player for a move, and say in a sentence what went wrong if none comes."""

import inspect
import traceback
from collections.abc import Callable
from functools import partial

from adjoin import tracing
from adjoin.board import Board
from adjoin.computer.budget import Stop
from adjoin.computer.patience import within
from adjoin.computer.players import Player
from adjoin.grid import Cell, IllegalMoveError

PlayerFunction = Callable[[Board], Cell]

PATIENCE = 5.0  # seconds for one move
ENDLESS_RECURSION = "kept calling itself and never returned. Does its recursion have a base case?"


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
    player: PlayerFunction, board: Board, *, stop: Stop | None = None, patience: float = PATIENCE
) -> Cell:
    """The legal move that `player` chooses, or a `PlayerError` that says why there is none.

    `stop` is passed on to a player that takes it. A function that is not one of the kit's
    levels is ended after `patience` seconds, or as soon as `stop` is set.

    >>> def hasty(board):
    ...     return 3
    >>> ask_for_move(hasty, Board.classic())
    Traceback (most recent call last):
    adjoin.computer.referee.PlayerError: hasty returned 3, but a move is a cell: (row, column).
    """
    name = player_name(player)
    think = partial(player, stop=stop) if stop is not None and _takes_stop(player) else player  # type: ignore[call-arg]
    try:
        if isinstance(player, Player):
            answer = think(board)
        else:
            answer = within(patience, think, board, stop=stop)
    except tracing.Stopped as stopped:
        raise PlayerError(f"{name} {_why_stopped(stopped.reason, patience)}") from None
    except RecursionError:
        raise PlayerError(f"{name} {ENDLESS_RECURSION}") from None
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


def _why_stopped(reason: str, patience: float) -> str:
    if reason == "cancelled":
        return "was stopped before it had moved."
    if reason == "depth":
        return ENDLESS_RECURSION
    return (
        f"had not moved after {patience:g} s. "
        "Is there an endless loop, or a search that goes too deep?"
    )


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
