"""The transposition table: the bounds proved so far on the scores of positions.

A position's hash is its key times an odd number, so no two keys have the same hash. The top bits of
the hash choose a bucket, and the entry holds all the other bits, so two positions are never
confused. An entry is one integer, which threads can share without locks:

    | rest of the hash | work: 5 bits | 64 + lower bound: 7 bits | 64 - upper bound: 7 bits |

A bucket has two entries: the result that took the most work, and the most recent other result.

There are two tables. Most positions are near the end of the search and cheap to solve again, so
they go to a *small* table that stays in the processor's cache. The others go to a *large* table.
"""

from __future__ import annotations

from typing import TypeAlias

from adjoin.computer.compiled.gravity.context import Context
from adjoin.computer.compiled.gravity.patterns import next_bits
from adjoin.computer.compiled.gravity.simd import (
    LANES,
    Pointer,
    Vector,
    bit_length,
    broadcast,
    gather,
    lane,
    pointer,
    prefetch,
    where,
)
from adjoin.computer.compiled.runtime import inlined, jit

BOUND_BITS, WORK_BITS = 7, 5
WORK_SHIFT = 2 * BOUND_BITS
DATA_BITS = WORK_SHIFT + WORK_BITS
BOUND_MASK, WORK_MASK = (1 << BOUND_BITS) - 1, (1 << WORK_BITS) - 1
UNBOUNDED = 64
LARGE_TABLE_DEPTH = 12

# The entries, and how many bits of a hash choose the bucket.
Table: TypeAlias = tuple[Pointer, int]


@inlined
def hash_of(mover: Vector, filled: Vector, depth: int, context: Context) -> Vector:
    """Return a position's hash. The key is the mover's pieces plus a bit on top of each column."""
    key = mover | next_bits(filled, context)
    if depth >= LARGE_TABLE_DEPTH and context.symmetric:  # Then mirror images can share an entry.
        height = context.rows + 1
        mirrored = broadcast(0)
        for column in range(context.columns):
            mirrored = mirrored << height | (key >> column * height) & ((2 << context.rows) - 1)
        key = where(mirrored < key, mirrored, key)
    return key * context.hash_multiplier


@inlined
def table_for(depth: int, context: Context) -> Table:
    """Return the small or the large table, for a position with `depth` moves left to search."""
    which = 1 if depth >= LARGE_TABLE_DEPTH else 0
    return pointer(context.tables[which]), context.bucket_bits[which]


@inlined
def _bucket_of(hashed: Vector, bits: int) -> Vector:
    """Return the index of the first entry in the bucket for this hash."""
    return (hashed >> (64 - bits) & ((1 << bits) - 1)) << 1


@inlined
def prefetch_buckets(hashes: Vector, table: Table) -> None:
    """Start loading the buckets for these hashes, so that a later lookup need not wait."""
    entries, bits = table
    buckets = _bucket_of(hashes, bits)
    for number in range(LANES):
        prefetch(entries, lane(buckets, number))


@inlined
def entries_of(hashes: Vector, table: Table) -> Vector:
    """Look up a vector of hashes. A missing entry is 0, which sets no bounds."""
    entries, bits = table
    buckets, rest = _bucket_of(hashes, bits), hashes << bits
    costly, recent = gather(entries, buckets), gather(entries, buckets + 1)
    recent = where((recent ^ rest) >> DATA_BITS, 0, recent)
    return where((costly ^ rest) >> DATA_BITS, recent, costly)


@inlined
def entry_of(hashed: int, table: Table) -> int:
    """Look up one hash. A missing entry is 0, which sets no bounds."""
    entries, bits = table
    bucket, rest = _bucket_of(hashed, bits), hashed << bits
    costly: int = entries[bucket]
    recent: int = entries[bucket + 1]
    recent = 0 if (recent ^ rest) >> DATA_BITS else recent
    return recent if (costly ^ rest) >> DATA_BITS else costly


@inlined
def lower_bound(entry: Vector) -> Vector:
    """Return the lower bound on the score that a table entry holds."""
    return (entry >> BOUND_BITS & BOUND_MASK) - UNBOUNDED


@inlined
def upper_bound(entry: Vector) -> Vector:
    """Return the upper bound on the score that a table entry holds."""
    return UNBOUNDED - (entry & BOUND_MASK)


@inlined
def store(hashed: int, lower: int, upper: int, nodes: int, table: Table) -> None:
    """Store the bounds for a hash. `nodes` is the work that it took to prove them."""
    entries, bits = table
    bucket, rest = _bucket_of(hashed, bits), hashed << bits
    costly = entries[bucket]
    work, old_work = min(bit_length(nodes), WORK_MASK), costly >> WORK_SHIFT & WORK_MASK
    bounds = (UNBOUNDED + lower) << BOUND_BITS | (UNBOUNDED - upper)
    if (costly ^ rest) >> DATA_BITS == 0:
        entries[bucket] = rest | max(work, old_work) << WORK_SHIFT | bounds
    else:
        entry = rest | work << WORK_SHIFT | bounds
        entries[bucket] = entry if work >= old_work else costly
        entries[bucket + 1] = costly if work >= old_work else entry


@jit("void(int64, int64, int64, int64)", _nrt=False)
def copy_entries(old_address: int, old_bits: int, new_address: int, new_bits: int) -> None:
    """Copy the entries of one table into a larger table."""
    for index in range(2 << old_bits):
        entry = pointer(old_address)[index]
        if entry != 0:
            rest = lane(broadcast(entry) >> DATA_BITS << DATA_BITS >> old_bits, 0)
            hashed = index // 2 << (64 - old_bits) | rest
            nodes = (1 << (entry >> WORK_SHIFT & WORK_MASK)) - 1
            larger = pointer(new_address), new_bits
            store(hashed, lower_bound(entry), upper_bound(entry), nodes, larger)
