"""The counts in the charts are those of the real searches."""

import pytest

from adjoin import Board
from adjoin.course.lessons.measurements import ENDGAMES, STAGES, solve_with, total_nodes


def test_each_improvement_keeps_the_values_and_bitboards_keep_the_count():
    for stage in STAGES:
        assert [solve_with(stage, Board.classic(moves)) for moves in ENDGAMES] == [1, 0, -1]
    assert total_nodes("+ pruning") > total_nodes("+ ordering") == total_nodes("+ bitboards")
    assert total_nodes("+ bitboards") > total_nodes("+ table")


@pytest.mark.parametrize("stage", ["negamax", "+ pruning", "+ ordering"])
def test_each_count_is_of_the_boards_that_the_real_search_makes(stage, monkeypatch):
    counted, boards = total_nodes(stage), [Board.classic(moves) for moves in ENDGAMES]
    play, played = Board.play, []
    monkeypatch.setattr(Board, "play", lambda board, cell: played.append(cell) or play(board, cell))
    for board in boards:
        solve_with(stage, board)
    assert counted == len(boards) + len(played)
