"""The stamp in the `as_marked` column of the marks: a copy of the values that the kit wrote.

Comparing a row with its stamp shows which cells the teacher has edited. After its first letter, a
stamp is ASCII without commas, so that no spreadsheet changes it.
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


def text_digest(text: str) -> str:
    """Hash the ASCII letters and digits of a text. A spreadsheet may change any other character.

    >>> text_digest("Łukasz, Zoë") == text_digest("?ukasz; Zo?")
    True
    """
    return sha256(re.sub(r"[^A-Za-z0-9]", "", normalize("NFC", text)).encode()).hexdigest()[:6]


def assignment_digest(exercises: Iterable[str]) -> str:
    """Return a short hash of the exercises' names, in any order, that identifies an assignment."""
    return sha256(" ".join(sorted(exercises)).encode()).hexdigest()[:6]


@dataclass(frozen=True)
class Stamp:
    """The values that marking produced for one row of the marks. All are text, and may be "".

    `assignment` and `notes` are digests. `passes` has 1, 0 or - (not marked) for each exercise, in
    alphabetical order. The work `earned` some points out of `worth`, and `points` are what is left
    after any late `penalty`.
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
        fields = (quote(value, safe="", errors="replace") for value in astuple(self))
        return "/".join([FIRST_LETTER, *fields])


def parse_stamp(cell: str) -> Stamp | None:
    """Return the stamp in a cell, or None if the cell is empty or contains something else."""
    with suppress(TypeError, ValueError):
        stamp = Stamp(*map(unquote, cell.split("/")[1:]))
        for number in stamp.earned or 0, stamp.points or 0, stamp.worth, stamp.penalty:
            float(number)
        return stamp
    return None
