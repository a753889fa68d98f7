"""Records: small files in `my_progress`, beside the notebooks, that last between sessions.

A record is only a convenience, so nothing here raises an error. Each record is a separate file that
is replaced atomically, so two kernels in one folder cannot damage each other's records.
"""

import os
from contextlib import suppress
from pathlib import Path

from adjoin.files.disk import save_bytes
from adjoin.files.reading import MAX_BYTES

FOLDER = "my_progress"

#: This environment variable names a folder in and beneath which no record is read or written.
NO_RECORDS = "ADJOIN_NO_RECORDS"


def records_enabled(folder: Path = Path()) -> bool:
    """Return whether records are on in `folder`. They are off in marking, tests and trial runs."""
    off = os.environ.get(NO_RECORDS)
    with suppress(OSError):  # The working folder may have been deleted.
        return not (off and folder.resolve().is_relative_to(Path(off).resolve()))
    return False


def read_record(name: str, folder: Path = Path()) -> bytes | None:
    """Return the content of the record `name`, or None if it is missing or cannot be read."""
    path = folder / FOLDER / name
    with suppress(OSError):
        if records_enabled(folder) and path.is_file() and path.stat().st_size <= MAX_BYTES:
            return path.read_bytes()
    return None


def write_record(name: str, content: bytes, folder: Path = Path()) -> bool:
    """Write the record `name`, and return whether that succeeded."""
    path = folder / FOLDER / name
    with suppress(OSError):
        if records_enabled(folder):
            path.parent.mkdir(parents=True, exist_ok=True)
            save_bytes(content, path)
            return True
    return False
