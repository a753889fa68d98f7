"""The opening book: the scores of early positions on the classic board. Needs no numba.

`book_building` computes the book. A position and its mirror image share one entry. An entry is the
score, or else SOME_WIN or SOME_LOSS if the outcome is known but the number of moves is not.
"""

from __future__ import annotations

import struct
import zlib
from array import array
from bisect import bisect_left
from collections.abc import Mapping
from functools import cache
from itertools import accumulate, pairwise
from pathlib import Path

from adjoin.board import Board
from adjoin.computer.compiled.gravity.layout import Layout, bitboards_of, fits

CLASSIC = Layout(rows=6, columns=7, connect=4)
BOOK_FILE = Path(__file__).with_name("classic.book")
KEY_BYTES = 7
SOME_WIN, SOME_LOSS = 100, -100


def is_classic(board: Board) -> bool:
    """Return whether this is a position of ordinary Connect Four, with any two letters."""
    same_size = (board.rows, board.columns) == (CLASSIC.rows, CLASSIC.columns)
    return same_size and fits(board) and bitboards_of(board).layout == CLASSIC


def key_of(board: Board) -> int:
    """Return the book's key for a classic position. Mirror images have the same key.

    A key is the bitboard of the mover's pieces, plus a bit on top of each column.
    """
    _, mine, theirs = bitboards_of(board)
    key = mine | (mine | theirs) + CLASSIC.bottom
    return min(key, CLASSIC.mirrored(key))


def pack(scores: Mapping[int, int]) -> bytes:
    """Encode scores by key as a book file: all the scores, then the gaps between the sorted keys.

    The first bytes of all the gaps come first, then the second bytes, and so on. Keeping similar
    bytes together makes the file compress well.
    """
    keys = sorted(scores)
    gaps = b"".join((b - a).to_bytes(KEY_BYTES, "little") for a, b in pairwise([0, *keys]))
    planes = [gaps[byte::KEY_BYTES] for byte in range(KEY_BYTES)]
    return zlib.compress(array("b", map(scores.__getitem__, keys)).tobytes() + b"".join(planes), 9)


def unpack(packed: bytes) -> tuple[array[int], array[int]]:
    """Decode a book file into its sorted keys and their scores."""
    data = zlib.decompress(packed)
    count = len(data) // (1 + KEY_BYTES)
    gaps = bytearray(8 * count)
    for byte in range(KEY_BYTES):
        gaps[byte::8] = data[(byte + 1) * count : (byte + 2) * count]
    keys = accumulate(gap for (gap,) in struct.iter_unpack("<q", gaps))
    return array("q", keys), array("b", data[:count])


@cache
def _load_book() -> tuple[array[int], array[int]]:
    return unpack(BOOK_FILE.read_bytes())


def book_entry(board: Board) -> int | None:
    """Return the book's entry for the side to move, or None if the position is not in the book."""
    if not is_classic(board):
        return None
    keys, scores = _load_book()
    key = key_of(board)
    index = bisect_left(keys, key)
    return scores[index] if index < len(keys) and keys[index] == key else None
