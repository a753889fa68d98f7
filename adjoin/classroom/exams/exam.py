"""An exam: for each kind of question, as many different questions as there are papers."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from random import Random

from tqdm import tqdm

from adjoin.course.courses import Course
from adjoin.course.questions import Question, QuestionGenerator

MAX_VARIANTS = 1000
MAX_DRAWS = 30  # After this many seeds, a question that another paper has is accepted.


@dataclass(frozen=True)
class Category:
    """The questions that one generator made, one for each paper."""

    generator: QuestionGenerator
    title: str
    questions: list[Question]

    @property
    def has_repeats(self) -> bool:
        return len({question.as_asked for question in self.questions}) < len(self.questions)


@dataclass(frozen=True)
class Exam:
    """`lessons` are the names that the teacher chose, or none for the whole course."""

    course: Course
    lessons: Sequence[str]
    seed: str
    categories: list[Category]

    @property
    def papers(self) -> list[tuple[Question, ...]]:
        return list(zip(*(each.questions for each in self.categories), strict=True))

    @property
    def name(self) -> str:
        """A name that tells one exam from another. It is far too short to reveal the seed."""
        content = ascii([self.seed, *(each.title for each in self.categories)])
        return f"{self.course.title} exam {sha256(content.encode()).hexdigest()[:4]}"


def make_exam(course: Course, lessons: Sequence[str], variants: int, seed: str | None) -> Exam:
    """Generate an exam on some lessons, or on the whole course. With no seed, draw a secret one."""
    if not 1 <= variants <= MAX_VARIANTS:
        raise ValueError(f"--variants must be from 1 to {MAX_VARIANTS}, not {variants}.")
    seed = seed or secrets.token_hex(10)
    titles = _titles(course, lessons)
    categories = [
        Category(generator, title, _different_questions(generator, variants, seed))
        for generator, title in tqdm(titles.items(), unit="kind", leave=False, disable=None)
    ]
    return Exam(course, lessons, seed, categories)


def _titles(course: Course, lessons: Sequence[str]) -> dict[QuestionGenerator, str]:
    """Return the chosen generators in the order of the course, each with its category's title."""
    by_lesson = course.generators_by_lesson()
    in_course = [lesson.notebook for lesson in course.lessons]
    if lessons:
        chosen = [each for lesson in lessons for each in course.generators_of(lesson)]
    else:
        chosen = [each for notebook in in_course for each in by_lesson.get(notebook, ())]
        chosen += course.generators.listed()
    if not chosen:
        raise ValueError(f"No lesson in {course.file} makes new questions, so there is no exam.")
    return {
        generator: f"{course.heading_of(notebook)}: {generator.title}".removeprefix(": ")
        for notebook in [*in_course, *by_lesson]
        for generator in by_lesson.get(notebook, ())
        if generator in chosen
    }


def _different_questions(generator: QuestionGenerator, count: int, seed: str) -> list[Question]:
    """Return questions that differ if they can. A larger `count` begins with the same ones."""
    rng = Random(f"{seed} {generator.name}")
    questions, seen = [], set()
    for _ in range(count):
        for _ in range(MAX_DRAWS):
            question = generator(rng.getrandbits(64))
            if question.as_asked not in seen:
                break
        questions.append(question)
        seen.add(question.as_asked)
    return questions
