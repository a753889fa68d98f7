"""One class, with every kind of entry, ranked by the real command."""

import json
import os
import re
import signal
import subprocess
import sys
import time

import pytest
from support.submissions import ARENA, adjoin, lesson, notebook, rows_of, write_files, zipped

from adjoin import Board, Game
from adjoin.cli import main


def player(body, name="my_player"):
    return f"import os, random, time\n\ndef {name}(board):\n    {body}\n"


LEFT = "return board.legal_moves()[0]"
CAREFUL = """other = board.players.replace(board.turn, "")
    return (board.winning_moves() or board.winning_moves(other) or board.legal_moves()[::-1])[0]"""
AGENT = """
def is_free(obs, column):
    return obs.board[column] == 0

def act(obs, config):
    return next(c for c in range(config.columns) if is_free(obs, c))
"""
WRAPS = "from adjoin.computer.kaggle import from_kaggle\nmy_player = from_kaggle(act)"
COUNTING_AGENT = """
moves = []

def agent(obs, config):
    moves.append(obs.step)
    assert moves == sorted(set(moves)), "This is not the first game that it has been loaded for."
    return obs.board.index(0)
"""
OVERRUNNING_AGENT = """
import time

def agent(obs, config):
    while obs.step < 5 and time.process_time() < 1.5 * config.actTimeout:
        pass
    return obs.board.index(0)
"""
WRAPS_A_LEVEL = """for _ in range(9000): pass
    return getattr(__import__("adjoin.computer").computer, "play" + "er")("easy")(board)"""
ENDLESS_MATCHES = """
from adjoin.computer import accuracy, match
from adjoin.course import figure

def against(level):
    return match(my_player, level, games=10**9)

figure("replay", against("medium"))
print(f"{against('easy').score:.0%}", accuracy(my_player).share)
"""
MARKUP = "<img src=x onerror=alert(1)>"
QUICKLY = ["--levels", "easy", "--rounds", "2"]

ENTERED = {
    "project": "my_player",
    "kept": "monte_carlo_player",
    "own name": "sneaky",
    "lesson.ipynb": "searching_player",
    "kaggle.py": "act",
    "wrapped.ipynb": "my_player",
    "unfinished": "careful_player",
    "crashing cell.ipynb": "my_player",
    "lesson 10.ipynb": "monte_carlo_player",
    "lesson 13.ipynb": "learnt_player",
    "counts its moves.py": "agent",
    "overruns.py": "agent",
    "tries it out.ipynb": "my_player",
    "'=1+1.py": "my_player",
}
FILES = {
    "project/work.ipynb": notebook("from parts import choose", player("return choose(board)")),
    "project/parts.py": player(CAREFUL, "choose"),
    "project/my_players/searching_player.py": player(LEFT, "searching_player"),
    "kept/my_players/careful_player.py": player(LEFT, "careful_player"),
    "kept/my_players/monte_carlo_player.py": player(LEFT, "monte_carlo_player"),
    "own name/my_players/sneaky.py": player(LEFT, "renamed"),
    "lesson.ipynb": lesson("09_alpha_beta"),
    "kaggle.py": AGENT,
    "wrapped.ipynb": notebook(player("return None"), AGENT, WRAPS),
    "unfinished/project.ipynb": lesson("project_your_own_player", answered=False),
    "unfinished/my_players/careful_player.py": player(CAREFUL, "careful_player"),
    "crashing cell.ipynb": notebook("import os\nos._exit(1)", player(LEFT)),
    "borrows.py": "from adjoin.computer import player\nmy_player = player('random')",
    "wraps.py": player(WRAPS_A_LEVEL),
    "lesson 10.ipynb": lesson("10_monte_carlo"),
    "untouched 10.ipynb": lesson("10_monte_carlo", answered=False),
    "lesson 13.ipynb": lesson("13_learning"),
    "counts its moves.py": COUNTING_AGENT,
    "overruns.py": OVERRUNNING_AGENT,
    "tries it out.ipynb": notebook(player(LEFT), ENDLESS_MATCHES),
    "=1+1.py": player(LEFT),
    "loops.py": player("while True: pass"),
    "sleeps.py": player("time.sleep(1000)"),
    "stuck.py": player("return sum(range(10**15))"),
    "crashes.py": player("os._exit(1)"),
    "raises.py": player(f"raise ValueError({MARKUP!r})"),
    "illegal.py": player("return (0, 99)"),
    "untouched.ipynb": lesson("09_alpha_beta", answered=False),
    "unreadable.py": "def my_player(board:\n    pass",
}


def ranked(folder, *options):
    """Run the arena, and return the CSV's rows, the page and the printed text."""
    done = adjoin(*ARENA, "class", "--csv", "r.csv", "--report", "page", *options, cwd=folder)
    assert done.returncode == 0, done.stderr
    return rows_of(folder / "r.csv"), (folder / "page/index.html").read_text("utf-8"), done.stdout


def data_of(page):
    return json.loads(re.search(r'id="data">(.*?)</script>', page)[1])


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    folder = tmp_path_factory.mktemp("arena")
    write_files(folder / "class", FILES)
    return ranked(folder, "--levels", "random", "medium", "--rounds", "4", "--seconds", "1")


@pytest.mark.slow
class TestAClass:
    def test_each_student_enters_their_furthest_player(self, result):
        rows = result[0]
        assert {name: row["player"] for name, row in rows.items() if row["rank"]} == ENTERED
        assert {rows[name]["forfeits"] for name in ENTERED} == {"0"}
        quiet = ["project", "lesson.ipynb", "lesson 13.ipynb", "tries it out.ipynb"]
        assert [rows[name]["notes"] for name in quiet] == [""] * 4

    def test_a_player_that_asks_the_kit_is_listed_apart(self, result):
        ranked, _, apart = result[1].partition("the kit chose moves for these")
        assert "wraps.py" not in ranked and "borrows.py" not in ranked
        assert "wraps.py" in apart.partition("</table>")[0]
        assert "rank-1" not in apart.partition("</table>")[0]

    def test_the_best_come_first_among_the_levels(self, result):
        rated = [row for row in result[0].values() if row["rating"]]
        ratings = [int(row["rating"]) for row in rated]
        assert ratings == sorted(ratings, reverse=True)
        assert all(int(row["low"]) < int(row["rating"]) < int(row["high"]) for row in rated)
        order = [row["submission"] for row in rated]
        assert max(map(order.index, ["medium", "lesson.ipynb"])) < order.index("random")
        assert list(result[0])[: len(order)] == order

    @pytest.mark.parametrize(
        ("name", "status", "words"),
        [
            ("loops.py", "withdrawn", "my_player had not moved after 1 s"),
            ("stuck.py", "withdrawn", "my_player had not moved after 1 s"),
            ("sleeps.py", "withdrawn", "Does it sleep?"),
            ("crashes.py", "withdrawn", "my_player crashes Python"),
            ("raises.py", "withdrawn", "raised ValueError at the line"),
            ("illegal.py", "withdrawn", "returned (0, 99), which is not legal"),
            ("untouched.ipynb", "no player", "There is no finished my_player"),
            ("unreadable.py", "no player", "has a syntax error"),
            ("crashing cell.ipynb", "ranked", "cell 1 crashes Python"),
            ("borrows.py", "uses the kit", "the kit's own levels"),
            ("wraps.py", "uses the kit", "the kit's own levels"),
            ("untouched 10.ipynb", "no player", "There is no finished my_player"),
            ("medium", "level", ""),
        ],
    )
    def test_the_row_says_what_went_wrong(self, result, name, status, words):
        assert result[0][name]["status"] == status and words in result[0][name]["notes"]

    def test_the_games_are_legal_and_each_opening_is_played_from_both_sides(self, result):
        rows, page, _ = result
        games = data_of(page)["games"]
        assert 2 * len(games) == sum(int(row["games"]) for row in rows.values() if row["rating"])
        for game in games:
            board = Game(Board.classic(), game["moves"]).board
            assert board.is_over and game["score"] == {"x": 1, None: 0.5, "o": 0}[board.winner]
        openings = [(game["seats"], game["moves"][:3]) for game in games]
        assert all((seats[::-1], moves) in openings for seats, moves in openings)
        assert len({str(moves) for _, moves in openings}) > len(games) / 3

    def test_students_text_is_escaped(self, result):
        assert MARKUP not in result[1] and "&lt;img src=x" in result[1]


@pytest.mark.slow
def test_lesson_13s_player_is_entered_with_the_weights_that_its_notebook_learns(tmp_path):
    untrained = json.loads(lesson("13_learning"))
    untrained["cells"] = [each for each in untrained["cells"] if "training" not in str(each)]
    files = {"trained.ipynb": lesson("13_learning"), "untrained.ipynb": json.dumps(untrained)}
    write_files(tmp_path / "class", files)
    rows, _, _ = ranked(tmp_path, "--levels", "easy", "--rounds", "2", "--games", "10")
    assert rows["trained.ipynb"]["rank"] == "1" and int(rows["trained.ipynb"]["won"]) >= 15


def test_a_named_player_on_another_board_under_pseudonyms(tmp_path):
    download = {
        "leeann_101_1_work.py": player(CAREFUL, "entrant") + player("1 / 0"),
        "wubob_102_2_wubob.py": player(LEFT, "entrant"),
        "daycy_103_3_daycy.py": player("return daycy", "entrant"),
    }
    write_files(tmp_path, {"class/submissions.zip": zipped(download)})
    options = ["--player", "entrant", "--board", "tic-tac-toe", "--games", "3", "--pseudonyms"]
    rows, page, printed = ranked(tmp_path, *options, *QUICKLY)
    assert printed.startswith("3 students, from Canvas.")
    assert (rows["leeann"]["id"], rows["leeann"]["forfeits"]) == ("101", "0")
    assert int(rows["leeann"]["games"]) % 4 == 0
    assert {move for game in data_of(page)["games"] for cell in game["moves"] for move in cell} == {
        0,
        1,
        2,
    }
    for name in ["leeann", "wubob", "daycy"]:
        assert name not in page and rows[name]["pseudonym"] in page
    assert len({row["pseudonym"] for row in rows.values()}) == 4


@pytest.mark.slow
def test_loading_the_kits_compiled_code_does_not_use_a_players_time(tmp_path):
    source = "from adjoin.computer import player\nmy_player = player('hard', effort=1000)"
    write_files(tmp_path, {"class/a.py": source})
    rows, _, _ = ranked(tmp_path, "--levels", "hard", "--rounds", "1", "--seconds", "0.5")
    assert (rows["a.py"]["games"], rows["a.py"]["forfeits"]) == ("2", "0")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="It sends a signal, and moves the cache.")
def test_after_ctrl_c_the_run_continues_to_the_same_result(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache := tmp_path / "cache"))
    source = player("time.sleep(0.01); return random.choice(board.legal_moves())")
    write_files(tmp_path / "class", {f"{name}.py": source for name in "abcd"})
    options = ["--levels", "--rounds", "6"]
    whole = ranked(tmp_path, *options)[:2]

    def matches_played():
        return sum(path.read_bytes().count(b"\n") for path in cache.rglob("*.jsonl"))

    command = [sys.executable, "-m", "adjoin", *ARENA, "class", *options]
    with subprocess.Popen(command, cwd=tmp_path, stdout=-1, start_new_session=True) as run:
        while matches_played() < 4 and run.poll() is None:
            time.sleep(0.01)
        os.killpg(run.pid, signal.SIGINT)
        assert b"same command again" in run.stdout.read() and run.wait() == 130
    games = 2 * matches_played()
    *again, printed = ranked(tmp_path, *options)
    assert f"Continuing after {games} games" in printed and tuple(again) == whole
    assert not list(cache.rglob("*.jsonl"))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--csv", "gradebook.csv"], "left as it is"),
        (["--report", "site"], "would replace"),
        (["--games", "0"], "at least 1"),
        (["--seconds", "0"], "above 0"),
        (["--levels", "best"], "no level called 'best'"),
        (["--board", "no such board"], "no such board"),
        (["--board", "trio"], "for two players"),
        (["--player", "my player"], "name of a function"),
    ],
)
def test_a_mistake_is_named_before_any_game(tmp_path, monkeypatch, capsys, options, words):
    files = {"class/a.py": player(LEFT), "gradebook.csv": "rank,name", "site/index.html": "Mine"}
    monkeypatch.chdir(write_files(tmp_path, files))
    assert main([*ARENA, "class", *options]) == 1
    assert words in capsys.readouterr().err
