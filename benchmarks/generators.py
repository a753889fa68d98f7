"""How long each question generator takes: its first call in a new process, and 300 more seeds.

The first call includes importing the lesson's generators, and all that they import.
"""

import subprocess
import sys
import time
from statistics import median

from adjoin.course.courses import DEFAULT_COURSE
from adjoin.course.questions import QuestionGenerator
from adjoin.course.syllabus import SYLLABUS

SEEDS = 300
FIRST_CALL = """
import sys, time
from adjoin.course.courses import DEFAULT_COURSE, SYLLABUS
began = time.perf_counter()
DEFAULT_COURSE.generators.of(SYLLABUS[int(sys.argv[1])])[sys.argv[2]](0)
print(1000 * (time.perf_counter() - began))
"""


def milliseconds(generator: QuestionGenerator, seed: int) -> float:
    began = time.perf_counter()
    question = generator(seed)
    _ = question.as_asked, question.worked_answer().html  # Some pictures are drawn on demand.
    return 1000 * (time.perf_counter() - began)


def main() -> None:
    print(f"{'In milliseconds':<54}{'first':>7}{'median':>7}{'worst':>7}")
    rows = []
    for place, lesson in enumerate(SYLLABUS):
        for name, generator in DEFAULT_COURSE.generators.of(lesson).items():
            command = [sys.executable, "-c", FIRST_CALL, str(place), name]
            first = float(subprocess.check_output(command))
            times = [milliseconds(generator, seed) for seed in range(SEEDS)]
            rows.append((first, median(times), max(times)))
            print(f"{lesson.folder:<12}{name:<42}", *(f"{each:6.1f}" for each in rows[-1]))
    slowest = (f"{max(column):6.1f}" for column in zip(*rows, strict=True))
    print(f"{f'The slowest of {len(rows)}':<54}", *slowest)


if __name__ == "__main__":
    main()
