"""The parts of a typed or pasted text: a title, the size, the turn, the rows, and settings."""

import re

from adjoin.files.forms.data import LIST, list_of_rows
from adjoin.files.forms.draft import READERS, Draft, Text, as_setting, size_in
from adjoin.files.forms.drawings import drawn_rows
from adjoin.rules import check_size
from adjoin.words import pluralise

_ORDER = "The order is: the size, such as '5 7', whose turn it is, one board's rows, the settings."
_WORD = re.compile(r"(?<![^\W\d_])(?!(?i:[xo]+|[ry]+|[acgt]+)(?![^\W\d_]))[^\W\d_]{2}")
_CELLS = re.compile(r"\||\. ?\.|^\W*+[012](\W*+[012])++\W*$|(?<![\d\x80-\xff])[A-Za-z](?!\d)")


def read_lines(lines: list[Text]) -> Draft:
    """The draft of a text, every line of which is accounted for."""
    last = max((n for n, x in enumerate(lines) if not (x.is_blank or as_setting(x))), default=-1)
    end = next((n for n in range(last + 1, len(lines)) if not lines[n].is_blank), len(lines))
    lines, below = lines[:end], lines[end:]
    place = _size_line(lines)
    draft = _without_size(lines) if place is None else _with_size(lines, place)
    for line in draft.title:
        if _CELLS.search(line.text) and not _WORD.search(line.text):
            raise line.error(f"Found {line.quoted} where only a title may stand. {_ORDER}")
    padding = "".join(sign for sign in ",;\t" if any(sign in x.text for x in lines[-1:]))
    above = filter(None, (as_setting(line, padding) for line in draft.title))
    draft.settings[:0] = [line for line in above if line.text.partition(":")[0] in READERS]
    draft.settings += filter(None, (as_setting(line, padding) for line in below))
    return draft


def _size_line(lines: list[Text]) -> int | None:
    """The place of the size line. '1 2' may also label two columns, or be two pieces."""
    sizes = [(place, size) for place, line in enumerate(lines) if (size := size_in(line))]
    for place, size in sizes[:1]:
        if sizes[1:] and max(size) <= 2:
            raise lines[place].either("the size", "a row", "Write x and o for the pieces.")
        below = "".join(line.unpadded.strip() for line in lines[place + 1 : place + 2])
        if size not in ((0, 1), (1, 2)) or re.fullmatch(r"[A-Za-z*.]{1,2}", below):
            return place
    return None


def _with_size(lines: list[Text], place: int) -> Draft:
    """The course's format, or a drawing under its first two lines."""
    title, (header, *lines) = lines[:place], lines[place:]
    size = height, width = size_in(header) or (0, 0)
    with header.blamed():
        check_size(*size)
    turn = _turn(lines, size, header.indent)
    lines = lines[len(turn) :]
    if all(line.is_blank or line.indent >= header.indent for line in lines):
        lines = [Text(number, text[header.indent :]) for number, text in lines]
    if any(map(as_setting, lines)):
        row = next(line for line in reversed(lines) if not line.is_blank)
        raise row.error(f"Found {row.quoted} among the settings. {_ORDER}")
    written = [line.text.rstrip() for line in lines]
    if any(map(LIST.match, written)):
        lines = list_of_rows(lines)
    elif any(written[height:]) or any(len(x) > width or re.search('[|,;"\t]', x) for x in written):
        lines = drawn_rows(lines, size)
    _check_fit(lines, size, header)

    rows = [*lines, *[Text(header.number, "")] * height][:height]
    rows = [Text(number, text.rstrip().ljust(width)) for number, text in rows]
    first = len(lines) + 1
    which = f"Row {height} is" if first == height else f"Rows {first} to {height} are"
    warning = f"{which} missing from the file, and taken to be empty." if first <= height else ""
    return Draft(rows, title, turn, has_size=True, warning=warning)


def _turn(lines: list[Text], size: tuple[int, int], indent: int) -> list[Text]:
    """The line after the size as a setting, if it gives the turn."""
    if lines and (setting := as_setting(lines[0])) and setting.text.startswith("turn:"):
        return [setting]
    text = lines[0].unpadded.removeprefix(" " * indent) if lines else ""
    if text == "0" and size[1] > 1:
        raise lines[0].error("Found the digit 0 as the turn. The player is the letter o.")
    if re.fullmatch(" +[A-Za-z]", text) and any(line.text for line in lines[size[0] :]):
        raise lines[0].either("the turn", "the top row", "Write the turn right under the size.")
    return [Text(lines[0].number, f"turn: {text}")] if re.fullmatch("[A-Za-z12]", text) else []


def _check_fit(rows: list[Text], size: tuple[int, int], header: Text) -> None:
    """Raise a LineError unless the rows fit into the size."""
    used = max((place for place, row in enumerate(rows, start=1) if not row.is_blank), default=0)
    widest = max((len(row.text.rstrip()) for row in rows), default=0)
    says, cure = f"line {header.number} says", "Correct the size or the rows."
    if used <= size[1] and widest <= size[0]:
        cure = f"Are rows and columns swapped? Rows come first: try '{size[1]} {size[0]}'."
    for place, row in enumerate(rows, start=1):
        width = len(row.text.rstrip())
        if row.text.lower().partition(" ")[0] in READERS:
            cure = "A setting needs a colon, as in 'gravity: on'."
        if width and place > size[0]:
            raise row.error(
                f"Found {row.quoted} as row {place}, but {says} there are "
                f"{pluralise(size[0], 'row')}. (A blank line counts as an empty row.) {cure}"
            )
        if width > size[1]:
            raise row.error(
                f"The row {row.quoted} has {width} cells, but {says} there are "
                f"{pluralise(size[1], 'column')}. {cure}"
            )
    # A blank line among full-width rows pushes an empty row off the bottom, and all between down.
    blank = next((row for row in rows[:used] if not row.text), None)
    if blank and any(len(row.text) == size[1] for row in rows[size[0] :]):
        raise blank.error(f"With this blank line there are more rows than {says}. Remove one.")


def _without_size(lines: list[Text]) -> Draft:
    for place, line in enumerate(lines):
        if LIST.match(line.text):
            return Draft(list_of_rows(lines[place:]), lines[:place])
    title = lines[: _end_of_title(lines)]
    body = lines[len(title) :]
    rows = drawn_rows(body, None)
    if not rows or (len(body) < 2 and "|" not in body[0].text):
        raise next((x for x in body if x.text), Text(1, "")).error(f"Found no board here. {_ORDER}")
    for line in title[-1:]:
        fits = len(rows[0].text) in (len(line.text), len(line.text.strip()))
        is_plain = any(0 < len(other.text.strip()) <= len(rows[0].text) for other in body)
        has_cells = re.search(r"[,;\t]\w([,;\t]|$)", line.text)
        if has_cells or (is_plain and fits and re.fullmatch(r"[-A-Za-z*._ ]+", line.text)):
            raise line.either("a title", "a row")
        if line.text.endswith(tuple(",;\t")) and body[0].text and not body[0].unpadded:
            raise body[0].either("an empty row", "a gap under the title")
    return Draft(rows, title)


def _end_of_title(lines: list[Text]) -> int:
    """The title ends with the lowest line that has a word, in letters that are not the board's."""
    below: set[str] | None = None
    for place, line in reversed(list(enumerate(lines))):
        letters = set(filter(str.isalpha, line.text.lower()))
        if below is not None and (as_setting(line) or _WORD.search(line.text)):
            is_prose = len(letters) > 2 or line.text.strip().istitle() or set() < below <= {*"xo"}
            if as_setting(line) or (is_prose and letters - below - {*"xo"}):
                return place + 1
        if line.text:
            below = letters | (below or set())
    return 0
