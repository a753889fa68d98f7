"""Lesson 3's figures, driven without a browser."""

import pytest

from adjoin.course import figure
from adjoin.course.lessons.lesson03.supplied import scan_rows
from adjoin.course.lessons.samples import DNA_ROWS, parse_board
from adjoin.lines import ACROSS, windows
from adjoin.pictures.palette import MARK, WINDOW

DNA = parse_board(*DNA_ROWS)


def test_the_row_scan_shows_every_window_in_turn_and_ends_with_the_answers():
    frames = figure("row_scan", DNA).frames
    sliced = [frame for frame in frames if frame.line == 5]
    places = [(int(frame.variables["row"]), int(frame.variables["column"])) for frame in sliced]
    assert places == [line[0] for line in windows(9, 8, 4, [ACROSS])]
    assert (
        "row 1, column 2; row 1, column 3; row 1, column 4; row 1, column 5"
        in sliced[1].get_picture().text
    )
    assert (frames[0].answers, frames[-1].answers) == ([], [(6, 2, "horizontally")])


@pytest.mark.parametrize("rows", [["A"], ["AAAAA"], ["AC", "GT"], ["    ", "****"]])
def test_the_row_scan_takes_a_readers_own_board(rows):
    frames = figure("row_scan", rows).frames
    assert frames[-1].answers == scan_rows(parse_board(*rows))
    assert all(frame.get_picture() for frame in frames)


def test_the_window_and_a_found_line_have_different_colours():
    first, *_, last = (frame.get_picture().svg for frame in figure("row_scan", DNA).frames[3:])
    assert (WINDOW in first, MARK in first) == (True, False)
    assert (WINDOW in last, MARK in last) == (False, True)


def test_only_one_loop_bound_is_right():
    bounds, verdicts = figure("loop_bounds"), []
    for button in bounds.buttons:
        button.click()
        verdicts.append("adjoin-good" in bounds.sentence.value)
    assert verdicts == [False, False, False, True, False, False]
