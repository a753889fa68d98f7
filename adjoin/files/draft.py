"""What every form of file is turned into before a game is built from it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from adjoin.grid import BoardError, IllegalMoveError


class LineError(BoardError):
    """A fault in a file, and the number of the line that has it."""

    def __init__(self, number: int, message: str) -> None:
        super().__init__(message)
        self.number = number


class Text(NamedTuple):
    """Some of a file's text, and the number of the line that it came from."""

    number: int
    text: str

    @property
    def is_blank(self) -> bool:
        return not self.text.strip()

    @property
    def quoted(self) -> str:
        """The text as a message shows it."""
        text = self.text.rstrip(" ")
        return repr(text if len(text) <= 40 else text[:37] + "...")

    def error(self, message: str) -> LineError:
        return LineError(self.number, message)

    @contextmanager
    def blamed(self, lead: str = "") -> Iterator[None]:
        """Lay whatever the engine refuses in this block at this line's door."""
        try:
            yield
        except (BoardError, IllegalMoveError) as error:
            raise self.error(f"{lead}{error}") from None


@dataclass
class Draft:
    """The clean form: equally long rows of one character a cell, the turn, and the settings."""

    rows: list[Text]
    turn: Text | None = None
    settings: list[Text] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
