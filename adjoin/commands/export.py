"""Make a teacher's edition of the lessons, and a source edition for nbgrader.

They go in FOLDER/teacher and FOLDER/nbgrader. Files that are already there are never changed.
"""

from argparse import ArgumentParser, Namespace

from adjoin.commands.folders import add_folder, hand_out
from adjoin.grid import counted


def configure(parser: ArgumentParser) -> None:
    add_folder(parser, "where the editions go", "adjoin-editions")


def run(arguments: Namespace) -> int:
    from adjoin.classroom.editions import edition_files

    folder = arguments.folder
    _, kept = hand_out(edition_files(), folder)
    print(f"The teacher's edition, with answers: {folder / 'teacher'}")
    print(f"The course for nbgrader: {folder / 'nbgrader'}")
    if kept:
        print(f"Kept your own version of {counted(kept, 'file')}. Delete one to get a fresh copy.")
    return 0
