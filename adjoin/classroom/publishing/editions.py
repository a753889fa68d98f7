"""The editions that `adjoin export` writes, and the making of the teacher's and nbgrader's."""

import ast
import copy
import re
from pathlib import Path

from adjoin.classroom.publishing.colab import colab_edition
from adjoin.classroom.publishing.gradescope import autograder
from adjoin.classroom.publishing.handout import (
    LESSON_LINK,
    Files,
    handout,
    teacher_support_files,
)
from adjoin.classroom.publishing.student_edition import build_student_edition
from adjoin.classroom.publishing.wheels import kit_wheel
from adjoin.course.checker.exercise import Exercise
from adjoin.course.courses import Course
from adjoin.course.declarations import LESSONS_PACKAGE
from adjoin.course.notebooks import exercise_in, with_answers
from adjoin.course.questions import Choice, Number, PickCell, Question
from adjoin.files.notebooks import (
    Cell,
    Notebook,
    as_bytes,
    cell_code,
    clear_outputs,
    has_tag,
    names_checked,
    names_given_to,
    notebook_code,
    source_of,
)
from adjoin.grid import cell_name
from adjoin.running.literals import CannotWrite
from adjoin.running.module_writer import ModuleWriter
from adjoin.running.source import globals_of
from adjoin.running.syntax import names_bound

TEACHER = "teacher"  # The tag of a note, by which a teacher's edition is known.

NBGRADER_CONFIG = """\
c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "adjoin"

# Each answer cell brings its own stub, with blanks to fill or a bug to find.
c.ClearSolutions.code_stub = {"python": ""}

# A check stops an endless answer itself. A project's takes longer than nbgrader's usual 30 seconds,
# and on a busy machine any cell can.
c.Execute.timeout = 1800
c.Execute.iopub_timeout = 120
"""


def edition_files(course: Course, install: str | None = None) -> Files:
    """Yield the path and the content of every file of every edition."""
    if any(each.private for each in course.marked_exercises()):
        raise ValueError(f"{course.file} is a students' edition. Export your own course.toml.")
    notebooks, support_files = handout(course)
    wheel, kit = kit_wheel()
    yield from _under(
        Path("students"), build_student_edition(course, notebooks, support_files, wheel, kit)
    )
    yield from _under(Path("teacher"), dict(teacher_support_files(course)))
    yield Path("nbgrader", "nbgrader_config.py"), NBGRADER_CONFIG.encode()
    for name, notebook in notebooks.items():
        try:
            yield Path("teacher", name), as_bytes(teachers_edition(notebook, course))
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None
        if any(exercise_in(cell, course) for cell in notebook["cells"]):
            assignment = {Path(name): as_bytes(nbgrader_edition(notebook, course))}
            yield from _under(
                Path("nbgrader", "source", Path(name).stem), assignment | support_files
            )
        if install:
            yield (
                Path("colab", name),
                as_bytes(colab_edition(notebook, course, support_files, install)),
            )
    if course.marked_exercises():
        yield Path("gradescope", "autograder.zip"), autograder(course, wheel, kit)


def _under(folder: Path, files: dict[Path, bytes]) -> Files:
    return ((folder / place, content) for place, content in files.items())


def solved(lesson: Notebook, course: Course) -> Notebook:
    """Return the lesson with its model answers, and the code from the teacher's file they need."""
    notebook = with_answers(lesson, course)
    for cell in notebook["cells"]:
        if (exercise := exercise_in(cell, course)) and (
            dependencies := _dependencies_of(exercise, lesson)
        ):
            cell["source"] = f"{dependencies}\n\n\n{source_of(cell)}"
    return notebook


def _dependencies_of(exercise: Exercise, lesson: Notebook) -> str:
    """Write the code that a model answer uses from the teacher's file and the lesson lacks."""
    if exercise.reference.__module__.startswith(LESSONS_PACKAGE):
        return ""  # The kit's lessons supply it all.
    codes = notebook_code(lesson), ast.parse(exercise.source)
    writer = ModuleWriter({name for code in codes for name in names_bound(code, with_locals=True)})
    try:
        writer.define_globals_of(exercise.source, globals_of(exercise.reference))
    except CannotWrite as error:
        raise ValueError(f"The model answer of {exercise.name} {error}") from None
    return writer.text


def teachers_edition(lesson: Notebook, course: Course) -> Notebook:
    """Return the lesson with its answers filled in, and a note after each exercise and question."""
    notebook, cells = solved(lesson, course), []
    exercises = (exercise_in(cell, course) for cell in lesson["cells"])
    changed = {"progress", *(each.name for each in exercises if each)}
    for cell in notebook["cells"]:
        cells.append(cell)
        if changed & set(re.findall(r"\w+", source_of(cell))):
            # Its output came from a stub. So may that of cells that use its names.
            clear_outputs(cell)
            changed.update(names_bound(cell_code(cell)))
        checked = names_checked(cell) if has_tag(cell, "check") else []
        notes = [_exercise_note(course.exercises[name]) for name in checked]
        questions = map(course.questions.find, names_given_to("ask", cell))
        notes += [_question_note(each) for each in questions if each]
        if notes:
            cells.append(_note_after(cell, [line for note in notes for line in ["", *note]][1:]))
    return notebook | {"cells": cells}


def _note_after(cell: Cell, lines: list[str]) -> Cell:
    note = {"cell_type": "markdown", "metadata": {"tags": [TEACHER]}}
    identity = {"id": f"{cell['id'][:56]}-note"} if "id" in cell else {}
    return note | identity | {"source": "\n".join(f"> {line}".rstrip() for line in lines)}


def _exercise_note(exercise: Exercise) -> list[str]:
    lines = [f"**For the teacher.** {exercise.why}"]
    if exercise.mistakes:
        lines += ["", "Mistakes to expect, which the checker names:", ""]
        lines += [f"- *{mistake.name}*: {mistake.full_message}" for mistake in exercise.mistakes]
    return lines


def _question_note(question: Question) -> list[str]:
    answer = ""
    if isinstance(question, Choice | Number):
        answer = str(question.answer).rstrip(".")
    elif isinstance(question, PickCell):
        answer = "; or ".join(map(cell_name, question.answers))
    return [f"**Answer:** {answer}. {question.why}"]


def nbgrader_edition(lesson: Notebook, course: Course) -> Notebook:
    """Return the lesson as nbgrader's source, with a solution cell and a test for each exercise."""
    notebook = copy.deepcopy(lesson)
    for cell in notebook["cells"]:
        clear_outputs(cell)
        if cell["cell_type"] == "markdown":  # Each lesson is an assignment, in its own folder.
            cell["source"] = LESSON_LINK.sub(r"[\1](../\2/\2.ipynb\3)", source_of(cell))
        elif exercise := exercise_in(cell, course):
            # The model answer follows the stub, and so replaces it until nbgrader takes it out.
            model = f"{_dependencies_of(exercise, lesson)}\n\n\n{exercise.source}".lstrip()
            cell["source"] = f"{source_of(cell)}\n\n\n### BEGIN SOLUTION\n{model}\n### END SOLUTION"
            _set_nbgrader_role(cell, exercise.name, solution=True)
        elif has_tag(cell, "check") and (names := names_checked(cell)):
            points = sum(
                course.points_for(course.exercises[name]) if course.file else 1 for name in names
            )
            cell["source"] = "\n\n".join(map(_test_of, names))
            _set_nbgrader_role(cell, f"check_{names[0]}", grade=True, locked=True, points=points)
    return notebook


def _test_of(name: str) -> str:
    """Write nbgrader's test cell for an exercise. It imports `check`, so no cell can fake that."""
    return (
        "from adjoin.course import check\n\n"
        f'verdict = check({name}, "{name}")\n'
        "display(verdict)\n"
        f'assert verdict, "{name} does not pass yet"'
    )


def _set_nbgrader_role(cell: Cell, identifier: str, **role: float) -> None:
    plain = {"grade": False, "solution": False, "locked": False, "task": False}
    cell["metadata"]["nbgrader"] = plain | role | {"grade_id": identifier, "schema_version": 3}
