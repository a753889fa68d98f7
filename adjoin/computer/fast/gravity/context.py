"""The record that a compiled search carries with it: the layout, the tables and its counters."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np

from adjoin.computer.fast.gravity.lanes import WIDTH
from adjoin.computer.fast.gravity.layout import WORD_BITS, Layout
from adjoin.computer.fast.runtime import Integers

Context: TypeAlias = Any

DIRECTIONS = 4
GROUPS = WORD_BITS // 2 // WIDTH  # Enough groups of columns for a board of one row.
BUSY_SLOTS = 4096
# Odd, so that multiplying by it scrambles keys without ever making two of them equal.
SCRAMBLER = 0x9E3779B97F4A7C15

_FROM_LAYOUT = ("rows", "columns", "connect", "bottom", "cells", "forbidden", "follower_cells")
CONTEXT = np.dtype(
    [
        ("steps", np.int64, (DIRECTIONS, WIDTH)),  # Each direction's step, in every lane.
        ("centre_first", np.int64, GROUPS * WIDTH),  # The cells of each column.
        ("beyond_group", np.int64, GROUPS),  # The cells of all the later groups of columns.
        *[(name, np.int64) for name in _FROM_LAYOUT],
        ("symmetric", np.int64),  # Whether the forbidden cells look the same in a mirror.
        ("scrambler", np.int64),
        ("tables", np.int64, 2),  # The addresses of the near table and the far one.
        ("bucket_bits", np.int64, 2),
        ("busy", np.int64),  # The address of the codes that threads are at; 0 for a lone thread.
        ("flag", np.int64),  # The address of the stop flag.
        ("nodes", np.int64),
        ("node_limit", np.int64),
    ],
    align=True,
)


def bucket_bits(table: Integers) -> int:
    """How many bits it takes to number the buckets of a table."""
    return (len(table) // 2).bit_length() - 1


def new_context(layout: Layout, near: Integers, far: Integers) -> Context:
    """A context for one thread. It holds only addresses, so the caller must keep the tables."""
    context = _without_tables(layout).copy()
    context["tables"] = near.ctypes.data, far.ctypes.data
    context["bucket_bits"] = bucket_bits(near), bucket_bits(far)
    return context


@lru_cache(maxsize=16)
def _without_tables(layout: Layout) -> Context:
    context = np.zeros(1, CONTEXT)[0]
    for name in _FROM_LAYOUT:
        context[name] = getattr(layout, name)
    # Looking twice in one direction does no harm, and a fixed count makes the loops faster.
    context["steps"] = [[step] for step in (layout.steps * DIRECTIONS)[:DIRECTIONS]]
    order = sorted(range(layout.columns), key=lambda column: abs(2 * column + 1 - layout.columns))
    columns = [layout.column(column) for column in order]
    context["centre_first"][: layout.columns] = columns
    context["beyond_group"] = [sum(columns[WIDTH * (group + 1) :]) for group in range(GROUPS)]
    context["symmetric"] = layout.mirrored(layout.cells) == layout.cells
    # Shifted so that the code's highest bits, which choose the bucket, are always in use.
    context["scrambler"] = np.uint64((SCRAMBLER << layout.spare_bits) % 2**64).astype(np.int64)
    return context
