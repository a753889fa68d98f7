"""Lesson 13's figures: an update step by step, the weights on a board, and learning curves."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from copy import copy
from itertools import pairwise
from random import Random
from statistics import fmean
from typing import Any

from adjoin.board import Board
from adjoin.computer.contests.accuracy import measure_accuracy, shipped_positions
from adjoin.computer.contests.matches import seeded
from adjoin.computer.contests.referee import MOVE_TIMEOUT
from adjoin.course.cards import Card, Illustration
from adjoin.course.checker import stubs
from adjoin.course.checker.errors import explain_error
from adjoin.course.checker.results import FAILED, NOT_ATTEMPTED
from adjoin.course.declarations import lesson_figure
from adjoin.course.lessons.lesson13 import exercises, supplied
from adjoin.course.lessons.lesson13.drawing import CELL_SIZE, side_by_side
from adjoin.course.lessons.lesson13.recorded import RUNS, Curves
from adjoin.grid import Cell, cell_name
from adjoin.pictures import palette
from adjoin.pictures.board import draw
from adjoin.pictures.charts import line_chart
from adjoin.pictures.markup import Picture
from adjoin.pictures.progress import live_output
from adjoin.running.guard import RunLimits
from adjoin.running.runner import run
from adjoin.running.source import functions_called_by
from adjoin.running.stop_reasons import why_stopped
from adjoin.widgets.stepper import Frame, Stepper
from adjoin.words import pluralise

Weights = dict[Hashable, float]
Features = Callable[[Board], Mapping[Hashable, float]]

# The lesson's code is written for beginners, without annotations, so its types are given here.
estimate: Callable[[Board, Weights, Features], float] = supplied.estimate
move_values: Callable[[Board, Weights, Features], dict[Cell, float]] = supplied.move_values
cell_features: Callable[[Board], dict[Any, float]] = supplied.cell_features
nudge: Callable[[Weights, Mapping[Any, float], float, float], None] = exercises.nudge

POSITIONS = 150
#: The results of `accuracy(level, positions=POSITIONS, seed=1)`. A test measures them again.
LEVEL_ACCURACIES = {"random": 0.44, "easy": 0.53, "medium": 0.85}
MEASUREMENTS = 12
#: With no weights, the error of a game is 1 divided by its length, so one game is not enough.
UNTRAINED_GAMES = 20


def _format_signed(value: float) -> str:
    # Adding 0 turns -0.0 into 0.0.
    return f"{round(value, 2) + 0:+g}" if value else "0"


def _tint(weight: float, largest: float) -> str:
    """Return a colour from white to green for a positive weight, or to red for a negative one."""
    colour = bytes.fromhex((palette.GOOD if weight > 0 else palette.BAD)[1:])
    strength = 0.6 * (abs(weight) / largest) ** 0.5 if largest else 0
    return "#" + bytes(round(255 + strength * (part - 255)) for part in colour).hex()


def _draw_weights(weights: Weights, board: Board, scale: int = 1, **marks: Any) -> Picture:
    cells = [(row, column) for row in range(board.rows) for column in range(board.columns)]
    scaled = {cell: weights.get(cell, 0) * scale for cell in cells}
    largest = max(0.3 * scale, *map(abs, scaled.values()))
    return draw(
        [" " * board.columns] * board.rows,
        notes={
            cell: _format_signed(value if scale == 1 else round(value))
            for cell, value in scaled.items()
        },
        tints={cell: _tint(value, largest) for cell, value in scaled.items()},
        **marks,
    )


@lesson_figure
def weights_picture(weights: Weights, features_of: Features | None = None) -> Card:
    """Draw each cell's weight on the classic board, and list any other weights.

    While `weights` is empty, draw those of the recorded run with these features, if there is one.
    """
    if weights:
        return Card("advice", "What it has learnt", illustrations=_illustrate_weights(weights))
    if recorded := RUNS.get(getattr(features_of, "__name__", "")):
        return Card(
            NOT_ATTEMPTED,
            "Not your learner yet: what the kit's learner learnt",
            "These weights are from the recorded run. Once your own learner has been trained "
            "above, run this cell again to see its weights.",
            _illustrate_weights(recorded.weights),
        )
    return Card(NOT_ATTEMPTED, "There are no weights yet", "Run the training above first.")


def _illustrate_weights(weights: Weights) -> list[Illustration]:
    board = _draw_weights(weights, Board.classic(), scale=100)
    illustrations = [Illustration("The weight of each cell, in hundredths", board)]
    if named := {name: weight for name, weight in weights.items() if not isinstance(name, tuple)}:
        width = max(len(str(name)) for name in named)
        ranked = sorted(named.items(), key=lambda entry: -entry[1])
        rows = (f"{name!s:<{width}}  {weight * 100:+4.0f}" for name, weight in ranked)
        illustrations.append(Illustration("The other weights, in hundredths", "\n".join(rows)))
    return illustrations


def _draw_board_and_weights(board: Board, weights: Weights, *highlighted: Cell) -> Picture:
    amounts = {} if board.is_over else cell_features(board)
    notes = {cell: _format_signed(amount) for cell, amount in amounts.items()}
    halves = {
        board.status: draw(board, notes=notes, highlight=highlighted, cell_size=CELL_SIZE),
        "The weights": _draw_weights(weights, board, highlight=highlighted, cell_size=CELL_SIZE),
    }
    return side_by_side(board, halves)


def _update_frames(board: Board, after: Board, weights: Weights, rate: float) -> Iterator[Frame]:
    """Update `weights` for the move from `board` to `after`, and yield a frame for each step."""
    features, mover = cell_features(board), board.turn
    before = estimate(board, weights, cell_features)
    target = -estimate(after, weights, cell_features)
    error, variables = target - before, dict[str, object]()

    def frame(shown: Board, sentence: str, *cells: Cell, **new_variables: float) -> Frame:
        variables.update({name: round(value, 3) + 0 for name, value in new_variables.items()})
        picture = _draw_board_and_weights(shown, weights, *cells)
        return Frame(
            picture, sentence, variables=dict(variables), landmark="estimate" in new_variables
        )

    yield frame(
        board,
        f"{mover} is to move, so {mover}'s pieces count +1 and the others -1. Each amount times "
        f"its weight, all added up, gives the estimate: {_format_signed(before)}.",
        *features,
        estimate=before,
    )
    if after.is_over:
        next_step = f"{mover} moved, and won. That is certain"
    else:
        rating = _format_signed(-target)
        next_step = f"{mover} moved. The estimate of this board is {rating} for {after.turn}"
    yield frame(
        after,
        f"What happened next? {next_step}, so the target is {_format_signed(target)}.",
        target=target,
    )
    yield frame(
        board,
        f"The error is the target minus the estimate: {_format_signed(error)}. The estimate was "
        f"too {'low' if error > 0 else 'high'}.",
        error=error,
        rate=rate,
    )
    for cell, amount in features.items():
        nudge(weights, {cell: amount}, error, rate)
        change = (
            f"`{rate} * {error:.2g} * {amount}`, which is {_format_signed(rate * error * amount)}"
        )
        yield frame(board, f"The weight of {cell_name(cell)} changes by {change}.", cell)
    updated = estimate(board, weights, cell_features)
    closer = f"The same board is now estimated at {_format_signed(updated)}"
    yield frame(
        board, f"{closer}: a step from {_format_signed(before)} towards {_format_signed(target)}."
    )


@lesson_figure
def one_update() -> Stepper:
    """Step through the first two updates that a learner with no weights makes after a game."""
    weights: Weights = {}
    frames: list[Frame] = []
    for board, after in reversed(list(pairwise(exercises.WON[-3:]))):
        frames += _update_frames(board, after, weights, rate=0.1)
    return Stepper(frames, pace=2.5, skip_label="Next board")


class _StudentCodeError(Exception):
    """The student's code failed, was stopped, or returned something unusable."""


def _call_student_code(
    function: Callable[..., Any], *arguments: object, seconds: float = MOVE_TIMEOUT
) -> Any:
    outcome = run(function, arguments, RunLimits(seconds=seconds))
    if outcome.error is not None:
        stopped = outcome.stopped and f"Your code {why_stopped(outcome)}"
        raise _StudentCodeError(stopped or explain_error(outcome.error))
    return outcome.value


def _accuracy(weights: Weights, features_of: Features) -> float:
    def learner(board: Board) -> Cell:
        values = move_values(board, weights, features_of)
        return max(values, key=values.__getitem__)

    positions = shipped_positions()[:POSITIONS]
    return measure_accuracy(
        learner, positions, Random(0), ask=lambda player, board: player(board)
    ).share


def _training_error(boards: list[Board], weights: Weights, features_of: Features) -> float:
    """Return the mean absolute difference between each estimate in a game and its target."""
    values = [estimate(board, weights, features_of) for board in boards]
    return fmean(abs(-after - before) for before, after in pairwise(values))


def _charts(curves: Curves, learner: str) -> list[Illustration]:
    checkpoints, accuracies, errors = curves
    accuracy = line_chart(
        {learner: accuracies},
        title=f"Accuracy on {POSITIONS} solved positions",
        x_label="games",
        xs=checkpoints,
        levels=LEVEL_ACCURACIES,
    )
    error = line_chart(
        {"average size of an error": errors},
        title="Training error",
        x_label="games",
        xs=checkpoints,
        top=0.2 if max(errors) <= 0.2 else 2,
    )
    return [Illustration("", accuracy), Illustration("", error)]


def _summary(curves: Curves) -> str:
    _, accuracies, errors = curves
    return (
        f"Its accuracy went from {accuracies[0]:.0%} to {accuracies[-1]:.0%}, and its training "
        f"error from {errors[0]:.2f} to {errors[-1]:.2f}."
    )


def _progress_card(curves: Curves) -> Card:
    played = curves.games[len(curves.accuracies) - 1]
    title = f"After {pluralise(played, 'game')}"
    return Card("advice", title, _summary(curves), _charts(curves, "your learner"))


def _waiting_card(features_of: Features, advice: str) -> Card:
    """Return the card for an unwritten learner, with a recorded run if there is one."""
    if not (recorded := RUNS.get(getattr(features_of, "__name__", ""))):
        return Card(NOT_ATTEMPTED, "It cannot learn yet", advice)
    return Card(
        NOT_ATTEMPTED,
        "Not your learner yet: a recorded run of the kit's model answers",
        f"{_summary(recorded.curves)}\n\nDo you want to train your own? {advice}",
        _charts(recorded.curves, "the kit's learner"),
    )


@lesson_figure
def training(
    practise: Callable[[Weights, Features], list[Board]],
    weights: Weights,
    features_of: Features,
    games: int = 300,
    seed: int = 1,
) -> Card:
    """Train `weights` by calling `practise` `games` times, and chart accuracy and error live.

    `weights` changes only if the training ends, so that a half-trained player is never kept.
    """
    if not isinstance(games, int) or games < 1:
        raise ValueError(f"games must be a whole number from 1, not {games!r:.60}.")
    parts = functions_called_by(practise) | functions_called_by(features_of)
    parts[getattr(features_of, "__name__", "features_of")] = features_of
    if advice := stubs.advice_to_finish(parts):
        return _waiting_card(features_of, advice)

    # Most learning happens early, so measure more often at the start.
    checkpoints = sorted({round(games * (n / MEASUREMENTS) ** 2) for n in range(MEASUREMENTS + 1)})
    accuracies: list[float] = []
    errors: list[float] = []
    curves, learnt = Curves(checkpoints, accuracies, errors), copy(weights)
    with live_output() as show, seeded(seed):
        try:
            for start, stop in pairwise([0, *checkpoints]):
                recent = []
                for _ in range(stop - start or UNTRAINED_GAMES):
                    # Before any learning, games are played on a copy, only to measure the error.
                    earlier = dict(learnt)
                    boards = _call_student_code(
                        practise, learnt if stop else copy(learnt), features_of
                    )
                    if not (isinstance(boards, list) and len(boards) > 1):
                        raise _StudentCodeError(
                            "`practise` must return the list of its game's boards."
                        )
                    recent.append(_call_student_code(_training_error, boards, earlier, features_of))
                errors.append(fmean(recent))
                accuracies.append(
                    _call_student_code(_accuracy, learnt, features_of, seconds=10 * MOVE_TIMEOUT)
                )
                show(_progress_card(curves).html, f"{stop} games")
        except _StudentCodeError as error:
            advice = "Do all the checks above pass? Once they do, run this cell again."
            return Card(FAILED, "The training stopped", f"{error}\n\n{advice}")
    weights.update(learnt)
    return _progress_card(curves)
