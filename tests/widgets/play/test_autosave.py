"""The game in progress is kept, and a new widget continues it."""

import errno
import os
from pathlib import Path

import pytest
from support.widgets import press, shown, visible

import adjoin
from adjoin import Board
from adjoin.widgets.play.autosave import FOLDER, MAX_GAMES, unfinished_games

CONTINUE = "Continue last game"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def played(columns, view=None):
    view = view or adjoin.play(computer={})
    for column in columns:
        press(view, f"Drop in column {column}")
    assert view.errors == []
    return view


def offers(view):
    return any(getattr(widget, "description", "") == CONTINUE for widget in visible(view))


def autosaved():
    return [game.board for game in unfinished_games()]


def test_a_new_widget_continues_the_last_game_with_its_seats_and_redo():
    press(played("4453"), "Undo")
    view = adjoin.play()
    assert "6 x 7, 3 moves so far" in shown(view)
    assert view.static_picture().svg == adjoin.draw(Board.classic()).svg
    press(view, CONTINUE)
    press(view, "Redo")
    assert (view.game.board, view.game_panel.seats["o"].value) == (Board.classic("4453"), "person")
    assert (offers(view), autosaved()) == (False, [Board.classic("4453")])


def test_nothing_is_written_or_offered_until_a_person_has_moved():
    view = adjoin.play(adjoin.loads("44"), computer={"x": "random", "o": "random"})
    view.model.step()
    view.model.background.wait()
    played("", adjoin.play(adjoin.loads("44"), computer={}))
    assert (list(Path().iterdir()), offers(adjoin.play())) == ([], False)


def test_a_game_that_was_continued_to_its_end_is_not_offered():
    played("1212")
    view = adjoin.play()
    press(view, CONTINUE)
    played("121", view)
    assert autosaved() == []


def test_two_widgets_at_once_and_a_new_game_lose_nothing():
    first, second = played("1"), played("7")
    played("2", first)
    press(second, "New game")
    view = adjoin.play()
    played("3", first)
    press(view, CONTINUE)
    assert view.game.board == Board.classic("123")
    for _ in range(2):
        press(view, "Bring back the previous game")
    assert view.game.board == Board.classic("7")


def test_only_the_latest_games_are_autosaved():
    view = adjoin.play(computer={})
    for _ in range(MAX_GAMES + 2):
        press(played("4", view), "New game")
    assert len(list(FOLDER.iterdir())) == MAX_GAMES


@pytest.mark.parametrize("damage", [b"", b"\0\xff\xfe", b"6 7\nx\n   ", b"6 7\nx\nmoves: 9"])
def test_a_damaged_file_is_skipped_for_the_game_before(damage):
    played("1")
    played("2")
    max(FOLDER.iterdir()).write_bytes(damage)
    assert autosaved() == [Board.classic("1")]


def test_play_goes_on_where_nothing_can_be_written(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "full")

    FOLDER.parent.write_bytes(b"a file, where the folder should be")
    assert played("44").game.board == Board.classic("44")
    FOLDER.parent.unlink()
    view = played("4")
    monkeypatch.setattr(os, "fsync", full)
    played("5", view)
    assert autosaved() == [Board.classic("4")]
