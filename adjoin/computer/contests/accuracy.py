"""Accuracy: how often a player keeps a win or a draw, in positions where some move would lose it.

The positions are on the classic board. `tools/make_positions.py` has solved them in advance, so
this module does no search.
"""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from numbers import Integral
from pathlib import Path
from statistics import fmean
from typing import Any

from adjoin.board import Board
from adjoin.computer.coach.reviews import MISTAKES_DRAWN, draw_mistake, judge, mistake_card
from adjoin.computer.contests.matches import seeded, wilson_interval
from adjoin.computer.contests.referee import (
    Entrant,
    PlayerError,
    PlayerFunction,
    ask_for_move,
    make_player,
    player_name,
)
from adjoin.computer.solver.values import Outcome
from adjoin.grid import Cell
from adjoin.pictures.charts import interval_chart
from adjoin.pictures.markup import Picture, tag
from adjoin.pictures.progress import progress_bar
from adjoin.pictures.prose import prose
from adjoin.words import pluralise

POSITIONS_FILE = Path(__file__).with_name("classic.positions")
#: The number of pieces on the board in each phase of a game.
PHASES = {"opening": range(14), "middle": range(14, 28), "ending": range(28, 42)}
#: The file's sign for the outcome of playing in a column, worst first. A full column has a dot.
SIGNS: dict[str, Outcome] = {"-": "loss", "=": "draw", "+": "win"}
MAX_TIMEOUTS = 3


@dataclass(frozen=True)
class SolvedPosition:
    """A solved position: the columns played so far, and a sign for each column's outcome.

    >>> SolvedPosition("", "--=+=--").best
    [(5, 3)]
    """

    moves: str
    signs: str

    @cached_property
    def board(self) -> Board:
        return Board.classic(self.moves)

    @property
    def phase(self) -> str:
        return next(name for name, pieces in PHASES.items() if len(self.moves) in pieces)

    @property
    def outcome(self) -> Outcome:
        """How the game ends for the side to move, with perfect play."""
        return next(SIGNS[sign] for sign in reversed(SIGNS) if sign in self.signs)

    @property
    def outcomes(self) -> dict[Cell, Outcome]:
        return {cell: SIGNS[self.signs[cell[1]]] for cell in self.board.legal_moves()}

    @property
    def best(self) -> list[Cell]:
        """The moves that keep the best outcome for the side to move."""
        return [cell for cell, outcome in self.outcomes.items() if outcome == self.outcome]


@cache
def shipped_positions() -> Sequence[SolvedPosition]:
    """Return the kit's positions. Their phases alternate, so any slice is an even mix."""
    lines = POSITIONS_FILE.read_text(encoding="ascii").splitlines()
    return [SolvedPosition(*line.split()) for line in lines]


@dataclass(frozen=True, repr=False)
class WrongMove:
    """A board on which the player did not choose one of the `best` moves.

    `cell` is the move that the player chose, or None if it failed to move.
    """

    board: Board
    cell: Cell | None
    best: tuple[Cell, ...]
    phase: str
    sentence: str

    def picture(self, cell_size: float | None = None) -> Picture:
        """Draw the board, with the chosen move and the better moves marked."""
        return draw_mistake(self.board, self.cell, self.best, cell_size)

    def __repr__(self) -> str:
        return self.sentence

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        html = self.picture().html + tag("p", prose(self.sentence))
        return {"text/html": html, "text/plain": f"{self.board}\n{self.sentence}"}


@dataclass(repr=False)
class Accuracy:
    """The result of `accuracy`. A notebook shows it as a chart, with pictures of some mistakes."""

    name: str
    positions: Sequence[SolvedPosition]
    mistakes: list[WrongMove]
    notices: list[str] = field(default_factory=list)

    @property
    def share(self) -> float:
        """The share of the positions in which the player kept the outcome, from 0 to 1."""
        return 1 - len(self.mistakes) / len(self.positions)

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% confidence interval of `share`."""
        return wilson_interval(self.share, len(self.positions))

    @property
    def phases(self) -> dict[str, "Accuracy"]:
        """A separate `Accuracy` for each of the opening, the middle and the ending."""
        return {
            phase: Accuracy(self.name, own, [each for each in self.mistakes if each.phase == phase])
            for phase in PHASES
            if (own := [each for each in self.positions if each.phase == phase])
        }

    def _summary(self) -> str:
        kept, asked = len(self.positions) - len(self.mistakes), len(self.positions)
        return f"{self.name} kept the win or the draw in {kept} of {pluralise(asked, 'position')}"

    def _remarks(self) -> list[str]:
        if not (failures := [each for each in self.mistakes if each.cell is None]):
            return self.notices
        failed = f"It made no move in {pluralise(len(failures), 'position')}."
        return [f"{failed} In the first: {failures[0].sentence}", *self.notices]

    def __repr__(self) -> str:
        share = "{:.0%} (95% interval: {:.0%} to {:.0%})".format(self.share, *self.interval)
        phases = ", ".join(f"{name} {part.share:.0%}" for name, part in self.phases.items())
        lines = [f"{self._summary()}: {share}.", f"{phases.capitalize()}."]
        return "\n".join([*lines, *self._remarks()])

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        parts = {"in all": self, **self.phases}
        shares = {name: (part.share, *part.interval) for name, part in parts.items()}
        random_share = fmean(len(each.best) / len(each.outcomes) for each in self.positions)
        chart = interval_chart(shares, title=self._summary(), even=random_share)
        # Mistakes that come late in a game are the easiest to understand, so they are shown first.
        moved = [each for each in self.mistakes if each.cell] or self.mistakes[:1]
        drawn = sorted(moved[:MISTAKES_DRAWN], key=lambda each: -list(PHASES).index(each.phase))
        lines = ["The dashed line is what random moves would score.", *self._remarks()]
        if len(drawn) < len(self.mistakes):
            lines[0] += f" Below: {len(drawn)} of the {len(self.mistakes)} in `.mistakes`."
        html = [
            chart.html,
            *(tag("p", prose(line)) for line in lines),
            *(mistake_card(each.picture(34), each.sentence) for each in drawn),
        ]
        return {"text/html": "".join(html), "image/svg+xml": chart.svg, "text/plain": repr(self)}


def accuracy(player: Entrant, *, positions: int = 500, seed: int | None = None) -> Accuracy:
    """Measure how often a level or a function keeps a win or a draw that some move would lose.

    Every player gets the same positions of the classic board, so results can be compared. `seed`
    fixes the player's random choices. Raising an error, moving illegally or taking too long counts
    as a mistake.

    >>> accuracy("easy", positions=60, seed=1)
    easy kept the win or the draw in 29 of 60 positions: 48% (95% interval: 36% to 61%).
    Opening 55%, middle 50%, ending 40%.
    """
    known = shipped_positions()
    if not (isinstance(positions, Integral) and 1 <= positions <= len(known)):
        raise ValueError(
            f"positions must be a whole number from 1 to {len(known):,}, not {positions!r:.60}."
        )
    function = make_player(player)
    with progress_bar(positions, f"Testing {player_name(player)}") as advance:
        return measure_accuracy(function, known[:positions], random.Random(seed), advance)


def measure_accuracy(
    player: PlayerFunction,
    positions: Sequence[SolvedPosition],
    rng: random.Random,
    after_each: Callable[[], None] = lambda: None,
    ask: Callable[[PlayerFunction, Board], Cell] = ask_for_move,
) -> Accuracy:
    """Measure a player's accuracy on these positions, with all randomness taken from `rng`.

    `ask(player, board)` gets each move. A player that times out `MAX_TIMEOUTS` times, or uses too
    much memory once, is not asked again, and the remaining positions count as mistakes.
    """
    result, timeouts = Accuracy(player_name(player), positions, []), 0
    with seeded(rng.getrandbits(64)):
        for position in positions:
            board = position.board
            try:
                if timeouts >= MAX_TIMEOUTS:
                    raise PlayerError(f"{result.name} was stopped earlier, so it was not asked.")
                cell = ask(player, board)
                if SIGNS[position.signs[cell[1]]] != position.outcome:
                    result.mistakes.append(_wrong_move(position, cell))
            except PlayerError as error:
                if error.stopped in ("time", "search"):
                    timeouts += 1
                elif error.stopped == "memory":
                    timeouts = MAX_TIMEOUTS
                failure = WrongMove(board, None, tuple(position.best), position.phase, str(error))
                result.mistakes.append(failure)
            after_each()
    if timeouts >= MAX_TIMEOUTS:
        result.notices.append("It had to be stopped, so it was not asked about the rest.")
    if notice := getattr(player, "notice", ""):
        result.notices.append(notice)
    return result


def _wrong_move(position: SolvedPosition, cell: Cell) -> WrongMove:
    number = len(position.moves) + 1
    verdict = judge(number, position.board, cell, position.outcome, position.outcomes)
    return WrongMove(position.board, cell, verdict.best, position.phase, verdict.sentence)
