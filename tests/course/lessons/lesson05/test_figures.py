"""Lesson 5's figures, driven without a browser."""

import pytest

from adjoin import Board, BoardError
from adjoin.course import figure

WON = Board.classic("4653336566545523654")


def test_the_arms_add_up_along_each_axis():
    last = figure("arms", WON.to_lists(), 3, 3).frames[-1]
    assert [answer[-1] for answer in last.answers] == ["3", "1", "1", "5"]
    assert "That is a win" in last.sentence
    assert "does not win" in figure("arms", ["x*"], 0, 0).frames[-1].sentence
    with pytest.raises(BoardError, match="no piece"):
        figure("arms", ["x*"], 0, 1)


def test_only_the_full_scan_reads_more_of_a_larger_board():
    view = figure("scan_against_arms")
    assert view.static_picture().text.startswith("Full scan: 42 cells read. Arms: 10 cells read.")
    view.buttons["12 × 14"].click()
    assert view.static_picture().text.startswith("Full scan: 168 cells read. Arms: 10 cells read.")
    assert "x has won" in view.stepper.frames[-1].sentence
