import random
import signal
import string
import threading
from random import Random

import pytest
from support.brute_force import random_board
from support.fresh import python

from adjoin import Board, Game
from adjoin.computer import accuracy, learn, match
from adjoin.computer.compiled import runtime

SMALL = Board.empty(4, 4, connect=3, gravity=True)


@pytest.fixture
def without_numba(monkeypatch):
    monkeypatch.setattr(runtime, "why_unavailable", lambda: "numba is not installed")


def test_a_seed_and_games_repeat_and_leave_the_random_module_alone(without_numba):
    before = random.getstate()
    one, same, other = (learn(SMALL, games=10, seed=seed) for seed in (1, 1, 2))
    assert one.weights == same.weights != other.weights
    assert one.games == 10 and random.getstate() == before


def test_games_and_seed_reproduce_a_player_trained_for_a_time(without_numba):
    first = learn(SMALL, seconds=0.05)
    assert learn(SMALL, games=first.games, seed=first.seed).weights == first.weights


def test_without_numba_it_learns_and_says_that_it_is_slower(without_numba, capsys):
    untrained, trained = (learn("tic-tac-toe", games=games, seed=1) for games in (0, 300))
    assert "slower here, as numba is not installed" in capsys.readouterr().err
    corner = Board.from_rows(["x  ", "   ", "   "], turn="o", connect=3)
    assert untrained(corner) != trained(corner) == (1, 1)
    assert trained.estimate(corner.play((0, 1))) > 0.3 > abs(trained.estimate(corner.play((1, 1))))


@pytest.mark.parametrize("players", ["xo", "ox", "xoz", "ACGT"])
def test_on_any_board_it_moves_legally_wins_and_blocks(without_numba, players):
    rng = Random(2)
    for _ in range(15):
        board = random_board(rng, 12, players)
        learnt = learn(board, games=2, seed=1)
        following = (players * 2)[players.index(board.turn) + 1]
        urgent = board.winning_moves() or board.winning_moves(following)
        assert learnt(board) in (urgent or board.legal_moves())
        assert -1 <= learnt.estimate(board) <= 1


def test_ctrl_c_returns_the_player_so_far(without_numba, capsys):
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    assert learn(SMALL, seconds=3600)(SMALL) in SMALL.legal_moves()
    assert "Stopped early" in capsys.readouterr().err


@pytest.mark.parametrize(
    "arguments, words",
    [
        ({"seconds": 0}, "seconds must be"),
        ({"seconds": float("inf")}, "seconds must be"),
        ({"seconds": "10"}, "seconds must be"),
        ({"games": -1}, "games must be"),
        ({"games": 1e4}, "games must be"),
        ({"seed": "one"}, "seed must be"),
        ({"board": Board.classic("1212121")}, "already over"),
    ],
)
def test_bad_arguments_are_named(arguments, words):
    with pytest.raises(ValueError, match=words):
        learn(**arguments)


@pytest.mark.slow
class TestCompiled:
    @pytest.mark.parametrize("name", ["classic", "pillars", "islands", "dna", "gomoku"])
    def test_compiled_and_plain_training_give_the_same_player(self, name, request):
        compiled = learn(name, games=4, seed=3)
        request.getfixturevalue("without_numba")
        assert learn(name, games=4, seed=3).text() == compiled.text()

    def test_training_improves_accuracy(self):
        assert accuracy(learn(games=0)).share < 0.7
        assert accuracy(learn(games=10_000, seed=1)).share > 0.82

    @pytest.mark.parametrize("name", ["pillars", "islands", "trio", "gomoku"])
    def test_it_beats_easy_at_other_games(self, name):
        learnt = learn(name, games=1000, seed=1)
        result = match(learnt, "easy", board=name, games=18, seed=1, opening=2)
        assert result.interval[0] > result.even

    @pytest.mark.parametrize(
        "board",
        [
            Board.empty(100, 100, connect=5),
            Board.empty(100, 100, connect=40, players=string.ascii_lowercase),
            Board.empty(100, 100, connect=100, gravity=True),
            Board.empty(1, 1),
            Board.empty(1, 9, connect=2, gravity=True),
            Board.empty(3, 3, connect=20, players="xoz"),
        ],
        ids=["largest", "most players", "longest line", "smallest", "one row", "no lines"],
    )
    def test_it_learns_the_extreme_boards(self, board):
        assert learn(board, games=1)(board) in board.legal_moves()

    def test_ctrl_c_stops_it_after_a_whole_game(self):
        learn(games=1)
        threading.Timer(0.5, signal.raise_signal, [signal.SIGINT]).start()
        stopped = learn(Game.bundled("classic"), seconds=3600)
        assert learn(games=stopped.games, seed=stopped.seed).weights == stopped.weights

    def test_a_second_process_starts_from_the_cache(self):
        here = learn(games=50, seed=1).estimate(Board.classic("44"))
        done = python(
            "from adjoin import Board; from adjoin.computer import learn",
            "print(learn(games=50, seed=1).estimate(Board.classic('44')))",
        )
        assert (float(done.stdout), done.stderr) == (here, "")
