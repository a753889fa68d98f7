"""Refusing at the start an output that would fail, or destroy something, when the work is done."""

import os
from collections.abc import Callable, Sequence
from itertools import product
from pathlib import Path

from adjoin.classroom.submissions.files import Submission, code_kind, files_in, is_junk
from adjoin.files.disk import save_bytes

PAGE = "index.html"
START = 2**16  # So many bytes tell what a file is.


def check_csv(path: Path, source: Path) -> None:
    is_other = path.exists() and not path.is_file()
    if is_other or path == source or code_kind(path) or path.suffix.lower() == ".zip":
        raise ValueError(f"The marks cannot go in {path}. Name a file such as marks.csv.")


def check_replaceable(path: Path, is_earlier: Callable[[bytes], bool]) -> None:
    """It may replace an empty file, or one whose start shows it to be the earlier result."""
    start = _start_of(path) if path.is_file() else b""
    if start.strip() and not is_earlier(start):
        raise ValueError(
            f"{path} holds something other than this command's earlier results, so it is left as "
            "it is. Give --csv a new name."
        )


def check_report(folder: Path, source: Path, generator: str) -> None:
    if folder == source or folder.is_file():
        raise ValueError(f"The report cannot go in {folder}. Give it a folder of its own.")
    check_page(folder / PAGE, generator)


def check_page(page: Path, generator: str) -> None:
    if page.exists() and not is_generated(page, generator):
        raise ValueError(f"The report would replace {page}. Give it a folder of its own.")


def is_generated(page: Path, generator: str) -> bool:
    return page.is_file() and generator.encode() in _start_of(page)


def _start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(START)


def nobodys(outputs: Sequence[Path]) -> list[Path]:
    """A report's folder is no submission, unless it holds somebody's code."""
    return [each for each in outputs if is_junk(each) or not any(map(code_kind, files_in(each)))]


def check_outside(outputs: Sequence[Path], submissions: Sequence[Submission], source: Path) -> None:
    for submission, output in product(submissions, outputs):
        if any(part != source and output.is_relative_to(part) for _, part in submission.parts):
            raise ValueError(
                f"{output} is inside the submission {submission.name}. Name another place."
            )


def check_writable(path: Path) -> None:
    """Make its folder, and try writing a file there."""
    trial = path.with_name(f".adjoin-{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        save_bytes(bytes(1), trial)
        trial.unlink()
    except OSError as error:
        cause = error.__cause__ if isinstance(error.__cause__, OSError) else error
        raise OSError(f"Cannot write {path}: {str(cause.strerror).lower()}.") from None
    try:
        if path.exists():
            path.open("ab").close()
    except PermissionError:
        raise OSError(f"Cannot write {path}. Is it read-only, or open in a spreadsheet?") from None
