import random
import string
import subprocess
import sys
import threading

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from adjoin import Board, Game, IllegalMoveError
from adjoin.computer import match, player
from adjoin.computer.jobs import run_job
from adjoin.computer.levels import alphabeta_job, mcts_job
from adjoin.computer.limit import Limit
from adjoin.computer.search.evaluation import WORTH, in_turn_order, strengths
from adjoin.lines import windows

PLAIN = ["random", "easy", "medium"]


@st.composite
def unfinished_boards(draw):
    rows, columns = draw(st.integers(1, 7)), draw(st.integers(1, 8))
    cells = st.tuples(st.integers(0, rows - 1), st.integers(0, columns - 1))
    board = Board.empty(
        rows,
        columns,
        connect=draw(st.integers(2, 6)),
        gravity=draw(st.booleans()),
        players=draw(st.sampled_from(["xo", "xo", "ox", "xoy", "ACGT"])),
        forbidden=draw(st.sets(cells, max_size=5)),
    )
    assume(not board.is_over)
    rng = random.Random(draw(st.integers(0, 999)))
    for _ in range(draw(st.integers(0, 40))):
        after = board.play(rng.choice(board.legal_moves()))
        board = board if after.is_over else after
    return board


@given(unfinished_boards(), st.sampled_from(["easy", "medium"]), st.sampled_from([1, 12]))
def test_takes_a_win_else_blocks_the_next_player(board, level, effort):
    wins, blocks = board.winning_moves(), board.winning_moves(in_turn_order(board)[1])
    assert player(level, effort=effort, seed=0)(board) in (wins or blocks or board.legal_moves())


@settings(max_examples=60)
@given(unfinished_boards())
def test_open_lines_agree_with_looking_at_every_window(board):
    def strength(letter):
        total = 0
        for line in windows(board.rows, board.columns, board.connect):
            contents = [board.grid[row][column] for row, column in line]
            if set(contents) == {letter, " "}:
                total += WORTH.get(contents.count(" "), 0)
        return total

    assert strengths(board) == [strength(letter) for letter in in_turn_order(board)]


@pytest.mark.parametrize("level", PLAIN)
@pytest.mark.parametrize("players", ["xo", "xoy"])
def test_effort_and_seed_repeat_a_game(level, players):
    def moves(seed):
        game = Game(Board.empty(5, 6, players=players))
        computer = player(level, effort=15, seed=seed)
        for _ in range(6):
            game.play(computer(game.board))
        return game.moves

    assert moves(1) == moves(1)
    assert len({moves(seed) for seed in range(4)}) > 1


@pytest.mark.parametrize("players", ["xo", string.ascii_lowercase])
def test_a_stopped_player_still_moves(players):
    board = Board.empty(30, 30, connect=5, players=players, forbidden=[(14, 14), (15, 15)])
    stop = threading.Event()
    stop.set()
    assert player("medium", seconds=3600)(board, stop=stop) in board.legal_moves()


@pytest.mark.parametrize("search, players", [(alphabeta_job, "xo"), (mcts_job, "xoy")])
def test_a_search_ends_at_the_first_reading_past_its_time(search, players):
    readings = iter(range(30))  # Reading the clock a 31st time would raise.
    limit = Limit(seconds=25, clock=lambda: next(readings))
    board = Board.empty(9, 9, players=players)
    assert run_job(search(board, limit, random.Random(0), 1000)) in board.legal_moves()


@pytest.mark.parametrize("seed", range(3))
def test_medium_makes_and_foresees_a_double_threat(seed):
    medium = player("medium", effort=10_000, seed=seed)
    assert medium(Board.classic("4455"))[1] in (2, 5)
    assert medium(Board.classic("445"))[1] in (2, 5)


def test_medium_closes_an_open_three_on_a_large_board():
    board = Board.empty(30, 30, connect=5)
    for cell in [(20, 5), (0, 0), (20, 6), (0, 29), (20, 7)]:
        board = board.play(cell)
    assert player("medium", effort=10_000, seed=0)(board) in [(20, 4), (20, 8)]


@pytest.mark.parametrize("better, worse", [("easy", "random"), ("medium", "easy")])
def test_each_plain_level_beats_the_one_below(better, worse):
    assert match(better, worse, games=12, seed=0, effort=150).score >= 0.7


def test_medium_beats_two_easy_opponents():
    board = Board.empty(6, 8, gravity=True, players="xoy")
    assert match("medium", "easy", board=board, games=6, seed=0, effort=12).score > 0.5


@pytest.mark.parametrize(
    "arguments, words",
    [
        ({"level": "tough"}, "random, easy, medium, hard, expert"),
        ({"level": "easy", "seconds": 0}, "seconds must be"),
        ({"level": "easy", "seconds": float("nan")}, "seconds must be"),
        ({"level": "easy", "seconds": "1"}, "seconds must be"),
        ({"level": "easy", "effort": 2.5}, "effort must be"),
    ],
)
def test_bad_arguments_are_named(arguments, words):
    with pytest.raises(ValueError, match=words):
        player(**arguments)


def test_needs_an_unfinished_board():
    with pytest.raises(IllegalMoveError, match="game is over"):
        player("easy")(Board.classic("1212121"))
    with pytest.raises(TypeError, match="from_rows"):
        player("easy")([[" "]])


def test_importing_loads_nothing_heavy():
    heavy = "{'numpy', 'numba', 'ipywidgets', 'IPython'}"
    code = f"import sys, adjoin.computer; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
