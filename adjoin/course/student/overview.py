"""How far a student has come, in one lesson and in the whole course, and where to go on."""

from dataclasses import dataclass
from urllib.parse import quote

from adjoin.course.cards import Card, Illustration
from adjoin.course.checker.exercise import Exercise
from adjoin.course.checker.results import FAILED, NOT_ATTEMPTED, PASSED
from adjoin.course.courses import Course
from adjoin.course.lessons.course_map import course_map
from adjoin.course.questions import Question
from adjoin.course.student.progress import REWRITTEN, Progress
from adjoin.course.syllabus import Lesson
from adjoin.files.notebooks import cells_in, names_given_to
from adjoin.files.records import FOLDER
from adjoin.pictures.markup import escaped, tag
from adjoin.words import pluralise

_WORDS = {
    PASSED: "",
    FAILED: ": not right yet",
    NOT_ATTEMPTED: ": to do",
    REWRITTEN: ": changed since it passed, so run its check again",
}
_NOT_SAVING = (
    f"Nothing can be written to the folder `{FOLDER}` here, so new ticks last only until the "
    "kernel restarts. Your answers are in the notebook, and running it brings their ticks back."
)


@dataclass(frozen=True)
class Standing:
    """One lesson: each exercise's status, its questions, and when it was last worked on."""

    statuses: dict[str, str]
    answered: int
    questions: int
    time: float

    @property
    def tally(self) -> tuple[int, int]:
        """How much is done, and out of how much. Questions count where there are no exercises."""
        if not self.statuses:
            return self.answered, self.questions
        return [*self.statuses.values()].count(PASSED), len(self.statuses)

    @property
    def is_done(self) -> bool:
        return self.tally[0] == self.tally[1]


def _standing(exercises: list[Exercise], questions: list[Question], ticks: Progress) -> Standing:
    items: list[Exercise | Question] = [*exercises, *questions]
    return Standing(
        {exercise.name: ticks.status(exercise) for exercise in exercises},
        sum(question.is_right(ticks.reply_to(question)) for question in questions),
        len(questions),
        max((ticks.of(item).time for item in items), default=0),
    )


def _questions_of(lesson: Lesson, course: Course) -> list[Question]:
    if not (lesson.own_file and lesson.own_file.is_file()):
        return [*course.questions.of(lesson).values()] if lesson.folder else []
    names = dict.fromkeys(names_given_to("ask", *cells_in(lesson.own_file)))
    return [question for name in names if (question := course.questions.find(name))]


def standings(course: Course, ticks: Progress) -> dict[Lesson, Standing]:
    everything = course.exercises.all().values()
    return {
        lesson: _standing(
            [each for each in everything if each.lesson == lesson.notebook],
            _questions_of(lesson, course),
            ticks,
        )
        for lesson in course.lessons
    }


def next_lesson(found: dict[Lesson, Standing]) -> Lesson | None:
    """The lesson last worked on, or the next unfinished one after it. None when all are done."""
    lessons = list(found)
    last = lessons.index(max(lessons, key=lambda lesson: found[lesson].time))
    unfinished = (each for each in lessons[last:] + lessons[:last] if not found[each].is_done)
    return next(unfinished, None)


def lesson_card(name: str | int, course: Course, ticks: Progress) -> Card:
    exercises = course.exercises_of(name)
    lessons = [each for each in course.lessons if each.notebook == exercises[0].lesson]
    standing = _standing(exercises, _questions_of(lessons[0], course) if lessons else [], ticks)
    parts = [
        Card(NOT_ATTEMPTED if status == REWRITTEN else status, f"`{name}`{_WORDS[status]}")
        for name, status in standing.statuses.items()
    ]
    footer = "Run this cell again after a check, to bring it up to date."
    footer = "That is the whole lesson. Well done." if standing.is_done else footer
    footer += " `progress()` shows the whole course."
    tone = PASSED if standing.is_done else "advice"
    return Card(tone, _title([standing]), _warning(ticks), parts=parts, footer=footer)


@dataclass(frozen=True, repr=False)
class CourseCard(Card):
    """A card with a link beneath it, to the lesson with which to go on."""

    lesson: Lesson | None = None

    @property
    def html(self) -> str:
        if self.lesson is None:
            return super().html
        link = tag("a", escaped(self.lesson.heading), href=quote(f"{self.lesson.notebook}.ipynb"))
        return super().html + tag("p", tag("b", "Open: "), link, style="margin-top:8px")


def course_card(course: Course, ticks: Progress) -> Card:
    found = standings(course, ticks)
    lesson = next_lesson(found)
    advice = "That is the whole course. Well done."
    if lesson:
        is_begun = any(standing.time for standing in found.values())
        to_do = [name for name, status in found[lesson].statuses.items() if status != PASSED]
        advice = f"{'Go on' if is_begun else 'Begin'} with “{lesson.heading}”"
        advice += f", at `{to_do[0]}`." if to_do and found[lesson].time else "."
    tallies = {each: standing.tally for each, standing in found.items()}
    return CourseCard(
        "advice" if lesson else PASSED,
        _title([*found.values()]),
        f"{advice}\n\n{_warning(ticks)}".strip(),
        [Illustration("", course_map(course, tallies, lesson))],
        lesson=lesson,
    )


def _title(found: list[Standing]) -> str:
    statuses = [status for standing in found for status in standing.statuses.values()]
    title = f"{statuses.count(PASSED)} of {pluralise(len(statuses), 'exercise')} done"
    if questions := sum(standing.questions for standing in found):
        answered = sum(standing.answered for standing in found)
        title += f", and {answered} of {pluralise(questions, 'question')} answered"
    return title


def _warning(ticks: Progress) -> str:
    return "" if ticks.is_saving else _NOT_SAVING
