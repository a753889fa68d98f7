"""A slow but right answer passes, and every statement about an answer is true."""

import gc

import pytest
from support.cells import cell
from support.scanners import scanner_with

from adjoin.course import check


def test_a_right_value_computed_slowly_passes_with_both_counts():
    result = check(
        cell("""
def count_cells(rows, columns):
    for _ in range(100_000 if (rows, columns) == (6, 7) else 0):
        pass
    return rows * columns""")
    )
    assert result and result.suspects == ()
    assert "more than 150,000 steps, where the model answer takes 1." in result.findings[0]


@pytest.mark.slow
def test_a_second_of_searching_is_no_endless_loop():
    puzzle = cell("""
import time
from adjoin import Board
def second_player_wins():
    end = time.process_time() + 1
    while time.process_time() < end:
        pass
    return Board.empty(3, 3, connect=3, gravity=True, forbidden=[(0, 1)])""")
    assert check(puzzle)


@pytest.mark.parametrize(
    ("ending", "words"),
    [("return None", "It returned `None` from line 4."), ("pass", "without a `return`")],
)
def test_none_is_traced_to_where_it_came_from(ending, words):
    answer = cell(f"def count_cells(a, b):\n    if a < 0:\n        return 0\n    {ending}")
    assert words in check(answer).findings[-1]


@pytest.mark.slow
def test_printing_for_debugging_is_not_blamed():
    result = scanner_with({"    height,": "    print(grid)\n    height,", "(height):": "(1):"})
    assert (result.status, result.mistake) == ("failed", None)


def test_a_constant_result_gets_no_name():
    assert check(cell("def is_inside(board, row, column):\n    return 1 < 2")).mistake is None


def test_an_index_before_the_start_is_not_said_to_be_past_the_end():
    result = check(cell("def column_of(board, column):\n    return board[-99]"))
    assert "asks for index -99, but `board` has 1 item" in result.findings[0]


@pytest.fixture
def eager_collector():
    """A full garbage collection is due after every few new objects."""
    thresholds = gc.get_threshold()
    gc.freeze()
    gc.collect()
    gc.set_threshold(10, 1, 1)
    yield gc.get_threshold()
    gc.set_threshold(*thresholds)
    gc.unfreeze()


def test_no_full_garbage_collection_uses_up_the_time_for_an_answer(eager_collector):
    answer = cell("""
import gc
KEPT, FULL = [], set()
def note():
    KEPT.append([[] for _ in range(1000)])
    FULL.add(gc.get_stats()[2]["collections"])
def count_cells(rows, columns):
    note()
    return rows + columns""")
    assert not check(answer)
    assert len(answer.__globals__["KEPT"]) > 5 and len(answer.__globals__["FULL"]) == 1
    assert gc.get_threshold() == eager_collector
