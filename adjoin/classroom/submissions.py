"""Who handed in what: finding the submissions in a folder, and copying one to work on."""

import os
import re
import shutil
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from adjoin.classroom.archives import LARGEST_FILE, unpack
from adjoin.files import kit_folder

MOST_UNPACKED = 4 * LARGEST_FILE

_LITTER = {"__macosx", "__pycache__", "node_modules", "site-packages", "thumbs.db", "desktop.ini"}
_CODE = re.compile(r"(?i)\.(ipynb|py)(\.txt|\.json)?$")  # Browsers and mail add these endings.
_NOBODYS = (".csv", ".m")  # Lists of marks, and boards.


@dataclass(frozen=True)
class Submission:
    """One row of the marks: a file, or a folder of them."""

    name: str
    path: Path


def code_kind(path: Path) -> str | None:
    """What its name says that the file is: "ipynb", "py" or None."""
    found = _CODE.search(path.name)
    return found[1].lower() if found else None


def is_litter(path: Path) -> bool:
    """Whether it was left by a program, or is a copy of the kit with all its model answers."""
    if path.name.startswith((".", "~$")) or path.name.lower() in _LITTER:
        return True
    signs = ["pyvenv.cfg", "course/catalogue.py", "course/right_answers"]
    return any(os.path.exists(path / sign) for sign in signs)  # noqa: PTH110 - never raises


def find_submissions(folder: Path, ignored: Collection[Path] = ()) -> list[Submission]:
    """A submission for each file and subfolder, looking through folders that only wrap them."""
    entries = _entries(folder, ignored)
    inner = entries
    while len(folders := [each for each in inner if each.is_dir()]) == 1:
        if any(code_kind(each) or each.suffix.lower() == ".zip" for each in inner):
            break
        inner = _entries(folders[0], ignored)
    if len(inner) > 1 and not any(map(_is_as_handed_out, inner)):
        entries = inner
    return [Submission(readable(entry.name), entry) for entry in entries]


def readable(name: str) -> str:
    """A file's name as plain text, even if its bytes are in an old encoding."""
    try:
        name.encode()
    except UnicodeEncodeError:
        name = os.fsencode(name).decode("cp1252", errors="replace")
    return unicodedata.normalize("NFC", name)


def _entries(folder: Path, ignored: Collection[Path]) -> list[Path]:
    entries = [
        entry
        for entry in folder.iterdir()
        if not is_litter(entry) and entry.resolve() not in ignored
        if entry.is_dir() or entry.suffix.lower() not in _NOBODYS
    ]
    return sorted(entries, key=lambda entry: (entry.name.casefold(), entry.name))


def _is_as_handed_out(path: Path) -> bool:
    """Whether the file has the kit's name for it, so that its folder is one student's."""
    return path.name == "proj2.py" or (kit_folder("notebooks") / path.name).is_file()


def copy_to(scratch: Path, submission: Path) -> list[str]:
    """Copy the files, unpacking any zips. Gives a sentence for each that was left out."""
    root = submission if submission.is_dir() else submission.parent
    notes = []
    for file in files_in(submission) if submission.is_dir() else [submission]:
        target = scratch / file.relative_to(root)
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            if file.suffix.lower() == ".zip":
                unpack(file, target, MOST_UNPACKED)
            elif file.is_file() and file.stat().st_size <= LARGEST_FILE:
                shutil.copyfile(file, target)
            elif code_kind(file):
                notes.append(f"{readable(file.name)} is over 50 MB, or is not a plain file.")
        except OSError as error:
            notes.append(f"{readable(file.name)} cannot be read: {error.strerror}.")
        except ValueError as error:
            notes.append(readable(str(error)))
    return notes


def files_in(folder: Path) -> Iterator[Path]:
    """Every file below the folder that is not litter. Links to folders are not followed."""
    for place, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not is_litter(Path(place, name)))
        paths = (Path(place, name) for name in sorted(files))
        yield from (path for path in paths if not is_litter(path))
