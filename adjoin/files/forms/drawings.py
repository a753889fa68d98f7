"""Boards as people and programs draw them: cells set apart, with rules and labels round them.

Each step takes away one kind of line or sign, and refuses where it could as well be a cell.
"""

import re
from math import gcd
from string import ascii_lowercase

from adjoin.files.forms.draft import SAY_SIZE, Text, check_equal_widths
from adjoin.grid import EMPTY
from adjoin.words import pluralise

_SIGN = re.compile(r"[^\s|,;]")
_DASHES = re.compile(r"[\s|,;:]*+([-_+=—\u2500-\u257f])[-_+=—\u2500-\u257f\s|,;:]*")
_ROW_LABEL = re.compile(r"\s*+([0-9]{1,3}|[A-Za-z])(?:[:,;\t]| (?=\|)|(?=[ |]|$))")
_FRAMED_RUN = re.compile(r"\s*+\|[^|]{2,}+\|\s*")
_FRILLS = re.compile(r'"|(?<=\b[012])\.0++(e\+00)?\b')  # quotes, and the decimals of 1.0
_FIELD = 5  # how wide showSolutions prints a cell


def drawn_rows(lines: list[Text], size: tuple[int, int] | None) -> list[Text]:
    """The rows, one character a cell. `size` is what the file says, if it does."""
    lines = [Text(number, re.sub("[│┃║]", "|", _FRILLS.sub("", text))) for number, text in lines]
    labels = _column_labels(lines, size)
    rules = _rules([line for line in lines if line not in labels])
    lines = [line for line in lines if line not in labels and line not in rules]
    columns = len(_words(labels[0])) if labels else size[1] if size else 0
    if not (whole := [line for line in lines if line.text]):
        return []
    written = [line for line in lines if line.text.strip(" ")]
    numbered = _without_row_labels(written, columns)
    rows = numbered or written
    signs = "".join(row.text for row in rows)
    dotted = bool(re.search("[._0-]", signs))  # Empty cells are written, so a space is no cell.
    separator = next((sign for sign in "|,;\t"[: 4 - dotted] if sign in signs), "")
    if separator == "|" and columns != 1 and all(_FRAMED_RUN.fullmatch(x.text) for x in rows):
        rows, separator = [Text(number, text.strip()[1:-1]) for number, text in rows], ""
        numbered, labels = rows, []

    counts = {len(row.text.split()) for row in rows}
    is_spaced = len(counts) == 1 and not re.search(r"\S\S", "\n".join(row.text for row in rows))
    if separator == "|":
        rows = _between_bars(rows, columns, dotted, {0, *(rule.indent for rule in rules)})
    elif separator:
        rows = _cells(rows, separator, columns)
        if columns or dotted:  # A spreadsheet's rows may go on with spare empty cells.
            width = max(columns, *(len(row.text.rstrip()) for row in rows))
            rows = [Text(number, text[:width]) for number, text in rows]
        if size:  # Some spreadsheets write an empty row as a blank line.
            joined = dict(rows)
            return [Text(line.number, joined.get(line.number, "")) for line in lines]
    elif is_spaced and (dotted or (counts == {columns} and len(written) == len(whole))):
        rows = [Text(number, "".join(text.split())) for number, text in rows]
    elif dotted:
        indent = min(row.indent for row in rows)
        rows = [Text(number, text[indent:].rstrip()) for number, text in rows]
    elif labels:
        rows = [_lined_up(x, labels[0], bool(numbered)) for x in (written if numbered else whole)]
    elif size:
        return numbered or lines
    else:
        rows = _spaces_as_cells(numbered or lines)
    _check_one_board(rows, lines)
    if len(rows[0].text) < columns or (labels and len(rows[0].text) > columns):
        found = f"The row {rows[0].quoted} has {pluralise(len(rows[0].text), 'cell')}"
        raise rows[0].error(f"{found}, but the size or the column labels say {columns}.")
    return rows


def _words(line: Text) -> list[str]:
    words = re.findall(r"[^\s|,;]+", line.text)
    return list(words[0]) if len(words) == 1 and words[0].isdigit() else words


def _counts(words: list[str]) -> bool:
    """Whether the words are 0 1 2, 1 2 3 or A B C, and so on."""
    numbers = [[str(start + n) for n in range(len(words))] for start in (0, 1)]
    is_alphabet = [word.lower() for word in words] == list(ascii_lowercase[: max(len(words), 2)])
    return bool(words) and (words in numbers or is_alphabet)


def _could_be_cells(words: list[str], others: list[Text]) -> bool:
    """Whether labels that count are also signs that this board might use for its cells."""
    text = "".join(line.text for line in others).lower()
    pieces = set(re.findall("[a-z3-9]" if "0" in text else "[a-z3-9*]", text))
    if words[0].isalpha():
        return bool(pieces & set("ab")) or (not pieces and len(words) < 3)
    return not pieces and set(words) <= set("012")


def _column_labels(lines: list[Text], size: tuple[int, int] | None) -> list[Text]:
    """The first line and the last, where they name the columns."""
    written = [line for line in lines if line.text.strip(" ") and not _DASHES.fullmatch(line.text)]
    labels: list[Text] = []
    for line in dict.fromkeys(written[:1] + written[-1:]):
        words, others = _words(line), [other for other in written if other != line]
        is_stray = len(words) == 1 and [_words(x)[:1] for x in others[:1]] != [words]
        if not _counts(words) or is_stray or (labels and not written[2:]):
            continue
        as_long = any(len(_SIGN.findall(other.text)) == len(words) > 1 for other in others)
        rows = [other for other in others if not _counts(_words(other))]
        if not ((as_long or words[0].isalpha()) and _could_be_cells(words, rows)):
            labels.append(line)
        elif not size or len(written) > size[0]:
            raise line.either("a row", "the columns' labels", f"Remove it, if labels. {SAY_SIZE}")
    return labels


def _rules(lines: list[Text]) -> list[Text]:
    """The lines of dashes that are no rows of empty cells."""
    dashed = {line: match[1] for line in lines if (match := _DASHES.fullmatch(line.text))}
    rules = [line for line in dashed if re.search(r"[^-_\s|,;]", line.text)]
    rows = [line for line in lines if line not in dashed and not line.is_blank]
    rows = rows or [line for line in dashed if line not in rules][:1]
    signs = "\n".join(row.text for row in rows)
    for line, dash in dashed.items():
        shapes = {_SIGN.sub("#", other.text.strip()) for other in (line, *rows)}
        if line in rules or (dash in signs and (dash * 2 not in line.text or len(shapes) == 1)):
            continue
        if dash in signs and not re.search(r"[\s|,;]", rows[0].text.strip()):
            continue  # It is a row of the wrong length, which will be reported.
        if len(shapes) == 1 and not re.search("[.0]", signs):
            raise line.either("a row of empty cells", "a rule", "Write dots for empty cells.")
        rules.append(line)
    return rules


def _without_row_labels(rows: list[Text], columns: int) -> list[Text] | None:
    """The rows without their numbers, or None if they have none."""
    matches = [match for row in rows if (match := _ROW_LABEL.match(row.text))]
    if not rows or len(matches) < len(rows):
        return None
    words = [match[1] for match in matches]
    rest = [Text(row.number, row.text[m.end() :]) for row, m in zip(rows, matches, strict=True)]
    if _counts(words) or _counts(words[::-1]):
        fits = columns and len(_SIGN.findall(rest[0].text)) in (0, columns)
        return rest if fits or not _could_be_cells(words, rest) else None
    if words[0].isdigit() and any(re.search("[A-Za-z]", row.text) for row in rest):
        raise rows[-1].error(f"The rows are numbered {' '.join(words)[:40]}. Paste them all.")
    return None


def _cells(rows: list[Text], separator: str, least: int = 0) -> list[Text]:
    table = {row: [cell.strip() or EMPTY for cell in row.text.split(separator)] for row in rows}
    needed = max(len(table[rows[0]]), least)
    name = "a tab" if separator == "\t" else repr(separator)
    cure = f"Write {name} between all the cells of a row, and only settings below the rows."
    for row, cells in table.items():
        if long := next((cell for cell in cells if len(cell) > 1), None):
            raise row.error(f"Found {long[:40]!r} where one cell should be. {cure}")
        if len(cells) != needed:
            found = f"{row.quoted} has {pluralise(len(cells), 'cell')}"
            raise row.error(f"{found}, but {needed} are needed, in rows equally long. {cure}")
    return [Text(row.number, "".join(cells)) for row, cells in table.items()]


def _between_bars(lines: list[Text], columns: int, dotted: bool, edges: set[int]) -> list[Text]:
    """The outer bars are a frame, or else have empty columns beyond them."""
    rows, first = _cells(lines, "|"), lines[0]
    left, right = (all(row.text[end] == EMPTY for row in rows) for end in (0, -1))
    if len(rows[0].text) == columns or not (left or right):
        return rows
    is_flush = first.indent in edges or re.fullmatch(r"( {4})+(\|.)+\|", first.text)
    if left and right and (columns or dotted or is_flush):
        return [Text(number, text[1:-1]) for number, text in rows]
    if left != right and not dotted and first.text[0 if left else -1] == EMPTY:
        return rows
    raise first.either("a row in a frame", "a row with an empty cell at its end")


def _lined_up(row: Text, labels: Text, numbered: bool) -> Text:
    """The cells that stand under the labels, where empty ones are only spaces."""
    pattern = r"\S+" if len(labels.text.split()) > 1 else r"\S"
    places = [word.end() - 1 for word in re.finditer(pattern, labels.text)]
    if numbered and (label := _ROW_LABEL.match(row.text)):
        row = Text(row.number, EMPTY * label.end() + row.text[label.end() :])
        if places == list(range(0, _FIELD * len(places), _FIELD)):  # Indents have been trimmed.
            places = [label.end() - 1 + _FIELD + place for place in places]
    cells = "".join(row.text[place : place + 1] or EMPTY for place in places)
    if "".join(cells.split()) != "".join(row.text.split()):
        fault = f"The cells of {row.quoted} do not line up under the column labels."
        raise row.error(f"{fault} Paste it again with all its spaces.")
    return Text(row.number, cells)


def _spaces_as_cells(lines: list[Text]) -> list[Text]:
    """Rows alone, in which only their width shows where the empty cells are."""
    written = [line for line in lines if not line.is_blank] or lines
    width = min(len(row.text) for row in written)
    if len({len(row.text.rstrip()) for row in written}) == 1:  # Some may have stray spaces.
        lines = [Text(number, text[:width]) for number, text in lines]
    rows = check_equal_widths([row for row in lines if not row.is_blank or len(row.text) == width])
    used = {place for row in rows for place, sign in enumerate(row.text) if sign != EMPTY}
    if used and (0 not in used or (gcd(*used) != 1 and width > 2)):
        other = "gaps between cells" if 0 in used else "an indent"
        raise written[0].either("a row whose spaces are empty cells", f"one with {other}")
    return rows


def _check_one_board(rows: list[Text], lines: list[Text]) -> None:
    """Blank lines may stand between all the rows, or between none."""
    numbers = {row.number for row in check_equal_widths(rows)}
    inner = [line for line in lines if rows[0].number < line.number < rows[-1].number]
    blanks = [line for line in inner if line.number not in numbers]
    if blanks and not (len(blanks) == len(rows) - 1 > 1):
        raise blanks[0].either("an empty row", "the end of the board", "Keep one whole board.")
