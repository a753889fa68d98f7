"""Rows whose cells are set apart by commas, semicolons or tabs."""

import csv
import re

from adjoin.files.draft import Text
from adjoin.grid import EMPTY, counted

SEPARATORS = ",;\t"


def unpadded(line: Text) -> str:
    """A header line without the quotes and empty cells that a spreadsheet adds."""
    return line.text.replace('"', "").rstrip(SEPARATORS + " ")


def unpadded_setting(line: Text) -> Text:
    """A setting that a spreadsheet saved in one cell, or in two."""
    text = line.text.rstrip(SEPARATORS + " ")
    if text.startswith('"') and text.endswith('"'):
        text = text[1:-1].replace('""', '"')
    return Text(line.number, re.sub(f":[{SEPARATORS}]", ": ", text, count=1))


def separated_rows(lines: list[Text], columns: int | None) -> list[Text] | None:
    """The rows with their cells joined, or None if these are ordinary rows."""
    separator = _separator(lines, columns)
    if separator is None:
        return None
    written = [line for line in lines if line.text.strip(" ")]
    table = {line: _cells(line, separator) for line in written}
    expected = len(table[written[0]])
    for line, cells in table.items():
        if len(cells) != expected or len(cells) < (columns or 0):
            raise _uneven(line, separator, len(cells), max(expected, columns or 0))
    return [Text(line.number, "".join(table.get(line, ()))) for line in lines]


def _separator(lines: list[Text], columns: int | None) -> str | None:
    if any(line.text.startswith('"') for line in lines) and columns == 1:
        return ","
    for separator in SEPARATORS:
        # Tabs that only trail after a row are stray white space, unless they alone give its width.
        texts = (line.text if columns is None else line.text.rstrip() for line in lines)
        if any(separator in text for text in texts):
            return separator
    return None


def _cells(line: Text, separator: str) -> list[str]:
    try:
        fields = next(csv.reader([line.text], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        fields = [line.text]
    cells = [field.strip() or EMPTY for field in fields]
    if long := next((cell for cell in cells if len(cell) > 1), None):
        if separator == "\t":
            raise _tab(line)
        raise line.error(
            f"Found {long[:40]!r} where one cell should be. When cells are set apart by "
            f"{separator!r}, every row needs that between all of its cells."
        )
    return cells


def _uneven(line: Text, separator: str, found: int, expected: int) -> Exception:
    if separator == "\t":
        return _tab(line)
    return line.error(
        f"The row {line.quoted} has {counted(found, 'cell')}, but {expected} are needed. "
        f"Keep the {separator!r} after an empty cell too."
    )


def _tab(line: Text) -> Exception:
    return line.error(
        f"The row {line.quoted} does not fit with the tabs in this board. A tab could stand for "
        "any number of cells: write one space for each empty cell, or a tab between all cells."
    )
