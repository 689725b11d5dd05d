"""Improved Initiative: one stat block, a list of them, or a whole backup."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from bestiary.block import Block, Passage
from bestiary.importers import values
from bestiary.importers.loading import Malformed, load_json
from bestiary.importers.markup import plain
from bestiary.importers.passages import passage
from bestiary.importers.sheets import character, monster
from bestiary.importers.source import Entry, Skipped, Source, entries, others
from bestiary.importers.text.header import size_type_alignment
from bestiary.importers.values import Data, dig, mapping, sequence, whole, words
from engine.record.sheet import Sheet
from engine.terms import modifier

_BACKUP_KEY = re.compile(
    r"(?:ImprovedInitiative\.)?(Creatures|PlayerCharacters|PersistentCharacters|Spells|SavedEncounters)\.."
)
_NOT_CREATURES = {"Spells": "spell", "SavedEncounters": "saved encounter"}


def read(source: Source) -> Iterator[Entry | Skipped]:
    stored = [
        (found, value)
        for key, value in mapping(source.data).items()
        if (found := _BACKUP_KEY.match(str(key)))
    ]
    if not stored:
        yield from entries(_combatants(source), _is_creature, _sheet)
        return
    records = []
    for key, value in stored:
        if key[1] in _NOT_CREATURES:
            continue
        try:
            record = load_json(value) if isinstance(value, str) else value
        except Malformed as error:
            yield Skipped(key.string, str(error))
            continue
        records.append({**mapping(record), "Player": "player"} if key[1] != "Creatures" else record)
    yield from entries(records, _is_creature, _sheet)
    yield from others(Counter(_NOT_CREATURES[key[1]] for key, _ in stored if key[1] in _NOT_CREATURES))


def _combatants(source: Source) -> list[Any]:
    """A saved encounter repeats a stat block for each of its combatants."""
    blocks = [mapping(dig(each, "StatBlock")) for each in sequence(dig(source.data, "Combatants"))]
    return list({words(each.get("Name")): each for each in blocks}.values()) or source.records


def _is_creature(record: Data) -> bool:
    return any(isinstance(record.get(key), dict) for key in ("StatBlock", "HP", "AC", "Abilities"))


def _sheet(record: Data) -> Sheet:
    stats = mapping(record.get("StatBlock")) or record
    block = _block(stats, words(record.get("Name") or stats.get("Name")))
    if "player" in (record.get("Player"), stats.get("Player")) or stats is not record:
        # For a character, the challenge field holds the level.
        return character(block, whole(stats.get("Challenge")))
    return monster(block)


def _block(stats: Data, name: str) -> Block:
    size, kind, alignment = size_type_alignment(words(stats.get("Type")))
    scores = values.scores(stats.get("Abilities"))
    extra = whole(stats.get("InitiativeModifier"))
    return Block(
        name=name,
        size=size,
        type=kind,
        alignment=alignment,
        ac=whole(dig(stats, "AC.Value")),
        ac_note=values.unbracketed(plain(words(dig(stats, "AC.Notes")))),
        hp=whole(dig(stats, "HP.Value")),
        hp_dice=values.hit_dice(dig(stats, "HP.Notes")),
        init_bonus=modifier(scores.get("dex", 10)) + extra if extra else None,
        speed=words(stats.get("Speed")),
        scores=scores,
        saves=_bonuses(stats.get("Saves")),
        skills=_bonuses(stats.get("Skills")),
        resistances=_defenses(stats.get("DamageResistances")),
        immunities=_defenses(stats.get("DamageImmunities")),
        vulnerabilities=_defenses(stats.get("DamageVulnerabilities")),
        condition_immunities=words(stats.get("ConditionImmunities")),
        senses=words(stats.get("Senses")),
        languages=words(stats.get("Languages")),
        cr=values.challenge(stats.get("Challenge")),
        source=words(stats.get("Source")),
        notes=plain(words(stats.get("Description"))),
        traits=_passages(stats.get("Traits")),
        actions=_passages(stats.get("Actions")),
        bonus_actions=_passages(stats.get("BonusActions")),
        reactions=_passages(stats.get("Reactions")),
        legendary_actions=_passages(stats.get("LegendaryActions")) + _passages(stats.get("MythicActions")),
    )


def _bonuses(value: Any) -> str:
    return values.bonuses((dig(each, "Name"), dig(each, "Modifier")) for each in sequence(value))


def _defenses(value: Any) -> str:
    """The line was split at every mark, which loses the semicolon before the qualified weapon damage."""
    return re.sub(r", (?=bludgeoning,? (?:and )?piercing)", "; ", words(value), flags=re.I)


def _passages(value: Any) -> list[Passage]:
    return [
        passage(each.get("Name"), each.get("Content"), values.unbracketed(words(each.get("Usage"))))
        for each in map(mapping, sequence(value))
    ]
