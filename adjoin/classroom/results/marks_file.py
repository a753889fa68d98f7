"""The CSV file of marks, which the teacher may edit between one run and the next.

Marking changes a cell only if it is empty, or still has the value in the row's stamp (see
`stamps.py`). Every other cell is written back exactly as it was saved. In a row without a stamp,
edits cannot be recognised, so the kit's columns are overwritten.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from adjoin.classroom.grading.marks import (
    UNMARKED,
    Sheet,
    escape_cell,
    escape_id,
    join_notes,
    round_points,
)
from adjoin.classroom.results.csv_table import CsvRow, possible_headers, read_csv_text
from adjoin.classroom.results.roster import normalise_id, normalise_name
from adjoin.classroom.results.stamps import (
    FIRST_LETTER,
    Stamp,
    assignment_digest,
    parse_stamp,
    text_digest,
)
from adjoin.classroom.results.student_grade import Grade, NameAndId, is_same_student
from adjoin.course.courses import DEFAULT_COURSE, Course
from adjoin.course.syllabus import SYLLABUS
from adjoin.migrations import is_old_csv_of_whole_course
from adjoin.words import join_words, pluralise

NAME, STAMP = "submission", "as_marked"
AFTER_EXERCISES = ["total", "notes", "id", "late", "points", "adjustment", "comment", STAMP]
MAX_NAMES_SHOWN = 5

_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(E[-+]\d\d)?")
_AMBIGUOUS_NUMBER = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")  # 1,000 is one or a thousand.
_BOOLEANS = {"true": "1", "yes": "1", "false": "0", "no": "0"}


@dataclass(eq=False)
class _StudentRow:
    """One student's row. `number` counts the file's rows from 1, and is 0 for a new row."""

    row: CsvRow
    number: int = 0
    stamp: Stamp | None = None
    name_and_id: NameAndId = ("", "")


class MarksFile:
    """The marks for these exercises, read from a CSV file if `path` is given and exists.

    `may_have_lost_edits` becomes true when `update` overwrites a value in a row without a stamp.
    """

    def __init__(
        self, path: Path | None, exercises: Sequence[str], course: Course = DEFAULT_COURSE
    ) -> None:
        self.path, self._course, self.may_have_lost_edits = path, course, False
        self._exercise_names = {_column_for(name): name for name in exercises}
        self._exercise_columns = list(self._exercise_names)
        self._own_columns = [NAME, *self._exercise_columns, *AFTER_EXERCISES]
        self._assignment = assignment_digest(self._exercise_columns)
        text, self._encoding = read_csv_text(path) if path and path.is_file() else ("", "utf_8")
        self._rows, top = self._parse(text if text.strip() else ",".join(self._own_columns))
        if not (self._encoding.startswith("utf") or f"{FIRST_LETTER}/" in text):
            raise ValueError(
                f"{path} is saved in an old encoding, so its letters cannot be read reliably. "
                'Save it again, and choose "CSV UTF-8".'
            )
        self._header = self._rows[top]
        self._columns = self._find_columns()
        body = (_StudentRow(row, n) for n, row in enumerate(self._rows[top + 1 :], start=top + 2))
        self._students = list(filter(self._is_student, body))
        self._check_assignment()
        for name in self._own_columns:
            if name not in self._columns:
                self._columns[name] = max(len(row.cells) for row in self._rows)
                self._header.set(self._columns[name], name)
        self._decimal_sign = self._find_decimal_sign()
        for student in self._students:
            student.stamp = self._read_stamp(student)
            grade = self._read_grade(student)  # This also refuses a cell that cannot be understood.
            student.name_and_id = grade.name, grade.id

    def _parse(self, text: str) -> tuple[list[CsvRow], int]:
        """Return the rows and the header's index. Raise ValueError if no row is the header."""
        for rows, index in possible_headers(text):
            if {NAME, "total"} <= set(map(_normalise_heading, rows[index].values)):
                return rows, index
        raise ValueError(
            f"{self.path} contains something other than this command's earlier results, so it is "
            f"left as it is. Marks have the columns {NAME} and total. Give --csv a new name."
        )

    def _find_columns(self) -> dict[str, int]:
        """Return each column's index by name. The kit's headings may have capitals or spaces."""
        own = {_normalise_heading(name): name for name in self._own_columns}
        columns: dict[str, int] = {}
        for index, name in enumerate(self._header.values):
            if name not in self._exercise_columns:
                name = own.get(_normalise_heading(name), name)
            if columns.setdefault(name, index) != index and name in own.values():
                raise ValueError(f"{self.path} has two columns called {name}. Rename your own.")
        return columns

    def _find_decimal_sign(self) -> str:
        for student in self._students:
            for cell in self._cell(student, "points"), self._cell(student, "adjustment"):
                if "." in cell or "," in cell:
                    return "." if "." in cell else ","
        return "," if self._header.separator == ";" else "."

    def _is_student(self, student: _StudentRow) -> bool:
        """Return False for a row that the teacher added, such as a remark or a row of means."""
        if parse_stamp(self._cell(student, STAMP)):
            return True
        flags = {self._value(student, name) for name in [*self._exercise_columns, "late"]}
        has_sums = any(_NUMBER.fullmatch(flag) for flag in flags - {"0", "1"})
        filled_cells = sum(map(bool, student.row.values))
        return bool(self._cell(student, NAME)) and filled_cells > 1 and not has_sums

    def _check_assignment(self) -> None:
        """Raise ValueError unless the stamps, or else the headings, match this run's exercises."""
        stamps = (parse_stamp(self._cell(student, STAMP)) for student in self._students)
        if any(stamp and stamp.assignment == self._assignment for stamp in stamps):
            return
        in_csv = [name for name in self._columns if self._is_exercise(name)]
        extra = [name for name in in_csv if name not in self._exercise_columns]
        missing = [name for name in self._exercise_columns if name not in in_csv]
        if not (extra or missing):
            return
        lessons: dict[int | None, set[str]] = defaultdict(set)
        for lesson in SYLLABUS:
            lessons[lesson.number].update(DEFAULT_COURSE.exercises.of(lesson))
        if not is_old_csv_of_whole_course(set(in_csv), set(self._exercise_columns), lessons):
            cause = f"it has {_join_some(extra)}" if extra else f"it lacks {_join_some(missing)}"
            raise ValueError(
                f"{self.path} contains the marks of another assignment: {cause}. It is left as it "
                "is. Give --csv a new name. If you have changed this assignment's exercises, "
                "change the file's columns to match."
            )

    def _is_exercise(self, column: str) -> bool:
        """Return whether a column is for an exercise, and is not one that the teacher added."""
        if column in (NAME, *AFTER_EXERCISES):
            return False
        if column in self._exercise_names or self._course.exercises.find(column.removesuffix("()")):
            return True
        # An exercise from a file that this run does not load shows only by its place and its cells.
        is_in_range = self._columns[NAME] < self._columns[column] < self._columns["total"]
        cells = {self._cell(student, column) for student in self._students} - {""}
        return is_in_range and column.isidentifier() and bool(cells) and cells <= {"0", "1"}

    def _read_stamp(self, student: _StudentRow) -> Stamp | None:
        """Return a row's stamp, or None if it has none for this assignment and this student.

        A stamp that fits another row instead was copied from there, or was moved by sorting.
        """
        stamp = parse_stamp(self._cell(student, STAMP))
        if not stamp or stamp.assignment != self._assignment:
            return None

        def fits(other: _StudentRow) -> bool:
            has_id = not stamp.id or normalise_id(self._cell(other, "id")) == normalise_id(stamp.id)
            return has_id and _is_same_name(self._text(other, NAME), stamp.name)

        belongs_here = fits(student) or not any(map(fits, self._students))
        return stamp if belongs_here and len(stamp.passes) == len(self._exercise_columns) else None

    def _cell(self, student: _StudentRow, column: str) -> str:
        return student.row[self._columns[column]] if column in self._columns else ""

    def _value(self, student: _StudentRow, column: str) -> str:
        """Return a cell of a numeric column, in the form in which the kit writes numbers."""
        return _normalise_number(self._cell(student, column))

    def _text(self, student: _StudentRow, column: str) -> str:
        """Return a cell's text, without the apostrophe that stops a spreadsheet converting it."""
        cell = self._cell(student, column)
        return cell[1:] if escape_cell(cell[1:]) == cell else cell

    def _number(self, student: _StudentRow, column: str) -> float | None:
        """Return the number in a cell, or None if it is empty. Raise ValueError for other text."""
        cell, value = self._cell(student, column), self._value(student, column)
        is_number = _NUMBER.fullmatch(value) and not _AMBIGUOUS_NUMBER.fullmatch(cell)
        if value in ("0", "1") or (is_number and column != "late"):
            return float(value)
        if value:
            wanted = "1 or 0" if column == "late" else "a plain number, such as 2 or -0.5"
            raise ValueError(
                f"{self.path}, row {student.number}: the {column} of {self._cell(student, NAME)} "
                f'is "{cell}". Write {wanted}, or leave the cell empty.'
            )
        return None

    def grades(self) -> list[Grade]:
        """Return the grade in each student's row, with the teacher's edits."""
        return [self._read_grade(student) for student in self._students]

    def _read_grade(self, student: _StudentRow) -> Grade:
        stamp, late = student.stamp, self._number(student, "late")
        grade = Grade(
            self._text(student, NAME),
            self._text(student, "id"),
            late=None if late is None else bool(late),
            points=self._number(student, "points"),
            adjustment=self._number(student, "adjustment"),
            comment=self._text(student, "comment"),
        )
        if not stamp:
            return grade
        values = self._stamp_values(stamp)
        passed = (name for column, name in self._exercise_names.items() if values[column] == "1")
        return replace(
            grade,
            name=stamp.name,
            id=stamp.id,
            typed_name="" if _is_same_name(grade.name, stamp.name) else grade.name,
            typed_id="" if normalise_id(grade.id) == normalise_id(stamp.id) else grade.id,
            service=stamp.service or None,
            worth=float(stamp.worth),
            penalty=float(stamp.penalty),
            summary=self._describe_passes(student) if stamp.earned else "",
            is_edited=self._value(student, "points") not in ("", stamp.points),
            earned=float(stamp.earned) if stamp.earned else None,
            passed=" ".join(sorted(passed)),
        )

    def _describe_passes(self, student: _StudentRow) -> str:
        missed = [name for name in self._exercise_columns if self._value(student, name) != "1"]
        count = len(self._exercise_columns)
        passed = f"{count - len(missed)} of {pluralise(count, 'exercise')} passed."
        return f"{passed} Not passed: {_join_some(missed)}." if missed else passed

    def _find_row(self, name_and_id: NameAndId, rows: Iterable[_StudentRow]) -> _StudentRow | None:
        found = [row for row in rows if is_same_student(name_and_id, row.name_and_id)]
        if len(found) > 1:
            numbers = join_words(student.number for student in found)
            name, _ = name_and_id
            raise ValueError(f"{self.path} has {name} in the rows {numbers}. Keep only one.")
        return found[0] if found else None

    def check_no_duplicates(self, students: Iterable[NameAndId]) -> None:
        """Raise ValueError if any of these students has more than one row."""
        for name_and_id in students:
            self._find_row(name_and_id, self._students)

    def update(self, sheets: Sequence[Sheet], penalty: float) -> list[str]:
        """Enter new marks, with this late penalty. Return sentences that say what changed."""
        not_marked, added, messages = list(self._students), [], []
        old_count = len(not_marked)
        for sheet in sheets:
            if student := self._find_row((sheet.name, sheet.id), not_marked):
                old = student.stamp
                earned = float(old.earned or 0) if old else self._number(student, "points")
                if not sheet.should_replace(earned):
                    messages.append(f"{sheet.name}: no answer was marked, so the old mark stays.")
                    continue
                not_marked.remove(student)
                messages += self._write_row(student, self._make_stamp(sheet, old, penalty), sheet)
            else:
                self._write_row(self._add_row(), self._make_stamp(sheet, None, penalty), sheet)
                added.append(sheet.name)
        for student in not_marked:
            if student.stamp:  # The teacher may have changed `late`, or emptied a cell.
                messages += self._write_row(student, student.stamp, None)
        if old_count:
            messages.insert(0, _describe_rows(old_count - len(not_marked), added, len(not_marked)))
        settings = {(str(sheet.worth), f"{penalty:g}") for sheet in sheets}
        stamps = [student.stamp for student in not_marked if student.stamp]
        if names := [each.name for each in stamps if (each.worth, each.penalty) not in settings]:
            messages.append(
                f"Marked earlier with other points or another late_penalty: {_join_some(names)}. "
                "Mark them again to use the current settings."
            )
        return messages

    def _add_row(self) -> _StudentRow:
        last = self._students[-1].row if self._students else self._header
        student = _StudentRow(CsvRow([""] * len(self._header.cells), self._header.separator))
        self._rows.insert(self._rows.index(last) + 1, student.row)
        self._students.append(student)
        return student

    def _make_stamp(self, sheet: Sheet, old: Stamp | None, penalty: float) -> Stamp:
        """Make a sheet's stamp, without `points`. The `old` stamp supplies what the sheet lacks."""
        marks = (sheet.marks[name] for _, name in sorted(self._exercise_names.items()))
        old_id, old_service, old_late = (old.id, old.service, old.late) if old else ("", "", "")
        return Stamp(
            assignment=self._assignment,
            name=sheet.name,
            id=sheet.id or old_id,
            service=sheet.service or old_service,
            passes="".join("-" if m.status == UNMARKED else str(int(m.passed)) for m in marks),
            notes=text_digest(join_notes(sheet.notes)),
            late=old_late if sheet.late is None else str(int(sheet.late)),
            earned=str(sheet.points) if sheet.is_complete else "",
            worth=str(sheet.worth),
            penalty=f"{penalty:g}",
            points="",
        )

    def _stamp_values(self, stamp: Stamp) -> dict[str, str]:
        """Return the stamp's value for each of the kit's numeric columns."""
        passes = dict(zip(sorted(self._exercise_columns), stamp.passes, strict=True))
        values = {name: passes[name].strip("-") for name in self._exercise_columns}
        total = str(stamp.passes.count("1")) if stamp.earned else ""
        return values | {"total": total, "late": stamp.late, "points": stamp.points}

    def _write_row(self, student: _StudentRow, stamp: Stamp, sheet: Sheet | None) -> list[str]:
        """Write a stamp's values to the unedited cells. Return sentences on what changed or stayed.

        `sheet` is None if this run did not mark the student.
        """
        old_values = self._stamp_values(student.stamp) if student.stamp else {}
        cells = {name: self._value(student, name) for name in self._stamp_values(stamp)}
        edited = {name for name, old in old_values.items() if cells[name] not in ("", old)}
        if cells["late"] and not (student.stamp or stamp.late):
            edited.add("late")
        if stamp.earned:
            is_late = (cells["late"] if "late" in edited else stamp.late) == "1"
            penalty = float(stamp.penalty) if is_late else 0
            stamp = replace(stamp, points=str(round_points(float(stamp.earned) * (1 - penalty))))
        changes, kept = [], []
        for name, value in self._stamp_values(stamp).items():
            if name in edited:
                if sheet and value not in ("", cells[name]):
                    kept.append(f"{name} {cells[name]} (marking gives {value})")
            elif cells[name] != value:
                if cells[name] and not student.stamp:
                    self.may_have_lost_edits = True
                changes.append(f"{name} from {cells[name] or 'empty'} to {value or 'empty'}")
                self._set(student, name, value.replace(".", self._decimal_sign), quoted=False)
        if sheet:
            self._write_text_cells(student, stamp, join_notes(sheet.notes), changes, kept)
        student.stamp = stamp
        self._set(student, STAMP, str(stamp))
        messages = [f"{', '.join(changes)}."] if changes else []
        if kept:
            messages.append(f"kept your {join_words(kept)}. Empty a cell to undo your edit.")
        if edited & set(self._exercise_columns) and "points" not in edited:
            messages.append("your 1 or 0 does not change the points. Use adjustment for that.")
        return [f"{stamp.name}: {message}" for message in messages]

    def _write_text_cells(
        self, student: _StudentRow, stamp: Stamp, notes: str, changes: list[str], kept: list[str]
    ) -> None:
        """Write the notes, name and id unless they are edited. Append to `changes` and `kept`."""
        old_notes = self._cell(student, "notes")
        if old_notes and student.stamp and text_digest(old_notes) != student.stamp.notes:
            kept.append("notes")
        else:
            if old_notes and not student.stamp and text_digest(old_notes) != stamp.notes:
                self.may_have_lost_edits = True
                changes.append(f'notes from "{old_notes}"')
            self._set(student, "notes", escape_cell(notes))
        if not student.stamp or _is_same_name(self._text(student, NAME), stamp.name):
            self._set(student, NAME, escape_cell(stamp.name))
        if not self._cell(student, "id"):
            self._set(student, "id", escape_id(stamp.id))

    def _set(self, student: _StudentRow, column: str, value: str, quoted: bool = True) -> None:
        student.row.set(self._columns[column], value, quoted)

    def as_bytes(self) -> bytes:
        """Return the file's content: UTF-8 with the byte order mark for Excel, or still UTF-16."""
        text = "".join(f"{row}\r\n" for row in self._rows if row.line_ending or any(row.cells))
        return text.encode("utf_16" if self._encoding == "utf_16" else "utf_8_sig", "replace")


def _column_for(exercise: str) -> str:
    """Return an exercise's heading. It gets brackets, as in total(), if its name is taken."""
    is_taken = _normalise_heading(exercise) in (NAME, *AFTER_EXERCISES)
    return f"{exercise}()" if is_taken else exercise


def _normalise_heading(cell: str) -> str:
    return "_".join(cell.casefold().split())


def _is_same_name(cell: str, name: str) -> bool:
    """Return whether a cell has this name. A spreadsheet may have saved some letters as "?"."""
    is_damaged_copy = "?" in cell and text_digest(cell) == text_digest(name)
    return is_damaged_copy or normalise_name(cell) == normalise_name(name)


def _normalise_number(cell: str) -> str:
    """Rewrite a number or a yes or no as the kit writes it. Return any other text unchanged.

    >>> [_normalise_number(cell) for cell in ["7,50", "'+2", "−1.0", "TRUE", "1,000", "half"]]
    ['7.5', '2', '-1', '1', '1,000', 'half']
    """
    text = cell.removeprefix("'").replace("−", "-").replace("–", "-").replace(" ", "")
    if _NUMBER.fullmatch(text) and not _AMBIGUOUS_NUMBER.fullmatch(text):
        return f"{float(text.replace(',', '.')):.10g}"
    return _BOOLEANS.get(text.casefold(), cell)


def _join_some(names: Sequence[str]) -> str:
    """Join the first few names, and say how many more there are."""
    more = [f"{len(names) - MAX_NAMES_SHOWN} more"] if len(names) > MAX_NAMES_SHOWN else []
    return join_words([*names[:MAX_NAMES_SHOWN], *more])


def _describe_rows(marked_again: int, added: Sequence[str], kept: int) -> str:
    parts = [f"marked {pluralise(marked_again, 'row')} again"] if marked_again else []
    parts += [f"added {_join_some(added)}"] if added else []
    parts += [f"kept {pluralise(kept, 'other row')}"] if kept else []
    return f"In the marks: {join_words(parts)}."
