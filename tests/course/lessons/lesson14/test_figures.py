import inspect
from copy import deepcopy
from itertools import product

import pytest
from support.exercises import QUESTIONS
from support.lessons import CELLS

from adjoin.course import figure
from adjoin.course.lessons.lesson14 import samples, supplied
from adjoin.course.lessons.lesson14.supplied import (
    board_inputs,
    forward_pass,
    known_value,
    neuron_sum,
    new_network,
    numerical_gradient,
    symmetry_class,
    train_epoch,
)

EXAMPLES = [(board_inputs(board), known_value(board)) for board in samples.FOUR_BOARDS]
TEXT = "\n".join(cell.source for cell in CELLS["14_neural_network"])


def trained(train=train_epoch, **options):
    start, result = new_network(8, seed=1), {}
    options = {"epochs": 3, "result": result} | options
    card = figure("network_training", train, start, EXAMPLES, EXAMPLES, **options)
    assert start == new_network(8, seed=1)
    return repr(card), options["result"]


def test_the_code_behind_figures_and_checks_is_the_code_in_the_notebook():
    names = "example_loss board_inputs known_value unfinished_boards symmetry_class split_examples"
    for name in [*names.split(), "new_network", "train_epoch"]:
        assert inspect.getsource(getattr(supplied, name)).rstrip() in TEXT
    cell = next(each for each in CELLS["14_neural_network"] if each.source.startswith("tiny ="))
    exec(cell.source, variables := {})
    assert variables["tiny"] == samples.TINY


def test_no_weighted_sum_fits_the_four_boards_and_the_small_network_does():
    assert [target for _, target in EXAMPLES] == [1, 0, 0, 1]
    assert symmetry_class(samples.FOUR_BOARDS[0]) == symmetry_class(samples.FOUR_BOARDS[3])
    for seed in range(5):
        a, b, c, d = (neuron_sum(new_network(1, seed)["h1"], each) for each, _ in EXAMPLES)
        assert d == pytest.approx(b + c - a)
    assert QUESTIONS["sum_of_the_fourth_board"].answer == str(0 + 0 - 1)
    sentences = [frame.sentence for frame in figure("four_boards_network").frames]
    for sentence, (_, value) in zip(sentences, EXAMPLES, strict=True):
        assert sentence.endswith(f"the output is {value}. The true value is {value}.")


def test_the_question_counts_the_weights_of_the_network_that_is_trained():
    assert "new_network(32, seed=1)" in TEXT
    weights = sum(map(len, new_network(32, seed=1).values()))
    assert QUESTIONS["weights_in_the_network"].answer == weights


def test_the_forward_pass_shows_no_value_before_it_is_computed():
    frames = figure("forward_pass_steps").frames
    assert "The value of" not in frames[0].get_picture().text
    assert "The value of output" not in frames[-2].get_picture().text
    assert frames[-1].sentence.endswith(f"{forward_pass(samples.TINY, samples.TINY_FEATURES)}.")
    assert [frame.sentence[-12:] for frame in frames if "ReLU gives" in frame.sentence] == [
        "`h2` is off."
    ]


def test_the_backward_pass_draws_the_measured_slopes_and_lowers_the_loss():
    *_, slopes, step = figure("backward_pass_steps").frames
    example = deepcopy(samples.TINY), samples.TINY_FEATURES, samples.TINY_TARGET
    gradient = numerical_gradient(*example)
    for name, source in product(["h1", "output"], ["bias", "a", "b", "h1", "h2"]):
        if source in gradient[name]:
            label = f">slope {round(gradient[name][source], 2):g}<".replace("-", "−")
            assert label in slopes.get_picture().svg
    assert "gone down from 2.25 to 0." in step.sentence


def test_training_again_gives_the_same_network_and_no_other_run_changes_it():
    text, network = trained()
    assert "after 3 of 3 epochs" in text and network != new_network(8, seed=1)
    assert trained() == (text, network)
    before = deepcopy(network)
    assert "The training stopped" in trained(lambda *_: 1 / 0, result=network)[0]
    assert network == before
    assert TEXT.count("result=network)") == 1


def unwritten(network): ...


def waiting(network, examples, rate):
    unwritten(network)


def test_unwritten_answers_get_a_recorded_run_that_says_whose_it_is():
    network = {}
    arguments = waiting, new_network(32, seed=1), EXAMPLES * 50, EXAMPLES
    text = repr(figure("network_training", *arguments, epochs=200, result=network))
    assert "Not your network yet" in text and "network, test set       0.59" in text
    assert "Not your network yet" in repr(figure("learnt_neurons", network))
    assert "It cannot learn yet" in trained(waiting)[0]


def endless(network, examples, rate):
    while True:
        pass


def fails_later(network, examples, rate):
    return rate > 0.03 or network["h99"]


@pytest.mark.parametrize(
    ("train", "options", "cause"),
    [
        (lambda network, examples, rate: network["h99"], {}, "KeyError"),
        (lambda network, examples, rate: input(), {}, "input()"),
        (fails_later, {}, "KeyError"),
        (train_epoch, {"rate": 50}, "try a `rate` that is smaller than 50."),
        (train_epoch, {"rate": 1e200}, "very large"),
        pytest.param(endless, {}, "Your code", marks=pytest.mark.slow),
    ],
)
def test_training_that_goes_wrong_ends_in_a_message_and_gives_no_network(train, options, cause):
    text, network = trained(train, **options)
    assert "The training stopped" in text and cause in text and not network


def test_a_forgotten_print_shows_nothing(capsys):
    assert "after 3 of 3" in trained(lambda *arguments: print(arguments))[0]
    assert not capsys.readouterr().out


def test_training_needs_epochs_and_examples():
    with pytest.raises(ValueError, match="epochs must be"):
        trained(epochs=0)
    with pytest.raises(ValueError, match="at least one example"):
        figure("network_training", train_epoch, new_network(1, seed=1), EXAMPLES, [])


def test_a_network_with_few_neurons_shows_them_all():
    assert repr(figure("learnt_neurons", new_network(3, seed=1))).count("bias") == 3
