"""The fastest exact search: two players, gravity, and a board that fits in 64 bits.

Read `layout`, `patterns` and `search`, in that order. This module manages the search's tables and
threads. Importing it compiles the search.
"""

from __future__ import annotations

from functools import partial

import numpy as np

from adjoin.board import Board
from adjoin.computer.compiled.gravity import search, table
from adjoin.computer.compiled.gravity.context import BUSY_SLOTS, bucket_bits, new_context
from adjoin.computer.compiled.gravity.layout import Layout, bitboards_of
from adjoin.computer.compiled.runtime import Integers, race
from adjoin.computer.limit import UNLIMITED_NODES, Limit

BUCKET_BYTES = 16
SMALL_TABLE_BYTES, FIRST_LARGE_TABLE_BYTES = 2**19, 2**17
GROWTH = 4
NODES_PER_ENTRY = 4  # Most nodes go to the small table.
# This many nodes take a few milliseconds, so they are searched without starting a thread.
INLINE_NODES = 30_000

Query = tuple[int, int, int]  # The mover's pieces, the other side's, and the target.
Result = tuple[int | None, int]  # A bound, or None if the search was stopped, and the nodes.


def _new_table(layout: Layout, size: int) -> Integers:
    """Make an empty table of at least `size` bytes. On Linux, numpy asks for fast, huge pages."""
    # The bucket index must use enough bits of the hash that the other bits fit in an entry.
    needed = BUCKET_BYTES << max(0, table.DATA_BITS - layout.spare_bits)
    return np.zeros(max(size, needed) // 8, np.int64)


class ThreadState:
    """One thread's context and the arrays that it points to. Threads share `large` and `busy`."""

    def __init__(
        self, layout: Layout, small: Integers, large: Integers, busy: Integers | None
    ) -> None:
        self.layout, self.small, self.large, self.busy = layout, small, large, busy
        self._context = new_context(layout, small, large)
        self._context["busy"] = 0 if busy is None else busy.ctypes.data

    def run(self, query: Query, max_nodes: int, flag: Integers) -> Result:
        """Search until a bound is found, `max_nodes` are used, or the stop flag is set."""
        context = self._context
        context["flag"], context["nodes"], context["node_limit"] = flag.ctypes.data, 0, max_nodes
        bound = search.bound(context, *query)
        return None if bound == search.STOPPED else bound, int(context["nodes"])


class BitboardProver:
    """The exact search for the boards that fit in 64-bit bitboards.

    Its large table starts small enough for the processor's cache, and grows as searches fill it.
    """

    def __init__(self, threads: int, megabytes: int) -> None:
        self._threads = threads
        self._max_bytes = 2**19 << int(megabytes).bit_length()  # Rounded down to a power of two.
        self._workers: list[ThreadState] = []
        self._nodes_until_full = 0
        self._unset_flag = np.zeros(1, np.int64)

    def bound(self, board: Board, target: int, limit: Limit) -> int | None:
        """Return a bound on the score of an unfinished board, or None at the limit.

        The result is a lower bound if it is at least `target`, and otherwise an upper bound.
        """
        layout, mine, theirs = bitboards_of(board)
        if not self._workers or self._workers[0].layout != layout:
            small_tables = [_new_table(layout, SMALL_TABLE_BYTES) for _ in range(self._threads)]
            self._make_workers(layout, small_tables, _new_table(layout, FIRST_LARGE_TABLE_BYTES))
        query = mine, theirs, target
        self._grow_if_full()
        inline_nodes = INLINE_NODES if self._threads == 1 else INLINE_NODES // 10
        max_nodes = min(limit.nodes_left, inline_nodes)
        bound, nodes = self._workers[0].run(query, max_nodes, self._unset_flag)
        while True:
            limit.count(nodes)
            self._nodes_until_full -= nodes
            if bound is not None or limit.reached():
                return bound
            # Starting again costs little, since the table remembers what has been done.
            self._grow_if_full()
            bound, nodes = self._run_all_workers(query, limit)

    def _run_all_workers(self, query: Query, limit: Limit) -> Result:
        max_nodes = min(limit.nodes_left, self._nodes_until_full)
        workers = self._workers[:max_nodes]
        searches = [partial(worker.run, query, max_nodes // len(workers)) for worker in workers]
        bounds, nodes = zip(*race(searches, limit), strict=True)
        return next((bound for bound in bounds if bound is not None), None), sum(nodes)

    def _grow_if_full(self) -> None:
        if self._nodes_until_full <= 0:
            layout, old = self._workers[0].layout, self._workers[0].large
            new = _new_table(layout, min(old.nbytes * GROWTH, self._max_bytes))
            table.copy_entries(old.ctypes.data, bucket_bits(old), new.ctypes.data, bucket_bits(new))
            self._make_workers(layout, [worker.small for worker in self._workers], new)

    def _make_workers(self, layout: Layout, small_tables: list[Integers], large: Integers) -> None:
        busy = np.zeros(BUSY_SLOTS, np.int64) if len(small_tables) > 1 else None
        self._workers = [ThreadState(layout, small, large, busy) for small in small_tables]
        can_grow = large.nbytes < self._max_bytes
        self._nodes_until_full = NODES_PER_ENTRY * len(large) if can_grow else UNLIMITED_NODES
