"""Foundry's keys, in the words that a GM knows."""

import re

from engine.terms import ABILITY_NAMES

SKILLS = {
    "acr": "Acrobatics",
    "ani": "Animal Handling",
    "arc": "Arcana",
    "ath": "Athletics",
    "dec": "Deception",
    "his": "History",
    "ins": "Insight",
    "itm": "Intimidation",
    "inv": "Investigation",
    "med": "Medicine",
    "nat": "Nature",
    "prc": "Perception",
    "prf": "Performance",
    "per": "Persuasion",
    "rel": "Religion",
    "slt": "Sleight of Hand",
    "ste": "Stealth",
    "sur": "Survival",
}
_ABILITIES = {str(short): name.title() for name, short in ABILITY_NAMES.items()}
_WORDS = {
    "ac": "AC",
    "dc": "DC",
    "hp": "HP",
    "init": "initiative",
    "prof": "proficiency",
    "mwak": "melee weapon",
    "rwak": "ranged weapon",
    "msak": "melee spell",
    "rsak": "ranged spell",
    "dm": "damage taken",
    "dr": "resistance",
    "di": "immunity",
    "dv": "vulnerability",
    "ci": "condition immunity",
    "min": "minimum",
    "max": "maximum",
}
_PREFIX = re.compile(
    r"^(?:system\.(?:attributes\.)?|attributes\.|flags\.(?:[\w-]+\.(?=\w))?|activities\[\w+\]\.)"
)
_MERE_FOLDERS = frozenset(
    {"abilities", "ability", "amount", "bonuses", "roll", "skill", "skills", "traits", "value"}
)


def key_in_words(key: str) -> str:
    """`system.skills.prc.bonuses.passive` is `Perception passive`."""
    *path, last = _PREFIX.sub("", key).split(".")
    names = _WORDS | _ABILITIES | (SKILLS if {"skill", "skills"} & {*path} else {})
    kept = [each for each in path if each not in _MERE_FOLDERS]
    if last not in ("value", "roll"):
        kept.append(last)
    return (
        " ".join(names.get(each) or re.sub("(?<=[a-z])(?=[A-Z])", " ", each).lower() for each in kept) or key
    )
