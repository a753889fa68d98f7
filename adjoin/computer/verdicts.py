"""The verdict on one move of a game, from whatever has been proved about it."""

from collections.abc import Mapping
from dataclasses import dataclass

from adjoin.board import Board
from adjoin.computer.values import Outcome
from adjoin.grid import Cell

_WORTH = {"loss": -1, "draw": 0, "win": 1}


@dataclass(frozen=True)
class Verdict:
    """One move, judged.

    `best` holds the moves that are proved to end as well as any: all the winning ones, or else
    all the drawing ones. `blunder` is True if the move gave away a win or a draw, False if it did
    not, and None if that is unproved. Among three or more players, a blunder is a missed win or a
    missed block.
    """

    number: int
    letter: str
    cell: Cell
    best: tuple[Cell, ...]
    blunder: bool | None
    name: str
    remark: str
    advice: str = ""

    @property
    def label(self) -> str:
        """The move as a list shows it."""
        mark = {True: f" ?? {self.remark}", False: "", None: f" ({self.remark})"}[self.blunder]
        return f"{self.number}. {self.letter} {self.name}{mark}"

    @property
    def sentence(self) -> str:
        played = f"Move {self.number}: {self.letter} played {self.name}"
        remark = f"({self.remark})" if self.blunder is None else f"and {self.remark}"
        return f"{played} {remark}. {self.advice}".strip()


def judge(
    number: int,
    board: Board,
    cell: Cell,
    before: Outcome | None,
    outcomes: Mapping[Cell, Outcome],
) -> Verdict:
    """The verdict, given the mover's proved outcome before the move and after some of the moves."""
    if len(board.players) > 2:
        return _among_many(number, board, cell)
    wins, after = board.winning_moves(), outcomes.get(cell)
    best = [move for move, outcome in outcomes.items() if outcome == before]
    if before == "loss":
        best, after = board.legal_moves(), "loss"
    best.sort(key=lambda move: (move not in wins, abs(2 * move[1] - board.columns + 1), move))

    def verdict(blunder: bool | None, remark: str, advice: str = "") -> Verdict:
        name = board.move_name(cell)
        return Verdict(number, board.turn, cell, tuple(best), blunder, name, remark, advice)

    if cell in wins:
        return verdict(False, "won")
    if before is None or after is None:
        return verdict(None, "unproved", _better(board, wins, "would have won at once"))
    if _WORTH[after] == _WORTH[before]:
        kept = {"win": "kept the win", "draw": "held the draw", "loss": "was lost whatever it did"}
        return verdict(False, kept[before], _better(board, wins, "would have won at once"))
    would = "would have won at once" if wins else f"would have kept the {before}"
    remark = "turned a win into a loss" if (before, after) == ("win", "loss") else ""
    return verdict(True, remark or f"gave away the {before}", _better(board, best, would))


def _among_many(number: int, board: Board, cell: Cell) -> Verdict:
    """Nothing can be forced here, so only what happens on the very next move is judged."""
    best, blunder, remark, would = board.winning_moves(), None, "unproved", ""
    if cell in best:
        blunder, remark = False, "won"
    elif best:
        blunder, remark, would = True, "missed a win", "would have won at once"
    elif (after := board.play(cell)).winning_moves():
        # Without gravity no move opens a new win for the next player, so only a block can help.
        tries = board.legal_moves() if board.gravity else after.winning_moves()[:1]
        best = [move for move in tries if not board.play(move).winning_moves()]
        if best:
            missed = board.winning_moves(after.turn)
            blunder, remark = True, "missed a block" if missed else f"opened a win for {after.turn}"
            would = f"would have stopped {after.turn} from winning next"
    advice = _better(board, best, would) if blunder else ""
    name = board.move_name(cell)
    return Verdict(number, board.turn, cell, tuple(best), blunder, name, remark, advice)


def _better(board: Board, moves: list[Cell], would: str) -> str:
    return f"{board.move_name(moves[0]).capitalize()} {would}." if moves else ""
