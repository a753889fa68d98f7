"""Which compiled search the top levels use on which board, and for how much of their time."""

from random import Random

from adjoin.board import Board
from adjoin.computer.compiled.any_board.exact import ExactSearch, ProofResult
from adjoin.computer.compiled.any_board.heuristic import (
    ALPHABETA_PREPARATION,
    MCTS_PREPARATION,
    Ranking,
    rank_moves,
    sample_moves,
)
from adjoin.computer.compiled.gravity import layout
from adjoin.computer.compiled.runtime import Preparation
from adjoin.computer.limit import Limit
from adjoin.computer.search.alphabeta import centre_first
from adjoin.computer.solver.book import is_classic
from adjoin.computer.solver.bounds import preparation_for
from adjoin.computer.solver.solver import Solver, best_moves
from adjoin.computer.solver.values import count_empties
from adjoin.grid import Cell

MIN_PLAYOUTS = 50  # With fewer playouts, a shallow alpha-beta search ranks the moves better.
TABLE_MEGABYTES = 32

# With more empty cells than these, a proof is hopeless and a playout tells little.
MAX_EMPTIES_TO_PROVE = 400
MAX_EMPTIES_FOR_MCTS = 150


class Strategy:
    """Chooses moves with the compiled searches, and keeps their tables from move to move.

    `proves` says whether to try the exact searches first. `depths` limits alpha-beta with and
    without gravity, and `playouts` limits Monte Carlo tree search (MCTS). None means no limit.
    """

    def __init__(
        self, rng: Random, proves: bool, depths: tuple[int, int] | None, playouts: int | None
    ) -> None:
        self._proves, self._depths, self._playouts = proves, depths, playouts
        self._rng = rng
        self._solver = Solver(megabytes=TABLE_MEGABYTES)
        self._exact = ExactSearch(TABLE_MEGABYTES)

    def preparations(self, board: Board) -> list[Preparation]:
        """Return the jobs that load the compiled code which `move` needs on this board."""
        if len(board.players) > 2:
            return [MCTS_PREPARATION]
        proving = preparation_for(board) if self._tries_proof(board) else None
        mcts = MCTS_PREPARATION if self._uses_mcts(board) else None
        return [needed for needed in (proving, ALPHABETA_PREPARATION, mcts) if needed]

    def move(self, board: Board, limit: Limit) -> Cell | None:
        """Choose a move on a board where nobody can win at once; None if time allows no search."""
        if len(board.players) > 2:
            return next(iter(sample_moves(board, limit.part(1, self._playouts), self._rng)))
        if self._tries_proof(board):
            if proved := self._proved_move(board, limit):
                return proved
            if limit.reached():
                return None
            if _proof_is_likely(board) and not layout.fits(board):
                cells = dict.fromkeys(self._rank_moves(board, limit, 0.5) + centre_first(board))
                return self._safest_move(list(cells), board, limit)
        return next(iter(self._rank_moves(board, limit)), None)

    def _tries_proof(self, board: Board) -> bool:
        return self._proves and count_empties(board) <= MAX_EMPTIES_TO_PROVE

    def _uses_mcts(self, board: Board) -> bool:
        """Return whether the game may depend on who runs out of safe moves, as MCTS judges best."""
        few_cells_left = board.gravity and count_empties(board) <= MAX_EMPTIES_FOR_MCTS
        # On the classic board a move can nearly always be proved, so MCTS need not be compiled.
        return few_cells_left and not (self._proves and is_classic(board))

    def _proved_move(self, board: Board, limit: Limit) -> Cell | None:
        share = 0.5 if _proof_is_likely(board) else 0.1
        if not layout.fits(board):
            return self._quickest_win(board, board.turn, limit, share).best_move
        part = limit.part(0.9 if is_classic(board) else share)
        moves = best_moves(board, self._solver, part)
        return self._rng.choice(moves) if moves else None

    def _quickest_win(
        self, board: Board, letter: str, limit: Limit, share: float = 1
    ) -> ProofResult:
        """Search for a forced win by `letter`, and return the shortest win proved in time."""
        answer = shorter = self._find_win(board, letter, count_empties(board), limit, share)
        while shorter.wins:
            answer = shorter
            shorter = self._find_win(board, letter, answer.moves - 1, limit)
        return answer

    def _safest_move(self, cells: list[Cell], board: Board, limit: Limit) -> Cell:
        """Return the first of `cells` that is not proved to lose, or else the slowest to lose."""
        for cell in cells:
            after = board.play(cell)
            if after.is_over:
                return cell
            if not self._find_win(after, after.turn, count_empties(after), limit).wins:
                return cell

        def moves_to_lose(cell: Cell) -> int:
            after = board.play(cell)
            return self._quickest_win(after, after.turn, limit).moves

        return max(cells, key=moves_to_lose)

    def _find_win(
        self, board: Board, letter: str, moves: int, limit: Limit, share: float = 1
    ) -> ProofResult:
        if limit.reached():
            return ProofResult(wins=None)
        return self._exact.find_win(board, letter, moves, limit.part(share))

    def _rank_moves(self, board: Board, limit: Limit, share: float = 1) -> list[Cell]:
        """Rank the moves of a two-player board, best first, using `share` of the limit."""
        if not self._uses_mcts(board):
            return list(self._run_alphabeta(board, limit.part(share)))
        estimates = self._run_alphabeta(board, limit.part(share / 4), every_move=True)
        losing = [cell for cell, estimate in estimates.items() if estimate == -1]
        decided = estimates and (max(estimates.values()) == 1 or len(estimates) - len(losing) <= 1)
        if decided or limit.reached():
            return list(estimates)
        part = limit.part(share, self._playouts)
        sampled = sample_moves(board, part, self._rng, losing)
        order = sampled if part.used >= MIN_PLAYOUTS else {}
        return sorted(order | estimates, key=lambda cell: cell in losing)

    def _run_alphabeta(self, board: Board, limit: Limit, every_move: bool = False) -> Ranking:
        depth = self._depths[0 if board.gravity else 1] if self._depths else None
        return rank_moves(board, limit, depth=depth, rng=self._rng, every_move=every_move)


def _proof_is_likely(board: Board) -> bool:
    return count_empties(board) <= (36 if board.gravity else 50)
