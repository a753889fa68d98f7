"""Lesson 4's figures, driven without a browser."""

import pytest

from adjoin.course import figure


@pytest.mark.parametrize(
    ("cell", "direction", "words"),
    [((0, 0), (1, 1), "fits"), ((0, 1), (1, -1), "no error"), ((4, 0), (1, -1), "IndexError")],
)
def test_the_compass_reads_a_window_as_python_does(cell, direction, words):
    compass = figure("directions")
    compass.buttons[direction].click()
    compass.surface.buttons[cell].click()
    assert words in compass.note.value and not compass.errors


def test_forbidding_a_middle_cell_closes_13_of_the_69_windows():
    view = figure("forbid_cells")
    assert "69 windows" in view.total.value
    view.surface.buttons[2, 3].click()
    assert "56 windows" in view.total.value and "closed 13" in view.note.value
    for cell in set(view.surface.buttons) - {(2, 3)}:
        view.surface.buttons[cell].click()
    assert "0 windows" in view.total.value and not view.errors
