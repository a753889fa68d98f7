"""How much thinking a search may still do."""

import math
import time
from collections.abc import Callable
from typing import Protocol


class Stop(Protocol):
    """Anything that can say "stop now", such as a `threading.Event`."""

    def is_set(self) -> bool: ...


class BudgetSpent(Exception):
    """Raised inside a search, to leave it from any depth at once."""


class Budget:
    """An allowance of `seconds`, or of `effort` (nodes or playouts) in their place.

    >>> budget = Budget(seconds=1.0, effort=2)
    >>> budget.spend(), budget.spend(), budget.is_spent
    (None, None, True)
    """

    def __init__(
        self,
        seconds: float = math.inf,
        effort: int | None = None,
        stop: Stop | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.effort = effort
        self.stop = stop
        self.used = 0
        self._clock = clock
        self._deadline = clock() + seconds if effort is None else math.inf

    @property
    def seconds_left(self) -> float:
        """The time that remains: infinite when effort is counted instead."""
        return max(0.0, self._deadline - self._clock())

    @property
    def is_spent(self) -> bool:
        """Whether the search has to end."""
        if self.stop is not None and self.stop.is_set():
            return True
        if self.effort is not None:
            return self.used >= self.effort
        return self._clock() >= self._deadline

    def spend(self) -> None:
        """Pay for one node or playout, or raise `BudgetSpent`."""
        if self.is_spent:
            raise BudgetSpent
        self.used += 1
