"""Lesson 14's questions, solved from their text. Slopes are measured, without the chain rule."""

import re
from fractions import Fraction

from support.arithmetic import check_remarks, checked_results, exact, numbers_in
from support.exercises import GENERATORS
from support.reading import over_seeds

HIDDEN = ("h1", "h2")


def read_network(picture):
    """Return the inputs, and a dictionary of each weight by its neuron and its source."""
    first, *lines = picture.text.splitlines()
    weights = {
        (line.split()[3], source): exact(weight)
        for line in lines[:3]
        for source, weight in re.findall(r"(\w+): (−?\d)", line)
    }
    return dict(zip("ab", numbers_in(first), strict=True)), weights


def relu(total):
    return total if total > 0 else 0


def run(inputs, weights, activation=relu):
    """Return the sums of h1 and h2, and the output."""
    sums = [
        weights[name, "bias"] + weights[name, "a"] * inputs["a"] + weights[name, "b"] * inputs["b"]
        for name in HIDDEN
    ]
    products = weights["output", "h1"] * activation(sums[0])
    products += weights["output", "h2"] * activation(sums[1])
    return *sums, weights["output", "bias"] + products


def measured_slope(inputs, weights, key, target):
    """A step to each side gives the exact slope, since the loss is a parabola near the weight."""
    step = Fraction(1, 1000)
    below, above = (
        (run(inputs, weights | {key: weights[key] + change})[2] - target) ** 2
        for change in (-step, step)
    )
    return (above - below) / (2 * step)


@over_seeds
def test_the_output_of_a_network(seeds):
    for question in map(GENERATORS["the_output_of_a_network"], seeds):
        inputs, weights = read_network(question.picture)
        *sums, output = run(inputs, weights)
        assert question.answer == output and "value" not in question.picture.text
        assert numbers_in(question.prompt)[-2:] == list(inputs.values())
        (low, off), (high, on) = sorted(zip(sums, HIDDEN, strict=True))
        assert low < 0 < high
        no_biases = {key: 0 if key[1] == "bias" else weight for key, weight in weights.items()}
        off_sum = f"The sum of `{off}` is −{-low}"
        check_remarks(
            question,
            {
                f"leaves out ReLU. {off_sum},": run(inputs, weights, lambda total: total)[2],
                f"{off_sum}. ReLU turns": run(inputs, weights, abs)[2],
                "bias of the output": run(inputs, weights | {("output", "bias"): 0})[2],
                "every bias": run(inputs, no_biases)[2],
                "on the output too": relu(output),
                f"the value of `{on}`": high,
            },
        )
        assert checked_results(question.why) == [*sums, output]
        assert f"= {high}. It is on, and its value is {high}." in question.why
        assert f"= −{-low}. It is off, and its value is 0." in question.why
        assert numbers_in(question.working.text)[-3:] == [*map(relu, sums), output]


@over_seeds
def test_a_slope_by_measuring(seeds):
    for question in map(GENERATORS["a_slope_by_measuring"], seeds):
        weight, loss, new_weight, new_loss = numbers_in(question.prompt)
        step = new_weight - weight
        fitting = [slope for slope in range(-99, 100) if loss + slope * step == new_loss]
        assert fitting == [question.answer] and 0 < weight < new_weight and new_loss > 0
        result, way = ("larger", "down") if new_loss > loss else ("smaller", "up")
        check_remarks(
            question,
            {
                f"the loss got {result}": (loss - new_loss) / step,
                "ten times": (new_loss - loss) / (step / 10),
                "uses the new loss": new_loss / step,
            },
        )
        assert checked_results(question.why) == [new_loss - loss, question.answer]
        assert f"a {result} loss" in question.why and question.why.endswith(f" {way}.")
        table = numbers_in(question.worked_illustrations[0].content)
        assert table == [weight, new_weight, step, loss, new_loss, new_loss - loss]


@over_seeds
def test_a_slope_by_backpropagation(seeds):
    for question in map(GENERATORS["a_slope_by_backpropagation"], seeds):
        inputs, weights = read_network(question.picture)
        *sums, output = run(inputs, weights)
        assert numbers_in(question.picture.text)[-3:] == [*map(relu, sums), output]
        assert "slope" not in question.picture.svg
        target = numbers_in(question.prompt.split("the target is")[1])[0]
        source, name = re.search(r"from `(\w)` to `(\w+)`", question.prompt).groups()
        at_output, at_sum, slope = (
            measured_slope(inputs, weights, key, target)
            for key in [("output", "bias"), (name, "bias"), (name, source)]
        )
        value, onward = sums[HIDDEN.index(name)], weights["output", name]
        assert question.answer == slope and value > 0
        mistakes = {
            "Only the sign": -slope,
            "half of the slope": slope / 2,
            f"for the sum of `{name}`": at_sum,
            "leaves out the weight": slope / onward,
            "slope for the output": at_output,
            "by the weight itself": at_sum * weights[name, source],
            "multiplies by the value": slope * value,
            "in place of its weight": slope / onward * value,
            f"`{name}` is on": 0,
        }
        check_remarks(question, mistakes)
        assert slope not in mistakes.values()
        assert checked_results(question.why) == [at_output, at_sum, slope]
        drawn = numbers_in(" ".join(re.findall(r">(slope [^<]*)<", question.working.svg)))
        assert sorted(drawn) == sorted([at_output, at_sum, slope])
        assert numbers_in(question.working.text)[-3:] == [at_output, at_sum, slope]


@over_seeds
def test_the_picture_for_a_slope_does_not_answer_the_forward_pass_of_the_same_seed(seeds):
    for seed in seeds:
        forward = GENERATORS["the_output_of_a_network"](seed)
        backward = GENERATORS["a_slope_by_backpropagation"](seed)
        assert read_network(forward.picture) != read_network(backward.picture)
