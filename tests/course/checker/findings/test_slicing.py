"""A wrong value is explained by the `return` that gave it, and the lines that led there."""

from support.cells import cell, findings_on

from adjoin.course import check

NO_TIE = """
def negamax(board):
    if board.winner:
        return -1
    top = -5
    for cell in board.legal_moves():
        top = max(top, -negamax(board.play(cell)))
    return top
"""


def test_a_loop_that_never_runs_leaves_the_starting_value():
    text = findings_on(NO_TIE)
    assert "The loop on line 6 ran 0 times" in text and "a game that ended in a tie" in text
    assert "`top` was still `-5`, from line 5." in text


def test_the_lines_mentioned_are_shown_with_the_numbers_that_they_have_in_the_cell():
    card = repr(check(cell(NO_TIE)))
    assert "  6      for cell in board.legal_moves():" in card and "if board.winner" not in card


def test_a_missing_return_is_explained_with_the_test_that_kept_the_other_from_running():
    text = findings_on("def count_cells(a, b):\n    if a + b < 0:\n        return a")
    assert "It reached its end without a `return`, which gives `None`." in text
    assert "`a + b < 0` on line 2 was `False`" in text and "so line 3 did not run" in text


def test_the_test_just_before_the_return_is_described_only_once():
    source = """
def count_pieces(board, piece):
    count = 1
    for row in board:
        for content in row:
            if content == piece:
                count = count + 1
    return count"""
    assert findings_on(source).count("`content == piece` on line 6 was `False`") == 1


def test_a_return_that_ends_a_loop_at_once_is_reported():
    source = """
def count_pieces(board, piece):
    total = 0
    for row in board:
        total += row.count(piece)
        return total"""
    assert "The `return` on line 6 ended the loop on line 4 in its first turn" in findings_on(
        source
    )


def test_a_search_that_stops_when_it_has_found_is_not_blamed_for_stopping():
    source = """
def landing_row(board, column):
    for n in range(len(board)):
        if board[len(board) - 1 - n][column] == " ":
            return n"""
    text = findings_on(source)
    assert "from line 5" in text and "ended the loop" not in text


def test_the_slice_goes_into_a_helper():
    source = """
def has_room(board):
    for row in board[1:]:
        if " " in row:
            return True
    return False
def outcome_after(board, row, column):
    from adjoin.course.lessons.lesson05 import exercises
    if exercises.wins_at(board, row, column):
        return board[row][column]
    if has_room(board):
        return None
    return "tie"
"""
    assert "board[1:]" in repr(check(cell(source)))


def test_the_first_wrong_item_of_a_list_is_followed_back():
    source = """
def column_of(board, column):
    cells = []
    for row in board:
        for content in row:
            pass
        cells.append(content)
    return cells"""
    text = findings_on(source)
    assert "`cells.append(content)` on line 7" in text
    assert "left over from the loop over `row` on line 5, which had ended" in text


def test_a_list_that_shrinks_inside_its_loop_is_reported():
    source = """
def safe_moves(board):
    cells = board.legal_moves()
    for cell in cells:
        if board.play(cell).winning_moves():
            cells.remove(cell)
    return cells"""
    assert "Line 6 changed the length of `cells`" in findings_on(source)


def test_a_mistake_is_explained_by_the_value_that_has_to_differ_and_the_fix_is_not_shown():
    source = """
import math
def ucb(p, n, total):
    if n == 0:
        return math.inf
    return p / p + 1.4 * math.sqrt(math.log(total) / n)"""
    result = check(cell(source))
    assert "The fault can be fixed on line 6" in result.findings[-1]
    assert "p / n" not in repr(result)


def test_a_helper_is_not_run_with_other_values_if_it_could_write_files(tmp_path):
    target = tmp_path / "written"
    source = f"""
def count_cells(rows, columns):
    if rows < 0:
        open({str(target)!r}, "w").close()
    return rows + columns + 99"""
    assert check(cell(source)).suspects and not target.exists()


def test_what_the_answer_holds_stays_text():
    result = check(cell("def count_cells(a, b):\n    x = '<b>`' * a\n    return x + '<i>'"))
    assert result.findings and "<b>" not in result.html and "<i>" not in result.html


def test_a_count_of_runs_is_of_them_all_or_says_that_it_is_not():
    source = """
def column_of(board, column):
    cells = []
    for row in board + board:
        cells.append(row[column] * 2)
    return cells"""
    assert "The first time that `cells.append(row[column] * 2)` on line 5 ran" in findings_on(
        source
    )


def test_a_result_that_no_line_adds_to_is_reported():
    source = """
def column_of(board, n):
    others = []
    found = []
    for row in board:
        others.append(row[n])
    return found"""
    assert "`found` was still `[]`, from line 4, as no other line changed it." in findings_on(
        source
    )


def test_a_line_that_leaves_a_value_as_it_was_is_not_said_to_change_it():
    source = """
def column_of(board, n):
    board = list(board)
    return board"""
    found = findings_on(source)
    assert "on line 3 set `board`" in found and "changed" not in found
