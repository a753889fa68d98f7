"""Loading from the disk, and saving to it without ever losing what was there."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from adjoin.board import Board
from adjoin.files.bundled import bundled_path
from adjoin.files.decoding import MAX_BYTES, decode, split_lines
from adjoin.files.names import Name, as_path, boards_sentence, check_place, find
from adjoin.files.reading import loads
from adjoin.files.typed import size_in
from adjoin.files.writing import dumps
from adjoin.game import Game
from adjoin.grid import BoardError

_PROGRAMS = {".ipynb": "a notebook", ".py": "a Python file"}
_REASONS = {
    errno.EACCES: "you do not have permission there, or it is read-only",
    errno.EPERM: "you do not have permission there, or it is read-only",
    errno.EROFS: "that place is read-only",
    errno.ENOSPC: "the disk is full",
}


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
    return load(path)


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
        if size_in(split_lines(decode(content).lstrip())[0]):
            return True
    except (OSError, BoardError):
        return False
    # Any two lines of words that are equally long read as a board, but with many players.
    is_program = path.suffix.lower() in _PROGRAMS
    return not is_program and not game.warnings and len(game.board.players) <= 4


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


def _contents(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)  # one more, so that a larger file is noticed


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
