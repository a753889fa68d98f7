"""Choosing a move that is proved to be best: from the book, or else with the solver."""

from __future__ import annotations

import random

from adjoin.board import Board
from adjoin.computer.book import SOME_LOSS, SOME_WIN, book_entry
from adjoin.computer.fast.runtime import Limits
from adjoin.computer.proof import Inquiry, Proof, in_turns
from adjoin.computer.solver import Solver, inquiry_of
from adjoin.grid import Cell

# The nodes that it is worth spending on one move, to see if it is as good as the best.
VARIETY_NODES = 10_000


def book_moves(board: Board) -> list[Cell]:
    """The moves that the book knows to be best. It needs no search, so it never has to wait."""
    score = book_entry(board)
    if score is None or score in (SOME_WIN, SOME_LOSS):
        return []
    return [cell for cell in board.legal_moves() if book_entry(board.play(cell)) == -score]


def perfect_move(
    board: Board, solver: Solver, limits: Limits, rng: random.Random, effort: int | None = None
) -> Cell | None:
    """A move that keeps a win or a draw, or None if the outcome was not proved in time.

    Of those it is the quickest win, or the slowest loss, that there was time to prove. Between
    moves that are known to be equal, `rng` decides.
    """
    moves = board.winning_moves() or (book_moves(board) if solver.book else [])
    moves = moves or best_moves(board, solver, limits, effort)
    return rng.choice(moves) if moves else None


def best_moves(
    board: Board, solver: Solver, limits: Limits, effort: int | None, *, distance: bool = True
) -> list[Cell]:
    """Moves that reach the best score proved within the limits; none if the outcome is open."""
    proof = Proof(board, solver.book)
    replies = {cell: Proof(board.play(cell), solver.book) for cell in board.legal_moves()}
    with inquiry_of(solver, limits, effort) as inquiry:
        if not proof.find_outcome(inquiry):
            return []
        # Make sure of a move that keeps the outcome before looking for a better one.
        moves = _reaching(min(proof.lower, 1), replies, inquiry) if proof.lower >= 0 else []
        if not distance:
            return moves
        proof.find_score(inquiry)
        moves = _reaching(proof.lower, replies, inquiry) or moves
        if inquiry.is_spent():
            # The move behind the last bound is in the table, and takes no time to find.
            inquiry.limits, inquiry.effort = Limits(stop=limits.stop), None
        for reply in replies.values():
            reply.reaches(1 - proof.lower, inquiry, VARIETY_NODES)
    return _proved_to_reach(proof.lower, replies) or moves


def _reaching(score: int, replies: dict[Cell, Proof], inquiry: Inquiry) -> list[Cell]:
    """One or more moves that are worth this score, which some move is."""

    def settle(reply: Proof, inquiry: Inquiry, effort: int | None) -> bool:
        return reply.reaches(1 - score, inquiry, effort) is not None

    for _ in in_turns(settle, replies, inquiry):
        if moves := _proved_to_reach(score, replies):
            return moves
    return []


def _proved_to_reach(score: int, replies: dict[Cell, Proof]) -> list[Cell]:
    return [cell for cell, reply in replies.items() if -reply.upper >= score]
