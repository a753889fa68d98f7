"""Which of two players is stronger, and how sure we can be."""

import math
import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from numbers import Integral, Real
from typing import Any

from adjoin.board import Board
from adjoin.computer.contests.referee import (
    PATIENCE,
    PlayerError,
    PlayerFunction,
    ask_for_move,
    play_game,
    player_name,
)
from adjoin.computer.levels import player
from adjoin.files.disk import Source, game_from
from adjoin.game import Game
from adjoin.grid import Cell
from adjoin.pictures.charts import interval_chart
from adjoin.pictures.markup import tag
from adjoin.pictures.progress import progress_bar
from adjoin.pictures.prose import prose
from adjoin.words import pluralise

Entrant = str | PlayerFunction

LONGEST_PATIENCE = 24 * 60 * 60
Z_95 = 1.96  # A normal variable stays within this many standard deviations 95 times in 100.


def interval(score: float, games: int) -> tuple[float, float]:
    """The true scores that could well give this `score` in so many games (Wilson's, at 95%).

    >>> [round(end, 2) for end in interval(0.8, 10)]
    [0.49, 0.94]
    """
    doubt = Z_95**2 / games
    middle = (score + doubt / 2) / (1 + doubt)
    margin = math.sqrt(doubt * score * (1 - score) + doubt**2 / 4) / (1 + doubt)
    return max(0.0, min(score, middle - margin)), min(1.0, max(score, middle + margin))


@dataclass(frozen=True)
class Forfeit:
    """A game lost by a player who failed to move. `game` is its index in `games`."""

    game: int
    name: str
    reason: str


@dataclass(repr=False)
class Match:
    """The games between two players. Wins, losses and the score are those of the first."""

    names: tuple[str, str]
    even: float  # The score between equals, which is also what a draw is worth.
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
        """The first player's points a game, from 0 to 1."""
        return (self.wins + self.even * self.draws) / len(self.points)

    @property
    def interval(self) -> tuple[float, float]:
        """Where the score of an endless match probably lies."""
        return interval(self.score, self.distinct)

    @property
    def distinct(self) -> int:
        """How many games differ. One that only repeats another tells nothing new."""
        forfeited, seats = {forfeit.game for forfeit in self.forfeits}, round(1 / self.even)
        played = (each for each in enumerate(self.games) if each[0] not in forfeited)
        return len(forfeited) + len({(number % seats, game.moves) for number, game in played})

    def _summary(self) -> str:
        first, second = self.names
        return f"{first} against {second}: {self.wins} won, {self.draws} drawn, {self.losses} lost"

    def _remarks(self) -> list[str]:
        seats = f"{self.names[1]} took all the other seats, so an even score is {self.even:.0%}."
        return [
            *([seats] if self.even != 0.5 else []),
            *repeat_lines(self.distinct, len(self.games)),
            *forfeit_lines(self.forfeits),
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


def repeat_lines(distinct: int, games: int) -> list[str]:
    """A line that owns up to repeated games, if there were any."""
    line = (
        f"Only {distinct} of the {games} games were different, and a 95% interval counts only "
        "those. Random first moves, such as `opening=4`, vary the games."
    )
    return [line] if distinct < games else []


def forfeit_lines(forfeits: list[Forfeit]) -> list[str]:
    """A line for each player who forfeited: how often, and the first reason."""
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
    """What holds for every game of a match."""

    board: Board
    games: int
    seconds: float
    effort: int | None
    opening: int
    patience: float
    _withdrawn: dict[int, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.board.is_over:
            raise ValueError("The game on this board is already over. Start from another.")
        for name, count, least in (("games", self.games, 1), ("opening", self.opening, 0)):
            if not isinstance(count, Integral) or count < least:
                raise ValueError(f"{name} must be a whole number from {least}, not {count!r}.")
        if not (isinstance(self.patience, Real) and 0 < float(self.patience) <= LONGEST_PATIENCE):
            raise ValueError(
                f"patience must be seconds, above 0 and up to {LONGEST_PATIENCE:,} (a day), "
                f"not {self.patience!r}."
            )

    def seat(self, entrant: Entrant) -> PlayerFunction:
        """The player that a level's name or a function stands for."""
        if isinstance(entrant, str):
            return player(entrant, seconds=self.seconds, effort=self.effort)
        if not callable(entrant):
            raise TypeError(
                f"A player is a level such as 'easy', or a function, not {entrant!r:.60}. "
                "Give the function's name without brackets after it."
            )
        return entrant

    def move_of(self, mover: PlayerFunction, board: Board) -> Cell:
        """A player that has once filled the memory is not asked again: it may still hold it."""
        if id(mover) in self._withdrawn:
            raise PlayerError(self._withdrawn[id(mover)])
        try:
            return ask_for_move(mover, board, patience=self.patience)
        except PlayerError as error:
            if error.stopped == "memory":
                self._withdrawn[id(mover)] = str(error)
            raise


def match(
    first: Entrant,
    second: Entrant,
    *,
    board: Source = None,
    games: int = 20,
    seed: int | None = None,
    seconds: float = 1.0,
    effort: int | None = None,
    opening: int = 0,
    patience: float = PATIENCE,
) -> Match:
    """Play `games` games between two levels or functions, who take turns to start.

    `seconds` and `effort` go to levels given by name. `opening` random moves begin each pair
    of games, to vary the play of those who never do. A function that raises, moves illegally
    or takes more than `patience` seconds over a move forfeits that game. With more than two
    seats, `first` takes each in turn and `second` all the others.

    >>> match("medium", "random", games=4, seed=1, effort=50)
    medium against random: 4 won, 0 drawn, 0 lost. Score 100% (95% interval: 51% to 100%).
    """
    terms = MatchSettings(game_from(board).board, games, seconds, effort, opening, patience)
    players = terms.seat(first), terms.seat(second)
    names = player_name(first), player_name(second)
    with progress_bar(games, " against ".join(names)) as advance:
        return play_match(players, names, terms, random.Random(seed), advance)


def play_match(
    players: tuple[PlayerFunction, PlayerFunction],
    names: tuple[str, str],
    terms: MatchSettings,
    chance: random.Random,
    after_game: Callable[[], None],
) -> Match:
    """The games of one match, with all their luck drawn from `chance`."""
    letters = terms.board.players
    result = Match(names, even=1 / len(letters))
    for number in range(terms.games):
        if number % len(letters) == 0:
            opening = random_opening(terms.board, terms.opening, chance)
        own = letters[(letters.index(terms.board.turn) + number) % len(letters)]
        game = opening.copy()
        movers = {letter: players[letter != own] for letter in letters}
        with seeded(chance.getrandbits(64)):
            error = play_game(game, partial(_move_by, movers, terms))
        if error is None:
            winner, ending = game.board.winner, game.board.status
            result.points.append(result.even if winner is None else float(winner == own))
        else:
            culprit = names[game.board.turn != own]
            ending = f"{game.board.turn} forfeits. {error}"
            result.forfeits.append(Forfeit(number, culprit, str(error)))
            result.points.append(float(game.board.turn != own))
        others = ", ".join(letters.replace(own, ""))
        game.description = f"{names[0]} ({own}) against {names[1]} ({others}). {ending}"
        result.games.append(game)
        after_game()
    notices = (getattr(one, "notice", "") for one in players)
    result.notices = [notice for notice in dict.fromkeys(notices) if notice]
    return result


def _move_by(movers: dict[str, PlayerFunction], terms: MatchSettings, board: Board) -> Cell:
    return terms.move_of(movers[board.turn], board)


def random_opening(board: Board, moves: int, chance: random.Random) -> Game:
    """Up to so many random moves, none of which ends the game."""
    game = Game(board)
    for _ in range(moves):
        cell = chance.choice(game.board.legal_moves())
        if game.board.play(cell).is_over:
            break
        game.play(cell)
    return game


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Seed the random module, which students' players use, and put it back afterwards."""
    before = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(before)
