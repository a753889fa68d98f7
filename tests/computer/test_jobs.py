import threading
from itertools import count
from random import Random

import pytest

from adjoin import Board
from adjoin.computer import Solver, player
from adjoin.computer.compiled import runtime
from adjoin.computer.jobs import recursive_job, run_job, time_sliced
from adjoin.computer.levels import alphabeta_job, mcts_job
from adjoin.computer.limit import Limit


def result_and_pauses(slices):
    pauses = 0
    try:
        while True:
            next(slices)
            pauses += 1
    except StopIteration as end:
        return end.value, pauses


def in_tiny_slices(job):
    """Each slice allows one step, with so little time left that a search makes one new call."""
    return time_sliced(job, 1 + 1e-9, clock=count().__next__)


@pytest.mark.parametrize("search, players", [(alphabeta_job, "xo"), (mcts_job, "xoy")])
@pytest.mark.parametrize("seed", range(3))
def test_slices_change_neither_the_move_nor_the_work(search, players, seed):
    board = Board.empty(6, 6, players=players).play((2, 2))
    whole, sliced = Limit(nodes=60), Limit(nodes=60)
    cell, pauses = result_and_pauses(in_tiny_slices(search(board, sliced, Random(seed), 40)))
    assert cell == run_job(search(board, whole, Random(seed), 40))
    assert sliced.used == whole.used and pauses >= 8


def test_slices_change_neither_the_solvers_values_nor_its_work(monkeypatch):
    monkeypatch.setattr(runtime, "why_unavailable", lambda: "numba is not installed")
    board, whole, sliced = Board.empty(3, 3, connect=3), Solver(), Solver()
    values, pauses = result_and_pauses(in_tiny_slices(sliced.analyse_job(board, Limit())))
    assert values == whole.analyse(board)
    assert sliced.nodes == whole.nodes and pauses >= whole.nodes


def test_a_slice_too_short_for_any_work_still_makes_progress():
    def search(work):
        return len([work(each) for each in "abc"])

    done = []
    job = recursive_job(search, done.append, clock=count().__next__)
    assert result_and_pauses(in_tiny_slices(job)) == (3, 2)
    assert done == ["a", "b", "c"]


def test_a_recursive_search_is_never_restarted_when_it_need_not_pause():
    starts = []

    def search(work):
        starts.append([work(each) for each in "abc"])

    run_job(recursive_job(search, str.upper, clock=None))
    assert starts == [["A", "B", "C"]]


def test_a_level_pauses_while_it_thinks_and_can_be_stopped_in_a_pause():
    board, stop = Board.empty(30, 30, players="xoy"), threading.Event()
    slices = time_sliced(player("medium", seconds=3600).move_job(board, stop))
    next(slices)
    stop.set()
    cell, pauses = result_and_pauses(slices)
    assert cell in board.legal_moves() and pauses == 0


def test_a_job_that_is_closed_in_a_pause_frees_the_solver_for_other_threads():
    board, solver, values = Board.empty(3, 3, connect=3), Solver(), []
    slices = in_tiny_slices(solver.analyse_job(board, Limit()))
    next(slices)
    slices.close()
    other = threading.Thread(target=lambda: values.append(solver.solve(board, 60)))
    other.start()
    other.join()
    assert values[0].outcome == "draw"
