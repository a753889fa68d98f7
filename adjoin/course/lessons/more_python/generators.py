"""The question generators of "More Python". Each needs only Python, and no earlier lesson."""

from collections.abc import Callable
from random import Random

from adjoin.course.lessons.generating import text_table, written_sum, wrong_replies
from adjoin.course.lessons.more_python.drawings import (
    TreeCall,
    draw_call_tree,
    draw_comprehension,
    draw_keys,
)
from adjoin.course.questions import Number, Question
from adjoin.words import join_words

PROMPT = "What does this code print?"


def _as_code(value: object) -> str:
    """Write a list or a dictionary with double quotes, as the lessons do."""
    return str(value).replace("'", '"')


@Question.generator
def what_a_dictionary_holds(seed: int) -> Question:
    """Ask for the sum of a dictionary's values, after changes to old keys and a new one."""
    rng = Random(seed)
    replaced, found, missing = rng.sample(["x", "o", "tie"], 3)
    old, kept, new, unused, default = rng.sample(range(1, 10), 5)
    more = rng.randint(1, 3)
    wins = dict(rng.sample([(replaced, old), (found, kept)], 2))
    changes = [
        (replaced, f"{new}", new),
        (found, f'wins.get("{found}", {unused}) + {more}', wins.get(found, unused) + more),
        (missing, f'wins.get("{missing}", {default}) + {more}', wins.get(missing, default) + more),
    ]
    lines, states = [f"wins = {_as_code(wins)}"], [_as_code(wins)]
    for key, expression, value in rng.sample(changes, 3):
        wins[key] = value
        lines.append(f'wins["{key}"] = {expression}')
        states.append(_as_code(wins))
    answer = sum(wins.values())
    return Number(
        prompt=PROMPT,
        code="\n".join([*lines, "print(sum(wins.values()))"]),
        answer=answer,
        wrong=wrong_replies(
            answer,
            (
                answer + old,
                f'That keeps the old {old} of `"{replaced}"` too. A key has only one value.',
            ),
            (
                answer - kept + unused,
                f'That uses the second argument, {unused}. `"{found}"` is a key, so `get` gives '
                f"its value, {kept}.",
            ),
            (
                answer - default,
                f'That starts `"{missing}"` at 0. It is not a key yet, so `get` gives {default}.',
            ),
            (
                answer - wins[missing],
                f'That leaves out `"{missing}"`. Setting a key that is missing adds that key.',
            ),
        ),
        why=f'`"{replaced}"` is a key already, so {new} replaces its old value. `"{found}"` is a '
        f"key too, so `get` gives {kept}, and the new value is {written_sum([kept, more])}. "
        f'`"{missing}"` is not a key yet, so `get` gives its second argument, and the key is added '
        f"with the value {written_sum([default, more])}. The sum of the values is "
        f"{written_sum(wins.values())}.",
        working={
            "The dictionary after each line": text_table(
                ["line", "wins"], *enumerate(states, start=1)
            )
        },
    )


@Question.generator
def the_sum_of_a_comprehension(seed: int) -> Question:
    """Ask for the sum of a comprehension that has a test."""
    rng = Random(seed)
    piece, other = rng.sample("xo", 2)
    cells, number = rng.sample(piece * 3 + other * 2 + " ", 6), rng.randint(2, 5)
    expressions: dict[str, Callable[[int], int]] = {
        f"column + {number}": lambda column: column + number,
        f"column * {number}": lambda column: column * number,
        f"{number + 5} - column": lambda column: number + 5 - column,
    }
    expression, value_of = rng.choice(list(expressions.items()))
    parts = {
        "what to keep": expression,
        "for each item": f"for column in range({len(cells)})",
        "if it passes this test": f'if cells[column] == "{piece}"',
    }
    tests = [content == piece for content in cells]
    passed = [column for column, passes in enumerate(tests) if passes]
    made = [value_of(column) for column in passed]
    answer, unfiltered = sum(made), sum(map(value_of, range(len(cells))))
    return Number(
        prompt=PROMPT,
        code=f"cells = {_as_code(cells)}\n"
        f"numbers = [{' '.join(parts.values())}]\n"
        "print(sum(numbers))",
        answer=answer,
        wrong=wrong_replies(
            answer,
            (
                sum(value_of(column + 1) for column in passed),
                "That counts the columns from 1. Indexes count from 0.",
            ),
            (unfiltered, "That uses all six columns, but the `if` keeps only three."),
            (sum(passed), f"That adds up the columns that pass. The list gets `{expression}`."),
            (
                unfiltered - answer,
                "That uses the columns that fail the test, not those that pass.",
            ),
            (len(made), "That is the length of the list. `sum` adds up its items."),
        ),
        why=f"The test is true when `column` is {join_words(passed, 'or')}. For each of those, the "
        f"list gets `{expression}`, so it is `{made}`. Its sum is {written_sum(made)}.",
        working={
            "The test for each column, and the list": draw_comprehension(
                parts, None, cells, None, tests, made
            )
        },
    )


@Question.generator
def choosing_with_a_key_function(seed: int) -> Question:
    """Ask what `min` or `max` returns with a key function, when two items have the best key."""
    rng = Random(seed)
    choose, opposite = rng.sample([min, max], 2)
    name, best, worst = "min", "smallest", "largest"
    if choose is max:
        name, best, worst = "max", worst, best
    divisor = rng.randint(6, 10)

    def key(number: int) -> int:
        return number % divisor

    while True:
        remainders = sorted(rng.sample(range(divisor), 4), reverse=choose is max)
        pairs = zip(rng.sample(range(1, 7), 5), [remainders[0], *remainders], strict=True)
        numbers = rng.sample([times * divisor + remainder for times, remainder in pairs], 5)
        answer, second = choose(numbers, key=key), choose(reversed(numbers), key=key)
        if min(numbers) < answer < max(numbers):  # So a reader who ignores the key is wrong.
            break
    keys = [key(number) for number in numbers]
    return Number(
        prompt=f"If several items tie, `{name}` returns the first of them.\n\n{PROMPT}",
        code=f"numbers = {numbers}\nprint({name}(numbers, key=lambda number: number % {divisor}))",
        answer=answer,
        wrong=wrong_replies(
            answer,
            (second, f"{second} has the {best} key too, but {answer} comes before it in the list."),
            (key(answer), f"That is the {best} key. `{name}` returns the item that has it."),
            (opposite(numbers, key=key), f"That item has the {worst} key, and not the {best}."),
            (choose(numbers), f"That is the {best} item. `{name}` compares the items' keys."),
            (numbers.index(answer), f"That is the item's index. `{name}` returns the item itself."),
        ),
        why=f"The key function gives the remainder after division by {divisor}, so the keys are "
        f"{join_words(keys)}. The {best} key is {key(answer)}, and both {answer} and {second} have "
        f"it. `{name}` returns the first of those items, which is {answer}.",
        working={"Each item and its key": draw_keys(numbers, keys, None, [numbers.index(answer)])},
    )


@Question.generator
def what_a_recursion_returns(seed: int) -> Question:
    """Ask for the value of a function that calls itself twice. There are always 9 calls."""
    rng = Random(seed)
    while True:
        steps, bonus = rng.sample(range(1, 5), 2), rng.randint(1, 5)
        limit = max(steps) + rng.randint(0, 3)
        start = limit + rng.randint(2, 6)
        root = _score(start, limit, steps, bonus)
        if len(calls := list(root.walk())) == 9:
            break
    first, second = (call.value for call in root.calls)
    recursive = {call.code: call for call in sorted(calls, key=lambda c: c.value) if call.calls}
    sums = [
        f"`{code}` is `{call.calls[0].code} + {call.calls[1].code} + {bonus}`, which is "
        f"{written_sum([*(each.value for each in call.calls), bonus])}."
        for code, call in recursive.items()
    ]
    base_total = sum(call.value for call in calls if not call.calls)
    return Number(
        prompt=PROMPT,
        code="def score(n):\n"
        f"    if n < {limit}:\n"
        "        return n\n"
        f"    return score(n - {steps[0]}) + score(n - {steps[1]}) + {bonus}\n\n\n"
        f"print(score({start}))",
        answer=root.value,
        wrong=wrong_replies(
            root.value,
            (
                base_total + bonus,
                f"That adds the {bonus} only once. Every call that is not a base case adds it.",
            ),
            (
                _score(start, limit + 1, steps, bonus).value,
                f"That takes `score({limit})` as a base case, but `{limit} < {limit}` is false.",
            ),
            (
                2 * start - sum(steps) + bonus,
                f"That stops at `score({start - min(steps)})`, which is not a base case.",
            ),
            (first + second, f"That leaves out the {bonus} that the first call adds."),
            (
                root.value - base_total,
                "That takes each base case as 0. A base case returns its `n`.",
            ),
        ),
        why=f"A call with `n` less than {limit} is a base case, and returns its `n`. Start from "
        "those, and work upwards.\n\n" + "\n\n".join(sums),
        working={"The calls. Each base case has a thick border": draw_call_tree(root)},
    )


def _score(n: int, limit: int, steps: list[int], bonus: int) -> TreeCall:
    if n < limit:
        return TreeCall(f"score({n})", n)
    calls = [_score(n - step, limit, steps, bonus) for step in steps]
    return TreeCall(f"score({n})", sum(call.value for call in calls) + bonus, calls)
