"""What every form of file is turned into: its rows, and the `name: value` settings after them."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import NamedTuple

from adjoin.board import Board
from adjoin.grid import BoardError, Cell, IllegalMoveError, to_zero_based
from adjoin.rules import check_connect, check_players
from adjoin.words import join_words, pluralise

SAY_SIZE = "Put the size, such as '5 7', on a line above the rows."

_SIZE = re.compile(r"([0-9]{1,20})(?:\s*+[x×,;]\s*+|\s++)([0-9]{1,20})", re.IGNORECASE)
_SETTING = re.compile(r"\s*+([A-Za-z][\w -]*+)\s*+(?::|=(?!\s*+[\w.(]*+\[))(.*)")
_TURN = re.compile(r"(?i)\s*+(?:Player )?(\w)(?:ed|ellow)?( What move| to (move|play)\b|'s turn)")
_REMARK = re.compile(
    r"\s*+([0-9]+,[0-9]+ (horizontally|vertically)|The winner is|The game is a tie|. wins\.)"
)
_CELL = r"([0-9]{1,3})\s*+,\s*+([0-9]{1,3})"
_SEAT = r"([A-Za-z])[\s:=]++([^,]{0,79}[^,\s])\s*+"
_ON = ("on", "yes", "true")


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

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip())

    @property
    def unpadded(self) -> str:
        """The text without the quotes and empty cells that a spreadsheet adds."""
        return self.text.replace('"', "").rstrip(",;\t ")

    def either(self, one: str, other: str, cure: str = SAY_SIZE) -> LineError:
        return self.error(f"{self.quoted} could be {one}, or {other}. {cure}")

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
    """The clean form: equally long rows of one character a cell, and `name: value` settings."""

    rows: list[Text]
    title: list[Text]
    settings: list[Text] = field(default_factory=list)
    has_size: bool = False
    warning: str = ""


@dataclass
class Settings:
    """What a file says of its rules and history. The defaults are the course's rules."""

    turn: str | None = None
    gravity: bool = False
    connect: int = 4
    players: str | None = None
    about: str = ""
    puzzle: int | None = None
    moves: Sequence[Cell] = ()
    redo: Sequence[Cell] = ()
    seats: Sequence[tuple[str, str]] = ()
    lines: dict[str, Text] = field(default_factory=dict)


def size_in(line: Text) -> tuple[int, int] | None:
    """The rows and columns, if this is a size line."""
    match = _SIZE.fullmatch(line.unpadded.strip())
    return (int(match[1]), int(match[2])) if match else None


def as_setting(line: Text, padding: str = "") -> Text | None:
    """The line as `name: value`, without a spreadsheet's `padding`. A game's result is blank."""
    if turn := _TURN.match(line.text):
        return Text(line.number, f"turn: {turn[1]}")
    if _REMARK.match(line.text):
        return Text(line.number, "")
    if not (match := _SETTING.match(line.text.removeprefix('"'))):
        return None
    value = match[2].strip(padding + '"' * line.text.startswith('"') + " ")
    return Text(line.number, f"{match[1].strip().lower()}: {value}")


def read_settings(lines: list[Text]) -> Settings:
    settings = Settings()
    for line in (line for line in lines if not line.is_blank):
        name, _, text = (part.strip() for part in line.text.partition(":"))
        if name not in READERS:
            near = get_close_matches(name[:40], READERS, n=1)
            cure = (
                f"Did you mean '{near[0]}'?" if near else f"The settings are {join_words(READERS)}."
            )
            raise line.error(f"There is no setting called {name[:40]!r}. {cure}")
        pattern, example, convert = READERS[name]
        if not re.fullmatch(pattern, text, re.IGNORECASE | re.ASCII):
            raise line.error(f"'{name}' is {example}, not {text[:40]!r}.")
        with line.blamed():
            value = convert(text)
        if (earlier := settings.lines.get(name)) and value != getattr(settings, name):
            raise line.error(f"'{name}' is already set on line {earlier.number}. Keep only one.")
        setattr(settings, name, value)
        settings.lines[name] = line
    return settings


def check_equal_widths(rows: list[Text]) -> list[Text]:
    for row in rows:
        if len(row.text) != len(rows[0].text):
            raise row.error(
                f"The row {row.quoted} has {pluralise(len(row.text), 'cell')}, but "
                f"{rows[0].quoted} has {len(rows[0].text)}. "
                "Rows are equally long, and only settings follow them."
            )
    return rows


def taken(board: Board, advice: str) -> str:
    """The warning for a text that does not state all of its size and rules."""
    return (
        f"This was read as {pluralise(board.rows, 'row')} and "
        f"{pluralise(board.columns, 'column')}, "
        f"with the players {join_words(board.players)}, {board.turn} to move, {board.connect} in a "
        f"line to win, and gravity {'on' if board.gravity else 'off'}. {advice}"
    )


def _connect(value: str) -> int:
    check_connect(int(value))
    return int(value)


def _players(value: str) -> str:
    check_players(letters := "".join(filter(str.isalpha, value)))
    return letters


def _cells(value: str) -> list[Cell]:
    return [to_zero_based(int(row), int(column)) for row, column in re.findall(_CELL, value)]


#: For each setting: what its value looks like, that in words, and what it means.
READERS: dict[str, tuple[str, str, Callable[[str], object]]] = {
    "turn": ("[a-z12]", "a player's letter", str),
    "gravity": ("on|yes|true|off|no|false", "'on' or 'off'", lambda on: on.lower() in _ON),
    "connect": (r"\d{1,9}", "the length of a line, such as 4", _connect),
    "players": (r"[a-z]+|[a-z]([\s,;]++[a-z])+", "letters, such as 'xo'", _players),
    "about": (".*", "a description", str),
    "puzzle": (r"win\s++in\s++[1-9]\d{0,3}", "like 'win in 3'", lambda v: int(v.split()[-1])),
    "moves": (rf"({_CELL}(\s++|$))*+", "written row,column like '6,4 5,4'", _cells),
    "redo": (rf"({_CELL}(\s++|$))*+", "written row,column like '6,4 5,4'", _cells),
    "seats": (rf"({_SEAT}(,\s*+|$))++", "like 'x person, o hard'", re.compile(_SEAT).findall),
}
