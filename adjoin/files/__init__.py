"""Reads and writes files. Boards are written in one format, and read in many forms.

`disk` finds and saves files. `reading` chooses a parser from `forms/`, which makes a `Draft`, and
`building` turns the draft into a game. `writing` makes a board file's text. `records` stores a
student's progress, and `notebooks` reads Jupyter notebooks.
"""

from adjoin.files.disk import bundled_names, holds_board, kit_folder, load, load_bundled, save
from adjoin.files.reading import loads
from adjoin.files.writing import dumps

__all__ = [
    "bundled_names",
    "dumps",
    "holds_board",
    "kit_folder",
    "load",
    "load_bundled",
    "loads",
    "save",
]
