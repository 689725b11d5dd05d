"""Counters that two of a character's classes call by one name, and that each keeps for itself."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engine.record.action import Counter
from engine.record.binding import PRICES, price_of
from engine.record.sheet import Sheet
from engine.resolve.core.holdings import Held


def kept_apart(sheet: Sheet, held: Sequence[Held]) -> Sequence[Held]:
    """The class that was taken first keeps the name. A later one's is like `paladin-channel-divinity`."""
    if not sheet.classes[1:]:
        return held
    givers = {each.name: each.by for each in sheet.granted}
    taken: set[str] = set()
    for name in (each.name for each in sheet.classes):
        own = [each for each in held if givers.get(each.name) == name]
        apart = {counter.name for each in own for counter in each.feature.counters if counter.apart}
        if names := {counter: f"{name}-{counter}" for counter in apart & taken}:
            held = [
                replace(each, feature=_renamed("", each.feature, names)) if each in own else each
                for each in held
            ]
        taken |= apart
    return held


def _renamed(key: str, item: Any, names: Mapping[str, str]) -> Any:
    if isinstance(item, tuple):
        return tuple(_renamed(key, each, names) for each in item)
    if isinstance(item, Counter):
        return replace(item, name=names.get(item.name, item.name))
    if isinstance(item, Struct):
        return replace(
            item, **{key: _renamed(key, getattr(item, key), names) for key in item.__struct_fields__}
        )
    if key in PRICES and isinstance(item, str) and (counter := price_of(item)[1]) in names:
        return item.removesuffix(counter) + names[counter]
    return item
