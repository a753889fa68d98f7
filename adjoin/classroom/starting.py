"""A student's folder: giving it what it lacks, and renewing what has been mended since."""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import file_digest, sha256
from itertools import count
from pathlib import Path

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
    outdated: list[Path] = field(default_factory=list)
    kept: list[Path] = field(default_factory=list)
    unwritten: dict[Path, OSError] = field(default_factory=dict)
    worked_on: dict[Path, float] = field(default_factory=dict)


def deliver(files: Iterable[tuple[Path, bytes]], folder: Path, update: bool = False) -> Delivery:
    """Write what is missing or untouched. Only with `update` is a file that holds work changed."""
    delivery, before = Delivery(folder), _handed_out(folder)
    digests = dict(before)
    for place, content in files:
        try:
            if place.suffix == ".ipynb":
                _deliver_notebook(place, content, delivery, update)
            elif _deliver_file(place, content, delivery, before.get(place.as_posix())):
                digests[place.as_posix()] = sha256(content).hexdigest()
        except OSError as error:
            delivery.unwritten[place] = error
    if digests != before:
        remember(HANDED_OUT, json.dumps(digests, indent=1).encode(), folder)
    return delivery


def _handed_out(folder: Path) -> dict[str, str]:
    with suppress(ValueError, TypeError, RecursionError):
        return dict(json.loads(recall(HANDED_OUT, folder) or b""))
    return {}


def _deliver_file(place: Path, content: bytes, delivery: Delivery, before: str | None) -> bool:
    """Says whether the folder now has this content."""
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
    if held is None or held != before:
        delivery.kept.append(place)
        return False
    _write(content, path)
    delivery.renewed.append(place)
    return True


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
        olds = (delivery.folder / BEFORE_UPDATE / f"{place.stem}.{n}.ipynb" for n in count(1))
        _write(path.read_bytes(), next(old for old in olds if not old.exists()))
        _write(as_bytes(copy.updated()), path)
        delivery.updated.append(place)
        with suppress(OSError):  # Its date goes on saying when the student last worked on it.
            os.utime(path, (saved.st_atime, saved.st_mtime))
    else:
        delivery.outdated.append(place)


def _write(content: bytes, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    save_bytes(content, path)
