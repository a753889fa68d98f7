"""File names as people type them."""

import os
import re
import unicodedata
from difflib import get_close_matches
from pathlib import Path

from adjoin.files.bundled import EXTENSION, bundled_names, bundled_path
from adjoin.grid import listed

Name = str | os.PathLike[str]

_QUOTES = ('""', "''", "“”", "‘’")
_UNUSABLE = re.compile("[\0\ud800-\udc7f\udd00-\udfff]")


def as_path(name: Name) -> Path:
    """The path that a person means: without spaces or quotes round it, and with ~ spelt out."""
    if not isinstance(name, str | os.PathLike):
        raise TypeError(f"A file is named by a string or a path, not by {type(name).__name__}.")
    text = os.fspath(name)
    if isinstance(name, str) and not os.path.isfile(text):  # noqa: PTH113 (never raises)
        text = text.strip()
        if len(text) >= 2 and text[0] + text[-1] in _QUOTES:
            text = text[1:-1].strip()
    if not text:
        raise FileNotFoundError("No file name was given. Type one, such as my-game.m.")
    if _UNUSABLE.search(text):
        raise OSError(f"{text!a} has a character that a file name cannot have.")
    if text.endswith(("/", os.sep)):
        raise IsADirectoryError(f"{text} names a folder. Add the name of a file in it.")
    return Path(os.path.expanduser(text))  # noqa: PTH111 (leaves an unknown ~user as it is)


def find(name: Name) -> Path:
    """The user's file of this name, or else the bundled board, or an OSError that says why not."""
    path = as_path(name)
    neighbours = _files_in(path.parent)
    for wanted in (path.name, path.name + EXTENSION):
        if wanted in neighbours:
            return path.parent / wanted
        # Letter case and the way that accents are encoded may differ, if that leaves one file.
        alike = [other for other in neighbours if _folded(other) == _folded(wanted)]
        if len(alike) == 1:
            return path.parent / alike[0]
    if bundled := bundled_path(str(path)):
        return bundled
    check_place(path)
    if path.exists():  # in a folder that may be entered but not listed
        return path
    names = {_folded(other): other for other in (*bundled_names(), *neighbours)}
    near = [names[close] for close in get_close_matches(_folded(path.name), names)]
    cure = f"Did you mean {listed(near, 'or')}?" if near else boards_sentence()
    raise FileNotFoundError(f"There is no file {path.name!r} in {path.parent.resolve()}. {cure}")


def check_place(path: Path) -> None:
    """Raise an OSError unless `path` is an ordinary file, or could become one."""
    if path.is_dir():
        raise IsADirectoryError(f"{path} is a folder, not a file. Add the name of a file in it.")
    if not path.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {path.parent}. Check its spelling.")
    if path.exists() and not path.is_file():
        raise OSError(f"{path} is a device or a pipe, not an ordinary file.")


def boards_sentence() -> str:
    """The bundled boards' names, with the numbered puzzles as a range."""
    names = bundled_names()
    puzzles = [name for name in names if name.startswith("puzzle-")]
    boards = [name for name in names if name not in puzzles]
    span = [f"{puzzles[0]} to {puzzles[-1]}"] if puzzles else []
    return f"The bundled boards are {listed([*boards, *span])}."


def _files_in(folder: Path) -> list[str]:
    try:
        return [entry.name for entry in os.scandir(folder) if entry.is_file()]
    except OSError:
        return []


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
