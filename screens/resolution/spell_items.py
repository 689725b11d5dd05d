"""Casting: a spell that the app has, or one that the GM describes."""

from collections.abc import Iterator

from engine.record.action import Action
from engine.record.creature import Creature
from engine.record.spell import Spell
from engine.resolve.actions.casting_actions import in_place_of
from engine.resolve.core import costs
from engine.terms import ABILITIES
from engine.text import quote
from saves.playing import Fight
from screens.resolution.effect_items import effect_fields
from screens.resolution.menu_item import (
    Aim,
    MenuItem,
    Targets,
    Values,
    Worded,
    blanks,
    choice,
    choice_of_words,
    name_field,
    several,
    switch,
    text,
)
from screens.resolution.own_choices import choice_fields
from screens.resolution.own_items import aim_of
from screens.resolution.switches import free_castings
from screens.widgets.fields import ON, Field
from screens.widgets.spell_text import level_of


def known_spells(fight: Fight, actor: Creature) -> Iterator[MenuItem]:
    referee = fight.encounter.referee_for(fight.state)
    own = {each.name for each in actor.sheet.actions if each.cost == "reaction"}
    for known in (each for each in actor.sheet.spells if each.by in ("", each.name, *own)):
        spell = referee.spell(known.name, actor.sheet.edition)
        if not (spell and in_place_of(actor.sheet, spell)):
            yield spell_item(fight, actor, spell) if spell else described_item(fight, known.name)
    for action in (each for each in actor.sheet.actions if each.cost != "reaction"):
        for cast in action.casts:
            spell = referee.spell(cast.spell, actor.sheet.edition)
            if spell and (action.name != spell.name or action.cost == "legendary"):
                yield spell_item(fight, actor, spell, action)


def _slot_field(actor: Creature, spell: Spell) -> list[Field]:
    """A caster whose slots are counted is shown those that it has, with how many are left."""
    if not costs.takes_slot(spell, costs.known_spell(actor.sheet, spell)):
        return []
    levels = [level for level in sorted(actor.sheet.slots) if level >= spell.level]
    if not levels:
        return [choice("level", "Level", map(str, range(spell.level + 1, 10)), "its own")]
    left = {level: actor.readout.counters.get(f"slot-{level}", 0) for level in levels}
    usual, *higher = (f"{level} ({left[level]} left)" for level in levels)
    if free := free_castings(actor, spell):
        slots = dict(zip((usual, *higher), map(str, levels), strict=True))
        return [choice_of_words("level", "Slot", slots, f"none ({free} free)")]
    field = choice_of_words("level", "Slot", dict(zip(higher, map(str, levels[1:]), strict=True)), usual)
    going = any(each.spell == spell.name for each in actor.castings)
    if not (left[levels[0]] or going):
        field.value = next((told for told, level in zip(higher, levels[1:], strict=True) if left[level]), "")
    return [field]


def _numbers() -> list[Field]:
    return [text("dc", "Save DC", "the caster's"), text("hit", "To hit", "the caster's")]


def _more_fields(spell: Spell, effect: Action | None, harmful: bool, going: bool) -> list[Field]:
    fields: list[Field] = []
    if spell.zone and effect:
        at_once = spell.zone.at_once or not spell.zone.strikes
        fields.append(Field("now", "It strikes them now", "switch", ON if at_once else ""))
    are_darts = effect is not None and bool(spell.shots and effect.damage)
    if harmful and not are_darts:
        fields.append(Worded("damage", "More damage", hint="like 1d6 fire", write=_as_more))
    if going:
        fields.append(switch("anew", "Cast it afresh"))
    return fields


def _targets(spell: Spell, effect: Action | None, harmful: bool) -> Targets:
    if spell.zone:
        return "any"
    if effect is None:
        return "none"
    if effect.shots > 1:
        return "each"
    return "none" if spell.range == "Self" and not (harmful or effect.within) else "many"


def spell_item(fight: Fight, actor: Creature, spell: Spell, by: Action | None = None) -> MenuItem:
    """`by` is a stat block's action that casts it."""
    effect = spell.effect_at(spell.level)
    harmful = effect is not None and (spell.moves or effect.needs_target)
    chosen, choices = choice_fields(fight, actor, effect)
    keyed, rare = _slot_field(actor, spell), _numbers() if harmful else []
    going = any(each.spell == spell.name for each in actor.castings)
    more = _more_fields(spell, effect, harmful, going)
    if spell.zone:
        keyed.append(several("spare", "Spares", (each.name for each in fight.state.fighters), "nobody"))

    def line(values: Values) -> list[str]:
        who = "inside={who}" if spell.zone and not values.get("now") else "{who}"
        extra = blanks(each for each in more if each.key != "now")
        verb = ["use", quote(by.name)] if by else ["cast"]
        return [*verb, quote(spell.name), who, *choices, *blanks([*keyed, *rare], keyed=True), *extra]

    known = costs.known_spell(actor.sheet, spell)
    level = f"level {known.level}" if known and known.level and spell.level else level_of(spell)
    aim: Aim = "foe" if harmful or spell.zone else "ally"
    return MenuItem(
        f"{by.name}: {spell.name}" if by else spell.name,
        line,
        by.cost.removesuffix("-action") if by else "again" if going else level,
        _targets(spell, effect, harmful),
        "foes" if effect and not spell.zone and aim_of(effect) == "foes" else aim,
        rolls=True,
        acts=True,
        fields=[*chosen, *keyed, *more],
        rare=rare,
        needs="form",
        about="Inside" if spell.zone else "",
    )


def described_item(fight: Fight, name: str = "") -> MenuItem:
    """A spell that the app does not have."""
    rules = fight.encounter.rules
    rolls = {"ranged attack": "attack", "melee attack": "melee"}
    rolls |= {f"{each} save": f"save={each}" for each in ABILITIES}
    kinds = {each: quote(each) for each in rules.damage.types} | {"healing": "heal", "temporary HP": "temp"}
    fields = [
        name_field("name", "Name", "any words", name),
        choice_of_words("level", "Level", {str(n): str(n) for n in range(1, 10)} | {"cantrip": "0"}),
        choice_of_words("roll", "Roll", rolls, "none"),
        text("dice", "Dice", "like 2d6"),
        choice_of_words("type", "Of", kinds, "damage"),
        switch("half", "Half on a save"),
        choice("condition", "Gives", rules.conditions, "nothing"),
        text("rounds", "For rounds", "until ended"),
        switch("repeat", "Saves again each turn"),
        switch("conc", "Concentration"),
    ]
    numbers, effects = _numbers(), effect_fields()

    def line(values: Values) -> list[str]:
        words = ["cast", "{name}", "{who}", "level={level}", "{conc}", "{roll}", *blanks(numbers, keyed=True)]
        words += ["{dice}", "{type}", "{half}"] if values["dice"] else []
        if values["condition"] or any(values[each.key] for each in effects):
            # An effect with no condition to go with takes the spell's name.
            given = "{condition}" if values["condition"] else "{name}"
            words += [given, "{rounds}", "{repeat}", *blanks(effects, keyed=True)]
        return words

    label = name or f"Describe a {rules.words.spell}"
    return MenuItem(
        label,
        line,
        "describe it" if name else "",
        "many",
        "foe",
        rolls=True,
        acts=True,
        fields=fields,
        rare=[*numbers, *effects],
        needs="name",
        also="custom homebrew own",
    )


def _as_more(damage: str) -> str:
    """After a spell, a plain number would be the total of its own dice."""
    return f"+{damage}" if damage.partition(" ")[0].isdecimal() else damage
