"""Make a teacher's edition of the lessons, and a source edition for nbgrader.

They go in FOLDER/teacher and FOLDER/nbgrader. Files that are already there are never changed.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from adjoin.files.disk import save_bytes
from adjoin.grid import counted

DEFAULT_FOLDER = "adjoin-editions"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        metavar="FOLDER",
        nargs="?",
        default=DEFAULT_FOLDER,
        help=f"where the editions go (default: {DEFAULT_FOLDER})",
    )


def run(arguments: Namespace) -> int:
    from adjoin.classroom.editions import edition_files

    folder = Path(arguments.folder).expanduser().resolve()
    if folder.is_file():
        raise OSError(f"{folder} is a file. Name a folder.")
    kept = 0
    for place, content in edition_files():
        path = folder / place
        if path.exists():
            kept += path.read_bytes() != content
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            save_bytes(content, path)
    print(f"The teacher's edition, with answers: {folder / 'teacher'}")
    print(f"The course for nbgrader: {folder / 'nbgrader'}")
    if kept:
        print(f"Kept your own version of {counted(kept, 'file')}. Delete one to get a fresh copy.")
    return 0
