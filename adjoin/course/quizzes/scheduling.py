"""Choosing the questions for `practice`: which kinds a student gets, and in what order."""

from collections.abc import Iterator
from itertools import islice
from math import inf
from random import Random
from typing import NamedTuple

from adjoin.course.checker.results import FAILED, PASSED
from adjoin.course.courses import Course
from adjoin.course.questions import Question, QuestionGenerator
from adjoin.course.student.overview import progress_by_lesson
from adjoin.course.student.progress import Progress, Record
from adjoin.course.syllabus import SYLLABUS

ROUND_LENGTH, OPENING_LENGTH = 5, 2

#: How many days a kind of question waits after 1, 2, 3 and more right replies in a row.
DAYS_TO_WAIT = (1, 3, 7, 14, 30)

#: Generators, each with the heading of its lesson.
Pool = dict[QuestionGenerator, str]


class Turn(NamedTuple):
    """A question to ask: its generator, its seed, and the heading of its lesson."""

    generator: QuestionGenerator
    seed: int
    heading: str


def turns(pool: Pool, progress: Progress | None, rng: Random) -> Iterator[Turn]:
    """Yield fresh questions without end. Each is of the kind that is most due at that moment.

    One or two other kinds come before a kind is repeated, so that its working is no longer in view.
    Kinds that went wrong get at most every second question, so that they keep no other kind out.
    """

    def record_of(generator: QuestionGenerator) -> Record:
        return progress.of(generator) if progress else Record()

    generators = rng.sample(list(pool), len(pool))
    gap = 2 if len(pool) > 3 else min(1, len(pool) - 1)
    recent: list[QuestionGenerator] = []
    is_retry = False
    while True:
        records = {each: record_of(each) for each in generators if each not in recent}
        others = [each for each in records if is_retry and records[each].status != FAILED]
        generator = min(others or records, key=lambda each: _due(records[each]))
        recent, is_retry = [generator, *recent][:gap], records[generator].status == FAILED
        yield Turn(generator, rng.getrandbits(32), pool[generator])


def _due(record: Record) -> tuple[float, float]:
    """Return a key that sorts wrong replies first, then new kinds, then the rest by their wait."""
    if record.status != PASSED:
        return -inf if record.status == FAILED else 0, record.time
    days = DAYS_TO_WAIT[min(record.streak, len(DAYS_TO_WAIT)) - 1]
    return record.time + days * 24 * 3600, record.time


def lesson_pool(course: Course, lesson: str | int) -> Pool:
    heading = course.heading_of(course.notebook_named(lesson))
    return dict.fromkeys(course.generators_of(lesson), heading)


def reached_pool(course: Course, progress: Progress) -> Pool:
    """Return the kinds that the student has practised, and those of each lesson worked on.

    A lesson has been worked on if one of its exercises was checked, or a question answered.
    """
    found = progress_by_lesson(course, progress)
    reached = {lesson.notebook for lesson, summary in found.items() if summary.time}
    return {
        generator: course.heading_of(notebook)
        for notebook, generators in course.generators_by_lesson().items()
        for generator in generators
        if notebook in reached or progress.of(generator).time
    }


def first_pool(course: Course) -> Pool:
    """Return the kinds for a student who has reached none: those of the first lesson with any."""
    by_lesson = course.generators_by_lesson()
    for lesson in course.lessons:
        if lesson.notebook in by_lesson:
            return lesson_pool(course, lesson.notebook)
    raise ValueError("No lesson of this course has questions to practise.")


def opening_turns(course: Course, lesson: str | int, progress: Progress | None) -> Iterator[Turn]:
    """Return the turns that open a lesson: on the lessons it needs, and earlier ones reached.

    The questions change only when the student replies, so a stored notebook always has the same.
    """
    notebook = course.notebook_named(lesson)
    lessons = {each.notebook: each for each in [*SYLLABUS, *course.lessons]}
    if notebook not in lessons:
        raise ValueError(f"There is no lesson {lesson!r}. Give its number, or its notebook's name.")
    order = [each.notebook for each in course.lessons]
    earlier = order[: order.index(notebook)] if notebook in order else []
    by_lesson = course.generators_by_lesson()
    if needs := [lessons[course.notebook_named(each)] for each in lessons[notebook].needs]:
        # Only the kit's own generators, since the kit's notebooks store these questions.
        pool = {
            each: need.heading for need in needs for each in course.generators.of(need).values()
        }
    else:
        previous = [each for each in earlier if each in by_lesson]
        pool = lesson_pool(course, previous[-1]) if previous else {}
    if progress:
        allowed = [generator for each in earlier for generator in by_lesson.get(each, ())]
        reached = reached_pool(course, progress)
        pool |= {each: heading for each, heading in reached.items() if each in allowed}
    if not pool:
        raise ValueError(f"No lesson before {lessons[notebook].heading} has questions to practise.")
    last_reply = max(progress.of(each).time for each in pool) if progress else 0
    return turns(pool, progress, Random(f"{notebook} {last_reply}"))


def opening_questions(course: Course, lesson: str | int) -> list[Question]:
    """Return the questions that open a lesson for a student with no progress."""
    opening = islice(opening_turns(course, lesson, None), OPENING_LENGTH)
    return [turn.generator(turn.seed) for turn in opening]
