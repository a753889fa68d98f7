"""Lesson 2's figures, driven without a browser."""

from adjoin import Board
from adjoin.course import figure


def test_the_probe_ends_where_the_engine_lands_a_piece():
    board = Board.from_rows([" o  ", " x* ", "*oxo"], gravity=True)
    landings = {column: row for row, column in board.legal_moves()}
    view = figure("climbing_probe", board.to_lists())
    for column, button in enumerate(view.buttons):
        button.click()
        ending = view.stepper.frames[-1].sentence.replace("`", "")
        assert f"The answer is {landings.get(column)}." in ending
        assert all(frame.get_picture() for frame in view.stepper.frames)
