"""What a creature can do besides dealing damage, read from what its features and spells say."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from engine.record.action import Action, Cost, Inflict
from engine.record.binding import price_of
from engine.record.spell import Spell
from engine.resolve.actions import spells
from engine.resolve.core import costs
from engine.resolve.core.profile import Profile

Kind = Literal["revive", "recover", "stance", "surge", "gift"]
"""It heals another, or itself; or gives a condition for fighting, for another action, or to a friend."""

_FOR_FIGHTING = frozenset({"attack", "damage", "damaged", "ac"})
AMOUNT = "amount"


class Aid(Struct, frozen=True):
    """`price` is in counters. One that draws on a `pool` takes as much of that counter as it is told to."""

    kind: Kind
    cost: Cost
    action: Action
    price: dict[str, int]
    pool: str = ""
    condition: str = ""
    spell: Spell | None = None
    level: int | None = None


def price(action: Action) -> dict[str, int] | None:
    """None if it depends on a choice, as a slot's level does. The least of an amount is 1."""
    found = {action.limit.counter: 1} if action.limit else {}
    for amount, counter in map(price_of, action.spend):
        if counter == costs.SLOT or not (amount.isdecimal() or amount == AMOUNT):
            return None
        found[counter] = 1 if amount == AMOUNT else int(amount)
    return found


def aids_of(profile: Profile) -> list[Aid]:
    """The quickest come first, and of those the cheapest."""
    found = [aid for action in profile.actions.values() if (aid := _of_a_feature(action))]
    found += sorted(_healing_spells(profile), key=lambda aid: aid.level or 0)
    return sorted(found, key=lambda aid: aid.cost == "action")


def _of_a_feature(action: Action) -> Aid | None:
    counters = price(action)
    if not counters or action.picks or action.cost == "reaction" or action.needs_target:
        return None
    if action.healing:
        pool = next((name for amount, name in map(price_of, action.spend) if amount == AMOUNT), "")
        return Aid("revive" if action.within else "recover", action.cost, action, counters, pool)
    for given in (*action.conditions, *(step.give for step in action.do if step.give and not step.when)):
        if action.cost != "action" and (kind := _kind_of(action, given)):
            return Aid(kind, action.cost, action, counters, condition=given.condition)
    return None


def _kind_of(action: Action, given: Inflict) -> Kind | None:
    if given.effect is None:
        return None
    if action.within:
        return "gift"
    changed = {on for modifier in given.effect.modifiers for on in modifier.selectors}
    return "surge" if "action" in changed else "stance" if changed & _FOR_FIGHTING else None


def _healing_spells(profile: Profile) -> Iterator[Aid]:
    sheet = profile.sheet
    for known in sheet.spells:
        spell = profile.holdings.spell(known.name)
        quick = spell is not None and "action" in spell.casting_time.casefold()
        if spell and quick and spell.effect and spell.effect.healing and spell.feet:
            for level, counter in paid_levels(profile, spell):
                yield Aid(
                    "revive", spell.cost, spell.effect, {counter: 1} if counter else {}, "", "", spell, level
                )


def paid_levels(profile: Profile, spell: Spell) -> Iterator[tuple[int, str | None]]:
    """Each level that it could be cast at, and what that uses up. Uncounted slots would never run out."""
    sheet = profile.sheet
    known = costs.known_spell(sheet, spell)
    own, slotted = spells.usual_level(sheet, spell, known), costs.takes_slot(spell, known)
    for level in sorted({own, *(slot for slot in sheet.slots if slot > own and slotted)}):
        counter = costs.counter_for(sheet, spell, known, level)
        if counter or not slotted:
            yield level, counter
