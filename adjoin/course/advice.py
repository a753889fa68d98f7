"""Help on request: hints, model answers, and how far a lesson has got."""

from collections import Counter

from adjoin.course.cards import Card, Exhibit
from adjoin.course.catalogue import EXERCISES, exercises_of
from adjoin.course.checking import latest
from adjoin.course.exercise import Answer, Exercise
from adjoin.course.results import FAILED, NOT_ATTEMPTED, PASSED
from adjoin.grid import counted

hints_asked: Counter[str] = Counter()


def _exercise(name: str | Answer) -> Exercise:
    return EXERCISES[getattr(name, "__name__", str(name))]


def hint(name: str | Answer) -> Card:
    """The exercise's hints so far. Each call adds one."""
    exercise = _exercise(name)
    total = len(exercise.hints)
    hints_asked[exercise.name] += 1
    shown = exercise.hints[: hints_asked[exercise.name]]
    last_resort = f'`solution("{exercise.name}")` shows a model answer.'
    if not shown:
        return Card("advice", f"{exercise.name} has no hints", footer=last_resort)
    message = "\n\n".join(f"{number}. {text}" for number, text in enumerate(shown, start=1))
    footer = "Ask again for the next one." if len(shown) < total else last_resort
    return Card("advice", f"{exercise.name}: hint {len(shown)} of {total}", message, footer=footer)


def solution(name: str | Answer) -> Card:
    """A model answer to the exercise, and why it works."""
    exercise = _exercise(name)
    code = Exhibit("", exercise.source, is_code=True)
    footer = "Now hide this, and write it again from memory: that is when it becomes yours."
    if latest.get(exercise.name) == PASSED:
        footer = "Yours passed too. There are many right answers."
    return Card("advice", f"{exercise.name}: a model answer", exercise.why, [code], footer=footer)


def progress(lesson: str | int) -> Card:
    """Which of a lesson's exercises passed when they were last checked in this kernel."""
    statuses = {each.name: latest.get(each.name, NOT_ATTEMPTED) for each in exercises_of(lesson)}
    done = sum(status == PASSED for status in statuses.values())
    words = {PASSED: "", FAILED: ": not right yet", NOT_ATTEMPTED: ": to do"}
    parts = [Card(status, f"`{name}`{words[status]}") for name, status in statuses.items()]
    title = f"{done} of {counted(len(statuses), 'exercise')} done"
    if done == len(statuses):
        return Card(PASSED, title, parts=parts, footer="That is the whole lesson. Well done.")
    footer = (
        "An exercise counts once its check has passed. Run this cell again to bring it up to date."
    )
    return Card("advice", title, parts=parts, footer=footer)
