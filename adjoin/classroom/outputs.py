"""Checks that run before marking or the arena, so that no output fails or destroys a file later."""

import os
from collections.abc import Callable, Sequence
from itertools import product
from pathlib import Path

from adjoin.classroom.submissions.files import Submission, code_kind, files_in, is_junk
from adjoin.files.disk import save_bytes

INDEX_PAGE = "index.html"
HEAD_BYTES = 2**16  # So much of a file's start is enough to recognise it.


def check_csv(path: Path, source: Path) -> None:
    """Raise ValueError if the CSV's `path` is the download `source`, a folder, code or a zip."""
    is_special = path.exists() and not path.is_file()
    if is_special or path == source or code_kind(path) or path.suffix.lower() == ".zip":
        raise ValueError(f"The marks cannot go in {path}. Name a file such as marks.csv.")


def check_replaceable(path: Path, is_earlier: Callable[[bytes], bool]) -> None:
    """Raise ValueError unless the file is missing, empty, or the result of an earlier run.

    `is_earlier` gets the first bytes of the file, and returns whether an earlier run wrote them.
    """
    head = _read_head(path) if path.is_file() else b""
    if head.strip() and not is_earlier(head):
        raise ValueError(
            f"{path} contains something other than this command's earlier results, so it is left "
            "as it is. Give --csv a new name."
        )


def check_report(folder: Path, source: Path, generator: str) -> None:
    """Raise ValueError if the report's `folder` is the download, a file, or another web site."""
    if folder == source or folder.is_file():
        raise ValueError(f"The report cannot go in {folder}. Give it a folder of its own.")
    check_page(folder / INDEX_PAGE, generator)


def check_page(page: Path, generator: str) -> None:
    """Raise ValueError if `page` exists and does not contain the HTML tag `generator`."""
    if page.exists() and not (page.is_file() and generator.encode() in _read_head(page)):
        raise ValueError(f"The report would replace {page}. Give it a folder of its own.")


def _read_head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(HEAD_BYTES)


def outputs_without_code(outputs: Sequence[Path]) -> list[Path]:
    """Return the outputs that contain no code, and so must not be read as submissions."""
    return [path for path in outputs if is_junk(path) or not any(map(code_kind, files_in(path)))]


def check_outside_submissions(
    outputs: Sequence[Path], submissions: Sequence[Submission], source: Path
) -> None:
    """Raise ValueError if an output is inside one student's part of the download `source`."""
    for submission, output in product(submissions, outputs):
        if any(part != source and output.is_relative_to(part) for _, part in submission.parts):
            raise ValueError(
                f"{output} is inside the submission {submission.name}. Name another place."
            )


def check_writable(path: Path) -> None:
    """Make the file's folder, and raise OSError if the file could not be written there."""
    test_file = path.with_name(f".adjoin-{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        save_bytes(bytes(1), test_file)
        test_file.unlink()
    except OSError as error:
        cause = error.__cause__ if isinstance(error.__cause__, OSError) else error
        raise OSError(f"Cannot write {path}: {str(cause.strerror).lower()}.") from None
    try:
        if path.exists():
            path.open("ab").close()
    except PermissionError:
        raise OSError(f"Cannot write {path}. Is it read-only, or open in a spreadsheet?") from None
