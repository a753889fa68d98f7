import json
import random
import subprocess
import sys

import numpy
import pytest

from adjoin import Board
from adjoin.computer import from_kaggle, kaggle, match, to_kaggle
from adjoin.computer.kaggle import board_of
from adjoin.computer.player_export import file_text

FAVOURITES = [3, 2, 4, 1, 5, 0, 6]


def careful(board):
    other = board.players.replace(board.turn, "")
    urgent = board.winning_moves() or board.winning_moves(other)
    return (urgent or sorted(board.legal_moves(), key=lambda cell: FAVOURITES.index(cell[1])))[0]


def agent(observation, configuration):
    return random.choice([c for c in range(configuration.columns) if not observation.board[c]])


def shown_to_an_agent(board):
    seen = []
    from_kaggle(lambda *both: seen.extend(both) or agent(*both))(board)
    return seen


def test_an_agent_sees_the_board_flat_and_by_attribute_or_key():
    observation, configuration = shown_to_an_agent(Board.classic("132", rows=2, columns=5))
    assert observation.board == observation["board"] == [0, 0, 0, 0, 0, 1, 1, 2, 0, 0]
    assert (observation.mark, observation.step) == (2, 3)
    assert (configuration.rows, configuration["columns"], configuration.inarow) == (2, 5, 4)


def test_mark_one_is_whoever_started_whatever_the_letters():
    board = Board.empty(2, 3, connect=3, gravity=True, players="AC").with_turn("C").drop(2)
    observation, _ = shown_to_an_agent(board)
    assert (observation.board, observation.mark) == ([0, 0, 0, 0, 0, 1], 2)


def test_a_board_comes_back_as_it_went():
    for game in match("random", "random", games=4, seed=1).games:
        for board in list(game.positions())[:-1]:
            assert board_of(*shown_to_an_agent(board)) == board


def test_an_agent_plays_a_match_under_its_own_name():
    result = match(from_kaggle(agent), "easy", games=4, seed=1)
    assert result.names == ("agent", "easy") and not result.forfeits


def test_an_agent_may_take_only_the_observation_and_return_a_numpy_number():
    assert from_kaggle(lambda observation: numpy.int64(2))(Board.classic("3")) == (4, 2)


@pytest.mark.parametrize("reply", [None, 7, -1, 0, "3", 2.0, (5, 3)])
def test_a_reply_that_is_no_open_column_is_quoted(reply):
    with pytest.raises(ValueError, match=r"one of \[1, 2, 3, 4, 5, 6\]") as caught:
        from_kaggle(lambda *_: reply)(Board.classic("111111"))
    assert repr(reply) in str(caught.value)


@pytest.mark.parametrize(
    "board",
    [
        Board.empty(6, 7),
        Board.empty(6, 7, gravity=True, players="xoy"),
        Board.empty(6, 7, gravity=True, forbidden=[(5, 0)]),
    ],
)
def test_a_game_that_kaggle_lacks_is_refused(board):
    with pytest.raises(ValueError, match="knows only games for two with gravity"):
        from_kaggle(agent)(board)


def test_a_submissions_last_function_is_its_agent(tmp_path):
    path = tmp_path / "main.py"
    path.write_bytes(b"\xef\xbb\xbfdef middle(n):\r\n  return n // 2\r\n")
    path.write_bytes(path.read_bytes() + b"def act(o, c):\r\n  return middle(c['columns'])\r\n")
    assert from_kaggle(path)(Board.classic()) == (5, 3)
    path.write_text("column = 3\n")
    with pytest.raises(ValueError, match="defines no function"):
        from_kaggle(str(path))


AS_ON_KAGGLE = """
from __future__ import annotations
from dataclasses import dataclass
from beside_the_agent import first_free

@dataclass
class Memory:
    steps: list[int]

memory = Memory([])

if __name__ == "__main__":
    raise SystemExit

def agent(obs, config):
    assert not memory.steps or memory.steps[-1] == obs.step - 2
    memory.steps.append(obs.step)
    obs.mark = 9
    assert obs["mark"] == 9
    assert (config.agentTimeout, config.episodeSteps, config.runTimeout) == (60, 1000, 1200)
    return first_free(obs.board)
"""


def test_a_file_is_loaded_as_on_kaggle_and_anew_for_each_seat_of_each_game(tmp_path):
    (tmp_path / "main.py").write_text(AS_ON_KAGGLE)
    (tmp_path / "beside_the_agent.py").write_text("def first_free(cells): return cells.index(0)")
    player = from_kaggle(tmp_path / "main.py")
    assert match(player, "random", games=4, seed=1, opening=2).forfeits == []
    assert match(player, player, games=2).forfeits == []
    assert str(tmp_path) not in sys.path


def test_a_file_is_read_in_the_encoding_that_it_names(tmp_path):
    source = (
        '# coding: koi8-r\ndef agent(observation, configuration): return 2 * ("ж" == "\\u0436")'
    )
    (tmp_path / "main.py").write_bytes(source.encode("koi8-r"))
    assert from_kaggle(tmp_path / "main.py")(Board.classic()) == (5, 2)


@pytest.mark.parametrize(
    ("source", "words"),
    [("input()", "called input"), ("exit()", "called exit"), ("def (", "raised SyntaxError")],
)
def test_a_file_that_does_not_load_is_refused_with_its_cause(tmp_path, source, words):
    (tmp_path / "main.py").write_text(source)
    with pytest.raises(ValueError, match=f"main.py {words}"):
        from_kaggle(tmp_path / "main.py")


def test_an_agent_may_overrun_by_a_minute_in_each_game(monkeypatch):
    clock, left = [0], []

    def slow(observation, configuration):
        left.append(observation.remainingOverageTime)
        clock[0] += 27
        return agent(observation, configuration)

    monkeypatch.setattr(kaggle, "process_time", lambda: clock[0])
    result = match(from_kaggle(slow), "random", games=2, seed=1)
    assert left == [60, 35, 10] * 2
    assert ["60 s of overtime" in each.reason for each in result.forfeits] == [True, True]


def test_a_seated_agent_can_be_kept():
    names = {}
    exec(file_text(from_kaggle(agent)), names)
    assert names["agent_player"](Board.classic("111111"))[1] > 0


@pytest.mark.parametrize("player", [careful, "expert", from_kaggle(agent)])
def test_the_file_plays_where_nothing_but_python_is_installed(player, tmp_path):
    to_kaggle(player, tmp_path / "submission.py")
    board = [0] * 28 + [2, 2, 0, 0, 0, 0, 0] + [1, 1, 1, 0, 0, 0, 0]
    script = (
        "names = {}; exec(open('submission.py', encoding='utf-8').read(), names)\n"
        "last = [each for each in names.values() if callable(each)][-1]\n"
        f"print(last({{'board': {board}, 'mark': 2}}, {{'rows': 6, 'columns': 7, 'inarow': 4}}))"
    )
    command = [sys.executable, "-I", "-S", "-c", script]
    said = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    assert int(said) in (range(7) if hasattr(player, "agent") else [3])


def test_only_an_earlier_submission_is_replaced(tmp_path):
    path = to_kaggle(careful, tmp_path / "submission.py")
    assert "medium" in to_kaggle("medium", path).read_text(encoding="utf-8")
    path.write_text("my_work = 1\n")
    with pytest.raises(FileExistsError, match="holds something else"):
        to_kaggle(careful, path)
    assert path.read_text() == "my_work = 1\n"


def test_a_player_that_cannot_move_is_not_written(tmp_path):
    with pytest.raises(ValueError, match="returned nothing"):
        to_kaggle(lambda board: None, tmp_path / "submission.py")
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_files_play_in_kaggles_own_environment_and_its_agent_plays_here(tmp_path):
    """Its full dependencies are several gigabytes, and ConnectX needs only these."""
    uv, python = [sys.executable, "-m", "uv"], tmp_path / "env"
    subprocess.run([*uv, "venv", "-q", "--python", sys.executable, python], check=True)
    install = [*uv, "pip", "install", "-q", "--python", python]
    subprocess.run([*install, "--no-deps", "kaggle-environments"], check=True)
    subprocess.run([*install, "jsonschema", "requests", "psutil"], check=True)
    to_kaggle(careful, tmp_path / "careful.py")
    to_kaggle("hard", tmp_path / "hard.py")
    script = """
import importlib.util, json
assert not importlib.util.find_spec("adjoin")
from kaggle_environments import make
ends = [
    make("connectx").run(pair)[-1]
    for pair in (["hard.py", "negamax"], ["random", "hard.py"], ["careful.py", "hard.py"])
]
from adjoin.computer import from_kaggle, match
result = match(from_kaggle(make("connectx").agents["negamax"]), "random", games=2, seed=1)
ends = [[(one.status, one.reward) for one in end] for end in ends]
print(json.dumps([ends, len(result.forfeits)]))
"""
    [interpreter] = python.glob("*/python.exe" if sys.platform == "win32" else "bin/python")
    command = [interpreter, "-I", "-c", script]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    first, second = [["DONE", 1], ["DONE", -1]], [["DONE", -1], ["DONE", 1]]
    assert json.loads(done.stdout.splitlines()[-1]) == [[first, second, second], 0]
