"""The doors to the widgets. They import ipywidgets only when called, so the engine never does."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from adjoin.files.sources import Source
    from adjoin.widgets.editor import EditorView
    from adjoin.widgets.play import PlayView
    from adjoin.widgets.table import Seat


def play(board: "Source" = None, *, computer: "Mapping[str, Seat] | None" = None) -> "PlayView":
    """A game to play in a notebook. The widget's `game` is the game so far.

    `board` is a Board, a Game (which is copied), a bundled board's name or a file's, and by
    default the classic board. `computer` gives letters to levels or to your own functions, as in
    ``{"o": "easy"}``. By default every seat but the first is "medium"; ``{}`` means people only.
    """
    from adjoin.widgets.play import open_table

    return open_table(board, computer)


def edit(board: "Source" = None) -> "EditorView":
    """An editor to design a board in a notebook. The widget's `board` is the board so far."""
    from adjoin.files.sources import game_from
    from adjoin.widgets.editor import EditorView
    from adjoin.widgets.sketch import Sketch

    return EditorView(Sketch(game_from(board)))
