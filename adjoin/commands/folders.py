"""Handing files out into a folder of the user's, without ever changing one that is there."""

from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path

from adjoin.files.disk import save_bytes


def full_path(text: str) -> Path:
    """A path as it is typed, with ~ and .. worked out."""
    return Path(text).expanduser().resolve()


def add_folder(parser: ArgumentParser, purpose: str, default: str) -> None:
    """Give a command its optional FOLDER."""
    about = f"{purpose} (default: {default})"
    parser.add_argument(
        "folder", metavar="FOLDER", nargs="?", type=full_path, default=default, help=about
    )


def hand_out(files: Iterable[tuple[Path, bytes]], folder: Path) -> tuple[int, int]:
    """Write what the folder lacks. Counts the files written, and those that differ and are kept."""
    written = kept = 0
    for place, content in files:
        path = folder / place
        if path.exists() or path.is_symlink():
            kept += not _holds(path, content)
            continue
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            reason = str(error.strerror).lower()
            raise OSError(f"Cannot use {folder} as a folder ({reason}). Name another.") from None
        save_bytes(content, path)
        written += 1
    return written, kept


def _holds(path: Path, content: bytes) -> bool:
    """Whether the file is just this. One that cannot be read is the user's own affair."""
    try:
        return path.stat().st_size == len(content) and path.read_bytes() == content
    except OSError:
        return False
