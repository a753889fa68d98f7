"""The one rule on using the kit: an answer may use all of it but the part that does its own job.

That part is the kit's function of the same name and, if the job is to choose a move or to value a
board, the levels and the solver. A teacher's model answers are out of bounds in the same way.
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
#: The methods by which the kit's levels and its solver are asked, with their names for people.
SEARCHES = {
    "Player.__call__": "computer player",
    "Player.thinking": "computer player",
    "Solver.solve": "solver",
    "Solver.analyse": "solver",
}


class Borrowing(CallObserver):
    """Inside a `with`, notes what an answer borrows in its runs. `found` then names it, or is "".

    `models` are the functions that belong to a teacher's model answers. A call from one of the
    modules called `homes` is made by a model answer or a judge, and does not count.
    """

    def __init__(
        self,
        name: str,
        family: str | None,
        models: Iterable[Answer] = (),
        homes: Container[str] = (),
    ) -> None:
        self.found = ""
        self._homes = homes
        self._kits = dict.fromkeys([name, f"{name}.main_menu"], f"The kit's own `{name}`")
        if family in ("player", "search"):
            self._kits |= {method: f"The kit's own {words}" for method, words in SEARCHES.items()}
        self._models = [code for code in map(code_of, models) if code]
        super().__init__({*self._kits, *(code.co_qualname for code in self._models)})

    def see(self, frame: FrameType) -> None:
        caller = frame.f_back
        is_own = caller and not is_library(caller.f_code.co_filename)
        if caller and is_own and caller.f_globals.get("__name__") not in self._homes:
            self._note(frame.f_code)

    def look_at(self, answer: Any) -> None:
        """The answer may itself be the kit's, under whatever name."""
        if isinstance(answer, partial):
            self.look_at(answer.func)
        elif inspect.isclass(answer):
            self._note(code_of(getattr(answer, "main_menu", None)))
        else:
            self._note(code_of(answer) or code_of(inspect.getattr_static(answer, "__call__", None)))

    def _note(self, code: CodeType | None) -> None:
        if code is None or self.found:
            return
        if any(code is each for each in self._models):
            self.found = "Your teacher's function"
        elif code.co_qualname in self._kits and Path(code.co_filename).is_relative_to(
            PACKAGE_FOLDER
        ):
            self.found = self._kits[code.co_qualname]


def borrowing_in(exercise: Exercise, answer: Answer, course_files: tuple[Path, ...]) -> Borrowing:
    """The lookout for a check of this answer, in a course with these files of exercises."""
    teachers = [each.__name__ for each in teacher_modules() if declared_in(each, "exercise")]
    homes = {exercise.reference.__module__, *teachers} - {"__main__"}
    lookout = Borrowing(exercise.name, exercise.family, model_functions(course_files), homes)
    lookout.look_at(answer)
    return lookout


def model_functions(course_files: tuple[Path, ...]) -> Iterator[Answer]:
    """The functions of teachers' model answers, which marking never gives to a student's code.

    A course says, by its notebooks, which other functions students get. Without a course, all that
    a model answer calls belongs to it.
    """
    for module in (each for each in teacher_modules() if each.__name__ != "__main__"):
        for exercise in declared_in(module, "exercise").values():
            yield from (exercise.reference, *exercise.helpers)
            if module.__name__ not in (path.stem for path in course_files):
                yield from functions_called_by(exercise.reference).values()


def refusal(name: str, borrowed: str) -> Result:
    """The result for an answer that borrows."""
    message = f"{borrowed} does the work here, so this earns no mark. Write that part yourself."
    return Result(name, FAILED, message, KITS_OWN)
