"""Play a game by asking for moves, and say in a sentence what went wrong if none comes."""

import inspect
from collections.abc import Callable
from functools import partial

from adjoin.board import Board
from adjoin.computer.levels import Player
from adjoin.game import Game
from adjoin.grid import Cell, IllegalMoveError
from adjoin.running.guard import Reason, RunLimits, Stop
from adjoin.running.runner import Outcome, run
from adjoin.running.source import own_line

PlayerFunction = Callable[[Board], Cell]

PATIENCE = 5.0  # seconds for one move
OVERTIME_FACTOR = 30  # In a game, a Kaggle agent may overrun by so many times a move's limit.

STOPS: dict[Reason, str] = {
    "time": "had not moved after {patience:g} s. "
    "Is there an endless loop, or a search that goes too deep?",
    "search": "had not moved after {patience:g} s, and was waiting for one of the kit's searches. "
    "Give the search a limit, such as seconds=0.5.",
    "waiting": "was waiting for something, and not thinking. Does it sleep?",
    "depth": "kept calling itself and never returned. Does its recursion have a base case?",
    "memory": "kept taking more memory. Does a loop make a list or a string longer and longer?",
    "input": "called input(), but nobody is there to type. To make the moves yourself, use play().",
    "exit": "called exit(). It should return a cell.",
    "close": "tried to close sys.stdout or its kin. Close only the files that you have opened.",
    "cancelled": "was stopped before it had moved.",
}


class PlayerError(ValueError):
    """A player failed to make a legal move. `stopped` is why it was cut short, if it was."""

    def __init__(self, sentence: str, stopped: Reason | None = None) -> None:
        super().__init__(sentence)
        self.stopped = stopped


def player_name(player: object) -> str:
    """What to call a level or a function."""
    if isinstance(player, str):
        return player
    if isinstance(player, Player):
        return player.level
    if isinstance(player, partial):
        return player_name(player.func)
    return str(getattr(player, "__name__", type(player).__name__)).strip("<>")


def play_game(game: Game, move_of: PlayerFunction) -> PlayerError | None:
    """Play the game to its end, or until the side to move forfeits. Gives the reason for that."""
    try:
        while not game.board.is_over:
            game.play(move_of(game.board))
    except PlayerError as error:
        return error
    return None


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
    adjoin.computer.contests.referee.PlayerError: hasty returned 3, but a move is a cell: ...
    """
    name = player_name(player)
    think = partial(player, stop=stop) if stop is not None and _takes_stop(player) else player  # type: ignore[call-arg]
    if isinstance(player, Player):
        try:
            return think(board)
        except Exception as error:
            raise PlayerError(f"{name} raised {_described(error)}") from error
    patience += min(getattr(player, "overtime", 0), OVERTIME_FACTOR * patience)
    outcome = run(think, (board,), RunLimits(seconds=patience, stop=stop), quiet=False)
    return move_in(outcome, board, name, patience)


def move_in(outcome: Outcome, board: Board, name: str, patience: float) -> Cell:
    """The legal move that a run returned, or a `PlayerError` that says why there is none."""
    return _as_move(value_in(outcome, name, patience), board, name)


def value_in(outcome: Outcome, name: str, patience: float) -> object:
    """What a run returned, or a `PlayerError` that says why it did not."""
    if outcome.stopped:
        why = STOPS[outcome.stopped].format(patience=patience)
        raise PlayerError(f"{name} {why}", outcome.stopped)
    if outcome.error is not None:
        raise PlayerError(f"{name} raised {_described(outcome.error)}") from outcome.error
    return outcome.value


def _takes_stop(player: PlayerFunction) -> bool:
    try:
        return "stop" in inspect.signature(player).parameters
    except (TypeError, ValueError):
        return False


def _described(error: BaseException) -> str:
    """The error, and the last line of the player's own code that it passed through."""
    place = own_line(error)
    where = f" at the line `{place.line}`" if place and place.line else ""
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
