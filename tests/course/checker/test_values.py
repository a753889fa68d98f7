"""`check` and `trace` never raise, whatever an answer returns, stores, prints or raises."""

from functools import partial
from random import Random

import pytest
from hypothesis import Phase, given, seed, settings
from hypothesis import strategies as st
from support.cells import cell
from support.exercises import ALL, by_lesson

from adjoin.course import check, trace

PREAMBLE = """
import collections, decimal, fractions, itertools, numpy
def fail(*_): raise ValueError("No.")
def hang(*_):
    while True: pass
def odd(base=object, *start, **methods):
    return type("Odd", (base,), {"__hash__": lambda _: 1, **methods})(*start)
def cycle():
    ring = []
    ring.append(ring)
    return ring
def nest():
    inner = []
    for _ in range(2000): inner = [inner]
    return inner
"""
ODD_VALUES = [
    "numpy.zeros((2, 3))",
    "numpy.full((6, 7), ' ')",
    "numpy.array([1, 2])",
    "numpy.array([])",
    "numpy.array([odd(__repr__=fail)])",
    "numpy.float64('nan')",
    "(n for n in range(3))",
    "(fail() for n in range(3))",
    "itertools.count()",
    "range(10**15)",
    "odd(__eq__=fail)",
    "odd(__eq__=hang)",
    "odd(__eq__=lambda *_: True)",
    "odd(__repr__=fail)",
    "odd(__repr__=hang)",
    "odd(__repr__=lambda _: exit())",
    "odd(__bool__=fail)",
    "odd(__getattr__=fail)",
    "odd(__getattribute__=fail)",
    "odd(list, [1], __iter__=fail)",
    "odd(list, [1], __len__=fail)",
    "odd(tuple, (1, 2), __getitem__=fail)",
    "odd(int, 3, __sub__=fail, __lt__=fail, __gt__=fail)",
    "odd(str, 'xo', splitlines=fail)",
    "odd(dict, keys=fail)",
    "collections.deque([numpy.ones(2)])",
    "collections.defaultdict(fail)",
    "decimal.Decimal('sNaN')",
    "fractions.Fraction(1, 3)",
    "cycle()",
    "nest()",
    "10**5000",
    "float('nan')",
    "-float('inf')",
    "2j",
    "'\\ud800\\0'",
    "'`x' * 10**5",
    "b'x'",
    "[[]]",
    "[['x'], ['o', 'x']]",
    "[['<']]",
    "{1: 2, 'a': 3}",
    "fail",
    "type",
]
CONTAINERS = ["{}", "{}", "[{}]", "[[{}]]", "({}, 1)", "[({}, 1, 'x')]", "{{'visits': {}}}"]
USES = [
    "return made",
    "return made",
    "kept = made",
    "raise ValueError(made)",
    "print('x')\n    return made",
    "for each in arguments:\n        if isinstance(each, list): each[:1] = [made]"
    "\n        if isinstance(each, dict): each['visits'] = made",
    "for each in arguments:\n        if isinstance(each, list): each[0][0] = made\n    return True",
]

answers = st.builds(
    lambda value, container, use: (
        f"def f(*arguments):\n    made = {container.format(value)}\n    {use}"
    ),
    *map(st.sampled_from, (ODD_VALUES, CONTAINERS, USES)),
)


def check_and_trace(exercise, source):
    answer = cell(PREAMBLE + source.replace("def f(", f"def {exercise.name}("))
    result = check(answer)
    assert result.status == "failed"
    assert result.html.encode("utf-8") and repr(result).encode("utf-8")
    if not exercise.requirements:
        stepper = trace(answer)
        stepper.skip()
        assert stepper.frame.sentence.encode("utf-8")
    return result


@seed(1)
@settings(max_examples=6, deadline=None, phases=[Phase.generate])
@given(st.sampled_from(["count_cells", "create_board", "parse_move"]), answers)
def test_an_odd_value_gets_a_verdict(name, source):
    check_and_trace(ALL[name], source)


@pytest.mark.slow
@pytest.mark.parametrize("exercise", ALL.values(), ids=by_lesson)
def test_no_exercise_crashes_on_odd_values(exercise):
    @seed(exercise.name)
    @settings(max_examples=3, deadline=None, phases=[Phase.generate])
    @given(answers)
    def holds(source):
        check_and_trace(exercise, source)

    holds()


@pytest.mark.slow
@pytest.mark.parametrize("value", ODD_VALUES)
def test_each_odd_value_can_be_returned_and_searched_for_suspects(value):
    source = f"def f(*arguments):\n    return {value}"
    assert check_and_trace(ALL["proven_range"], source).where_to_look().html


def test_one_of_numpys_numbers_is_a_number():
    assert check(cell("import numpy\ndef count_cells(a, b):\n    return numpy.int64(a) * b"))


def with_part_replaced(value, odd, rng):
    """The value with one part of it, at some depth, replaced."""
    if type(value) not in (list, tuple, dict) or not value or rng.random() < 0.2:
        return odd
    if isinstance(value, dict):
        key = rng.choice([*value])
        return value | {key: with_part_replaced(value[key], odd, rng)}
    place = rng.randrange(len(value))
    return type(value)(
        [*value[:place], with_part_replaced(value[place], odd, rng), *value[place + 1 :]]
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    "exercise", [each for each in ALL.values() if not each.requirements], ids=by_lesson
)
def test_a_result_that_is_right_except_for_one_part_can_be_described(exercise):
    rng = Random(exercise.name)
    parts = [None, -7, 0.5, True, "", "ab", (), (1,), ((1, 2),), [], [[]], ["x"], {}, {1}, object()]
    for odd in rng.sample(parts, 3):
        answer = cell(f"def {exercise.name}(*arguments):\n    return corrupt(model(*arguments))")
        corrupt = partial(with_part_replaced, odd=odd, rng=rng)
        answer.__globals__.update(corrupt=corrupt, model=exercise.reference)
        result = check(answer)
        assert result.html and "{call}" not in repr(result)
