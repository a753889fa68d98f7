"""The marks' CSV, which is the teacher's record. Marking changes only the kit's own cells in it.

A cell of the kit's is its own if it is empty or holds what the row's stamp says. Any other cell is
the teacher's, and is written back exactly as it was saved.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from adjoin.classroom.grading.marks import UNMARKED, Sheet, as_id, as_text, rounded, summary
from adjoin.classroom.results.grades import Grade, Who, is_same_student
from adjoin.classroom.results.roster import folded, identity
from adjoin.classroom.results.stamps import FIRST_LETTER, Stamp, assignment_of, digest, read_stamp
from adjoin.classroom.results.table import HEADER_WITHIN, Row, rows_in, text_of
from adjoin.course.courses import DEFAULT_COURSE, Course
from adjoin.course.syllabus import SYLLABUS
from adjoin.words import join_words, pluralise

NAME, STAMP = "submission", "as_marked"
AFTER_EXERCISES = ["total", "notes", "id", "late", "points", "adjustment", "comment", STAMP]
MOST_NAMED = 5

_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(E[-+]\d\d)?")
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_WORDS = {"true": "1", "yes": "1", "false": "0", "no": "0"}
_POINTS = ["points", "adjustment"]
_FIRST_LESSONS = range(13)  # The whole course of the first release.


@dataclass(eq=False)
class _Line:
    """One student's row. `number` counts the file's rows from 1, and is 0 for a new one."""

    row: Row
    number: int = 0
    stamp: Stamp | None = None
    who: Who = ("", "")


class Record:
    """The marks in a file, which need not exist yet. With no file they last for one run.

    `is_doubtful` says whether `update` has changed a cell that may have been the teacher's.
    """

    def __init__(
        self, path: Path | None, exercises: Sequence[str], course: Course = DEFAULT_COURSE
    ) -> None:
        self.path, self._course, self.is_doubtful = path, course, False
        self._names = {_column_for(name): name for name in exercises}
        self._exercises = list(self._names)  # Their columns.
        text, self._encoding = text_of(path) if path and path.is_file() else ("", "utf_8")
        self._rows, self._header, self._separator = self._table_in(text)
        if not (self._encoding.startswith("utf") or f"{FIRST_LETTER}/" in text):
            raise ValueError(
                f"{path} is saved in an old encoding, in which its letters cannot be known for "
                'sure. Save it again, and choose "CSV UTF-8".'
            )
        self._columns = self._columns_in(self._header)
        top = self._rows.index(self._header) + 1
        below = enumerate(self._rows[top:], start=top + 1)
        self._lines = list(filter(self._is_student, (_Line(row, number) for number, row in below)))
        self._check_assignment()
        for name in [*self._exercises, *AFTER_EXERCISES]:
            if name not in self._columns:
                self._columns[name] = max(len(row.cells) for row in self._rows)
                _put(self._header, self._columns[name], name)
        numbers = (self._cell(line, name) for line in self._lines for name in _POINTS)
        signs = (sign for cell in numbers for sign in ".," if sign in cell)
        self._decimal_sign = next(signs, "," if self._separator == ";" else ".")
        for line in self._lines:
            line.stamp = self._stamp_in(line)
            grade = self._grade(line)  # It refuses a cell that cannot be understood.
            line.who = grade.name, grade.id

    def _table_in(self, text: str) -> tuple[list[Row], Row, str]:
        if not text.strip():
            header = Row([NAME, *self._exercises, *AFTER_EXERCISES], "\r\n")
            return [header], header, ","
        for separator in ",;\t|":
            rows = list(rows_in(text, separator))
            for row in rows[:HEADER_WITHIN]:
                if {NAME, "total"} <= set(map(_heading, row.values)):
                    return rows, row, separator
        raise ValueError(
            f"{self.path} holds something other than this command's earlier results, so it is left "
            f"as it is. Marks have the columns {NAME} and total. Give --csv a new name."
        )

    def _columns_in(self, header: Row) -> dict[str, int]:
        """Where each column is. A heading of the kit's may have gained capitals or spaces."""
        own = {_heading(name): name for name in [NAME, *self._exercises, *AFTER_EXERCISES]}
        columns: dict[str, int] = {}
        for place, heading in enumerate(header.values):
            name = heading if heading in self._exercises else own.get(_heading(heading), heading)
            if columns.setdefault(name, place) != place and name in own.values():
                raise ValueError(f"{self.path} has two columns called {name}. Rename your own.")
        return columns

    def _is_student(self, line: _Line) -> bool:
        """A teacher's own row may be a remark, or have sums or means where passes belong."""
        if read_stamp(self._cell(line, STAMP)):
            return True
        cells = {_plain(self._cell(line, name)) for name in [*self._exercises, "late"]}
        has_sums = any(_NUMBER.fullmatch(cell) for cell in cells - {"0", "1"})
        return bool(self._cell(line, NAME)) and sum(map(bool, line.row.values)) > 1 and not has_sums

    def _check_assignment(self) -> None:
        """Its exercises must be today's. The stamps say so, or else the headings."""
        stamps = filter(None, (read_stamp(self._cell(line, STAMP)) for line in self._lines))
        if any(stamp.assignment == assignment_of(self._exercises) for stamp in stamps):
            return
        held = {name for name in self._columns if self._is_exercise(name)}
        lessons = (
            DEFAULT_COURSE.exercises.of(each) for each in SYLLABUS if each.number in _FIRST_LESSONS
        )
        has_grown = held < set(self._exercises) and all(held & each.keys() for each in lessons)
        if held != set(self._exercises) and not (has_grown and _is_whole_course(self._exercises)):
            others = [name for name in self._columns if name in held - set(self._exercises)]
            lacking = [name for name in self._exercises if name not in held]
            cause = f"it has {_some(others)}" if others else f"it lacks {_some(lacking)}"
            advice = "If you have changed this assignment's exercises, change its columns to match."
            raise ValueError(
                f"{self.path} holds the marks of another assignment: {cause}. It is left as it is. "
                f"Give --csv a new name. {advice}"
            )

    def _is_exercise(self, column: str) -> bool:
        """One from a file that is not named today can be known only by its place and its cells."""
        if column in (NAME, *AFTER_EXERCISES):
            return False
        if column in self._exercises or self._course.exercises.find(column.removesuffix("()")):
            return True
        is_among_them = self._columns[NAME] < self._columns[column] < self._columns["total"]
        cells = {self._cell(line, column) for line in self._lines} - {""}
        return is_among_them and column.isidentifier() and bool(cells) and cells <= {"0", "1"}

    def _stamp_in(self, line: _Line) -> Stamp | None:
        """A stamp that fits another row instead was copied from it, or sorted apart from it."""
        stamp = read_stamp(self._cell(line, STAMP))
        if not stamp or stamp.assignment != assignment_of(self._exercises):
            return None

        def fits(each: _Line) -> bool:
            has_its_id = not stamp.id or identity(self._cell(each, "id")) == identity(stamp.id)
            return has_its_id and _is_name(_unguarded(self._cell(each, NAME)), stamp.name)

        is_its_own = fits(line) or not any(map(fits, self._lines))
        return stamp if is_its_own and len(stamp.passes) == len(self._exercises) else None

    def _cell(self, line: _Line, column: str) -> str:
        return line.row[self._columns[column]] if column in self._columns else ""

    def _number(self, line: _Line, column: str) -> float | None:
        """The number in a cell, or None if it is empty."""
        cell = _plain(self._cell(line, column))
        is_number = _NUMBER.fullmatch(cell) and not _THOUSANDS.fullmatch(self._cell(line, column))
        if cell in ("0", "1") or (is_number and column != "late"):
            return float(cell)
        if cell:
            wanted = "1 or 0" if column == "late" else "a plain number, such as 2 or -0.5"
            raise ValueError(
                f"{self.path}, row {line.number}: the {column} of {self._cell(line, NAME)} is "
                f'"{self._cell(line, column)}". Write {wanted}, or leave the cell empty.'
            )
        return None

    def grades(self) -> list[Grade]:
        return [self._grade(line) for line in self._lines]

    def _grade(self, line: _Line) -> Grade:
        stamp, late = line.stamp, self._number(line, "late")
        grade = Grade(
            _unguarded(self._cell(line, NAME)),
            _unguarded(self._cell(line, "id")),
            late=None if late is None else bool(late),
            points=self._number(line, "points"),
            adjustment=self._number(line, "adjustment"),
            comment=_unguarded(self._cell(line, "comment")),
        )
        if not stamp:
            return grade
        values = self._values_in(stamp)
        passed = (name for column, name in self._names.items() if values[column] == "1")
        return replace(
            grade,
            name=stamp.name,
            id=stamp.id,
            typed_name="" if _is_name(grade.name, stamp.name) else grade.name,
            typed_id="" if identity(grade.id) == identity(stamp.id) else grade.id,
            service=stamp.service or None,
            worth=float(stamp.worth),
            penalty=float(stamp.penalty),
            summary=self._summary_of(line) if stamp.earned else "",
            is_edited=_plain(self._cell(line, "points")) not in ("", stamp.points),
            earned=float(stamp.earned) if stamp.earned else None,
            passed=" ".join(sorted(passed)),
        )

    def _summary_of(self, line: _Line) -> str:
        missed = [name for name in self._exercises if _plain(self._cell(line, name)) != "1"]
        count = len(self._exercises)
        passed = f"{count - len(missed)} of {pluralise(count, 'exercise')} passed."
        return f"{passed} Not passed: {_some(missed)}." if missed else passed

    def _line_of(self, name: str, id_: str, others: Iterable[_Line]) -> _Line | None:
        lines = [line for line in others if is_same_student((name, id_), line.who)]
        if len(lines) > 1:
            rows = join_words([str(line.number) for line in lines])
            raise ValueError(f"{self.path} has {name} in the rows {rows}. Delete all but one.")
        return lines[0] if lines else None

    def check_rows(self, students: Iterable[Who]) -> None:
        """Refuse, before the marking, a student who has two rows."""
        for name, id_ in students:
            self._line_of(name, id_, self._lines)

    def update(self, sheets: Sequence[Sheet], penalty: float) -> list[str]:
        """Enter these marks. Gives sentences on what changed."""
        waiting, added, news = list(self._lines), [], []
        had = len(waiting)
        for sheet in sheets:
            if line := self._line_of(sheet.name, sheet.id, waiting):
                earned = float(line.stamp.earned or 0) if line.stamp else self._grade(line).points
                if not sheet.replaces(earned):
                    news.append(f"{sheet.name}: no answer was marked, so the earlier mark stays.")
                    continue
                waiting.remove(line)
                news += self._write(line, self._stamp_for(sheet, line, penalty), sheet)
            else:
                line = self._new_line()
                self._write(line, self._stamp_for(sheet, line, penalty), sheet)
                added.append(sheet.name)
        for line in waiting:  # The teacher may have changed `late`, or emptied a cell.
            news += self._write(line, line.stamp, None) if line.stamp else []
        if had:
            news.insert(0, _counts(had - len(waiting), added, len(waiting)))
        terms = {(str(each.worth), f"{penalty:g}") for each in sheets}
        stamps = filter(None, (line.stamp for line in waiting))
        if others := [each.name for each in stamps if (each.worth, each.penalty) not in terms]:
            news.append(
                f"Marked with other points or another late_penalty than today's: {_some(others)}. "
                "Mark them again to change that."
            )
        return news

    def _new_line(self) -> _Line:
        last = self._lines[-1].row if self._lines else self._header
        line = _Line(Row([""] * len(self._header.cells), "\r\n"))
        self._rows.insert(self._rows.index(last) + 1, line.row)
        self._lines.append(line)
        return line

    def _stamp_for(self, sheet: Sheet, line: _Line, penalty: float) -> Stamp:
        marks = (sheet.marks[self._names[each]] for each in sorted(self._exercises))
        known = line.stamp.late if line.stamp else ""
        return Stamp(
            assignment_of(self._exercises),
            sheet.name,
            sheet.id or (line.stamp.id if line.stamp else ""),
            sheet.service or (line.stamp.service if line.stamp else ""),
            "".join("-" if each.status == UNMARKED else str(int(each.passed)) for each in marks),
            digest(summary(sheet.notes)),
            known if sheet.late is None else str(int(sheet.late)),
            str(sheet.points) if sheet.is_complete else "",
            str(sheet.worth),
            f"{penalty:g}",
            points="",
        )

    def _values_in(self, stamp: Stamp) -> dict[str, str]:
        """The kit's columns that hold numbers."""
        passes = [each.strip("-") for each in stamp.passes]
        total = str(passes.count("1")) if stamp.earned else ""
        by_name = dict(zip(sorted(self._exercises), passes, strict=True))
        exercises = {name: by_name[name] for name in self._exercises}
        return exercises | {"total": total, "late": stamp.late, "points": stamp.points}

    def _write(self, line: _Line, stamp: Stamp, sheet: Sheet | None) -> list[str]:
        """Put the stamp's values in the kit's own cells. Says what changed, and what was kept."""
        before = self._values_in(line.stamp) if line.stamp else {}
        cells = {name: _plain(self._cell(line, name)) for name in self._values_in(stamp)}
        edited = {name for name, was in before.items() if cells[name] not in ("", was)}
        edited |= {"late"} if cells["late"] and not (line.stamp or stamp.late) else set()
        is_late = (cells["late"] if "late" in edited else stamp.late) == "1"
        if stamp.earned:
            points = float(stamp.earned) * (1 - float(stamp.penalty) * is_late)
            stamp = replace(stamp, points=str(rounded(points)))
        changes, kept = [], []
        for name, value in self._values_in(stamp).items():
            if name in edited:
                if sheet and value not in ("", cells[name]):
                    kept.append(f"{name} {cells[name]} (marking gives {value})")
            elif cells[name] != value:
                self.is_doubtful |= bool(cells[name]) and not line.stamp
                changes.append(f"{name} from {cells[name] or 'empty'} to {value or 'empty'}")
                self._set(line, name, value.replace(".", self._decimal_sign), is_text=False)
        if sheet:
            self._write_words(line, stamp, summary(sheet.notes), changes, kept)
        line.stamp = stamp
        self._set(line, STAMP, str(stamp))
        news = [f"{stamp.name}: {', '.join(changes)}."] if changes else []
        if kept:
            news.append(
                f"{stamp.name}: kept your {join_words(kept)}. Empty a cell to undo your edit."
            )
        if edited & set(self._exercises) and "points" not in edited:
            news.append(f"{stamp.name}: your 1 or 0 changes no points. Use adjustment for that.")
        return news

    def _write_words(
        self, line: _Line, stamp: Stamp, notes: str, changes: list[str], kept: list[str]
    ) -> None:
        old = self._cell(line, "notes")
        if old and line.stamp and digest(old) != line.stamp.notes:
            kept.append("notes")
        else:
            if old and not line.stamp and digest(old) != stamp.notes:
                self.is_doubtful = True
                changes.append(f'notes from "{old}"')
            self._set(line, "notes", as_text(notes))
        if not line.stamp or _is_name(_unguarded(self._cell(line, NAME)), stamp.name):
            self._set(line, NAME, as_text(stamp.name))
        if not self._cell(line, "id"):
            self._set(line, "id", as_id(stamp.id))

    def _set(self, line: _Line, column: str, value: str, is_text: bool = True) -> None:
        is_quoted = is_text or self._separator in value
        cell = '"' + value.replace('"', '""') + '"' if is_quoted else value
        _put(line.row, self._columns[column], cell)

    def as_bytes(self) -> bytes:
        """UTF-8, with the mark by which Excel knows it. A file in UTF-16 stays so."""
        rows = [row for row in self._rows if row.ending or any(row.cells)]
        text = "".join(self._separator.join(row.cells) + "\r\n" for row in rows)
        return text.encode("utf_16" if self._encoding == "utf_16" else "utf_8_sig", "replace")


def _put(row: Row, column: int, cell: str) -> None:
    row.cells.extend([""] * (column + 1 - len(row.cells)))
    row.cells[column] = cell


def _column_for(exercise: str) -> str:
    """An exercise that has the name of another column gets brackets, as in total()."""
    return f"{exercise}()" if _heading(exercise) in (NAME, *AFTER_EXERCISES) else exercise


def _heading(cell: str) -> str:
    return "_".join(cell.casefold().split())


def _is_name(cell: str, name: str) -> bool:
    """A spreadsheet saves a letter that its code page lacks as "?"."""
    return folded(cell) == folded(name) or ("?" in cell and digest(cell) == digest(name))


def _plain(cell: str) -> str:
    """A number as the kit writes it, however a spreadsheet or a person did. Or else the same text.

    >>> [_plain(each) for each in ["7,50", "'+2", "−1.0", "TRUE", "1,000", "half"]]
    ['7.5', '2', '-1', '1', '1,000', 'half']
    """
    text = cell.removeprefix("'").replace("−", "-").replace("–", "-").replace(" ", "")
    if _NUMBER.fullmatch(text) and not _THOUSANDS.fullmatch(text):
        return f"{float(text.replace(',', '.')):.10g}"
    return _WORDS.get(text.casefold(), cell)


def _unguarded(cell: str) -> str:
    """Without the apostrophe that stops a spreadsheet from reading text as a formula or a value."""
    return cell[1:] if as_text(cell[1:]) == cell else cell


def _is_whole_course(exercises: Sequence[str]) -> bool:
    return set(exercises) == {
        name for lesson in SYLLABUS for name in DEFAULT_COURSE.exercises.of(lesson)
    }


def _some(names: Sequence[str]) -> str:
    more = [f"{len(names) - MOST_NAMED} more"] if len(names) > MOST_NAMED else []
    return join_words([*names[:MOST_NAMED], *more])


def _counts(again: int, added: Sequence[str], others: int) -> str:
    parts = [f"marked {pluralise(again, 'row')} again"] if again else []
    parts += [f"added {_some(added)}"] if added else []
    parts += [f"kept {pluralise(others, 'other row')}"] if others else []
    return f"In the marks: {join_words(parts)}."
