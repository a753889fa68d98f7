"""Board files: one format is written, and every form that people save it in is read.

Reading goes `decoding` (bytes to text), `reading` (text to a `Draft`), `building` (draft to game).
"""

from adjoin.files.bundled import bundled_names, kit_folder
from adjoin.files.disk import holds_board, load, load_bundled, save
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
