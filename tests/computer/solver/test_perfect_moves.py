import random

import pytest
from support.brute_force import brute_force, random_board

from adjoin import Board
from adjoin.computer import Solver, player
from adjoin.computer.limit import Limit
from adjoin.computer.solver.solver import best_moves, book_moves
from adjoin.computer.solver.values import Value


def move(board, seed=0, effort=None, book=True):
    moves = best_moves(board, Solver(book=book), Limit(nodes=effort))
    return random.Random(seed).choice(moves) if moves else None


def test_it_wins_soonest_and_loses_latest():
    rng = random.Random(5)
    for _ in range(60):
        board = random_board(rng, most_empty=6)
        after = board.play(move(board))
        assert Value(*brute_force(after)).for_previous_mover() == Value(*brute_force(board)), board


def test_it_varies_between_equal_moves():
    board = Board.classic("4455", rows=4, columns=7)
    assert {move(board, seed) for seed in range(20)} == {(3, 2), (3, 5)}


def test_it_varies_between_equal_moves_of_the_book():
    board = Board.classic("3")
    draws = {cell for cell, value in Solver().analyse(board).items() if value.outcome == "draw"}
    assert len(draws) > 1
    assert {player("expert", seed=seed)(board) for seed in range(40)} == draws


def test_it_opens_in_the_centre_without_a_search():
    assert book_moves(Board.classic()) == [(5, 3)]
    assert book_moves(Board.empty(6, 7)) == []


def test_it_offers_nothing_when_nothing_is_proved():
    assert move(Board.empty(7, 8, gravity=True), effort=1000) is None


@pytest.mark.parametrize("moves", ["5577364", "4647675"])
def test_whatever_it_offers_in_a_hurry_keeps_the_outcome(moves):
    board, judge = Board.classic(moves), Solver(book=False)
    outcome, needed = judge.solve(board, distance=False).outcome, judge.nodes
    choices = {move(board, effort=needed + extra, book=False) for extra in (-50, 0, 50, 20_000)}
    assert None in choices
    assert choices != {None}
    for cell in choices - {None}:
        assert judge.solve(board.play(cell), distance=False).for_previous_mover().outcome == outcome
