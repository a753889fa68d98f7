"""Round-robin tournaments, in which every player has a match against every other player."""

import random
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

from adjoin.computer.contests.matches import (
    Forfeit,
    Match,
    MatchSettings,
    describe_forfeits,
    describe_repeats,
    play_match,
    wilson_interval,
)
from adjoin.computer.contests.referee import MOVE_TIMEOUT, Entrant, player_name
from adjoin.files.disk import GameSource, to_game
from adjoin.game import Game
from adjoin.pictures.charts import interval_chart
from adjoin.pictures.markup import escaped, tag
from adjoin.pictures.progress import progress_bar
from adjoin.pictures.prose import prose


@dataclass(frozen=True)
class Standing:
    """One player's results in a tournament. `distinct` counts the games that were different."""

    name: str
    wins: int
    draws: int
    losses: int
    distinct: int

    @property
    def played(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        return (self.wins + self.draws / 2) / self.played

    @property
    def interval(self) -> tuple[float, float]:
        return wilson_interval(self.score, self.distinct)


@dataclass(repr=False)
class Tournament:
    """The results of a tournament. The key of each match is the names of its two players."""

    matches: dict[tuple[str, str], Match]

    @property
    def games(self) -> list[Game]:
        """All the games, in the order of the matches."""
        return [game for match in self.matches.values() for game in match.games]

    @property
    def forfeits(self) -> list[Forfeit]:
        """All the forfeits, each with the index of its game in the tournament's `games`."""
        return [
            replace(forfeit, game=number * len(match.games) + forfeit.game)
            for number, match in enumerate(self.matches.values())
            for forfeit in match.forfeits
        ]

    @property
    def standings(self) -> list[Standing]:
        """Each player's results, with the best score first."""
        names = dict.fromkeys(name for pair in self.matches for name in pair)
        table = []
        for name in names:
            results = [self._record(name, other) for other in names if other != name]
            wins, draws, losses = map(sum, zip(*results, strict=True))
            distinct = sum(match.distinct for pair, match in self.matches.items() if name in pair)
            table.append(Standing(name, wins, draws, losses, distinct))
        return sorted(table, key=lambda standing: -standing.score)

    def _record(self, name: str, other: str) -> tuple[int, int, int]:
        """Return how many games `name` won, drew and lost against `other`."""
        if match := self.matches.get((name, other)):
            return match.wins, match.draws, match.losses
        match = self.matches[other, name]
        return match.losses, match.draws, match.wins

    def _remarks(self) -> list[str]:
        notices = (notice for match in self.matches.values() for notice in match.notices)
        distinct = sum(match.distinct for match in self.matches.values())
        repeats = describe_repeats(distinct, len(self.games))
        return [*repeats, *describe_forfeits(self.forfeits), *dict.fromkeys(notices)]

    def _cross_table(self) -> str:
        names = [standing.name for standing in self.standings]
        rows = [["Won–drawn–lost", *(f"against {name}" for name in names)]]
        for name in names:
            results = (self._record(name, other) if other != name else () for other in names)
            rows.append([name, *("–".join(map(str, result)) for result in results)])
        head = "".join(tag("th", escaped(text)) for text in rows[0])
        body = (
            tag("tr", tag("th", escaped(name)), *(tag("td", text) for text in results))
            for name, *results in rows[1:]
        )
        return tag("table", tag("thead", tag("tr", head)), tag("tbody", *body))

    def __repr__(self) -> str:
        width = max(len(standing.name) for standing in self.standings)
        lines = [f"{'':{width}}  won  drawn  lost  score  95% interval"]
        for standing in self.standings:
            low, high = standing.interval
            lines.append(
                f"{standing.name:{width}}  {standing.wins:3}  {standing.draws:5}  "
                f"{standing.losses:4}  {standing.score:5.0%}  {low:.0%} to {high:.0%}"
            )
        return "\n".join([*lines, *self._remarks()])

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        scores = {each.name: (each.score, *each.interval) for each in self.standings}
        chart = interval_chart(scores, title=f"Scores after {len(self.games)} games")
        remarks = "".join(tag("p", prose(line)) for line in self._remarks())
        html = chart.html + self._cross_table() + remarks
        return {"text/html": html, "image/svg+xml": chart.svg, "text/plain": repr(self)}


def tournament(
    players: Iterable[Entrant] | Mapping[str, Entrant],
    *,
    board: GameSource = None,
    games: int = 10,
    seed: int | None = None,
    seconds: float = 1.0,
    effort: int | None = None,
    opening: int = 0,
    patience: float = MOVE_TIMEOUT,
) -> Tournament:
    """Play a `match` of `games` games between every two players.

    `players` is a list, or a dict from names to players. The other options are as for `match`.

    >>> tournament(["random", "medium"], games=4, seed=1, effort=50)
            won  drawn  lost  score  95% interval
    medium    4      0     0   100%  51% to 100%
    random    0      0     4     0%  0% to 49%
    """
    settings = MatchSettings(to_game(board).board, games, seconds, effort, opening, patience)
    if len(settings.board.players) != 2:
        raise ValueError("A tournament needs a board for two players. For more, use match.")
    functions = {name: settings.make_player(entrant) for name, entrant in _by_name(players).items()}
    pairs = list(combinations(functions, 2))
    rng, matches = random.Random(seed), {}
    with progress_bar(len(pairs) * games, "Tournament") as advance:
        for first, second in pairs:
            pair = functions[first], functions[second]
            matches[first, second] = play_match(pair, (first, second), settings, rng, advance)
    return Tournament(matches)


def _by_name(players: Iterable[Entrant] | Mapping[str, Entrant]) -> dict[str, Entrant]:
    """Return the players by name. A name that is used again gets a number."""
    named: dict[str, Entrant] = {}
    if isinstance(players, Mapping):
        named = {str(name): entrant for name, entrant in players.items()}
    elif isinstance(players, Iterable) and not isinstance(players, str):
        for entrant in players:
            name, number = player_name(entrant), 1
            while name in named:
                number += 1
                name = f"{player_name(entrant)} {number}"
            named[name] = entrant
    if len(named) < 2:
        raise ValueError("A tournament needs a list of two or more players, like ['easy', mine].")
    return named
