import copy
import pickle
from string import ascii_lowercase

import pytest
from hypothesis import given
from support.games import boards, brute_force_lines, drawn, games

from adjoin import Board, BoardError, IllegalMoveError


def positions_by_ply(board):
    """Yield the set of distinct positions after 0, 1, 2, ... moves."""
    positions = {board}
    while positions:
        yield positions
        positions = {old.play(cell) for old in positions for cell in old.legal_moves()}


def test_positions_on_the_classic_board_match_oeis_a212693():
    found = [layer for _, layer in zip(range(9), positions_by_ply(Board.classic()), strict=False)]
    assert [len(layer) for layer in found] == [1, 7, 49, 238, 1120, 4263, 16422, 54859, 184275]
    assert [sum(board.is_over for board in layer) for layer in found[6:]] == [0, 728, 1892]


@pytest.mark.parametrize(
    ("rows", "columns", "count"), [(4, 4, 161029), (3, 4, 12031), (4, 3, 6000)]
)
def test_all_positions_of_small_boards_match_tromps_counts(rows, columns, count):
    assert sum(map(len, positions_by_ply(Board.classic(rows=rows, columns=columns)))) == count


@pytest.mark.parametrize(
    ("moves", "winner"),
    [
        pytest.param("211131416572345677654327654322345677654321", "o", id="on the last cell"),
        pytest.param("76654554344", "x", id="edge diagonal"),
        pytest.param("7171717", "x", id="last column"),
        pytest.param("1212121", "x", id="bottom rows"),
        pytest.param("4214512445555", None, id="a gap resets the count"),
        pytest.param("112244553", "x", id="two runs joined make five"),
    ],
)
def test_positions_that_broke_other_programs(moves, winner):
    board = Board.classic(moves)
    assert (board.winner, board.is_over) == (winner, winner is not None)


def test_a_diagonal_does_not_wrap_around_the_edge():
    assert drawn("x...... ......x .....x. .......").play((3, 4)).winner is None


def test_a_win_on_the_last_empty_cell_is_not_a_tie():
    assert drawn("xxx.").play((0, 3)).status == "x wins."
    assert drawn("xxo.").play((0, 3)).status == "The game is a tie."


def test_winning_lines_have_exactly_connect_cells():
    assert [len(line) for line in Board.classic("112244553").winning_lines()] == [4, 4]
    assert [len(line) for line in drawn("xxxxx", connect=5).winning_lines()] == [5]


@given(games())
def test_every_move_is_judged_as_a_full_rescan_would(game):
    for board in game.positions():
        grid, lines = board.grid, brute_force_lines(board.grid, board.connect)
        assert board.winning_lines() == lines
        assert board.winner == (grid[lines[0][0][0]][lines[0][0][1]] if lines else None)
        assert board.is_over == (bool(lines) or " " not in "".join(grid))


@given(boards(most=5))
def test_exactly_the_legal_moves_can_be_played(board):
    empty = {(r, c) for r, row in enumerate(board.grid) for c, x in enumerate(row) if x == " "}
    lowest = {(r, c) for r, c in empty if not any(c == d and s > r for s, d in empty)}
    legal = set() if board.winner else lowest if board.gravity else empty
    assert sorted(board.legal_moves()) == sorted(legal)
    for cell in [(r, c) for r in range(-1, board.rows + 1) for c in range(-1, board.columns + 1)]:
        if cell in legal:
            after = board.play(cell)
            assert after.grid[cell[0]][cell[1]] == board.turn
            assert (cell in board.winning_moves()) == (after.winner == board.turn)
        else:
            with pytest.raises(IllegalMoveError):
                board.play(cell)


def test_pieces_fall_past_forbidden_cells_and_floating_pieces():
    board = drawn(". o * .", gravity=True)
    assert board.drop(0).last_move == (3, 0)
    assert board.drop(0).drop(0).last_move == (0, 0)


def test_the_turn_passes_through_all_26_players_and_changes_after_a_win():
    board = Board.empty(1, 27, players=ascii_lowercase)
    for column in range(27):
        board = board.play((0, column))
    assert (board.grid, board.turn) == ((ascii_lowercase + "a",), "b")
    assert Board.classic("1212121").turn == "o"


def test_several_finished_lines_are_all_named_and_the_first_wins():
    board = drawn("oooo xxxx")
    assert (board.winner, board.status) == ("o", "o and x each have a line.")


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (lambda: Board.classic("111111").drop(0), "Column 1 is full"),
        (lambda: Board.classic().drop(-1), "no column 0"),
        (lambda: Board.classic().drop(7), "no column 8: the board has 7 columns"),
        (lambda: Board.classic().drop("4"), "whole number"),
        (lambda: Board.classic().play((0, 0)), "would fall to row 6, column 1"),
        (lambda: Board.classic("1212121").drop(3), "over. x wins"),
        (lambda: Board.classic("48"), "Move 2 of '48': There is no column 8"),
        (lambda: drawn("x*.").play((0, 0)), "Row 1, column 1 is already taken by x"),
        (lambda: drawn("x*.").play((0, 1)), "Row 1, column 2 is forbidden"),
        (lambda: drawn("x*.").play((-1, -1)), "no row 0"),
        (lambda: drawn("x*.").play((0, 2.0)), "two whole numbers"),
        (lambda: drawn("x*.").play(2), "two whole numbers"),
        (lambda: drawn("x*.").drop(2), "no gravity"),
    ],
)
def test_an_illegal_move_says_why(move, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        move()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Board.empty(0, 7), "1 to 100 rows, not 0"),
        (lambda: Board.empty(10**9, 10**9), "1 to 100 rows"),
        (lambda: Board.empty(6, 101), "1 to 100 columns"),
        (lambda: Board.empty("6", 7), "not '6'"),
        (lambda: Board.empty(6, 7, connect=1), "from 2"),
        (lambda: Board.empty(6, 7, players="x"), "at least two"),
        (lambda: Board.empty(6, 7, players="xX"), "share a letter"),
        (lambda: Board.empty(6, 7, players="x1"), "letters from a to z"),
        (lambda: Board.empty(6, 7, forbidden=[(-1, 0)]), "Cannot forbid"),
        (lambda: Board.from_rows([]), "rows"),
        (lambda: Board.from_rows(["AA"]), "Name all the players"),
        (lambda: Board.from_rows(["x#"]), "'#' at row 1, column 2"),
        (lambda: Board.from_rows(["xz"], players="xo"), "'z' at row 1, column 2"),
        (lambda: Board.from_rows(["x "], turn="xo"), "not playing"),
        (lambda: Board.classic(4453), "in quotes"),
    ],
)
def test_an_invalid_board_says_why(make, cause):
    with pytest.raises(BoardError, match=cause):
        make()


def test_boards_are_values():
    board = Board.classic("1234")
    assert {board, Board.classic("3214"), pickle.loads(pickle.dumps(board))} == {copy.copy(board)}
    assert board != board.with_turn("o")
    assert board != Board.from_rows(board.grid)
    board.to_lists()[0][0] = "x"
    assert board.grid[0][0] == " "
    with pytest.raises(AttributeError):
        board.turn = "o"
