"""A student's folder: giving it what it lacks, and renewing what has been mended since."""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import file_digest, sha256
from itertools import count
from pathlib import Path

from adjoin.classroom.publishing.student_edition import (
    CONTENTS,
    README,
    REQUIREMENTS,
    digests_in,
    is_edition,
)
from adjoin.course.student.updates import Copy, stamped
from adjoin.files.disk import save_bytes
from adjoin.files.notebooks import as_bytes, read_notebook
from adjoin.files.records import FOLDER, recall, remember

BEFORE_UPDATE = Path(FOLDER, "before_update")
HANDED_OUT = "handed_out.json"  # A digest of each file that is no notebook, and so has no stamp.


@dataclass
class Delivery:
    """What became of each file, by its place in the folder.

    `worked_on` has the time at which each notebook that holds work was last saved.
    """

    folder: Path
    copied: list[Path] = field(default_factory=list)
    renewed: list[Path] = field(default_factory=list)
    updated: list[Path] = field(default_factory=list)
    replaced: list[Path] = field(default_factory=list)
    outdated: list[Path] = field(default_factory=list)
    kept: list[Path] = field(default_factory=list)
    unwritten: dict[Path, OSError] = field(default_factory=dict)
    worked_on: dict[Path, float] = field(default_factory=dict)


def deliver(files: Iterable[tuple[Path, bytes]], folder: Path, update: bool = False) -> Delivery:
    """Write what is missing or untouched. Only with `update` is any other file changed."""
    delivery, before, exported = Delivery(folder), _handed_out(folder), digests_in(folder)
    digests = dict(before)
    for place, content in files:
        try:
            if place.suffix == ".ipynb":
                _deliver_notebook(place, content, delivery, update)
                continue
            known = {
                each[name] for each in (before, exported) if (name := place.as_posix()) in each
            }
            if _deliver_file(place, content, delivery, known, update):
                digests[place.as_posix()] = sha256(content).hexdigest()
        except OSError as error:
            delivery.unwritten[place] = error
    if digests != before:
        remember(HANDED_OUT, json.dumps(digests, indent=1).encode(), folder)
    return delivery


def is_students_folder(folder: Path) -> bool:
    """Whether lessons have been handed out to this folder, as an edition or by `deliver`."""
    return is_edition(folder) or (folder / FOLDER / HANDED_OUT).is_file()


def _handed_out(folder: Path) -> dict[str, str]:
    with suppress(ValueError, TypeError, RecursionError):
        return dict(json.loads(recall(HANDED_OUT, folder) or b""))
    return {}


def _deliver_file(
    place: Path, content: bytes, delivery: Delivery, known: set[str], update: bool
) -> bool:
    """Says whether the folder now has this content. `known` are the digests of earlier versions."""
    path = delivery.folder / place
    if not os.path.lexists(path):
        _write(content, path)
        delivery.copied.append(place)
        return True
    held = None
    with suppress(OSError), path.open("rb") as file:
        held = file_digest(file, "sha256").hexdigest()
    if held == sha256(content).hexdigest():
        return True
    if held in known or place == CONTENTS:
        _write(content, path)
        delivery.renewed.append(place)
        return True
    if not (held and _is_the_teachers(place, known)):
        delivery.kept.append(place)
        return False
    if update:
        _back_up(place, delivery.folder)
        _write(content, path)
    (delivery.replaced if update else delivery.outdated).append(place)
    return update


def _is_the_teachers(place: Path, known: set[str]) -> bool:
    """Checks need the newest course and exercises. The first editions recorded no digests."""
    is_part = place.suffix in (".py", ".toml") or place == REQUIREMENTS
    return is_part or (place == README and not known)


def _back_up(place: Path, folder: Path) -> None:
    copies = (folder / BEFORE_UPDATE / f"{place.stem}.{n}{place.suffix}" for n in count(1))
    _write((folder / place).read_bytes(), next(each for each in copies if not each.exists()))


def _deliver_notebook(place: Path, content: bytes, delivery: Delivery, update: bool) -> None:
    path, newest = delivery.folder / place, json.loads(content)
    if not os.path.lexists(path):
        _write(as_bytes(stamped(newest)), path)
        delivery.copied.append(place)
        return
    try:
        copy, saved = Copy(place.name, read_notebook(path), newest), path.stat()
    except (OSError, ValueError, TypeError, AttributeError, RecursionError):
        delivery.kept.append(place)  # What cannot be read is the student's own affair.
        return
    if copy.holds_work:
        delivery.worked_on[place] = saved.st_mtime
    if not copy.is_outdated:
        return
    if not copy.holds_work:
        _write(as_bytes(stamped(newest)), path)
        delivery.renewed.append(place)
    elif update:
        _back_up(place, delivery.folder)
        _write(as_bytes(copy.updated()), path)
        delivery.updated.append(place)
        with suppress(OSError):  # Its date goes on saying when the student last worked on it.
            os.utime(path, (saved.st_atime, saved.st_mtime))
    else:
        delivery.outdated.append(place)


def _write(content: bytes, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    save_bytes(content, path)
