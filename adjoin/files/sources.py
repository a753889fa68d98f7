"""All that a `board=` argument may be."""

from adjoin.board import Board
from adjoin.files.disk import load
from adjoin.files.names import Name
from adjoin.game import Game

Source = Board | Game | Name | None


def game_from(source: Source) -> Game:
    """A game that nobody else holds: from a board, a game, a file's name, or the classic one."""
    if source is None:
        return Game.bundled("classic")
    if isinstance(source, Game):
        return source.copy()
    if isinstance(source, list | tuple):
        return Game(Board.from_rows(source))
    return Game(source) if isinstance(source, Board) else load(source)
