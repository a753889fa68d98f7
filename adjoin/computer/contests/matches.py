"""Matches: which of two players is stronger, with a confidence interval for the score."""

import math
import random
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from numbers import Integral, Real
from typing import Any

from adjoin.board import Board
from adjoin.computer.contests.referee import (
    MOVE_TIMEOUT,
    Entrant,
    PlayerError,
    PlayerFunction,
    ask_for_move,
    make_player,
    play_games,
    player_name,
)
from adjoin.files.disk import GameSource, to_game
from adjoin.game import Game
from adjoin.grid import Cell
from adjoin.pictures.charts import interval_chart
from adjoin.pictures.markup import tag
from adjoin.pictures.progress import progress_bar
from adjoin.pictures.prose import prose
from adjoin.words import pluralise

MAX_PATIENCE = 24 * 60 * 60
Z_95 = 1.96  # 95% of a normal distribution is within this many standard deviations of its mean.


def wilson_interval(score: float, games: int) -> tuple[float, float]:
    """Return Wilson's 95% confidence interval for a `score` from 0 to 1 over this many games.

    >>> [round(end, 2) for end in wilson_interval(0.8, 10)]
    [0.49, 0.94]
    """
    correction = Z_95**2 / games
    middle = (score + correction / 2) / (1 + correction)
    margin = math.sqrt(correction * score * (1 - score) + correction**2 / 4) / (1 + correction)
    return max(0.0, min(score, middle - margin)), min(1.0, max(score, middle + margin))


@dataclass(frozen=True)
class Forfeit:
    """A game that the player called `name` lost by failing to move. `game` indexes `games`."""

    game: int
    name: str
    reason: str


@dataclass(repr=False)
class Match:
    """The games between two players. The wins, losses and score are the first player's."""

    names: tuple[str, str]
    even: float  # The expected score between equal players, and the points for a draw.
    games: list[Game] = field(default_factory=list)
    points: list[float] = field(default_factory=list)
    forfeits: list[Forfeit] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    @property
    def wins(self) -> int:
        return self.points.count(1)

    @property
    def draws(self) -> int:
        return self.points.count(self.even)

    @property
    def losses(self) -> int:
        return self.points.count(0)

    @property
    def score(self) -> float:
        """The first player's mean points per game, from 0 to 1."""
        return (self.wins + self.even * self.draws) / len(self.points)

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% confidence interval of the score. Repeated games count only once."""
        return wilson_interval(self.score, self.distinct)

    @property
    def distinct(self) -> int:
        """The number of different games. Every forfeited game counts as different."""
        forfeited, seats = {forfeit.game for forfeit in self.forfeits}, round(1 / self.even)
        played = {
            (number % seats, game.moves)
            for number, game in enumerate(self.games)
            if number not in forfeited
        }
        return len(forfeited) + len(played)

    def _summary(self) -> str:
        first, second = self.names
        return f"{first} against {second}: {self.wins} won, {self.draws} drawn, {self.losses} lost"

    def _remarks(self) -> list[str]:
        seats = f"{self.names[1]} took all the other seats, so an even score is {self.even:.0%}."
        return [
            *([seats] if self.even != 0.5 else []),
            *describe_repeats(self.distinct, len(self.games)),
            *describe_forfeits(self.forfeits),
            *self.notices,
        ]

    def __repr__(self) -> str:
        score = "Score {:.0%} (95% interval: {:.0%} to {:.0%}).".format(self.score, *self.interval)
        return "\n".join([f"{self._summary()}. {score}", *self._remarks()])

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        scores = {self.names[0]: (self.score, *self.interval)}
        chart = interval_chart(scores, title=self._summary(), even=self.even)
        html = chart.html + "".join(tag("p", prose(line)) for line in self._remarks())
        return {"text/html": html, "image/svg+xml": chart.svg, "text/plain": repr(self)}


def describe_repeats(distinct: int, games: int) -> list[str]:
    """Return a line that says how many games were different, or no line if all were."""
    line = (
        f"Only {distinct} of the {games} games were different, and a 95% interval counts only "
        "those. Random first moves, such as `opening=4`, vary the games."
    )
    return [line] if distinct < games else []


def describe_forfeits(forfeits: list[Forfeit]) -> list[str]:
    """Return a line for each player who forfeited, with the count and the first reason."""
    lines = []
    for name in dict.fromkeys(forfeit.name for forfeit in forfeits):
        own = [forfeit for forfeit in forfeits if forfeit.name == name]
        lines.append(
            f"{name} forfeited {pluralise(len(own), 'game')}. "
            f"In game {own[0].game + 1}: {own[0].reason}"
        )
    return lines


@dataclass(frozen=True)
class MatchSettings:
    """The validated arguments of `match` that apply to every game."""

    board: Board
    games: int
    seconds: float
    effort: int | None
    opening: int
    patience: float
    _withdrawn: dict[int, str] = field(default_factory=dict)  # Error messages, by a player's `id`.

    def __post_init__(self) -> None:
        if self.board.is_over:
            raise ValueError("The game on this board is already over. Start from another.")
        for name, count, least in (("games", self.games, 1), ("opening", self.opening, 0)):
            if not isinstance(count, Integral) or count < least:
                raise ValueError(f"{name} must be a whole number from {least}, not {count!r}.")
        if not (isinstance(self.patience, Real) and 0 < float(self.patience) <= MAX_PATIENCE):
            raise ValueError(
                f"patience must be seconds, above 0 and up to {MAX_PATIENCE:,} (a day), "
                f"not {self.patience!r}."
            )

    def make_player(self, entrant: Entrant) -> PlayerFunction:
        """Return a player function, given either the name of a level or a function."""
        return make_player(entrant, self.seconds, self.effort)

    def get_move(self, function: PlayerFunction, board: Board) -> Cell:
        """Return a player's move, or raise `PlayerError`.

        A player that once used too much memory is not asked again: it may still hold that memory.
        """
        if id(function) in self._withdrawn:
            raise PlayerError(self._withdrawn[id(function)])
        try:
            return ask_for_move(function, board, patience=self.patience)
        except PlayerError as error:
            if error.stopped == "memory":
                self._withdrawn[id(function)] = str(error)
            raise


def match(
    first: Entrant,
    second: Entrant,
    *,
    board: GameSource = None,
    games: int = 20,
    seed: int | None = None,
    seconds: float = 1.0,
    effort: int | None = None,
    opening: int = 0,
    patience: float = MOVE_TIMEOUT,
) -> Match:
    """Play `games` games between two levels or functions, which take turns to start.

    `seconds` and `effort` apply to levels that are given by name. `opening` random moves begin each
    pair of games, so that the games differ even if the players use no randomness. A function
    forfeits a game if it raises an error, moves illegally or takes more than `patience` seconds for
    a move. On a board for more than two players, `first` plays each letter in turn, and `second`
    plays all the other letters.

    >>> match("medium", "random", games=4, seed=1, effort=50)
    medium against random: 4 won, 0 drawn, 0 lost. Score 100% (95% interval: 51% to 100%).
    """
    settings = MatchSettings(to_game(board).board, games, seconds, effort, opening, patience)
    players = settings.make_player(first), settings.make_player(second)
    names = player_name(first), player_name(second)
    with progress_bar(games, " against ".join(names)) as advance:
        return play_match(players, names, settings, random.Random(seed), advance)


def play_match(
    players: tuple[PlayerFunction, PlayerFunction],
    names: tuple[str, str],
    settings: MatchSettings,
    rng: random.Random,
    after_game: Callable[[], None],
) -> Match:
    """Play a match with all randomness taken from `rng`. Call `after_game` after each game."""

    def get_move(index: int, game: Game) -> Cell:
        return settings.get_move(players[index], game.board)

    def seed_one_game() -> AbstractContextManager[None]:
        return seeded(rng.getrandbits(64))

    letters = settings.board.players
    result = Match(names, even=1 / len(letters))
    board, count, opening = settings.board, settings.games, settings.opening
    for played in play_games(board, count, opening, rng, get_move, seed_one_game):
        game, own = played.game, played.letter
        ending = game.board.status
        if played.error:
            ending = f"{game.board.turn} forfeits. {played.error}"
            loser = names[0] if game.board.turn == own else names[1]
            result.forfeits.append(Forfeit(len(result.games), loser, str(played.error)))
        others = ", ".join(letters.replace(own, ""))
        game.description = f"{names[0]} ({own}) against {names[1]} ({others}). {ending}"
        result.games.append(game)
        result.points.append(played.points)
        after_game()
    notices = (getattr(each, "notice", "") for each in players)
    result.notices = [notice for notice in dict.fromkeys(notices) if notice]
    return result


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Seed the `random` module, which students' players use, and restore its state afterwards."""
    before = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(before)
