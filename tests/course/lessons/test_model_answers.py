"""The scans that the lessons teach agree with the engine and with the notebooks."""

import inspect
import json
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.exercises import ALL, ROOT

from adjoin import findSolutions, showSolutions
from adjoin.assignments import lists as kit
from adjoin.course import check
from adjoin.course.lessons.lesson03.supplied import is_line, scan_rows
from adjoin.course.lessons.lesson05 import supplied
from adjoin.course.lessons.lesson13.supplied import (
    all_lines,
    cells_and_lines,
    estimate,
    move_values,
)
from adjoin.files.notebooks import source_of
from adjoin.lines import lines_through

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
        ("05_the_last_move", [supplied.content_at, supplied.hasty_wins_at]),
        ("13_learning", [estimate, move_values, all_lines, cells_and_lines]),
    ],
)
def test_the_code_behind_figures_and_checks_is_the_code_in_the_notebook(lesson, functions):
    notebook = json.loads((ROOT / f"notebooks/{lesson}.ipynb").read_text(encoding="utf-8"))
    text = "\n".join(map(source_of, notebook["cells"]))
    assert all(inspect.getsource(function) in text for function in functions)
