"""What the plain objects behind the play widget and the editor have in common."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

from adjoin.board import Board
from adjoin.grid import BoardError, IllegalMoveError
from adjoin.widgets.background import Background

MAX_SIDE = 30

Tone = Literal["plain", "good", "warning", "bad"]


class Note(NamedTuple):
    """A sentence for the user."""

    text: str
    tone: Tone = "plain"


class Model:
    """State that views watch. It changes only inside `changing`, under the background's lock."""

    def __init__(self, background: Background | None = None) -> None:
        self.background = background or Background()
        self.notes: list[Note] = []
        self.watchers: list[Callable[[], None]] = []
        self.background.on_tick = self.changed

    @contextmanager
    def changing(self) -> Iterator[None]:
        """One action of the user's. Old notes go, and a refusal becomes a note."""
        with self.background.lock:
            self.notes = []
            try:
                yield
            except (BoardError, IllegalMoveError) as refusal:
                self.notes = [Note(str(refusal), "bad")]
            self.changed()

    def tell(self, text: str, tone: Tone = "plain") -> None:
        with self.changing():
            self.notes = [Note(text, tone)]

    def changed(self) -> None:
        for watcher in self.watchers:
            watcher()


def check_fits(board: Board) -> None:
    """Raise a BoardError if the board has too many cells to make a button of each."""
    if max(board.rows, board.columns) > MAX_SIDE:
        raise BoardError(
            f"That board is {board.rows} x {board.columns}, and the widget takes boards up to "
            f"{MAX_SIDE} x {MAX_SIDE}. adjoin.draw shows larger ones, and the text menu plays them."
        )
