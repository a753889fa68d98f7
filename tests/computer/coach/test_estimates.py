import threading

import pytest

from adjoin import Board, BoardError
from adjoin.computer.coach.estimates import estimate_moves
from adjoin.computer.compiled import runtime


@pytest.fixture(params=["compiled", "plain"], autouse=True)
def search(request, monkeypatch):
    if request.param == "plain":
        monkeypatch.setattr(runtime, "why_unavailable", lambda: "numba is not installed")


@pytest.mark.parametrize("board", [Board.classic("44"), Board.empty(20, 20, connect=5)])
def test_every_legal_move_gets_an_estimate(board):
    estimates = estimate_moves(board, effort=300)
    assert list(estimates) == board.legal_moves()
    assert all(-1 < value < 1 for value in estimates.values())


def test_the_middle_looks_better_than_a_corner():
    estimates = estimate_moves(Board.empty(5, 7), effort=500)
    assert estimates[2, 3] > estimates[0, 0]


def test_a_win_is_1_and_ignoring_a_threat_is_minus_1():
    estimates = estimate_moves(Board.classic("171727").drop(1).drop(5).drop(1).drop(4), effort=500)
    assert estimates[2, 1] == 1
    assert estimates[3, 0] == -1


def test_a_stopped_estimate_still_covers_every_move():
    stop = threading.Event()
    stop.set()
    assert len(estimate_moves(Board.empty(5, 7), 600, stop=stop)) == 35


def test_a_finished_game_has_no_moves_and_three_players_are_refused():
    assert estimate_moves(Board.classic("1212121")) == {}
    with pytest.raises(BoardError, match="two players"):
        estimate_moves(Board.empty(4, 4, players="xoz"))
