"""Wrong answers that a student might write, and that are not in the catalogue, also fail."""

from itertools import product

import pytest

from adjoin.computer.search.alphabeta import centre_first
from adjoin.course import check
from adjoin.course.lessons.lesson12.exercises import counterexample_boards
from adjoin.course.lessons.positions import true_value


def storing_bounds_as_exact(order, width, fail_hard, stores):
    def game_value(board):
        table = {}

        def search(board, alpha, beta):
            if board.is_over:
                return -1 if board.winner else 0
            if board in table:
                return table[board]
            best = -1
            for cell in order(board):
                best = max(best, -search(board.play(cell), -beta, -max(alpha, best)))
                if best >= beta:
                    break
            best = max(alpha, min(best, beta)) if fail_hard else best
            if {"all": True, "uncut": best < beta, "above alpha": best > alpha}[stores]:
                table[board] = best
            return best

        return search(board, -width, width)

    return game_value


def test_every_way_of_storing_a_bound_as_exact_is_wrong_on_a_counterexample():
    orders = [lambda board: board.legal_moves(), lambda board: board.legal_moves()[::-1]]
    stores = ["all", "uncut", "above alpha"]
    for variant in product([*orders, centre_first], [1, 99], [False, True], stores):
        faulty = storing_bounds_as_exact(*variant)
        assert any(faulty(board) != true_value(board) for board in counterexample_boards()), variant


@pytest.mark.slow
def test_a_bound_stored_as_exact_is_named_as_the_mistake():
    result = check(storing_bounds_as_exact(centre_first, 1, False, "uncut"))
    assert (result.status, result.mistake) == ("failed", "a bound stored as exact")
