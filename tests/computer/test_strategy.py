import subprocess
import sys
import threading
from random import Random

import pytest
from support.brute_force import brute_force, random_board

from adjoin import Board
from adjoin.computer import match, player, strategy
from adjoin.computer.compiled import runtime
from adjoin.computer.compiled.runtime import Preparation
from adjoin.computer.levels import LOADING

TIMEOUT_SECONDS = 120
BOARDS = {
    "7 x 9 with gravity": Board.empty(7, 9, gravity=True),
    "5 x 7": Board.empty(5, 7),
    "connect five": Board.empty(11, 11, connect=5),
    "three players": Board.empty(6, 8, gravity=True, players="xoz"),
}
each_level = pytest.mark.parametrize("level", ["hard", "expert"])
each_board = pytest.mark.parametrize("board", BOARDS.values(), ids=BOARDS)


def moves_of(computer, board, count):
    moves = []
    while len(moves) < count and not board.is_over:
        moves.append(computer(board))
        board = board.play(moves[-1])
    return moves


@each_level
@pytest.mark.parametrize("players", ["xo", "xoz"])
def test_it_takes_a_win_or_blocks_a_single_threat_and_is_always_legal(level, players):
    rng, computer = Random(4), player(level, effort=20, seed=1)
    for _ in range(20):
        board = random_board(rng, most_empty=12, players=players)
        threats = {cell for letter in players for cell in board.winning_moves(letter)}
        assert computer(board) in (board.winning_moves() or threats or board.legal_moves()), board


@pytest.mark.parametrize("boards", [20, pytest.param(300, marks=pytest.mark.slow)])
def test_expert_wins_soonest_holds_draws_and_loses_latest_on_small_boards(boards):
    rng, expert = Random(5), player("expert", effort=50_000, seed=1)
    for _ in range(boards):
        board = random_board(rng, most_empty=6)
        outcome, plies = brute_force(board)
        opposite = {"win": "loss", "draw": "draw", "loss": "win"}[outcome]
        expected = opposite, plies and plies - 1
        assert brute_force(board.play(expert(board))) == expected, (board, board.connect)


@each_level
@each_board
def test_effort_and_a_seed_repeat_exactly(level, board):
    first, second = (moves_of(player(level, effort=600, seed=7), board, 6) for _ in range(2))
    assert first == second


def test_a_seeded_match_repeats_with_a_player_that_has_played_before():
    expert = player("expert", effort=600)
    first, second = (match(expert, "easy", board=BOARDS["5 x 7"], games=2, seed=1) for _ in "12")
    assert [game.moves for game in first.games] == [game.moves for game in second.games]


def test_hard_varies_its_play():
    games = {
        tuple(moves_of(player("hard", effort=2000, seed=seed), Board.classic(), 8))
        for seed in range(4)
    }
    assert len(games) > 1


@each_board
def test_a_stop_ends_a_long_search_with_a_legal_move(board):
    stop = threading.Event()
    threading.Timer(0.05, stop.set).start()
    assert player("expert", seconds=36_000)(board, stop) in board.legal_moves()


@each_level
@pytest.mark.parametrize(
    "board",
    [
        Board.empty(100, 100, connect=5),
        Board.empty(100, 100, connect=40, players="abcdefghijklmnopqrstuvwxyz"),
        Board.empty(100, 100, connect=100, gravity=True),
        Board.empty(1, 1),
        Board.empty(3, 3, connect=20, players="xoz"),
    ],
    ids=["largest", "most players", "longest line", "smallest", "no lines"],
)
def test_it_plays_the_extreme_boards(level, board):
    assert player(level, effort=30)(board) in board.legal_moves()


@pytest.mark.parametrize(
    ("name", "rival", "games"),
    [
        ("7 x 9 with gravity", "easy", 4),
        ("connect five", "easy", 2),
        ("three players", "random", 3),
    ],
)
def test_expert_beats_the_low_levels(name, rival, games):
    expert = player("expert", effort=1000)
    assert match(expert, rival, board=BOARDS[name], games=games, seed=1).score == 1


@pytest.mark.parametrize("rival", ["easy", "hard"])
def test_expert_wins_the_course_board_within_eleven_moves_when_it_starts(rival):
    seats = {"x": player("expert", effort=300_000), "o": player(rival, effort=5000, seed=1)}
    board = BOARDS["5 x 7"]
    for _ in range(11):
        board = board if board.is_over else board.play(seats[board.turn](board))
    assert board.winner == "x"


@each_level
@pytest.mark.parametrize("board", [BOARDS["5 x 7"], BOARDS["three players"]])
def test_without_numba_it_plays_on_and_says_so(level, board, monkeypatch):
    monkeypatch.setattr(runtime, "why_unavailable", lambda: "numba is not installed")
    monkeypatch.delattr(strategy, "Strategy")
    computer = player(level, effort=20)
    assert computer(board) in board.legal_moves()
    assert "weaker here, as numba is not installed" in computer.notice


def test_a_wait_for_the_compiler_is_explained_and_can_be_cancelled(monkeypatch):
    finish, stop, notices = threading.Event(), threading.Event(), []
    slow = Preparation(lambda: finish.wait(TIMEOUT_SECONDS))
    monkeypatch.setattr(strategy, "ALPHABETA_PREPARATION", slow)
    hard = player("hard")

    class StopOnceNotified:
        def is_set(self):
            notices.append(hard.notice)
            monkeypatch.setattr(Preparation, "compiling", True)
            if hard.notice == runtime.COMPILING:
                stop.set()
            return stop.is_set()

    try:
        assert hard(Board.classic(), StopOnceNotified()) in Board.classic().legal_moves()
        assert not slow.ready
    finally:
        finish.set()
    assert list(dict.fromkeys(notices)) == [LOADING, runtime.COMPILING, ""]


@pytest.mark.slow
def test_a_second_process_starts_from_the_cache():
    script = (
        "from adjoin import Board; from adjoin.computer import player;"
        "print(player('expert', effort=500, seed=1)(Board.empty(7, 9, gravity=True)))"
    )
    first, second = (
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
        for _ in range(2)
    )
    assert second.stderr == ""
    assert second.stdout == first.stdout != ""
