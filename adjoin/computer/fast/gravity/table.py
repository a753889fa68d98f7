"""The transposition table: the bounds proved so far on the scores of positions.

A position's *code* is its key, scrambled so that no two keys give the same code. The top bits of
the code choose a bucket, and the entry holds all the others, so two positions are never confused.
An entry is one integer, which threads can share without locks:

    | rest of the code | work: 5 bits | 64 + lower bound: 7 bits | 64 - upper bound: 7 bits |

A bucket has two entries. One keeps whatever took the most work, the other whatever came last.
"""

from __future__ import annotations

from adjoin.computer.fast.gravity.context import Context
from adjoin.computer.fast.gravity.lanes import (
    WIDTH,
    Lanes,
    bit_length,
    gather,
    lane,
    pointer,
    prefetch,
    spread,
    where,
)
from adjoin.computer.fast.gravity.patterns import next_bits
from adjoin.computer.fast.runtime import inlined

BOUND_BITS, WORK_BITS = 7, 5
WORK_SHIFT = 2 * BOUND_BITS
DATA_BITS = WORK_SHIFT + WORK_BITS
BOUND_MASK, WORK_MASK = (1 << BOUND_BITS) - 1, (1 << WORK_BITS) - 1
UNBOUNDED = 64


@inlined
def code_of(mover: Lanes, filled: Lanes, empties: int, context: Context) -> Lanes:
    """The code of a position. Its key is the mover's pieces and a mark on top of each column."""
    key = mover | next_bits(filled, context)
    if empties >= context.mirror_from:
        height = context.rows + 1
        mirrored = spread(0)
        for column in range(context.columns):
            mirrored = mirrored << height | (key >> column * height) & ((2 << context.rows) - 1)
        key = where(mirrored < key, mirrored, key)
    return key * context.scrambler


@inlined
def buckets_of(codes: Lanes, context: Context) -> Lanes:
    """Where the bucket of each code starts."""
    return codes >> (64 - context.bucket_bits) << 1


@inlined
def bucket_of(code: int, context: Context) -> int:
    """Where the bucket of one code starts."""
    return (code >> (64 - context.bucket_bits) & ((1 << context.bucket_bits) - 1)) << 1


@inlined
def fetch_early(codes: Lanes, context: Context) -> None:
    """Send for the buckets: memory takes as long to answer as a position takes to look at."""
    buckets = buckets_of(codes, context)
    for number in range(WIDTH):
        prefetch(pointer(context.table), lane(buckets, number))


@inlined
def entries_of(codes: Lanes, context: Context) -> Lanes:
    """The entry of each code, or 0, which bounds nothing."""
    buckets, rest = buckets_of(codes, context), codes << context.bucket_bits
    costly = gather(pointer(context.table), buckets)
    recent = gather(pointer(context.table), buckets + 1)
    recent = where((recent ^ rest) >> DATA_BITS, 0, recent)
    return where((costly ^ rest) >> DATA_BITS, recent, costly)


@inlined
def entry_of(code: int, context: Context) -> int:
    """The entry of one code, or 0."""
    table, bucket = pointer(context.table), bucket_of(code, context)
    rest = code << context.bucket_bits
    costly: int = table[bucket]
    recent: int = table[bucket + 1]
    recent = 0 if (recent ^ rest) >> DATA_BITS else recent
    return recent if (costly ^ rest) >> DATA_BITS else costly


@inlined
def lower_bound(entry: Lanes) -> Lanes:
    """The score is at least this."""
    return (entry >> BOUND_BITS & BOUND_MASK) - UNBOUNDED


@inlined
def upper_bound(entry: Lanes) -> Lanes:
    """The score is at most this."""
    return UNBOUNDED - (entry & BOUND_MASK)


@inlined
def store(code: int, lower: int, upper: int, nodes: int, context: Context) -> None:
    """Remember bounds that took so many nodes to prove."""
    table, bucket = pointer(context.table), bucket_of(code, context)
    rest = code << context.bucket_bits
    costly = table[bucket]
    work, rival_work = min(bit_length(nodes), WORK_MASK), costly >> WORK_SHIFT & WORK_MASK
    bounds = (UNBOUNDED + lower) << BOUND_BITS | (UNBOUNDED - upper)
    if (costly ^ rest) >> DATA_BITS == 0:
        table[bucket] = rest | max(work, rival_work) << WORK_SHIFT | bounds
    else:
        entry = rest | work << WORK_SHIFT | bounds
        table[bucket] = entry if work >= rival_work else costly
        table[bucket + 1] = costly if work >= rival_work else entry


@inlined
def copy_entry(entry: int, bucket: int, old: Context, new: Context) -> None:
    """Store in a new table the entry from this bucket of an old one."""
    rest = lane(spread(entry) >> DATA_BITS << DATA_BITS >> old.bucket_bits, 0)
    code = bucket << (64 - old.bucket_bits) | rest
    nodes = (1 << (entry >> WORK_SHIFT & WORK_MASK)) - 1
    store(code, lower_bound(entry), upper_bound(entry), nodes, new)
