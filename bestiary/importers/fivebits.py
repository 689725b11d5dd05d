"""Monsters from the 5e-bits database and its API, in the 2014 and 2024 editions."""

from collections.abc import Iterator
from typing import Any

from bestiary.block import Block
from bestiary.importers import values
from bestiary.importers.passages import described, recharge
from bestiary.importers.sheets import monster
from bestiary.importers.source import Entry, Skipped, Source, entries
from bestiary.importers.values import Data, mapping, sequence, whole, words


def read(source: Source) -> Iterator[Entry | Skipped]:
    return entries(source.records, _is_monster, lambda record: monster(_block(record)))


def _is_monster(record: Data) -> bool:
    return "hit_points" in record or "challenge_rating" in record


def _block(record: Data) -> Block:
    ac, ac_note = _armor(record.get("armor_class"))
    return Block(
        name=words(record.get("name")),
        size=words(record.get("size")),
        type=values.kind(record.get("type"), record.get("subtype")),
        alignment=words(record.get("alignment")),
        ac=ac,
        ac_note=ac_note,
        hp=whole(record.get("hit_points")),
        hp_dice=values.hit_dice(record.get("hit_points_roll") or record.get("hit_dice")),
        speed=values.distances(record.get("speed")),
        scores=values.scores(record),
        saves=_proficiencies(record, "Saving Throw"),
        skills=_proficiencies(record, "Skill"),
        resistances=words(record.get("damage_resistances"), "; "),
        immunities=words(record.get("damage_immunities"), "; "),
        vulnerabilities=words(record.get("damage_vulnerabilities"), "; "),
        condition_immunities=words(record.get("condition_immunities")),
        senses=values.distances(record.get("senses")),
        languages=words(record.get("languages")),
        cr=values.challenge(record.get("challenge_rating")),
        notes=words(record.get("desc"), "\n"),
        traits=described(record.get("special_abilities"), _usage),
        actions=described(record.get("actions"), _usage),
        bonus_actions=described(record.get("bonus_actions"), _usage),
        reactions=described(record.get("reactions"), _usage),
        legendary_actions=described(record.get("legendary_actions"), _usage),
    )


def _armor(value: Any) -> tuple[int | None, str]:
    """The first AC listed. The others hold only with a spell or a condition, so they become its note."""
    first, *rest = sequence(value) or [None]
    if not isinstance(first, dict):
        return whole(first), values.remark(first)
    worn = words(first.get("armor")).lower() or ("natural armor" if first.get("type") == "natural" else "")
    others = [
        f"{words(each.get('value'))} with {words([each.get(key) for key in ('spell', 'armor', 'condition')])}"
        for each in map(mapping, rest)
        if each.keys() & {"spell", "armor", "condition"}
    ]
    return whole(first.get("value")), words([worn or first.get("desc"), *others])


def _proficiencies(record: Data, prefix: str) -> str:
    pairs = []
    for each in map(mapping, sequence(record.get("proficiencies"))):
        group, _, name = words(each.get("proficiency") or each).partition(": ")
        if group == prefix:
            pairs.append((name, each.get("value")))
    return values.bonuses(pairs)


def _usage(action: Data) -> str:
    usage = mapping(action.get("usage"))
    match usage.get("type"):
        case "per day":
            return f"{whole(usage.get('times')) or 1}/Day"
        case "recharge on roll":
            return recharge(whole(usage.get("min_value")) or 6)
        case "recharge after rest":
            short = "short" in words(usage.get("rest_types"))
            return f"Recharges after a {'Short or ' if short else ''}Long Rest"
    return ""
