"""A warlock's slots, which share a counter with any others of their level."""

from engine.record.events import SpentSet
from engine.record.sheet import Sheet
from engine.resolve.core import counters
from engine.resolve.core.run import Run


def of(sheet: Sheet) -> dict[int, int]:
    """A lone class has no other kind, whatever was typed."""
    return sheet.slots if sheet.pact_slots and not sheet.classes[1:] else sheet.pact_slots


def regain(run: Run, who: int, most: int | None = None) -> list[str]:
    """Beside others, these count as spent first. Returns the counters that got any back."""
    raised = []
    for level, count in of(run[who].sheet).items():
        counter, spent = f"slot-{level}", run[who].spent
        others = f"{counter}{counters.SHARE}other classes"
        own = min(count, max(0, spent.get(counter, 0) - spent.get(others, 0)))
        if back := own if most is None else min(own, most):
            counters.spend(run, who, counter, -back)
            raised.append(counter)
        # The rest is not the pact's, so the next time must leave it too.
        if (left := spent.get(counter, 0) - own) > 0 and left != spent.get(others):
            run.emit(SpentSet(who, run[who].spent | {others: left}))
    return raised
