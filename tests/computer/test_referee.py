import sys
import threading

import pytest

from adjoin import Board
from adjoin.computer.referee import PlayerError, ask_for_move

BOARD = Board.classic("111111")


def divides(board):
    return 1 / 0


def stubborn(board):
    while True:
        try:  # noqa: SIM105
            board.play((9, 9))
        except:  # noqa: E722
            pass


def bottomless(board):
    return bottomless(board)


@pytest.mark.parametrize(
    "player, words",
    [
        (divides, "divides raised ZeroDivisionError at the line `return 1 / 0`"),
        (stubborn, "had not moved after 5,000 steps"),
        (bottomless, "base case"),
        (lambda board: None, "returned nothing"),
        (lambda board: 3, r"a move is a cell: \(row, column\)"),
        (lambda board: "53", "a move is a cell"),
        (lambda board: (5.0, 3), "two whole numbers"),
        (lambda board: board.drop(3), "returned a board"),
        (lambda board: (0, 0), "already taken"),
        (lambda board: (0, 3), "mid-air"),
        (lambda board: (-1, 3), "no row 0"),
        (lambda board: sys.exit(), r"called exit\(\)"),
        (lambda: (5, 3), "TypeError"),
    ],
)
def test_each_failure_becomes_a_sentence(player, words):
    with pytest.raises(PlayerError, match=words):
        ask_for_move(player, BOARD, steps=5000)


def test_a_list_is_as_good_as_a_tuple():
    assert ask_for_move(lambda board: [5, 3], BOARD) == (5, 3)


def test_stop_reaches_a_player_that_takes_it_and_ends_one_that_does_not():
    stop, seen = threading.Event(), []
    ask_for_move(lambda board, stop=None: seen.append(stop) or (5, 3), BOARD, stop=stop)
    assert seen == [stop]
    stop.set()
    with pytest.raises(PlayerError, match="was stopped"):
        ask_for_move(stubborn, BOARD, stop=stop, steps=10**12)


def test_ctrl_c_is_not_a_forfeit():
    def interrupted(board):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ask_for_move(interrupted, BOARD, steps=100)
