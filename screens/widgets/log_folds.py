"""Which of an entry's lines show while its line of totals is closed."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from msgspec.structs import replace

from engine.record.events import HealthSet, Rolled, Said
from engine.record.history import Entry


def without_idle_turns(lines: Sequence[Said]) -> list[Said]:
    """A turn that began and passed within one entry, with nothing to tell, needs no heading."""
    if not lines[1:]:
        return list(lines)
    return [
        said
        for said, after in zip_longest(lines, lines[1:])
        if not (said.tone == "turn" and said.about and after and after.tone == "turn")
    ]


def folded(entry: Entry) -> list[Said]:
    """The totals, then whatever is not a roll or its damage. Notices that differ only by number come once."""
    totals: list[Said] = []
    kept: dict[object, Said] = {}
    alike: Counter[object] = Counter()
    is_working = False
    for event in entry.events:
        if type(event) is not Said:
            is_working |= type(event) is Rolled or (type(event) is HealthSet and event.cause == "damage")
            continue
        is_notice = event.tone in ("warning", "reminder")
        if event.sums_up:
            totals.append(event)
        elif is_notice or not is_working:
            key = re.sub("[0-9]+", "", event.text)
            kept.setdefault(key, event)
            alike[key] += 1
        is_working &= is_notice
    return totals + [
        replace(said, text=f"{said.text} (and {alike[key] - 1} more)") if alike[key] > 1 else said
        for key, said in kept.items()
    ]
