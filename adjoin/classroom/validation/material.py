"""What is to be validated: a course as students get it, or a folder of notebooks as it stands."""

import os
import shutil
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from adjoin.classroom.publishing.cells import tag_exercises
from adjoin.classroom.publishing.editions import TEACHER
from adjoin.classroom.publishing.handout import (
    course_notebooks,
    modules_beside,
    student_support_files,
    teacher_support_files,
)
from adjoin.course.config import COURSE_FILE, open_course
from adjoin.course.courses import Course
from adjoin.course.declarations import import_file
from adjoin.files.disk import write_all
from adjoin.files.notebooks import Notebook, as_bytes, code_of, has_tag, read_notebook
from adjoin.words import join_words, pluralise


@dataclass
class Material:
    """Notebooks by their paths, to be run among these `files` or in a copy of this `folder`.

    `is_handed_out` means that the notebooks are what the students of the `course` get.
    """

    source: str
    course: Course
    notebooks: dict[str, Notebook]
    files: dict[Path, bytes] = field(default_factory=dict)
    folder: Path | None = None
    left_out: list[str] = field(default_factory=list)
    is_handed_out: bool = False

    def __str__(self) -> str:
        others = f"\nNot in the course, and so left out: {join_words(self.left_out)}."
        start = f"Validating {pluralise(len(self.notebooks), 'notebook')} of {self.source}."
        return start + (others if self.left_out else "")

    def lay_out(self, scratch: Path) -> None:
        """Make a folder in which a notebook may write what it likes."""
        write_all(self.files, scratch)
        for path in _files_in(self.folder) if self.folder else ():
            copy = scratch / path.relative_to(self.folder or "")
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)


def is_answered(notebook: Notebook) -> bool:
    """Whether it is a teacher's edition, whose answers must pass as they stand."""
    return any(has_tag(cell, TEACHER) for cell in notebook["cells"])


def material_in(folder: Path | None, file: Path | None) -> Material:
    if folder and not folder.is_dir():
        advice = " Give a course's file with --course." if folder.suffix == ".toml" else ""
        raise NotADirectoryError(f"There is no folder at {folder}.{advice}")
    here = Path.cwd()
    if not (folder or file) and ((here / COURSE_FILE).is_file() or any(here.glob("*.ipynb"))):
        folder = here
    if folder and not file and (folder / COURSE_FILE).is_file():
        file = folder / COURSE_FILE
    course = open_course(file)
    return _of_folder(folder) if folder and not file else _of_course(course, folder)


def _of_course(course: Course, folder: Path | None) -> Material:
    """A notebook in the folder takes the place of the lesson of the same name."""
    notebooks, left_out = course_notebooks(course), []
    sources = {lesson.file.resolve() for lesson in course.lessons}
    for path in sorted(folder.glob("[!.]*.ipynb")) if folder else ():
        if path.name not in notebooks:
            left_out.append(path.name)
        elif path.resolve() not in sources:
            notebooks[path.name] = _read(path)
    is_teachers = any(map(is_answered, notebooks.values()))
    files = dict((teacher_support_files if is_teachers else student_support_files)(course))
    files |= {Path(name): as_bytes(notebook) for name, notebook in notebooks.items()}
    source = str(course.file or "the kit's own course")
    return Material(source, course, notebooks, files, None, left_out, not is_teachers)


def _of_folder(folder: Path) -> Material:
    paths = [path for path in _files_in(folder) if path.suffix == ".ipynb"]
    if not paths:
        raise ValueError(f"{folder} holds no notebook and no {COURSE_FILE}.")
    notebooks = {path.relative_to(folder).as_posix(): _read(path) for path in paths}
    files: list[Path] = []
    for path, notebook in zip(paths, notebooks.values(), strict=True):
        files += modules_beside(path, code_of(notebook))
    for file in files:
        import_file(file)
    return Material(str(folder), Course(in_notebook=True), notebooks, folder=folder.resolve())


def _read(path: Path) -> Notebook:
    notebook = read_notebook(path)
    tag_exercises(notebook)
    return notebook


def _files_in(folder: Path) -> Iterator[Path]:
    """All but hidden files and virtual environments."""
    for parent, folders, names in os.walk(folder):
        shown = (Path(parent, name) for name in sorted(folders) if not name.startswith("."))
        folders[:] = [each.name for each in shown if not (each / "pyvenv.cfg").exists()]
        paths = (Path(parent, name) for name in sorted(names) if not name.startswith("."))
        yield from filter(Path.is_file, paths)
