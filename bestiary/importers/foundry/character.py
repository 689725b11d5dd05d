"""A Foundry player character, of either edition."""

from collections import Counter
from collections.abc import Iterator

from bestiary.block import Block
from bestiary.importers import values
from bestiary.importers.characters.written import Arm, Incantation, Listed, Origin, Taken, Written
from bestiary.importers.foundry.activity import Activity, activities_of, chosen
from bestiary.importers.foundry.actor import hit_die, identifier
from bestiary.importers.foundry.armor import worn
from bestiary.importers.foundry.description import describe
from bestiary.importers.foundry.effects import in_force, is_in_use, members, name_of, system_of
from bestiary.importers.foundry.hero import Hero
from bestiary.importers.foundry.spells import slots_of
from bestiary.importers.values import Data, dig, mapping, sequence, whole, words
from bestiary.prose import header
from bestiary.prose.wording import DAMAGE_TYPES
from engine.record.action import Cost, Damage, Limit
from engine.record.sheet import Armor, KnownSpell
from engine.rules.spell_slots import pact_slots
from engine.terms import ABILITIES, Ability
from engine.text import slug

_ORIGINS: dict[str, Origin] = {"class": "class", "race": "species", "feat": "feat"}
_COSTS: dict[str, Cost] = {"action": "action", "bonus": "bonus-action", "reaction": "reaction"}
_PROPERTIES = {
    "ada": "adamantine",
    "amm": "ammunition",
    "fin": "finesse",
    "hvy": "heavy",
    "lgt": "light",
    "lod": "loading",
    "mgc": "magical",
    "rch": "reach",
    "sil": "silvered",
    "thr": "thrown",
    "two": "two-handed",
    "ver": "versatile",
}
_MORE_ATTACKS = {"extra-attack": 2, "two-extra-attacks": 3, "three-extra-attacks": 4}
_OLD_ALERT = 5
_WEIGHED_DOWN = 10


def as_written(hero: Hero, block: Block, skills: dict[str, str]) -> Written:
    """`block` has what is read as a monster's is, and `skills` their names by Foundry's keys."""
    sound = len(hero.unread)
    ability, armor = _casting(hero), worn(hero, "light", "medium", "heavy")
    spells, features = list(_spells(hero, ability)), list(_features(hero))
    # Their formulas are only text, so nothing is lost with them.
    del hero.unread[sound:]
    casts = any(dig(each, "spellcasting.progression") not in (None, "", "none") for each in hero.classes)
    casting = values.ability(ability) if casts or spells else None
    pacts = [
        whole(e.get("levels")) or 0 for e in hero.classes if dig(e, "spellcasting.progression") == "pact"
    ]
    dc, race = hero.save_dc(ability), hero.of_type("race")
    # Foundry knows no such conditions, and they would be read as kinds of damage.
    unharmed = [each for each in chosen(hero.get("traits.ci.value")) if each not in DAMAGE_TYPES]
    return Written(
        name=hero.name,
        source="Foundry",
        edition=None if hero.is_revised is None else 2024 if hero.is_revised else 2014,
        classes=[_taken(hero, each) for each in hero.of_type("class")],
        level=whole(hero.get("details.level")),
        species=words(race[:1] or hero.get("details.race")),
        size=block.size,
        alignment=block.alignment,
        scores=block.scores,
        bonuses=_bonuses(hero, skills),
        ac=block.ac,
        ac_note=block.ac_note,
        armor=armor and Armor(words(armor[1]), whole(dig(system_of(armor[1]), "armor.value")) or 0, armor[0]),
        hp=block.hp,
        initiative=_initiative(hero),
        speeds=_speeds(hero) or header.read_speeds(block.speed),
        senses=_feet(hero, "senses", "blindsight", "darkvision", "tremorsense", "truesight"),
        resistances=block.resistances,
        immunities=words([block.immunities, words(unharmed)], "; "),
        vulnerabilities=block.vulnerabilities,
        languages=block.languages,
        attacks=max((_MORE_ATTACKS.get(slug(words(each)), 1) for each in hero.of_type("feat")), default=1),
        arms=list(_arms(hero)),
        masteries=chosen(hero.get("traits.weaponProf.mastery.value")),
        features=features,
        hints=[name_of(each) for _, each in in_force(hero.record, hero.items)],
        chosen_resistances=list(_chosen_resistances(hero)),
        attuned=[
            words(e) for e in hero.items if system_of(e).get("attuned") or system_of(e).get("attunement") == 2
        ],
        casting=casting,
        spell_dc=dc + hero.number(hero.get("bonuses.spell.dc")) if casting else None,
        spell_attack=dc - 8 + hero.number(hero.get("bonuses.rsak.attack")) if casting else None,
        slots=slots_of(hero),
        pact_slots=pact_slots([("pact", each) for each in pacts]),
        spells=spells,
    )


def _casting(hero: Hero) -> str:
    """Its highest class's ability. With no class that casts, the one that most of its spells have."""
    classes = sorted(hero.classes, key=lambda each: -(whole(each.get("levels")) or 0))
    by_spell = Counter(words(system_of(each).get("ability")) for each in hero.of_type("spell"))
    named = [*map(_cast_by, classes), *(name for name, _ in by_spell.most_common())]
    return next(filter(values.ability, named), hero.casting)


def _cast_by(taken: Data) -> str:
    casts = dig(taken, "spellcasting.progression") != "none"
    return words(dig(taken, "spellcasting.ability")) if casts else ""


def _chosen_resistances(hero: Hero) -> Iterator[tuple[Origin, str]]:
    for item in hero.of_type("race", "subclass"):
        for step in members(system_of(item).get("advancement")):
            for each in chosen(dig(step, "value.chosen")):
                if each.startswith("dr:"):
                    yield "species" if item.get("type") == "race" else "class", each.removeprefix("dr:")


def _taken(hero: Hero, item: Data) -> Taken:
    system = system_of(item)
    subclass = words(hero.subclass_of(item) or system.get("subclass"))
    return Taken(words(item), whole(system.get("levels")) or 1, subclass, hit_die(system))


def _untrained(hero: Hero, ability: str) -> int:
    if hero.flags.get("remarkableAthlete") and not hero.is_revised and ability in ABILITIES[:3]:
        return -(-hero.proficiency // 2)
    return hero.proficiency // 2 if hero.flags.get("jackOfAllTrades") else 0


def _sum(hero: Hero, *paths: str) -> int:
    return sum(hero.number(hero.get(path)) for path in paths)


def _check(hero: Hero, ability: str) -> int:
    return hero.mod(ability) + _sum(hero, "bonuses.abilities.check", f"abilities.{ability}.bonuses.check")


def _bonuses(hero: Hero, skills: dict[str, str]) -> dict[str, int]:
    found = {}
    for each in ABILITIES:
        trained = hero.training(hero.flags.get("diamondSoul") or hero.get(f"abilities.{each}.proficient"))
        extra = _sum(hero, f"abilities.{each}.bonuses.save", "bonuses.abilities.save")
        found[f"{each}-save"] = hero.mod(each) + trained + extra
    for key, name in skills.items():
        if ability := words(hero.get(f"skills.{key}.ability")):
            trained = hero.training(hero.get(f"skills.{key}.value")) or _untrained(hero, ability)
            extra = _sum(hero, f"skills.{key}.bonuses.check", "bonuses.abilities.skill")
            found[slug(name)] = _check(hero, ability) + trained + extra
    return found


def _initiative(hero: Hero) -> int:
    ability, alert = words(hero.get("attributes.init.ability")) or "dex", hero.flags.get("initiativeAlert")
    if hero.is_revised:
        trained = hero.proficiency if alert else 0
    else:
        trained = _untrained(hero, ability) + (_OLD_ALERT if alert else 0)
    # The oldest versions kept the player's own bonus as `value`, and a total as `bonus`.
    own = hero.get("attributes.init.value") or hero.get("attributes.init.bonus")
    return _check(hero, ability) + trained + hero.number(own)


def _feet(hero: Hero, key: str, *names: str) -> dict[str, int]:
    stated = mapping(hero.get(f"attributes.{key}"))
    if stated.get("units") == "m":
        return {
            name: round(float(stated[name]) / 1.5) * 5
            for name in names
            if isinstance(stated.get(name), int | float)
        }
    return {name: feet for name in names if (feet := hero.number(stated.get(name)))}


def _speeds(hero: Hero) -> dict[str, int]:
    speeds = _feet(hero, "movement", "walk", "burrow", "climb", "fly", "swim", "bonus")
    faster, times = speeds.pop("bonus", 0), hero.get("attributes.movement.multiplier")
    if _is_weighed_down(hero):
        faster -= _WEIGHED_DOWN
    times = times if isinstance(times, int | float) and 0 <= times <= 10 else hero.number(times) or 1
    return {mode: int(max(0, feet + faster) * times) for mode, feet in speeds.items()}


def _is_weighed_down(hero: Hero) -> bool:
    """By armour that needs more Strength, which Foundry counts since version 6."""
    armor, version = worn(hero, "light", "medium", "heavy"), whole(dig(hero.record, "_stats.systemVersion"))
    needed = whole(system_of(armor[1]).get("strength")) or 0 if armor and (version or 0) >= 6 else 0
    return needed > (whole(hero.get("abilities.str.value")) or 10) and not hero.flags.get(
        "ignoreArmorSpeedReduction"
    )


def _ready(hero: Hero, item: Data) -> list[Activity]:
    """Less the activities that it only holds for what it enchants."""
    riders = sequence(dig(item, "flags.dnd5e.riders.activity"))
    return [each for each in activities_of(item, hero) if each.fields.get("_id", "") not in riders]


def _plainness(attack: Activity) -> tuple[bool, int, int]:
    """A weapon's usual attack spends nothing and has no dice for special times."""
    return not dig(attack.fields, "consumption.targets"), -len(attack.damage()), attack.to_hit()


def _arms(hero: Hero) -> Iterator[Arm]:
    for item in sorted(hero.of_type("weapon"), key=lambda each: not system_of(each).get("equipped")):
        attacks = [each for each in _ready(hero, item) if each.kind == "attack" and each.damage()]
        if not attacks:
            continue
        attack, system = max(attacks, key=_plainness), system_of(item)
        hero.other_attacks += [
            f"{words(item)} ({words([each.fields.get('name'), each.damage_line()], ': ')})"
            for each in attacks
            if len(each.damage()) > len(attack.damage())
        ]
        damage, flies = attack.damage(), attack.is_ranged or "thr" in attack.properties
        yield Arm(
            name=words(item),
            kind=words(dig(system, "type.baseItem") or system.get("baseItem")),
            to_hit=attack.to_hit(),
            damage=tuple(Damage(str(dice), kind) for dice, kind in damage),
            magic=attack.magic,
            ranged=words(dig(system, "type.value") or system.get("weaponType")).endswith("R")
            or (attack.is_ranged and "thr" not in attack.properties),
            range=whole(dig(system, "range.value")) if flies else None,
            long_range=whole(dig(system, "range.long")) if flies else None,
            properties=tuple(_PROPERTIES[each] for each in attack.properties if each in _PROPERTIES),
            unstyled=damage[0][0].flat == attack.mod + attack.magic,
        )


def _limit(hero: Hero, item: Data) -> Limit | None:
    uses = mapping(system_of(item).get("uses"))
    periods = [uses.get("per"), *(each.get("period") for each in members(uses.get("recovery")))]
    count = hero.number(uses.get("max"))
    return Limit(slug(words(item)), count, rest="short" if "sr" in periods else "long") if count > 0 else None


def _features(hero: Hero) -> Iterator[Listed]:
    for item in hero.of_type("feat"):
        activities = _ready(hero, item)
        costs = (_COSTS.get(words(dig(each.fields, "activation.type"))) for each in activities)
        yield Listed(
            words(item),
            describe(item, hero, activities),
            _ORIGINS.get(words(dig(system_of(item), "type.value")), ""),
            next(filter(None, costs), None),
            _limit(hero, item),
            worded=any(each.kind in ("attack", "save") and each.damage() for each in activities),
        )
    for item in filter(is_in_use, hero.of_type("weapon", "equipment")):
        if words(system_of(item).get("rarity")).lower() not in ("", "common") and "+" not in words(item):
            yield Listed(words(item), describe(item, hero, []), "item")


def _spells(hero: Hero, casting: str) -> Iterator[Incantation]:
    """A scroll or a wand has a copy of its spell, which is not its owner's to cast at will."""
    gear = tuple(f".Item.{each.get('_id')}." for each in hero.items if each.get("type") != "feat")
    for item in hero.of_type("spell"):
        if words(dig(item, "flags.dnd5e.cachedFor")).startswith(gear):
            continue
        name, system, limit = words(item), system_of(item), _limit(hero, item)
        method = system.get("method") or dig(system, "preparation.mode")
        prepared = system.get("prepared", dig(system, "preparation.prepared"))
        ready = bool(prepared or not whole(system.get("level")) or method not in ("spell", "prepared"))
        source = words(system.get("sourceClass") or system.get("sourceItem")).removeprefix("class:")
        by_class = (_cast_by(system_of(each)) for each in hero.of_type("class") if identifier(each) == source)
        ability = values.ability(words(system.get("ability")) or next(by_class, ""))
        ability = None if ability == casting else ability
        text, free = describe(item, hero, []), method in ("atwill", "innate")
        if limit:
            yield Incantation(KnownSpell(name, limit=limit, ability=ability), text, save=_save(system))
        if not limit or (not free and any(slots_of(hero).values())):
            yield Incantation(KnownSpell(name, at_will=free, ability=ability), text, ready, _save(system))


def _save(spell: Data) -> Ability | None:
    """After a roll to hit, the damage does not hang on the save."""
    activities = list(members(spell.get("activities")))
    if spell.get("actionType") in ("msak", "rsak") or any(dig(e, "type") == "attack" for e in activities):
        return None
    named = (words(dig(each, "save.ability")) for each in (*activities, spell))
    return values.ability(next(filter(None, named), ""))
