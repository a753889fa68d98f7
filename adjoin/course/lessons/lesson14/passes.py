"""The frames of a forward pass and of a backward pass through a small network."""

from collections.abc import Iterator
from copy import deepcopy

from adjoin.course.lessons.lesson14.drawing import (
    Edge,
    Marks,
    after_forward_pass,
    draw_network,
    format_number,
)
from adjoin.course.lessons.lesson14.training import Inputs, Network, example_loss
from adjoin.widgets.stepper import Frame


def _factor(value: float) -> str:
    return f"({format_number(value)})" if value < 0 else format_number(value)


def _product(first: float, second: float) -> str:
    return f"{format_number(first)} × {_factor(second)} = {format_number(first * second)}"


def forward_frames(network: Network, features: Inputs) -> Iterator[Frame]:
    """Yield a frame for each product, each ReLU and the output."""
    done, marks = after_forward_pass(network, features), Marks()

    def frame(sentence: str, *active: str | Edge) -> Frame:
        marks.active = active
        return Frame(draw_network(network, features, marks), sentence)

    yield frame(
        "The features go in at the left. Each line is a weight, and belongs to the neuron at its "
        "right end. Each neuron also has a bias."
    )
    for name in done.values:
        weights = network[name]
        inputs: Inputs = features
        if name == "output":
            inputs = {hidden: done.values[hidden] for hidden in done.sums}
        total = marks.sums[name] = weights["bias"]
        sentence = f"The sum of `{name}` starts with its bias, {format_number(total)}."
        yield frame(sentence, name, (name, "bias"))
        for source, amount in inputs.items():
            total = marks.sums[name] = total + weights[source] * amount
            yield frame(
                f"Add the weight from `{source}` times the value of `{source}`: "
                f"{_product(weights[source], amount)}. The sum is now {format_number(total)}.",
                name,
                (name, source),
            )
        marks.values[name] = done.values[name]
        if name == "output":
            result = "The output neuron has no ReLU, so that it can be negative. Its sum is the "
            result += f"network's estimate: {format_number(total)}."
        elif total > 0:
            result = f"The sum is above 0, so ReLU leaves it as it is. `{name}` is on, and its "
            result += f"value is {format_number(total)}."
        else:
            result = f"The sum is not above 0, so ReLU gives 0. `{name}` is off."
        yield frame(result, name)


def backward_frames(
    network: Network, features: Inputs, target: float, rate: float
) -> Iterator[Frame]:
    """Yield a frame for each slope, from the output backwards, and then one step of descent."""
    marks = after_forward_pass(network, features)
    output, loss = marks.values["output"], example_loss(network, features, target)
    marks.target, marks.values["loss"] = target, loss
    stepped = deepcopy(network)

    def frame(sentence: str, *active: str | Edge) -> Frame:
        marks.active = active
        return Frame(draw_network(network, features, marks), sentence)

    def weight_frames(name: str, slope: float, inputs: Inputs) -> Iterator[Frame]:
        for source, amount in {"bias": 1, **inputs}.items():
            marks.slopes[name, source] = slope * amount
            stepped[name][source] -= rate * slope * amount
            sentence = (
                f"The bias is simply added to the sum of `{name}`. So it has the same slope as "
                f"that sum: {format_number(slope)}."
                if source == "bias"
                else f"The weight from `{source}` is multiplied by {format_number(amount)}, the "
                f"value of `{source}`. So its slope is the slope of `{name}` times that value: "
                f"{_product(slope, amount)}."
            )
            yield frame(sentence, (name, source))

    yield frame(
        f"The forward pass gave {format_number(output)}, and the target is "
        f"{format_number(target)}. So the loss is {format_number(loss)}. Now we go from right to "
        "left, and find the slope of the loss for every weight.",
        "loss",
    )
    output_slope = marks.slopes["output"] = 2 * (output - target)
    yield frame(
        f"The slope for the output is 2 × (output − target): {_product(2, output - target)}. "
        "Every other slope will be this one, multiplied by something.",
        "output",
        "loss",
    )
    hidden = {name: marks.values[name] for name in marks.sums}
    yield from weight_frames("output", output_slope, hidden)
    for name, value in hidden.items():
        weight = network["output"][name]
        if value > 0:
            slope = marks.slopes[name] = output_slope * weight
            yield frame(
                f"`{name}` is on, so a change in its sum passes through ReLU. It is then "
                f"multiplied by {format_number(weight)} on its way to the output. So the slope "
                f"of `{name}` is {_product(output_slope, weight)}.",
                name,
                ("output", name),
            )
            yield from weight_frames(name, slope, features)
        else:
            edges = [(name, source) for source in network[name]]
            marks.slopes.update(dict.fromkeys([name, *edges], 0))
            yield frame(
                f"`{name}` is off. After a small change to any of its weights it is still off, "
                "and the loss is the same. So all its slopes are 0.",
                name,
                *edges,
            )
    after = after_forward_pass(stepped, features)
    after.target, after.values["loss"] = target, example_loss(stepped, features, target)
    after.active = ["loss"]
    yield Frame(
        draw_network(stepped, features, after),
        f"One step of gradient descent subtracts {rate} times its slope from each weight. With "
        f"these new weights the output is {format_number(after.values['output'])}, and the loss "
        f"has gone down from {format_number(loss)} to {format_number(after.values['loss'])}.",
    )
