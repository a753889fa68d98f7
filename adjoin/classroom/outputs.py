"""Checks that run before marking or the arena, so that no output fails or destroys a file later."""

import os
from pathlib import Path

from adjoin.classroom.submissions.files import code_kind
from adjoin.files.disk import save_bytes

INDEX_PAGE = "index.html"
HEAD_BYTES = 2**16


def check_outputs(source: Path, csv: Path | None, report: Path | None, generator: str) -> None:
    """Raise ValueError if an output would replace the download `source` or other work.

    The CSV must not be a folder, code or a zip. The report must not be a file or another web site.
    """
    if csv:
        is_special = csv.exists() and not csv.is_file()
        if is_special or csv == source or code_kind(csv) or csv.suffix.lower() == ".zip":
            raise ValueError(f"The marks cannot go in {csv}. Name a file such as marks.csv.")
    if report:
        if report == source or report.is_file():
            raise ValueError(f"The report cannot go in {report}. Give it a folder of its own.")
        check_page(report / INDEX_PAGE, generator)


def check_page(page: Path, generator: str) -> None:
    """Raise ValueError if `page` exists and does not contain the HTML tag `generator`."""
    if page.exists() and not (page.is_file() and generator.encode() in read_head(page)):
        raise ValueError(f"The report would replace {page}. Give it a folder of its own.")


def read_head(path: Path) -> bytes:
    """Return the first bytes of a file, which are enough to recognise its kind."""
    with path.open("rb") as file:
        return file.read(HEAD_BYTES)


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
