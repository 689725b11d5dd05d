"""Which of the monsters' traits and actions play whole. `python -m bestiary.monster_census` lists the rest.

One counts if it changes a number or a condition. It plays if no sentence that does so is left to the GM.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bestiary import editions
from bestiary.prose.actions import is_multiattack
from bestiary.prose.changes import changing
from bestiary.prose.traits import unplayed
from bestiary.prose.wording import sentences
from engine.record.action import Action
from engine.record.sheet import Sheet
from engine.terms import Edition

EDITIONS: tuple[Edition, ...] = (2014, 2024)
_CHANGES_THE_SPELL = re.compile(r"lasts|duration|before combat")
_ONLY_DAMAGE = re.compile(r"\d+ [(A-Z].{1,200} damage[^.]{0,100}\.")


class Entry(NamedTuple):
    """`left` are its sentences that change something and are not played. A `plain` attack has no rider."""

    label: str
    left: list[str]
    plain: bool = False


def _of_an_action(label: str, action: Action) -> Entry:
    attack, left = action.attack, changing(sentences(action.reminder))
    if attack and attack.variants:
        # Other damage that is played when it is named.
        left = [each for each in left if not _ONLY_DAMAGE.fullmatch(each)]
    riders = attack is None or any((attack.conditions, attack.save, attack.hit, action.triggers, left))
    return Entry(label, left, plain=not riders)


def entries(sheet: Sheet) -> Iterator[Entry]:
    """Multiattack and spellcasting are counted apart, and an action that only borrows another not at all."""
    of_traits = {trait.text for trait in sheet.traits}
    for trait in sheet.traits:
        if "spellcasting" not in trait.name.lower():
            left = changing(unplayed(trait, sheet))
            if left or changing(sentences(trait.text)):
                yield Entry(f"{sheet.name}: {trait.name}", left)
    for action in sheet.actions:
        if action.name == "Spellcasting":
            notes = [each.note for each in sheet.spells if _CHANGES_THE_SPELL.search(each.note)]
            if notes:
                yield Entry(f"{sheet.name}: {action.name}", notes)
        elif action.routines and sheet.edition == 2024 and (left := changing(sentences(action.reminder))):
            yield Entry(f"{sheet.name}: {action.name}", left)
        elif not (action.text in of_traits or is_multiattack(action) or action.routines):
            entry = _of_an_action(f"{sheet.name}: {action.name}", action)
            if entry.left or changing(sentences(action.text)):
                yield entry


def sheets(edition: Edition) -> list[Sheet]:
    """Those that are in that edition's own book."""
    own = (each.name for each in editions.monsters(edition).values() if each.edition == edition)
    return [editions.monster(name, edition) for name in own]


def all_entries(edition: Edition = 2014) -> list[Entry]:
    return [entry for sheet in sheets(edition) for entry in entries(sheet)]


if __name__ == "__main__":
    for edition in EDITIONS:
        found = all_entries(edition)
        print(f"{edition}: {sum(not each.left for each in found)} of {len(found)} play whole")
        for entry in (each for each in found if each.left):
            print(f"  {entry.label}: {' '.join(entry.left)}")
