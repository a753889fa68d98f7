"""Lesson 11's questions, solved from their text with sets of bits and no bitwise operator."""

import re

from support.arithmetic import check_remarks, checked_results, numbers_in
from support.exercises import GENERATORS
from support.reading import over_seeds


def numbering(spare=1, rows=range(5, -1, -1)):
    """Number the cells by walking through each column, as the prompt says."""
    walk = [(row, column) for column in range(7) for row in [*rows, *[None] * spare]]
    return {cell: bit for bit, cell in enumerate(walk) if cell[0] is not None}


BIT = numbering()


def pieces_in(picture, letters):
    rows = [line.split("|")[1:-1] for line in picture.text.splitlines() if "|" in line]
    return {cell for cell in BIT if rows[cell[0]][cell[1]] in letters}


def worth(bits):
    return sum(2**bit for bit in bits)


def panels_of(question):
    lines = question.working.text.splitlines()
    return [set(numbers_in(line.split(":")[1])) for line in lines]


def direction_in(why):
    """Return the rows and columns by which the explanation says that one step moves."""
    words = re.search(r"one cell (up|to the right( and one (up|down))?)", why)[0]
    return ("down" in words) - ("up" in words), int("right" in words)


@over_seeds
def test_bitwise_operators(seeds, capsys):
    for question in map(GENERATORS["bitwise_operators"], seeds):
        digits, shift = re.search(r"0b(\d{8})\n.*>> (\d)", question.code).groups()
        ones = {bit for bit, digit in enumerate(reversed(digits)) if digit == "1"}
        lower = {bit - int(shift) for bit in ones if bit >= int(shift)}
        both = ones.intersection(lower)
        exec(question.code, {})
        assert question.answer == worth(both) == int(capsys.readouterr().out)
        check_remarks(
            question,
            {
                "before the AND": worth(lower),
                "`<<`": worth(ones.intersection(bit + int(shift) for bit in ones)),
                "what OR": worth(ones.union(lower)),
                "what XOR": worth(ones.symmetric_difference(lower)),
                "in decimal": sum(10**bit for bit in both),
                "twice": worth(bit + 1 for bit in both),
            },
        )
        assert checked_results(question.why) == [question.answer]
        assert set(numbers_in(re.search("leaves bits (.*), counted", question.why)[1])) == both
        rows = [line.split()[-1] for line in question.working.text.splitlines()]
        assert [int(row, 2) for row in rows] == [worth(ones), worth(lower), worth(both)]
        assert f"gives `{rows[1]}`" in question.why


@over_seeds
def test_the_shift_between_two_cells(seeds):
    for question in map(GENERATORS["the_shift_between_two_cells"], seeds):
        found = re.findall(r"[AB] at row (\d), column (\d)", question.picture.text)
        a, b = ((int(row) - 1, int(column) - 1) for row, column in found)
        sign = 1 if "<< n" in question.prompt else -1
        assert [n for n in range(49) if BIT[a] + sign * n == BIT[b]] == [question.answer]
        no_spare, downwards, apart = numbering(spare=0), numbering(rows=range(6)), abs(a[1] - b[1])
        check_remarks(
            question,
            {
                "took 6 bits": abs(no_spare[a] - no_spare[b]),
                "went down": abs(downwards[a] - downwards[b]),
                f"B is {apart} cells": question.answer / apart,
                "number of columns": apart,
                "not negative": -question.answer,
                "number of B's bit": BIT[b],
            },
        )
        down, right = direction_in(question.why)
        assert ("From A to B" if sign == 1 else "From B to A") in question.why
        assert (a[0] + sign * apart * down, a[1] + sign * apart * right) == b
        assert checked_results(question.why) == [question.answer]
        assert f"bit {BIT[a]}, which is A, to bit {BIT[b]}," in question.why
        assert panels_of(question) == [{BIT[a]}, {BIT[b]}]


@over_seeds
def test_shifting_a_bitboard(seeds):
    for question in map(GENERATORS["shifting_a_bitboard"], seeds):
        letter = re.search(r"of (.)'s pieces", question.prompt)[1]
        pieces, (step,) = pieces_in(question.picture_to_click, letter), numbers_in(question.code)
        ones = {BIT[cell] for cell in pieces}
        (answer,) = (cell for cell in pieces if BIT[cell] + step in ones)
        assert [cell for cell in BIT if question.is_right(cell)] == [answer]
        down, right = direction_in(question.why)
        partner = answer[0] + down, answer[1] + right
        assert f"bits {BIT[answer]} and {BIT[partner]}. Bit {BIT[answer]} " in question.why
        assert f"row {answer[0] + 1}, column {answer[1] + 1}," in question.why
        for cell in set(BIT) - {answer}:
            claim = f"is bit {BIT[cell]}. Bit {BIT[cell] + step} of `bits` is 0"
            claim = "the other piece" if cell == partner else claim
            assert (claim if cell in pieces else f"has no {letter}") in question.remark_on(cell)
        shifted = {bit - step for bit in ones if bit >= step}
        assert panels_of(question) == [ones, shifted, {BIT[answer]}]


@over_seeds
def test_adding_to_a_bitboard(seeds):
    for question in map(GENERATORS["adding_to_a_bitboard"], seeds):
        taken = {BIT[cell] for cell in pieces_in(question.picture, "xo")}
        _, added = numbers_in(question.code)
        total = {bit for bit in range(50) if (worth(taken) + 2**added) // 2**bit % 2}
        assert total - taken == {question.answer}
        cleared = sorted(taken - total)
        check_remarks(
            question,
            {
                "already 1": cleared[0],
                "is 1 in `taken` too": cleared[1],
                "top piece": cleared[-1],
                "one too high": question.answer + 1,
            },
        )
        column = int(re.search(r"of column (\d)", question.why)[1]) - 1
        assert BIT[5, column] == added and BIT[5 - len(cleared), column] == question.answer
        listed = re.search(r"has (\d pieces, on bits [^.]*)", question.why)[1]
        assert numbers_in(listed) == [len(cleared), *cleared]
        assert panels_of(question) == [taken, {added}, total]
