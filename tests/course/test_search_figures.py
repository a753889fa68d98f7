"""The figures of lessons 7 to 12 show what the real searches do."""

import random

import pytest

from adjoin import Board
from adjoin.computer import match, mcts
from adjoin.computer.bitboards import BitSearch, has_four, to_bits
from adjoin.computer.fast import runtime
from adjoin.course import figure
from adjoin.course.figures.improvements import ENDINGS, ON_BOARDS, nodes_of
from adjoin.course.figures.lesson10 import Rounds
from adjoin.course.positions import played_down_to, true_value

PUZZLE = Board.from_rows([" *  ", "xxo ", "*xoo"], connect=3, gravity=True)


def sentences(stepper):
    return [frame.sentence for frame in stepper.frames]


@pytest.mark.parametrize(
    ("name", "seen"), [("minimax_tree", 29), ("negamax_tree", 29), ("alphabeta_tree", 18)]
)
def test_each_tree_ends_with_the_value_and_the_count(name, seen):
    stepper = figure(name, PUZZLE)
    assert f"{seen} of the 29 boards. The value is 0, and column 3" in sentences(stepper)[-1]
    assert stepper.frames[0].drawn() != stepper.frames[-1].drawn()


def test_each_cut_has_its_own_reason():
    win, bound = (said for said in sentences(figure("alphabeta_tree", PUZZLE)) if "Cut" in said)
    assert "o has found a win" in win and "saves 5 boards" in win
    assert "holds o to 0" in bound and "saves 6 boards" in bound


def test_reordering_changes_the_count():
    view = figure("move_order", PUZZLE)
    for name in ("column 4", "column 3"):
        view.buttons[name].click()
    assert (view.counts, view.errors) == ([18, 28, 14], [])


@pytest.mark.parametrize("name", ["game_tree", "alphabeta_tree", "four_phases"])
def test_a_tree_too_large_to_draw_is_refused(name):
    with pytest.raises(ValueError, match=r"too many to draw|There is room"):
        figure(name, Board.empty(3, 3, connect=3))


def test_the_stepped_rounds_are_those_of_the_real_search():
    shown, root, chance = Rounds(PUZZLE, 14, random.Random(0)), mcts.Node(PUZZLE), random.Random(0)
    for _ in range(14):
        mcts.grow(root, lambda leaf: mcts.final_points(mcts.playout(leaf, chance)))
    assert repr(shown.root.children) == repr(root.children)
    assert "plays column 3" in shown.frames[-1].sentence


def test_without_the_spare_row_there_is_a_false_win():
    view = figure("shift_and", Board.classic("544454414"))
    assert "has no line" in sentences(view.stepper)[-1]
    view.spare.value = False
    assert "A false win! Bits 22, 23, 24 and 25" in view.stepper.frame.sentence
    assert "x has won" in sentences(figure("shift_and", Board.classic("12233434414")).stepper)[-1]


def test_bitboards_agree_with_the_engine():
    start = Board.empty(4, 5, gravity=True, forbidden=[(2, 1)])
    for board in played_down_to(start, [3, 5, 7, 8] * 5):
        assert BitSearch(board).value() == BitSearch(board, remember=True).value()
        assert BitSearch(board).value() == true_value(board)
        for after in map(board.play, board.legal_moves()):
            assert has_four(to_bits(after, board.turn), 4) == bool(after.winner)


def test_each_improvement_keeps_the_values_and_bitboards_keep_the_count():
    for stage in ("+ pruning", "+ ordering"):
        assert [ON_BOARDS[stage](Board.classic(moves)) for moves in ENDINGS] == [1, 0, -1]
    assert nodes_of("+ pruning") > nodes_of("+ ordering") == nodes_of("+ bitboards")
    assert nodes_of("+ bitboards") > nodes_of("+ table")


def test_a_replay_shows_the_chosen_game_and_why_it_ended():
    view = figure("replay", match(lambda board: (5, 3), "easy", games=2, seed=0))
    view.choice.value = 1
    assert "o forfeits" in view.stepper.frame.sentence


def test_names_stay_text_in_a_chart():
    assert "<b>" not in figure("bars", {"<b>": 3}, "<b>").svg


@pytest.mark.slow
def test_the_buttons_reproduce_the_published_results(monkeypatch):
    monkeypatch.setattr("adjoin.course.figures.lesson12.SECONDS_A_BOARD", 600)
    race, sizes = figure("race", "table", solver=True), figure("who_wins")
    first_moves, holed = figure("solved_moves", Board.classic()), figure("one_forbidden_cell", 4, 4)
    for view in (race, sizes, first_moves):
        view.start.click()
        assert not view.errors
    assert "compiled solver" in race.stage.value
    table = " ".join(sizes.stage.value.split())
    assert "draw draw second draw 5 rows draw draw draw draw 6 rows draw draw second first" in table
    assert "win 21 at row 6, column 4" in first_moves.stage.value
    holed.forbid_each()
    for cell, outcome in holed.outcomes.items():
        board = Board.empty(4, 4, gravity=True, forbidden=[cell])
        assert outcome == ["draw", "win", "loss"][BitSearch(board, remember=True).value()]
    assert len(holed.outcomes) == 16


def test_without_numba_a_button_still_answers(monkeypatch):
    monkeypatch.setattr(runtime, "why_unavailable", lambda: "numba is not installed")
    view = figure("solved_moves", PUZZLE)
    view.start.click()
    assert "draw at row 1, column 3" in view.stage.value
