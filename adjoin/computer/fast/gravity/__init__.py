"""The fastest exact search: two players, gravity, and a board that fits in 64 bits.

Read `layout`, `patterns` and `search`, in that order.
"""

from adjoin.computer.fast.runtime import Preparation


def _warm_up() -> None:
    """Importing the search compiles it."""
    import adjoin.computer.fast.gravity.prover  # noqa: F401


PREPARATION = Preparation(_warm_up)
