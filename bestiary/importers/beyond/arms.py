"""A D&D Beyond character's attacks, which its file leaves to be worked out."""

from collections.abc import Iterator
from typing import Any

from bestiary.importers.beyond import character as sheet
from bestiary.importers.beyond.character import (
    Character,
    ability_of,
    is_working,
    own_modifiers,
    records,
    source_of,
)
from bestiary.importers.characters.written import Arm
from bestiary.importers.values import Data, dig, mapping, whole, words
from engine.dice import Dice, Pool
from engine.record.action import Damage
from engine.terms import Ability
from engine.text import slug

_RANGED = 2
_CATEGORIES = {1: "simple-weapons", 2: "martial-weapons", 3: "firearms"}
DAMAGE_TYPES = (
    *("bludgeoning", "piercing", "slashing", "necrotic", "acid", "cold", "fire"),
    *("lightning", "thunder", "poison", "psychic", "radiant", "force"),
)


def arms_of(hero: Character) -> Iterator[Arm]:
    """Those in hand first, and then what is carried, and then attacks that need no weapon."""
    for item in sorted(hero.items, key=lambda each: not each.get("equipped")):
        definition = mapping(item.get("definition"))
        # A staff is listed as a focus, with the weapon that it can be used as.
        for shape in (
            [definition] if definition.get("attackType") else records(definition.get("weaponBehaviors"))[:1]
        ):
            if shape.get("damage") or shape.get("fixedDamage"):
                yield _Weapon(hero, item, shape).arm()
    for action in actions_of(hero):
        if is_attack(action):
            yield _natural(hero, action)


def actions_of(hero: Character) -> list[Data]:
    given = (each for some in mapping(hero.record.get("actions")).values() for each in records(some))
    return [
        *(each for each in given if hero.has_reached(source_of(each))),
        *records(hero.record.get("customActions")),
    ]


def is_attack(action: Data) -> bool:
    """One with dice and a type of its own. Martial Arts and the like play as features."""
    aimed = action.get("attackTypeRange") or action.get("rangeId")
    dice = _dice(action.get("dice") or action).pools
    usual = dig(action, "activation.activationType") != 4 and not action.get("saveStatId")
    return bool(aimed and dice and action.get("damageTypeId") and usual)


def _dice(fields: Any) -> Dice:
    fields = mapping(fields)
    count, sides = whole(fields.get("diceCount")), whole(fields.get("diceValue") or fields.get("diceType"))
    return Dice((Pool(count, sides),) if count and sides else (), whole(fields.get("fixedValue")) or 0)


def _martial_die(hero: Character) -> Dice | None:
    features = (each for taken in hero.classes for each in records(taken.get("classFeatures")))
    found = next((each for each in features if dig(each, "definition.name") == "Martial Arts"), None)
    return _dice(dig(found, "levelScale.dice")) if found and not (hero.armor or hero.shield) else None


class _Weapon:
    """An item in a character's hands. `shape` is the weapon that it is, or that it can be used as."""

    def __init__(self, hero: Character, item: Data, shape: Data) -> None:
        self._hero, self._item, self._shape = hero, item, shape
        self._kind, self._ranged = words(shape.get("type")), shape.get("attackType") == _RANGED
        self._is_magic = dig(item, "definition.magic")
        properties = [slug(words(each)) for each in records(shape.get("properties"))]
        properties += [words(each.get("subType")) for each in self._own("weapon-property")]
        ignored = [each.get("subType") for each in self._own("ignore-weapon-property")]
        self._properties = [each for each in properties if each not in ignored]
        die = _martial_die(hero)
        self._monk_die = die if shape.get("isMonkWeapon") or self._changed(sheet.DEDICATED_WEAPON) else None

    def arm(self) -> Arm:
        hero, shape = self._hero, self._shape
        magic = sum(hero.worth(each) for each in self._own("bonus") if each.get("subType") == "magic")
        added = max(map(hero.mod, self._abilities())) + magic
        flies = self._ranged or "thrown" in self._properties
        marks = {
            "magical": self._is_magic,
            "silvered": self._changed(sheet.SILVERED),
            "adamantine": self._changed(sheet.ADAMANTINE),
            "monk": self._monk_die,
        }
        return Arm(
            name=words(self._changed(sheet.NAME)) or words(self._item.get("definition")),
            kind=self._kind,
            to_hit=self._to_hit(added),
            damage=(self._damage(added), *self._extra_damage()),
            magic=magic,
            ranged=self._ranged,
            range=whole(shape.get("range")) if flies else None,
            long_range=whole(shape.get("longRange")) if flies else None,
            properties=(*self._properties, *(name for name, so in marks.items() if so)),
        )

    def _changed(self, what: int) -> Any:
        return self._hero.changed(what, self._item.get("id"))

    def _own(self, kind: str) -> list[Data]:
        """The item's own modifiers of that kind, less any that apply only sometimes."""
        modifiers = own_modifiers(self._item)
        return [each for each in modifiers if each.get("type") == kind and not each.get("restriction")]

    def _abilities(self) -> list[Ability]:
        """Those that it may be wielded with."""
        hero = self._hero
        abilities: list[Ability] = ["dex" if self._ranged else "str"]
        if "finesse" in self._properties:
            abilities = ["str", "dex"]
        if self._monk_die:
            abilities.append("dex")
        pact_is_enough = hero.given("enable-feature", "enable-hex-weapon") or hero.is_revised
        if self._changed(sheet.HEX_WEAPON) or (self._changed(sheet.PACT_WEAPON) and pact_is_enough):
            abilities.append("cha")
        if self._is_magic and hero.given("bonus", "magic-item-attack-with-intelligence"):
            abilities.append("int")
        stated = (ability_of(each.get("statId")) for each in self._own("replace-weapon-ability"))
        return [*abilities, *filter(None, stated)]

    def _is_trained(self) -> bool:
        hero, item, kind = self._hero, self._item, slug(self._kind)
        # The editions differ on `Crossbow, Light` and `Light Crossbow`.
        turned = "-".join(reversed(kind.split("-")))
        category = _CATEGORIES.get(whole(self._shape.get("categoryId")) or 0, "")
        if self._changed(sheet.PACT_WEAPON) or hero.given("proficiency", kind, turned, category):
            return True
        if is_working(item) and any(each.get("subType") == "self" for each in self._own("proficiency")):
            return True
        return (whole(hero.changed(sheet.WEAPON_TRAINING, dig(item, "definition.baseItemId"))) or 0) > 2

    def _subjects(self) -> tuple[str, ...]:
        """What the character's modifiers may call its attacks."""
        way = "ranged" if self._ranged else "melee"
        return "weapon-attacks", f"{way}-attacks", f"{way}-weapon-attacks", f"{slug(self._kind)}-attacks"

    def _to_hit(self, added: int) -> int:
        if (stated := whole(self._changed(sheet.TO_HIT_OVERRIDE))) is not None:
            return stated
        bonus = self._hero.bonus(*self._subjects()) + (whole(self._changed(sheet.TO_HIT_BONUS)) or 0)
        return added + bonus + (self._hero.proficiency if self._is_trained() else 0)

    def _damage(self, added: int) -> Damage:
        hero, shape = self._hero, self._shape
        dice = _dice(shape.get("damage"))
        dice = dice.plus(0 if shape.get("damage") else whole(shape.get("fixedDamage")) or 0)
        if self._monk_die:
            dice = max(dice, self._monk_die, key=lambda each: sum(each.bounds))
        one_handed = [] if self._ranged or "two-handed" in self._properties else ["one-handed-melee-attacks"]
        added += sum(map(hero.worth, hero.given("damage", *self._subjects(), *one_handed, slug(self._kind))))
        added += whole(self._changed(sheet.DAMAGE_BONUS)) or 0
        replaced = (each.get("subType") for each in self._own("replace-damage-type"))
        return Damage(str(dice.plus(added)), words(next(replaced, shape.get("damageType"))).lower())

    def _extra_damage(self) -> Iterator[Damage]:
        for each in self._own("damage"):
            dice, flat = each.get("dice") or each.get("die"), each.get("value")
            if each.get("subType") in DAMAGE_TYPES and (dice or flat):
                yield Damage(str(_dice(dice).plus(whole(flat) or 0)), words(each.get("subType")))


def _natural(hero: Character, action: Data) -> Arm:
    ranged = _RANGED in (action.get("attackTypeRange"), action.get("rangeId"))
    ability = ability_of(action.get("abilityModifierStatId") or action.get("statId")) or (
        "dex" if ranged else "str"
    )
    added, dice = hero.mod(ability), _dice(action.get("dice") or action)
    if action.get("isMartialArts") and (die := _martial_die(hero)):
        added, dice = max(added, hero.mod("dex")), max(dice, die, key=lambda each: sum(each.bounds))
    to_hit = (
        added
        + (hero.proficiency if action.get("isProficient") else 0)
        + (whole(action.get("toHitBonus")) or 0)
    )
    harm = dict(enumerate(DAMAGE_TYPES, 1)).get(whole(action.get("damageTypeId")) or 0, "")
    distances = mapping(action.get("range")) or action
    return Arm(
        name=words(action),
        to_hit=whole(action.get("fixedToHit")) or to_hit,
        damage=(Damage(str(dice.plus(added + (whole(action.get("damageBonus")) or 0))), harm),),
        ranged=ranged,
        range=whole(distances.get("range")) if ranged else None,
        long_range=whole(distances.get("longRange")) if ranged else None,
    )
