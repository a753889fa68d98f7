"""The course. `tutor` holds what a lesson's cells call.

checker/   judges an answer, shrinks the input on which it fails, and explains why
lessons/   the syllabus, what lessons share, and a folder for each: exercises, figures, questions
"""

from adjoin.course.checker.exercise import Exercise, Mistake
from adjoin.course.questions import Question
from adjoin.course.saved_players import keep_player, my_players
from adjoin.course.tutor import ask, check, figure, hint, progress, solution, trace

__all__ = [
    "Exercise",
    "Mistake",
    "Question",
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
