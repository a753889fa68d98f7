"""The generated questions of "More Python": their code is run, and so is each mistake's."""

import re
from ast import literal_eval

from support.arithmetic import check_remarks, checked_results, numbers_in
from support.exercises import GENERATORS
from support.reading import over_seeds, printed_by


def check_code(question, edits_by_phrase):
    """Assert that the code prints the answer, and that each remark's edit prints its reply."""
    assert printed_by(question.code) == str(question.answer)
    replies = {
        phrase: int(printed_by(re.sub(*edit, question.code)))
        for phrase, edit in edits_by_phrase.items()
    }
    assert question.wrong
    check_remarks(question, replies)


@over_seeds
def test_what_a_dictionary_holds(seeds):
    for question in map(GENERATORS["what_a_dictionary_holds"], seeds):
        lines = question.code.splitlines()
        wins = literal_eval(lines[0].removeprefix("wins = "))
        defaults = dict(re.findall(r'get\("(\w+)", (\d)', question.code))
        (replaced,), (found,) = wins.keys() - defaults, wins.keys() & defaults
        (missing,) = defaults.keys() - wins
        edits = {
            f'old {wins[replaced]} of `"{replaced}"`': (rf'{replaced}"\] =', f'{replaced}"] +='),
            f'{defaults[found]}. `"{found}"` is a key': (rf'get\("{found}"', "get(None"),
            f'`"{missing}"` at 0': (rf'get\("{missing}", \d', "get(None, 0"),
            f'leaves out `"{missing}"`': (rf'wins\["{missing}"\]', "lost"),
        }
        check_code(question, edits)
        (table,) = question.working.values()
        states = [literal_eval(state) for state in re.findall("{.*}", table)]
        for count, state in enumerate(states, start=1):
            assert printed_by("\n".join([*lines[:count], "print(wins)"])) == str(state)
        results = [states[-1][found], states[-1][missing], question.answer]
        assert checked_results(question.why) == results


@over_seeds
def test_the_sum_of_a_comprehension(seeds):
    for question in map(GENERATORS["the_sum_of_a_comprehension"], seeds):
        keep = r"numbers = \[.* for"
        edits = {
            "columns from 1": (r"range\(6\) if cells\[column", "range(1, 7) if cells[column - 1"),
            "all six columns": (" if .*", "]"),
            "adds up the columns": (keep, "numbers = [column for"),
            "fail the test": ("==", "!="),
            "length of the list": ("sum", "len"),
        }
        check_code(question, edits)
        listing = question.code.replace("sum(numbers)", "numbers")
        columns = literal_eval(printed_by(re.sub(keep, "numbers = [column for", listing)))
        assert "is {}, {} or {}.".format(*columns) in question.why and len(columns) == 3
        assert f"`{printed_by(listing)}`" in question.why
        assert checked_results(question.why) == [question.answer]


@over_seeds
def test_choosing_with_a_key_function(seeds):
    for question in map(GENERATORS["choosing_with_a_key_function"], seeds):
        *numbers, divisor = numbers_in(question.code)
        name = re.search("min|max", question.code)[0]
        best, worst, other = ["smallest", "largest", "max"]
        if name == "max":
            best, worst, other = worst, best, "min"
        edits = {
            f"has the {best} key too": (r"\(numbers", "(numbers[::-1]"),
            f"That is the {best} key": (r"\)\)", f") % {divisor})"),
            f"That item has the {worst} key": (name, other),
            f"That is the {best} item": (", key=.*", "))"),
            "index": (r"print(.*)", r"print(numbers.index\1)"),
        }
        check_code(question, edits)
        keys, answer = [number % divisor for number in numbers], question.answer
        tied = [number for number in numbers if number % divisor == answer % divisor]
        assert numbers_in(question.why) == [divisor, *keys, answer % divisor, *tied, answer]
        assert min(numbers) < answer < max(numbers)


@over_seeds
def test_what_a_recursion_returns(seeds):
    for question in map(GENERATORS["what_a_recursion_returns"], seeds):
        limit, first, second, bonus, start = numbers_in(question.code)
        larger = start - min(first, second)
        assert larger >= limit
        edits = {
            f"the {bonus} only once": (r"(?s) \+ \d\n(.*)\)", rf"\n\1 + {bonus})"),
            f"`score({limit})` as a base case": ("<", "<="),
            f"stops at `score({larger})`": (r"< \d+", f"< {start}"),
            f"leaves out the {bonus}": (r"\)\)", f") - {bonus})"),
            "each base case as 0": ("return n", "return 0"),
        }
        check_code(question, edits)

        definition = question.code.partition("print")[0]
        named = re.findall(r"`(score\(\d+\))` is", question.why)
        values = [int(printed_by(f"{definition}print({call})")) for call in named]
        assert checked_results(question.why) == values and values[-1] == question.answer
        expanded = re.findall(r"` is `(.*?)`", question.why)
        assert [int(printed_by(f"{definition}print({each})")) for each in expanded] == values

        (tree,) = question.working.values()
        drawn = re.findall(r"score\((\d+)\) returns (\d+)", tree.text)
        calls = printed_by(question.code.replace("(n):", "(n):\n    print(n)")).split()[:-1]
        assert [n for n, _ in drawn] == calls and len(calls) == 9
        assert all(printed_by(f"{definition}print(score({n}))") == value for n, value in drawn)
