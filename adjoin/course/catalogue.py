"""Where exercises, figures and questions are looked up by name.

Each enters its catalogue as its module is imported, and modules are imported one at a time, only
until the name in hand is found. So a new one needs no entry in any list.
"""

from __future__ import annotations

import difflib
import importlib
import pkgutil
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    from adjoin.course.asking import Question
    from adjoin.course.exercise import Exercise

T = TypeVar("T")
Figure = TypeVar("Figure", bound=Callable[..., Any])


class Catalogue(Generic[T]):
    """All things of one kind, declared in the modules of `adjoin.course.<kind>s` or elsewhere."""

    def __init__(self, kind: str) -> None:
        self.kind = kind
        self._items: dict[str, T] = {}
        self._homes: dict[str, str] = {}

    def add(self, name: str, item: T, home: str) -> None:
        """Enter an item. Its own `home` module may declare it again, as a re-run cell does."""
        if not home.startswith("adjoin."):
            self.all()  # An outsider must meet the course's names now, not clash with them later.
        if self._homes.setdefault(name, home) != home:
            raise ValueError(
                f"There is already one {self.kind} called {name!r}, in {self._homes[name]}. "
                "Give this one another name."
            )
        self._items[name] = item

    def find(self, name: str) -> T | None:
        """The item of that name, if there is one."""
        if name not in self._items:
            for module in self._modules():
                importlib.import_module(module)
                if name in self._items:
                    break
        return self._items.get(name)

    def __getitem__(self, name: str) -> T:
        if (item := self.find(name)) is not None:
            return item
        close = difflib.get_close_matches(str(name), self._items, n=1)
        advice = f"Did you mean {close[0]!r}?" if close else "Spell it as the lesson does."
        raise ValueError(f"There is no {self.kind} called {name!r}. {advice}")

    def all(self) -> dict[str, T]:
        """Every item by name. Those of one module are in the order of their declaration."""
        for module in self._modules():
            importlib.import_module(module)
        return {
            name: self._items[name] for name in sorted(self._items, key=self._homes.__getitem__)
        }

    def _modules(self) -> list[str]:
        package = importlib.import_module(f"adjoin.course.{self.kind}s")
        found = pkgutil.iter_modules(package.__path__, prefix=f"{package.__name__}.")
        return sorted(module.name for module in found)


EXERCISES: Catalogue[Exercise] = Catalogue("exercise")
QUESTIONS: Catalogue[Question] = Catalogue("question")
FIGURES: Catalogue[Callable[..., Any]] = Catalogue("figure")


def lesson_figure(function: Figure) -> Figure:
    """A decorator: `figure("name")` will call the function of that name."""
    FIGURES.add(function.__name__, function, function.__module__)
    return function


def figure(name: str, *arguments: Any, **options: Any) -> Any:
    """A lesson's figure: a picture, or something to click and step through."""
    return FIGURES[name](*arguments, **options)


def exercises_of(lesson: str | int) -> list[Exercise]:
    """A lesson's exercises. Lesson 3 may be given as 3, "03" or "03_scanning_lines"."""
    wanted = str(lesson).removesuffix(".ipynb")
    wanted = wanted.zfill(2) if wanted.isdigit() else wanted
    everything = EXERCISES.all().values()
    found = [each for each in everything if wanted in (each.lesson, each.lesson.split("_")[0])]
    if not found:
        lessons = ", ".join(sorted({each.lesson for each in everything}))
        raise ValueError(
            f"There is no lesson {lesson!r} with exercises. These have some: {lessons}."
        )
    return found
