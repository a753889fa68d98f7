"""Lesson 13: one update on the board, the weights as a picture, and a learner as it improves."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from itertools import pairwise
from random import Random
from statistics import fmean
from typing import Any

from adjoin.board import Board
from adjoin.computer.contests.accuracy import measure_accuracy, shipped_positions
from adjoin.computer.contests.matches import seeded
from adjoin.computer.contests.referee import PATIENCE
from adjoin.course.cards import Card, Illustration
from adjoin.course.checker import stubs
from adjoin.course.checker.errors import explain, why_stopped
from adjoin.course.checker.results import FAILED, NOT_ATTEMPTED
from adjoin.course.declarations import lesson_figure
from adjoin.course.lessons.lesson13 import exercises, supplied
from adjoin.grid import Cell, cell_name
from adjoin.pictures import palette
from adjoin.pictures.board import Geometry, draw
from adjoin.pictures.charts import line_chart
from adjoin.pictures.markup import Picture, group, text, with_background
from adjoin.pictures.progress import live_output
from adjoin.running.guard import RunLimits
from adjoin.running.runner import run
from adjoin.running.source import functions_called_by
from adjoin.widgets.stepper import Frame, Stepper

Weights = dict[Hashable, float]
Features = Callable[[Board], Mapping[Hashable, float]]

# The lesson's own code is a beginner's, with no annotations.
estimate: Callable[[Board, Weights, Features], float] = supplied.estimate
move_values: Callable[[Board, Weights, Features], dict[Cell, float]] = supplied.move_values
cell_features: Callable[[Board], dict[Any, float]] = supplied.cell_features
nudge: Callable[[Weights, Mapping[Any, float], float, float], None] = exercises.nudge

POSITIONS = 150
#: What `accuracy(level, positions=POSITIONS, seed=1)` gives. A test measures them again.
LEVELS = {"random": 0.44, "easy": 0.53, "medium": 0.85}
MEASUREMENTS = 12


def _signed(value: float) -> str:
    return f"{round(value, 2) + 0:+g}".replace("+0", "0", value == 0)


def _tint(weight: float, largest: float) -> str:
    """From white to green for a good cell, or to red for a bad one."""
    colour = bytes.fromhex((palette.GOOD if weight > 0 else palette.BAD)[1:])
    depth = 0.6 * (abs(weight) / largest) ** 0.5 if largest else 0
    return "#" + bytes(round(255 + depth * (part - 255)) for part in colour).hex()


def _weights_board(weights: Weights, like: Board, scale: int = 1, **marks: Any) -> Picture:
    cells = [(row, column) for row in range(like.rows) for column in range(like.columns)]
    own = {cell: weights.get(cell, 0) * scale for cell in cells}
    largest = max(0.3 * scale, *map(abs, own.values()))
    return draw(
        [" " * like.columns] * like.rows,
        notes={cell: _signed(value if scale == 1 else round(value)) for cell, value in own.items()},
        tints={cell: _tint(value, largest) for cell, value in own.items()},
        **marks,
    )


@lesson_figure
def weights_picture(weights: Weights) -> Card:
    """The weights of the classic board's cells in their places, and any others in a list."""
    if not weights:
        return Card(NOT_ATTEMPTED, "There are no weights yet", "Run the training above first.")
    board = _weights_board(weights, Board.classic(), scale=100)
    exhibits = [Illustration("The weight of each cell, in hundredths", board)]
    if named := {name: weight for name, weight in weights.items() if not isinstance(name, tuple)}:
        width = max(len(str(name)) for name in named)
        ranked = sorted(named.items(), key=lambda entry: -entry[1])
        rows = (f"{name!s:<{width}}  {weight * 100:+4.0f}" for name, weight in ranked)
        exhibits.append(Illustration("The other weights", "\n".join(rows)))
    return Card("advice", "What it has learnt", exhibits=exhibits)


def _beside_weights(board: Board, weights: Weights, *stressed: Cell) -> Picture:
    size = Geometry(board.rows, board.columns, cell_size=56)
    width, height = size.width * size.scale, size.height * size.scale
    amounts = {} if board.is_over else cell_features(board)
    notes = {cell: _signed(amount) for cell, amount in amounts.items()}
    halves = {
        board.status: draw(board, notes=notes, highlight=stressed, cell_size=56),
        "The weights": _weights_board(weights, board, highlight=stressed, cell_size=56),
    }
    parts = [
        group(
            text(title, width / 2, -10, font_size=14, font_weight=600, fill=palette.INK),
            half.svg,
            transform=f"translate({16 + place * (width + 16):g} 36)",
        )
        for place, (title, half) in enumerate(halves.items())
    ]
    label = "\n".join(half.text for half in halves.values())
    return with_background(2 * width + 48, height + 52, *parts, label=label)


def _update(board: Board, after: Board, weights: Weights, rate: float) -> Iterator[Frame]:
    """Make one update to the weights, with a frame for each step of it."""
    features, mover = cell_features(board), board.turn
    before = estimate(board, weights, cell_features)
    target = -estimate(after, weights, cell_features)
    error, known = target - before, dict[str, object]()

    def frame(shown: Board, sentence: str, *cells: Cell, **found: float) -> Frame:
        known.update({name: round(value, 3) + 0 for name, value in found.items()})
        picture = _beside_weights(shown, weights, *cells)
        return Frame(picture, sentence, variables=dict(known), landmark="estimate" in found)

    yield frame(
        board,
        f"{mover} is to move, so {mover}'s pieces count +1 and the others -1. Each amount times "
        f"its weight, all added up, gives the estimate: {_signed(before)}.",
        *features,
        estimate=before,
    )
    news = (
        f"{mover} moved, and won. That is a fact"
        if after.is_over
        else f"{mover} moved. The weights rate this board {_signed(-target)} for {after.turn}"
    )
    yield frame(
        after, f"What happened next? {news}, so the target is {_signed(target)}.", target=target
    )
    yield frame(
        board,
        f"The error is the target minus the estimate: {_signed(error)}. The estimate was too "
        f"{'low' if error > 0 else 'high'}.",
        error=error,
        rate=rate,
    )
    for cell, amount in features.items():
        nudge(weights, {cell: amount}, error, rate)
        change = f"`{rate} * {error:.2g} * {amount}`, which is {_signed(rate * error * amount)}"
        yield frame(board, f"The weight of {cell_name(cell)} changes by {change}.", cell)
    now = estimate(board, weights, cell_features)
    closer = f"The same board is now estimated at {_signed(now)}"
    yield frame(board, f"{closer}: a step from {_signed(before)} towards {_signed(target)}.")


@lesson_figure
def one_update() -> Stepper:
    """The first two updates that a learner with no weights makes, after a short game."""
    weights: Weights = {}
    last_moves = list(pairwise(exercises.WON))[:-3:-1]
    frames = [frame for boards in last_moves for frame in _update(*boards, weights, rate=0.1)]
    return Stepper(frames, pace=2.5, skip_label="Next board")


class _Interrupted(Exception):
    """The student's code did not come back with a value."""


def _value_of(function: Callable[..., Any], *arguments: object, seconds: float = PATIENCE) -> Any:
    outcome = run(function, arguments, RunLimits(seconds=seconds))
    if outcome.error is not None:
        stopped = outcome.stopped and f"Your code {why_stopped(outcome)}"
        raise _Interrupted(stopped or explain(outcome.error))
    return outcome.value


def _accuracy(weights: Weights, features_of: Features) -> float:
    def learner(board: Board) -> Cell:
        values = move_values(board, weights, features_of)
        return max(values, key=values.__getitem__)

    positions = shipped_positions()[:POSITIONS]
    return measure_accuracy(
        learner, positions, Random(0), ask=lambda player, board: player(board)
    ).share


def _error(boards: list[Board], weights: Weights, features_of: Features) -> float:
    """How far, on average, each estimate in a game was from its target."""
    values = [estimate(board, weights, features_of) for board in boards]
    return fmean(abs(-after - before) for before, after in pairwise(values))


def _report(stops: list[int], shares: list[float], errors: list[float]) -> Card:
    played = stops[len(shares) - 1]
    accuracy = line_chart(
        {"your learner": shares},
        title=f"Accuracy on {POSITIONS} solved positions",
        x_label="games",
        xs=stops,
        levels=LEVELS,
    )
    error = line_chart(
        {"average size of an error": errors},
        title="Training error",
        x_label="games",
        xs=stops,
        top=0.2 if max(errors) <= 0.2 else 2,
    )
    said = f"Its accuracy has gone from {shares[0]:.0%} to {shares[-1]:.0%}."
    return Card(
        "advice",
        f"After {played:,} games",
        said,
        [Illustration("", accuracy), Illustration("", error)],
    )


@lesson_figure
def training(
    practise: Callable[[Weights, Features], list[Board]],
    weights: Weights,
    features_of: Features,
    games: int = 300,
    seed: int = 1,
) -> Card:
    """Call `practise` so many times, which changes the weights, and draw the curves live."""
    if not isinstance(games, int) or games < 1:
        raise ValueError(f"games must be a whole number from 1, not {games!r:.60}.")
    parts = functions_called_by(practise) | functions_called_by(features_of)
    parts[getattr(features_of, "__name__", "features_of")] = features_of
    if advice := stubs.advice_to_finish(parts):
        return Card(NOT_ATTEMPTED, "It cannot learn yet", advice)

    # Most is learnt early, so the measurements stand closest there.
    stops = sorted({round(games * (n / MEASUREMENTS) ** 2) for n in range(MEASUREMENTS + 1)})
    shares: list[float] = []
    errors: list[float] = []
    with live_output() as show, seeded(seed):
        try:
            for start, stop in pairwise([0, *stops]):
                recent = []
                for _ in range(stop - start or 1):
                    # Before any learning, one game is played on a copy, only to measure its error.
                    earlier = dict(weights)
                    boards = _value_of(practise, weights if stop else dict(weights), features_of)
                    if not (isinstance(boards, list) and len(boards) > 1):
                        raise _Interrupted("`practise` must return the list of its game's boards.")
                    recent.append(_value_of(_error, boards, earlier, features_of))
                errors.append(fmean(recent))
                shares.append(_value_of(_accuracy, weights, features_of, seconds=10 * PATIENCE))
                show(_report(stops, shares, errors).html, f"{stop} games")
        except _Interrupted as error:
            advice = "Do all the checks above pass? Once they do, run this cell again."
            return Card(FAILED, "The training stopped", f"{error}\n\n{advice}")
    return _report(stops, shares, errors)
