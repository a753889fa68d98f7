import pytest

from adjoin import Board
from adjoin.computer import accuracy, match
from adjoin.course import figure
from adjoin.course.lessons.lesson13 import figures
from adjoin.course.lessons.lesson13.exercises import learn_from, pick_move, self_play
from adjoin.course.lessons.lesson13.supplied import cell_features, cells_and_lines, move_values


def practise(weights, features_of):
    boards = self_play(Board.classic(), weights, features_of, 0.2)
    learn_from(boards, weights, features_of, 0.002)
    return boards


def test_lines_are_counted_for_the_mover_and_never_across_an_edge_or_a_forbidden_cell():
    board = Board.from_rows(["   xx", "x    ", "oo*  ", "ooo x"], turn="x")
    named = {name: n for name, n in cells_and_lines(board).items() if isinstance(name, str)}
    assert named == {"my 2s": 2, "their 3s": 1, "their 2s": 1}


def test_each_update_moves_the_estimate_towards_its_target():
    frames = figure("one_update").frames
    assert [frame.sentence for frame in frames if "same board" in frame.sentence] == [
        "The same board is now estimated at +0.4: a step from 0 towards +1.",
        "The same board is now estimated at -0.33: a step from -0.3 towards -0.4.",
    ]
    assert frames[-1].variables == {"estimate": -0.3, "target": -0.4, "error": -0.1, "rate": 0.1}


def test_the_weights_are_drawn_in_their_cells_and_the_others_listed():
    text = repr(figure("weights_picture", {(5, 3): 0.31, "my 3s": 0.12, "their 3s": -0.2}))
    assert "+31" in text and text.index("my 3s      +12") < text.index("their 3s   -20")
    assert "no weights yet" in repr(figure("weights_picture", {}))


def test_training_changes_the_weights_and_is_repeatable():
    first, second = {}, {}
    text = repr(figure("training", practise, first, cell_features, games=3))
    assert repr(figure("training", practise, second, cell_features, games=3)) == text
    assert first and first == second and "After 3 games" in text


def unwritten(board): ...


def test_training_waits_for_unwritten_answers():
    assert "Finish `unwritten` first" in repr(figure("training", practise, {}, unwritten))


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        (lambda weights, features_of: weights["new"], "KeyError"),
        (lambda weights, features_of: input(), "input()"),
        (lambda weights, features_of: None, "list of its game's boards"),
        (lambda weights, features_of: [], "list of its game's boards"),
    ],
)
def test_training_that_goes_wrong_ends_in_a_message(broken, cause):
    text = repr(figure("training", broken, {}, cell_features))
    assert "The training stopped" in text and cause in text


@pytest.mark.slow
def test_the_charted_accuracy_of_each_level_is_the_measured_one():
    measured = {
        level: round(accuracy(level, positions=figures.POSITIONS, seed=1).share, 2)
        for level in figures.LEVEL_ACCURACIES
    }
    assert measured == figures.LEVEL_ACCURACIES


@pytest.mark.slow
def test_the_two_learners_do_what_the_lesson_says_of_them():
    cells, weights = {}, {}
    figure("training", practise, cells, cell_features, games=600)
    assert max(cells, key=cells.get) == (5, 3)

    first, last = (
        repr(figure("training", practise, own, cells_and_lines, games=games))
        for own, games in (({}, 1), (weights, 300))
    )
    error_before, error_after = (
        float(text.split("an error")[1].split()[0]) for text in (first, last)
    )
    assert error_after > 1.5 * error_before

    def learner(board):
        return pick_move(move_values(board, weights, cells_and_lines), 0)

    assert accuracy(learner, positions=150).share > figures.LEVEL_ACCURACIES["easy"] + 0.1
    assert match(learner, "easy", games=40, seed=1, opening=2).interval[0] > 0.5
