"""Where games are kept: the kit's own folders, names as people type them, loading and saving.

Saving never loses what was there.
"""

import errno
import os
import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from copy import deepcopy
from difflib import get_close_matches
from functools import cache
from itertools import count
from pathlib import Path

from adjoin.board import Board
from adjoin.files.forms.draft import size_in
from adjoin.files.reading import MAX_BYTES, loads, plain_text, split_lines
from adjoin.files.writing import dumps
from adjoin.game import Game
from adjoin.grid import BoardError, is_piece
from adjoin.words import join_words

Name = str | os.PathLike[str]
Source = Board | Game | Name | None

EXTENSION = ".m"

_QUOTES = ('""', "''", "“”", "‘’")
_UNUSABLE = re.compile("[\0\ud800-\udc7f\udd00-\udfff]")
_PROGRAMS = {".ipynb": "a notebook", ".py": "a Python file"}
_REASONS = {
    errno.EACCES: "you do not have permission there, or it is read-only",
    errno.EPERM: "you do not have permission there, or it is read-only",
    errno.EROFS: "that place is read-only",
    errno.ENOSPC: "the disk is full",
}


@cache
def kit_folder(name: str) -> Path:
    """The folder "boards" or "notebooks": in an installed package, or beside a checked-out one."""
    package = Path(__file__).resolve().parent.parent
    installed = package / "kit" / name
    return installed if installed.is_dir() else package.parent / name


def bundled_names() -> list[str]:
    return sorted(path.stem for path in kit_folder("boards").glob(f"*{EXTENSION}"))


def bundled_path(name: str) -> Path | None:
    """The file of a bundled board, named in any letter case and with or without its extension."""
    stem = name.lower().removesuffix(EXTENSION)
    return kit_folder("boards") / f"{stem}{EXTENSION}" if stem in bundled_names() else None


def boards_sentence() -> str:
    """The bundled boards' names, with the numbered puzzles as a range."""
    names = bundled_names()
    puzzles = [name for name in names if name.startswith("puzzle-")]
    boards = [name for name in names if name not in puzzles]
    span = [f"{puzzles[0]} to {puzzles[-1]}"] if puzzles else []
    return f"The bundled boards are {join_words([*boards, *span])}."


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


def full_path(text: str) -> Path:
    """A path as it is typed, with ~ and .. worked out."""
    return Path(text).expanduser().resolve()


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
    cure = f"Did you mean {join_words(near, 'or')}?" if near else boards_sentence()
    raise FileNotFoundError(f"There is no file {path.name!r} in {path.parent.resolve()}. {cure}")


def check_place(path: Path) -> None:
    """Raise an OSError unless `path` is an ordinary file, or could become one."""
    with suppress(FileNotFoundError, NotADirectoryError):
        path.stat()  # From Python 3.14 on, the tests below hide the system's other reasons.
    if path.is_dir():
        raise IsADirectoryError(f"{path} is a folder, not a file. Add the name of a file in it.")
    if not path.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {path.parent}. Check its spelling.")
    if path.exists() and not path.is_file():
        raise OSError(f"{path} is a device or a pipe, not an ordinary file.")


def _files_in(folder: Path) -> list[str]:
    try:
        return [entry.name for entry in os.scandir(folder) if entry.is_file()]
    except OSError:
        return []


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def load(name: Name) -> Game:
    """The game in the file of this name, or else on the bundled board of this name.

    Raises OSError if there is no such file or it cannot be read, and BoardError if it holds no
    board.
    """
    with _plain_errors(f"Cannot load {name}"):
        path = find(name)
        return loads(_contents(path), name=str(path))


def load_bundled(name: str) -> Game:
    path = bundled_path(name)
    if path is None:
        raise FileNotFoundError(f"No bundled board is called {name!r}. {boards_sentence()}")
    game = load(path)
    game.seats = None
    return game


def game_from(source: Source) -> Game:
    """A game that nobody else holds: from a board, a game, a file's name, or the classic one."""
    if source is None:
        return Game.bundled("classic")
    if isinstance(source, Game):
        return deepcopy(source)
    if isinstance(source, list | tuple):
        return Game(Board.from_rows(source))
    return Game(source) if isinstance(source, Board) else load(source)


def _contents(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)  # one more, so that a larger file is noticed


def save(game_or_board: Game | Board, path: Name) -> None:
    """Write a board, or a game with its moves. If anything fails, the old file stays whole.

    It replaces the file that is there, unless that is a notebook or a Python file.
    """
    content = dumps(game_or_board).encode()
    loads(content, name=f"Cannot save {path}")  # never write what could not be read again
    save_bytes(content, saving_place(path))


def saving_place(name: Name) -> Path:
    """The path that `save` would write, or the OSError with which it would refuse."""
    with _plain_errors(f"Cannot save {name}"):
        path = as_path(name)
        check_place(path)
        kind = _PROGRAMS.get(path.suffix.lower()) or _PROGRAMS.get(path.resolve().suffix.lower())
        if kind and path.exists() and not holds_board(path):
            raise FileExistsError(
                f"{path} is {kind}, and saving would destroy it. "
                "Choose another name, such as my-game.m."
            )
        return path


def holds_board(path: Path) -> bool:
    """Whether the file is surely a board, so that saving over it loses nothing else."""
    try:
        content = _contents(path)
        game = loads(content)
        if size_in(split_lines(plain_text(content).lstrip())[0]):
            return True
    except (OSError, BoardError):
        return False
    # Any two lines of words that are equally long read as a board, but with many players.
    is_program = path.suffix.lower() in _PROGRAMS
    is_doubtful = game.warnings and not any(map(is_piece, "".join(game.board.grid)))
    return not is_program and not is_doubtful and len(game.board.players) <= 4


def unused_path(path: Path, pattern: str, first: int = 1) -> Path:
    """Number a file's name, counting up from `first` until no file has that name.

    >>> unused_path(Path("marks.csv"), "{stem}-before-{number}{suffix}").name
    'marks-before-1.csv'
    """
    names = (pattern.format(stem=path.stem, number=n, suffix=path.suffix) for n in count(first))
    return next(each for each in map(path.with_name, names) if not os.path.lexists(each))


def save_bytes(content: bytes, path: Path) -> None:
    """Write a new file beside `path`, and put it in place only once it is complete."""
    with _plain_errors(f"Cannot save {path}"):
        _replace(path.resolve(), content)  # resolved, so that a link stays a link


def _replace(path: Path, content: bytes) -> None:
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "read-only")
    temporary = path.with_name(f".adjoin-{os.urandom(6).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # there may be no old file, or a disk without permissions
            temporary.chmod(path.stat().st_mode)
        temporary.replace(path)
    finally:
        with suppress(OSError):
            temporary.unlink()


@contextmanager
def _plain_errors(lead: str) -> Iterator[None]:
    """Put the system's errors into plain words. Ours, which have no number, pass unchanged."""
    try:
        yield
    except OSError as error:
        if error.errno is None:
            raise
        reason = _REASONS.get(error.errno, str(error.strerror).lower())
        raise type(error)(f"{lead}: {reason}.") from error


def write_all(files: Mapping[Path, bytes], folder: Path) -> None:
    """Fill a scratch folder."""
    for place, content in files.items():
        (folder / place).parent.mkdir(parents=True, exist_ok=True)
        (folder / place).write_bytes(content)
