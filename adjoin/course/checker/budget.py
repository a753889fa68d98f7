"""The limit on the work that the checker may spend on explaining a failure.

It counts steps and never looks at a clock, so an answer gets the same card on any machine.
"""

from __future__ import annotations

from dataclasses import dataclass

from adjoin.course.checker.calls import Call

# A laptop takes about a second for two million steps.
CARD_STEPS = 2_200_000  # to explain one failure
HEAVY_CARD_STEPS = 2_800_000  # to explain one failure in an exercise on playing or searching
SUSPECT_STEPS = 4_000_000  # to search for the faulty lines
CALL_OVERHEAD = 200  # Starting a call and judging it takes as long as this many steps.


def cost_of(call: Call) -> int:
    return CALL_OVERHEAD + call.steps


@dataclass
class Budget:
    """The number of steps that are `left`. Spending them also spends those of the `parent`."""

    left: float
    parent: Budget | None = None

    @property
    def has_steps(self) -> bool:
        return self.left > 0

    def portion(self, share: float) -> Budget:
        """Return a child budget that has this share, from 0 to 1, of the steps that are left."""
        return Budget(share * self.left, self)

    def spend(self, steps: float) -> None:
        self.left -= steps
        if self.parent:
            self.parent.spend(steps)

    def spend_on(self, call: Call) -> None:
        """Spend the cost of a call. A costly call empties this budget and all its parents."""
        self.left = 0 if call.is_costly else self.left - cost_of(call)
        if self.parent:
            self.parent.spend_on(call)
