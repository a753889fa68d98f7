import copy

import pytest
from hypothesis import given
from support.games import boards, brute_force_lines

from adjoin import BoardError, findSolutions, showSolutions

ROWS = "TTTACCGA CCGTCGTA TCATTGTG TGCGCGCG CGTGCCGT ATTTTGGC ATCTTATA ATGGCTTC TTCACCGT"
EXAMPLE = [list(row) for row in ROWS.split()]


def test_the_assignments_example_leaves_out_its_diagonal():
    untouched = copy.deepcopy(EXAMPLE)
    assert findSolutions(untouched) == ((6, 2, "horizontally"), (6, 2, "vertically"))
    assert untouched == EXAMPLE


def test_show_solutions_prints_fields_of_five(capsys):
    showSolutions(EXAMPLE)
    lines = capsys.readouterr().out.split("\n")
    assert lines[:2] == [
        "         1    2    3    4    5    6    7    8",
        "    1    T    T    T    A    C    C    G    A",
    ]
    assert lines[9:] == [
        "    9    T    T    C    A    C    C    G    T",
        "6,2 horizontally",
        "6,2 vertically",
        "",
    ]


def test_empty_cells_leave_no_trailing_spaces(capsys):
    showSolutions([["A", " "], [" ", " "]])
    assert capsys.readouterr().out == "         1    2\n    1    A\n    2\n"


@given(boards())
def test_it_lists_every_straight_four_in_order(board):
    expected = sorted(
        (a[0] + 1, a[1] + 1, "horizontally" if a[0] == b[0] else "vertically")
        for a, b, *_ in brute_force_lines(board.grid, 4)
        if a[0] == b[0] or a[1] == b[1]
    )
    assert findSolutions(board.to_lists()) == tuple(expected)


def test_it_has_no_limit_of_size():
    assert len(findSolutions([["A"] * 300])) == 297
    assert findSolutions([]) == findSolutions([[]]) == ()


def test_a_short_row_is_named():
    with pytest.raises(BoardError, match="Row 3"):
        findSolutions([list("AC"), list("GT"), list("A")])
