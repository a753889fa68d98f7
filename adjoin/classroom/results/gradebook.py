"""Filling in a copy of a service's gradebook. Only the cells of marks and comments change."""

import html
import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from itertools import chain, count
from pathlib import Path

from adjoin.classroom.grading.marks import round_points
from adjoin.classroom.results.csv_table import (
    CsvRow,
    parse_rows,
    possible_decodings,
    possible_headers,
    read_csv_text,
)
from adjoin.classroom.results.roster import (
    GradebookEntry,
    Roster,
    Student,
    normalise_id,
    normalise_name,
)
from adjoin.classroom.submissions.services import BLACKBOARD, CANVAS, MOODLE
from adjoin.words import did_you_mean, join_words, pluralise

_NUMBER = re.compile(r"\d+([.,]\d+)?")
_PARTICIPANT = re.compile(r"(?P<alias>[^\d,;\t|]+)(?P<id>\d+)")
# The headings of columns that take marks. The service adds what follows the title.
_ASSIGNMENT_HEADINGS = {
    CANVAS: re.compile(r"(?s)(?P<title>.*\S)\s*\(\d+\)"),
    BLACKBOARD: re.compile(
        r"(?s)(?P<title>.*?)\s*(\[[^\[]*?(?P<maximum>\d[\d.,]*)[^\[]*\]\s*)?\|\d+"
    ),
}
_ID_HEADINGS = {CANVAS: "id", MOODLE: "identifier", BLACKBOARD: "username"}
_SUMMARY = re.compile(r"(<p>)?\[Automatic marking: [^\]]*\](</p>)?\s*")
_NO_MARK_VALUES = ("", "needsgrading", "inprogress")
_NAME_HEADINGS = ("student", "fullname", "name", "firstname", "lastname", "surname")
# Moodle's status starts with one of these, and goes on as in " - 2 hours 5 mins late - Graded".
_SUBMITTED, _DRAFT = "Submitted for grading", "Draft (not submitted)"


def _detect_service(header: CsvRow, below: Sequence[CsvRow]) -> str | None:
    """Return the service whose gradebook has this header and these rows below it, or None."""
    headings = set(map(normalise_name, header.values))
    if "identifier" in headings:
        return MOODLE
    if "id" in headings and headings & {"student", "lastname"}:
        return CANVAS
    if any(map(_ASSIGNMENT_HEADINGS[BLACKBOARD].fullmatch, header.values)):
        return BLACKBOARD
    # Moodle's headings are in the site's language, so recognise it by its first column.
    first_cells = [row[0] for row in below if row[0]]
    has_heading = normalise_name(header[0]) != "username" and not re.search(r"\d|^$", header[0])
    if first_cells and all(map(_PARTICIPANT.fullmatch, first_cells)) and has_heading and header[4]:
        return MOODLE
    return BLACKBOARD if "username" in headings else None


class Gradebook:
    """A gradebook that Canvas, Moodle or Blackboard exported as CSV.

    `column` names the column for the marks, and is needed only if there are several. `title` is the
    full heading of that column.
    """

    def __init__(self, path: Path, column: str | None = None) -> None:
        self.path = path
        text, self._encoding = read_csv_text(path)
        for rows, top in possible_headers(text):
            if rows[top][1] and (service := _detect_service(rows[top], rows[top + 1 :])):
                break
        else:
            raise ValueError(
                f"{path.name} is not a gradebook as Canvas, Moodle or Blackboard exports one. It "
                "needs the columns Student and ID, or Identifier, or Username."
            )
        self.service, self._rows = service, rows
        self._header, self._body = rows[top], rows[top + 1 :]
        self._headings = [normalise_name(each) for each in self._header.values]
        # If the headings are in another language, columns are found by their usual position.
        english_heading = "grade" if service == MOODLE else "lastname"
        self._is_english = bool(self._columns_named(english_heading, "student"))
        usual_id_column = 2 if service == BLACKBOARD else 0
        self._id_column = min(self._columns_named(_ID_HEADINGS[service]), default=usual_id_column)
        self._student_rows = [row for row in self._body if self._id_of(row)]
        self._column = self._choose_column(column)
        self.title = self._header[self._column]
        if service == MOODLE and not self._takes_points():
            raise self._no_points_error()
        self._students = {self._read_student(row): row for row in self._student_rows}
        has_groups = service == MOODLE and bool(self._columns_named("group"))
        self._roster = Roster(service, list(self._students), has_groups)

    def _columns_named(self, *headings: str) -> list[int]:
        """Return the indexes of the columns that have any of these normalised headings."""
        return [n for n, each in enumerate(self._headings) if each in headings]

    def _cell(self, row: CsvRow, heading: str) -> str:
        return next((row[column] for column in self._columns_named(heading)), "")

    def _id_of(self, row: CsvRow) -> str:
        cell = row[self._id_column]
        if self.service == MOODLE and not cell.isdigit():
            cell = found["id"] if (found := _PARTICIPANT.fullmatch(cell)) else ""
        return normalise_id(cell)

    def _read_student(self, row: CsvRow) -> Student:
        names, groups = self._columns_named(*_NAME_HEADINGS), self._columns_named("group")
        if not self._is_english and self.service == BLACKBOARD:
            names = names or [n for n in (0, 1) if n < self._id_column]
        if not self._is_english and self.service == MOODLE:
            # The order is: name (unless hidden), status, group and marker (if any), grade.
            names = [1] if self._column > 2 else []
            groups = groups or list(range(max(2, self._column - 2), self._column))
        name = " ".join(row[column] for column in names).strip()
        group_names = (text for n in groups for text in possible_decodings(row[n], self._encoding))
        participant = self.service == MOODLE and _PARTICIPANT.fullmatch(row[self._id_column])
        return Student(
            self._id_of(row),
            possible_decodings(name, self._encoding) if name else [],
            participant["alias"].strip() if participant else "",
            list(dict.fromkeys(group_names)),
            row.values[: min([self._column, *self._mark_columns])],
        )

    @cached_property
    def _mark_columns(self) -> dict[int, str]:
        """The title of each column that can take marks, by the column's index."""
        headings = self._header.values
        if self.service != MOODLE:
            found = enumerate(map(_ASSIGNMENT_HEADINGS[self.service].fullmatch, headings))
            return {n: match["title"] for n, match in found if match}
        # In any language the grade is just before the maximum, which is equal in all rows.
        rows = self._student_rows
        constant = [n for n in range(3, len(headings)) if len({row[n] for row in rows}) == 1]
        maxima = [n for n in constant if _NUMBER.fullmatch(rows[0][n])]
        columns = self._columns_named("grade") or [n - 1 for n in maxima[-1:]]
        return {n: headings[n] for n in columns}

    def _choose_column(self, name: str | None) -> int:
        """Return the index of the column `name`, or of the only column that can take marks."""
        titles, headings = self._mark_columns, self._header.values
        columns = list(titles)
        if name is not None:
            exact = [n for n, text in enumerate(headings) if text.casefold() == name.casefold()]
            similar = [n for n in titles if normalise_name(titles[n]) == normalise_name(name)]
            columns = exact or similar
        identifying = [self._id_column, *self._columns_named(*_NAME_HEADINGS)]
        columns = [n for n in columns if n not in identifying]
        if len(columns) == 1:
            return columns[0]
        choices = join_words((f'"{headings[n]}"' for n in columns or titles), "or")
        if not choices and self.service == MOODLE:
            raise self._no_points_error()
        if not choices:
            advice = f"Make the assignment in {self.service} first, and export the gradebook again."
            raise ValueError(f"{self.path.name} has no column for the marks. {advice}")
        if name is None or len(columns) > 1:
            raise ValueError(f"Choose a column of {self.path.name} with --column: {choices}.")
        advice = did_you_mean(name, titles.values()) or f"Choose {choices}."
        raise ValueError(f'{self.path.name} has no column "{name}". {advice}')

    def _takes_points(self) -> bool:
        """Return whether a Moodle worksheet is graded in points, and not on a scale of words."""
        if self._is_english and not self._columns_named("maximumgrade"):
            return not self._columns_named("scale")
        return bool(self.maximum) or not self._student_rows

    def _no_points_error(self) -> ValueError:
        return ValueError(
            f"{self.path.name} has no grade with a maximum in points. If the assignment has a "
            "scale, such as Pass and Fail, Moodle would skip every number. Set its grade type to "
            "Point and download the grading worksheet again, or leave out --gradebook."
        )

    @cached_property
    def maximum(self) -> float | None:
        """The most points that the marks' column takes, or None if the gradebook does not say."""
        if self.service == BLACKBOARD:
            found = _ASSIGNMENT_HEADINGS[BLACKBOARD].fullmatch(self.title)
            cells = [found["maximum"] or ""] if found else []
        elif self.service == MOODLE:
            column = min(self._columns_named("maximumgrade"), default=self._column + 1)
            cells = [row[column] for row in self._student_rows]
        else:
            cells = [row[self._column] for row in self._body if not self._id_of(row)]
        numbers = (float(cell.replace(",", ".")) for cell in cells if _NUMBER.fullmatch(cell))
        return next(numbers, None) or None

    @cached_property
    def _comment_column(self) -> int | None:
        """The index of the column of comments for students, or None if there is no such column."""
        columns = []
        if self.service == BLACKBOARD and len(self._mark_columns) == 1:
            columns = self._columns_named("feedbacktolearner")
        elif self.service == MOODLE and self._is_english:
            columns = self._columns_named("feedbackcomments")
        elif self.service == MOODLE:
            # The comments come last, after the time of the grade, which is never empty.
            last = max(n for n, each in enumerate(self._header.values) if each)
            is_full = [all(row[n] for row in self._student_rows) for n in (last - 1, last)]
            columns = [last] if last > self._column + 2 and is_full == [True, False] else []
        return columns[0] if columns else None

    def _match(
        self, entries: Collection[GradebookEntry]
    ) -> tuple[dict[GradebookEntry, list[Student]], dict[GradebookEntry, str]]:
        """Match entries to students, as `Roster.match` does. Raise ValueError if none matches."""
        matched, reasons = self._roster.match(entries)
        if reasons and not matched:
            example, reason = next(iter(reasons.items()))
            raise ValueError(
                f"Nobody in the download could be matched in {self.path.name}. For example, "
                f"{example}: {reason}. Is it the gradebook of this class, and of this assignment?"
            )
        return matched, reasons

    def read_lateness(
        self, entries: Collection[GradebookEntry]
    ) -> tuple[dict[GradebookEntry, bool], list[str]]:
        """Return whether each entry was late, where that is known, and messages for the teacher.

        Only Moodle's gradebook records lateness, and only for work that was handed in there.
        """
        late = {}
        listed: dict[str, list[str]] = defaultdict(list)
        for entry, students in self._match(entries)[0].items():
            if not entry.service == self.service == MOODLE:
                continue
            statuses = [self._cell(self._students[s], "status").split(" - ") for s in students]
            lateness = {any(part.endswith(" late") for part in parts) for parts in statuses}
            states = {parts[0] for parts in statuses}
            if _DRAFT in states:
                listed["Only a draft in Moodle, and marked as it is"].append(entry.name)
            if not states <= {_SUBMITTED, _DRAFT}:
                heading = f'Lateness is unknown, since the Status is not "{_SUBMITTED}" in English'
                listed[heading].append(entry.name)
            elif len(lateness) > 1:
                listed["Lateness is unknown, since only some members are late"].append(entry.name)
            else:
                late[entry] = lateness.pop()
        return late, _describe_lists(listed)

    def fill(self, entries: Collection[GradebookEntry]) -> tuple[bytes, str]:
        """Enter these marks and comments. Return the content for the file's copy, and a message.

        The message lists the students who got no mark, and those whose old mark was replaced.
        """
        matched, reasons = self._match(entries)
        entry_of = {student: entry for entry, students in matched.items() for student in students}
        listed: dict[str, list[str]] = defaultdict(list)
        marks = 0
        for student, row in self._students.items():
            old, entry = row[self._column], entry_of.get(student)
            if normalise_name(old) in ("ex", "excused", "exempt"):
                listed["Excused, and left as they were"].append(str(student))
                continue
            if entry is None:
                listed["Not among the marks, and left as they were"].append(str(student))
                continue
            if entry.comment.strip() or entry.summary:
                self._add_comment(row, entry.comment, entry.summary)
            if entry.points is None:
                listed["Could not be marked, and left as they were"].append(str(student))
            elif skipped := self._reason_to_skip(row, entry.points):
                listed[skipped].append(f"{student} ({_describe_points(entry.points)})")
            else:
                new = str(round_points(entry.points)).replace(".", self._decimal_sign)
                row.set(self._column, new)
                marks += 1
                old_points = float(old.replace(",", ".")) if _NUMBER.fullmatch(old) else None
                had_mark = normalise_name(old) not in _NO_MARK_VALUES
                if had_mark and old_points != round_points(entry.points):
                    listed["Had another mark"].append(f"{student} ({old}, now {new})")
        for entry, reason in reasons.items():
            points = _describe_points(entry.points)
            listed["Could not be matched"].append(f"{entry} ({points}): {reason}")
        lines = [f'Filled in {pluralise(marks, "mark")} under "{self.title}".']
        if self._comment_column is None and any(each.comment.strip() for each in matched):
            lines.append("There is no column for comments, so they are on the feedback pages only.")
        text = "".join(f"{row}{row.line_ending}" for row in self._rows)
        return text.encode(self._encoding), "\n".join([*lines, *_describe_lists(listed)])

    def _reason_to_skip(self, row: CsvRow, points: float) -> str | None:
        """Return why Moodle would silently ignore this mark, or None if it would accept it."""
        if self.service != MOODLE:
            return None
        if self._cell(row, "gradecanbechanged") == "No":
            return "Locked in Moodle, and left as they were"
        if self.maximum and not 0 <= round_points(points) <= self.maximum:
            return f"Left as they were, since Moodle takes only 0 to {round_points(self.maximum)}"
        return None

    def _add_comment(self, row: CsvRow, comment: str, summary: str) -> None:
        """Add a summary and a comment to a row, as HTML.

        The row keeps its old comments, but a new summary replaces an old summary.
        """
        if (column := self._comment_column) is None:
            return
        old = _SUMMARY.sub("", row[column]) if summary else row[column]
        for n in self._columns_named("feedbackformat"):
            if row[n] not in ("HTML", "SMART_TEXT"):  # Blackboard reads tags only in these.
                old = _as_html(old)
                row.set(n, "SMART_TEXT")
        summary_html = _as_html(f"[Automatic marking: {summary}]") if summary else ""
        comment_html = _as_html(comment)
        if not self._encoding.startswith("utf"):
            summary_html = summary_html.encode("ascii", "xmlcharrefreplace").decode()
            comment_html = comment_html.encode("ascii", "xmlcharrefreplace").decode()
        # After an upload, the next export already has the comment, with or without its tags.
        words = r"\s*".join(map(re.escape, comment.split()))
        kept = re.sub(rf"(?:{re.escape(comment_html)}|(?<!\S){words})\Z", "", old)
        row.set(column, kept + summary_html + comment_html)

    @cached_property
    def _decimal_sign(self) -> str:
        """The decimal sign in the gradebook's numbers, or else the usual one for its separator."""
        start = min([self._column, *self._mark_columns])  # Further left, 1.2 may be a group's name.
        cells = (cell for row in self._body for cell in row.values[start:])
        signs = (found[1] for cell in cells if (found := re.fullmatch(r"\d+([.,])\d\d?", cell)))
        return next(signs, "," if self._header.separator == ";" else ".")

    def choose_copy_path(self) -> Path:
        """Return a path for the filled copy, beside the export: unused, or an earlier copy's."""
        suffixes = chain(["-filled"], (f"-filled-{number}" for number in count(2)))
        paths = (self.path.with_stem(self.path.stem + suffix) for suffix in suffixes)
        return next(each for each in paths if not each.exists() or self._is_earlier_copy(each))

    def _is_earlier_copy(self, path: Path) -> bool:
        """Return whether a file equals this gradebook in all but the columns that `fill` sets."""
        try:
            rows = parse_rows(read_csv_text(path)[0], self._header.separator)
        except (OSError, ValueError):
            return False
        filled = [self._column, self._comment_column, *self._columns_named("feedbackformat")]

        def other_cells(row: CsvRow) -> list[tuple[int, str]]:
            return [(n, cell) for n, cell in enumerate(row.values) if cell and n not in filled]

        return list(map(other_cells, rows)) == list(map(other_cells, self._rows))


def _as_html(text: str) -> str:
    lines = (html.escape(line.strip(), quote=False) for line in text.splitlines())
    return "".join(f"<p>{line}</p>" for line in lines if line)


def _describe_points(points: float | None) -> str:
    if points is None:
        return "no mark"
    return f"{round_points(points)} {'point' if points == 1 else 'points'}"


def _describe_lists(listed: Mapping[str, Sequence[str]]) -> list[str]:
    return [f"{heading}: {'; '.join(names)}." for heading, names in listed.items()]
