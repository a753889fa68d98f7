"""How Canvas, Moodle and Blackboard name what they put in a download, and how clones are named."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from adjoin.classroom.submissions.files import Submission, readable
from adjoin.files.reading import characters

CANVAS, MOODLE, BLACKBOARD, GIT = "Canvas", "Moodle", "Blackboard", "git"

_DATE = r"20\d\d_\d\d?_\d\d?(?!\d)"
_CANVAS = re.compile(
    r"(?:(?P<late_too>LATE_)?anon_(?P<code>[a-zA-Z0-9]{5})"
    rf"|(?P<name>[^\s.A-Z]+?)(?P<late>_LATE|_late)?_(?!{_DATE})(?P<id>[1-9]\d*))"
    r"_(?:(?P<file_id>[1-9]\d*)_(?P<file>.+)|(?P<page>(?:text|link)\.html))"
)
# The number is a participant's or a group's. Those who are in no group share a folder with none.
_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)")
# The word before the time is "attempt", in the site's language.
_BLACKBOARD = re.compile(
    r"(?P<head>.+_.+?)_[^_\d]+_(?P<when>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"
)
_RECEIPT = re.compile(r"[^:\uff1a]+[:\uff1a]\s*(?P<name>.*\S) *[(\uff08](?P<id>[^()\s]+)[)\uff09]")


@dataclass(frozen=True)
class Claim:
    """What a service's name for a file or folder says. A receipt has no `original` name."""

    path: Path
    name: str
    id: str
    original: str | None
    late: bool | None = None
    attempt: str = ""
    feedback_name: str = ""


def origin(service: str) -> str:
    """The words that follow "from" in a sentence."""
    return "git repositories" if service == GIT else service


def is_services_name(name: str) -> bool:
    return any(pattern.fullmatch(readable(name)) for pattern in (_MOODLE, _BLACKBOARD, _CANVAS))


def is_moodles_name(name: str) -> bool:
    return bool(_MOODLE.fullmatch(readable(name)))


def is_clone(path: Path) -> bool:
    return os.path.exists(path / ".git")  # noqa: PTH110 - it never raises


def is_short(number: str) -> bool:
    """Whether it is more likely to count groups or assignments than Canvas's users."""
    return len(number) <= 2


def is_anonymous(name: str, id_: str) -> bool:
    """Whether they come from a Canvas assignment that hides its students' names and numbers."""
    return name == f"anon_{id_}"


def _canvas(entries: Sequence[Path]) -> Iterator[Claim]:
    for path in entries:
        if (found := _canvas_parts(text := readable(path.name))) and not path.is_dir():
            name = text[: found.end("name")] if found["name"] else f"anon_{found['code']}"
            late = bool(found["late"] or found["late_too"])
            # Canvas takes feedback only under the numbers of a user and of a file of theirs. It
            # ignores a name whose last word starts with "link".
            feedback = f"{Path(text).stem}_feedback.html" if found["file"] else ""
            id_, original = found["id"] or found["code"], found["file"] or found["page"]
            yield Claim(path, name, id_, original, late, feedback_name=feedback)


def _canvas_parts(text: str) -> re.Match[str] | None:
    """Of three numbers in a row, the first may end a group's name or the last start a file's.

    It is the former if the first is short and the three rise, since files outnumber users.

    >>> [_canvas_parts(text)["id"] for text in ["team_1_101_900_a.py", "ann_7_900_10_a.py"]]
    ['101', '7']
    """
    first = _CANVAS.fullmatch(text)
    if not first or not first["id"] or first["late"] or not is_short(first["id"]):
        return first
    second = _CANVAS.fullmatch(text, first.start("id"))
    if not second or second["name"] != first["id"]:
        return first
    numbers = [int(each) for each in second.group("name", "id", "file_id") if each]
    return second if numbers == sorted(numbers) else first


def _moodle(entries: Sequence[Path]) -> Iterator[Claim]:
    for path in entries:
        if found := _MOODLE.fullmatch(readable(path.name)):
            # Moodle looks for the number after the first underscore.
            owner = f"{found['name'].replace('_', ' ')}_{found['id']}"
            feedback = f"{owner}_assignsubmission_file_feedback.html" if found["id"] else ""
            id_ = found["id"] or ""
            yield Claim(path, found["name"], id_, found["file"], feedback_name=feedback)


def _blackboard(entries: Sequence[Path]) -> Iterator[Claim]:
    """An assignment's title and a username may both hold underscores, so the receipts decide."""
    names = {path: _BLACKBOARD.fullmatch(readable(path.name)) for path in entries}
    matches = {path: found for path, found in names.items() if found}
    people = {}
    for path, found in matches.items():
        if not found["file"]:
            with suppress(OSError), path.open("rb") as file:
                receipt = _RECEIPT.match(characters(file.readline(1000)))
                if receipt and found["head"].endswith(receipt["id"]):
                    people[found["head"]] = receipt["name"], receipt["id"]
    titles = {head.removesuffix(username) for head, (_, username) in people.items()}
    title = _shared_start(titles | {found["head"] for found in matches.values()}, "_")
    for path, found in matches.items():
        name, username = people.get(found["head"], (found["head"].removeprefix(title),) * 2)
        yield Claim(path, name, username, found["file"], attempt=found["when"])


def _git(entries: Sequence[Path]) -> Iterator[Claim]:
    """Clones are called classroom-assignment-username, or have some other start in common.

    A folder called assignment-submissions states that start. Without it, a single clone has no id.
    """
    clones = list(filter(is_clone, entries))
    title = _shared_start({path.name for path in clones}, "-")
    for path in clones:
        stated = path.parent.name.removesuffix("submissions")
        if stated.endswith("-") and path.name.startswith(stated):
            username = path.name.removeprefix(stated)
        else:
            username = path.name.removeprefix(title) if len(clones) > 1 else ""
        yield Claim(path, readable(path.name), readable(username), "")


def _shared_start(names: set[str], separator: str) -> str:
    start = os.path.commonprefix(list(names))  # noqa: RUF071 - these are no paths
    return start[: start.rfind(separator) + 1]


# Canvas's names are the least distinctive, so it is asked last.
READERS: dict[str, Callable[[Sequence[Path]], Iterator[Claim]]] = {
    MOODLE: _moodle,
    BLACKBOARD: _blackboard,
    GIT: _git,
    CANVAS: _canvas,
}


def by_student(claims: Sequence[Claim]) -> list[list[Claim]]:
    students = defaultdict(list)
    for claim in claims:
        students[claim.id, claim.name].append(claim)
    return list(students.values())


def submission_of(service: str, claims: Sequence[Claim]) -> Submission:
    """One student's files. Of several attempts, the last that has any counts."""
    attempts = sorted({claim.attempt for claim in claims if claim.original is not None})
    parts = [
        (claim.original, claim.path)
        for claim in claims
        if claim.original is not None and claim.attempt == attempts[-1]
    ]
    first = claims[0]
    late = None if first.late is None else any(claim.late for claim in claims)
    notes = [f"Only the last of {len(attempts)} attempts counts."] if len(attempts) > 1 else []
    feedback = next((claim.feedback_name for claim in claims if claim.feedback_name), "")
    return Submission(
        first.name, parts, first.id, late, notes, service=service, feedback_name=feedback
    )
