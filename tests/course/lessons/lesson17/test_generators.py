"""Lesson 17's generated questions, answered by trying their code on every input."""

import re
from collections import Counter
from itertools import combinations

import pytest
from support.exercises import GENERATORS
from support.reading import over_seeds


def numbers_matching(pattern, words):
    return [int(each) for each in re.search(pattern, words.replace("−", "-")).groups()]


def longest_run(cells):
    return max(map(len, re.findall("x*", "".join(cells))))


def mutant_in(code):
    exec(code, variables := {"slow_max_run": lambda board, _: longest_run(*board)})
    return variables["mutant"]


HAS = {
    "a piece in the top row": lambda rows: rows[0].strip(" *"),
    "a piece in the bottom row": lambda rows: rows[-1].strip(" *"),
    "a piece in the first column": lambda rows: any(row[0].isalpha() for row in rows),
    "a piece in the last column": lambda rows: any(row[-1].isalpha() for row in rows),
    "a forbidden cell": lambda rows: "*" in "".join(rows),
    "an o piece": lambda rows: "o" in "".join(rows),
    "an x piece": lambda rows: "x" in "".join(rows),
}


@over_seeds
def test_case_that_catches_a_mutant(seeds):
    for question in map(GENERATORS["case_that_catches_a_mutant"], seeds):
        with pytest.raises(AssertionError, match=f"^{question.answer}$"):
            mutant_in(question.code)
        source, asserts = question.code.split("\n\n")
        mutant = mutant_in(source)
        has_what_is_needed = HAS[re.search(r"needs ([^.]*)", question.why)[1]]
        for line in asserts.splitlines():
            *rows, name = re.findall(r'"(.*?)"', line)
            (expected,) = numbers_matching(r"== (\d)", line)
            assert expected == sum(map(str.isalpha, "".join(rows)))
            returned = mutant([list(row) for row in rows])
            is_answer = name == question.answer
            assert (returned != expected) == bool(has_what_is_needed(rows)) == is_answer
            said = question.why if is_answer else question.wrong[name]
            assert f"mutant returns {returned}" in said


@over_seeds
def test_input_that_shows_a_bug(seeds):
    for question in map(GENERATORS["input_that_shows_a_bug"], seeds):
        width, length = numbers_matching(r"has (\d+) cells.*line of (\d+)", question.prompt)
        step = 1 if "**right**" in question.prompt else -1
        mutant = mutant_in(question.code)
        lines = {column: range(column, column + step * length, step) for column in range(-50, 50)}
        fitting = [column for column, line in lines.items() if set(line) <= set(range(width))]
        accepted = list(filter(mutant, lines))
        assert set(fitting) ^ set(accepted) == {question.answer}
        line, why = lines[question.answer], question.why
        assert numbers_matching(r"is from (\d+) to (\d+)", why) == [fitting[0], fitting[-1]]
        assert numbers_matching(r"`True` from (-?\d+) to (\d+)", why) == [accepted[0], accepted[-1]]
        assert numbers_matching(r"indexes (-?\d+) to (\d+)", why) == [min(line), max(line)]
        assert ("It fits" in why) == (question.answer in fitting)
        for column, remark in question.wrong.items():
            assert f"`{column in fitting}`, which is correct" in remark


def row_of(question):
    return [cell[-1] for cell in question.picture.text.splitlines()[1].split("|")[1:-1]]


@over_seeds
def test_smallest_failing_row(seeds):
    for question in map(GENERATORS["smallest_failing_row"], seeds):
        row, mutant = row_of(question), mutant_in(question.code)
        failing = [
            (start, stop)
            for start, stop in combinations(range(len(row) + 1), 2)
            if mutant(row[start:stop]) != longest_run(row[start:stop])
        ]
        assert (0, len(row)) in failing
        lengths = [stop - start for start, stop in failing]
        assert question.answer == min(lengths)
        start, stop = failing[lengths.index(question.answer)]
        assert lengths.count(question.answer) == 1
        assert f"columns {start + 1} to {stop} " in question.why
        assert numbers_matching(r"joins have (\d)", question.why) == [question.answer - 2]
        part = row[start:stop]
        returned = numbers_matching(r"run is (\d), but the mutant returns (\d)", question.why)
        assert returned == [longest_run(part), mutant(part)]
        for cell, name in ("o", "o pieces"), (" ", "empty cells"), ("*", "forbidden cells"):
            assert (name in question.why) == (mutant(["x", cell, "x"]) == 2)
        for length, remark in question.wrong.items():
            assert ("fails too" in remark) == (length in lengths)


@pytest.mark.slow
def test_the_widest_space_between_runs_does_not_give_the_smallest_failing_row():
    differences = Counter(
        max(map(len, "".join(row_of(question)).split("x"))) - question.answer
        for question in map(GENERATORS["smallest_failing_row"], range(100))
    )
    assert max(differences.values()) < 50
