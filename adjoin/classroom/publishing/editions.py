"""The editions that `adjoin export` writes, and the making of the teacher's and nbgrader's."""

import ast
import copy
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from adjoin.classroom.publishing.colab import colab_edition
from adjoin.classroom.publishing.gradescope import autograder
from adjoin.classroom.publishing.handout import (
    LESSON_LINK,
    Files,
    handout,
    teacher_support_files,
)
from adjoin.classroom.publishing.slides import (
    HIDDEN,
    STUB,
    slide_type,
    with_slide_type,
    with_slides,
)
from adjoin.classroom.publishing.student_edition import build_student_edition
from adjoin.classroom.publishing.wheels import kit_wheel
from adjoin.course.cards import Card
from adjoin.course.checker.exercise import Exercise
from adjoin.course.courses import Course
from adjoin.course.declarations import LESSONS_PACKAGE
from adjoin.course.notebooks import exercise_in, with_answers
from adjoin.course.questions import Question
from adjoin.course.quizzes.scheduling import opening_questions
from adjoin.files.notebooks import (
    Cell,
    Notebook,
    as_bytes,
    calls_of,
    cell_code,
    clear_outputs,
    has_tag,
    names_checked,
    names_given_to,
    notebook_code,
    source_of,
)
from adjoin.running.literals import CannotWrite
from adjoin.running.module_writer import ModuleWriter
from adjoin.running.source import globals_of
from adjoin.running.syntax import names_bound

TEACHER = "teacher"  # The tag of a note, by which a teacher's edition is known.

Notes = Iterator[tuple[str, str]]  # The slide type and the Markdown of each note.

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
    """Return the lesson as slides, with its answers, and notes on each exercise and question."""
    notebook, cells = solved(lesson, course), []
    exercises = (exercise_in(cell, course) for cell in lesson["cells"])
    changed = {each.name for each in exercises if each}
    for original, cell in zip(lesson["cells"], notebook["cells"], strict=True):
        shows_records = calls_of("progress", cell) or calls_of("my_players", cell)
        if shows_records or changed & set(re.findall(r"\w+", source_of(cell))):
            # Its output came from a stub. So may that of cells that use its names.
            clear_outputs(cell)
            changed.update(names_bound(cell_code(cell)))
        is_hidden = slide_type(cell) in HIDDEN
        if has_tag(cell, "answer") and not is_hidden:  # The class sees the stub before the answer.
            stub = _text_cell(cell, STUB, _code_block(source_of(original)), STUB)
            cells += [with_slide_type(stub, slide_type(cell)), with_slide_type(cell, "subslide")]
        else:
            cells.append(cell)
        for number, (kind, text) in enumerate(_notes_on(cell, course)):
            note = _text_cell(cell, f"note{number}", text, TEACHER)
            cells.append(with_slide_type(note, "skip" if is_hidden else kind))
    has_own_layout = any(
        slide_type(cell) in ("slide", "subslide", "fragment") for cell in lesson["cells"]
    )
    return with_slides(notebook | {"cells": cells}, has_own_layout)


def _text_cell(beside: Cell, suffix: str, text: str, tag: str) -> Cell:
    identity = {"id": f"{beside['id'][:56]}-{suffix}"} if "id" in beside else {}
    return {"cell_type": "markdown", "metadata": {"tags": [tag]}, "source": text} | identity


def _code_block(code: str) -> str:
    fence = "``" + max(re.findall("`+", code), default="`")
    return f"{fence}python\n{code}\n{fence}"


def _notes_on(cell: Cell, course: Course) -> Notes:
    for name in names_checked(cell) if has_tag(cell, "check") else []:
        yield from _exercise_notes(course.exercises[name])
    for question in filter(None, map(course.questions.find, names_given_to("ask", cell))):
        yield from _question_notes(question)
    for number, question in enumerate(_opening_questions_in(cell, course), start=1):
        # The note repeats the question, since the cell asks other ones after the first reply.
        yield "subslide", _as_markdown(question.still_card(f"Question {number}"))
        yield from _question_notes(question)


def _opening_questions_in(cell: Cell, course: Course) -> list[Question]:
    for call in calls_of("practice", cell):
        for keyword in call.keywords:
            if keyword.arg == "before":
                with suppress(ValueError):  # It is not a constant, or it has no questions.
                    return opening_questions(course, ast.literal_eval(keyword.value))
    return []


def _exercise_notes(exercise: Exercise) -> Notes:
    yield "fragment", _quoted(f"**The model answer.** {exercise.why}")
    if mistakes := [f"- *{each.name}*: {each.full_message}" for each in exercise.mistakes]:
        heading = "**For the teacher.** Mistakes to expect, which the checker names:"
        yield "notes", _quoted("\n".join([heading, "", *mistakes]))


def _question_notes(question: Question) -> Notes:
    answer = f"**Answer:** {question.answer_in_words.rstrip('.')}."
    if question.working:
        yield "fragment", _quoted(answer)
        yield "subslide", _as_markdown(question.worked_answer())
    else:
        yield "fragment", _quoted(f"{answer} {question.why}")


def _quoted(text: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in text.splitlines())


def _as_markdown(card: Card) -> str:
    return card.html.replace("\n", "&#10;")  # In Markdown, a blank line would end the HTML.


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
