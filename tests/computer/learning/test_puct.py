from itertools import count
from random import Random

import pytest

from adjoin import Board
from adjoin.computer import accuracy, player, restore
from adjoin.computer.compiled import runtime
from adjoin.computer.contests.accuracy import shipped_positions
from adjoin.computer.jobs import run_job, time_sliced
from adjoin.computer.learning.fast_evaluation import ESTIMATE_FILE, shipped_evaluator
from adjoin.computer.learning.puct import Tree, puct_job
from adjoin.computer.limit import Limit
from adjoin.computer.solver.values import count_empties


@pytest.fixture(autouse=True)
def plain(monkeypatch):
    monkeypatch.setattr(runtime, "why_unavailable", lambda: "numba is not installed")


def test_the_fast_evaluation_agrees_with_the_learnt_player_and_the_engine():
    evaluator, learnt = shipped_evaluator(), restore(ESTIMATE_FILE.read_text(encoding="ascii"), "p")
    quiet = 0
    for board in (each.board for each in shipped_positions()[:60]):
        position = evaluator.position(board)
        value, replies = evaluator.at(position, count_empties(board))
        safe = [x for x in map(board.play, board.legal_moves()) if not x.winning_moves()]
        assert [position + step for step in replies] == [evaluator.position(x) for x in safe]
        if len(replies) > 1:
            assert value == pytest.approx(-learnt.estimate(board))
            quiet += 1
    assert quiet > 25


def test_what_it_proves_is_what_the_solver_found():
    for each in [each for each in shipped_positions()[:150] if len(each.moves) >= 31]:
        tree = Tree(each.board, shipped_evaluator(), Random(1))
        while not tree.root.is_proved:
            tree.grow()
        assert -tree.root.value == (each.outcome == "win") and tree.best_move() in each.best


def test_slices_change_nothing():
    board = Board.classic("4444")
    chosen = []

    def job():
        chosen.append((yield from puct_job(board, Limit(nodes=50), Random(1))))

    assert len(list(time_sliced(job(), 5, clock=count().__next__))) >= 9
    assert chosen == [run_job(puct_job(board, Limit(nodes=50), Random(1)))]


@pytest.mark.parametrize(
    "start",
    [
        Board.classic(),
        Board.classic("44").with_turn("o"),
        Board.empty(6, 7, gravity=True, players="BA"),
    ],
)
def test_expert_plays_a_whole_game_whoever_begins_and_beats_easy(start):
    expert, easy, board = player("expert", effort=30, seed=1), player("easy", seed=1), start
    while not board.is_over:
        board = board.play((expert if board.turn == start.turn else easy)(board))
    assert board.winner == start.turn and "weaker here" in expert.notice


def test_it_moves_when_every_move_loses_and_when_one_cell_is_left():
    for moves in "44553", "45571463761761476724247631645512221253533":
        board = Board.classic(moves)
        assert run_job(puct_job(board, Limit(nodes=9), Random(1))) in board.legal_moves()


@pytest.mark.slow
def test_expert_makes_at_most_half_of_the_mistakes_of_medium():
    medium, expert = (
        len(accuracy(player(level, effort=effort), positions=300, seed=1).mistakes)
        for level, effort in (("medium", 10**6), ("expert", 500))
    )
    assert 2 * expert <= medium
