"""Filling in a copy of a service's gradebook. Only the cells of marks and comments change."""

import html
import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from itertools import chain, count
from pathlib import Path

from adjoin.classroom.grading.marks import rounded
from adjoin.classroom.results.roster import Entry, Roster, Student, folded, identity
from adjoin.classroom.results.table import HEADER_WITHIN, Row, readings, rows_in, text_of, text_with
from adjoin.classroom.submissions.services import BLACKBOARD, CANVAS, MOODLE
from adjoin.words import did_you_mean, join_words, pluralise

__all__ = ["Entry", "Gradebook"]

_NUMBER = re.compile(r"\d+([.,]\d+)?")
_PARTICIPANT = re.compile(r"(?P<alias>[^\d,;\t|]+)(?P<id>\d+)")
# The headings of columns that take marks. What follows the title is the service's own.
_ASSIGNMENTS = {
    CANVAS: re.compile(r"(?s)(?P<title>.*\S)\s*\(\d+\)"),
    BLACKBOARD: re.compile(r"(?s)(?P<title>.*?)\s*(\[[^\[]*?(?P<most>\d[\d.,]*)[^\[]*\]\s*)?\|\d+"),
}
_IDS = {CANVAS: "id", MOODLE: "identifier", BLACKBOARD: "username"}
_SUMMARY = re.compile(r"(<p>)?\[Automatic marking: [^\]]*\](</p>)?\s*")
_UNMARKED = ("", "needsgrading", "inprogress")
_NAMES = ("student", "fullname", "name", "firstname", "lastname", "surname")
# Moodle's status starts with one of these, and goes on as in " - 2 hours 5 mins late - Graded".
_SUBMITTED, _DRAFT = "Submitted for grading", "Draft (not submitted)"


def _service_of(header: Row, below: Sequence[Row]) -> str | None:
    headings = set(map(folded, header.values))
    if "identifier" in headings:
        return MOODLE
    if "id" in headings and headings & {"student", "lastname"}:
        return CANVAS
    if any(map(_ASSIGNMENTS[BLACKBOARD].fullmatch, header.values)):
        return BLACKBOARD
    # Moodle's headings are in the site's language, but its first column gives it away.
    firsts = [row[0] for row in below if row[0]]
    has_heading = folded(header[0]) != "username" and not re.search(r"\d|^$", header[0])
    if firsts and all(map(_PARTICIPANT.fullmatch, firsts)) and has_heading and header[4]:
        return MOODLE
    return BLACKBOARD if "username" in headings else None


class Gradebook:
    """An export, and the column in it that the marks are for."""

    def __init__(self, path: Path, column: str | None = None) -> None:
        self.path = path
        text, self._encoding = text_of(path)
        for top, separator in ((top, each) for top in range(HEADER_WITHIN) for each in "\t;,|"):
            rows = list(rows_in(text, separator))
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
        self._headings = [folded(each) for each in self._header.values]
        # In another language, columns are known by where the service puts them.
        self._is_english = bool(self._headed("grade" if kind == MOODLE else "lastname", "student"))
        self._id_column = [*self._headed(_IDS[kind]), 2 if kind == BLACKBOARD else 0][0]
        self._listed = [row for row in self._body if self._id_of(row)]
        self._column = self._column_called(column)
        self.title = self._header[self._column]
        if kind == MOODLE and not self._takes_points():
            raise self._needs_points()
        self._students = {self._student_in(row): row for row in self._listed}
        has_groups = kind == MOODLE and bool(self._headed("group"))
        self._roster = Roster(kind, list(self._students), has_groups)

    def _headed(self, *headings: str) -> list[int]:
        return [n for n, each in enumerate(self._headings) if each in headings]

    def _cell(self, row: Row, heading: str) -> str:
        return next((row[column] for column in self._headed(heading)), "")

    def _id_of(self, row: Row) -> str:
        cell = row[self._id_column]
        if self.service == MOODLE and not cell.isdigit():
            cell = found["id"] if (found := _PARTICIPANT.fullmatch(cell)) else ""
        return identity(cell)

    def _student_in(self, row: Row) -> Student:
        names, groups = self._headed(*_NAMES), self._headed("group")
        if not self._is_english and self.service == BLACKBOARD:
            names = names or [n for n in (0, 1) if n < self._id_column]
        if not self._is_english and self.service == MOODLE:
            # The grade follows the name unless it is hidden, the status, any group and any marker.
            names = [1] if self._column > 2 else []
            groups = groups or list(range(max(2, self._column - 2), self._column))
        name = " ".join(row[column] for column in names).strip()
        participant = self.service == MOODLE and _PARTICIPANT.fullmatch(row[self._id_column])
        return Student(
            self._id_of(row),
            readings(name, self._encoding) if name else [],
            participant["alias"].strip() if participant else "",
            [*dict.fromkeys(each for n in groups for each in readings(row[n], self._encoding))],
            row.values[: min([self._column, *self._assignments])],
        )

    @cached_property
    def _assignments(self) -> dict[int, str]:
        """The title of each column that takes marks."""
        headings = dict(enumerate(self._header.values))
        if self.service != MOODLE:
            found = {n: _ASSIGNMENTS[self.service].fullmatch(h) for n, h in headings.items()}
            return {n: each["title"] for n, each in found.items() if each}
        # In any language the grade stands just before its maximum, which is the same for all.
        shared = [n for n in headings if n > 2 and len({row[n] for row in self._listed}) == 1]
        maxima = [n for n in shared if _NUMBER.fullmatch(self._listed[0][n])]
        return {n: headings[n] for n in self._headed("grade") or [n - 1 for n in maxima[-1:]]}

    def _column_called(self, name: str | None) -> int:
        titles, headings = self._assignments, dict(enumerate(self._header.values))
        columns = list(titles)
        if name is not None:
            whole = [n for n, each in headings.items() if each.casefold() == name.casefold()]
            columns = whole or [n for n, each in titles.items() if folded(each) == folded(name)]
        columns = [n for n in columns if n not in (self._id_column, *self._headed(*_NAMES))]
        if len(columns) == 1:
            return columns[0]
        choices = join_words((f'"{headings[n]}"' for n in columns or titles), "or")
        if not choices and self.service == MOODLE:
            raise self._needs_points()
        if not choices:
            advice = f"Make the assignment in {self.service} first, and export the gradebook again."
            raise ValueError(f"{self.path.name} has no column for the marks. {advice}")
        if name is None or len(columns) > 1:
            raise ValueError(f"Say which column of {self.path.name} with --column: {choices}.")
        advice = did_you_mean(name, titles.values()) or f"Choose {choices}."
        raise ValueError(f'{self.path.name} has no column "{name}". {advice}')

    def _takes_points(self) -> bool:
        """Moodle's worksheet has a maximum grade, or else the words of a scale in its place."""
        if self._is_english and not self._headed("maximumgrade"):
            return not self._headed("scale")
        return bool(self.maximum) or not self._listed

    def _needs_points(self) -> ValueError:
        return ValueError(
            f"{self.path.name} has no grade with a maximum in points. If the assignment has a "
            "scale, such as Pass and Fail, Moodle would skip every number. Set its grade type to "
            "Point and download the grading worksheet again, or leave out --gradebook."
        )

    @cached_property
    def maximum(self) -> float | None:
        """What the service says that the column is out of."""
        if self.service == BLACKBOARD:
            found = _ASSIGNMENTS[BLACKBOARD].fullmatch(self.title)
            cells = [found["most"] or ""] if found else []
        elif self.service == MOODLE:
            place = [*self._headed("maximumgrade"), self._column + 1][0]
            cells = [row[place] for row in self._listed]
        else:
            cells = [row[self._column] for row in self._body if not self._id_of(row)]
        numbers = (float(cell.replace(",", ".")) for cell in cells if _NUMBER.fullmatch(cell))
        return next(numbers, None) or None

    @cached_property
    def _comment_column(self) -> int | None:
        """The column whose text the service shows to the student. Canvas has none."""
        columns = []
        if self.service == BLACKBOARD and len(self._assignments) == 1:
            columns = self._headed("feedbacktolearner")
        elif self.service == MOODLE and self._is_english:
            columns = self._headed("feedbackcomments")
        elif self.service == MOODLE:
            # It is the last, and follows the time of the grade, which is never empty.
            last = max(n for n, each in enumerate(self._header.values) if each)
            is_full = [all(row[n] for row in self._listed) for n in (last - 1, last)]
            columns = [last] if last > self._column + 2 and is_full == [True, False] else []
        return columns[0] if columns else None

    def _match(
        self, entries: Collection[Entry]
    ) -> tuple[dict[Entry, list[Student]], dict[Entry, str]]:
        matched, reasons = self._roster.match(entries)
        if reasons and not matched:
            example, reason = next(iter(reasons.items()))
            raise ValueError(
                f"Nobody in the download could be matched in {self.path.name}. For example, "
                f"{example}: {reason}. Is it the gradebook of this class, and of this assignment?"
            )
        return matched, reasons

    def lateness(self, entries: Collection[Entry]) -> tuple[dict[Entry, bool], list[str]]:
        """Whether each was late, where the gradebook says so, and sentences for the teacher.

        Only Moodle's says, and only of work that was handed in there.
        """
        late = {}
        lists: dict[str, list[str]] = defaultdict(list)
        for entry, students in self._match(entries)[0].items():
            if not entry.service == self.service == MOODLE:
                continue
            statuses = [self._cell(self._students[s], "status").split(" - ") for s in students]
            verdicts = {any(part.endswith(" late") for part in parts) for parts in statuses}
            states = {parts[0] for parts in statuses}
            if _DRAFT in states:
                lists["Only a draft in Moodle, and marked as it is"].append(entry.name)
            if not states <= {_SUBMITTED, _DRAFT}:
                heading = f'Lateness is unknown, since the Status is not "{_SUBMITTED}" in English'
                lists[heading].append(entry.name)
            elif len(verdicts) > 1:
                lists["Lateness is unknown, since only some members are late"].append(entry.name)
            else:
                late[entry] = verdicts.pop()
        return late, _sentences(lists)

    def filled(self, entries: Collection[Entry]) -> tuple[bytes, str]:
        """The copy with these points and comments in it, and an account of who got no mark."""
        matched, reasons = self._match(entries)
        entry_of = {student: entry for entry, students in matched.items() for student in students}
        lists: dict[str, list[str]] = defaultdict(list)
        changes: dict[Row, dict[int, str]] = defaultdict(dict)
        for student, row in self._students.items():
            old, entry = row[self._column], entry_of.get(student)
            if folded(old) in ("ex", "excused", "exempt"):
                lists["Excused, and left so"].append(str(student))
                continue
            if entry is None:
                lists["Not among the marks, and left as they were"].append(str(student))
                continue
            if entry.comment.strip() or entry.summary:
                changes[row] |= self._commented(row, entry.comment, entry.summary)
            if entry.points is None:
                lists["Could not be marked, and left as they were"].append(str(student))
            elif skipped := self._why_skipped(row, entry.points):
                lists[skipped].append(f"{student} ({_points(entry.points)})")
            else:
                changes[row][self._column] = new = self._number(entry.points)
                was = float(old.replace(",", ".")) if _NUMBER.fullmatch(old) else None
                if was != rounded(entry.points) and folded(old) not in _UNMARKED:
                    lists["Had another mark"].append(f"{student} ({old}, now {new})")
        for entry, reason in reasons.items():
            lists["Could not be matched"].append(f"{entry} ({_points(entry.points)}): {reason}")
        marks = sum(self._column in cells for cells in changes.values())
        lines = [f'Filled in {pluralise(marks, "mark")} under "{self.title}".']
        if self._comment_column is None and any(each.comment.strip() for each in matched):
            lines.append("It has no column for comments, so they are on the feedback pages only.")
        content = text_with(self._rows, self._separator, changes).encode(self._encoding)
        return content, "\n".join([*lines, *_sentences(lists)])

    def _why_skipped(self, row: Row, points: float) -> str | None:
        """Moodle passes over these marks without a word."""
        if self.service != MOODLE:
            return None
        if self._cell(row, "gradecanbechanged") == "No":
            return "Locked in Moodle, and left as they were"
        if self.maximum and not 0 <= rounded(points) <= self.maximum:
            return f"Left as they were, since Moodle takes only 0 to {rounded(self.maximum)}"
        return None

    def _commented(self, row: Row, comment: str, summary: str) -> dict[int, str]:
        """The cells that put both, as HTML, after what the row has. An earlier summary goes."""
        if (column := self._comment_column) is None:
            return {}
        old, changes = _SUMMARY.sub("", row[column]) if summary else row[column], {}
        for n in self._headed("feedbackformat"):
            if row[n] not in ("HTML", "SMART_TEXT"):  # Only with these does Blackboard read tags.
                old, changes[n] = _as_html(old), "SMART_TEXT"
        own, new = _as_html(summary and f"[Automatic marking: {summary}]"), _as_html(comment)
        if not self._encoding.startswith("utf"):
            own, new = (each.encode("ascii", "xmlcharrefreplace").decode() for each in (own, new))
        # An export that follows an upload holds the comment, with or without its tags.
        words = r"\s*".join(map(re.escape, comment.split()))
        kept = re.sub(rf"(?:{re.escape(new)}|(?<!\S){words})\Z", "", old)
        return {**changes, column: kept + own + new}

    def _number(self, points: float) -> str:
        return str(rounded(points)).replace(".", self._decimal_sign)

    @cached_property
    def _decimal_sign(self) -> str:
        """That of the maximum or of other marks. A group may be called 1.2 in any language."""
        start = min([self._column, *self._assignments])
        cells = (cell for row in self._body for cell in row.values[start:])
        signs = (found[1] for cell in cells if (found := re.fullmatch(r"\d+([.,])\d\d?", cell)))
        return next(signs, "," if self._separator == ";" else ".")

    def place_for_copy(self) -> Path:
        """Beside the export. A file that is there stays, unless it is an earlier such copy."""
        endings = chain(["-filled"], (f"-filled-{number}" for number in count(2)))
        places = (self.path.with_stem(self.path.stem + ending) for ending in endings)
        return next(each for each in places if not each.exists() or self._is_copied_in(each))

    def _is_copied_in(self, path: Path) -> bool:
        try:
            rows = list(rows_in(text_of(path)[0], self._separator))
        except (OSError, ValueError):
            return False
        own = [self._column, self._comment_column, *self._headed("feedbackformat")]

        def rest(row: Row) -> list[tuple[int, str]]:
            return [(n, cell) for n, cell in enumerate(row.values) if cell and n not in own]

        return list(map(rest, rows)) == list(map(rest, self._rows))


def _as_html(text: str) -> str:
    lines = (html.escape(line.strip(), quote=False) for line in text.splitlines())
    return "".join(f"<p>{line}</p>" for line in lines if line)


def _points(points: float | None) -> str:
    if points is None:
        return "no mark"
    return f"{rounded(points)} {'point' if points == 1 else 'points'}"


def _sentences(lists: Mapping[str, Sequence[str]]) -> list[str]:
    return [f"{heading}: {'; '.join(names)}." for heading, names in lists.items()]
