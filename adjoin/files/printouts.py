"""Boards that a program printed and somebody pasted into a file."""

import re

from adjoin.files.draft import Draft, Text
from adjoin.files.settings import READERS, setting_name
from adjoin.files.typed import check_equal_widths, settings_in_title, size_in
from adjoin.grid import EMPTY, counted

_BARRED = re.compile(r"\s*+(?P<number>[0-9]{0,3})(?P<cells>(?:\s*+[^|\s]?+\s*+\|)++\s*+\S?\s*)")
_NUMBERED = re.compile(r"\s*+(?P<number>[0-9]{1,3})(?P<cells>(?:\s++\S)*+\s*)")
_RULER = re.compile(r"[\s+=-]*")
_TURN = re.compile(r"\s*+(?:Player (?=[A-Za-z] What move)|(?=[A-Za-z] to move\.))([A-Za-z])")
_REMARK = re.compile(
    r"\s*+([0-9]+,[0-9]+ (horizontally|vertically)|The winner is|The game is a tie|. wins\.)"
)
_FIELD = 5  # how wide showSolutions prints a cell


def printout(lines: list[Text]) -> Draft | None:
    """The board, if the lines hold one with bars, or with numbered rows under numbered columns."""
    lines = [line for line in lines if not _RULER.fullmatch(line.text)]
    for place, line in enumerate(lines):
        columns = _column_count(line)
        first = place + 1 if columns else place
        barred = _rows(lines[first:], _BARRED)
        numbered = _rows(lines[first:], _NUMBERED) if columns and not barred else []
        if barred or (numbered and numbered[0][1]["number"] in ("0", "1")):
            _check_numbering(barred or numbered)
            rows = _between_bars(barred, columns) if barred else _in_fields(numbered, columns)
            check_equal_widths(rows)
            return _with_surroundings(rows, lines[:place], lines[first + len(rows) :])
    return None


Matched = list[tuple[Text, re.Match[str]]]


def _column_count(line: Text) -> int:
    """How many columns a line such as '1 2 3' numbers, or 0 if it is something else."""
    words = line.text.replace("|", " ").split()
    counts = ([str(start + n) for n in range(len(words))] for start in (0, 1))
    return len(words) if words in counts else 0


def _rows(lines: list[Text], pattern: re.Pattern[str]) -> Matched:
    """The lines, from the first on, for as long as they look like rows."""
    rows = []
    for line in lines:
        if not (match := pattern.fullmatch(line.text)):
            break
        rows.append((line, match))
    return rows


def _check_numbering(rows: Matched) -> None:
    if first := rows[0][1]["number"]:
        for expected, (line, match) in enumerate(rows, start=min(int(first), 1)):
            if match["number"] != str(expected):
                raise line.error(f"Row {expected} should be here, not {line.quoted}. Paste all.")


def _between_bars(rows: Matched, columns: int) -> list[Text]:
    joined = []
    for line, match in rows:
        cells = [cell.strip() or EMPTY for cell in match["cells"].split("|")]
        if len(cells) != columns:  # then there are bars at the edges too
            if cells[0] != EMPTY or cells[-1] != EMPTY or columns not in (0, len(cells) - 2):
                raise line.error(
                    f"The bars in {line.quoted} do not mark out a whole row. Put a bar before, "
                    "between and after the cells, one cell for each column."
                )
            cells = cells[1:-1]
        joined.append(Text(line.number, "".join(cells)))
    return joined


def _in_fields(rows: Matched, columns: int) -> list[Text]:
    joined = []
    for line, match in rows:
        cells = written = "".join(match["cells"].split())
        if len(written) != columns:  # some cells are empty, so only the spacing places the rest
            cells = match["cells"].ljust(columns * _FIELD)[_FIELD - 1 :: _FIELD][:columns]
        if "".join(cells.split()) != written:
            raise line.error(
                f"The cells of {line.quoted} do not line up under the "
                f"{counted(columns, 'numbered column')}. Paste it again with all its spaces."
            )
        joined.append(Text(line.number, cells))
    return joined


def _with_surroundings(rows: list[Text], above: list[Text], below: list[Text]) -> Draft:
    """The draft of these rows, with what the lines round them say of the turn and the rules."""
    draft = Draft(rows)
    if len(above) >= 2 and size_in(above[-2]) and re.fullmatch(r"[A-Za-z]\s*", above[-1].text):
        *above, letter = above
        draft.turn = Text(letter.number, letter.text.strip())
    if above and size_in(above[-1]) not in (None, (len(rows), len(rows[0].text))):
        raise above[-1].error(
            f"The size {above[-1].quoted} does not match the board below it, which is "
            f"'{len(rows)} {len(rows[0].text)}'. Correct it or remove it."
        )
    draft.settings = settings_in_title(above)
    for line in below:
        if turn := _TURN.match(line.text):
            draft.turn = Text(line.number, turn[1])
        elif _REMARK.match(line.text):
            continue
        elif setting_name(line):
            draft.settings.append(line)
        else:
            raise line.error(
                f"Found {line.quoted} after the board. Keep one printed board in the file, and "
                f"below it only settings ({', '.join(READERS)})."
            )
    return draft
