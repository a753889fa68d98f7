"""What the tests of every exercise share: the catalogue, and the right answers kept for each."""

import ast
from functools import cache
from pathlib import Path

from adjoin.course.courses import DEFAULT_COURSE

ROOT = Path(__file__).parents[2]
EXERCISES, QUESTIONS = DEFAULT_COURSE.exercises, DEFAULT_COURSE.questions
FIGURES, exercises_of = DEFAULT_COURSE.figures, DEFAULT_COURSE.exercises_of
GENERATORS = DEFAULT_COURSE.generators
ALL = EXERCISES.all()


@cache
def right_answers():
    """{exercise name: [source, ...]}, from the files in tests/course/right_answers.

    A file defines each function several times over. Its other statements, such as imports and
    helpers, go with every answer.
    """
    answers = {}
    for path in sorted((ROOT / "tests/course/right_answers").glob("*.py")):
        nodes = ast.parse(path.read_text(encoding="utf-8"), str(path)).body
        shared = [ast.unparse(node) for node in nodes if getattr(node, "name", None) not in ALL]
        for node in nodes:
            if getattr(node, "name", None) in ALL:
                answers.setdefault(node.name, []).append("\n".join([*shared, ast.unparse(node)]))
    return answers


def by_lesson(exercise):
    """A test's id, so that `-k 03_` picks a lesson and `-k wins_at` an exercise."""
    return f"{exercise.lesson}-{exercise.name}"
