"""Without threads, whatever thinks for long does so in slices, between which clicks are served."""

import pytest
from support.background import ByHand
from support.games import classic_game

from adjoin import Board, Game
from adjoin.computer import player
from adjoin.computer.compiled import runtime
from adjoin.widgets.editor.sketch import Sketch
from adjoin.widgets.play.coach import Coach
from adjoin.widgets.play.table import Table

BEYOND_PROOF = Board.classic(rows=9, columns=9)


@pytest.fixture(autouse=True)
def as_in_a_browser(monkeypatch):
    monkeypatch.setattr(runtime, "why_unavailable", lambda: "numba is not installed")


def expect_unfinished_after_some_slices(background):
    for _ in range(3):
        background.run_one()
    assert len(background.jobs) == 1


@pytest.mark.parametrize("puzzle", [None, 3])
def test_undo_is_served_while_a_level_or_a_puzzles_defender_thinks(puzzle):
    game = Game(BEYOND_PROOF)
    game.puzzle = puzzle
    table = Table(game, None if puzzle else {"o": player("expert", seconds=3600)}, ByHand())
    table.play((0, 4))
    expect_unfinished_after_some_slices(table.background)
    assert table.is_thinking
    table.undo()
    table.background.run_one()
    assert (table.background.jobs, table.game.moves) == ([], ())


def test_a_sliced_search_makes_the_move_that_a_whole_one_does():
    table = Table(classic_game("4"), {"o": player("hard", effort=3000, seed=1)}, ByHand())
    table.start()
    table.background.wait()
    assert table.game.moves[1] == player("hard", effort=3000, seed=1)(Board.classic("4"))


@pytest.mark.parametrize("ask", [Coach.ask_for_hint, Coach.open_review])
def test_a_new_game_is_served_while_the_coach_thinks(ask):
    coach = Coach(Table(Game(BEYOND_PROOF, [(8, 4)]), {}, ByHand()))
    coach.seconds = dict.fromkeys(coach.seconds, 3600)
    ask(coach)
    expect_unfinished_after_some_slices(coach.table.background)
    coach.table.new_game()
    coach.table.background.run_one()
    assert (coach.table.background.jobs, coach.busy_with) == ([], set())


def test_an_edit_is_served_while_the_editor_finds_out_who_wins():
    sketch = Sketch(Game(BEYOND_PROOF), ByHand())
    sketch.ask_who_wins()
    expect_unfinished_after_some_slices(sketch.background)
    sketch.paint((0, 0), "*")
    sketch.background.run_one()
    assert (sketch.background.jobs, sketch.notes) == ([], [])
