import io
from contextlib import redirect_stdout

import pytest

from adjoin.course import check, hint, progress
from adjoin.course.cards import Card, Illustration


def is_inside(board, row, column):
    return 0 <= row < len(board) and 0 <= column < len(board[0])


def printed(make, encoding):
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), encoding)) as output:
        print(make(), end="", flush=True)
    return output.buffer.getvalue().decode(encoding)


@pytest.mark.parametrize("encoding", ["cp1252", "cp437", "ascii"])
def test_results_print_in_a_narrow_encoding(encoding):
    assert printed(lambda: check(is_inside), encoding).startswith("+ is_inside: passed")
    failed = printed(lambda: check(lambda board, row, column: "δ→", "is_inside"), encoding)
    assert failed.startswith("x is_inside: failed")
    stub = printed(lambda: check(lambda board, row, column: ..., "is_inside"), encoding)
    assert "is_inside" in stub
    assert "hint" in printed(lambda: hint("is_inside"), encoding)
    assert "done" in printed(lambda: progress(3), encoding)


def test_only_the_signs_that_an_encoding_lacks_are_changed():
    card = Card("passed", "Zoë… −1 中")
    assert printed(lambda: card, "cp1252") == "+ Zoë… -1 ?"
    assert printed(lambda: card, "utf-8") == "✓ Zoë… −1 中"


def test_marked_lines_are_numbered_and_pointed_at():
    exhibit = Illustration("", "if a < b:\n    pass", is_code=True, marked=[2], numbers=[1, 2])
    assert str(exhibit) == "       1  if a < b:\n    >  2      pass"
    assert exhibit.html.count("255,201,60") == 1
    assert "&lt;" in exhibit.html
