"""Computer players, and ways to measure them."""

from adjoin.computer.matches import match
from adjoin.computer.players import LEVELS, player
from adjoin.computer.reviews import review
from adjoin.computer.solver import Solver
from adjoin.computer.tournaments import tournament

__all__ = ["LEVELS", "Solver", "match", "player", "review", "tournament"]
