"""Who has played whom, who is withdrawn, and who meets next.

Everybody plays a fixed number of matches, against players of about their own rating, as in a Swiss
tournament. So the games grow with the class, and not with its square. If there are enough rounds
for everybody to meet everybody, that comes first.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random

from adjoin.classroom.arena.ratings import Rating, rate
from adjoin.grid import Cell

MOST_FORFEITS = 3
BLUR = 200  # Pairing by exact ratings would never compare one end of the table with the other.

Pair = tuple[int, int]  # Players are known by number.


@dataclass(frozen=True)
class Played:
    """A game. `seats` are in the order of the board's letters, and `score` is the first one's.

    `forfeit` says why the loser did not move, if that is how it ended. `borrowers` are the students
    whose players asked the kit for a move.
    """

    seats: Sequence[int]
    moves: Sequence[Cell]
    score: float
    forfeit: str = ""
    borrowers: Sequence[int] = ()

    def score_of(self, player: int) -> float:
        return self.score if player == self.seats[0] else 1 - self.score

    @property
    def culprit(self) -> int | None:
        return self.seats[int(self.score)] if self.forfeit else None


@dataclass
class League:
    """`players` each get at least so many `rounds`, against others who stay in."""

    players: list[int]
    rounds: int
    chance: Random
    matches: list[list[Played]] = field(default_factory=list)
    withdrawn: dict[int, list[Played]] = field(default_factory=dict)

    @property
    def games(self) -> list[Played]:
        return [game for match in self.matches for game in match]

    def ratings(self) -> dict[int, Rating]:
        return rate(self.players, ((g.seats[0], g.seats[1], g.score) for g in self.games))

    def record(self, matches: Iterable[list[Played]]) -> None:
        """Add a round. Whoever keeps forfeiting is withdrawn, and none of their games counts."""
        self.matches += matches
        games = self.games
        for player in sorted({game.culprit for game in games if game.culprit is not None}):
            own = [game for game in games if player in game.seats]
            forfeits = sum(game.culprit == player for game in own)
            if forfeits == len(own) or forfeits >= max(MOST_FORFEITS, len(own) / 10):
                self.withdrawn[player] = own
                self.players.remove(player)
        self.matches = [m for m in self.matches if self.withdrawn.keys().isdisjoint(m[0].seats)]

    def next_round(self) -> Iterator[Pair]:
        """Pairs with nobody in two of them, or none when all have played enough."""
        met = Counter(frozenset(match[0].seats) for match in self.matches)
        if len(self.players) - 1 <= self.rounds:
            rounds = (
                [p for p in pairs if not met[frozenset(p)]] for pairs in round_robin(self.players)
            )
            if unmet := max(rounds, key=len, default=[]):
                yield from unmet
                return
        played = Counter(player for match in self.matches for player in match[0].seats)
        form = {n: self.chance.gauss(each.value, BLUR) for n, each in self.ratings().items()}

        def unfitness(first: int, other: int) -> tuple[int, bool, float]:
            is_done = played[other] >= self.rounds
            return met[frozenset((first, other))], is_done, abs(form[other] - form[first])

        free = sorted(self.players, key=lambda player: (played[player], -form[player]))
        while len(free) > 1 and played[free[0]] < self.rounds:
            first = free.pop(0)
            second = min(free, key=partial(unfitness, first))
            free.remove(second)
            yield first, second


def round_robin(players: Sequence[int]) -> Iterator[list[Pair]]:
    """Rounds in which each pair meets once, by the circle method.

    >>> list(round_robin([1, 2, 3]))
    [[(2, 3)], [(1, 3)], [(1, 2)]]
    """
    circle: list[int | None] = [*players, *[None] * (len(players) % 2)]
    for _ in circle[1:]:
        facing = zip(circle[: len(circle) // 2], reversed(circle), strict=False)
        yield [(one, other) for one, other in facing if one is not None and other is not None]
        circle.insert(1, circle.pop())
