"""The tree animations show what the real searches do."""

from itertools import permutations

import pytest
from support.games import PUZZLE

from adjoin import Board
from adjoin.computer.search.minimax import negamax
from adjoin.course import figure
from adjoin.course.lessons.search_trees import AlphaBetaAnimation


def sentences(stepper):
    return [frame.sentence for frame in stepper.frames]


@pytest.mark.parametrize(
    ("name", "seen"), [("minimax_tree", 29), ("negamax_tree", 29), ("alphabeta_tree", 18)]
)
def test_each_tree_ends_with_the_value_and_the_count(name, seen):
    stepper = figure(name, PUZZLE)
    assert f"{seen} of the 29 boards. The value is 0, and column 3" in sentences(stepper)[-1]
    assert stepper.frames[0].get_picture() != stepper.frames[-1].get_picture()


def test_each_cutoff_has_its_own_reason():
    win, bound = (
        sentence for sentence in sentences(figure("alphabeta_tree", PUZZLE)) if "Cut" in sentence
    )
    assert "o has found a win" in win and "saves 5 boards" in win
    assert "limits o to 0" in bound and "saves 6 boards" in bound


@pytest.mark.parametrize("order", list(permutations([0, 2, 3])))
def test_a_bound_is_correct_appears_only_above_a_cutoff_and_is_explained_at_first_use(order):
    animation = AlphaBetaAnimation(
        PUZZLE, lambda board: sorted(board.legal_moves(), key=lambda cell: order.index(cell[1]))
    )
    for branch, _ in animation.tree.walk():
        value = negamax(branch.board)
        if branch.badge in ("≥0", "≤0"):
            assert any(node.state == "cut" for node, _ in branch.walk())
            assert value >= 0 if branch.badge == "≥0" else value <= 0
        elif branch.badge:
            assert int(branch.badge.replace("−", "-")) == value
    bounded = [
        sentence
        for sentence in sentences(animation)
        if "at least" in sentence or "at most" in sentence
    ]
    assert all(sentence.startswith("Cut") and "marked ≥0" in sentence for sentence in bounded[:1])


@pytest.mark.parametrize("name", ["game_tree", "alphabeta_tree", "four_phases"])
def test_a_tree_too_large_to_draw_is_refused(name):
    with pytest.raises(ValueError, match=r"too many to draw|There is room"):
        figure(name, Board.empty(3, 3, connect=3))
