"""What the lessons call: the checker, hints, traces, figures and questions."""

from adjoin.course.advice import hint, progress, solution
from adjoin.course.asking import ask
from adjoin.course.catalogue import figure
from adjoin.course.checking import check
from adjoin.course.exercise import Exercise, Mistake
from adjoin.course.own_players import keep_player, my_players
from adjoin.course.walkthrough import trace

__all__ = [
    "Exercise",
    "Mistake",
    "ask",
    "check",
    "figure",
    "hint",
    "keep_player",
    "my_players",
    "progress",
    "solution",
    "trace",
]
