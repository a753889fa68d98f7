"""The course's format as people type it: with a size line, or as rows alone."""

import re

from adjoin.files.draft import Draft, Text
from adjoin.files.settings import READERS, setting_name
from adjoin.files.spreadsheet import separated_rows, unpadded, unpadded_setting
from adjoin.grid import counted
from adjoin.rules import check_size

_SIZE = re.compile(r"([0-9]{1,20})(?:\s*+[x×,;]\s*+|\s++)([0-9]{1,20})", re.IGNORECASE)


def size_in(line: Text) -> tuple[int, int] | None:
    """The rows and columns, if this is a size line."""
    match = _SIZE.fullmatch(unpadded(line).strip())
    return (int(match[1]), int(match[2])) if match else None


def with_header(above: list[Text], header: Text, below: list[Text]) -> Draft:
    """A size line, perhaps a turn line, the rows, and settings."""
    size = size_in(header)
    assert size is not None
    with header.blamed():
        check_size(*size)
    lines, settings = _split_at_settings(below)
    turn = _turn(lines, size[0])
    rows, settings = _cells_joined(lines[1:] if turn else lines, settings, size[1])
    _check_fit(rows, size, header)

    draft = Draft(rows[: size[0]], turn, settings_in_title(above) + settings)
    if len(rows) < size[0]:
        draft.warnings.append(_missing_rows(len(rows), size[0]))
        draft.rows += [Text(header.number, "")] * (size[0] - len(rows))
    draft.rows = [Text(number, text.rstrip().ljust(size[1])) for number, text in draft.rows]
    return draft


def without_header(lines: list[Text]) -> Draft:
    """Two or more rows of equal width, and perhaps settings."""
    lines, settings = _split_at_settings(lines)
    rows, settings = _cells_joined(lines, settings, None)
    written = [row for row in rows if not row.is_blank] or [row for row in rows if row.text]
    width = min((len(row.text) for row in written), default=0)
    if len({len(row.text.rstrip()) for row in written}) == 1:  # some rows have stray spaces
        rows = [Text(number, text[:width]) for number, text in rows]
    fitting = [n for n, row in enumerate(rows) if not row.is_blank or 0 < len(row.text) == width]
    first = (written or lines or settings)[0]
    if len(fitting) < 2:
        raise first.error(
            f"Found {first.quoted} where a board should begin. Write the size, such as '5 7', "
            "then whose turn it is, then the rows."
        )
    draft = Draft(rows[fitting[0] : fitting[-1] + 1], settings=settings)
    check_equal_widths(draft.rows, "or put the size, such as '5 7', on a line above them")
    if all(re.fullmatch(r"\S( \S){2,}", row.text.strip()) for row in draft.rows):
        raise first.error(
            f"In {first.quoted} the spaces could be empty cells, or only gaps between cells. "
            "Remove them if they are gaps, or else put the size, such as '5 7', on a line above."
        )
    if fitting[0] > 0 and any(" " in row.text for row in draft.rows):
        draft.warnings.append(
            "The blank lines above the board were not counted as rows. "
            "If they are rows, put the size, such as '5 7', on a line above them."
        )
    return draft


def check_equal_widths(rows: list[Text], other_cure: str = "") -> None:
    for row in rows:
        if len(row.text) != len(rows[0].text):
            raise row.error(
                f"The row {row.quoted} has {counted(len(row.text), 'cell')}, but the first row, "
                f"{rows[0].quoted}, has {len(rows[0].text)}. "
                f"Make all rows equally long{', ' + other_cure if other_cure else ''}."
            )


def settings_in_title(above: list[Text]) -> list[Text]:
    """The settings among the lines above a board. The rest is a title, which is passed over."""
    for line in above:
        if re.fullmatch(r"[A-Za-z]|[ .]*+[xoXO][xoXO*. ]*", line.text.rstrip()):
            raise line.error(
                f"Found {line.quoted} above the board, where only a title may stand. "
                "The order is: the size, whose turn it is, the rows."
            )
    return [line for line in above if setting_name(line) in READERS]


def _split_at_settings(lines: list[Text]) -> tuple[list[Text], list[Text]]:
    for place, line in enumerate(lines):
        if setting_name(unpadded_setting(line)):
            return lines[:place], lines[place:]
    return lines, []


def _cells_joined(
    lines: list[Text], settings: list[Text], columns: int | None
) -> tuple[list[Text], list[Text]]:
    """The rows and the settings, freed of whatever a spreadsheet put round them."""
    rows = separated_rows(lines, columns)
    return (lines, settings) if rows is None else (rows, list(map(unpadded_setting, settings)))


def _turn(lines: list[Text], rows: int) -> Text | None:
    """The turn line, if the line after the size is one."""
    text = unpadded(lines[0]) if lines else ""
    if text == "0":
        raise lines[0].error("Found the digit 0 as the turn. The player is the letter o.")
    # An indented letter is a piece in the top row, unless there are enough rows without it.
    enough_rows = any(line.text for line in lines[rows:])
    letter = text.lstrip(" ") if enough_rows else text
    return Text(lines[0].number, letter) if re.fullmatch("[A-Za-z]", letter) else None


def _check_fit(rows: list[Text], size: tuple[int, int], header: Text) -> None:
    """Raise a LineError unless the rows fit into the size."""
    used = max((place for place, row in enumerate(rows, start=1) if not row.is_blank), default=0)
    widest = max((len(row.text.rstrip()) for row in rows), default=0)
    says = f"line {header.number} says"
    cure = "Correct the size or the rows."
    if used <= size[1] and widest <= size[0]:
        cure = f"Are rows and columns swapped? Rows come first: try '{size[1]} {size[0]}'."
    for place, row in enumerate(rows, start=1):
        width = len(row.text.rstrip())
        if row.text.lower().partition(" ")[0] in READERS and (place > size[0] or width > size[1]):
            cure = "A setting needs a colon, as in 'gravity: on'."
        if width and place > size[0]:
            raise row.error(
                f"Found {row.quoted} as row {place}, but {says} there are "
                f"{counted(size[0], 'row')}. (A blank line counts as an empty row.) {cure}"
            )
        if width > size[1]:
            raise row.error(
                f"The row {row.quoted} has {width} cells, but {says} there are "
                f"{counted(size[1], 'column')}. {cure}"
            )
    # A blank line among full-width rows pushes an empty row off the bottom, and all between down.
    blank = next((row for row in rows[:used] if not row.text), None)
    if blank and any(len(row.text) == size[1] for row in rows[size[0] :]):
        raise blank.error(
            f"With this blank line there are more than the {counted(size[0], 'row')} that "
            f"{says}. Remove it, or if it is an empty row, remove the extra line at the bottom."
        )


def _missing_rows(found: int, rows: int) -> str:
    if found + 1 == rows:
        return f"Row {rows} is missing from the file, so it was read as empty."
    return f"Rows {found + 1} to {rows} are missing from the file, so they were read as empty."
