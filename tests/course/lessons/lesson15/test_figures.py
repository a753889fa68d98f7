"""Lesson 15's figures without a browser, and the truth of its questions and examples."""

import inspect
import re

import pytest
from support.exercises import QUESTIONS
from support.lessons import CELLS, prose

from adjoin.course import figure
from adjoin.course.lessons.lesson15 import exercises, supplied
from adjoin.course.lessons.lesson15.comparing import compare
from adjoin.course.lessons.lesson15.reading import read_svg
from adjoin.lines import find_lines

LESSON = CELLS["15_drawing_the_board"]


def test_a_click_on_a_line_or_on_its_shape_chooses_both():
    view = figure("svg_lines")
    for number, shape in enumerate(view.drawing.shapes):
        for button in view.line_buttons[number + 1], view.shape_buttons[number]:
            view.line_buttons[0].click()
            button.click()
            assert view.line_buttons[view.chosen].description == shape.source
            assert shape.description in view.sentence.value
    view.line_buttons[-1].click()
    assert "ends the picture" in view.sentence.value and not view.errors


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (None, "needs a string of SVG text, not `None`"),
        ("", "draws no shapes"),
        ("<circle r=1/>", "is not well formed"),
        ('<circle r="one"/>', "has a mistake"),
        ("<path/>", "cannot read this as shapes"),
        pytest.param('<circle r="1"/>' * 101, "at most 100 shapes", id="many"),
    ],
)
def test_a_text_that_the_figure_cannot_show_gets_a_card(text, words):
    assert words in figure("svg_lines", text).title


def test_each_cell_of_the_coordinates_figure_gives_its_own_centre():
    view = figure("cell_coordinates")
    for index, button in enumerate(view.shape_buttons):
        button.click()
        x, y, _ = view.drawing.shapes[index + 1].numbers
        assert f"({x:g}, {y:g})" in view.sentence.value
        assert f"x = {x:g}" in view.static_picture().svg
    assert index == 11


def test_the_painting_figure_adds_the_shape_of_the_marked_line():
    for frame in figure("painting_order").frames[1:]:
        marked = frame.code.splitlines()[frame.line - 1].strip()
        assert re.findall(r'<[^<>]* fill="[a-z]+"/>', frame.get_picture().svg)[-1] == marked


def test_the_code_in_the_text_draws_the_opening_picture_whose_line_is_a_real_one():
    shown = []
    names = vars(exercises) | {"display_html": shown.append}
    exec(re.search(r"(?s)board = \[.*\n\]", LESSON[4].source)[0], names)
    exec(re.search(r"(?s)```python\n(shapes = .*?)```", prose(LESSON))[1], names)
    assert shown == [figure("finished_svg_board").svg]
    assert f"winning_line_svg({list(*find_lines(names['board'], 4))}, 20)" in prose(LESSON)
    assert read_svg(exercises.create_board_svg(names["board"], 20)).frame[2:] == (280, 240)


def test_the_notebook_supplies_the_code_that_the_model_answers_use():
    for function in supplied.whole_svg, supplied.rect_svg, supplied.colour_of:
        assert any(inspect.getsource(function) in cell.source for cell in LESSON)


def test_the_examples_in_the_text_are_true():
    assert exercises.cell_centre(1, 2, 20) == (100, 60)
    line = read_svg(exercises.winning_line_svg([(0, 1), (1, 2), (2, 3)], 20)).shapes[0]
    assert line.numbers == (60, 20, 140, 100, 8)
    assert any(exercises.circle_svg(60, 40, 30, "red") in cell.source for cell in LESSON[:7])


def test_the_questions_expect_what_really_happens(capsys):
    exec(QUESTIONS["svg_without_f"].code)
    assert capsys.readouterr().out.strip() == QUESTIONS["svg_without_f"].answer

    assert exercises.cell_centre(*QUESTIONS["svg_which_cell"].answers[0], 20) == (140, 60)

    tags = QUESTIONS["svg_circles_seen"].code.splitlines()
    whole = read_svg("".join(tags))
    seen = [tag for tag in tags[:2] if compare(read_svg("".join(tags).replace(tag, "")), whole)]
    assert len(seen) == QUESTIONS["svg_circles_seen"].answer

    names = {}
    exec(QUESTIONS["svg_name_with_a_tag"].code, names)
    assert [shape.name for shape in read_svg(f"<text>{names['name']}</text>").shapes] == [
        "red circle"
    ]
