import collections
import dataclasses
import functools
import sys

import pytest

from adjoin.tracing import Budget, Stopped, listing, record

ENDLESS = {
    "plain": "def f():\n while True:\n  pass",
    "one line": "def f():\n while True: pass",
    "bare except": "def f():\n while True:\n  try:\n   x = 1\n  except:\n   pass",
    "except on one line": "def f():\n while True:\n  try: x = 1\n  except: continue",
    "nested excepts": """
def f():
    while True:
        try:
            while True:
                try:
                    while True:
                        x = 1
                except:
                    continue
        except BaseException as error:
            kept = error
""",
    "finally": "def f():\n while True:\n  try:\n   x = 1\n  finally:\n   continue",
    "suppress": """
import contextlib
def f():
    while True:
        with contextlib.suppress(BaseException):
            while True:
                x = 1
""",
    "in a helper": """
def g():
    while True:
        x = 1
def f():
    while True:
        try:
            g()
        except:
            pass
""",
    "in a generator": "import itertools\ndef f():\n return sum(1 for _ in itertools.count())",
    "returns from the handler": "def f():\n try:\n  while True: x = 1\n except: return 1",
}


def without_source(text):
    names = {}
    exec(text, names)
    return names["f"]


@pytest.mark.parametrize("steps", range(100, 106))
@pytest.mark.parametrize("name", ENDLESS)
def test_an_endless_loop_is_stopped_on_whichever_line_the_budget_ends(name, steps):
    with pytest.raises(Stopped, match="steps"):
        Budget(steps).run(without_source(ENDLESS[name]))


def test_runaway_recursion_is_stopped_though_it_catches_everything():
    runaway = without_source("def f():\n while True:\n  try:\n   f()\n  except:\n   pass")
    with pytest.raises(Stopped, match="depth"):
        Budget(10**9).run(runaway)


def test_the_clock_ends_a_run_that_has_steps_to_spare():
    with pytest.raises(Stopped, match="steps"):
        Budget(10**12, seconds=0.01).run(without_source(ENDLESS["bare except"]))


def test_a_stop_from_a_callback_cannot_be_swallowed():
    budget = Budget(10**9)

    def ask():
        raise budget.stop("input")

    asks = without_source("def f(ask):\n while True:\n  try:\n   ask()\n  except:\n   pass")
    with pytest.raises(Stopped, match="input"):
        budget.run(asks, ask)


def total(numbers):
    sums = [0]
    for number in numbers:
        sums.append(sums[-1] + number)
    return sums[-1]


def test_a_budget_is_exact_and_puts_the_earlier_tracer_back():
    before = sys.gettrace()
    assert Budget(7).run(total, [1, 2]) == 3
    with pytest.raises(Stopped):
        Budget(6).run(total, [1, 2])
    assert sys.gettrace() is before


def test_a_recording_keeps_each_variable_as_it_was():
    recording = record(total, [1, 2])
    loops = [step for step in recording.steps if step.text.startswith("for")]
    assert [step.variables["sums"] for step in loops] == [[0], [0, 1], [0, 1, 3]]
    assert (recording.value, recording.steps[-1].value) == (3, 3)
    assert listing(total).number(loops[0].line) == 3


def test_a_recording_follows_recursion_through_a_decorator():
    @functools.cache
    def down(number):
        return number and down(number - 1)

    calls = [step for step in record(down, 2).steps if step.event == "call"]
    assert [(step.depth, step.variables["number"]) for step in calls] == [(0, 2), (1, 1), (2, 0)]


def test_a_recording_keeps_the_steps_before_an_error():
    recording = record(total, [1, "two"])
    assert isinstance(recording.error, TypeError)
    assert recording.steps[-1].variables["number"] == "two"


def test_methods_that_python_wrote_are_not_steps():
    Pair = collections.namedtuple("Pair", "left right")
    Box = dataclasses.make_dataclass("Box", ["content"])

    def make():
        return Box(Pair(1, 2))

    assert {step.function for step in record(make).steps} == {"make"}


@pytest.mark.parametrize("source", ENDLESS.values(), ids=ENDLESS)
def test_a_stopped_loop_leaves_no_exception_behind_to_head_later_tracebacks(source):
    names = {}
    exec(source, names)
    for steps in range(20, 26):
        with pytest.raises(Stopped):
            Budget(steps).run(names["f"])
        assert sys.exception() is None
