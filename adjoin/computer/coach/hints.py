"""A good move, and one true sentence that says why."""

from dataclasses import dataclass, field
from functools import cached_property

from adjoin.board import Board
from adjoin.computer.coach.estimates import estimate_moves
from adjoin.computer.levels import player
from adjoin.computer.limit import Limit
from adjoin.computer.solver.solver import Solver
from adjoin.computer.solver.values import Value, opponent_of
from adjoin.grid import Cell, Line
from adjoin.lines import lines_through
from adjoin.running.guard import Stop
from adjoin.words import pluralise

ALWAYS_TRIED = 100  # So many moves are looked at, however short the time.


@dataclass(frozen=True)
class Hint:
    """A move and its reason, with the lines and the proved values that the reason speaks of."""

    cell: Cell
    reason: str
    lines: list[Line] = field(default_factory=list)
    values: dict[Cell, Value] = field(default_factory=dict)


def threats(board: Board) -> dict[Cell, str]:
    """Each empty cell that would complete a line, playable yet or not, and the letters it serves.

    >>> threats(Board.classic("11223"))
    {(5, 3): 'x'}
    """
    if board.is_over:
        return {}
    anywhere = Board.from_rows(board.grid, connect=board.connect, players=board.players)
    found: dict[Cell, str] = {}
    for letter in board.players:
        for cell in anywhere.winning_moves(letter):
            found[cell] = found.get(cell, "") + letter
    return found


def find_hint(board: Board, solver: Solver, seconds: float = 2.0, stop: Stop | None = None) -> Hint:
    """The best move that can be found in the time, on a board whose game is not over.

    >>> find_hint(Board.classic("11223"), Solver()).reason
    'Column 4 blocks x, who would win there.'
    """
    limit = Limit(seconds, stop=stop)
    if wins := board.winning_moves():
        reason = f"{_name(board, wins[0])} wins: it completes a line of {board.connect}."
        return Hint(wins[0], reason, _lines(board, wins[:1], board.turn))
    if hint := _block(board):
        return hint
    if len(board.players) > 2:
        cell = player("hard", seconds=seconds / 2)(board, stop)
        return _among_many(board, cell)
    if hint := _double_threat(board, limit.part(0.5)):
        return hint
    return _searched(board, solver, limit.seconds_left, stop)


def rank(value: Value) -> tuple[int, int]:
    """Sorts values from worst to best. What is unproved may be anything, so it ranks as a draw."""
    if value.outcome == "win":
        return 1, -(value.plies or 10**6)
    if value.outcome == "loss":
        return -1, value.plies or 10**6  # the quick losses are the first whose length is proved
    return 0, 0


class Defender:
    """The other side of a puzzle: it plays the move that is proved to hold out longest."""

    __name__ = "best defence"

    def __call__(self, board: Board, stop: Stop | None = None) -> Cell:
        return find_hint(board, self._solver, 5.0, stop).cell

    @cached_property
    def _solver(self) -> Solver:
        return Solver()


def _block(board: Board) -> Hint | None:
    rival = board.players[(board.players.index(board.turn) + 1) % len(board.players)]
    cells = board.winning_moves(rival)
    if not cells:
        return None
    reason = f"{_name(board, cells[0])} blocks {rival}, who would win there."
    if others := board.play(cells[0]).winning_moves():
        reason = f"{reason[:-1]}, but {rival} can then win at {board.move_name(others[0])}."
    return Hint(cells[0], reason, _lines(board, cells, rival))


def _double_threat(board: Board, limit: Limit) -> Hint | None:
    for tried, cell in enumerate(_beside_own_pieces(board)):
        if tried > ALWAYS_TRIED and limit.reached():
            break
        after = board.play(cell)
        wins = after.winning_moves(board.turn)
        if len(wins) > 1 and not after.winning_moves():
            count = "two" if len(wins) == 2 else len(wins)
            reason = (
                f"{_name(board, cell)} makes {count} threats, and {after.turn} can block only one."
            )
            return Hint(cell, reason, _lines(after, wins, board.turn))
    return None


def _beside_own_pieces(board: Board) -> list[Cell]:
    """The moves that could make a threat: on a large board, few are near enough."""
    grid, reach = board.grid, board.connect - 1

    def friends(row: int, column: int) -> int:
        near = grid[max(0, row - reach) : row + reach + 1]
        return sum(
            cells.count(board.turn, max(0, column - reach), column + reach + 1) for cells in near
        )

    return [cell for cell in board.legal_moves() if friends(*cell) >= board.connect - 2]


def _among_many(board: Board, cell: Cell) -> Hint:
    name, after = _name(board, cell), board.play(cell)
    for rival in board.players.replace(board.turn, ""):
        if lines := _lines(board, [cell], rival):
            return Hint(cell, f"{name} blocks a line that {rival} could complete there.", lines)
    if wins := after.winning_moves(board.turn):
        reason = f"{name} makes {pluralise(len(wins), 'threat')} that the others must see to."
        return Hint(cell, reason, _lines(after, wins, board.turn))
    return Hint(cell, f"{name} looks strongest, but with so many players that is only an estimate.")


def _searched(board: Board, solver: Solver, seconds: float, stop: Stop | None) -> Hint:
    values = solver.analyse(board, seconds * 0.8, stop=stop)
    top = max(map(rank, values.values()))
    best = [cell for cell, value in values.items() if rank(value) == top]
    if len(best) > 1:
        is_open = any(values[cell].outcome is None for cell in best)
        guesses = estimate_moves(board, seconds * 0.2 if is_open else 0.02, stop=stop)
        best.sort(key=lambda cell: -guesses[cell])
    cell = best[0]
    shown = [cell] if values[cell].outcome == "win" else list(values)
    proved = {move: values[move] for move in shown if values[move].outcome}
    return Hint(cell, _reason(board, cell, values), values=proved)


def _reason(board: Board, cell: Cell, values: dict[Cell, Value]) -> str:
    name, value = _name(board, cell), values[cell]
    rival = opponent_of(board)
    others = [other for move, other in values.items() if move != cell]
    if not others:
        return f"{name} is the only move."
    if value.outcome == "win":
        return f"{name} wins{_within([value])}, whatever {rival} does."
    if value.outcome == "loss":
        if not all(other.plies for other in values.values()):
            return f"Every move loses against best play, so try {board.move_name(cell)} and hope."
        return (
            f"{name} holds out longest, but every move loses{_within([value])} against best play."
        )
    if all(other.outcome == "loss" for other in others):
        keeps = "holds the draw" if value.outcome else "is the only hope"
        return f"{name} {keeps}: every other move loses{_within(others)}."
    if value.outcome == "draw":
        settled = all(other.outcome for other in others)
        return (
            f"{name} holds the draw, and no move {'forces a' if settled else 'is proved to'} win."
        )
    return f"{name} looks strongest, but that is an estimate: there was no time to prove it."


def _within(values: list[Value]) -> str:
    """How soon, in the mover's own moves, all of these endings come, if that is proved."""
    if not all(value.plies for value in values):
        return ""
    return f" within {pluralise(max(value.moves or 0 for value in values), 'move')}"


def _lines(board: Board, cells: list[Cell], letter: str) -> list[Line]:
    """The lines that `letter` would complete on these empty cells."""
    grid = board.grid
    return [line for cell in cells for line in lines_through(grid, cell, board.connect, letter)]


def _name(board: Board, cell: Cell) -> str:
    return board.move_name(cell).capitalize()
