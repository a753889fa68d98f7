"""What the lessons say: of other lessons, of their own length, and of what they have not shown."""

import ast
import json
import re

import pytest
from support import lessons
from support.exercises import ALL, QUESTIONS
from support.lessons import prose

from adjoin.course.courses import DEFAULT_COURSE
from adjoin.course.notebooks import exercise_in
from adjoin.course.syllabus import GAME, SEARCH, SYLLABUS
from adjoin.files.notebooks import cell_code, definitions_in, has_tag

LESSONS = {
    each.folder if each.number is None else each.number: each
    for each in SYLLABUS
    if not each.notebook.startswith("project")
}
CELLS = {number: lessons.CELLS[each.notebook] for number, each in LESSONS.items()}
FIRST_HALF = [number for number, each in LESSONS.items() if each.part == GAME]
SECOND_HALF = [number for number, each in LESSONS.items() if each.part == SEARCH]
STOP = "**This is a good place to stop.**"


def advice_of(exercise):
    return [*exercise.hints, exercise.why, *(mistake.message for mistake in exercise.mistakes)]


def all_that_is_said(number):
    code = "\n".join(cell.source for cell in CELLS[number])
    questions = [repr(vars(QUESTIONS[name])) for name in re.findall(r'\bask\("(\w+)"', code)]
    exercises = [each for each in ALL.values() if each.lesson == LESSONS[number].notebook]
    return "\n".join([code, *questions, *(text for each in exercises for text in advice_of(each))])


@pytest.mark.parametrize("number", SECOND_HALF)
def test_the_second_half_does_not_lean_on_the_first(number):
    mentioned = re.findall(r"[Ll]essons? \[?(\d+)", all_that_is_said(number))
    assert not set(map(int, mentioned)) & set(FIRST_HALF)


@pytest.mark.parametrize("number", [1, *range(7, 15)])
def test_forbidden_cells_are_explained_by_the_time_that_they_are_used(number):
    cells = CELLS[number]
    used = (
        n for n, cell in enumerate(cells) if re.search(r'forbid|"[ xo]*\*[ xo*]*"', cell.source)
    )
    if (first := next(used, None)) is not None:
        assert "nobody may play" in prose(cells[: first + 2])


def test_a_bound_is_explained_before_the_stepper_shows_one():
    stepper = next(n for n, cell in enumerate(CELLS[9]) if "alphabeta_tree" in cell.source)
    assert all(word in prose(CELLS[9][:stepper]) for word in ("**bound**", "≥0", "≤0"))


@pytest.mark.parametrize("number", LESSONS)
def test_no_advice_sends_an_answer_to_a_function_that_is_defined_beneath_it(number):
    cells = CELLS[number]
    for place, cell in enumerate(cells):
        if exercise := exercise_in(cell):
            later = {node.name for each in cells[place + 1 :] for node in definitions_in(each)}
            code = re.findall(r"`([^`]+)`", " ".join(advice_of(exercise)))
            assert not later & set(re.findall(r"\w+", " ".join([*code, exercise.source])))


def minutes_for(cell):
    """A rule of thumb: it counts what there is to read, to try and to write."""
    if cell.cell_type == "markdown":
        return len(cell.source.split()) / 150 + ("new cell" in cell.source)
    if exercise := exercise_in(cell):
        given = cell.source.splitlines()
        lines = [line for line in exercise.source.splitlines() if line and line not in given]
        return 5 if exercise.starter else 2 + 0.75 * len(lines)
    if "practice(before=" in cell.source:
        return 3
    called = {getattr(node, "id", "") for node in ast.walk(cell_code(cell))}
    return (
        0
        if has_tag(cell, "check")
        else 1.25
        if called & {"ask", "figure", "play", "trace"}
        else 0.5
    )


@pytest.mark.parametrize("number", LESSONS)
def test_a_lesson_gives_its_time_and_marks_where_a_sitting_ends(number):
    sessions = [0]
    for cell in CELLS[number]:
        sessions[-1] += minutes_for(cell)
        sessions += [0] * (STOP in cell.source)
    stated = int(re.search(r"About (\d+) minutes", CELLS[number][0].source)[1])
    assert -5 <= stated - sum(sessions) <= 10
    assert max(sessions) <= 50


@pytest.mark.parametrize("number", list(LESSONS)[1:])
def test_a_lesson_opens_with_questions_on_the_lessons_that_it_needs_and_ends_with_its_own(number):
    code = [cell.source for cell in CELLS[number] if cell.cell_type == "code"]
    name = json.dumps(number)
    assert code[0].endswith(f"practice(before={name})") and code[-2].endswith(f"practice({name})")
    needs = {DEFAULT_COURSE.notebook_named(each) for each in LESSONS[number].needs}
    assert needs and needs <= lessons.needed_by(LESSONS[number].notebook)
