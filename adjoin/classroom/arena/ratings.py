"""Ratings on Elo's scale, fitted to all the results at once (the Bradley–Terry model)."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from statistics import fmean
from typing import TypeVar

from adjoin.computer.contests.matches import Z_95

MEAN = 1500
SCALE = 400 / math.log(10)  # A lead of 400 makes the odds ten to one.
PRIOR_DEVIATION = 500 / SCALE  # The prior's standard deviation. It keeps all ratings finite.
TOLERANCE = 0.05 / SCALE

Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True)
class Rating:
    """The most likely rating, and the ends of its 95% confidence interval."""

    value: int
    low: int
    high: int


def rate(players: Iterable[Key], results: Iterable[tuple[Key, Key, float]]) -> dict[Key, Rating]:
    """Fit a rating for each player. A result is two players and the first one's 1, 0.5 or 0 points.

    >>> ratings = rate("ab", [("a", "b", 1)] * 30 + [("b", "a", 1)] * 10)
    >>> ratings["a"].value - ratings["b"].value
    190
    """
    numbers = {player: number for number, player in enumerate(players)}
    strengths, points = [0.0] * len(numbers), [0.0] * len(numbers)
    games: list[dict[int, int]] = [defaultdict(int) for _ in numbers]
    for first, second, score in results:
        pair = numbers[first], numbers[second]
        for (own, other), gain in ((pair, score), (pair[::-1], 1 - score)):
            points[own] += gain
            games[own][other] += 1

    def slope_and_curvature(own: int) -> tuple[float, float]:
        """Return the log-posterior's slope and downward curvature in this player's strength."""
        slope, curvature = points[own] - strengths[own] / PRIOR_DEVIATION**2, 1 / PRIOR_DEVIATION**2
        for other, times in games[own].items():
            expected = 1 / (1 + math.exp(strengths[other] - strengths[own]))
            slope -= times * expected
            curvature += times * expected * (1 - expected)
        return slope, curvature

    largest_step = math.inf if numbers else 0
    while largest_step > TOLERANCE:
        largest_step = 0
        for own in numbers.values():
            slope, curvature = slope_and_curvature(own)
            step = max(-1, min(1, slope / curvature))  # Newton's method, with a limited step.
            strengths[own] += step
            largest_step = max(largest_step, abs(step))
        middle = fmean(strengths)
        strengths[:] = [each - middle for each in strengths]

    def rating(own: int) -> Rating:
        value = MEAN + SCALE * strengths[own]
        margin = Z_95 * SCALE / slope_and_curvature(own)[1] ** 0.5
        return Rating(round(value), round(value - margin), round(value + margin))

    return {player: rating(number) for player, number in numbers.items()}
