"""Computer players, and ways to measure them. Each part imports only the parts above it here.

limit          limits on a search: seconds, nodes, or a stop signal
jobs           slow work as generators, which can pause where Python has no threads
search/        the searches that the lessons teach: minimax, alpha-beta, Monte Carlo, bitboards
compiled/      the fast searches that numba compiles
solver/        the value of a board under perfect play, and the opening book
learning/      a player that learns by self-play
strategy       chooses a compiled search for the top levels
levels         the table of levels, and the player that plays at one
coach/         hints, estimates of moves, and the review of a game
contests/      matches, tournaments, accuracy, and their referee
player_export  writes a student's player as one Python file
kaggle         plays Kaggle's ConnectX agents, and writes a player as one
precompile     compiles the searches in the background, before their first use
"""

from adjoin.computer.coach.reviews import review
from adjoin.computer.contests.accuracy import accuracy
from adjoin.computer.contests.matches import match
from adjoin.computer.contests.tournaments import tournament
from adjoin.computer.kaggle import from_kaggle, to_kaggle
from adjoin.computer.learning.learnt import restore
from adjoin.computer.learning.training import learn
from adjoin.computer.levels import LEVELS, player
from adjoin.computer.solver.solver import Solver

__all__ = [
    "LEVELS",
    "Solver",
    "accuracy",
    "from_kaggle",
    "learn",
    "match",
    "player",
    "restore",
    "review",
    "to_kaggle",
    "tournament",
]
