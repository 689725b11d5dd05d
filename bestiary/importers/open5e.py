"""Monsters from Open5e, versions 1 and 2. Its structured damage is unreliable, so only prose is read."""

from collections.abc import Iterator
from typing import Any

from bestiary.block import Block, Passage
from bestiary.importers import values
from bestiary.importers.loading import load_json
from bestiary.importers.markup import plain
from bestiary.importers.passages import described, recharge
from bestiary.importers.sheets import monster
from bestiary.importers.source import Entry, Skipped, Source, entries, name_of
from bestiary.importers.values import Data, dig, mapping, sequence, whole, words
from engine.record.sheet import Sheet
from engine.terms import ABILITY_NAMES
from engine.text import slug

_MARKS = {"slug", "armor_desc", "document__slug", "ability_scores", "actions_json", "legendary_desc"}
_SAVES = {f"{name}_save" for name in ABILITY_NAMES}
_KINDS = ("bonus-action", "reaction", "legendary-action", "lair-action")
_SENSES = ("blindsight", "darkvision", "tremorsense", "truesight")
_SKILLS = (
    "acrobatics animal_handling arcana athletics deception history insight intimidation investigation "
    "medicine nature perception performance persuasion religion sleight_of_hand stealth survival"
)


def read(source: Source) -> Iterator[Entry | Skipped]:
    # The project's own data files wrap each monster as a database row.
    records = [each["fields"] if name_of(dig(each, "fields")) else each for each in source.records]
    if any(mapping(each).keys() & (_MARKS | _SAVES) for each in records):
        yield from entries(records, lambda record: "hit_points" in record or "armor_class" in record, _sheet)


def _sheet(record: Data) -> Sheet:
    shared: Data = {
        "name": words(record.get("name")),
        "size": words(record.get("size")),
        "type": values.kind(record.get("type"), record.get("subtype")),
        "alignment": words(record.get("alignment")),
        "ac": whole(record.get("armor_class")),
        "ac_note": values.unbracketed(plain(words(record.get("armor_desc") or record.get("armor_detail")))),
        "hp": whole(record.get("hit_points")),
        "hp_dice": values.hit_dice(record.get("hit_dice")),
        "speed": values.distances(_field(record, "speed")),
        "cr": values.challenge(record.get("challenge_rating", record.get("challenge_rating_decimal"))),
        "source": words(record.get("document__title") or record.get("document")),
    }
    return monster(_version_2(record, shared) if "ability_scores" in record else _version_1(record, shared))


def _field(record: Data, name: str) -> Any:
    packed = record.get(f"{name}_json")
    return load_json(packed) if isinstance(packed, str) else record.get(name)


def _version_1(record: Data, shared: Data) -> Block:
    skills = mapping(_field(record, "skills")) or {name: record.get(name) for name in _SKILLS.split()}
    return Block(
        **shared,
        scores=values.scores(record),
        saves=values.bonuses((name, record.get(f"{name}_save")) for name in ABILITY_NAMES),
        skills=values.bonuses(skills.items()),
        resistances=words(record.get("damage_resistances")),
        immunities=words(record.get("damage_immunities")),
        vulnerabilities=words(record.get("damage_vulnerabilities")),
        condition_immunities=words(record.get("condition_immunities")),
        senses=words(record.get("senses")),
        languages=words(record.get("languages")),
        notes=plain(words(record.get("desc"))),
        traits=described(_field(record, "special_abilities")),
        actions=described(_field(record, "actions")),
        bonus_actions=described(_field(record, "bonus_actions")),
        reactions=described(_field(record, "reactions")),
        legendary_actions=described(_field(record, "legendary_actions")),
        legendary_intro=words(record.get("legendary_desc")),
    )


def _version_2(record: Data, shared: Data) -> Block:
    defenses = mapping(record.get("resistances_and_immunities")) or record
    senses = values.distances({name: record.get(f"{name}_range") for name in _SENSES})

    def defense(name: str) -> str:
        return words(defenses.get(f"{name}_display") or defenses.get(name))

    return Block(
        **shared,
        init_bonus=whole(record.get("initiative_bonus")),
        scores=values.scores(record.get("ability_scores")),
        saves=values.bonuses(mapping(record.get("saving_throws")).items()),
        skills=values.bonuses(mapping(record.get("skill_bonuses")).items()),
        resistances=defense("damage_resistances"),
        immunities=defense("damage_immunities"),
        vulnerabilities=defense("damage_vulnerabilities"),
        condition_immunities=defense("condition_immunities"),
        senses=values.with_passive(senses, record.get("passive_perception")),
        languages=words(dig(record, "languages.as_string") or record.get("languages")),
        traits=described(record.get("traits")),
        actions=_actions(record, "action"),
        bonus_actions=_actions(record, "bonus-action"),
        reactions=_actions(record, "reaction"),
        legendary_actions=_actions(record, "legendary-action"),
        lair_actions=_actions(record, "lair-action"),
    )


def _kind(action: Data) -> str:
    """One of an unknown kind is kept as a plain action."""
    kind = slug(words(action.get("action_type")))
    return kind if kind in _KINDS else "action"


def _actions(record: Data, kind: str) -> list[Passage]:
    """Version 2 keeps every kind of action in one list, sorted by name."""
    chosen = [each for each in map(mapping, sequence(record.get("actions"))) if _kind(each) == kind]
    chosen.sort(key=lambda each: whole(each.get("order_in_statblock", each.get("order"))) or 0)
    return described(chosen, _usage)


def _usage(action: Data) -> str:
    number = whole(dig(action, "usage_limits.param"))
    match dig(action, "usage_limits.type"):
        case "PER_DAY":
            return f"{number or 1}/Day"
        case "RECHARGE_ON_ROLL" | "RECHARGE":
            return recharge(number or 6)
        case "RECHARGE_AFTER_REST":
            return "Recharges after a Short or Long Rest"
    cost = whole(action.get("legendary_action_cost", action.get("legendary_cost"))) or 1
    return f"Costs {cost} Actions" if cost > 1 and _kind(action) == "legendary-action" else ""
