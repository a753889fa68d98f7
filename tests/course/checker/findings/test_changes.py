"""A wrong change is explained by the fields that differ, and by the line that made it."""

import re

from support.cells import cell, findings_on

from adjoin.course import check


def test_a_field_that_should_stay_is_named_with_its_line():
    source = """
def back_up(path, points):
    for node in path:
        node["visits"] += 1
        if node["mover"]:
            node["points"] += points[node["mover"]] or -3"""
    text = findings_on(source)
    assert re.search(r"on line 6 changed `path\[\d\]\['points'\]` .* It should stay", text)


def test_an_assignment_that_never_ran_is_reported():
    source = """
def drop_piece(board, column, piece):
    for row in range(len(board) - 1, 0, -1):
        if board[row][column] != " ":
            board[row][column] = piece
            return True
    return False"""
    text = findings_on(source)
    assert "`board[0][0]` is still `' '`." in text and "The loop on line 3 ran 0 times" in text


def test_a_change_that_is_not_allowed_is_followed_through_another_name():
    source = "def column_of(board, column):\n    rows = board\n    rows.append([])\n    return []"
    assert "`rows.append([])` on line 3 changed `board`" in findings_on(source)


def test_a_value_that_is_never_used_is_reported():
    source = """
def after_drops(board, columns):
    later = board
    for column in columns:
        later.drop(column)
    return later.drop(0)"""
    assert "`later.drop(column)` on line 5 makes a value that is never used." in findings_on(source)


def test_wrong_output_is_traced_to_the_line_that_printed_it():
    source = """
def print_board(board):
    for row in board:
        print("|", end="")
        print("!".join(row) + "!")"""
    assert "It goes wrong on line 5, which printed" in findings_on(source)


def test_a_default_list_that_outlives_a_call_is_reported():
    source = """
def column_of(board, column, cells=[]):
    cells += [row[column] for row in board]
    return cells"""
    assert "`cells` is made only once, and calls change it." in findings_on(source)


def test_a_list_outside_that_is_only_read_is_not_mentioned():
    result = check(cell("skipped = [0]\ndef column_of(board, column):\n    return skipped[1:]"))
    assert not result and "only once" not in repr(result) and "outside" not in repr(result)


def test_a_key_that_the_judge_allows_is_not_said_to_be_too_many():
    source = """
def remembered_value(board, table):
    if board.is_over:
        table[board] = 1 if board.winner else 0
        return -table[board]
    return max(-remembered_value(board.play(cell), table) for cell in board.legal_moves())"""
    result = check(cell(source))
    assert not result and "missing" not in repr(result) and result.suspects
