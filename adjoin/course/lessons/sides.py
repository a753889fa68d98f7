"""Test an answer for both players, so that an answer that works only for x, or for o, fails."""

from collections.abc import Callable

from adjoin.course.checker.calls import Arguments
from adjoin.course.checker.exercise import Inputs
from adjoin.course.swapping import swapped


def both_sides(inputs: Inputs) -> Callable[[], list[Arguments]]:
    """Return a function that lists `inputs`, and then their copies with x and o swapped.

    A copy that equals its original is left out.
    """

    def all_inputs() -> list[Arguments]:
        originals = list(inputs() if callable(inputs) else inputs)
        return originals + [opposite for each in originals if (opposite := swapped(each)) != each]

    return all_inputs
