"""Reads a generated question as a student does: its numbers, its board, and what its code does."""

import re
from contextlib import redirect_stdout
from io import StringIO

import pytest

over_seeds = pytest.mark.parametrize(
    "seeds", [range(3), pytest.param(range(300), marks=pytest.mark.slow)], ids=["few", "many"]
)


def numbers_in(text):
    return [int(digits) for digits in re.findall(r"-?\d+", text)]


def board_in(question):
    """Return the list of lists that the text of the question's picture shows."""
    picture = question.picture_to_click or question.picture
    return [line.split("|")[1:-1] for line in picture.text.splitlines() if "|" in line]


def printed_by(code, **variables):
    with redirect_stdout(StringIO()) as output:
        exec(code, variables)
    return output.getvalue().strip()
