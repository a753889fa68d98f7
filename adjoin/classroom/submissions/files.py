"""One student's files: choose those that are work, and copy them out of folders and zips."""

import errno
import os
import re
import shutil
import unicodedata
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from lzma import LZMAError
from pathlib import Path
from zipfile import BadZipFile, ZipFile, ZipInfo

from adjoin.files import records
from adjoin.files.disk import unused_path

MAX_FILE_BYTES = 50 * 2**20
MAX_UNPACKED_BYTES = 4 * MAX_FILE_BYTES
MAX_ZIP_BYTES = 40 * MAX_FILE_BYTES  # A zip may hold a whole class, or a virtual environment.
MAX_ZIP_DEPTH = 3

_JUNK = {"__macosx", "__pycache__", "node_modules", "site-packages", "thumbs.db", "desktop.ini"}
_CODE = re.compile(r"(?i)\.(ipynb|py)(\.txt|\.json)?$")  # Browsers and mail add these endings.
# A browser adds " (1)". Canvas adds "-1" to "-7" to a repeated upload, and after that a UUID.
_COPY_NUMBER = re.compile(r"( ?\(\d+\)|-\d\d?|-[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})+(?=\.|$)")
_OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz", ".xz", ".bz2")
# Skip a folder that has every path in one of these lists: it is not a student's work.
_JUNK_MARKERS = [
    ["pyvenv.cfg"],  # A virtual environment.
    ["assignments/dna.py", "computer/__init__.py", "course/__init__.py"],  # Any release of the kit.
    ["course/right_answers"],  # The kit's tests.
    ["index.html", "adjoin_data"],  # A report, which has everybody's code.
]
_ENCRYPTED_FLAG, _UTF8_FLAG = 0x1, 0x800
_UNPORTABLE = re.compile(r'[\x00-\x1f<>:"/\\|?*\ud800-\udfff]')
_DEVICES = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)")
_UNREADABLE = (BadZipFile, EOFError, RuntimeError, OSError, zlib.error, LZMAError)
_MAX_NAME_BYTES = 200  # Most systems allow 255, and a suffix may be added later.

Faults = dict[Path, str]  # Files that could not be extracted from a zip, each with the reason.


@dataclass(frozen=True, eq=False)
class Submission:
    """The work of one student or group, which becomes one row of the marks.

    `parts` are its files and folders, each with the name that the student gave it. `id` and `late`
    come from the `service`, if it provides them. `faults` has the files that could not be
    extracted. `feedback_name` is the name that the feedback page needs in the zip for the service,
    or "" if the service accepts no feedback for this work.
    """

    name: str
    parts: Sequence[tuple[str, Path]]
    id: str = ""
    late: bool | None = None
    notes: Sequence[str] = ()
    faults: Mapping[Path, str] = field(default_factory=dict)
    service: str | None = None
    feedback_name: str = ""


def is_disk_full(error: Exception) -> bool:
    """Return whether the error means a full disk, for which no student should lose marks."""
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def code_kind(path: Path) -> str | None:
    """Return "ipynb" or "py" if the file's name ends like a notebook or a script, or else None."""
    found = _CODE.search(path.name)
    return found[1].lower() if found else None


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and not path.is_dir()


def is_junk(path: Path) -> bool:
    """Return whether a path is not work: hidden, a cache, a report, a venv or a copy of the kit."""
    exists = os.path.exists  # Unlike `Path.exists`, this never raises.
    is_marked = any(all(exists(path / name) for name in names) for names in _JUNK_MARKERS)
    return _is_junk_name(path.name) or is_marked


def _is_junk_name(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in (*_JUNK, records.FOLDER)


def readable_name(name: str) -> str:
    """Return a file's name as normalised Unicode text, even if its bytes are in an old encoding."""
    try:
        name.encode()
    except UnicodeEncodeError:
        name = os.fsencode(name).decode("cp1252", errors="replace")
    return unicodedata.normalize("NFC", name)


def original_name(name: str) -> str:
    """Return a file's name without the number or suffix that a browser or a service added.

    >>> [original_name(name) for name in ["helpers (1).py", "helpers-2.py", "helpers.py.txt"]]
    ['helpers.py', 'helpers.py', 'helpers.py']
    """
    return _CODE.sub(r".\1", _COPY_NUMBER.sub("", name)) or name


def copy_to(scratch: Path, submission: Submission) -> tuple[list[Path], list[str]]:
    """Copy a submission into `scratch`, unpacking any zips.

    Return the copied code files, and a note on each file that was left out. Each file is also
    copied under its original name, because the other files import or open it by that name.
    """
    files = [
        (file, Path(portable_name(name)) if file == part else file.relative_to(part))
        for name, part in submission.parts
        for file in (files_in(part) if part.is_dir() else [part])
    ]
    parts = [part.resolve() for _, part in submission.parts]
    outside = [file for file, _ in files if not any(map(_real_path(file).is_relative_to, parts))]
    links = dict.fromkeys(outside, "is a link to a file outside the submission")
    copier = _Copier({**submission.faults, **links})
    scratch.mkdir(parents=True, exist_ok=True)
    for file, place in sorted(files, key=lambda pair: not code_kind(pair[0])):
        copier.copy(file, _free_path(_make_folders(scratch, place.parts[:-1]) / place.name))
    copies = list(files_in(scratch))
    for copy in sorted(copies, key=lambda path: (len(path.name), path.name), reverse=True):
        if not (original := copy.with_name(original_name(copy.name))).exists():
            shutil.copyfile(copy, original)
    return sorted(filter(code_kind, copies), key=lambda path: path.with_suffix("")), copier.notes


def _real_path(file: Path) -> Path:
    return Path(os.path.realpath(file))  # `resolve` raises on a loop of links.


@dataclass
class _Copier:
    """Copies files until `bytes_left` is used up, with a note on each file that is left out."""

    faults: Faults
    bytes_left: int = MAX_UNPACKED_BYTES
    notes: list[str] = field(default_factory=list)

    def copy(self, file: Path, target: Path, depth: int = 0) -> None:
        try:
            fault = self.faults.get(file) or self._try_copy(file, target, depth)
        except OSError as error:
            if is_disk_full(error):
                raise
            fault = f"cannot be read: {error.strerror}"
        except ValueError:
            fault = "is not a zip file, or it is damaged"
        if fault:
            self.notes.append(f"{readable_name(target.name)} {fault}.")

    def _try_copy(self, file: Path, target: Path, depth: int) -> str | None:
        """Copy a file or unpack a zip. Return the reason if the file is left out, or else None."""
        size = file.stat().st_size
        if not file.is_file():
            return "is not a plain file"
        if file.suffix.lower() in _OTHER_ARCHIVES:
            return "is an archive that cannot be opened here: only a zip can"
        if not is_zip(file):
            if fault := _size_fault(size, MAX_FILE_BYTES, self.bytes_left):
                return fault
            self.bytes_left -= size
            shutil.copyfile(file, target)
            return None
        if depth == MAX_ZIP_DEPTH:
            return f"is a zip inside {MAX_ZIP_DEPTH} other zips, and was not opened"
        staging = target.with_name(f".{target.name}")
        self.faults |= unpack(file, staging, self.bytes_left)
        for inner in files_in(staging):
            place = inner.relative_to(staging)
            self.copy(inner, _make_folders(target, place.parts[:-1]) / place.name, depth + 1)
        shutil.rmtree(staging, ignore_errors=True)
        return None


def _size_fault(size: int, max_bytes: int, bytes_left: float) -> str | None:
    """Return why a file of this size must be left out, or None if it fits."""
    if size > max_bytes:
        return f"is too large: the limit for a file is {max_bytes // 2**20} MB"
    if size > bytes_left:
        return f"is left out: the submission is too large, at over {MAX_UNPACKED_BYTES // 2**20} MB"
    return None


def files_in(folder: Path) -> Iterator[Path]:
    """Yield every file under the folder, except junk. Links to folders are not followed."""
    for place, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not is_junk(Path(place, name)))
        yield from (Path(place, name) for name in sorted(files) if not _is_junk_name(name))


def portable_name(name: str) -> str:
    """Change a name so that it is a valid file name on every operating system.

    >>> portable_name('who? "me".py'), portable_name("aux.py")
    ('who_ _me_.py', '_aux.py')
    """
    name = _UNPORTABLE.sub("_", name).rstrip(". ") or "_"
    while len(name.encode()) > _MAX_NAME_BYTES:
        name = name[: len(name) // 2] + name[len(name) // 2 + 1 :]
    return f"_{name}" if _DEVICES.match(name) else name


def unpack(archive: Path, folder: Path, bytes_left: float = float("inf")) -> Faults:
    """Extract a zip into the folder, and return the faults. No file can be written outside it.

    A damaged, locked or oversized file is written as an empty file, so that its owner is still
    found. A junk folder is also left empty.
    """
    try:
        opened = ZipFile(archive)
    except (BadZipFile, UnicodeDecodeError, NotImplementedError):
        raise ValueError(f"{archive.name} is not a zip file, or it is damaged.") from None
    faults = {}
    with opened:
        folder.mkdir(parents=True, exist_ok=True)
        for member in sorted(opened.infolist(), key=lambda m: not code_kind(Path(m.filename))):
            name = _member_name(member).replace("\\", "/")
            parts = [portable_name(part) for part in name.split("/") if part.strip(".")]
            junk = [number for number, part in enumerate(parts) if _is_junk_name(part)]
            if junk or name.endswith("/"):
                _make_folders(folder, parts[: junk[0] + 1] if junk else parts)
            elif parts:
                target = _free_path(_make_folders(folder, parts[:-1]) / parts[-1])
                target.touch()
                max_bytes = MAX_ZIP_BYTES if is_zip(target) else MAX_FILE_BYTES
                fault = _size_fault(member.file_size, max_bytes, bytes_left)
                if fault := fault or _try_extract(opened, member, target):
                    faults[target] = fault
                bytes_left -= target.stat().st_size
    return faults


def _member_name(member: ZipInfo) -> str:
    """Return the name of a file in a zip. macOS writes UTF-8 names without the UTF-8 flag."""
    if not member.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode("utf-8")
    return member.filename


def _make_folders(folder: Path, parts: Sequence[str]) -> Path:
    """Make and return nested subfolders. A name that a file already has gets " (folder)" added."""
    for part in parts:
        folder /= f"{part} (folder)" if (folder / part).is_file() else part
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _free_path(path: Path) -> Path:
    """Return the path, with a number added to its name if a file already exists there."""
    return unused_path(path, "{stem} ({number}){suffix}", first=2) if path.exists() else path


def _try_extract(archive: ZipFile, member: ZipInfo, target: Path) -> str | None:
    """Extract one file of a zip. Return the reason if that fails, or else None."""
    if member.flag_bits & _ENCRYPTED_FLAG:
        return "is locked with a password in its zip"
    try:
        with archive.open(member) as content, target.open("wb") as file:
            shutil.copyfileobj(content, file)
    except _UNREADABLE as error:
        if is_disk_full(error):
            raise
        target.write_bytes(b"")
        return "is damaged in its zip"
    return None
