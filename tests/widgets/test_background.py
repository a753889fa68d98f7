"""Without threads, slow work runs in slices, and clicks are answered between the slices."""

import pytest
from support.background import ManualBackground
from support.games import classic_game

from adjoin import Board, Game
from adjoin.computer import player
from adjoin.computer.compiled import runtime
from adjoin.widgets.background import Background
from adjoin.widgets.editor.model import EditorModel
from adjoin.widgets.play.coach import Coach
from adjoin.widgets.play.model import PlayModel

BEYOND_PROOF = Board.classic(rows=9, columns=9)


@pytest.fixture(autouse=True)
def as_in_a_browser(monkeypatch):
    monkeypatch.setattr(runtime, "why_unavailable", lambda: "numba is not installed")


def expect_unfinished_after_some_slices(background):
    for _ in range(3):
        background.run_slice()
    assert len(background.slices) == 1


@pytest.mark.parametrize("puzzle", [None, 3])
def test_undo_is_served_while_a_level_or_a_puzzles_defender_thinks(puzzle):
    game = Game(BEYOND_PROOF)
    game.puzzle = puzzle
    model = PlayModel(
        game, None if puzzle else {"o": player("expert", seconds=3600)}, ManualBackground()
    )
    model.play((0, 4))
    expect_unfinished_after_some_slices(model.background)
    assert model.is_thinking
    model.undo()
    model.background.run_slice()
    assert (model.background.slices, model.game.moves) == ([], ())


def test_a_sliced_search_makes_the_move_that_a_whole_one_does():
    model = PlayModel(
        classic_game("4"), {"o": player("hard", effort=3000, seed=1)}, ManualBackground()
    )
    model.start()
    model.background.wait()
    assert model.game.moves[1] == player("hard", effort=3000, seed=1)(Board.classic("4"))


def show_values(coach):
    coach.show(threats=False, values=True)


@pytest.mark.parametrize("ask", [Coach.ask_for_hint, Coach.open_review, show_values])
def test_a_new_game_is_served_while_the_coach_thinks(ask):
    coach = Coach(PlayModel(Game(BEYOND_PROOF, [(8, 4)]), {}, ManualBackground()))
    coach.seconds = dict.fromkeys(coach.seconds, 3600)
    ask(coach)
    expect_unfinished_after_some_slices(coach.model.background)
    coach.shows_values = False
    coach.model.new_game()
    coach.model.background.run_slice()
    assert (coach.model.background.slices, set(coach.model.background.tasks)) == ([], set())


def test_an_edit_is_served_while_the_editor_finds_out_who_wins():
    model = EditorModel(Game(BEYOND_PROOF), ManualBackground())
    model.ask_who_wins()
    expect_unfinished_after_some_slices(model.background)
    model.paint((0, 0), "*")
    model.background.run_slice()
    assert (model.background.slices, model.notes) == ([], [])


def test_move_values_arrive_between_slices():
    coach = Coach(
        PlayModel(Game(Board.classic("81818", rows=7, columns=8)), {}, ManualBackground())
    )
    coach.seconds = {"estimates": 0.01, "values": 3600}
    show_values(coach)
    while len(coach.values) < 7:
        coach.model.background.run_slice()
    assert {str(value) for value in coach.values.values()} == {"loss in 1"}
    assert list(coach.model.background.tasks) == ["values"]
    # The paused job holds the solver's lock, which only this thread can release.
    coach.model.close()
    coach.model.background.run_slice()
    assert coach.model.background.slices == []


def failing_job(task):
    yield
    raise ZeroDivisionError


def job_that_returns_3(task):
    yield
    return 3


@pytest.mark.parametrize("kind", [Background, ManualBackground])
def test_threads_and_slices_deliver_the_same_results_and_errors(kind):
    background, results, errors = kind(), [], []
    background.on_error = errors.append
    with background.lock:
        background.start("replaced", job_that_returns_3, lambda _: results.append("too late"))
        background.start("replaced", job_that_returns_3, results.append)
        background.start("failing", failing_job, results.append)
    background.wait()
    assert (results, list(map(type, errors))) == ([3], [ZeroDivisionError])
