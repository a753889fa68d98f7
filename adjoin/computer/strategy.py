"""Which compiled search the top levels use on which board, and for how much of their time."""

from collections.abc import Iterable
from random import Random

from adjoin.board import Board
from adjoin.computer.alphabeta import centre_first
from adjoin.computer.book import is_classic
from adjoin.computer.budget import Budget
from adjoin.computer.fast.exact import Answer, ExactSearch
from adjoin.computer.fast.gravity import layout
from adjoin.computer.fast.heuristic import (
    LOOKING_AHEAD,
    PLAYING_OUT,
    Ranking,
    rank_moves,
    sample_moves,
)
from adjoin.computer.fast.runtime import Limits, Preparation
from adjoin.computer.perfect import perfect_move
from adjoin.computer.provers import preparation_for
from adjoin.computer.solver import Solver
from adjoin.computer.values import count_empties
from adjoin.grid import Cell

HARD_DEPTH_WITH_GRAVITY, HARD_DEPTH_WITHOUT = 6, 4
HARD_PLAYOUTS = 2000
FEWEST_PLAYOUTS = 50  # Fewer say less than a glance ahead does.
TABLE_MEGABYTES = 32

# Counts of empty cells. Past them, a proof is hopeless and a playout tells little.
MOST_CELLS_TO_PROVE = 400
MOST_CELLS_TO_PLAY_OUT = 150


class Strategy:
    """The searches of one player, with the tables that they keep from move to move."""

    def __init__(self, level: str, random: Random) -> None:
        self._expert = level == "expert"
        self._random = random
        self._solver = Solver(megabytes=TABLE_MEGABYTES)
        self._exact = ExactSearch(TABLE_MEGABYTES)

    def preparations(self, board: Board) -> list[Preparation]:
        """The compiled code that `move` needs."""
        if len(board.players) > 2:
            return [PLAYING_OUT]
        proving = preparation_for(board) if self._seeks_proof(board) else None
        playing_out = PLAYING_OUT if self._plays_out(board) else None
        return [needed for needed in (proving, LOOKING_AHEAD, playing_out) if needed]

    def move(self, board: Board, budget: Budget) -> Cell | None:
        """A move for a board on which nobody can win at once; None if there was no time to look."""
        if len(board.players) > 2:
            return next(iter(self._sampled(board, budget).guesses))
        if self._seeks_proof(board):
            if proved := self._proved_move(board, budget):
                return proved
            if budget.is_spent:
                return None
            if _proof_is_likely(board) and not layout.fits(board):
                cells = dict.fromkeys(self._ranked(board, budget, 0.5) + centre_first(board))
                return self._safest(list(cells), board, budget)
        return next(iter(self._ranked(board, budget)), None)

    def _seeks_proof(self, board: Board) -> bool:
        return self._expert and count_empties(board) <= MOST_CELLS_TO_PROVE

    def _plays_out(self, board: Board) -> bool:
        """Whether the game may turn on who runs out of safe moves, which playouts judge best."""
        cramped = board.gravity and count_empties(board) <= MOST_CELLS_TO_PLAY_OUT
        # On the classic board expert can nearly always prove its move, and is spared a compile.
        return cramped and not (self._expert and is_classic(board))

    def _proved_move(self, board: Board, budget: Budget) -> Cell | None:
        share = 0.5 if _proof_is_likely(board) else 0.1
        if not layout.fits(board):
            return self._quickest_win(board, board.turn, budget, share).choice
        limits, effort = _share(budget, 0.9 if is_classic(board) else share)
        choice = perfect_move(board, self._solver, limits, self._random, effort)
        budget.used += self._solver.nodes
        return choice

    def _quickest_win(self, board: Board, letter: str, budget: Budget, share: float = 1) -> Answer:
        """Whether `letter` can force a win; if so, the shortest one that there is time to prove."""
        answer = shorter = self._ask(board, letter, count_empties(board), budget, share)
        while shorter.wins:
            answer = shorter
            shorter = self._ask(board, letter, answer.moves - 1, budget)
        return answer

    def _safest(self, cells: list[Cell], board: Board, budget: Budget) -> Cell:
        """The first of these moves that is not proved to lose, or else the slowest to lose."""
        for cell in cells:
            after = board.play(cell)
            if after.is_over:
                return cell
            if not self._ask(after, after.turn, count_empties(after), budget).wins:
                return cell

        def resistance(cell: Cell) -> int:
            after = board.play(cell)
            return self._quickest_win(after, after.turn, budget).moves

        return max(cells, key=resistance)

    def _ask(
        self, board: Board, letter: str, moves: int, budget: Budget, share: float = 1
    ) -> Answer:
        if budget.is_spent:
            return Answer(wins=None, nodes=0)
        answer = self._exact.ask(board, letter, moves, *_share(budget, share))
        budget.used += answer.nodes
        return answer

    def _ranked(self, board: Board, budget: Budget, share: float = 1) -> list[Cell]:
        """The likeliest moves for one of two players, best first."""
        if not self._plays_out(board):
            return list(self._looked_ahead(board, budget, share))
        guesses = self._looked_ahead(board, budget, share / 4, every_move=True)
        losing = [cell for cell, guess in guesses.items() if guess == -1]
        decided = guesses and (max(guesses.values()) == 1 or len(guesses) - len(losing) <= 1)
        if decided or budget.is_spent:
            return list(guesses)
        sampled = self._sampled(board, budget, share, losing)
        order = sampled.guesses if sampled.nodes >= FEWEST_PLAYOUTS else {}
        return sorted(order | guesses, key=lambda cell: cell in losing)

    def _looked_ahead(
        self, board: Board, budget: Budget, share: float, every_move: bool = False
    ) -> dict[Cell, float]:
        hard_depth = HARD_DEPTH_WITH_GRAVITY if board.gravity else HARD_DEPTH_WITHOUT
        ranking = rank_moves(
            board,
            *_share(budget, share),
            depth=None if self._expert else hard_depth,
            random=self._random,
            every_move=every_move,
        )
        budget.used += ranking.nodes
        return ranking.guesses

    def _sampled(
        self, board: Board, budget: Budget, share: float = 1, shun: Iterable[Cell] = ()
    ) -> Ranking:
        limits, playouts = _share(budget, share)
        if not self._expert:
            playouts = min(playouts or HARD_PLAYOUTS, HARD_PLAYOUTS)
        ranking = sample_moves(board, limits, playouts, self._random, shun)
        budget.used += ranking.nodes
        return ranking


def _proof_is_likely(board: Board) -> bool:
    return count_empties(board) <= (36 if board.gravity else 50)


def _share(budget: Budget, share: float = 1) -> tuple[Limits, int | None]:
    """That share of what is left of the budget, as limits and an effort."""
    limits = Limits.after(budget.seconds_left * share, budget.stop)
    if budget.effort is None:
        return limits, None
    return limits, max(1, int((budget.effort - budget.used) * share))
