"""What marking gave one row of the marks, kept in that row's last cell.

So the kit can tell its own values from a teacher's edits, wherever the file goes. After its
first letter the text is ASCII with no comma, which no spreadsheet changes.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import astuple, dataclass
from hashlib import sha256
from unicodedata import normalize
from urllib.parse import quote, unquote

#: Of the old code pages only the Western one has this letter, so it shows how a file was saved.
FIRST_LETTER = "þ"


def digest(text: str) -> str:
    """It goes by the ASCII letters and digits, since a spreadsheet may change any other.

    >>> digest("Łukasz, Zoë") == digest("?ukasz; Zo?")
    True
    """
    return sha256(re.sub(r"[^A-Za-z0-9]", "", normalize("NFC", text)).encode()).hexdigest()[:6]


def assignment_of(exercises: Iterable[str]) -> str:
    """An assignment is known by its exercises."""
    return sha256(" ".join(sorted(exercises)).encode()).hexdigest()[:6]


@dataclass(frozen=True)
class Stamp:
    """`passes` has 1, 0 or - for each exercise, in alphabetical order. `notes` is a `digest`.

    The work `earned` so much of what it is `worth`, and `points` are those after any `penalty`.
    Numbers are kept as their cells are written, so a missing one is "".
    """

    assignment: str
    name: str
    id: str
    service: str
    passes: str
    notes: str
    late: str
    earned: str
    worth: str
    penalty: str
    points: str

    def __str__(self) -> str:
        fields = (quote(each, safe="", errors="replace") for each in astuple(self))
        return "/".join([FIRST_LETTER, *fields])


def read_stamp(text: str) -> Stamp | None:
    """None if the cell is empty, or holds something else."""
    with suppress(TypeError, ValueError):
        stamp = Stamp(*map(unquote, text.split("/")[1:]))
        for number in stamp.earned or 0, stamp.points or 0, stamp.worth, stamp.penalty:
            float(number)
        return stamp
    return None
