"""Judges of gradients and of changed weights. Each names the first weight that is wrong."""

from collections.abc import Callable, Hashable, Iterator
from copy import deepcopy
from numbers import Real
from typing import Any

from adjoin.course.checker.calls import Call
from adjoin.course.checker.messages import describe_type, short_repr
from adjoin.course.checker.results import Complaint, Finding
from adjoin.course.lessons.lesson14.drawing import (
    Edge,
    after_forward_pass,
    can_draw,
    draw_network,
)
from adjoin.course.lessons.lesson14.training import Inputs, Network, example_loss
from adjoin.pictures.markup import Picture

Judge = Callable[[Call], Complaint | Finding | None]

STEP = 1e-6
ROUNDING = 1e-6
#: A slope from a step to one side is a little wrong. This allows steps of up to 0.001.
ONE_SIDED_ERROR = 0.05
#: For the largest input. The model answer takes about 700, and measuring every slope over 35,000.
SLOW_STEPS, MAX_STEPS = 3000, 15_000


def measured_gradient(network: Network, features: Inputs, target: float) -> Network:
    """Measure each slope with a small step to each side.

    This is wrong at the corner of ReLU, so no input of a check has a hidden sum that is near 0.
    """
    trial = deepcopy(network)

    def loss_with(name: str, source: Hashable, change: float) -> float:
        trial[name][source] = network[name][source] + change
        loss = example_loss(trial, features, target)
        trial[name][source] = network[name][source]
        return loss

    return {
        name: {
            source: (loss_with(name, source, STEP) - loss_with(name, source, -STEP)) / (2 * STEP)
            for source in weights
        }
        for name, weights in network.items()
    }


def _edges(network: Network) -> Iterator[Edge]:
    """Yield every weight, the output's first, since the other slopes are computed from those."""
    for name in sorted(network, key=lambda name: name != "output"):
        yield from ((name, source) for source in network[name])


def first_difference(actual: Any, expected: Network, tolerance: float = ROUNDING) -> Edge | None:
    """Return the first weight whose numbers differ, or None. A missing number counts as 0."""
    for name, source in _edges(expected):
        number = actual.get(name, {}).get(source, 0)
        if not (
            isinstance(number, Real) and abs(float(number) - expected[name][source]) <= tolerance
        ):
            return name, source
    return None


def _name(edge: Edge) -> str:
    name, source = edge
    return (
        f"the bias of `{name}`" if source == "bias" else f"the weight from `{source}` to `{name}`"
    )


def _written(value: object) -> str:
    return f"{value + 0:.6g}" if isinstance(value, float) else short_repr(value, 30)


def _picture(network: Network, features: Inputs, target: float, edge: Edge) -> Picture | None:
    """Draw the forward pass, with one weight highlighted."""
    if not can_draw(network):
        return None
    marks = after_forward_pass(network, features)
    marks.target, marks.values["loss"] = target, example_loss(network, features, target)
    marks.active = [edge]
    return draw_network(network, features, marks)


def _wrong_shape(gradient: Any, network: Network) -> Complaint | None:
    shape = "a dictionary that has a dictionary of slopes for each neuron"
    if not isinstance(gradient, dict):
        return Complaint(f"{{call}} returned {describe_type(gradient)}. It should return {shape}.")
    for name, slopes in gradient.items():
        if name not in network:
            return Complaint(
                f"The gradient from {{call}} has the key `{short_repr(name, 30)}`, which is not "
                f"the name of a neuron. It should be {shape}."
            )
        if not isinstance(slopes, dict):
            return Complaint(
                f"In the gradient from {{call}}, `{name}` has {describe_type(slopes)}. It should "
                "have a dictionary, with the slope of each of its weights."
            )
        for source in slopes:
            if source not in network[name]:
                return Complaint(
                    f"The gradient from {{call}} has a slope for `{short_repr(source, 30)}` in "
                    f"`{name}`, but `{name}` has no such weight."
                )
    return None


def _wrong_slope(got: Call, tolerance: float) -> Complaint | None:
    """Compare a gradient with the measured one."""
    network, features, target = got.arguments
    if complaint := _wrong_shape(got.value, network):
        return complaint
    measured = measured_gradient(network, features, target)
    if (edge := first_difference(got.value, measured, tolerance)) is None:
        return None
    name, source = edge
    slopes = got.value.get(name, {})
    yours = f"the slope {_written(slopes[source])}" if source in slopes else "no slope"
    message = (
        f"{{call}} gives {yours} for {_name(edge)}. Changing that weight by a small step shows "
        f"that its slope is {_written(round(measured[name][source], 3))}."
    )
    if name != "output":
        total = after_forward_pass(network, features).sums[name]
        message += (
            f" The slopes of the output neuron are right. `{name}` is "
            f"{'on' if total > 0 else 'off'} here: its sum is {_written(round(total, 3))}."
        )
    return Complaint(message, picture=_picture(network, features, target, edge))


def judge_numerical_gradient(got: Call) -> Complaint | None:
    """Accept any small step, and a weight that comes back with a rounding error."""
    network = got.arguments[0]
    if edge := first_difference(got.after[0], network, 1e-12):
        name, source = edge
        now = _written(got.after[0].get(name, {}).get(source))
        return Complaint(
            f"After {{call}}, {_name(edge)} is {now}. It was {network[name][source]} before, and "
            "should be the same afterwards."
        )
    return _wrong_slope(got, ONE_SIDED_ERROR)


def judge_backpropagate(got: Call) -> Complaint | Finding | None:
    """Compare with the measured gradient, and refuse an answer that is too slow to train with."""
    if complaint := _wrong_slope(got, 100 * ROUNDING):
        if _wrong_slope(got, ONE_SIDED_ERROR):
            return complaint
        return Complaint(
            "{call} gives slopes that are nearly right, but not exact. The chain rule gives exact "
            "slopes. It needs no small step, and no rounding."
        )
    advice = "Run the forward pass once, before any loop, and find each slope by multiplying."
    if got.steps > MAX_STEPS:
        return Complaint(
            f"{{call}} gives the right slopes, but it runs more than {MAX_STEPS:,} lines of code, "
            f"so training would take minutes. {advice}"
        )
    if got.steps > SLOW_STEPS:
        return Finding(f"It is right, but training with it will be slow. {advice}", "the long way")
    return None


def make_network_judge(model: Callable[..., object]) -> Judge:
    """Return a judge that expects the first argument to change as `model` changes it."""

    def judge(got: Call) -> Complaint | None:
        network, *others = got.arguments
        expected = deepcopy(network)
        model(expected, *others)
        if (edge := first_difference(got.after[0], expected, 1e-9)) is None:
            return None
        if not _wrong_shape(got.value, network) and not first_difference(got.value, expected):
            return Complaint(
                "{call} returned the right weights in a new dictionary. It should change the "
                "`network` that it was given.",
                "changes a copy",
            )
        name, source = edge
        now = _written(got.after[0].get(name, {}).get(source))
        old, new = network[name][source], expected[name][source]
        should = "not change" if new == old else f"now be {_written(new)}"
        return Complaint(
            f"After {{call}}, {_name(edge)} is {now}. It was {_written(old)}, and should {should}."
        )

    return judge
