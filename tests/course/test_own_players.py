import runpy
from pathlib import Path

import pytest

from adjoin import Board
from adjoin.course import keep_player, my_players

CELLS = """
import random
from functools import cache
from math import inf
from adjoin import Board

COLUMN = 2
board = Board.classic()

@cache
def distance(cell):
    return abs(cell[1] - COLUMN) if random.random() < inf else 0

def mine(board):
    return min(board.legal_moves(), key=distance)

def unwritten(board):
    ...

def hasty(board):
    return unwritten(board)

def nosy(position):
    return board.legal_moves()[0]

def cheat(board):
    return (0, 0)
"""


@pytest.fixture
def written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "cells.py"
    path.write_text(CELLS, encoding="utf-8")
    return runpy.run_path(str(path))


def test_a_kept_player_comes_back_with_all_that_it_needs(written):
    assert my_players() == {}
    assert keep_player(written["mine"]).tone == "passed"
    assert my_players()["mine"](Board.classic()) == (5, 2)


def test_an_edited_file_is_never_lost(written):
    keep_player(written["mine"])
    keep_player(written["mine"])
    for edit in ("# one", "# two"):
        Path("my_players/mine.py").write_text(edit, encoding="utf-8")
        keep_player(written["mine"])
    backups = sorted(Path("my_players").glob("*.bak"))
    assert [path.read_text(encoding="utf-8") for path in backups] == ["# one", "# two"]


@pytest.mark.parametrize(
    ("name", "words"),
    [("hasty", "Finish `unwritten`"), ("nosy", "uses `board`"), ("cheat", "not legal")],
)
def test_a_player_that_cannot_work_is_not_kept(written, name, words):
    assert words in keep_player(written[name]).message
    assert not Path("my_players").exists()


def test_a_broken_file_is_named_and_the_others_still_load(written, capsys):
    keep_player(written["mine"])
    Path("my_players/typo.py").write_text("def typo(:", encoding="utf-8")
    Path("my_players/renamed.py").write_text("def other(board): pass", encoding="utf-8")
    assert list(my_players()) == ["mine"]
    said = capsys.readouterr().err
    assert "typo.py is left out" in said and "def renamed(board)" in said
