"""A board that is being designed: the plain object behind the editor."""

from functools import cache
from threading import Event
from typing import Any

from adjoin.board import Board
from adjoin.computer.limit import Limit
from adjoin.computer.solver.solver import Solver
from adjoin.computer.solver.values import Value, opponent_of
from adjoin.files import bundled_names
from adjoin.game import Game
from adjoin.grid import EMPTY, FORBIDDEN, BoardError, Cell
from adjoin.lines import possible_lines
from adjoin.rules import check_players, check_size
from adjoin.widgets.model import Background, Model, Note, Sliced, check_fits
from adjoin.widgets.sliced_solver import MOMENT, ponder
from adjoin.words import join_words, pluralise

SECONDS = 30.0  # to find out who wins


class Sketch(Model):
    """Every edit makes a new game without moves, so undo is a list of the old ones."""

    def __init__(self, game: Game, background: Background | None = None) -> None:
        super().__init__(background)
        check_fits(game.board)
        #: The board as a game without moves, which is what gets saved and played.
        self.game = _without_moves(game)
        self.notes = [Note(warning, "warning") for warning in game.warnings]
        self.earlier: list[Game] = []
        self.later: list[Game] = []
        self._asking: Event | None = None

    @property
    def board(self) -> Board:
        return self.game.board

    @property
    def is_asking(self) -> bool:
        return self._asking is not None

    @property
    def status(self) -> str:
        """How many lines are still possible, in all and for each player."""
        board, grid = self.board, self.board.grid
        if board.winner:
            return f"Already over: {board.status}"
        owners = [
            {grid[row][column] for row, column in line} - {EMPTY}
            for line in possible_lines(grid, board.connect)
        ]
        words = f"{pluralise(len(owners), 'line')} still possible"
        if not any(owners) or len(board.players) > 4:
            return words
        shares = (f"{p} {sum(own <= {p} for own in owners)}" for p in board.players)
        return f"{words} ({', '.join(shares)})"

    def paint(self, cell: Cell, content: str) -> None:
        """Put `content` on the cell, or empty it if that is what it holds."""
        rows, (row, column) = self.board.to_lists(), cell
        rows[row][column] = EMPTY if rows[row][column] == content else content
        self.edit(rows=rows)

    def resize(self, rows: int, columns: int) -> None:
        """Keep what fits. Under gravity the floor stays, so rows come and go at the top."""
        with self.changing():
            check_size(rows, columns)
            old = [row[:columns].ljust(columns) for row in self.board.grid]
            new = [EMPTY * columns] * rows
            self._edit(rows=(new + old)[-rows:] if self.board.gravity else (old + new)[:rows])

    def set_players(self, players: str) -> None:
        """A new letter takes over the pieces of the one that it replaces. Others are removed."""
        with self.changing():
            players, old = players.replace(",", "").replace(" ", ""), self.board.players
            check_players(players)
            gone = [letter for letter in old if letter not in players]
            fresh = [letter for letter in players if letter not in old]
            heirs = dict(zip(gone, fresh + [EMPTY] * len(gone), strict=False))
            turn = heirs.get(self.board.turn, self.board.turn).strip() or players[0]
            cells = "".join(self.board.grid)
            if lost := [letter for letter in gone if heirs[letter] == EMPTY and letter in cells]:
                words = f"The pieces of {join_words(lost)} were removed. Undo brings them back."
                self.notes = [Note(words, "warning")]
            rows = [row.translate(str.maketrans(heirs)) for row in self.board.grid]
            self._edit(rows=rows, players=players, turn=turn)

    def clear(self) -> None:
        """Remove the pieces, or if there are none, the forbidden cells."""
        has_pieces = bool(set("".join(self.board.grid)) - {EMPTY, FORBIDDEN})
        wipe = str.maketrans(dict.fromkeys(self.board.players if has_pieces else FORBIDDEN, EMPTY))
        self.edit(rows=[row.translate(wipe) for row in self.board.grid])

    def edit(self, **changes: Any) -> None:
        """Change any of the arguments of `Board.from_rows`."""
        with self.changing():
            self._edit(**changes)

    def describe(self, words: str) -> None:
        with self.changing():
            self._advance(Game(self.board, description=words.strip()))

    def open(self, game: Game, message: str = "") -> None:
        with self.changing():
            self._advance(_without_moves(game))
            self.notes = [Note(message, "good"), *(Note(w, "warning") for w in game.warnings)]

    def undo(self) -> None:
        self._travel(self.earlier, self.later, "There is no edit to undo.")

    def redo(self) -> None:
        self._travel(self.later, self.earlier, "There is no undone edit to redo.")

    def ask_who_wins(self) -> None:
        with self.changing():
            self.cancel()
            board, seconds = self.board, SECONDS
            if len(board.players) > 2:
                raise BoardError(
                    "With three or more players nobody can force a result: "
                    "it depends on whom the others choose to block."
                )

            def answer(value: Value) -> None:
                self.cancel()
                verdict = _verdict(board, value, seconds)
                self.tell(verdict.text, verdict.tone)

            self.notes = [Note(f"Working it out, for up to {seconds:.0f} seconds…")]
            if self.background.threads:
                self._asking = self.background.start(
                    lambda stop: Solver().solve(board, seconds, stop=stop), answer
                )
            else:
                self._asking = self.background.start_sliced(_pondered(board, seconds), answer)

    def cancel(self) -> None:
        if self._asking:
            self._asking.set()
        self._asking = None

    def _edit(self, **changes: Any) -> None:
        kept = {
            name: getattr(self.board, name) for name in ("turn", "connect", "gravity", "players")
        }
        board = Board.from_rows(**{"rows": self.board.grid, **kept, **changes})
        about = self.game.description
        # The kit's words are true only of the kit's board. The designer's own are theirs to change.
        if board != self.board and about in _bundled_descriptions():
            about = ""
        self._advance(Game(board, description=about))

    def _advance(self, game: Game) -> None:
        check_fits(game.board)
        if (game.board, game.description) != (self.board, self.game.description):
            self.earlier.append(self.game)
            self.later.clear()
            self._become(game)

    def _travel(self, source: list[Game], trail: list[Game], refusal: str) -> None:
        with self.changing():
            if not source:
                raise BoardError(refusal)
            trail.append(self.game)
            self._become(source.pop())

    def _become(self, game: Game) -> None:
        self.cancel()
        self.game = game


def _pondered(board: Board, seconds: float) -> Sliced[Value]:
    solver, limit = Solver(), Limit(seconds)
    yield from ponder(solver, [board], limit)
    yield from ponder(solver, [board], limit, distance=True)
    return solver.solve(board, MOMENT)


def _without_moves(game: Game) -> Game:
    return Game(game.board.with_turn(game.board.turn), description=game.description)


@cache
def _bundled_descriptions() -> set[str]:
    return {Game.bundled(name).description for name in bundled_names()}


def _verdict(board: Board, value: Value, seconds: float) -> Note:
    if board.is_over:
        return Note(f"The game is already over. {board.status}")
    if value.outcome is None:
        return Note(f"Unknown: nothing could be proved in {seconds:.0f} seconds.", "warning")
    if value.outcome == "draw":
        return Note("Proved: with best play by both sides it is a draw.", "good")
    other = opponent_of(board)
    winner, order = (board.turn, "first") if value.outcome == "win" else (other, "second")
    length = f" within {pluralise(value.moves, 'move')}" if value.moves else ""
    return Note(f"Proved: {winner}, who moves {order}, can force a win{length}.", "good")
