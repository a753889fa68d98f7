"""Matching submissions to the students in a gradebook. An uncertain match counts as no match."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from adjoin.classroom.submissions.files import code_kind, is_zip
from adjoin.classroom.submissions.services import BLACKBOARD, CANVAS, GIT, MOODLE, is_anonymous


@dataclass(frozen=True, eq=False)
class GradebookEntry:
    """A mark to enter in a gradebook, with the `name`, `id` and `service` of its submission.

    `points` are final, or None if there is no mark. The teacher's `comment` and the kit's
    `summary` are plain text.
    """

    name: str
    id: str = ""
    service: str | None = None
    points: float | None = None
    comment: str = ""
    summary: str = ""

    def __str__(self) -> str:
        return self.name if self.id in ("", self.name) else f"{self.name}, {self.id}"


@dataclass(frozen=True, eq=False)
class Student:
    """The cells of a gradebook's row that identify a student.

    `names` are the possible decodings of the name, and are empty if the gradebook hides names.
    `alias` is the word that Moodle shows for a hidden name. `groups` are the cells that may name a
    group. `details` are the cells that may be a username, a number or an email address.
    """

    id: str
    names: Sequence[str]
    alias: str
    groups: Sequence[str]
    details: Sequence[str]

    def __str__(self) -> str:
        return self.names[0] if self.names else f"{self.alias} {self.id}".strip()


@cache
def normalise_name(text: str) -> str:
    """Return only the letters and digits of a text, in lower case and without accents.

    >>> normalise_name("Łuk, Zoë")
    'lukzoe'
    """
    letters = filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold())
    return "".join(map(_without_stroke, letters))


def _without_stroke(letter: str) -> str:
    found = re.fullmatch(r"LATIN SMALL LETTER (\w) WITH .*", unicodedata.name(letter, ""))
    return found[1].lower() if found else letter


@cache
def normalise_id(text: str) -> str:
    """Return an id or username in lower case, without any number formatting from a spreadsheet.

    >>> [normalise_id(each) for each in ["'007", "1001.0", "1,001", "Ann.Lee"]]
    ['7', '1001', '1001', 'ann.lee']
    """
    text = text.strip("'=\"").casefold()
    number = re.fullmatch(r"(\d+|\d{1,3}(?:[,.'\s]\d{3})+)(?:[.,]00?)?", text)
    return (re.sub(r"\D", "", number[1]).lstrip("0") or "0") if number else text


def _is_part_of(name: str, other: str) -> bool:
    """Return whether `name` consists of words of `other`, in any order, with or without spaces.

    A "?" in `other` matches any letter, since a spreadsheet saves "?" for letters it cannot encode.

    >>> _is_part_of("leeann", "Ann Marie Lee"), _is_part_of("leeanna", "Ann Lee")
    (True, False)
    """
    words = re.split(r"[\s,_-]+", other)
    patterns = {".".join(map(normalise_name, word.split("?"))) for word in words} - {""}
    same_digits = re.findall(r"\d", name) == re.findall(r"\d", other)
    return same_digits and bool(re.fullmatch(f"(?:{'|'.join(patterns)})+", normalise_name(name)))


def _group_key(name: str) -> str:
    """Return a group's name without the characters that Moodle changes in a folder's name."""
    return re.sub(r"""&?(amp|lt|gt);|[\s_&<>"`|':\\/?*]""", "", unicodedata.normalize("NFC", name))


class _NoMatch(Exception):
    """Raised when a submission matches no student. The message tells the teacher why."""


class Roster:
    """The students in one service's gradebook. With `has_groups`, an id may belong to a group."""

    def __init__(self, service: str, students: Sequence[Student], has_groups: bool) -> None:
        self._service, self._students, self._has_groups = service, students, has_groups
        self._by_id: dict[str, list[Student]] = defaultdict(list)
        self._ids_by_key: dict[str, set[str]] = defaultdict(set)
        for student in students:
            self._by_id[student.id].append(student)
            for key in _lookup_keys(student):
                self._ids_by_key[key].add(student.id)

    def match(
        self, entries: Collection[GradebookEntry]
    ) -> tuple[dict[GradebookEntry, list[Student]], dict[GradebookEntry, str]]:
        """Return the students of each matched entry, and the reason for each unmatched entry."""
        found, reasons = {}, {}
        for entry in entries:
            try:
                found[entry] = self._find_students(entry)
            except _NoMatch as reason:
                reasons[entry] = str(reason)
        match_counts = Counter(student for students in found.values() for student in students)
        for entry, students in found.items():
            if shared := [each for each in students if match_counts[each] > 1]:
                reasons[entry] = f"other work matches {shared[0]} too"
        return {each: found[each] for each in found if each not in reasons}, reasons

    def _find_students(self, entry: GradebookEntry) -> list[Student]:
        if entry.service == CANVAS and is_anonymous(entry.name, entry.id):
            raise _NoMatch("Canvas hides whose work it is, so download it again with names shown")
        if entry.service != self._service:
            return self._find_by_details(entry)
        if members := self._find_group(entry):
            return members
        students = self._by_id.get(normalise_id(entry.id))
        if not students:
            raise _NoMatch("nobody has that number" if entry.id else "no group has that name")
        return self._check_name(entry, students)

    def _find_group(self, entry: GradebookEntry) -> list[Student]:
        """Return the members of the group that has the entry's name, or [] if there is none.

        In Moodle the entry's id belongs to the group, and is in no row. In Canvas it is a member's.
        """
        key = _group_key if self._service == MOODLE else normalise_name
        name, groups = key(entry.name), defaultdict(list)
        for student in self._students:
            for group in student.groups:
                if name and key(group) == name:
                    groups[group].append(student)
        found = list(groups.values())
        if self._service != MOODLE:
            member_id = normalise_id(entry.id)
            found = [group for group in found if any(each.id == member_id for each in group)]
        if len(found) > 1:
            raise _NoMatch("several groups have that name")
        return found[0] if found else []

    def _check_name(self, entry: GradebookEntry, students: list[Student]) -> list[Student]:
        """Return the `students` that have the entry's id. Raise _NoMatch if their name differs."""
        student = students[0]
        if self._names_agree(entry, student):
            return students
        reason = f"{entry.id} is {student} in the gradebook"
        if self._has_groups:
            reason = f"no group has that name, and {reason}"
        elif entry.service == self._service == CANVAS:
            reason += ", so if this is a group, add a column Group with its name for each member"
        raise _NoMatch(reason)

    def _names_agree(self, entry: GradebookEntry, student: Student) -> bool:
        name = entry.name
        if entry.service == BLACKBOARD and name == entry.id:
            return True  # The download had no receipt with the student's name.
        if entry.service == MOODLE:
            # Before version 4.1 each member of a group has a folder, called "Group-Member".
            for prefix in (f"{_group_key(group)}-" for group in student.groups if group):
                if _group_key(name).startswith(prefix):
                    name = _group_key(name).removeprefix(prefix)
            if normalise_name(name) == normalise_name(student.alias) != "":
                return True  # The download hides the names.
        if not student.names:
            return not self._has_groups  # The number may be that of a group which has no rows.
        # Canvas writes names without spaces, so look for a one-word name at either end.
        one_word_names = tuple(normalise_name(each) for each in student.names if each.isalpha())
        is_at_an_end = name.startswith(one_word_names) or name.endswith(one_word_names)
        if entry.service == CANVAS and is_at_an_end:
            return True
        return any(_is_part_of(name, n) or _is_part_of(n, name) for n in student.names)

    def _find_by_details(self, entry: GradebookEntry) -> list[Student]:
        """Find a student by a username, number or email address in their row, or by full name."""
        name = entry.name.rpartition("/")[2]
        if code_kind(Path(name)) or is_zip(Path(name)):
            name = re.sub(r"(?i)\.(ipynb|py|zip)\b.*", "", name)
        usernames = [entry.id if entry.id and entry.service not in (CANVAS, MOODLE) else name]
        if entry.service == GIT and entry.id:
            # If all the usernames in the download start alike, the id lacks that start.
            suffixes = (name.split("-", n)[-1] for n in range(name.count("-") + 1))
            usernames = [each for each in suffixes if each.endswith(entry.id)] or usernames
        for key in [*map(normalise_id, usernames), normalise_name(name)]:
            ids = self._ids_by_key.get(key, ())
            if len(ids) > 1:
                raise _NoMatch("it matches several students")
            if ids:
                students = self._by_id[min(ids)]
                if entry.service == BLACKBOARD:
                    return self._check_name(entry, students)
                return students
        raise _NoMatch("nobody has that name")


def _lookup_keys(student: Student) -> set[str]:
    """Return every id, username and ordering of the name by which a student can be found."""
    names = [re.split(r"[,\s]+", name) for name in student.names]
    rotations = ("".join(words[n:] + words[:n]) for words in names for n in range(len(words)))
    values = [student.id, *student.details, *(cell.partition("@")[0] for cell in student.details)]
    return {*map(normalise_id, values), *map(normalise_name, rotations)} - {""}
