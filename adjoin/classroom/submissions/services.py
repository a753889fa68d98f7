"""Parse the names of git clones, and of downloaded files from Canvas, Moodle or Blackboard."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from adjoin.classroom.submissions.files import Submission, readable_name
from adjoin.files.reading import decode_text

CANVAS, MOODLE, BLACKBOARD, GIT = "Canvas", "Moodle", "Blackboard", "git"

_DATE = r"20\d\d_\d\d?_\d\d?(?!\d)"
_CANVAS = re.compile(
    r"(?:(?P<late_too>LATE_)?anon_(?P<code>[a-zA-Z0-9]{5})"
    rf"|(?P<name>[^\s.A-Z]+?)(?P<late>_LATE|_late)?_(?!{_DATE})(?P<id>[1-9]\d*))"
    r"_(?:(?P<file_id>[1-9]\d*)_(?P<file>.+)|(?P<page>(?:text|link)\.html))"
)
# The number is a participant's or a group's. The default group's folder has no number.
_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)")
# The word before the time is "attempt", in the site's language.
_BLACKBOARD = re.compile(
    r"(?P<head>.+_.+?)_[^_\d]+_(?P<when>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"
)
_RECEIPT = re.compile(r"[^:\uff1a]+[:\uff1a]\s*(?P<name>.*\S) *[(\uff08](?P<id>[^()\s]+)[)\uff09]")


@dataclass(frozen=True)
class ParsedName:
    """What a service's name for a file or folder says about its student.

    `original` is the name that the student gave the file. It is None for Blackboard's receipts.
    """

    path: Path
    name: str
    id: str
    original: str | None
    late: bool | None = None
    attempt: str = ""
    feedback_name: str = ""


def describe_origin(service: str) -> str:
    """Return words such as "from Canvas", for a sentence about a download."""
    return "from git repositories" if service == GIT else f"from {service}"


def is_service_name(name: str) -> bool:
    """Return whether a file or folder is named in the way of Canvas, Moodle or Blackboard."""
    name = readable_name(name)
    return any(pattern.fullmatch(name) for pattern in (_MOODLE, _BLACKBOARD, _CANVAS))


def is_moodle_name(name: str) -> bool:
    return bool(_MOODLE.fullmatch(readable_name(name)))


def is_clone(path: Path) -> bool:
    return os.path.exists(path / ".git")  # noqa: PTH110 - it never raises


def is_short_number(number: str) -> bool:
    """Return whether a number is too short for a likely user id, and may count groups or labs."""
    return len(number) <= 2


def is_anonymous(name: str, id_: str) -> bool:
    """Return whether a name and id come from a Canvas assignment with anonymous marking."""
    return name == f"anon_{id_}"


def _parse_canvas(entries: Sequence[Path]) -> Iterator[ParsedName]:
    for path in entries:
        if (found := _match_canvas(text := readable_name(path.name))) and not path.is_dir():
            name = text[: found.end("name")] if found["name"] else f"anon_{found['code']}"
            late = bool(found["late"] or found["late_too"])
            # Canvas accepts feedback only if its name has a user's id and the id of that user's
            # file. It ignores a name whose last word starts with "link".
            feedback = f"{Path(text).stem}_feedback.html" if found["file"] else ""
            id_, original = found["id"] or found["code"], found["file"] or found["page"]
            yield ParsedName(path, name, id_, original, late, feedback_name=feedback)


def _match_canvas(text: str) -> re.Match[str] | None:
    """Match a Canvas file name, and decide which of three consecutive numbers is the user's id.

    The first number may end a group's name, or the last may start the file's name. The first
    belongs to a group if it is short and the three numbers rise, since files outnumber users.

    >>> [_match_canvas(text)["id"] for text in ["team_1_101_900_a.py", "ann_7_900_10_a.py"]]
    ['101', '7']
    """
    first = _CANVAS.fullmatch(text)
    if not first or not first["id"] or first["late"] or not is_short_number(first["id"]):
        return first
    second = _CANVAS.fullmatch(text, first.start("id"))
    if not second or second["name"] != first["id"]:
        return first
    numbers = [int(each) for each in second.group("name", "id", "file_id") if each]
    return second if numbers == sorted(numbers) else first


def _parse_moodle(entries: Sequence[Path]) -> Iterator[ParsedName]:
    for path in entries:
        if found := _MOODLE.fullmatch(readable_name(path.name)):
            # Moodle looks for the number after the first underscore.
            owner = f"{found['name'].replace('_', ' ')}_{found['id']}"
            feedback = f"{owner}_assignsubmission_file_feedback.html" if found["id"] else ""
            id_ = found["id"] or ""
            yield ParsedName(path, found["name"], id_, found["file"], feedback_name=feedback)


def _parse_blackboard(entries: Sequence[Path]) -> Iterator[ParsedName]:
    """Parse Blackboard's names. The receipts show where a title ends and a username starts."""
    names = {path: _BLACKBOARD.fullmatch(readable_name(path.name)) for path in entries}
    matches = {path: found for path, found in names.items() if found}
    people = {}
    for path, found in matches.items():
        if not found["file"]:
            with suppress(OSError), path.open("rb") as file:
                receipt = _RECEIPT.match(decode_text(file.readline(1000)))
                if receipt and found["head"].endswith(receipt["id"]):
                    people[found["head"]] = receipt["name"], receipt["id"]
    titles = {head.removesuffix(username) for head, (_, username) in people.items()}
    title = _common_prefix(titles | {found["head"] for found in matches.values()}, "_")
    for path, found in matches.items():
        name, username = people.get(found["head"], (found["head"].removeprefix(title),) * 2)
        yield ParsedName(path, name, username, found["file"], attempt=found["when"])


def _parse_git(entries: Sequence[Path]) -> Iterator[ParsedName]:
    """Parse the names of git clones. The username follows the prefix that all the names share.

    A parent folder called PREFIX-submissions states the prefix. Without it, a lone clone has no id.
    """
    clones = list(filter(is_clone, entries))
    title = _common_prefix({path.name for path in clones}, "-")
    for path in clones:
        stated = path.parent.name.removesuffix("submissions")
        if stated.endswith("-") and path.name.startswith(stated):
            username = path.name.removeprefix(stated)
        else:
            username = path.name.removeprefix(title) if len(clones) > 1 else ""
        yield ParsedName(path, readable_name(path.name), readable_name(username), "")


def _common_prefix(names: set[str], separator: str) -> str:
    start = os.path.commonprefix(list(names))  # noqa: RUF071 - these are not paths
    return start[: start.rfind(separator) + 1]


# Canvas's names are the least distinctive, so its parser is tried last.
PARSERS: dict[str, Callable[[Sequence[Path]], Iterator[ParsedName]]] = {
    MOODLE: _parse_moodle,
    BLACKBOARD: _parse_blackboard,
    GIT: _parse_git,
    CANVAS: _parse_canvas,
}


def group_by_student(parsed: Sequence[ParsedName]) -> list[list[ParsedName]]:
    students = defaultdict(list)
    for part in parsed:
        students[part.id, part.name].append(part)
    return list(students.values())


def submission_of(service: str, parsed: Sequence[ParsedName]) -> Submission:
    """Combine one student's files into a submission. Only the last attempt with files counts."""
    attempts = sorted({part.attempt for part in parsed if part.original is not None})
    parts = [
        (part.original, part.path)
        for part in parsed
        if part.original is not None and part.attempt == attempts[-1]
    ]
    first = parsed[0]
    late = None if first.late is None else any(part.late for part in parsed)
    notes = [f"Only the last of {len(attempts)} attempts counts."] if len(attempts) > 1 else []
    feedback = next((part.feedback_name for part in parsed if part.feedback_name), "")
    return Submission(
        first.name, parts, first.id, late, notes, service=service, feedback_name=feedback
    )
