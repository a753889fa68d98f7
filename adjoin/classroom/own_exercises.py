"""Loading a teacher's file of exercises, and choosing which exercises to mark."""

import sys
from collections.abc import Sequence
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

from adjoin.course.catalogue import EXERCISES, exercises_of
from adjoin.course.checking import check
from adjoin.course.errors import own_line
from adjoin.course.exercise import Exercise


def load_exercises(path: Path) -> list[Exercise]:
    """The exercises that the file declares. It is imported under the name that notebooks use."""
    name, loaded = path.stem, sys.modules.get(path.stem)
    if not path.is_file() or path.suffix != ".py":
        raise ValueError(
            f"There is no Python file at {path}. Exercises are declared in a .py file."
        )
    if name in sys.stdlib_module_names or getattr(loaded, "__file__", str(path)) != str(path):
        raise ValueError(f"Python already has a module called {name}. Rename {path.name}.")
    if loaded is None:
        _import(name, path)
    declared = [each for each in EXERCISES.all().values() if each.reference.__module__ == name]
    if not declared:
        raise ValueError(f"{path.name} declares no exercise. It needs a line `Exercise(...)`.")
    return declared


def _import(name: str, path: Path) -> None:
    spec = spec_from_file_location(name, path)
    assert spec and spec.loader
    sys.modules[name] = module_from_spec(spec)
    sys.path.append(str(path.parent))  # It may import the teacher's other files.
    try:
        spec.loader.exec_module(sys.modules[name])
    except Exception as error:
        del sys.modules[name]
        place = own_line(error)
        where = f", line {place.lineno}" if place and place.filename == str(path) else ""
        raise ValueError(f"{path.name}{where}: {type(error).__name__}: {error}") from error
    finally:
        sys.path.remove(str(path.parent))


def choose_exercises(lessons: Sequence[str], files: Sequence[Path]) -> list[Exercise]:
    """Those of the lessons, or of all. The teacher's own count too, unless some are picked out."""
    own = [exercise for path in files for exercise in load_exercises(path)]
    for exercise in own:
        _try_model_answer(exercise)
    everything = list(EXERCISES.all().values())
    chosen = {each for lesson in lessons for each in exercises_of(lesson)} or set(everything)
    course = [each for each in everything if each in chosen and each not in own]
    return course + ([each for each in own if each in chosen] or own)


def _try_model_answer(exercise: Exercise) -> None:
    """Find a slip in the teacher's file now, before it costs every student a mark."""
    try:
        exercise.faulty_versions  # noqa: B018 - building them tests their edits
        result = check(exercise.reference)
    except Exception as error:
        raise ValueError(f"The exercise {exercise.name} cannot be checked. {error}") from error
    if not result:
        raise ValueError(f"The model answer of {exercise.name} fails its own check:\n{result!r}")
