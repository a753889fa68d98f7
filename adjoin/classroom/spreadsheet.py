"""The marks as CSV that a spreadsheet opens as it was meant."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from adjoin.classroom.marks import Sheet

MOST_NOTES = 8

_MONTH = (
    "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t?(em|o)?ber|t)?"
)
_FORMULA = re.compile(r"\s*[-=+@'\t\r＝＋－＠]")  # noqa: RUF001 - the wide forms start one too
_VALUE = re.compile(rf"(?i)\s*(true|false)\s*|(?=.*\d)([-\d\s.,:/%$€£()+e]|[ap]m|{_MONTH})+")


def as_text(words: str) -> str:
    """The words, behind an apostrophe if a spreadsheet would take them for a formula or a value.

    >>> [as_text(name) for name in ["Ada", "=1+1", "007", "March 1"]]
    ['Ada', "'=1+1", "'007", "'March 1"]
    """
    return f"'{words}" if _FORMULA.match(words) or _VALUE.fullmatch(words) else words


def as_csv(exercises: Sequence[str], sheets: Iterable[Sheet]) -> bytes:
    """A row for each sheet. It starts with the mark by which Excel knows UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    csv.writer(text).writerow(["submission", *exercises, "total", "notes"])
    for sheet in sheets:
        points = [sheet.marks[name].points for name in exercises]
        writer.writerow([as_text(sheet.name), *points, sheet.total, as_text(summary(sheet.notes))])
    return text.getvalue().encode("utf-8-sig", errors="replace")


def summary(notes: Sequence[str]) -> str:
    """The first few notes on one line."""
    more = [f"And {len(notes) - MOST_NOTES} more."] if len(notes) > MOST_NOTES else []
    return " ".join(" ".join([*notes[:MOST_NOTES], *more]).split())
