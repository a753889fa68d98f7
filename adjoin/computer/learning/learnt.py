"""The player that `learn` gives, and the text in which it is kept. It needs only plain Python."""

import base64
import json
import struct
import zlib
from collections.abc import Callable, Iterable
from functools import cached_property

from adjoin.board import Board
from adjoin.computer.learning.features import (
    Position,
    Shape,
    cell_at,
    list_features,
    position_of,
    shape_of,
    weigh,
)
from adjoin.computer.learning.self_play import new_choice, rate_moves
from adjoin.grid import FORBIDDEN, BoardError, Cell, IllegalMoveError

#: Kept texts name this. Whoever changes the features must raise it, and go on reading the old.
FORM = 1
#: Weights are rounded to whole steps, so that a kept player is small and plays just as before.
STEPS, MOST_STEPS = 512, 2**15 - 1


class Learnt:
    """A player that looks one move ahead, with an estimate that it has taught itself.

    `learn(board, games=player.games, seed=player.seed)` makes the same player again.
    """

    def __init__(self, board: Board, weights: Iterable[float], games: int, seed: int) -> None:
        self.__name__ = "learnt"
        self.board, self.games, self.seed = board, games, seed
        self.weights = [
            weight and max(-MOST_STEPS, min(round(weight * STEPS), MOST_STEPS)) / STEPS
            for weight in weights
        ]

    def __call__(self, board: Board) -> Cell:
        position = self._position(board)
        if board.is_over:
            raise IllegalMoveError("The game is over, so there is no move to choose.")
        return cell_at(self._best_move(board, position)[0], board.rows)

    def estimate(self, board: Board) -> float:
        """How well the side to move stands, from -1 (lost) to 1 (won).

        With more than two players it is the value of the best move, and a tie is worth less than 0.
        """
        position, players = self._position(board), board.players
        if board.winner:
            return 1.0 if board.winner == board.turn else -1.0
        if board.is_over:
            return 2 / len(players) - 1
        if len(players) > 2:
            return self._best_move(board, position)[1]
        count = list_features(self._shape, position, 1 - players.index(board.turn))
        return 0 - weigh(self._shape, position, self.weights, count)

    @cached_property
    def _shape(self) -> Shape:
        return shape_of(self.board)

    def _position(self, board: Board) -> Position:
        if not isinstance(board, Board):
            raise TypeError(
                f"A player needs a Board, not a {type(board).__name__}. "
                "Use game.board for a game, or Board.from_rows(rows) for lists."
            )
        own, other = _game_of(self.board), _game_of(board)
        if own != other or _forbidden(self.board) != _forbidden(board):
            other = f"is {other}" if own != other else "has other forbidden cells"
            raise BoardError(
                f"This player learnt {own}, and this board {other}. "
                "learn(board) makes a player for it."
            )
        return position_of(board, self._shape)

    def _best_move(self, board: Board, position: Position) -> tuple[int, float]:
        choice, seat = new_choice(), board.players.index(board.turn)
        count = rate_moves(self._shape, position, self.weights, seat, choice)
        best = max(range(count), key=choice.values.__getitem__)
        return choice.cells[best], choice.values[best]

    def text(self) -> str:
        """All that it is, for `restore`: a line of JSON, and then the weights, packed."""
        board = self.board
        rules = {name: getattr(board, name) for name in ("turn", "connect", "gravity", "players")}
        head = {"form": FORM, "games": self.games, "seed": self.seed, "rows": board.grid, **rules}
        steps = [round(weight * STEPS) for weight in self.weights]
        numbers = struct.pack(f"<{len(steps)}h", *steps)
        return f"{json.dumps(head)}\n{base64.encodebytes(zlib.compress(numbers, 9)).decode()}"

    def __reduce__(self) -> tuple[Callable[[str, str], "Learnt"], tuple[str, str]]:
        return restore, (self.text(), self.__name__)

    def __repr__(self) -> str:
        games = "1 game" if self.games == 1 else f"{self.games:,} games"
        return f"A player that learnt {_game_of(self.board)}, in {games} from seed {self.seed}."


def restore(text: str, name: str) -> Learnt:
    """The learnt player that a kept file holds."""
    try:
        first_line, _, packed = text.strip().partition("\n")
        head = json.loads(first_line)
        form, games, seed = head.pop("form"), int(head.pop("games")), int(head.pop("seed"))
        if form == FORM:
            board = Board.from_rows(**head)
            numbers = zlib.decompress(base64.b64decode(packed))
            steps = struct.unpack(f"<{shape_of(board).weights * len(board.players)}h", numbers)
    except (AttributeError, KeyError, TypeError, ValueError, struct.error, zlib.error) as error:
        raise ValueError(
            f"The text of {name} is not as keep_player wrote it: part of it was changed or lost. "
            "Its first line has the games and the seed from which learn() makes it again."
        ) from error
    if form != FORM:
        raise ValueError(f"{name} was kept by a newer adjoin. Upgrade adjoin to use it.")
    player = Learnt(board, [step / STEPS for step in steps], games, seed)
    player.__name__ = name
    return player


def _game_of(board: Board) -> str:
    return (
        f"connect {board.connect} on {board.rows} x {board.columns} "
        f"{'with' if board.gravity else 'without'} gravity for {len(board.players)} players"
    )


def _forbidden(board: Board) -> list[int]:
    return [place for place, content in enumerate("".join(board.grid)) if content == FORBIDDEN]
