"""Connect Four and its variants, for teaching in Jupyter."""

from adjoin.board import Board
from adjoin.game import Game
from adjoin.grid import BoardError, IllegalMoveError
from adjoin.svg.board import draw

__version__ = "0.1.0"

__all__ = ["Board", "BoardError", "Game", "IllegalMoveError", "draw"]
