"""A D&D Beyond character's features, spells and slots."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from bestiary.importers.beyond.arms import actions_of, is_attack
from bestiary.importers.beyond.character import NAME, Character, ability_of, is_in_use, records, source_of
from bestiary.importers.characters.naming import MASTERY
from bestiary.importers.characters.written import Incantation, Listed, Origin
from bestiary.importers.markup import without_html
from bestiary.importers.sheets import MAX_TEXT
from bestiary.importers.values import Data, dig, mapping, sequence, whole, words
from engine.record.action import Cost, Limit
from engine.record.sheet import KnownSpell
from engine.rules.spell_slots import shared_slots
from engine.terms import Ability
from engine.text import slug

_COSTS: dict[int, Cost] = {1: "action", 3: "bonus-action", 4: "reaction"}
_SHORT_REST, _ROUNDS_UP = 1, 2
_ORIGINS: dict[str, Origin] = {"race": "species", "class": "class", "feat": "feat"}
# These only say how another feature is set.
_SETTING = re.compile(rf"Activate .*|{MASTERY} \(.*\)|.* \({MASTERY}\)|.*Weapon Master(?:y|ies).*")


def _text(definition: Any) -> str:
    """A snippet is shorter, but may have sums in it that only D&D Beyond can do."""
    snippet, description = (words(dig(definition, key))[:MAX_TEXT] for key in ("snippet", "description"))
    text = without_html(description if description and (not snippet or "{{" in snippet) else snippet)
    text = re.sub(r"\[/?[a-z]{2,12}\](?:[^\[\];]{1,60};)?", "", text)
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.split("\n"))))


def _limit(hero: Character, name: str, uses: Any) -> Limit | None:
    ability = ability_of(dig(uses, "statModifierUsesId"))
    count = (whole(dig(uses, "maxUses")) or 0) + (max(1, hero.mod(ability)) if ability else 0)
    if dig(uses, "useProficiencyBonus"):
        count = (
            count * hero.proficiency
            if dig(uses, "proficiencyBonusOperator") == 2
            else count + hero.proficiency
        )
    short = dig(uses, "resetType") in (_SHORT_REST, "Short Rest")
    return Limit(slug(name), count, rest="short" if short else "long") if count > 0 else None


def features_of(hero: Character) -> Iterator[Listed]:
    record = hero.record
    held: list[tuple[Origin, Any]] = [
        ("class", each)
        for taken in hero.classes
        for each in records(taken.get("classFeatures"))
        if hero.has_reached(dig(each, "definition.id"))
    ]
    held += [("species", each) for each in records(dig(record, "race.racialTraits"))]
    held += [("feat", each) for each in records(record.get("feats"))]
    for key, origin in _ORIGINS.items():
        held += [
            (origin, e) for e in records(dig(record, f"options.{key}")) if hero.has_reached(source_of(e))
        ]
    actions = [each for each in actions_of(hero) if not is_attack(each)]
    uses = {words(each): each for each in actions}
    uses |= {
        words(each).partition(": ")[2]: each for each in actions if words(each).partition(": ")[2] not in uses
    }
    for origin, each in held:
        definition = mapping(each.get("definition"))
        hidden = definition.get("hideInSheet") or "__DISGUISE_FEAT" in (
            e.get("tagName") for e in records(definition.get("categories"))
        )
        name = words(definition)
        if not (
            hidden or _SETTING.fullmatch(name) or (whole(definition.get("requiredLevel")) or 0) > hero.level
        ):
            yield _listed(hero, name, _text(definition), origin, uses.get(name, {}))
    for each in records(record.get("customActions")):
        if not is_attack(each):
            yield _listed(hero, words(each), _text(each), "item", each)
    for item in filter(is_in_use, hero.items):
        name = words(hero.changed(NAME, item.get("id"))) or words(item.get("definition"))
        if dig(item, "definition.magic") and not re.search(r"\+\d", name):
            yield Listed(name, _text(item.get("definition")), "item")


def _listed(hero: Character, name: str, text: str, origin: Origin, use: Data) -> Listed:
    cost = _COSTS.get(whole(dig(use, "activation.activationType") or use.get("activationType")) or 0)
    return Listed(name, text or _text(use), origin, cost, _limit(hero, name, use.get("limitedUse")))


def spells_of(hero: Character) -> Iterator[Incantation]:
    """An item's spells cost its charges, so they are left to its text."""
    classes = {each.get("id"): each for each in hero.classes}
    main = casting_class(hero)
    for book in records(hero.record.get("classSpells")):
        taken = classes.get(book.get("characterClassId"), {})
        for each in records(book.get("spells")):
            ready = each.get("prepared") or each.get("alwaysPrepared") or not dig(each, "definition.level")
            ability = casting_ability(taken)
            spell = KnownSpell(
                words(each.get("definition")), ability=None if ability == casting_ability(main) else ability
            )
            prepares = dig(taken, "definition.spellPrepareType")
            yield Incantation(spell, _text(each.get("definition")), bool(ready or not prepares), _save(each))
    for origin, given in mapping(hero.record.get("spells")).items():
        for each in records(given) if origin != "item" else ():
            name, ability = words(each.get("definition")), ability_of(each.get("spellCastingAbilityId"))
            limit = None if each.get("usesSpellSlot") else _limit(hero, name, each.get("limitedUse"))
            free = bool(dig(each, "definition.level")) and each.get("usesSpellSlot") is False and not limit
            spell = KnownSpell(
                name, free, limit, ability=None if ability == casting_ability(main) else ability
            )
            yield Incantation(spell, _text(each.get("definition")), save=_save(each))


def _save(spell: Data) -> Ability | None:
    """After a roll to hit, the damage does not hang on the save."""
    is_by_save = dig(spell, "definition.requiresSavingThrow") and not dig(
        spell, "definition.requiresAttackRoll"
    )
    return ability_of(dig(spell, "definition.saveDcAbilityId")) if is_by_save else None


def _casts(taken: Data) -> bool:
    return any(dig(taken, f"{key}.canCastSpells") for key in ("definition", "subclassDefinition"))


def casting_class(hero: Character) -> Data:
    return max(filter(_casts, hero.classes), key=lambda each: whole(each.get("level")) or 0, default={})


def casting_ability(taken: Data) -> Ability | None:
    return ability_of(
        dig(taken, "definition.spellCastingAbilityId")
        or dig(taken, "subclassDefinition.spellCastingAbilityId")
    )


def _own_slots(taken: Data) -> dict[int, int]:
    table, level = (
        sequence(dig(taken, "definition.spellRules.levelSpellSlots")),
        whole(taken.get("level")) or 0,
    )
    row = sequence(table[level]) if 0 <= level < len(table) else []
    return {slot: count for slot, each in enumerate(row, 1) if (count := whole(each))}


def slots_of(hero: Character) -> tuple[dict[int, int], dict[int, int]]:
    """All of them, and those of pact magic. Every class has a table, whether it casts or not."""
    pact: Counter[int] = Counter()
    casters = []
    for taken in filter(_casts, hero.classes):
        names = (words(each.get("definition")) for each in records(taken.get("classFeatures")))
        if "Pact Magic" in names:
            pact.update(_own_slots(taken))
        elif _own_slots(taken):
            casters.append(taken)
    reached = 0
    for taken in casters:
        rules, level = mapping(dig(taken, "definition.spellRules")), whole(taken.get("level")) or 0
        share = whole(rules.get("multiClassSpellSlotDivisor")) or 1
        reached += (
            -(-level // share) if rules.get("multiClassSpellSlotRounding") == _ROUNDS_UP else level // share
        )
    shared = _own_slots(casters[0]) if len(casters) == 1 else shared_slots([("full", reached)])
    return dict(Counter(shared) + pact), dict(pact)
