"""The parts of a stat block that are the same in and out of a fight."""

from collections.abc import Iterable, Iterator, Mapping

from engine.record.action import Action, Attack, Damage, Limit, Save
from engine.record.sheet import Defense, Sheet, Weapon
from engine.record.state import Unit
from engine.resolve.attacks import strikes
from engine.rules.schema import Rules
from engine.terms import ABILITIES
from engine.text import listed, title_of
from screens.widgets.spans import Line, fit, flow, joined, paragraphs, wrap
from screens.widgets.vitals import words

SHIELD = "shield"
_PERIODS = {"long": "day", "round": "round"}
_COSTS = {"bonus-action": "bonus action", "reaction": "reaction", "legendary": "legendary", "lair": "lair"}


def stat(label: str, value: object, colour: str = "bold") -> Line:
    return [(f"{label} ", "muted"), (str(value), colour)]


def heading(text: str, width: int) -> Line:
    return [(f"{text} ", "bold primary"), ("─" * (width - len(text) - 1), "faint")]


def classes_of(sheet: Sheet) -> str:
    """`Fighter 5 / Wizard 2`."""
    return " / ".join(f"{words(each.name).title()} {each.level}" for each in sheet.classes)


def kind(sheet: Sheet) -> str:
    """`Small humanoid, neutral evil · CR 1/4`, or `Medium elf · Rogue 7 · thief`."""
    body = f"{sheet.size.title()} {words(sheet.species) or sheet.type}".strip()
    what = ", ".join(filter(None, [body, sheet.alignment]))
    level = f"level {sheet.level}" if sheet.level else f"CR {sheet.cr}" if sheet.cr else ""
    level = " · ".join(
        [classes_of(sheet) or level, *(words(e.subclass) for e in sheet.classes if e.subclass)]
    )
    return " · ".join(filter(None, [what, level, sheet.source or str(sheet.edition or "")]))


def other_speeds(speeds: Mapping[str, int], unit: Unit) -> list[Line]:
    return [stat(how, unit.show(feet), "") for how, feet in speeds.items()]


def abilities(sheet: Sheet, width: int) -> list[Line]:
    """One line of modifiers, with the scores as well where there is room."""
    mods = {each.upper(): f"{sheet.mod(each):+}" if each in sheet.scores else "?" for each in ABILITIES}
    if width >= 66:
        scores = [f" {sheet.scores.get(each, '')}".rstrip() for each in ABILITIES]
        cells = [[*stat(*pair), (score, "muted")] for pair, score in zip(mods.items(), scores, strict=True)]
        return flow(cells, width)
    if width >= 41:
        return flow([stat(*pair) for pair in mods.items()], width, ("  " if width >= 47 else " ", ""))
    column = max(4, min(6, width // 6))
    return [
        [(fit(name, column), "muted") for name in mods],
        [(fit(mod.rjust(3), column), "bold") for mod in mods.values()],
    ]


def attacks(
    sheet: Sheet,
    unit: Unit,
    width: int,
    counters: Mapping[str, int],
    strikes: Mapping[str, Attack],
    rules: Rules | None = None,
) -> list[Line]:
    """A line for each weapon and action."""
    rows = [(each.name, _weapon(each, strikes.get(each.name), unit, rules)) for each in sheet.weapons]
    rows += [(each.name, _action(each, unit, counters)) for each in sheet.actions]
    lines: list[Line] = []
    for name, parts in rows:
        lines += wrap(joined([[(name, "bold")], *parts], (" ", "")), width, indent=2)
    return lines


def _damage(parts: Iterable[Damage]) -> Line:
    return joined(
        ([(part.dice, ""), (f" {part.type}".rstrip(), "muted")] for part in parts), (" + ", "muted")
    )


def _distance(reach: int | None, near: int | None, far: int | None, unit: Unit) -> Line:
    said = [f"reach {unit.show(reach)}"] if reach and reach > 5 else []
    if near:
        said.append(f"{near // unit.feet}/{unit.show(far)}" if far else unit.show(near))
    return [(", ".join(each.replace(" ", "\xa0") for each in said), "muted")] if said else []


def _attack(attack: Attack, unit: Unit) -> list[Line]:
    return [
        [] if attack.to_hit is None else [(f"{attack.to_hit:+}", "bold accent")],
        _damage(attack.damage),
        _distance(attack.reach, attack.range, attack.long_range, unit),
        *([(words(each.condition), "warn")] for each in attack.conditions),
        *(_save(attack.save) if attack.save else []),
    ]


def _save(save: Save) -> list[Line]:
    dc = "" if save.dc is None else f"DC\xa0{save.dc}\xa0"
    return [
        [(f"{dc}{save.ability.title()}", "bold accent")],
        _damage(save.damage),
        [("(half)", "muted")] if save.half and save.damage else [],
        *([(words(each.condition), "warn")] for each in save.conditions),
    ]


def properties_of(held: Mapping[str, int], rules: Rules | None) -> list[str]:
    """A shield's number is told as what it does, since "Shield shield 2" tells nothing."""

    def told(name: str, number: int) -> str:
        if name == SHIELD:
            return f"{number:+}\xa0AC"
        is_numbered = number != 1 or (rules is not None and rules.item_property(name).numbered)
        return f"{words(name)} {number}" if is_numbered else words(name)

    return [told(name, number) for name, number in held.items()]


def _weapon(weapon: Weapon, strike: Attack | None, unit: Unit, rules: Rules | None) -> list[Line]:
    # A stated to-hit is in the attack's own numbers already.
    held = {name: n for name, n in weapon.properties.items() if not (strike and name == strikes.STATED)}
    named = properties_of(held, rules)
    properties = [(", ".join(named), "muted italic")] if named else []
    if strike:
        return [*_attack(strike, unit), properties]
    bonus = [(f"({weapon.bonus:+})", "accent")] if weapon.bonus else []
    return [bonus, _damage(weapon.damage), _distance(None, weapon.range, weapon.long_range, unit), properties]


def _action(action: Action, unit: Unit, counters: Mapping[str, int]) -> list[Line]:
    parts = _attack(action.attack, unit) if action.attack else []
    parts += _save(action.save) if action.save else []
    parts += [_damage(action.damage), *([(words(each.condition), "warn")] for each in action.conditions)]
    if action.healing:
        parts.append([(f"heals {action.healing}", "good")])
    if action.routines:
        parts.append([("; or ".join(_routine(each) for each in action.routines), "")])
    if action.casts:
        parts.append([("casts " + " or ".join(each.spell for each in action.casts), "")])
    if action.area:
        parts.append([(f"{unit.show(action.area.size)} {action.area.shape}", "muted")])
    if action.cost in _COSTS:
        cost = f" ×{action.legendary_cost}" if action.legendary_cost > 1 else ""
        parts.append([(_COSTS[action.cost] + cost, "secondary")])
    return [*parts, _limit(action.limit, counters) if action.limit else []]


def _routine(names: tuple[str, ...]) -> str:
    return ", ".join(
        name + (f" ×{names.count(name)}" if names.count(name) > 1 else "") for name in dict.fromkeys(names)
    )


def _limit(limit: Limit, counters: Mapping[str, int]) -> Line:
    if limit.recharge:
        when = f"recharge\xa0{limit.recharge}" + ("–6" if limit.recharge < 6 else "")
    else:
        when = f"{limit.uses}/{_PERIODS.get(limit.rest, 'rest')}"
    left = counters.get(limit.counter)
    return [(when, "secondary"), *([] if left is None else [(" ", ""), *pips(left, limit.uses)])]


def pips(left: int, most: int) -> Line:
    """`●●○`, or `7/10` where pips would be too many to count."""
    if max(left, most) > 5 or left < 0:
        return [(f"{left}/{most}", "bold")]
    return [("●" * left, "good"), ("○" * (most - left), "muted")]


def _defenses(defenses: Iterable[Defense]) -> str:
    """Types that share an exception are listed together."""
    groups: dict[str, list[str]] = {}
    for each in defenses:
        exception = each.note or (f"unless {listed(each.unless, 'or')}" if each.unless else "")
        groups.setdefault(exception, []).append(each.type)
    return "; ".join(", ".join(types) + (f" ({why})" if why else "") for why, types in groups.items())


def _proficiencies(sheet: Sheet, saves: bool) -> str:
    keys = dict.fromkeys(
        [*sheet.bonuses, *(key for key, rank in sheet.ranks.items() if rank), *sheet.expertise]
    )
    said = []
    for key in keys:
        if key.endswith("-save") == saves:
            expert = " (expert)" if key in sheet.expertise else ""
            bonus = f"\xa0{sheet.bonuses[key]:+}" if key in sheet.bonuses else expert
            said.append(title_of(key.removesuffix("-save")) + bonus)
    return ", ".join(said)


def _facts(sheet: Sheet, unit: Unit) -> Iterator[tuple[str, str]]:
    yield "Saves", _proficiencies(sheet, saves=True)
    yield "Resists", _defenses(sheet.resist)
    yield "Immune", "; ".join(filter(None, [_defenses(sheet.immune), ", ".join(sheet.condition_immune)]))
    yield "Vulnerable", _defenses(sheet.vuln)
    yield "Skills", _proficiencies(sheet, saves=False)
    yield "Senses", ", ".join(f"{words(sense)} {unit.show(feet)}" for sense, feet in sheet.senses.items())
    yield "Armour", sheet.armor.name if sheet.armor else sheet.ac_note
    yield "Traits", ", ".join(trait.name for trait in sheet.traits)
    yield "Features", ", ".join(map(title_of, sheet.features))
    yield "Masteries", ", ".join(map(words, sheet.masteries))
    yield "Attuned", ", ".join(sheet.attuned)
    yield "Languages", sheet.languages


def _spells(sheet: Sheet, counters: Mapping[str, int], width: int) -> list[Line]:
    numbers = [
        stat("Casts with", "/".join(map(str.title, sheet.casting_abilities))) if sheet.casting else [],
        stat("DC", sheet.spell_dc) if sheet.spell_dc is not None else [],
        stat("Attack", f"{sheet.spell_attack:+}") if sheet.spell_attack is not None else [],
        stat("Slots", "/".join(str(sheet.slots[n]) for n in sorted(sheet.slots))) if sheet.slots else [],
    ]
    names = [
        joined([[(each.name, "italic")], _limit(each.limit, counters) if each.limit else []], (" ", ""))
        + ([(" at will", "muted")] if each.at_will else [])
        for each in sheet.spells
    ]
    return flow(numbers, width) + flow(names, width, (" · ", "muted"))


def _passages(passages: Iterable[tuple[str, str]], width: int) -> list[Line]:
    lines: list[Line] = []
    for name, text in passages:
        if text:
            first, _, rest = text.partition("\n")
            lines += wrap([(f"{name}. ", "bold"), (first, "")], width)
            lines += paragraphs(rest, width) if rest else []
    return lines


def details(
    sheet: Sheet,
    unit: Unit,
    width: int,
    counters: Mapping[str, int],
    features: Iterable[tuple[str, str]] = (),
    effects: Iterable[tuple[str, str]] = (),
) -> list[Line]:
    """Defences and senses, then spells, notes and prose. `features` and `effects` are names and texts."""
    facts = [stat(label, value, "") for label, value in _facts(sheet, unit) if value]
    lines = [line for fact in facts for line in wrap(fact, width, indent=2)]
    sections = {
        "Spells": _spells(sheet, counters, width),
        "Effects on it": _passages(effects, width),
        "Notes": paragraphs(sheet.notes, width) if sheet.notes else [],
        "Features": _passages(features, width),
        "Traits": _passages(((each.name, each.text) for each in sheet.traits), width),
        "Actions": _passages(((each.name, each.text) for each in sheet.actions), width),
        "Regional effects": [line for each in sheet.regional for line in paragraphs(each, width)],
    }
    for title, section in sections.items():
        lines += [heading(title, width), *section] if section else []
    return lines
