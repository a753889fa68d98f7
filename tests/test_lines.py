import pytest
from hypothesis import given
from support.games import boards, brute_force_lines, rows

from adjoin import BoardError
from adjoin.lines import completing_cells, find_lines, lines_through, possible_lines, windows


@given(boards())
def test_the_scan_finds_what_a_brute_force_finds(board):
    assert find_lines(board.grid, board.connect) == brute_force_lines(board.grid, board.connect)


@given(boards(most=5))
def test_lines_through_a_cell_are_the_lines_that_hold_it(board):
    every = brute_force_lines(board.grid, board.connect)
    for cell in [(r, c) for r in range(board.rows) for c in range(board.columns)]:
        assert lines_through(board.grid, cell, board.connect) == [x for x in every if cell in x]


@given(boards())
def test_windows_are_the_lines_of_a_board_full_of_one_letter(board):
    full = ["x" * board.columns] * board.rows
    assert windows(board.rows, board.columns, board.connect) == brute_force_lines(
        full, board.connect
    )


def test_the_classic_board_has_69_lines_and_a_corner_is_on_three():
    assert len(possible_lines([" " * 7] * 6, 4)) == 69
    assert len(possible_lines(["*" + " " * 6] + [" " * 7] * 5, 4)) == 66


def test_a_forbidden_cell_breaks_a_line_and_never_makes_one():
    assert find_lines(rows("xx*xx *****"), 4) == []


@pytest.mark.parametrize(
    ("grid", "cause"),
    [
        (["xx", "x"], "Row 2 has 1 cell, but row 1 has 2"),
        ([["x", "xo"], ["x", "o"]], "Row 1"),
        ([["x", "o"], ["", "xo"]], "Row 2"),
        ([[0, 1]], "one-character strings"),
        ([None], "Row 1 is None"),
        ("xxxx", "list of rows"),
        (None, "list of rows"),
    ],
)
def test_an_invalid_grid_is_refused_with_the_cause(grid, cause):
    with pytest.raises(BoardError, match=cause):
        find_lines(grid, 2)


@given(boards())
def test_completing_cells_are_where_a_piece_would_complete_a_line(board):
    grid, length = board.grid, board.connect
    empties = [
        (r, c) for r, row in enumerate(grid) for c, content in enumerate(row) if content == " "
    ]
    for piece in board.players:
        completing = [cell for cell in empties if lines_through(grid, cell, length, piece)]
        assert completing_cells(grid, length, piece) == completing
