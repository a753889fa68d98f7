"""When a search has to end: after some seconds, after some nodes, or on an event."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from adjoin.running.guard import Stop, is_caller_stopped

ENDLESS = 2**62  # More nodes than any search can visit, in a number that compiled code can hold.


class LimitReached(Exception):
    """Raised inside a search, to leave it from any depth at once."""


class Limit:
    """An allowance of `seconds` from now and of `nodes` (or playouts). None means any number.

    >>> limit = Limit(nodes=10)
    >>> limit.part(0.5).count(4)
    >>> limit.nodes_left, limit.reached()
    (6, False)
    """

    def __init__(
        self,
        seconds: float | None = None,
        nodes: int | None = None,
        stop: Stop | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.nodes = nodes
        self.stop = stop
        self.used = 0
        self._clock = clock
        self._deadline = math.inf if seconds is None else clock() + seconds
        self._whole: Limit | None = None

    @property
    def seconds_left(self) -> float:
        return max(0.0, self._deadline - self._clock())

    @property
    def nodes_left(self) -> int:
        return ENDLESS if self.nodes is None else min(self.nodes - self.used, ENDLESS)

    def reached(self) -> bool:
        """Whether it is time to end. Every search and every wait keeps asking this."""
        if is_caller_stopped() or (self.stop is not None and self.stop.is_set()):
            return True
        return self.nodes_left <= 0 or self._clock() >= self._deadline

    is_set = reached  # So one limit can be the `stop` of another.

    def count(self, nodes: int) -> None:
        """Note that so many nodes were searched."""
        self.used += nodes
        if self._whole is not None:
            self._whole.count(nodes)

    def spend(self) -> None:
        """Pay for one more node, or raise `LimitReached`."""
        if self.reached():
            raise LimitReached
        self.count(1)

    def part(self, share: float = 1, most_nodes: int | None = None) -> Limit:
        """A limit of that share of what is left. Its nodes count here too."""
        nodes = most_nodes
        if self.nodes is not None:
            nodes = min(max(1, int(self.nodes_left * share)), most_nodes or ENDLESS)
        part = Limit(self.seconds_left * share, nodes, self.stop, self._clock)
        part._whole = self
        return part

    def lift(self) -> None:
        """Leave only the stop to end the search."""
        self._deadline, self.nodes = math.inf, None

    @contextmanager
    def paused(self) -> Iterator[None]:
        """The time spent inside does not count."""
        start = self._clock()
        yield
        self._deadline += self._clock() - start
