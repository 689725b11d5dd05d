"""Weapons, armour and attunement."""

import re
from itertools import product

from msgspec.structs import replace

from engine.errors import Refusal
from engine.language import matching, values
from engine.language.args import Args
from engine.language.table import Plan, verb
from engine.record.sheet import Armor, Weapon
from engine.resolve.actions import gear, magic_items
from engine.resolve.attacks.strikes import STATED
from engine.resolve.core.run import Run
from engine.resolve.fight import roster
from engine.terms import SQUARE_FEET
from engine.text import one_line, slug

GROUP = "Equipment"
_NUMBER = r"\(([0-9]+)\)"
_BRACKETED = re.compile(rf"([a-z-]+){_NUMBER}")


def read_property(args: Args, properties: dict[str, int]) -> bool:
    """`light`, `keen=1` or, as the books print it, `keen (1)`, if it is next."""
    known, word = args.rules.properties, args.peek()
    args.expect(f"{name}=" if rule.numbered else name for name, rule in known.items())
    if word is None:
        return False
    bracketed = _BRACKETED.fullmatch(word.plain)
    said, number = (
        bracketed.groups() if bracketed else (word.key or word.plain, word.value if word.key else "1")
    )
    if (name := matching.exact(said, known)) is None:
        return False
    args.at += 1
    if known[name].numbered and not (bracketed or word.key) and (apart := _number_apart(args)):
        number = apart
    properties[name] = values.number(number, name, 0, 1000)
    return True


def _number_apart(args: Args) -> str:
    word = args.peek()
    found = re.fullmatch(_NUMBER, word.plain) if word else None
    args.at += found is not None
    return found[1] if found else ""


def _own_name(args: Args) -> str:
    name = one_line(args.take("The name").text)
    roster.check_name(name)
    return name


def _describes_its_own(args: Args) -> bool:
    """Whether dice or a base follow the next word, which then names something new and is no prefix."""
    return any(word.key == "base" or word.plain[:1].isdigit() for word in args.words[args.at + 1 :])


def _weapon(args: Args) -> Weapon:
    rules = args.rules
    names = {alias: name for name, rule in rules.weapons.items() for alias in rule.aliases}
    own = _describes_its_own(args) or any(word.key in rules.properties for word in args.words[args.at + 1 :])
    found = args.name([*rules.weapons, *names], loosely=False) or (None if own else args.name(rules.weapons))
    return gear.listed_weapon(rules, names.get(found, found)) if found else Weapon(_own_name(args))


@verb(
    "arm WHO NAME [DICE TYPE] [hit=N] [ranged] [range=N/N] [rank=N] [bonus=N] [properties]",
    "Wield a listed weapon or shield, or one that you describe. With `hit=`, its numbers are final",
    GROUP,
)
def arm(args: Args) -> Plan:
    who = args.creatures()
    several = _listed_weapons(args)
    if not several:
        return _wearing(args, who) if _is_only_armor(args) else _wielding(args, who)
    args.at = len(args.words)

    def plan(run: Run) -> None:
        for each, weapon in product(who, several):
            gear.arm(run, each, replace(weapon, rank=run[each].sheet.ranks.get(slug(weapon.name), 1)))

    return plan


def _listed_weapons(args: Args) -> list[Weapon]:
    """The rest of the line, if it is several of the ruleset's weapons with commas between."""
    typed = " ".join(word.text for word in args.words[args.at :]).split(",")
    names = [matching.exact(each, args.rules.weapons) for each in typed]
    found = [gear.listed_weapon(args.rules, name) for name in names if name]
    return found if len(found) == len(typed) > 1 else []


def _is_only_armor(args: Args) -> bool:
    """Whether the rest of the line is the whole name of a listed armour, and of no weapon."""
    name = slug(" ".join(word.text for word in args.words[args.at :]))
    name = name.removesuffix("-armor").removesuffix("-armour")
    return name in args.rules.armor and name not in args.rules.weapons


def _wielding(args: Args, who: list[int]) -> Plan:
    weapon, unit = _weapon(args), args.state.unit
    properties, parts, rank = dict(weapon.properties), [], None
    while word := args.peek():
        if part := args.damage():
            parts.append(part)
        elif args.flag("ranged"):
            weapon = replace(weapon, ranged=True)
        elif (text := args.keyed("range")) is not None or (
            word.key == "thrown" and (text := args.keyed("thrown"))
        ):
            near, _, far = text.partition("/")
            weapon = replace(
                weapon,
                range=values.feet(near, "range", unit),
                long_range=values.feet(far or near, "range", unit),
            )
            properties |= {} if word.key == "range" else {"thrown": 1}
        elif (text := args.keyed("hit")) is not None:
            properties[STATED] = values.number(text, "To hit", -100, 100)
        elif (text := args.keyed("rank")) is not None:
            rank = values.number(text, "rank", 0, 10)
        elif (text := args.keyed("bonus")) is not None:
            weapon = replace(weapon, bonus=values.number(text, "bonus", -100, 100))
        elif read_property(args, properties):
            continue
        elif parts and not parts[0].type and (kind := args.flag(*args.rules.damage.types)):
            parts[0] = replace(parts[0], type=kind)
        else:
            raise args.stray([*args.rules.properties, *args.rules.damage.types])
    lost = weapon.damage[0].type if weapon.damage and parts and not parts[0].type else ""
    if "thrown" in properties and weapon.range is None:
        weapon = replace(weapon, range=4 * SQUARE_FEET, long_range=12 * SQUARE_FEET)
    weapon = replace(weapon, damage=tuple(parts) or weapon.damage, properties=properties)
    if not weapon.damage and not properties:
        unknown = matching.unknown(weapon.name, list(args.rules.weapons), "weapon")
        raise Refusal(f"{unknown} Or describe it: 1d8 slashing.")

    def plan(run: Run) -> None:
        for each in who:
            trained = run[each].sheet.ranks.get(slug(weapon.name), 1) if rank is None else rank
            gear.arm(run, each, replace(weapon, rank=trained))
        if lost:
            offer = f"{args.line} {lost}"
            run.remind(f"With no type, nothing resists this {weapon.name}: {offer}", *who, offer=offer)

    return plan


@verb("stow WHO NAME [drop]", "Put a weapon away, or let it fall", GROUP)
def stow(args: Args) -> Plan:
    who = args.creature()
    wielded = {weapon.name: weapon for weapon in args.state.creatures[who].sheet.weapons}
    weapon = wielded[args.required_name(wielded, "wielded weapon")]
    dropped = bool(args.flag("drop"))
    return lambda run: gear.stow(run, who, weapon, dropped)


@verb(
    "wear WHO NAME [base=N] [light|medium|heavy] [properties]",
    "Wear armour, from which AC is then derived",
    GROUP,
)
def wear(args: Args) -> Plan:
    who = args.creatures()
    if (word := args.peek()) and word.plain == "shield":
        return _wielding(args, who)
    return _wearing(args, who)


def _wearing(args: Args, who: list[int]) -> Plan:
    rules = args.rules
    found = args.name(rules.armor, loosely=not _describes_its_own(args))
    armor = (
        gear.listed_armor(rules, found)
        if found
        else Armor(_own_name(args), -1, next(iter(rules.armor_kinds), ""))
    )
    args.flag("armor", "armour")
    properties = dict(armor.properties)
    while args.peek():
        if (text := args.keyed("base")) is not None:
            armor = replace(armor, base=values.number(text, "base", 0, 100))
        elif kind := args.flag(*rules.armor_kinds):
            armor = replace(armor, kind=kind)
        elif not read_property(args, properties):
            raise args.stray([*rules.properties, *rules.armor_kinds])
    if armor.base < 0:
        raise Refusal(
            f"{matching.unknown(armor.name, list(rules.armor), 'armour')} Or describe it: base=14 medium."
        )

    def plan(run: Run) -> None:
        for each in who:
            gear.wear(run, each, replace(armor, properties=properties))

    return plan


def _item(args: Args) -> str:
    item = one_line(args.rest())
    if not item:
        raise args.missing("The item")
    return item


@verb("attune WHO ITEM", "Attune to a magic item", GROUP)
def attune(args: Args) -> Plan:
    who, item = args.creature(spare=1), _item(args)
    return lambda run: magic_items.attune(run, who, item)


@verb("unattune WHO ITEM", "End an attunement", GROUP)
def unattune(args: Args) -> Plan:
    who = args.creature(spare=1)
    item = args.required_name(args.state.creatures[who].sheet.attuned, "attuned item")
    return lambda run: magic_items.unattune(run, who, item)
