"""Lesson 14's figures: both passes step by step, learning curves, and what the neurons learn."""

import math
from collections.abc import Sequence
from contextlib import redirect_stdout
from copy import deepcopy
from random import Random

from adjoin.course.cards import Card, Illustration
from adjoin.course.checker import stubs
from adjoin.course.checker.calls import call, isolated
from adjoin.course.checker.errors import explain_error
from adjoin.course.checker.results import FAILED, NOT_ATTEMPTED
from adjoin.course.declarations import lesson_figure
from adjoin.course.lessons.lesson14 import recorded, samples
from adjoin.course.lessons.lesson14.drawing import (
    BOARD_CELL,
    after_forward_pass,
    draw_network,
    draw_neurons,
    format_number,
)
from adjoin.course.lessons.lesson14.passes import backward_frames, forward_frames
from adjoin.course.lessons.lesson14.training import (
    Example,
    Losses,
    Network,
    TrainEpoch,
    board_inputs,
    measured_epochs,
    strongest_neurons,
    train,
)
from adjoin.course.lessons.positions import true_value
from adjoin.pictures.board import draw
from adjoin.pictures.charts import line_chart
from adjoin.pictures.progress import live_output
from adjoin.running.source import functions_called_by
from adjoin.running.stop_reasons import why_stopped
from adjoin.widgets.stepper import Frame, Stepper
from adjoin.words import pluralise

#: A mean loss above this means that the weights are growing without limit.
MAX_LOSS = 100
TRIAL_STEPS = 5_000_000


@lesson_figure
def forward_pass_steps() -> Stepper:
    """Step through the forward pass of the lesson's tiny network."""
    return Stepper(list(forward_frames(samples.TINY, samples.TINY_FEATURES)), pace=3)


@lesson_figure
def backward_pass_steps() -> Stepper:
    """Step through the backward pass of the tiny network, and one step of gradient descent."""
    frames = backward_frames(samples.TINY, samples.TINY_FEATURES, samples.TINY_TARGET, rate=0.02)
    return Stepper(list(frames), pace=4)


@lesson_figure
def four_boards_network() -> Stepper:
    """Step through the four boards that no weighted sum can fit, on a network that fits them."""
    network, cells, frames = samples.FOUR_BOARDS_NETWORK, samples.FOUR_BOARDS_INPUTS, []
    for letter, board in zip("ABCD", samples.FOUR_BOARDS, strict=True):
        pieces = board_inputs(board)
        features = {name: pieces.get(cell, 0) for name, cell in cells.items()}
        picture = draw(board, highlight=cells.values(), cell_size=BOARD_CELL)
        marks = after_forward_pass(network, features)
        marks.active = [name for name in marks.sums if marks.values[name] > 0]
        state = "".join(f"`{name}` is on" for name in marks.active) or "Both hidden neurons are off"
        sentence = (
            f"Board {letter}. {state}, so the output is {format_number(marks.values['output'])}. "
            f"The true value is {format_number(true_value(board))}."
        )
        frames.append(Frame(draw_network(network, features, marks, picture), sentence))
    return Stepper(frames, pace=3)


def _chart(history: Sequence[Losses], epochs: Sequence[int]) -> list[Illustration]:
    series = {
        "network, training set": [each.training for each in history],
        "network, test set": [each.test for each in history],
        "weighted sum, test set": [each.baseline for each in history],
    }
    top = max(1, math.ceil(max(map(max, series.values()))))
    title = "Average loss (lower is better)"
    return [Illustration("", line_chart(series, title=title, x_label="epochs", xs=epochs, top=top))]


def _summary(last: Losses) -> str:
    return (
        f"The network's loss is {last.training:.2f} on the training set, and {last.test:.2f} on "
        f"the test set. The weighted sum's loss on the test set is {last.baseline:.2f}."
    )


def _progress_card(history: Sequence[Losses], epochs: int) -> Card:
    title = f"Your network after {history[-1].epoch} of {pluralise(epochs, 'epoch')}"
    return Card("advice", title, _summary(history[-1]), _chart(history, measured_epochs(epochs)))


def _waiting_card(examples: int, epochs: int, advice: str) -> Card:
    """Return the card for unwritten answers, with a recorded run of this size if there is one."""
    if not (history := recorded.RUNS.get((examples, epochs))):
        return Card(NOT_ATTEMPTED, "It cannot learn yet", advice)
    return Card(
        NOT_ATTEMPTED,
        "Not your network yet: a recorded run of the kit's model answers",
        f"{_summary(history[-1])}\n\nDo you want to train your own? {advice}",
        _chart(history, measured_epochs(epochs)),
    )


def _stopped_card(
    reason: str, advice: str = "Do all the checks above pass? Once they do, run this cell again."
) -> Card:
    return Card(FAILED, "The training stopped", f"{reason}\n\n{advice}")


@lesson_figure
def network_training(
    train_epoch: TrainEpoch,
    start: Network,
    training_set: list[Example],
    test_set: list[Example],
    *,
    epochs: int = 25,
    rate: float = 0.04,
    seed: int = 1,
    result: Network | None = None,
) -> Card:
    """Train a copy of `start` by calling `train_epoch`, and chart the losses live.

    If the training ends, the trained network replaces whatever is in `result`.
    """
    if not isinstance(epochs, int) or epochs < 1:
        raise ValueError(f"epochs must be a whole number from 1, not {epochs!r:.60}.")
    if not (training_set and test_set):
        raise ValueError("The training set and the test set each need at least one example.")
    if advice := stubs.advice_to_finish(functions_called_by(train_epoch)):
        return _waiting_card(len(training_set), epochs, advice)

    # Limits make code several times slower in a browser, so only a short trial has them.
    with isolated():
        trial = call(train_epoch, (start, training_set[-3:], rate), TRIAL_STEPS)
    if trial.error is not None:
        stopped = trial.stopped and f"Your code {why_stopped(trial)}"
        return _stopped_card(stopped or explain_error(trial.error))

    def quiet_epoch(network: Network, examples: list[Example], rate: float) -> None:
        with redirect_stdout(None):  # A forgotten `print` would run for every example.
            train_epoch(network, examples, rate)

    network, history = deepcopy(start), []
    run = train(quiet_epoch, network, training_set, test_set, epochs, rate, Random(seed))
    with live_output() as show:
        try:
            for losses in run:
                if losses.epoch and not losses.training < MAX_LOSS:
                    raise OverflowError
                history.append(losses)
                show(_progress_card(history, epochs).html, pluralise(losses.epoch, "epoch"))
        except OverflowError:
            return _stopped_card(
                "The loss became very large. That happens if the weights change in the wrong "
                "direction, or if the learning rate is so large that each step goes too far.",
                f"If all the checks above pass, try a `rate` that is smaller than {rate}.",
            )
        except Exception as error:
            return _stopped_card(explain_error(error))
    if result is not None:
        result.clear()
        result.update(network)
    return _progress_card(history, epochs)


@lesson_figure
def learnt_neurons(network: Network) -> Card:
    """Draw a network's strongest hidden neurons as boards, or the recorded ones if it is empty."""
    caption = "The weight from each cell. Green is positive, and red is negative."
    if network:
        picture = draw_neurons(strongest_neurons(network))
        title = "The strongest hidden neurons of your network"
        return Card("advice", title, illustrations=[Illustration(caption, picture)])
    return Card(
        NOT_ATTEMPTED,
        "Not your network yet: the strongest hidden neurons of the recorded run",
        "Once your own network has been trained above, run this cell again to see its neurons.",
        [Illustration(caption, draw_neurons(recorded.NEURONS))],
    )
