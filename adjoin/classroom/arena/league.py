"""The arena's results so far, the withdrawn players, and the pairings for the next round.

Everybody plays a fixed number of matches, against players with similar ratings, as in a Swiss
tournament. So the number of games is proportional to the size of the class. If there are enough
rounds for everybody to meet everybody, those matches are played first.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random

from adjoin.classroom.arena.ratings import Rating, rate
from adjoin.grid import Cell

MAX_FORFEITS = 3
PAIRING_NOISE = 200  # Pairing by exact ratings would never compare the top with the bottom.

Pair = tuple[int, int]  # A player's number is the index of its entry in the referee's list.


@dataclass(frozen=True)
class GameRecord:
    """A finished game. `seats` has the players' numbers, in the order of the board's letters.

    `score` is the points of `seats[0]`. If the loser failed to move, `forfeit` says why.
    `kit_users` has the numbers of the players that asked the kit for a move.
    """

    seats: Sequence[int]
    moves: Sequence[Cell]
    score: float
    forfeit: str = ""
    kit_users: Sequence[int] = ()

    def score_of(self, player: int) -> float:
        return self.score if player == self.seats[0] else 1 - self.score

    @property
    def forfeiter(self) -> int | None:
        """The number of the player who forfeited the game, or None if nobody did."""
        return self.seats[int(self.score)] if self.forfeit else None


@dataclass
class League:
    """A tournament in which each player gets at least `rounds` matches that count.

    `withdrawn` has the games of each withdrawn player. Those games do not count.
    """

    players: list[int]
    rounds: int
    rng: Random
    matches: list[list[GameRecord]] = field(default_factory=list)
    withdrawn: dict[int, list[GameRecord]] = field(default_factory=dict)

    @property
    def games(self) -> list[GameRecord]:
        return [game for match in self.matches for game in match]

    def ratings(self) -> dict[int, Rating]:
        return rate(self.players, ((g.seats[0], g.seats[1], g.score) for g in self.games))

    def record(self, matches: Iterable[list[GameRecord]]) -> None:
        """Add a round's matches. Withdraw players who forfeit too often, with their games."""
        self.matches += matches
        games = self.games
        for player in sorted({game.forfeiter for game in games if game.forfeiter is not None}):
            own = [game for game in games if player in game.seats]
            forfeits = sum(game.forfeiter == player for game in own)
            if forfeits == len(own) or forfeits >= max(MAX_FORFEITS, len(own) / 10):
                self.withdrawn[player] = own
                self.players.remove(player)
        self.matches = [m for m in self.matches if self.withdrawn.keys().isdisjoint(m[0].seats)]

    def next_round(self) -> Iterator[Pair]:
        """Yield the pairs for the next round, or nothing when everybody has played enough."""
        met = Counter(frozenset(match[0].seats) for match in self.matches)
        if len(self.players) - 1 <= self.rounds:
            rounds = (
                [p for p in pairs if not met[frozenset(p)]] for pairs in round_robin(self.players)
            )
            if unmet := max(rounds, key=len, default=[]):
                yield from unmet
                return
        played = Counter(player for match in self.matches for player in match[0].seats)
        noisy = {n: self.rng.gauss(each.value, PAIRING_NOISE) for n, each in self.ratings().items()}

        def pairing_cost(first: int, other: int) -> tuple[int, bool, float]:
            is_done = played[other] >= self.rounds
            return met[frozenset((first, other))], is_done, abs(noisy[other] - noisy[first])

        free = sorted(self.players, key=lambda player: (played[player], -noisy[player]))
        while len(free) > 1 and played[free[0]] < self.rounds:
            first = free.pop(0)
            second = min(free, key=partial(pairing_cost, first))
            free.remove(second)
            yield first, second


def round_robin(players: Sequence[int]) -> Iterator[list[Pair]]:
    """Yield rounds of pairs in which every two players meet once. This is the circle method.

    >>> list(round_robin([1, 2, 3]))
    [[(2, 3)], [(1, 3)], [(1, 2)]]
    """
    circle: list[int | None] = list(players)
    if len(circle) % 2:
        circle.append(None)  # The player who faces None has no match in that round.
    for _ in circle[1:]:
        facing = zip(circle[: len(circle) // 2], reversed(circle), strict=False)
        yield [(one, other) for one, other in facing if one is not None and other is not None]
        circle.insert(1, circle.pop())
