"""Computing the opening book.

The book has three parts, each deeper than the one before: the score of every opening; the outcome
of every opening, which is much cheaper; and a best move wherever the expert's own games can lead.
Every result is written to a journal file at once, so the work can be stopped and resumed.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TextIO

from adjoin.board import Board
from adjoin.computer.limit import Limit
from adjoin.computer.solver.book import SOME_LOSS, SOME_WIN, key_of
from adjoin.computer.solver.solver import Solver, best_moves
from adjoin.computer.solver.values import best_score, count_empties, score_of
from adjoin.pictures.progress import progress_bar

# The expert searches this many nodes in a tenth of its second, so a slow machine manages it too.
EASY_NODES = 400_000


class Journal:
    """A cache of results in an open text file, with one line for each: kind, key and number.

    A last line that was only partly written is removed. Any other kind of file raises ValueError.
    """

    def __init__(self, file: TextIO) -> None:
        self._file = file
        self._numbers: dict[tuple[str, int], int] = {}
        file.seek(0)
        *lines, unfinished = file.read().split("\n")
        for number, line in enumerate(lines, start=1):
            try:
                kind, key, value = line.split()
                self._numbers[kind, int(key)] = int(value)
            except ValueError:
                raise ValueError(
                    f"{file.name} is not a book's journal: see line {number}."
                ) from None
        if unfinished and not lines:
            raise ValueError(f"{file.name} is not a book's journal: see line 1.")
        if unfinished:
            file.truncate(file.tell() - len(unfinished))

    def get_or_compute(self, kind: str, board: Board, compute: Callable[[Board], int]) -> int:
        """Return the stored number of this kind for the board, or compute it and store it."""
        entry = kind, key_of(board)
        if entry not in self._numbers:
            self._numbers[entry] = compute(board)
            print(*entry, self._numbers[entry], file=self._file, flush=True)
        return self._numbers[entry]


class BookBuilder:
    """Computes the book's `entries` for the games from `start`. Depths count from `start` too."""

    def __init__(self, start: Board, solver: Solver, journal: Journal) -> None:
        self.entries: dict[int, int] = {}
        self._start = start
        self._solver = solver
        self._journal = journal

    def add_every_opening(self, depth: int, *, distance: bool) -> None:
        """Solve every position after `depth` moves, and derive the earlier positions by negamax.

        With `distance` the entries are exact scores, and otherwise only outcomes.
        """
        layers = [[self._start]]
        for _ in range(depth):
            layers.append(_next_layer(layers[-1]))
        kind, solve = ("score", self._score) if distance else ("outcome", self._outcome)
        found = {}
        # Neighbours in a layer have similar openings, so they reuse the solver's table entries.
        with progress_bar(len(layers[-1]), f"{kind}s after {depth} moves", logged=True) as advance:
            for board in layers[-1]:
                found[key_of(board)] = self._journal.get_or_compute(kind, board, solve)
                advance()

        def known_score(board: Board) -> int:
            if board.winning_moves():
                return best_score(count_empties(board)) if distance else SOME_WIN
            return 0 if board.is_over else found[key_of(board)]

        for layer in reversed(layers[:-1]):
            for board in layer:
                found[key_of(board)] = max(-known_score(after) for after in _children(board))
        self.entries = self.entries | found if distance else found | self.entries

    def add_own_lines(self, depth: int, easy_nodes: int = EASY_NODES) -> None:
        """Add a best move for each position that the expert's games can reach in `depth` moves.

        Follow each game further while keeping the outcome takes `easy_nodes` or more to prove.
        """
        # A new entry can give an earlier position a second best move, so repeat until none is new.
        before = None
        while before != self.entries:
            before = dict(self.entries)
            for first_turn, boards in enumerate([[self._start], _next_layer([self._start])]):
                self._follow_games(boards, first_turn, depth, easy_nodes)

    def _follow_games(self, boards: list[Board], moves: int, depth: int, easy_nodes: int) -> None:
        """Add best moves to the games from `boards`: the expert is to move, `moves` moves in."""
        while boards:
            played = []
            with progress_bar(len(boards), f"answers after {moves} moves", logged=True) as advance:
                for board in boards:
                    best = self._best_children(board)
                    if not best and (moves < depth or self._is_hard(board, easy_nodes)):
                        best = [self._add_best_move(board)]
                    played += best
                    advance()
            boards, moves = _next_layer(played), moves + 2

    def _best_children(self, board: Board) -> list[Board]:
        score = self.entries.get(key_of(board))
        if score is None or score in (SOME_WIN, SOME_LOSS):
            return []
        return [after for after in _children(board) if self.entries.get(key_of(after)) == -score]

    def _add_best_move(self, board: Board) -> Board:
        """Add entries for the board and for the board after a best move. Return the latter."""

        def choose(board: Board) -> int:
            return key_of(board.play(best_moves(board, self._solver, Limit())[0]))

        score = self._journal.get_or_compute("score", board, self._score)
        chosen = self._journal.get_or_compute("move", board, choose)
        self.entries |= {key_of(board): score, chosen: -score}
        return next(after for after in _children(board) if key_of(after) == chosen)

    def _is_hard(self, board: Board, easy_nodes: int) -> bool:
        """Return whether a new solver needs `easy_nodes` to find a move that keeps the outcome."""

        def count_nodes(board: Board) -> int:
            solver = Solver(book=False)
            best_moves(board, solver, Limit(nodes=easy_nodes), distance=False)
            return solver.nodes

        return self._journal.get_or_compute("nodes", board, count_nodes) >= easy_nodes

    def _score(self, board: Board) -> int:
        return score_of(self._solver.solve(board), count_empties(board))

    def _outcome(self, board: Board) -> int:
        outcome = self._solver.solve(board, distance=False).outcome
        return {"win": SOME_WIN, "draw": 0, "loss": SOME_LOSS}[str(outcome)]


def _children(board: Board) -> list[Board]:
    return [board.play(cell) for cell in board.legal_moves()]


def _next_layer(boards: Iterable[Board]) -> list[Board]:
    """Return the distinct positions one move later, except those that are over or won in one."""
    children: dict[int, Board] = {}
    for board in boards:
        for after in _children(board):
            children.setdefault(key_of(after), after)
    return [board for board in children.values() if not (board.is_over or board.winning_moves())]
