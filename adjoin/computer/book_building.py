"""Computing the opening book.

First come all the positions up to some number of moves. Then come the later positions that the
expert can reach in its own games, wherever finding its move would take too long at the board.
Every result goes into a journal at once, so the work can be stopped and taken up again.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TextIO

from adjoin.board import Board
from adjoin.computer.book import key_of
from adjoin.computer.fast.runtime import Limits
from adjoin.computer.perfect import best_moves
from adjoin.computer.proof import Proof
from adjoin.computer.solver import Solver
from adjoin.computer.values import best_score, count_empties

# What the expert can search in a fifth of its second, which leaves room for a slow machine.
EASY_NODES = 500_000

Report = Callable[[str, int, int], None]  # The name of a stage, the positions done, and how many.


class Journal:
    """Numbers by kind and key, kept in a text file that has a line for each."""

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

    def recall(self, kind: str, board: Board, work_out: Callable[[Board], int]) -> int:
        """The number of this kind for a position, worked out only if it is not in the file."""
        entry = kind, key_of(board)
        if entry not in self._numbers:
            self._numbers[entry] = work_out(board)
            print(*entry, self._numbers[entry], file=self._file, flush=True)
        return self._numbers[entry]


class BookBuilder:
    """Fills `scores`, by key, for the games that begin at `start`."""

    def __init__(self, start: Board, solver: Solver, journal: Journal, report: Report) -> None:
        self.scores: dict[int, int] = {}
        self._start = start
        self._solver = solver
        self._journal = journal
        self._report = report

    def add_every_opening(self, depth: int) -> None:
        """Solve the positions after `depth` moves; the earlier scores follow from those."""
        layers = [[self._start]]
        for _ in range(depth):
            layers.append(_after_every_move(layers[-1]))
        # Neighbours in a layer began alike, so each finds much of its work in the solver's table.
        for done, board in enumerate(layers[-1], start=1):
            self._add(board)
            self._report(f"every opening of {depth} moves", done, len(layers[-1]))
        for layer in reversed(layers[:-1]):
            for board in layer:
                self.scores[key_of(board)] = max(-self._known(after) for after in _children(board))

    def add_own_lines(self, easy_nodes: int = EASY_NODES) -> None:
        """Follow the expert's games, with either colour, until its moves are easy to find."""
        # A line may add a position that gives an earlier one a second best move, so go round again.
        size = 0
        while size < len(self.scores):
            size = len(self.scores)
            self._follow_own_lines(easy_nodes)

    def _follow_own_lines(self, easy_nodes: int) -> None:
        boards, turn = [self._start, *_after_every_move([self._start])], 1
        while boards:
            played = []
            for done, board in enumerate(boards, start=1):
                played += self._own_moves(board, easy_nodes)
                self._report(f"the expert's move {turn}", done, len(boards))
            boards, turn = _after_every_move(played), turn + 1

    def _own_moves(self, board: Board, easy_nodes: int) -> list[Board]:
        """The boards that the expert may move to, if what follows them needs looking into."""
        score = self.scores.get(key_of(board))
        if score is not None:
            best = [after for after in _children(board) if self.scores.get(key_of(after)) == -score]
            if best:
                return best
        if self._journal.recall("nodes", board, lambda _: _cost(board, easy_nodes)) < easy_nodes:
            return []
        score = self._add(board)
        chosen = self._journal.recall("move", board, self._best_child_key)
        after = next(after for after in _children(board) if key_of(after) == chosen)
        self.scores[key_of(after)] = -score
        return [after]

    def _best_child_key(self, board: Board) -> int:
        return key_of(board.play(best_moves(board, self._solver, Limits(), None)[0]))

    def _add(self, board: Board) -> int:
        score = self.scores[key_of(board)] = self._journal.recall("score", board, self._solve)
        return score

    def _solve(self, board: Board) -> int:
        proof = Proof(board)
        with self._solver.inquiry(Limits()) as inquiry:
            proof.find_score(inquiry)
        return proof.lower

    def _known(self, board: Board) -> int:
        if board.is_over:
            return 0  # A full board: no board in a layer has a winning move.
        if board.winning_moves():
            return best_score(count_empties(board))
        return self.scores[key_of(board)]


def _cost(board: Board, most: int) -> int:
    """The nodes that a solver with an empty table needs to choose a move, counted up to `most`."""
    solver = Solver(book=False)
    best_moves(board, solver, Limits(), most)
    return solver.nodes


def _children(board: Board) -> list[Board]:
    return [board.play(cell) for cell in board.legal_moves()]


def _after_every_move(boards: Iterable[Board]) -> list[Board]:
    """The positions one move on, once each. Those with a win in one need no book."""
    children = {key_of(after): after for board in boards for after in _children(board)}
    return [board for board in children.values() if not (board.is_over or board.winning_moves())]
