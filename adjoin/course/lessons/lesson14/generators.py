"""Lesson 14's question generators: a forward pass, and a slope found in each of the two ways."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from adjoin.course.lessons.generating import bracketed, text_table, written, wrong_replies
from adjoin.course.lessons.lesson14 import supplied
from adjoin.course.lessons.lesson14.drawing import after_forward_pass, draw_network
from adjoin.course.lessons.lesson14.training import Inputs, Network, Weights, neuron_sum
from adjoin.course.questions import Number, Question

backpropagate: Callable[[Network, Inputs, float], Network] = supplied.backpropagate

SOURCES, HIDDEN = ("a", "b"), ("h1", "h2")
#: Without 0 and 1, every factor changes a product, so no step can be left out unnoticed.
FACTORS = (-3, -2, 2, 3)
SMALL_NUMBERS = (-3, -2, -1, 1, 2, 3)
RULES = (
    "Each line in this network is a weight, and belongs to the neuron at its right end. A neuron's "
    "sum is its bias, plus each of its inputs times that input's weight. A hidden neuron's value "
    "is ReLU of its sum: 0 if the sum is negative, and otherwise the sum. The output neuron's "
    "value is its sum."
)


def random_network(rng: Random) -> tuple[Network, Inputs, str, str]:
    """Return a network of whole numbers, its inputs, and the hidden neurons that are on and off.

    No weight equals its input, so a student who confuses the two gets another answer.
    """
    features = dict(zip(SOURCES, rng.sample(FACTORS, 2), strict=True))

    def neuron(lowest_sum: int, highest_sum: int) -> Weights:
        while True:
            weights: Weights = {each: rng.choice(SMALL_NUMBERS) for each in ("bias", *SOURCES)}
            is_distinct = all(weights[each] != features[each] for each in SOURCES)
            if is_distinct and lowest_sum <= neuron_sum(weights, features) <= highest_sum:
                return weights

    on, off = rng.sample(HIDDEN, 2)
    network = {name: neuron(4, 8) if name == on else neuron(-7, -1) for name in HIDDEN}
    network["output"] = {"bias": rng.choice(SMALL_NUMBERS)}
    network["output"].update(zip(HIDDEN, rng.sample(FACTORS, 2), strict=True))
    return network, features, on, off


def worked_sum(weights: Weights, inputs: Inputs) -> str:
    """Write a neuron's sum with all its products.

    >>> worked_sum({"bias": -1, "a": 2, "b": -3}, {"a": -2, "b": 1})
    '−1 + 2 × (−2) + (−3) × 1 = −8'
    """
    products = (f"{bracketed(weights[each])} × {bracketed(inputs[each])}" for each in inputs)
    total = written(neuron_sum(weights, inputs))
    return f"{written(weights['bias'])} + {' + '.join(products)} = {total}"


@Question.generator
def the_output_of_a_network(seed: int) -> Question:
    """Ask for the forward pass of a network in which one of two hidden neurons is off."""
    network, features, on, off = random_network(Random(seed))
    marks, output = after_forward_pass(network, features), network["output"]
    values = {name: marks.values[name] for name in HIDDEN}
    answer = int(marks.values["output"])
    unbiased = {name: weights | {"bias": 0} for name, weights in network.items()}
    off_sum = f"The sum of `{off}` is {written(marks.sums[off])}"
    mistakes = [
        (neuron_sum(output, marks.sums), f"That leaves out ReLU. {off_sum}, so its value is 0."),
        (answer - output["bias"], "That leaves out the bias of the output neuron."),
        (max(0, answer), "That uses ReLU on the output too. The output can be negative."),
        (
            neuron_sum(output, values | {off: -marks.sums[off]}),
            f"{off_sum}. ReLU turns that into 0, and not into a positive number.",
        ),
        (after_forward_pass(unbiased, features).values["output"], "That leaves out every bias."),
        (
            values[on],
            f"That is the value of `{on}`. The output neuron has its own weights and bias.",
        ),
    ]
    steps = [
        f"The sum of `{name}` is {worked_sum(network[name], features)}. It is "
        f"{'on' if name == on else 'off'}, and its value is {written(values[name])}."
        for name in HIDDEN
    ]
    return Number(
        prompt=f"{RULES}\n\nThe inputs are `a` = {written(features['a'])} and `b` = "
        f"{written(features['b'])}. What is the network's output?",
        picture=draw_network(network, features),
        answer=answer,
        wrong=wrong_replies(answer, *((int(reply), remark) for reply, remark in mistakes)),
        why="\n\n".join([*steps, f"The output is {worked_sum(output, values)}."]),
        working=draw_network(network, features, marks),
    )


@Question.generator
def a_slope_by_measuring(seed: int) -> Question:
    """Ask for one slope of a numerical gradient, from the loss before and after a small step."""
    rng = Random(seed)
    step, answer = rng.choice((0.01, 0.001)), rng.choice((-1, 1)) * rng.randint(2, 15)
    weight, before = rng.randint(1, 7) / 4, rng.randint(200, 900) / 100
    change = answer * step
    after = before + change
    result = "larger" if answer > 0 else "smaller"
    return Number(
        prompt=f"One weight of a network is {written(weight)}, and the loss is {written(before)}. "
        f"You change only that weight, to {written(weight + step)}, and the loss becomes "
        f"{written(after)}.\n\nThe slope is the change in the loss divided by the change in "
        "the weight. What slope do these measurements give?",
        answer=answer,
        wrong=wrong_replies(
            answer,
            (-answer, f"Only the sign is wrong. The weight got larger, and the loss got {result}."),
            (10 * answer, f"That is ten times the slope. The weight changed by {step}."),
            (round(after / step), "That uses the new loss, and not the change in the loss."),
        ),
        why=f"The weight changed by {step}, and the loss changed by {written(after)} − "
        f"{written(before)} = {written(change)}. So the slope is {written(change)} / {step} = "
        f"{written(answer)}. A larger weight gives a {result} loss, so gradient descent would move "
        f"this weight {'down' if answer > 0 else 'up'}.",
        working={
            "The two measurements": text_table(
                ("", "before", "after", "change"),
                ("weight", *map(written, (weight, weight + step, step))),
                ("loss", *map(written, (before, after, change))),
            )
        },
    )


@Question.generator
def a_slope_by_backpropagation(seed: int) -> Question:
    """Ask for the slope of the loss for one weight of a hidden neuron, after a forward pass."""
    # With the seed alone, the picture would show the answer to `the_output_of_a_network`.
    rng = Random(f"backwards {seed}")
    network, features, name, _ = random_network(rng)
    marks, source = after_forward_pass(network, features), rng.choice(SOURCES)
    marks.active = [(name, source)]
    output, value = marks.values["output"], marks.values[name]
    target = output + rng.choice((-4, -3, -2, 2, 3, 4))
    gradient = backpropagate(network, features, target)
    # The slope for a neuron's bias is also the slope for its sum.
    output_slope, hidden_slope = gradient["output"]["bias"], gradient[name]["bias"]
    answer, amount, onward = int(gradient[name][source]), features[source], network["output"][name]
    mistakes = [
        (-answer, "Only the sign is wrong. Using target − output for the first slope does that."),
        (answer / 2, "That is half of the slope, so a factor of 2 in the chain is missing."),
        (
            hidden_slope,
            f"That is the slope for the sum of `{name}`. Multiply it by `{source}` too.",
        ),
        (output_slope * amount, f"That leaves out the weight from `{name}` to the output."),
        (
            output_slope,
            "That is the slope for the output, which is only the first part of the chain.",
        ),
        (
            hidden_slope * network[name][source],
            f"That multiplies by the weight itself. The last factor is its input, `{source}`.",
        ),
        (
            answer * value,
            f"That multiplies by the value of `{name}` too. The slope of ReLU is 1 here.",
        ),
        (
            output_slope * value * amount,
            f"That uses the value of `{name}` in place of its weight to the output.",
        ),
        (0, f"A weight of a neuron that is off has the slope 0, but `{name}` is on."),
    ]
    chain = replace(
        marks,
        slopes={"output": output_slope, name: hidden_slope, (name, source): answer},
        active=["output", ("output", name), name, (name, source)],
    )
    return Number(
        prompt=f"{RULES}\n\nThe loss is (output − target) × (output − target).\n\n"
        "So its slope for the output is 2 × (output − target).\n\n"
        f"The picture shows the values after a forward pass, and the target is {written(target)}. "
        f"What is the slope of the loss for the weight from `{source}` to `{name}`?",
        picture=draw_network(network, features, marks),
        answer=answer,
        wrong=wrong_replies(answer, *((int(reply), remark) for reply, remark in mistakes)),
        why="Go backwards from the loss, and multiply the slopes along the chain.\n\nThe slope for "
        f"the output is 2 × ({written(output)} − {bracketed(target)}) = {written(output_slope)}."
        f"\n\n`{name}` is on, so the slope of ReLU is 1. The weight from `{name}` to the output is "
        f"{written(onward)}. So the slope for the sum of `{name}` is {written(output_slope)} × "
        f"{bracketed(onward)} × 1 = {written(hidden_slope)}.\n\nIn that sum, the weight from "
        f"`{source}` is multiplied by the input {written(amount)}. So its slope is "
        f"{written(hidden_slope)} × {bracketed(amount)} = {written(answer)}.",
        working=draw_network(network, features, chain),
    )
