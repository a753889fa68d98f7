"""From a file's bytes to its text, whichever editor saved it."""

import codecs
import re

from adjoin.files.draft import LineError, Text
from adjoin.grid import BoardError

MAX_BYTES = 1024 * 1024
MAX_LINES = 2000
MAX_LINE_LENGTH = 100_000  # room for the moves of the longest game

# The longer marks come first: UTF-32's begins with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_DOCUMENTS = {
    b"{\\rtf": "a rich text (RTF) document",
    b"PK\x03\x04": "a Word or Excel document, or a zip file",
    b"\xd0\xcf\x11\xe0": "a Word or Excel document",
    b"%PDF": "a PDF document",
}
_CURE = "Save the board as plain text (or from a spreadsheet as CSV) and load that."
_FIXED_SPACES = str.maketrans("\u00a0\u2007\u202f", "   ")
_FENCED = re.compile(r"(\s*+)```\w*+(\n.*)```", re.DOTALL)
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")


def decode(content: str | bytes) -> str:
    """The text with plain spaces and newlines, or a BoardError if it is not plain text."""
    if len(content) > MAX_BYTES:
        raise BoardError("It is larger than 1 MB, the limit for a board file.")
    opening = content[:8].encode(errors="replace") if isinstance(content, str) else content[:8]
    for signature, kind in _DOCUMENTS.items():
        if opening.startswith(signature):
            raise BoardError(f"It is {kind}, not plain text. {_CURE}")
    text = content if isinstance(content, str) else _characters(content)
    text = text.lstrip("\ufeff").removesuffix("\x1a").translate(_FIXED_SPACES)
    for ending in ("\r\r\n", "\r\n", "\r"):  # the first is "\r\n" written in Windows' text mode
        text = text.replace(ending, "\n")
    if control := _CONTROL.search(text):
        number = text.count("\n", 0, control.start()) + 1
        raise LineError(number, f"This is binary data ({control[0]!r}), not plain text. {_CURE}")
    if fenced := _FENCED.fullmatch(text.rstrip()):  # copied from Markdown
        text = fenced[1] + fenced[2]
    if not text.strip():
        raise BoardError("It is empty. A board file begins with its size, such as '5 7'.")
    return text


def split_lines(text: str) -> list[Text]:
    """The numbered lines of a text. Blank ones at the end are kept while they may be empty rows."""
    lines = text.removesuffix("\n").split("\n", MAX_LINES)
    if len(lines) > MAX_LINES and lines.pop().strip():
        raise LineError(MAX_LINES + 1, "There are far more lines than any board has rows.")
    numbered = [Text(number, line) for number, line in enumerate(lines, start=1)]
    for line in numbered:
        if len(line.text) > MAX_LINE_LENGTH:
            raise line.error("This line is far longer than any in a board file.")
    return numbered


def _characters(content: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            try:
                return content.decode(encoding)
            except UnicodeDecodeError:
                raise BoardError(f"It is damaged {encoding.upper()} text. {_CURE}") from None
    content = content.removeprefix(codecs.BOM_UTF8)
    try:
        return content.decode("utf-8")
    except UnicodeDecodeError:
        return content.decode("cp1252", errors="replace")
