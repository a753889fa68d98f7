import pytest

import adjoin
from adjoin import Board
from adjoin.cli import main


@pytest.fixture
def solve(tmp_path, capsys):
    def run(board, *options):
        adjoin.save(board, tmp_path / "board.m")
        status = main(["solve", str(tmp_path / "board.m"), *options])
        printed = capsys.readouterr()
        return status, printed.out + printed.err

    return run


def test_each_column_gets_its_value(solve):
    status, printed = solve(Board.classic())
    assert status == 0
    assert "  column 3  draw\n  column 4  win in 21\n" in printed
    assert "Not everything" not in printed


def test_free_placement_names_rows_and_columns_from_one(solve):
    _, printed = solve(Board.from_rows(["xx ", "oo ", "   "], connect=3))
    assert "  row 1, column 3  win in 1\n" in printed
    assert "  row 3, column 1  loss in 1\n" in printed


def test_running_out_of_time_is_said(solve):
    _, printed = solve(Board.classic(), "--no-book", "--seconds", "0.01")
    assert printed.count("unknown") == 7
    assert "--seconds allows more time" in printed


def test_a_finished_game_is_shown_as_such(solve):
    status, printed = solve(Board.classic("1212121"))
    assert (status, printed.splitlines()[-1]) == (0, "x wins.")


def test_three_players_are_refused(solve):
    status, printed = solve(Board.empty(3, 3, players="abc"))
    assert status == 1
    assert "needs a game of two players" in printed
