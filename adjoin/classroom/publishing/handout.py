"""The handout: a course's notebooks, with their links adapted to it, and their support files."""

import ast
import re
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath
from urllib.parse import quote, unquote

from adjoin.classroom.publishing.cells import forget_teachers_run, links_in, tag_exercises
from adjoin.classroom.publishing.student_modules import student_modules
from adjoin.classroom.publishing.trial_run import MAX_KERNELS, with_verified_outputs
from adjoin.course.config import COURSE_FILE, CourseError, as_toml
from adjoin.course.courses import DEFAULT_COURSE, Course
from adjoin.course.syllabus import PLAY, SYLLABUS, Lesson
from adjoin.files import kit_folder
from adjoin.files.notebooks import (
    Notebook,
    as_bytes,
    clear_outputs,
    names_given_to,
    new_cell,
    notebook_code,
    read_notebook,
    source_of,
)
from adjoin.running.syntax import modules_imported

Files = Iterator[tuple[Path, bytes]]

#: A link to a local notebook: its text, its path without .ipynb, and any #heading. Links are
#: rewritten in place with this, since a Markdown parser does not say where in the text they are.
LESSON_LINK = re.compile(r"\[([^\[\]]*)\]\((?!\w+:)([^()#\n]+)\.ipynb(#[^()\s]*)?\)")

_NEXT = re.compile(r"(?m)^\*\*Next:\*\*.*")
_TABLE = re.compile(r"(?m)(^\|.*\n?)+")
_SOLUTION_LAST = re.compile(r", (`[^`]+`) (and|or) `solution[^`]*`")
_SOLUTION_ROW = re.compile(r"(?m)\n\| `solution\(.*")


def course_files(course: Course) -> Files:
    """Yield the path and the content of every file of a student's folder."""
    notebooks, support_files = handout(course)
    yield from ((Path(name), as_bytes(notebook)) for name, notebook in notebooks.items())
    yield from support_files.items()


def kit_files(course: Course) -> Files:
    """Yield only those files of a student's folder that come from the kit, not from the teacher."""
    for lesson in [*(each for each in course.lessons if not each.own_file), None]:
        name, notebook = _prepare_notebook(course, lesson)
        yield Path(name), as_bytes(notebook)
    folder = course.file.parent if course.file else Path()
    # A board that is there may be the teacher's, under the name of one of the kit's.
    yield from (each for each in boards_of(DEFAULT_COURSE) if not (folder / each[0]).exists())


def handout(course: Course) -> tuple[dict[str, Notebook], dict[Path, bytes]]:
    """Return the notebooks that students get, and their support files. Every edition starts here.

    The teacher's own notebooks are run first, to check that they reveal no answer.
    """
    notebooks, support_files = course_notebooks(course), dict(student_support_files(course))
    if (declared := course.exercises.listed()) and all(each.private for each in declared):
        # The course is a students' copy already, and the answers are theirs.
        return notebooks, support_files
    files = support_files | {Path(name): as_bytes(each) for name, each in notebooks.items()}
    own = [lesson.file.name for lesson in course.own_lessons]
    with ThreadPoolExecutor(MAX_KERNELS) as kernels:
        tried = kernels.map(
            lambda name: with_verified_outputs(name, notebooks[name], files, course), own
        )
        return notebooks | dict(zip(own, tried, strict=True)), support_files


def student_support_files(course: Course) -> Files:
    """Yield the students' course.toml, data files and Python files. These hold no model answer."""
    codes = {each.file: notebook_code(read_notebook(each.file)) for each in course.own_lessons}
    listed = {path.stem for path in course.exercise_files}
    for notebook, code in codes.items():
        for path in modules_beside(notebook, code):
            if path.stem not in listed:
                problem = f'{notebook.name} imports {path.name}. Add "{path.name}" to this list.'
                raise CourseError(course.file, "exercises", problem)
    files = student_modules(course, {path.name: code for path, code in codes.items()})
    unassigned = {each.name for each in course.unassigned_exercises()}
    points = {name: worth for name, worth in course.points.items() if name not in unassigned}
    yield from _common_files(replace(course, exercise_files=tuple(files), points=points))
    yield from ((Path(path.name), content) for path, content in files.items())


def withheld_names(course: Course) -> list[str]:
    """Return the names of the teacher's exercises, questions and generators that are kept back."""
    asked, practised = course.assigned_questions(), course.assigned_generators()
    names = [each.name for each in course.unassigned_exercises()]
    names += [each.name for each in course.questions.listed() if each not in asked]
    return names + [each.name for each in course.generators.listed() if each not in practised]


def teacher_support_files(course: Course) -> Files:
    """Yield course.toml, the data files, and the teacher's whole Python files with all they use."""
    yield from _common_files(course)
    paths = list(course.exercise_files)
    for path in paths:
        code = ast.parse(path.read_bytes())
        paths += [each for each in modules_beside(path, code) if each not in paths]
        yield Path(path.name), path.read_bytes()
        yield from _named_files(path.parent, _strings_in(code))


def _common_files(course: Course) -> Files:
    if course.file:
        yield Path(COURSE_FILE), as_toml(course).encode()
    yield from data_files(course)


def data_files(course: Course) -> Files:
    """Yield the boards, pictures and data that students have beside their notebooks."""
    yield from boards_of(course)
    for lesson in course.own_lessons:
        notebook = read_notebook(lesson.file)
        links = [target for cell in notebook["cells"] for target, _ in links_in(cell)]
        yield from _named_files(lesson.file.parent, [*links, *_strings_in(notebook_code(notebook))])


def _named_files(folder: Path, names: Iterable[str]) -> Files:
    """Yield the pictures and data in or below the folder that have any of these names."""
    for place in map(Path, dict.fromkeys(names)):
        is_hidden_or_outside = place.anchor or any(part.startswith(".") for part in place.parts)
        if not is_hidden_or_outside and not place.suffix.lower().startswith(
            (".py", ".ipynb", ".toml")
        ):
            with suppress(OSError, ValueError):  # Most strings name no file.
                yield place, (folder / place).read_bytes()


def _strings_in(code: ast.Module) -> list[str]:
    values = (node.value for node in ast.walk(code) if isinstance(node, ast.Constant))
    return [value for value in values if isinstance(value, str)]


def modules_beside(file: Path, code: ast.Module) -> list[Path]:
    """Return the Python files in this file's folder that its code imports."""
    names = modules_imported(code)
    return [path for name in names if (path := file.parent / f"{name}.py").is_file()]


def boards_of(course: Course) -> Files:
    """Yield the kit's boards, and those in a folder `boards` beside the course's file."""
    folders = [kit_folder("boards"), *([course.file.parent / "boards"] if course.file else [])]
    boards = {path.name: path for folder in folders for path in sorted(folder.glob("*.m"))}
    return ((Path("boards", name), path.read_bytes()) for name, path in boards.items())


def course_notebooks(course: Course) -> dict[str, Notebook]:
    """Return the lessons in order, and then the notebook for playing, by file name."""
    return dict(_prepare_notebook(course, lesson) for lesson in [*course.lessons, None])


def _prepare_notebook(course: Course, lesson: Lesson | None) -> tuple[str, Notebook]:
    file = lesson.file if lesson else kit_folder("notebooks") / f"{PLAY}.ipynb"
    notebook = read_notebook(file)
    if lesson and lesson.own_file:
        tag_exercises(notebook)
        forget_teachers_run(notebook)
    if course.file:
        _adapt_to_course(course, lesson, notebook)
    return file.name, notebook


def _adapt_to_course(course: Course, lesson: Lesson | None, notebook: Notebook) -> None:
    """Rewrite the "Next" line, the table of lessons and the links to match this course."""
    texts = [cell for cell in notebook["cells"] if cell["cell_type"] == "markdown"]
    place = course.lessons.index(lesson) + 1 if lesson else 0
    following = course.lessons[place] if place < len(course.lessons) else None
    is_kits = not (lesson and lesson.own_file)
    for cell in texts:
        text = _NEXT.sub(lambda line: _next_line(line[0], following), source_of(cell))
        if is_kits and course.lessons != DEFAULT_COURSE.lessons:
            text = _TABLE.sub(lambda table: _contents(table[0], course), text)
        if is_kits and not course.solutions:
            text = _SOLUTION_LAST.sub(r" \2 \1", _SOLUTION_ROW.sub("", text))
        cell["source"] = LESSON_LINK.sub(lambda link: _relinked(link, course), text)
    if following and not any(_NEXT.search(source_of(cell)) for cell in texts):
        notebook["cells"].append(new_cell(notebook, "markdown", "next", _next_line("", following)))
    for cell in notebook["cells"]:
        if "course_map" in names_given_to("figure", cell):
            clear_outputs(cell)  # It would show the kit's own course.


def target_of(link: re.Match[str]) -> str:
    """Return the name of the notebook that a `LESSON_LINK` leads to, with no folder or .ipynb."""
    return PurePosixPath(unquote(link[2])).name


def _link_to(lesson: Lesson) -> str:
    return f"[{re.sub(r'[][]', '', lesson.heading)}]({quote(lesson.file.name)})"


def _next_line(line: str, following: Lesson | None) -> str:
    """Return the line that links to the following lesson, or says that there is none."""
    link = LESSON_LINK.search(line)
    if line and not link:
        return line
    if following is None:
        return "That was the last lesson of this course."
    if link and target_of(link) == following.notebook:
        return line
    return f"**Next:** {_link_to(following)}."


def _contents(table: str, course: Course) -> str:
    """Replace a table of the kit's lessons with a list of the course's lessons."""
    if not LESSON_LINK.search(table):
        return table
    return "".join(f"- {_link_to(lesson)}\n" for lesson in course.lessons)


def _relinked(link: re.Match[str], course: Course) -> str:
    """Point a link at the handed-out notebook. A link to an omitted lesson becomes plain text."""
    target = target_of(link)
    if target in (PLAY, *(lesson.notebook for lesson in course.lessons)):
        return f"[{link[1]}]({quote(target)}.ipynb{link[3] or ''})"
    return link[1] if target in (lesson.notebook for lesson in SYLLABUS) else link[0]
