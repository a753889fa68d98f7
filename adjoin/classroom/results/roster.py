"""Which of a gradebook's students each piece of work belongs to. A doubt matches nobody."""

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
class Entry:
    """One row of the marks. `name`, `id` and `service` are its submission's.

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
    """What one row of a gradebook says about who it is.

    `names` are the ways to read the name, and are empty if the gradebook hides it. `alias` is the
    word that Moodle puts in a hidden name's place. `groups` are the cells that may name a group,
    and `details` those that may be a username, a number or an address.
    """

    id: str
    names: Sequence[str]
    alias: str
    groups: Sequence[str]
    details: Sequence[str]

    def __str__(self) -> str:
        return self.names[0] if self.names else f"{self.alias} {self.id}".strip()


@cache
def folded(text: str) -> str:
    """Only its letters and digits, without capitals or accents.

    >>> folded("Łuk, Zoë")
    'lukzoe'
    """
    letters = filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold())
    return "".join(map(_without_stroke, letters))


def _without_stroke(letter: str) -> str:
    found = re.fullmatch(r"LATIN SMALL LETTER (\w) WITH .*", unicodedata.name(letter, ""))
    return found[1].lower() if found else letter


@cache
def identity(text: str) -> str:
    """An id or a username, whatever a spreadsheet has done to it as a number.

    >>> [identity(each) for each in ["'007", "1001.0", "1,001", "Ann.Lee"]]
    ['7', '1001', '1001', 'ann.lee']
    """
    text = text.strip("'=\"").casefold()
    number = re.fullmatch(r"(\d+|\d{1,3}(?:[,.'\s]\d{3})+)(?:[.,]00?)?", text)
    return re.sub(r"\D", "", number[1]).lstrip("0") or "0" if number else text


def _is_made_of(name: str, other: str) -> bool:
    """Whether the name is words of the other, in any order, with or without spaces.

    A spreadsheet saves a letter that its code page lacks as "?".

    >>> _is_made_of("leeann", "Ann Marie Lee"), _is_made_of("leeanna", "Ann Lee")
    (True, False)
    """
    words = {".".join(map(folded, word.split("?"))) for word in re.split(r"[\s,_-]+", other)}
    same_digits = re.findall(r"\d", name) == re.findall(r"\d", other)
    return same_digits and bool(re.fullmatch(f"(?:{'|'.join(words - {''})})+", folded(name)))


def _group_key(name: str) -> str:
    """A group's name without the characters that Moodle changes in a folder's name."""
    return re.sub(r"""&?(amp|lt|gt);|[\s_&<>"`|':\\/?*]""", "", unicodedata.normalize("NFC", name))


class _NoMatch(Exception):
    """Its text is the reason."""


class Roster:
    """The students of one service's gradebook. With `has_groups`, an id may be a group's."""

    def __init__(self, service: str, students: Sequence[Student], has_groups: bool) -> None:
        self._service, self._students, self._has_groups = service, students, has_groups
        self._by_id: dict[str, list[Student]] = defaultdict(list)
        self._by_sign: dict[str, set[str]] = defaultdict(set)
        for student in students:
            self._by_id[student.id].append(student)
            for sign in _signs_of(student):
                self._by_sign[sign].add(student.id)

    def match(
        self, entries: Collection[Entry]
    ) -> tuple[dict[Entry, list[Student]], dict[Entry, str]]:
        """The students that each entry belongs to, and the reason for each entry that has none."""
        found, reasons = {}, {}
        for entry in entries:
            try:
                found[entry] = self._owners(entry)
            except _NoMatch as reason:
                reasons[entry] = str(reason)
        claims = Counter(student for students in found.values() for student in students)
        for entry, students in found.items():
            if shared := [each for each in students if claims[each] > 1]:
                reasons[entry] = f"other work matches {shared[0]} too"
        return {each: found[each] for each in found if each not in reasons}, reasons

    def _owners(self, entry: Entry) -> list[Student]:
        if entry.service == CANVAS and is_anonymous(entry.name, entry.id):
            raise _NoMatch("Canvas hides whose work it is, so download it when it shows the names")
        if entry.service != self._service:
            return self._by_details(entry)
        if members := self._members(entry):
            return members
        students = self._by_id.get(identity(entry.id))
        if not students:
            raise _NoMatch("nobody has that number" if entry.id else "no group has that name")
        return self._confirmed(entry, students)

    def _members(self, entry: Entry) -> list[Student]:
        """The group that the work is named after, if there is one.

        Moodle's number is the group's own, which no row has. Canvas's is one member's.
        """
        key = _group_key if self._service == MOODLE else folded
        name, groups = key(entry.name), defaultdict(list)
        for student in self._students:
            for group in student.groups:
                if name and key(group) == name:
                    groups[group].append(student)
        if self._service == MOODLE:
            found = list(groups.values())
        else:
            found = [g for g in groups.values() if identity(entry.id) in {each.id for each in g}]
        if len(found) > 1:
            raise _NoMatch("several groups have that name")
        return found[0] if found else []

    def _confirmed(self, entry: Entry, students: list[Student]) -> list[Student]:
        """The rows that have the entry's id, unless its name is somebody else's."""
        student = students[0]
        if self._is_named(entry, student):
            return students
        reason = f"{entry.id} is {student} in the gradebook"
        if self._has_groups:
            reason = f"no group has that name, and {reason}"
        elif entry.service == self._service == CANVAS:
            reason += ", so if this is a group, put its name beside its members in a column Group"
        raise _NoMatch(reason)

    def _is_named(self, entry: Entry, student: Student) -> bool:
        name = entry.name
        if entry.service == BLACKBOARD and name == entry.id:
            return True  # There was no receipt to give a name.
        if entry.service == MOODLE:
            # Before version 4.1 each member of a group has a folder, called "Group-Member".
            for start in (f"{_group_key(group)}-" for group in student.groups if group):
                if _group_key(name).startswith(start):
                    name = _group_key(name).removeprefix(start)
            if folded(name) == folded(student.alias) != "":
                return True  # The download hides the names.
        if not student.names:
            return not self._has_groups  # The number may be that of a group which has no rows.
        # Canvas joins the words, so a name of one word can only be looked for at the ends.
        ends = tuple(folded(each) for each in student.names if each.isalpha())
        if entry.service == CANVAS and (name.startswith(ends) or name.endswith(ends)):
            return True
        return any(_is_made_of(name, each) or _is_made_of(each, name) for each in student.names)

    def _by_details(self, entry: Entry) -> list[Student]:
        """By a username, a number or an address that stands in the row, or by the whole name."""
        name = entry.name.rpartition("/")[2]
        if code_kind(Path(name)) or is_zip(Path(name)):
            name = re.sub(r"(?i)\.(ipynb|py|zip)\b.*", "", name)
        usernames = [entry.id if entry.id and entry.service not in (CANVAS, MOODLE) else name]
        if entry.service == GIT and entry.id:
            # A few clones may share the start of their usernames, which the id then lacks.
            endings = (name.split("-", n)[-1] for n in range(name.count("-") + 1))
            usernames = [each for each in endings if each.endswith(entry.id)] or usernames
        for sign in [*map(identity, usernames), folded(name)]:
            ids = self._by_sign.get(sign, ())
            if len(ids) > 1:
                raise _NoMatch("it fits several students")
            if ids:
                students = self._by_id[min(ids)]
                return self._confirmed(entry, students) if entry.service == BLACKBOARD else students
        raise _NoMatch("nobody has that name")


def _signs_of(student: Student) -> set[str]:
    names = [re.split(r"[,\s]+", name) for name in student.names]
    orders = ("".join(words[n:] + words[:n]) for words in names for n in range(len(words)))
    signs = [student.id, *student.details, *(cell.partition("@")[0] for cell in student.details)]
    return {*map(identity, signs), *map(folded, orders)} - {""}
