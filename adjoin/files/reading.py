"""The one reader: it decides which form a text has, and hands it to that form's function."""

from adjoin.files.building import build
from adjoin.files.decoding import decode, split_lines
from adjoin.files.draft import LineError, Text
from adjoin.files.foreign import kaggle, move_string
from adjoin.files.literals import list_of_rows, parse_literal
from adjoin.files.printouts import printout
from adjoin.files.typed import size_in, with_header, without_header
from adjoin.game import Game
from adjoin.grid import BoardError


def loads(text_or_bytes: str | bytes, *, name: str | None = None) -> Game:
    r"""The game in a file's contents, or a BoardError that names the line, and the file's `name`.

    >>> loads("2 3\no\n.x*\n").board.grid
    (' x*', '   ')
    """
    if isinstance(text_or_bytes, bytearray | memoryview):
        text_or_bytes = bytes(text_or_bytes)
    if not isinstance(text_or_bytes, str | bytes):
        raise BoardError(f"loads() reads text or bytes, not {type(text_or_bytes).__name__}.")
    try:
        return _read(decode(text_or_bytes))
    except LineError as error:
        place = f"{name}, line {error.number}" if name else f"Line {error.number}"
        raise BoardError(f"{place}: {error}") from None
    except BoardError as error:
        raise BoardError(f"{name or 'Cannot read this'}: {error}") from None


def _read(text: str) -> Game:
    if text.lstrip().startswith(("[", "{")):
        try:
            value = parse_literal(text)
        except BoardError:
            # A title may begin with a bracket too, but then a size line follows.
            if text.count("\n") > 300 or not any(map(size_in, split_lines(text))):
                raise
        else:
            first_line = text[: len(text) - len(text.lstrip())].count("\n") + 1
            if isinstance(value, dict):
                return kaggle(value)
            return build(list_of_rows(value, first_line))
    return _read_lines(split_lines(text))


def _read_lines(lines: list[Text]) -> Game:
    written = [line for line in lines if not line.is_blank]
    if len(written) == 1 and (game := move_string(written[0])):
        return game
    if draft := printout(lines):
        return build(draft)
    for place, line in enumerate(lines):
        if size_in(line):
            return build(with_header(lines[:place], line, lines[place + 1 :]))
    return build(without_header(lines))
