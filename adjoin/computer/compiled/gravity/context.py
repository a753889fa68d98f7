"""The context: one numpy record with the masks, tables and limits that a search thread uses."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np

from adjoin.computer.compiled.gravity.layout import WORD_BITS, Layout
from adjoin.computer.compiled.gravity.simd import LANES
from adjoin.computer.compiled.runtime import Integers

Context: TypeAlias = Any

DIRECTIONS = 4
GROUPS = WORD_BITS // 2 // LANES  # Enough groups of columns for a board of one row.
BUSY_SLOTS = 4096
# Odd, so that multiplying by it never gives two different keys the same hash.
HASH_MULTIPLIER = 0x9E3779B97F4A7C15

_FROM_LAYOUT = ("rows", "columns", "connect", "bottom", "cells", "forbidden", "claimeven_cells")
CONTEXT = np.dtype(
    [
        ("steps", np.int64, (DIRECTIONS, LANES)),  # Each direction's step, in every lane.
        ("centre_first", np.int64, GROUPS * LANES),  # The cells of each column.
        ("later_groups", np.int64, GROUPS),  # The cells of all the later groups of columns.
        *[(name, np.int64) for name in _FROM_LAYOUT],
        ("symmetric", np.int64),  # Whether the forbidden cells look the same in a mirror.
        ("hash_multiplier", np.int64),
        ("tables", np.int64, 2),  # The addresses of the small table and the large table.
        ("bucket_bits", np.int64, 2),
        ("busy", np.int64),  # The address of the hashes being searched; 0 with only one thread.
        ("flag", np.int64),  # The address of the stop flag.
        ("nodes", np.int64),
        ("node_limit", np.int64),
    ],
    align=True,
)


def bucket_bits(table: Integers) -> int:
    """Return the number of bits in a bucket index of this transposition table."""
    return (len(table) // 2).bit_length() - 1


def new_context(layout: Layout, small: Integers, large: Integers) -> Context:
    """Make the context for one thread, with its small and large transposition tables.

    The context holds only the tables' addresses, so the caller must keep the arrays alive.
    """
    context = _context_without_tables(layout).copy()
    context["tables"] = small.ctypes.data, large.ctypes.data
    context["bucket_bits"] = bucket_bits(small), bucket_bits(large)
    return context


@lru_cache(maxsize=16)
def _context_without_tables(layout: Layout) -> Context:
    context = np.zeros(1, CONTEXT)[0]
    for name in _FROM_LAYOUT:
        context[name] = getattr(layout, name)
    # Checking a direction twice does no harm, and a fixed count makes the loops faster.
    context["steps"] = [[step] for step in (layout.steps * DIRECTIONS)[:DIRECTIONS]]
    order = sorted(range(layout.columns), key=lambda column: abs(2 * column + 1 - layout.columns))
    columns = [layout.column(column) for column in order]
    context["centre_first"][: layout.columns] = columns
    context["later_groups"] = [sum(columns[LANES * (group + 1) :]) for group in range(GROUPS)]
    context["symmetric"] = layout.mirrored(layout.cells) == layout.cells
    # Shifted so that the hash's highest bits, which choose the bucket, are always in use.
    multiplier = (HASH_MULTIPLIER << layout.spare_bits) % 2**64
    context["hash_multiplier"] = np.uint64(multiplier).astype(np.int64)
    return context
