"""The `key=value` words of `pc`, `add` and `set`. A new key is one row of `KEYS`."""

import re
from collections.abc import Callable
from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import replace

from engine.dice import parse_dice
from engine.language import matching, values
from engine.language.args import Args
from engine.record.action import Action, Limit
from engine.record.creature import Habit, Side, Status
from engine.record.sheet import Defense, KnownSpell, Sheet
from engine.resolve import gear
from engine.resolve.editing import AUTO, ROLLED, Edit
from engine.resolve.options import REACTIONS
from engine.resolve.strikes import MATERIALS
from engine.terms import ABILITIES, ABILITY_NAMES, SIZES, Ability
from engine.text import one_line, slug

Setter = Callable[[Args, Edit, str, str], None]
SENSES = ("darkvision", "blindsight", "truesight", "tremorsense")
SWITCHES = ("hidden", "saddle")
_UNKNOWN = ("", "?", "none", "unknown")


class Key(Struct, frozen=True):
    summary: str
    set: Setter


def read_edit(args: Args) -> Edit:
    """Read `key=value` words to the end of the line."""
    edit = Edit()
    while word := args.peek():
        args.expect(f"{key}=" for key in KEYS)
        if not word.key and word.plain not in SWITCHES:
            raise args.stray(f"{key}=" for key in KEYS)
        args.at += 1
        typed = word.key or word.plain
        key = matching.exact(ABILITY_NAMES.get(typed, typed), KEYS)
        if key is None:
            raise matching.unknown(typed, list(KEYS), "key")
        KEYS[key].set(args, edit, key, word.value.strip() if word.key else "yes")
    return edit


def ability(text: str) -> Ability:
    return ABILITY_NAMES[matching.require(text, ABILITY_NAMES, "ability")]


def _change(edit: Edit, **fields: Any) -> None:
    edit.sheet.append(lambda sheet: replace(sheet, **fields))


def _number(low: int, high: int, optional: bool = False) -> Setter:
    def set_number(args: Args, edit: Edit, key: str, text: str) -> None:
        unknown = text.casefold() in (*_UNKNOWN, AUTO)
        text = text.casefold().removeprefix("d") if key == "hit_die" else text
        _change(edit, **{key: None if optional and unknown else values.number(text, key, low, high)})

    return set_number


def _hp(args: Args, edit: Edit, key: str, text: str) -> None:
    text = text.casefold()
    if text in _UNKNOWN or text in (AUTO, ROLLED):
        edit.hp[key] = None if text in _UNKNOWN else text
    else:
        edit.hp[key] = str(
            parse_dice(text) if "d" in text else values.number(text, key, int(key == "max_hp"))
        )


def _ac(args: Args, edit: Edit, key: str, text: str) -> None:
    if text.casefold() == AUTO:
        bare = gear.listed_armor(args.rules, matching.require("none", args.rules.armor, "armour"))
        edit.sheet.append(lambda sheet: replace(sheet, ac=None, ac_note="", armor=sheet.armor or bare))
    elif text.casefold() in _UNKNOWN:
        _change(edit, ac=None, ac_note="", armor=None)
    else:
        _change(edit, ac=values.number(text, key, 0, 100))


def _initiative(args: Args, edit: Edit, key: str, text: str) -> None:
    edit.initiative[:] = [values.number(text, key, -100, 1000)]


def _score(args: Args, edit: Edit, key: str, text: str) -> None:
    which, score = ability(key), values.number(text, key, 1, 50)
    edit.sheet.append(lambda sheet: replace(sheet, scores={**sheet.scores, which: score}))


def _speed(args: Args, edit: Edit, key: str, text: str) -> None:
    feet = values.feet(text or "0", key, args.state.unit)
    if key == "speed":
        _change(edit, speed=feet)
    else:
        edit.sheet.append(
            lambda s: replace(s, speeds={m: n for m, n in (s.speeds | {key: feet}).items() if n})
        )


def _trained(args: Args, edit: Edit, key: str, text: str) -> None:
    """`stealth`, `stealth:2` for a rank, or `stealth+6` for a finished bonus. It replaces the old list."""
    rules = args.rules
    saves = {f"{each}-save" for each in ABILITIES}
    ranks, bonuses = {}, {}
    for item in values.items(text):
        parts = re.fullmatch(r"(.*?)(?::([0-9]+)|([+-][0-9]+))?", item)
        assert parts is not None
        if key == "saves":
            name = f"{ability(parts[1].strip())}-save"
        elif key == "skills":
            name = matching.require(parts[1], rules.skills, "skill")
        else:
            name = matching.find(parts[1], rules.tools) or slug(parts[1])
        if parts[3]:
            bonuses[name] = values.number(parts[3], name, -100, 100)
        else:
            ranks[name] = values.number(parts[2] or "1", f"The rank in {name}", 1, 10)
    tools = {*rules.tools, *ranks, *bonuses}
    replaced = {"saves": saves, "skills": set(rules.skills), "tools": tools}[key]

    def change(sheet: Sheet) -> Sheet:
        kept = [{k: v for k, v in old.items() if k not in replaced} for old in (sheet.ranks, sheet.bonuses)]
        return replace(sheet, ranks=kept[0] | ranks, bonuses=kept[1] | bonuses)

    edit.sheet.append(change)


def _expertise(args: Args, edit: Edit, key: str, text: str) -> None:
    known = [*args.rules.skills, *args.rules.tools]
    _change(edit, expertise=tuple(matching.require(item, known, "skill") for item in values.items(text)))


def _defenses(args: Args, edit: Edit, key: str, text: str) -> None:
    """`fire`, or `slashing:magical:silvered` with what gets past it. `immune` takes conditions too."""
    types, defenses, conditions = [*args.rules.damage.types, "all"], [], []
    for item in values.items(text):
        name, *unless = item.split(":")
        if (
            key == "immune"
            and not matching.starting(name, types)
            and (found := matching.find(name, args.rules.conditions))
        ):
            conditions.append(found)
        else:
            past = [
                matching.require(each.casefold().removeprefix("non"), sorted(MATERIALS), "material")
                for each in unless
            ]
            defenses.append(Defense(matching.require(name, types, "damage type"), tuple(past)))

    def change(sheet: Sheet) -> Sheet:
        # One that is listed again keeps its note, or it would begin to apply always.
        held = {replace(each, note=""): each for each in getattr(sheet, key)}
        return replace(sheet, **{key: tuple(held.get(each, each) for each in defenses)})

    edit.sheet.append(change)
    if conditions:
        _change(edit, condition_immune=tuple(conditions))


def _known_or_any(field: str, table: str) -> Setter:
    def set_names(args: Args, edit: Edit, key: str, text: str) -> None:
        known = getattr(args.rules, table)
        _change(
            edit, **{field: tuple(matching.find(item, known) or slug(item) for item in values.items(text))}
        )

    return set_names


def _senses(args: Args, edit: Edit, key: str, text: str) -> None:
    senses = {}
    for name, _, reach in (item.partition(":") for item in values.items(text)):
        feet = values.feet(reach, name, args.state.unit) if reach else args.rules.sight.darkvision_range
        senses["darkvision" if slug(name) == "night-vision" else matching.require(name, SENSES, "sense")] = (
            feet
        )
    _change(edit, senses=senses)


def _slots(args: Args, edit: Edit, key: str, text: str) -> None:
    counts = [values.number(item, "A number of slots", 0, 99) for item in values.items(text)[:9]]
    _change(edit, slots={level: count for level, count in enumerate(counts, 1) if count})


def _spells(args: Args, edit: Edit, key: str, text: str) -> None:
    def change(sheet: Sheet) -> Sheet:
        # An imported caster may have spells that the SRD lacks, and it keeps them.
        known = {slug(spell.name): spell for spell in sheet.spells}
        names = [
            item
            if slug(item) in known
            else matching.require(item, args.catalog.spell_names(), args.rules.words.spell)
            for item in values.items(text)
        ]
        return replace(sheet, spells=tuple(known.get(slug(name), KnownSpell(name)) for name in names))

    edit.sheet.append(change)


def _uses(args: Args, edit: Edit, key: str, text: str) -> None:
    """`ki:5:short`: a counter of the GM's own, as an action with that many uses between rests."""
    actions = []
    for item in values.items(text):
        name, count, rest = [*item.split(":"), "", ""][:3]
        uses, short = (
            values.number(count or "1", name, 0, 1000),
            "short".startswith(rest.casefold() or "long"),
        )
        actions.append(
            Action(
                one_line(name), cost="free", limit=Limit(slug(name), uses, rest="short" if short else "long")
            )
        )

    def change(sheet: Sheet) -> Sheet:
        others = [each for each in sheet.actions if each.text or not each.limit]
        return replace(
            sheet, actions=(*others, *(each for each in actions if each.limit and each.limit.uses))
        )

    edit.sheet.append(change)


def _challenge(args: Args, edit: Edit, key: str, text: str) -> None:
    if text.casefold() not in _UNKNOWN and text not in ("1/8", "1/4", "1/2"):
        text = str(values.number(text, "cr (or 1/8, 1/4, 1/2)", 0, 30))
    _change(edit, cr=None if text.casefold() in _UNKNOWN else text)


def _reactions(args: Args, edit: Edit, key: str, text: str) -> None:
    habits = edit.label.setdefault("habits", {})
    for item in values.items(text) if key == "reactions" else [f"{key}:{text}"]:
        name, _, habit = item.rpartition(":")
        for reaction in [matching.require(name, REACTIONS, "reaction")] if name else REACTIONS:
            habits[reaction] = matching.require(habit, get_args(Habit), "habit")


def _player(args: Args, edit: Edit, key: str, text: str) -> None:
    _change(edit, player=values.switch(text, key))
    edit.label.setdefault("death_saves", values.switch(text, key))


def _label(read: Callable[[str, str], object]) -> Setter:
    return lambda args, edit, key, text: edit.label.update({key: read(text, key)})


def _health(field: str, read: Callable[[str, str], object]) -> Setter:
    return lambda args, edit, key, text: edit.health.update({field: read(text, key)})


def _sheet(read: Callable[[str, str], object]) -> Setter:
    return lambda args, edit, key, text: _change(edit, **{key: read(text, key)})


def _one_of(*choices: str) -> Callable[[str, str], str]:
    return lambda text, key: matching.require(text, choices, key)


KEYS: dict[str, Key] = {
    "hp": Key("Hit points: a number, dice, `auto`, `roll`, or `?` for unknown", _hp),
    "max_hp": Key("Maximum hit points", _hp),
    "ac": Key("Armour class: a number, `auto` to derive it, or `?`", _ac),
    "init": Key("Initiative count", _initiative),
    "init_bonus": Key("Added to initiative in place of Dexterity", _number(-100, 100, optional=True)),
    "name": Key("Its label", _label(lambda text, key: one_line(text))),
    "side": Key("`party`, `foes` or `neutral`", _label(_one_of(*get_args(Side)))),
    "hidden": Key("Kept from the players: `yes` or `no`", _label(values.switch)),
    "party": Key("The saved party that its wounds go home to", _label(lambda text, key: one_line(text))),
    "player": Key("A player rolls its dice", _player),
    "death_saves": Key("Goes down at 0 HP, and does not die at once", _label(values.switch)),
    "status": Key("`up`, `down`, `stable` or `dead`", _health("status", _one_of(*get_args(Status)))),
    "temp": Key("Temporary hit points", _health("temp_hp", values.number)),
    "successes": Key(
        "Death saves passed", _health("successes", lambda text, key: values.number(text, key, 0, 9))
    ),
    "failures": Key(
        "Death saves failed", _health("failures", lambda text, key: values.number(text, key, 0, 9))
    ),
    "level": Key("Character level", _number(1, 40, optional=True)),
    "cr": Key("Challenge rating", _challenge),
    "hp_dice": Key(
        "What `hp=roll` rolls, such as `2d8+2`",
        _sheet(lambda text, key: None if text in _UNKNOWN else str(parse_dice(text))),
    ),
    "hit_die": Key("The size of its Hit Dice", _number(1, 100, optional=True)),
    **{short: Key(f"{name.title()} score", _score) for name, short in ABILITY_NAMES.items()},
    "size": Key("`tiny` to `gargantuan`", _sheet(_one_of(*SIZES))),
    "type": Key("Its kind, such as `undead`", _sheet(lambda text, key: one_line(text))),
    "alignment": Key("Its alignment", _sheet(lambda text, key: one_line(text))),
    "languages": Key("What it speaks", _sheet(lambda text, key: one_line(text))),
    "speed": Key("Walking speed in the ruleset's unit, or as `30ft`", _speed),
    **{mode: Key(f"Speed to {mode}", _speed) for mode in ("climb", "swim", "fly", "burrow")},
    "saves": Key("Proficient saves: `dex,con`, a rank as `dex:2`, or a bonus as `dex+5`", _trained),
    "skills": Key("Proficient skills, in the same way", _trained),
    "tools": Key("Proficient tools, in the same way", _trained),
    "expertise": Key("Skills and tools with expertise", _expertise),
    "resist": Key("Damage types: `fire,cold`, or `slashing:magical` with what gets past", _defenses),
    "immune": Key("Damage types, and conditions", _defenses),
    "vuln": Key("Damage types", _defenses),
    "cond_immune": Key("Conditions that it cannot have", _known_or_any("condition_immune", "conditions")),
    "senses": Key("`darkvision`, or with a range `darkvision:120`", _senses),
    "feats": Key(
        "Feats and traits, such as `combat-reflexes` or `wild-magic`", _known_or_any("feats", "traits")
    ),
    "attacks": Key("Attacks in one Attack action", _number(1, 20)),
    "crit_range": Key("How much wider its critical range is", _number(0, 18)),
    "ac_bonus": Key("Added to AC", _number(-100, 100)),
    "dex_cap": Key("A raised limit on Dexterity in armour", _number(0, 100, optional=True)),
    "casting": Key(
        "Spellcasting ability", _sheet(lambda text, key: None if text in _UNKNOWN else ability(text))
    ),
    "spell_dc": Key("Spell save DC, if not the derived one", _number(1, 100, optional=True)),
    "spell_attack": Key("Spell attack bonus, if not the derived one", _number(-100, 100, optional=True)),
    "dc_bonus": Key("Added to its save DCs", _number(-100, 100)),
    "slots": Key("Spell slots from level 1 up: `4,3,2`", _slots),
    "spells": Key("Spells that it has", _spells),
    "uses": Key("Counters of your own: `rage:3,ki:5:short`", _uses),
    "luck": Key("Added to luck checks", _number(-100, 100)),
    "poise": Key("Full poise, if not the derived one", _number(1, 10_000, optional=True)),
    "legendary": Key("Legendary actions a round", _number(0, 100)),
    "legendary_resistance": Key("Legendary Resistances a day", _number(0, 100)),
    "regional": Key(
        "Regional effects, with `;` between them",
        _sheet(lambda text, key: tuple(filter(None, map(one_line, text.split(";"))))),
    ),
    "saddle": Key("As a mount, it has a saddle", _sheet(values.switch)),
    "reactions": Key("`ask`, `always` or `never`, for all or each: `shield:always,opp:never`", _reactions),
    **{
        name: Key(f"`ask`, `always` or `never` for {REACTIONS[name]}", _reactions)
        for name in ("block", "dodge", "opp")
    },
    "notes": Key("Your own notes", _sheet(lambda text, key: text)),
}
