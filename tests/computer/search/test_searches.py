import math
import random

import pytest

from adjoin import Board
from adjoin.computer.search.alphabeta import alphabeta, centre_first, deepen, no_opinion
from adjoin.computer.search.evaluation import estimate
from adjoin.computer.search.mcts import Node, final_points, grow, most_visited, playout, ucb
from adjoin.computer.search.minimax import final_value, minimax, negamax


def positions(board, moves):
    boards = {board}
    for _ in range(moves):
        boards = {before.play(cell) for before in boards for cell in before.legal_moves()}
    return sorted(boards, key=lambda board: board.grid)


ENDINGS = positions(Board.empty(3, 3, connect=3), 5)[::4]


def test_the_three_searches_agree():
    for board in ENDINGS:
        assert -minimax(board) == negamax(board) == alphabeta(board, 9)  # o is to move


@pytest.mark.parametrize("columns, value", [(3, 0), (4, 1)])
def test_published_results_of_connect_three(columns, value):
    assert alphabeta(Board.empty(3, columns, connect=3), 12, moves=centre_first) == value


def test_pruning_keeps_the_estimate_inside_the_window_and_bounds_it_outside():
    def unpruned(board, depth):
        if board.is_over or depth == 0:
            return final_value(board) if board.is_over else estimate(board)
        return max(-unpruned(board.play(cell), depth - 1) for cell in board.legal_moves())

    for board in positions(Board.classic("44"), 2)[::6]:
        true = unpruned(board, 3)
        assert alphabeta(board, 3, estimate=estimate) == true
        assert true <= alphabeta(board, 3, true + 0.1, 1, estimate=estimate) <= true + 0.1
        assert true >= alphabeta(board, 3, -1, true - 0.1, estimate=estimate) >= true - 0.1


def test_deepening_picks_a_best_move():
    for board in ENDINGS:
        if not board.is_over:
            cell = deepen(board, 4, Board.legal_moves, no_opinion)
            assert -negamax(board.play(cell)) == negamax(board)


def test_deepening_wins_soonest_and_loses_latest():
    assert deepen(Board.classic("445566"), 5, Board.legal_moves, no_opinion)[1] in (2, 6)
    doomed = Board.from_rows(["   ", " x ", " ox"], connect=3, turn="o")
    assert negamax(doomed) == -1
    assert deepen(doomed, 6, lambda board: board.legal_moves()[::-1], no_opinion) == (0, 0)


def test_centre_first():
    assert [column for _, column in centre_first(Board.classic("444"))] == [3, 2, 4, 1, 5, 0, 6]
    assert centre_first(Board.empty(3, 3, connect=3))[0] == (1, 1)


def test_ucb():
    assert ucb(3, 4, 20) == pytest.approx(0.75 + 1.4 * math.sqrt(math.log(20) / 4))
    assert ucb(0, 0, 20) == math.inf


@pytest.mark.parametrize(
    "board, best",
    [
        (Board.from_rows(["xx ", "o  ", "   "], connect=3, turn="o"), (0, 2)),
        (Board.from_rows(["yy  ", "x   ", "o  x"], connect=3, players="xoy", turn="o"), (0, 2)),
    ],
)
def test_random_playouts_alone_find_the_block(board, best):
    root, rng = Node(board), random.Random(0)
    for _ in range(800):
        grow(root, lambda leaf: final_points(playout(leaf, rng)))
    assert most_visited(root) == best
    assert sum(child.visits for child in root.children.values()) == root.visits == 800
