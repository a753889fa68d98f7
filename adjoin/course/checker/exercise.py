"""The definition of an exercise: a model answer, test inputs, hints, and common mistakes."""

from __future__ import annotations

import ast
import inspect
import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any, Literal, get_args

from adjoin.course.checker import stubs
from adjoin.course.checker.calls import USUAL_STEPS, Arguments, Call, call
from adjoin.course.checker.results import Complaint, Finding
from adjoin.course.declarations import LESSONS_PACKAGE, declare
from adjoin.course.syllabus import SYLLABUS
from adjoin.pictures.markup import Picture
from adjoin.running.loading import load_source
from adjoin.running.source import globals_of, listing
from adjoin.running.syntax import same_code

Answer = Callable[..., Any]
Inputs = Iterable[Arguments] | Callable[[], Iterable[Arguments]]
Edits = Mapping[str, str]
Version = Answer | Edits | str  # A function, edits to the model answer, or source.
Verdict = Complaint | Finding | str | None
Family = Literal["lines", "bitboard", "moves", "text", "player", "search", "formula"]

MAX_MODEL_STEPS = 20_000_000  # A model answer that takes more is assumed to be endless.
STEPS_FACTOR = 5  # An answer may take this many times the steps of a teacher's model answer.


class Mistake:
    """A known mistake: its short name, the message for the student, and code that makes it.

    Each of `versions` is a faulty function, or edits `{old text: new text}` that turn the model
    answer into one. An answer gets this name if it does just what one of them does, on every input.
    A mistake with too many forms to list, such as an unsorted result, can give `fits` as well: a
    function of the student's `Call` and the model answer's, which must be true on every input.

    `message` must be true of any answer that behaves in this way. `cause` continues it with what
    is wrong in the code. That is shown only if the answer's code has one of these exact faults.
    """

    def __init__(
        self,
        name: str,
        message: str,
        *versions: Version,
        fits: Callable[[Call, Call], bool] | None = None,
        cause: str = "",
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
        self.cause = cause

    @property
    def full_message(self) -> str:
        """The message, followed by the cause."""
        return f"{self.message} {self.cause}".strip()


@dataclass(eq=False, repr=False)
class Exercise:
    """An exercise. Creating one registers it for `check`, `hint`, `solution` and the grader.

    reference: the model answer. The exercise takes its name.
    lesson: the name of the notebook that sets it, without ".ipynb". The kit's own exercises
        take it from the syllabus.
    family: the kind of task. A wrong answer for "lines" is tried on each line alone, and one for
        "search" on later boards. "search" and "player" may not use the kit's levels or solver.
    inputs: tuples of arguments, simplest first, or a function that yields them.
    hidden_inputs: further inputs, which the students' edition leaves out.
    hints: in order, from a small clue to nearly the answer.
    why: why the model answer works.
    mistakes: the `Mistake`s to recognise.
    helpers: functions that belong to the model answer but are not exercises themselves.
    changes_argument, prints: the task is to change an argument, or to print, as the model answer
        does. Otherwise an answer may change only those arguments that the model answer changes.
    judge: where several answers are right, a function from a `Call` to a complaint, or to None.
        If it returns a `Finding`, the call is right and the student is told that as well.
    requirements: in place of inputs, `{title: function from the answer to a complaint or None}`.
    needs: `{title: earlier titles}`. A requirement waits until those that it needs are met.
    valid: a function that says whether arguments are valid. Shrinking tries only valid ones.
    shrink: yields smaller tuples of arguments. By default a list of lists is cropped.
    picture: draws the arguments. By default the first board among them is drawn.
    starter: for a bug hunt, the faulty version that the notebook supplies.
    steps: how many lines one call may run. Fewer than the usual 150,000 is a strict limit.
        Otherwise a call that runs out of them is run again with a time limit instead. The default
        rises to five times the steps of the model answer, if that is more.

    private: the reference only replays recorded results, so there is no model answer to show.
    may_change: the positions of the arguments that the recorded model answer changed.

    `requirements`, `needs`, `shrink`, `picture`, `private` and `may_change` are for the kit's own
    use, and may change between releases.
    """

    reference: Answer
    _: KW_ONLY
    lesson: str = "extra"
    family: Family | None = None
    inputs: Inputs = ((),)
    hidden_inputs: Inputs = ()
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
    steps: int = USUAL_STEPS
    private: bool = False
    may_change: Sequence[int] = ()

    def __post_init__(self) -> None:
        if not callable(self.reference) or not self.name.isidentifier():
            raise TypeError(
                f"An exercise starts with its model answer, made with def, not {self.reference!r}."
            )
        if self.family not in (None, *get_args(Family)):
            families = ", ".join(map(repr, get_args(Family)))
            raise ValueError(f"There is no family {self.family!r}. Choose from {families}.")
        if isinstance(self.hints, str):
            self.hints = [self.hints]
        module = declare("exercise", self.name, self)
        for lesson in SYLLABUS:
            if module == f"{LESSONS_PACKAGE}.{lesson.folder}.exercises":
                self.lesson = lesson.notebook

    def __repr__(self) -> str:
        return f"<Exercise {self.name} of {self.lesson}>"

    @property
    def name(self) -> str:
        return getattr(self.reference, "__name__", "")

    @cached_property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.reference).parameters)

    @cached_property
    def visible_inputs(self) -> list[Arguments]:
        """The inputs that students can see, each a tuple of arguments."""
        return self._load_inputs(self.inputs, at_least=1)

    @cached_property
    def all_inputs(self) -> list[Arguments]:
        """All the inputs: the visible ones, and then the hidden ones."""
        return self.visible_inputs + self._load_inputs(self.hidden_inputs, at_least=0)

    def _load_inputs(self, inputs: Inputs, at_least: int) -> list[Arguments]:
        loaded = list(inputs() if callable(inputs) else inputs)
        if len(loaded) < at_least or not all(isinstance(each, tuple) for each in loaded):
            raise ValueError(
                f"The inputs of {self.name} must be one or more tuples of arguments. "
                "A single argument is written with a comma: (board,)."
            )
        return loaded

    @cached_property
    def _measured_calls(self) -> list[Call]:
        """The calls of a teacher's model answer on each input, up to the first that is stopped."""
        calls: list[Call] = []
        if not (self.requirements or str(self.reference.__module__).startswith(LESSONS_PACKAGE)):
            for seed, arguments in enumerate(self.all_inputs):
                calls.append(call(self.reference, arguments, MAX_MODEL_STEPS, seed=seed))
                if calls[-1].stopped:
                    break
        return calls

    @cached_property
    def step_limit(self) -> int:
        """How many lines one call of an answer may run."""
        if self.steps != USUAL_STEPS:
            return self.steps
        ended = (each.steps for each in self._measured_calls if not each.stopped)
        return max(USUAL_STEPS, STEPS_FACTOR * max(ended, default=0))

    @cached_property
    def changeable_positions(self) -> list[int]:
        """The positions of the arguments that an answer may change, as the model answer does."""
        changed = (position for each in self._measured_calls for position in each.changed_positions)
        return sorted({*self.may_change, *changed})

    def forbids_change_in(self, actual: Call) -> bool:
        """Return whether a call changed an argument that it must not change."""
        if not actual.changed or self.changes_argument:
            return False
        return not (
            self.changeable_positions
            and set(actual.changed_positions) <= set(self.changeable_positions)
        )

    @cached_property
    def source(self) -> str:
        """The model answer as a student would type it, after its helpers."""
        return "\n\n\n".join(_source_of(part) for part in (*self.helpers, self.reference))

    def source_of(self, version: Version) -> str:
        """Return the source of a version, with its last definition renamed after the exercise."""
        if isinstance(version, Mapping):
            return edited(self.source, version)
        source = version if isinstance(version, str) else _source_of(version)
        name = getattr(ast.parse(source).body[-1], "name", self.name)
        return re.sub(rf"\b{name}\b", self.name, source)

    def build(self, version: Version) -> Answer:
        """Turn a version of the answer into a function, which sees the model answer's globals."""
        if callable(version):
            return version
        source = self.source_of(version)
        filename = f"{self.name}, version {hash(source):x}"
        names = dict(globals_of(self.reference) or vars(sys.modules[self.reference.__module__]))
        load_source(source, filename, names)
        answer: Answer = names[self.name]
        return answer

    @cached_property
    def faulty_versions(self) -> list[tuple[Mistake, Answer]]:
        """Each version of each mistake, as a function."""
        return [(each, self.build(version)) for each in self.mistakes for version in each.versions]

    def is_stub(self, definition: str | ast.stmt) -> bool:
        """Return whether a `def` or `class` is still as the notebook gave it, or has blanks."""
        node = ast.parse(definition).body[-1] if isinstance(definition, str) else definition
        return stubs.is_unwritten(node) or self.is_starter(node)

    def is_starter(self, node: ast.stmt) -> bool:
        """Return whether a definition is a bug hunt's faulty code, ignoring comments and layout."""
        if self.starter is None:
            return False
        return same_code(node, ast.parse(self.source_of(self.starter)).body[-1])


def edited(original: Answer | str, edits: Edits) -> str:
    """Return a function's source with each old text replaced, everywhere, by the new text."""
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
