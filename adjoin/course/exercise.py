"""What an exercise is: a model answer, inputs to try, hints, and the mistakes that people make."""

from __future__ import annotations

import ast
import inspect
import linecache
import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any

from adjoin.course import stubs
from adjoin.course.calls import Arguments, Call
from adjoin.course.catalogue import EXERCISES
from adjoin.course.results import Complaint
from adjoin.svg.picture import Picture
from adjoin.tracing import listing

Answer = Callable[..., Any]
Edits = Mapping[str, str]
Version = Answer | Edits | str  # A function, edits to the model answer, or source.
Verdict = Complaint | str | None


class Mistake:
    """A known way to go wrong: its short name, what to tell the student, and how it behaves.

    Each of `versions` is a faulty function, or edits `{old text: new text}` that turn the model
    answer into one. An answer gets this name if it does just what one of them does, on every input.
    A mistake with too many forms to list, such as an unsorted result, can give `fits` as well: a
    test of the student's `Call` and the model answer's, which must then hold on every input.
    """

    def __init__(
        self,
        name: str,
        message: str,
        *versions: Version,
        fits: Callable[[Call, Call], bool] | None = None,
    ) -> None:
        if not versions:
            raise ValueError(
                f"The mistake {name!r} needs a faulty function, or edits to the model answer "
                "such as {'>=': '>'}."
            )
        self.name = name
        self.message = message
        self.versions = versions
        self.fits = fits


@dataclass(eq=False, repr=False)
class Exercise:
    """Declaring an exercise is enough for `check`, `hint`, `solution` and the grader to know it.

    reference: the model answer. The exercise takes its name.
    lesson: the name of the notebook that sets it, without ".ipynb".
    inputs: tuples of arguments, simplest first, or a function that yields them.
    hints: from a nudge to nearly the answer.
    why: why the model answer works.
    mistakes: the `Mistake`s to recognise.
    helpers: functions that belong to the model answer but are not exercises themselves.
    changes_argument, prints: the task is to do so, and in the same way as the model answer.
    judge: where several answers are right, a function from a `Call` to a complaint, or to None.
    requirements: in place of inputs, `{title: function from the answer to a complaint or None}`.
    needs: `{title: earlier titles}`. A requirement waits until those that it needs are met.
    valid: whether these arguments are fair to try. Shrinking a failure keeps to it.
    shrink: yields smaller tuples of arguments. By default a list of lists is cut down.
    picture: draws the arguments. By default the first board among them is drawn.
    starter: for a bug hunt, the faulty version that the notebook supplies.
    steps: how many lines one call may run.

    `requirements`, `needs`, `shrink` and `picture` are for the kit's own use, and may change.
    """

    reference: Answer
    _: KW_ONLY
    lesson: str = "extra"
    inputs: Iterable[Arguments] | Callable[[], Iterable[Arguments]] = ((),)
    hints: Sequence[str] = ()
    why: str = ""
    mistakes: Sequence[Mistake] = ()
    helpers: Sequence[Answer] = ()
    changes_argument: bool = False
    prints: bool = False
    judge: Callable[[Call], Verdict] | None = None
    requirements: Mapping[str, Callable[[Any], Verdict]] = field(default_factory=dict)
    needs: Mapping[str, Sequence[str]] = field(default_factory=dict)
    valid: Callable[..., bool] | None = None
    shrink: Callable[..., Iterable[Arguments]] | None = None
    picture: Callable[..., Picture] | None = None
    starter: Version | None = None
    steps: int = 150_000

    def __post_init__(self) -> None:
        if not callable(self.reference) or not self.name.isidentifier():
            raise TypeError(
                f"An exercise starts with its model answer, made with def, not {self.reference!r}."
            )
        if isinstance(self.hints, str):
            self.hints = [self.hints]
        EXERCISES.add(self.name, self, self.reference.__module__)

    def __repr__(self) -> str:
        return f"<Exercise {self.name} of {self.lesson}>"

    @property
    def name(self) -> str:
        return getattr(self.reference, "__name__", "")

    @cached_property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.reference).parameters)

    @cached_property
    def probes(self) -> list[Arguments]:
        """The inputs, made when they are first needed."""
        probes = list(self.inputs() if callable(self.inputs) else self.inputs)
        if not probes or not all(isinstance(probe, tuple) for probe in probes):
            raise ValueError(
                f"The inputs of {self.name} must be one or more tuples of arguments. "
                "A single argument is written with a comma: (board,)."
            )
        return probes

    @cached_property
    def source(self) -> str:
        """The model answer as a student would type it, after its helpers."""
        return "\n\n\n".join(_source_of(part) for part in (*self.helpers, self.reference))

    def source_of(self, version: Version) -> str:
        """The source of a version, whose last definition takes the exercise's name."""
        if isinstance(version, Mapping):
            return edited(self.source, version)
        source = version if isinstance(version, str) else _source_of(version)
        name = getattr(ast.parse(source).body[-1], "name", self.name)
        return re.sub(rf"\b{name}\b", self.name, source)

    def build(self, version: Version) -> Answer:
        """A version of the answer as a function. It sees the names that the model answer sees."""
        if callable(version):
            return version
        source = self.source_of(version)
        filename = f"{self.name}, version {hash(source):x}"
        linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
        names = getattr(inspect.unwrap(self.reference), "__globals__", None)
        names = dict(names or vars(sys.modules[self.reference.__module__]))
        exec(compile(source, filename, "exec"), names)
        answer: Answer = names[self.name]
        return answer

    @cached_property
    def faulty_versions(self) -> list[tuple[Mistake, Answer]]:
        return [(each, self.build(version)) for each in self.mistakes for version in each.versions]

    def is_stub(self, definition: str | ast.stmt) -> bool:
        """Whether this `def` or `class` is still as handed out, or has blanks left in it."""
        node = ast.parse(definition).body[-1] if isinstance(definition, str) else definition
        return stubs.is_unwritten(node) or self.is_starter(node)

    def is_starter(self, node: ast.stmt) -> bool:
        """Whether this is a bug hunt's faulty function, unchanged but for comments and layout."""
        if self.starter is None:
            return False
        return stubs.same_code(node, ast.parse(self.source_of(self.starter)).body[-1])


def edited(original: Answer | str, edits: Edits) -> str:
    """A function's source with each old text replaced, wherever it stands, by the new one."""
    source = original if isinstance(original, str) else _source_of(original)
    for old, new in edits.items():
        if old not in source:
            raise ValueError(f"Cannot edit {old!r}. It is not in this code:\n{source}")
        source = source.replace(old, new)
    return source


def _source_of(function: Answer) -> str:
    found = listing(function)
    if found is None:
        raise ValueError(f"Python has no source for {function.__name__}. Define it in a .py file.")
    return found.text
