import contextlib
import subprocess
import sys
import threading
import time

import pytest

from adjoin import Board
from adjoin.computer.contests.referee import PlayerError, ask_for_move
from adjoin.running import runner

BOARD = Board.classic("111111")


def divides(board):
    return 1 / 0


def stubborn(board):
    while True:
        try:  # noqa: SIM105
            board.play((9, 9))
        except:  # noqa: E722
            pass


def recurses(board):
    return recurses(board)


def spinning(board):
    while True: pass  # fmt: skip  # noqa: E701


def sleepy(board):
    while True:
        time.sleep(0.1)


def stubborn_caller(board):
    while True:
        with contextlib.suppress(BaseException):
            stubborn(board)


def stubborn_recursion(board):
    while True:
        try:  # noqa: SIM105
            stubborn_recursion(board)
        except:  # noqa: E722
            pass


@pytest.mark.parametrize("alarm", [True, False], ids=["by alarm", "by tracer"])
@pytest.mark.parametrize(
    "player, words",
    [
        (divides, "divides raised ZeroDivisionError at the line `return 1 / 0`"),
        (stubborn, "had not moved after 0.3 s"),
        (spinning, "had not moved after 0.3 s"),
        (sleepy, "had not moved after 0.3 s"),
        (stubborn_caller, "had not moved after 0.3 s"),
        (stubborn_recursion, "base case"),
        (recurses, "base case"),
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
def test_each_failure_becomes_a_sentence(player, words, alarm, monkeypatch):
    if not alarm:
        monkeypatch.setattr(runner, "alarm_is_free", lambda: False)
    tracer = sys.gettrace()
    with pytest.raises(PlayerError, match=words):
        ask_for_move(player, BOARD, patience=0.3)
    assert sys.gettrace() is tracer


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no alarm.")
def test_with_an_alarm_a_player_runs_untraced_and_the_alarm_is_given_back():
    script = """if True:
        import signal, sys
        from adjoin.computer import match
        def spy(board):
            for _ in range(10_000):
                pass
            tracers.add(sys.gettrace() is not None)
            return board.legal_moves()[0]
        for handler in (signal.SIG_DFL, print):
            tracers = set()
            signal.signal(signal.SIGALRM, handler)
            match(spy, "random", games=1)
            kept = signal.getsignal(signal.SIGALRM) == handler
            print(tracers, kept, signal.getitimer(signal.ITIMER_REAL))
    """
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.splitlines() == ["{False} True (0.0, 0.0)", "{True} True (0.0, 0.0)"]


def test_an_endless_player_from_an_installed_package_is_stopped_too():
    names = {}
    source = "def endless(board):\n    for _ in range(10**9):\n        pass"
    exec(compile(source, "site-packages/players.py", "exec"), names)
    with pytest.raises(PlayerError, match="had not moved"):
        ask_for_move(names["endless"], BOARD, patience=0.1)


def test_a_list_is_as_good_as_a_tuple():
    assert ask_for_move(lambda board: [5, 3], BOARD) == (5, 3)


def test_stop_reaches_a_player_that_takes_it_and_ends_one_that_does_not():
    stop, seen = threading.Event(), []
    ask_for_move(lambda board, stop=None: seen.append(stop) or (5, 3), BOARD, stop=stop)
    assert seen == [stop]
    stop.set()
    with pytest.raises(PlayerError, match="was stopped"):
        ask_for_move(stubborn, BOARD, stop=stop, patience=1000)


def test_ctrl_c_is_not_a_forfeit():
    def interrupted(board):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ask_for_move(interrupted, BOARD)
