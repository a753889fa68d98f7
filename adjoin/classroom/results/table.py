"""A CSV file exactly as it was saved, so that a copy differs only in the cells that are chosen."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from charset_normalizer import from_bytes

LARGEST = 20 * 2**20
HEADER_WITHIN = 12  # rows: a spreadsheet's user may have put a title above it.

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True, eq=False)
class Row:
    """Each cell as the file has it, quotes and all, and what ends the line."""

    cells: list[str]
    ending: str

    def __getitem__(self, column: int) -> str:
        cell = self.cells[column].strip() if column < len(self.cells) else ""
        return (cell[1:-1].replace('""', '"') if re.fullmatch('(?s)".*"', cell) else cell).strip()

    @property
    def values(self) -> list[str]:
        return [self[column] for column in range(len(self.cells))]


Changes = Mapping[Row, Mapping[int, str]]  # New values, by row and column.


def rows_in(text: str, separator: str) -> Iterator[Row]:
    """The csv module would forget how each cell was quoted."""
    cell = rf'((?: *"(?:[^"]|"")*+")?[^{separator}\r\n]*)([{separator}]|\r*\n|\r|\Z)'
    cells = []
    for content, ending in re.findall(cell, text):
        cells.append(content)
        if ending != separator:
            yield Row(cells, ending)
            cells = []


def text_with(rows: Iterable[Row], separator: str, changes: Changes) -> str:
    """The text of the rows. A cell that had quotes keeps them."""
    lines = []
    for row in rows:
        cells = list(row.cells)
        for column, value in changes.get(row, {}).items():
            cells += [""] * (column + 1 - len(cells))
            is_quoted = cells[column].startswith('"') or re.search(rf'[{separator}"\r\n]', value)
            cells[column] = '"' + value.replace('"', '""') + '"' if is_quoted else value
        lines.append(separator.join(cells) + row.ending)
    return "".join(lines)


def text_of(path: Path) -> tuple[str, str]:
    """The text, and the encoding that gives the same bytes again."""
    if not path.is_file():
        raise FileNotFoundError(f"There is no gradebook at {path}.")
    if path.stat().st_size > LARGEST:
        raise ValueError(f"{path.name} is too large for a list of marks: over 20 MB.")
    content = path.read_bytes()
    if content.startswith(_WORKBOOKS):
        raise ValueError(f"{path.name} is a workbook. Save it as CSV, and name that file.")
    # Latin-1 gives any bytes back as they were, which is all that another alphabet needs here.
    encodings = ["utf_8", "utf_16", "cp1252", "latin_1"]
    found = from_bytes(
        content, steps=1, chunk_size=1, threshold=float("inf"), cp_isolation=encodings
    )[0]
    return str(found), "utf_8_sig" if found.bom and found.encoding == "utf_8" else found.encoding


def readings(cell: str, encoding: str) -> list[str]:
    """The cell, and what its bytes say in the other code pages in which spreadsheets save CSV."""
    if cell.isascii() or encoding.startswith("utf"):
        return [cell]
    pages = ["mac_roman", *(f"cp{n}" for n in [437, 850, 874, 932, 936, 949, 950])]
    pages += [f"cp{n}" for n in range(1250, 1259)]
    return [cell, *(cell.encode(encoding).decode(page, errors="replace") for page in pages)]
