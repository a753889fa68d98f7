"""Runs the compiled bitboard search: looks after its table, its threads and its limits."""

from __future__ import annotations

from functools import partial

import numpy as np

from adjoin.board import Board
from adjoin.computer.fast.gravity import search, table
from adjoin.computer.fast.gravity.context import BUSY_SLOTS, Context, bucket_bits, new_context
from adjoin.computer.fast.gravity.layout import Layout, position_of
from adjoin.computer.fast.runtime import Integers, Limits, race

BUCKET_BYTES = 16
NEAR_TABLE_BYTES, FIRST_TABLE_BYTES = 2**19, 2**17
GROWTH = 4
NODES_PER_ENTRY = 4  # Only about one node in five goes to the far table.
UNLIMITED = 2**62
# So few nodes take a few milliseconds, and are not worth starting a thread for.
BRIEF_NODES = 30_000


class BitboardProver:
    """A `Prover` for the boards that fit in bitboards.

    Its table starts small enough for the processor's cache, and grows when a search fills it.
    """

    def __init__(self, threads: int, megabytes: int) -> None:
        self._threads = threads
        self._largest = 2**19 << int(megabytes).bit_length()  # Rounded down to a power of two.
        self._layout: Layout | None = None
        self._table = np.zeros(0, np.int64)
        self._room = 0  # The nodes that may be searched before the table grows.
        self._lowered_flag = np.zeros(1, np.int64)

    def bound(
        self, board: Board, target: int, limits: Limits, effort: int | None
    ) -> tuple[int | None, int]:
        """See `Prover`."""
        layout, mine, theirs = position_of(board)
        self._use(layout)
        question = mine, theirs, target
        effort = UNLIMITED if effort is None else min(effort, UNLIMITED)
        self._grow_if_full()
        bound, nodes = _ask(self._context, question, min(effort, BRIEF_NODES), self._lowered_flag)
        self._room -= nodes
        # Starting again costs little, since the table remembers what has been done.
        while bound is None and nodes < effort and not limits.reached():
            self._grow_if_full()
            bound, more = self._ask_threads(question, min(effort - nodes, self._room), limits)
            nodes += more
            self._room -= more
        return bound, nodes

    def _ask_threads(
        self, question: tuple[int, int, int], effort: int, limits: Limits
    ) -> tuple[int | None, int]:
        threads = min(self._threads, effort)
        busy = np.zeros(BUSY_SLOTS, np.int64)
        contexts = [self._context.copy() for _ in range(threads)]
        for context in contexts:
            context["busy"] = busy.ctypes.data if threads > 1 else 0
        searches = [partial(_ask, context, question, effort // threads) for context in contexts]
        bounds, nodes = zip(*race(searches, limits), strict=True)
        return next((bound for bound in bounds if bound is not None), None), sum(nodes)

    def _use(self, layout: Layout) -> None:
        """Start a new table if the old one is about another kind of board."""
        if layout != self._layout:
            # The bucket must stand for enough bits of the code that the rest fits in an entry.
            needed = BUCKET_BYTES << max(0, table.DATA_BITS - layout.spare_bits)
            self._near = _zeros(max(NEAR_TABLE_BYTES, needed))
            self._set_table(layout, _zeros(max(FIRST_TABLE_BYTES, needed)))

    def _grow_if_full(self) -> None:
        if self._room <= 0 and self._layout is not None:
            larger = _zeros(min(self._table.nbytes * GROWTH, self._largest))
            table.copy_entries(
                self._table.ctypes.data,
                bucket_bits(self._table),
                larger.ctypes.data,
                bucket_bits(larger),
            )
            self._set_table(self._layout, larger)

    def _set_table(self, layout: Layout, entries: Integers) -> None:
        self._layout, self._table, self._context = (
            layout,
            entries,
            new_context(layout, self._near, entries),
        )
        self._room = NODES_PER_ENTRY * len(entries) if entries.nbytes < self._largest else UNLIMITED


def _zeros(size: int) -> Integers:
    """An empty table of `size` bytes. On Linux, numpy asks for huge pages, which are faster."""
    return np.zeros(size // 8, np.int64)


def _ask(
    context: Context, question: tuple[int, int, int], effort: int, flag: Integers
) -> tuple[int | None, int]:
    context["flag"], context["nodes"], context["node_limit"] = flag.ctypes.data, 0, effort
    bound = search.bound(context, *question)
    return None if bound == search.STOPPED else bound, int(context["nodes"])
