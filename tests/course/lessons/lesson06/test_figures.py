"""Lesson 6's figures, driven without a browser."""

import pytest

from adjoin.course import figure


def test_the_file_and_its_board_update_each_other():
    view = figure("file_and_board")
    view.file.value = "2 3\no\n x*\n   \n"
    assert view.board.grid == (" x*", "   ")
    view.surface.buttons[1, 0].click()
    assert view.file.value == "2 3\nx\n x*\no  \n"


@pytest.mark.parametrize(
    ("text", "words"), [("2 3\nx\n<b>xx\n", "Line 3"), ("40 60\nx\n", "at most"), ("", "empty")]
)
def test_a_text_that_cannot_be_shown_keeps_the_last_board_and_says_why(text, words):
    view = figure("file_and_board")
    before = view.board
    view.file.value = text
    assert view.board == before and not view.errors
    assert words in view.note.value and "<b>" not in view.note.value
