"""The limit that ends a search: a number of seconds, a number of nodes, or a stop event."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from adjoin.running.guard import StopSignal, is_caller_stopped

UNLIMITED_NODES = (
    2**62
)  # More nodes than any search can visit, in a number that compiled code can hold.


class LimitReached(Exception):
    """Raised by `Limit.spend`, to leave a recursive search from any depth."""


class Limit:
    """A budget for a search: `seconds` from now, and `nodes` (or playouts). None means no limit.

    Setting the event `stop` also ends the search.

    >>> limit = Limit(nodes=10)
    >>> limit.part(0.5).count(4)
    >>> limit.nodes_left, limit.reached()
    (6, False)
    """

    def __init__(
        self,
        seconds: float | None = None,
        nodes: int | None = None,
        stop: StopSignal | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.nodes = nodes
        self.stop = stop
        self.used = 0
        self._clock = clock
        self._deadline = math.inf if seconds is None else clock() + seconds
        self._parent: Limit | None = None

    @property
    def seconds_left(self) -> float:
        return max(0.0, self._deadline - self._clock())

    @property
    def nodes_left(self) -> int:
        return (
            UNLIMITED_NODES if self.nodes is None else min(self.nodes - self.used, UNLIMITED_NODES)
        )

    def reached(self) -> bool:
        """Return whether the search must end. Every search and every wait calls this often."""
        if is_caller_stopped() or (self.stop is not None and self.stop.is_set()):
            return True
        return self.nodes_left <= 0 or self._clock() >= self._deadline

    is_set = reached  # This lets a limit be the `stop` of another limit.

    def count(self, nodes: int) -> None:
        """Record that `nodes` more nodes were searched."""
        self.used += nodes
        if self._parent is not None:
            self._parent.count(nodes)

    def spend(self) -> None:
        """Count one more node, or raise `LimitReached` if the limit is reached."""
        if self.reached():
            raise LimitReached
        self.count(1)

    def part(self, share: float = 1, most_nodes: int | None = None) -> Limit:
        """Return a limit with `share` of the time and nodes left, and at most `most_nodes` nodes.

        Nodes counted on the new limit also count on this limit.
        """
        nodes = most_nodes
        if self.nodes is not None:
            nodes = min(max(1, int(self.nodes_left * share)), most_nodes or UNLIMITED_NODES)
        part = Limit(self.seconds_left * share, nodes, self.stop, self._clock)
        part._parent = self
        return part

    def lift(self) -> None:
        """Remove the limits on time and nodes, so that only `stop` can end the search."""
        self._deadline, self.nodes = math.inf, None

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Do not count the time that is spent inside this `with` block."""
        start = self._clock()
        yield
        self._deadline += self._clock() - start
