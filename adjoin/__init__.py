"""Connect Four and its variants, for teaching in Jupyter.

>>> import adjoin
>>> adjoin.Board.classic("1212121").winner
'x'
"""

from adjoin.assignments.dna import findSolutions, showSolutions
from adjoin.assignments.menu import AdjoinTheSpheres
from adjoin.board import Board
from adjoin.files import dumps, load, loads, save
from adjoin.game import Game
from adjoin.grid import BoardError, IllegalMoveError
from adjoin.interactive import edit, play
from adjoin.svg.board import draw

__version__ = "0.1.0"

__all__ = [
    "AdjoinTheSpheres",
    "Board",
    "BoardError",
    "Game",
    "IllegalMoveError",
    "draw",
    "dumps",
    "edit",
    "findSolutions",
    "load",
    "loads",
    "play",
    "save",
    "showSolutions",
]
