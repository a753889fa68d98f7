"""One student's files: which of them are work, and copying them out of folders and zips."""

import errno
import os
import re
import shutil
import unicodedata
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from lzma import LZMAError
from pathlib import Path
from tempfile import gettempdir
from zipfile import BadZipFile, ZipFile, ZipInfo

from adjoin.files import records

LARGEST_FILE = 50 * 2**20
MOST_UNPACKED = 4 * LARGEST_FILE
LARGEST_ZIP = 40 * LARGEST_FILE  # It may hold a whole class, or a virtual environment.
DEEPEST_ZIP = 3

_LITTER = {"__macosx", "__pycache__", "node_modules", "site-packages", "thumbs.db", "desktop.ini"}
_CODE = re.compile(r"(?i)\.(ipynb|py)(\.txt|\.json)?$")  # Browsers and mail add these endings.
# A browser adds " (1)". Canvas adds "-1" to "-7" to a repeated upload, and after that a UUID.
_COPY_NUMBER = re.compile(r"( ?\(\d+\)|-\d\d?|-[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})+(?=\.|$)")
_OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz", ".xz", ".bz2")
# A folder that holds all of one row is nobody's work.
_SIGNS = [
    ["pyvenv.cfg"],
    ["assignments/dna.py", "computer/__init__.py", "course/__init__.py"],  # Public in any release.
    ["course/right_answers"],  # The kit's tests.
    ["index.html", "adjoin_data"],  # A report, which has everybody's code.
]
_ENCRYPTED_FLAG, _UTF8_FLAG = 0x1, 0x800
_UNPORTABLE = re.compile(r'[\x00-\x1f<>:"/\\|?*\ud800-\udfff]')
_DEVICES = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)")
_UNREADABLE = (BadZipFile, EOFError, RuntimeError, OSError, zlib.error, LZMAError)
_LONGEST_NAME = 200  # In bytes. Most systems allow 255, and a name may yet gain an ending.

Faults = dict[Path, str]  # Files that a zip did not give up, and why not.


@dataclass(frozen=True, eq=False)
class Submission:
    """One row of the marks.

    `parts` are its files, each with the name that the student gave it. A part that is a folder
    stands for its contents. `id` and `late` are as the `service` says, if it does.
    `feedback_name` is where the feedback page must stand in the zip that the service takes back.
    It is empty if the service takes no feedback for this work.
    """

    name: str
    parts: Sequence[tuple[str, Path]]
    id: str = ""
    late: bool | None = None
    notes: Sequence[str] = ()
    faults: Mapping[Path, str] = field(default_factory=dict)
    service: str | None = None
    feedback_name: str = ""


class DiskFull(OSError):
    """It stops everything, since no student is to blame."""


@contextmanager
def report_full_disk() -> Iterator[None]:
    """Round any writing of students' files."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise DiskFull(
                f"The disk is full, so the run has stopped. Make room in {gettempdir()}, or name "
                "another folder for temporary files in TMPDIR."
            ) from error
        raise


def code_kind(path: Path) -> str | None:
    """What its name says that the file is: "ipynb", "py" or None."""
    found = _CODE.search(path.name)
    return found[1].lower() if found else None


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and not path.is_dir()


def is_junk(path: Path) -> bool:
    """Whether it was left by a program, or is a copy of the kit with all its model answers."""
    exists = os.path.exists  # It never raises.
    return _names_litter(path.name) or any(all(exists(path / s) for s in row) for row in _SIGNS)


def _names_litter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in (*_LITTER, records.FOLDER)


def readable(name: str) -> str:
    """A file's name as plain text, even if its bytes are in an old encoding."""
    try:
        name.encode()
    except UnicodeEncodeError:
        name = os.fsencode(name).decode("cp1252", errors="replace")
    return unicodedata.normalize("NFC", name)


def original_name(name: str) -> str:
    """A file's name without what was added on its way here.

    >>> [original_name(name) for name in ["helpers (1).py", "helpers-2.py", "helpers.py.txt"]]
    ['helpers.py', 'helpers.py', 'helpers.py']
    """
    return _CODE.sub(r".\1", _COPY_NUMBER.sub("", name)) or name


def copy_to(scratch: Path, submission: Submission) -> tuple[list[Path], list[str]]:
    """Copy the files, unpacking any zips. Gives those with code, and a note on each left out.

    Each is there under its original name as well, by which the others import or open it.
    """
    files = [
        (file, Path(portable_name(name)) if file == part else file.relative_to(part))
        for name, part in submission.parts
        for file in (files_in(part) if part.is_dir() else [part])
    ]
    parts = [part.resolve() for _, part in submission.parts]
    outside = [file for file, _ in files if not any(map(_target_of(file).is_relative_to, parts))]
    links = dict.fromkeys(outside, "is a link to a file outside the submission")
    copier = _Copier({**submission.faults, **links})
    with report_full_disk():
        scratch.mkdir(parents=True, exist_ok=True)
        for file, place in sorted(files, key=lambda pair: not code_kind(pair[0])):
            copier.copy(file, _unused(_folder_at(scratch, place.parts[:-1]) / place.name))
        copies = list(files_in(scratch))
        for copy in sorted(copies, key=lambda path: (len(path.name), path.name), reverse=True):
            if not (original := copy.with_name(original_name(copy.name))).exists():
                shutil.copyfile(copy, original)
    return sorted(filter(code_kind, copies), key=lambda path: path.with_suffix("")), copier.notes


def _target_of(file: Path) -> Path:
    return Path(os.path.realpath(file))  # `resolve` raises on a loop of links.


@dataclass
class _Copier:
    faults: Faults
    room: int = MOST_UNPACKED
    notes: list[str] = field(default_factory=list)

    def copy(self, file: Path, target: Path, depth: int = 0) -> None:
        try:
            with report_full_disk():
                fault = self.faults.get(file) or self._fault_in_copying(file, target, depth)
        except DiskFull:
            raise
        except OSError as error:
            fault = f"cannot be read: {error.strerror}"
        except ValueError:
            fault = "is not a zip file, or it is damaged"
        if fault:
            self.notes.append(f"{readable(target.name)} {fault}.")

    def _fault_in_copying(self, file: Path, target: Path, depth: int) -> str | None:
        size = file.stat().st_size
        if not file.is_file():
            return "is not a plain file"
        if file.suffix.lower() in _OTHER_ARCHIVES:
            return "is an archive that cannot be opened here: only a zip can"
        if not is_zip(file):
            if fault := _too_large(size, LARGEST_FILE, self.room):
                return fault
            self.room -= size
            shutil.copyfile(file, target)
            return None
        if depth == DEEPEST_ZIP:
            return f"is a zip inside {DEEPEST_ZIP} other zips, and was not opened"
        staging = target.with_name(f".{target.name}")
        self.faults |= unpack(file, staging, self.room)
        for inner in files_in(staging):
            place = inner.relative_to(staging)
            self.copy(inner, _folder_at(target, place.parts[:-1]) / place.name, depth + 1)
        shutil.rmtree(staging, ignore_errors=True)
        return None


def _too_large(size: int, largest: int, room: float) -> str | None:
    if size > largest:
        return f"is too large: the limit for a file is {largest // 2**20} MB"
    if size > room:
        return f"is left out: the submission is too large, at over {MOST_UNPACKED // 2**20} MB"
    return None


def files_in(folder: Path) -> Iterator[Path]:
    """Every file below the folder that is not litter. Links to folders are not followed."""
    for place, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not is_junk(Path(place, name)))
        yield from (Path(place, name) for name in sorted(files) if not _names_litter(name))


def portable_name(name: str) -> str:
    """A name that a file may have on every system.

    >>> portable_name('who? "me".py'), portable_name("aux.py")
    ('who_ _me_.py', '_aux.py')
    """
    name = _UNPORTABLE.sub("_", name).rstrip(". ") or "_"
    while len(name.encode()) > _LONGEST_NAME:
        name = name[: len(name) // 2] + name[len(name) // 2 + 1 :]
    return f"_{name}" if _DEVICES.match(name) else name


def unpack(archive: Path, folder: Path, room: float = float("inf")) -> Faults:
    """Write the zip's files somewhere inside the folder, whatever paths they claim.

    A file that is damaged, locked or huge comes out empty, so that its owner is not overlooked.
    So does a folder of litter.
    """
    try:
        opened = ZipFile(archive)
    except (BadZipFile, UnicodeDecodeError, NotImplementedError):
        raise ValueError(f"{archive.name} is not a zip file, or it is damaged.") from None
    faults = {}
    with opened, report_full_disk():
        folder.mkdir(parents=True, exist_ok=True)
        for member in sorted(opened.infolist(), key=lambda m: not code_kind(Path(m.filename))):
            name = _name_of(member).replace("\\", "/")
            parts = [portable_name(part) for part in name.split("/") if part.strip(".")]
            litter = [number for number, part in enumerate(parts) if _names_litter(part)]
            if litter or name.endswith("/"):
                _folder_at(folder, parts[: litter[0] + 1] if litter else parts)
            elif parts:
                target = _unused(_folder_at(folder, parts[:-1]) / parts[-1])
                target.touch()
                largest = LARGEST_ZIP if is_zip(target) else LARGEST_FILE
                fault = _too_large(member.file_size, largest, room)
                if fault := fault or _fault_in_writing(opened, member, target):
                    faults[target] = fault
                room -= target.stat().st_size
    return faults


def _name_of(member: ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so."""
    if not member.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode("utf-8")
    return member.filename


def _folder_at(folder: Path, parts: Sequence[str]) -> Path:
    for part in parts:
        folder /= f"{part} (folder)" if (folder / part).is_file() else part
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _unused(path: Path) -> Path:
    if not path.exists():
        return path
    numbered = (path.with_stem(f"{path.stem} ({number})") for number in count(2))
    return next(each for each in numbered if not each.exists())


def _fault_in_writing(archive: ZipFile, member: ZipInfo, target: Path) -> str | None:
    if member.flag_bits & _ENCRYPTED_FLAG:
        return "is locked with a password in its zip"
    try:
        with report_full_disk(), archive.open(member) as content, target.open("wb") as file:
            shutil.copyfileobj(content, file)
    except DiskFull:
        raise
    except _UNREADABLE:
        target.write_bytes(b"")
        return "is damaged in its zip"
    return None
