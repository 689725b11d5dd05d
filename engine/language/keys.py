"""The `key=value` words of `pc`, `add` and `set`. A new key is one row of `KEYS`."""

from collections.abc import Callable
from typing import get_args

from msgspec import Struct

from engine.dice import parse_dice
from engine.errors import about_field
from engine.language import character_keys, matching, setters, values
from engine.language.args import Args
from engine.language.setters import Setter
from engine.record.creature import Side, Status
from engine.resolve.core.options import REACTIONS
from engine.resolve.fight.editing import Edit
from engine.terms import ABILITY_NAMES, SIZES
from engine.text import one_line

_SHORT_FORMS = {**ABILITY_NAMES, "dc": "spell_dc", "initiative": "init", "race": "species"}
SWITCHES = ("hidden", "saddle")


class Key(Struct, frozen=True):
    summary: str
    set: Setter


def read_edit(args: Args, among: Callable[[], object] = bool) -> Edit:
    """Read `key=value` words to the end of the line. `among` takes any other word that may stand there."""
    edit = Edit()
    while word := args.peek():
        if among():
            continue
        args.expect(f"{key}=" for key in KEYS)
        if not word.key and word.plain not in SWITCHES:
            raise args.stray(f"{key}=" for key in KEYS)
        args.at += 1
        typed = word.key or word.plain
        key = matching.exact(_SHORT_FORMS.get(typed, typed), KEYS)
        if key is None:
            raise matching.unknown(typed, list(KEYS), "key")
        edit.typed.add(key)
        with about_field(key):
            KEYS[key].set(args, edit, key, word.value.strip() if word.key else "yes")
    return edit


KEYS: dict[str, Key] = {
    "hp": Key("Hit points: a number, dice, `auto`, `roll`, or `?` for unknown", setters.hit_points),
    "max_hp": Key("Maximum hit points", setters.hit_points),
    "ac": Key("Armour class: a number, `auto` to derive it, or `?`", setters.armor_class),
    "init": Key("Initiative count", setters.initiative),
    "init_bonus": Key(
        "Added to initiative in place of Dexterity", setters.whole_number(-100, 100, optional=True)
    ),
    "name": Key("Its label", setters.on_label(lambda text, key: one_line(text))),
    "side": Key("`party`, `foes` or `neutral`", setters.on_label(setters.one_of(*get_args(Side)))),
    "hidden": Key("Kept from the players: `yes` or `no`", setters.on_label(values.switch)),
    "round": Key(
        "A reinforcement's round: `3`, `+2` for two rounds from this one, or `now`", setters.arrival
    ),
    "party": Key(
        "The saved party that its wounds go home to", setters.on_label(lambda text, key: one_line(text))
    ),
    "by": Key(
        "Who summoned it: it takes that side, and leaves when their concentration ends", setters.summoner
    ),
    "player": Key("A player rolls its dice", setters.player),
    "death_saves": Key("Goes down at 0 HP, and does not die at once", setters.on_label(values.switch)),
    "status": Key(
        "`up`, `down`, `stable` or `dead`", setters.on_health("status", setters.one_of(*get_args(Status)))
    ),
    "temp": Key("Temporary hit points", setters.on_health("temp_hp", values.number)),
    "successes": Key(
        "Death saves passed", setters.on_health("successes", lambda text, key: values.number(text, key, 0, 9))
    ),
    "failures": Key(
        "Death saves failed", setters.on_health("failures", lambda text, key: values.number(text, key, 0, 9))
    ),
    "class": Key("Its classes: `rogue:7`, or `fighter:5,wizard:2`", character_keys.classes),
    "subclass": Key("Such as `champion`, one for each class", character_keys.subclasses),
    "species": Key("Such as `half-orc` or `hill-dwarf`", character_keys.species),
    "edition": Key(
        "`2014` or `2024`: whose stat block, classes and spells it has", setters.on_sheet(values.edition)
    ),
    "level": Key("Character level", setters.whole_number(1, 40, optional=True)),
    "cr": Key("Challenge rating", setters.challenge),
    "hp_dice": Key(
        "What `hp=roll` rolls, such as `2d8+2`",
        setters.on_sheet(lambda text, key: None if text in setters.UNKNOWN else str(parse_dice(text))),
    ),
    "hit_die": Key("The size of its Hit Dice", setters.whole_number(1, 100, optional=True)),
    **{short: Key(f"{name.title()} score", setters.score) for name, short in ABILITY_NAMES.items()},
    "size": Key("`tiny` to `gargantuan`", setters.on_sheet(setters.one_of(*SIZES))),
    "type": Key("Its kind, such as `undead`", setters.on_sheet(lambda text, key: one_line(text))),
    "alignment": Key("Its alignment", setters.on_sheet(lambda text, key: one_line(text))),
    "languages": Key("What it speaks", setters.on_sheet(lambda text, key: one_line(text))),
    "speed": Key("Walking speed in the ruleset's unit, or as `30ft`", setters.speed),
    **{mode: Key(f"Speed to {mode}", setters.speed) for mode in ("climb", "swim", "fly", "burrow")},
    "saves": Key("Proficient saves: `dex,con`, a rank as `dex:2`, or a bonus as `dex+5`", setters.trained),
    "skills": Key("Proficient skills, in the same way", setters.trained),
    "tools": Key("Proficient tools, in the same way", setters.trained),
    "expertise": Key("Skills and tools with expertise", setters.expertise),
    "resist": Key("Damage types: `fire,cold`, or `slashing:magical` with what gets past", setters.defenses),
    "immune": Key("Damage types, and conditions", setters.defenses),
    "vuln": Key("Damage types", setters.defenses),
    "cond_immune": Key(
        "Conditions that it cannot have", setters.known_or_any("condition_immune", "conditions")
    ),
    "senses": Key("`darkvision`, or with a range `darkvision:120`", setters.senses),
    "feats": Key(
        "Features, feats and traits, such as `archery`. `+grappler` adds to those it has", setters.feats
    ),
    "attacks": Key("Attacks in one Attack action", setters.whole_number(1, 20)),
    "mastery": Key("The weapons whose mastery it can use: `longsword,dagger`", setters.masteries),
    "heroic": Key("It holds Heroic Inspiration: `yes` or `no`", setters.heroic),
    "crit_range": Key("How much wider its critical range is", setters.whole_number(0, 18)),
    "ac_bonus": Key("Added to AC", setters.whole_number(-100, 100)),
    "dex_cap": Key("A raised limit on Dexterity in armour", setters.whole_number(0, 100, optional=True)),
    "casting": Key(
        "Spellcasting ability",
        setters.on_sheet(lambda text, key: None if text in setters.UNKNOWN else setters.ability(text)),
    ),
    "spell_dc": Key("Spell save DC, if not the derived one", setters.whole_number(1, 100, optional=True)),
    "spell_attack": Key(
        "Spell attack bonus, if not the derived one", setters.whole_number(-100, 100, optional=True)
    ),
    "dc_bonus": Key("Added to its save DCs", setters.whole_number(-100, 100)),
    "slots": Key("Spell slots from level 1 up: `4,3,2`", setters.slots),
    "spells": Key("Spells that it has", setters.spells),
    "uses": Key("Counters of your own: `rage:3,ki:5:short`", setters.uses),
    "luck": Key("Added to luck checks", setters.whole_number(-100, 100)),
    "poise": Key("Full poise, if not the derived one", setters.whole_number(1, 10_000, optional=True)),
    "legendary": Key("Legendary actions a round", setters.whole_number(0, 100)),
    "legendary_resistance": Key("Legendary Resistances a day", setters.whole_number(0, 100)),
    "regional": Key(
        "Regional effects, with `;` between them",
        setters.on_sheet(lambda text, key: tuple(filter(None, map(one_line, text.split(";"))))),
    ),
    "saddle": Key("As a mount, it has a saddle", setters.on_sheet(values.switch)),
    "reactions": Key(
        "`ask`, `always`, `never` or `big` (not for small things), for all or each: `block:always,opp:never`",
        setters.reactions,
    ),
    **{
        name: Key(f"`ask`, `always` or `never` for {REACTIONS[name]}", setters.reactions)
        for name in ("block", "dodge", "opp")
    },
    "notes": Key("Your own notes", setters.on_sheet(lambda text, key: text)),
}
