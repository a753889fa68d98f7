"""Lesson 1's figures, driven without a browser."""

import pytest

from adjoin.course import figure


def test_a_picked_cell_is_named_counting_from_0_and_from_1():
    picker = figure("pick_a_cell", ["x<&", "o* "])
    picker.surface.buttons[0, 1].click()
    assert "Highlighted: row 1, column 2" in picker.static_picture().text
    assert "board[0][1]" in picker.sentence.value
    assert "&lt;" in picker.lists.value and not picker.errors


@pytest.mark.parametrize(
    ("name", "example", "pieces_added", "lists"),
    [
        ("shared_rows", "One row, times 3", 3, "outer lists 1, rows 1"),
        ("shared_rows", "One row, named 3 times", 3, "outer lists 1, rows 1"),
        ("shared_rows", "Three rows", 1, "outer lists 1, rows 3"),
        ("three_copies", "Assign it", 2, "outer lists 1, rows 3"),
        ("three_copies", "Copy the outer list", 2, "outer lists 2, rows 3"),
        ("three_copies", "Copy each row", 1, "outer lists 2, rows 6"),
    ],
)
def test_one_assignment_shows_wherever_its_row_is_shared(name, example, pieces_added, lists):
    view = figure(name)
    view.buttons[example].click()
    before = str([*view.boards.values()]).count("x")
    view.surface.buttons[0, 3].click()
    assert str([*view.boards.values()]).count("x") - before == pieces_added
    assert lists in view.static_picture().text and not view.errors
