"""Wielding weapons and wearing armour."""

from msgspec.structs import replace

from engine.record.action import Damage
from engine.record.creature import Condition
from engine.record.events import SheetSet
from engine.record.sheet import Armor, Weapon
from engine.resolve.core import conditions, hands, marks, stats, triggers
from engine.resolve.core.run import Run
from engine.rules.name_checks import split_property
from engine.rules.schema import Rules
from engine.text import quote, slug


def _title(name: str) -> str:
    return name.replace("-", " ").capitalize()


def listed_weapon(rules: Rules, name: str) -> Weapon:
    rule = rules.weapons[name]
    damage = (Damage(rule.damage, rule.type),) if rule.damage else ()
    properties = dict(map(split_property, rule.properties))
    return Weapon(_title(name), damage, rule.ranged, rule.range or None, rule.long_range or None, properties)


def listed_armor(rules: Rules, name: str) -> Armor:
    rule = rules.armor[name]
    return Armor(_title(name), rule.base, rule.kind, dict(map(split_property, rule.properties)))


def arm(run: Run, who: int, weapon: Weapon) -> None:
    """A weapon of the same name is replaced."""
    sheet, before = run[who].sheet, stats.armor_class(run.profile(who))
    weapons = [weapon if slug(each.name) == slug(weapon.name) else each for each in sheet.weapons]
    run.emit(
        SheetSet(who, replace(sheet, weapons=tuple(weapons if weapon in weapons else [*weapons, weapon])))
    )
    run.announce(f"{run[who].name} wields {weapon.name}{_new_ac(run, who, before)}", who)
    _doubt_a_stated_ac(run, who, weapon, before)
    _tell_of_full_hands(run, who, weapon)
    _handle(run, who, weapon)


def _doubt_a_stated_ac(run: Run, who: int, weapon: Weapon, before: int | None) -> None:
    """The AC on a player's sheet usually has the shield in it."""
    creature, now = run[who], stats.armor_class(run.profile(who))
    stated = creature.sheet.ac
    if creature.sheet.player and stated is not None and before and now and now > before:
        offer = f"set {quote(creature.name)} ac={stated - (now - before)}"
        told = f"{weapon.name} adds {now - before} to the AC {stated} that was given. If that had it already"
        run.remind(f"{told}: {offer}", who, offer=offer)


def _tell_of_full_hands(run: Run, who: int, new: Weapon) -> None:
    """Having both is no breach, since only an attack needs the two hands."""
    for each in run[who].sheet.weapons:
        shield = hands.shield_beside(run, who, each.name) if "two-handed" in each.properties else None
        if shield and new.name in (each.name, shield):
            name = run[who].name
            told = f"{each.name} takes both hands. To attack with it"
            run.remind(f"{told}: stow {quote(name)} {quote(shield)}", who)


def stow(run: Run, who: int, weapon: Weapon, dropped: bool = False) -> None:
    sheet, before = run[who].sheet, stats.armor_class(run.profile(who))
    run.emit(SheetSet(who, replace(sheet, weapons=tuple(each for each in sheet.weapons if each != weapon))))
    deed = "drops" if dropped else "stows"
    run.announce(f"{run[who].name} {deed} {weapon.name}{_new_ac(run, who, before)}", who)
    if not dropped:
        _handle(run, who, weapon)
    kept = {slug(each.name) for each in run[who].sheet.weapons}

    def goes_with_it(condition: Condition) -> bool:
        imbue = condition.effect.imbues if condition.effect else None
        names = imbue.weapons if imbue and imbue.held else ()
        return slug(weapon.name) in names and kept.isdisjoint(names)

    conditions.remove(run, who, goes_with_it)


def _new_ac(run: Run, who: int, before: int | None) -> str:
    now = stats.armor_class(run.profile(who))
    return "" if now == before else f": AC {'unknown' if now is None else now}"


def _handle(run: Run, who: int, weapon: Weapon) -> None:
    awkward = any(run.rules.item_property(name).slow_to_draw for name in weapon.properties)
    if awkward and who == run.state.active and marks.mark(run, who, "drew-heavy"):
        run.warn("A heavy weapon can be drawn or stowed only once a turn. To drop it, add drop.", who)


def wear(run: Run, who: int, armor: Armor) -> None:
    """From now on AC is derived from the armour, and no longer stated."""
    run.emit(SheetSet(who, replace(run[who].sheet, armor=armor, ac=None, ac_note="")))
    worn = "no armour" if armor.name.casefold() == "none" else armor.name
    run.announce(f"{run[who].name} wears {worn}: AC {stats.armor_class(run.profile(who))}", who)
    triggers.happens(run, "donned", who)
