"""The base class for the state of the play widget and of the editor."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

from adjoin.board import Board
from adjoin.grid import BoardError, IllegalMoveError
from adjoin.widgets.background import Background

Tone = Literal["plain", "good", "warning", "bad"]

MAX_SIDE = 30


class Note(NamedTuple):
    """A message for the user, shown below the board."""

    text: str
    tone: Tone = "plain"
    until_next_move: bool = False


class Model:
    """The state that a view shows. It changes only under `background.lock`.

    Every function in `observers` is called after each change.
    """

    def __init__(self, background: Background | None = None) -> None:
        self.background = background or Background()
        self.notes: list[Note] = []
        self.observers: list[Callable[[], object]] = []
        self.background.on_change = self.notify

    @contextmanager
    def user_action(self) -> Iterator[None]:
        """Wrap one action of the user: take the lock, clear the notes, and notify afterwards.

        A `BoardError` or an `IllegalMoveError` in the block is shown as a note.
        """
        with self.background.lock:
            self.notes = []
            try:
                yield
            except (BoardError, IllegalMoveError) as error:
                self.notes = [Note(str(error), "bad")]
            self.notify()

    def show_note(self, text: str, tone: Tone = "plain") -> None:
        """Replace the notes with one new note."""
        with self.user_action():
            self.notes = [Note(text, tone)]

    def notify(self) -> None:
        for observer in self.observers:
            observer()

    def close(self) -> None:
        """Cancel all background tasks, and remove the observers."""
        with self.background.lock:
            self.background.cancel(*self.background.tasks)
            self.observers.clear()


def check_fits(board: Board) -> None:
    """Raise a BoardError if the board is too large for a widget, which has a button per cell."""
    if max(board.rows, board.columns) > MAX_SIDE:
        raise BoardError(
            f"That board is {board.rows} x {board.columns}, and the widget takes boards up to "
            f"{MAX_SIDE} x {MAX_SIDE}. adjoin.draw shows larger ones, and the text menu plays them."
        )
