"""How long `check` takes: on each model answer, each catalogued mistake, and endless loops.

    python benchmarks/checker.py [LESSON ...]

The aim is under 1 s for a right answer and under 2 s for a wrong one, or 3 s from lesson 7 on.
Times are processor times. A right answer is timed at its first check, which builds the inputs.
"""

import sys
import time

from adjoin.course import Exercise, check
from adjoin.course.checker.exercise import Answer
from adjoin.course.courses import DEFAULT_COURSE

ENDLESS = {
    "endless loop": "while True:\n        pass",
    "endless loop around a bare except": "while True:\n        try:\n            print(1 / 0)\n"
    "        except:\n            print('again')",
    "endless loop that slows down": "kept = []\n    while True:\n        kept = kept + [0]",
}


def seconds_to_check(exercise: Exercise, answer: Answer, status: str) -> float:
    start = time.process_time()
    result = check(answer, exercise.name)
    if result.status != status:
        raise SystemExit(f"This should have {status}:\n{result}")
    return time.process_time() - start


def wrong_answers(exercise: Exercise) -> list[tuple[str, Answer]]:
    answers = [(mistake.name, faulty) for mistake, faulty in exercise.faulty_versions]
    for name, body in ENDLESS.items():
        answers.append((name, exercise.build(f"def endless(*arguments):\n    {body}")))
    return answers


def main(lessons: list[str]) -> None:
    chosen = [exercise for lesson in lessons for exercise in DEFAULT_COURSE.exercises_of(lesson)]
    print(f"{'exercise':22}{'inputs':>7}{'right':>8}{'wrong':>7}{'median':>8}{'worst':>7}")
    for exercise in chosen or DEFAULT_COURSE.exercises.all().values():
        right = seconds_to_check(exercise, exercise.build(exercise.source), "passed")
        wrong = sorted(
            (seconds_to_check(exercise, answer, "failed"), name)
            for name, answer in wrong_answers(exercise)
        )
        (median, _), (worst, name) = wrong[len(wrong) // 2], wrong[-1]
        print(
            f"{exercise.name:22}{len(exercise.all_inputs):7}{right:8.2f}{len(wrong):7}"
            f"{median:8.2f}{worst:7.2f}  {name}",
            flush=True,
        )


if __name__ == "__main__":
    main(sys.argv[1:])
