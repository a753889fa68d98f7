from xml.etree import ElementTree

from hypothesis import given
from support.games import boards, brute_force_lines

from adjoin.assignments import lists


def test_new_boards_and_copies_share_no_row():
    board = lists.create_board()
    copy = lists.copy_board(board)
    assert board == copy == [[" "] * 7] * 6
    assert len({id(row) for row in board + copy}) == 12


def test_a_piece_falls_past_a_forbidden_cell_until_the_column_is_full():
    board = [[" "], ["*"], [" "]]
    assert [lists.drop_piece(board, column, "x") for column in (-1, 1)] == [False, False]
    assert [lists.drop_piece(board, 0, piece) for piece in "xox"] == [True, True, False]
    assert board == [["o"], ["*"], ["x"]]


@given(boards(most=5))
def test_lines_start_at_either_end_and_give_the_winner(board):
    grid, lines = board.to_lists(), brute_force_lines(board.grid, board.connect)
    cells = [(r, c) for r in range(-1, board.rows + 1) for c in range(-1, board.columns + 1)]
    starts = {cell for cell in cells if lists.check_piece(grid, *cell, board.connect)}
    assert starts == {line[end] for line in lines for end in (0, -1)}
    assert lists.find_winner(grid, board.connect) == board.winner


def test_the_picture_has_the_courses_size_and_colours():
    root = ElementTree.fromstring(lists.create_board_svg([["x", "o", " "]] * 2, 10))
    assert (root.get("width"), root.get("height")) == ("60", "40")
    assert {"white", "black", "red"} <= {element.get("fill") for element in root.iter()}


def test_display_html_shows_a_board_in_a_form_that_untrusted_notebooks_keep(monkeypatch):
    shown = []
    monkeypatch.setattr("IPython.display.display", lambda data, raw: shown.append(data))
    lists.display_html("<b>hello</b>")
    lists.display_html(lists.create_board_svg([["x"]], 10))
    assert shown[0] == {"text/html": "<b>hello</b>"}
    assert shown[1]["text/html"].startswith('<img src="data:image/svg+xml')
