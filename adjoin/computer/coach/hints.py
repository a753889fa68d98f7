"""Hints: a good move, and one sentence that says why the move is good."""

from dataclasses import dataclass, field

from adjoin.board import Board
from adjoin.computer.coach.estimates import estimates_job
from adjoin.computer.jobs import Job, run_job
from adjoin.computer.levels import player
from adjoin.computer.limit import Limit
from adjoin.computer.solver.solver import Solver
from adjoin.computer.solver.values import Value, opponent_of
from adjoin.grid import Cell, Line
from adjoin.lines import lines_through
from adjoin.running.guard import StopSignal
from adjoin.words import pluralise

MIN_MOVES_TRIED = 100  # The search for a double threat tries this many, even with no time left.
DEFENDER_SECONDS = 5.0


@dataclass(frozen=True)
class Hint:
    """A suggested move and its reason, with the lines and proved values that the reason uses."""

    cell: Cell
    reason: str
    lines: list[Line] = field(default_factory=list)
    values: dict[Cell, Value] = field(default_factory=dict)


def threats(board: Board) -> dict[Cell, str]:
    """Map each empty cell that would complete a line to the letters whose line it completes.

    Cells that cannot be played yet, because of gravity, are included.

    >>> threats(Board.classic("11223"))
    {(5, 3): 'x'}
    """
    if board.is_over:
        return {}
    no_gravity = Board.from_rows(board.grid, connect=board.connect, players=board.players)
    found: dict[Cell, str] = {}
    for letter in board.players:
        for cell in no_gravity.winning_moves(letter):
            found[cell] = found.get(cell, "") + letter
    return found


def hint_job(
    board: Board, solver: Solver, seconds: float, stop: StopSignal | None = None
) -> Job[Hint]:
    """Find the best move that `seconds` allow, with a reason. The game must not be over.

    >>> run_job(hint_job(Board.classic("11223"), Solver(), seconds=2)).reason
    'Column 4 blocks x, who would win there.'
    """
    limit = Limit(seconds, stop=stop)
    if wins := board.winning_moves():
        reason = f"{_move_name(board, wins[0])} wins: it completes a line of {board.connect}."
        return Hint(wins[0], reason, _completed_lines(board, wins[:1], board.turn))
    if hint := _block_hint(board):
        return hint
    if len(board.players) > 2:
        cell = yield from player("hard", seconds=seconds / 2).move_job(board, stop)
        return _multiplayer_hint(board, cell)
    if hint := (yield from _double_threat_hint(board, limit.part(0.5))):
        return hint
    return (yield from _solver_hint(board, solver, limit.seconds_left, stop))


def _rank(value: Value) -> tuple[int, int]:
    """Return a key that sorts values from worst to best. An unproved value ranks as a draw."""
    if value.outcome == "win":
        return 1, -(value.plies or 10**6)
    if value.outcome == "loss":
        return -1, value.plies or 10**6  # A loss of unproved length is probably a slow one.
    return 0, 0


class Defender:
    """The opponent in a puzzle: a player that delays its loss for as long as it can prove."""

    __name__ = "best defence"

    def __init__(self) -> None:
        self._solver = Solver()

    def __call__(self, board: Board, stop: StopSignal | None = None) -> Cell:
        return run_job(self.move_job(board, stop))

    def move_job(self, board: Board, stop: StopSignal | None = None) -> Job[Cell]:
        """Choose the move that delays the loss longest, as a job that can pause."""
        hint = yield from hint_job(board, self._solver, DEFENDER_SECONDS, stop)
        return hint.cell


def _block_hint(board: Board) -> Hint | None:
    """Suggest blocking the next player's immediate win. Return None if there is no such win."""
    opponent = board.players[(board.players.index(board.turn) + 1) % len(board.players)]
    cells = board.winning_moves(opponent)
    if not cells:
        return None
    reason = f"{_move_name(board, cells[0])} blocks {opponent}, who would win there."
    if others := board.play(cells[0]).winning_moves():
        reason = f"{reason[:-1]}, but {opponent} can then win at {board.move_name(others[0])}."
    return Hint(cells[0], reason, _completed_lines(board, cells, opponent))


def _double_threat_hint(board: Board, limit: Limit) -> Job[Hint | None]:
    """Suggest a safe move that makes two or more threats. Return None if none is found."""
    for tried, cell in enumerate(_moves_near_own_pieces(board)):
        yield
        if tried > MIN_MOVES_TRIED and limit.reached():
            break
        after = board.play(cell)
        wins = after.winning_moves(board.turn)
        if len(wins) > 1 and not after.winning_moves():
            count = "two" if len(wins) == 2 else len(wins)
            name = _move_name(board, cell)
            reason = f"{name} makes {count} threats, and {after.turn} can block only one."
            return Hint(cell, reason, _completed_lines(after, wins, board.turn))
    return None


def _moves_near_own_pieces(board: Board) -> list[Cell]:
    """Return the legal moves that have enough of the mover's pieces nearby to make a threat."""
    grid, reach = board.grid, board.connect - 1

    def own_pieces_near(row: int, column: int) -> int:
        near = grid[max(0, row - reach) : row + reach + 1]
        return sum(
            cells.count(board.turn, max(0, column - reach), column + reach + 1) for cells in near
        )

    return [cell for cell in board.legal_moves() if own_pieces_near(*cell) >= board.connect - 2]


def _multiplayer_hint(board: Board, cell: Cell) -> Hint:
    """Return a hint that explains the move `cell` in a game of three or more players."""
    name, after = _move_name(board, cell), board.play(cell)
    for opponent in board.players.replace(board.turn, ""):
        if lines := _completed_lines(board, [cell], opponent):
            return Hint(cell, f"{name} blocks a line that {opponent} could complete there.", lines)
    if wins := after.winning_moves(board.turn):
        reason = f"{name} makes {pluralise(len(wins), 'threat')} that the others must block."
        return Hint(cell, reason, _completed_lines(after, wins, board.turn))
    return Hint(cell, f"{name} looks strongest, but with so many players that is only an estimate.")


def _solver_hint(
    board: Board, solver: Solver, seconds: float, stop: StopSignal | None
) -> Job[Hint]:
    """Suggest the move with the best proved value. Estimates decide between equal moves."""
    values = yield from solver.analyse_job(board, Limit(seconds * 0.8, stop=stop))
    top = max(map(_rank, values.values()))
    best = [cell for cell, value in values.items() if _rank(value) == top]
    if len(best) > 1:
        has_unproved = any(values[cell].outcome is None for cell in best)
        limit = Limit(seconds * 0.2 if has_unproved else 0.02, stop=stop)
        estimates = yield from estimates_job(board, limit)
        best.sort(key=lambda cell: -estimates[cell])
    cell = best[0]
    shown = [cell] if values[cell].outcome == "win" else list(values)
    proved = {move: values[move] for move in shown if values[move].outcome}
    return Hint(cell, _explain(board, cell, values), values=proved)


def _explain(board: Board, cell: Cell, values: dict[Cell, Value]) -> str:
    """Return a sentence that says why `cell` is the best move, given the values of all moves."""
    name, value = _move_name(board, cell), values[cell]
    opponent = opponent_of(board)
    others = [other for move, other in values.items() if move != cell]
    if not others:
        return f"{name} is the only move."
    if value.outcome == "win":
        return f"{name} wins{_distance_phrase([value])}, whatever {opponent} does."
    if value.outcome == "loss":
        if not all(other.plies for other in values.values()):
            return f"Every move loses against best play, so try {board.move_name(cell)} and hope."
        within = _distance_phrase([value])
        return f"{name} delays the loss longest, but every move loses{within} against best play."
    if all(other.outcome == "loss" for other in others):
        keeps = "holds the draw" if value.outcome else "is the only hope"
        return f"{name} {keeps}: every other move loses{_distance_phrase(others)}."
    if value.outcome == "draw":
        all_proved = all(other.outcome for other in others)
        ending = "forces a win" if all_proved else "is proved to win"
        return f"{name} holds the draw, and no move {ending}."
    return f"{name} looks strongest, but that is an estimate: there was no time to prove it."


def _distance_phrase(values: list[Value]) -> str:
    """Return " within N moves" for the slowest of the values, or "" if a distance is unproved."""
    if not all(value.plies for value in values):
        return ""
    return f" within {pluralise(max(value.moves or 0 for value in values), 'move')}"


def _completed_lines(board: Board, cells: list[Cell], letter: str) -> list[Line]:
    """Return the lines that `letter` would complete by playing on any of these empty cells."""
    grid = board.grid
    return [line for cell in cells for line in lines_through(grid, cell, board.connect, letter)]


def _move_name(board: Board, cell: Cell) -> str:
    return board.move_name(cell).capitalize()
