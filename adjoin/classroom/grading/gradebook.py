"""Filling in a copy of a service's gradebook. Only the marks' own cells change, byte for byte."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count
from pathlib import Path

from charset_normalizer import from_bytes

from adjoin.classroom.grading.marks import rounded
from adjoin.classroom.handed_in.downloads import Download
from adjoin.classroom.handed_in.services import BLACKBOARD, CANVAS, MOODLE
from adjoin.classroom.handed_in.submissions import Submission, code_kind, is_zip
from adjoin.course.lessons.outline import nearest
from adjoin.grid import counted, listed

LARGEST = 20 * 2**20
HEADER_WITHIN = 12  # rows: a spreadsheet's user may have put a title above it.

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_NUMBER = re.compile(r"\d+([.,]\d+)?")
_PARTICIPANT = re.compile(r"[^\d,;\t|]+(\d+)")
# The headings of columns that take marks. What follows the title is the service's own.
_ASSIGNMENTS = {
    CANVAS: re.compile(r"(?s)(?P<title>.*\S)\s*\(\d+\)"),
    BLACKBOARD: re.compile(r"(?s)(?P<title>.*?)\s*(\[[^\[]*?(?P<most>\d[\d.,]*)[^\[]*\]\s*)?\|\d+"),
}
_IDS = {CANVAS: "id", MOODLE: "identifier", BLACKBOARD: "username"}
_MAXIMUM = "maximumgrade"
_UNMARKED = ("", "needsgrading", "inprogress")
_NAMES = ("student", "fullname", "name", "firstname", "lastname", "surname")


@dataclass(frozen=True)
class _Row:
    """Each cell as the file has it, quotes and all, and what ends the line."""

    cells: list[str]
    ending: str

    def __getitem__(self, column: int) -> str:
        cell = self.cells[column].strip() if column < len(self.cells) else ""
        return (cell[1:-1].replace('""', '"') if re.fullmatch('(?s)".*"', cell) else cell).strip()

    @property
    def values(self) -> list[str]:
        return [self[column] for column in range(len(self.cells))]


def _rows(text: str, separator: str) -> Iterator[_Row]:
    """The csv module would forget how each cell was quoted."""
    cell = rf'((?: *"(?:[^"]|"")*+")?[^{separator}\r\n]*)([{separator}]|\r*\n|\r|\Z)'
    cells = []
    for content, ending in re.findall(cell, text):
        cells.append(content)
        if ending != separator:
            yield _Row(cells, ending)
            cells = []


def _folded(text: str) -> str:
    """Only its letters and digits, without capitals or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def _identity(text: str) -> str:
    """An id or a username, whatever a spreadsheet has done to it as a number.

    >>> [_identity(each) for each in ["'007", "1001.0", "1,001", "Ann.Lee"]]
    ['7', '1001', '1001', 'ann.lee']
    """
    text = text.strip("'=\"").casefold()
    number = re.fullmatch(r"(\d+|\d{1,3}(?:[,.'\s]\d{3})+)(?:[.,]00?)?", text)
    return re.sub(r"\D", "", number[1]).lstrip("0") or "0" if number else text


def _service_of(header: _Row, below: Sequence[_Row]) -> str | None:
    headings = set(map(_folded, header.values))
    if "id" in headings and headings & {"student", "lastname"}:
        return CANVAS
    if "username" in headings or any(map(_ASSIGNMENTS[BLACKBOARD].fullmatch, header.values)):
        return BLACKBOARD
    # Moodle's headings are in the site's language, but its first column gives it away.
    firsts = [row[0] for row in below if row[0]]
    is_moodle = all(map(_PARTICIPANT.fullmatch, firsts)) and not re.search(r"\d|^$", header[0])
    return MOODLE if "identifier" in headings or (firsts and is_moodle and header[4]) else None


class Gradebook:
    """An export, and the column in it that the marks are for."""

    def __init__(self, path: Path, column: str | None = None) -> None:
        self.path = path
        text, self._encoding = _text_of(path)
        for top, separator in ((top, each) for top in range(HEADER_WITHIN) for each in "\t;,|"):
            rows = list(_rows(text, separator))
            if (
                top < len(rows)
                and rows[top][1]
                and (kind := _service_of(rows[top], rows[top + 1 :]))
            ):
                break
        else:
            raise ValueError(
                f"{path.name} is not a gradebook as Canvas, Moodle or Blackboard exports one. It "
                "needs the columns Student and ID, or Identifier, or Username."
            )
        self.service, self._rows, self._separator = kind, rows, separator
        self._header, self._body = rows[top], rows[top + 1 :]
        headings = [_folded(each) for each in self._header.values]
        usual = 2 if kind == BLACKBOARD else 0
        self._id_column = headings.index(_IDS[kind]) if _IDS[kind] in headings else usual
        self._name_columns = [n for n, each in enumerate(headings) if each in _NAMES] or [1]
        self._students = [row for row in self._body if self._id_of(row)]
        self._column = self._column_called(column)
        self.title = self._header[self._column]

    def _id_of(self, row: _Row) -> str:
        cell = row[self._id_column]
        if self.service == MOODLE and not cell.isdigit():
            cell = found[1] if (found := _PARTICIPANT.fullmatch(cell)) else ""
        return _identity(cell)

    def _name_of(self, row: _Row) -> str:
        return " ".join(row[column] for column in self._name_columns).strip() or self._id_of(row)

    def _assignments(self) -> dict[int, str]:
        """The title of each column that takes marks."""
        headings = dict(enumerate(self._header.values))
        if self.service != MOODLE:
            found = {n: _ASSIGNMENTS[self.service].fullmatch(h) for n, h in headings.items()}
            return {n: each["title"] for n, each in found.items() if each}
        grades = {n: each for n, each in headings.items() if _folded(each) == "grade"}
        # In any language the grade stands just before its maximum, which is the same for all.
        shared = [n for n in headings if n > 2 and len({row[n] for row in self._students}) == 1]
        maxima = [n for n in shared if _NUMBER.fullmatch(self._students[0][n])]
        return grades or {n - 1: headings[n - 1] for n in maxima[-1:]}

    def _column_called(self, name: str | None) -> int:
        titles, headings = self._assignments(), dict(enumerate(self._header.values))
        columns = list(titles)
        if name is not None:
            whole = [n for n, each in headings.items() if each.casefold() == name.casefold()]
            columns = whole or [n for n, each in titles.items() if _folded(each) == _folded(name)]
        columns = [n for n in columns if n not in (self._id_column, *self._name_columns)]
        if len(columns) == 1:
            return columns[0]
        choices = listed((f'"{headings[n]}"' for n in columns or titles), "or")
        if not choices:
            advice = f"Make the assignment in {self.service} first, and export the gradebook again."
            raise ValueError(f"{self.path.name} has no column for the marks. {advice}")
        if name is None or len(columns) > 1:
            raise ValueError(f"Say which column of {self.path.name} with --column: {choices}.")
        advice = nearest(name, titles.values()) or f"Choose {choices}."
        raise ValueError(f'{self.path.name} has no column "{name}". {advice}')

    @cached_property
    def maximum(self) -> float | None:
        """What the service says that the column is out of."""
        if self.service == BLACKBOARD:
            found = _ASSIGNMENTS[BLACKBOARD].fullmatch(self.title)
            cells = [found["most"] or ""] if found else []
        elif self.service == MOODLE:
            headings = [_folded(each) for each in self._header.values]
            place = headings.index(_MAXIMUM) if _MAXIMUM in headings else self._column + 1
            cells = [row[place] for row in self._students]
        else:
            cells = [row[self._column] for row in self._body if not self._id_of(row)]
        numbers = (float(cell.replace(",", ".")) for cell in cells if _NUMBER.fullmatch(cell))
        return next(numbers, None) or None

    def match(self, download: Download) -> dict[Submission, list[int]]:
        """The students, by number, whom each submission belongs to. A doubt matches nobody.

        The service's own download is matched by id. Any other is matched by a username, a number
        or an address that stands in the row, or else by the whole name.
        """
        by_id, by_sign = defaultdict(list), defaultdict(set)
        for number, row in enumerate(self._students):
            by_id[self._id_of(row)].append(number)
            for sign in self._signs_of(row):
                by_sign[sign].add(self._id_of(row))
        owners = defaultdict(list)
        for each in download.submissions:
            if each.id and download.service == self.service:
                ids = {_identity(each.id)} & by_id.keys()
            else:
                name = each.name.rpartition("/")[2]
                is_file = code_kind(Path(name)) or is_zip(Path(name))
                name = re.sub(r"(?i)\.(ipynb|py|zip)\b.*", "", name) if is_file else name
                own = "" if download.service in (CANVAS, MOODLE) else each.id
                ids = by_sign.get(_identity(own or name)) or by_sign[_folded(name)]
            if len(ids) == 1:
                owners[min(ids)].append(each)
        matched = {them[0]: by_id[id_] for id_, them in owners.items() if len(them) == 1}
        if not matched:
            example = download.submissions[0]
            raise ValueError(
                f"Nobody in the download is in {self.path.name}: not {example.id or example.name}, "
                "for one. Is it the gradebook of this class, and of this assignment?"
            )
        return matched

    def _signs_of(self, row: _Row) -> set[str]:
        marks = {*self._assignments(), self._column}
        cells = row.values[: min(marks)]
        words = re.split(r"[,\s]+", self._name_of(row))
        orders = ("".join(words[n:] + words[:n]) for n in range(len(words)))
        signs = [self._id_of(row), *cells, *(cell.partition("@")[0] for cell in cells)]
        return {*map(_identity, signs), *map(_folded, orders)} - {""}

    def filled(self, download: Download, points: Mapping[Submission, float]) -> tuple[bytes, str]:
        """The copy with these points in it, and an account of who got none."""
        matched = self.match(download)
        marks = {
            number: points.get(each) for each, numbers in matched.items() for number in numbers
        }
        lists: dict[str, list[str]] = defaultdict(list)
        written = {}
        for number, row in enumerate(self._students):
            old, name = row[self._column], self._name_of(row)
            if _folded(old) in ("ex", "excused", "exempt"):
                lists["Excused, and left so"].append(name)
            elif number not in marks:
                lists["Handed in nothing, and left as they were"].append(name)
            elif (mark := marks[number]) is None:
                lists["Could not be marked, and left as they were"].append(name)
            else:
                written[id(row)] = new = self._number(mark)
                is_same = _NUMBER.fullmatch(old) and float(old.replace(",", ".")) == mark
                if not is_same and _folded(old) not in _UNMARKED:
                    lists["Had another mark"].append(f"{name} ({old}, now {new})")
        for each in download.submissions:
            if each not in matched and each in points:
                who = f"{each.name}, {each.id}" if each.id not in ("", each.name) else each.name
                unit = "point" if points[each] == 1 else "points"
                lists["Could not be matched"].append(f"{who} ({points[each]} {unit})")
        lines = [f'Filled in {counted(len(written), "mark")} under "{self.title}".']
        lines += [f"{heading}: {'; '.join(names)}." for heading, names in lists.items()]
        return self._text_with(written).encode(self._encoding), "\n".join(lines)

    def _number(self, points: float) -> str:
        return str(rounded(points)).replace(".", self._decimal_sign)

    @cached_property
    def _decimal_sign(self) -> str:
        cells = (cell for row in self._body for cell in row.values)
        signs = (found[1] for cell in cells if (found := re.fullmatch(r"\d+([.,])\d\d?", cell)))
        return next(signs, "," if self._separator == ";" else ".")

    def _text_with(self, values: Mapping[int, str]) -> str:
        """The file's text, with new values in the column for the rows of these identities."""
        lines = []
        for row in self._rows:
            cells = row.cells
            if (value := values.get(id(row))) is not None:
                cells = cells + [""] * (self._column + 1 - len(cells))
                is_quoted = cells[self._column].startswith('"') or self._separator in value
                cells[self._column] = f'"{value}"' if is_quoted else value
            lines.append(self._separator.join(cells) + row.ending)
        return "".join(lines)

    def place_for_copy(self) -> Path:
        """Beside the export. A file that is there stays, unless it differs only in the column."""
        endings = chain(["-filled"], (f"-filled-{number}" for number in count(2)))
        places = (self.path.with_stem(self.path.stem + ending) for ending in endings)
        return next(each for each in places if not each.exists() or self._is_copied_in(each))

    def _is_copied_in(self, path: Path) -> bool:
        try:
            rows = list(_rows(_text_of(path)[0], self._separator))
        except (OSError, ValueError):
            return False

        def rest(row: _Row) -> list[tuple[int, str]]:
            return [(n, cell) for n, cell in enumerate(row.values) if cell and n != self._column]

        return list(map(rest, rows)) == list(map(rest, self._rows))


def _text_of(path: Path) -> tuple[str, str]:
    """The text, and the encoding that gives the same bytes again."""
    if not path.is_file():
        raise FileNotFoundError(f"There is no gradebook at {path}.")
    content = path.read_bytes() if path.stat().st_size <= LARGEST else b""
    if content.startswith(_WORKBOOKS):
        raise ValueError(
            f"{path.name} is a workbook. Save it as CSV, or export the gradebook again."
        )
    # Latin-1 gives any bytes back as they were, which is all that another alphabet needs here.
    encodings = ["utf_8", "utf_16", "cp1252", "latin_1"]
    found = from_bytes(
        content, steps=1, chunk_size=1, threshold=float("inf"), cp_isolation=encodings
    )[0]
    return str(found), "utf_8_sig" if found.bom and found.encoding == "utf_8" else found.encoding
