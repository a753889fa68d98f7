"""Reading a CSV file exactly as it was saved, so that writing it changes only the chosen cells."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from charset_normalizer import from_bytes

MAX_BYTES = 20 * 2**20
MAX_HEADER_ROW = 12  # A teacher may have put a title above the header.

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True, eq=False)
class CsvRow:
    """One row of a CSV file. `cells` keep their quotes, and `row[column]` removes them."""

    cells: list[str]
    separator: str
    line_ending: str = "\r\n"

    def __getitem__(self, column: int) -> str:
        cell = self.cells[column].strip() if column < len(self.cells) else ""
        return (cell[1:-1].replace('""', '"') if re.fullmatch('(?s)".*"', cell) else cell).strip()

    def __str__(self) -> str:
        return self.separator.join(self.cells)

    @property
    def values(self) -> list[str]:
        """All the cells, without their quotes."""
        return [self[column] for column in range(len(self.cells))]

    def set(self, column: int, value: str, quoted: bool | None = None) -> None:
        """Change a cell. Quote it if necessary, or if `quoted`, which defaults to how it was."""
        self.cells.extend([""] * (column + 1 - len(self.cells)))
        if quoted is None:
            quoted = self.cells[column].startswith('"')
        if quoted or re.search(rf'[{self.separator}"\r\n]', value):
            value = '"' + value.replace('"', '""') + '"'
        self.cells[column] = value


def parse_rows(text: str, separator: str) -> list[CsvRow]:
    """Split CSV text into rows. Unlike the csv module, this keeps quotes and line endings."""
    pattern = rf'((?: *"(?:[^"]|"")*+")?[^{separator}\r\n]*)([{separator}]|\r*\n|\r|\Z)'
    rows, cells = [], []
    for cell, ending in re.findall(pattern, text):
        cells.append(cell)
        if ending != separator:
            rows.append(CsvRow(cells, separator, ending))
            cells = []
    return rows


def possible_headers(text: str) -> Iterator[tuple[list[CsvRow], int]]:
    """Yield each way to read CSV text: its rows with one separator, and an index for the header."""
    tables = [parse_rows(text, separator) for separator in "\t;,|"]
    for index in range(MAX_HEADER_ROW):
        yield from ((rows, index) for rows in tables if index < len(rows))


def read_csv_text(path: Path) -> tuple[str, str]:
    """Return a CSV file's text, and the encoding that turns this text back into the same bytes."""
    if not path.is_file():
        raise FileNotFoundError(f"There is no gradebook at {path}.")
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(f"{path.name} is too large for a list of marks: over 20 MB.")
    content = path.read_bytes()
    if content.startswith(_WORKBOOK_SIGNATURES):
        raise ValueError(f"{path.name} is a workbook. Save it as CSV, and use that file.")
    # Latin-1 can decode and encode any bytes, so text in other code pages is written back intact.
    encodings = ["utf_8", "utf_16", "cp1252", "latin_1"]
    found = from_bytes(
        content, steps=1, chunk_size=1, threshold=float("inf"), cp_isolation=encodings
    )[0]
    return str(found), "utf_8_sig" if found.bom and found.encoding == "utf_8" else found.encoding


def possible_decodings(cell: str, encoding: str) -> list[str]:
    """Return a cell's text, and what its bytes mean in other code pages that spreadsheets use."""
    if cell.isascii() or encoding.startswith("utf"):
        return [cell]
    pages = ["mac_roman", *(f"cp{n}" for n in [437, 850, 874, 932, 936, 949, 950])]
    pages += [f"cp{n}" for n in range(1250, 1259)]
    return [cell, *(cell.encode(encoding).decode(page, errors="replace") for page in pages)]
