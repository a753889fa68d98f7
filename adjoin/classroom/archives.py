"""Unpacking a zip file that anybody may have made, on any system."""

import re
import shutil
import zlib
from contextlib import suppress
from itertools import count
from pathlib import Path
from zipfile import BadZipFile, ZipFile, ZipInfo

LARGEST_FILE = 50 * 2**20

_UTF8_FLAG = 0x800
_UNPORTABLE = re.compile(r'[\x00-\x1f<>:"/\\|?*\ud800-\udfff]')
_DEVICES = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)")
_UNREADABLE = (BadZipFile, EOFError, RuntimeError, OSError, zlib.error)
_LONGEST_NAME = 200  # In bytes. Most systems allow 255, and a name may yet gain an ending.


def portable(name: str) -> str:
    """A name that a file may have on every system.

    >>> portable('who? "me".py'), portable("aux.py")
    ('who_ _me_.py', '_aux.py')
    """
    name = _UNPORTABLE.sub("_", name).rstrip(". ") or "_"
    while len(name.encode()) > _LONGEST_NAME:
        name = name[: len(name) // 2] + name[len(name) // 2 + 1 :]
    return f"_{name}" if _DEVICES.match(name) else name


def unpack(archive: Path, folder: Path, most_bytes: float = float("inf")) -> None:
    """Write every file of the zip somewhere inside the folder, whatever path it claims.

    A file that is damaged, locked or huge comes out empty, so that its owner is not overlooked.
    """
    try:
        opened = ZipFile(archive)
    except (BadZipFile, UnicodeDecodeError, NotImplementedError):
        raise ValueError(f"{archive.name} is not a zip file, or it is damaged.") from None
    with opened:
        for member in opened.infolist():
            name = _name_of(member).replace("\\", "/")
            parts = [portable(part) for part in name.split("/") if part.strip(".")]
            if name.endswith("/"):
                _folder_at(folder, parts)
            elif parts:
                target = _unused(_folder_at(folder, parts[:-1]) / parts[-1])
                target.touch()
                if member.file_size <= min(LARGEST_FILE, most_bytes):
                    most_bytes -= member.file_size
                    _write(opened, member, target)


def _name_of(member: ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so."""
    if not member.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode("utf-8")
    return member.filename


def _folder_at(folder: Path, parts: list[str]) -> Path:
    for part in parts:
        folder /= f"{part} (folder)" if (folder / part).is_file() else part
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _unused(path: Path) -> Path:
    if not path.exists():
        return path
    numbered = (path.with_stem(f"{path.stem} ({number})") for number in count(2))
    return next(each for each in numbered if not each.exists())


def _write(archive: ZipFile, member: ZipInfo, target: Path) -> None:
    with target.open("wb") as file:
        try:
            with archive.open(member) as content:
                shutil.copyfileobj(content, file)
        except _UNREADABLE:
            file.truncate(0)
