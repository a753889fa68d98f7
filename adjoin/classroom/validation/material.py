"""Loading what is to be validated: a course as students get it, or a plain folder of notebooks."""

import shutil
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
from adjoin.classroom.submissions.files import files_in
from adjoin.course.config import COURSE_FILE, open_course
from adjoin.course.courses import Course
from adjoin.course.declarations import import_file
from adjoin.files.disk import write_all
from adjoin.files.notebooks import Notebook, as_bytes, has_tag, notebook_code, read_notebook
from adjoin.words import join_words, pluralise


@dataclass
class Material:
    """The notebooks to validate, by relative path, and the files that they need.

    They run among the `files`, or in a copy of the `folder`. `left_out` names the notebooks that
    are not in the `course`. `is_student_edition` means that students get these notebooks.
    """

    title: str
    course: Course
    notebooks: dict[str, Notebook]
    files: dict[Path, bytes] = field(default_factory=dict)
    folder: Path | None = None
    left_out: list[str] = field(default_factory=list)
    is_student_edition: bool = False

    def __str__(self) -> str:
        text = f"Validating {pluralise(len(self.notebooks), 'notebook')} of {self.title}."
        if self.left_out:
            text += f"\nNot in the course, and so left out: {join_words(self.left_out)}."
        return text

    def copy_to(self, scratch: Path) -> None:
        """Copy all the files to a `scratch` folder, which a notebook may change as it runs."""
        write_all(self.files, scratch)
        if self.folder:
            for path in filter(Path.is_file, files_in(self.folder)):
                copy = scratch / path.relative_to(self.folder)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, copy)


def is_teacher_edition(notebook: Notebook) -> bool:
    """Return whether the notebook is a teacher's edition, which already contains the answers."""
    return any(has_tag(cell, TEACHER) for cell in notebook["cells"])


def load_material(folder: Path | None, file: Path | None) -> Material:
    """Load the notebooks in a `folder`, or those of a course `file`.

    With neither, load those in the current folder, or else the kit's own course.
    """
    if folder and not folder.is_dir():
        advice = " Give a course's file with --course." if folder.suffix == ".toml" else ""
        raise NotADirectoryError(f"There is no folder at {folder}.{advice}")
    here = Path.cwd()
    if not (folder or file) and ((here / COURSE_FILE).is_file() or any(here.glob("*.ipynb"))):
        folder = here
    if folder and not file and (folder / COURSE_FILE).is_file():
        file = folder / COURSE_FILE
    course = open_course(file)
    return _load_folder(folder) if folder and not file else _load_course(course, folder)


def _load_course(course: Course, folder: Path | None) -> Material:
    """Load a course's lessons. A notebook in `folder` replaces the lesson that has its name."""
    notebooks, left_out = course_notebooks(course), []
    sources = {lesson.file.resolve() for lesson in course.lessons}
    for path in sorted(folder.glob("[!.]*.ipynb")) if folder else ():
        if path.name not in notebooks:
            left_out.append(path.name)
        elif path.resolve() not in sources:
            notebooks[path.name] = _read_with_tags(path)
    has_answers = any(map(is_teacher_edition, notebooks.values()))
    files = dict((teacher_support_files if has_answers else student_support_files)(course))
    files |= {Path(name): as_bytes(notebook) for name, notebook in notebooks.items()}
    title = str(course.file or "the kit's own course")
    return Material(
        title, course, notebooks, files, left_out=left_out, is_student_edition=not has_answers
    )


def _load_folder(folder: Path) -> Material:
    """Load all the notebooks in a folder, and import the modules that declare their exercises."""
    paths = [path for path in files_in(folder) if path.suffix == ".ipynb" and path.is_file()]
    if not paths:
        raise ValueError(f"{folder} contains no notebook and no {COURSE_FILE}.")
    notebooks = {path.relative_to(folder).as_posix(): _read_with_tags(path) for path in paths}
    for name, notebook in notebooks.items():
        for module in modules_beside(folder / name, notebook_code(notebook)):
            import_file(module)
    return Material(str(folder), Course(includes_imports=True), notebooks, folder=folder.resolve())


def _read_with_tags(path: Path) -> Notebook:
    notebook = read_notebook(path)
    tag_exercises(notebook)
    return notebook
