"""Lessons 3 to 5: their code, figures and questions agree with the engine."""

import inspect
import json
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.exercises import ALL, ROOT

from adjoin import Board, BoardError, findSolutions, showSolutions
from adjoin.assignments import lists as kit
from adjoin.course import beginner_arms, check, figure
from adjoin.course.beginner_scan import DNA_ROWS, is_line, scan_rows
from adjoin.course.catalogue import QUESTIONS
from adjoin.course.notebooks import source_of
from adjoin.course.samples import lists
from adjoin.lines import ACROSS, DOWN_RIGHT, find_lines, lines_through, possible_lines, windows

DNA = lists(*DNA_ROWS)
WON = Board.classic("4653336566545523654")

grids = st.integers(1, 7).flatmap(
    lambda width: st.lists(
        st.lists(st.sampled_from("AAAAC *"), min_size=width, max_size=width), min_size=1, max_size=7
    )
)


@settings(max_examples=30)
@given(grids)
def test_the_beginners_scans_are_the_engines(grid):
    assert scan_rows(grid) == [each for each in findSolutions(grid) if each[2] == "horizontally"]
    assert ALL["findSolutions"].reference(grid) == findSolutions(grid)
    assert ALL["find_winner"].reference(grid, 3) == kit.find_winner(grid, 3)
    for row, column in product(range(len(grid)), range(len(grid[0]))):
        if grid[row][column].isalpha():
            wins = bool(lines_through(grid, (row, column), 4))
            assert ALL["wins_at"].reference(grid, row, column) == wins


@pytest.mark.parametrize(
    "function", [findSolutions, showSolutions, kit.check_piece, kit.find_winner]
)
def test_the_kits_own_functions_pass_their_exercises(function):
    assert check(function)


@pytest.mark.parametrize(
    ("lesson", "functions"),
    [
        ("03_scanning_lines", [is_line, scan_rows]),
        ("05_the_last_move", [beginner_arms.content_at, beginner_arms.hasty_wins_at]),
    ],
)
def test_the_code_behind_figures_and_checks_is_the_code_in_the_notebook(lesson, functions):
    notebook = json.loads((ROOT / f"notebooks/{lesson}.ipynb").read_text(encoding="utf-8"))
    text = "\n".join(map(source_of, notebook["cells"]))
    assert all(inspect.getsource(function) in text for function in functions)


def test_the_row_scan_shows_every_window_in_turn_and_ends_with_the_answers():
    frames = figure("row_scan", DNA).frames
    sliced = [frame for frame in frames if frame.line == 5]
    places = [(int(frame.variables["row"]), int(frame.variables["column"])) for frame in sliced]
    assert places == [line[0] for line in windows(9, 8, 4, [ACROSS])]
    assert (
        "row 1, column 2; row 1, column 3; row 1, column 4; row 1, column 5"
        in sliced[1].drawn().text
    )
    assert (frames[0].answers, frames[-1].answers) == ([], [(6, 2, "horizontally")])


@pytest.mark.parametrize("rows", [["A"], ["AAAAA"], ["AC", "GT"], ["    ", "****"]])
def test_the_row_scan_takes_a_readers_own_board(rows):
    frames = figure("row_scan", rows).frames
    assert frames[-1].answers == scan_rows(lists(*rows))
    assert all(frame.drawn() for frame in frames)


def test_only_one_loop_bound_is_right():
    bounds, verdicts = figure("loop_bounds"), []
    for button in bounds.buttons:
        button.click()
        verdicts.append("adjoin-good" in bounds.sentence.value)
    assert verdicts == [False, False, False, True, False, False]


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
    forbidder = figure("forbid_cells")
    assert "69 windows" in forbidder.tally.value
    forbidder.surface.buttons[2, 3].click()
    assert "56 windows" in forbidder.tally.value and "closed 13" in forbidder.note.value
    for cell in set(forbidder.surface.buttons) - {(2, 3)}:
        forbidder.surface.buttons[cell].click()
    assert "0 windows" in forbidder.tally.value and not forbidder.errors


def test_the_arms_add_up_along_each_axis():
    last = figure("arms", WON.to_lists(), 3, 3).frames[-1]
    assert [answer[-1] for answer in last.answers] == ["3", "1", "1", "5"]
    assert "That is a win" in last.sentence
    assert "does not win" in figure("arms", ["x*"], 0, 0).frames[-1].sentence
    with pytest.raises(BoardError, match="no piece"):
        figure("arms", ["x*"], 0, 1)


def test_only_the_full_scan_reads_more_of_a_larger_board():
    race = figure("scan_against_arms")
    assert race.still().text.startswith("Full scan: 42 cells read. Arms: 10 cells read.")
    race.buttons["12 × 14"].click()
    assert race.still().text.startswith("Full scan: 168 cells read. Arms: 10 cells read.")
    assert "x has won" in race.stepper.frames[-1].sentence


def test_the_answers_to_the_questions_are_the_engines():
    assert QUESTIONS["spot_the_line"].answers == [line[0] for line in find_lines(DNA, 4, [ACROSS])]
    assert QUESTIONS["hidden_diagonal"].answers == [find_lines(DNA, 4, [DOWN_RIGHT])[0][0]]
    assert len(find_lines(DNA, 4)) == 3
    assert QUESTIONS["windows_in_the_scan"].answer == len(windows(9, 8, 4, [ACROSS]))
    walled = (Board.empty(6, 7, forbidden=[cell]) for cell in product(range(6), range(7)))
    fewest = min(len(possible_lines(board.grid, 4)) for board in walled)
    assert QUESTIONS["one_forbidden_cell"].answer == fewest
    first, second = find_lines(QUESTIONS["which_was_last"].board, 4)
    assert set(QUESTIONS["which_was_last"].answers) == set(first) & set(second)
