"""The player that `learn` returns, and the text format in which it is saved. Needs no numba."""

import base64
import json
import struct
import zlib
from collections.abc import Callable, Iterable
from functools import cached_property

from adjoin.board import Board
from adjoin.computer.learning.features import (
    FeaturePosition,
    Shape,
    cell_at,
    evaluate,
    position_of,
    shape_of,
    write_features,
)
from adjoin.computer.learning.self_play import new_move_list, rate_moves
from adjoin.computer.solver.values import check_is_board
from adjoin.grid import FORBIDDEN, BoardError, Cell, IllegalMoveError

#: Saved in each player's text. If the features change, increase it and still read old versions.
FORMAT_VERSION = 1
#: Weights are multiples of 1 / WEIGHT_SCALE, so a saved player is small and plays the same moves.
WEIGHT_SCALE, MAX_SCALED_WEIGHT = 512, 2**15 - 1


class LearntPlayer:
    """A player that looks one move ahead, with an evaluation function learnt by self-play.

    `learn(board, games=player.games, seed=player.seed)` makes the same player again.
    """

    def __init__(self, board: Board, weights: Iterable[float], games: int, seed: int) -> None:
        self.__name__ = "learnt"
        self.board, self.games, self.seed = board, games, seed
        self.weights = [
            weight
            and max(-MAX_SCALED_WEIGHT, min(round(weight * WEIGHT_SCALE), MAX_SCALED_WEIGHT))
            / WEIGHT_SCALE
            for weight in weights
        ]

    def __call__(self, board: Board) -> Cell:
        position = self._position(board)
        if board.is_over:
            raise IllegalMoveError("The game is over, so there is no move to choose.")
        return cell_at(self._best_move(board, position)[0], board.rows)

    def estimate(self, board: Board) -> float:
        """Estimate how well the side to move stands, from -1 (lost) to 1 (won).

        With more than two players, return the value of the best move. A tie is then below 0.
        """
        position, players = self._position(board), board.players
        if board.winner:
            return 1.0 if board.winner == board.turn else -1.0
        if board.is_over:
            return 2 / len(players) - 1
        if len(players) > 2:
            return self._best_move(board, position)[1]
        count = write_features(self._shape, position, 1 - players.index(board.turn))
        return 0 - evaluate(self._shape, position, self.weights, count)

    @cached_property
    def _shape(self) -> Shape:
        return shape_of(self.board)

    def _position(self, board: Board) -> FeaturePosition:
        check_is_board(board, "A player")
        own, other = _describe_rules(self.board), _describe_rules(board)
        if own != other or _forbidden_cells(self.board) != _forbidden_cells(board):
            other = f"is {other}" if own != other else "has other forbidden cells"
            raise BoardError(
                f"This player learnt {own}, and this board {other}. "
                "learn(board) makes a player for it."
            )
        return position_of(board, self._shape)

    def _best_move(self, board: Board, position: FeaturePosition) -> tuple[int, float]:
        move_list, seat = new_move_list(), board.players.index(board.turn)
        count = rate_moves(self._shape, position, self.weights, seat, move_list)
        best = max(range(count), key=move_list.values.__getitem__)
        return move_list.cells[best], move_list.values[best]

    def text(self) -> str:
        """Return the player as text for `restore`: a line of JSON, then the compressed weights."""
        board = self.board
        rules = {name: getattr(board, name) for name in ("turn", "connect", "gravity", "players")}
        about = {"form": FORMAT_VERSION, "games": self.games, "seed": self.seed}
        header = {**about, "rows": board.grid, **rules}
        scaled = [round(weight * WEIGHT_SCALE) for weight in self.weights]
        numbers = struct.pack(f"<{len(scaled)}h", *scaled)
        return f"{json.dumps(header)}\n{base64.encodebytes(zlib.compress(numbers, 9)).decode()}"

    def __reduce__(self) -> tuple[Callable[[str, str], "LearntPlayer"], tuple[str, str]]:
        return restore, (self.text(), self.__name__)

    def __repr__(self) -> str:
        games = "1 game" if self.games == 1 else f"{self.games:,} games"
        rules = _describe_rules(self.board)
        return f"A player that learnt {rules}, in {games} from seed {self.seed}."


def restore(text: str, name: str) -> LearntPlayer:
    """Rebuild a learnt player from the text in its saved file, and give the player this name.

    Raise ValueError if the text is damaged, or was written by a newer adjoin.
    """
    try:
        first_line, _, packed = text.strip().partition("\n")
        header = json.loads(first_line)
        form, games, seed = header.pop("form"), int(header.pop("games")), int(header.pop("seed"))
        if form == FORMAT_VERSION:
            board = Board.from_rows(**header)
            numbers = zlib.decompress(base64.b64decode(packed))
            scaled = struct.unpack(
                f"<{shape_of(board).weight_count * len(board.players)}h", numbers
            )
    except (AttributeError, KeyError, TypeError, ValueError, struct.error, zlib.error) as error:
        raise ValueError(
            f"The text of {name} is not as keep_player wrote it: part of it was changed or lost. "
            "Its first line has the games and the seed from which learn() makes it again."
        ) from error
    if form != FORMAT_VERSION:
        raise ValueError(f"{name} was kept by a newer adjoin. Upgrade adjoin to use it.")
    player = LearntPlayer(board, [weight / WEIGHT_SCALE for weight in scaled], games, seed)
    player.__name__ = name
    return player


def _describe_rules(board: Board) -> str:
    return (
        f"connect {board.connect} on {board.rows} x {board.columns} "
        f"{'with' if board.gravity else 'without'} gravity for {len(board.players)} players"
    )


def _forbidden_cells(board: Board) -> list[int]:
    return [place for place, content in enumerate("".join(board.grid)) if content == FORBIDDEN]
