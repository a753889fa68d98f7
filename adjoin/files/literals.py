"""Files that hold a Python or JSON value. They are parsed, never evaluated."""

import ast
import json
import warnings

from adjoin.files.draft import Draft, LineError, Text
from adjoin.files.typed import check_equal_widths
from adjoin.grid import EMPTY, BoardError

# Enough for the largest board. Python's parser needs far more memory a character than JSON's.
_MAX_PYTHON_CHARACTERS = 50_000


def parse_literal(text: str) -> object:
    """The value that the text spells, or a BoardError."""
    try:
        return json.loads(text, parse_float=_number)
    except RecursionError:
        raise BoardError("Its brackets are nested far too deeply for a board.") from None
    except ValueError as error:
        number = getattr(error, "lineno", 1)
    if len(text) - text.count(" ") - text.count("\n") <= _MAX_PYTHON_CHARACTERS:
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.literal_eval(text.strip())
        except SyntaxError as error:
            number = (error.lineno or 1) + text[: len(text) - len(text.lstrip())].count("\n")
        except (ValueError, TypeError, MemoryError, RecursionError):
            pass
    raise LineError(
        number,
        "This begins like a list, but cannot be read as one. Check the brackets, commas and "
        "quotes: a board looks like [['x', ' '], ['o', '*']].",
    )


def _number(written: str) -> float:
    """Some programs write 1 as 1.0."""
    number = float(written)
    return int(number) if number.is_integer() else number


def list_of_rows(value: object, number: int) -> Draft:
    """A list of lists of cells, or a list of strings, that begins on line `number`."""
    if not isinstance(value, list | tuple) or not value:
        raise LineError(number, "A board is a list of rows, like [['x', ' '], ['o', '*']].")
    rows = []
    for place, row in enumerate(value, start=1):
        cells = row if isinstance(row, list | tuple | str) else [row]
        for cell in cells:
            if not isinstance(cell, str) or len(cell) > 1:
                found = "more lists" if isinstance(cell, list | tuple | dict) else repr(cell)[:20]
                raise LineError(
                    number,
                    f"Row {place} holds {found}. A cell is one "
                    "character in quotes: ' ' for empty, '*' for forbidden, or a letter.",
                )
        rows.append(Text(number, "".join(cell or EMPTY for cell in cells)))
    check_equal_widths(rows)
    return Draft(rows)
