"""Other editions of the lessons, made from the one set of notebooks."""

import copy
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from adjoin.course.asking import Choice, Number, PickCell
from adjoin.course.catalogue import QUESTIONS
from adjoin.course.exercise import Exercise
from adjoin.course.notebooks import exercise_in, has_tag, source_of, with_answers
from adjoin.files import kit_folder
from adjoin.grid import cell_name

Notebook = dict[str, Any]
Cell = dict[str, Any]

NBGRADER_CONFIG = """\
c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "adjoin"

# Each answer cell brings its own stub, with blanks to fill or a bug to find.
c.ClearSolutions.code_stub = {"python": ""}
"""

_ASKING = re.compile(r"""(?m)^ask\(["'](\w+)["']\)""")
_LESSON_LINK = re.compile(r"\]\((\w+)\.ipynb")


def edition_files() -> Iterator[tuple[Path, bytes]]:
    """Every file of both editions: where it goes, and what it holds."""
    yield Path("nbgrader", "nbgrader_config.py"), NBGRADER_CONFIG.encode()
    homes = [Path("teacher")]
    for lesson in sorted(kit_folder("notebooks").glob("*.ipynb")):
        notebook = json.loads(lesson.read_bytes())
        yield Path("teacher", lesson.name), _as_bytes(teachers_edition(notebook))
        if any(map(exercise_in, notebook["cells"])):
            homes.append(Path("nbgrader", "source", lesson.stem))
            yield homes[-1] / lesson.name, _as_bytes(nbgrader_edition(notebook))
    for board in sorted(kit_folder("boards").glob("*.m")):
        for home in homes:
            yield home / "boards" / board.name, board.read_bytes()


def _as_bytes(notebook: Notebook) -> bytes:
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def teachers_edition(lesson: Notebook) -> Notebook:
    """The lesson with its answers filled in, and a note after each exercise and each question."""
    notebook = with_answers(lesson)
    cells, exercise = [], None
    for cell in notebook["cells"]:
        cells.append(cell)
        exercise = exercise_in(cell) or exercise
        if has_tag(cell, "check") or source_of(cell).startswith("progress("):
            _clear(cell)  # It would say "not attempted".
        if exercise and has_tag(cell, "check"):
            cells.append(_note_after(cell, _about_exercise(exercise)))
        elif cell["cell_type"] == "code" and (asked := _ASKING.search(source_of(cell))):
            cells.append(_note_after(cell, _about_question(asked[1])))
    return notebook | {"cells": cells}


def _clear(cell: Cell) -> None:
    if cell["cell_type"] == "code":
        cell |= {"outputs": [], "execution_count": None}


def _note_after(cell: Cell, lines: list[str]) -> Cell:
    note = {"cell_type": "markdown", "metadata": {"tags": ["teacher"]}}
    identity = {"id": f"{cell['id'][:56]}-note"} if "id" in cell else {}
    return note | identity | {"source": "\n".join(f"> {line}".rstrip() for line in lines)}


def _about_exercise(exercise: Exercise) -> list[str]:
    lines = [f"**For the teacher.** {exercise.why}"]
    if exercise.mistakes:
        lines += ["", "Mistakes to expect, which the checker names:", ""]
        lines += [f"- *{mistake.name}*: {mistake.message}" for mistake in exercise.mistakes]
    return lines


def _about_question(name: str) -> list[str]:
    question = QUESTIONS[name]
    answer = ""
    if isinstance(question, Choice | Number):
        answer = str(question.answer).rstrip(".")
    elif isinstance(question, PickCell):
        answer = "; or ".join(map(cell_name, question.answers))
    return [f"**Answer:** {answer}. {question.why}"]


def nbgrader_edition(lesson: Notebook) -> Notebook:
    """The lesson as nbgrader's source: a solution cell and a one-point test for each exercise."""
    notebook, exercise = copy.deepcopy(lesson), None
    for cell in notebook["cells"]:
        _clear(cell)
        if cell["cell_type"] == "markdown":  # Each lesson is an assignment, in its own folder.
            cell["source"] = _LESSON_LINK.sub(_link_next_door, source_of(cell))
        elif has_tag(cell, "answer") and (exercise := exercise_in(cell)):
            # The model answer follows the stub, and so replaces it until nbgrader takes it out.
            solution = f"### BEGIN SOLUTION\n{exercise.source}\n### END SOLUTION"
            cell["source"] = f"{source_of(cell)}\n\n\n{solution}"
            _give_role(cell, exercise.name, solution=True)
        elif exercise and has_tag(cell, "check"):
            cell["source"] = _test_of(exercise.name)
            _give_role(cell, f"check_{exercise.name}", grade=True, locked=True, points=1)
    return notebook


def _link_next_door(link: re.Match[str]) -> str:
    return f"](../{link[1]}/{link[1]}.ipynb"


def _test_of(name: str) -> str:
    """A test earns its point unless it raises. It imports for itself, so no other cell can help."""
    return (
        "from adjoin.course import check\n\n"
        f'verdict = check({name}, "{name}")\n'
        "display(verdict)\n"
        f'assert verdict, "{name} does not pass yet"'
    )


def _give_role(cell: Cell, identifier: str, **role: int) -> None:
    plain = {"grade": False, "solution": False, "locked": False, "task": False}
    cell["metadata"]["nbgrader"] = plain | role | {"grade_id": identifier, "schema_version": 3}
