import inspect

import pytest
from support.exercises import ALL

from adjoin.course import check
from adjoin.course.lessons.lesson14 import supplied
from adjoin.course.lessons.lesson14.drawing import after_forward_pass
from adjoin.course.lessons.lesson14.judges import measured_gradient


def checked(name, version):
    """Check an answer whose forward pass is the student's own code too, so that its steps count."""
    own = [
        supplied.neuron_sum,
        supplied.hidden_values,
        supplied.forward_pass,
        supplied.example_loss,
    ]
    source = "\n".join([*map(inspect.getsource, own), ALL[name].source_of(version)])
    return check(ALL[name].build(source), name)


@pytest.mark.parametrize("name", ["numerical_gradient", "backpropagate", "quick_step"])
def test_no_gradient_is_checked_near_the_corner_of_relu(name):
    for network, features, *_ in ALL[name].all_inputs:
        assert min(map(abs, after_forward_pass(network, features).sums.values())) > 0.005


def test_a_measured_gradient_is_the_one_found_on_paper():
    network = {"h1": {"bias": 0.5, "a": 1.5}, "output": {"bias": -1, "h1": 0.5}}
    gradient = measured_gradient(network, {"a": 3}, 0)
    assert gradient["output"] == pytest.approx({"bias": 3, "h1": 15})
    assert gradient["h1"] == pytest.approx({"bias": 1.5, "a": 4.5})


def test_the_first_wrong_slope_is_named_and_drawn():
    result = checked("backpropagate", {"(slope, features)": "(slope, dict.fromkeys(features, 1))"})
    assert "the slope 0.75 for the weight from `a` to `h1`" in result.message
    assert "its slope is 1.5" in result.message and "`h1` is on here" in result.message
    assert "The value of h1 is 4." in repr(result)


def test_a_slope_that_is_left_out_must_be_0():
    result = checked("backpropagate", {"value > 0": "False"})
    assert "no slope for the bias of `h1`" in result.message


@pytest.mark.parametrize(
    ("returned", "words"),
    [
        ("gradient['output']", "has the key `'bias'`"),
        ("dict.fromkeys(gradient, 1)", "`output` has a number"),
        ("gradient | {'h1': gradient['output']}", "`h1` has no such weight"),
        ("gradient | {'output': {'bias': float('nan')}}", "the slope nan"),
    ],
)
def test_a_gradient_of_the_wrong_shape_is_described(returned, words):
    assert words in checked("backpropagate", {"return gradient": f"return {returned}"}).message


def test_a_mistake_is_named_in_an_answer_that_lists_its_slopes_of_0():
    edits = {"2 * ": "", "value > 0": "True", '["output"][name]': '["output"][name] * (value > 0)'}
    assert checked("backpropagate", edits).mistake == "the 2 is left out"


@pytest.mark.slow
def test_backpropagation_may_not_measure_each_slope():
    source = """
def backpropagate(network, features, target):
    def loss(name, source, step):
        weights = network[name] | {source: network[name][source] + step}
        return example_loss(network | {name: weights}, features, target)

    return {
        name: {each: (loss(name, each, 1e-6) - loss(name, each, -1e-6)) / 2e-6 for each in weights}
        for name, weights in network.items()
    }
"""
    result = checked("backpropagate", source)
    assert result.status == "failed" and "gives the right slopes, but" in result.message


def test_a_forward_pass_for_each_neuron_passes_with_a_warning():
    result = checked("backpropagate", {"value > 0": "hidden_values(network, features)[name] > 0"})
    assert result and "will be slow" in repr(result)


def test_a_step_on_a_copy_is_named():
    edits = {
        "    for name": "    network = {n: dict(w) for n, w in network.items()}\n    for name",
        "rate * slope": "rate * slope\n    return network",
    }
    assert checked("gradient_step", edits).mistake == "changes a copy"


@pytest.mark.parametrize(
    ("name", "edits"),
    [
        ("neuron_sum", {"return total": "return round(total, 4)"}),
        ("hidden_values", {"max(": "round(max(", "features))": "features)), 4)"}),
        ("forward_pass", {"return ": "return round(", "features))": "features)), 4)"}),
        ("neuron_slopes", {"slope * amount": "round(slope * amount, 4)"}),
    ],
)
def test_an_answer_that_rounds_is_refused(name, edits):
    assert "should return" in checked(name, edits).message


def test_slopes_from_a_small_step_are_called_nearly_right():
    source = inspect.getsource(supplied.numerical_gradient)
    result = checked("backpropagate", source.replace("numerical_gradient", "backpropagate"))
    assert result.status == "failed" and "nearly right, but not exact" in result.message


def test_a_weight_of_a_neuron_that_is_off_should_not_change():
    result = checked("quick_step", {"value > 0": "value >= 0"})
    assert "the bias of `h2` is 0.2. It was 0.5, and should not change." in result.message
