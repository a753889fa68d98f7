import collections
import dataclasses
import functools

from adjoin.running.recording import record
from adjoin.running.source import listing


def total(numbers):
    sums = [0]
    for number in numbers:
        sums.append(sums[-1] + number)
    return sums[-1]


def test_a_recording_keeps_each_variable_as_it_was():
    steps = record(total, [1, 2])
    loops = [step for step in steps if step.text.startswith("for")]
    assert [step.variables["sums"] for step in loops] == [[0], [0, 1], [0, 1, 3]]
    assert steps[-1].value == 3
    assert listing(total).number(loops[0].line) == 3


def test_a_recording_follows_recursion_through_a_decorator():
    @functools.cache
    def down(number):
        return number and down(number - 1)

    calls = [step for step in record(down, 2) if step.event == "call"]
    assert [(step.depth, step.variables["number"]) for step in calls] == [(0, 2), (1, 1), (2, 0)]


def test_a_recording_keeps_the_steps_before_an_error():
    steps = record(total, [1, "two"])
    assert steps[-1].variables["number"] == "two"


def test_methods_that_python_wrote_are_not_steps():
    Pair = collections.namedtuple("Pair", "left right")
    Box = dataclasses.make_dataclass("Box", ["content"])

    def make():
        return Box(Pair(1, 2))

    assert {step.function for step in record(make)} == {"make"}
