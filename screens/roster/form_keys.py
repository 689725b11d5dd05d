"""The keys of `set` as a form: their sections, their labels, and each one's value as `set` would take it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import get_args

from engine.language.keys import KEYS
from engine.language.setters import HEROIC
from engine.record.creature import Creature, Habit, Side, Status
from engine.record.sheet import Defense, Sheet
from engine.record.state import Unit
from engine.resolve.core.options import REACTIONS, reaction_title
from engine.rules.schema import Rules
from engine.terms import ABILITIES, ABILITY_NAMES, SIZES
from engine.text import one_line, quote
from screens.widgets.fields import ON, Field

_MOVES = ("climb", "swim", "fly", "burrow")
_SECTIONS = {
    "Basics": (
        "name",
        "hp",
        "max_hp",
        "ac",
        "class",
        "subclass",
        "species",
        "level",
        "cr",
        "init_bonus",
        "init",
        "side",
        "hidden",
        "round",
        "player",
    ),
    "Scores": (*ABILITIES, "saves", "skills", "tools", "expertise", "luck"),
    "Features": ("feats", "mastery", "heroic", "reactions"),
    "Body": ("size", "type", "alignment", "speed", *_MOVES, "senses", "languages", "saddle"),
    "Health": ("temp", "status", "death_saves", "successes", "failures", "hp_dice", "hit_die", "poise"),
    "Defence": ("resist", "immune", "vuln", "cond_immune", "ac_bonus", "dex_cap", "legendary_resistance"),
    "Combat": ("attacks", "crit_range", "uses", "legendary"),
    "Magic": ("casting", "spells", "slots", "spell_dc", "spell_attack", "dc_bonus"),
    "Other": ("notes", "regional", "party"),
}
_LABELS = {
    **{str(short): name.title() for name, short in ABILITY_NAMES.items()},
    "hp": "HP",
    "max_hp": "Maximum HP",
    "ac": "AC",
    "cr": "CR",
    "init": "Initiative",
    "init_bonus": "Initiative bonus",
    "hidden": "Hidden from the players",
    "round": "Arrives in round",
    "player": "A player rolls its dice",
    "saddle": "Has a saddle",
    "temp": "Temporary HP",
    "death_saves": "Makes death saves",
    "hp_dice": "HP dice",
    "resist": "Resists",
    "immune": "Immune to",
    "vuln": "Vulnerable to",
    "cond_immune": "Immune to conditions",
    "ac_bonus": "AC bonus",
    "dex_cap": "Dexterity cap",
    "crit_range": "Wider criticals",
    "uses": "Counters",
    "class": "Class and level",
    "feats": "Features",
    "mastery": "Weapon masteries",
    "heroic": "Heroic Inspiration",
    "legendary": "Legendary actions",
    "casting": "Casts with",
    "spell_dc": "Spell DC",
    "dc_bonus": "DC bonus",
    "regional": "Regional effects",
    "party": "Saved party",
    "by": "Summoned by",
}
_CHOICES: dict[str, Sequence[str]] = {
    "side": get_args(Side),
    "status": get_args(Status),
    "size": SIZES,
    "casting": ("none", *ABILITIES),
}
_HABIT = "reactions="
LIST_KEY = "?"
LISTED = frozenset({"class", "subclass", "species", "feats", "mastery", "spells"})
# A stat block in the library has none of these.
OF_THE_FIGHT = frozenset(
    {"hp", "init", "side", "hidden", "player", "temp", "status", "death_saves", "successes", "failures"}
    | {"reactions", "party", "round", "by"}
)


def sections(
    creature: Creature, rules: Rules, unit: Unit, without: Iterable[str] = ()
) -> dict[str, list[Field]]:
    """A key of `KEYS` that has no section here goes in the last."""
    values = _values(creature, rules, unit)
    placed = {*REACTIONS, *(key for keys in _SECTIONS.values() for key in keys)}
    layout = _SECTIONS | {"Other": (*_SECTIONS["Other"], *(key for key in KEYS if key not in placed))}
    optional = {"luck": rules.luck.enabled, "poise": rules.poise.enabled}
    without = {*without, *(key for key, is_played in optional.items() if not is_played)}
    found: dict[str, list[Field]] = {title: [] for title in layout}
    for title, keys in layout.items():
        for key in (key for key in keys if key not in without):
            if key == "reactions":
                found[title] += _habits(creature, rules)
            else:
                value = values[key] if key in values else getattr(creature.sheet, key, None)
                found[title].append(_field(key, value, unit))
    return found


def hint(field: Field) -> str:
    if field.key.startswith(_HABIT):
        return "Whenever it could be used: ask you, always use it, or never. ← and → change it"
    return KEYS[field.key].summary.replace("`", "") if field.key in KEYS else field.hint


def word(field: Field) -> str:
    """The field as a word of `set`."""
    if field.key.startswith(_HABIT):
        return f"{field.key}:{field.value}"
    value = ("yes" if field.value else "no") if field.kind == "switch" else field.value.strip()
    return f"{field.key}={quote(value)}"


def _field(key: str, value: object, unit: Unit) -> Field:
    label = _LABELS.get(key) or key.replace("_", " ").capitalize()
    if isinstance(value, bool):
        return Field(key, label, "switch", ON if value else "")
    if key in _CHOICES:
        return Field(key, label, "choice", str(value or "none"), _CHOICES[key])
    note = unit.name if key in ("speed", *_MOVES) else f"{LIST_KEY} lists" if key in LISTED else ""
    return Field(key, label, value="" if value is None else one_line(str(value)), hint="—", note=note)


def _habits(creature: Creature, rules: Rules) -> list[Field]:
    played = {
        "block": rules.block.enabled,
        "dodge": rules.dodge.enabled,
        "opp": rules.opportunity.provoked_by,
    }
    # One that anyone may be said to cast is offered only to those who have it, and is among their choices.
    names = [name for name in rules.reactions if name in creature.label.habits]
    return [
        Field(_HABIT + name, f"Use {reaction_title(name)}", "choice", creature.habit(name), get_args(Habit))
        for name in dict.fromkeys([*filter(played.get, REACTIONS), *names, *creature.readout.choices])
    ]


def _values(creature: Creature, rules: Rules, unit: Unit) -> dict[str, object]:
    """Every value that is not simply the sheet's field of the same name."""
    sheet, label, health = creature.sheet, creature.label, creature.health
    trained = [*sheet.ranks, *sheet.bonuses]
    saves = [name for name in trained if name.endswith("-save")]
    counters = [(each.name, each.limit) for each in sheet.actions if each.limit and not each.text]
    return {
        "name": label.name,
        "side": label.side,
        "hidden": label.hidden,
        "round": label.arrives,
        "death_saves": label.death_saves,
        "party": label.party,
        "init": creature.initiative,
        "hp": health.hp,
        "max_hp": health.max_hp,
        "temp": health.temp_hp,
        "status": health.status,
        "successes": health.successes,
        "failures": health.failures,
        "ac": "auto" if sheet.ac is None and sheet.armor else sheet.ac,
        **{ability: sheet.scores.get(ability) for ability in ABILITIES},
        "speed": _distance(sheet.speed, unit),
        **{how: _distance(sheet.speeds[how], unit) for how in _MOVES if how in sheet.speeds},
        "saves": _trained(sheet, saves),
        "skills": _trained(sheet, (name for name in trained if name in rules.skills)),
        "tools": _trained(sheet, (name for name in trained if name in rules.tools)),
        "expertise": ", ".join(sheet.expertise),
        **{key: _defenses(getattr(sheet, key)) for key in ("resist", "immune", "vuln")},
        "cond_immune": ", ".join(sheet.condition_immune),
        "senses": ", ".join(f"{sense}:{_distance(feet, unit)}" for sense, feet in sheet.senses.items()),
        "class": ", ".join(f"{each.name} {each.level}" for each in sheet.classes),
        "subclass": ", ".join(each.subclass for each in sheet.classes if each.subclass),
        "feats": ", ".join(sheet.feats),
        "mastery": ", ".join(sheet.masteries),
        "heroic": bool(creature.readout.counters.get(HEROIC)),
        "slots": _slots(sheet.slots),
        "spells": ", ".join(spell.name for spell in sheet.spells),
        "uses": ", ".join(f"{name}:{limit.uses}:{limit.rest}" for name, limit in counters),
        "regional": "; ".join(sheet.regional),
    }


def _distance(feet: int, unit: Unit) -> str:
    return f"{feet}ft" if feet % unit.feet else str(feet // unit.feet)


def _trained(sheet: Sheet, names: Iterable[str]) -> str:
    said = []
    for name in dict.fromkeys(names):
        short, rank = name.removesuffix("-save"), sheet.ranks.get(name, 0)
        if name in sheet.bonuses:
            said.append(f"{short}{sheet.bonuses[name]:+}")
        elif rank:
            said.append(short if rank == 1 else f"{short}:{rank}")
    return ", ".join(said)


def _defenses(defenses: Iterable[Defense]) -> str:
    return ", ".join(":".join([each.type, *each.unless]) for each in defenses)


def _slots(slots: Mapping[int, int]) -> str:
    return ", ".join(str(slots.get(level, 0)) for level in range(1, max(slots, default=0) + 1))
