"""Computer players, and ways to measure them."""

from adjoin.computer.matches import match
from adjoin.computer.players import LEVELS, player
from adjoin.computer.tournaments import tournament

__all__ = ["LEVELS", "match", "player", "tournament"]
