"""The figures of lessons 0, 1, 2 and 6, driven without a browser."""

from xml.dom.minidom import parseString

import pytest
from support.exercises import ROOT

from adjoin import Board
from adjoin.course import figure
from adjoin.course.catalogue import QUESTIONS
from adjoin.svg.course_map import LESSONS, course_map


def test_the_map_and_the_first_lesson_lead_to_every_notebook():
    notebooks = {path.stem for path in ROOT.glob("notebooks/*.ipynb")}
    assert {stop.notebook for stop in LESSONS} == notebooks - {"play"}
    first = (ROOT / "notebooks/00_start_here.ipynb").read_text(encoding="utf-8")
    assert all(f"({name}.ipynb)" in first for name in notebooks - {"00_start_here"})


def test_the_map_in_the_docs_is_the_one_in_the_lesson():
    stored = (ROOT / "docs/course-map.svg").read_text(encoding="utf-8")
    assert stored.strip() == course_map().svg
    assert parseString(stored).documentElement.tagName == "svg"


def test_a_picked_cell_is_named_in_both_countings():
    picker = figure("pick_a_cell", ["x<&", "o* "])
    picker.surface.buttons[0, 1].click()
    assert "Highlighted: row 1, column 2" in picker.still().text
    assert "board[0][1]" in picker.sentence.value
    assert "&lt;" in picker.lists.value and not picker.errors


@pytest.mark.parametrize(
    ("name", "recipe", "pieces_added", "lists"),
    [
        ("shared_rows", "One row, times 3", 3, "outer lists 1, rows 1"),
        ("shared_rows", "One row, named 3 times", 3, "outer lists 1, rows 1"),
        ("shared_rows", "Three rows", 1, "outer lists 1, rows 3"),
        ("three_copies", "Assign it", 2, "outer lists 1, rows 3"),
        ("three_copies", "Copy the outer list", 2, "outer lists 2, rows 3"),
        ("three_copies", "Copy each row", 1, "outer lists 2, rows 6"),
    ],
)
def test_one_assignment_shows_wherever_its_row_is_shared(name, recipe, pieces_added, lists):
    view = figure(name)
    view.buttons[recipe].click()
    before = str([*view.boards.values()]).count("x")
    view.surface.buttons[0, 3].click()
    assert str([*view.boards.values()]).count("x") - before == pieces_added
    assert lists in view.still().text and not view.errors


def test_the_probe_ends_where_the_engine_lands_a_piece():
    board = Board.from_rows([" o  ", " x* ", "*oxo"], gravity=True)
    landings = {column: row for row, column in board.legal_moves()}
    view = figure("climbing_probe", board.to_lists())
    for column, button in enumerate(view.buttons):
        button.click()
        ending = view.stepper.frames[-1].sentence.replace("`", "")
        assert f"The answer is {landings.get(column)}." in ending
        assert all(frame.drawn() for frame in view.stepper.frames)


def test_the_file_and_its_board_follow_each_other():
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


@pytest.mark.parametrize(
    "name", ["shallow_copy", "changed_by_a_function", "what_strip_leaves", "typed_is_text"]
)
def test_a_question_about_code_expects_what_the_code_prints(name, capsys):
    question = QUESTIONS[name]
    exec(question.code, {"input": lambda prompt: "3"})
    assert capsys.readouterr().out.strip() == question.answer
