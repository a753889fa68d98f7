import pytest
from hypothesis import given
from support.games import classic_game, games

from adjoin import Board, Game, IllegalMoveError


@given(games(most=5))
def test_undo_and_redo_walk_through_every_position(game):
    positions = list(game.positions())
    for earlier in reversed(positions[:-1]):
        assert game.undo()
        assert game.board == earlier
    assert not game.undo()
    for later in positions[1:]:
        assert game.redo()
        assert game.board == later
    assert not game.redo()


def test_a_new_move_forgets_undone_ones_but_an_illegal_one_does_not():
    game = classic_game("44")
    game.undo()
    with pytest.raises(IllegalMoveError):
        game.play((0, 0))
    assert game.undone == ((4, 3),)
    game.play([5, 0])
    assert (game.redo(), game.moves) == (False, ((5, 3), (5, 0)))


def test_a_copy_is_independent():
    game = classic_game("44")
    game.copy().undo()
    assert game.board == Board.classic("44")


def test_bundled_ignores_the_users_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "classic.m").write_text("1 1\nx\n \n", encoding="utf-8")
    assert Game.bundled("classic").board == Board.classic()
    with pytest.raises(FileNotFoundError, match="spheres"):
        Game.bundled("./classic.m")
