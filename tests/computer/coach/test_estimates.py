import threading

import pytest

from adjoin import Board
from adjoin.computer.coach.estimates import estimates_job
from adjoin.computer.compiled import runtime
from adjoin.computer.jobs import run_job
from adjoin.computer.limit import Limit


@pytest.fixture(params=["compiled", "plain"], autouse=True)
def search(request, monkeypatch):
    if request.param == "plain":
        monkeypatch.setattr(runtime, "why_unavailable", lambda: "numba is not installed")


def estimate_moves(board, **limits):
    return run_job(estimates_job(board, Limit(**limits)))


@pytest.mark.parametrize("board", [Board.classic("44"), Board.empty(20, 20, connect=5)])
def test_every_legal_move_gets_an_estimate(board):
    estimates = estimate_moves(board, nodes=300)
    assert list(estimates) == board.legal_moves()
    assert all(-1 < value < 1 for value in estimates.values())


def test_the_middle_looks_better_than_a_corner():
    estimates = estimate_moves(Board.empty(5, 7), nodes=500)
    assert estimates[2, 3] > estimates[0, 0]


def test_a_win_is_1_and_ignoring_a_threat_is_minus_1():
    estimates = estimate_moves(Board.classic("171727").drop(1).drop(5).drop(1).drop(4), nodes=500)
    assert estimates[2, 1] == 1
    assert estimates[3, 0] == -1


def test_only_the_block_is_better_than_a_loss():
    estimates = estimate_moves(Board.classic("11223"), nodes=500)
    assert [cell for cell, value in estimates.items() if value > -1] == [(5, 3)]


def test_a_stopped_estimate_still_covers_every_move():
    stop = threading.Event()
    stop.set()
    assert len(estimate_moves(Board.empty(5, 7), seconds=600, stop=stop)) == 35
