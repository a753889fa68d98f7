"""How much work the checker may spend on studying an answer.

It counts steps and not time, so that a busy machine gives the same feedback as an idle one.
"""

from time import process_time

from adjoin.running.guard import CLOCKS
from adjoin.running.runner import Outcome

# What counted calls take on an ordinary laptop.
SECONDS_A_STEP, SECONDS_A_CALL = 5e-7, 2e-4
# A built-in call is one step however long it takes, so the processor time has a limit as well.
MOST_OVERRUN = 2


def cost_of(call: Outcome) -> float:
    """The usual seconds for a call of so many steps."""
    return SECONDS_A_CALL + SECONDS_A_STEP * call.steps


class Budget:
    """So many seconds' worth of calls."""

    def __init__(self, seconds: float) -> None:
        self._left = seconds
        self._deadline = process_time() + MOST_OVERRUN * CLOCKS.factor * seconds

    def spend(self, call: Outcome) -> None:
        self._left -= cost_of(call)

    def allows(self, seconds: float = 0) -> bool:
        """Whether more than this is left."""
        return self._left > seconds and process_time() < self._deadline
