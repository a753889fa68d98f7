"""Board files: one format is written, and every form that people save it in is read.

`disk` finds and saves files, `reading` decides a text's form, and `building` makes the game of it.
`forms/` holds a reader for each form, and the `Draft` that they all fill in.
`notebooks` is the one reader of Jupyter notebooks.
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
