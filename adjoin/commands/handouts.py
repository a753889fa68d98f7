"""The command that hands the course out to a student: start."""

from __future__ import annotations

import subprocess
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from importlib.util import find_spec
from os import environ, pathsep
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from adjoin.files.disk import full_path
from adjoin.words import join_words, pluralise

if TYPE_CHECKING:
    from adjoin.classroom.student_folder import Delivery
    from adjoin.course.courses import Course

DEFAULT_FOLDER = "adjoin-lessons"


def start_options(parser: ArgumentParser) -> None:
    about = f"where your work is kept (default: {DEFAULT_FOLDER}, unless your lessons are here)"
    parser.add_argument("folder", metavar="FOLDER", nargs="?", type=full_path, help=about)
    parser.add_argument("--no-open", action="store_true", help="only copy the files")
    parser.add_argument(
        "--update",
        action="store_true",
        help="carry your work into the newer text of each lesson that has one; keep the old file",
    )
    parser.add_argument(
        "--course", metavar="FILE", type=full_path, help="your teacher's course.toml, or an edition"
    )


def start(arguments: Namespace) -> int:
    """Copy the lessons and boards to a folder, and open JupyterLab where you left off.

    This is also how to carry on later. A lesson that has been mended is replaced if you have not
    written in it. Nothing that holds your work is changed without --update.
    """
    from adjoin.classroom.student_folder import deliver, is_students_folder

    is_here = is_students_folder(Path()) and not Path(DEFAULT_FOLDER).is_dir()
    folder = arguments.folder or full_path("." if is_here else DEFAULT_FOLDER)
    course, files = _course_for(folder, arguments.course)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        reason = str(error.strerror).lower()
        raise OSError(f"Cannot use {folder} as a folder ({reason}). Name another.") from None
    delivery = deliver(files.items(), folder, arguments.update)
    if delivery.unwritten and not any(folder.glob("*.ipynb")):
        raise OSError(f"{next(iter(delivery.unwritten.values()))} Name another folder.")
    print(*_report(delivery), *_still_to_do(folder, arguments, files), sep="\n")
    if arguments.no_open:
        return int(arguments.update and bool(delivery.unwritten))
    return open_lab(folder, _where_to_open(course, delivery))


def _course_for(folder: Path, named: Path | None) -> tuple[Course, dict[Path, bytes]]:
    """The course that is named, or else the one that the folder's notebooks follow; its files."""
    from adjoin.classroom.publishing import student_edition
    from adjoin.classroom.publishing.handout import course_files, kit_files
    from adjoin.course import config
    from adjoin.course.courses import DEFAULT_COURSE

    source = named.parent if named and named.is_file() else named
    if source and source != folder and student_edition.digests_in(source):
        files = student_edition.files_of_edition(source, student_edition.is_edition(folder))
        has_file = Path(config.COURSE_FILE) in files
        return config.read_course(source) if has_file else DEFAULT_COURSE, files
    is_own_edition = named == folder and student_edition.is_edition(folder)
    file = config.course_file_near(folder) if is_own_edition or not named else named
    course = config.read_course(file) if file else DEFAULT_COURSE
    if course.file and course.file.parent.resolve() == folder:
        # The teacher's files in here are the student's own copies.
        return course, dict(kit_files(course))
    course = config.open_course(file)
    return course, dict(course_files(course))


def _report(delivery: Delivery) -> Iterator[str]:
    from adjoin.classroom.student_folder import BEFORE_UPDATE

    def names(places: Iterable[Path]) -> str:
        return join_words([place.as_posix() for place in places])

    folder, copied = delivery.folder, len(delivery.copied)
    yield f"Copied {pluralise(copied, 'file')} to {folder}." if copied else f"Using {folder}."
    if delivery.renewed:
        yield f"Renewed {pluralise(len(delivery.renewed), 'file')} that you had not changed."
    if delivery.updated:
        yield f"Carried your work into the newer text of {names(delivery.updated)}."
    if delivery.replaced:
        yield f"Replaced {names(delivery.replaced)} with your teacher's newest."
    if delivery.updated or delivery.replaced:
        yield f"What you had before is kept in {folder / BEFORE_UPDATE}."
    if delivery.outdated:
        yield f"There is a newer text of {names(delivery.outdated)}."
        yield "To get it and keep your work, close JupyterLab and run this again with --update."
    if delivery.kept:
        yield f"Kept your own version of {names(delivery.kept)}. Delete one to get a fresh copy."
    if delivery.unwritten:
        cause = next(iter(delivery.unwritten.values()))
        yield f"Could not write {pluralise(len(delivery.unwritten), 'file')}. {cause}"


def _still_to_do(folder: Path, arguments: Namespace, files: dict[Path, bytes]) -> Iterator[str]:
    """What this command cannot renew in a students' edition."""
    from adjoin.classroom.publishing.student_edition import is_edition
    from adjoin.classroom.publishing.wheels import is_installed

    wheels = [each for place, each in files.items() if place.match("kit/adjoin-*.whl")]
    if not all(map(is_installed, wheels)):
        yield "This edition comes with another version of the kit. To install it, run update.py:"
        yield f'  cd "{folder}" && "{sys.executable}" update.py'
    elif arguments.update and not arguments.course and is_edition(folder):
        yield "Your teacher's fixes and new lessons come in a new edition. Its README.md says how."


def _where_to_open(course: Course, delivery: Delivery) -> str:
    """The notebook with which to go on. When the course is done, that is the one for playing."""
    from adjoin.course.student.overview import next_lesson, standings
    from adjoin.course.student.progress import Progress
    from adjoin.course.syllabus import PLAY

    found = {}
    with suppress(OSError, ValueError):  # The student's copy of a teacher's file may be damaged.
        found = standings(course, Progress(delivery.folder))
    for lesson, standing in found.items():
        saved = delivery.worked_on.get(Path(lesson.file.name), 0)
        found[lesson] = replace(standing, time=max(standing.time, saved))
    chosen = next_lesson(found) if found else course.lessons[0]
    return chosen.file.name if chosen else f"{PLAY}.ipynb"


def open_lab(folder: Path, notebook: str) -> int:
    """Run JupyterLab at a notebook until it is shut down. Its login token stays on."""
    from adjoin.computer.precompile import precompiling

    if find_spec("jupyterlab") is None:
        raise OSError("JupyterLab is not installed. Run: python -m pip install jupyterlab")
    print("Opening JupyterLab. Keep this window open while you work; Ctrl-C twice ends it.")
    command = [
        *(sys.executable, "-m", "jupyterlab"),
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{quote(notebook)}",
        # Jupyter refuses to run as root, which is the only user in many containers.
        "--ServerApp.allow_root=True",
    ]
    # The kernel must be this Python, which has the kit, even if the user has installed others.
    search_path = f"{Path(sys.executable).parent}{pathsep}{environ.get('PATH', '')}"
    environment = {**environ, "PATH": search_path, "JUPYTER_PREFER_ENV_PATH": "1"}
    sys.stdout.flush()
    with precompiling(), subprocess.Popen(command, cwd=folder, env=environment) as lab:
        while True:
            try:
                return lab.wait()
            except KeyboardInterrupt:  # Jupyter got it too, and asks whether to shut down
                continue
