"""The record that a compiled search carries with it: the layout, the table and its counters."""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np

from adjoin.computer.fast.gravity.layout import WORD_BITS, Layout
from adjoin.computer.fast.runtime import Integers

Context: TypeAlias = Any

DIRECTIONS = 4
MOST_COLUMNS = WORD_BITS // 2
BUSY_SLOTS = 4096
# Odd, so that multiplying by it scrambles keys without ever making two of them equal.
SCRAMBLER = 0x9E3779B97F4A7C15

_NUMBERS = (
    *("rows", "columns", "connect", "bottom", "cells", "forbidden", "follower_cells"),
    "mirror_from",  # With this many empty cells or more, mirror images share a table entry.
    *("table", "bucket_bits", "scrambler"),  # The table's address, its size, its hash function.
    "busy",  # The address of the positions that threads are working on; 0 for a lone thread.
    "flag",  # The address of the stop flag.
    *("nodes", "node_limit"),
)
CONTEXT = np.dtype(
    [(name, np.int64) for name in _NUMBERS]
    + [("steps", np.int64, (DIRECTIONS, 8)), ("centre_first", np.int64, MOST_COLUMNS)],
    align=True,
)


def new_context(layout: Layout, table: Integers) -> Context:
    """A context for one thread. It holds only addresses, so the caller must keep the arrays."""
    context = np.zeros(1, CONTEXT)[0]
    for name in ("rows", "columns", "connect", "bottom", "cells", "forbidden", "follower_cells"):
        context[name] = getattr(layout, name)
    # Looking twice in one direction does no harm, and a fixed count makes the loops faster.
    context["steps"] = [[step] for step in (layout.steps * DIRECTIONS)[:DIRECTIONS]]
    order = sorted(range(layout.columns), key=lambda column: abs(2 * column + 1 - layout.columns))
    context["centre_first"][: layout.columns] = [layout.column(column) for column in order]
    symmetric = layout.mirrored(layout.cells) == layout.cells
    context["mirror_from"] = layout.cells.bit_count() * 3 // 5 if symmetric else WORD_BITS
    unused_bits = WORD_BITS - layout.height * layout.columns
    context["scrambler"] = np.uint64((SCRAMBLER << unused_bits) % 2**WORD_BITS).astype(np.int64)
    context["table"] = table.ctypes.data
    context["bucket_bits"] = (len(table) // 2).bit_length() - 1
    return context
