"""Lesson 10's figures, driven without a browser."""

import random

from support.games import PUZZLE

from adjoin.computer.search import mcts
from adjoin.course.lessons.lesson10.figures import MctsAnimation


def test_the_animated_rounds_are_those_of_the_real_search():
    animation = MctsAnimation(PUZZLE, 14, random.Random(0))
    root, rng = mcts.Node(PUZZLE), random.Random(0)
    for _ in range(14):
        mcts.grow(root, lambda leaf: mcts.final_points(mcts.playout(leaf, rng)))
    assert repr(animation.root.children) == repr(root.children)
    assert "plays column 3" in animation.frames[-1].sentence
