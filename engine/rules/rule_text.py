"""The few things that the engine reads in a rule's own text.

Imported and saved stat blocks and spells have no key for these. Each only decides a reminder, a warning
or whom a line is taken to mean, and the GM can overrule it.
"""

import re

from engine.record.action import Action
from engine.record.sheet import Trait
from engine.record.spell import Spell

_OF_A_BLOW = re.compile(r"attack|\bhits?\b|damage", re.IGNORECASE)


def has_no_check(rule: Action | Spell) -> bool:
    """One with no text may have any."""
    return bool(rule.text) and "check" not in rule.text


def is_only_for_the_willing(spell: Spell) -> bool:
    """One with no text may be for anyone."""
    return bool(spell.text) and "unwilling" not in spell.text


def lets_it_cast(trait: Trait, spell: Spell) -> bool:
    return "cast one of" in trait.text and spell.name in trait.text


def answers_a_blow(reaction: Action) -> bool:
    return bool(_OF_A_BLOW.search(reaction.text))


def may_answer(reaction: Action, ranged: bool) -> bool:
    """Not if it is about the other kind of attack."""
    return ("melee attack" if ranged else "ranged attack") not in reaction.text.casefold()
