"""Recording the steps of a run, so that a stepper can show them."""

import linecache
from collections.abc import Callable
from dataclasses import dataclass, replace
from types import CodeType, FrameType
from typing import Any

from adjoin.running.guard import RunLimits, Watcher
from adjoin.running.runner import run

MAX_STEPS = 20_000


@dataclass(frozen=True)
class Step:
    """One moment of a run: a "call", a "line" that is about to run, or a "return"."""

    event: str
    code: CodeType
    line: int
    depth: int
    variables: dict[str, Any]
    value: Any = None

    def copied(self, keep: Callable[[Any], Any]) -> "Step":
        """Return this step with `keep` applied to each variable and to the returned value."""
        variables = {name: keep(held) for name, held in self.variables.items()}
        return replace(self, variables=variables, value=keep(self.value))

    @property
    def function(self) -> str:
        return self.code.co_name

    @property
    def text(self) -> str:
        """The line's source, or "" where there is none."""
        return linecache.getline(self.code.co_filename, self.line).strip()


def snapshot(value: Any, levels: int = 4) -> Any:
    """Copy nested lists, tuples, dicts and sets, `levels` deep, so later changes do not show."""
    if levels and type(value) in (list, tuple, set):
        is_flat = set(map(type, value)).isdisjoint((list, tuple, set, dict))
        return type(value)(value if is_flat else (snapshot(item, levels - 1) for item in value))
    if levels and type(value) is dict:
        return {key: snapshot(item, levels - 1) for key, item in value.items()}
    return value


def step_watcher(on_step: Callable[[Step], object]) -> Watcher:
    """Return a watcher for `run` that calls `on_step` with each `Step`. It copies no values."""
    depth = -1

    def watch(frame: FrameType, event: str, value: Any) -> None:
        nonlocal depth
        depth += event == "call"
        if event in ("call", "line", "return"):
            variables = {name: held for name, held in frame.f_locals.items() if name.isidentifier()}
            on_step(Step(event, frame.f_code, frame.f_lineno, depth, variables, value))
        depth -= event == "return"

    return watch


def record(function: Callable[..., Any], *arguments: Any) -> list[Step]:
    """Call the function, and return every step of its own code, up to its end or an error.

    >>> def double(number):
    ...     twice = 2 * number
    ...     return twice
    >>> [(step.event, step.variables) for step in record(double, 4)[1:3]]
    [('line', {'number': 4}), ('line', {'number': 4, 'twice': 8})]
    """
    steps: list[Step] = []
    watch = step_watcher(lambda step: steps.append(step.copied(snapshot)))
    run(function, arguments, RunLimits(MAX_STEPS), watch=watch)
    return steps
