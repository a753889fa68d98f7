"""The `name: value` lines that follow the rows."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from difflib import get_close_matches

from adjoin.files.draft import Text
from adjoin.grid import BoardError, Cell, from_zero, listed
from adjoin.rules import check_connect, check_players

_SETTING = re.compile(r"\s*+([A-Za-z][\w -]*+)\s*+[:=](.*)")
_ON_OR_OFF = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}


@dataclass
class Settings:
    """What a file says of its rules and history. The defaults are the course's rules."""

    gravity: bool = False
    connect: int = 4
    players: str | None = None
    about: str = ""
    puzzle: int | None = None
    moves: tuple[Cell, ...] = ()
    lines: dict[str, Text] = field(default_factory=dict)


def setting_name(line: Text) -> str | None:
    """The name before the colon, in small letters, or None if the line is no setting."""
    match = _SETTING.match(line.text)
    return match[1].strip().lower() if match else None


def read_settings(lines: list[Text]) -> Settings:
    settings = Settings()
    for line in lines:
        if line.is_blank:
            continue
        match = _SETTING.match(line.text)
        if not match:
            raise line.error(
                f"Found {line.quoted} among the settings. A setting looks like 'gravity: on', "
                "and all the rows come before the first one."
            )
        name = match[1].strip().lower()
        if name not in READERS:
            near = get_close_matches(name[:40], READERS, n=1)
            cure = f"Did you mean '{near[0]}'?" if near else f"The settings are {listed(READERS)}."
            raise line.error(f"There is no setting called {name[:40]!r}. {cure}")
        if earlier := settings.lines.get(name):
            raise line.error(f"'{name}' is already set on line {earlier.number}. Keep only one.")
        with line.blamed():
            setattr(settings, name, READERS[name](match[2].strip()))
        settings.lines[name] = line
    return settings


def _gravity(value: str) -> bool:
    if value.lower() not in _ON_OR_OFF:
        raise BoardError(f"Gravity is 'on' or 'off', not {value[:40]!r}.")
    return _ON_OR_OFF[value.lower()]


def _connect(value: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", value):
        raise BoardError(f"'connect' is the length of a line, such as 4, not {value[:40]!r}.")
    check_connect(int(value))
    return int(value)


def _players(value: str) -> str:
    # Only single letters may be set apart: 'red, blue' must not become seven players.
    words = re.split(r"[\s,;]+", value)
    letters = "".join(words) if all(len(word) == 1 for word in words) else value
    check_players(letters)
    return letters


def _puzzle(value: str) -> int:
    match = re.fullmatch(r"win\s++in\s++([1-9][0-9]{0,3})", value.lower())
    if not match:
        raise BoardError(f"A puzzle is set like 'puzzle: win in 3', not {value[:40]!r}.")
    return int(match[1])


def _moves(value: str) -> tuple[Cell, ...]:
    moves = []
    for word in ",".join(part.strip() for part in value.split(",")).split():
        match = re.fullmatch("([0-9]{1,3}),([0-9]{1,3})", word)
        if not match:
            raise BoardError(f"Moves are written row,column like '6,4 5,4', not {word[:40]!r}.")
        moves.append(from_zero(int(match[1]), int(match[2])))
    return tuple(moves)


READERS: dict[str, Callable[[str], object]] = {
    "gravity": _gravity,
    "connect": _connect,
    "players": _players,
    "about": str,
    "puzzle": _puzzle,
    "moves": _moves,
}
