"""Detecting an answer that calls the kit, or a teacher's model answer, to do its own job.

An answer may use all of the kit except the function that has the exercise's name. If its job is to
choose a move or to value a board, it may not use the levels or the solver either.
"""

import inspect
from collections.abc import Container, Iterable, Iterator
from functools import partial
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from adjoin.course.checker.exercise import Answer, Exercise
from adjoin.course.checker.results import FAILED, Result
from adjoin.course.declarations import declared_in, teacher_modules
from adjoin.running.guard import CallObserver
from adjoin.running.source import PACKAGE_FOLDER, code_of, functions_called_by, is_library

KITS_OWN = "the kit's own function"
#: The methods that run the kit's levels and its solver, with their names in messages.
SEARCHES = {
    "Player.__call__": "computer player",
    "Player.move_job": "computer player",
    "Solver.solve": "solver",
    "Solver.analyse": "solver",
    "Solver.solve_job": "solver",
    "Solver.analyse_job": "solver",
}


class BorrowingDetector(CallObserver):
    """A context manager that detects forbidden calls. `found` describes the first one, or is "".

    `models` are the functions of a teacher's model answers. Calls from the `trusted_modules` are
    made by a model answer or a judge, and do not count.
    """

    def __init__(
        self,
        name: str,
        family: str | None,
        models: Iterable[Answer] = (),
        trusted_modules: Container[str] = (),
    ) -> None:
        self.found = ""
        self._trusted_modules = trusted_modules
        self._kit_functions = dict.fromkeys([name, f"{name}.main_menu"], f"The kit's own `{name}`")
        if family in ("player", "search"):
            self._kit_functions |= {
                method: f"The kit's own {label}" for method, label in SEARCHES.items()
            }
        self._models = [code for code in map(code_of, models) if code]
        super().__init__({*self._kit_functions, *(code.co_qualname for code in self._models)})

    def see(self, frame: FrameType) -> None:
        caller = frame.f_back
        if not caller or is_library(caller.f_code.co_filename):
            return
        if caller.f_globals.get("__name__") not in self._trusted_modules:
            self._record_if_forbidden(frame.f_code)

    def check_identity(self, answer: Any) -> None:
        """Detect an answer that is itself a forbidden function or class, under any name."""
        if isinstance(answer, partial):
            self.check_identity(answer.func)
        elif inspect.isclass(answer):
            self._record_if_forbidden(code_of(getattr(answer, "main_menu", None)))
        else:
            self._record_if_forbidden(
                code_of(answer) or code_of(inspect.getattr_static(answer, "__call__", None))
            )

    def _record_if_forbidden(self, code: CodeType | None) -> None:
        if code is None or self.found:
            return
        is_in_kit = Path(code.co_filename).is_relative_to(PACKAGE_FOLDER)
        if any(code is each for each in self._models):
            self.found = "Your teacher's function"
        elif is_in_kit and code.co_qualname in self._kit_functions:
            self.found = self._kit_functions[code.co_qualname]


def make_detector(
    exercise: Exercise, answer: Answer, course_files: tuple[Path, ...]
) -> BorrowingDetector:
    """Make a detector of one answer's forbidden calls, in a course with these exercise files."""
    teachers = [each.__name__ for each in teacher_modules() if declared_in(each, "exercise")]
    trusted_modules = {exercise.reference.__module__, *teachers} - {"__main__"}
    detector = BorrowingDetector(
        exercise.name, exercise.family, model_functions(course_files), trusted_modules
    )
    detector.check_identity(answer)
    return detector


def model_functions(course_files: tuple[Path, ...]) -> Iterator[Answer]:
    """Yield the functions of teachers' model answers, which a student's code may not use.

    In a course, the notebooks say which other functions students get. Without a course, every
    function that a model answer calls counts as part of it.
    """
    for module in (each for each in teacher_modules() if each.__name__ != "__main__"):
        for exercise in declared_in(module, "exercise").values():
            yield from (exercise.reference, *exercise.helpers)
            if module.__name__ not in (path.stem for path in course_files):
                yield from functions_called_by(exercise.reference).values()


def borrowing_result(name: str, borrowed: str) -> Result:
    """Return the failed result for an answer that called the forbidden function `borrowed`."""
    message = f"{borrowed} does the work here, so this earns no mark. Write that part yourself."
    return Result(name, FAILED, message, KITS_OWN)
